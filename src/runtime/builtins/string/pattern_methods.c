// The methods that take either a string or a regular expression.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/replacer.h"

static const KnownKey method_symbols[] = {
    [REGEXP_MATCH] = KNOWN_SYMBOL_match,     [REGEXP_MATCH_ALL] = KNOWN_SYMBOL_matchAll,
    [REGEXP_REPLACE] = KNOWN_SYMBOL_replace, [REGEXP_SEARCH] = KNOWN_SYMBOL_search,
    [REGEXP_SPLIT] = KNOWN_SYMBOL_split,
};

static Value require_global(Engine *engine, const Function *callee, Value pattern) {
  Regexp *plain = regexp_if_plain(engine, pattern);
  uint8_t flags = plain ? plain->pattern->flags : REGEXP_GLOBAL;
  if (!plain && TRY_OUTCOME(value_is_regexp(engine, pattern)))
    TRY_OK(regexp_read_flags(engine, value_as_cell(pattern), &flags));
  if (flags & REGEXP_GLOBAL) return VALUE_UNDEFINED;
  return throw_type_error(engine, "String.prototype.%s called with a non-global RegExp argument",
                          ((const Member *)callee->info)->name);
}

// Hands the call to the first argument's own method. Gives the hole if it has none.
ALWAYS_INLINE Value delegate(Engine *engine, const Function *callee, Value receiver, Arguments arguments,
                             RegexpMethod method, bool needs_global) {
  if (value_is_nullish(receiver)) return value_from_result(string_convert_receiver(engine, callee, receiver));
  Value pattern = argument(arguments, 0);
  if (!value_is_object(pattern)) return VALUE_HOLE;
  if (needs_global) TRY(require_global(engine, callee, pattern));
  Value passed[] = {receiver, argument(arguments, 1)};
  if (regexp_if_plain(engine, pattern))
    return regexp_methods[method](engine, value_as_cell(pattern),
                                  TRY_OK(string_receiver(engine, callee, receiver)), passed[1]);
  Value function = TRY(value_get_method(engine, pattern, known_key(engine, method_symbols[method])));
  if (function == VALUE_UNDEFINED) return VALUE_HOLE;
  return value_call(engine, function, pattern,
                    (Arguments){passed, method == REGEXP_REPLACE || method == REGEXP_SPLIT ? 2 : 1});
}

BUILTIN(string_match) {
  RegexpMethod method = builtin_variant(callee);
  Value result = delegate(engine, callee, receiver, arguments, method, method == REGEXP_MATCH_ALL);
  if (result != VALUE_HOLE) return result;
  String *subject = TRY_OK(string_receiver(engine, callee, receiver));
  Value flags = method == REGEXP_MATCH_ALL ? value_from_cell(string_from_unit(engine, 'g')) : VALUE_UNDEFINED;
  Regexp *regexp =
      regexp_create(engine, TRY_OK(regexp_pattern_from_values(engine, argument(arguments, 0), flags)));
  return value_invoke(engine, value_from_cell(regexp), known_key(engine, method_symbols[method]),
                      ARGUMENTS(value_from_cell(subject)));
}

BUILTIN(string_replace) {
  bool all = builtin_variant(callee);
  Value result = delegate(engine, callee, receiver, arguments, REGEXP_REPLACE, all);
  if (result != VALUE_HOLE) return result;
  String *subject = TRY_OK(string_receiver(engine, callee, receiver));
  String *sought = TRY_OK(string_argument(engine, arguments, 0));
  Replacer replacer;
  TRY_OK(replacer_start(&replacer, engine, subject, argument(arguments, 1)));
  Text text = string_text(engine, subject);
  Text needle = string_text(engine, sought);
  Value captures[1 + REPLACER_EXTRA_ARGUMENTS] = {value_from_cell(sought)};
  for (int32_t start = text_find(text, needle, 0); start >= 0;
       start = text_find(text, needle, start + MAX(needle.length, 1))) {
    TRY_OK(replacer_replace(&replacer,
                            &(Replaced){start, start + needle.length, 1, NULL, captures, VALUE_UNDEFINED}));
    if (!all) break;
    TRY_OK(engine_check_stack(engine));
  }
  return replacer_finish(&replacer);
}

bool string_split_limit(Engine *engine, Value value, uint32_t *limit) {
  *limit = UINT32_MAX;
  return value == VALUE_UNDEFINED || value_to_int32(engine, value, (int32_t *)limit);
}

Value string_split_finish(Engine *engine, Array *pieces, String *subject, uint32_t start) {
  TRY_OK(array_push(engine, pieces, value_from_cell(string_slice(engine, subject, start, subject->length))));
  return value_from_cell(pieces);
}

static Value split_into_units(Engine *engine, Text text, uint32_t count) {
  Array *units = TRY_OK(array_create(engine, count));
  for (uint32_t i = 0; i < count; i++) {
    TRY_OK(engine_check_stack(engine));
    array_push(engine, units, value_from_cell(string_from_unit(engine, text_at(text, i))));
  }
  return value_from_cell(units);
}

BUILTIN(string_split) {
  Value result = delegate(engine, callee, receiver, arguments, REGEXP_SPLIT, false);
  if (result != VALUE_HOLE) return result;
  String *subject = TRY_OK(string_receiver(engine, callee, receiver));
  uint32_t limit;
  TRY_OK(string_split_limit(engine, argument(arguments, 1), &limit));
  Text separator = string_text(engine, TRY_OK(string_argument(engine, arguments, 0)));
  Text text = string_text(engine, subject);
  if (separator.length == 0 || limit == 0) return split_into_units(engine, text, MIN(text.length, limit));
  Array *pieces = array_create(engine, 3);
  uint32_t start = 0;
  if (argument(arguments, 0) == VALUE_UNDEFINED) return string_split_finish(engine, pieces, subject, start);
  for (int32_t end; (end = text_find(text, separator, start)) >= 0; start = end + separator.length) {
    TRY_OK(engine_check_stack(engine) &&
           array_push(engine, pieces, value_from_cell(string_slice(engine, subject, start, end))));
    if (pieces->length == limit) return value_from_cell(pieces);
  }
  return string_split_finish(engine, pieces, subject, start);
}
