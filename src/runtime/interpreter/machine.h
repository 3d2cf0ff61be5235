// What the instructions' handlers are written in.
//
// A handler is an inline function that changes a Machine and says what comes Next. dispatch.c wraps one
// handler, or a run of them, in a step: a function in which the Machine dissolves into registers and
// constants, and which ends by tail-calling the next step.
//
// - `pc` is at the instruction's prefix, if it has one.
// - A handler calls no function before OUT_OF_LINE or save_position, and changes nothing before
//   OUT_OF_LINE: another step then starts the instruction again.
#pragma once

#include "bytecode/opcode_table.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/operations.h"
#include "runtime/interpreter/plan.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

typedef enum HandlerSet : uint8_t {
  SET_FAST,    // Operands of a fixed size. Leaves at OUT_OF_LINE, and so needs no stack frame.
  SET_SLOW,    // One-byte operands. Where SET_FAST leaves to, so it need not try the same things again.
  SET_GENERAL, // Any operands. Runs one instruction and no more, so that each can be observed.
} HandlerSet;

typedef enum Next : uint8_t {
  NEXT_FOLLOWING, // `pc` is at the instruction that follows.
  NEXT_ELSEWHERE,
  NEXT_OBSERVED, // Elsewhere, in a template that is recording.
  NEXT_OUT_OF_LINE,
  NEXT_THROW, // An exception is pending, and the frame's `pc` is saved.
  NEXT_LEAVE, // Return the accumulator to C.
} Next;

typedef struct Machine {
  InterpreterFrame *frame;
  const uint8_t *pc;
  Engine *engine;
  uintptr_t plan; // See plan_entry.
  Value accumulator;
  CacheEntry *caches;
  Value int32_tag; // VALUE_INT32_TAG, which is too long for an operand of the processor's.
  // Constant in a step.
  HandlerSet set;
  Opcode opcode;
  uint32_t scale;
  Trait trait;
} Machine;

#define HANDLER(name) ALWAYS_INLINE Next handle_##name(Machine *machine)
// A handler that one function, which can look at `machine->opcode`, implements with others.
#define SHARED_HANDLER(name, ...) \
  HANDLER(name) {                 \
    return __VA_ARGS__;           \
  }

#define OUT_OF_LINE(machine)                                 \
  do {                                                       \
    if ((machine)->set == SET_FAST) return NEXT_OUT_OF_LINE; \
    save_position(machine);                                  \
  } while (0)

ALWAYS_INLINE void save_position(Machine *machine) {
  machine->frame->frame.pc = machine->pc;
}

// A copy that the compiler can see into.
static const OpcodeInfo opcode_layouts[OPCODE_COUNT] = {
#define OPCODE OPCODE_INFO
#include "bytecode/opcodes.def"
#undef OPCODE
};

ALWAYS_INLINE uint32_t size_of_operand_before(const Machine *machine, uint32_t index, uint32_t end) {
  return index < end ? operand_size(opcode_layouts[machine->opcode].operands[index], machine->scale) : 0;
}

ALWAYS_INLINE const uint8_t *opcode_address(const Machine *machine) {
  return machine->pc + (machine->scale > 1);
}

ALWAYS_INLINE const uint8_t *operand_address(const Machine *machine, uint32_t index) {
  return opcode_address(machine) + 1 + size_of_operand_before(machine, 0, index) +
         size_of_operand_before(machine, 1, index) + size_of_operand_before(machine, 2, index) +
         size_of_operand_before(machine, 3, index) + size_of_operand_before(machine, 4, index);
}

ALWAYS_INLINE intptr_t operand(const Machine *machine, uint32_t index) {
  OperandType type = opcode_layouts[machine->opcode].operands[index];
  if ((type == OPERAND_REGISTER_COUNT || type == OPERAND_COUNT) && machine->trait >= TRAIT_COUNT_0)
    return machine->trait - TRAIT_COUNT_0;
  return operand_read(operand_address(machine, index), operand_size(type, machine->scale),
                      operand_is_signed(type));
}

ALWAYS_INLINE Value *register_operand(const Machine *machine, uint32_t index) {
  return (Value *)machine->frame + operand(machine, index);
}

ALWAYS_INLINE Value constant_operand(const Machine *machine, uint32_t index) {
  return machine->frame->template->constants[operand(machine, index)];
}

ALWAYS_INLINE CacheEntry *cache_operand(const Machine *machine, uint32_t index) {
  return &machine->caches[operand(machine, index)];
}

ALWAYS_INLINE Closure *current_closure(const Machine *machine) {
  return value_as_cell(machine->frame->frame.owner);
}

ALWAYS_INLINE void advance(Machine *machine) {
  machine->pc = operand_address(machine, opcode_layouts[machine->opcode].operand_count);
}

ALWAYS_INLINE Next next(Machine *machine) {
  advance(machine);
  return NEXT_FOLLOWING;
}

// Ends an instruction with this in the accumulator.
ALWAYS_INLINE Next produce(Machine *machine, Value value) {
  machine->accumulator = value;
  return next(machine);
}

ALWAYS_INLINE Value tag_int32(const Machine *machine, int32_t integer) {
  return machine->int32_tag | (uint32_t)integer;
}

ALWAYS_INLINE bool is_int32(const Machine *machine, Value value) {
  return value >= machine->int32_tag;
}

ALWAYS_INLINE Next produce_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? NEXT_THROW : produce(machine, value);
}

// Ends an instruction with this in its last operand.
ALWAYS_INLINE Next produce_in_register(Machine *machine, Value value) {
  *register_operand(machine, opcode_layouts[machine->opcode].operand_count - 1) = value;
  return next(machine);
}

ALWAYS_INLINE Next produce_in_register_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? NEXT_THROW : produce_in_register(machine, value);
}

// For an instruction with an Lda form and an Ldr form.
ALWAYS_INLINE Next produce_loaded(Machine *machine, Value value) {
  return opcode_layouts[machine->opcode].accumulator & ACCUMULATOR_WRITE
             ? produce(machine, value)
             : produce_in_register(machine, value);
}

ALWAYS_INLINE Next produce_loaded_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? NEXT_THROW : produce_loaded(machine, value);
}

// Ends an instruction that leaves the accumulator as it is.
ALWAYS_INLINE Next next_or_throw(Machine *machine, Value completion) {
  return UNLIKELY(completion == VALUE_EXCEPTION) ? NEXT_THROW : next(machine);
}

ALWAYS_INLINE Next produce_boolean(Machine *machine, bool boolean) {
  return produce(machine, boolean ? VALUE_TRUE : VALUE_FALSE);
}

ALWAYS_INLINE Next produce_boolean_or_throw(Machine *machine, Value boolean) {
  return UNLIKELY(boolean == VALUE_EXCEPTION) ? NEXT_THROW : produce_boolean(machine, boolean == VALUE_TRUE);
}

// Goes on in a frame of this template.
ALWAYS_INLINE Next adopt_template(Machine *machine, const Template *template) {
  machine->caches = template->caches;
  machine->plan = template->plan;
  return UNLIKELY(template->recording) ? NEXT_OBSERVED : NEXT_ELSEWHERE;
}
