// Interned identifiers and strings. Within one script, equal texts are one Name, which lives as long
// as the script does.
#pragma once

#include "support/text.h"

typedef struct Name {
  Text text; // Wide only if it has to be.
  uint32_t hash;
  uint8_t keyword;          // The TokenKind of this word when it is written without escapes.
  bool is_synthetic;        // `this`, a private name or a name of the compiler's own: no object can bind it.
  uint32_t mark;            // Scratch space for the scope analysis.
  struct Variable *binding; // While parsing, the innermost open declaration.
} Name;

typedef struct NameTable {
  Arena arena;
  struct NameEntry *entries;
  uint32_t count;
  uint32_t capacity;
} NameTable;

// With `borrow`, the text outlives the table and is not copied.
Name *names_intern(NameTable *table, Text text, bool borrow);
void names_free(NameTable *table);
