// What the instructions' handlers are written in.
//
// A handler is an inline function that changes a Machine and returns the Step to take next. dispatch.c
// wraps each in a Step for every HandlerSet. There the Machine dissolves into registers, its last three
// fields are constants, and the next Step is a tail call.
//
// - `pc` is at the instruction's prefix, if it has one.
// - A handler calls no function before `OUT_OF_LINE` or save_position, and changes nothing before
//   `OUT_OF_LINE`: another Step then starts the instruction again.
#pragma once

#include "bytecode/opcode_table.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

typedef struct StepTable StepTable;

// The first four are in registers that C functions preserve.
#define STEP_PARAMETERS                                                                                  \
  InterpreterFrame *frame, const uint8_t *pc, Engine *engine, const StepTable *table, Value accumulator, \
      CacheEntry *caches
#define STEP(name) __attribute__((preserve_none)) Value name(STEP_PARAMETERS)

typedef STEP(Step);

struct StepTable {
  Step *steps[OPCODE_COUNT];
};

typedef enum HandlerSet : uint8_t {
  SET_FAST,    // One-byte operands. Leaves at OUT_OF_LINE, and so needs no stack frame.
  SET_SLOW,    // One-byte operands. Where SET_FAST leaves to.
  SET_GENERAL, // Any operands, and never runs the next instruction itself, so it can be observed.
} HandlerSet;

typedef struct Machine {
  InterpreterFrame *frame;
  const uint8_t *pc;
  Engine *engine;
  const StepTable *table;
  Value accumulator;
  CacheEntry *caches;
  uint32_t scale;
  Opcode opcode;
  HandlerSet set;
  Step *slow_step;
} Machine;

static const StepTable fast_steps;
static const StepTable general_steps;
static const StepTable observed_steps;
static STEP(step_observe);
static STEP(step_throw);
static STEP(step_leave);

#define HANDLER(name) ALWAYS_INLINE Step *handle_##name(Machine *machine)
// A handler that one function, which can look at `machine->opcode`, implements with others.
#define SHARED_HANDLER(name, ...) \
  HANDLER(name) {                 \
    return __VA_ARGS__;           \
  }

#define OUT_OF_LINE(machine)                                     \
  do {                                                           \
    if ((machine)->set == SET_FAST) return (machine)->slow_step; \
    save_position(machine);                                      \
  } while (0)

// Keeps a branch from becoming a conditional move, which would put its test on the path to the next opcode.
#define KEEP_BRANCH() __asm__ volatile("")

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

ALWAYS_INLINE Step *dispatch(const Machine *machine) {
  return machine->table->steps[*machine->pc];
}

ALWAYS_INLINE void advance(Machine *machine) {
  machine->pc = operand_address(machine, opcode_layouts[machine->opcode].operand_count);
}

ALWAYS_INLINE Step *next(Machine *machine) {
  advance(machine);
  return dispatch(machine);
}

ALWAYS_INLINE bool can_run_ahead(const Machine *machine, Opcode opcode) {
  return machine->set != SET_GENERAL && *machine->pc == opcode;
}

ALWAYS_INLINE Step *dispatch_after_star(Machine *machine) {
  if (LIKELY(can_run_ahead(machine, OP_Star))) {
    *frame_register(machine->frame, (int8_t)machine->pc[1]) = machine->accumulator;
    machine->pc += 2;
    return dispatch(machine);
  }
  return dispatch(machine);
}

// Ends an instruction with this in the accumulator.
ALWAYS_INLINE Step *produce(Machine *machine, Value value) {
  machine->accumulator = value;
  advance(machine);
  return dispatch_after_star(machine);
}

ALWAYS_INLINE Step *produce_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? step_throw : produce(machine, value);
}

// Ends an instruction with this in its last operand.
ALWAYS_INLINE Step *produce_in_register(Machine *machine, Value value) {
  *register_operand(machine, opcode_layouts[machine->opcode].operand_count - 1) = value;
  return next(machine);
}

ALWAYS_INLINE Step *produce_in_register_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? step_throw : produce_in_register(machine, value);
}

// For an instruction with an Lda form and an Ldr form.
ALWAYS_INLINE Step *produce_loaded(Machine *machine, Value value) {
  return opcode_layouts[machine->opcode].accumulator & ACCUMULATOR_WRITE
             ? produce(machine, value)
             : produce_in_register(machine, value);
}

ALWAYS_INLINE Step *produce_loaded_or_throw(Machine *machine, Value value) {
  return UNLIKELY(value == VALUE_EXCEPTION) ? step_throw : produce_loaded(machine, value);
}

// Ends an instruction that leaves the accumulator as it is.
ALWAYS_INLINE Step *next_or_throw(Machine *machine, Value completion) {
  return UNLIKELY(completion == VALUE_EXCEPTION) ? step_throw : next(machine);
}

ALWAYS_INLINE Step *produce_known_boolean(Machine *machine, bool boolean) {
  machine->accumulator = value_from_boolean(boolean);
  if (LIKELY(can_run_ahead(machine, OP_JumpIfFalse))) {
    machine->pc += boolean ? 2 : (int8_t)machine->pc[1];
    return dispatch(machine);
  }
  if (can_run_ahead(machine, OP_JumpIfTrue)) {
    machine->pc += boolean ? (int8_t)machine->pc[1] : 2;
    return dispatch(machine);
  }
  return dispatch(machine);
}

ALWAYS_INLINE Step *produce_boolean(Machine *machine, bool boolean) {
  advance(machine);
  if (machine->set == SET_GENERAL) return produce_known_boolean(machine, boolean);
  if (boolean) {
    KEEP_BRANCH();
    return produce_known_boolean(machine, true);
  }
  return produce_known_boolean(machine, false);
}

ALWAYS_INLINE Step *produce_boolean_or_throw(Machine *machine, Value boolean) {
  return UNLIKELY(boolean == VALUE_EXCEPTION) ? step_throw : produce_boolean(machine, boolean == VALUE_TRUE);
}

// Takes up a frame of this template. True if its instructions are to be observed.
ALWAYS_INLINE bool adopt_template(Machine *machine, const Template *template) {
  machine->caches = template->caches;
  if (UNLIKELY(template->recording)) {
    machine->table = &observed_steps;
    return true;
  }
  if (machine->set == SET_GENERAL) machine->table = &fast_steps;
  return false;
}

ALWAYS_INLINE bool interrupt_is_pending(Engine *engine) {
  return (intptr_t)atomic_load_explicit(&engine->stack_limit, memory_order_relaxed) < 0;
}
