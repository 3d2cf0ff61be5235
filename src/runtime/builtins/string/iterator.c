// Iteration over the code points of a string.
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/string/string.h"

typedef struct StringIterator {
  Instance instance;
  String *string;
  uint32_t index;
} StringIterator;

static void trace(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((StringIterator *)cell)->string);
}

static Value step(Engine *engine, Instance *instance) {
  StringIterator *iterator = (StringIterator *)instance;
  uint32_t start = iterator->index;
  if (start == iterator->string->length) return VALUE_HOLE;
  uint32_t character = text_next_code_point(string_text(engine, iterator->string), &iterator->index);
  return value_from_cell(character <= 0xffff
                             ? string_from_unit(engine, character)
                             : string_slice(engine, iterator->string, start, iterator->index));
}

static const IteratorType iterator_type = {{"String Iterator", trace}, step};

BUILTIN(string_iterate) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  StringIterator *iterator = instance_create(engine, &iterator_type.record, sizeof(StringIterator),
                                             intrinsic(engine, INTRINSIC_STRING_ITERATOR_PROTOTYPE));
  iterator->string = string;
  return value_from_cell(iterator);
}

const IntrinsicSpec string_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(ITERATOR_NEXT(&iterator_type), TO_STRING_TAG("String Iterator")),
};
