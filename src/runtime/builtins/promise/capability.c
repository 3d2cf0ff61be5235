#include "runtime/builtins/promise/capability.h"

#include "runtime/objects/error.h"

// Each of a pair captures a box, which holds the promise until either is called.
static BUILTIN(settle_once) {
  Box *box = value_as_cell(builtin_captures(callee)[0]);
  Promise *promise = value_as_cell(box->value);
  if (!promise) return VALUE_UNDEFINED;
  box->value = 0;
  if (builtin_variant(callee))
    promise_reject(engine, promise, argument(arguments, 0));
  else
    TRY_OK(promise_resolve(engine, promise, argument(arguments, 0)));
  return VALUE_UNDEFINED;
}

Capability capability_of(Engine *engine, Promise *promise) {
  static const Member resolve = METHOD_VARIANT("", settle_once, 1, false);
  static const Member reject = METHOD_VARIANT("", settle_once, 1, true);
  Value box = value_from_cell(box_create(engine, value_from_cell(promise)));
  return (Capability){value_from_cell(promise),
                      value_from_cell(builtin_create(engine, &resolve, ARGUMENTS(box))),
                      value_from_cell(builtin_create(engine, &reject, ARGUMENTS(box)))};
}

static BUILTIN(receive_functions) {
  Value *functions = builtin_captures(callee);
  if (functions[0] != VALUE_UNDEFINED || functions[1] != VALUE_UNDEFINED)
    return throw_type_error(engine, "Promise executor has already been invoked with non-undefined arguments");
  heap_store(engine, callee, &functions[0], argument(arguments, 0));
  heap_store(engine, callee, &functions[1], argument(arguments, 1));
  return VALUE_UNDEFINED;
}

bool capability_create(Engine *engine, Value constructor, Capability *capability) {
  static const Member member = METHOD("", receive_functions, 2);
  if (is_promise_constructor(engine, constructor)) {
    *capability = capability_of(engine, promise_create(engine));
    return true;
  }
  Builtin *executor = builtin_create(engine, &member, ARGUMENTS(VALUE_UNDEFINED, VALUE_UNDEFINED));
  Value promise = value_construct(engine, constructor, ARGUMENTS(value_from_cell(executor)), constructor);
  if (promise == VALUE_EXCEPTION) return false;
  *capability = (Capability){promise, executor->captures[0], executor->captures[1]};
  if (value_is_callable(capability->resolve) && value_is_callable(capability->reject)) return true;
  throw_type_error(engine, "Promise resolve or reject function is not callable");
  return false;
}

Value capability_abort(Engine *engine, const Capability *capability) {
  Value reason = TRY(exception_catch(engine));
  TRY(value_call(engine, capability->reject, VALUE_UNDEFINED, ARGUMENTS(reason)));
  return capability->promise;
}

Value promise_resolve_with(Engine *engine, Value constructor, Value value) {
  if (is_promise_constructor(engine, constructor))
    return value_from_result(promise_from_value(engine, value));
  if (value_is(value, CELL_PROMISE) &&
      TRY(value_get(engine, value, NAME_KEY(engine, constructor))) == constructor)
    return value;
  Capability capability;
  TRY_OK(capability_create(engine, constructor, &capability));
  TRY(value_call(engine, capability.resolve, VALUE_UNDEFINED, ARGUMENTS(value)));
  return capability.promise;
}
