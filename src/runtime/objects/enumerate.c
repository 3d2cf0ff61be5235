#include "runtime/objects/enumerate.h"

#include "runtime/objects/cache_tables.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"

// The object's shape, if that tells all of its keys.
static Shape *shape_if_complete(Engine *engine, const Object *object) {
  Shape *shape = object_shape(engine, object);
  return shape->flags & SHAPE_DICTIONARY || object_exotic(object) || elements_count(object) ? NULL : shape;
}

Array *array_from_keys(Engine *engine, const ValueList *key_bits) {
  Array *keys = array_create(engine, key_bits->count);
  for (uint32_t i = 0; keys && i < key_bits->count; i++)
    array_push(engine, keys, key_to_value(engine, (Key){key_bits->items[i]}));
  return keys;
}

bool enumerate_own(Engine *engine, Object *object, Enumeration *enumeration) {
  Shape *shape = shape_if_complete(engine, object);
  *enumeration = (Enumeration){shape ? shape->enumerable_keys : NULL, shape ? shape->id : 0};
  if (LIKELY(enumeration->keys)) return true;
  ValueList key_bits = {};
  if (!object_own_keys(engine, object, KEYS_STRINGS | KEYS_ENUMERABLE_ONLY, &key_bits)) return false;
  Array *keys = enumeration->keys = array_from_keys(engine, &key_bits);
  if (!keys || !shape) return keys;
  object_add(engine, &keys->object, hidden_key(engine), value_from_cell(shape), 0);
  shape->enumerable_keys = keys;
  bool is_direct = keys->length == shape->property_count;
  for (const Shape *step = shape; is_direct && step->parent; step = step->parent)
    is_direct = !(step->attributes & PROPERTY_ACCESSOR);
  if (is_direct) keys->object.cell.extra = shape->inline_capacity + 1;
  heap_barrier(engine, shape);
  return true;
}

// False only if there is surely nothing for for-in in this chain.
static bool may_have_enumerable_keys(Engine *engine, Object *prototype) {
  for (; prototype; prototype = watched_shape(engine, prototype)->shape.prototype)
    if (watched_shape(engine, prototype)->had_enumerable_key || watched_may_have_elements(prototype))
      return true;
  return false;
}

// Adds the enumerable keys that are not in `seen`, and adds all of the object's keys to that.
static Value collect_unseen(Engine *engine, Object *object, Dictionary **seen, ValueList *key_bits) {
  ValueList own = {};
  TRY_OK(object_own_keys(engine, object, KEYS_STRINGS, &own));
  for (uint32_t i = 0; i < own.count; i++) {
    Key key = {own.items[i]};
    Descriptor descriptor;
    if (dictionary_find(*seen, key) || !TRY_OUTCOME(object_get_own(engine, object, key, &descriptor)))
      continue;
    dictionary_add(engine, object, seen, key, 0, 0);
    if (descriptor.attributes & PROPERTY_ENUMERABLE) value_list_push(engine, key_bits, key.bits);
  }
  return VALUE_UNDEFINED;
}

static NEVER_INLINE Value collect_chain(Engine *engine, Object *object) {
  Dictionary *seen = dictionary_create(engine, 16);
  ValueList key_bits = {};
  do {
    TRY_OK(engine_check_stack(engine));
    TRY(collect_unseen(engine, object, &seen, &key_bits));
    Value prototype = TRY(object_get_prototype(engine, object));
    object = prototype == VALUE_NULL ? NULL : value_as_cell(prototype);
  } while (may_have_enumerable_keys(engine, object));
  return value_from_result(array_from_keys(engine, &key_bits));
}

bool enumerate_for_in(Engine *engine, Object *object, Enumeration *enumeration) {
  if (LIKELY(!kind_is_proxy(object->cell.kind) &&
             !may_have_enumerable_keys(engine, object_shape(engine, object)->prototype)))
    return enumerate_own(engine, object, enumeration);
  Value keys = collect_chain(engine, object);
  *enumeration = (Enumeration){value_as_cell(keys)};
  return keys != VALUE_EXCEPTION;
}

Value enumerate_test_key(Engine *engine, Object *object, Value key) {
  if (kind_is_proxy(object->cell.kind)) return key;
  return TRY_OUTCOME(object_has(engine, object, key_from_string(engine, value_as_cell(key))))
             ? key
             : VALUE_UNDEFINED;
}

typedef struct Walk {
  Object *object;
  Arguments excluded;
  PropertyVisitor *visit;
  void *data;
} Walk;

static bool is_excluded(const Walk *walk, Key key) {
  for (size_t i = 0; i < walk->excluded.count; i++)
    if (walk->excluded.values[i] == key.bits) return true;
  return false;
}

static Value visit_if_enumerable(Engine *engine, const Walk *walk, Key key) {
  Descriptor descriptor;
  if (!TRY_OUTCOME(object_get_own(engine, walk->object, key, &descriptor)) ||
      !(descriptor.attributes & PROPERTY_ENUMERABLE))
    return VALUE_UNDEFINED;
  Value value = descriptor.value;
  if (descriptor_is_accessor(&descriptor) || kind_is_proxy(walk->object->cell.kind))
    value = TRY(object_get_for(engine, walk->object, key, value_from_cell(walk->object)));
  return walk->visit(engine, walk->data, key, value);
}

// Reads slots for as long as the object keeps its shape.
static Value walk_shape(Engine *engine, const Walk *walk, Shape *shape, unsigned which) {
  if (!shape->property_count) return VALUE_UNDEFINED;
  const Entry *entries = dictionary_entries(shape_table(engine, shape));
  bool has_symbols = false;
  for (int pass = 0; pass == 0 || (pass == 1 && has_symbols && which & KEYS_SYMBOLS); pass++) {
    for (uint32_t i = 0; i < shape->property_count; i++) {
      Key key = entries[i].key;
      has_symbols |= key_is_symbol(key);
      if (key_is_symbol(key) != pass || key_is_private(key) || is_excluded(walk, key)) continue;
      if (walk->object->cell.shape != shape->id || entries[i].attributes & PROPERTY_ACCESSOR)
        TRY(visit_if_enumerable(engine, walk, key));
      else if (entries[i].attributes & PROPERTY_ENUMERABLE)
        TRY(walk->visit(engine, walk->data, key, *shape_slot(shape, walk->object, i)));
    }
  }
  return VALUE_UNDEFINED;
}

static Value walk_keys(Engine *engine, const Walk *walk, unsigned which) {
  ValueList key_bits = {};
  TRY_OK(object_own_keys(engine, walk->object, which, &key_bits));
  for (uint32_t i = 0; i < key_bits.count; i++)
    if (!is_excluded(walk, (Key){key_bits.items[i]}))
      TRY(visit_if_enumerable(engine, walk, (Key){key_bits.items[i]}));
  return VALUE_UNDEFINED;
}

bool enumerate_properties(Engine *engine, Object *object, unsigned which, Arguments excluded,
                          PropertyVisitor *visit, void *data) {
  Walk walk = {object, excluded, visit, data};
  Shape *shape = shape_if_complete(engine, object);
  return (shape ? walk_shape(engine, &walk, shape, which) : walk_keys(engine, &walk, which)) !=
         VALUE_EXCEPTION;
}

// Copying.

typedef struct Copy {
  Object *target;
  bool target_was_empty;
  bool is_computed; // Keys that a shape has are fit for another.
} Copy;

static Value define_copy(Engine *engine, void *data, Key key, Value value) {
  const Copy *copy = data;
  if (!copy->target_was_empty && property_find(engine, copy->target, key).value)
    return object_define_value(engine, copy->target, key, value, PROPERTY_DEFAULT) ? value : VALUE_EXCEPTION;
  property_add(engine, copy->target, key, value, PROPERTY_DEFAULT, copy->is_computed);
  return value;
}

static Value assign_copy(Engine *engine, void *data, Key key, Value value) {
  const Copy *copy = data;
  return TRY_OUTCOME(cache_set(engine, copy->target, key, value, copy->is_computed))
             ? value
             : throw_refused_store(engine, value_from_cell(copy->target), key);
}

static bool copy_from(Engine *engine, Object *target, Value source, Arguments excluded,
                      PropertyVisitor *visit) {
  if (!value_is_object(source) && !value_is_string(source)) return true;
  Object *object = value_to_object(engine, source);
  const Shape *shape = shape_if_complete(engine, target);
  Copy copy = {target, shape && !shape->property_count, !shape_if_complete(engine, object)};
  return enumerate_properties(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, excluded, visit, &copy);
}

// Copying all of one shape's slots after another's gives a third. The table of definitions remembers that
// under the target's shape, with the source's in place of a key.
static Key shape_as_key(const Shape *shape) {
  return (Key){value_from_cell(shape)};
}

static void remember_appending(Engine *engine, const Shape *before, Shape *source, const Shape *after) {
  if (after->flags & SHAPE_DICTIONARY ||
      after->property_count != before->property_count + source->property_count)
    return;
  for (const Shape *step = source, *added = after; step->property_count; step = step->parent) {
    if (!step->key.bits) continue;
    // Symbols are copied last, and so may be out of order.
    if (step->attributes & PROPERTY_ACCESSOR || !key_equals(step->key, added->key)) return;
    added = added->parent;
  }
  caches_of(engine);
  table_fill(engine, ACCESS_DEFINE, shape_as_key(source),
             &(PropertyHandler){before->id + 1, .next_shape = after->id});
}

static void append_slots(Engine *engine, Object *target, Object *object, const Shape *source,
                         const Shape *after) {
  uint32_t first = after->property_count - source->property_count, capacity = after->inline_capacity;
  uint32_t kept = MAX(first, capacity) - capacity, needed = MAX(after->property_count, capacity) - capacity;
  if (needed > overflow_capacity(kept)) object_resize_overflow(engine, target, kept, needed);
  for (uint32_t i = 0; i < source->property_count; i++)
    *shape_slot(after, target, first + i) = *shape_slot(source, object, i);
  object_set_shape(engine, target, after);
  heap_barrier(engine, target);
}

static bool spread(Engine *engine, Object *target, Object *object, Shape *source) {
  const PropertyHandler *known = table_find(engine, ACCESS_DEFINE, target, shape_as_key(source));
  if (known) {
    append_slots(engine, target, object, source, engine->shapes[known->next_shape]);
    return true;
  }
  const Shape *before = object_shape(engine, target);
  if (!copy_from(engine, target, value_from_cell(object), NO_ARGUMENTS, define_copy)) return false;
  remember_appending(engine, before, source, object_shape(engine, target));
  return true;
}

bool object_copy_properties(Engine *engine, Object *target, Value source, Arguments excluded) {
  Shape *shape =
      value_is_object(source) && !excluded.count ? shape_if_complete(engine, value_as_cell(source)) : NULL;
  if (shape) return spread(engine, target, value_as_cell(source), shape);
  ValueList key_bits = {};
  for (size_t i = 0; i < excluded.count; i++) {
    Key key = value_to_key(engine, excluded.values[i]);
    if (!key.bits) return false;
    value_list_push(engine, &key_bits, key.bits);
  }
  return copy_from(engine, target, source, (Arguments){key_bits.items, key_bits.count}, define_copy);
}

bool object_assign(Engine *engine, Object *target, Value source) {
  return copy_from(engine, target, source, NO_ARGUMENTS, assign_copy);
}
