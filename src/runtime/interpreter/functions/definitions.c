// What object literals, patterns and classes need.
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

static Value name_closure(Engine *engine, Value closure, Key key, const char *prefix) {
  StringBuilder builder = {engine};
  string_builder_append_ascii(&builder, prefix);
  const Symbol *symbol = value_as_cell(key.bits);
  if (!key_is_symbol(key)) {
    string_builder_append(&builder, value_as_cell(key_to_value(engine, key)));
  } else if (symbol->description) {
    if (!key_is_private(key)) string_builder_append_unit(&builder, '[');
    string_builder_append(&builder, symbol->description);
    if (!key_is_private(key)) string_builder_append_unit(&builder, ']');
  }
  closure_set_name(engine, value_as_cell(closure), TRY_OK(string_builder_finish(&builder)));
  return closure;
}

static Value key_bits(Engine *engine, Value value) {
  return value_to_key(engine, value).bits ?: VALUE_EXCEPTION;
}

RUNTIME(SetFunctionName) {
  return name_closure(engine, arguments.values[0], (Key){TRY(key_bits(engine, arguments.values[1]))}, "");
}

RUNTIME(DefineMethod) {
  Key key = {TRY(key_bits(engine, arguments.values[1]))};
  Value method = arguments.values[2];
  int32_t flags = value_as_int32(arguments.values[3]);
  if (flags & METHOD_NEEDS_NAME)
    TRY(name_closure(engine, method, key,
                     flags & METHOD_GETTER   ? "get "
                     : flags & METHOD_SETTER ? "set "
                                             : ""));
  uint8_t attributes = PROPERTY_CONFIGURABLE | (flags & METHOD_ENUMERABLE ? PROPERTY_ENUMERABLE : 0);
  Descriptor descriptor = {VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED, attributes,
                           HAS_CONFIGURABLE | HAS_ENUMERABLE};
  if (flags & METHOD_GETTER) {
    descriptor.getter = method;
    descriptor.present |= HAS_GETTER;
  } else if (flags & METHOD_SETTER) {
    descriptor.setter = method;
    descriptor.present |= HAS_SETTER;
  } else {
    descriptor = data_descriptor(method, attributes | PROPERTY_WRITABLE);
  }
  TRY_OK(object_define_or_throw(engine, value_as_cell(arguments.values[0]), key, &descriptor));
  return VALUE_UNDEFINED;
}

static bool is_prototype_value(Value value) {
  return value == VALUE_NULL || value_is_object(value);
}

static Object *object_or_null(Value value) {
  return value == VALUE_NULL ? NULL : value_as_cell(value);
}

RUNTIME(SetLiteralPrototype) {
  if (is_prototype_value(arguments.values[1]))
    TRY_OUTCOME(object_set_prototype(engine, value_as_cell(arguments.values[0]),
                                     object_or_null(arguments.values[1])));
  return VALUE_UNDEFINED;
}

RUNTIME(CopyDataProperties) {
  TRY_OK(
      object_copy_properties(engine, value_as_cell(arguments.values[0]), arguments.values[1], NO_ARGUMENTS));
  return VALUE_UNDEFINED;
}

RUNTIME(CreateRestObject) {
  Array *keys = value_as_cell(arguments.values[1]);
  for (uint32_t index = 0; index < keys->length; index++)
    heap_store(engine, keys, &keys->elements[index], TRY(key_bits(engine, keys->elements[index])));
  Object *rest = object_create_plain(engine);
  TRY_OK(object_copy_properties(engine, rest, arguments.values[0], arguments_of_array(arguments.values[1])));
  return value_from_cell(rest);
}

RUNTIME(DefineClass) {
  Closure *class = value_as_cell(arguments.values[0]);
  Value heritage = arguments.values[1];
  Object *parent = heritage == VALUE_HOLE ? intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE) : NULL;
  if (heritage != VALUE_HOLE && heritage != VALUE_NULL) {
    if (!value_is_constructor(heritage))
      return throw_type_error(engine, "Class extends value %V is not a constructor or null", heritage);
    Value prototype = TRY(value_get(engine, heritage, NAME_KEY(engine, prototype)));
    if (!is_prototype_value(prototype))
      return throw_type_error(engine, "Class extends value does not have valid prototype property %V",
                              prototype);
    parent = object_or_null(prototype);
    TRY_OUTCOME(object_set_prototype(engine, &class->function.object, value_as_cell(heritage)));
  }
  return value_from_cell(closure_create_prototype(engine, class, parent));
}

RUNTIME(CreatePrivateName) {
  return value_from_cell(symbol_create(engine, value_as_cell(arguments.values[0]), SYMBOL_PRIVATE));
}

RUNTIME(LoadFromSuper) {
  if (arguments.values[0] == VALUE_NULL)
    return throw_type_error(engine, "Cannot read properties of null (reading '%V')", arguments.values[1]);
  Key key = {TRY(key_bits(engine, arguments.values[1]))};
  return object_get_for(engine, value_as_cell(arguments.values[0]), key, arguments.values[2]);
}

RUNTIME(StoreToSuper) {
  if (arguments.values[0] == VALUE_NULL)
    return throw_type_error(engine, "Cannot set properties of null (setting '%V')", arguments.values[1]);
  Key key = {TRY(key_bits(engine, arguments.values[1]))};
  Value receiver = arguments.values[2];
  Value value = arguments.values[3];
  if (TRY_OUTCOME(object_set_for(engine, value_as_cell(arguments.values[0]), key, value, receiver)) ||
      arguments.values[4] != VALUE_TRUE)
    return value;
  return throw_type_error(engine, "Cannot assign to read only property '%K' of object '%V'", key, receiver);
}
