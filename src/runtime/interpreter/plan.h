// A template's plan says which step runs each instruction. It has an entry for each byte of the bytecode,
// which stays as it is, so a step that runs several instructions may be entered at any of them, and a
// position means the same to every tier.
//
// Entries start as STEP_COLD. An instruction's step is chosen the second time that it runs.
#pragma once

#include "runtime/objects/function.h"

typedef uint16_t PlanEntry;

// What is known of an instruction beyond its opcode.
typedef enum Trait : uint8_t {
  TRAIT_,          // Nothing.
  TRAIT_INHERITED, // A named load that has so far found its value in a prototype. Only a guess.
  TRAIT_COUNT_0,   // The value of its count operand: a call's arguments, or a context's depth.
  TRAIT_COUNT_1,
  TRAIT_COUNT_2,
} Trait;

// The entries of an instruction. A jump that has a fast step also has its distance from `pc`.
enum { PLAN_STEP, PLAN_DISTANCE };

// steps.def writes an instruction as (opcode, scale, trait), and may leave out from the end.
#define FIRST_OF(first, ...) first
#define PART_NAME(...) PART_NAME_(__VA_ARGS__, , )
#define PART_NAME_(opcode, scale, trait, ...) opcode##scale##trait
#define PART_SCALE(opcode, ...) FIRST_OF(__VA_ARGS__ __VA_OPT__(, ) 1)
#define PART_TRAIT(...) PART_TRAIT_(__VA_ARGS__, , )
#define PART_TRAIT_(opcode, scale, trait, ...) TRAIT_##trait

#define SEQUENCE(...) SEQUENCE_(__VA_ARGS__, (), (), ())
#define SEQUENCE_(a, b, c, d, ...) \
  SEQUENCE_NAMED(PART_NAME a, PART_NAME b, PART_NAME c, PART_NAME d, a, b, c, d)
#define SEQUENCE_NAMED(...) SEQUENCE_JOINED(__VA_ARGS__)
#define SEQUENCE_JOINED(a, b, c, d, ...) SEQUENCE_STEP(a##_##b##_##c##_##d, __VA_ARGS__)

enum : PlanEntry {
  STEP_COLD,
  STEP_WARM,
  STEP_GENERAL,
  STEP_FIRST_OPCODE, // One instruction with one-byte operands, by its opcode.
  STEP_LAST_OPCODE = STEP_FIRST_OPCODE + OPCODE_COUNT - 1,
#define SEQUENCE_STEP(name, ...) STEP_##name,
#include "runtime/interpreter/steps.def"
#undef SEQUENCE_STEP
  STEP_COUNT
};

// A plan is kept as the number that turns any `pc` into its entry's address.
static inline uintptr_t plan_for(PlanEntry *entries, const uint8_t *code) {
  return (uintptr_t)entries - ((uintptr_t)code * sizeof(PlanEntry));
}

ALWAYS_INLINE PlanEntry *plan_entry(uintptr_t plan, const uint8_t *pc) {
  return (PlanEntry *)(plan + ((uintptr_t)pc * sizeof(PlanEntry)));
}

static inline const uint8_t *plan_skip_idle(const uint8_t *pc) {
  while (*pc == OP_Nop || *pc == OP_StackCheck) pc++;
  return pc;
}

// Chooses the step that runs the most instructions from `pc` on.
void plan_choose_step(const Template *template, const uint8_t *pc);
