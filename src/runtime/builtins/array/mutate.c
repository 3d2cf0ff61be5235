// The methods that change an array in place.
#include "runtime/builtins/array/methods.h"

bool sequence_range(Engine *engine, Arguments arguments, size_t first, uint64_t length, uint64_t *start,
                    uint64_t *end) {
  if (!value_to_relative_index(engine, argument(arguments, first), length, 0, start) ||
      !value_to_relative_index(engine, argument(arguments, first + 1), length, length, end))
    return false;
  *end = MAX(*start, *end);
  return true;
}

static bool set_or_delete(Engine *engine, Object *object, uint64_t index, Value value) {
  return value == VALUE_HOLE ? sequence_delete(engine, object, index)
                             : sequence_set(engine, object, index, value);
}

// How many steps of a move, from these two places on, find a hole at both.
static uint64_t shared_holes(Engine *engine, Object *object, uint64_t from, uint64_t to, uint64_t limit,
                             bool backwards) {
  if (backwards)
    return MIN(from + 1 - sequence_trim_holes(engine, object, from + 1),
               to + 1 - sequence_trim_holes(engine, object, to + 1));
  return MIN(sequence_skip_holes(engine, object, from, from + limit) - from,
             sequence_skip_holes(engine, object, to, to + limit) - to);
}

static bool move_elements(Engine *engine, Object *object, uint64_t from, uint64_t to, uint64_t count,
                          bool backwards) {
  for (uint64_t step = 0; step < count; step++) {
    uint64_t offset = backwards ? count - 1 - step : step;
    Value value = sequence_find(engine, object, from + offset);
    if (value == VALUE_EXCEPTION || !set_or_delete(engine, object, to + offset, value)) return false;
    if (value != VALUE_HOLE || step + 1 == count) continue;
    offset += backwards ? UINT64_MAX : 1;
    step += shared_holes(engine, object, from + offset, to + offset, count - step - 1, backwards);
  }
  return true;
}

// Puts `items` in place of `removed` elements, and gives the new length.
static Value replace_elements(Engine *engine, const Sequence *sequence, uint64_t start, uint64_t removed,
                              Arguments items) {
  Object *object = sequence->object;
  uint64_t length = sequence->length - removed + items.count;
  Array *array = sequence_if_fast(engine, sequence);
  if (array) {
    TRY_OK(array_splice(engine, array, (uint32_t)start, (uint32_t)removed, items.count));
    for (size_t i = 0; i < items.count; i++)
      heap_store(engine, array, &array->elements[start + i], items.values[i]);
    return value_from_length(length);
  }
  if (length > SEQUENCE_MAX_LENGTH) return throw_type_error(engine, "Invalid array length");
  if (items.count != removed)
    TRY_OK(move_elements(engine, object, start + removed, start + items.count,
                         sequence->length - start - removed, items.count > removed));
  for (uint64_t end = sequence->length; (end = sequence_trim_holes(engine, object, end)) > length;)
    TRY_OK(sequence_delete(engine, object, --end));
  for (size_t i = 0; i < items.count; i++) TRY_OK(sequence_set(engine, object, start + i, items.values[i]));
  TRY_OK(sequence_set_length(engine, object, length));
  return value_from_length(length);
}

static NEVER_INLINE Value insert(Engine *engine, Function *callee, Value receiver, Arguments items,
                                 bool at_end) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  return replace_elements(engine, &sequence, at_end ? sequence.length : 0, 0, items);
}

static NEVER_INLINE Value extract(Engine *engine, Function *callee, Value receiver, bool at_end) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  uint64_t count = sequence.length > 0, index = at_end ? sequence.length - count : 0;
  Value value = count ? TRY(sequence_get(engine, sequence.object, index)) : VALUE_UNDEFINED;
  TRY(replace_elements(engine, &sequence, index, count, NO_ARGUMENTS));
  return value;
}

BUILTIN(array_method_push) {
  Array *array = array_if_fast(engine, receiver);
  if (UNLIKELY(!array || arguments.count != 1)) return insert(engine, callee, receiver, arguments, true);
  TRY_OK(array_push(engine, array, arguments.values[0]));
  return value_from_int32((int32_t)array->length);
}

BUILTIN(array_pop) {
  Array *array = array_if_fast(engine, receiver);
  if (UNLIKELY(!array || !array->length)) return extract(engine, callee, receiver, true);
  Value value = array->elements[--array->length];
  array->elements[array->length] = VALUE_HOLE;
  return hole_to_undefined(value);
}

BUILTIN(array_unshift) {
  return insert(engine, callee, receiver, arguments, false);
}

BUILTIN(array_shift) {
  Array *array = array_if_fast(engine, receiver);
  if (UNLIKELY(!array || !array->length)) return extract(engine, callee, receiver, false);
  Value value = array->elements[0];
  TRY_OK(array_splice(engine, array, 0, 1, 0));
  return hole_to_undefined(value);
}

bool array_splice_range(Engine *engine, Arguments arguments, uint64_t length, uint64_t *start,
                        uint64_t *removed) {
  if (!value_to_relative_index(engine, argument(arguments, 0), length, 0, start)) return false;
  double count = arguments.count ? (double)length : 0;
  if (arguments.count > 1 && !value_to_integer(engine, arguments.values[1], &count)) return false;
  *removed = (uint64_t)MIN(MAX(count, 0), (double)(length - *start));
  if (length - *removed + arguments_from(arguments, 2).count <= SEQUENCE_MAX_LENGTH) return true;
  throw_type_error(engine, "Invalid array length");
  return false;
}

BUILTIN(array_method_splice) {
  Sequence sequence;
  uint64_t start, removed;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(array_splice_range(engine, arguments, sequence.length, &start, &removed));
  Value result = TRY(array_extract(engine, &sequence, start, start + removed));
  TRY(replace_elements(engine, &sequence, start, removed, arguments_from(arguments, 2)));
  return result;
}

BUILTIN(array_reverse) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  Array *array = sequence_if_fast(engine, &sequence);
  for (uint64_t low = 0, high = sequence.length - 1; low < sequence.length / 2; low++, high--) {
    if (array) {
      Value swapped = array->elements[low];
      array->elements[low] = array->elements[high];
      array->elements[high] = swapped;
      continue;
    }
    Value lower = TRY(sequence_find(engine, sequence.object, low));
    Value upper = TRY(sequence_find(engine, sequence.object, high));
    if (lower != VALUE_HOLE || upper != VALUE_HOLE) {
      TRY_OK(set_or_delete(engine, sequence.object, low, upper));
      TRY_OK(set_or_delete(engine, sequence.object, high, lower));
      continue;
    }
    uint64_t skipped = MIN(sequence_skip_holes(engine, sequence.object, low + 1, high) - low - 1,
                           high - sequence_trim_holes(engine, sequence.object, high));
    low += skipped;
    high -= skipped;
  }
  return value_from_cell(sequence.object);
}

BUILTIN(array_fill) {
  Sequence sequence;
  uint64_t start, end;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(sequence_range(engine, arguments, 1, sequence.length, &start, &end));
  Value value = argument(arguments, 0);
  Array *array = sequence_if_fast(engine, &sequence);
  if (array) {
    for (Value *elements = array->elements; start < end; start++) elements[start] = value;
    if (value_is_cell(value)) heap_barrier(engine, array);
  }
  for (; start < end; start++) TRY_OK(sequence_set(engine, sequence.object, start, value));
  return value_from_cell(sequence.object);
}

BUILTIN(sequence_copy_within) {
  Sequence sequence;
  uint64_t to, from, end;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(value_to_relative_index(engine, argument(arguments, 0), sequence.length, 0, &to));
  TRY_OK(sequence_range(engine, arguments, 1, sequence.length, &from, &end));
  uint64_t count = MIN(end - from, sequence.length - to);
  Array *array = sequence_if_fast(engine, &sequence);
  if (count && sequence.is_typed) {
    TypedArray *typed = TRY_OK(typed_array_validate(engine, callee, receiver));
    unsigned shift = element_shift(typed->object.cell.kind);
    char *data = typed->data;
    if (MAX(from, to) < typed->length)
      memmove(data + (to << shift), data + (from << shift),
              MIN(count, typed->length - MAX(from, to)) << shift);
  } else if (count && array) {
    memmove(array->elements + to, array->elements + from, count * sizeof(Value));
  } else {
    TRY_OK(move_elements(engine, sequence.object, from, to, count, from < to && to < from + count));
  }
  return value_from_cell(sequence.object);
}
