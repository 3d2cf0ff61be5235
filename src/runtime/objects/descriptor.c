// Property descriptors as scripts see them.
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/properties.h"

typedef struct Field {
  KnownKey name;
  uint8_t bit;
} Field;

static Value *field_value(Descriptor *descriptor, uint8_t bit) {
  return bit == HAS_VALUE    ? &descriptor->value
         : bit == HAS_GETTER ? &descriptor->getter
                             : &descriptor->setter;
}

static Value read_descriptor(Engine *engine, Value value, Descriptor *descriptor) {
  static const Field fields[] = {{KNOWN_NAME_enumerable, HAS_ENUMERABLE},
                                 {KNOWN_NAME_configurable, HAS_CONFIGURABLE},
                                 {KNOWN_NAME_value, HAS_VALUE},
                                 {KNOWN_NAME_writable, HAS_WRITABLE},
                                 {KNOWN_NAME_get, HAS_GETTER},
                                 {KNOWN_NAME_set, HAS_SETTER}};
  if (!value_is_object(value))
    return throw_type_error(engine, "Property description must be an object: %V", value);
  Object *object = value_as_cell(value);
  *descriptor = (Descriptor){VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED};
  for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
    Key key = known_key(engine, field->name);
    if (!TRY_OUTCOME(object_has(engine, object, key))) continue;
    Value item = TRY(object_get_for(engine, object, key, value));
    descriptor->present |= field->bit;
    if (field->bit & PROPERTY_DEFAULT) {
      if (value_to_boolean(item)) descriptor->attributes |= field->bit;
      continue;
    }
    if (field->bit != HAS_VALUE && item != VALUE_UNDEFINED && !value_is_callable(item))
      return throw_type_error(engine, "%s must be a function: %V",
                              field->bit == HAS_GETTER ? "Getter" : "Setter", item);
    *field_value(descriptor, field->bit) = item;
  }
  if (descriptor_is_accessor(descriptor) && descriptor->present & (HAS_VALUE | HAS_WRITABLE))
    return throw_type_error(
        engine,
        "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
  return VALUE_UNDEFINED;
}

bool descriptor_from_value(Engine *engine, Value value, Descriptor *descriptor) {
  return read_descriptor(engine, value, descriptor) != VALUE_EXCEPTION;
}

Object *descriptor_to_object(Engine *engine, const Descriptor *descriptor) {
  static const Field fields[] = {{KNOWN_NAME_value, HAS_VALUE},
                                 {KNOWN_NAME_writable, HAS_WRITABLE},
                                 {KNOWN_NAME_get, HAS_GETTER},
                                 {KNOWN_NAME_set, HAS_SETTER},
                                 {KNOWN_NAME_enumerable, HAS_ENUMERABLE},
                                 {KNOWN_NAME_configurable, HAS_CONFIGURABLE}};
  Descriptor copy = *descriptor;
  Object *object = object_create_plain(engine);
  for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
    if (!(copy.present & field->bit)) continue;
    Value item = field->bit & PROPERTY_DEFAULT ? value_from_boolean(copy.attributes & field->bit)
                                               : *field_value(&copy, field->bit);
    object_add(engine, object, known_key(engine, field->name), item, PROPERTY_DEFAULT);
  }
  return object;
}
