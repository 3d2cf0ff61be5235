// The values of number, string and template tokens, which are worked out only when they are wanted.
#include "frontend/lexer/lexer.h"

#include "support/number.h"

#include <utf8proc.h>

uint32_t lexer_read_code_point(const Lexer *lexer, const uint8_t **cursor) {
  if (**cursor < 0x80) return *(*cursor)++;
  const uint8_t *bytes = *cursor;
  // Unlike UTF-8 proper, source may hold a lone surrogate.
  if (bytes[0] == 0xed && (bytes[1] & 0xe0) == 0xa0 && (bytes[2] & 0xc0) == 0x80) {
    *cursor += 3;
    return 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
  }
  utf8proc_int32_t code_point;
  utf8proc_ssize_t size = utf8proc_iterate(bytes, lexer->source + lexer->size - bytes, &code_point);
  *cursor += size > 0 ? size : 1;
  return size > 0 ? (uint32_t)code_point : 0xfffd;
}

void lexer_append_code_point(Lexer *lexer, uint32_t code_point) {
  if (code_point > 0xffff) {
    VECTOR_PUSH(&lexer->units, (uint16_t)(0xd800 + ((code_point - 0x10000) >> 10)));
    code_point = 0xdc00 + (code_point & 0x3ff);
  }
  VECTOR_PUSH(&lexer->units, (uint16_t)code_point);
}

Name *lexer_intern_units(Lexer *lexer) {
  if (!lexer->units.count) return names_intern(lexer->names, TEXT(""), true);
  return names_intern(lexer->names, (Text){lexer->units.items, lexer->units.count, true}, false);
}

static int32_t read_hex_digits(const uint8_t **cursor, int count) {
  int32_t value = 0;
  for (; count; count--, (*cursor)++) {
    if (lexer_digit_value(**cursor) >= 16) return INVALID_ESCAPE;
    value = value * 16 + (int32_t)lexer_digit_value(**cursor);
  }
  return value;
}

int32_t lexer_read_unicode_escape(const uint8_t **cursor) {
  if (**cursor != '{') return read_hex_digits(cursor, 4);
  (*cursor)++;
  int32_t value = 0;
  do {
    int32_t digit = read_hex_digits(cursor, 1);
    if (digit < 0) return INVALID_ESCAPE;
    value = value * 16 + digit;
    if (value > 0x10ffff) return UNDEFINED_CODE_POINT;
  } while (**cursor != '}');
  (*cursor)++;
  return value;
}

// The token's bytes up to `end`. They are valid until the scratch space is next used.
static Text without_separators(Lexer *lexer, uint32_t end) {
  uint32_t length = end - lexer->token.start;
  const uint8_t *start = lexer->source + lexer->token.start;
  if (!memchr(start, '_', length)) return (Text){start, length, false};
  while (lexer->units.capacity < length) lexer_append_code_point(lexer, 0);
  uint8_t *digits = (uint8_t *)lexer->units.items;
  uint32_t count = 0;
  for (uint32_t index = 0; index < length; index++)
    if (start[index] != '_') digits[count++] = start[index];
  return (Text){digits, count, false};
}

static bool has_only_digits(Text text, uint32_t radix) {
  for (uint32_t index = 0; index < text.length; index++)
    if (lexer_digit_value((uint8_t)text_at(text, index)) >= radix) return false;
  return true;
}

double lexer_number_value(Lexer *lexer) {
  uint32_t radix = lexer_radix_of_prefix(lexer->source + lexer->token.start);
  Text text = without_separators(lexer, lexer->token.end);
  if (radix != 10) return number_parse_radix(text_slice(text, 2, text.length), (int)radix);
  if (lexer->token.has_escape && has_only_digits(text, 8)) return number_parse_radix(text, 8);
  return number_parse_decimal(text.units, text.length);
}

Name *lexer_bigint_text(Lexer *lexer) {
  return names_intern(lexer->names, without_separators(lexer, lexer->token.end - 1), false);
}

// The name for a range that spells itself, or NULL.
static Name *borrow_plain_text(Lexer *lexer, uint32_t start, uint32_t end, bool allows_backslash) {
  for (uint32_t index = start; index < end; index++) {
    uint8_t byte = lexer->source[index];
    if (byte >= 0x80 || byte == '\r' || (byte == '\\' && !allows_backslash)) return NULL;
  }
  return names_intern(lexer->names, (Text){lexer->source + start, end - start, false}, true);
}

static uint32_t read_character(const Lexer *lexer, const uint8_t **cursor) {
  uint32_t code_point = lexer_read_code_point(lexer, cursor);
  if (code_point != '\r') return code_point;
  *cursor += **cursor == '\n';
  return '\n';
}

Name *lexer_raw_text(Lexer *lexer, uint32_t start, uint32_t end) {
  Name *plain = borrow_plain_text(lexer, start, end, true);
  if (plain) return plain;
  lexer->units.count = 0;
  for (const uint8_t *cursor = lexer->source + start; cursor < lexer->source + end;)
    lexer_append_code_point(lexer, read_character(lexer, &cursor));
  return lexer_intern_units(lexer);
}

enum { NO_CHARACTER = -3 };

// The first digit has been read.
static int32_t read_digit_escape(const uint8_t **cursor, int32_t first, bool in_template,
                                 const char **error) {
  if (first == '0' && lexer_digit_value(**cursor) >= 10) return 0;
  if (first >= '8') {
    *error = in_template ? "\\8 and \\9 are not allowed in template strings."
                         : "\\8 and \\9 are not allowed in strict mode.";
    return in_template ? INVALID_ESCAPE : first;
  }
  *error = in_template ? "Octal escape sequences are not allowed in template strings"
                       : "Octal escape sequences are not allowed in strict mode.";
  if (in_template) return INVALID_ESCAPE;
  int32_t value = first - '0';
  for (int more = first < '4' ? 2 : 1; more && lexer_digit_value(**cursor) < 8; more--)
    value = value * 8 + (*(*cursor)++ - '0');
  return value;
}

// Reads what follows a backslash. A negative result other than NO_CHARACTER comes with an error.
static int32_t read_escape(const Lexer *lexer, const uint8_t **cursor, bool in_template, const char **error) {
  int32_t value = (int32_t)read_character(lexer, cursor);
  switch (value) {
  case '\n':
  case 0x2028:
  case 0x2029: return NO_CHARACTER;
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'v': return '\v';
  case '0' ... '9': return read_digit_escape(cursor, value, in_template, error);
  case 'x':
    value = read_hex_digits(cursor, 2);
    if (value < 0) *error = "Invalid hexadecimal escape sequence";
    return value;
  case 'u':
    value = lexer_read_unicode_escape(cursor);
    if (value < 0)
      *error = value == INVALID_ESCAPE ? "Invalid Unicode escape sequence" : "Undefined Unicode code-point";
    return value;
  default: return value;
  }
}

CookedText lexer_cook(Lexer *lexer, uint32_t start, uint32_t end, bool in_template) {
  CookedText result = {borrow_plain_text(lexer, start, end, false)};
  if (result.value) return result;
  lexer->units.count = 0;
  for (const uint8_t *cursor = lexer->source + start; cursor < lexer->source + end;) {
    uint32_t position = (uint32_t)(cursor - lexer->source);
    const char *error = NULL;
    int32_t value = (int32_t)read_character(lexer, &cursor);
    if (value == '\\') value = read_escape(lexer, &cursor, in_template, &error);
    if (value == NO_CHARACTER) continue;
    if (value < 0) return (CookedText){NULL, error, position};
    if (error && !result.error) result = (CookedText){NULL, error, position};
    lexer_append_code_point(lexer, value);
  }
  result.value = lexer_intern_units(lexer);
  return result;
}
