// Jumps, switches, and the protocols of `for...in` and `for...of`.
#pragma once

#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/handlers/calls.h"
#include "runtime/interpreter/handlers/tests.h"

ALWAYS_INLINE Next jump_by(Machine *machine, intptr_t distance) {
  machine->pc = opcode_address(machine) + distance;
  return NEXT_ELSEWHERE;
}

ALWAYS_INLINE Next jump(Machine *machine) {
  if (machine->set == SET_FAST) {
    machine->pc += (int16_t)plan_entry(machine->plan, machine->pc)[PLAN_DISTANCE];
    return NEXT_ELSEWHERE;
  }
  bool is_constant = opcode_layouts[machine->opcode].operands[0] == OPERAND_CONSTANT;
  return jump_by(machine, is_constant ? value_as_int32(constant_operand(machine, 0)) : operand(machine, 0));
}

ALWAYS_INLINE Next jump_if(Machine *machine, bool condition) {
  if (!condition) return next(machine);
  KEEP_BRANCH();
  return jump(machine);
}

#define JUMP_HANDLERS(name, step) \
  SHARED_HANDLER(name, step)      \
  SHARED_HANDLER(name##Constant, step)

JUMP_HANDLERS(Jump, jump(machine))
JUMP_HANDLERS(JumpIfTrue, jump_if(machine, machine->accumulator == VALUE_TRUE))
JUMP_HANDLERS(JumpIfFalse, jump_if(machine, machine->accumulator == VALUE_FALSE))
JUMP_HANDLERS(JumpIfToBooleanTrue, jump_if(machine, is_truthy(machine)))
JUMP_HANDLERS(JumpIfToBooleanFalse, jump_if(machine, !is_truthy(machine)))
JUMP_HANDLERS(JumpIfNull, jump_if(machine, machine->accumulator == VALUE_NULL))
JUMP_HANDLERS(JumpIfNotNull, jump_if(machine, machine->accumulator != VALUE_NULL))
JUMP_HANDLERS(JumpIfUndefined, jump_if(machine, machine->accumulator == VALUE_UNDEFINED))
JUMP_HANDLERS(JumpIfNotUndefined, jump_if(machine, machine->accumulator != VALUE_UNDEFINED))
JUMP_HANDLERS(JumpIfNullish, jump_if(machine, value_is_nullish(machine->accumulator)))
JUMP_HANDLERS(JumpIfNotNullish, jump_if(machine, !value_is_nullish(machine->accumulator)))
JUMP_HANDLERS(JumpIfHole, jump_if(machine, machine->accumulator == VALUE_HOLE))
JUMP_HANDLERS(JumpIfNotHole, jump_if(machine, machine->accumulator != VALUE_HOLE))
JUMP_HANDLERS(JumpIfObject, jump_if(machine, value_is_object(machine->accumulator)))

// With `pc` at the loop's header.
ALWAYS_INLINE Next spend_loop_budget(Machine *machine) {
  InterpreterFrame *frame = machine->frame;
  Value receiver = *frame_register(frame, REGISTER_THIS);
  Value accumulator = machine->accumulator;
  save_position(machine);
  Value result = machine->engine->hooks->loop_budget_spent(machine->engine, frame, &accumulator);
  if (result == VALUE_HOLE) {
    machine->pc = frame->frame.pc;
    machine->accumulator = accumulator;
    return accumulator == VALUE_EXCEPTION ? NEXT_THROW : adopt_template(machine, frame->template);
  }
  *frame_register(frame, REGISTER_THIS) = receiver;
  machine->accumulator = result;
  return result == VALUE_EXCEPTION ? throw_to_caller(machine) : return_to_caller(machine);
}

HANDLER(JumpLoop) {
  Template *template = machine->frame->template;
  if (LIKELY(template->budget > 0 && !interrupt_is_pending(machine->engine))) {
    template->budget--;
    return jump(machine);
  }
  OUT_OF_LINE(machine);
  if (!engine_check_stack(machine->engine)) return NEXT_THROW;
  Next header = jump(machine);
  return template_spend(machine->engine, template, 1) ? header : spend_loop_budget(machine);
}

HANDLER(SwitchOnSmi) {
  Value value = machine->accumulator;
  int64_t number = value_as_int32(value);
  if (UNLIKELY(!value_is_int32(value))) {
    if (!value_is_number(value) || !(__builtin_fabs(value_as_double(value)) < 0x1p32)) return next(machine);
    number = (int64_t)value_as_double(value);
    if ((double)number != value_as_double(value)) return next(machine);
  }
  const Constant *table = &machine->frame->template->body->constants[operand(machine, 0)];
  uint64_t index = (uint64_t)(number - table->list.items[0].integer);
  if (index >= table->list.count - 1 || !table->list.items[index + 1].integer) return next(machine);
  return jump_by(machine, table->list.items[index + 1].integer);
}

HANDLER(ForInPrepare) {
  save_position(machine);
  return operation_for_in_prepare(machine->engine, *register_operand(machine, 0),
                                  register_operand(machine, 1))
             ? next(machine)
             : NEXT_THROW;
}

HANDLER(ForInContinue) {
  return produce_boolean(machine, value_as_int32(*register_operand(machine, 0)) <
                                      value_as_int32(*register_operand(machine, 1)));
}

HANDLER(ForInNext) {
  Value object = *register_operand(machine, 0);
  Value index = *register_operand(machine, 1);
  const Value *pair = register_operand(machine, 2);
  if (LIKELY(((Cell *)value_as_cell(object))->shape == (ShapeId)pair[0])) {
    machine->accumulator = ((Array *)value_as_cell(pair[1]))->elements[value_as_int32(index)];
    return next(machine);
  }
  OUT_OF_LINE(machine);
  return produce_or_throw(machine, operation_for_in_next(machine->engine, object, index, pair[0], pair[1]));
}

SHARED_HANDLER(ForInStep, produce(machine, *register_operand(machine, 0) + 1))

HANDLER(IteratorOpen) {
  Iteration *iteration = (Iteration *)register_operand(machine, 0);
  Engine *engine = machine->engine;
  if (LIKELY(array_if_plain(engine, machine->accumulator) &&
             protector_holds(engine, PROTECTOR_ARRAY_ITERATION))) {
    *iteration = (Iteration){machine->accumulator, value_from_int32(0)};
    return next(machine);
  }
  OUT_OF_LINE(machine);
  return iteration_open(engine, machine->accumulator, iteration) ? next(machine) : NEXT_THROW;
}

HANDLER(IteratorNext) {
  Iteration *iteration = (Iteration *)register_operand(machine, 0);
  if (machine->set != SET_SLOW && LIKELY(value_is_int32(iteration->next))) {
    const Array *array = value_as_cell(iteration->iterator);
    uint32_t index = (uint32_t)iteration->next;
    if (LIKELY(array->object.cell.kind == CELL_ARRAY && index < array->length &&
               array->elements[index] != VALUE_HOLE)) {
      iteration->next++;
      Value element = array->elements[index];
      __builtin_assume(element != VALUE_HOLE);
      return produce(machine, element);
    }
  }
  OUT_OF_LINE(machine);
  return produce_or_throw(machine, iteration_next(machine->engine, iteration));
}
