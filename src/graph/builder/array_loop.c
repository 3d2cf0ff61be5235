// forEach, map and their kin, as a loop around the inlined callback.
//
// The loop itself has no guards, since it cannot be started again: whatever it does not handle, the built-in
// finishes. An exit inside the callback carries the loop's state, and the built-in finishes then too.
#include "graph/builder/builder.h"

#include "runtime/builtins/array/callbacks.h"

enum { MAX_LENGTH = 1 << 24, TYPICAL_LENGTH = 8 };

typedef struct LoopBuilder {
  ArrayLoop kind;
  Node *state[LOOP_STATE_COUNT];
  Block *header;
  Join results;
  Join handed_over;
} LoopBuilder;

static const Target *callback_of(const CallInputs *call, const Case *seen) {
  return call->arguments[0]->target ? call->arguments[0]->target : seen->forwarded;
}

bool array_loop_has_fast_path(Builder *builder, const CallInputs *call, const Case *seen) {
  ArrayLoop kind = array_loop_of(seen->target->builtin);
  if (kind == LOOP_KIND_COUNT || call->count != 1U + (kind == LOOP_REDUCE) || !builder_speculates(builder))
    return false;
  if (seen->number != CELL_ARRAY || (kind == LOOP_REDUCE && call->arguments[1]->op == NODE_VirtualArguments))
    return false;
  return find_inlining(builder, call->arguments[0], callback_of(call, seen), seen->count) != NULL;
}

static Node *make_gathered(Builder *builder, ArrayLoop kind, const CallInputs *call, Node *length) {
  if (kind == LOOP_REDUCE) return call->arguments[1];
  if (kind != LOOP_MAP && kind != LOOP_FILTER) return builder_undefined(builder);
  Node *plain = emit_load(builder, FIELD_ARRAY_SHAPE, builder_engine(builder));
  require(
      builder,
      EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, emit_load(builder, FIELD_SHAPE, call->receiver), plain),
      EXIT_WRONG_SHAPE, 0);
  require(builder, emit_protector(builder, PROTECTOR_ARRAY_SPECIES), EXIT_BUILTIN_CHANGED, 0);
  require(builder, EMIT_WITH(builder, IntCompare, COMPARE_BELOW, length, builder_int32(builder, MAX_LENGTH)),
          EXIT_OUT_OF_BOUNDS, 0);
  return kind == LOOP_MAP ? CALL_HELPER(builder, native_array_of_length, TYPE_OBJECT, length)
                          : build_array(builder, NULL, 0);
}

static void finish_unless(Builder *builder, LoopBuilder *loop, Node *goes_on, Node *result) {
  Block *next = emit_branch(builder, EMIT(builder, Not, goes_on), WEIGHT_USUAL, TYPICAL_LENGTH);
  join_add(builder, &loop->results, result);
  builder_start(builder, next);
}

static void finish_at_end(Builder *builder, LoopBuilder *loop, Node *index, Node *gathered) {
  Graph *graph = builder->graph;
  ArrayLoop kind = loop->kind;
  Node *result = kind == LOOP_EVERY || kind == LOOP_SOME ? graph_boolean(graph, kind == LOOP_EVERY)
                 : kind == LOOP_FIND_INDEX               ? graph_int32(graph, -1)
                                                         : gathered;
  finish_unless(builder, loop,
                EMIT_WITH(builder, IntCompare, COMPARE_LESS, index, loop->state[LOOP_STATE_LENGTH]), result);
}

static void hand_over_unless(Builder *builder, LoopBuilder *loop, Node *condition) {
  Block *next = emit_branch(builder, EMIT(builder, Not, condition), WEIGHT_NEVER, WEIGHT_USUAL);
  join_add(builder, &loop->handed_over, NULL);
  builder_start(builder, next);
}

static Node *add_phi(Builder *builder, Node *first) {
  Node *phi = node_create(builder->graph, NODE_Phi, 0, NULL);
  node_add_input(builder->graph, phi, first);
  block_append(builder->graph, builder->block, phi);
  return phi;
}

static void open_loop(Builder *builder, LoopBuilder *loop) {
  Loop *opened = ARENA_NEW(&builder->graph->arena, Loop);
  opened->entry_state = builder_checkpoint(builder);
  Join entry = {};
  join_add(builder, &entry, NULL);
  loop->header = opened->header = entry.block;
  entry.block->starts_loop = opened;
  entry.block->frequency *= TYPICAL_LENGTH;
  join_finish(builder, &entry);
  builder->checkpoint = (Checkpoint){};
  loop->state[LOOP_STATE_INDEX] = add_phi(builder, builder_int32(builder, 0));
  node_set_representation(loop->state[LOOP_STATE_INDEX], AS_INT32);
  if (loop->kind == LOOP_REDUCE)
    loop->state[LOOP_STATE_GATHERED] = add_phi(builder, loop->state[LOOP_STATE_GATHERED]);
}

static Node *load_element(Builder *builder, LoopBuilder *loop) {
  Node *array = loop->state[LOOP_STATE_ARRAY], *index = loop->state[LOOP_STATE_INDEX];
  hand_over_unless(builder, loop, emit_equal(builder, emit_load(builder, FIELD_KIND, array), CELL_ARRAY));
  hand_over_unless(
      builder, loop,
      EMIT_WITH(builder, IntCompare, COMPARE_BELOW, index, emit_load(builder, FIELD_LENGTH, array)));
  Node *element = emit_load_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, array), index,
                                    0, TYPE_VALUE | TYPE_HOLE);
  hand_over_unless(builder, loop, EMIT(builder, Not, emit_is(builder, element, TYPE_HOLE)));
  return element;
}

static Node *call_back(Builder *builder, LoopBuilder *loop, InlineDecision *decision) {
  Node **state = loop->state;
  Node *arguments[] = {state[LOOP_STATE_GATHERED], state[LOOP_STATE_ELEMENT], state[LOOP_STATE_INDEX],
                       state[LOOP_STATE_ARRAY]};
  uint32_t skipped = loop->kind != LOOP_REDUCE;
  CallInputs call = {state[LOOP_STATE_CALLBACK], builder_undefined(builder), NULL, arguments + skipped,
                     COUNT_OF(arguments) - skipped};
  FrameState *caller = state_during_call(builder);
  for (int index = 0; index < LOOP_STATE_RESULT; index++)
    VECTOR_PUSH_IN(&builder->graph->arena, &caller->values, (StateValue){PLACE_ARRAY_LOOP, state[index]});
  return build_inlined_from(builder, decision, &call, NULL, caller);
}

static void use_result(Builder *builder, LoopBuilder *loop, Node *result) {
  ArrayLoop kind = loop->kind;
  Node *gathered = loop->state[LOOP_STATE_GATHERED], *index = loop->state[LOOP_STATE_INDEX];
  if (kind == LOOP_FOR_EACH || kind == LOOP_REDUCE) return;
  if (kind == LOOP_MAP) {
    emit_store_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, gathered), index, 0,
                       result);
    return emit_barrier(builder, gathered, result);
  }
  Node *is_true = EMIT_WITH(builder, Truthy, TYPE_ODDBALL | TYPE_RECEIVER, result);
  if (kind != LOOP_FILTER) {
    Node *found = kind == LOOP_FIND         ? loop->state[LOOP_STATE_ELEMENT]
                  : kind == LOOP_FIND_INDEX ? index
                                            : graph_boolean(builder->graph, kind == LOOP_SOME);
    return finish_unless(builder, loop, kind == LOOP_EVERY ? is_true : EMIT(builder, Not, is_true), found);
  }
  Join join = {};
  Block *dropped = emit_branch(builder, is_true, WEIGHT_USUAL, WEIGHT_USUAL);
  build_array_append(builder, gathered, loop->state[LOOP_STATE_ELEMENT]);
  join_add(builder, &join, NULL);
  builder_start(builder, dropped);
  join_add(builder, &join, NULL);
  join_finish(builder, &join);
}

static void build_rounds(Builder *builder, LoopBuilder *loop, InlineDecision *decision) {
  Graph *graph = builder->graph;
  open_loop(builder, loop);
  loop->state[LOOP_STATE_ELEMENT] = load_element(builder, loop);
  Node *result = call_back(builder, loop, decision);
  use_result(builder, loop, result);
  Node *next = EMIT(builder, IntAdd, loop->state[LOOP_STATE_INDEX], builder_int32(builder, 1));
  finish_at_end(builder, loop, next, loop->kind == LOOP_REDUCE ? result : loop->state[LOOP_STATE_GATHERED]);
  if (builder_is_dead(builder)) return;
  emit(builder, node_create(graph, NODE_CheckInterrupt, 0, NULL));
  node_add_input(graph, loop->state[LOOP_STATE_INDEX], next);
  if (loop->kind == LOOP_REDUCE) node_add_input(graph, loop->state[LOOP_STATE_GATHERED], result);
  block_link(graph, builder->block, loop->header, WEIGHT_USUAL);
  builder_end(builder, node_create(graph, NODE_Jump, 0, NULL));
}

Node *build_array_loop(Builder *builder, const CallInputs *call, const Case *seen) {
  LoopBuilder loop = {array_loop_of(seen->target->builtin)};
  const Target *target = callback_of(call, seen);
  require_kind(builder, call->receiver, CELL_ARRAY);
  test_target(builder, call->arguments[0], target, 0, -1);
  loop.state[LOOP_STATE_KIND] = builder_int32(builder, loop.kind);
  loop.state[LOOP_STATE_ARRAY] = call->receiver;
  loop.state[LOOP_STATE_LENGTH] = emit_load(builder, FIELD_LENGTH, call->receiver);
  loop.state[LOOP_STATE_CALLBACK] = call->arguments[0];
  loop.state[LOOP_STATE_GATHERED] = make_gathered(builder, loop.kind, call, loop.state[LOOP_STATE_LENGTH]);
  finish_at_end(builder, &loop, builder_int32(builder, 0), loop.state[LOOP_STATE_GATHERED]);
  if (!builder_is_dead(builder))
    build_rounds(builder, &loop, find_inlining(builder, call->arguments[0], target, 0));
  join_finish(builder, &loop.handed_over);
  if (!builder_is_dead(builder))
    join_add(builder, &loop.results,
             emit_throwing(builder, helper_create(builder, HELPER_array_loop_continue, TYPE_VALUE,
                                                  LOOP_STATE_ELEMENT, loop.state)));
  Node *result = join_finish(builder, &loop.results);
  builder->checkpoint.state = NULL;
  return result;
}
