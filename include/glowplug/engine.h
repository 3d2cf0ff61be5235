// The Glowplug JavaScript engine, for C11 and C++.
//
// Values. There is no reference counting. A GpValue in a local variable or an argument is safe, and so is a
// pointer that the engine gave out, because the collector looks at the C stack. To store a value anywhere
// else (a global, the C heap, another thread's stack), hold it with a GpHandle. A value belongs to one
// engine.
//
// Errors. A function that fails leaves an exception pending, and gives GP_EXCEPTION, false or NULL. Take the
// exception with gp_take_exception. A function that is given GP_EXCEPTION as a value fails with the same
// exception, so calls may be nested and checked once.
//
// Threads. Engines share nothing, and any number may run at once. One engine may be used by any thread, but
// by only one at a time, and may change threads only between calls from the host. It must run on the
// thread's own stack, not a fiber's. Callbacks must return: neither longjmp nor a C++ exception may leave
// one.
//
// Text is UTF-8. Where a function takes a size, GP_STRLEN means that the text ends with a zero.
#ifndef GLOWPLUG_ENGINE_H
#define GLOWPLUG_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GP_API __attribute__((visibility("default")))
#define GP_STRLEN SIZE_MAX

typedef struct GpEngine GpEngine;
typedef struct GpProgram GpProgram;
typedef uint64_t GpValue;

#define GP_NULL UINT64_C(0x02)
#define GP_FALSE UINT64_C(0x06)
#define GP_TRUE UINT64_C(0x07)
#define GP_UNDEFINED UINT64_C(0x0a)
#define GP_EXCEPTION UINT64_C(0x22)

// Why something failed where there is no engine to hold an exception. Passing NULL for one is allowed.
typedef struct GpError {
  char message[512];
} GpError;

// "0.1.0"
GP_API const char *gp_version(void);

// ---- Instances

// Zero means the default for every member.
typedef struct GpOptions {
  size_t max_heap;          // Bytes. Default: 4 GB. Passing it interrupts the script.
  size_t max_stack;         // Bytes below the host's call. Default: what the thread has, up to 8 MB.
  const GpProgram *program; // Native code for gp_run_program. It must outlive the engine.
  bool record_profile;      // For gp_profile. Scripts run several times slower.
} GpOptions;

// An engine with the standard built-ins and nothing else: no files, environment, process or output.
// `options` may be NULL.
GP_API GpEngine *gp_engine_create(const GpOptions *options, GpError *error);
// Runs all finalizers and frees everything, handles too. Not from inside a callback. NULL is allowed.
GP_API void gp_engine_destroy(GpEngine *engine);
// A pointer for the host's own use.
GP_API void gp_set_engine_data(GpEngine *engine, void *data);
GP_API void *gp_engine_data(GpEngine *engine);

// Safe from any thread and from a signal handler. The running script, or else the next one, ends with an
// Error that it cannot catch. The engine stays usable.
GP_API void gp_interrupt(GpEngine *engine);
// Withdraws an interrupt that no script has met yet, as when a timer fired just too late.
GP_API void gp_cancel_interrupt(GpEngine *engine);

// A full collection.
GP_API void gp_collect_garbage(GpEngine *engine);
// Bytes in use, including garbage that has not been collected yet.
GP_API size_t gp_heap_size(GpEngine *engine);

// ---- Running code

// Runs a classic script in the global scope, and gives its last value. `name` is for stack traces and
// profiles, and may be NULL. No jobs are run.
GP_API GpValue gp_eval(GpEngine *engine, const char *name, const char *source, size_t size);
// Runs a module, with the jobs that it waits for, and gives its namespace. Imports of `name` then find it.
// If it awaits something that only the host can settle, this gives a promise for the namespace.
GP_API GpValue gp_eval_module(GpEngine *engine, const char *name, const char *source, size_t size);
// The same for a module that the loader finds.
GP_API GpValue gp_import(GpEngine *engine, const char *specifier);

typedef struct GpModuleLoader {
  // Gives the module's source as a string, or an object whose properties are its exports, or GP_UNDEFINED if
  // there is no such module. A module that has loaded is not asked for again. For an import with
  // `type: "json"`, the string is JSON.
  GpValue (*load)(GpEngine *engine, const char *name, void *data);
  // Optional. Gives the name, as a string, that a specifier stands for in the script `referrer`, which may be
  // NULL. Without it, `./` and `../` count from the referrer's folder, and anything else is a name already.
  GpValue (*resolve)(GpEngine *engine, const char *specifier, const char *referrer, void *data);
  void *data;
} GpModuleLoader;

// The loader is copied. It is asked before a compiled program's files, and before anything granted.
GP_API void gp_set_module_loader(GpEngine *engine, const GpModuleLoader *loader);

// `arguments` may be NULL if `count` is 0.
GP_API GpValue gp_call(GpEngine *engine, GpValue function, GpValue self, size_t count,
                       const GpValue *arguments);
// Calls the method `name` of `self`.
GP_API GpValue gp_invoke(GpEngine *engine, GpValue self, const char *name, size_t count,
                         const GpValue *arguments);
// `new constructor(...arguments)`
GP_API GpValue gp_construct(GpEngine *engine, GpValue constructor, size_t count, const GpValue *arguments);

// ---- Making values

static inline GpValue gp_boolean(bool boolean) {
  return boolean ? GP_TRUE : GP_FALSE;
}
static inline GpValue gp_int32(int32_t integer) {
  return UINT64_C(0xfffe000000000000) | (uint32_t)integer;
}
GP_API GpValue gp_number(double number);
GP_API GpValue gp_bigint(GpEngine *engine, int64_t integer);
// Copies the text. Malformed bytes become U+FFFD.
GP_API GpValue gp_string(GpEngine *engine, const char *text, size_t size);
// `description` may be NULL.
GP_API GpValue gp_symbol(GpEngine *engine, const char *description);
GP_API GpValue gp_object(GpEngine *engine);
GP_API GpValue gp_array(GpEngine *engine, size_t count, const GpValue *elements);
// `globalThis`
GP_API GpValue gp_global(GpEngine *engine);
GP_API GpValue gp_parse_json(GpEngine *engine, const char *text, size_t size);

// ---- Reading values

typedef enum GpType {
  GP_IS_EXCEPTION,
  GP_IS_UNDEFINED,
  GP_IS_NULL,
  GP_IS_BOOLEAN,
  GP_IS_NUMBER,
  GP_IS_BIGINT,
  GP_IS_STRING,
  GP_IS_SYMBOL,
  // This and all that follow are objects.
  GP_IS_OBJECT,
  GP_IS_FUNCTION,
  GP_IS_ARRAY,
  GP_IS_ERROR,
  GP_IS_PROMISE,
  GP_IS_ARRAY_BUFFER,
  GP_IS_VIEW // A typed array or a DataView.
} GpType;

GP_API GpType gp_type(GpValue value);
// `left === right`. Comparing with `==` in C is right only for objects, symbols and the constants above.
GP_API bool gp_equals(GpEngine *engine, GpValue left, GpValue right);

// These convert as JavaScript does, and so may run a script's `valueOf` or `toString`.
// `!!value`, or false for GP_EXCEPTION.
GP_API bool gp_to_boolean(GpValue value);
GP_API bool gp_to_number(GpEngine *engine, GpValue value, double *number);
// `value | 0`
GP_API bool gp_to_int32(GpEngine *engine, GpValue value, int32_t *integer);
// A BigInt, or a whole number. Anything that does not fit exactly is a RangeError.
GP_API bool gp_to_int64(GpEngine *engine, GpValue value, int64_t *integer);
// Text with a terminating zero, which the caller does not free: it lasts while the pointer is in a local
// variable. Lone surrogates become U+FFFD. `size` may be NULL.
GP_API const char *gp_to_string(GpEngine *engine, GpValue value, size_t *size);
// `JSON.stringify(value)`, as text of the same kind. A value that JSON cannot hold is a TypeError.
GP_API const char *gp_to_json(GpEngine *engine, GpValue value, size_t *size);

// ---- Properties, as strict code reads and writes them

GP_API GpValue gp_get(GpEngine *engine, GpValue object, const char *name);
GP_API bool gp_set(GpEngine *engine, GpValue object, const char *name, GpValue value);
// `object[key]`, for an index, a symbol, or a string that is used often.
GP_API GpValue gp_get_keyed(GpEngine *engine, GpValue object, GpValue key);
GP_API bool gp_set_keyed(GpEngine *engine, GpValue object, GpValue key, GpValue value);
// `key in object`: GP_TRUE, GP_FALSE or GP_EXCEPTION.
GP_API GpValue gp_has(GpEngine *engine, GpValue object, GpValue key);
GP_API bool gp_delete(GpEngine *engine, GpValue object, GpValue key);
// `Object.keys(object)`
GP_API GpValue gp_keys(GpEngine *engine, GpValue object);
// `value instanceof constructor`: GP_TRUE, GP_FALSE or GP_EXCEPTION.
GP_API GpValue gp_instance_of(GpEngine *engine, GpValue value, GpValue constructor);
// Either function may be GP_UNDEFINED.
GP_API bool gp_define_accessor(GpEngine *engine, GpValue object, const char *name, GpValue getter,
                               GpValue setter);

// ---- Handles

// Keeps its value alive wherever it is stored. A zeroed one holds nothing.
typedef struct GpHandle {
  GpValue value;
} GpHandle;

GP_API GpHandle gp_handle(GpEngine *engine, GpValue value);
// Lets go, and zeroes the handle. This is the only function that a finalizer may call.
GP_API void gp_handle_release(GpEngine *engine, GpHandle *handle);

// ---- Host functions and host objects

// Gives a value, or GP_EXCEPTION with one pending. There are at least as many `arguments` as the function's
// `length`, the missing ones undefined; `count` is how many the caller passed.
typedef GpValue GpCallback(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments,
                           void *data);
// Runs once: when its owner has been collected, or with the engine.
typedef void GpFinalizer(GpEngine *engine, void *data);

// `finalize` may be NULL. If this fails, it has not taken `data`.
GP_API GpValue gp_function(GpEngine *engine, const char *name, uint8_t length, GpCallback *callback,
                           void *data, GpFinalizer *finalize);
// A function for `new` alone, with an empty `prototype` to put methods on. The callback's `self` is the
// prototype for the object that it must return, which differs when a script's class extends this one.
GP_API GpValue gp_constructor(GpEngine *engine, const char *name, uint8_t length, GpCallback *callback,
                              void *data, GpFinalizer *finalize);

// A kind of host object, known by its address. It must outlive the engine.
typedef struct GpClass {
  const char *name;
  GpFinalizer *finalize; // May be NULL.
} GpClass;

// An object that carries `data`, which must not be NULL. `prototype` is an object, GP_NULL, or GP_UNDEFINED
// for Object.prototype. If this fails, it has not taken `data`.
GP_API GpValue gp_host_object(GpEngine *engine, const GpClass *host_class, GpValue prototype, void *data);
// Anything but an object of this class is a TypeError.
GP_API void *gp_host_data(GpEngine *engine, GpValue object, const GpClass *host_class);
// One value, at first undefined, that a host object keeps alive and scripts cannot see. Unlike a handle in
// `data`, it may refer back to the object without keeping both for ever.
GP_API GpValue gp_host_value(GpEngine *engine, GpValue object);
GP_API bool gp_set_host_value(GpEngine *engine, GpValue object, GpValue value);

// ---- Bytes

// An ArrayBuffer of zeros.
GP_API GpValue gp_array_buffer(GpEngine *engine, size_t size);
// An ArrayBuffer over the host's memory, without a copy. `release`, which may be NULL, runs as a finalizer
// does once no script can reach the memory. If this fails, it has not taken the memory.
GP_API GpValue gp_wrap_array_buffer(GpEngine *engine, void *bytes, size_t size,
                                    void (*release)(void *bytes, void *data), void *data);
// Takes the bytes away from scripts, whose views become empty.
GP_API bool gp_detach_array_buffer(GpEngine *engine, GpValue buffer);
// The bytes of an ArrayBuffer, a typed array or a DataView. They stay in place while the value is alive,
// unless a script resizes or transfers the buffer.
GP_API bool gp_bytes(GpEngine *engine, GpValue value, void **bytes, size_t *size);

// ---- Exceptions

typedef enum GpErrorKind {
  GP_PLAIN_ERROR,
  GP_TYPE_ERROR,
  GP_RANGE_ERROR,
  GP_SYNTAX_ERROR,
  GP_REFERENCE_ERROR
} GpErrorKind;

// Both give GP_EXCEPTION. The format is printf's.
GP_API GpValue gp_throw(GpEngine *engine, GpValue exception);
GP_API GpValue gp_throw_error(GpEngine *engine, GpErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Gives the pending exception and clears it, or GP_UNDEFINED. A callback can see an interruption this way,
// but not stop it.
GP_API GpValue gp_take_exception(GpEngine *engine);
// Whether this is the exception with which gp_interrupt or the heap's limit last ended a script.
GP_API bool gp_is_interruption(GpEngine *engine, GpValue exception);
// Its name, message and stack, and for a syntax error the source line, ending with a newline. The text lasts
// as gp_to_string's does. This never fails.
GP_API const char *gp_describe_exception(GpEngine *engine, GpValue exception);

// ---- Promises and jobs

typedef enum GpPromiseState { GP_PENDING, GP_FULFILLED, GP_REJECTED } GpPromiseState;

// A promise, and the two functions that settle it.
GP_API GpValue gp_promise(GpEngine *engine, GpValue *resolve, GpValue *reject);
// Any other value counts as fulfilled with itself. `result` may be NULL.
GP_API GpPromiseState gp_promise_state(GpValue promise, GpValue *result);
// Runs jobs until there are none. If one throws, the rest stay queued.
GP_API bool gp_run_jobs(GpEngine *engine);
GP_API bool gp_has_jobs(GpEngine *engine);
// Runs the jobs, and gives the promise's value or throws its reason. It is an Error if it is still pending.
GP_API GpValue gp_await(GpEngine *engine, GpValue promise);
// The earliest rejected promise that has no handler, each only once; or GP_UNDEFINED. The engine keeps them
// until they are taken, so ask after gp_run_jobs.
GP_API GpValue gp_take_unhandled_rejection(GpEngine *engine);

// ---- Access to the outside

enum {
  // `print` and `console` write to `stdout` and `stderr`. Without it, what they are given is dropped.
  GP_GRANT_OUTPUT = 1 << 0,
  // Node's `fs`, and modules from the disk: all files and descriptors that the process may read or write.
  GP_GRANT_FILES = 1 << 1,
  // Node's `process` and `os`: the environment and the working folder. `process.exit` only interrupts the
  // script, and signals are refused. `process.stdout` needs all three grants.
  GP_GRANT_PROCESS = 1 << 2,
  GP_GRANT_ALL = GP_GRANT_OUTPUT | GP_GRANT_FILES | GP_GRANT_PROCESS
};

// Adds to what scripts may reach. The first call, even with 0, also gives them those of Node's globals and
// modules that reach nothing, such as `Buffer`, `setTimeout` and `node:path`, and fails if one of those
// globals exists already. An engine with a program has them from the start.
GP_API bool gp_grant(GpEngine *engine, unsigned grants);
// Runs jobs, ticks and timers, sleeping between them, until none is left. An uncaught exception or an
// unhandled rejection is a failure; calling again goes on with the rest.
GP_API bool gp_run_event_loop(GpEngine *engine);

// ---- Profiles and compiled programs

// What an engine with `record_profile` has seen so far, as the text of a profile. It lasts as gp_to_string's
// does. For `glowplug compile` to match it, name each script by its path from the main file's folder.
GP_API const char *gp_profile(GpEngine *engine, size_t *size);

// Declares the program that `glowplug compile --emit object --name NAME` made, as `NAME_program`.
#ifdef __cplusplus
#define GP_DECLARE_PROGRAM(name) extern "C" const GpProgram name##_program
#else
#define GP_DECLARE_PROGRAM(name) extern const GpProgram name##_program
#endif
// Loads what `glowplug compile --emit shared` made, for the rest of the process. This is native code: load
// only what you trust. A program from another version of Glowplug is refused, here and by gp_engine_create.
GP_API const GpProgram *gp_program_load(const char *path, GpError *error);
// Runs the engine's program, once. Gives what gp_eval_module gives for a module, `module.exports` for
// CommonJS, and the last value of a classic script.
GP_API GpValue gp_run_program(GpEngine *engine);

#ifdef __cplusplus
}
#endif

#endif
