// The methods of typed arrays that work on their bytes.
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/typed_array/typed_methods.h"

static uint8_t *address_of(const TypedArray *array, uint64_t index) {
  return (uint8_t *)array->data + (index << element_shift(array->object.cell.kind));
}

TypedArray *typed_array_clone(Engine *engine, const TypedArray *array) {
  TypedArray *clone = typed_array_create(engine, array->object.cell.kind, array->length, NULL);
  if (clone) memcpy(clone->data, array->data, view_byte_length(array));
  return clone;
}

// Whether converting an element leaves its bits as they are.
static bool copies_bitwise(CellKind to, CellKind from) {
  return to == from ||
         (element_shift(to) == element_shift(from) && !kind_holds_floats(to) && !kind_holds_floats(from) &&
          !(to == CELL_UINT8_CLAMPED_ARRAY && from == CELL_INT8_ARRAY));
}

bool typed_array_copy(Engine *engine, TypedArray *target, uint64_t offset, const TypedArray *source) {
  CellKind to = target->object.cell.kind, from = source->object.cell.kind;
  if (kind_holds_bigints(to) != kind_holds_bigints(from)) {
    throw_type_error(engine, "Cannot mix BigInt and other types, use explicit conversions");
    return false;
  }
  if (copies_bitwise(to, from)) {
    memmove(address_of(target, offset), source->data, view_byte_length(source));
    return true;
  }
  if (source->buffer && source->buffer == target->buffer && !(source = typed_array_clone(engine, source)))
    return false;
  for (uint64_t i = 0; i < source->length; i++)
    element_store(to, target->data, offset + i, element_load(engine, from, source->data, i));
  return true;
}

bool typed_array_copy_array_like(Engine *engine, TypedArray *target, uint64_t offset, Object *source,
                                 uint64_t length) {
  for (uint64_t i = 0; i < length; i++) {
    Value value = sequence_get(engine, source, i);
    if (value == VALUE_EXCEPTION || !typed_array_store(engine, target, offset + i, value)) return false;
  }
  return true;
}

BUILTIN(typed_array_set) {
  TypedArray *target = typed_array_if(receiver);
  if (!target) return throw_type_error(engine, "this is not a typed array.");
  double offset = 0;
  if (arguments.count > 1) TRY_OK(value_to_integer(engine, arguments.values[1], &offset));
  if (offset < 0) return throw_range_error(engine, "offset is out of bounds");
  uint64_t room = TRY_OK(typed_array_validate(engine, callee, receiver))->length, length;
  Object *source = TRY_OK(value_to_object(engine, argument(arguments, 0)));
  bool is_typed = kind_is_typed_array(source->cell.kind);
  if (is_typed)
    length = TRY_OK(typed_array_validate(engine, callee, value_from_cell(source)))->length;
  else
    TRY_OK(object_length(engine, source, &length));
  if ((double)length + offset > (double)room) return throw_range_error(engine, "offset is out of bounds");
  TRY_OK(is_typed ? typed_array_copy(engine, target, (uint64_t)offset, (TypedArray *)source)
                  : typed_array_copy_array_like(engine, target, (uint64_t)offset, source, length));
  return VALUE_UNDEFINED;
}

// Runs a statement with `Element` as the unsigned type of an array's elements.
#define WITH_ELEMENT_TYPE(array, ...)                 \
  switch (element_shift((array)->object.cell.kind)) { \
  case 0: {                                           \
    typedef uint8_t Element;                          \
    __VA_ARGS__;                                      \
    break;                                            \
  }                                                   \
  case 1: {                                           \
    typedef uint16_t Element;                         \
    __VA_ARGS__;                                      \
    break;                                            \
  }                                                   \
  case 2: {                                           \
    typedef uint32_t Element;                         \
    __VA_ARGS__;                                      \
    break;                                            \
  }                                                   \
  default: {                                          \
    typedef uint64_t Element;                         \
    __VA_ARGS__;                                      \
    break;                                            \
  }                                                   \
  }

BUILTIN(typed_array_fill) {
  TypedArray *array = TRY_OK(typed_array_validate(engine, callee, receiver));
  uint64_t length = array->length, start, end, bits = 0;
  element_store(array->object.cell.kind, &bits, 0,
                TRY(element_convert(engine, array->object.cell.kind, argument(arguments, 0))));
  TRY_OK(sequence_range(engine, arguments, 1, length, &start, &end));
  TRY_OK(typed_array_validate(engine, callee, receiver));
  end = MIN(end, array->length);
  if (!bits && start < end)
    memset(address_of(array, start), 0, (size_t)(address_of(array, end) - address_of(array, start)));
  else
    WITH_ELEMENT_TYPE(array, for (Element *elements = array->data; start < end; start++) elements[start] =
                                 (Element)bits);
  return receiver;
}

BUILTIN(typed_array_reverse) {
  TypedArray *array = TRY_OK(typed_array_validate(engine, callee, receiver));
  if (builtin_variant(callee) == AS_COPY) array = TRY_OK(typed_array_clone(engine, array));
  WITH_ELEMENT_TYPE(
      array, for (Element *low = array->data, *high = low + array->length; high - low > 1; low++) {
        Element swapped = *--high;
        *high = *low;
        *low = swapped;
      });
  return value_from_cell(array);
}

BUILTIN(typed_array_slice) {
  TypedArray *array = TRY_OK(typed_array_validate(engine, callee, receiver));
  uint64_t start, end;
  TRY_OK(sequence_range(engine, arguments, 0, array->length, &start, &end));
  TypedArray *result =
      TRY_OK(typed_array_species_create(engine, callee, array, ARGUMENTS(value_from_length(end - start))));
  if (start < end) TRY_OK(typed_array_validate(engine, callee, receiver));
  end = MIN(end, array->length);
  if (start >= end) return value_from_cell(result);
  CellKind kind = array->object.cell.kind;
  // With one buffer for both, the specification's order of copying shows.
  if (result->object.cell.kind == kind && (!array->buffer || array->buffer != result->buffer))
    memmove(result->data, address_of(array, start), MIN(end - start, result->length) << element_shift(kind));
  else
    for (uint64_t i = start; i < end; i++)
      TRY_OK(typed_array_store(engine, result, i - start, typed_array_load(engine, array, i)));
  return value_from_cell(result);
}

BUILTIN(typed_array_subarray) {
  TypedArray *array = typed_array_if(receiver);
  if (!array) return throw_type_error(engine, "this is not a typed array.");
  uint64_t start, end;
  TRY_OK(sequence_range(engine, arguments, 0, array->length, &start, &end));
  uint64_t offset = array->byte_offset + (start << element_shift(array->object.cell.kind));
  Arguments layout = ARGUMENTS(value_from_cell(typed_array_buffer(engine, array)), value_from_length(offset),
                               value_from_length(end - start));
  if (array->declared_length == VIEW_TRACKS_LENGTH && argument(arguments, 1) == VALUE_UNDEFINED)
    layout.count--;
  return value_from_result(typed_array_species_create(engine, callee, array, layout));
}

BUILTIN(typed_array_with) {
  TypedArray *array = TRY_OK(typed_array_validate(engine, callee, receiver));
  CellKind kind = array->object.cell.kind;
  uint64_t length = array->length;
  double index;
  TRY_OK(value_to_integer(engine, argument(arguments, 0), &index));
  if (index < 0) index += (double)length;
  Value value = TRY(element_convert(engine, kind, argument(arguments, 1)));
  if (index < 0 || index >= (double)array->length)
    return throw_range_error(engine, "Invalid typed array index");
  TypedArray *result = TRY_OK(typed_array_create(engine, kind, length, NULL));
  memcpy(result->data, array->data, MIN(length, array->length) << element_shift(kind));
  for (uint64_t i = array->length; i < length; i++)
    TRY_OK(typed_array_store(engine, result, i, VALUE_UNDEFINED));
  TRY_OK(typed_array_store(engine, result, (uint64_t)index, value));
  return value_from_cell(result);
}
