// Map and Set: hash tables that keep the order of insertion.
#pragma once

#include "runtime/objects/builtin.h"

// A Set's entries stop before `value`.
typedef struct CollectionEntry {
  Value key;     // Zero once it has been removed.
  uint32_t next; // In its bucket: an entry's offset in the table, in words, or 0.
  uint32_t hash;
  Value value;
} CollectionEntry;

// `capacity` buckets follow the header, and as many entries follow those. A table that has been replaced
// keeps its gaps, from which an iterator works out its place in the next.
typedef struct CollectionTable {
  Record record;
  struct CollectionTable *replacement; // Itself, after `clear`.
  uint32_t capacity;                   // A power of two.
  uint32_t used;                       // Entries, with the removed ones.
  uint32_t first;                      // Those before this are all removed.
  uint32_t clean;                      // Entries before this word offset refer only to old cells.
  uint32_t entry_size;
  uint32_t removed_count; // Set when it is replaced.
  uint32_t buckets[];
} CollectionTable;

// A CELL_MAP or a CELL_SET.
typedef struct Collection {
  Object object;
  CollectionTable *table; // NULL until something is added.
  uint32_t size;
} Collection;

// A place in a collection that stays right whatever is added or removed. Start with `{collection}`.
typedef struct CollectionCursor {
  Collection *collection; // NULL once it has reached the end.
  CollectionTable *table;
  uint32_t position;
} CollectionCursor;

// Gives equal numbers equal bits, and turns -0 into 0.
static inline Value collection_canonical_key(Value key) {
  if (!value_is_double(key)) return key;
  double number = value_as_double(key);
  return number == number ? value_from_number(number + 0.0) : value_from_foreign_double(number);
}

// None of these runs any script, so compiled code may call them directly.
Collection *collection_create(Engine *engine, CellKind kind);
Value map_object_get(Engine *engine, Collection *map, Value key);
// Both give the collection, or VALUE_EXCEPTION if it cannot grow.
Value map_object_set(Engine *engine, Collection *map, Value key, Value value);
Value set_object_add(Engine *engine, Collection *set, Value key);
bool collection_has(Engine *engine, Collection *collection, Value key);
bool collection_delete(Engine *engine, Collection *collection, Value key);
void collection_clear(Engine *engine, Collection *collection);
// An entry, or NULL, valid until the collection next changes.
const CollectionEntry *collection_find(Engine *engine, Collection *collection, Value key);
const CollectionEntry *collection_next(CollectionCursor *cursor);
// Gives an empty collection the entries of another of its kind.
void collection_copy(Engine *engine, Collection *target, const Collection *source);
// Another iterator at the same place, or undefined if the value is no Map's or Set's iterator.
Value collection_iterator_copy(Engine *engine, Value value, bool *has_entries);

// What the built-ins of all four collections share.

// The receiver if it is of this kind. Otherwise throws, and gives NULL.
void *collection_receiver(Engine *engine, Function *callee, Value receiver, CellKind kind);
// The constructor of the kind that its variant names.
BUILTIN(collection_construct);
// The Set.prototype method that its SetOperation variant names.
BUILTIN(set_operate);

typedef enum SetOperation : uint8_t {
  SET_UNION,
  SET_INTERSECTION,
  SET_DIFFERENCE,
  SET_SYMMETRIC_DIFFERENCE,
  SET_IS_SUBSET,
  SET_IS_SUPERSET,
  SET_IS_DISJOINT,
} SetOperation;

// GroupBy, as a Map of arrays. With `property_keys`, its keys are strings and symbols.
Value collection_group_by(Engine *engine, Value items, Value callback, bool property_keys);
