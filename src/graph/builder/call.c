// Calls and constructions: choosing among the targets, and inlining those that were planned.
#include "graph/builder/builder.h"

const CallFacts *call_facts(Builder *builder) {
  const Site *site = builder->site;
  CallFacts *facts = ARENA_NEW(&builder->graph->arena, CallFacts);
  facts->count = site->count;
  facts->frequency =
      builder->frame->decision->frequency * feedback_frequency(builder->frame->feedback, site->count);
  uint64_t most = 0;
  VECTOR_FOR_EACH (seen, &site->cases) {
    if (!seen->target || seen->count <= most) continue;
    most = seen->count;
    facts->target = seen->target;
  }
  return facts;
}

static Node *emit_call_node(Builder *builder, Op op, const CallInputs *call, Node *receiver) {
  uint32_t fixed = op == NODE_Call ? 3 : 2;
  Node **inputs = ARENA_ARRAY(&builder->graph->arena, Node *, fixed + call->count);
  inputs[0] = call->callee;
  inputs[1] = receiver;
  inputs[fixed - 1] = call->new_target ? call->new_target : builder_undefined(builder);
  for (uint32_t index = 0; index < call->count; index++) inputs[fixed + index] = call->arguments[index];
  Node *node = node_create(builder->graph, op, fixed + call->count, inputs);
  node->type = op == NODE_Construct ? TYPE_RECEIVER : TYPE_VALUE;
  node->call = call_facts(builder);
  return emit_throwing(builder, node);
}

static Node *build_generic_call(Builder *builder, const CallInputs *call) {
  return emit_call_node(builder, call->new_target ? NODE_Construct : NODE_Call, call, call->receiver);
}

Node *build_inlined_from(Builder *builder, InlineDecision *decision, const CallInputs *call,
                         Node *constructed, FrameState *caller_state) {
  Builder outer = *builder;
  BuildFrame frame = {.inputs = *call, .constructed = constructed, .caller_state = caller_state};
  frame_initialize(builder, &frame, decision);
  build_frame_prologue(builder);
  build_frame_body(builder);
  Node *result = join_finish(builder, &frame.returns);
  builder->frame = outer.frame;
  builder->site = outer.site;
  return result;
}

static Node *build_inlined(Builder *builder, InlineDecision *decision, const CallInputs *call,
                           Node *constructed) {
  return build_inlined_from(builder, decision, call, constructed, state_during_call(builder));
}

// A callee that is known from the graph itself may be one that the site's own feedback had no room for.
InlineDecision *find_inlining(Builder *builder, const Node *callee, const Target *target, uint64_t count) {
  BuildFrame *frame = builder->frame;
  if (!target || !target->function || !target->function->bytecode) return NULL;
  InlineDecision *decision =
      callee->target == target && count
          ? inlining_consider(builder->graph, frame->decision, frame->instruction.offset, target->function,
                              count)
          : inlining_find(frame->decision, frame->instruction.offset, target->function);
  return decision && decision->inlined ? decision : NULL;
}

// A method that was found by a dispatch on the receiver's shape is known on each path. A phi of constants
// says which, and lets LLVM lead each path straight to its callee. NULL for any other callee.
static Node *emit_path_test(Builder *builder, const Node *callee, const Target *target) {
  Graph *graph = builder->graph;
  if (callee->op != NODE_Phi || callee->block->starts_loop) return NULL;
  for (uint32_t index = 0; index < callee->input_count; index++)
    if (!callee->inputs[index]->target || callee->inputs[index]->target->object) return NULL;
  Node *matches = node_create(graph, NODE_Phi, 0, NULL);
  node_set_representation(matches, AS_BOOLEAN);
  for (uint32_t index = 0; index < callee->input_count; index++)
    node_add_input(graph, matches, graph_boolean(graph, callee->inputs[index]->target == target));
  block_append(graph, callee->block, matches);
  return matches;
}

Block *test_target(Builder *builder, Node *callee, const Target *target, double weight, double others) {
  if (callee->target == target) return NULL;
  Node *matches = emit_path_test(builder, callee, target);
  if (!matches) {
    require_type(builder, callee, TYPE_CALLABLE);
    matches =
        EMIT(builder, Same, emit_load(builder, FIELD_INFO, callee), link_target(builder->graph, target));
  }
  if (others >= 0) return emit_branch(builder, matches, weight, others);
  require(builder, matches, EXIT_WRONG_TARGET, (uint32_t)link_target(builder->graph, target)->bits + 1);
  return NULL;
}

Node *build_call_of_target(Builder *builder, const CallInputs *call, const Target *target, uint64_t count) {
  if (call->callee->target && !call->callee->target->object) target = call->callee->target;
  InlineDecision *decision = find_inlining(builder, call->callee, target, count);
  if (!decision) return build_generic_call(builder, call);
  test_target(builder, call->callee, target, 0, -1);
  return build_inlined(builder, decision, call, NULL);
}

Node *build_accessor_call(Builder *builder, const CallInputs *call) {
  return build_call_of_target(builder, call, call->callee->target, 0);
}

static bool is_constructor(const Target *target) {
  return target->function && target->function->bytecode &&
         closure_flags(target->function->bytecode->flags) & FUNCTION_IS_CONSTRUCTOR;
}

// The one shape that this target's new objects had here, or that the constructor which led here expects.
static const ProfileShape *expected_instance(const Builder *builder, const CallInputs *call,
                                             const Target *target) {
  const CallInputs *outer = &builder->frame->inputs;
  const ProfileShape *shape = NULL;
  if (call->new_target == outer->new_target && outer->instance_shape) return outer->instance_shape;
  VECTOR_FOR_EACH (seen, &builder->site->cases) {
    if (seen->target != target || !seen->shape) continue;
    if (shape) return NULL;
    shape = seen->shape;
  }
  return shape && !shape->parent && !shape->is_watched && shape->kind == CELL_OBJECT ? shape : NULL;
}

// A closure knows its instances' shape only from its first construction on, which takes the other path.
static Node *build_receiver(Builder *builder, const CallInputs *call) {
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->attempt->exits);
  if (call->instance_shape) {
    require_type(builder, call->new_target, TYPE_CALLABLE);
    if (call->new_target != call->callee) require_type(builder, call->new_target, TYPE_CLOSURE);
    Node *matches = EMIT_WITH(builder, IntCompare, COMPARE_EQUAL,
                              emit_load(builder, FIELD_INSTANCE_SHAPE, call->new_target),
                              graph_shape_id(builder->graph, call->instance_shape));
    require(builder, matches, EXIT_WRONG_SHAPE, call->instance_shape->id);
    attempt_succeed(builder, build_object(builder, call->instance_shape));
  }
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, operation_construct_receiver, TYPE_OBJECT, call->callee,
                                         call->new_target));
  return attempt_finish(builder);
}

static Node *build_construction(Builder *builder, CallInputs call, const Target *target) {
  InlineDecision *decision = find_inlining(builder, call.callee, target, builder->site->count);
  bool is_derived = target->function->bytecode->flags & FUNCTION_DERIVED;
  call.instance_shape = expected_instance(builder, &call, target);
  if (!is_derived) call.receiver = build_receiver(builder, &call);
  Node *result = decision ? build_inlined(builder, decision, &call, is_derived ? NULL : call.receiver)
                          : emit_call_node(builder, NODE_Call, &call, call.receiver);
  return is_derived ? result
                    : emit_select(builder, emit_is(builder, result, TYPE_RECEIVER), result, call.receiver);
}

static bool passes_virtual_arguments(const CallInputs *call) {
  return call->count == 2 && call->arguments[1]->op == NODE_VirtualArguments;
}

typedef Node *BuiltinPath(Builder *builder, const CallInputs *call, const Case *seen);

static BuiltinPath *builtin_path(Builder *builder, const CallInputs *call, const Case *seen) {
  if (builtin_has_fast_path(builder, call, seen)) return build_builtin;
  if (data_view_has_fast_path(builder, call, seen)) return build_data_view_access;
  return array_loop_has_fast_path(builder, call, seen) ? build_array_loop : NULL;
}

static bool has_fast_path(Builder *builder, const CallInputs *call, const Case *seen, uint64_t count) {
  const Target *target = seen->target;
  if (!target || target->object || builder->graph->options.keep_calls) return false;
  if (target->builtin) return !call->new_target && builtin_path(builder, call, seen);
  if (passes_virtual_arguments(call)) return false;
  if (call->new_target)
    return is_constructor(target) && builder_speculates(builder) &&
           count >= builder->graph->options.confidence;
  return find_inlining(builder, call->callee, target, count) != NULL;
}

static Node *build_fast_path(Builder *builder, const CallInputs *call, const Case *seen) {
  if (seen->target->builtin) return builtin_path(builder, call, seen)(builder, call, seen);
  if (call->new_target) return build_construction(builder, *call, seen->target);
  return build_inlined(builder, find_inlining(builder, call->callee, seen->target, 0), call, NULL);
}

// One case for each target, with the counts of all that name it. A known callee leaves only its own.
static uint32_t collect_targets(const Builder *builder, const Node *callee, Case *targets) {
  const Target *known = callee->target && !callee->target->object ? callee->target : NULL;
  uint32_t count = 0;
  VECTOR_FOR_EACH (seen, &builder->site->cases) {
    if (known && seen->target != known) continue;
    uint32_t index = 0;
    while (index < count && targets[index].target != seen->target) index++;
    if (index == SITE_MAX_CASES) continue;
    if (index == count) {
      targets[count++] = *seen;
      continue;
    }
    targets[index].count = count_add(targets[index].count, seen->count);
    if (targets[index].forwarded != seen->forwarded) targets[index].forwarded = NULL;
    if (targets[index].number != seen->number) targets[index].number = -1;
  }
  if (!known) return count;
  if (!count) targets[0] = (Case){.target = known, .number = -1};
  targets[0].count = builder->site->count;
  return 1;
}

static int compare_counts(const void *left, const void *right) {
  uint64_t first = ((const Case *)left)->count, second = ((const Case *)right)->count;
  return (first < second) - (first > second);
}

Node *build_call(Builder *builder, const CallInputs *call) {
  Case targets[SITE_MAX_CASES];
  uint32_t count = collect_targets(builder, call->callee, targets), fast_count = 0;
  qsort(targets, count, sizeof(Case), compare_counts);
  for (uint32_t index = 0; index < count; index++)
    if (has_fast_path(builder, call, &targets[index], targets[index].count))
      targets[fast_count++] = targets[index];
  bool is_settled = call->callee->target || builder_is_settled(builder);
  Attempt attempt;
  attempt_begin(builder, &attempt, (fast_count == count && is_settled) || passes_virtual_arguments(call));
  double remaining = (double)builder->site->count;
  for (uint32_t index = 0; index < fast_count; index++) {
    const Case *seen = &targets[index];
    remaining = MAX(remaining - (double)seen->count, 0);
    bool is_last = index + 1 == fast_count && attempt.exits;
    Block *other =
        test_target(builder, call->callee, seen->target, (double)seen->count, is_last ? -1 : remaining);
    attempt_succeed(builder, build_fast_path(builder, call, seen));
    if (other) builder_start(builder, other);
  }
  if (passes_virtual_arguments(call)) emit_exit(builder, EXIT_NOT_REACHED, 0);
  if (attempt_start_slow(builder)) attempt_succeed(builder, build_generic_call(builder, call));
  return attempt_finish(builder);
}
