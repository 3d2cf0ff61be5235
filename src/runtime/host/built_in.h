// Node's own modules, which are the JavaScript files under modules/.
//
// The build embeds each file, and an engine compiles it when it is first required. A file is CommonJS, and
// its name is its path without `.js`: "path", "fs/promises". Only these files can require one that is under
// internal/, or "binding:NAME", which is the object of C functions that bindings.def lists as NAME.
#pragma once

#include "runtime/objects/builtin.h"

#define BINDING(name) Value name##_binding_create(Engine *engine);
#include "runtime/host/bindings.def"
#undef BINDING

// The exports of any of the above, by its name without `node:`.
Value built_in_require(Engine *engine, const char *name);
// The same, but zero if nothing has required it yet.
Value built_in_if_loaded(Engine *engine, const char *name);
// Calls one of a module's exports.
Value built_in_call(Engine *engine, const char *module, const char *function, Arguments arguments);
// The module that a program's specifier names, provided or not; or NULL if it is none of Node's.
const char *built_in_name(const char *specifier);
// The names that built_in_name knows, in order, and then NULL. Some have `node:`, which they need.
extern const char *const built_in_specifiers[];
// The text of the file whose path is "node:NAME", or NULL.
const char *built_in_source(const char *path, size_t *size);
