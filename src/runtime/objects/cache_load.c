// Loads through caches. Each entry point tries what it can without a frame, and leaves the rest to a tail
// call.
#include "runtime/objects/arguments.h"
#include "runtime/objects/cache_tables.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"

enum { STRING_SHAPE = 1 }; // As a handler has it.

// The hole, if the handler no longer applies.
static NEVER_INLINE Value run_uncommon(Engine *engine, const PropertyHandler *handler, Object *object,
                                       Value receiver, Key key) {
  Value value = VALUE_HOLE;
  switch (handler->kind) {
  case HANDLER_DICTIONARY: {
    const Entry *entry = dictionary_find(*object_table(object), key);
    value = entry ? entry->value : handler->box ? handler->box->value : VALUE_HOLE;
    break;
  }
  case HANDLER_BOX_ACCESSOR: value = handler->box->value; break;
  case HANDLER_INLINE_ACCESSOR: value = object_inline_slots(object)[handler->slot]; break;
  case HANDLER_OVERFLOW_ACCESSOR: value = object->overflow->slots[handler->slot]; break;
  case HANDLER_TYPED_ARRAY_LENGTH:
    value = handler->box->value;
    if (value != VALUE_HOLE && handler->box->cell.flags & BOX_FROM_MEMBER &&
        receiver == value_from_cell(object))
      return value_from_int64((int64_t)((TypedArray *)object)->length);
    break;
  case HANDLER_SLOW_ARRAY_LENGTH: return value_from_int64(((Array *)object)->length);
  case HANDLER_CLOSURE_PROTOTYPE:
    if (object->cell.flags & FUNCTION_HAS_PROTOTYPE) return closure_prototype(engine, (Closure *)object);
    [[fallthrough]];
  case HANDLER_GENERIC: return object_get_for(engine, object, key, receiver);
  default: break;
  }
  return value_is(value, CELL_ACCESSOR) ? accessor_get(engine, value, receiver) : value;
}

ALWAYS_INLINE Value run_common(const PropertyHandler *handler, Object *object) {
  static_assert(sizeof(Object) == offsetof(Overflow, slots));
  HandlerKind kind = handler->kind;
  if (LIKELY(kind >= HANDLER_BOX && kind <= HANDLER_OVERFLOW)) {
    // All sites share this code, so a branch on the kind would often be guessed wrong.
    uintptr_t holder = (uintptr_t)object->overflow,
              box = (uintptr_t)handler->box + offsetof(Box, value) - sizeof(Object);
    if (__builtin_unpredictable(kind == HANDLER_INLINE)) holder = (uintptr_t)object;
    if (__builtin_unpredictable(kind == HANDLER_BOX)) holder = box;
    return object_inline_slots(value_as_cell(holder))[handler->slot];
  }
  if (handler->kind == HANDLER_ARRAY_LENGTH) return value_from_int32((int32_t)((Array *)object)->length);
  return VALUE_HOLE;
}

static Value run(Engine *engine, const PropertyHandler *handler, Object *object, Value receiver, Key key) {
  return handler->kind <= HANDLER_ARRAY_LENGTH ? run_common(handler, object)
                                               : run_uncommon(engine, handler, object, receiver, key);
}

static HandlerKind exotic_handler(Engine *engine, const Object *object, Key key) {
  CellKind kind = object->cell.kind;
  if (kind == CELL_ARRAY) return HANDLER_ARRAY_LENGTH;
  if (kind == CELL_SLOW_ARRAY) return HANDLER_SLOW_ARRAY_LENGTH;
  bool is_prototype = kind == CELL_CLOSURE && key_equals(key, NAME_KEY(engine, prototype));
  return is_prototype ? HANDLER_CLOSURE_PROTOTYPE : HANDLER_GENERIC;
}

static HandlerKind inherited_handler(Engine *engine, const Object *object, Key key, Inherited found) {
  if (!found.entry || !(found.entry->attributes & PROPERTY_ACCESSOR)) return HANDLER_BOX;
  bool is_length = kind_is_typed_array(object->cell.kind) &&
                   found.holder == engine->intrinsics[INTRINSIC_TYPED_ARRAY_PROTOTYPE] &&
                   key_equals(key, engine->known_keys[KNOWN_NAME_length]);
  return is_length ? HANDLER_TYPED_ARRAY_LENGTH : HANDLER_BOX_ACCESSOR;
}

// HANDLER_NONE if there is none to be had.
static PropertyHandler resolve(Engine *engine, Object *object, Key key) {
  caches_of(engine);
  Shape *shape = object_shape(engine, object);
  PropertyHandler handler = {shape->id + 1};
  if (object_exotic_for(engine, object, key)) {
    handler.kind = exotic_handler(engine, object, key);
    return handler;
  }
  bool is_dictionary = shape_is_unwatched_dictionary(shape);
  if (is_dictionary && dictionary_find(*object_table(object), key))
    return (PropertyHandler){handler.shape, HANDLER_DICTIONARY};
  uint8_t attributes;
  int32_t number = shape->flags & SHAPE_DICTIONARY ? -1 : shape_find(engine, shape, key, &attributes);
  if (number >= 0) {
    handler_aim(&handler, shape, (uint32_t)number,
                attributes & PROPERTY_ACCESSOR ? HANDLER_INLINE_ACCESSOR : HANDLER_INLINE);
    return handler;
  }
  if (key_is_private(key) && !property_find(engine, object, key).value) return handler;
  Inherited found = cache_search_chain(engine, object, key);
  if (!found.is_cacheable) return handler;
  handler.kind = is_dictionary ? HANDLER_DICTIONARY : inherited_handler(engine, object, key, found);
  handler.box = found.entry ? cache_hold_box(engine, found.entry) : cache_guard(engine, GUARD_ABSENT, key);
  return handler;
}

static void put_in_site(NamedSite *site, const PropertyHandler *handler) {
  OwnSlotCache second = site->handler.second;
  if (handler->kind == HANDLER_INLINE) {
    second = site->own;
    site->own = own_slot_cache(handler);
  } else {
    site->handler = *handler;
  }
  site->handler.second = second;
}

// A site keeps the latest shapes. Once it is full the table gets them too, so the rest are found there.
static void fill_site(Engine *engine, NamedSite *site, Key key, const PropertyHandler *handler) {
  bool is_full = handler->kind == HANDLER_INLINE
                     ? site->handler.second.own_shape
                     : site->handler.shape && site->handler.shape != handler->shape;
  if (is_full) table_fill(engine, ACCESS_LOAD, key, handler);
  put_in_site(site, handler);
}

// `site` may be NULL.
static NEVER_INLINE Value load_from(Engine *engine, NamedSite *site, Object *object, Value receiver,
                                    Key key) {
  bool in_site = site && site->handler.shape == object->cell.shape + 1;
  const PropertyHandler *cached = in_site ? &site->handler : table_find(engine, ACCESS_LOAD, object, key);
  if (cached) {
    Value value = run(engine, cached, object, receiver, key);
    if (LIKELY(value != VALUE_HOLE)) return value;
  }
  PropertyHandler handler = resolve(engine, object, key);
  if (!handler.kind) return object_get_for(engine, object, key, receiver);
  if (!site || (cached && !in_site))
    table_fill(engine, ACCESS_LOAD, key, &handler);
  else
    fill_site(engine, site, key, &handler);
  return run(engine, &handler, object, receiver, key);
}

static COLD Value throw_nullish_load(Engine *engine, Value receiver, Value key) {
  if (value_is_object(key)) return throw_type_error(engine, "Cannot read properties of %V", receiver);
  Key name = value_to_key(engine, key);
  return throw_type_error(engine, "Cannot read properties of %V (reading '%K')", receiver, name);
}

static Value load_from_string(Engine *engine, NamedSite *site, Value receiver, Key key) {
  String *string = value_as_cell(receiver);
  PropertyHandler handler = {.kind = HANDLER_STRING_LENGTH};
  Value value = value_from_int32((int32_t)string->length);
  if (!key_equals(key, NAME_KEY(engine, length))) {
    Object *prototype = intrinsic(engine, INTRINSIC_STRING_PROTOTYPE);
    // A site that also sees objects leaves strings to the table.
    if (!site || site->handler.shape > STRING_SHAPE) return load_from(engine, NULL, prototype, receiver, key);
    handler = resolve(engine, prototype, key);
    if (handler.kind != HANDLER_BOX) return load_from(engine, NULL, prototype, receiver, key);
    // This handler will not have the prototype's shape to tell it of a change further up.
    watched_shape(engine, prototype)->lookups |= LOOKUP_PASSED;
    handler.kind = HANDLER_STRING_BOX;
    value = handler.box->value;
  }
  handler.shape = STRING_SHAPE;
  if (site && site->handler.shape <= STRING_SHAPE) fill_site(engine, site, key, &handler);
  return value;
}

static NEVER_INLINE Value load_from_primitive(Engine *engine, NamedSite *site, Value receiver, Key key) {
  if (value_is_nullish(receiver)) return throw_nullish_load(engine, receiver, key_to_value(engine, key));
  if (site) {
    Value value = cache_try_load_named((CacheEntry *)site, receiver);
    if (value != VALUE_HOLE) return value;
  }
  if (value_is_string(receiver)) return load_from_string(engine, site, receiver, key);
  return load_from(engine, NULL, primitive_prototype(engine, receiver), receiver, key);
}

ALWAYS_INLINE Value load_cached(Engine *engine, NamedSite *site, Object *object, Key key) {
  uint32_t shape = object->cell.shape + 1;
  if (shape == site->own.own_shape) return *(Value *)((char *)object + site->own.own_offset);
  if (shape == site->handler.second.own_shape)
    return *(Value *)((char *)object + site->handler.second.own_offset);
  const PropertyHandler *handler = &site->handler;
  if (shape != handler->shape) {
    handler = table_find(engine, ACCESS_LOAD, object, key);
    // Taking a sample now and then leaves a site with the shapes that it sees most, not with those it saw
    // first.
    if (UNLIKELY(!++site->handler.detours) && handler && site->handler.shape != STRING_SHAPE)
      put_in_site(site, handler);
  }
  return LIKELY(handler) ? run_common(handler, object) : VALUE_HOLE;
}

Value cache_load_named(Engine *engine, CacheEntry *cache, Value receiver, Key key) {
  NamedSite *site = (NamedSite *)cache;
  if (UNLIKELY(!value_is_object(receiver))) return load_from_primitive(engine, site, receiver, key);
  Value value = load_cached(engine, site, value_as_cell(receiver), key);
  return LIKELY(value != VALUE_HOLE) ? value
                                     : load_from(engine, site, value_as_cell(receiver), receiver, key);
}

Value cache_load_super(Engine *engine, CacheEntry *cache, Value home_object, Value receiver, Key key) {
  Object *start = object_shape(engine, value_as_cell(home_object))->prototype;
  if (UNLIKELY(!start)) return throw_nullish_load(engine, VALUE_NULL, key.bits);
  return load_from(engine, (NamedSite *)cache, start, receiver, key);
}

// Indices.

// The hole unless it is an own value that is quick to find.
ALWAYS_INLINE Value load_own_element(Engine *engine, Cell *cell, uint32_t index) {
  switch (cell->kind) {
  case CELL_ARRAY:
  case CELL_SLOW_ARRAY:
  case CELL_ARGUMENTS: return array_element((Array *)cell, index);
  case CELL_MAPPED_ARGUMENTS: return mapped_arguments_element((MappedArguments *)cell, index);
  case CELL_OBJECT: {
    const Array *dense = elements_if_dense((Object *)cell);
    return dense ? array_element(dense, index) : VALUE_HOLE;
  }
  case CELL_STRING: {
    String *string = (String *)cell;
    if (index >= string->length) return VALUE_HOLE;
    return value_from_cell(string_from_unit(engine, text_at(string_text(engine, string), index)));
  }
  default:
    return kind_is_typed_array(cell->kind) ? typed_array_load(engine, (TypedArray *)cell, index) : VALUE_HOLE;
  }
}

static Value load_element(Engine *engine, Value receiver, uint32_t index) {
  if (LIKELY(value_is_cell(receiver))) {
    Cell *cell = value_as_cell(receiver);
    Value value = load_own_element(engine, cell, index);
    if (LIKELY(value != VALUE_HOLE)) return value;
    if ((cell->kind == CELL_ARRAY || cell->kind == CELL_STRING) &&
        protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES))
      return VALUE_UNDEFINED;
    if (cell->kind == CELL_SLOW_ARRAY && protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES) &&
        !object_is_watched(engine, (Object *)cell)) {
      uint8_t attributes;
      const Value *found = elements_find((Object *)cell, index, &attributes);
      if (!found) return VALUE_UNDEFINED;
      if (!(attributes & PROPERTY_ACCESSOR)) return *found;
    }
    // Chains of plain objects serve as scopes, so this walk is worth keeping short.
    while (cell->kind == CELL_OBJECT) {
      uint8_t attributes;
      const Value *found = elements_find((Object *)cell, index, &attributes);
      if (found) return attributes & PROPERTY_ACCESSOR ? accessor_get(engine, *found, receiver) : *found;
      cell = (Cell *)object_shape(engine, (Object *)cell)->prototype;
      if (!cell) return VALUE_UNDEFINED;
    }
    if (cell->kind >= CELL_FIRST_OBJECT)
      return object_get_for(engine, (Object *)cell, key_from_index(index), receiver);
  }
  if (value_is_nullish(receiver)) return throw_nullish_load(engine, receiver, value_from_int64(index));
  return object_get_for(engine, primitive_prototype(engine, receiver), key_from_index(index), receiver);
}

Value object_get(Engine *engine, Object *object, Key key) {
  if (key_is_index(key)) return load_element(engine, value_from_cell(object), key_as_index(key));
  const PropertyHandler *handler = table_find(engine, ACCESS_LOAD, object, key);
  Value value = handler ? run_common(handler, object) : VALUE_HOLE;
  return LIKELY(value != VALUE_HOLE) ? value : load_from(engine, NULL, object, value_from_cell(object), key);
}

Value value_get(Engine *engine, Value value, Key key) {
  if (value_is_object(value)) return object_get(engine, value_as_cell(value), key);
  return key_is_index(key) ? load_element(engine, value, key_as_index(key))
                           : load_from_primitive(engine, NULL, value, key);
}

// Keyed sites.

Value throw_missing_private(Engine *engine, Key key, bool is_store) {
  String *name = ((Symbol *)value_as_cell(key.bits))->description;
  if (!name->length || text_at(string_text(engine, name), 0) != '#')
    return throw_type_error(engine, "Receiver must be an instance of class %S", name);
  return throw_type_error(engine, "Cannot %s private member %S %s an object whose class did not declare it",
                          is_store ? "write" : "read", name, is_store ? "to" : "from");
}

static NEVER_INLINE Value load_by_name(Engine *engine, KeyedSite *site, Value receiver, Key key) {
  if (!value_is_object(receiver))
    return key_is_private(key) && !value_is_nullish(receiver)
               ? throw_missing_private(engine, key, false)
               : load_from_primitive(engine, NULL, receiver, key);
  Object *object = value_as_cell(receiver);
  if (shape_is_unwatched_dictionary(object_shape(engine, object)) && !object_exotic(object)) {
    const Entry *entry = dictionary_find(*object_table(object), key);
    if (entry)
      return entry->attributes & PROPERTY_ACCESSOR ? accessor_get(engine, entry->value, receiver)
                                                   : entry->value;
    if (key_is_private(key)) return throw_missing_private(engine, key, false);
    Object *prototype = object_shape(engine, object)->prototype;
    return prototype ? object_get_for(engine, prototype, key, receiver) : VALUE_UNDEFINED;
  }
  assert(site);
  bool in_site = site_matches(site, object->cell.shape + 1, key);
  const PropertyHandler *cached = in_site ? &site->handler : table_find(engine, ACCESS_LOAD, object, key);
  if (cached) {
    Value value = run(engine, cached, object, receiver, key);
    if (LIKELY(value != VALUE_HOLE)) return value;
  }
  // There is no end to the strings that are not in a table of keywords, so only a steady one gets a guard.
  if (!key_equals(site->key, key) && !key_is_symbol(key)) {
    Peek peek = object_peek(engine, object, key);
    if (peek.state != PEEK_FOUND) *site = (KeyedSite){key};
    if (peek.state == PEEK_ABSENT) return VALUE_UNDEFINED;
    if (peek.state == PEEK_UNKNOWN) return object_get_for(engine, object, key, receiver);
  }
  PropertyHandler handler = resolve(engine, object, key);
  if (handler.kind && site->key.bits && !in_site) table_fill(engine, ACCESS_LOAD, key, &handler);
  *site = (KeyedSite){key, handler.kind ? handler : (PropertyHandler){}};
  if (handler.kind) return run(engine, &handler, object, receiver, key);
  return key_is_private(key) && !value_is_nullish(receiver) ? throw_missing_private(engine, key, false)
                                                            : object_get_for(engine, object, key, receiver);
}

static NEVER_INLINE Value load_converting_key(Engine *engine, KeyedSite *site, Value receiver, Value value) {
  if (value_is_nullish(receiver)) return throw_nullish_load(engine, receiver, value);
  Key key = value_to_key(engine, value);
  if (!key.bits) return VALUE_EXCEPTION;
  return key_is_index(key) ? load_element(engine, receiver, key_as_index(key))
                           : load_by_name(engine, site, receiver, key);
}

ALWAYS_INLINE Value load_keyed_cached(Engine *engine, const KeyedSite *site, Object *object, Key key) {
  const PropertyHandler *handler = site_matches(site, object->cell.shape + 1, key)
                                       ? &site->handler
                                       : table_find(engine, ACCESS_LOAD, object, key);
  return handler ? run_common(handler, object) : VALUE_HOLE;
}

Value cache_load_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key) {
  KeyedSite *site = (KeyedSite *)cache;
  if (value_is_int32(key) && value_as_int32(key) >= 0) return load_element(engine, receiver, (uint32_t)key);
  if (!value_is_named_key(key)) return load_converting_key(engine, site, receiver, key);
  Value value = LIKELY(value_is_cell(receiver))
                    ? load_keyed_cached(engine, site, value_as_cell(receiver), (Key){key})
                    : VALUE_HOLE;
  return LIKELY(value != VALUE_HOLE) ? value : load_by_name(engine, site, receiver, (Key){key});
}

Value value_get_quietly(Engine *engine, Value receiver, Value key_value) {
  if (value_is_nullish(receiver) || value_is_object(key_value)) return VALUE_HOLE;
  Key key = value_to_key(engine, key_value);
  CellKind kind = value_kind(receiver);
  bool is_sequence = kind == CELL_STRING || kind == CELL_ARRAY;
  if (key_is_index(key) && (kind_is_typed_array(kind) ||
                            (is_sequence && protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES))))
    return load_element(engine, receiver, key_as_index(key));
  if (is_sequence && key_equals(key, NAME_KEY(engine, length))) return value_get(engine, receiver, key);
  if (kind == CELL_STRING && key_is_index(key)) return VALUE_HOLE;
  Peek peek = object_peek(
      engine, kind >= CELL_FIRST_OBJECT ? value_as_cell(receiver) : primitive_prototype(engine, receiver),
      key);
  if (peek.state == PEEK_ABSENT) return key_is_private(key) ? VALUE_HOLE : VALUE_UNDEFINED;
  return peek.state == PEEK_FOUND && !(peek.attributes & PROPERTY_ACCESSOR) ? peek.value : VALUE_HOLE;
}

static bool has_shaped_properties(Engine *engine, Value value) {
  return !value_is_object(value) ||
         !shape_is_unwatched_dictionary(object_shape(engine, value_as_cell(value)));
}

static NEVER_INLINE Value fill_named_quietly(Engine *engine, CacheEntry *cache, Value receiver, Key key) {
  Value value = cache_try_load_named(cache, receiver);
  if (value != VALUE_HOLE) return value;
  value = value_get_quietly(engine, receiver, key.bits);
  if (value != VALUE_HOLE && value_is_cell(receiver) && has_shaped_properties(engine, receiver))
    cache_load_named(engine, cache, receiver, key);
  return value;
}

Value cache_load_named_quietly(Engine *engine, CacheEntry *cache, Value receiver, Key key) {
  Value value = LIKELY(value_is_object(receiver))
                    ? load_cached(engine, (NamedSite *)cache, value_as_cell(receiver), key)
                    : VALUE_HOLE;
  return LIKELY(value != VALUE_HOLE) ? value : fill_named_quietly(engine, cache, receiver, key);
}

static NEVER_INLINE Value fill_keyed_quietly(Engine *engine, CacheEntry *cache, Value receiver, Value key) {
  if (value_is_string(key) && !value_is_named_key(key)) {
    key = key_from_string(engine, value_as_cell(key)).bits;
    if (key_is_index((Key){key})) key = value_from_int64(key_as_index((Key){key}));
  }
  bool is_named = value_is_named_key(key) && value_is_object(receiver);
  Value value = VALUE_HOLE;
  if (is_named)
    value = load_keyed_cached(engine, (KeyedSite *)cache, value_as_cell(receiver), (Key){key});
  else if (value_is_int32(key) && value_as_int32(key) >= 0 && value_is(receiver, CELL_OBJECT))
    value = load_own_element(engine, value_as_cell(receiver), (uint32_t)key);
  if (value != VALUE_HOLE) return value;
  value = value_get_quietly(engine, receiver, key);
  if (value != VALUE_HOLE && is_named && has_shaped_properties(engine, receiver) &&
      (value != VALUE_UNDEFINED ||
       object_peek(engine, value_as_cell(receiver), (Key){key}).state == PEEK_FOUND))
    load_by_name(engine, (KeyedSite *)cache, receiver, (Key){key});
  return value;
}

Value cache_load_keyed_quietly(Engine *engine, CacheEntry *cache, Value receiver, Value key) {
  Value value = cache_try_load_keyed(receiver, key);
  if (value == VALUE_HOLE && value_is_int32(key) && value_as_int32(key) >= 0 &&
      value_is(receiver, CELL_ARRAY) && protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES))
    return VALUE_UNDEFINED;
  if (value == VALUE_HOLE && value_is_named_key(key) && LIKELY(value_is_cell(receiver)))
    value = load_keyed_cached(engine, (KeyedSite *)cache, value_as_cell(receiver), (Key){key});
  return value != VALUE_HOLE ? value : fill_keyed_quietly(engine, cache, receiver, key);
}
