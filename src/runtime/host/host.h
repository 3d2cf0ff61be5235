// What the parts of the host share.
#pragma once

#include "runtime/host/run.h"
#include "runtime/objects/builtin.h"

// Node's modules that the host provides: HOST_MODULE(CONSTANT, name). Each is made on first use, by
// `Value name_module_create(Engine *)`.
#define HOST_MODULES(HOST_MODULE)     \
  HOST_MODULE(CONSOLE, console)       \
  HOST_MODULE(FS, fs)                 \
  HOST_MODULE(PERF_HOOKS, perf_hooks) \
  HOST_MODULE(PROCESS, process)

typedef enum HostModule : uint8_t {
#define HOST_MODULE(CONSTANT, name) HOST_MODULE_##CONSTANT,
  HOST_MODULES(HOST_MODULE)
#undef HOST_MODULE
      HOST_MODULE_COUNT
} HostModule;

#define HOST_MODULE(CONSTANT, name) Value name##_module_create(Engine *engine);
HOST_MODULES(HOST_MODULE)
#undef HOST_MODULE

typedef struct Output {
  Buffer pending;     // For standard output.
  int64_t flushed_at; // Milliseconds. 0 before the first write.
  bool is_terminal;
} Output;

typedef struct Host {
  Record record;
  const HostProgram *program;
  const ScriptSource *source;
  Output output;
  const char *main_path; // NULL for -e.
  double started_at;     // By host_clock.
  Value modules[HOST_MODULE_COUNT];
  Object *require_cache;
  Object *main_module;
} Host;

static inline Host *host_of(Engine *engine) {
  return (Host *)engine->parts[PART_HOST];
}

// run.c
[[noreturn]] void host_exit(Engine *engine, int status);

// output.c. Takes bytes for descriptor 1 or 2, which keep their order.
void output_write(Engine *engine, int descriptor, const void *data, size_t size);
void output_flush(Engine *engine);

// files.c
// "ENOENT: no such file or directory, open 'path'", with Node's properties. `path` may be NULL.
Value throw_system_error(Engine *engine, int number, const char *system_call, const char *path);
// Gives the pending exception a `code`. Returns VALUE_EXCEPTION.
Value exception_add_code(Engine *engine, const char *code);
// The length of a path's folder.
size_t path_folder_length(const char *path);
void path_append_file_url(Buffer *url, const char *path);

// globals.c
void host_define_globals(Engine *engine);
Value host_module(Engine *engine, HostModule which);
// HOST_MODULE_COUNT unless the specifier, with or without `node:`, names one.
HostModule host_module_find(const char *specifier);
Value host_string(Engine *engine, const char *utf8);
// A plain object with these members.
Object *host_object(Engine *engine, const Member *members);
void host_add(Engine *engine, Object *object, const char *name, Value value);
// The string as UTF-8 with a terminating zero, in the collected heap. NULL, having thrown, if it has a zero.
const char *host_c_string(Engine *engine, String *string);

// commonjs.c
// The exports of a CommonJS or JSON file, which runs only once.
Value commonjs_load(Engine *engine, const char *path, FileFormat format, bool is_main);
// `path` may be NULL, for the working directory.
Value commonjs_create_require(Engine *engine, const char *path);

// module_loader.c
void module_loader_install(Engine *engine);
Module *module_loader_load_file(Engine *engine, const char *path);

// console.c, performance.c and test262.c
BUILTIN(console_print);
double host_clock(void); // Milliseconds, never going back.
Value test262_create(Engine *engine);

// process.c. `process.exitCode`, or else `fallback`.
int process_exit_code(Engine *engine, int fallback);
