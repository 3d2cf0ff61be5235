// Single characters, however they are spelled, and group names.
#include "frontend/regexp/parser.h"
#include "support/number.h"

uint32_t regexp_read_character(RegexpParser *parser) {
  if (regexp_peek(parser) == REGEXP_END) return 0;
  if (parser->unicode) return text_next_code_point(parser->pattern, &parser->cursor);
  return text_at(parser->pattern, parser->cursor++);
}

static bool read_hex(RegexpParser *parser, uint32_t count, uint32_t *value) {
  *value = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t digit = number_digit_value(regexp_peek_at(parser, i));
    if (digit >= 16) return false;
    *value = *value * 16 + digit;
  }
  parser->cursor += count;
  return true;
}

// RegExpUnicodeEscapeSequence, after its `u`.
static bool read_unicode_escape(RegexpParser *parser, bool unicode, uint32_t *value) {
  uint32_t next;
  if (unicode && regexp_accept(parser, '{')) {
    if (!read_hex(parser, 1, value)) return false;
    while (*value <= UNICODE_LAST && read_hex(parser, 1, &next)) *value = *value * 16 + next;
    return *value <= UNICODE_LAST && regexp_accept(parser, '}');
  }
  if (!read_hex(parser, 4, value)) return false;
  if (!unicode || !unicode_is_lead(*value)) return true;
  uint32_t start = parser->cursor;
  if (regexp_accept(parser, '\\') && regexp_accept(parser, 'u') && read_hex(parser, 4, &next) &&
      unicode_is_trail(next))
    *value = unicode_join(*value, next);
  else
    parser->cursor = start;
  return true;
}

// Refuses an escape that only Annex B allows.
static uint32_t legacy_only(RegexpParser *parser, uint32_t character, const char *error) {
  if (parser->unicode) regexp_fail(parser, error);
  return character;
}

static uint32_t read_control_escape(RegexpParser *parser, bool in_class) {
  uint32_t letter = regexp_peek(parser);
  if ((letter | 0x20) - 'a' < 26 || (in_class && !parser->unicode && (letter - '0' < 10 || letter == '_'))) {
    parser->cursor++;
    return letter % 32;
  }
  parser->cursor--;
  return legacy_only(parser, '\\', "Invalid Unicode escape");
}

static uint32_t read_octal_escape(RegexpParser *parser, uint32_t value, bool in_class) {
  if (value == 0 && number_digit_value(regexp_peek(parser)) >= 10) return 0;
  for (int i = 0; i < 2 && value < 32 && number_digit_value(regexp_peek(parser)) < 8; i++)
    value = value * 8 + regexp_read_character(parser) - '0';
  return legacy_only(parser, value, in_class ? "Invalid class escape" : "Invalid decimal escape");
}

uint32_t regexp_read_character_escape(RegexpParser *parser, bool in_class) {
  if (regexp_peek(parser) == REGEXP_END) regexp_fail(parser, "\\ at end of pattern");
  uint32_t letter = regexp_read_character(parser);
  uint32_t value;
  switch (letter) {
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'v': return '\v';
  case 'c': return read_control_escape(parser, in_class);
  case 'x': return read_hex(parser, 2, &value) ? value : legacy_only(parser, letter, "Invalid escape");
  case 'u':
    if (read_unicode_escape(parser, parser->unicode, &value)) return value;
    return legacy_only(parser, letter, "Invalid Unicode escape");
  case 'k':
    if (parser->has_names) regexp_fail(parser, "Invalid escape");
    break;
  default: break;
  }
  if (letter - '0' < 8) return read_octal_escape(parser, letter - '0', in_class);
  const char *in_classes = parser->flags & REGEXP_UNICODE_SETS ? "&-!#%,:;<=>@`~" : "-";
  if (unit_is_one_of(letter, "^$\\.*+?()[]{}|/") || (in_class && unit_is_one_of(letter, in_classes)))
    return letter;
  return legacy_only(parser, letter, "Invalid escape");
}

Text regexp_read_group_name(RegexpParser *parser) {
  VECTOR(uint16_t) name = {};
  while (!parser->error && (name.count == 0 || !regexp_accept(parser, '>'))) {
    uint32_t character = 0;
    if (regexp_peek_at(parser, 1) == 'u' && regexp_accept(parser, '\\')) {
      parser->cursor++;
      if (!read_unicode_escape(parser, true, &character)) regexp_fail(parser, "Invalid Unicode escape");
    } else if (regexp_peek(parser) != REGEXP_END) {
      character = text_next_code_point(parser->pattern, &parser->cursor);
    }
    if (!(name.count ? unicode_is_identifier_part : unicode_is_identifier_start)(character))
      regexp_fail(parser, "Invalid capture group name");
    if (character > 0xffff) VECTOR_PUSH_IN(parser->arena, &name, unicode_lead_of(character));
    VECTOR_PUSH_IN(parser->arena, &name, character > 0xffff ? unicode_trail_of(character) : character);
  }
  return (Text){name.items, name.count, true};
}
