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

Value construct_receiver_slowly(Engine *engine, Closure *callee, Value new_target);

// What a closure is given as its receiver under `new`.
ALWAYS_INLINE Value construct_receiver(Engine *engine, Closure *callee, Value new_target) {
  if (closure_template(callee)->function->flags & FUNCTION_DERIVED) return VALUE_UNDEFINED;
  const Closure *target = value_as_cell(new_target);
  if (UNLIKELY(target->function.object.cell.kind != CELL_CLOSURE || !target->instance_shape))
    return construct_receiver_slowly(engine, callee, new_target);
  ShapeId shape = target->instance_shape;
  Object *object = heap_allocate(
      engine, CELL_OBJECT, sizeof(Object) + (engine_shape(engine, shape)->inline_capacity * sizeof(Value)));
  object->cell.shape = shape;
  return value_from_cell(object);
}

ALWAYS_INLINE Value construct_with_receiver(Engine *engine, Function *callee, Value receiver,
                                            Arguments arguments, Value new_target) {
  Value result = callee->info->code(engine, callee, receiver, arguments, new_target);
  return result == VALUE_EXCEPTION || value_is_object(result) ? result : receiver;
}
