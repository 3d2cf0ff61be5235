// The walk over one function's bytecode: jumps, loops and handlers.
#include "graph/builder/builder.h"

static const Site unseen_site;

static void walk_range(Builder *builder, uint32_t start, uint32_t end);

static double frequency_of(const Builder *builder, uint64_t count) {
  return builder->frame->decision->frequency * feedback_frequency(builder->frame->feedback, count);
}

static BuildFrame *find_handler(const Builder *builder, const Handler **handler) {
  BuildFrame *frame = builder->frame;
  while (frame && !(*handler = body_find_handler(frame->body, frame->instruction.offset)))
    frame = frame->caller;
  return frame;
}

bool builder_has_handler(const Builder *builder) {
  const Handler *handler;
  return find_handler(builder, &handler) != NULL;
}

void build_exception_edge(Builder *builder) {
  const Handler *handler;
  BuildFrame *frame = find_handler(builder, &handler);
  if (!frame) {
    builder_end(builder, NODE_NEW(builder->graph, Return, graph_word(builder->graph, VALUE_EXCEPTION)));
    return;
  }
  // The normal path goes on with these registers, so they are put back.
  Node *accumulator = frame->values[LIVE_ACCUMULATOR], *context = frame->values[LIVE_CONTEXT];
  frame->values[LIVE_CONTEXT] = *frame_value(frame, handler->context_register);
  frame->values[LIVE_ACCUMULATOR] = NULL;
  merge_into(builder, frame, &frame->catches[handler - frame->body->handlers], handler->target);
  frame->values[LIVE_ACCUMULATOR] = accumulator;
  frame->values[LIVE_CONTEXT] = context;
}

static void start_handler(Builder *builder, uint32_t index, uint32_t offset) {
  BuildFrame *frame = builder->frame;
  jump_to(builder, offset);
  merge_start(builder, &frame->catches[index]);
  // Catching fails only when the script is being ended, and then no handler may run.
  Node *exception = helper_create(builder, HELPER_exception_catch, TYPE_VALUE, 0, NULL);
  exception->flags |= NODE_PROPAGATES;
  write_accumulator(builder, emit(builder, exception));
  builder->checkpoint.state = NULL;
  uint64_t count = frame->feedback ? feedback_handler_site(frame->feedback, frame->body, index)->count : 0;
  builder->block->frequency = frequency_of(builder, count);
  if (branch_is_pruned(builder->graph, count, feedback_invocation_count(frame->feedback)))
    emit_exit(builder, EXIT_EXCEPTION, 0);
}

static void arrive(Builder *builder, uint32_t offset) {
  BuildFrame *frame = builder->frame;
  frame->instruction = instruction_decode(frame->body->code, offset);
  builder->site = &unseen_site;
  for (uint32_t index = 0; index < frame->body->handler_count; index++)
    if (frame->catches[index] && frame->body->handlers[index].target == offset)
      start_handler(builder, index, offset);
  if (!frame->merges[offset]) return;
  jump_to(builder, offset);
  merge_start(builder, &frame->merges[offset]);
}

static void open_loop(Builder *builder, LoopOutline *outline) {
  BuildFrame *frame = builder->frame;
  Graph *graph = builder->graph;
  Loop *loop = ARENA_NEW(&graph->arena, Loop);
  if (builder_speculates(builder) && !outline->has_entries) loop->entry_state = builder_checkpoint(builder);
  Merge *entry = NULL;
  merge_into(builder, frame, &entry, outline->body);
  entry->join.block->starts_loop = loop;
  merge_start(builder, &entry);
  builder->checkpoint = (Checkpoint){};
  loop->header = outline->block = builder->block;

  outline->phis = ARENA_ARRAY(&graph->arena, Node *, frame->outline.value_count);
  for (uint32_t bit = 0; bit < frame->outline.value_count; bit++) {
    Node *value = frame->values[bit];
    if (!value || !outline->assigned[bit] || bit == LIVE_CLOSURE) continue;
    Node *phi = frame->values[bit] = outline->phis[bit] = node_create(graph, NODE_Phi, 0, NULL);
    node_add_input(graph, phi, value);
    block_append(graph, loop->header, phi);
  }
  const Site *back = frame->feedback ? feedback_site(frame->feedback, outline->end) : NULL;
  if (back) loop->header->frequency = MAX(loop->header->frequency, frequency_of(builder, back->count));
  if (outline->has_entries) build_dispatch(builder, outline);
}

static void close_loop(Builder *builder, LoopOutline *outline) {
  BuildFrame *frame = builder->frame;
  uint32_t next_offset = frame->next_offset;
  emit(builder, node_create(builder->graph, NODE_CheckInterrupt, 0, NULL));
  walk_range(builder, outline->header, outline->body);
  arrive(builder, outline->body);
  frame->next_offset = next_offset;
  if (builder_is_dead(builder)) return;
  for (uint32_t bit = 0; bit < frame->outline.value_count; bit++)
    if (outline->phis[bit]) node_add_input(builder->graph, outline->phis[bit], frame->values[bit]);
  block_link(builder->graph, builder->block, outline->block, WEIGHT_USUAL);
  builder_end(builder, node_create(builder->graph, NODE_Jump, 0, NULL));
}

void build_jump_if(Builder *builder, Node *condition, uint32_t target, const Site *site) {
  uint64_t taken = MIN(site->taken, site->count), not_taken = site->count - taken;
  // Feedback from other callers may say that the only way there is, is never taken.
  if (!node_is_constant(condition)) {
    bool always = branch_is_pruned(builder->graph, not_taken, site->count);
    if (always || branch_is_pruned(builder->graph, taken, site->count)) {
      emit_guard(builder, always ? condition : EMIT(builder, Not, condition), EXIT_NOT_REACHED, 0);
      condition = graph_boolean(builder->graph, always);
    }
  }
  Block *next = site->count ? emit_branch(builder, condition, (double)taken, (double)not_taken)
                            : emit_branch(builder, condition, WEIGHT_USUAL, WEIGHT_USUAL);
  jump_to(builder, target);
  builder_start(builder, next);
}

static Node *jump_condition(Builder *builder, Opcode opcode) {
  Node *value = read_accumulator(builder);
  switch (jump_without_constant(opcode)) {
  case OP_JumpIfTrue: return emit_convert(builder, value, AS_BOOLEAN);
  case OP_JumpIfFalse: return EMIT(builder, Not, emit_convert(builder, value, AS_BOOLEAN));
  case OP_JumpIfToBooleanTrue: return build_truthy(builder, value);
  case OP_JumpIfToBooleanFalse: return EMIT(builder, Not, build_truthy(builder, value));
  case OP_JumpIfNull: return emit_is(builder, value, TYPE_NULL);
  case OP_JumpIfNotNull: return EMIT(builder, Not, emit_is(builder, value, TYPE_NULL));
  case OP_JumpIfUndefined: return emit_is(builder, value, TYPE_UNDEFINED);
  case OP_JumpIfNotUndefined: return EMIT(builder, Not, emit_is(builder, value, TYPE_UNDEFINED));
  case OP_JumpIfNullish: return emit_is(builder, value, TYPE_NULLISH);
  case OP_JumpIfNotNullish: return EMIT(builder, Not, emit_is(builder, value, TYPE_NULLISH));
  case OP_JumpIfHole: return emit_is(builder, value, TYPE_HOLE);
  case OP_JumpIfNotHole: return EMIT(builder, Not, emit_is(builder, value, TYPE_HOLE));
  case OP_JumpIfObject: return emit_is(builder, value, TYPE_RECEIVER);
  default: UNREACHABLE("not a conditional jump");
  }
}

// A value that is no int32 selects `no_case`.
static Node *switch_selector(Builder *builder, Node *value, int32_t no_case) {
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->left == TYPE_INT32);
  attempt_succeed(builder, require_int32(builder, value));
  if (attempt_start_slow(builder)) {
    Block *other = emit_branch(builder, emit_is(builder, value, TYPE_NUMBER), WEIGHT_USUAL, WEIGHT_USUAL);
    Node *number = emit_convert(builder, value, AS_FLOAT), *integer = EMIT(builder, FloatToInt32, number);
    Node *exact =
        EMIT_WITH(builder, FloatCompare, COMPARE_EQUAL, emit_convert(builder, integer, AS_FLOAT), number);
    attempt_succeed(builder, emit_select(builder, exact, integer, builder_int32(builder, no_case)));
    builder_start(builder, other);
    attempt_succeed(builder, builder_int32(builder, no_case));
  }
  return attempt_finish(builder);
}

static uint64_t switch_case_count(const Site *site, uint32_t entry) {
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->number == (int32_t)entry) return seen->count;
  return 0;
}

static void build_switch(Builder *builder) {
  BuildFrame *frame = builder->frame;
  Arena *arena = &builder->graph->arena;
  const Site *site = builder->site;
  const Constant *table = &frame->body->constants[frame->instruction.operands[0]];
  int32_t lowest = table->list.items[0].integer;
  uint32_t size = table->list.count - 1, case_count = 0, arm_count = 1;
  uint32_t base = frame->instruction.offset + (frame->instruction.scale > 1);
  SwitchCase *cases = ARENA_ARRAY(arena, SwitchCase, size);
  struct {
    int32_t distance;
    uint64_t count;
    Block *block;
  } *arms = arena_allocate(arena, (size + 1) * sizeof(*arms));
  for (uint32_t entry = 0; entry < size; entry++) {
    int32_t distance = table->list.items[entry + 1].integer;
    if (!distance) continue;
    uint32_t arm = 1;
    while (arm < arm_count && arms[arm].distance != distance) arm++;
    arm_count = MAX(arm_count, arm + 1);
    arms[arm].distance = distance;
    arms[arm].count = count_add(arms[arm].count, switch_case_count(site, entry));
    cases[case_count++] = (SwitchCase){(int32_t)((uint32_t)lowest + entry), arm};
  }
  arms[0].count = site_other_count(site);
  Node *selector = switch_selector(builder, read_accumulator(builder), (int32_t)((uint32_t)lowest - 1));
  Block *from = emit_switch(builder, selector, cases, case_count);
  for (uint32_t arm = 0; arm < arm_count; arm++)
    arms[arm].block = switch_arm(builder, from, site->count ? (double)arms[arm].count : WEIGHT_USUAL);
  switch_finish(builder, from);
  for (uint32_t arm = arm_count; arm-- > 0;) {
    builder_start(builder, arms[arm].block);
    if (branch_is_pruned(builder->graph, arms[arm].count, site->count))
      emit_exit(builder, EXIT_NOT_REACHED, 0);
    if (arm) jump_to(builder, base + (uint32_t)arms[arm].distance);
  }
}

static void build_return(Builder *builder) {
  if (builder->frame->caller)
    join_add(builder, &builder->frame->returns, read_accumulator(builder));
  else
    builder_end(builder, NODE_NEW(builder->graph, Return, read_accumulator(builder)));
}

static void build_any_instruction(Builder *builder) {
  BuildFrame *frame = builder->frame;
  const Instruction *instruction = &frame->instruction;
  const Site *site = frame->feedback ? feedback_site(frame->feedback, instruction->offset) : NULL;
  if (site) builder->site = site;
  if (site && site->count && !builder->block->frequency)
    builder->block->frequency = frequency_of(builder, site->count);
  switch (instruction->opcode) {
  case OP_JumpLoop: close_loop(builder, frame->outline.loops[instruction->offset]); break;
  case OP_Jump:
  case OP_JumpConstant: jump_to(builder, body_jump_target(frame->body, instruction)); break;
  case OP_SwitchOnSmi: build_switch(builder); break;
  case OP_Return: build_return(builder); break;
  case OP_Suspend: build_suspend(builder); break;
  case OP_Throw:
  case OP_ReThrow:
    emit(builder,
         helper_create(builder, HELPER_throw_value, TYPE_INTERNAL, 1, (Node *[]){read_accumulator(builder)}));
    build_exception_edge(builder);
    break;
  default:
    if (opcode_info[instruction->opcode].flags & OPCODE_JUMP)
      build_jump_if(builder, jump_condition(builder, instruction->opcode),
                    body_jump_target(frame->body, instruction), builder->site);
    else
      build_instruction(builder);
  }
}

static void walk_range(Builder *builder, uint32_t start, uint32_t end) {
  BuildFrame *frame = builder->frame;
  for (uint32_t offset = start; offset < end; offset = frame->next_offset) {
    arrive(builder, offset);
    frame->next_offset = offset + frame->instruction.size;
    LoopOutline *loop = frame->outline.loops[offset];
    if (loop && loop->body == offset && !builder_is_dead(builder)) open_loop(builder, loop);
    if (!builder_is_dead(builder)) build_any_instruction(builder);
  }
}

void build_frame_body(Builder *builder) {
  walk_range(builder, 0, builder->frame->body->code_size);
}

void frame_initialize(Builder *builder, BuildFrame *frame, InlineDecision *decision) {
  Arena *arena = &builder->graph->arena;
  frame->caller = builder->frame;
  frame->decision = decision;
  frame->function = decision->function->bytecode;
  frame->body = frame->function->body;
  frame->feedback = frame->caller ? decision->function->feedback : builder->graph->feedback;
  frame->outline = outline_function(builder->graph, frame->body, !frame->caller);
  frame->values = ARENA_ARRAY(arena, Node *, frame->outline.value_count);
  frame->merges = ARENA_ARRAY(arena, Merge *, frame->body->code_size);
  frame->catches = ARENA_ARRAY(arena, Merge *, frame->body->handler_count);
  frame->instruction = instruction_decode(frame->body->code, 0);
  builder->frame = frame;
  builder->site = &unseen_site;
}
