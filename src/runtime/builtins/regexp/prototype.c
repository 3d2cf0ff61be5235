// RegExp.prototype.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/string.h"

typeof(regexp_match_method) *const regexp_methods[] = {
    [REGEXP_MATCH] = regexp_match_method,     [REGEXP_MATCH_ALL] = regexp_match_all_method,
    [REGEXP_REPLACE] = regexp_replace_method, [REGEXP_SEARCH] = regexp_search_method,
    [REGEXP_SPLIT] = regexp_split_method,
};

static Value throw_wrong_receiver(Engine *engine, const Function *callee, Value receiver) {
  const Member *member = (const Member *)callee->info;
  if (member->kind != MEMBER_GETTER)
    return throw_type_error(engine, "Method RegExp.prototype.%s%s called on incompatible receiver %V",
                            member->name[0] == '@' ? "@" : "", member->name, receiver);
  if (value_is_object(receiver))
    return throw_type_error(engine, "RegExp.prototype.%s getter called on non-RegExp object", member->name);
  return throw_type_error(engine, "RegExp.prototype.%s getter called on non-object %V", member->name,
                          receiver);
}

static BUILTIN(call_method) {
  if (!value_is_object(receiver)) return throw_wrong_receiver(engine, callee, receiver);
  String *subject = TRY_OK(string_argument(engine, arguments, 0));
  return regexp_methods[builtin_variant(callee)](engine, value_as_cell(receiver), subject,
                                                 argument(arguments, 1));
}

static BUILTIN(exec) {
  if (!value_is(receiver, CELL_REGEXP)) return throw_wrong_receiver(engine, callee, receiver);
  return regexp_builtin_exec(engine, value_as_cell(receiver), TRY_OK(string_argument(engine, arguments, 0)));
}

static BUILTIN(test) {
  if (!value_is_object(receiver)) return throw_wrong_receiver(engine, callee, receiver);
  String *subject = TRY_OK(string_argument(engine, arguments, 0));
  Regexp *plain = regexp_if_plain(engine, receiver);
  if (!plain)
    return value_from_boolean(TRY(regexp_exec(engine, value_as_cell(receiver), subject)) != VALUE_NULL);
  Matching matching;
  return value_from_boolean(TRY_OUTCOME(matching_execute(&matching, engine, plain, subject)));
}

static bool is_prototype(Engine *engine, Value value) {
  return value == value_from_cell(intrinsic(engine, INTRINSIC_REGEXP_PROTOTYPE));
}

static RegexpPattern *pattern_of(Value regexp) {
  return ((Regexp *)value_as_cell(regexp))->pattern;
}

static BUILTIN(get_flag) {
  if (value_is(receiver, CELL_REGEXP))
    return value_from_boolean(pattern_of(receiver)->flags & builtin_variant(callee));
  return is_prototype(engine, receiver) ? VALUE_UNDEFINED : throw_wrong_receiver(engine, callee, receiver);
}

static BUILTIN(get_flags) {
  static const KnownKey names[REGEXP_FLAG_COUNT] = {
      KNOWN_NAME_hasIndices, KNOWN_NAME_global,  KNOWN_NAME_ignoreCase,  KNOWN_NAME_multiline,
      KNOWN_NAME_dotAll,     KNOWN_NAME_unicode, KNOWN_NAME_unicodeSets, KNOWN_NAME_sticky};
  if (!value_is_object(receiver)) return throw_wrong_receiver(engine, callee, receiver);
  uint8_t flags = 0;
  if (regexp_if_plain(engine, receiver)) {
    flags = pattern_of(receiver)->flags;
  } else {
    for (int i = 0; i < REGEXP_FLAG_COUNT; i++)
      flags |= value_to_boolean(TRY(value_get(engine, receiver, known_key(engine, names[i])))) << i;
  }
  char letters[REGEXP_FLAG_COUNT + 1];
  regexp_format_flags(flags, letters);
  return value_from_cell(string_from_ascii(engine, letters));
}

static BUILTIN(get_source) {
  if (value_is(receiver, CELL_REGEXP))
    return value_from_result(regexp_escaped_source(engine, pattern_of(receiver)));
  return is_prototype(engine, receiver) ? value_from_cell(string_from_ascii(engine, "(?:)"))
                                        : throw_wrong_receiver(engine, callee, receiver);
}

static BUILTIN(to_string) {
  if (!value_is_object(receiver)) return throw_wrong_receiver(engine, callee, receiver);
  String *source =
      TRY_OK(value_to_string(engine, TRY(value_get(engine, receiver, NAME_KEY(engine, source)))));
  uint8_t mask;
  String *flags = TRY_OK(regexp_read_flags(engine, value_as_cell(receiver), &mask));
  return value_from_result(regexp_join(engine, source, flags));
}

static BUILTIN(compile) {
  Regexp *regexp = value_as_cell(receiver);
  if (!value_is(receiver, CELL_REGEXP) || regexp->object.cell.flags & REGEXP_IS_SUBCLASSED)
    return throw_wrong_receiver(engine, callee, receiver);
  Value source = argument(arguments, 0);
  Value flags = argument(arguments, 1);
  bool copies = value_is(source, CELL_REGEXP);
  if (copies && flags != VALUE_UNDEFINED)
    return throw_type_error(engine, "Cannot supply flags when constructing one RegExp from another");
  regexp->pattern = copies ? pattern_of(source) : TRY_OK(regexp_pattern_from_values(engine, source, flags));
  heap_barrier(engine, regexp);
  TRY_OK(regexp_set_last_index(engine, &regexp->object, value_from_int32(0)));
  return receiver;
}

static const Member members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_REGEXP_CONSTRUCTOR),
    METHOD("exec", exec, 1),
    GETTER_VARIANT("dotAll", get_flag, REGEXP_DOT_ALL),
    GETTER("flags", get_flags),
    GETTER_VARIANT("global", get_flag, REGEXP_GLOBAL),
    GETTER_VARIANT("hasIndices", get_flag, REGEXP_HAS_INDICES),
    GETTER_VARIANT("ignoreCase", get_flag, REGEXP_IGNORE_CASE),
    GETTER_VARIANT("multiline", get_flag, REGEXP_MULTILINE),
    GETTER("source", get_source),
    GETTER_VARIANT("sticky", get_flag, REGEXP_STICKY),
    GETTER_VARIANT("unicode", get_flag, REGEXP_UNICODE),
    GETTER_VARIANT("unicodeSets", get_flag, REGEXP_UNICODE_SETS),
    METHOD("compile", compile, 2),
    METHOD("toString", to_string, 0),
    METHOD("test", test, 1),
    METHOD_VARIANT("@match", call_method, 1, REGEXP_MATCH),
    METHOD_VARIANT("@matchAll", call_method, 1, REGEXP_MATCH_ALL),
    METHOD_VARIANT("@replace", call_method, 2, REGEXP_REPLACE),
    METHOD_VARIANT("@search", call_method, 1, REGEXP_SEARCH),
    METHOD_VARIANT("@split", call_method, 2, REGEXP_SPLIT),
    {},
};

const IntrinsicSpec regexp_prototype_spec = {.members = members};
