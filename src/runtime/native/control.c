// V8's `%` functions that direct the JIT, for tests.
#include "bytecode/runtime_function.h"
#include "runtime/interpreter/functions/status.h"
#include "runtime/native/state.h"

enum { MAX_CALLER_DEPTH = 16 };

static int32_t status_of(const Native *native, const Template *template) {
  int32_t status = (native->options.always_opt ? STATUS_ALWAYS_OPTIMIZE : 0) |
                   (native->options.deopt_every ? STATUS_MAYBE_DEOPTED : 0);
  const TierState *tier = template ? template->tier : NULL;
  if (!tier) return status;
  return status | (tier->current ? STATUS_OPTIMIZED | STATUS_TOP_TIER : 0) |
         (tier->optimizes_next_call ? STATUS_MARKED_FOR_OPTIMIZATION : 0) |
         (tier->stage == STAGE_COMPILING ? STATUS_OPTIMIZING_CONCURRENTLY : 0);
}

// %OptimizeOsr may say how many calls up its function is.
static Template *subject_of(Engine *engine, RuntimeFunction function, Value given) {
  if (function != RUNTIME_OptimizeOsr && function != RUNTIME_DeoptimizeNow)
    return value_is(given, CELL_CLOSURE) ? closure_template(value_as_cell(given)) : NULL;
  Activation callers[MAX_CALLER_DEPTH];
  uint32_t depth = value_is_int32(given) ? (uint32_t)value_as_int32(given) : 0;
  return depth < stack_capture(engine, callers, MAX_CALLER_DEPTH) ? callers[depth].template : NULL;
}

Value control_optimization(Engine *engine, uint32_t function, Arguments arguments) {
  Native *native = native_of(engine);
  Template *template = subject_of(engine, (RuntimeFunction)function, argument(arguments, 0));
  if (function == RUNTIME_GetOptimizationStatus) return value_from_int32(status_of(native, template));
  if (!template) return VALUE_UNDEFINED;
  TRY_OK(template_prepare(engine, template));
  TierState *tier = tier_of(native, template);
  if (tier->stage == STAGE_NEVER) return VALUE_UNDEFINED;
  if (function == RUNTIME_PrepareFunctionForOptimization) {
    just_in_time_record(native, template, false);
    return VALUE_UNDEFINED;
  }
  if (function != RUNTIME_OptimizeOsr || tier->stage == STAGE_COMPILING)
    just_in_time_discard(native, template);
  if (function == RUNTIME_OptimizeFunctionOnNextCall || function == RUNTIME_OptimizeOsr) {
    *(function == RUNTIME_OptimizeOsr ? &tier->optimizes_next_loop : &tier->optimizes_next_call) = true;
    tier->is_directed = true;
    template->budget = -1;
  } else if (function == RUNTIME_NeverOptimizeFunction) {
    // A function without feedback is not inlined either.
    tier->stage = STAGE_NEVER;
    tier->profile->feedback = NULL;
    template->recording = false;
  }
  return VALUE_UNDEFINED;
}
