// The internal methods of arrays, and the moves between dense, restricted and sparse.
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"

// In a slow array's `cell.flags`. A restricted array's `cell.extra` has the attributes of its elements.
enum {
  SPARSE = 1 << 0,
  READ_ONLY_LENGTH = 1 << 1,
  STAYS_SLOW = 1 << 2,
};

// Below SMALL_LENGTH, a store may always skip MAX_GAP elements. A sparse array becomes dense once one element
// in DENSITY is there, and a dense one sparse at half of that.
enum { MAX_GAP = 1024, SMALL_LENGTH = 1 << 15, DENSITY = 16 };

static bool is_dense(const Array *array) {
  return array->object.cell.kind == CELL_ARRAY;
}

static bool is_sparse(const Array *array) {
  return array->object.cell.flags & SPARSE;
}

static uint8_t element_attributes(const Array *array) {
  return is_dense(array) ? PROPERTY_DEFAULT : array->object.cell.extra;
}

static void make_slow(Engine *engine, Array *array) {
  if (!is_dense(array)) return;
  object_change_kind(engine, &array->object, CELL_SLOW_ARRAY);
  array->object.cell.extra = PROPERTY_DEFAULT;
}

void array_spill_elements(Engine *engine, Array *array, uint8_t attributes) {
  for (uint32_t i = 0; i < MIN(array->length, array->capacity); i++)
    if (array->elements[i] != VALUE_HOLE)
      elements_put(engine, &array->object, i, array->elements[i], attributes);
  array->elements = NULL;
  array->capacity = 0;
  if (array->object.cell.kind != CELL_SLOW_ARRAY) array->length = 0;
}

void array_make_sparse(Engine *engine, Array *array) {
  if (is_sparse(array)) return;
  make_slow(engine, array);
  array_spill_elements(engine, array, element_attributes(array));
  array->object.cell.flags |= SPARSE;
}

static bool make_dense_if_worthwhile(Engine *engine, Array *array) {
  Object *object = &array->object;
  if (object->cell.flags != SPARSE || array->length > ARRAY_MAX_DENSE_LENGTH ||
      elements_count(object) < array->length / DENSITY || object_shape(engine, object)->flags & SHAPE_WATCHED)
    return true;
  Array *dense = array_create(engine, array->length);
  ValueList keys = {};
  if (!dense) return false;
  elements_list(engine, object, false, &keys);
  dense->length = array->length;
  for (uint32_t i = 0; i < keys.count; i++) {
    uint32_t index = key_as_index((Key){keys.items[i]});
    uint8_t attributes;
    heap_store(engine, dense, &dense->elements[index], *elements_find(object, index, &attributes));
  }
  object_change_kind(engine, object, CELL_ARRAY);
  if (object->overflow) object->overflow->indexed = NULL;
  object->cell.flags = 0;
  array->elements = dense->elements;
  array->capacity = dense->capacity;
  heap_barrier(engine, array);
  return true;
}

static bool would_be_mostly_holes(const Array *array, uint32_t index) {
  if (index - array->length <= (index < SMALL_LENGTH ? MAX_GAP : DENSITY)) return false;
  uint32_t count = 0;
  for (uint32_t i = 0; i < array->length; i++) count += array->elements[i] != VALUE_HOLE;
  return count < index / (2 * DENSITY);
}

bool array_store(Engine *engine, Array *array, uint32_t index, Value value) {
  if (index >= array->capacity && (index >= ARRAY_MAX_DENSE_LENGTH || would_be_mostly_holes(array, index))) {
    array_make_sparse(engine, array);
    elements_put(engine, &array->object, index, value, PROPERTY_DEFAULT);
    array->length = index + 1;
    return true;
  }
  if (index >= array->length && !array_resize(engine, array, (size_t)index + 1)) return false;
  heap_store(engine, array, &array->elements[index], value);
  return true;
}

bool array_restrict_elements(Array *array, bool frozen) {
  assert(!is_dense(array));
  if (is_sparse(array)) return false;
  array->object.cell.extra &= ~(PROPERTY_CONFIGURABLE | (frozen ? PROPERTY_WRITABLE : 0));
  return true;
}

static bool is_length(Engine *engine, Object *object, Key key) {
  return key_equals(key, NAME_KEY(engine, length));
}

static Descriptor length_descriptor(const Array *array) {
  return data_descriptor(value_from_int64(array->length),
                         array->object.cell.flags & READ_ONLY_LENGTH ? 0 : PROPERTY_WRITABLE);
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  const Array *array = (Array *)object;
  if (key_is_index(key) && !is_sparse(array)) {
    Value element = array_element(array, key_as_index(key));
    if (element != VALUE_HOLE) *descriptor = data_descriptor(element, element_attributes(array));
    return element != VALUE_HOLE;
  }
  if (!is_length(engine, object, key)) return ordinary_get_own(engine, object, key, descriptor);
  *descriptor = length_descriptor(array);
  return OUTCOME_TRUE;
}

// Stops at an element that cannot be deleted. Removing a few takes no look at the rest.
static void truncate_sparse(Engine *engine, Array *array, uint32_t length) {
  if (array->length - length > elements_count(&array->object)) {
    uint32_t left = elements_truncate(engine, &array->object, length);
    array->length = MIN(array->length, left);
  }
  while (array->length > length && ordinary_delete(engine, &array->object, key_from_index(array->length - 1)))
    array->length--;
}

static Outcome set_length(Engine *engine, Array *array, uint32_t length) {
  if (length == array->length) return OUTCOME_TRUE;
  if (is_dense(array) && length <= MAX(array->capacity, (uint32_t)ARRAY_MAX_EMPTY_LENGTH))
    return array_resize(engine, array, length) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
  array_make_sparse(engine, array);
  if (length < array->length) {
    truncate_sparse(engine, array, length);
    if (array->length != length) return OUTCOME_FALSE;
    return make_dense_if_worthwhile(engine, array) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
  }
  array->length = length;
  return OUTCOME_TRUE;
}

// ArraySetLength.
static Outcome define_length(Engine *engine, Array *array, const Descriptor *descriptor) {
  Descriptor change = *descriptor;
  uint32_t length = array->length;
  if (change.present & HAS_VALUE) {
    int32_t wrapped;
    double number;
    if (!value_to_int32(engine, change.value, &wrapped) || !value_to_number(engine, change.value, &number))
      return OUTCOME_EXCEPTION;
    length = (uint32_t)wrapped;
    if (length != number) {
      throw_range_error(engine, "Invalid array length");
      return OUTCOME_EXCEPTION;
    }
    change.value = value_from_int64(length);
  }
  Descriptor current = length_descriptor(array);
  if (!descriptor_is_compatible(engine, false, &change, &current)) return OUTCOME_FALSE;
  Outcome outcome = set_length(engine, array, length);
  if (change.present & ~change.attributes & PROPERTY_WRITABLE) {
    make_slow(engine, array);
    array->object.cell.flags |= READ_ONLY_LENGTH;
  }
  return outcome;
}

static Outcome define_element(Engine *engine, Array *array, uint32_t index, const Descriptor *descriptor) {
  Object *object = &array->object;
  if (index >= array->length && object->cell.flags & READ_ONLY_LENGTH) return OUTCOME_FALSE;
  bool is_accessor = descriptor->present & (HAS_GETTER | HAS_SETTER),
       has_value = descriptor->present & HAS_VALUE;
  uint8_t given = descriptor->present & PROPERTY_DEFAULT, set = descriptor->attributes & given;
  Descriptor current;
  bool exists = get_own(engine, object, key_from_index(index), &current) == OUTCOME_TRUE;
  bool is_ordinary = !is_accessor && set == (exists ? given : PROPERTY_DEFAULT);
  if (is_dense(array) && is_ordinary) {
    if (exists && !has_value) return OUTCOME_TRUE;
    return array_store(engine, array, index, has_value ? descriptor->value : VALUE_UNDEFINED)
               ? OUTCOME_TRUE
               : OUTCOME_EXCEPTION;
  }
  bool extensible = !(object_shape(engine, object)->flags & SHAPE_NOT_EXTENSIBLE);
  if (!descriptor_is_compatible(engine, extensible, descriptor, exists ? &current : NULL))
    return OUTCOME_FALSE;
  if (!is_sparse(array) && exists && !is_accessor && set == (current.attributes & given)) {
    if (has_value) heap_store(engine, array, &array->elements[index], descriptor->value);
    return OUTCOME_TRUE;
  }
  array_make_sparse(engine, array);
  if (!is_ordinary) object->cell.flags |= STAYS_SLOW;
  Outcome outcome = ordinary_define(engine, object, key_from_index(index), descriptor);
  if (outcome != OUTCOME_TRUE) return outcome;
  array->length = MAX(array->length, index + 1);
  return make_dense_if_worthwhile(engine, array) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  if (key_is_index(key)) return define_element(engine, (Array *)object, key_as_index(key), descriptor);
  if (is_length(engine, object, key)) return define_length(engine, (Array *)object, descriptor);
  return ordinary_define(engine, object, key, descriptor);
}

static Outcome remove_property(Engine *engine, Object *object, Key key) {
  Array *array = (Array *)object;
  if (is_length(engine, object, key)) return OUTCOME_FALSE;
  if (!key_is_index(key) || is_sparse(array)) return ordinary_delete(engine, object, key);
  if (array_element(array, key_as_index(key)) == VALUE_HOLE) return OUTCOME_TRUE;
  if (!(element_attributes(array) & PROPERTY_CONFIGURABLE)) return OUTCOME_FALSE;
  array->elements[key_as_index(key)] = VALUE_HOLE;
  return OUTCOME_TRUE;
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  const Array *array = (Array *)object;
  for (uint32_t i = 0; i < MIN(array->length, array->capacity); i++)
    if (array->elements[i] != VALUE_HOLE) value_list_push(engine, key_bits, key_from_index(i).bits);
  uint32_t position = key_bits->count;
  if (!ordinary_own_keys(engine, object, key_bits)) return false;
  while (position < key_bits->count && key_is_index((Key){key_bits->items[position]})) position++;
  Value length = NAME_KEY(engine, length).bits;
  value_list_push(engine, key_bits, length);
  memmove(key_bits->items + position + 1, key_bits->items + position,
          (key_bits->count - 1 - position) * sizeof(Value));
  key_bits->items[position] = length;
  return true;
}

static Outcome prevent_extensions(Engine *engine, Object *object) {
  make_slow(engine, (Array *)object);
  object->cell.flags |= STAYS_SLOW;
  ordinary_prevent_extensions(engine, object);
  return OUTCOME_TRUE;
}

static const ExoticMethods methods = {.intercepts = is_length,
                                      .get_own = get_own,
                                      .define = define,
                                      .remove = remove_property,
                                      .own_keys = own_keys,
                                      .prevent_extensions = prevent_extensions};

const CellClass array_class = {.trace = array_trace, .exotic = &methods};
const CellClass slow_array_class = {.trace = array_trace, .exotic = &methods};
