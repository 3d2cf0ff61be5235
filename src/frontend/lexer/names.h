// Interned identifiers and strings. Within one script, equal texts are one Name, which lives as long
// as the script does.
#pragma once

#include "frontend/lexer/token.h"
#include "support/map.h"
#include "support/text.h"

// Up to fifteen bytes and their count, which together are all of a short name. Zero for any other.
typedef struct ShortName {
  uint64_t low;
  uint64_t high;
} ShortName;

enum { LONGEST_SHORT_NAME = 15 };

typedef struct Name {
  ShortName packed;
  Text text;                // Wide only if it has to be.
  TokenKind keyword;        // What this word is when it is written without escapes.
  bool is_synthetic;        // `this`, a private name or a name of the compiler's own: no object can bind it.
  bool is_declared_global;  // By this script, so that it cannot be deleted.
  uint32_t mark;            // Scratch space for the scope analysis.
  struct Variable *binding; // While parsing, the innermost open declaration.
} Name;

// The hash is kept here so that probing and growing touch no Name.
typedef struct NameEntry {
  Name *name;
  uint32_t hash;
} NameEntry;

typedef struct NameTable {
  Arena arena;
  NameEntry *entries;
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

// Reads sixteen bytes, however few of them count.
ALWAYS_INLINE ShortName short_name_of(const uint8_t *bytes, uint32_t length) {
  unsigned __int128 packed;
  memcpy(&packed, bytes, sizeof(packed));
  packed &= ((unsigned __int128)1 << (8 * length)) - 1;
  return (ShortName){(uint64_t)packed, (uint64_t)(packed >> 64) | (uint64_t)length << 56};
}

ALWAYS_INLINE uint32_t short_name_hash(ShortName name) {
  return (uint32_t)hash_combine(name.low, name.high);
}

// names_intern for a word in the padded source, which is most of the work of scanning.
ALWAYS_INLINE Name *names_intern_word(NameTable *table, const uint8_t *bytes, uint32_t length) {
  if (length <= LONGEST_SHORT_NAME) {
    ShortName packed = short_name_of(bytes, length);
    uint32_t index = short_name_hash(packed);
    for (Name *name; (name = table->entries[index & (table->capacity - 1)].name); index++)
      if (name->packed.low == packed.low && name->packed.high == packed.high) return name;
  }
  return names_intern(table, (Text){bytes, length, false}, true);
}
