// What a script may call as %Name(...). Those that control optimization do nothing without hooks.
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"

// V8's status bits for a function that runs in an engine with no optimizer.
enum { STATUS_IS_FUNCTION = 1 << 0, STATUS_NEVER_OPTIMIZE = 1 << 1, STATUS_INTERPRETED = 1 << 6 };

RUNTIME(Add) {
  return operate_add(engine, argument(arguments, 0), argument(arguments, 1));
}

RUNTIME(TheHole) {
  return VALUE_HOLE;
}

#define CONTROL(name, fallback)                                            \
  RUNTIME(name) {                                                          \
    return engine->hooks && engine->hooks->control                         \
               ? engine->hooks->control(engine, RUNTIME_##name, arguments) \
               : (fallback);                                               \
  }

CONTROL(PrepareFunctionForOptimization, VALUE_UNDEFINED)
CONTROL(OptimizeFunctionOnNextCall, VALUE_UNDEFINED)
CONTROL(OptimizeOsr, VALUE_UNDEFINED)
CONTROL(DeoptimizeFunction, VALUE_UNDEFINED)
CONTROL(DeoptimizeNow, VALUE_UNDEFINED)
CONTROL(NeverOptimizeFunction, VALUE_UNDEFINED)
CONTROL(GetOptimizationStatus,
        value_from_int32(STATUS_IS_FUNCTION | STATUS_NEVER_OPTIMIZE | STATUS_INTERPRETED))
