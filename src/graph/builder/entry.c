// The ways into a unit: a call, a generator's resumption, and a loop that the interpreter was running.
//
// To keep every loop with a single entry, an entry point inside loops is reached through their headers.
// One extra register holds the offset being looked for, and each such header switches on it.
#include "graph/builder/builder.h"

#include "graph/compile.h"
#include "runtime/interpreter/interpreter.h"

enum { NO_ENTRY = -1 };

static Node **sought_entry(BuildFrame *frame) {
  return &frame->values[frame->outline.value_count - 1];
}

static bool is_resumable(const BuildFrame *frame) {
  return frame->function->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC) ||
         (frame->function->flags & FUNCTION_TOP_LEVEL && frame->function->script->kind == SCRIPT_MODULE);
}

static Node *load_interpreter_frame(Builder *builder) {
  return emit_load_at(builder, FIELD_ENTRY, builder_parameter(builder, PARAMETER_RECEIVER),
                      offsetof(LoopEntry, frame), 0, 0);
}

static Node *load_register(Builder *builder, Node *base, int32_t index) {
  return emit_load_at(builder, FIELD_REGISTER, base, index * (int32_t)sizeof(Value), 0, TYPE_ANY);
}

static void land_at_loop(Builder *builder, uint32_t offset) {
  BuildFrame *frame = builder->frame;
  Node *source = load_interpreter_frame(builder);
  LiveSet live = liveness_before(frame->outline.liveness, offset);
  int32_t end = register_of_local(frame->body->register_count);
  for (int32_t operand = REGISTER_THIS - (int32_t)frame->body->parameter_count; operand < end; operand++) {
    bool is_value = operand < 0 || operand == REGISTER_CONTEXT || operand >= REGISTER_FIRST_LOCAL;
    if (is_value && live_has_register(live, operand))
      *frame_value(frame, operand) = load_register(builder, source, operand);
  }
  write_accumulator(builder, builder_undefined(builder));
  jump_to(builder, offset);
}

static void land_after_suspend(Builder *builder, Instruction suspend) {
  BuildFrame *frame = builder->frame;
  Node *generator = builder_parameter(builder, PARAMETER_NEW_TARGET);
  Node *saved = emit_load(builder, FIELD_GENERATOR_SAVED, generator);
  LiveSet live = liveness_after(frame->outline.liveness, suspend.offset);
  for (uint32_t bit = LIVE_THIS; bit < frame->outline.value_count - 1; bit++)
    if (live_has_bit(live, bit))
      frame->values[bit] = load_register(builder, saved, (int32_t)(bit - LIVE_THIS));
  frame->values[LIVE_CONTEXT] = emit_load(builder, FIELD_GENERATOR_CONTEXT, generator);
  write_accumulator(builder, emit_load(builder, FIELD_GENERATOR_SENT, generator));
  *frame_value(frame, suspend.operands[1]) = emit_load(builder, FIELD_GENERATOR_MODE, generator);
  jump_to(builder, suspend.offset + suspend.size);
}

void build_suspend(Builder *builder) {
  BuildFrame *frame = builder->frame;
  Node *generator = read_operand(builder, 0), *saved = emit_load(builder, FIELD_GENERATOR_SAVED, generator);
  LiveSet live = liveness_after(frame->outline.liveness, frame->instruction.offset);
  for (uint32_t bit = LIVE_THIS; bit < frame->outline.value_count - 1; bit++)
    if (live_has_bit(live, bit) && frame->values[bit])
      emit_store_at(builder, FIELD_REGISTER, saved, (int32_t)((bit - LIVE_THIS) * sizeof(Value)), 0,
                    frame->values[bit]);
  if (frame->values[LIVE_CONTEXT])
    emit_store(builder, FIELD_GENERATOR_CONTEXT, generator, frame->values[LIVE_CONTEXT]);
  emit_store(builder, FIELD_GENERATOR_OFFSET, generator,
             builder_int32(builder, (int32_t)frame->instruction.offset));
  emit_store(builder, FIELD_GENERATOR_SUSPENDED, generator, builder_int32(builder, true));
  emit_barrier(builder, generator, saved);
  builder_end(builder, NODE_NEW(builder->graph, Return, read_accumulator(builder)));
}

// The loop directly inside `outer` that holds the entry; NULL if the entry is in `outer` itself.
static LoopOutline *loop_toward(const EntryPoint *entry, const LoopOutline *outer, bool *is_inside) {
  LoopOutline *inner = NULL, *loop = entry->loop;
  for (; loop && loop != outer; loop = loop->parent) inner = loop;
  *is_inside = loop == outer;
  return inner;
}

static void follow_entry(Builder *builder, const EntryPoint *entry, const LoopOutline *inner) {
  BuildFrame *frame = builder->frame;
  Node **values = frame->values;
  // What the loops on the way carry is of no use to this path, and so does not constrain their phis.
  frame->values = ARENA_ARRAY(&builder->graph->arena, Node *, frame->outline.value_count);
  frame->values[LIVE_CLOSURE] = values[LIVE_CLOSURE];
  *sought_entry(frame) = inner ? values[frame->outline.value_count - 1] : builder_int32(builder, NO_ENTRY);
  Instruction instruction = instruction_decode(frame->body->code, entry->offset);
  if (inner)
    jump_to(builder, inner->header);
  else if (instruction.opcode == OP_Suspend)
    land_after_suspend(builder, instruction);
  else
    land_at_loop(builder, entry->offset);
  frame->values = values;
}

// Goes on, with nothing sought, only where no entry inside `loop` is.
void build_dispatch(Builder *builder, LoopOutline *loop) {
  BuildFrame *frame = builder->frame;
  Arena *arena = &builder->graph->arena;
  uint32_t case_count = 0, arm_count = 1, most = frame->outline.entries.count + 1;
  SwitchCase *cases = ARENA_ARRAY(arena, SwitchCase, most);
  struct {
    const EntryPoint *entry;
    const LoopOutline *inner;
    Block *block;
  } *arms = arena_allocate(arena, most * sizeof(*arms));
  VECTOR_FOR_EACH (entry, &frame->outline.entries) {
    bool is_inside;
    const LoopOutline *inner = loop_toward(entry, loop, &is_inside);
    if (!is_inside) continue;
    if (!inner || inner != arms[arm_count - 1].inner) arms[arm_count++] = (typeof(*arms)){entry, inner};
    cases[case_count++] = (SwitchCase){(int32_t)entry->offset, arm_count - 1};
  }
  Block *from =
      emit_switch(builder, emit_convert(builder, *sought_entry(frame), AS_INT32), cases, case_count);
  for (uint32_t arm = 0; arm < arm_count; arm++)
    arms[arm].block = switch_arm(builder, from,
                                 !arm                           ? loop != NULL
                                 : is_resumable(frame) || !loop ? WEIGHT_USUAL
                                                                : WEIGHT_RARE);
  switch_finish(builder, from);
  for (uint32_t arm = 1; arm < arm_count; arm++) {
    builder_start(builder, arms[arm].block);
    follow_entry(builder, arms[arm].entry, arms[arm].inner);
  }
  builder_start(builder, arms[0].block);
  *sought_entry(frame) = builder_int32(builder, NO_ENTRY);
}

static void build_receiver(Builder *builder) {
  BuildFrame *frame = builder->frame;
  Node *receiver = frame->values[LIVE_THIS];
  if (!frame->body->converts_receiver || types_within(receiver->type, TYPE_RECEIVER)) return;
  // An exit from here converts the receiver itself.
  TypeSet seen = frame->feedback ? frame->feedback->sites[SLOT_METADATA].left : 0;
  Attempt attempt;
  attempt_begin(builder, &attempt,
                seen && types_within(seen, TYPE_RECEIVER) && receiver->type & TYPE_RECEIVER);
  require_type(builder, receiver, TYPE_RECEIVER);
  attempt_succeed(builder, receiver);
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, operation_convert_receiver, TYPE_RECEIVER, receiver));
  frame->values[LIVE_THIS] = attempt_finish(builder);
}

void build_frame_prologue(Builder *builder) {
  BuildFrame *frame = builder->frame;
  const CallInputs *inputs = &frame->inputs;
  for (uint32_t bit = 0; bit < frame->outline.value_count; bit++)
    frame->values[bit] = builder_undefined(builder);
  *sought_entry(frame) = builder_int32(builder, NO_ENTRY);
  frame->values[LIVE_CLOSURE] = inputs->callee;
  frame->values[LIVE_CONTEXT] = emit_load(builder, FIELD_CLOSURE_CONTEXT, inputs->callee);
  frame->values[LIVE_THIS] = inputs->receiver;
  for (uint32_t index = 0; index < frame->body->parameter_count; index++) {
    Node **parameter = &frame->values[LIVE_FIRST_PARAMETER + index];
    if (frame->caller) {
      if (index < inputs->count) *parameter = inputs->arguments[index];
      continue;
    }
    *parameter = EMIT_WITH(builder, Argument, index, builder_parameter(builder, PARAMETER_ARGUMENTS),
                           builder_parameter(builder, PARAMETER_ARGUMENT_COUNT));
    (*parameter)->type = TYPE_VALUE;
  }
  build_receiver(builder);
}

static void enter_where_sought(Builder *builder, Node *sought) {
  *sought_entry(builder->frame) = sought;
  build_dispatch(builder, NULL);
  if (!builder_is_dead(builder))
    builder_end(builder, NODE_NEW(builder->graph, Return, builder_undefined(builder)));
}

static bool has_loop_entries(const BuildFrame *frame) {
  VECTOR_FOR_EACH (entry, &frame->outline.entries)
    if (frame->body->code[entry->offset + (instruction_decode(frame->body->code, entry->offset).scale > 1)] !=
        OP_Suspend)
      return true;
  return false;
}

// Finds the table and new.target, which a loop entry passes in its own way.
static void build_unit_inputs(Builder *builder, Node *at_loop) {
  BuildFrame *frame = builder->frame;
  Node *new_target = builder_parameter(builder, PARAMETER_NEW_TARGET);
  Node *in_template = emit_offset(builder, emit_load(builder, FIELD_INFO, frame->inputs.callee),
                                  offsetof(Template, native_table) - offsetof(Template, info));
  Node *address = emit_select(builder, at_loop, builder_parameter(builder, PARAMETER_RECEIVER), in_template);
  builder->graph->table = emit_load(builder, FIELD_ENTRY, address);
  emit(builder, node_create(builder->graph, NODE_CheckStack, 0, NULL));
  if (is_resumable(frame) || !frame->outline.reads_new_target) return;
  Join join = {};
  Block *called = emit_branch(builder, at_loop, WEIGHT_RARE, WEIGHT_USUAL);
  Node *source = load_interpreter_frame(builder);
  join_add(builder, &join,
           load_register(builder, source, offsetof(InterpreterFrame, new_target) / sizeof(Value)));
  builder_start(builder, called);
  join_add(builder, &join, new_target);
  frame->inputs.new_target = join_finish(builder, &join);
}

static void build_entries(Builder *builder) {
  BuildFrame *frame = builder->frame;
  Graph *graph = builder->graph;
  Node *new_target = builder_parameter(builder, PARAMETER_NEW_TARGET);
  Node *at_loop = graph->options.kind == UNIT_LOOP || !has_loop_entries(frame)
                      ? graph_boolean(graph, graph->options.kind == UNIT_LOOP)
                      : emit_is(builder, new_target, TYPE_INT32);
  build_unit_inputs(builder, at_loop);
  frame->values[LIVE_CLOSURE] = frame->inputs.callee;
  Join sought = {};
  Block *not_at_loop = emit_branch(builder, at_loop, WEIGHT_RARE, WEIGHT_USUAL);
  join_add(builder, &sought,
           graph->options.kind == UNIT_LOOP ? builder_int32(builder, (int32_t)graph->options.loop_offset)
                                            : emit_convert(builder, new_target, AS_INT32));
  builder_start(builder, not_at_loop);
  Node *resumes = is_resumable(frame) ? EMIT(builder, Not, emit_is(builder, new_target, TYPE_UNDEFINED))
                                      : graph_boolean(graph, false);
  Block *called = emit_branch(builder, resumes, WEIGHT_USUAL, WEIGHT_USUAL);
  join_add(builder, &sought, emit_load(builder, FIELD_GENERATOR_OFFSET, new_target));
  enter_where_sought(builder, join_finish(builder, &sought));
  builder_start(builder, called);
}

Graph *graph_build(Profile *profile, BytecodeFunction *function, GraphOptions options) {
  Graph *graph = memory_allocate(sizeof(Graph));
  *graph = (Graph){.profile = profile, .function = function, .options = options};
  graph->feedback = profile_function(profile, function)->feedback;
  graph->invocation_count = feedback_invocation_count(graph->feedback);
  graph->script_number = profile_script_number(profile, function->script);
  inlining_plan(graph);
  Builder builder = {.graph = graph, .block = block_create(graph)};
  builder.block->frequency = 1;
  VECTOR_PUSH_IN(&graph->arena, &graph->blocks, builder.block);
  BuildFrame frame = {};
  frame_initialize(&builder, &frame, graph->inlining);
  frame.inputs = (CallInputs){builder_parameter(&builder, PARAMETER_CALLEE),
                              builder_parameter(&builder, PARAMETER_RECEIVER)};
  build_entries(&builder);
  build_frame_prologue(&builder);
  build_frame_body(&builder);
  graph_analyze(graph);
  return graph;
}
