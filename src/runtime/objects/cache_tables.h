// What all of an engine's cache sites share: the tables for sites that see many shapes, and the guards.
#pragma once

#include "runtime/objects/cache_inline.h"
#include "runtime/objects/properties.h"
#include "support/map.h"

typedef enum Access : uint8_t { ACCESS_LOAD, ACCESS_STORE, ACCESS_DEFINE, ACCESS_COUNT } Access;

// Each shape and key has one place, and the latest to want it has it.
typedef struct HandlerTable {
  KeyedSite *entries;
  uint32_t mask;
  uint32_t fills; // Since it last grew or was emptied.
} HandlerTable;

typedef struct Caches {
  Record record;
  HandlerTable tables[ACCESS_COUNT];
  Map guards[GUARD_COUNT]; // From a key's bits to its Box.
  Box *unconditional;      // A guard that is never retired.
  Dictionary *lexicals;    // Of Boxes.
} Caches;

Caches *caches_create(Engine *engine);

static inline Caches *caches_of(Engine *engine) {
  return LIKELY(engine->parts[PART_CACHES]) ? (Caches *)engine->parts[PART_CACHES] : caches_create(engine);
}

// `shape` is an id plus one. Shapes made together tend to be used together, so they stay neighbours.
ALWAYS_INLINE KeyedSite *table_place(const HandlerTable *table, uint32_t shape, Key key) {
  return &table->entries[(((uint32_t)key.bits * 0x9e3779b1U >> 16) + shape) & table->mask];
}

ALWAYS_INLINE bool site_matches(const KeyedSite *site, uint32_t shape, Key key) {
  return site->handler.shape == shape && key_equals(site->key, key);
}

// The handler that the table has, or NULL.
ALWAYS_INLINE const PropertyHandler *table_find(Engine *engine, Access access, const Object *object,
                                                Key key) {
  const Caches *caches = (Caches *)engine->parts[PART_CACHES];
  if (UNLIKELY(!caches)) return NULL;
  const KeyedSite *entry = table_place(&caches->tables[access], object->cell.shape + 1, key);
  return LIKELY(site_matches(entry, object->cell.shape + 1, key)) ? &entry->handler : NULL;
}

void table_fill(Engine *engine, Access access, Key key, const PropertyHandler *handler);

// Where a lookup through watched objects ended.
typedef struct Inherited {
  bool is_cacheable;
  Entry *entry; // NULL if the key is absent.
  Object *holder;
} Inherited;

// Looks in `start` if it is watched, and then in its prototypes, noting in each that a cache will rely on it.
Inherited cache_search_chain(Engine *engine, Object *start, Key key);
// The box of an entry that the search gave.
Box *cache_hold_box(Engine *engine, const Entry *entry);
// A box that holds undefined until it is retired. A collection may forget it, so fill a cache with it before
// anything else allocates.
Box *cache_guard(Engine *engine, Guard guard, Key key);

static inline OwnSlotCache own_slot_cache(const PropertyHandler *handler) {
  return (OwnSlotCache){handler->shape, (uint32_t)(sizeof(Object) + handler->slot * sizeof(Value))};
}

// Sets the handler's slot, and its kind to `inline_kind` or the overflow kind that follows that.
static inline void handler_aim(PropertyHandler *handler, const Shape *shape, uint32_t number,
                               HandlerKind inline_kind) {
  bool is_outside = number >= shape->inline_capacity;
  handler->kind = inline_kind + is_outside;
  handler->slot = (uint16_t)(is_outside ? number - shape->inline_capacity : number);
}

// Whether a value is its own Key already, and no index.
static inline bool value_is_named_key(Value value) {
  CellKind kind = value_kind(value);
  return kind == CELL_SYMBOL ||
         (kind == CELL_STRING &&
          (((Cell *)value_as_cell(value))->flags & (STRING_INTERNED | STRING_INDEX)) == STRING_INTERNED);
}

// As object_set_for on the object itself, through the table. `computed` is as for property_add.
Outcome cache_set(Engine *engine, Object *object, Key key, Value value, bool computed);
// For a private name that the receiver lacks.
COLD Value throw_missing_private(Engine *engine, Key key, bool is_store);
