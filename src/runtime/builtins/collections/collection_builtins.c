// Map and Set, with their prototypes and iterators. A method's variant is the kind of cell that it is for.
#include "runtime/builtins/array/sequence.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/weak.h"
#include "runtime/builtins/iteration.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

static const struct {
  const char *name;
  Intrinsic prototype;
  bool has_values;
  size_t size;
} kinds[] = {
    {"Map", INTRINSIC_MAP_PROTOTYPE, true, sizeof(Collection)},
    {"Set", INTRINSIC_SET_PROTOTYPE, false, sizeof(Collection)},
    {"WeakMap", INTRINSIC_WEAK_MAP_PROTOTYPE, true, sizeof(WeakCollection)},
    {"WeakSet", INTRINSIC_WEAK_SET_PROTOTYPE, false, sizeof(WeakCollection)},
};

static_assert(CELL_SET == CELL_MAP + 1 && CELL_WEAK_MAP == CELL_MAP + 2 && CELL_WEAK_SET == CELL_MAP + 3);

void *collection_receiver(Engine *engine, Function *callee, Value receiver, CellKind kind) {
  if (LIKELY(value_is(receiver, kind))) return value_as_cell(receiver);
  throw_type_error(engine, "Method %s.prototype.%s called on incompatible receiver %V",
                   kinds[kind - CELL_MAP].name, ((const Member *)callee->info)->name, receiver);
  return NULL;
}

#define RECEIVER(kind) ((Collection *)TRY_OK(collection_receiver(engine, callee, receiver, kind)))

static BUILTIN(map_get_builtin) {
  return map_object_get(engine, RECEIVER(CELL_MAP), argument(arguments, 0));
}

static BUILTIN(map_set_builtin) {
  return map_object_set(engine, RECEIVER(CELL_MAP), argument(arguments, 0), argument(arguments, 1));
}

static BUILTIN(set_add_builtin) {
  return set_object_add(engine, RECEIVER(CELL_SET), argument(arguments, 0));
}

static BUILTIN(has_builtin) {
  return value_from_boolean(
      collection_has(engine, RECEIVER(builtin_variant(callee)), argument(arguments, 0)));
}

static BUILTIN(delete_builtin) {
  return value_from_boolean(
      collection_delete(engine, RECEIVER(builtin_variant(callee)), argument(arguments, 0)));
}

static BUILTIN(clear_builtin) {
  collection_clear(engine, RECEIVER(builtin_variant(callee)));
  return VALUE_UNDEFINED;
}

static BUILTIN(size_builtin) {
  return value_from_int32((int32_t)RECEIVER(builtin_variant(callee))->size);
}

// The variant says whether the value is computed.
static BUILTIN(map_get_or_insert) {
  Collection *map = RECEIVER(CELL_MAP);
  Value key = collection_canonical_key(argument(arguments, 0));
  Value value = argument(arguments, 1);
  if (builtin_variant(callee)) TRY_OK(require_callable(engine, value));
  const CollectionEntry *entry = collection_find(engine, map, key);
  if (entry) return entry->value;
  if (builtin_variant(callee))
    value = TRY(function_call(engine, value_as_cell(value), VALUE_UNDEFINED, ARGUMENTS(key)));
  TRY(map_object_set(engine, map, key, value));
  return value;
}

static Value entry_value(const Collection *collection, const CollectionEntry *entry) {
  return collection->object.cell.kind == CELL_MAP ? entry->value : entry->key;
}

static BUILTIN(for_each_builtin) {
  CollectionCursor cursor = {RECEIVER(builtin_variant(callee))};
  Function *callback = TRY_OK(require_callable(engine, argument(arguments, 0)));
  for (const CollectionEntry *entry; (entry = collection_next(&cursor));)
    TRY(function_call(engine, callback, argument(arguments, 1),
                      ARGUMENTS(entry_value(cursor.collection, entry), entry->key, receiver)));
  return VALUE_UNDEFINED;
}

typedef struct CollectionIterator {
  Instance instance;
  CollectionCursor cursor;
  IterationKind kind;
} CollectionIterator;

static void trace_iterator(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((CollectionIterator *)cell)->cursor.collection);
  trace_cell(tracer, ((CollectionIterator *)cell)->cursor.table);
}

static Value step_iterator(Engine *engine, Instance *instance) {
  CollectionIterator *iterator = (CollectionIterator *)instance;
  const CollectionEntry *entry = collection_next(&iterator->cursor);
  if (!entry) return VALUE_HOLE;
  heap_barrier(engine, iterator);
  if (iterator->kind == ITERATE_KEYS) return entry->key;
  Value value = entry_value(iterator->cursor.collection, entry);
  if (iterator->kind == ITERATE_VALUES) return value;
  return value_from_result(array_from_values(engine, (Value[]){entry->key, value}, 2));
}

static const IteratorType map_iterator_type = {{"Map Iterator", trace_iterator}, step_iterator};
static const IteratorType set_iterator_type = {{"Set Iterator", trace_iterator}, step_iterator};

static Value create_iterator(Engine *engine, Collection *collection, IterationKind kind) {
  bool is_map = collection->object.cell.kind == CELL_MAP;
  CollectionIterator *iterator = instance_create(
      engine, is_map ? &map_iterator_type.record : &set_iterator_type.record, sizeof(CollectionIterator),
      intrinsic(engine, is_map ? INTRINSIC_MAP_ITERATOR_PROTOTYPE : INTRINSIC_SET_ITERATOR_PROTOTYPE));
  iterator->cursor = (CollectionCursor){collection, collection->table};
  iterator->kind = kind;
  return value_from_cell(iterator);
}

Value collection_iterator_copy(Engine *engine, Value value, bool *has_entries) {
  const CollectionIterator *iterator = instance_of_type(value, &map_iterator_type.record)
                                           ?: instance_of_type(value, &set_iterator_type.record);
  if (!iterator) return VALUE_UNDEFINED;
  bool is_map = iterator->instance.type == &map_iterator_type.record;
  CollectionIterator *copy = value_as_cell(
      create_iterator(engine, collection_create(engine, is_map ? CELL_MAP : CELL_SET), iterator->kind));
  copy->cursor = iterator->cursor;
  *has_entries = iterator->kind == ITERATE_ENTRIES;
  return value_from_cell(copy);
}

// The variant is an IterationKind.
static BUILTIN(map_iterate) {
  return create_iterator(engine, RECEIVER(CELL_MAP), builtin_variant(callee));
}

static BUILTIN(set_iterate) {
  return create_iterator(engine, RECEIVER(CELL_SET), builtin_variant(callee));
}

static Value add_entry(Engine *engine, Value collection, Function *adder, Value item) {
  if (!value_is_object(item))
    return throw_type_error(engine, "Iterator value %V is not an entry object", item);
  Value pair[2];
  for (uint32_t index = 0; index < 2; index++) {
    pair[index] = value_is(item, CELL_ARRAY) ? array_element(value_as_cell(item), index) : VALUE_HOLE;
    if (pair[index] == VALUE_HOLE)
      pair[index] = TRY(object_get(engine, value_as_cell(item), key_from_index(index)));
  }
  return function_call(engine, adder, collection, (Arguments){pair, 2});
}

// Whether the rest of the iteration would add just what the iterator's own collection holds.
static bool is_plain_copy(const Collection *target, const Function *adder, const Iteration *iteration) {
  bool is_map = target->object.cell.kind == CELL_MAP;
  const IteratorType *type = is_map ? &map_iterator_type : &set_iterator_type;
  const CollectionIterator *iterator = instance_of_type(iteration->iterator, &type->record);
  if (!iterator || !value_is_callable(iteration->next) || target->object.cell.kind > CELL_SET) return false;
  const Member *next = (const Member *)((Function *)value_as_cell(iteration->next))->info;
  return adder->info->code == (is_map ? map_set_builtin : set_add_builtin) &&
         next->info.code == iteration_builtin_next && next->data == type && iterator->cursor.collection &&
         !iterator->cursor.position && (iterator->kind == ITERATE_ENTRIES) == is_map && !target->table;
}

static Value fill(Engine *engine, Object *object, Value iterable) {
  bool has_values = kinds[object->cell.kind - CELL_MAP].has_values;
  Value result = value_from_cell(object);
  Value method = TRY(object_get(engine, object, has_values ? NAME_KEY(engine, set) : NAME_KEY(engine, add)));
  Function *adder = TRY_OK(require_callable(engine, method));
  Iteration iteration;
  TRY_OK(iteration_open(engine, iterable, &iteration));
  if (is_plain_copy((Collection *)object, adder, &iteration)) {
    CollectionIterator *iterator = value_as_cell(iteration.iterator);
    collection_copy(engine, (Collection *)object, iterator->cursor.collection);
    iterator->cursor = (CollectionCursor){};
    return result;
  }
  for (Value item; (item = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;) {
    Value added = has_values ? add_entry(engine, result, adder, item)
                             : function_call(engine, adder, result, ARGUMENTS(item));
    if (added == VALUE_EXCEPTION) return iteration_abort(engine, &iteration);
  }
  return result;
}

BUILTIN(collection_construct) {
  CellKind kind = builtin_variant(callee);
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Constructor %s requires 'new'", kinds[kind - CELL_MAP].name);
  Object *prototype =
      TRY_OK(prototype_from_constructor(engine, new_target, kinds[kind - CELL_MAP].prototype));
  Object *object = object_allocate(engine, kind, kinds[kind - CELL_MAP].size, prototype);
  Value iterable = argument(arguments, 0);
  return value_is_nullish(iterable) ? value_from_cell(object) : fill(engine, object, iterable);
}

static Value add_to_group(Engine *engine, Collection *groups, Value key, Value item, bool property_keys) {
  TRY(key);
  if (property_keys) key = TRY_OK(value_to_key(engine, key).bits);
  if (property_keys) key = key_to_value(engine, (Key){key});
  Value group = map_object_get(engine, groups, key);
  if (group != VALUE_UNDEFINED)
    return array_push(engine, value_as_cell(group), item) ? group : VALUE_EXCEPTION;
  return map_object_set(engine, groups, key, value_from_cell(array_from_values(engine, &item, 1)));
}

Value collection_group_by(Engine *engine, Value items, Value callback, bool property_keys) {
  TRY_OK(require_callable(engine, callback));
  Iteration iteration;
  TRY_OK(iteration_open(engine, items, &iteration));
  Collection *groups = collection_create(engine, CELL_MAP);
  int64_t index = 0;
  for (Value item; (item = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE; index++) {
    Value key = function_call(engine, value_as_cell(callback), VALUE_UNDEFINED,
                              ARGUMENTS(item, value_from_int64(index)));
    if (add_to_group(engine, groups, key, item, property_keys) == VALUE_EXCEPTION)
      return iteration_abort(engine, &iteration);
  }
  return value_from_cell(groups);
}

static BUILTIN(map_group_by) {
  return collection_group_by(engine, argument(arguments, 0), argument(arguments, 1), false);
}

const IntrinsicSpec map_constructor_spec = {
    METHOD_VARIANT("Map", collection_construct, 0, CELL_MAP),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_MAP_PROTOTYPE), METHOD("groupBy", map_group_by, 2),
                       GETTER("@species", builtin_return_receiver)),
};

const IntrinsicSpec set_constructor_spec = {
    METHOD_VARIANT("Set", collection_construct, 0, CELL_SET),
    .is_constructor = true,
    .members =
        MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_SET_PROTOTYPE), GETTER("@species", builtin_return_receiver)),
};

static const Member map_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_MAP_CONSTRUCTOR),
    METHOD("get", map_get_builtin, 1),
    METHOD("set", map_set_builtin, 2),
    METHOD_VARIANT("has", has_builtin, 1, CELL_MAP),
    METHOD_VARIANT("delete", delete_builtin, 1, CELL_MAP),
    METHOD_VARIANT("clear", clear_builtin, 0, CELL_MAP),
    METHOD_VARIANT("entries", map_iterate, 0, ITERATE_ENTRIES),
    METHOD_VARIANT("forEach", for_each_builtin, 1, CELL_MAP),
    METHOD_VARIANT("keys", map_iterate, 0, ITERATE_KEYS),
    GETTER_VARIANT("size", size_builtin, CELL_MAP),
    METHOD_VARIANT("values", map_iterate, 0, ITERATE_VALUES),
    METHOD_VARIANT("getOrInsert", map_get_or_insert, 2, false),
    METHOD_VARIANT("getOrInsertComputed", map_get_or_insert, 2, true),
    TO_STRING_TAG("Map"),
    ALIAS("@iterator", "entries"),
    {},
};

static const Member set_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_SET_CONSTRUCTOR),
    METHOD_VARIANT("has", has_builtin, 1, CELL_SET),
    METHOD("add", set_add_builtin, 1),
    METHOD_VARIANT("delete", delete_builtin, 1, CELL_SET),
    METHOD_VARIANT("clear", clear_builtin, 0, CELL_SET),
    METHOD_VARIANT("entries", set_iterate, 0, ITERATE_ENTRIES),
    METHOD_VARIANT("forEach", for_each_builtin, 1, CELL_SET),
    GETTER_VARIANT("size", size_builtin, CELL_SET),
    METHOD_VARIANT("values", set_iterate, 0, ITERATE_VALUES),
    ALIAS("keys", "values"),
    METHOD_VARIANT("union", set_operate, 1, SET_UNION),
    METHOD_VARIANT("intersection", set_operate, 1, SET_INTERSECTION),
    METHOD_VARIANT("difference", set_operate, 1, SET_DIFFERENCE),
    METHOD_VARIANT("symmetricDifference", set_operate, 1, SET_SYMMETRIC_DIFFERENCE),
    METHOD_VARIANT("isSubsetOf", set_operate, 1, SET_IS_SUBSET),
    METHOD_VARIANT("isSupersetOf", set_operate, 1, SET_IS_SUPERSET),
    METHOD_VARIANT("isDisjointFrom", set_operate, 1, SET_IS_DISJOINT),
    TO_STRING_TAG("Set"),
    ALIAS("@iterator", "values"),
    {},
};

const IntrinsicSpec map_prototype_spec = {.members = map_members};
const IntrinsicSpec set_prototype_spec = {.members = set_members};

const IntrinsicSpec map_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(ITERATOR_NEXT(&map_iterator_type), TO_STRING_TAG("Map Iterator")),
};

const IntrinsicSpec set_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(ITERATOR_NEXT(&set_iterator_type), TO_STRING_TAG("Set Iterator")),
};
