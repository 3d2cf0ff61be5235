// Finding, reading and running a program's files by Node's rules. The C strings that these functions give
// are in the collected heap, and NULL means that an exception is pending.
#pragma once

#include "runtime/host/host.h"
#include "runtime/modules/module.h"
#include "runtime/objects/error.h"

// disk_source.c
// Without any byte-order mark.
String *source_read_text(Engine *engine, const char *path);
// A SyntaxError names the file.
Value source_read_json(Engine *engine, const char *path);
// The script's kind says what FORMAT_EITHER turned out to be.
LoadedScript *source_load(Engine *engine, const char *path, FileFormat format);

static inline FileKind source_probe(Engine *engine, const char *path) {
  if (host_of(engine)->denied & ACCESS_FILES)
    return host_embedded_file(engine, path, &(size_t){}) ? FILE_REGULAR : FILE_ABSENT;
  return host_of(engine)->source->probe(path, host_of(engine)->source->data);
}
static inline FileFormat source_format(Engine *engine, const char *path, RequestKind kind) {
  return host_of(engine)->source->format(engine, path, kind, host_of(engine)->source->data);
}
static inline const char *source_resolve(Engine *engine, const char *specifier, const char *referrer,
                                         RequestKind kind) {
  return host_of(engine)->source->resolve(engine, specifier, referrer, kind, host_of(engine)->source->data);
}

// package.c
typedef struct Package {
  const char *folder;
  Object *config; // NULL if there is no package.json.
} Package;

// Both are false if they have thrown. The second finds the nearest package at or above the folder.
bool package_read(Engine *engine, const char *folder, Package *package);
bool package_enclosing(Engine *engine, const char *folder, Package *package);
// Undefined if there is no package.
Value package_field(Engine *engine, const Package *package, const char *name);
// What `exports` makes of a subpath such as "." or "./x", or `imports` of a name such as "#x": an absolute
// path with URL escapes or, from `imports` alone, another specifier.
const char *package_map(Engine *engine, const Package *package, const char *key, RequestKind kind);

// resolve.c: what `disk_source` does, though through the engine's own source.
const char *resolve_specifier(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                              void *data);
FileFormat resolve_format(Engine *engine, const char *path, RequestKind kind, void *data);
// The node_modules folders that are searched from a folder, nearest first.
Array *resolve_search_folders(Engine *engine, const char *folder);

// commonjs.c
// The `module` of a CommonJS or JSON file, which runs only once. `script` may be NULL.
Value commonjs_load(Engine *engine, const char *path, LoadedScript *script, bool is_main);
// `require` and the rest as globals, for code from the command line.
bool commonjs_define_globals(Engine *engine);

// module_loader.c
extern const ModuleLoader file_module_loader;
void module_loader_install(Engine *engine);
// A module with the object's properties as they are now, and one more.
Value module_from_object(Engine *engine, Value object, Key extra, Value extra_value);
// `script` may be NULL.
Module *module_loader_load_file(Engine *engine, const char *path, LoadedScript *script);
// What `require` gives for an ES module.
Value module_loader_require(Engine *engine, const char *path, LoadedScript *script);
