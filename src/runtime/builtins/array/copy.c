// The methods that make a new array from the elements of others.
#include "runtime/builtins/array/methods.h"
#include "runtime/objects/arguments.h"

Value array_extract(Engine *engine, const Sequence *sequence, uint64_t start, uint64_t end) {
  const Array *array = array_has_default_species(engine, sequence->object)
                           ? sequence_if_fast(engine, sequence)
                           : arguments_if_intact(engine, value_from_cell(sequence->object));
  if (array && end <= array->length)
    return value_from_result(
        array_from_values(engine, start < end ? array->elements + start : NULL, end - start));
  Object *result = TRY_OK(array_species_create(engine, sequence->object, end - start));
  TRY_OK(sequence_copy(engine, result, 0, sequence->object, start, end, true));
  TRY_OK(sequence_set_length(engine, result, end - start));
  return value_from_cell(result);
}

BUILTIN(array_slice) {
  Sequence sequence;
  uint64_t start, end;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(sequence_range(engine, arguments, 0, sequence.length, &start, &end));
  return array_extract(engine, &sequence, start, end);
}

static Value is_spreadable(Engine *engine, Value value) {
  if (!value_is_object(value)) return VALUE_FALSE;
  // Nothing has the symbol as a key before it exists, so only a proxy could tell that it is not looked up.
  if (value_is(value, CELL_ARRAY) && !engine->known_keys[KNOWN_SYMBOL_isConcatSpreadable].bits &&
      protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES))
    return VALUE_TRUE;
  Value choice = TRY(value_get(engine, value, SYMBOL_KEY(engine, isConcatSpreadable)));
  return value_from_boolean(choice != VALUE_UNDEFINED ? is_truthy(choice)
                                                      : TRY_OUTCOME(value_is_array(engine, value)));
}

BUILTIN(array_concat) {
  Object *first = TRY_OK(value_to_object(engine, receiver));
  Object *result = TRY_OK(array_species_create(engine, first, 0));
  if (array_has_default_species(engine, first)) {
    size_t expected = ((Array *)first)->length;
    for (const Value *item = arguments.values; item < arguments.values + arguments.count; item++)
      expected += value_is(*item, CELL_ARRAY) ? ((Array *)value_as_cell(*item))->length : 1;
    if (result->cell.kind == CELL_ARRAY && expected <= ARRAY_MAX_DENSE_LENGTH)
      TRY_OK(array_reserve(engine, (Array *)result, expected));
  }
  uint64_t total = 0;
  for (size_t i = 0; i <= arguments.count; i++) {
    Value item = i ? arguments.values[i - 1] : value_from_cell(first);
    bool spreads = TRY(is_spreadable(engine, item)) == VALUE_TRUE;
    uint64_t length = 1;
    if (spreads) TRY_OK(object_length(engine, value_as_cell(item), &length));
    if (total + length > SEQUENCE_MAX_LENGTH) return throw_type_error(engine, "Invalid array length");
    TRY_OK(spreads ? sequence_copy(engine, result, total, value_as_cell(item), 0, length, true)
                   : sequence_define(engine, result, total, item));
    total += length;
  }
  TRY_OK(sequence_set_length(engine, result, total));
  return value_from_cell(result);
}

typedef struct Flattening {
  Object *target;
  uint64_t count;
} Flattening;

// FlattenIntoArray. `mapper` may be NULL.
static Value flatten(Engine *engine, Flattening *output, Sequence source, double depth, Function *mapper,
                     Value receiver) {
  TRY_OK(engine_check_stack(engine));
  for (uint64_t i = 0; i < source.length; i++) {
    Value value = TRY(sequence_find(engine, source.object, i));
    if (value == VALUE_HOLE) {
      i = sequence_skip_holes(engine, source.object, i + 1, source.length) - 1;
      continue;
    }
    if (mapper)
      value = TRY(function_call(engine, mapper, receiver,
                                ARGUMENTS(value, value_from_length(i), value_from_cell(source.object))));
    if (depth > 0 && value_is_object(value) && TRY_OUTCOME(value_is_array(engine, value))) {
      Sequence inner = {value_as_cell(value)};
      TRY_OK(object_length(engine, inner.object, &inner.length));
      TRY(flatten(engine, output, inner, depth - 1, NULL, VALUE_UNDEFINED));
    } else {
      TRY_OK(sequence_define(engine, output->target, output->count++, value));
    }
  }
  return value_from_cell(output->target);
}

BUILTIN(array_flat) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  double depth = 1;
  Function *mapper = NULL;
  if (builtin_variant(callee) == FLAT_MAP)
    mapper = TRY_OK(require_callable(engine, argument(arguments, 0)));
  else if (argument(arguments, 0) != VALUE_UNDEFINED)
    TRY_OK(value_to_integer(engine, arguments.values[0], &depth));
  Flattening output = {TRY_OK(array_species_create(engine, sequence.object, 0))};
  return flatten(engine, &output, sequence, depth, mapper, argument(arguments, 1));
}

BUILTIN(array_to_reversed) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  Array *result = TRY_OK(array_create(engine, sequence.length));
  for (uint64_t i = sequence.length; i--;)
    array_push(engine, result, TRY(sequence_get(engine, sequence.object, i)));
  return value_from_cell(result);
}

// A copy with `items` in place of `removed` elements.
static Value copy_replacing(Engine *engine, const Sequence *sequence, uint64_t start, uint64_t removed,
                            Arguments items) {
  Array *result = TRY_OK(array_create(engine, sequence->length - removed + items.count));
  TRY_OK(sequence_copy(engine, &result->object, 0, sequence->object, 0, start, false));
  for (size_t i = 0; i < items.count; i++) array_push(engine, result, items.values[i]);
  TRY_OK(sequence_copy(engine, &result->object, result->length, sequence->object, start + removed,
                       sequence->length, false));
  return value_from_cell(result);
}

BUILTIN(array_to_spliced) {
  Sequence sequence;
  uint64_t start, removed;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(array_splice_range(engine, arguments, sequence.length, &start, &removed));
  return copy_replacing(engine, &sequence, start, removed, arguments_from(arguments, 2));
}

BUILTIN(array_with) {
  Sequence sequence;
  double relative;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  TRY_OK(value_to_integer(engine, argument(arguments, 0), &relative));
  double index = relative < 0 ? relative + (double)sequence.length : relative;
  if (index < 0 || index >= (double)sequence.length)
    return throw_range_error(engine, "Invalid index : %V", value_from_number(relative));
  return copy_replacing(engine, &sequence, (uint64_t)index, 1, ARGUMENTS(argument(arguments, 1)));
}
