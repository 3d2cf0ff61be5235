// Symbol.split.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/string.h"

// The standard tries a sticky copy at every position, which finds what one search does.
static Value split_plain(Engine *engine, RegexpPattern *pattern, String *subject, uint32_t limit) {
  Array *pieces = array_create(engine, 3);
  if (limit == 0) return value_from_cell(pieces);
  Matching matching;
  TRY_OK(matching_start(&matching, engine, pattern, subject));
  if (subject->length == 0 && TRY_OUTCOME(matching_find(&matching, 0, true))) return value_from_cell(pieces);
  uint32_t piece_start = 0;
  for (uint32_t start = 0; start < subject->length && TRY_OUTCOME(matching_find(&matching, start, false));) {
    uint32_t piece_end = matching.registers[0];
    if (piece_end == subject->length) break;
    TRY_OK(engine_check_stack(engine));
    if ((uint32_t)matching.registers[1] == piece_start) {
      start = (uint32_t)regexp_advance(matching.text, start, pattern->flags & REGEXP_EITHER_UNICODE);
      continue;
    }
    for (uint32_t group = 0; group < pattern->program->group_count; group++) {
      Value piece = group ? matching_capture(&matching, group)
                          : value_from_cell(string_slice(engine, subject, piece_start, piece_end));
      TRY_OK(array_push(engine, pieces, piece));
      if (pieces->length == limit) return value_from_cell(pieces);
    }
    start = piece_start = matching.registers[1];
  }
  return string_split_finish(engine, pieces, subject, piece_start);
}

static Value split_with(Engine *engine, Object *splitter, String *subject, uint32_t limit, bool unicode) {
  Array *pieces = array_create(engine, 0);
  if (limit == 0) return value_from_cell(pieces);
  if (subject->length == 0 && TRY(regexp_exec(engine, splitter, subject)) != VALUE_NULL)
    return value_from_cell(pieces);
  uint32_t piece_start = 0;
  for (uint32_t start = 0; start < subject->length;) {
    TRY_OK(regexp_set_last_index(engine, splitter, value_from_int32((int32_t)start)));
    Value result = TRY(regexp_exec(engine, splitter, subject));
    uint64_t end = piece_start;
    if (result != VALUE_NULL) TRY_OK(regexp_get_last_index(engine, splitter, &end));
    end = MIN(end, subject->length);
    if (end == piece_start) {
      start = (uint32_t)regexp_advance(string_text(engine, subject), start, unicode);
      continue;
    }
    TRY_OK(array_push(engine, pieces, value_from_cell(string_slice(engine, subject, piece_start, start))));
    uint64_t count = 0;
    if (pieces->length < limit) TRY_OK(object_length(engine, value_as_cell(result), &count));
    for (uint64_t group = 1; group < count && pieces->length < limit; group++)
      TRY_OK(array_push(engine, pieces, TRY(value_get(engine, result, key_from_integer(engine, group)))));
    if (pieces->length == limit) return value_from_cell(pieces);
    start = piece_start = (uint32_t)end;
  }
  return string_split_finish(engine, pieces, subject, piece_start);
}

Value regexp_split_method(Engine *engine, Object *object, String *subject, Value limit_value) {
  uint32_t limit;
  Regexp *plain = regexp_if_plain(engine, value_from_cell(object));
  if (plain && !value_is_object(limit_value)) {
    TRY_OK(string_split_limit(engine, limit_value, &limit));
    return split_plain(engine, plain->pattern, subject, limit);
  }
  Value constructor = TRY(species_constructor(engine, object, INTRINSIC_REGEXP_CONSTRUCTOR));
  uint8_t flags;
  String *letters = TRY_OK(regexp_read_flags(engine, object, &flags));
  if (!(flags & REGEXP_STICKY))
    letters = TRY_OK(string_concat(engine, letters, string_from_unit(engine, 'y')));
  Value splitter = TRY(value_construct(
      engine, constructor, ARGUMENTS(value_from_cell(object), value_from_cell(letters)), constructor));
  TRY_OK(string_split_limit(engine, limit_value, &limit));
  return split_with(engine, value_as_cell(splitter), subject, limit, flags & REGEXP_EITHER_UNICODE);
}
