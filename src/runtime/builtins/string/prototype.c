// String.prototype, and those of its methods that only pick, pad or join.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/string.h"

#include <math.h>

String *string_convert_receiver(Engine *engine, const Function *callee, Value receiver) {
  if (!value_is_nullish(receiver)) return value_to_string(engine, receiver);
  const char *name = ((const Member *)callee->info)->name;
  throw_type_error(engine,
                   name[0] == '@' ? "String.prototype[Symbol.%s] called on null or undefined"
                                  : "String.prototype.%s called on null or undefined",
                   name + (name[0] == '@'));
  return NULL;
}

static BUILTIN(value_of) {
  if (value_is_string(receiver)) return receiver;
  if (value_is(receiver, CELL_STRING_WRAPPER)) return ((PrimitiveWrapper *)value_as_cell(receiver))->value;
  return throw_type_error(engine, "String.prototype.%s requires that 'this' be a String",
                          ((const Member *)callee->info)->name);
}

typedef enum Pick { PICK_CHARACTER, PICK_RELATIVE, PICK_UNIT, PICK_CODE_POINT } Pick;

ALWAYS_INLINE Value pick(Engine *engine, const Function *callee, Value receiver, Arguments arguments,
                         Pick what) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  int64_t position;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &position));
  if (what == PICK_RELATIVE && position < 0) position += string->length;
  if (UNLIKELY((uint64_t)position >= string->length))
    return what == PICK_CHARACTER ? value_from_cell(engine->empty_string)
           : what == PICK_UNIT    ? value_from_double(NAN)
                                  : VALUE_UNDEFINED;
  Text text = string_text(engine, string);
  uint32_t index = (uint32_t)position;
  if (what == PICK_CODE_POINT) return value_from_int32((int32_t)text_next_code_point(text, &index));
  return what == PICK_UNIT ? value_from_int32(text_at(text, index))
                           : value_from_cell(string_from_unit(engine, text_at(text, index)));
}

static BUILTIN(at) {
  return pick(engine, callee, receiver, arguments, PICK_RELATIVE);
}
static BUILTIN(char_at) {
  return pick(engine, callee, receiver, arguments, PICK_CHARACTER);
}
static BUILTIN(char_code_at) {
  return pick(engine, callee, receiver, arguments, PICK_UNIT);
}
static BUILTIN(code_point_at) {
  return pick(engine, callee, receiver, arguments, PICK_CODE_POINT);
}

typedef enum Cut { CUT_SLICE, CUT_SUBSTRING, CUT_SUBSTR } Cut;

static BUILTIN(cut) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  int64_t first;
  int64_t second;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &first) &&
         string_integer_argument(engine, arguments, 1, INT32_MAX, &second));
  Cut how = builtin_variant(callee);
  uint32_t start = string_clamp(string, first < 0 && how != CUT_SUBSTRING ? first + string->length : first);
  if (how == CUT_SLICE && second < 0) second += string->length;
  uint32_t end = string_clamp(string, how == CUT_SUBSTR ? start + second : second);
  return value_from_cell(
      string_slice(engine, string, MIN(start, end), how == CUT_SUBSTRING ? MAX(start, end) : end));
}

static BUILTIN(concat) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  for (size_t i = 0; i < arguments.count; i++)
    string = TRY_OK(string_concat(engine, string, TRY_OK(string_argument(engine, arguments, i))));
  return value_from_cell(string);
}

// `unit` over and over, cut off at `length`.
static String *repeat_to_length(Engine *engine, String *unit, size_t length) {
  Text text = string_text(engine, unit);
  if (length <= text.length) return string_slice(engine, unit, 0, (uint32_t)length);
  char *bytes;
  String *result = string_allocate(engine, length, text.wide, (void **)&bytes);
  if (!result) return NULL;
  size_t size = length << text.wide;
  size_t filled = (size_t)text.length << text.wide;
  memcpy(bytes, text.units, filled);
  for (; filled < size; filled *= 2) memcpy(bytes + filled, bytes, MIN(filled, size - filled));
  return result;
}

static BUILTIN(repeat) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  double count;
  TRY_OK(value_to_integer(engine, argument(arguments, 0), &count));
  if (count < 0 || isinf(count))
    return throw_range_error(engine, "Invalid count value: %V", argument(arguments, 0));
  return value_from_result(repeat_to_length(engine, string, (size_t)MIN(count, INT32_MAX) * string->length));
}

enum { SIDE_START = 1, SIDE_END = 2 };

static BUILTIN(pad) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  int64_t length;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &length));
  if (length <= string->length) return value_from_cell(string);
  String *filler = argument(arguments, 1) == VALUE_UNDEFINED ? string_from_unit(engine, ' ')
                                                             : TRY_OK(string_argument(engine, arguments, 1));
  if (filler->length) filler = TRY_OK(repeat_to_length(engine, filler, length - string->length));
  return value_from_result(builtin_variant(callee) == SIDE_START ? string_concat(engine, filler, string)
                                                                 : string_concat(engine, string, filler));
}

static BUILTIN(trim) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  Text text = string_text(engine, string);
  if (builtin_variant(callee) & SIDE_END) text = text_trim_end(text);
  uint32_t start = builtin_variant(callee) & SIDE_START ? text.length - text_trim_start(text).length : 0;
  return value_from_cell(string_slice(engine, string, start, text.length));
}

// The first lone surrogate from `index` on, or the length.
static uint32_t find_lone_surrogate(Text text, uint32_t index) {
  while (text.wide && index < text.length)
    if (unicode_is_surrogate(text_next_code_point(text, &index))) return index - 1;
  return text.length;
}

static BUILTIN(is_well_formed) {
  Text text = string_text(engine, TRY_OK(string_receiver(engine, callee, receiver)));
  return value_from_boolean(find_lone_surrogate(text, 0) == text.length);
}

static BUILTIN(to_well_formed) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  Text text = string_text(engine, string);
  uint32_t index = find_lone_surrogate(text, 0);
  if (index == text.length) return value_from_cell(string);
  uint16_t *units;
  String *result = TRY_OK(string_allocate(engine, text.length, true, (void **)&units));
  memcpy(units, text.units, text.length * sizeof(uint16_t));
  for (; index < text.length; index = find_lone_surrogate(text, index + 1)) units[index] = 0xfffd;
  return value_from_cell(result);
}

// CreateHTML. The member's text is the tag, and then a space and the attribute if there is one.
static BUILTIN(wrap_in_html) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  const char *opening = ((const Member *)callee->info)->text;
  Text tag = {opening, (uint32_t)strcspn(opening, " ")};
  StringBuilder builder = {engine};
  string_builder_append_unit(&builder, '<');
  string_builder_append_ascii(&builder, opening);
  if (opening[tag.length]) {
    Text value = string_text(engine, TRY_OK(string_argument(engine, arguments, 0)));
    string_builder_append_ascii(&builder, "=\"");
    for (uint32_t i = 0; i < value.length; i++)
      string_builder_append_text(&builder,
                                 text_at(value, i) == '"' ? TEXT("&quot;") : text_slice(value, i, i + 1));
    string_builder_append_unit(&builder, '"');
  }
  string_builder_append_unit(&builder, '>');
  string_builder_append(&builder, string);
  string_builder_append_ascii(&builder, "</");
  string_builder_append_text(&builder, tag);
  string_builder_append_unit(&builder, '>');
  return value_from_result(string_builder_finish(&builder));
}

#define HTML_METHOD(name, length, opening) \
  {{wrap_in_html}, name, MEMBER_METHOD, PROPERTY_HIDDEN, length, .text = (opening)}

static const Member members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_STRING_CONSTRUCTOR),
    METHOD("at", at, 1),
    METHOD("charAt", char_at, 1),
    METHOD("charCodeAt", char_code_at, 1),
    METHOD("codePointAt", code_point_at, 1),
    METHOD("concat", concat, 1),
    METHOD_VARIANT("endsWith", string_contains, 1, STRING_AT_END),
    METHOD_VARIANT("includes", string_contains, 1, STRING_ANYWHERE),
    METHOD("indexOf", string_index_of, 1),
    METHOD("isWellFormed", is_well_formed, 0),
    METHOD("lastIndexOf", string_last_index_of, 1),
    METHOD("localeCompare", string_locale_compare, 1),
    METHOD_VARIANT("match", string_match, 1, REGEXP_MATCH),
    METHOD_VARIANT("matchAll", string_match, 1, REGEXP_MATCH_ALL),
    METHOD("normalize", string_normalize, 0),
    METHOD_VARIANT("padEnd", pad, 1, SIDE_END),
    METHOD_VARIANT("padStart", pad, 1, SIDE_START),
    METHOD("repeat", repeat, 1),
    METHOD_VARIANT("replace", string_replace, 2, false),
    METHOD_VARIANT("replaceAll", string_replace, 2, true),
    METHOD_VARIANT("search", string_match, 1, REGEXP_SEARCH),
    METHOD_VARIANT("slice", cut, 2, CUT_SLICE),
    METHOD("split", string_split, 2),
    METHOD_VARIANT("startsWith", string_contains, 1, STRING_AT_START),
    METHOD_VARIANT("substr", cut, 2, CUT_SUBSTR),
    METHOD_VARIANT("substring", cut, 2, CUT_SUBSTRING),
    METHOD("toLocaleLowerCase", string_to_lower_case, 0),
    METHOD("toLocaleUpperCase", string_to_upper_case, 0),
    METHOD("toLowerCase", string_to_lower_case, 0),
    METHOD("toString", value_of, 0),
    METHOD("toUpperCase", string_to_upper_case, 0),
    METHOD("toWellFormed", to_well_formed, 0),
    METHOD_VARIANT("trim", trim, 0, SIDE_START | SIDE_END),
    METHOD_VARIANT("trimEnd", trim, 0, SIDE_END),
    METHOD_VARIANT("trimStart", trim, 0, SIDE_START),
    ALIAS("trimLeft", "trimStart"),
    ALIAS("trimRight", "trimEnd"),
    METHOD("valueOf", value_of, 0),
    METHOD("@iterator", string_iterate, 0),
    HTML_METHOD("anchor", 1, "a name"),
    HTML_METHOD("big", 0, "big"),
    HTML_METHOD("blink", 0, "blink"),
    HTML_METHOD("bold", 0, "b"),
    HTML_METHOD("fixed", 0, "tt"),
    HTML_METHOD("fontcolor", 1, "font color"),
    HTML_METHOD("fontsize", 1, "font size"),
    HTML_METHOD("italics", 0, "i"),
    HTML_METHOD("link", 1, "a href"),
    HTML_METHOD("small", 0, "small"),
    HTML_METHOD("strike", 0, "strike"),
    HTML_METHOD("sub", 0, "sub"),
    HTML_METHOD("sup", 0, "sup"),
    {},
};

static Object *create(Engine *engine, Object *prototype) {
  return &primitive_wrapper_create(engine, value_from_cell(engine->empty_string), prototype)->object;
}

const IntrinsicSpec string_prototype_spec = {.members = members, .create = create};
