// Hash tables from keys to properties, which keep the order of insertion. Keys never move, so they are
// hashed by their bits, and a lookup reads nothing but the table.
#pragma once

#include "runtime/engine.h"

typedef struct Entry {
  Key key; // Zero bits once it has been removed.
  Value value;
  uint32_t next; // In its bucket: an entry's number plus one, or 0.
  uint8_t attributes;
  bool is_lazy; // `value` is the address of the Member that will make it.
} Entry;

// `capacity` buckets follow the header, and as many entries follow those.
typedef struct Dictionary {
  Cell cell;
  uint32_t capacity; // A power of two.
  uint32_t used;     // Entries, with the removed ones.
  uint32_t count;
  uint32_t seed;
  uint32_t buckets[];
} Dictionary;

static inline Entry *dictionary_entries(Dictionary *dictionary) {
  return (Entry *)(dictionary->buckets + dictionary->capacity);
}

static inline uint32_t *dictionary_bucket(Dictionary *dictionary, Key key) {
  uint64_t hash = (key.bits ^ dictionary->seed) * 0x9e3779b97f4a7c15U;
  return &dictionary->buckets[(hash >> 32) * dictionary->capacity >> 32];
}

ALWAYS_INLINE Entry *dictionary_find(Dictionary *dictionary, Key key) {
  for (uint32_t link = *dictionary_bucket(dictionary, key); link;) {
    Entry *entry = &dictionary_entries(dictionary)[link - 1];
    if (key_equals(entry->key, key)) return entry;
    link = entry->next;
  }
  return NULL;
}

// `entry` points to each live entry in turn. Nothing may be added meanwhile.
#define DICTIONARY_FOR_EACH(entry, dictionary)                                                   \
  for (Entry *entry = dictionary_entries(dictionary), *entry##_end = entry + (dictionary)->used; \
       entry < entry##_end; entry++)                                                             \
    if (entry->key.bits)

Dictionary *dictionary_create(Engine *engine, uint32_t room);
// Adds a key that is absent. When full, `*dictionary` is replaced by a copy, and `owner` gets the barrier.
Entry *dictionary_add(Engine *engine, void *owner, Dictionary **dictionary, Key key, Value value,
                      uint8_t attributes);
void dictionary_remove(Dictionary *dictionary, Entry *entry);
// The entries from number `first` on come first in the copy.
Dictionary *dictionary_copy(Engine *engine, Dictionary *source, uint32_t room, uint32_t first);
