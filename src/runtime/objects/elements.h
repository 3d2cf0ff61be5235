// Indexed properties that live in `overflow->indexed`: those of ordinary objects, and of any exotic kind
// that hands an index to ordinary_get_own, ordinary_define, ordinary_delete or ordinary_own_keys, as a
// slow array does. The store is dense while it can be, and otherwise a hash table.
#pragma once

#include "runtime/objects/array.h"

static inline Cell *object_indexed(const Object *object) {
  return object->overflow ? object->overflow->indexed : NULL;
}

// The store, if it is dense. Its elements all have the default attributes, and a hole is an absent one.
static inline Array *elements_if_dense(const Object *object) {
  Cell *store = object_indexed(object);
  return store && store->kind == CELL_ARRAY ? (Array *)store : NULL;
}

// Where the value (an Accessor if the attributes say so) is kept, or NULL. Only read through it.
Value *elements_find(Object *object, uint32_t index, uint8_t *attributes);
// Adds or replaces, with no checks.
void elements_put(Engine *engine, Object *object, uint32_t index, Value value, uint8_t attributes);
void elements_remove(Engine *engine, Object *object, uint32_t index);
// Deletes those from `length` on, the highest first, until one is not configurable. Returns the length left.
uint32_t elements_truncate(Engine *engine, Object *object, uint32_t length);
// About how many there are, in constant time. Zero only if there is none.
uint32_t elements_count(const Object *object);
// Appends the keys' bits in rising order.
void elements_list(Engine *engine, Object *object, bool enumerable_only, ValueList *key_bits);
// Makes them all not configurable, and if `frozen` also read-only.
void elements_seal(Engine *engine, Object *object, bool frozen);
