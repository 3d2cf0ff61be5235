#include "runtime/builtins/array/sequence.h"

#include "runtime/objects/dictionary.h"
#include "runtime/objects/elements.h"

Function *require_callable(Engine *engine, Value value) {
  if (value_is_callable(value)) return value_as_cell(value);
  throw_type_error(engine, "%V is not a function", value);
  return NULL;
}

bool sequence_open_slowly(Engine *engine, const Function *callee, Value receiver, Sequence *sequence) {
  if (builtin_variant(callee) & VARIANT_TYPED) {
    TypedArray *array = typed_array_validate(engine, callee, receiver);
    if (array) *sequence = (Sequence){&array->object, array->length, true};
    return array;
  }
  if (value_is_nullish(receiver)) {
    throw_type_error(engine, "Array.prototype.%s called on null or undefined", method_name(callee));
    return false;
  }
  *sequence = (Sequence){value_to_object(engine, receiver)};
  return object_length(engine, sequence->object, &sequence->length);
}

// The element if it can be had without a lookup, the hole if there is none, and otherwise zero.
static Value read_directly(Engine *engine, Object *object, uint64_t index) {
  CellKind kind = object->cell.kind;
  if (kind_is_typed_array(kind)) {
    const TypedArray *array = (TypedArray *)object;
    return index < array->length ? element_load(engine, kind, array->data, index) : VALUE_HOLE;
  }
  if ((kind != CELL_ARRAY && kind != CELL_SLOW_ARRAY && kind != CELL_ARGUMENTS) || index >= UINT32_MAX)
    return 0;
  Value value = array_element((Array *)object, (uint32_t)index);
  return value != VALUE_HOLE || array_if_fast(engine, value_from_cell(object)) ? value : 0;
}

// Every slow access polls, since a length may be as great as 2^53.
static Key poll_for_key(Engine *engine, uint64_t index) {
  return engine_check_stack(engine) ? key_from_integer(engine, index) : (Key){};
}

Value sequence_get_slowly(Engine *engine, Object *object, uint64_t index) {
  TRY_OK(engine_check_stack(engine));
  Value value = read_directly(engine, object, index);
  return value ? hole_to_undefined(value) : object_get(engine, object, key_from_integer(engine, index));
}

Value sequence_find_slowly(Engine *engine, Object *object, uint64_t index) {
  TRY_OK(engine_check_stack(engine));
  Value value = read_directly(engine, object, index);
  if (value) return value;
  Key key = key_from_integer(engine, index);
  return TRY_OUTCOME(object_has(engine, object, key)) ? object_get(engine, object, key) : VALUE_HOLE;
}

bool sequence_set(Engine *engine, Object *object, uint64_t index, Value value) {
  if (kind_is_typed_array(object->cell.kind))
    return engine_check_stack(engine) && typed_array_store(engine, (TypedArray *)object, index, value);
  Array *array = array_if_fast(engine, value_from_cell(object));
  if (array && index < UINT32_MAX) return array_store(engine, array, (uint32_t)index, value);
  Key key = poll_for_key(engine, index);
  return key.bits && object_set(engine, object, key, value);
}

bool sequence_define(Engine *engine, Object *object, uint64_t index, Value value) {
  if (object->cell.kind == CELL_ARRAY && index < UINT32_MAX)
    return array_store(engine, (Array *)object, (uint32_t)index, value);
  Key key = poll_for_key(engine, index);
  return key.bits && object_define_value(engine, object, key, value, PROPERTY_DEFAULT);
}

bool sequence_delete(Engine *engine, Object *object, uint64_t index) {
  Key key = poll_for_key(engine, index);
  return key.bits && object_delete_or_throw(engine, object, key);
}

bool sequence_set_length(Engine *engine, Object *object, uint64_t length) {
  return (object->cell.kind == CELL_ARRAY && ((Array *)object)->length == length) ||
         object_set(engine, object, NAME_KEY(engine, length), value_from_length(length));
}

// Whether all that the object has or inherits at an array index is in a sparse array's own store.
static bool is_self_contained(Engine *engine, const Object *object) {
  return object->cell.kind == CELL_SLOW_ARRAY && !((const Array *)object)->capacity &&
         protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES);
}

// The nearest index with an element, from `index` on by `step`, or else `none`. Probing and scanning share
// the work, so a gap costs the lesser of its width and the number of elements.
static int64_t nearest_element(Object *object, int64_t index, int step, int64_t none) {
  uint32_t count = elements_count(object);
  const Array *dense = elements_if_dense(object);
  uint8_t attributes;
  for (uint32_t probes = dense ? count : count / 4; probes && index != none; probes--, index += step) {
    if (dense && step < 0) index = MIN(index, (int64_t)count - 1);
    if (elements_find(object, (uint32_t)index, &attributes)) return index;
  }
  if (dense || !count) return none;
  int64_t best = none;
  DICTIONARY_FOR_EACH (entry, (Dictionary *)object_indexed(object)) {
    int64_t found = key_as_index(entry->key);
    if ((found - index) * step >= 0 && (found - best) * step < 0) best = found;
  }
  return best;
}

uint64_t sequence_skip_holes(Engine *engine, Object *object, uint64_t index, uint64_t end) {
  if (index >= end || end > UINT32_MAX || !is_self_contained(engine, object)) return index;
  return (uint64_t)nearest_element(object, (int64_t)index, 1, (int64_t)end);
}

uint64_t sequence_trim_holes(Engine *engine, Object *object, uint64_t end) {
  if (!end || end > UINT32_MAX || !is_self_contained(engine, object)) return end;
  return (uint64_t)(nearest_element(object, (int64_t)end - 1, -1, -1) + 1);
}

bool sequence_copy(Engine *engine, Object *target, uint64_t offset, Object *source, uint64_t start,
                   uint64_t end, bool skips_holes) {
  if (start >= end) return true;
  const Array *from = array_if_fast(engine, value_from_cell(source));
  Array *to = (Array *)target;
  if (from && end <= from->length && target->cell.kind == CELL_ARRAY && offset == to->length && to != from) {
    if (!array_resize(engine, to, offset + end - start)) return false;
    if (skips_holes)
      memcpy(to->elements + offset, from->elements + start, (end - start) * sizeof(Value));
    else
      for (uint64_t i = start; i < end; i++) to->elements[offset++] = hole_to_undefined(from->elements[i]);
    heap_barrier(engine, to);
    return true;
  }
  for (uint64_t i = start; i < end; i++) {
    Value value = skips_holes ? sequence_find(engine, source, i) : sequence_get(engine, source, i);
    if (value == VALUE_HOLE)
      i = sequence_skip_holes(engine, source, i + 1, end) - 1;
    else if (value == VALUE_EXCEPTION || !sequence_define(engine, target, offset + i - start, value))
      return false;
  }
  return true;
}

// Undefined stands for Array.
static Value array_species(Engine *engine, Object *original) {
  if (array_has_default_species(engine, original)) return VALUE_UNDEFINED;
  if (!TRY_OUTCOME(value_is_array(engine, value_from_cell(original)))) return VALUE_UNDEFINED;
  Value constructor = TRY(object_get(engine, original, NAME_KEY(engine, constructor)));
  if (value_is_object(constructor)) {
    constructor = TRY(value_get(engine, constructor, SYMBOL_KEY(engine, species)));
    if (constructor == VALUE_NULL) return VALUE_UNDEFINED;
  }
  if (constructor == VALUE_UNDEFINED || value_is_constructor(constructor)) return constructor;
  return throw_type_error(engine, "object.constructor[Symbol.species] is not a constructor");
}

Object *array_species_create(Engine *engine, Object *original, uint64_t length) {
  Value constructor = array_species(engine, original);
  if (constructor == VALUE_UNDEFINED) return (Object *)array_create_with_length(engine, length, NULL);
  if (constructor == VALUE_EXCEPTION) return NULL;
  Value result = value_construct(engine, constructor, ARGUMENTS(value_from_length(length)), constructor);
  return result == VALUE_EXCEPTION ? NULL : value_as_cell(result);
}
