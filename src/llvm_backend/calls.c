// Calls, the frame that stack traces see, and the ways out of a unit.
//
// A unit that usually calls something links its frame once, on entry. One that rarely does links it
// around each call. Either way it stores the call's site first.
#include "llvm_backend/lowering.h"

#include "runtime/engine.h"

static Ir top_frame_address(const Lowering *lowering) {
  return ir_address(lowering, ir_engine(lowering), offsetof(Engine, top_frame));
}

static Ir as_word(const Lowering *lowering, Ir pointer) {
  return ir_cast(lowering, LLVMPtrToInt, pointer, lowering->types.i64);
}

static void link_frame(Lowering *lowering) {
  Ir parent = ir_load(lowering, lowering->types.i64, top_frame_address(lowering), MEMORY_FRAME, 0);
  ir_store(lowering, parent, ir_address(lowering, lowering->frame, offsetof(Frame, parent)), MEMORY_FRAME, 1);
  Ir owner = ir_binary(lowering, LLVMOr, lowering->table, ir_word(lowering, 1));
  ir_store(lowering, owner, ir_address(lowering, lowering->frame, offsetof(Frame, owner)), MEMORY_FRAME, 1);
  ir_store(lowering, as_word(lowering, lowering->frame), top_frame_address(lowering), MEMORY_FRAME, 0);
}

static void unlink_frame(Lowering *lowering) {
  Ir parent = ir_load(lowering, lowering->types.i64,
                      ir_address(lowering, lowering->frame, offsetof(Frame, parent)), MEMORY_FRAME, 1);
  ir_store(lowering, parent, top_frame_address(lowering), MEMORY_FRAME, 0);
}

void lower_frame_entry(Lowering *lowering) {
  if (lowering->links_frame_once) link_frame(lowering);
}

void lower_return(Lowering *lowering, Ir value) {
  if (lowering->links_frame_once) unlink_frame(lowering);
  LLVMBuildRet(lowering->builder, value);
}

static void before_call(Lowering *lowering, const Node *node) {
  Ir site = ir_int32(lowering, (int32_t)describe_site(lowering->graph, node->position));
  ir_store(lowering, site, ir_address(lowering, lowering->frame, offsetof(Frame, site)), MEMORY_FRAME, 1);
  if (!lowering->links_frame_once) link_frame(lowering);
}

static void after_call(Lowering *lowering) {
  if (!lowering->links_frame_once) unlink_frame(lowering);
}

static void propagate_unless(Lowering *lowering, Ir succeeded) {
  Label next = ir_label(lowering);
  if (!lowering->propagate) lowering->propagate = ir_label(lowering);
  ir_branch(lowering, succeeded, (Destination){next, 1}, (Destination){lowering->propagate, 0});
  ir_start(lowering, next);
}

// Stores the inputs from `first` on, and gives the two words of their Arguments.
static void lower_list(Lowering *lowering, const Node *node, uint32_t first, Ir words[2]) {
  for (uint32_t index = first; index < node->input_count; index++) {
    Ir value = lower_input(lowering, node, index, AS_TAGGED);
    ir_store(lowering, value,
             ir_address(lowering, lowering->list, (int64_t)((index - first) * sizeof(Value))), MEMORY_LIST,
             0);
  }
  words[0] =
      first < node->input_count ? as_word(lowering, lowering->list) : LLVMGetUndef(lowering->types.i64);
  words[1] = ir_word(lowering, node->input_count - first);
}

static Ir lower_helper(Lowering *lowering, const Node *node, Helper helper, uint32_t skipped) {
  Ir arguments[8];
  unsigned count = 0;
  uint32_t next = 0;
  for (const char *code = helper_info[helper].parameters; *code; code++) {
    if (*code == 'A') {
      lower_list(lowering, node, next + skipped, &arguments[count]);
      count += 2;
    } else if (*code == 'e' || *code == 'o') {
      arguments[count++] = *code == 'e' ? ir_engine(lowering) : as_word(lowering, lowering->list);
    } else {
      arguments[count++] = lower_input(lowering, node, next++,
                                       *code == 'i'   ? AS_INT32
                                       : *code == 'd' ? AS_FLOAT
                                                      : AS_TAGGED);
    }
  }
  if (node_may_throw(node)) before_call(lowering, node);
  return ir_call(lowering, helper, arguments, count);
}

static Ir lower_code_of(Lowering *lowering, Ir callee, TypeSet known) {
  Meeting meeting = {};
  if (!types_within(known, TYPE_CALLABLE)) {
    Label callable = ir_label(lowering), other = ir_label(lowering);
    lower_type_test(lowering, callee, known, TYPE_CALLABLE, (Destination){callable, 1},
                    (Destination){other, 0});
    ir_start(lowering, other);
    ir_arrive(lowering, &meeting, ir_helper(lowering, HELPER_native_not_callable));
    ir_start(lowering, callable);
  }
  Ir info = ir_load(lowering, lowering->types.i64,
                    ir_address(lowering, callee, field_info[FIELD_INFO].offset), FIELD_INFO, 0);
  ir_arrive(lowering, &meeting,
            ir_load(lowering, lowering->types.pointer, ir_address(lowering, info, 0), MEMORY_CODE, 0));
  return ir_meet(lowering, &meeting);
}

static Ir lower_function_call(Lowering *lowering, const Node *node) {
  const Node *new_target = node->inputs[2];
  bool is_plain = node_is_constant(new_target) && !types_within(node->input_type, TYPE_CALLABLE);
  if (node->flags & NODE_COLD && is_plain) return lower_helper(lowering, node, HELPER_operation_call, 1);
  Ir arguments[PARAMETER_COUNT] = {ir_engine(lowering), lower_input(lowering, node, 0, AS_TAGGED),
                                   lower_input(lowering, node, 1, AS_TAGGED)};
  arguments[PARAMETER_NEW_TARGET] = lower_as(lowering, new_target, AS_TAGGED);
  lower_list(lowering, node, 3, &arguments[PARAMETER_ARGUMENTS]);
  Ir code = lower_code_of(lowering, arguments[PARAMETER_CALLEE], node->input_type);
  before_call(lowering, node);
  return LLVMBuildCall2(lowering->builder, lowering->types.code, code, arguments, PARAMETER_COUNT, "");
}

// Another thread may raise the limit, so each check must read it.
static Ir load_stack_limit(Lowering *lowering) {
  Ir limit =
      ir_load(lowering, lowering->types.i64,
              ir_address(lowering, ir_engine(lowering), offsetof(Engine, stack_limit)), MEMORY_FRAME, 2);
  LLVMSetVolatile(limit, true);
  return limit;
}

static void lower_limit_check(Lowering *lowering, const Node *node) {
  Ir limit = load_stack_limit(lowering);
  Ir reached = node->op == NODE_CheckStack ? LLVMBuildICmp(lowering->builder, LLVMIntULE,
                                                           as_word(lowering, lowering->frame), limit, "")
                                           : ir_compare(lowering, LLVMIntSLT, limit, 0);
  Label fine = ir_if(lowering, reached, 0, 1);
  before_call(lowering, node);
  IR_CALL(lowering, native_limit_reached, ir_engine(lowering));
  after_call(lowering);
  if (!lowering->propagate) lowering->propagate = ir_label(lowering);
  ir_jump(lowering, lowering->propagate);
  ir_start(lowering, fine);
}

Ir lower_call(Lowering *lowering, const Node *node) {
  if (node->op == NODE_Output)
    return ir_load(lowering, lowering->types.i64,
                   ir_address(lowering, lowering->list, (int64_t)(node->bits * sizeof(Value))), MEMORY_LIST,
                   0);
  if (node->op == NODE_CheckStack || node->op == NODE_CheckInterrupt) {
    lower_limit_check(lowering, node);
    return NULL;
  }
  Ir result =
      node->op == NODE_Call
          ? lower_function_call(lowering, node)
          : lower_helper(lowering, node,
                         node->op == NODE_Construct ? HELPER_native_construct : (Helper)node->bits, 0);
  if (!node_may_throw(node)) return result;
  after_call(lowering);
  uint64_t failure =
      node->op == NODE_Helper && helper_info[node->bits].result == GIVES_POINTER ? 0 : VALUE_EXCEPTION;
  if (node->flags & NODE_PROPAGATES)
    propagate_unless(lowering, ir_compare(lowering, LLVMIntNE, result, failure));
  if (failure || node->flags & NODE_PROPAGATES) return result;
  return ir_select(lowering, ir_compare(lowering, LLVMIntEQ, result, 0), ir_word(lowering, VALUE_EXCEPTION),
                   result);
}

// Guards with one state share its block, and tell it their number.
Label lower_exit_edge(Lowering *lowering, const Node *exit) {
  Graph *graph = lowering->graph;
  Label here = ir_here(lowering), edge = ir_label(lowering);
  PendingExit *pending = exit->state->lowered;
  if (!pending) {
    pending = exit->state->lowered = ARENA_NEW(&graph->arena, PendingExit);
    *pending = (PendingExit){exit->state, ir_label(lowering), .first_exit = UINT32_MAX};
    LLVMPositionBuilderAtEnd(lowering->builder, pending->label);
    pending->number = LLVMBuildPhi(lowering->builder, lowering->types.i32, "");
    VECTOR_PUSH_IN(&graph->arena, &lowering->exits, pending);
  }
  pending->first_exit = describe_exit(graph, exit, pending->first_exit);
  LLVMAddIncoming(pending->number, (Ir[]){ir_int32(lowering, (int32_t)pending->first_exit)}, &edge, 1);
  LLVMPositionBuilderAtEnd(lowering->builder, edge);
  ir_jump(lowering, pending->label);
  LLVMPositionBuilderAtEnd(lowering->builder, here);
  return edge;
}

static Ir lower_exit_value(Lowering *lowering, const Node *node) {
  if (node->representation == AS_INT32) return lower_as(lowering, node, AS_INT32);
  if (node->representation != AS_FLOAT) return lower_as(lowering, node, AS_TAGGED);
  return ir_cast(lowering, LLVMBitCast, lower_as(lowering, node, AS_FLOAT), lowering->types.i64);
}

static void lower_exit(Lowering *lowering, const PendingExit *pending) {
  Graph *graph = lowering->graph;
  DescribedState described = describe_state(graph, pending->state);
  for (uint32_t number = pending->first_exit, next; number != UINT32_MAX; number = next) {
    next = graph->exits.items[number].state;
    graph->exits.items[number].state = described.start;
  }
  ir_start(lowering, pending->label);
  VECTOR(Ir) arguments = {};
  VECTOR_PUSH(&arguments, ir_engine(lowering));
  VECTOR_PUSH(&arguments, lowering->table);
  VECTOR_PUSH(&arguments, pending->number);
  VECTOR_FOR_EACH (object, &described.objects)
    for (int32_t offset = 0; offset < (*object)->offset; offset += sizeof(Value))
      VECTOR_PUSH(&arguments, LLVMBuildLoad2(lowering->builder, lowering->types.i64,
                                             ir_address(lowering, (*object)->scratch, offset), ""));
  VECTOR_FOR_EACH (value, &described.values) VECTOR_PUSH(&arguments, lower_exit_value(lowering, *value));
  if (lowering->links_frame_once) unlink_frame(lowering);
  LLVMBuildRet(lowering->builder,
               ir_call(lowering, HELPER_native_deoptimize, arguments.items, arguments.count));
  VECTOR_FREE(&arguments);
}

void lower_pending_exits(Lowering *lowering) {
  VECTOR_FOR_EACH (pending, &lowering->exits) lower_exit(lowering, *pending);
  if (!lowering->propagate) return;
  ir_start(lowering, lowering->propagate);
  lower_return(lowering, ir_word(lowering, VALUE_EXCEPTION));
}
