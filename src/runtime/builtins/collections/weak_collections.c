// WeakMap and WeakSet. A method's variant is the kind of cell that it is for.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/weak.h"
#include "runtime/objects/error.h"

// The entries that this collection has to consider are those that `keep` is asked about.
static void filter_entries(WeakCollection *collection, bool full, bool (*keep)(Tracer *, MapEntry),
                           Tracer *tracer) {
  Map *entries = &collection->entries;
  for (uint32_t slot = 0; full && slot < entries->capacity; slot++)
    while (entries->entries[slot].value && !keep(tracer, entries->entries[slot]))
      map_remove(entries, entries->entries[slot].key);
  if (full) return;
  VECTOR_FOR_EACH (key, &collection->recent) {
    MapEntry entry = {*key, map_get(entries, *key)};
    if (entry.value && !keep(tracer, entry)) map_remove(entries, *key);
  }
}

static bool trace_entry(Tracer *tracer, MapEntry entry) {
  trace_ephemeron(tracer, value_as_cell(entry.key), entry.value);
  return true;
}

static bool key_is_alive(Tracer *tracer, MapEntry entry) {
  return heap_is_marked(value_as_cell(entry.key));
}

static void forget_dead_keys(Tracer *tracer, Cell *cell) {
  WeakCollection *collection = (WeakCollection *)cell;
  filter_entries(collection, tracer_is_full(tracer), key_is_alive, tracer);
  VECTOR_FREE(&collection->recent);
}

static void trace_weak_collection(Tracer *tracer, Cell *cell) {
  filter_entries((WeakCollection *)cell, tracer_is_full(tracer), trace_entry, tracer);
  trace_weakly(tracer, cell, forget_dead_keys);
}

static void finalize_weak_collection(Engine *engine, Cell *cell) {
  map_free(&((WeakCollection *)cell)->entries);
  VECTOR_FREE(&((WeakCollection *)cell)->recent);
}

const CellClass weak_map_class = {trace_weak_collection, finalize_weak_collection};
const CellClass weak_set_class = {trace_weak_collection, finalize_weak_collection};

void weak_collection_put(Engine *engine, WeakCollection *collection, Value key, Value value) {
  uint32_t capacity = collection->entries.capacity;
  if (!capacity) heap_finalize_later(engine, collection);
  map_put(&collection->entries, key, value);
  heap_note_external(engine, (collection->entries.capacity - capacity) * sizeof(MapEntry));
  if (heap_is_marked(value_as_cell(key)) && (!value_is_cell(value) || heap_is_marked(value_as_cell(value))))
    return;
  // Storing to the same keys over and over allocates nothing, and must not grow the list for ever.
  if (collection->recent.count > 2 * collection->entries.capacity + 1024) {
    collection->recent.count = 0;
    for (uint32_t slot = 0; slot < collection->entries.capacity; slot++)
      if (collection->entries.entries[slot].value)
        VECTOR_PUSH(&collection->recent, collection->entries.entries[slot].key);
  }
  VECTOR_PUSH(&collection->recent, key);
  heap_barrier(engine, collection);
}

#define RECEIVER(kind) ((WeakCollection *)TRY_OK(collection_receiver(engine, callee, receiver, kind)))

static Value require_key(Engine *engine, Value receiver, Value key) {
  if (value_can_be_held_weakly(key)) return key;
  return throw_type_error(engine, value_is(receiver, CELL_WEAK_MAP) ? "Invalid value used as weak map key"
                                                                    : "Invalid value used in weak set");
}

static BUILTIN(weak_get) {
  Value value = map_get(&RECEIVER(CELL_WEAK_MAP)->entries, argument(arguments, 0));
  return value ? value : VALUE_UNDEFINED;
}

static BUILTIN(weak_put) {
  WeakCollection *collection = RECEIVER(builtin_variant(callee));
  weak_collection_put(engine, collection, TRY(require_key(engine, receiver, argument(arguments, 0))),
                      builtin_variant(callee) == CELL_WEAK_MAP ? argument(arguments, 1) : VALUE_TRUE);
  return receiver;
}

static BUILTIN(weak_has) {
  return value_from_boolean(map_get(&RECEIVER(builtin_variant(callee))->entries, argument(arguments, 0)));
}

static BUILTIN(weak_delete) {
  Map *entries = &RECEIVER(builtin_variant(callee))->entries;
  uint32_t count = entries->count;
  map_remove(entries, argument(arguments, 0));
  return value_from_boolean(entries->count < count);
}

// The variant says whether the value is computed.
static BUILTIN(weak_get_or_insert) {
  WeakCollection *collection = RECEIVER(CELL_WEAK_MAP);
  Value key = TRY(require_key(engine, receiver, argument(arguments, 0)));
  Value value = argument(arguments, 1);
  if (builtin_variant(callee) && !value_is_callable(value))
    return throw_type_error(engine, "%V is not a function", value);
  Value found = map_get(&collection->entries, key);
  if (found) return found;
  if (builtin_variant(callee)) value = TRY(value_call(engine, value, VALUE_UNDEFINED, ARGUMENTS(key)));
  weak_collection_put(engine, collection, key, value);
  return value;
}

const IntrinsicSpec weak_map_constructor_spec = {
    METHOD_VARIANT("WeakMap", collection_construct, 0, CELL_WEAK_MAP),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_WEAK_MAP_PROTOTYPE)),
};

const IntrinsicSpec weak_set_constructor_spec = {
    METHOD_VARIANT("WeakSet", collection_construct, 0, CELL_WEAK_SET),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_WEAK_SET_PROTOTYPE)),
};

static const Member weak_map_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_WEAK_MAP_CONSTRUCTOR),
    METHOD_VARIANT("delete", weak_delete, 1, CELL_WEAK_MAP),
    METHOD("get", weak_get, 1),
    METHOD_VARIANT("set", weak_put, 2, CELL_WEAK_MAP),
    METHOD_VARIANT("has", weak_has, 1, CELL_WEAK_MAP),
    METHOD_VARIANT("getOrInsert", weak_get_or_insert, 2, false),
    METHOD_VARIANT("getOrInsertComputed", weak_get_or_insert, 2, true),
    TO_STRING_TAG("WeakMap"),
    {},
};

static const Member weak_set_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_WEAK_SET_CONSTRUCTOR),
    METHOD_VARIANT("delete", weak_delete, 1, CELL_WEAK_SET),
    METHOD_VARIANT("has", weak_has, 1, CELL_WEAK_SET),
    METHOD_VARIANT("add", weak_put, 1, CELL_WEAK_SET),
    TO_STRING_TAG("WeakSet"),
    {},
};

const IntrinsicSpec weak_map_prototype_spec = {.members = weak_map_members};
const IntrinsicSpec weak_set_prototype_spec = {.members = weak_set_members};
