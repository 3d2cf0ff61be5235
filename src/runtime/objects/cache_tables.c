#include "runtime/objects/cache_tables.h"

// A table starts small, so that a short program touches little memory.
enum { FIRST_TABLE_SIZE = 16, LARGEST_TABLE_SIZE = 1 << 14 };

static void trace_caches(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Caches *)cell)->unconditional);
  trace_cell(tracer, ((Caches *)cell)->lexicals);
}

static void finalize_caches(Engine *engine, Cell *cell) {
  Caches *caches = (Caches *)cell;
  for (int access = 0; access < ACCESS_COUNT; access++) free(caches->tables[access].entries);
  for (int guard = 0; guard < GUARD_COUNT; guard++) map_free(&caches->guards[guard]);
}

static void table_clear(HandlerTable *table) {
  memset(table->entries, 0, ((size_t)table->mask + 1) * sizeof(KeyedSite));
  table->fills = 0;
}

static HandlerTable table_create(uint32_t size) {
  return (HandlerTable){memory_allocate(size * sizeof(KeyedSite)), size - 1};
}

static void empty_caches(Engine *engine, bool full, void *data) {
  Caches *caches = data;
  if (!full) return;
  for (int access = 0; access < ACCESS_COUNT; access++) table_clear(&caches->tables[access]);
  for (int guard = 0; guard < GUARD_COUNT; guard++) map_free(&caches->guards[guard]);
}

Caches *caches_create(Engine *engine) {
  static const RecordType type = {"caches", trace_caches, finalize_caches};
  Caches *caches = engine_part(engine, PART_CACHES, &type, sizeof(Caches));
  for (int access = 0; access < ACCESS_COUNT; access++)
    caches->tables[access] = table_create(FIRST_TABLE_SIZE);
  heap_add_client(engine, (HeapClient){.forget_dead = empty_caches, .data = caches});
  caches->unconditional = box_create(engine, VALUE_UNDEFINED);
  return caches;
}

static void table_grow(HandlerTable *table) {
  HandlerTable grown = table_create((table->mask + 1) * 4);
  for (const KeyedSite *entry = table->entries; entry <= &table->entries[table->mask]; entry++)
    if (entry->handler.shape) *table_place(&grown, entry->handler.shape, entry->key) = *entry;
  free(table->entries);
  *table = grown;
}

void table_fill(Engine *engine, Access access, Key key, const PropertyHandler *handler) {
  // Making the part here could collect, and so lose the handler's guard: resolving has made it.
  HandlerTable *table = &((Caches *)engine->parts[PART_CACHES])->tables[access];
  if (++table->fills > table->mask / 2 && table->mask + 1 < LARGEST_TABLE_SIZE) table_grow(table);
  *table_place(table, handler->shape, key) = (KeyedSite){key, *handler};
}

static void note_cached_key(Engine *engine, Key key) {
  if (key_flags(key) & KEY_IS_CACHED) return;
  ((Cell *)value_as_cell(key.bits))->extra |= KEY_IS_CACHED;
  keep_until_full_collection(engine, value_as_cell(key.bits));
}

Inherited cache_search_chain(Engine *engine, Object *start, Key key) {
  const Shape *shape = object_shape(engine, start);
  note_cached_key(engine, key);
  for (Object *object = shape->flags & SHAPE_WATCHED ? start : shape->prototype; object;) {
    if (object_exotic_for(engine, object, key)) return (Inherited){};
    Entry *entry = watched_find(engine, object, key);
    if (entry) return (Inherited){true, entry, object};
    WatchedShape *watched = watched_shape(engine, object);
    watched->lookups |= object == start ? LOOKUP_STARTED : LOOKUP_PASSED;
    object = watched->shape.prototype;
  }
  return (Inherited){true};
}

Box *cache_hold_box(Engine *engine, const Entry *entry) {
  Box *box = value_as_cell(entry->value);
  if (!(box->cell.flags & BOX_IS_CACHED)) keep_until_full_collection(engine, box);
  box->cell.flags |= BOX_IS_CACHED;
  return box;
}

Box *cache_guard(Engine *engine, Guard guard, Key key) {
  Map *guards = &caches_of(engine)->guards[guard];
  Box *box = value_as_cell(map_get(guards, key.bits));
  if (box) return box;
  box = box_create(engine, VALUE_UNDEFINED);
  keep_until_full_collection(engine, box);
  map_put(guards, key.bits, (uintptr_t)box);
  return box;
}

void guard_retire(Engine *engine, Guard guard, Key key) {
  Caches *caches = (Caches *)engine->parts[PART_CACHES];
  Box *box = caches ? value_as_cell(map_get(&caches->guards[guard], key.bits)) : NULL;
  if (!box) return;
  box->value = VALUE_HOLE;
  map_remove(&caches->guards[guard], key.bits);
}

void guards_retire_all(Engine *engine) {
  Caches *caches = caches_of(engine);
  for (Map *guards = caches->guards; guards < caches->guards + GUARD_COUNT; guards++) {
    for (uint32_t i = 0; i < guards->capacity; i++)
      if (guards->entries[i].value) ((Box *)value_as_cell(guards->entries[i].value))->value = VALUE_HOLE;
    map_free(guards);
  }
}
