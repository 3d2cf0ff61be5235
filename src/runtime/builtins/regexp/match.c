// Symbol.match, Symbol.matchAll and Symbol.search.
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/regexp/matching.h"

static Value match_plain_globally(Engine *engine, Regexp *regexp, String *subject) {
  *regexp_last_index_slot(engine, regexp) = value_from_int32(0);
  Matching matching;
  TRY_OK(matching_start(&matching, engine, regexp->pattern, subject));
  Array *matches = NULL;
  for (uint32_t start = 0; TRY_OUTCOME(matching_find_next(&matching, &start));) {
    if (!matches) matches = array_create(engine, 3);
    TRY_OK(array_push(engine, matches, matching_capture(&matching, 0)));
  }
  return matches ? value_from_cell(matches) : VALUE_NULL;
}

Value regexp_match_method(Engine *engine, Object *object, String *subject, Value unused) {
  Regexp *plain = regexp_if_plain(engine, value_from_cell(object));
  if (plain)
    return (plain->pattern->flags & REGEXP_GLOBAL ? match_plain_globally : regexp_builtin_exec)(engine, plain,
                                                                                                subject);
  uint8_t flags;
  TRY_OK(regexp_read_flags(engine, object, &flags));
  if (!(flags & REGEXP_GLOBAL)) return regexp_exec(engine, object, subject);
  TRY_OK(regexp_set_last_index(engine, object, value_from_int32(0)));
  Array *matches = array_create(engine, 0);
  for (Value result; (result = TRY(regexp_exec(engine, object, subject))) != VALUE_NULL;) {
    String *matched =
        TRY_OK(regexp_step_over_match(engine, object, subject, result, flags & REGEXP_EITHER_UNICODE));
    TRY_OK(array_push(engine, matches, value_from_cell(matched)));
  }
  return matches->length ? value_from_cell(matches) : VALUE_NULL;
}

Value regexp_search_method(Engine *engine, Object *object, String *subject, Value unused) {
  Regexp *plain = regexp_if_plain(engine, value_from_cell(object));
  if (plain) {
    Matching matching;
    TRY_OK(matching_start(&matching, engine, plain->pattern, subject));
    bool found = TRY_OUTCOME(matching_find(&matching, 0, plain->pattern->flags & REGEXP_STICKY));
    return value_from_int32(found ? matching.registers[0] : -1);
  }
  Key last_index = NAME_KEY(engine, lastIndex);
  Value previous = TRY(object_get(engine, object, last_index));
  if (!value_same(engine, previous, value_from_int32(0)))
    TRY_OK(regexp_set_last_index(engine, object, value_from_int32(0)));
  Value result = TRY(regexp_exec(engine, object, subject));
  if (!value_same(engine, TRY(object_get(engine, object, last_index)), previous))
    TRY_OK(regexp_set_last_index(engine, object, previous));
  return result == VALUE_NULL ? value_from_int32(-1) : value_get(engine, result, NAME_KEY(engine, index));
}

typedef struct MatchIterator {
  Instance instance;
  Object *regexp; // NULL once it has finished.
  String *subject;
  uint8_t flags;
} MatchIterator;

static void trace_iterator(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((MatchIterator *)cell)->regexp);
  trace_cell(tracer, ((MatchIterator *)cell)->subject);
}

static Value step_iterator(Engine *engine, Instance *instance) {
  MatchIterator *iterator = (MatchIterator *)instance;
  Object *regexp = iterator->regexp;
  if (!regexp) return VALUE_HOLE;
  Value result = TRY(regexp_exec(engine, regexp, iterator->subject));
  if (result == VALUE_NULL || !(iterator->flags & REGEXP_GLOBAL))
    iterator->regexp = NULL;
  else
    TRY_OK(regexp_step_over_match(engine, regexp, iterator->subject, result,
                                  iterator->flags & REGEXP_EITHER_UNICODE));
  return result == VALUE_NULL ? VALUE_HOLE : result;
}

static const IteratorType iterator_type = {{"RegExp String Iterator", trace_iterator}, step_iterator};

const IntrinsicSpec regexp_string_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(ITERATOR_NEXT(&iterator_type), TO_STRING_TAG("RegExp String Iterator")),
};

static Value copy_for_iteration(Engine *engine, Object *object, uint8_t *flags) {
  Regexp *plain = regexp_if_plain(engine, value_from_cell(object));
  if (plain) {
    *flags = plain->pattern->flags;
    return value_from_cell(regexp_create(engine, plain->pattern));
  }
  Value constructor = TRY(species_constructor(engine, object, INTRINSIC_REGEXP_CONSTRUCTOR));
  String *letters = TRY_OK(regexp_read_flags(engine, object, flags));
  return value_construct(engine, constructor, ARGUMENTS(value_from_cell(object), value_from_cell(letters)),
                         constructor);
}

Value regexp_match_all_method(Engine *engine, Object *object, String *subject, Value unused) {
  uint8_t flags;
  Object *copy = value_as_cell(TRY(copy_for_iteration(engine, object, &flags)));
  uint64_t last_index;
  TRY_OK(regexp_get_last_index(engine, object, &last_index));
  TRY_OK(regexp_set_last_index(engine, copy, value_from_int64((int64_t)last_index)));
  MatchIterator *iterator = instance_create(engine, &iterator_type.record, sizeof(MatchIterator),
                                            intrinsic(engine, INTRINSIC_REGEXP_STRING_ITERATOR_PROTOTYPE));
  iterator->regexp = copy;
  iterator->subject = subject;
  iterator->flags = flags;
  return value_from_cell(iterator);
}
