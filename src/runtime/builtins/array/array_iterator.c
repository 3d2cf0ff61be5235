// The iterators of arrays and typed arrays.
#include "runtime/builtins/array/sequence.h"
#include "runtime/builtins/iteration.h"

// Its IterationKind is in `cell.extra`.
typedef struct ArrayIterator {
  Instance instance;
  Object *source; // NULL once it has ended.
  uint64_t index;
} ArrayIterator;

static void trace(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((ArrayIterator *)cell)->source);
}

static Value step(Engine *engine, Instance *instance) {
  ArrayIterator *iterator = (ArrayIterator *)instance;
  Object *source = iterator->source;
  if (!source) return VALUE_HOLE;
  uint64_t index = iterator->index, length;
  if (source->cell.kind == CELL_ARRAY) {
    length = ((Array *)source)->length;
  } else if (kind_is_typed_array(source->cell.kind)) {
    if (view_is_out_of_bounds((TypedArray *)source))
      return throw_type_error(engine,
                              "Cannot perform Array Iterator.prototype.next on a detached ArrayBuffer");
    length = ((TypedArray *)source)->length;
  } else {
    TRY_OK(object_length(engine, source, &length));
  }
  if (index >= length) {
    iterator->source = NULL;
    return VALUE_HOLE;
  }
  iterator->index = index + 1;
  IterationKind kind = instance->object.cell.extra;
  if (kind == ITERATE_KEYS) return value_from_length(index);
  Value value = TRY(sequence_get(engine, source, index));
  if (kind == ITERATE_VALUES) return value;
  return value_from_result(array_from_values(engine, (Value[]){value_from_length(index), value}, 2));
}

static const IteratorType type = {{"Array Iterator", trace}, step};

Object *array_iterator_create(Engine *engine, Object *source, IterationKind kind, uint64_t index) {
  ArrayIterator *iterator = instance_create(engine, &type.record, sizeof(ArrayIterator),
                                            intrinsic(engine, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE));
  iterator->instance.object.cell.extra = kind;
  iterator->source = source;
  iterator->index = index;
  return &iterator->instance.object;
}

BUILTIN(array_iterate) {
  if (builtin_variant(callee) & VARIANT_TYPED) TRY_OK(typed_array_validate(engine, callee, receiver));
  Object *source = TRY_OK(value_to_object(engine, receiver));
  return value_from_cell(array_iterator_create(engine, source, sequence_variant(callee), 0));
}

const IntrinsicSpec array_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(ITERATOR_NEXT(&type), TO_STRING_TAG("Array Iterator")),
};
