// Promise and Promise.prototype.
#include "runtime/builtins/promise/capability.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

static BUILTIN(construct_promise) {
  Value executor = argument(arguments, 0);
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Promise constructor cannot be invoked without 'new'");
  if (!value_is_callable(executor))
    return throw_type_error(engine, "Promise resolver %V is not a function", executor);
  Promise *promise = new_target == value_from_cell(callee)
                         ? promise_create(engine)
                         : object_allocate(engine, CELL_PROMISE, sizeof(Promise),
                                           TRY_OK(prototype_from_constructor(engine, new_target,
                                                                             INTRINSIC_PROMISE_PROTOTYPE)));
  Capability capability = capability_of(engine, promise);
  Value result =
      value_call(engine, executor, VALUE_UNDEFINED, ARGUMENTS(capability.resolve, capability.reject));
  return result == VALUE_EXCEPTION ? capability_abort(engine, &capability) : capability.promise;
}

static BUILTIN(resolve) {
  if (!value_is_object(receiver)) return throw_type_error(engine, "PromiseResolve called on non-object");
  return promise_resolve_with(engine, receiver, argument(arguments, 0));
}

static BUILTIN(reject) {
  Capability capability;
  TRY_OK(capability_create(engine, receiver, &capability));
  throw_value(engine, argument(arguments, 0));
  return capability_abort(engine, &capability);
}

static BUILTIN(try) {
  Capability capability;
  TRY_OK(capability_create(engine, receiver, &capability));
  Value result = value_call(engine, argument(arguments, 0), VALUE_UNDEFINED, arguments_from(arguments, 1));
  if (result == VALUE_EXCEPTION) return capability_abort(engine, &capability);
  TRY(value_call(engine, capability.resolve, VALUE_UNDEFINED, ARGUMENTS(result)));
  return capability.promise;
}

static BUILTIN(with_resolvers) {
  Capability capability;
  TRY_OK(capability_create(engine, receiver, &capability));
  Object *result = object_create_plain(engine);
  object_add(engine, result, NAME_KEY(engine, promise), capability.promise, PROPERTY_DEFAULT);
  object_add(engine, result, NAME_KEY(engine, resolve), capability.resolve, PROPERTY_DEFAULT);
  object_add(engine, result, NAME_KEY(engine, reject), capability.reject, PROPERTY_DEFAULT);
  return value_from_cell(result);
}

BUILTIN(promise_prototype_then) {
  if (!value_is(receiver, CELL_PROMISE))
    return throw_type_error(engine, "Method Promise.prototype.then called on incompatible receiver %V",
                            receiver);
  Promise *promise = value_as_cell(receiver);
  Value species = promise_if_plain(engine, receiver)
                      ? 0
                      : TRY(species_constructor(engine, &promise->object, INTRINSIC_PROMISE_CONSTRUCTOR));
  Capability capability;
  Value derived;
  if (!species || is_promise_constructor(engine, species)) {
    derived = capability.promise = value_from_cell(promise_create(engine));
  } else {
    TRY_OK(capability_create(engine, species, &capability));
    derived = value_from_cell(
        TRY_OK(array_from_values(engine, (Value[]){capability.resolve, capability.reject}, 2)));
  }
  promise_then(engine, promise, argument(arguments, 0), argument(arguments, 1), derived);
  return capability.promise;
}

static BUILTIN(catch) {
  return value_invoke(engine, receiver, NAME_KEY(engine, then),
                      ARGUMENTS(VALUE_UNDEFINED, argument(arguments, 0)));
}

// The variant of these two says whether the promise was rejected.
static BUILTIN(repeat_outcome) {
  Value outcome = builtin_captures(callee)[0];
  return builtin_variant(callee) ? throw_value(engine, outcome) : outcome;
}

static BUILTIN(run_finally) {
  static const Member repeaters[] = {METHOD_VARIANT("", repeat_outcome, 0, false),
                                     METHOD_VARIANT("", repeat_outcome, 0, true)};
  const Value *captures = builtin_captures(callee);
  Value result = TRY(value_call(engine, captures[0], VALUE_UNDEFINED, NO_ARGUMENTS));
  Value promise = TRY(promise_resolve_with(engine, captures[1], result));
  Builtin *repeater =
      builtin_create(engine, &repeaters[builtin_variant(callee)], ARGUMENTS(argument(arguments, 0)));
  return value_invoke(engine, promise, NAME_KEY(engine, then), ARGUMENTS(value_from_cell(repeater)));
}

static BUILTIN(finally) {
  static const Member runners[] = {METHOD_VARIANT("", run_finally, 1, false),
                                   METHOD_VARIANT("", run_finally, 1, true)};
  if (!value_is_object(receiver))
    return throw_type_error(engine, "Promise.prototype.finally called on a non-object");
  Value species = TRY(species_constructor(engine, value_as_cell(receiver), INTRINSIC_PROMISE_CONSTRUCTOR));
  Value callback = argument(arguments, 0);
  Value handlers[] = {callback, callback};
  for (size_t index = 0; value_is_callable(callback) && index < COUNT_OF(handlers); index++)
    handlers[index] = value_from_cell(builtin_create(engine, &runners[index], ARGUMENTS(callback, species)));
  return value_invoke(engine, receiver, NAME_KEY(engine, then), (Arguments){handlers, COUNT_OF(handlers)});
}

const IntrinsicSpec promise_constructor_spec = {
    METHOD("Promise", construct_promise, 1),
    .is_constructor = true,
    .members = MEMBERS(
        PROTOTYPE_MEMBER(INTRINSIC_PROMISE_PROTOTYPE), METHOD_VARIANT("all", promise_combine, 1, COMBINE_ALL),
        METHOD_VARIANT("allSettled", promise_combine, 1, COMBINE_ALL_SETTLED),
        METHOD_VARIANT("any", promise_combine, 1, COMBINE_ANY), METHOD("resolve", resolve, 1),
        METHOD("withResolvers", with_resolvers, 0), METHOD_VARIANT("race", promise_combine, 1, COMBINE_RACE),
        METHOD("reject", reject, 1), METHOD("try", try, 1), GETTER("@species", builtin_return_receiver)),
};

const IntrinsicSpec promise_prototype_spec = {
    .members =
        MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_PROMISE_CONSTRUCTOR), METHOD("then", promise_prototype_then, 2),
                METHOD("catch", catch, 1), METHOD("finally", finally, 1), TO_STRING_TAG("Promise")),
};
