// at, indexOf, lastIndexOf and includes.
#include "runtime/builtins/array/methods.h"

BUILTIN(sequence_at) {
  Sequence sequence;
  double index;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(value_to_integer(engine, argument(arguments, 0), &index));
  if (index < 0) index += (double)sequence.length;
  if (index < 0 || index >= (double)sequence.length) return VALUE_UNDEFINED;
  return sequence_get(engine, sequence.object, (uint64_t)index);
}

// The first of the elements from `index` up to `end` that is strictly equal to `wanted`, or `end`.
static uint64_t scan_values(Engine *engine, const Value *elements, uint64_t index, uint64_t end,
                            Value wanted) {
  CellKind kind = value_kind(wanted);
  if (value_is_number(wanted)) {
    double number = value_as_number(wanted);
    if (number != number) return end;
    Value as_integer = value_from_number(number + 0.0), as_double = value_from_double(number);
    Value other_zero = number == 0 ? value_from_double(-number) : as_double;
    while (index < end && elements[index] != as_integer && elements[index] != as_double &&
           elements[index] != other_zero)
      index++;
  } else if (kind == CELL_STRING) {
    String *string = value_as_cell(wanted);
    for (; index < end && elements[index] != wanted; index++) {
      String *other = value_as_cell(elements[index]);
      if (value_is_string(elements[index]) && other->length == string->length &&
          string_equals(engine, string, other))
        break;
    }
  } else if (kind == CELL_BIGINT) {
    while (index < end &&
           (elements[index] == VALUE_HOLE || !value_strict_equals(engine, elements[index], wanted)))
      index++;
  } else {
    while (index < end && elements[index] != wanted) index++;
  }
  return index;
}

// The same, for a number in a typed array of numbers.
static uint64_t scan_numbers(Engine *engine, const TypedArray *array, uint64_t index, uint64_t end,
                             double wanted) {
  CellKind kind = array->object.cell.kind;
  if (kind == CELL_UINT8_ARRAY && index < end) {
    const uint8_t *bytes = array->data;
    bool is_byte = wanted >= 0 && wanted <= UINT8_MAX && wanted == (int)wanted;
    const uint8_t *found = is_byte ? memchr(bytes + index, (int)wanted, end - index) : NULL;
    return found ? (uint64_t)(found - bytes) : end;
  }
  while (index < end && value_as_number(element_load(engine, kind, array->data, index)) != wanted) index++;
  return index;
}

// Gives the index as a number, which is the length if nothing is found.
static Value search(Engine *engine, const Sequence *sequence, uint64_t index, Value wanted, bool includes) {
  bool is_nan = value_is_double(wanted) && value_as_double(wanted) != value_as_double(wanted);
  bool wants_holes = includes && wanted == VALUE_UNDEFINED;
  uint64_t end = sequence->length;
  const Array *array = sequence_if_fast(engine, sequence);
  const TypedArray *typed = typed_array_if(value_from_cell(sequence->object));
  if (array && !is_nan && !wants_holes)
    return value_from_length(scan_values(engine, array->elements, index, end, wanted));
  if (typed && typed->length >= end && value_is_number(wanted) && !is_nan &&
      !kind_holds_bigints(typed->object.cell.kind))
    return value_from_length(scan_numbers(engine, typed, index, end, value_as_number(wanted)));
  for (; index < end; index++) {
    if (!wants_holes && (index = sequence_skip_holes(engine, sequence->object, index, end)) == end) break;
    Value value = TRY(includes ? sequence_get(engine, sequence->object, index)
                               : sequence_find(engine, sequence->object, index));
    if (value != VALUE_HOLE && (includes ? value_same_zero : value_strict_equals)(engine, value, wanted))
      break;
  }
  return value_from_length(index);
}

BUILTIN(sequence_index_of) {
  Sequence sequence;
  uint64_t start = 0;
  bool includes = sequence_variant(callee) == SEARCH_INCLUDES;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  if (sequence.length && arguments.count > 1)
    TRY_OK(value_to_relative_index(engine, arguments.values[1], sequence.length, 0, &start));
  Value index = TRY(search(engine, &sequence, start, argument(arguments, 0), includes));
  bool found = value_as_number(index) < (double)sequence.length;
  return includes ? value_from_boolean(found) : found ? index : value_from_int32(-1);
}

BUILTIN(sequence_last_index_of) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  uint64_t end = sequence.length;
  if (end && arguments.count > 1) {
    double last;
    TRY_OK(value_to_integer(engine, arguments.values[1], &last));
    end = (uint64_t)(last < 0 ? MAX((double)end + last + 1, 0) : MIN(last + 1, (double)end));
  }
  Value wanted = argument(arguments, 0);
  while (end--) {
    Value value = TRY(sequence_find(engine, sequence.object, end));
    if (value == VALUE_HOLE)
      end = sequence_trim_holes(engine, sequence.object, end);
    else if (value_strict_equals(engine, value, wanted))
      return value_from_length(end);
  }
  return value_from_int32(-1);
}
