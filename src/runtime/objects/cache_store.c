// Stores and definitions through caches.
#include "runtime/objects/cache_tables.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"

// What a store is, apart from its receiver, key and value.
typedef struct Store {
  Access access;
  bool is_strict;
  bool is_computed;
} Store;

// As an Outcome, when a handler no longer applies.
enum { STALE = 2 };

static uint8_t added_attributes(Key key) {
  return key_is_private(key) ? PROPERTY_WRITABLE : PROPERTY_DEFAULT;
}

// Where to put the value, with the shape already changed; or NULL.
ALWAYS_INLINE Value *prepare_slot(const PropertyHandler *handler, Object *object) {
  if (handler->kind == HANDLER_INLINE) return &object_inline_slots(object)[handler->slot];
  if (handler->kind == HANDLER_OVERFLOW) return &object->overflow->slots[handler->slot];
  if ((handler->kind != HANDLER_ADD_INLINE && handler->kind != HANDLER_ADD_OVERFLOW) ||
      handler->box->value == VALUE_HOLE)
    return NULL;
  object->cell.shape = handler->next_shape;
  return (handler->kind == HANDLER_ADD_INLINE ? object_inline_slots(object) : object->overflow->slots) +
         handler->slot;
}

static int add_growing(Engine *engine, const PropertyHandler *handler, Object *object, Value value) {
  if (handler->box->value == VALUE_HOLE) return STALE;
  // A collection may empty the handler, and would free a shape that is known only by its id.
  const Shape *next = engine->shapes[handler->next_shape];
  uint32_t slot = handler->slot;
  object_resize_overflow(engine, object, slot, slot + 1);
  object_set_shape(engine, object, next);
  object->overflow->slots[slot] = value;
  return OUTCOME_TRUE;
}

static int store_in_dictionary(Engine *engine, const PropertyHandler *handler, Object *object, Key key,
                               Value value) {
  Dictionary *table = *object_table(object);
  Entry *entry = dictionary_find(table, key);
  if (entry && entry->attributes & PROPERTY_WRITABLE)
    heap_store(engine, table, &entry->value, value);
  else if (!entry && handler->box && handler->box->value != VALUE_HOLE)
    dictionary_add(engine, object, object_table(object), key, value, PROPERTY_DEFAULT);
  else
    return STALE;
  return OUTCOME_TRUE;
}

static int run(Engine *engine, const PropertyHandler *handler, Object *object, Key key, Value value) {
  Value *slot = prepare_slot(handler, object);
  if (slot) {
    heap_store(engine, object, slot, value);
    return OUTCOME_TRUE;
  }
  Value receiver = value_from_cell(object);
  switch (handler->kind) {
  case HANDLER_ADD_GROWING: return add_growing(engine, handler, object, value);
  case HANDLER_DICTIONARY: return store_in_dictionary(engine, handler, object, key, value);
  case HANDLER_BOX:
    if (handler->box->value == VALUE_HOLE) return STALE;
    heap_store(engine, handler->box, &handler->box->value, value);
    if (UNLIKELY(key_flags(key) & KEY_HAS_FACTS)) watched_notify(engine, object, key);
    return OUTCOME_TRUE;
  case HANDLER_BOX_ACCESSOR:
    return handler->box->value == VALUE_HOLE ? STALE
                                             : accessor_set(engine, handler->box->value, receiver, value);
  case HANDLER_INLINE_ACCESSOR:
    return accessor_set(engine, object_inline_slots(object)[handler->slot], receiver, value);
  case HANDLER_OVERFLOW_ACCESSOR:
    return accessor_set(engine, object->overflow->slots[handler->slot], receiver, value);
  default: return STALE;
  }
}

static Box *addition_guard(Engine *engine, Key key, Store store) {
  return store.access == ACCESS_DEFINE ? caches_of(engine)->unconditional
                                       : cache_guard(engine, GUARD_ADDABLE, key);
}

// For a key that the object lacks, and that nothing inherited stands in the way of.
static PropertyHandler resolve_addition(Engine *engine, Shape *shape, Key key, Store store) {
  PropertyHandler handler = {shape->id + 1};
  if (shape->flags & (SHAPE_WATCHED | SHAPE_NOT_EXTENSIBLE)) return handler;
  if (shape->flags & SHAPE_DICTIONARY) {
    protectors_hear_addition(engine, key);
    return (PropertyHandler){handler.shape, HANDLER_DICTIONARY, .box = addition_guard(engine, key, store)};
  }
  const Shape *next = shape_add_if_worthwhile(engine, shape, key, added_attributes(key), store.is_computed);
  if (!next) return handler;
  handler_aim(&handler, shape, shape->property_count, HANDLER_ADD_INLINE);
  if (handler.kind == HANDLER_ADD_OVERFLOW && handler.slot == overflow_capacity(handler.slot))
    handler.kind = HANDLER_ADD_GROWING;
  handler.box = addition_guard(engine, key, store);
  handler.next_shape = next->id;
  return handler;
}

// HANDLER_NONE if there is none to be had.
static PropertyHandler resolve(Engine *engine, Object *object, Key key, Store store) {
  caches_of(engine);
  Shape *shape = object_shape(engine, object);
  PropertyHandler handler = {shape->id + 1};
  bool is_definition = store.access == ACCESS_DEFINE;
  if (object_exotic_for(engine, object, key) || (is_definition && shape->flags & SHAPE_DICTIONARY))
    return handler;
  uint8_t attributes;
  int32_t number = shape->flags & SHAPE_DICTIONARY ? -1 : shape_find(engine, shape, key, &attributes);
  if (number >= 0) {
    if (is_definition ? attributes == PROPERTY_DEFAULT : attributes & (PROPERTY_WRITABLE | PROPERTY_ACCESSOR))
      handler_aim(&handler, shape, (uint32_t)number,
                  attributes & PROPERTY_ACCESSOR ? HANDLER_INLINE_ACCESSOR : HANDLER_INLINE);
    return handler;
  }
  if (is_definition) return resolve_addition(engine, shape, key, store);
  const Entry *own =
      shape_is_unwatched_dictionary(shape) ? dictionary_find(*object_table(object), key) : NULL;
  if (own)
    return (PropertyHandler){handler.shape,
                             own->attributes & PROPERTY_WRITABLE ? HANDLER_DICTIONARY : HANDLER_NONE};
  if (key_is_private(key) && !property_find(engine, object, key).value) return handler;

  Inherited found = cache_search_chain(engine, object, key);
  attributes = found.entry ? found.entry->attributes : PROPERTY_DEFAULT;
  if (!found.is_cacheable || !(attributes & (PROPERTY_WRITABLE | PROPERTY_ACCESSOR))) return handler;
  if (attributes & PROPERTY_ACCESSOR) {
    if (shape_is_unwatched_dictionary(shape)) return handler;
    return (PropertyHandler){handler.shape, HANDLER_BOX_ACCESSOR, .box = cache_hold_box(engine, found.entry)};
  }
  if (found.holder != object) return resolve_addition(engine, shape, key, store);
  // The protectors must hear of every store to an intrinsic.
  Intrinsic which = ((WatchedShape *)shape)->intrinsic;
  if (which && which != INTRINSIC_GLOBAL_OBJECT) return handler;
  return (PropertyHandler){handler.shape, HANDLER_BOX, .box = cache_hold_box(engine, found.entry)};
}

static COLD Outcome throw_private_twice(Engine *engine, Key key) {
  throw_type_error(engine, "Cannot initialize %S twice on the same object",
                   ((Symbol *)value_as_cell(key.bits))->description);
  return OUTCOME_EXCEPTION;
}

static Outcome store_uncached(Engine *engine, Object *object, Key key, Value value, Store store) {
  if (key_is_private(key)) {
    bool is_present = property_find(engine, object, key).value;
    if (store.access == ACCESS_DEFINE) {
      if (is_present) return throw_private_twice(engine, key);
      object_add(engine, object, key, value, added_attributes(key));
      return OUTCOME_TRUE;
    }
    if (!is_present) {
      throw_missing_private(engine, key, true);
      return OUTCOME_EXCEPTION;
    }
  }
  if (store.access == ACCESS_STORE)
    return object_set_for(engine, object, key, value, value_from_cell(object));
  return object_define_value(engine, object, key, value, PROPERTY_DEFAULT) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
}

static void put_in_site(PropertyHandler *site, OwnSlotCache *own, const PropertyHandler *handler) {
  if (own && handler->kind == HANDLER_INLINE)
    *own = own_slot_cache(handler);
  else
    *site = *handler;
}

// `site` may be NULL. For a named site, `own` is its first word.
static Outcome store_by_name(Engine *engine, PropertyHandler *site, OwnSlotCache *own, Object *object,
                             Key key, Value value, Store store) {
  assert(site || !own);
  bool in_site = site && site->shape == object->cell.shape + 1;
  const PropertyHandler *cached = in_site ? site : table_find(engine, store.access, object, key);
  if (cached && own && !in_site && !site->detours) put_in_site(site, own, cached);
  int outcome = cached ? run(engine, cached, object, key, value) : STALE;
  if (LIKELY(outcome != STALE)) return outcome;
  PropertyHandler handler = resolve(engine, object, key, store);
  if (!handler.kind) return store_uncached(engine, object, key, value, store);
  bool is_taken = !own || (handler.kind == HANDLER_INLINE ? own->own_shape : site->shape && !in_site);
  if (is_taken || (cached && !in_site)) table_fill(engine, store.access, key, &handler);
  if (site) put_in_site(site, own, &handler);
  outcome = run(engine, &handler, object, key, value);
  assert(outcome != STALE);
  return outcome;
}

static Value finish(Engine *engine, Outcome outcome, Value receiver, Key key, bool strict) {
  if (LIKELY(outcome == OUTCOME_TRUE)) return VALUE_UNDEFINED;
  if (outcome == OUTCOME_EXCEPTION) return VALUE_EXCEPTION;
  return strict ? throw_refused_store(engine, receiver, key) : VALUE_UNDEFINED;
}

static COLD Value throw_nullish_store(Engine *engine, Value receiver, Value key) {
  if (value_is_object(key)) return throw_type_error(engine, "Cannot set properties of %V", receiver);
  Key name = value_to_key(engine, key);
  return throw_type_error(engine, "Cannot set properties of %V (setting '%K')", receiver, name);
}

static COLD Value store_in_primitive(Engine *engine, Value receiver, Key key, Value value, bool strict) {
  if (key_is_private(key)) return throw_missing_private(engine, key, true);
  if (value_is_nullish(receiver)) return throw_nullish_store(engine, receiver, key_to_value(engine, key));
  return finish(engine, object_set_for(engine, value_to_object(engine, receiver), key, value, receiver),
                receiver, key, strict);
}

static NEVER_INLINE Value store_named(Engine *engine, NamedSite *site, Value receiver, Key key, Value value,
                                      Store store) {
  if (!value_is_object(receiver)) return store_in_primitive(engine, receiver, key, value, store.is_strict);
  Outcome outcome =
      store_by_name(engine, &site->handler, &site->own, value_as_cell(receiver), key, value, store);
  return finish(engine, outcome, receiver, key, store.is_strict);
}

static NEVER_INLINE Value remember(Engine *engine, Object *object) {
  heap_remember(engine, &object->cell);
  return VALUE_UNDEFINED;
}

ALWAYS_INLINE Value store_in_slot(Engine *engine, Object *object, Value *slot, Value value) {
  *slot = value;
  return object->cell.needs_barrier && value_is_cell(value) ? remember(engine, object) : VALUE_UNDEFINED;
}

// As prepare_slot, by the site's handler, which may be NULL, or else by the table's.
ALWAYS_INLINE Value *find_slot(Engine *engine, const PropertyHandler *handler, Access access, Object *object,
                               Key key) {
  if (!handler || handler->shape != object->cell.shape + 1) handler = table_find(engine, access, object, key);
  return handler ? prepare_slot(handler, object) : NULL;
}

ALWAYS_INLINE Value try_named(Engine *engine, NamedSite *site, Value receiver, Key key, Value value,
                              Store store) {
  if (LIKELY(value_is_cell(receiver))) {
    Object *object = value_as_cell(receiver);
    if (object->cell.shape + 1 == site->own.own_shape)
      return store_in_slot(engine, object, (Value *)((char *)object + site->own.own_offset), value);
    // Now and then the long way, which moves a handler from the table to the site.
    Value *slot =
        ++site->handler.detours ? find_slot(engine, &site->handler, store.access, object, key) : NULL;
    if (LIKELY(slot)) return store_in_slot(engine, object, slot, value);
  }
  return store_named(engine, site, receiver, key, value, store);
}

Value cache_store_named(Engine *engine, CacheEntry *cache, Value receiver, Key key, Value value,
                        bool strict) {
  return try_named(engine, (NamedSite *)cache, receiver, key, value, (Store){ACCESS_STORE, strict});
}

Value cache_define_named(Engine *engine, CacheEntry *cache, Value receiver, Key key, Value value) {
  return try_named(engine, (NamedSite *)cache, receiver, key, value, (Store){ACCESS_DEFINE, true});
}

// Whether storing at the index is the same as adding a property.
static bool can_add_element(Engine *engine, Object *object, uint32_t index) {
  const Shape *shape = object_shape(engine, object);
  if (shape->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_WATCHED) || elements_find(object, index, &(uint8_t){}))
    return false;
  if (object->cell.kind == CELL_SLOW_ARRAY)
    return array_element((Array *)object, index) == VALUE_HOLE &&
           protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES);
  for (const Object *link = shape->prototype; link; link = object_shape(engine, link)->prototype)
    if (link->cell.kind != CELL_OBJECT || object_indexed(link)) return false;
  return object->cell.kind == CELL_OBJECT;
}

static Outcome store_element(Engine *engine, Object *object, uint32_t index, Value value) {
  CellKind kind = object->cell.kind;
  if (kind_is_typed_array(kind))
    return typed_array_store(engine, (TypedArray *)object, index, value) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
  Array *dense = kind == CELL_ARRAY || kind == CELL_ARGUMENTS ? (Array *)object
                 : kind == CELL_OBJECT                        ? elements_if_dense(object)
                                                              : NULL;
  if (dense && array_element(dense, index) != VALUE_HOLE) {
    heap_store(engine, dense, &dense->elements[index], value);
    return OUTCOME_TRUE;
  }
  if (kind == CELL_ARRAY && protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES))
    return array_store(engine, dense, index, value) ? OUTCOME_TRUE : OUTCOME_EXCEPTION;
  if (!can_add_element(engine, object, index))
    return object_set_for(engine, object, key_from_index(index), value, value_from_cell(object));
  if (kind == CELL_OBJECT) {
    elements_put(engine, object, index, value, PROPERTY_DEFAULT);
    return OUTCOME_TRUE;
  }
  Descriptor descriptor = data_descriptor(value, PROPERTY_DEFAULT);
  return object_define(engine, object, key_from_index(index), &descriptor);
}

// `site` may be NULL.
static Outcome store_computed(Engine *engine, KeyedSite *site, Object *object, Key key, Value value,
                              Store store) {
  if (key_is_index(key) && store.access == ACCESS_STORE)
    return store_element(engine, object, key_as_index(key), value);
  // A hash table's keys would only crowd the caches.
  if (key_is_index(key) || shape_is_unwatched_dictionary(object_shape(engine, object)))
    return store_uncached(engine, object, key, value, store);
  if (site && !site->key.bits) site->key = key;
  return store_by_name(engine, site && key_equals(site->key, key) ? &site->handler : NULL, NULL, object, key,
                       value, store);
}

Outcome cache_set(Engine *engine, Object *object, Key key, Value value, bool computed) {
  Value *slot = find_slot(engine, NULL, ACCESS_STORE, object, key);
  if (!slot) return store_computed(engine, NULL, object, key, value, (Store){ACCESS_STORE, true, computed});
  heap_store(engine, object, slot, value);
  return OUTCOME_TRUE;
}

static NEVER_INLINE Value store_keyed(Engine *engine, KeyedSite *site, Value receiver, Value name,
                                      Value value, Store store) {
  Key key = {name};
  if (!(value_is_int32(name) ? value_as_int32(name) >= 0 : value_is_named_key(name))) {
    if (value_is_nullish(receiver)) return throw_nullish_store(engine, receiver, name);
    key = value_to_key(engine, name);
    if (!key.bits) return VALUE_EXCEPTION;
  }
  if (UNLIKELY(!value_is_object(receiver)))
    return store_in_primitive(engine, receiver, key, value, store.is_strict);
  return finish(engine, store_computed(engine, site, value_as_cell(receiver), key, value, store), receiver,
                key, store.is_strict);
}

// No cache holds anything but a named Key, so a key needs no test before it is looked up.
ALWAYS_INLINE Value try_keyed(Engine *engine, KeyedSite *site, Value receiver, Value key, Value value,
                              Store store) {
  if (value_is_cell(receiver) && value_is_cell(key)) {
    Object *object = value_as_cell(receiver);
    Value *slot =
        find_slot(engine, site->key.bits == key ? &site->handler : NULL, store.access, object, (Key){key});
    if (LIKELY(slot)) return store_in_slot(engine, object, slot, value);
  }
  return store_keyed(engine, site, receiver, key, value, store);
}

Value cache_store_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key, Value value,
                        bool strict) {
  return try_keyed(engine, (KeyedSite *)cache, receiver, key, value, (Store){ACCESS_STORE, strict, true});
}

Value cache_define_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key, Value value) {
  return try_keyed(engine, (KeyedSite *)cache, receiver, key, value, (Store){ACCESS_DEFINE, true, true});
}

bool object_set(Engine *engine, Object *object, Key key, Value value) {
  return value_set(engine, value_from_cell(object), key, value, true);
}

bool value_set(Engine *engine, Value value, Key key, Value stored, bool strict) {
  if (!value_is_object(value))
    return store_in_primitive(engine, value, key, stored, strict) != VALUE_EXCEPTION;
  return finish(engine, cache_set(engine, value_as_cell(value), key, stored, true), value, key, strict) !=
         VALUE_EXCEPTION;
}
