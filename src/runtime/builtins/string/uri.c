// Percent-encoding: the URI functions, `escape` and `unescape`.
#include "runtime/builtins/string/string.h"
#include "support/number.h"

#include <utf8proc.h>

#define URI_RESERVED ";/?:@&=+$,#"
#define URI_MARKS "-_.!~*'()"

// The punctuation that this function leaves as it is.
static const char *kept_by(const Function *callee) {
  return ((const Member *)callee->info)->text;
}

static Value throw_malformed(Engine *engine) {
  return throw_error(engine, INTRINSIC_URI_ERROR_PROTOTYPE, "URI malformed");
}

static void append_escape(StringBuilder *builder, uint32_t value) {
  static const char digits[] = "0123456789ABCDEF";
  char text[] = {
      '%', 'u', digits[value >> 12], digits[value >> 8 & 15], digits[value >> 4 & 15], digits[value & 15]};
  uint32_t start = value > 0xff ? 0 : 3;
  text[start] = '%';
  string_builder_append_text(builder, (Text){text + start, sizeof(text) - start});
}

// The value of `count` hexadecimal digits at `index`, or -1.
static int32_t read_hex(Text text, uint32_t index, uint32_t count) {
  if (index + count > text.length) return -1;
  uint32_t value = 0;
  for (uint32_t i = index; i < index + count; i++) {
    uint32_t digit = number_digit_value(text_at(text, i));
    if (digit >= 16) return -1;
    value = value * 16 + digit;
  }
  return (int32_t)value;
}

static Value finish(StringBuilder *builder, String *original, uint32_t copied) {
  if (copied == 0) return value_from_cell(original);
  string_builder_append_text(builder,
                             text_slice(string_text(builder->engine, original), copied, original->length));
  return value_from_result(string_builder_finish(builder));
}

enum { CODING_UTF8, CODING_UNITS };

static BUILTIN(encode) {
  String *string = TRY_OK(string_argument(engine, arguments, 0));
  Text text = string_text(engine, string);
  StringBuilder builder = {engine};
  uint32_t copied = 0;
  unsigned __int128 kept = 0;
  for (const char *mark = kept_by(callee); *mark; mark++) kept |= (unsigned __int128)1 << *mark;
  for (uint32_t i = 0; i < text.length; i++) {
    uint32_t unit = text_at(text, i);
    if (number_digit_value(unit) < 36 || (unit < 0x80 && kept >> unit & 1)) continue;
    string_builder_append_text(&builder, text_slice(text, copied, i));
    if (builtin_variant(callee) == CODING_UNITS) {
      append_escape(&builder, unit);
      copied = i + 1;
      continue;
    }
    copied = i;
    uint32_t character = text_next_code_point(text, &copied);
    if (unicode_is_surrogate(character)) return throw_malformed(engine);
    uint8_t bytes[4];
    for (utf8proc_ssize_t j = 0, size = utf8proc_encode_char((int32_t)character, bytes); j < size; j++)
      append_escape(&builder, bytes[j]);
    i = copied - 1;
  }
  return finish(&builder, string, copied);
}

// Each reads the escape at `*index` and steps over it, or gives -1.
static int32_t read_utf8_escape(Text text, uint32_t *index) {
  uint8_t bytes[4];
  int size = 1;
  for (int i = 0; i < size; i++, *index += 3) {
    int32_t byte = read_hex(text, *index + 1, 2);
    if (byte < 0 || text_at(text, *index) != '%') return -1;
    bytes[i] = (uint8_t)byte;
    if (i == 0 && byte >= 0xc0) size = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
  }
  int32_t character;
  return utf8proc_iterate(bytes, size, &character) == size ? character : -1;
}

static int32_t read_unit_escape(Text text, uint32_t *index) {
  bool is_long = *index + 1 < text.length && text_at(text, *index + 1) == 'u';
  int32_t unit = read_hex(text, *index + 1 + is_long, is_long ? 4 : 2);
  *index += unit < 0 ? 1 : is_long ? 6 : 3;
  return unit;
}

static BUILTIN(decode) {
  String *string = TRY_OK(string_argument(engine, arguments, 0));
  Text text = string_text(engine, string);
  bool utf8 = builtin_variant(callee) == CODING_UTF8;
  StringBuilder builder = {engine};
  uint32_t copied = 0;
  uint32_t end = 0;
  for (int32_t start; (start = text_find(text, TEXT("%"), end)) >= 0;) {
    end = start;
    int32_t character = (utf8 ? read_utf8_escape : read_unit_escape)(text, &end);
    if (character < 0 && utf8) return throw_malformed(engine);
    if (character < 0 || unit_is_one_of(character, kept_by(callee))) continue;
    string_builder_append_text(&builder, text_slice(text, copied, start));
    string_builder_append_code_point(&builder, character);
    copied = end;
  }
  return finish(&builder, string, copied);
}

#define CODER(name, code, coding, kept)                                                     \
  {                                                                                         \
    .function = { {code}, name, MEMBER_METHOD, PROPERTY_HIDDEN, 1, coding, .text = (kept) } \
  }

const IntrinsicSpec encode_uri_function_spec =
    CODER("encodeURI", encode, CODING_UTF8, URI_MARKS URI_RESERVED);
const IntrinsicSpec encode_uri_component_function_spec =
    CODER("encodeURIComponent", encode, CODING_UTF8, URI_MARKS);
const IntrinsicSpec escape_function_spec = CODER("escape", encode, CODING_UNITS, "@*_+-./");
const IntrinsicSpec decode_uri_function_spec = CODER("decodeURI", decode, CODING_UTF8, URI_RESERVED);
const IntrinsicSpec decode_uri_component_function_spec = CODER("decodeURIComponent", decode, CODING_UTF8, "");
const IntrinsicSpec unescape_function_spec = CODER("unescape", decode, CODING_UNITS, "");
