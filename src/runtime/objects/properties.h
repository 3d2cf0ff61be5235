// How named properties are stored: in slots, in a dictionary, or in a watched object's boxes. Nothing here
// checks attributes or runs a script. This header is for the files that implement objects and caches.
#pragma once

#include "runtime/objects/builtin.h"
#include "runtime/objects/dictionary.h"

// How caches have relied on a watched object's lacking a key.
enum { LOOKUP_STARTED = 1 << 0, LOOKUP_PASSED = 1 << 1 };

// A watched object's own shape, which also holds what is known of that object.
typedef struct WatchedShape {
  Shape shape;
  Shape *roots; // Those with the object as their prototype, and the shapes that its dictionaries share.
  Shape *instance_root;
  const struct Lineage *heirs_lineage;
  const Member *pending_members; // Not in its table yet.
  Intrinsic intrinsic;
  uint8_t lookups;
  bool had_enumerable_key;
  bool is_under_arrays; // PROTECTOR_NO_INDEXED_PROTOTYPES covers it.
} WatchedShape;

static inline bool shape_is_unwatched_dictionary(const Shape *shape) {
  return (shape->flags & (SHAPE_DICTIONARY | SHAPE_WATCHED)) == SHAPE_DICTIONARY;
}

static inline WatchedShape *watched_shape(Engine *engine, const Object *watched) {
  return (WatchedShape *)engine->shapes[watched->cell.shape];
}

static inline bool object_is_watched(Engine *engine, const Object *object) {
  return object_shape(engine, object)->flags & SHAPE_WATCHED;
}

static inline void object_set_shape(Engine *engine, Object *object, const Shape *shape) {
  // No barrier: a shape dies only in a full collection.
  object->cell.shape = shape->id;
}

// A dictionary's table. A watched object's must be reached through watched_table.
static inline Dictionary **object_table(Object *object) {
  return (Dictionary **)&object->overflow->slots[0];
}

static inline Value *shape_slot(const Shape *shape, Object *object, uint32_t number) {
  return number < shape->inline_capacity ? &object_inline_slots(object)[number]
                                         : &object->overflow->slots[number - shape->inline_capacity];
}

static inline const ExoticMethods *object_exotic(const Object *object) {
  return object->cell.kind == CELL_OBJECT ? NULL : cell_classes[object->cell.kind]->exotic;
}

// The object's methods if this key gets the exotic treatment, or NULL.
static inline const ExoticMethods *object_exotic_for(Engine *engine, Object *object, Key key) {
  const ExoticMethods *exotic = object_exotic(object);
  if (!exotic || key_is_index(key)) return exotic;
  return !key_is_private(key) && (!exotic->intercepts || exotic->intercepts(engine, object, key)) ? exotic
                                                                                                  : NULL;
}

static inline bool descriptor_is_accessor(const Descriptor *descriptor) {
  return descriptor->present & (HAS_GETTER | HAS_SETTER);
}

// shape.c

// For a cell that only caches or weak tables will know of.
void keep_until_full_collection(Engine *engine, const void *cell);
// A private name for the runtime's own use.
Key hidden_key(Engine *engine);
Shape *shape_plain_root(Engine *engine);
// The shape that dictionaries with these three share.
Shape *shape_dictionary(Engine *engine, Object *prototype, CellKind kind, bool extensible);
// Gives a new shape its id.
void shape_register(Engine *engine, Shape *shape);
// As shape_add, or NULL if the object should become a dictionary instead.
Shape *shape_add_if_worthwhile(Engine *engine, Shape *parent, Key key, uint8_t attributes, bool computed);
// Its first `property_count` entries are the shape's keys and attributes. They never change.
Dictionary *shape_table(Engine *engine, Shape *shape);

// properties.c

// A property that was found. It lasts until the object next changes.
typedef struct Place {
  Value *value; // NULL if there is none.
  uint8_t attributes;
} Place;

// These take an index too.
Place property_find(Engine *engine, Object *object, Key key);
void property_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes, bool computed);
// Changes the property at `place`.
void property_replace(Engine *engine, Object *object, Key key, Place place, Value value, uint8_t attributes);
void property_remove(Engine *engine, Object *object, Key key);
// Appends the bits of the strings and then of the symbols that `which` asks for.
void properties_list(Engine *engine, Object *object, unsigned which, ValueList *key_bits);
// Replaces the overflow by one with room for `count` slots, keeping the first `kept`.
void object_resize_overflow(Engine *engine, Object *object, uint32_t kept, uint32_t count);
// Moves the properties into a table. The caller then sets a dictionary shape, before anything allocates.
void properties_move_to_table(Engine *engine, Object *object, uint32_t spare_room, bool boxed);
void object_make_dictionary(Engine *engine, Object *object);
// With no checks.
void object_change_prototype(Engine *engine, Object *object, Object *prototype);
// For an object that is not watched: as elements_seal.
void properties_seal(Engine *engine, Object *object, bool frozen);
Accessor *accessor_create(Engine *engine, Value getter, Value setter);
Value accessor_get(Engine *engine, Value accessor, Value receiver);
Outcome accessor_set(Engine *engine, Value accessor, Value receiver, Value value);

// watched.c

// In the `cell.flags` of a watched object's box.
enum { BOX_IS_CACHED = 1 << 1, BOX_FROM_MEMBER = 1 << 2 };

// Does nothing to an object that is watched already. `maker` is the hooks', and may be NULL.
void object_watch(Engine *engine, Object *object, Template *maker);
// As object_watch, and then the caller says when the hooks may look at it.
WatchedShape *object_begin_watching(Engine *engine, Object *object, Template *maker, Intrinsic which,
                                    uint32_t spare_room);
void watched_announce(Engine *engine, Object *object);
Dictionary *watched_table(Engine *engine, Object *object);
// The entry's value is its Box.
Entry *watched_find(Engine *engine, Object *object, Key key);
void watched_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes);
void watched_replace(Engine *engine, Object *object, Key key, Value value, uint8_t attributes);
void watched_remove(Engine *engine, Object *object, Key key);
// Makes caches let go of the property's box, if there is such a property. Returns whether there is.
bool watched_renew_box(Engine *engine, Object *object, Key key);
void watched_change_prototype(Engine *engine, Object *object, Object *prototype);
// Tells the protectors and the hooks of a change.
void watched_notify(Engine *engine, Object *object, Key key);

static inline uint8_t key_flags(Key key) {
  return ((Cell *)value_as_cell(key.bits))->extra;
}

// For each key that enters a watched object's table, and for new attributes.
static inline void watched_note_key(WatchedShape *watched, Key key, uint8_t attributes) {
  ((Cell *)value_as_cell(key.bits))->extra |= KEY_IS_WATCHED;
  if (attributes & PROPERTY_ENUMERABLE && !key_is_symbol(key)) watched->had_enumerable_key = true;
}

// protectors.c

// Zero bits for the key mean that the prototype has changed.
void protectors_hear_change(Engine *engine, Intrinsic holder, Key key);

// For a key that any object may be about to gain.
static inline void protectors_hear_addition(Engine *engine, Key key) {
  if (UNLIKELY(key_equals(key, engine->known_keys[KNOWN_SYMBOL_hasInstance])) && key.bits)
    engine->broken_protectors[PROTECTOR_HAS_INSTANCE] = true;
}

// Puts a chain of prototypes, which may be empty, under PROTECTOR_NO_INDEXED_PROTOTYPES.
void protectors_cover_chain(Engine *engine, Object *prototype);
bool watched_may_have_elements(const Object *object);

// cache_tables.c

// What a guard's box vouches for, of one key, in the prototype chains that caches have looked up.
typedef enum Guard : uint8_t { GUARD_ABSENT, GUARD_ADDABLE, GUARD_COUNT } Guard;

void guard_retire(Engine *engine, Guard guard, Key key);
void guards_retire_all(Engine *engine);

// intrinsic.c

// Adds the members to the table of an intrinsic, with no values yet.
void intrinsic_list_members(Engine *engine, Object *object, const Member *members);
// The value of a lazy entry. An alias is looked up in `object`.
Value member_create_value(Engine *engine, Object *object, const Member *member);

// closure.c

// How many properties the constructors that go with a prototype are likely to give an instance.
uint32_t prototype_expected_properties(Engine *engine, Object *prototype);
void closure_set_prototype(Engine *engine, Closure *closure, Value prototype);
extern const ExoticMethods function_exotic_methods;
