#include "frontend/lexer/names.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 256 };

static NEVER_INLINE void grow(NameTable *table) {
  NameEntry *old = table->entries;
  uint32_t old_capacity = table->capacity;
  table->capacity *= 2;
  table->entries = memory_allocate(table->capacity * sizeof(NameEntry));
  uint32_t mask = table->capacity - 1;
  for (NameEntry *entry = old; entry < old + old_capacity; entry++) {
    if (!entry->name) continue;
    uint32_t index = entry->hash & mask;
    while (table->entries[index].name) index = (index + 1) & mask;
    table->entries[index] = *entry;
  }
  free(old);
}

static bool fits_in_bytes(Text text) {
  for (uint32_t index = 0; index < text.length; index++)
    if (text_at(text, index) > 0xff) return false;
  return true;
}

static Text keep_text(Arena *arena, Text text, bool borrow) {
  if (!text.wide || !fits_in_bytes(text)) return borrow ? text : text_copy(arena, text);
  uint8_t *units = arena_allocate(arena, text.length);
  for (uint32_t index = 0; index < text.length; index++) units[index] = (uint8_t)text_at(text, index);
  return (Text){units, text.length, false};
}

static ShortName pack(Text text) {
  uint8_t bytes[sizeof(ShortName)] = {};
  if (text.length > LONGEST_SHORT_NAME || (text.wide && !fits_in_bytes(text))) return (ShortName){};
  for (uint32_t index = 0; index < text.length; index++) bytes[index] = (uint8_t)text_at(text, index);
  return short_name_of(bytes, text.length);
}

static NEVER_INLINE Name *add(NameTable *table, NameEntry *entry, Text text, uint32_t hash, bool borrow) {
  Name *name = ARENA_NEW(&table->arena, Name);
  name->text = keep_text(&table->arena, text, borrow);
  name->packed = pack(text);
  *entry = (NameEntry){name, hash};
  if (++table->count * 2 > table->capacity) grow(table);
  return name;
}

Name *names_intern(NameTable *table, Text text, bool borrow) {
  ShortName packed = pack(text);
  uint32_t hash = packed.high ? short_name_hash(packed) : (uint32_t)text_hash(text, 0);
  uint32_t mask = table->capacity - 1;
  for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
    NameEntry *entry = &table->entries[index];
    if (!entry->name) return add(table, entry, text, hash, borrow);
    if (entry->hash == hash && text_equals(entry->name->text, text)) return entry->name;
  }
}

Name *names_join(NameTable *table, const char *prefix, Text text) {
  uint32_t prefix_length = (uint32_t)strlen(prefix);
  uint32_t length = prefix_length + text.length;
  uint16_t *units = memory_allocate(length * sizeof(uint16_t));
  for (uint32_t index = 0; index < length; index++)
    units[index] = index < prefix_length ? (uint8_t)prefix[index] : text_at(text, index - prefix_length);
  Name *name = names_intern(table, (Text){units, length, true}, false);
  free(units);
  return name;
}

Name *names_numbered(NameTable *table, const char *prefix, uint32_t position) {
  char digits[16];
  snprintf(digits, sizeof(digits), "%u", position);
  Name *name = names_join(table, prefix, text_from_ascii(digits));
  name->is_synthetic = true;
  return name;
}

void names_initialize(NameTable *table) {
  static const char spellings[TOKEN_WORD_COUNT][14] = {
#define TOKEN(kind)
#define WORD(kind, spelling) [TOKEN_##kind] = {spelling},
#define BINARY(kind, op, precedence)
#define ASSIGNMENT(kind, op)
#include "frontend/lexer/tokens.def"
  };
  table->capacity = FIRST_CAPACITY;
  table->entries = memory_allocate(FIRST_CAPACITY * sizeof(NameEntry));
  for (TokenKind kind = 0; kind < TOKEN_WORD_COUNT; kind++) {
    if (!spellings[kind][0]) continue;
    Name *name = names_intern(table, text_from_ascii(spellings[kind]), true);
    name->keyword = kind;
    name->is_synthetic = kind == TOKEN_THIS || kind > TOKEN_ESCAPED_KEYWORD;
    table->words[kind] = name;
  }
}

void names_free(NameTable *table) {
  arena_free(&table->arena);
  free(table->entries);
}
