// sort and toSorted.
#include "runtime/builtins/array/merge_sort.h"
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/typed_array/typed_methods.h"

static Outcome order_by_callback(Engine *engine, Value later, Value earlier, void *callback) {
  Value result = function_call(engine, callback, VALUE_UNDEFINED, ARGUMENTS(later, earlier));
  if (LIKELY(value_is_int32(result))) return value_as_int32(result) < 0;
  double number;
  return result != VALUE_EXCEPTION && value_to_number(engine, result, &number) ? number < 0
                                                                               : OUTCOME_EXCEPTION;
}

static Outcome order_strings(Engine *engine, Value later, Value earlier, void *data) {
  return text_compare(string_text(engine, value_as_cell(later)),
                      string_text(engine, value_as_cell(earlier))) < 0;
}

// The values are positions in an array of strings.
static Outcome order_by_keys(Engine *engine, Value later, Value earlier, void *data) {
  const Value *keys = ((Array *)data)->elements;
  return order_strings(engine, keys[value_as_int32(later)], keys[value_as_int32(earlier)], NULL);
}

// A number that orders integers as their decimal spellings do: the sign, the digits padded on the right,
// and then how many there were.
static uint64_t spelling_rank(int32_t integer) {
  uint64_t digits = (uint64_t)llabs(integer), padding = 0;
  for (; digits && digits < 1000000000; padding++) digits *= 10;
  return (uint64_t)(integer >= 0) << 63 | digits << 4 | (10 - padding);
}

static Outcome order_integers(Engine *engine, Value later, Value earlier, void *data) {
  return spelling_rank(value_as_int32(later)) < spelling_rank(value_as_int32(earlier));
}

// Converts each value to a string once.
static Value sort_by_keys(Engine *engine, Array *values) {
  Array *keys = TRY_OK(array_create(engine, values->length));
  Array *positions = TRY_OK(array_create(engine, values->length));
  for (uint32_t i = 0; i < values->length; i++) {
    array_push(engine, keys, value_from_cell(TRY_OK(value_to_string(engine, values->elements[i]))));
    array_push(engine, positions, value_from_int32((int32_t)i));
  }
  TRY_OK(merge_sort(engine, positions, order_by_keys, keys));
  for (uint32_t i = 0; i < values->length; i++)
    positions->elements[i] = values->elements[value_as_int32(positions->elements[i])];
  heap_barrier(engine, positions);
  return value_from_cell(positions);
}

// Gives an array of the values in order.
static Value sort_values(Engine *engine, Array *values, Value comparator) {
  SortOrder *order = order_by_callback;
  if (comparator == VALUE_UNDEFINED && values->length > 1) {
    bool are_integers = true, are_strings = true;
    for (uint32_t i = 0; i < values->length; i++) {
      are_integers &= value_is_int32(values->elements[i]);
      are_strings &= value_is_string(values->elements[i]);
    }
    if (!are_integers && !are_strings) return sort_by_keys(engine, values);
    order = are_integers ? order_integers : order_strings;
  }
  TRY_OK(merge_sort(engine, values, order, value_as_cell(comparator)));
  return value_from_cell(values);
}

// SortIndexedProperties: an array of the elements in order, with the undefined ones last.
static Value sorted_elements(Engine *engine, const Sequence *sequence, Value comparator, bool skips_holes) {
  Array *values = TRY_OK(array_create(engine, sequence_if_fast(engine, sequence) ? sequence->length : 0));
  uint64_t undefined_count = 0;
  for (uint64_t i = 0; i < sequence->length; i++) {
    Value value = TRY(skips_holes ? sequence_find(engine, sequence->object, i)
                                  : sequence_get(engine, sequence->object, i));
    if (value == VALUE_HOLE)
      i = sequence_skip_holes(engine, sequence->object, i + 1, sequence->length) - 1;
    else if (value == VALUE_UNDEFINED)
      undefined_count++;
    else
      TRY_OK(array_push(engine, values, value));
  }
  values = value_as_cell(TRY(sort_values(engine, values, comparator)));
  while (undefined_count--) TRY_OK(array_push(engine, values, VALUE_UNDEFINED));
  return value_from_cell(values);
}

static Value write_back(Engine *engine, const Sequence *sequence, const Array *sorted) {
  Array *array = sequence_if_fast(engine, sequence);
  if (array && array->length) {
    for (uint32_t i = 0; i < array->length; i++) array->elements[i] = array_element(sorted, i);
    heap_barrier(engine, array);
    return value_from_cell(array);
  }
  for (uint32_t i = 0; i < sorted->length; i++)
    TRY_OK(sequence_set(engine, sequence->object, i, sorted->elements[i]));
  for (uint64_t i = sorted->length;
       (i = sequence_skip_holes(engine, sequence->object, i, sequence->length)) < sequence->length; i++)
    TRY_OK(sequence_delete(engine, sequence->object, i));
  return value_from_cell(sequence->object);
}

BUILTIN(sequence_sort) {
  Value comparator = argument(arguments, 0);
  if (comparator != VALUE_UNDEFINED && !value_is_callable(comparator))
    return throw_type_error(engine, "The comparison function must be either a function or undefined");
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  bool in_place = sequence_variant(callee) == IN_PLACE;
  if (sequence.is_typed) {
    if (!in_place)
      sequence.object = (Object *)TRY_OK(typed_array_clone(engine, (TypedArray *)sequence.object));
    if (comparator == VALUE_UNDEFINED)
      return typed_array_sort_numerically(engine, (TypedArray *)sequence.object);
  } else if (!in_place) {
    if (sequence.length > UINT32_MAX) return throw_range_error(engine, "Invalid array length");
    return sorted_elements(engine, &sequence, comparator, false);
  }
  return write_back(engine, &sequence,
                    value_as_cell(TRY(sorted_elements(engine, &sequence, comparator, true))));
}
