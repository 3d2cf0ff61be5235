// Interned identifiers and strings. Within one script, equal texts are one Name, which lives as long
// as the script does.
#pragma once

#include "frontend/lexer/token.h"
#include "support/text.h"

typedef struct Name {
  Text text; // Wide only if it has to be.
  uint32_t hash;
  TokenKind keyword;        // What this word is when it is written without escapes.
  bool is_synthetic;        // `this`, a private name or a name of the compiler's own: no object can bind it.
  uint32_t mark;            // Scratch space for the scope analysis.
  struct Variable *binding; // While parsing, the innermost open declaration.
} Name;

typedef struct NameTable {
  Arena arena;
  struct NameEntry *entries;
  uint32_t count;
  uint32_t capacity;
  Name *words[TOKEN_WORD_COUNT];
} NameTable;

void names_initialize(NameTable *table);
// With `borrow`, the text outlives the table and need not be copied.
Name *names_intern(NameTable *table, Text text, bool borrow);
// The prefix, which is ASCII, followed by the text.
Name *names_join(NameTable *table, const char *prefix, Text text);
// The name of a synthetic variable, made different from its kin by a source position.
Name *names_numbered(NameTable *table, const char *prefix, uint32_t position);
void names_free(NameTable *table);
