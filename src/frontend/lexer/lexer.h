// Splits UTF-8 source into tokens, one at a time. The lexer knows no context: it takes `/` for division
// and `}` for a brace, and the parser has it scan again where they are not. Faults are tokens too.
#pragma once

#include "frontend/lexer/names.h"
#include "support/vector.h"

// The zero bytes that must follow the source, so that scanning needs no bounds checks.
enum { SOURCE_PADDING = 32 };

typedef struct Lexer {
  Token token; // The next one that the parser has not taken.
  const uint8_t *source;
  uint32_t size;
  uint32_t previous_start; // Of the token before.
  uint32_t previous_end;
  bool allows_html_comments;
  NameTable *names;
  VECTOR(uint16_t) units; // Scratch space.
} Lexer;

// Scans the first token, after any hashbang line.
void lexer_start(Lexer *lexer, bool skips_byte_order_mark);
void lexer_advance(Lexer *lexer);
// Continues as if a token had just ended at `position`.
void lexer_seek(Lexer *lexer, uint32_t position);
// The token after `token`.
Token lexer_peek(Lexer *lexer, const Token *token);
// Whether a plain list of arrow parameters and its `=>` start at the token. It may miss one.
bool lexer_sees_arrow(const Lexer *lexer);
// Makes the token, a `}`, the next part of a template.
void lexer_continue_template(Lexer *lexer);
// Extends the token, a `/` or `/=`, over a regular expression. False if that does not end.
bool lexer_scan_regexp(Lexer *lexer, Name **pattern, Name **flags);

// The values of literals.

double lexer_number_value(Lexer *lexer);
// Without separators and the `n`.
Name *lexer_bigint_text(Lexer *lexer);
// The source as it is, except that each line ends with a line feed.
Name *lexer_raw_text(Lexer *lexer, uint32_t start, uint32_t end);

typedef struct CookedText {
  Name *value;       // NULL after a bad escape.
  const char *error; // With a value, what strict code has against it, if anything.
  uint32_t error_position;
} CookedText;

// Resolves the escapes between a string's or a template's delimiters.
CookedText lexer_cook(Lexer *lexer, uint32_t start, uint32_t end, bool in_template);

// Shared by the lexer's own files.

enum { INVALID_ESCAPE = -1, UNDEFINED_CODE_POINT = -2 };

// Reads what follows `\u`. Gives a code point or one of the two values above.
int32_t lexer_read_unicode_escape(const uint8_t **cursor);
uint32_t lexer_read_code_point(const Lexer *lexer, const uint8_t **cursor);
void lexer_append_code_point(Lexer *lexer, uint32_t code_point);
Name *lexer_intern_units(Lexer *lexer);

// 16 or more if it is no hexadecimal digit.
static inline uint32_t lexer_digit_value(uint8_t byte) {
  if (byte - (uint32_t)'0' < 10) return byte - '0';
  return (byte | 0x20U) - 'a' < 6 ? (byte | 0x20U) - 'a' + 10 : 16;
}

// What the letter after a zero says, or else 10.
static inline uint32_t lexer_radix_of_prefix(const uint8_t *number) {
  if (number[0] != '0') return 10;
  uint8_t letter = number[1] | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

// U+2028 or U+2029.
static inline bool lexer_at_wide_newline(const uint8_t *cursor) {
  return cursor[0] == 0xe2 && cursor[1] == 0x80 && (cursor[2] & 0xfe) == 0xa8;
}
