// Each scan_ function gets the first byte of a token, sets the token's kind and returns its end.
#include "frontend/lexer/lexer.h"

#include "support/unicode.h"

static const char invalid_token[] = "Invalid or unexpected token";

static const uint8_t *illegal(Token *token, const uint8_t *cursor, const char *error) {
  token->kind = TOKEN_ILLEGAL;
  token->error = error;
  return cursor;
}

static bool at_end(const Lexer *lexer, const uint8_t *cursor) {
  return cursor >= lexer->source + lexer->size;
}

static bool at_newline(const uint8_t *cursor) {
  return *cursor == '\n' || *cursor == '\r' || lexer_at_wide_newline(cursor);
}

static bool is_digit(uint8_t byte) {
  return byte - (uint32_t)'0' < 10;
}

static bool is_word_start(uint8_t byte) {
  return (byte | 0x20U) - 'a' < 26 || byte == '_' || byte == '$';
}

// Runs of bytes are searched sixteen at a time, which the padding after the source allows.
typedef uint8_t Bytes __attribute__((ext_vector_type(16), aligned(1)));
typedef char Matches __attribute__((ext_vector_type(16)));
typedef bool Bits __attribute__((ext_vector_type(16)));

ALWAYS_INLINE uint16_t bits_of(Matches matches) {
  return __builtin_bit_cast(uint16_t, __builtin_convertvector(matches, Bits));
}

ALWAYS_INLINE const uint8_t *skip_ascii_word(const uint8_t *cursor) {
  for (;; cursor += sizeof(Bytes)) {
    Bytes bytes = *(const Bytes *)cursor;
    uint16_t others =
        bits_of(((bytes | 0x20) - 'a' >= 26) & (bytes - '0' >= 10) & (bytes != '_') & (bytes != '$'));
    if (others) return cursor + __builtin_ctz(others);
  }
}

ALWAYS_INLINE const uint8_t *skip_spaces(const uint8_t *cursor) {
  for (;; cursor += sizeof(Bytes)) {
    uint16_t others = bits_of(*(const Bytes *)cursor != ' ');
    if (others) return cursor + __builtin_ctz(others);
  }
}

// Stops at either byte, and at what may be a line's or the source's end.
ALWAYS_INLINE const uint8_t *skip_plain_text(const uint8_t *cursor, uint8_t first, uint8_t second) {
  for (;; cursor += sizeof(Bytes)) {
    Bytes bytes = *(const Bytes *)cursor;
    uint16_t stops = bits_of((bytes == first) | (bytes == second) | (bytes <= '\r'));
    if (stops) return cursor + __builtin_ctz(stops);
  }
}

static const uint8_t *skip_line(const Lexer *lexer, const uint8_t *cursor) {
  for (;; cursor++) {
    cursor = skip_plain_text(cursor, 0xe2, '\n');
    if (at_newline(cursor) || at_end(lexer, cursor)) return cursor;
  }
}

// NULL if the comment does not end.
static const uint8_t *skip_block_comment(const Lexer *lexer, Token *token, const uint8_t *cursor) {
  for (;; cursor++) {
    cursor = skip_plain_text(cursor, '*', 0xe2);
    if (cursor[0] == '*' && cursor[1] == '/') return cursor + 2;
    if (at_end(lexer, cursor)) return NULL;
    if (at_newline(cursor)) token->after_newline = true;
  }
}

// A word with escapes or characters outside ASCII. A private name's `#` is part of it.
static COLD const uint8_t *scan_unusual_word(Lexer *lexer, Token *token, const uint8_t *cursor) {
  lexer->units.count = 0;
  if (*cursor == '#') lexer_append_code_point(lexer, *cursor++);
  bool has_escape = false;
  for (bool first = true;; first = false) {
    const uint8_t *next = cursor;
    int32_t code_point = (int32_t)lexer_read_code_point(lexer, &next);
    bool is_escape = code_point == '\\';
    if (is_escape) {
      if (*next++ != 'u') return illegal(token, cursor + 1, invalid_token);
      code_point = lexer_read_unicode_escape(&next);
      if (code_point == INVALID_ESCAPE) return illegal(token, next, "Invalid Unicode escape sequence");
      if (code_point == UNDEFINED_CODE_POINT) return illegal(token, next, "Undefined Unicode code-point");
    }
    if (!(first ? unicode_is_identifier_start(code_point) : unicode_is_identifier_part(code_point))) {
      if (first || is_escape) return illegal(token, next, invalid_token);
      break;
    }
    has_escape |= is_escape;
    lexer_append_code_point(lexer, code_point);
    cursor = next;
  }
  token->name = lexer_intern_units(lexer);
  token->kind = token->name->keyword;
  if (has_escape) token->kind = token_is_identifier(token->kind) ? TOKEN_IDENTIFIER : TOKEN_ESCAPED_KEYWORD;
  return cursor;
}

ALWAYS_INLINE const uint8_t *scan_word(Lexer *lexer, Token *token, const uint8_t *start) {
  const uint8_t *end = skip_ascii_word(start + 1);
  if (UNLIKELY(*end == '\\' || *end >= 0x80)) return scan_unusual_word(lexer, token, start);
  token->name = names_intern_word(lexer->names, start, (uint32_t)(end - start));
  token->kind = token->name->keyword;
  return end;
}

static NEVER_INLINE const uint8_t *scan_private_name(Lexer *lexer, Token *token, const uint8_t *start) {
  const uint8_t *end =
      is_word_start(start[1]) ? scan_word(lexer, token, start) : scan_unusual_word(lexer, token, start);
  if (token->kind == TOKEN_ILLEGAL) return end;
  token->kind = TOKEN_PRIVATE_NAME;
  token->name->is_synthetic = true;
  return end;
}

// One or more digits, with single separators between them.
static const uint8_t *scan_digits(Token *token, const uint8_t *cursor, uint32_t radix) {
  if (lexer_digit_value(*cursor) >= radix) return illegal(token, cursor, invalid_token);
  for (;;) {
    while (lexer_digit_value(*cursor) < radix) cursor++;
    if (*cursor != '_') return cursor;
    if (*++cursor == '_')
      return illegal(token, cursor, "Only one underscore is allowed as numeric separator");
    if (lexer_digit_value(*cursor) >= radix)
      return illegal(token, cursor, "Numeric separators are not allowed at the end of numeric literals");
  }
}

static const uint8_t *scan_fraction_and_exponent(Token *token, const uint8_t *cursor) {
  if (*cursor == '.') cursor = is_digit(cursor[1]) ? scan_digits(token, cursor + 1, 10) : cursor + 1;
  if ((*cursor | 0x20) != 'e' || token->kind == TOKEN_ILLEGAL) return cursor;
  cursor += cursor[1] == '+' || cursor[1] == '-' ? 2 : 1;
  return scan_digits(token, cursor, 10);
}

// Annex B: octal if all its digits are, and otherwise decimal.
static const uint8_t *scan_number_with_leading_zero(Token *token, const uint8_t *cursor) {
  token->has_escape = true;
  bool is_octal = true;
  for (; is_digit(*cursor); cursor++) is_octal &= *cursor < '8';
  return is_octal ? cursor : scan_fraction_and_exponent(token, cursor);
}

static NEVER_INLINE const uint8_t *scan_number(const Lexer *lexer, Token *token, const uint8_t *cursor) {
  token->kind = TOKEN_NUMBER;
  uint32_t radix = lexer_radix_of_prefix(cursor);
  if (cursor[0] == '0' && cursor[1] == '_')
    return illegal(token, cursor + 2, "Numeric separator can not be used after leading 0.");
  if (cursor[0] == '0' && is_digit(cursor[1])) {
    cursor = scan_number_with_leading_zero(token, cursor);
  } else {
    if (*cursor != '.') cursor = scan_digits(token, radix == 10 ? cursor : cursor + 2, radix);
    if (token->kind == TOKEN_ILLEGAL) return cursor;
    if (*cursor == 'n') {
      token->kind = TOKEN_BIGINT;
      cursor++;
    } else if (radix == 10) {
      cursor = scan_fraction_and_exponent(token, cursor);
    }
  }
  if (token->kind == TOKEN_ILLEGAL) return cursor;
  const uint8_t *next = cursor;
  bool runs_on = *cursor >= 0x80 ? unicode_is_identifier_start(lexer_read_code_point(lexer, &next))
                                 : is_word_start(*cursor) || is_digit(*cursor) || *cursor == '\\';
  return runs_on ? illegal(token, cursor, invalid_token) : cursor;
}

static NEVER_INLINE const uint8_t *scan_string(const Lexer *lexer, Token *token, const uint8_t *cursor) {
  uint8_t quote = *cursor;
  token->kind = TOKEN_STRING;
  for (;;) {
    cursor = skip_plain_text(cursor + 1, quote, '\\');
    if (*cursor == quote) return cursor + 1;
    if (*cursor == '\n' || *cursor == '\r' || at_end(lexer, cursor))
      return illegal(token, MIN(cursor, lexer->source + lexer->size), invalid_token);
    if (*cursor != '\\') continue;
    token->has_escape = true;
    cursor += cursor[1] == '\r' && cursor[2] == '\n' ? 2 : 1;
  }
}

static NEVER_INLINE const uint8_t *scan_template(const Lexer *lexer, Token *token, const uint8_t *cursor) {
  for (cursor++; !at_end(lexer, cursor); cursor += *cursor == '\\' ? 2 : 1) {
    if (cursor[0] == '`') {
      token->kind = TOKEN_TEMPLATE_TAIL;
      return cursor + 1;
    }
    if (cursor[0] == '$' && cursor[1] == '{') {
      token->kind = TOKEN_TEMPLATE_SPAN;
      return cursor + 2;
    }
  }
  return illegal(token, lexer->source + lexer->size, "Unexpected end of input");
}

ALWAYS_INLINE const uint8_t *punctuator(Token *token, const uint8_t *end, TokenKind kind) {
  token->kind = kind;
  return end;
}

// An operator that ends at `end`, unless a `=` follows.
ALWAYS_INLINE const uint8_t *or_with_equals(Token *token, const uint8_t *end, TokenKind plain,
                                            TokenKind longer) {
  return *end == '=' ? punctuator(token, end + 1, longer) : punctuator(token, end, plain);
}

ALWAYS_INLINE const uint8_t *scan_operator(Token *token, const uint8_t *start) {
  const uint8_t *next = start + 1;
  bool doubled = *next == *start;
  switch (*start) {
  case '=':
    if (*next == '>') return punctuator(token, next + 1, TOKEN_ARROW);
    if (!doubled) return punctuator(token, next, TOKEN_ASSIGN);
    return or_with_equals(token, next + 1, TOKEN_EQUAL, TOKEN_STRICT_EQUAL);
  case '!':
    if (*next != '=') return punctuator(token, next, TOKEN_BANG);
    return or_with_equals(token, next + 1, TOKEN_NOT_EQUAL, TOKEN_STRICT_NOT_EQUAL);
  case '+':
    if (doubled) return punctuator(token, next + 1, TOKEN_PLUS_PLUS);
    return or_with_equals(token, next, TOKEN_PLUS, TOKEN_PLUS_ASSIGN);
  case '-':
    if (doubled) return punctuator(token, next + 1, TOKEN_MINUS_MINUS);
    return or_with_equals(token, next, TOKEN_MINUS, TOKEN_MINUS_ASSIGN);
  case '*':
    if (doubled) return or_with_equals(token, next + 1, TOKEN_STAR_STAR, TOKEN_STAR_STAR_ASSIGN);
    return or_with_equals(token, next, TOKEN_STAR, TOKEN_STAR_ASSIGN);
  case '&':
    if (doubled) return or_with_equals(token, next + 1, TOKEN_AND, TOKEN_AND_ASSIGN);
    return or_with_equals(token, next, TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN);
  case '|':
    if (doubled) return or_with_equals(token, next + 1, TOKEN_OR, TOKEN_OR_ASSIGN);
    return or_with_equals(token, next, TOKEN_BAR, TOKEN_BAR_ASSIGN);
  case '<':
    if (doubled) return or_with_equals(token, next + 1, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN);
    return or_with_equals(token, next, TOKEN_LESS, TOKEN_LESS_EQUAL);
  case '>':
    if (!doubled) return or_with_equals(token, next, TOKEN_GREATER, TOKEN_GREATER_EQUAL);
    if (next[1] != '>') return or_with_equals(token, next + 1, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN);
    return or_with_equals(token, next + 2, TOKEN_SHIFT_RIGHT_LOGICAL, TOKEN_SHIFT_RIGHT_LOGICAL_ASSIGN);
  case '?':
    if (doubled) return or_with_equals(token, next + 1, TOKEN_NULLISH, TOKEN_NULLISH_ASSIGN);
    if (*next == '.' && !is_digit(next[1])) return punctuator(token, next + 1, TOKEN_QUESTION_DOT);
    return punctuator(token, next, TOKEN_QUESTION);
  case '/': return or_with_equals(token, next, TOKEN_SLASH, TOKEN_SLASH_ASSIGN);
  case '%': return or_with_equals(token, next, TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN);
  case '^': return or_with_equals(token, next, TOKEN_CARET, TOKEN_CARET_ASSIGN);
  case '~': return punctuator(token, next, TOKEN_TILDE);
  default: return illegal(token, next, invalid_token);
  }
}

static bool at_html_comment(const Lexer *lexer, const uint8_t *cursor, bool starts_line) {
  if (*cursor == '<') return memcmp(cursor, "<!--", 4) == 0 && lexer->allows_html_comments;
  return starts_line && memcmp(cursor, "-->", 3) == 0 && lexer->allows_html_comments;
}

// The end of the white space outside ASCII that is at the cursor, or NULL.
static COLD const uint8_t *skip_wide_space(const Lexer *lexer, Token *token, const uint8_t *cursor) {
  if (lexer_at_wide_newline(cursor)) token->after_newline = true;
  return unicode_is_space(lexer_read_code_point(lexer, &cursor)) ? cursor : NULL;
}

static void scan(Lexer *lexer, Token *token, uint32_t position, bool starts_line) {
  const uint8_t *cursor = lexer->source + position;
  const uint8_t *end = NULL;
  token->after_newline = starts_line;
  token->has_escape = false;
  for (;;) {
    cursor += *cursor == ' ';
    switch (*cursor) {
    case '\n':
    case '\r':
      token->after_newline = true;
      cursor = skip_spaces(cursor + 1);
      continue;
    case ' ':
    case '\t':
    case '\v':
    case '\f': cursor++; continue;
    case 'a' ... 'z':
    case 'A' ... 'Z':
    case '_':
    case '$': end = scan_word(lexer, token, cursor); break;
    case '(': end = punctuator(token, cursor + 1, TOKEN_LEFT_PAREN); break;
    case ')': end = punctuator(token, cursor + 1, TOKEN_RIGHT_PAREN); break;
    case '[': end = punctuator(token, cursor + 1, TOKEN_LEFT_BRACKET); break;
    case ']': end = punctuator(token, cursor + 1, TOKEN_RIGHT_BRACKET); break;
    case '{': end = punctuator(token, cursor + 1, TOKEN_LEFT_BRACE); break;
    case '}': end = punctuator(token, cursor + 1, TOKEN_RIGHT_BRACE); break;
    case ';': end = punctuator(token, cursor + 1, TOKEN_SEMICOLON); break;
    case ',': end = punctuator(token, cursor + 1, TOKEN_COMMA); break;
    case ':': end = punctuator(token, cursor + 1, TOKEN_COLON); break;
    case '.':
      if (is_digit(cursor[1]))
        end = scan_number(lexer, token, cursor);
      else if (cursor[1] == '.' && cursor[2] == '.')
        end = punctuator(token, cursor + 3, TOKEN_ELLIPSIS);
      else
        end = punctuator(token, cursor + 1, TOKEN_DOT);
      break;
    case '0' ... '9': end = scan_number(lexer, token, cursor); break;
    case '"':
    case '\'': end = scan_string(lexer, token, cursor); break;
    case '`': end = scan_template(lexer, token, cursor); break;
    case '#': end = scan_private_name(lexer, token, cursor); break;
    case '\\': end = scan_unusual_word(lexer, token, cursor); break;
    case '/':
      if (cursor[1] != '/' && cursor[1] != '*') {
        end = scan_operator(token, cursor);
        break;
      }
      end = cursor[1] == '/' ? skip_line(lexer, cursor + 2) : skip_block_comment(lexer, token, cursor + 2);
      if (!end) {
        end = illegal(token, cursor + 2, invalid_token);
        break;
      }
      cursor = end;
      continue;
    case '<':
    case '-':
      if (UNLIKELY(at_html_comment(lexer, cursor, token->after_newline))) {
        cursor = skip_line(lexer, cursor);
        continue;
      }
      end = scan_operator(token, cursor);
      break;
    case 0:
      end = at_end(lexer, cursor) ? punctuator(token, cursor, TOKEN_END)
                                  : illegal(token, cursor + 1, invalid_token);
      break;
    case 0x80 ... 0xff:
      end = skip_wide_space(lexer, token, cursor);
      if (end) {
        cursor = end;
        continue;
      }
      end = scan_unusual_word(lexer, token, cursor);
      break;
    default: end = scan_operator(token, cursor); break;
    }
    token->start = (uint32_t)(cursor - lexer->source);
    token->end = (uint32_t)(end - lexer->source);
    return;
  }
}

void lexer_start(Lexer *lexer, bool skips_byte_order_mark) {
  const uint8_t *cursor = lexer->source;
  if (skips_byte_order_mark && memcmp(cursor, "\xef\xbb\xbf", 3) == 0) cursor += 3;
  if (cursor[0] == '#' && cursor[1] == '!') cursor = skip_line(lexer, cursor);
  scan(lexer, &lexer->token, (uint32_t)(cursor - lexer->source), true);
}

void lexer_advance(Lexer *lexer) {
  lexer->previous_start = lexer->token.start;
  lexer->previous_end = lexer->token.end;
  scan(lexer, &lexer->token, lexer->token.end, false);
}

void lexer_seek(Lexer *lexer, uint32_t position) {
  lexer->token.start = position ? position - 1 : 0;
  lexer->token.end = position;
  lexer_advance(lexer);
}

Token lexer_peek(Lexer *lexer, const Token *token) {
  Token next;
  scan(lexer, &next, token->end, false);
  return next;
}

bool lexer_sees_arrow(const Lexer *lexer) {
  const uint8_t *cursor = lexer->source + lexer->token.end;
  if (lexer->token.kind == TOKEN_LEFT_PAREN) {
    cursor = skip_ascii_word(cursor);
    while (*cursor == ',') cursor = skip_ascii_word(cursor + 1 + (cursor[1] == ' '));
    if (*cursor++ != ')') return false;
  }
  cursor += *cursor == ' ';
  return cursor[0] == '=' && cursor[1] == '>';
}

void lexer_continue_template(Lexer *lexer) {
  Token *token = &lexer->token;
  token->end = (uint32_t)(scan_template(lexer, token, lexer->source + token->start) - lexer->source);
}

bool lexer_scan_regexp(Lexer *lexer, Name **pattern, Name **flags) {
  const uint8_t *cursor = lexer->source + lexer->token.start + 1;
  for (bool in_class = false; in_class || *cursor != '/'; cursor++) {
    if (*cursor == '\\')
      cursor++;
    else if (*cursor == '[' || *cursor == ']')
      in_class = *cursor == '[';
    if (at_newline(cursor) || at_end(lexer, cursor)) return false;
  }
  uint32_t slash = (uint32_t)(cursor++ - lexer->source);
  for (const uint8_t *next = cursor; unicode_is_identifier_part(lexer_read_code_point(lexer, &next));)
    cursor = next;
  lexer->token.end = (uint32_t)(cursor - lexer->source);
  *pattern = lexer_raw_text(lexer, lexer->token.start + 1, slash);
  *flags = lexer_raw_text(lexer, slash + 1, lexer->token.end);
  return true;
}
