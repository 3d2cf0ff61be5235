// Calling and constructing any value.
#include "runtime/interpreter/call.h"

#include "runtime/interpreter/expression_text.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

Value value_call(Engine *engine, Value callee, Value receiver, Arguments arguments) {
  if (UNLIKELY(!value_is_callable(callee))) return throw_type_error(engine, "%V is not a function", callee);
  return function_call(engine, value_as_cell(callee), receiver, arguments);
}

Value operation_construct_receiver(Engine *engine, Closure *callee, Value new_target) {
  Value receiver = try_construct_receiver(engine, closure_template(callee), new_target);
  if (LIKELY(receiver != VALUE_HOLE)) return receiver;
  if (value_is(new_target, CELL_CLOSURE))
    return value_from_cell(
        object_create_with_shape(engine, closure_instance_shape(engine, value_as_cell(new_target))));
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_OBJECT_PROTOTYPE));
  return value_from_cell(object_create(engine, prototype));
}

Value value_construct(Engine *engine, Value callee, Arguments arguments, Value new_target) {
  if (UNLIKELY(!value_is_constructor(callee)))
    return throw_type_error(engine, "%V is not a constructor", callee);
  TRY_OK(engine_check_stack(engine));
  Value receiver = VALUE_UNDEFINED;
  if (value_is(callee, CELL_CLOSURE))
    receiver = TRY(operation_construct_receiver(engine, value_as_cell(callee), new_target));
  Function *function = value_as_cell(callee);
  Value result = TRY(function->info->code(engine, function, receiver, arguments, new_target));
  return value_is_object(result) ? result : receiver;
}

Value operation_throw_not_callable(Engine *engine, Value callee) {
  String *text = expression_text_of_callee(engine);
  return text ? throw_type_error(engine, "%S is not a function", text)
              : throw_type_error(engine, "%V is not a function", callee);
}

Value operation_throw_not_constructor(Engine *engine, Value callee) {
  String *text = expression_text_of_callee(engine);
  if (!text) return throw_type_error(engine, "%V is not a constructor", callee);
  Activation top;
  if (text_equals(string_text(engine, text), TEXT("super")) && stack_capture(engine, &top, 1)) {
    Text name = top.template->function->name;
    bool extends_null = callee == value_from_cell(engine->intrinsics[INTRINSIC_FUNCTION_PROTOTYPE]);
    return throw_type_error(engine, "Super constructor %V of %S is not a constructor",
                            extends_null ? VALUE_NULL : callee,
                            string_intern_text(engine, name.length ? name : TEXT("anonymous class")));
  }
  return throw_type_error(engine, "%S is not a constructor", text);
}

Value operation_call(Engine *engine, Value callee, Value receiver, Arguments arguments) {
  if (UNLIKELY(!value_is_callable(callee))) return operation_throw_not_callable(engine, callee);
  return function_call(engine, value_as_cell(callee), receiver, arguments);
}

Value operation_construct(Engine *engine, Value callee, Arguments arguments, Value new_target) {
  if (UNLIKELY(!value_is_constructor(callee))) return operation_throw_not_constructor(engine, callee);
  return value_construct(engine, callee, arguments, new_target);
}

Value operation_call_with_array(Engine *engine, Value callee, Value receiver, Value array) {
  Value result = operation_call(engine, callee, receiver, arguments_of_array(array));
  heap_keep_alive(value_as_cell(array));
  return result;
}

Value operation_construct_with_array(Engine *engine, Value callee, Value array, Value new_target) {
  Value result = operation_construct(engine, callee, arguments_of_array(array), new_target);
  heap_keep_alive(value_as_cell(array));
  return result;
}

Value operation_convert_receiver(Engine *engine, Value receiver) {
  if (value_is_nullish(receiver)) return value_from_cell(intrinsic(engine, INTRINSIC_GLOBAL_OBJECT));
  return value_from_cell(value_to_object(engine, receiver));
}
