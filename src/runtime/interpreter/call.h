// The parts of calling and constructing that the dispatch loop shares with call.c.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"

// False if the hooks must hear that the budget is spent.
static inline bool template_spend(Engine *engine, Template *template, int32_t cost) {
  if (LIKELY(template->budget >= cost)) {
    template->budget -= cost;
    return true;
  }
  template->budget = engine->hooks ? -1 : INT32_MAX;
  return !engine->hooks;
}

static inline Arguments arguments_of_array(Value dense_array) {
  const Array *array = value_as_cell(dense_array);
  return (Arguments){array->elements, array->length};
}

// What a closure is given as its receiver under `new`, or the hole if making that takes a call.
ALWAYS_INLINE Value try_construct_receiver(Engine *engine, const Template *callee, Value new_target) {
  if (callee->is_derived) return VALUE_UNDEFINED;
  const Closure *target = value_as_cell(new_target);
  if (UNLIKELY(target->function.object.cell.kind != CELL_CLOSURE)) return VALUE_HOLE;
  ShapeId id = target->instance_shape;
  const Shape *shape = engine->shapes[id];
  if (UNLIKELY(!shape)) return VALUE_HOLE;
  Object *object =
      heap_allocate_from_run(engine, CELL_OBJECT, sizeof(Object) + (shape->inline_capacity * sizeof(Value)));
  if (UNLIKELY(!object)) return VALUE_HOLE;
  object->cell.shape = id;
  __builtin_assume((Value)object != VALUE_HOLE);
  return value_from_cell(object);
}
