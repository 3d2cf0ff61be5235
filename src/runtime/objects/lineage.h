// Whether an object inherits from a prototype, in constant time and with no branch on the answer.
//
// A lineage lists a prototype chain from its top down, and each plain object in one keeps its own position in
// `cell.extra`. So a prototype is in the chain exactly if it is at that position. A new prototype for any
// object in a lineage starts a new epoch, in which all earlier lineages are void.
#pragma once

#include "runtime/objects/object.h"

enum { LINEAGE_CAPACITY = 16 };

// A CELL_BYTES. Whatever holds a current one keeps its chain alive too.
typedef struct Lineage {
  Cell cell;
  uint64_t epoch;
  uint32_t length;
  const Object *chain[LINEAGE_CAPACITY];
} Lineage;

// For a prototype that is a CELL_OBJECT. Gives a boolean, or VALUE_HOLE if it takes object_inherits_from.
ALWAYS_INLINE Value lineage_test(Engine *engine, const Object *object, const Object *prototype) {
  const Shape *shape = engine->shapes[object->cell.shape];
  const Lineage *lineage = LIKELY(shape) ? shape->lineage : NULL;
  if (UNLIKELY(!lineage || lineage->epoch != engine->lineage_epoch)) return VALUE_HOLE;
  return value_from_boolean(lineage->chain[prototype->cell.extra % LINEAGE_CAPACITY] == prototype);
}
