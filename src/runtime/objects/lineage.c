#include "runtime/objects/lineage.h"

#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"

// What the heirs of `prototype` share. NULL if the chain has a proxy, or more than `room` links.
static const Lineage *lineage_of_heirs(Engine *engine, Object *prototype, uint32_t room) {
  WatchedShape *watched = watched_shape(engine, prototype);
  if (watched->heirs_lineage && watched->heirs_lineage->epoch == engine->lineage_epoch)
    return watched->heirs_lineage;
  if (!room || kind_is_proxy(prototype->cell.kind)) return NULL;
  const Lineage *above = NULL;
  if (watched->shape.prototype) {
    above = lineage_of_heirs(engine, watched->shape.prototype, room - 1);
    if (!above || above->length == LINEAGE_CAPACITY) return NULL;
  }
  Lineage *lineage = heap_allocate(engine, CELL_BYTES, sizeof(Lineage));
  uint32_t position = above ? above->length : 0;
  if (above) memcpy((void *)lineage->chain, (const void *)above->chain, sizeof(lineage->chain));
  lineage->chain[position] = prototype;
  lineage->length = position + 1;
  lineage->epoch = engine->lineage_epoch;
  if (prototype->cell.kind == CELL_OBJECT) prototype->cell.extra = (uint8_t)position;
  watched->heirs_lineage = lineage;
  heap_barrier(engine, watched);
  return lineage;
}

static COLD Outcome inherits_through_proxy(Engine *engine, Object *object, Object *prototype) {
  for (;;) {
    Value next = engine_check_stack(engine) ? object_get_prototype(engine, object) : VALUE_EXCEPTION;
    if (next == VALUE_EXCEPTION) return OUTCOME_EXCEPTION;
    if (next == VALUE_NULL || next == value_from_cell(prototype)) return next != VALUE_NULL;
    object = value_as_cell(next);
  }
}

static NEVER_INLINE Outcome inherits_by_walking(Engine *engine, Object *object, Object *prototype) {
  Shape *shape = object_shape(engine, object);
  if (shape->prototype && prototype->cell.kind == CELL_OBJECT) {
    shape->lineage = lineage_of_heirs(engine, shape->prototype, LINEAGE_CAPACITY);
    heap_barrier(engine, shape);
  }
  for (;;) {
    Object *next = object_shape(engine, object)->prototype;
    if (next == prototype) return OUTCOME_TRUE;
    if (!next)
      return kind_is_proxy(object->cell.kind) ? inherits_through_proxy(engine, object, prototype)
                                              : OUTCOME_FALSE;
    object = next;
  }
}

Outcome object_inherits_from(Engine *engine, Object *object, Object *prototype) {
  Value known = prototype->cell.kind == CELL_OBJECT ? lineage_test(engine, object, prototype) : VALUE_HOLE;
  return LIKELY(known != VALUE_HOLE) ? known == VALUE_TRUE : inherits_by_walking(engine, object, prototype);
}
