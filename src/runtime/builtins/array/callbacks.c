// The methods that call a function for each element.
#include "runtime/builtins/array/callbacks.h"

#include "runtime/builtins/array/methods.h"

typedef struct SequenceLoop {
  Function *callback;
  Value receiver;
  Value gathered; // The new array, or the total so far.
  uint64_t index;
  uint64_t kept;
  Value element;
  Value result; // Zero unless the callback has already been called on `element`.
} SequenceLoop;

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

// Each loop starts at `loop->index`, and takes that step's element and result from `loop` if it has them.
ALWAYS_INLINE Value visit_from(Engine *engine, const Sequence *sequence, uint8_t visit, SequenceLoop loop) {
  Object *target = visit >= VISIT_MAP ? value_as_cell(loop.gathered) : NULL;
  for (uint64_t i = loop.index; i < sequence->length; i++, loop.result = 0) {
    Value value = loop.result ? loop.element : TRY(element_or_hole(engine, sequence, i));
    if (UNLIKELY(value == VALUE_HOLE)) {
      i = sequence_skip_holes(engine, sequence->object, i + 1, sequence->length) - 1;
      continue;
    }
    Value result =
        loop.result ?: TRY(call_on_element(engine, loop.callback, loop.receiver, sequence, value, i));
    if (visit == VISIT_FOR_EACH) continue;
    if (visit == VISIT_MAP)
      TRY_OK((sequence->is_typed ? sequence_set : sequence_define)(engine, target, i, result));
    else if (visit != VISIT_FILTER && is_truthy(result) == (visit == VISIT_SOME))
      return value_from_boolean(visit == VISIT_SOME);
    else if (visit == VISIT_FILTER && is_truthy(result))
      TRY_OK(sequence_define(engine, target, loop.kept++, value));
  }
  if (target) return value_from_cell(target);
  return visit == VISIT_FOR_EACH ? VALUE_UNDEFINED : value_from_boolean(visit == VISIT_EVERY);
}

BUILTIN(sequence_visit) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  SequenceLoop loop = {TRY_OK(require_callable(engine, argument(arguments, 0))), argument(arguments, 1)};
  uint8_t visit = sequence_variant(callee);
  if (visit >= VISIT_MAP) loop.gathered = value_from_cell(TRY_OK(create_target(engine, callee, &sequence)));
  Value result = TRY(visit_from(engine, &sequence, visit, loop));
  if (visit != VISIT_FILTER || !sequence.is_typed) return result;
  return finish_typed_filter(engine, callee, (TypedArray *)sequence.object, value_as_cell(result));
}

ALWAYS_INLINE Value find_from(Engine *engine, const Sequence *sequence, uint8_t variant, SequenceLoop loop) {
  for (uint64_t step = loop.index; step < sequence->length; step++, loop.result = 0) {
    uint64_t index = variant & FROM_END ? sequence->length - 1 - step : step;
    Value value = loop.result ? loop.element : TRY(sequence_get(engine, sequence->object, index));
    if (is_truthy(loop.result
                      ?: TRY(call_on_element(engine, loop.callback, loop.receiver, sequence, value, index))))
      return variant & FIND_INDEX ? value_from_length(index) : value;
  }
  return variant & FIND_INDEX ? value_from_int32(-1) : VALUE_UNDEFINED;
}

BUILTIN(sequence_find_match) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  SequenceLoop loop = {TRY_OK(require_callable(engine, argument(arguments, 0))), argument(arguments, 1)};
  return find_from(engine, &sequence, sequence_variant(callee), loop);
}

ALWAYS_INLINE Value reduce_from(Engine *engine, const Sequence *sequence, bool from_end, SequenceLoop loop) {
  Value total = loop.result ?: loop.gathered;
  for (uint64_t step = loop.index + (loop.result != 0), length = sequence->length; step < length; step++) {
    uint64_t index = from_end ? length - 1 - step : step;
    Value value = TRY(element_or_hole(engine, sequence, index));
    if (UNLIKELY(value == VALUE_HOLE))
      step = from_end ? length - 1 - sequence_trim_holes(engine, sequence->object, index)
                      : sequence_skip_holes(engine, sequence->object, index + 1, length) - 1;
    else if (total == VALUE_HOLE)
      total = value;
    else
      total = TRY(function_call(
          engine, loop.callback, VALUE_UNDEFINED,
          ARGUMENTS(total, value, value_from_length(index), value_from_cell(sequence->object))));
  }
  return total != VALUE_HOLE ? total
                             : throw_type_error(engine, "Reduce of empty array with no initial value");
}

BUILTIN(sequence_reduce) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  SequenceLoop loop = {TRY_OK(require_callable(engine, argument(arguments, 0))),
                       .gathered = arguments.count > 1 ? arguments.values[1] : VALUE_HOLE};
  return reduce_from(engine, &sequence, sequence_variant(callee) & FROM_END, loop);
}

Value array_loop_continue(Engine *engine, Arguments state) {
  static_assert((int)LOOP_FILTER == VISIT_FILTER && (int)LOOP_FIND_INDEX == LOOP_FIND + 1);
  const Value *values = state.values;
  ArrayLoop kind = (ArrayLoop)value_as_int32(values[LOOP_STATE_KIND]);
  Sequence sequence = {value_as_cell(values[LOOP_STATE_ARRAY]),
                       (uint64_t)value_as_int32(values[LOOP_STATE_LENGTH])};
  SequenceLoop loop = {value_as_cell(values[LOOP_STATE_CALLBACK]), VALUE_UNDEFINED,
                       values[LOOP_STATE_GATHERED], (uint64_t)value_as_int32(values[LOOP_STATE_INDEX])};
  if (state.count == LOOP_STATE_COUNT) {
    loop.element = values[LOOP_STATE_ELEMENT];
    loop.result = values[LOOP_STATE_RESULT];
  }
  if (kind == LOOP_REDUCE) return reduce_from(engine, &sequence, false, loop);
  if (kind >= LOOP_FIND) return find_from(engine, &sequence, kind == LOOP_FIND_INDEX ? FIND_INDEX : 0, loop);
  if (kind == LOOP_FILTER) loop.kept = ((Array *)value_as_cell(loop.gathered))->length;
  return visit_from(engine, &sequence, kind, loop);
}
