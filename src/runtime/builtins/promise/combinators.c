// Promise.all, allSettled, any and race.
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

typedef struct Combination {
  Record record;
  Capability capability;
  Array *results; // A hole until that promise has reported.
  uint32_t remaining;
  Combinator combinator;
} Combination;

static void trace_combination(Tracer *tracer, Cell *cell) {
  const Combination *combination = (Combination *)cell;
  trace_value(tracer, combination->capability.promise);
  trace_value(tracer, combination->capability.resolve);
  trace_value(tracer, combination->capability.reject);
  trace_cell(tracer, combination->results);
}

static const RecordType combination_type = {"promise combination", trace_combination};

// The results go to a script, which may change them, so they are copied.
static Value finish(Engine *engine, const Combination *combination) {
  const Array *results = combination->results;
  Value copy = value_from_cell(TRY_OK(array_from_values(engine, results->elements, results->length)));
  if (combination->combinator != COMBINE_ANY)
    return value_call(engine, combination->capability.resolve, VALUE_UNDEFINED, ARGUMENTS(copy));
  Object *error = error_create(engine, intrinsic(engine, INTRINSIC_AGGREGATE_ERROR_PROTOTYPE),
                               string_from_ascii(engine, "All promises were rejected"));
  object_add(engine, error, NAME_KEY(engine, errors), copy, PROPERTY_HIDDEN);
  return throw_value(engine, value_from_cell(error));
}

static Value describe_outcome(Engine *engine, Value result, bool rejected) {
  Object *outcome = object_create_plain(engine);
  Key status = rejected ? NAME_KEY(engine, rejected) : NAME_KEY(engine, fulfilled);
  object_add(engine, outcome, NAME_KEY(engine, status), status.bits, PROPERTY_DEFAULT);
  object_add(engine, outcome, rejected ? NAME_KEY(engine, reason) : NAME_KEY(engine, value), result,
             PROPERTY_DEFAULT);
  return value_from_cell(outcome);
}

// The variant says whether the promise was rejected.
static BUILTIN(report) {
  Combination *combination = value_as_cell(builtin_captures(callee)[0]);
  Value *slot = &combination->results->elements[value_as_int32(builtin_captures(callee)[1])];
  if (*slot != VALUE_HOLE) return VALUE_UNDEFINED;
  Value result = argument(arguments, 0);
  if (combination->combinator == COMBINE_ALL_SETTLED)
    result = describe_outcome(engine, result, builtin_variant(callee));
  heap_store(engine, combination->results, slot, result);
  if (--combination->remaining) return VALUE_UNDEFINED;
  result = finish(engine, combination);
  if (combination->combinator != COMBINE_ANY) return result;
  return value_call(engine, combination->capability.reject, VALUE_UNDEFINED,
                    ARGUMENTS(TRY(exception_catch(engine))));
}

static Value handler_for(Engine *engine, Combination *combination, bool rejected) {
  static const Member reporters[] = {METHOD_VARIANT("", report, 1, false),
                                     METHOD_VARIANT("", report, 1, true)};
  Combinator combinator = combination->combinator;
  if (combinator != COMBINE_ALL_SETTLED && combinator != (rejected ? COMBINE_ANY : COMBINE_ALL))
    return rejected ? combination->capability.reject : combination->capability.resolve;
  Value index = value_from_int32((int32_t)combination->results->length - 1);
  return value_from_cell(
      builtin_create(engine, &reporters[rejected], ARGUMENTS(value_from_cell(combination), index)));
}

static Value add(Engine *engine, Combination *combination, Value constructor, Value resolve, Value value) {
  if (combination->combinator != COMBINE_RACE) TRY_OK(array_push(engine, combination->results, VALUE_HOLE));
  Value promise = TRY(value_call(engine, resolve, constructor, ARGUMENTS(value)));
  Value on_fulfilled = handler_for(engine, combination, false);
  Value on_rejected = handler_for(engine, combination, true);
  combination->remaining++;
  if (!is_promise_constructor(engine, constructor) || !promise_if_plain(engine, promise))
    return value_invoke(engine, promise, NAME_KEY(engine, then), ARGUMENTS(on_fulfilled, on_rejected));
  // These handlers cannot throw, so nothing could tell that `then` made no promise.
  promise_then(engine, value_as_cell(promise), on_fulfilled, on_rejected, VALUE_UNDEFINED);
  return VALUE_UNDEFINED;
}

static Value combine(Engine *engine, Combination *combination, Value constructor, Value iterable) {
  Value resolve = TRY(value_get(engine, constructor, NAME_KEY(engine, resolve)));
  if (!value_is_callable(resolve))
    return throw_type_error(engine, "Promise resolve or reject function is not callable");
  Iteration iteration;
  TRY_OK(iteration_open(engine, iterable, &iteration));
  for (Value value; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;)
    if (add(engine, combination, constructor, resolve, value) == VALUE_EXCEPTION)
      return iteration_abort(engine, &iteration);
  return combination->combinator == COMBINE_RACE || --combination->remaining ? VALUE_UNDEFINED
                                                                             : finish(engine, combination);
}

BUILTIN(promise_combine) {
  Capability capability;
  TRY_OK(capability_create(engine, receiver, &capability));
  Array *results = array_create(engine, 0);
  Combination *combination = record_create(engine, &combination_type, sizeof(Combination));
  combination->capability = capability;
  combination->results = results;
  combination->remaining = 1;
  combination->combinator = builtin_variant(callee);
  if (combine(engine, combination, receiver, argument(arguments, 0)) != VALUE_EXCEPTION)
    return capability.promise;
  return capability_abort(engine, &capability);
}
