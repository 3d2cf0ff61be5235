#include "runtime/objects/dictionary.h"

static void trace_dictionary(Tracer *tracer, Cell *cell) {
  DICTIONARY_FOR_EACH (entry, (Dictionary *)cell) {
    trace_value(tracer, entry->key.bits);
    if (!entry->is_lazy) trace_value(tracer, entry->value);
  }
}

const CellClass dictionary_class = {.trace = trace_dictionary};

Dictionary *dictionary_create(Engine *engine, uint32_t room) {
  uint32_t capacity = room <= 2 ? 2 : 1U << (32 - __builtin_clz(room - 1));
  Dictionary *dictionary = heap_allocate_bounded(
      engine, CELL_DICTIONARY, sizeof(Dictionary) + capacity * (sizeof(uint32_t) + sizeof(Entry)));
  dictionary->capacity = capacity;
  dictionary->seed = (uint32_t)engine->hash_seed;
  return dictionary;
}

static Entry *append(Dictionary *dictionary, Entry added) {
  uint32_t *bucket = dictionary_bucket(dictionary, added.key);
  Entry *entry = &dictionary_entries(dictionary)[dictionary->used++];
  *entry = added;
  entry->next = *bucket;
  *bucket = dictionary->used;
  dictionary->count++;
  return entry;
}

Dictionary *dictionary_copy(Engine *engine, Dictionary *source, uint32_t room, uint32_t first) {
  Dictionary *copy = dictionary_create(engine, room);
  const Entry *entries = dictionary_entries(source);
  for (uint32_t i = first; i < source->used; i++)
    if (entries[i].key.bits) append(copy, entries[i]);
  for (uint32_t i = 0; i < first; i++)
    if (entries[i].key.bits) append(copy, entries[i]);
  return copy;
}

Entry *dictionary_add(Engine *engine, void *owner, Dictionary **dictionary, Key key, Value value,
                      uint8_t attributes) {
  Dictionary *table = *dictionary;
  if (UNLIKELY(table->used == table->capacity)) {
    *dictionary = table = dictionary_copy(engine, table, MAX(table->count + table->count / 2, 8U), 0);
    heap_barrier(engine, owner);
  }
  heap_barrier(engine, table);
  return append(table, (Entry){key, value, .attributes = attributes});
}

void dictionary_remove(Dictionary *dictionary, Entry *entry) {
  Entry *entries = dictionary_entries(dictionary);
  uint32_t *link = dictionary_bucket(dictionary, entry->key);
  while (&entries[*link - 1] != entry) link = &entries[*link - 1].next;
  *link = entry->next;
  *entry = (Entry){};
  dictionary->count--;
  while (dictionary->used && !entries[dictionary->used - 1].key.bits) dictionary->used--;
}
