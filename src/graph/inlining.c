#include "graph/inlining.h"

enum { MAX_INLINED_TARGETS = 4, MAX_INLINED_CODE_SIZE = 8000, MAX_INLINED_REGISTERS = 200 };

const InliningPolicy default_inlining_policy = {
    .budget = 1200, .max_callee_size = 460, .tiny_size = 36, .max_depth = 8, .min_frequency = 0.15};

const char *const inline_reason_names[INLINE_REASON_COUNT] = {
    "hot",       "tiny",        "rare",        "too large",          "over budget", "too deep",
    "recursive", "polymorphic", "no feedback", "generator or async", "unsupported", "not the target here"};

typedef VECTOR(InlineDecision *) Candidates;

bool branch_is_pruned(const Graph *graph, uint64_t count, uint64_t total) {
  return graph->options.kind != UNIT_GENERIC && !graph->options.keep_calls && !count && total &&
         total >= graph->options.confidence;
}

// What is left of a function once its pruned branches are gone; UINT32_MAX if it cannot be inlined.
static uint32_t inlined_size(const Graph *graph, const ProfileFunction *function) {
  const FunctionBody *body = function->bytecode->body;
  bool *is_target = memory_allocate(body->code_size + 1);
  bool reached = true;
  uint32_t size = 0;
  for (uint32_t offset = 0; offset < body->code_size && size != UINT32_MAX;) {
    Instruction instruction = instruction_decode(body->code, offset);
    uint8_t flags = opcode_info[instruction.opcode].flags;
    const Site *site = feedback_site(function->feedback, offset);
    reached |= is_target[offset] || (site && site->count);
    offset += instruction.size;
    if (!reached) continue;
    size = instruction.opcode == OP_CreateMappedArguments ? UINT32_MAX : size + instruction.size;
    if (flags & OPCODE_JUMP && !(site && branch_is_pruned(graph, site->taken, site->count)))
      is_target[body_jump_target(body, &instruction)] = true;
    if (flags & OPCODE_ENDS_BLOCK) reached = false;
    if (flags & OPCODE_JUMP && site && branch_is_pruned(graph, site->count != site->taken, site->count))
      reached = false;
  }
  free(is_target);
  return size;
}

static InlineDecision *add_candidate(Graph *graph, InlineDecision *caller, uint32_t offset,
                                     const ProfileFunction *callee, uint64_t count) {
  InlineDecision *call = inlining_find(caller, offset, callee);
  if (!call) {
    call = ARENA_NEW(&graph->arena, InlineDecision);
    *call =
        (InlineDecision){caller, callee, offset, .depth = caller->depth + 1, .order = graph->node_count++};
    VECTOR_PUSH_IN(&graph->arena, &caller->calls, call);
  }
  call->frequency += caller->frequency * feedback_frequency(caller->function->feedback, count);
  return call;
}

static const ProfileFunction *called_function(const Case *seen, bool is_call) {
  if (!seen->target || (!is_call && seen->result != RESULT_ACCESSOR)) return NULL;
  const ProfileFunction *function = seen->forwarded ? seen->forwarded->function : seen->target->function;
  return function && function->bytecode ? function : NULL;
}

static void find_candidates(Graph *graph, InlineDecision *caller, Candidates *candidates) {
  const FeedbackVector *feedback = caller->function->feedback;
  const FunctionBody *body = caller->function->bytecode->body;
  for (uint32_t offset = 0; offset < body->code_size; offset++) {
    const Site *site = feedback_site(feedback, offset);
    if (!site || !site->cases.count) continue;
    uint32_t slot = (uint32_t)(site - feedback->sites);
    bool is_call = slot < body->slot_count && body->slots[slot].kind == SLOT_KIND_CALL;
    VECTOR_FOR_EACH (seen, &site->cases) {
      const ProfileFunction *callee = called_function(seen, is_call);
      if (callee) add_candidate(graph, caller, offset, callee, seen->count);
    }
  }
  VECTOR_FOR_EACH (call, &caller->calls) VECTOR_PUSH(candidates, *call);
}

static uint32_t inlined_at_site(const InlineDecision *call) {
  uint32_t count = 0;
  VECTOR_FOR_EACH (other, &call->caller->calls)
    count += (*other)->inlined && (*other)->offset == call->offset;
  return count;
}

static InlineReason judge(const Graph *graph, InlineDecision *call) {
  const InliningPolicy *policy = &graph->options.inlining;
  const BytecodeFunction *function = call->function->bytecode;
  if (!function->body || !feedback_invocation_count(call->function->feedback)) return INLINE_NO_FEEDBACK;
  call->size = function->body->code_size;
  if (function->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC)) return INLINE_RESUMABLE;
  if (function->body->has_dynamic_scope || function->flags & FUNCTION_TOP_LEVEL) return INLINE_UNSUPPORTED;
  if (call->size > MAX_INLINED_CODE_SIZE || function->body->register_count > MAX_INLINED_REGISTERS)
    return INLINE_TOO_LARGE;
  uint32_t size = inlined_size(graph, call->function);
  if (size == UINT32_MAX) return INLINE_UNSUPPORTED;
  call->size = size;
  if (call->depth > policy->max_depth) return INLINE_TOO_DEEP;
  bool tiny = size <= policy->tiny_size;
  for (const InlineDecision *outer = call->caller; outer && !tiny; outer = outer->caller)
    if (outer->function == call->function) return INLINE_RECURSIVE;
  if (inlined_at_site(call) >= MAX_INLINED_TARGETS) return INLINE_POLYMORPHIC;
  // A tiny callee is about the size of the call that it replaces, so it may overdraw the budget.
  bool pays = graph->options.kind != UNIT_GENERIC || call->frequency >= 1;
  if (tiny && pays && graph->inlining->size + size <= 2 * policy->budget) return INLINE_TINY;
  if (call->frequency < policy->min_frequency) return INLINE_RARE;
  if (graph->options.kind == UNIT_GENERIC) return INLINE_TOO_LARGE;
  if (size > policy->max_callee_size) return INLINE_TOO_LARGE;
  return graph->inlining->size + size <= policy->budget ? INLINE_HOT : INLINE_OVER_BUDGET;
}

static InlineDecision *take_most_frequent(Candidates *candidates) {
  InlineDecision **best = candidates->items;
  VECTOR_FOR_EACH (other, candidates) {
    double lead = (*other)->frequency - (*best)->frequency;
    if (lead > 0 || (lead == 0 && (*other)->order < (*best)->order)) best = other;
  }
  InlineDecision *taken = *best;
  *best = VECTOR_POP(candidates);
  return taken;
}

static void decide_all(Graph *graph, Candidates *candidates) {
  while (candidates->count) {
    InlineDecision *call = take_most_frequent(candidates);
    call->reason = judge(graph, call);
    call->inlined = call->reason == INLINE_HOT || call->reason == INLINE_TINY;
    if (!call->inlined) continue;
    graph->inlining->size += call->size;
    find_candidates(graph, call, candidates);
  }
  VECTOR_FREE(candidates);
}

static bool may_inline(const Graph *graph) {
  return graph->feedback && !graph->options.keep_calls;
}

void inlining_plan(Graph *graph) {
  InlineDecision *root = graph->inlining = ARENA_NEW(&graph->arena, InlineDecision);
  *root = (InlineDecision){
      .function = profile_function(graph->profile, graph->function), .frequency = 1, .inlined = true};
  Candidates candidates = {};
  if (may_inline(graph)) find_candidates(graph, root, &candidates);
  decide_all(graph, &candidates);
}

InlineDecision *inlining_find(const InlineDecision *caller, uint32_t offset, const ProfileFunction *callee) {
  VECTOR_FOR_EACH (call, &caller->calls)
    if ((*call)->offset == offset && (*call)->function == callee) return *call;
  return NULL;
}

static void withdraw(Graph *graph, InlineDecision *call) {
  if (call->inlined) graph->inlining->size -= call->size;
  call->inlined = false;
  call->reason = INLINE_OTHER_TARGET;
  VECTOR_FOR_EACH (inner, &call->calls) withdraw(graph, *inner);
  call->calls.count = 0;
}

InlineDecision *inlining_consider(Graph *graph, InlineDecision *caller, uint32_t offset,
                                  const ProfileFunction *callee, uint64_t count) {
  InlineDecision *call = inlining_find(caller, offset, callee);
  if (!may_inline(graph)) return call;
  VECTOR_FOR_EACH (other, &caller->calls)
    if ((*other)->offset == offset && *other != call) withdraw(graph, *other);
  if (call && call->inlined) return call;
  if (call) call->frequency = 0;
  call = add_candidate(graph, caller, offset, callee, count);
  Candidates candidates = {};
  VECTOR_PUSH(&candidates, call);
  decide_all(graph, &candidates);
  return call;
}
