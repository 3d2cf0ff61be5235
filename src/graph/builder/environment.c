// What the registers hold, how that merges, and its copy for exits.
#include "graph/builder/builder.h"

Node **frame_value(BuildFrame *frame, int32_t operand) {
  return &frame->values[live_bit_of(frame->body->parameter_count, operand)];
}

static Node *unused(Builder *builder) {
  return graph_leaf(builder->graph, NODE_Unused, AS_TAGGED, 0, 0);
}

Node *read_operand(Builder *builder, int index) {
  Node *value = *frame_value(builder->frame, builder->frame->instruction.operands[index]);
  assert(value);
  return value;
}

void write_operand(Builder *builder, int index, int step, Node *value) {
  *frame_value(builder->frame, builder->frame->instruction.operands[index] + step) = value;
}

Node *read_accumulator(Builder *builder) {
  return builder->frame->values[LIVE_ACCUMULATOR];
}

void write_accumulator(Builder *builder, Node *value) {
  builder->frame->values[LIVE_ACCUMULATOR] = value;
}

void write_result(Builder *builder, Node *value) {
  const OpcodeInfo *info = &opcode_info[builder->frame->instruction.opcode];
  if (info->accumulator & ACCUMULATOR_WRITE) write_accumulator(builder, value);
  if (info->operand_count && info->operands[info->operand_count - 1] == OPERAND_REGISTER_OUT)
    write_operand(builder, info->operand_count - 1, 0, value);
}

static Node *merge_value(Builder *builder, Block *block, Node *merged, Node *value) {
  Graph *graph = builder->graph;
  if (merged->op != NODE_Phi || merged->block != block) {
    if (merged == value) return merged;
    Node *phi = node_create(graph, NODE_Phi, 0, NULL);
    for (uint32_t index = 0; index < block->predecessors.count; index++) node_add_input(graph, phi, merged);
    phi->type = merged->type;
    block_append(graph, block, phi);
    merged = phi;
  }
  node_add_input(graph, merged, value);
  merged->type |= value->type;
  return merged;
}

void merge_into(Builder *builder, BuildFrame *frame, Merge **slot, uint32_t offset) {
  if (builder_is_dead(builder)) return;
  Arena *arena = &builder->graph->arena;
  uint32_t count = frame->outline.value_count;
  if (!*slot) {
    *slot = ARENA_NEW(arena, Merge);
    (*slot)->values = ARENA_ARRAY(arena, Node *, count);
  }
  Merge *merge = *slot;
  LiveSet live = liveness_before(frame->outline.liveness, offset);
  for (uint32_t bit = 0; bit < count; bit++) {
    if (bit < count - 1 && bit != LIVE_CLOSURE && !live_has_bit(live, bit)) continue;
    Node *value = frame->values[bit] ? frame->values[bit] : unused(builder);
    merge->values[bit] =
        merge->join.block ? merge_value(builder, merge->join.block, merge->values[bit], value) : value;
  }
  join_add(builder, &merge->join, NULL);
}

void jump_to(Builder *builder, uint32_t offset) {
  merge_into(builder, builder->frame, &builder->frame->merges[offset], offset);
}

void merge_start(Builder *builder, Merge **slot) {
  join_finish(builder, &(*slot)->join);
  builder->frame->values = (*slot)->values;
  *slot = NULL;
}

Position *builder_position(Builder *builder) {
  BuildFrame *frame = builder->frame;
  if (frame->position && frame->position->offset == frame->instruction.offset) return frame->position;
  frame->position = ARENA_NEW(&builder->graph->arena, Position);
  *frame->position = (Position){frame->caller ? frame->caller_state->position : NULL, frame->function,
                                (uint32_t)builder_template(builder)->bits, frame->instruction.offset};
  return frame->position;
}

static int32_t place_of(const BuildFrame *frame, uint32_t bit) {
  static const int32_t fixed[] = {PLACE_ACCUMULATOR, REGISTER_CONTEXT, REGISTER_CLOSURE, REGISTER_THIS};
  if (bit < LIVE_FIRST_PARAMETER) return fixed[bit];
  uint32_t index = bit - LIVE_FIRST_PARAMETER, parameters = frame->body->parameter_count;
  return index < parameters ? register_of_parameter(index) : register_of_local(index - parameters);
}

static void add_value(Builder *builder, FrameState *state, int32_t place, Node *node) {
  VECTOR_PUSH_IN(&builder->graph->arena, &state->values, (StateValue){place, node});
}

static void add_arguments(Builder *builder, FrameState *state) {
  const BuildFrame *frame = builder->frame;
  if (frame->caller) {
    state->argument_count = frame->inputs.count;
    for (uint32_t index = 0; index < frame->inputs.count; index++)
      add_value(builder, state, PLACE_ARGUMENT, frame->inputs.arguments[index]);
  } else {
    state->flags |= STATE_OWN_ARGUMENTS;
    add_value(builder, state, PLACE_ARGUMENT, builder_parameter(builder, PARAMETER_ARGUMENTS));
    add_value(builder, state, PLACE_ARGUMENT, builder_parameter(builder, PARAMETER_ARGUMENT_COUNT));
  }
}

// The closure and any arguments come first, because the runtime needs them to push the frame.
static FrameState *capture(Builder *builder, LiveSet live, bool with_accumulator) {
  BuildFrame *frame = builder->frame;
  FrameState *state = ARENA_NEW(&builder->graph->arena, FrameState);
  state->caller = frame->caller_state;
  state->position = builder_position(builder);
  uint32_t count = frame->outline.value_count - 1;
  bool needs_arguments = frame->instruction.offset < frame->outline.arguments_end;
  for (uint32_t bit = 0; bit < count; bit++)
    needs_arguments |= frame->values[bit] && frame->values[bit]->op == NODE_VirtualArguments;
  add_value(builder, state, REGISTER_CLOSURE, frame->inputs.callee);
  if (needs_arguments) add_arguments(builder, state);
  if (frame->outline.reads_new_target && frame->inputs.new_target)
    add_value(builder, state, PLACE_NEW_TARGET, frame->inputs.new_target);
  if (frame->constructed) add_value(builder, state, PLACE_CONSTRUCTED, frame->constructed);
  for (uint32_t bit = with_accumulator ? 0 : 1; bit < count; bit++) {
    Node *value = frame->values[bit];
    if (bit != LIVE_CLOSURE && value && live_has_bit(live, bit) && value != builder_undefined(builder))
      add_value(builder, state, place_of(frame, bit), value);
  }
  return state;
}

FrameState *builder_checkpoint(Builder *builder) {
  if (!builder->checkpoint.state) {
    LiveSet live = liveness_before(builder->frame->outline.liveness, builder->frame->instruction.offset);
    builder->checkpoint.state = capture(builder, live, true);
    builder->checkpoint.first_new_node = builder->graph->node_count;
  }
  return builder->checkpoint.state;
}

FrameState *state_during_call(Builder *builder) {
  const Instruction *instruction = &builder->frame->instruction;
  return capture(builder, liveness_after(builder->frame->outline.liveness, instruction->offset),
                 !(opcode_info[instruction->opcode].accumulator & ACCUMULATOR_WRITE));
}
