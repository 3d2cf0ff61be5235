// Objects that wrap primitives. A string's has its length and its code units as properties.
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"
#include "runtime/objects/properties.h"

PrimitiveWrapper *primitive_wrapper_create(Engine *engine, Value value, Object *prototype) {
  PrimitiveWrapper *wrapper =
      object_allocate(engine, value_is_string(value) ? CELL_STRING_WRAPPER : CELL_PRIMITIVE_WRAPPER,
                      sizeof(PrimitiveWrapper), prototype);
  wrapper->value = value;
  return wrapper;
}

static void trace_wrapper(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((PrimitiveWrapper *)cell)->value);
}

static String *wrapped_string(Object *object) {
  return value_as_cell(((PrimitiveWrapper *)object)->value);
}

static bool is_length(Engine *engine, Object *object, Key key) {
  return key_equals(key, NAME_KEY(engine, length));
}

static bool is_fixed(Engine *engine, Object *object, Key key) {
  return key_is_index(key) ? key_as_index(key) < wrapped_string(object)->length
                           : is_length(engine, object, key);
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  if (!is_fixed(engine, object, key)) return ordinary_get_own(engine, object, key, descriptor);
  String *string = wrapped_string(object);
  if (key_is_index(key)) {
    String *unit = string_from_unit(engine, text_at(string_text(engine, string), key_as_index(key)));
    *descriptor = data_descriptor(value_from_cell(unit), PROPERTY_ENUMERABLE);
  } else {
    *descriptor = data_descriptor(value_from_int32((int32_t)string->length), 0);
  }
  return OUTCOME_TRUE;
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *change) {
  if (!is_fixed(engine, object, key)) return ordinary_define(engine, object, key, change);
  Descriptor current;
  get_own(engine, object, key, &current);
  return descriptor_is_compatible(engine, false, change, &current);
}

static Outcome remove_property(Engine *engine, Object *object, Key key) {
  return is_fixed(engine, object, key) ? OUTCOME_FALSE : ordinary_delete(engine, object, key);
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  if (wrapped_string(object)->length > ARRAY_MAX_EMPTY_LENGTH) {
    throw_range_error(engine, "Too many properties to enumerate");
    return false;
  }
  for (uint32_t i = 0; i < wrapped_string(object)->length; i++)
    value_list_push(engine, key_bits, key_from_index(i).bits);
  elements_list(engine, object, false, key_bits);
  value_list_push(engine, key_bits, NAME_KEY(engine, length).bits);
  properties_list(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, key_bits);
  return true;
}

static const ExoticMethods string_methods = {.intercepts = is_length,
                                             .get_own = get_own,
                                             .define = define,
                                             .remove = remove_property,
                                             .own_keys = own_keys};

const CellClass primitive_wrapper_class = {.trace = trace_wrapper};
const CellClass string_wrapper_class = {.trace = trace_wrapper, .exotic = &string_methods};
