// Constants, registers and contexts.
#pragma once

#include "runtime/interpreter/machine.h"

// No step is made of a prefix: see scale_at.
SHARED_HANDLER(Wide, (__builtin_unreachable(), NEXT_LEAVE))
SHARED_HANDLER(ExtraWide, handle_Wide(machine))
SHARED_HANDLER(Nop, next(machine))
// Calls and JumpLoop do the checking.
SHARED_HANDLER(StackCheck, next(machine))

SHARED_HANDLER(LdaZero, produce(machine, tag_int32(machine, 0)))
SHARED_HANDLER(LdaSmi, produce(machine, tag_int32(machine, (int32_t)operand(machine, 0))))
SHARED_HANDLER(LdaUndefined, produce(machine, VALUE_UNDEFINED))
SHARED_HANDLER(LdaNull, produce(machine, VALUE_NULL))
SHARED_HANDLER(LdaTheHole, produce(machine, VALUE_HOLE))
SHARED_HANDLER(LdaTrue, produce(machine, VALUE_TRUE))
SHARED_HANDLER(LdaFalse, produce(machine, VALUE_FALSE))
SHARED_HANDLER(LdaConstant, produce(machine, constant_operand(machine, 0)))
SHARED_HANDLER(LdaNewTarget, produce(machine, machine->frame->new_target))
SHARED_HANDLER(LdrUndefined, produce_in_register(machine, VALUE_UNDEFINED))
SHARED_HANDLER(Ldar, produce(machine, *register_operand(machine, 0)))
SHARED_HANDLER(Star, produce_in_register(machine, machine->accumulator))
SHARED_HANDLER(Mov, produce_in_register(machine, *register_operand(machine, 0)))

ALWAYS_INLINE Next produce_context(Machine *machine, uint32_t slot_count) {
  save_position(machine);
  machine->accumulator =
      value_from_cell(context_create(machine->engine, machine->frame->context, slot_count));
  return next(machine);
}

SHARED_HANDLER(CreateFunctionContext, produce_context(machine, (uint32_t)operand(machine, 0)))

HANDLER(CreateBlockContext) {
  const Constant *scope = &machine->frame->template->body->constants[operand(machine, 0)];
  return produce_context(machine, scope->scope.slot_count);
}

HANDLER(CloneContext) {
  save_position(machine);
  machine->frame->context = operation_clone_context(machine->engine, machine->frame->context);
  return next(machine);
}

HANDLER(PushContext) {
  *register_operand(machine, 0) = value_from_cell(machine->frame->context);
  machine->frame->context = value_as_cell(machine->accumulator);
  return next(machine);
}

HANDLER(PopContext) {
  machine->frame->context = value_as_cell(*register_operand(machine, 0));
  return next(machine);
}

ALWAYS_INLINE Context *context_operand(Machine *machine) {
  Context *context = value_as_cell(*register_operand(machine, 0));
#pragma clang loop unroll(disable)
  for (intptr_t depth = operand(machine, 2); depth; depth--) context = context->parent;
  return context;
}

ALWAYS_INLINE Next load_context_slot(Machine *machine) {
  return produce_loaded(machine, ((Value *)context_operand(machine))[operand(machine, 1)]);
}

SHARED_HANDLER(LdaContextSlot, load_context_slot(machine))
SHARED_HANDLER(LdrContextSlot, load_context_slot(machine))

// Stores the accumulator in a field of a cell, and ends the instruction.
ALWAYS_INLINE Next store_field(Machine *machine, void *owner, Value *field) {
  if (UNLIKELY(((Cell *)owner)->needs_barrier) && value_is_cell(machine->accumulator)) {
    OUT_OF_LINE(machine);
    heap_barrier(machine->engine, owner);
  }
  *field = machine->accumulator;
  return next(machine);
}

HANDLER(StaContextSlot) {
  Context *context = context_operand(machine);
  return store_field(machine, context, (Value *)context + operand(machine, 1));
}

SHARED_HANDLER(LdaBoxed, produce(machine, ((Box *)value_as_cell(machine->accumulator))->value))

HANDLER(StaBoxed) {
  Box *box = value_as_cell(*register_operand(machine, 0));
  return store_field(machine, box, &box->value);
}
