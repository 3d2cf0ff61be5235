// YAML as a tree of strings, lists and mappings, with the checks that a reader of one needs. The first fault
// is reported with its line, and jumps to `failure`, so all that a reader allocates must be in an arena.
#pragma once

#include "feedback/storage/names.h"

#include <setjmp.h>

typedef enum ItemKind : uint8_t { ITEM_SCALAR, ITEM_LIST, ITEM_MAPPING } ItemKind;

typedef struct Item {
  const char *key;  // In a mapping.
  const char *text; // Of a scalar.
  struct Item *first;
  struct Item *next;
  uint32_t line;
  ItemKind kind;
  bool is_used; // By item_field, so that item_finish can tell a mistyped field.
} Item;

typedef struct Document {
  const char *path;
  Buffer *error;
  Arena arena;
  jmp_buf failure;
} Document;

// NULL on failure, without a jump. Aliases and deep nesting are refused, so the tree is as small as the text.
Item *document_parse(Document *document, const char *text, size_t size);
[[noreturn]] void document_fail(Document *document, const Item *item, const char *format, ...) PRINTF_LIKE(3);

// The first member of a list or mapping. An absent or empty item has none.
Item *item_members(Document *document, const Item *item, ItemKind kind);
// NULL if the mapping has no such field.
Item *item_field(Document *document, const Item *mapping, const char *key);
Item *item_required_field(Document *document, const Item *mapping, const char *key);
// Fails if the mapping has a field that nobody asked for, or one twice.
void item_finish(Document *document, const Item *mapping);

// An absent item gives NULL, 0 or false.
const char *item_string(Document *document, const Item *item);
uint64_t item_number(Document *document, const Item *item, uint64_t limit);
bool item_flag(Document *document, const Item *item);
uint32_t item_word(Document *document, const Item *item, const Vocabulary *vocabulary);
// "first|second", or "none".
uint32_t item_set(Document *document, const Item *item, const Vocabulary *vocabulary);
