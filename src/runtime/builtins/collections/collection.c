#include "runtime/builtins/collections/collection.h"

#include "runtime/objects/bigint.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/map.h"

enum { FIRST_CAPACITY = 4, LARGEST_CAPACITY = 1 << 26 };

static CollectionEntry *entry_at(const CollectionTable *table, uint32_t position) {
  return (CollectionEntry *)((char *)(table->buckets + table->capacity) +
                             (size_t)position * table->entry_size);
}

static CollectionEntry *entry_linked(const CollectionTable *table, uint32_t link) {
  return (CollectionEntry *)((Value *)table + link);
}

static uint32_t link_to(const CollectionTable *table, const CollectionEntry *entry) {
  return (uint32_t)((const Value *)entry - (const Value *)table);
}

static void trace_table(Tracer *tracer, Cell *cell) {
  CollectionTable *table = (CollectionTable *)cell;
  if (table->replacement) {
    trace_cell(tracer, table->replacement);
    return;
  }
  const CollectionEntry *entry = entry_at(table, table->first);
  const CollectionEntry *end = entry_at(table, table->used);
  if (!tracer_is_full(tracer)) entry = MAX(entry, entry_linked(table, table->clean));
  for (; entry < end; entry = (const CollectionEntry *)((const char *)entry + table->entry_size)) {
    if (!entry->key) continue;
    trace_value(tracer, entry->key);
    if (table->entry_size == sizeof(CollectionEntry)) trace_value(tracer, entry->value);
  }
  table->clean = link_to(table, end);
}

static const RecordType table_type = {"collection table", trace_table};

static void trace_collection(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Collection *)cell)->table);
}

const CellClass map_class = {trace_collection};
const CellClass set_class = {trace_collection};

Collection *collection_create(Engine *engine, CellKind kind) {
  return object_allocate(
      engine, kind, sizeof(Collection),
      intrinsic(engine, kind == CELL_MAP ? INTRINSIC_MAP_PROTOTYPE : INTRINSIC_SET_PROTOTYPE));
}

typedef struct HashedKey {
  Value key; // Equal numbers have equal bits.
  uint32_t hash;
  bool by_content;
} HashedKey;

static uint32_t hash_bigint(const Engine *engine, const BigInt *bigint) {
  return (uint32_t)hash_bytes(bigint->digits, bigint->length * sizeof(uint64_t),
                              engine->hash_seed + bigint->negative);
}

ALWAYS_INLINE HashedKey hash_key(Engine *engine, Value key) {
  if (value_is_string(key)) {
    String *string = value_as_cell(key);
    return (HashedKey){key, LIKELY(string->hash) ? string->hash : string_hash(engine, string), true};
  }
  if (UNLIKELY(value_is(key, CELL_BIGINT)))
    return (HashedKey){key, hash_bigint(engine, value_as_cell(key)), true};
  if (UNLIKELY(value_is_double(key))) key = collection_canonical_key(key);
  return (HashedKey){key, (uint32_t)hash_combine(engine->hash_seed, key)};
}

// The link that leads to the key's entry, or NULL.
ALWAYS_INLINE uint32_t *find_link(Engine *engine, CollectionTable *table, HashedKey key) {
  if (UNLIKELY(!table)) return NULL;
  for (uint32_t *link = &table->buckets[key.hash & (table->capacity - 1)]; *link;) {
    CollectionEntry *entry = entry_linked(table, *link);
    if (entry->key == key.key) return link;
    if (key.by_content && entry->hash == key.hash && value_strict_equals(engine, entry->key, key.key))
      return link;
    link = &entry->next;
  }
  return NULL;
}

ALWAYS_INLINE CollectionEntry *find_entry(Engine *engine, CollectionTable *table, HashedKey key) {
  uint32_t *link = find_link(engine, table, key);
  return link ? entry_linked(table, *link) : NULL;
}

ALWAYS_INLINE CollectionEntry *append(CollectionTable *table, Value key, uint32_t hash) {
  CollectionEntry *entry = entry_at(table, table->used++);
  uint32_t *bucket = &table->buckets[hash & (table->capacity - 1)];
  entry->key = key;
  entry->hash = hash;
  entry->next = *bucket;
  *bucket = link_to(table, entry);
  return entry;
}

// Gives the collection a new table with the entries of `source`, which may be NULL.
static void install_table(Engine *engine, Collection *collection, const CollectionTable *source,
                          uint32_t capacity) {
  bool has_values = collection->object.cell.kind == CELL_MAP;
  uint32_t entry_size = has_values ? sizeof(CollectionEntry) : offsetof(CollectionEntry, value);
  CollectionTable *table = record_create(
      engine, &table_type, sizeof(CollectionTable) + capacity * (sizeof(uint32_t) + entry_size));
  table->capacity = capacity;
  table->entry_size = entry_size;
  for (uint32_t position = 0; source && position < source->used; position++) {
    const CollectionEntry *entry = entry_at(source, position);
    if (!entry->key) continue;
    CollectionEntry *copy = append(table, entry->key, entry->hash);
    if (has_values) copy->value = entry->value;
  }
  if (collection->table) {
    collection->table->replacement = table;
    collection->table->removed_count = collection->table->used - table->used;
    heap_barrier(engine, collection->table);
  }
  collection->table = table;
  collection->size = table->used;
  heap_barrier(engine, collection);
}

static NEVER_INLINE bool make_room(Engine *engine, Collection *collection) {
  uint32_t capacity = collection->table ? collection->table->capacity : FIRST_CAPACITY;
  if (collection->size > capacity / 2) capacity *= 2;
  if (capacity > LARGEST_CAPACITY) {
    throw_range_error(engine, "%s maximum size exceeded",
                      collection->object.cell.kind == CELL_MAP ? "Map" : "Set");
    return false;
  }
  install_table(engine, collection, collection->table, capacity);
  return true;
}

ALWAYS_INLINE CollectionEntry *find_or_add(Engine *engine, Collection *collection, Value key) {
  HashedKey hashed = hash_key(engine, key);
  CollectionTable *table = collection->table;
  CollectionEntry *entry = find_entry(engine, table, hashed);
  if (entry) return entry;
  if (UNLIKELY(!table || table->used == table->capacity) && !make_room(engine, collection)) return NULL;
  collection->size++;
  if (value_is_cell(key)) heap_barrier(engine, collection->table);
  return append(collection->table, hashed.key, hashed.hash);
}

const CollectionEntry *collection_find(Engine *engine, Collection *collection, Value key) {
  return find_entry(engine, collection->table, hash_key(engine, key));
}

bool collection_has(Engine *engine, Collection *collection, Value key) {
  return find_link(engine, collection->table, hash_key(engine, key));
}

Value map_object_get(Engine *engine, Collection *map, Value key) {
  const CollectionEntry *entry = find_entry(engine, map->table, hash_key(engine, key));
  return entry ? entry->value : VALUE_UNDEFINED;
}

Value map_object_set(Engine *engine, Collection *map, Value key, Value value) {
  CollectionEntry *entry = TRY_OK(find_or_add(engine, map, key));
  heap_store(engine, map->table, &entry->value, value);
  if (value_is_cell(value)) map->table->clean = MIN(map->table->clean, link_to(map->table, entry));
  return value_from_cell(map);
}

Value set_object_add(Engine *engine, Collection *set, Value key) {
  TRY_OK(find_or_add(engine, set, key));
  return value_from_cell(set);
}

bool collection_delete(Engine *engine, Collection *collection, Value key) {
  CollectionTable *table = collection->table;
  uint32_t *link = find_link(engine, table, hash_key(engine, key));
  if (!link) return false;
  CollectionEntry *entry = entry_linked(table, *link);
  *link = entry->next;
  entry->key = 0;
  // A cache that keeps removing its oldest key must not walk over the gaps each time.
  while (table->first < table->used && !entry_at(table, table->first)->key) table->first++;
  if (--collection->size < table->capacity / 8 && table->capacity > FIRST_CAPACITY * 4)
    install_table(engine, collection, table, table->capacity / 2);
  return true;
}

void collection_clear(Engine *engine, Collection *collection) {
  if (collection->table) collection->table->replacement = collection->table;
  collection->table = NULL;
  collection->size = 0;
}

void collection_copy(Engine *engine, Collection *target, const Collection *source) {
  if (source->size) install_table(engine, target, source->table, source->table->capacity);
}

static NEVER_INLINE void follow_replacements(CollectionCursor *cursor) {
  CollectionTable *table = cursor->table;
  for (; table && table->replacement; table = table->replacement) {
    if (table->replacement == table) break;
    if (!table->removed_count) continue;
    uint32_t live = 0;
    for (uint32_t position = table->first; position < cursor->position; position++)
      live += entry_at(table, position)->key != 0;
    cursor->position = live;
  }
  if (table != cursor->collection->table) cursor->position = 0;
  cursor->table = cursor->collection->table;
}

const CollectionEntry *collection_next(CollectionCursor *cursor) {
  if (!cursor->collection) return NULL;
  if (UNLIKELY(cursor->table != cursor->collection->table)) follow_replacements(cursor);
  const CollectionTable *table = cursor->table;
  if (table) cursor->position = MAX(cursor->position, table->first);
  while (table && cursor->position < table->used) {
    const CollectionEntry *entry = entry_at(table, cursor->position++);
    if (entry->key) return entry;
  }
  *cursor = (CollectionCursor){};
  return NULL;
}
