// The methods that call a function for each element.
#include "runtime/builtins/array/methods.h"

ALWAYS_INLINE Value element_or_hole(Engine *engine, const Sequence *sequence, uint64_t index) {
  return sequence->is_typed ? typed_array_load(engine, (TypedArray *)sequence->object, index)
                            : sequence_find(engine, sequence->object, index);
}

ALWAYS_INLINE Value call_on_element(Engine *engine, Function *callback, Value receiver,
                                    const Sequence *sequence, Value value, uint64_t index) {
  return function_call(engine, callback, receiver,
                       ARGUMENTS(value, value_from_length(index), value_from_cell(sequence->object)));
}

// Where `map` or `filter` puts its results. A typed array's `filter` gathers them in an array first.
static Object *create_target(Engine *engine, const Function *callee, const Sequence *sequence) {
  bool maps = sequence_variant(callee) == VISIT_MAP;
  if (!sequence->is_typed) return array_species_create(engine, sequence->object, maps ? sequence->length : 0);
  if (!maps) return (Object *)array_create(engine, 0);
  return (Object *)typed_array_species_create(engine, callee, (TypedArray *)sequence->object,
                                              ARGUMENTS(value_from_length(sequence->length)));
}

static Value finish_typed_filter(Engine *engine, const Function *callee, TypedArray *original,
                                 const Array *kept) {
  TypedArray *result = TRY_OK(
      typed_array_species_create(engine, callee, original, ARGUMENTS(value_from_length(kept->length))));
  for (uint32_t i = 0; i < kept->length; i++) TRY_OK(typed_array_store(engine, result, i, kept->elements[i]));
  return value_from_cell(result);
}

BUILTIN(sequence_visit) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  Function *callback = TRY_OK(require_callable(engine, argument(arguments, 0)));
  Value callback_receiver = argument(arguments, 1);
  uint8_t visit = sequence_variant(callee);
  Object *target = visit >= VISIT_MAP ? TRY_OK(create_target(engine, callee, &sequence)) : NULL;
  for (uint64_t i = 0, kept = 0; i < sequence.length; i++) {
    Value value = TRY(element_or_hole(engine, &sequence, i));
    if (UNLIKELY(value == VALUE_HOLE)) {
      i = sequence_skip_holes(engine, sequence.object, i + 1, sequence.length) - 1;
      continue;
    }
    Value result = TRY(call_on_element(engine, callback, callback_receiver, &sequence, value, i));
    if (visit == VISIT_FOR_EACH) continue;
    if (visit == VISIT_MAP)
      TRY_OK((sequence.is_typed ? sequence_set : sequence_define)(engine, target, i, result));
    else if (visit != VISIT_FILTER && is_truthy(result) == (visit == VISIT_SOME))
      return value_from_boolean(visit == VISIT_SOME);
    else if (visit == VISIT_FILTER && is_truthy(result))
      TRY_OK(sequence_define(engine, target, kept++, value));
  }
  if (visit == VISIT_FILTER && sequence.is_typed)
    return finish_typed_filter(engine, callee, (TypedArray *)sequence.object, (Array *)target);
  if (target) return value_from_cell(target);
  return visit == VISIT_FOR_EACH ? VALUE_UNDEFINED : value_from_boolean(visit == VISIT_EVERY);
}

BUILTIN(sequence_find_match) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  Function *predicate = TRY_OK(require_callable(engine, argument(arguments, 0)));
  uint8_t variant = sequence_variant(callee);
  for (uint64_t step = 0; step < sequence.length; step++) {
    uint64_t index = variant & FROM_END ? sequence.length - 1 - step : step;
    Value value = TRY(sequence_get(engine, sequence.object, index));
    if (is_truthy(TRY(call_on_element(engine, predicate, argument(arguments, 1), &sequence, value, index))))
      return variant & FIND_INDEX ? value_from_length(index) : value;
  }
  return variant & FIND_INDEX ? value_from_int32(-1) : VALUE_UNDEFINED;
}

BUILTIN(sequence_reduce) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  Function *reducer = TRY_OK(require_callable(engine, argument(arguments, 0)));
  bool from_end = sequence_variant(callee) & FROM_END;
  Value total = arguments.count > 1 ? arguments.values[1] : VALUE_HOLE;
  for (uint64_t step = 0, length = sequence.length; step < length; step++) {
    uint64_t index = from_end ? length - 1 - step : step;
    Value value = TRY(element_or_hole(engine, &sequence, index));
    if (UNLIKELY(value == VALUE_HOLE))
      step = from_end ? length - 1 - sequence_trim_holes(engine, sequence.object, index)
                      : sequence_skip_holes(engine, sequence.object, index + 1, length) - 1;
    else if (total == VALUE_HOLE)
      total = value;
    else
      total = TRY(
          function_call(engine, reducer, VALUE_UNDEFINED,
                        ARGUMENTS(total, value, value_from_length(index), value_from_cell(sequence.object))));
  }
  return total != VALUE_HOLE ? total
                             : throw_type_error(engine, "Reduce of empty array with no initial value");
}
