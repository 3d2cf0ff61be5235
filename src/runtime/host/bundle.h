// A program's files, gathered without running it: for the compiler to read, and an executable to carry.
//
// A written bundle names files relative to its top: the deepest folder that holds them all. When an
// executable starts, the top is $GLOWPLUG_ROOT if that is set; else the folder that it was compiled from, if
// that is still in the same place relative to the executable; else the executable's own folder.
#pragma once

#include "runtime/host/options.h"
#include "runtime/host/source.h"

typedef struct Bundle {
  // A script's index is its number in the executable. The -I files come first, and then the main file.
  // Paths are absolute, or like "node:path".
  Script *const *scripts;
  uint32_t script_count;
  const char *root; // The main file's folder.
  const char *main_path;
} Bundle;

// Parses the main file and the -I files, and all that they reach by `import`, or by `import()` and `require`
// with a literal. `extra_files` are further starting points, each absolute, relative to the root, or like
// "node:path". Only a fault in the main file or a -I file is a failure: NULL, with whole lines in `error`.
Bundle *bundle_collect(const RunOptions *options, StringList extra_files, Buffer *error);
// Fills the empty `blob`, which must be given IMAGE_ALIGNMENT. `executable_path` need not exist, but its
// folder must. False if a body cannot be loaded or the blob would pass 4 GB.
bool bundle_write(Bundle *bundle, const char *executable_path, Buffer *blob);
// It may be NULL.
void bundle_free(Bundle *bundle);

// A source for HostProgram that serves the blob's files, and the rest from disk.
// This also sets what `options` says to run: `file`, `as_script`, `as_module` and `includes`.
// NULL unless the blob is from this version of Glowplug.
// `top` is the folder that the files seem to lie in, or NULL to find it as above.
const ScriptSource *bundle_open(const void *blob, size_t size, const char *top, RunOptions *options);
void bundle_close(const ScriptSource *source, RunOptions *options);

enum : uint32_t { BUNDLE_NO_SCRIPT = UINT32_MAX };

// For an engine that runs from such a source, from HostProgram's `engine_created` on. Opens a script without
// running it, once: the loader gets the same one, and it lives as long as the engine.
LoadedScript *bundle_script(Engine *engine, uint32_t number);
// BUNDLE_NO_SCRIPT for any other script, and in any other engine.
uint32_t bundle_script_number(Engine *engine, const LoadedScript *script);
