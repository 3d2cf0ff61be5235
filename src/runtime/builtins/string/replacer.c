#include "runtime/builtins/string/replacer.h"

bool replacer_start(Replacer *replacer, Engine *engine, String *subject, Value replacement) {
  *replacer = (Replacer){{engine}, subject, {value_as_cell(replacement)}, REPLACER_FUNCTION};
  if (value_is_callable(replacement)) return true;
  replacer->text = string_argument(engine, ARGUMENTS(replacement), 0);
  if (!replacer->text) return false;
  replacer->kind =
      text_find(string_text(engine, replacer->text), TEXT("$"), 0) < 0 ? REPLACER_TEXT : REPLACER_TEMPLATE;
  return true;
}

static void append_subject(Replacer *replacer, uint32_t start, uint32_t end) {
  if (start < end)
    string_builder_append_text(
        &replacer->builder, text_slice(string_text(replacer->builder.engine, replacer->subject), start, end));
}

static void append_group(Replacer *replacer, const Replaced *replaced, size_t group) {
  if (replaced->captures) {
    if (replaced->captures[group] != VALUE_UNDEFINED)
      string_builder_append(&replacer->builder, value_as_cell(replaced->captures[group]));
  } else if (replaced->bounds[2 * group + 1] >= 0) {
    append_subject(replacer, replaced->bounds[2 * group], replaced->bounds[2 * group + 1]);
  }
}

static bool append_value(Replacer *replacer, Value value) {
  String *string =
      value == VALUE_EXCEPTION ? NULL : string_argument(replacer->builder.engine, ARGUMENTS(value), 0);
  if (string) string_builder_append(&replacer->builder, string);
  return string;
}

// Appends what a `$` followed by `rest` stands for. Returns how much of `rest` that took, or -1 if it threw.
static int32_t append_reference(Replacer *replacer, const Replaced *replaced, Text rest) {
  uint32_t first = rest.length ? text_at(rest, 0) : 0;
  if (first == '&') append_group(replacer, replaced, 0);
  if (first == '`') append_subject(replacer, 0, replaced->start);
  if (first == '\'') append_subject(replacer, replaced->end, replacer->subject->length);
  if (first == '&' || first == '`' || first == '\'') return 1;
  uint32_t group = first - '0';
  if (group < 10) {
    uint32_t second = rest.length > 1 ? text_at(rest, 1) - '0' : 10;
    bool two_digits = second < 10 && group * 10 + second < replaced->group_count;
    if (two_digits) group = group * 10 + second;
    if (group && group < replaced->group_count) {
      append_group(replacer, replaced, group);
      return 1 + two_digits;
    }
  }
  int32_t close = first == '<' && replaced->groups != VALUE_UNDEFINED ? text_find(rest, TEXT(">"), 1) : -1;
  if (close > 0) {
    Engine *engine = replacer->builder.engine;
    Value capture = value_get(engine, replaced->groups, key_from_text(engine, text_slice(rest, 1, close)));
    return capture == VALUE_UNDEFINED || append_value(replacer, capture) ? close + 1 : -1;
  }
  string_builder_append_unit(&replacer->builder, '$');
  return first == '$';
}

// GetSubstitution.
static bool append_template(Replacer *replacer, const Replaced *replaced) {
  Text template = string_text(replacer->builder.engine, replacer->text);
  for (uint32_t i = 0; i < template.length;) {
    uint32_t start = i;
    while (i < template.length && text_at(template, i) != '$') i++;
    if (i > start) string_builder_append_text(&replacer->builder, text_slice(template, start, i));
    if (i == template.length) break;
    int32_t taken = append_reference(replacer, replaced, text_slice(template, i + 1, template.length));
    if (taken < 0) return false;
    i += 1 + taken;
  }
  return true;
}

static bool append_replacement(Replacer *replacer, const Replaced *replaced) {
  if (replacer->kind == REPLACER_TEMPLATE) return append_template(replacer, replaced);
  if (replacer->kind == REPLACER_TEXT) return append_value(replacer, value_from_cell(replacer->text));
  Value *extra = replaced->captures + replaced->group_count;
  extra[0] = value_from_int32((int32_t)replaced->start);
  extra[1] = value_from_cell(replacer->subject);
  extra[2] = replaced->groups;
  Arguments arguments = {replaced->captures,
                         replaced->group_count + 2 + (replaced->groups != VALUE_UNDEFINED)};
  return append_value(
      replacer, function_call(replacer->builder.engine, replacer->function, VALUE_UNDEFINED, arguments));
}

bool replacer_replace(Replacer *replacer, const Replaced *replaced) {
  append_subject(replacer, replacer->copied, replaced->start);
  uint32_t length = replacer->builder.length;
  if (!append_replacement(replacer, replaced)) return false;
  if (replaced->start < replacer->copied)
    replacer->builder.length = length;
  else
    replacer->copied = replaced->end;
  return !replacer->builder.failed || string_builder_finish(&replacer->builder);
}

Value replacer_finish(Replacer *replacer) {
  Engine *engine = replacer->builder.engine;
  uint32_t length = replacer->subject->length;
  if (replacer->builder.length == 0)
    return value_from_cell(string_slice(engine, replacer->subject, replacer->copied, length));
  append_subject(replacer, replacer->copied, length);
  return value_from_result(string_builder_finish(&replacer->builder));
}
