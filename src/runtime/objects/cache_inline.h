// What a cache site holds, and the hits that are worth testing before a call to cache.h.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/cache.h"

typedef enum HandlerKind : uint8_t {
  HANDLER_NONE,
  HANDLER_BOX,    // The value in `box`: a watched object's, or undefined for a key that is absent.
  HANDLER_INLINE, // The value in `slot`.
  HANDLER_OVERFLOW,
  HANDLER_ARRAY_LENGTH,
  HANDLER_ADD_INLINE, // Stores, and goes to `next_shape`, while `box` says that nothing inherited objects.
  HANDLER_ADD_OVERFLOW,
  HANDLER_ADD_GROWING,
  HANDLER_DICTIONARY, // Looks in the object's table; and then in `box`, if there is one.
  HANDLER_BOX_ACCESSOR,
  HANDLER_INLINE_ACCESSOR,
  HANDLER_OVERFLOW_ACCESSOR,
  HANDLER_TYPED_ARRAY_LENGTH, // While `box` holds the built-in getter.
  HANDLER_SLOW_ARRAY_LENGTH,
  HANDLER_CLOSURE_PROTOTYPE,
  HANDLER_GENERIC,       // Saves trying again for something better.
  HANDLER_STRING_LENGTH, // These two are for shape 0, which cells other than strings have too.
  HANDLER_STRING_BOX,
} HandlerKind;

// How to get or set one key in objects of one shape. A box that no longer applies holds the hole.
typedef struct PropertyHandler {
  uint32_t shape; // The id plus one.
  HandlerKind kind;
  uint8_t detours; // In a named site, how often it has gone on to the table. It wraps.
  uint16_t slot;
  Box *box;
  union {
    OwnSlotCache second; // In a named load's site, another shape's inline slot.
    ShapeId next_shape;
  };
} PropertyHandler;

typedef struct NamedSite {
  OwnSlotCache own;
  PropertyHandler handler;
} NamedSite;

// Also an entry of the engine's tables.
typedef struct KeyedSite {
  Key key;
  PropertyHandler handler;
} KeyedSite;

typedef struct GlobalSite {
  Box *box;
} GlobalSite;

static_assert(sizeof(NamedSite) == 2 * sizeof(CacheEntry) && sizeof(KeyedSite) == sizeof(NamedSite));

// Each of these calls nothing. A load gives VALUE_HOLE, and a store false, if the caller must go on to the
// function in cache.h.

ALWAYS_INLINE Value cache_try_load_named(const CacheEntry *cache, Value receiver) {
  const NamedSite *site = (const NamedSite *)cache;
  if (UNLIKELY(!value_is_cell(receiver))) return VALUE_HOLE;
  Object *object = value_as_cell(receiver);
  uint32_t shape = object->cell.shape + 1;
  if (LIKELY(shape == site->own.own_shape)) {
    Value value = *(Value *)((char *)object + site->own.own_offset);
    __builtin_assume(value != VALUE_HOLE);
    return value;
  }
  const PropertyHandler *handler = &site->handler;
  if (shape == handler->shape) {
    if (LIKELY(handler->kind == HANDLER_BOX)) return handler->box->value;
    if (handler->kind == HANDLER_ARRAY_LENGTH) return value_from_int32((int32_t)((Array *)object)->length);
    if (handler->kind == HANDLER_OVERFLOW) return object->overflow->slots[handler->slot];
    if (object->cell.kind != CELL_STRING) return VALUE_HOLE;
    return handler->kind == HANDLER_STRING_BOX ? handler->box->value
                                               : value_from_int32((int32_t)((String *)object)->length);
  }
  if (shape == handler->second.own_shape) return *(Value *)((char *)object + handler->second.own_offset);
  return VALUE_HOLE;
}

// The one case of cache_try_load_named that the site of a method's name usually needs.
ALWAYS_INLINE Value cache_try_load_inherited(const CacheEntry *cache, Value receiver) {
  const PropertyHandler *handler = &((const NamedSite *)cache)->handler;
  bool hits = value_is_cell(receiver) && ((Cell *)value_as_cell(receiver))->shape + 1 == handler->shape &&
              handler->kind == HANDLER_BOX;
  return LIKELY(hits) ? handler->box->value : VALUE_HOLE;
}

// For stores and definitions. It leaves alone an object that needs the write barrier.
ALWAYS_INLINE bool cache_try_store_named(const CacheEntry *cache, Value receiver, Value value) {
  const NamedSite *site = (const NamedSite *)cache;
  if (UNLIKELY(!value_is_cell(receiver))) return false;
  Object *object = value_as_cell(receiver);
  if (UNLIKELY(object->cell.needs_barrier) && value_is_cell(value)) return false;
  uint32_t shape = object->cell.shape + 1;
  if (shape == site->own.own_shape) {
    *(Value *)((char *)object + site->own.own_offset) = value;
    return true;
  }
  const PropertyHandler *handler = &site->handler;
  if (shape != handler->shape) return false;
  if (handler->kind == HANDLER_ADD_INLINE && LIKELY(handler->box->value != VALUE_HOLE)) {
    object_inline_slots(object)[handler->slot] = value;
    object->cell.shape = handler->next_shape;
    return true;
  }
  if (handler->kind != HANDLER_OVERFLOW) return false;
  object->overflow->slots[handler->slot] = value;
  return true;
}

ALWAYS_INLINE Value cache_try_load_keyed(Value receiver, Value key) {
  if (!value_is_int32(key) || !value_is(receiver, CELL_ARRAY)) return VALUE_HOLE;
  const Array *array = value_as_cell(receiver);
  return (uint32_t)key < array->length ? array->elements[(uint32_t)key] : VALUE_HOLE;
}

ALWAYS_INLINE bool cache_try_store_keyed(const Engine *engine, Value receiver, Value key, Value value) {
  if (!value_is_int32(key) || !value_is(receiver, CELL_ARRAY)) return false;
  Array *array = value_as_cell(receiver);
  uint32_t index = (uint32_t)key;
  if (index >= array->capacity || (array->object.cell.needs_barrier && value_is_cell(value))) return false;
  if (array->elements[index] == VALUE_HOLE) {
    if (!protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES)) return false;
    array->length = MAX(array->length, index + 1);
  }
  array->elements[index] = value;
  return true;
}

ALWAYS_INLINE Value cache_try_load_global(const CacheEntry *cache) {
  const Box *box = ((const GlobalSite *)cache)->box;
  return LIKELY(box) ? box->value : VALUE_HOLE;
}
