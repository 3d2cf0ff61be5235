// Shapes (hidden classes). Objects of one shape have the same kind, prototype and extensibility and,
// unless they are dictionaries, the same named properties in the same places.
//
// A shape is a root, or its parent plus one property. Property number i lives in inline slot i while
// i < inline_capacity, and after that in the overflow. So a root and a list of keys say all that there
// is to say about a shape, and the compiler can work with one that exists only in a profile.
//
// An object is *watched* from when it first serves as a prototype; the global object and all
// intrinsics always are. It then has a shape of its own, which no inline store matches, and keeps
// each property in a Box, so that caches and compiled code hear of every change.
#pragma once

#include "runtime/objects/key.h"

enum {
  PROPERTY_WRITABLE = 1 << 0,
  PROPERTY_ENUMERABLE = 1 << 1,
  PROPERTY_CONFIGURABLE = 1 << 2,
  PROPERTY_ACCESSOR = 1 << 3, // The slot holds an Accessor.
  PROPERTY_DEFAULT = PROPERTY_WRITABLE | PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE,
  PROPERTY_HIDDEN = PROPERTY_WRITABLE | PROPERTY_CONFIGURABLE, // As built-in methods are.
};

enum {
  SHAPE_DICTIONARY = 1 << 0, // The objects keep their properties in hash tables.
  SHAPE_WATCHED = 1 << 1,
  SHAPE_NOT_EXTENSIBLE = 1 << 2,
  SHAPE_PINNED = 1 << 3, // Feedback or compiled code names it, so it and its id live on.
};

enum { SHAPE_MAX_INLINE_CAPACITY = 62, SHAPE_MAX_PROPERTIES = 1000 };

struct Shape {
  Cell cell;
  ShapeId id;
  CellKind kind; // Of its objects. Only CELL_OBJECT has inline slots.
  uint8_t flags;
  uint8_t inline_capacity;
  uint8_t attributes; // Of `key`.
  uint32_t property_count;
  uint32_t origin; // For a watched object's shape, the hooks' name for that object, or 0.
  Object *prototype;
  Shape *parent; // NULL for a root, and for dictionaries.
  Key key;       // The last property, or zero bits for a step that only prevents extensions.
  // The rest is the runtime's own, and is filled as needed.
  Shape *child;             // Weak: one transition. The others are in the engine's table.
  struct Dictionary *table; // Entry i is property i. It is shared with descendants, so it may hold more.
  Array *enumerable_keys;
  Shape *next_root;           // Of the same prototype.
  uint32_t computed_children; // How many transitions were made for a computed key.
  bool has_more_children;
  const struct Lineage *lineage;
};

// How many overflow slots an object with this many properties beyond its inline ones has room for.
static inline uint32_t overflow_capacity(uint32_t count) {
  if (count <= 2) return count ? 2 : 0;
  return (1U << (32 - __builtin_clz(count + 1))) - 2;
}

// The inline capacity of an object literal with this many keys: even, so that none of the cell is wasted.
static inline uint8_t literal_inline_capacity(uint32_t key_count) {
  return key_count ? (uint8_t)MIN((key_count + 1) & ~1U, (uint32_t)SHAPE_MAX_INLINE_CAPACITY) : 4;
}

// The one root for these three. It makes `prototype`, which may be NULL, watched.
Shape *shape_root(Engine *engine, Object *prototype, CellKind kind, uint8_t inline_capacity);
// The root for what `new` and Object.create make from `prototype`. The first call for a prototype
// settles the inline capacity, by `expected_properties` and some slack, or as the hooks say.
Shape *shape_instance_root(Engine *engine, Object *prototype, uint32_t expected_properties);
// The one child for a key that `parent` lacks. It has no limit on the number of children.
Shape *shape_add(Engine *engine, Shape *parent, Key key, uint8_t attributes);
Shape *shape_prevent_extensions(Engine *engine, Shape *parent);
// The number of the property, or -1. Not for dictionaries.
int32_t shape_find(Engine *engine, Shape *shape, Key key, uint8_t *attributes);
void shape_pin(Engine *engine, Shape *shape);
// Sets aside ids 1 to `count` for the hooks to hand out. Call it before any shape exists.
void shape_reserve_ids(Engine *engine, uint32_t count);
