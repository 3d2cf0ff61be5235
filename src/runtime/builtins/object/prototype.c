// Object.prototype, with the methods of Annex B.
#include "runtime/builtins/object/object.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#define THIS_OBJECT() TRY_OK(value_to_object(engine, receiver))

BUILTIN(object_prototype_has_own_property) {
  Key key = TRY_KEY(argument(arguments, 0));
  return value_from_boolean(TRY_OUTCOME(object_has_own(engine, THIS_OBJECT(), key)));
}

static BUILTIN(is_prototype_of) {
  Value value = argument(arguments, 0);
  return value_from_boolean(value_is_object(value) &&
                            TRY_OUTCOME(object_inherits_from(engine, value_as_cell(value), THIS_OBJECT())));
}

static BUILTIN(property_is_enumerable) {
  Key key = TRY_KEY(argument(arguments, 0));
  Descriptor descriptor;
  return value_from_boolean(TRY_OUTCOME(object_get_own(engine, THIS_OBJECT(), key, &descriptor)) &&
                            descriptor.attributes & PROPERTY_ENUMERABLE);
}

static const char *builtin_tag(Value value) {
  if (value_is(value, CELL_PRIMITIVE_WRAPPER) || value_is(value, CELL_STRING_WRAPPER))
    value = ((PrimitiveWrapper *)value_as_cell(value))->value;
  if (value == VALUE_UNDEFINED) return "[object Undefined]";
  if (value == VALUE_NULL) return "[object Null]";
  if (value_is_number(value)) return "[object Number]";
  if (value_is_boolean(value)) return "[object Boolean]";
  if (value_is_callable(value)) return "[object Function]";
  switch (value_kind(value)) {
  case CELL_STRING: return "[object String]";
  case CELL_ARGUMENTS:
  case CELL_MAPPED_ARGUMENTS: return "[object Arguments]";
  case CELL_ERROR: return "[object Error]";
  case CELL_DATE: return "[object Date]";
  case CELL_REGEXP: return "[object RegExp]";
  default: return "[object Object]";
  }
}

BUILTIN(object_prototype_to_string) {
  const char *text = TRY_OUTCOME(value_is_array(engine, receiver)) ? "[object Array]" : builtin_tag(receiver);
  Key tag_key = SYMBOL_KEY(engine, toStringTag);
  Value tag = VALUE_UNDEFINED;
  // Only a getter would see a primitive's wrapper.
  if (value_is_object(receiver) ||
      (!value_is_nullish(receiver) &&
       object_peek(engine, primitive_prototype(engine, receiver), tag_key).state != PEEK_ABSENT))
    tag = TRY(object_get(engine, THIS_OBJECT(), tag_key));
  // The result is nearly always compared with a literal, which is quickest if it is interned.
  if (!value_is_string(tag)) return value_from_cell(string_intern_text(engine, text_from_ascii(text)));
  StringBuilder builder = {engine};
  string_builder_append_ascii(&builder, "[object ");
  string_builder_append(&builder, value_as_cell(tag));
  string_builder_append_unit(&builder, ']');
  return value_from_result(string_builder_finish(&builder));
}

static BUILTIN(to_locale_string) {
  if (value_is_nullish(receiver))
    return throw_type_error(engine, "Object.prototype.toLocaleString called on null or undefined");
  return value_invoke(engine, receiver, NAME_KEY(engine, toString), NO_ARGUMENTS);
}

static BUILTIN(value_of) {
  return value_from_cell(THIS_OBJECT());
}

static BUILTIN(get_proto) {
  return object_get_prototype(engine, THIS_OBJECT());
}

static BUILTIN(set_proto) {
  if (value_is_nullish(receiver))
    return throw_type_error(engine, "set Object.prototype.__proto__ called on null or undefined");
  if (value_is_object(receiver) && value_is_prototype(argument(arguments, 0)))
    TRY(object_set_prototype_or_throw(engine, value_as_cell(receiver), arguments.values[0]));
  return VALUE_UNDEFINED;
}

// The variant of these two is HAS_GETTER or HAS_SETTER.

static BUILTIN(define_accessor) {
  Object *object = THIS_OBJECT();
  Value function = argument(arguments, 1);
  uint8_t half = builtin_variant(callee);
  if (!value_is_callable(function))
    return throw_type_error(engine, "Object.prototype.__define%s__: Expecting function",
                            half == HAS_GETTER ? "Getter" : "Setter");
  Descriptor descriptor = {VALUE_UNDEFINED, function, function, PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE,
                           half | HAS_ENUMERABLE | HAS_CONFIGURABLE};
  TRY_OK(object_define_or_throw(engine, object, TRY_KEY(argument(arguments, 0)), &descriptor));
  return VALUE_UNDEFINED;
}

static BUILTIN(look_up_accessor) {
  Value holder = value_from_cell(THIS_OBJECT());
  Key key = TRY_KEY(argument(arguments, 0));
  for (; holder != VALUE_NULL; holder = TRY(object_get_prototype(engine, value_as_cell(holder)))) {
    Descriptor descriptor;
    if (!TRY_OUTCOME(object_get_own(engine, value_as_cell(holder), key, &descriptor))) continue;
    if (!(descriptor.present & builtin_variant(callee))) break;
    return builtin_variant(callee) == HAS_GETTER ? descriptor.getter : descriptor.setter;
  }
  return VALUE_UNDEFINED;
}

const IntrinsicSpec object_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_OBJECT_CONSTRUCTOR),
                       METHOD_VARIANT("__defineGetter__", define_accessor, 2, HAS_GETTER),
                       METHOD_VARIANT("__defineSetter__", define_accessor, 2, HAS_SETTER),
                       METHOD("hasOwnProperty", object_prototype_has_own_property, 1),
                       METHOD_VARIANT("__lookupGetter__", look_up_accessor, 1, HAS_GETTER),
                       METHOD_VARIANT("__lookupSetter__", look_up_accessor, 1, HAS_SETTER),
                       METHOD("isPrototypeOf", is_prototype_of, 1),
                       METHOD("propertyIsEnumerable", property_is_enumerable, 1),
                       METHOD("toString", object_prototype_to_string, 0), METHOD("valueOf", value_of, 0),
                       GETTER("__proto__", get_proto), SETTER("__proto__", set_proto),
                       METHOD("toLocaleString", to_locale_string, 0)),
};
