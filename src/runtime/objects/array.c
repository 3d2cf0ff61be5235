// The storage of dense arrays.
//
// Removing elements from the front advances `elements` and leaves holes behind it. The storage's own
// header never reads as a hole, so a hole just before `elements` is room to add at the front again.
#include "runtime/objects/array.h"

#include "runtime/objects/arguments.h"
#include "runtime/objects/error.h"

// Below this, spare room is not worth giving back.
enum { SHRINK_THRESHOLD = 64 };

static void fill_with_holes(Value *values, size_t count) {
  for (size_t i = 0; i < count; i++) values[i] = VALUE_HOLE;
}

void array_trace(Tracer *tracer, Cell *cell) {
  const Array *array = (Array *)cell;
  trace_storage(tracer, array->elements);
  trace_values(tracer, array->elements, MIN(array->length, array->capacity));
}

// Moves the elements to new storage, with `front` holes before them.
ALWAYS_INLINE bool reallocate(Engine *engine, Array *array, size_t front, size_t capacity, size_t filled) {
  if (UNLIKELY(capacity > ARRAY_MAX_DENSE_LENGTH)) {
    throw_range_error(engine, "Invalid array length");
    return false;
  }
  // An odd number of values fills the last granule.
  if (capacity < ARRAY_MAX_DENSE_LENGTH) capacity += ~(front + capacity) & 1;
  Values *storage =
      heap_try_allocate(engine, CELL_VALUES, sizeof(Values) + (front + capacity) * sizeof(Value));
  if (UNLIKELY(!storage)) return false;
  Value *elements = storage->items + front;
  fill_with_holes(storage->items, front);
  if (array->length) memcpy(elements, array->elements, array->length * sizeof(Value));
  fill_with_holes(elements + filled, capacity - filled);
  array->elements = elements;
  array->capacity = (uint32_t)capacity;
  heap_barrier(engine, array);
  return true;
}

// The caller fills all that it asked for.
bool array_allocate_elements(Engine *engine, Array *array, size_t capacity) {
  return reallocate(engine, array, 0, capacity, capacity);
}

bool array_reserve(Engine *engine, Array *array, size_t capacity) {
  if (capacity <= array->capacity) return true;
  size_t length = array->length;
  size_t grown = length < 1024 ? 2 * length + 3 : length + length / 2;
  return reallocate(engine, array, 0, MAX(capacity, MIN(grown, (size_t)ARRAY_MAX_DENSE_LENGTH)), length);
}

ALWAYS_INLINE Array *create_empty(Engine *engine) {
  if (UNLIKELY(!engine->array_shape)) {
    Shape *shape = shape_root(engine, intrinsic(engine, INTRINSIC_ARRAY_PROTOTYPE), CELL_ARRAY, 0);
    shape_pin(engine, shape);
    engine->array_shape = shape->id;
  }
  Array *array = heap_allocate(engine, CELL_ARRAY, sizeof(Array));
  array->object.cell.shape = engine->array_shape;
  return array;
}

Array *array_create(Engine *engine, size_t capacity) {
  Array *array = create_empty(engine);
  return !capacity || reallocate(engine, array, 0, capacity, 0) ? array : NULL;
}

Array *array_create_with_length(Engine *engine, uint64_t length, Object *prototype) {
  if (length > UINT32_MAX) {
    throw_range_error(engine, "Invalid array length");
    return NULL;
  }
  Array *array = !prototype || prototype == engine->intrinsics[INTRINSIC_ARRAY_PROTOTYPE]
                     ? create_empty(engine)
                     : object_allocate(engine, CELL_ARRAY, sizeof(Array), prototype);
  if (length > ARRAY_MAX_EMPTY_LENGTH)
    array_make_sparse(engine, array);
  else if (length && !reallocate(engine, array, 0, length, 0))
    return NULL;
  array->length = (uint32_t)length;
  return array;
}

Array *array_from_values(Engine *engine, const Value *values, size_t count) {
  Array *array = create_empty(engine);
  if (!count) return array;
  if (!reallocate(engine, array, 0, count, count)) return NULL;
  memcpy(array->elements, values, count * sizeof(Value));
  array->length = (uint32_t)count;
  return array;
}

bool array_resize(Engine *engine, Array *array, size_t length) {
  if (length >= array->length) {
    if (!array_reserve(engine, array, length)) return false;
    array->length = (uint32_t)length;
    return true;
  }
  bool shrinks = array->capacity > SHRINK_THRESHOLD && length < array->capacity / 8;
  fill_with_holes(array->elements + length, array->length - length);
  array->length = (uint32_t)length;
  return !shrinks || reallocate(engine, array, 0, MAX(2 * length, (size_t)SHRINK_THRESHOLD / 4), length);
}

static bool has_room_in_front(const Array *array, size_t count) {
  if (!array->elements) return false;
  for (size_t i = 1; i <= count; i++)
    if (*(array->elements - i) != VALUE_HOLE) return false;
  return true;
}

// Moves the first `start` elements, so that `removed` after them become `inserted`.
static bool splice_front(Engine *engine, Array *array, uint32_t start, uint32_t removed, size_t inserted) {
  ptrdiff_t growth = (ptrdiff_t)inserted - removed;
  if (growth > 0 && !has_room_in_front(array, (size_t)growth) &&
      !reallocate(engine, array, (size_t)growth + array->length / 2,
                  MIN(array->capacity, array->length + array->length / 2), array->length))
    return false;
  Value *moved = array->elements - growth;
  if (start) memmove(moved, array->elements, start * sizeof(Value));
  if (growth < 0) fill_with_holes(array->elements, (size_t)-growth);
  array->elements = moved;
  array->length += (uint32_t)growth;
  array->capacity += (uint32_t)growth;
  return true;
}

bool array_splice(Engine *engine, Array *array, uint32_t start, uint32_t removed, size_t inserted) {
  uint32_t tail = array->length - start - removed;
  size_t length = array->length - removed + inserted;
  if (inserted == removed) {
    // Nothing moves.
  } else if (start < tail && (inserted < removed || tail > 16) &&
             array->capacity + inserted <= ARRAY_MAX_DENSE_LENGTH / 2) {
    if (!splice_front(engine, array, start, removed, inserted)) return false;
  } else {
    if (inserted > removed && !array_resize(engine, array, length)) return false;
    memmove(array->elements + start + inserted, array->elements + start + removed, tail * sizeof(Value));
    if (inserted < removed && !array_resize(engine, array, length)) return false;
  }
  if (inserted) fill_with_holes(array->elements + start, inserted);
  return true;
}

bool value_list_from_array_like(Engine *engine, Value value, ValueList *list) {
  const Array *array = array_if_fast(engine, value);
  if (!array) array = arguments_if_intact(engine, value);
  if (array) {
    for (uint32_t i = 0; i < array->length; i++)
      value_list_push(engine, list, array->elements[i] == VALUE_HOLE ? VALUE_UNDEFINED : array->elements[i]);
    return true;
  }
  if (!value_is_object(value)) {
    throw_type_error(engine, "CreateListFromArrayLike called on non-object");
    return false;
  }
  uint64_t length;
  if (!object_length(engine, value_as_cell(value), &length)) return false;
  if (length > ARRAY_MAX_EMPTY_LENGTH) {
    throw_range_error(engine, "Invalid array length");
    return false;
  }
  for (uint32_t i = 0; i < length; i++) {
    Value element = object_get(engine, value_as_cell(value), key_from_index(i));
    if (element == VALUE_EXCEPTION || !engine_check_stack(engine)) return false;
    value_list_push(engine, list, element);
  }
  return true;
}
