// WeakMap, WeakSet, WeakRef and FinalizationRegistry.
#pragma once

#include "runtime/objects/object.h"
#include "support/map.h"
#include "support/vector.h"

// A CELL_WEAK_MAP or a CELL_WEAK_SET. Cells never move, so a key is its address.
typedef struct WeakCollection {
  Object object;
  Map entries;
  VECTOR(Value) recent; // Keys stored since the last collection: all that a minor one looks at.
} WeakCollection;

// CanBeHeldWeakly.
static inline bool value_can_be_held_weakly(Value value) {
  return value_is_object(value) ||
         (value_is(value, CELL_SYMBOL) && !(((Cell *)value_as_cell(value))->flags & SYMBOL_REGISTERED));
}

void weak_collection_put(Engine *engine, WeakCollection *collection, Value key, Value value);

// For when the queue of jobs has emptied: lets go of what WeakRefs have given out, and runs the callbacks of
// FinalizationRegistries. False if one threw.
bool weak_end_turn(Engine *engine);
