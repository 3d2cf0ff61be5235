// What the files of the public interface share. A GpEngine is an Engine, and a GpValue a Value.
//
// Whatever may allocate or run a script does so inside API_ENTER, which finds the thread's stack for the
// collector, and lets an interruption end once it has come back to the host.
#pragma once

#include "glowplug/engine.h"
#include "runtime/api/attachment.h"
#include "runtime/host/loader/loader.h"

static_assert(GP_NULL == VALUE_NULL && GP_FALSE == VALUE_FALSE && GP_TRUE == VALUE_TRUE &&
              GP_UNDEFINED == VALUE_UNDEFINED && GP_EXCEPTION == VALUE_EXCEPTION);

// What `glowplug compile --emit object` defines, in optimizer/library.c. The first three members never move.
struct GpProgram {
  char magic[8];
  char version[24];
  uint64_t fingerprint;
  const void *const *_Atomic *helpers; // Where its code looks for the engine's `native_helpers`.
  const NativeImage *image;
  Code *const *code;
  const void *bundle;
  const uint64_t *bundle_size;
};

// Node's part of the runtime, for an engine that has a program or a grant.
typedef struct Environment {
  RunOptions options;
  HostProgram host;
  NativeProgram native;
} Environment;

typedef struct Api {
  Record record;
  uint32_t depth; // How many calls from the host are under way.
  Value interruption;
  void *data;
  GpModuleLoader loader;
  bool records;
  bool has_run_program;
  Environment *environment;
  Optimizer *optimizer;
  void (*destroy_optimizer)(Optimizer *optimizer);
} Api;

static inline Api *api_of(Engine *engine) {
  return (Api *)engine->parts[PART_API];
}

ALWAYS_INLINE Engine *api_enter(GpEngine *instance) {
  Engine *engine = (Engine *)instance;
  if (!api_of(engine)->depth++) engine_enter_thread(engine);
  return engine;
}

COLD void api_note_interruption(Engine *engine);

ALWAYS_INLINE void api_leave(Engine *const *engine) {
  --api_of(*engine)->depth;
  if (UNLIKELY((*engine)->terminating)) api_note_interruption(*engine);
}

// Declares `engine`, until the end of the block.
#define API_ENTER(instance) __attribute__((cleanup(api_leave))) Engine *const engine = api_enter(instance)

// False if any is VALUE_EXCEPTION, or if no more may run because the script is being interrupted.
ALWAYS_INLINE bool api_accepts(const Engine *engine, Arguments values) {
#pragma clang loop vectorize(disable)
  for (size_t index = 0; index < values.count; index++)
    if (UNLIKELY(values.values[index] == VALUE_EXCEPTION)) return false;
  return !engine->terminating;
}

#define API_ACCEPTS(...) api_accepts(engine, ARGUMENTS(__VA_ARGS__))

COLD Value api_failed_callback(Engine *engine);

// What the engine goes on with, after the host's code has given `result`.
ALWAYS_INLINE Value api_callback_result(Engine *engine, Value result) {
  return UNLIKELY(result == VALUE_EXCEPTION || !result || engine->terminating) ? api_failed_callback(engine)
                                                                               : result;
}

// values.c
// Moves the text into the collected heap, and frees the buffer. `size` may be NULL.
const char *api_take_text(Engine *engine, Buffer *text, size_t *size);

// modules.c
void api_install_loader(Engine *engine);
// Gives what gp_eval_module does, for a module whose evaluation has begun.
Value api_finish_module(Engine *engine, Module *module, Promise *completion);

// program.c
bool api_check_program(const GpProgram *program, GpError *error);
// `program` may be NULL.
void api_open_environment(Engine *engine, const GpProgram *program);
void api_close_environment(Environment *environment);
