// Starting the dispatch loop.
#pragma once

#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/plan.h"

// The first four are in registers that C functions preserve.
#define STEP(name)                                                                                      \
  __attribute__((preserve_none)) Value name(InterpreterFrame *frame, const uint8_t *pc, Engine *engine, \
                                            uintptr_t plan, Value accumulator, CacheEntry *caches,      \
                                            Value int32_tag)

typedef STEP(Step);

#pragma GCC visibility push(hidden)
extern Step *const planned_steps[STEP_COUNT];
Step step_observe;
Step step_throw; // From the frame's saved `pc`.
#pragma GCC visibility pop

ALWAYS_INLINE Step *dispatch_first_step(const Template *template, const uint8_t *pc) {
  return UNLIKELY(template->recording) ? step_observe
                                       : planned_steps[plan_entry(template->plan, pc)[PLAN_STEP]];
}
