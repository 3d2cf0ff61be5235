// Tokens, as ranges of the source.
#pragma once

#include "support/base.h"

typedef enum TokenKind : uint8_t {
#define TOKEN(kind) TOKEN_##kind,
#define WORD(kind, spelling) TOKEN_##kind,
#define BINARY(kind, op, precedence) TOKEN(kind)
#define ASSIGNMENT(kind, op) TOKEN(kind)
#include "frontend/lexer/tokens.def"
#undef TOKEN
#undef WORD
#undef BINARY
#undef ASSIGNMENT
  TOKEN_COUNT,
  TOKEN_FIRST_RESTRICTED = TOKEN_ARGUMENTS,
  TOKEN_FIRST_STRICT_RESERVED = TOKEN_YIELD,
  TOKEN_FIRST_KEYWORD = TOKEN_BREAK,
  TOKEN_WORD_COUNT = TOKEN_END,
} TokenKind;

typedef struct Token {
  TokenKind kind;
  bool after_newline;
  bool has_escape; // Of a string. Of a number, that it starts with a zero that strict code forbids.
  uint32_t start;
  uint32_t end;
  union {
    struct Name *name; // Of a word or a private name.
    const char *error; // Of an illegal token.
  };
} Token;

// Whether it can be an identifier in some code.
static inline bool token_is_identifier(TokenKind kind) {
  return kind < TOKEN_FIRST_KEYWORD;
}
// An IdentifierName.
static inline bool token_is_word(TokenKind kind) {
  return kind <= TOKEN_ESCAPED_KEYWORD;
}
static inline bool token_is_assignment(TokenKind kind) {
  return kind >= TOKEN_ASSIGN;
}
