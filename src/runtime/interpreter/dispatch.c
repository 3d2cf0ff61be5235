// The dispatch loop: every handler as a Step of every set, and their tables. See machine.h.
#include "runtime/interpreter/handlers/allocation.h"
#include "runtime/interpreter/handlers/jumps.h"
#include "runtime/interpreter/handlers/properties.h"

#define DEFINE_STEP(name, handler, ...)                                                                  \
  static STEP(name) {                                                                                    \
    Machine machine = {frame, pc, engine, table, accumulator, caches, __VA_ARGS__};                      \
    Step *following = handler(&machine);                                                                 \
    __attribute__((musttail)) return following(machine.frame, machine.pc, machine.engine, machine.table, \
                                               machine.accumulator, machine.caches);                     \
  }

ALWAYS_INLINE uint32_t scale_at(const uint8_t *pc) {
  return *pc == OP_Wide ? 2 : *pc == OP_ExtraWide ? 4 : 1;
}

#define OPCODE(name, ...)                                                          \
  NEVER_INLINE DEFINE_STEP(slow_##name, handle_##name, 1, OP_##name, SET_SLOW)     \
      DEFINE_STEP(fast_##name, handle_##name, 1, OP_##name, SET_FAST, slow_##name) \
          DEFINE_STEP(general_##name, handle_##name, scale_at(pc), OP_##name, SET_GENERAL)
#include "bytecode/opcodes.def"
#undef OPCODE

static const StepTable fast_steps = {{
#define OPCODE(name, ...) fast_##name,
#include "bytecode/opcodes.def"
#undef OPCODE
}};

static const StepTable general_steps = {{
#define OPCODE(name, ...) general_##name,
#include "bytecode/opcodes.def"
#undef OPCODE
}};

static const StepTable observed_steps = {{
#define OPCODE(name, ...) step_observe,
#include "bytecode/opcodes.def"
#undef OPCODE
}};

ALWAYS_INLINE Step *observe(Machine *machine) {
  if (!adopt_template(machine, machine->frame->template)) return dispatch(machine);
  save_position(machine);
  machine->engine->hooks->observe(machine->engine, machine->frame, machine->accumulator);
  return general_steps.steps[*machine->pc];
}

NEVER_INLINE DEFINE_STEP(step_observe, observe, .set = SET_GENERAL) NEVER_INLINE
    DEFINE_STEP(step_throw, find_handler, .set = SET_GENERAL)

        NEVER_INLINE static STEP(step_leave) {
  return accumulator;
}

Value dispatch_run(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  InterpreterFrame *outer_entry = engine->interpreter_entry;
  engine->interpreter_entry = frame;
  Machine machine = {frame, frame->frame.pc, engine, .set = SET_GENERAL};
  adopt_template(&machine, frame->template);
  Step *first = accumulator == VALUE_EXCEPTION ? step_throw : dispatch(&machine);
  Value result = first(frame, machine.pc, engine, machine.table, accumulator, machine.caches);
  engine->interpreter_entry = outer_entry;
  return result;
}
