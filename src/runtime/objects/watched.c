// Watched objects, and keeping the caches that look through them true.
//
// A cache holds a box: a property's own, or a guard's for a key that it did not find. Storing to a property
// writes its box, so no cache need hear of it. Any other change retires the boxes that it makes wrong, by
// putting the hole in them, and touches only the one key. The exception is a new prototype for an object
// that lookups have already passed through.
#include "runtime/objects/array.h"
#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"

WatchedShape *object_begin_watching(Engine *engine, Object *object, Template *maker, Intrinsic which,
                                    uint32_t spare_room) {
  // Nothing hears of a store to a dense array's element.
  if (object->cell.kind == CELL_ARRAY || object->cell.kind == CELL_SLOW_ARRAY)
    array_make_sparse(engine, (Array *)object);
  if (kind_is_proxy(object->cell.kind)) engine->broken_protectors[PROTECTOR_HAS_INSTANCE] = true;
  const Shape *old = object_shape(engine, object);
  const Hooks *hooks = engine->hooks;
  uint32_t origin =
      hooks && hooks->name_origin ? hooks->name_origin(engine, &object->cell, maker, which ? which : -1) : 0;
  WatchedShape *watched = heap_allocate(engine, CELL_SHAPE, sizeof(WatchedShape));
  watched->shape.kind = old->kind;
  watched->shape.flags = SHAPE_DICTIONARY | SHAPE_WATCHED | (old->flags & SHAPE_NOT_EXTENSIBLE);
  watched->shape.origin = origin;
  watched->shape.prototype = old->prototype;
  watched->intrinsic = which;
  shape_register(engine, &watched->shape);
  properties_move_to_table(engine, object, spare_room, true);
  object_set_shape(engine, object, &watched->shape);
  DICTIONARY_FOR_EACH (entry, *object_table(object)) {
    watched_note_key(watched, entry->key, entry->attributes);
  }
  return watched;
}

void watched_announce(Engine *engine, Object *object) {
  if (watched_shape(engine, object)->shape.origin && engine->hooks->origin_ready)
    engine->hooks->origin_ready(engine, object);
}

void object_watch(Engine *engine, Object *object, Template *maker) {
  if (object_is_watched(engine, object)) return;
  object_begin_watching(engine, object, maker, INTRINSIC_NONE, 0);
  watched_announce(engine, object);
}

Dictionary *watched_table(Engine *engine, Object *object) {
  WatchedShape *watched = watched_shape(engine, object);
  if (UNLIKELY(watched->pending_members)) {
    const Member *members = watched->pending_members;
    watched->pending_members = NULL;
    intrinsic_list_members(engine, object, members);
  }
  return *object_table(object);
}

static COLD Entry *create_value(Engine *engine, Object *object, Key key, const Member *member) {
  Value value = member_create_value(engine, object, member);
  Box *box = box_create(engine, value);
  box->cell.flags = BOX_FROM_MEMBER;
  // Making an intrinsic may have added to this object, or read this very property.
  Dictionary *table = *object_table(object);
  Entry *entry = dictionary_find(table, key);
  if (entry->is_lazy) heap_store(engine, table, &entry->value, value_from_cell(box));
  entry->is_lazy = false;
  return entry;
}

Entry *watched_find(Engine *engine, Object *object, Key key) {
  Dictionary *table = watched_table(engine, object);
  Entry *entry = key_flags(key) & KEY_IS_WATCHED ? dictionary_find(table, key) : NULL;
  return entry && UNLIKELY(entry->is_lazy) ? create_value(engine, object, key, value_as_cell(entry->value))
                                           : entry;
}

void watched_notify(Engine *engine, Object *object, Key key) {
  Intrinsic which = watched_shape(engine, object)->intrinsic;
  if (which) protectors_hear_change(engine, which, key);
  const Hooks *hooks = engine->hooks;
  if (hooks && hooks->watched_changed && (!key.bits || key_flags(key) & KEY_HAS_FACTS))
    hooks->watched_changed(engine, object, key);
}

static void renew_box(Engine *engine, Dictionary *table, Entry *entry) {
  Box *old = value_as_cell(entry->value);
  if (entry->is_lazy || !(old->cell.flags & BOX_IS_CACHED)) return;
  Box *box = box_create(engine, old->value);
  box->cell.flags = old->cell.flags & BOX_FROM_MEMBER;
  heap_store(engine, table, &entry->value, value_from_cell(box));
  old->value = VALUE_HOLE;
}

bool watched_renew_box(Engine *engine, Object *object, Key key) {
  Dictionary *table = *object_table(object);
  Entry *entry = dictionary_find(table, key);
  if (entry) renew_box(engine, table, entry);
  return entry;
}

void watched_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes) {
  watched_table(engine, object);
  dictionary_add(engine, object, object_table(object), key, value_from_cell(box_create(engine, value)),
                 attributes);
  WatchedShape *watched = watched_shape(engine, object);
  watched_note_key(watched, key, attributes);
  if (watched->lookups && key_flags(key) & KEY_IS_CACHED) {
    guard_retire(engine, GUARD_ABSENT, key);
    if (!(attributes & PROPERTY_WRITABLE)) guard_retire(engine, GUARD_ADDABLE, key);
    Object *hidden = watched->shape.prototype;
    while (hidden && !watched_renew_box(engine, hidden, key))
      hidden = watched_shape(engine, hidden)->shape.prototype;
  }
  watched_notify(engine, object, key);
}

void watched_replace(Engine *engine, Object *object, Key key, Value value, uint8_t attributes) {
  Entry *entry = watched_find(engine, object, key);
  if (attributes != entry->attributes) {
    renew_box(engine, *object_table(object), entry);
    guard_retire(engine, GUARD_ADDABLE, key);
    entry->attributes = attributes;
    watched_note_key(watched_shape(engine, object), key, attributes);
  } else if (((Box *)value_as_cell(entry->value))->value == value) {
    return;
  }
  Box *box = value_as_cell(entry->value);
  if (box->value != value) box->cell.flags &= ~BOX_FROM_MEMBER;
  heap_store(engine, box, &box->value, value);
  watched_notify(engine, object, key);
}

void watched_remove(Engine *engine, Object *object, Key key) {
  Entry *entry = watched_find(engine, object, key);
  ((Box *)value_as_cell(entry->value))->value = VALUE_HOLE;
  dictionary_remove(*object_table(object), entry);
  guard_retire(engine, GUARD_ADDABLE, key);
  watched_notify(engine, object, key);
}

static void retire_inherited(Engine *engine, Object *prototype) {
  guards_retire_all(engine);
  for (; prototype; prototype = watched_shape(engine, prototype)->shape.prototype) {
    Dictionary *table = *object_table(prototype);
    DICTIONARY_FOR_EACH (entry, table) renew_box(engine, table, entry);
  }
}

void watched_change_prototype(Engine *engine, Object *object, Object *prototype) {
  const WatchedShape *old = watched_shape(engine, object);
  if (old->lookups & LOOKUP_PASSED) retire_inherited(engine, old->shape.prototype);
  if (old->is_under_arrays) protectors_cover_chain(engine, prototype);
  WatchedShape *watched = heap_allocate(engine, CELL_SHAPE, sizeof(WatchedShape));
  *watched = *old;
  watched->shape.cell = (Cell){.kind = CELL_SHAPE};
  watched->shape.id = 0;
  watched->shape.flags &= ~SHAPE_PINNED;
  watched->shape.prototype = prototype;
  watched->shape.lineage = NULL;
  watched->lookups = 0;
  shape_register(engine, &watched->shape);
  object_set_shape(engine, object, &watched->shape);
  if (watched->heirs_lineage) engine->lineage_epoch++;
  watched_notify(engine, object, (Key){});
}
