// The dispatch loop: the steps, made from the handlers. See machine.h and plan.h.
#include "runtime/interpreter/dispatch.h"

#include "runtime/interpreter/handlers/allocation.h"
#include "runtime/interpreter/handlers/jumps.h"
#include "runtime/interpreter/handlers/properties.h"

// --stats tells the interpreter's time by this section.
#pragma clang section text = "glowplug_interpreter_text"

static Step *const general_steps[OPCODE_COUNT];

// Only a fast step gains by keeping the tag in its register.
#define OPEN_MACHINE(set) \
  Machine machine = {     \
      frame, pc, engine, plan, accumulator, caches, (set) == SET_FAST ? int32_tag : VALUE_INT32_TAG, set}

#define GO(step)                                                                                   \
  __attribute__((musttail)) return (step)(machine.frame, machine.pc, machine.engine, machine.plan, \
                                          machine.accumulator, machine.caches, machine.int32_tag)

#define GO_AS_PLANNED() GO(planned_steps[plan_entry(machine.plan, machine.pc)[PLAN_STEP]])

// Falls out if the following instruction is next.
#define RUN(handler, out_of_line)              \
  switch (handler(&machine)) {                 \
  case NEXT_FOLLOWING: break;                  \
  case NEXT_ELSEWHERE:                         \
    if (machine.set == SET_GENERAL) break;     \
    GO_AS_PLANNED();                           \
  case NEXT_OBSERVED: GO(step_observe);        \
  case NEXT_OUT_OF_LINE: GO(out_of_line);      \
  case NEXT_THROW: GO(step_throw);             \
  case NEXT_LEAVE: return machine.accumulator; \
  }

#define RUN_INSTRUCTION(operand_bytes, known, name, ...) \
  machine.opcode = OP_##name;                            \
  machine.scale = operand_bytes;                         \
  machine.trait = known;                                 \
  RUN(handle_##name, machine.scale == 1 ? slow_##name : general_##name)

#define GO_OBSERVED_OR_AS_PLANNED()                         \
  if (machine.frame->template->recording) GO(step_observe); \
  GO_AS_PLANNED()

ALWAYS_INLINE uint32_t scale_at(const uint8_t *pc) {
  return *pc == OP_Wide ? 2 : *pc == OP_ExtraWide ? 4 : 1;
}

ALWAYS_INLINE Step *general_step_at(const uint8_t *pc) {
  return general_steps[pc[scale_at(pc) > 1]];
}

#define OPCODE(name, ...)                       \
  static Step slow_##name;                      \
  NEVER_INLINE static STEP(general_##name) {    \
    OPEN_MACHINE(SET_GENERAL);                  \
    RUN_INSTRUCTION(scale_at(pc), TRAIT_, name) \
    GO_OBSERVED_OR_AS_PLANNED();                \
  }                                             \
  NEVER_INLINE static STEP(slow_##name) {       \
    OPEN_MACHINE(SET_SLOW);                     \
    RUN_INSTRUCTION(1, TRAIT_, name)            \
    GO_AS_PLANNED();                            \
  }                                             \
  static STEP(fast_##name) {                    \
    OPEN_MACHINE(SET_FAST);                     \
    RUN_INSTRUCTION(1, TRAIT_, name)            \
    GO_AS_PLANNED();                            \
  }
#include "bytecode/opcodes.def"
#undef OPCODE

#define RUN_PART(...) \
  __VA_OPT__(RUN_INSTRUCTION(PART_SCALE(__VA_ARGS__), PART_TRAIT(__VA_ARGS__), __VA_ARGS__))
#define SEQUENCE_STEP(name, a, b, c, d)                          \
  static STEP(fast_##name) {                                     \
    OPEN_MACHINE(SET_FAST);                                      \
    RUN_PART a RUN_PART b RUN_PART c RUN_PART d GO_AS_PLANNED(); \
  }
#include "runtime/interpreter/steps.def"
#undef SEQUENCE_STEP

static STEP(step_general) {
  OPEN_MACHINE(SET_GENERAL);
  GO(general_step_at(pc));
}

static STEP(step_cold) {
  OPEN_MACHINE(SET_GENERAL);
  plan_entry(plan, pc)[PLAN_STEP] = STEP_WARM;
  GO(general_step_at(pc));
}

static STEP(step_warm) {
  OPEN_MACHINE(SET_GENERAL);
  plan_choose_step(frame->template, pc);
  GO_AS_PLANNED();
}

NEVER_INLINE STEP(step_observe) {
  OPEN_MACHINE(SET_GENERAL);
  save_position(&machine);
  engine->hooks->observe(engine, frame, accumulator);
  GO(general_step_at(pc));
}

NEVER_INLINE STEP(step_throw) {
  OPEN_MACHINE(SET_GENERAL);
  RUN(find_handler, step_throw)
  GO_OBSERVED_OR_AS_PLANNED();
}

static Step *const general_steps[OPCODE_COUNT] = {
#define OPCODE(name, ...) general_##name,
#include "bytecode/opcodes.def"
#undef OPCODE
};

Step *const planned_steps[STEP_COUNT] = {
    step_cold,
    step_warm,
    step_general,
#define OPCODE(name, ...) fast_##name,
#include "bytecode/opcodes.def"
#undef OPCODE
#define SEQUENCE_STEP(name, ...) fast_##name,
#include "runtime/interpreter/steps.def"
#undef SEQUENCE_STEP
};
