// Which registers hold values that may still be read, at each instruction.
//
// What a handler needs, and its context register, are live throughout its range. Opcodes that read
// the context or the arguments without naming them count as reading them. What the calling
// convention reads (the closure, and the `this` that a constructor returns) is not counted.
#pragma once

#include "bytecode/function.h"

typedef struct Liveness Liveness;

// A bit for the accumulator, the context, the closure, `this`, each parameter and each local, in that order.
typedef struct LiveSet {
  const uint64_t *words;
  uint32_t word_count;
  uint32_t parameter_count;
} LiveSet;

enum { LIVE_ACCUMULATOR, LIVE_CONTEXT, LIVE_CLOSURE, LIVE_THIS, LIVE_FIRST_PARAMETER };

// NULL if the result would take more than 256 MB: it keeps a set for each basic block.
Liveness *liveness_compute(Arena *arena, const FunctionBody *body);
// What is live before the instruction at `offset`, and after it (on any path, its handler's included).
// A set is valid until the next query of the same Liveness.
LiveSet liveness_before(Liveness *liveness, uint32_t offset);
LiveSet liveness_after(Liveness *liveness, uint32_t offset);

static inline uint32_t live_bit_of(uint32_t parameter_count, int32_t operand) {
  if (operand < 0) return LIVE_THIS + (uint32_t)(REGISTER_THIS - operand);
  if (operand < REGISTER_FIRST_LOCAL) return operand == REGISTER_CONTEXT ? LIVE_CONTEXT : LIVE_CLOSURE;
  return LIVE_FIRST_PARAMETER + parameter_count + (uint32_t)(operand - REGISTER_FIRST_LOCAL);
}

static inline bool live_has_bit(LiveSet set, uint32_t bit) {
  return set.words[bit / 64] >> bit % 64 & 1;
}
static inline bool live_has_accumulator(LiveSet set) {
  return live_has_bit(set, LIVE_ACCUMULATOR);
}

// `operand` is a register as instructions name it.
static inline bool live_has_register(LiveSet set, int32_t operand) {
  return live_has_bit(set, live_bit_of(set.parameter_count, operand));
}
