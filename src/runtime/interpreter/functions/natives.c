// What a script may call as %Name(...). Those that control optimization do nothing without hooks.
#include "runtime/interpreter/functions/status.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"

RUNTIME(Add) {
  return operate_add(engine, argument(arguments, 0), argument(arguments, 1));
}

RUNTIME(TheHole) {
  return VALUE_HOLE;
}

static Value control(Engine *engine, RuntimeFunction function, Arguments arguments, Value fallback) {
  return engine->hooks && engine->hooks->control ? engine->hooks->control(engine, function, arguments)
                                                 : fallback;
}

#define CONTROL(name)                                                   \
  RUNTIME(name) {                                                       \
    return control(engine, RUNTIME_##name, arguments, VALUE_UNDEFINED); \
  }

CONTROL(PrepareFunctionForOptimization)
CONTROL(OptimizeFunctionOnNextCall)
CONTROL(OptimizeOsr)
CONTROL(DeoptimizeFunction)
CONTROL(DeoptimizeNow)
CONTROL(NeverOptimizeFunction)

static bool frame_runs(Engine *engine, const Frame *frame, const Template *template) {
  if (!(frame->owner & 1)) return ((const InterpreterFrame *)frame)->template == template;
  Activation activation;
  for (uint32_t depth = 0; engine->hooks->native_activation(frame, depth, &activation); depth++)
    if (activation.template == template) return true;
  return false;
}

// The hook gives the bits that only an optimizer knows.
RUNTIME(GetOptimizationStatus) {
  int32_t status = value_as_int32(
      control(engine, RUNTIME_GetOptimizationStatus, arguments, value_from_int32(STATUS_NEVER_OPTIMIZE)));
  Value function = argument(arguments, 0);
  if (!value_is(function, CELL_CLOSURE))
    return value_from_int32(status | (value_is_callable(function) ? STATUS_IS_FUNCTION : 0));
  const Template *template = closure_template(value_as_cell(function));
  if (!(status & STATUS_OPTIMIZED)) status |= template->body ? STATUS_INTERPRETED : STATUS_IS_LAZY;
  const Frame *frame = engine->top_frame;
  while (frame && !frame_runs(engine, frame, template)) frame = frame->parent;
  if (frame)
    status |= STATUS_IS_EXECUTING |
              (frame->owner & 1 ? STATUS_TOPMOST_FRAME_IS_TOP_TIER : STATUS_TOPMOST_FRAME_IS_INTERPRETED);
  return value_from_int32(status | STATUS_IS_FUNCTION);
}
