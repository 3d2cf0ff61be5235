// What the parts of the host share.
#pragma once

#include "runtime/host/built_in.h"
#include "runtime/host/path.h"
#include "runtime/host/run.h"

typedef struct Promise Promise;
struct pollfd;

typedef struct Output {
  Buffer pending;     // For standard output.
  int64_t flushed_at; // Milliseconds. 0 before the first write.
  bool is_terminal;
} Output;

// What an application that embeds the engine may keep from its scripts.
enum { ACCESS_OUTPUT = 1 << 0, ACCESS_FILES = 1 << 1, ACCESS_PROCESS = 1 << 2, ACCESS_ALL = 7 };

typedef struct Host {
  Record record;
  const HostProgram *program;
  const ScriptSource *source;
  Output output;
  bool is_embedded;      // The process is an application's, so nothing may end it or take its signals.
  uint8_t denied;        // ACCESS_ bits.
  const char *main_path; // NULL for -e.
  double started_at;     // By host_clock.
  Object *built_in_modules;
  Object *packages; // By the path of a package.json: its contents, or null.
  Object *resolved; // What `require` has found.
  Record *bundle_scripts;
  Value main_module; // Or zero.
  bool is_console_grouped;
  uint8_t console_colors[2]; // For standard output and error.
  Array *ticks;
  struct termios *terminal; // Its settings, while input is raw.
  bool listener_failed;     // One for "uncaughtException" has thrown.
} Host;

static inline Host *host_of(Engine *engine) {
  return (Host *)engine->parts[PART_HOST];
}

// The bytes of a file that the executable carries, or NULL.
static inline const char *host_embedded_file(Engine *engine, const char *path, size_t *size) {
  const ScriptSource *source = host_of(engine)->source;
  return source->embedded ? source->embedded(engine, path, size, source->data) : NULL;
}

// run.c
Host *host_attach(Engine *engine, const HostProgram *program);
Engine *host_create_engine(const HostProgram *program);
// Runs the -I files and the main file. A module leaves the promise of its evaluation in `completion`.
Value host_run_main(Engine *engine, const RunOptions *options, Promise **completion);
// `room` has PATH_MAX bytes.
const char *host_executable_path(char *room);
[[noreturn]] void host_exit(Engine *engine, int status);

// output.c. Takes bytes for descriptor 1 or 2, which keep their order.
void output_write(Engine *engine, int descriptor, const void *data, size_t size);
void output_flush(Engine *engine);
// Unbuffered, at `position` unless that is negative. Gives 0 or an errno.
int output_write_all(Engine *engine, int descriptor, const char *data, size_t size, int64_t position);

// errors.c
// "ENOENT: no such file or directory, open 'path'", with Node's properties. `path` may be NULL.
Value throw_system_error(Engine *engine, int number, const char *system_call, const char *path);
Value throw_system_error_between(Engine *engine, int number, const char *system_call, const char *path,
                                 const char *destination);
// Gives the pending exception a `code`. Returns VALUE_EXCEPTION.
Value exception_add_code(Engine *engine, const char *code);
// An Error with a `code`.
#define throw_coded_error(engine, code, ...) \
  (throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, __VA_ARGS__), exception_add_code(engine, code))

// globals.c
// A global that could not be added, because of what has been done to the global object; or NULL.
const char *host_global_obstacle(Engine *engine);
void host_define_globals(Engine *engine);

// values.c
Value host_string(Engine *engine, const char *utf8);
// A plain object with these members.
Object *host_object(Engine *engine, const Member *members);
void host_add(Engine *engine, Object *object, const char *name, Value value);
// The string as UTF-8 with a terminating zero, in the collected heap. NULL, having thrown, if it has a zero.
const char *host_c_string(Engine *engine, String *string);
// The same for a function's argument, which must be a string.
const char *host_string_argument(Engine *engine, Value value, const char *name);
// Both give a string in the collected heap. The second frees the buffer.
const char *host_format(Engine *engine, const char *format, ...) PRINTF_LIKE(2);
const char *host_take_string(Engine *engine, Buffer *buffer);
bool host_string_is(Engine *engine, Value value, const char *utf8);
Key host_key(Engine *engine, const char *utf8);
Value host_get(Engine *engine, Value object, const char *name);
// Gives the value, which may be VALUE_EXCEPTION.
Value host_set(Engine *engine, Value object, const char *name, Value value);
void host_add_methods(Engine *engine, Object *object, const Member *members);
Value host_integers(Engine *engine, const int64_t *integers, size_t count);
// An array of them.
#define HOST_INTEGERS(engine, ...) \
  host_integers(engine, (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
// An object with no prototype, made when first asked for, in a field of the Host.
Object *host_table(Engine *engine, Object **field);

// console.c and test262.c
BUILTIN(console_print);
Value test262_create(Engine *engine);

// signals.c
// SIGINT, SIGTERM and the end of `timeout`, unless that is 0, interrupt the engine.
void signals_watch(Engine *engine, double timeout);
// The signal that is ending the program, or 0.
int signals_ending(void);
// A signal that is caught is only noted, for signals_take, which gives 0 when none is left.
bool signals_catch(Engine *engine, int number, bool catches);
int signals_take(void);
double host_clock(void); // Milliseconds, never going back.
// Like `poll`, but it flushes the output before it sleeps. It may return early. False if it has thrown.
bool host_wait(Engine *engine, struct pollfd *files, size_t count, double milliseconds,
               bool wakes_for_signals);

// loop.c
// Runs whatever the main file, which gave `result`, left to do. `completion` is a main module's promise.
Value loop_run(Engine *engine, Value result, Promise **completion);
// Calls a function of modules/internal/lifetime.js. Gives false if nothing has made it listen.
Value process_notify(Engine *engine, const char *event, Arguments arguments);
BUILTIN(loop_queue_microtask);

// process.c
void process_restore_terminal(Engine *engine);
