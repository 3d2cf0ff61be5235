#include "runtime/objects/elements.h"

#include "runtime/objects/properties.h"

// A dense store starts within MAX_GAP of zero, and grows while it has half of DENSITY. A table becomes dense
// when it is full and has one index in DENSITY, which takes about the same memory.
enum { MAX_GAP = 32, DENSITY = 8, MAX_DENSE_INDEX = 1 << 24 };

static Dictionary *elements_if_sparse(const Object *object) {
  Cell *store = object_indexed(object);
  return store && store->kind == CELL_DICTIONARY ? (Dictionary *)store : NULL;
}

static void set_store(Engine *engine, Object *object, void *store) {
  if (!object->overflow) object_resize_overflow(engine, object, 0, 0);
  object->overflow->indexed = store;
  heap_barrier(engine, object);
}

Value *elements_find(Object *object, uint32_t index, uint8_t *attributes) {
  Cell *store = object_indexed(object);
  if (!store) return NULL;
  if (store->kind == CELL_ARRAY) {
    const Array *dense = (Array *)store;
    *attributes = PROPERTY_DEFAULT;
    return index < dense->length && dense->elements[index] != VALUE_HOLE ? &dense->elements[index] : NULL;
  }
  Entry *entry = dictionary_find((Dictionary *)store, key_from_index(index));
  if (!entry) return NULL;
  *attributes = entry->attributes;
  return &entry->value;
}

uint32_t elements_count(const Object *object) {
  const Cell *store = object_indexed(object);
  if (!store) return 0;
  return store->kind == CELL_ARRAY ? ((Array *)store)->length : ((Dictionary *)store)->count;
}

static Dictionary *make_sparse(Engine *engine, Object *object) {
  Dictionary *table = elements_if_sparse(object);
  if (table) return table;
  const Array *dense = elements_if_dense(object);
  table = dictionary_create(engine, 4);
  for (uint32_t i = 0; dense && i < dense->length; i++)
    if (dense->elements[i] != VALUE_HOLE)
      dictionary_add(engine, object, &table, key_from_index(i), dense->elements[i], PROPERTY_DEFAULT);
  set_store(engine, object, table);
  return table;
}

// Unlike array_reserve, this cannot fail: its size is bounded by the elements that are there.
static void reserve_dense(Engine *engine, Array *dense, uint32_t capacity) {
  capacity |= 1;
  Values *storage = heap_allocate_bounded(engine, CELL_VALUES, sizeof(Values) + capacity * sizeof(Value));
  for (uint32_t i = 0; i < capacity; i++)
    storage->items[i] = i < dense->length ? dense->elements[i] : VALUE_HOLE;
  dense->elements = storage->items;
  dense->capacity = capacity;
  heap_barrier(engine, dense);
}

static void put_dense(Engine *engine, Array *dense, uint32_t index, Value value) {
  if (index >= dense->capacity) reserve_dense(engine, dense, index + index / 2 + 4);
  dense->length = MAX(dense->length, index + 1);
  heap_store(engine, dense, &dense->elements[index], value);
}

// Whether a store that is full should grow as a dense one. Only present elements count, so that a series
// of ever greater indices cannot keep doubling it.
static bool should_grow_dense(const Array *dense, uint32_t index) {
  if (index >= MAX_DENSE_INDEX) return false;
  uint32_t count = 0;
  for (uint32_t i = 0; dense && i < dense->length; i++) count += dense->elements[i] != VALUE_HOLE;
  return index < MAX_GAP + count * DENSITY * 2;
}

static void make_dense_if_worthwhile(Engine *engine, Object *object, Dictionary *table) {
  uint32_t highest = 0;
  DICTIONARY_FOR_EACH (entry, table) {
    if (entry->attributes != PROPERTY_DEFAULT) return;
    highest = MAX(highest, key_as_index(entry->key));
  }
  if (highest >= MAX_DENSE_INDEX || highest / DENSITY > table->count) return;
  Array *dense = array_create(engine, 0);
  reserve_dense(engine, dense, highest + 1);
  DICTIONARY_FOR_EACH (entry, table) put_dense(engine, dense, key_as_index(entry->key), entry->value);
  set_store(engine, object, dense);
}

static bool try_put_dense(Engine *engine, Object *object, uint32_t index, Value value) {
  if (elements_if_sparse(object)) return false;
  Array *dense = elements_if_dense(object);
  if ((!dense || index >= dense->capacity) && !should_grow_dense(dense, index)) return false;
  if (!dense) set_store(engine, object, dense = array_create(engine, 0));
  put_dense(engine, dense, index, value);
  return true;
}

void elements_put(Engine *engine, Object *object, uint32_t index, Value value, uint8_t attributes) {
  if (object_is_watched(engine, object) && watched_shape(engine, object)->is_under_arrays)
    engine->broken_protectors[PROTECTOR_NO_INDEXED_PROTOTYPES] = true;
  if (attributes == PROPERTY_DEFAULT && try_put_dense(engine, object, index, value)) return;
  Dictionary *table = make_sparse(engine, object);
  Entry *entry = dictionary_find(table, key_from_index(index));
  if (entry) {
    entry->attributes = attributes;
    return heap_store(engine, table, &entry->value, value);
  }
  bool was_full = table->used == table->capacity;
  dictionary_add(engine, object, (Dictionary **)&object->overflow->indexed, key_from_index(index), value,
                 attributes);
  if (was_full) make_dense_if_worthwhile(engine, object, elements_if_sparse(object));
}

void elements_remove(Engine *engine, Object *object, uint32_t index) {
  Array *dense = elements_if_dense(object);
  if (dense && index < dense->length) dense->elements[index] = VALUE_HOLE;
  Dictionary *table = elements_if_sparse(object);
  Entry *entry = table ? dictionary_find(table, key_from_index(index)) : NULL;
  if (entry) dictionary_remove(table, entry);
}

uint32_t elements_truncate(Engine *engine, Object *object, uint32_t length) {
  Array *dense = elements_if_dense(object);
  while (dense && dense->length > length) dense->elements[--dense->length] = VALUE_HOLE;
  Dictionary *table = elements_if_sparse(object);
  if (!table) return length;
  DICTIONARY_FOR_EACH (entry, table) {
    if (!(entry->attributes & PROPERTY_CONFIGURABLE)) length = MAX(length, key_as_index(entry->key) + 1);
  }
  DICTIONARY_FOR_EACH (entry, table) {
    if (key_as_index(entry->key) >= length) dictionary_remove(table, entry);
  }
  return length;
}

static int compare_bits(const void *left, const void *right) {
  return (*(const Value *)left > *(const Value *)right) - (*(const Value *)left < *(const Value *)right);
}

void elements_list(Engine *engine, Object *object, bool enumerable_only, ValueList *key_bits) {
  const Array *dense = elements_if_dense(object);
  for (uint32_t i = 0; dense && i < dense->length; i++)
    if (dense->elements[i] != VALUE_HOLE) value_list_push(engine, key_bits, key_from_index(i).bits);
  Dictionary *table = elements_if_sparse(object);
  if (!table) return;
  uint32_t first = key_bits->count;
  DICTIONARY_FOR_EACH (entry, table) {
    if (!enumerable_only || entry->attributes & PROPERTY_ENUMERABLE)
      value_list_push(engine, key_bits, entry->key.bits);
  }
  if (key_bits->count > first)
    qsort(key_bits->items + first, key_bits->count - first, sizeof(Value), compare_bits);
}

void elements_seal(Engine *engine, Object *object, bool frozen) {
  if (!elements_count(object)) return;
  Dictionary *table = make_sparse(engine, object);
  DICTIONARY_FOR_EACH (entry, table)
    entry->attributes &= ~(PROPERTY_CONFIGURABLE | (frozen ? PROPERTY_WRITABLE : 0));
}
