#include "runtime/objects/properties.h"

#include "runtime/objects/elements.h"

// Redefining a property with more than this many after it is not worth a new branch of shapes.
enum { MAX_REPLAYED_PROPERTIES = 32 };

static void trace_accessor(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Accessor *)cell)->getter);
  trace_value(tracer, ((Accessor *)cell)->setter);
}

const CellClass accessor_class = {.trace = trace_accessor};

Accessor *accessor_create(Engine *engine, Value getter, Value setter) {
  Accessor *accessor = heap_allocate(engine, CELL_ACCESSOR, sizeof(Accessor));
  accessor->getter = getter;
  accessor->setter = setter;
  return accessor;
}

Value accessor_get(Engine *engine, Value accessor, Value receiver) {
  Value getter = ((Accessor *)value_as_cell(accessor))->getter;
  return getter == VALUE_UNDEFINED ? getter
                                   : function_call(engine, value_as_cell(getter), receiver, NO_ARGUMENTS);
}

Outcome accessor_set(Engine *engine, Value accessor, Value receiver, Value value) {
  Value setter = ((Accessor *)value_as_cell(accessor))->setter;
  if (setter == VALUE_UNDEFINED) return OUTCOME_FALSE;
  return function_call(engine, value_as_cell(setter), receiver, ARGUMENTS(value)) == VALUE_EXCEPTION
             ? OUTCOME_EXCEPTION
             : OUTCOME_TRUE;
}

void object_resize_overflow(Engine *engine, Object *object, uint32_t kept, uint32_t count) {
  size_t size = sizeof(Overflow) + overflow_capacity(count) * sizeof(Value);
  Overflow *overflow = size <= HEAP_LARGEST_INLINE ? heap_allocate(engine, CELL_VALUES, size)
                                                   : heap_allocate_bounded(engine, CELL_VALUES, size);
  if (object->overflow) {
    overflow->indexed = object->overflow->indexed;
    for (uint32_t i = 0; i < kept; i++) overflow->slots[i] = object->overflow->slots[i];
  }
  object->overflow = overflow;
  heap_barrier(engine, object);
}

Place property_find(Engine *engine, Object *object, Key key) {
  Place place = {};
  if (key_is_index(key)) {
    place.value = elements_find(object, key_as_index(key), &place.attributes);
    return place;
  }
  Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_WATCHED) {
    const Entry *entry = watched_find(engine, object, key);
    return entry ? (Place){&((Box *)value_as_cell(entry->value))->value, entry->attributes} : place;
  }
  if (shape->flags & SHAPE_DICTIONARY) {
    Entry *entry = dictionary_find(*object_table(object), key);
    return entry ? (Place){&entry->value, entry->attributes} : place;
  }
  int32_t number = shape_find(engine, shape, key, &place.attributes);
  if (number >= 0) place.value = shape_slot(shape, object, (uint32_t)number);
  return place;
}

static void box_entries(Engine *engine, Dictionary *table) {
  DICTIONARY_FOR_EACH (entry, table)
    heap_store(engine, table, &entry->value, value_from_cell(box_create(engine, entry->value)));
}

void properties_move_to_table(Engine *engine, Object *object, uint32_t spare_room, bool boxed) {
  Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_DICTIONARY) {
    if (boxed) box_entries(engine, *object_table(object));
    return;
  }
  uint32_t count = shape->property_count;
  Dictionary *table = dictionary_create(engine, count + spare_room);
  const Entry *keys = count ? dictionary_entries(shape_table(engine, shape)) : NULL;
  for (uint32_t i = 0; i < count; i++)
    dictionary_add(engine, object, &table, keys[i].key, *shape_slot(shape, object, i), keys[i].attributes);
  if (boxed) box_entries(engine, table);
  object_resize_overflow(engine, object, 0, 1);
  *object_table(object) = table;
  memset(object_inline_slots(object), 0, shape->inline_capacity * sizeof(Value));
}

void object_make_dictionary(Engine *engine, Object *object) {
  const Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_DICTIONARY) return;
  const Shape *shared =
      shape_dictionary(engine, shape->prototype, shape->kind, !(shape->flags & SHAPE_NOT_EXTENSIBLE));
  properties_move_to_table(engine, object, 4, false);
  object_set_shape(engine, object, shared);
}

void property_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes, bool computed) {
  if (key_is_index(key)) return elements_put(engine, object, key_as_index(key), value, attributes);
  protectors_hear_addition(engine, key);
  Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_WATCHED) return watched_add(engine, object, key, value, attributes);
  const Shape *next = shape->flags & SHAPE_DICTIONARY
                          ? NULL
                          : shape_add_if_worthwhile(engine, shape, key, attributes, computed);
  if (!next) {
    object_make_dictionary(engine, object);
    dictionary_add(engine, object, object_table(object), key, value, attributes);
    return;
  }
  uint32_t number = shape->property_count, outside = number - shape->inline_capacity;
  if (number >= shape->inline_capacity && outside == overflow_capacity(outside))
    object_resize_overflow(engine, object, outside, outside + 1);
  object_set_shape(engine, object, next);
  heap_store(engine, object, shape_slot(next, object, number), value);
}

// Follows, from `base`, the transitions of the properties of `shape` that come after as many as it has.
// They lose the attributes in `cleared`.
static Shape *replay(Engine *engine, Shape *base, Shape *shape, uint8_t cleared) {
  if (base->property_count < shape->property_count) {
    const Entry *entries = dictionary_entries(shape_table(engine, shape));
    for (uint32_t i = base->property_count; i < shape->property_count; i++)
      base = shape_add(engine, base, entries[i].key,
                       entries[i].attributes & ~(key_is_private(entries[i].key) ? 0 : cleared));
  }
  return shape->flags & SHAPE_NOT_EXTENSIBLE ? shape_prevent_extensions(engine, base) : base;
}

// Returns false if the object has become a dictionary instead.
static bool reshape_property(Engine *engine, Object *object, Key key, uint8_t attributes) {
  Shape *shape = object_shape(engine, object), *step = shape;
  while (!key_equals(step->key, key)) step = step->parent;
  if (shape->property_count - step->property_count > MAX_REPLAYED_PROPERTIES) {
    object_make_dictionary(engine, object);
    return false;
  }
  object_set_shape(engine, object,
                   replay(engine, shape_add(engine, step->parent, key, attributes), shape, 0));
  return true;
}

void property_replace(Engine *engine, Object *object, Key key, Place place, Value value, uint8_t attributes) {
  if (key_is_index(key)) return elements_put(engine, object, key_as_index(key), value, attributes);
  uint8_t flags = object_shape(engine, object)->flags;
  if (flags & SHAPE_WATCHED) return watched_replace(engine, object, key, value, attributes);
  if (!(flags & SHAPE_DICTIONARY) &&
      (attributes == place.attributes || reshape_property(engine, object, key, attributes)))
    return heap_store(engine, object, place.value, value);
  Dictionary *table = *object_table(object);
  Entry *entry = dictionary_find(table, key);
  entry->attributes = attributes;
  heap_store(engine, table, &entry->value, value);
}

void property_remove(Engine *engine, Object *object, Key key) {
  if (key_is_index(key)) return elements_remove(engine, object, key_as_index(key));
  const Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_WATCHED) return watched_remove(engine, object, key);
  if (key_equals(shape->key, key)) {
    *shape_slot(shape, object, shape->property_count - 1) = 0;
    return object_set_shape(engine, object, shape->parent);
  }
  object_make_dictionary(engine, object);
  Dictionary *table = *object_table(object);
  dictionary_remove(table, dictionary_find(table, key));
}

void properties_list(Engine *engine, Object *object, unsigned which, ValueList *key_bits) {
  Shape *shape = object_shape(engine, object);
  if (!(shape->flags & SHAPE_DICTIONARY) && !shape->property_count) return;
  Dictionary *table = shape->flags & SHAPE_WATCHED      ? watched_table(engine, object)
                      : shape->flags & SHAPE_DICTIONARY ? *object_table(object)
                                                        : shape_table(engine, shape);
  const Entry *entries = dictionary_entries(table);
  uint32_t count = shape->flags & SHAPE_DICTIONARY ? table->used : shape->property_count;
  uint8_t required = which & KEYS_ENUMERABLE_ONLY ? PROPERTY_ENUMERABLE : 0;
  bool has_symbols = false;
  for (uint32_t i = 0; i < count; i++) {
    if (!entries[i].key.bits || (entries[i].attributes & required) != required) continue;
    if (key_is_symbol(entries[i].key))
      has_symbols = true;
    else if (which & KEYS_STRINGS)
      value_list_push(engine, key_bits, entries[i].key.bits);
  }
  if (!has_symbols || !(which & KEYS_SYMBOLS)) return;
  for (uint32_t i = 0; i < count; i++) {
    Key key = entries[i].key;
    if (key.bits && (entries[i].attributes & required) == required && key_is_symbol(key) &&
        !key_is_private(key))
      value_list_push(engine, key_bits, key.bits);
  }
}

// For an object that is not watched.
static void reroot(Engine *engine, Object *object, Object *prototype, CellKind kind, uint8_t cleared) {
  Shape *shape = object_shape(engine, object);
  shape = shape->flags & SHAPE_DICTIONARY
              ? shape_dictionary(engine, prototype, kind, !(shape->flags & SHAPE_NOT_EXTENSIBLE))
              : replay(engine, shape_root(engine, prototype, kind, shape->inline_capacity), shape, cleared);
  object->cell.kind = kind;
  object_set_shape(engine, object, shape);
}

void object_change_kind(Engine *engine, Object *object, CellKind kind) {
  assert(!object_is_watched(engine, object));
  reroot(engine, object, object_shape(engine, object)->prototype, kind, 0);
}

void object_change_prototype(Engine *engine, Object *object, Object *prototype) {
  if (prototype) object_watch(engine, prototype, NULL);
  if (object_is_watched(engine, object))
    watched_change_prototype(engine, object, prototype);
  else
    reroot(engine, object, prototype, object->cell.kind, 0);
}

void properties_seal(Engine *engine, Object *object, bool frozen) {
  uint8_t cleared = PROPERTY_CONFIGURABLE | (frozen ? PROPERTY_WRITABLE : 0);
  const Shape *shape = object_shape(engine, object);
  if (!(shape->flags & SHAPE_DICTIONARY))
    return reroot(engine, object, shape->prototype, shape->kind, cleared);
  DICTIONARY_FOR_EACH (entry, *object_table(object)) {
    if (!key_is_private(entry->key)) entry->attributes &= ~cleared;
  }
}

void ordinary_prevent_extensions(Engine *engine, Object *object) {
  Shape *shape = object_shape(engine, object);
  if (shape->flags & SHAPE_WATCHED)
    shape->flags |= SHAPE_NOT_EXTENSIBLE;
  else if (shape->flags & SHAPE_DICTIONARY)
    object_set_shape(engine, object, shape_dictionary(engine, shape->prototype, shape->kind, false));
  else
    object_set_shape(engine, object, shape_prevent_extensions(engine, shape));
}
