// Symbol.replace.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/replacer.h"

enum { INLINE_BOUNDS = 256, INLINE_GROUPS = 32 };

static bool replace_match(Replacer *replacer, const Matching *matching) {
  uint32_t count = matching->pattern->program->group_count;
  const int32_t *registers = matching->registers;
  Replaced replaced = {registers[0], registers[1], count, registers, .groups = VALUE_UNDEFINED};
  if (replacer->kind == REPLACER_TEXT) return replacer_replace(replacer, &replaced);
  replaced.groups = matching_groups(matching);
  if (replacer->kind == REPLACER_TEMPLATE) return replacer_replace(replacer, &replaced);
  Value inline_captures[INLINE_GROUPS + REPLACER_EXTRA_ARGUMENTS];
  ValueList list = {};
  if (count <= INLINE_GROUPS) {
    for (uint32_t group = 0; group < count; group++)
      inline_captures[group] = matching_capture(matching, group);
  } else {
    for (uint32_t group = 0; group < count + REPLACER_EXTRA_ARGUMENTS; group++)
      value_list_push(matching->engine, &list,
                      group < count ? matching_capture(matching, group) : VALUE_UNDEFINED);
  }
  replaced.captures = list.items ? list.items : inline_captures;
  return replacer_replace(replacer, &replaced);
}

// A function sees the state after the last match, so all of them are found before it is first called.
static Value replace_all_by_function(Replacer *replacer, Matching *matching) {
  int32_t inline_bounds[INLINE_BOUNDS];
  int32_t *bounds = inline_bounds;
  size_t capacity = INLINE_BOUNDS;
  size_t count = 0;
  size_t stride = 2 * (size_t)matching->pattern->program->group_count;
  for (uint32_t start = 0; TRY_OUTCOME(matching_find_next(matching, &start)); count += stride) {
    if (count + stride > capacity) {
      capacity = 2 * (count + stride);
      bounds = memcpy(TRY_OK(regexp_allocate_registers(matching->engine, capacity)), bounds,
                      count * sizeof(int32_t));
    }
    memcpy(bounds + count, matching->registers, stride * sizeof(int32_t));
  }
  for (size_t i = 0; i < count; i += stride) {
    memcpy(matching->registers, bounds + i, stride * sizeof(int32_t));
    TRY_OK(replace_match(replacer, matching));
  }
  return replacer_finish(replacer);
}

static Value replace_plain(Engine *engine, Regexp *regexp, Replacer *replacer) {
  Matching matching;
  if (!(regexp->pattern->flags & REGEXP_GLOBAL)) {
    if (TRY_OUTCOME(matching_execute(&matching, engine, regexp, replacer->subject)))
      TRY_OK(replace_match(replacer, &matching));
    return replacer_finish(replacer);
  }
  *regexp_last_index_slot(engine, regexp) = value_from_int32(0);
  TRY_OK(matching_start(&matching, engine, regexp->pattern, replacer->subject));
  if (replacer->kind == REPLACER_FUNCTION) return replace_all_by_function(replacer, &matching);
  for (uint32_t start = 0; TRY_OUTCOME(matching_find_next(&matching, &start));)
    TRY_OK(replace_match(replacer, &matching));
  return replacer_finish(replacer);
}

// Replaces what a result of RegExpExec describes.
static Value replace_result(Engine *engine, Replacer *replacer, Object *result) {
  uint64_t count;
  TRY_OK(object_length(engine, result, &count));
  if (count > UINT16_MAX) return throw_range_error(engine, "Too many captures");
  String *matched = TRY_OK(value_to_string(engine, TRY(object_get(engine, result, key_from_index(0)))));
  double position;
  TRY_OK(value_to_integer(engine, TRY(object_get(engine, result, NAME_KEY(engine, index))), &position));
  ValueList captures = {};
  value_list_push(engine, &captures, value_from_cell(matched));
  for (uint32_t group = 1; group < count; group++) {
    Value capture = TRY(object_get(engine, result, key_from_index(group)));
    if (capture != VALUE_UNDEFINED) capture = value_from_cell(TRY_OK(value_to_string(engine, capture)));
    value_list_push(engine, &captures, capture);
  }
  uint32_t start = (uint32_t)MAX(MIN(position, replacer->subject->length), 0);
  Replaced replaced = {start, MIN(start + matched->length, replacer->subject->length), captures.count};
  for (int i = 0; i < REPLACER_EXTRA_ARGUMENTS; i++) value_list_push(engine, &captures, VALUE_UNDEFINED);
  replaced.captures = captures.items;
  replaced.groups = TRY(object_get(engine, result, NAME_KEY(engine, groups)));
  if (replaced.groups != VALUE_UNDEFINED && replacer->kind != REPLACER_FUNCTION)
    replaced.groups = value_from_cell(TRY_OK(value_to_object(engine, replaced.groups)));
  TRY_OK(replacer_replace(replacer, &replaced));
  return VALUE_UNDEFINED;
}

Value regexp_replace_method(Engine *engine, Object *object, String *subject, Value replacement) {
  Replacer replacer;
  TRY_OK(replacer_start(&replacer, engine, subject, replacement));
  Regexp *plain = regexp_if_plain(engine, value_from_cell(object));
  if (plain) return replace_plain(engine, plain, &replacer);
  uint8_t flags;
  TRY_OK(regexp_read_flags(engine, object, &flags));
  if (flags & REGEXP_GLOBAL) TRY_OK(regexp_set_last_index(engine, object, value_from_int32(0)));
  Array *results = array_create(engine, 0);
  for (Value result; (result = TRY(regexp_exec(engine, object, subject))) != VALUE_NULL;) {
    TRY_OK(array_push(engine, results, result));
    if (!(flags & REGEXP_GLOBAL)) break;
    TRY_OK(regexp_step_over_match(engine, object, subject, result, flags & REGEXP_EITHER_UNICODE));
  }
  for (uint32_t i = 0; i < results->length; i++)
    TRY(replace_result(engine, &replacer, value_as_cell(results->elements[i])));
  return replacer_finish(&replacer);
}
