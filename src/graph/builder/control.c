// Blocks, joins, guards and attempts.
#include "graph/builder/builder.h"

bool builder_is_dead(const Builder *builder) {
  return !builder->block->predecessors.count && builder->block != builder->graph->blocks.items[0];
}

// A block that is waiting its turn keeps its checkpoint in `scratch`.
static void save_checkpoint(Builder *builder, Block *block) {
  block->scratch = arena_copy(&builder->graph->arena, &builder->checkpoint, sizeof(Checkpoint));
}

void builder_start(Builder *builder, Block *block) {
  builder->block = block;
  if (block->scratch) builder->checkpoint = *(Checkpoint *)block->scratch;
  if (block->predecessors.count) VECTOR_PUSH_IN(&builder->graph->arena, &builder->graph->blocks, block);
}

void builder_end(Builder *builder, Node *control) {
  control->position = builder_position(builder);
  control->block = builder->block;
  builder->block->control = control;
  builder->block = block_create(builder->graph);
}

static void end_with_jump(Builder *builder, Block *target) {
  block_link(builder->graph, builder->block, target, WEIGHT_USUAL);
  target->frequency += builder->block->frequency;
  builder_end(builder, node_create(builder->graph, NODE_Jump, 0, NULL));
}

Block *emit_switch(Builder *builder, Node *value, const SwitchCase *cases, uint32_t count) {
  Block *from = builder_is_dead(builder) ? NULL : builder->block;
  Node *node = NODE_NEW(builder->graph, Switch, value);
  node->cases = arena_copy(&builder->graph->arena, cases, count * sizeof(SwitchCase));
  node->offset = (int32_t)count;
  builder_end(builder, node);
  return from;
}

Block *switch_arm(Builder *builder, Block *from, double weight) {
  Block *arm = block_create(builder->graph);
  if (from) block_link(builder->graph, from, arm, weight);
  save_checkpoint(builder, arm);
  return arm;
}

void switch_finish(Builder *builder, Block *from) {
  if (!from) return;
  double total = 0;
  VECTOR_FOR_EACH (arm, &from->successors) total += arm->weight;
  VECTOR_FOR_EACH (arm, &from->successors)
    arm->block->frequency = total > 0 ? from->frequency * arm->weight / total : 0;
}

Block *emit_branch(Builder *builder, Node *condition, double true_weight, double false_weight) {
  if (builder_is_dead(builder) || (node_is_constant(condition) && condition->bits))
    return switch_arm(builder, NULL, 0);
  Block *from = builder->block;
  if (node_is_constant(condition)) {
    Block *otherwise = switch_arm(builder, NULL, 0);
    end_with_jump(builder, otherwise);
    return otherwise;
  }
  builder_end(builder, NODE_NEW(builder->graph, Branch, condition));
  Block *then = switch_arm(builder, from, true_weight), *otherwise = switch_arm(builder, from, false_weight);
  switch_finish(builder, from);
  builder_start(builder, then);
  return otherwise;
}

void join_add(Builder *builder, Join *join, Node *value) {
  if (builder_is_dead(builder)) return;
  if (!join->block) {
    join->block = block_create(builder->graph);
    join->checkpoint = builder->checkpoint;
  }
  if (join->checkpoint.state != builder->checkpoint.state) join->checkpoint.state = NULL;
  for (ShapeHint *hint = join->checkpoint.hints; hint < join->checkpoint.hints + SHAPE_HINT_COUNT; hint++)
    if (hinted_shape(builder, hint->object) != hint->shape) *hint = (ShapeHint){};
  if (value) VECTOR_PUSH_IN(&builder->graph->arena, &join->values, value);
  end_with_jump(builder, join->block);
}

Node *join_finish(Builder *builder, Join *join) {
  Graph *graph = builder->graph;
  assert(builder_is_dead(builder));
  if (!join->block) return builder_undefined(builder);
  Block *last = VECTOR_LAST(&graph->blocks);
  // A join of one path, which ended last, is only that path going on.
  if (join->block->predecessors.count == 1 && join->block->predecessors.items[0] == last &&
      !join->block->starts_loop) {
    last->control = NULL;
    last->successors.count = 0;
    builder->block = last;
  } else {
    builder_start(builder, join->block);
  }
  builder->checkpoint = join->checkpoint;
  if (!join->values.count) return builder_undefined(builder);
  Node *first = join->values.items[0], *phi = node_create(graph, NODE_Phi, 0, NULL);
  *phi =
      (Node){.op = NODE_Phi, .id = phi->id, .representation = first->representation, .target = first->target};
  bool all_same = true;
  VECTOR_FOR_EACH (value, &join->values) {
    node_add_input(graph, phi, *value);
    all_same &= *value == first;
    phi->type |= (*value)->type;
    if ((*value)->representation != phi->representation) phi->representation = AS_TAGGED;
    if ((*value)->target != phi->target) phi->target = NULL;
  }
  if (all_same) return first;
  block_append(graph, join->block, phi);
  return phi;
}

static Node *exiting(Builder *builder, Node *node, ExitReason reason, uint32_t detail) {
  assert(builder_speculates(builder));
  node->state = builder_checkpoint(builder);
  node->bits = reason;
  node->alias = detail;
  return node;
}

void emit_exit(Builder *builder, ExitReason reason, uint32_t detail) {
  if (builder_is_dead(builder)) return;
  builder_end(builder, exiting(builder, node_create(builder->graph, NODE_Exit, 0, NULL), reason, detail));
}

void emit_guard(Builder *builder, Node *condition, ExitReason reason, uint32_t detail) {
  if (builder_is_dead(builder)) return;
  if (!node_is_constant(condition))
    emit(builder, exiting(builder, NODE_NEW(builder->graph, Guard, condition), reason, detail));
  else if (!condition->bits)
    emit_exit(builder, reason, detail);
}

bool builder_speculates(const Builder *builder) {
  return builder->graph->options.kind != UNIT_GENERIC;
}

bool builder_is_cold(const Builder *builder) {
  return builder->frame->feedback && builder_speculates(builder) && !builder->site->count &&
         !builder->block->frequency;
}

// After Good and Turing: cases seen once or twice suggest that others have not been seen yet.
bool builder_is_settled(const Builder *builder) {
  const Site *site = builder->site;
  uint64_t confidence = builder->graph->options.confidence;
  if (!builder_speculates(builder) || builder->graph->options.keep_calls) return false;
  if (!site->cases.count || site_other_count(site)) return false;
  if (site->cases.count == 1) return true;
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->count < confidence) return false;
  return site->cases.count <= SITE_MAX_CASES / 2 || confidence <= 1;
}

bool builder_is_quiet(const Builder *builder) {
  return builder_speculates(builder) && builder->site->count && !(builder->site->flags & SITE_RUNS_CODE);
}

Node *require_quiet(Builder *builder, Node *result) {
  emit_guard(builder, EMIT(builder, Not, emit_is(builder, result, TYPE_HOLE)), EXIT_RUNS_CODE, 0);
  return result;
}

void attempt_begin(Builder *builder, Attempt *attempt, bool exits) {
  *attempt = (Attempt){builder->attempt,
                       exits && builder_speculates(builder) && !builder->graph->options.keep_calls};
  builder->attempt = attempt;
}

void attempt_fail(Builder *builder, ExitReason reason, uint32_t detail) {
  if (builder->attempt->exits)
    emit_exit(builder, reason, detail);
  else
    join_add(builder, &builder->attempt->slow, NULL);
}

void require(Builder *builder, Node *condition, ExitReason reason, uint32_t detail) {
  if (builder->attempt->exits) {
    emit_guard(builder, condition, reason, detail);
    return;
  }
  Block *passed = emit_branch(builder, EMIT(builder, Not, condition), WEIGHT_RARE, WEIGHT_USUAL);
  attempt_fail(builder, reason, detail);
  builder_start(builder, passed);
}

void require_type(Builder *builder, Node *value, TypeSet types) {
  require(builder, emit_is(builder, value, types), EXIT_WRONG_TYPE, types);
}

void attempt_succeed(Builder *builder, Node *result) {
  join_add(builder, &builder->attempt->done, result);
}

// A builder that is still alive here has found no fast path, and so is already on the slow one.
bool attempt_start_slow(Builder *builder) {
  join_add(builder, &builder->attempt->slow, NULL);
  join_finish(builder, &builder->attempt->slow);
  return !builder_is_dead(builder);
}

bool attempt_start_second(Builder *builder) {
  if (builder_speculates(builder) || (builder->frame->feedback && !builder->site->count)) return false;
  bool is_reached = attempt_start_slow(builder);
  builder->attempt->slow = (Join){};
  return is_reached;
}

Node *attempt_finish(Builder *builder) {
  Attempt *attempt = builder->attempt;
  builder->attempt = attempt->outer;
  return join_finish(builder, &attempt->done);
}
