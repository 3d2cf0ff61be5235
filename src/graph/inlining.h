// Decides what to inline, from the profile alone and before any graph is built.
//
// A call's frequency is its count over the invocation count of its function, times the frequency of
// the call that the function was itself inlined through. Candidates are taken in order of frequency
// until the budget is spent, and each one taken adds its own calls to the candidates.
#pragma once

#include "graph/graph.h"

typedef enum InlineReason : uint8_t {
  INLINE_HOT,
  INLINE_TINY,
  INLINE_RARE,
  INLINE_TOO_LARGE,
  INLINE_OVER_BUDGET,
  INLINE_TOO_DEEP,
  INLINE_RECURSIVE,
  INLINE_POLYMORPHIC,
  INLINE_NO_FEEDBACK,
  INLINE_RESUMABLE,
  INLINE_UNSUPPORTED,
  INLINE_OTHER_TARGET, // The site calls it only when its own function was called from elsewhere.
  INLINE_REASON_COUNT,
} InlineReason;

extern const char *const inline_reason_names[INLINE_REASON_COUNT];

struct InlineDecision {
  InlineDecision *caller; // NULL for the function being compiled.
  const ProfileFunction *function;
  uint32_t offset; // Of the call, in the caller.
  uint32_t size;   // Bytes of its bytecode that ran. In the root: how much of the budget is spent.
  uint32_t depth;
  uint32_t order; // In which it became a candidate.
  double frequency;
  bool inlined;
  InlineReason reason;
  VECTOR(InlineDecision *) calls;
};

void inlining_plan(Graph *graph);
// NULL if the call was no candidate.
InlineDecision *inlining_find(const InlineDecision *caller, uint32_t offset, const ProfileFunction *callee);
// For a callee that the builder finds out by itself. It is decided with what is left of the budget, after the
// site's other candidates have given theirs back.
InlineDecision *inlining_consider(Graph *graph, InlineDecision *caller, uint32_t offset,
                                  const ProfileFunction *callee, uint64_t count);
// Whether a branch that was taken `count` times out of `total` is left to the interpreter.
bool branch_is_pruned(const Graph *graph, uint64_t count, uint64_t total);
