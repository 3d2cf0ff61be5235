// The elements of typed arrays, and the internal methods that expose them.
#include "runtime/objects/typed_array.h"

#include "runtime/objects/bigint.h"
#include "runtime/objects/convert.h"
#include "support/number.h"

#include <math.h>

Value element_load_bigint(Engine *engine, CellKind kind, uint64_t bits) {
  return value_from_cell(kind == CELL_BIGINT64_ARRAY ? bigint_from_int64(engine, (int64_t)bits)
                                                     : bigint_from_uint64(engine, bits));
}

void element_store_slow(CellKind kind, void *data, uint64_t index, Value value) {
  if (kind_holds_bigints(kind)) {
    ((uint64_t *)data)[index] = bigint_to_uint64(value_as_cell(value));
    return;
  }
  double number = value_as_number(value);
  if (kind == CELL_FLOAT16_ARRAY)
    ((_Float16 *)data)[index] = (_Float16)number;
  else if (kind == CELL_UINT8_CLAMPED_ARRAY)
    ((uint8_t *)data)[index] = number > 0 ? (uint8_t)nearbyint(MIN(number, 255)) : 0;
  else
    element_store(kind, data, index, value_from_int32(number_to_int32(number)));
}

Value element_convert(Engine *engine, CellKind kind, Value value) {
  if (kind_holds_bigints(kind)) return value_to_bigint(engine, value);
  if (value_is_number(value)) return value;
  double number;
  TRY_OK(value_to_number(engine, value, &number));
  return value_from_number(number);
}

bool typed_array_store_converting(Engine *engine, TypedArray *array, uint64_t index, Value value) {
  value = element_convert(engine, array->object.cell.kind, value);
  if (value == VALUE_EXCEPTION) return false;
  if (index < array->length) element_store(array->object.cell.kind, array->data, index, value);
  return true;
}

// CanonicalNumericIndexString. A number that is no index gives one that no array has.
static bool numeric_index(Engine *engine, Key key, uint64_t *index) {
  *index = key_as_index(key);
  if (key_is_index(key)) return true;
  if (key_is_symbol(key)) return false;
  Text text = string_text(engine, value_as_cell(key.bits));
  uint16_t first = text.length ? text_at(text, 0) : 0;
  if ((first < '0' || first > '9') && first != '-' && first != 'I' && first != 'N') return false;
  *index = UINT64_MAX;
  if (text_equals(text, TEXT("-0"))) return true;
  double number = number_parse(text);
  if (number >= 0 && number < 0x1p53 && number == trunc(number)) *index = (uint64_t)number;
  char canonical[NUMBER_TEXT_CAPACITY];
  return text_equals(text, (Text){canonical, number_format(number, canonical)});
}

static bool intercepts(Engine *engine, Object *object, Key key) {
  uint64_t index;
  return numeric_index(engine, key, &index);
}

static bool is_valid(const Object *object, uint64_t index) {
  return index < ((const TypedArray *)object)->length;
}

static Outcome store(Engine *engine, Object *object, uint64_t index, Value value) {
  return typed_array_store(engine, (TypedArray *)object, index, value) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
}

static Value get(Engine *engine, Object *object, Key key, Value receiver) {
  uint64_t index;
  if (!numeric_index(engine, key, &index)) return ordinary_get(engine, object, key, receiver);
  return typed_array_load(engine, (TypedArray *)object, index);
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  uint64_t index;
  if (!numeric_index(engine, key, &index)) return ordinary_get_own(engine, object, key, descriptor);
  *descriptor = data_descriptor(get(engine, object, key, VALUE_UNDEFINED), PROPERTY_DEFAULT);
  return is_valid(object, index);
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  uint64_t index;
  if (!numeric_index(engine, key, &index)) return ordinary_define(engine, object, key, descriptor);
  if (!is_valid(object, index) || descriptor->present & (HAS_GETTER | HAS_SETTER) ||
      descriptor->present & ~descriptor->attributes & PROPERTY_DEFAULT)
    return OUTCOME_FALSE;
  return descriptor->present & HAS_VALUE ? store(engine, object, index, descriptor->value) : OUTCOME_TRUE;
}

static Outcome has(Engine *engine, Object *object, Key key) {
  uint64_t index;
  return numeric_index(engine, key, &index) ? is_valid(object, index) : ordinary_has(engine, object, key);
}

static Outcome set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  uint64_t index;
  if (numeric_index(engine, key, &index)) {
    if (receiver == value_from_cell(object)) return store(engine, object, index, value);
    if (!is_valid(object, index)) return OUTCOME_TRUE;
  }
  return ordinary_set(engine, object, key, value, receiver);
}

static Outcome remove_property(Engine *engine, Object *object, Key key) {
  uint64_t index;
  return numeric_index(engine, key, &index) ? !is_valid(object, index) : ordinary_delete(engine, object, key);
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  for (uint64_t i = 0; is_valid(object, i); i++) {
    if (!engine_check_stack(engine)) return false;
    value_list_push(engine, key_bits, key_from_integer(engine, i).bits);
  }
  return ordinary_own_keys(engine, object, key_bits);
}

static Outcome prevent_extensions(Engine *engine, Object *object) {
  const ArrayBuffer *buffer = ((TypedArray *)object)->buffer;
  if (buffer && buffer->object.cell.flags & BUFFER_RESIZABLE) return OUTCOME_FALSE;
  ordinary_prevent_extensions(engine, object);
  return OUTCOME_TRUE;
}

static const ExoticMethods methods = {.intercepts = intercepts,
                                      .get_own = get_own,
                                      .define = define,
                                      .has = has,
                                      .get = get,
                                      .set = set,
                                      .remove = remove_property,
                                      .own_keys = own_keys,
                                      .prevent_extensions = prevent_extensions};

const CellClass typed_array_class = {.trace = view_trace, .exotic = &methods};
