// The methods of Iterator.prototype that run an iterator to get one result.
#include "runtime/builtins/iterator/helper.h"

#include <math.h>

BUILTIN(iterator_consume) {
  Iteration iteration;
  Function *callback =
      value_as_cell(TRY(iterator_open_with_callback(engine, callee, receiver, arguments, &iteration)));
  uint8_t variant = builtin_variant(callee);
  bool gives_boolean = variant == CONSUME_SOME || variant == CONSUME_EVERY;
  Value value;
  for (uint64_t i = 0; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE; i++) {
    Value result = function_call(engine, callback, VALUE_UNDEFINED, ARGUMENTS(value, value_from_length(i)));
    if (result == VALUE_EXCEPTION) return iteration_abort(engine, &iteration);
    if (variant == CONSUME_FOR_EACH || is_truthy(result) == (variant == CONSUME_EVERY)) continue;
    TRY_OK(iteration_close(engine, &iteration));
    return gives_boolean ? value_from_boolean(variant == CONSUME_SOME) : value;
  }
  return gives_boolean ? value_from_boolean(variant == CONSUME_EVERY) : VALUE_UNDEFINED;
}

BUILTIN(iterator_reduce) {
  Iteration iteration;
  Function *reducer =
      value_as_cell(TRY(iterator_open_with_callback(engine, callee, receiver, arguments, &iteration)));
  Value total = arguments.count > 1 ? arguments.values[1] : VALUE_HOLE, value;
  for (uint64_t i = 0; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE; i++) {
    total = total == VALUE_HOLE ? value
                                : function_call(engine, reducer, VALUE_UNDEFINED,
                                                ARGUMENTS(total, value, value_from_length(i)));
    if (total == VALUE_EXCEPTION) return iteration_abort(engine, &iteration);
  }
  return total != VALUE_HOLE ? total
                             : throw_type_error(engine, "Reduce of a done iterator with no initial value");
}

BUILTIN(iterator_to_array) {
  Iteration iteration;
  TRY_OK(iteration_open_direct(engine, iterator_require_receiver(engine, callee, receiver), &iteration));
  Array *array = array_create(engine, 0);
  TRY_OK(iteration_drain(engine, &iteration, array));
  return value_from_cell(array);
}

BUILTIN(iterator_includes) {
  TRY(iterator_require_receiver(engine, callee, receiver));
  Value given = argument(arguments, 1);
  double skipped = given == VALUE_UNDEFINED ? 0 : value_is_number(given) ? value_as_number(given) : NAN;
  bool is_integer = skipped == trunc(skipped);
  if (!is_integer || skipped < 0 || (isfinite(skipped) && skipped > (double)SEQUENCE_MAX_LENGTH)) {
    throw_error(engine, is_integer ? INTRINSIC_RANGE_ERROR_PROTOTYPE : INTRINSIC_TYPE_ERROR_PROTOTYPE,
                "%V must be Infinity or an integer from 0 to 2^53 - 1", given);
    return iterator_reject_argument(engine, receiver);
  }
  Iteration iteration;
  TRY_OK(iteration_open_direct(engine, receiver, &iteration));
  for (Value value; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;) {
    if (skipped-- > 0 || !value_same_zero(engine, value, argument(arguments, 0))) continue;
    TRY_OK(iteration_close(engine, &iteration));
    return VALUE_TRUE;
  }
  return VALUE_FALSE;
}
