// The instructions for `arguments`, `for...in`, and the operators on properties.
#include "runtime/interpreter/operations.h"

#include "runtime/objects/arguments.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/enumerate.h"
#include "runtime/objects/error.h"

// The parameters are the context's first slots, in order.
Value operation_mapped_arguments(Engine *engine, Closure *closure, Context *context, Arguments arguments) {
  MappedArguments *mapped = TRY_OK(arguments_create_mapped(engine, &closure->function, arguments, context,
                                                           closure_template(closure)->function->length));
  for (uint32_t index = 0; index < mapped->mapped_count; index++)
    mapped->slots[index] = CONTEXT_FIRST_SLOT + index;
  return value_from_cell(mapped);
}

Value operation_unmapped_arguments(Engine *engine, Closure *closure, Arguments arguments) {
  bool strict = closure_template(closure)->function->flags & FUNCTION_STRICT;
  return value_from_result(arguments_create_unmapped(engine, strict ? NULL : &closure->function, arguments));
}

Value operation_rest_parameter(Engine *engine, Arguments arguments, uint32_t first) {
  Arguments rest = arguments_from(arguments, first);
  return value_from_result(array_from_values(engine, rest.values, rest.count));
}

bool operation_for_in_prepare(Engine *engine, Value object, Value triple[3]) {
  Enumeration enumeration;
  if (!enumerate_for_in(engine, value_as_cell(object), &enumeration)) return false;
  triple[0] = value_from_int32((int32_t)enumeration.shape);
  triple[1] = value_from_cell(enumeration.keys);
  triple[2] = value_from_int32((int32_t)enumeration.keys->length);
  return true;
}

Value operation_for_in_next(Engine *engine, Value object, Value index, Value shape, Value keys) {
  Value key = ((Array *)value_as_cell(keys))->elements[value_as_int32(index)];
  Object *enumerated = value_as_cell(object);
  return enumerated->cell.shape == (ShapeId)shape ? key : enumerate_test_key(engine, enumerated, key);
}

Value operation_delete(Engine *engine, Value object, Value key, bool strict) {
  Object *target = TRY_OK(value_to_object(engine, object));
  Key name = {TRY_OK(value_to_key(engine, key).bits)};
  if (!strict) return value_from_boolean(TRY_OUTCOME(object_delete(engine, target, name)));
  TRY_OK(object_delete_or_throw(engine, target, name));
  return VALUE_TRUE;
}

Value operation_in(Engine *engine, Value key, Value object) {
  if (UNLIKELY(!value_is_object(object)))
    return throw_type_error(engine, "Cannot use 'in' operator to search for '%V' in %V", key, object);
  if (value_is_int32(key) && value_is(object, CELL_ARRAY) &&
      array_element(value_as_cell(object), (uint32_t)key) != VALUE_HOLE)
    return VALUE_TRUE;
  Key name = {TRY_OK(value_to_key(engine, key).bits)};
  return value_from_boolean(TRY_OUTCOME(object_has(engine, value_as_cell(object), name)));
}

Value operation_instance_of(Engine *engine, Value value, Value constructor) {
  return value_from_boolean(TRY_OUTCOME(value_instance_of(engine, value, constructor)));
}

Value operation_to_name(Engine *engine, Value key) {
  if (value_is_number(key) || value_is_string(key)) return key;
  return key_to_value(engine, (Key){TRY_OK(value_to_key(engine, key).bits)});
}

Value operation_prepare_key(Engine *engine, Value object, Value key) {
  if (!value_is_object(key)) return key;
  if (value_is_nullish(object))
    return throw_type_error(engine, "Cannot read properties of %V (reading '%V')", object, key);
  return operation_to_name(engine, key);
}

// A home object is never a proxy.
Value operation_super_constructor(Engine *engine, Value home_object) {
  Object *prototype = object_shape(engine, value_as_cell(home_object))->prototype;
  return prototype ? value_from_cell(prototype) : VALUE_NULL;
}

RuntimeCode *const runtime_function_code[RUNTIME_FUNCTION_COUNT] = {
#define RUNTIME_FUNCTION(name, ...) runtime_##name,
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
};
