// A graph's blocks and their ends.
#include "llvm_backend/lowering.h"

#include "runtime/engine.h"

enum { OUTPUT_WORDS = 3 };

static void lower_guard(Lowering *lowering, const Node *guard) {
  Destination passed = {ir_label(lowering), 1}, failed = {lower_exit_edge(lowering, guard), 0};
  lower_branch_on(lowering, guard->inputs[0], passed, failed);
  ir_start(lowering, passed.label);
  if (!lowering->graph->options.stress_exits) return;
  passed.label = ir_label(lowering);
  ir_branch(lowering, IR_CALL(lowering, native_stress_tick, ir_engine(lowering)), failed, passed);
  ir_start(lowering, passed.label);
}

static void lower_node(Lowering *lowering, Node *node) {
  if (node_has(node, OP_AT_USE) || node->flags & NODE_FOR_EXITS) return;
  lines_move_to(lowering, node->position);
  if (node->op == NODE_Guard)
    lower_guard(lowering, node);
  else if (node->op == NODE_StringEqual)
    node->scratch = lower_string_equal(lowering, node);
  else if (node->op >= NODE_Call)
    node->scratch = lower_call(lowering, node);
  else
    node->scratch =
        node->op >= NODE_StringUnit ? lower_memory(lowering, node) : lower_arithmetic(lowering, node);
  if (node != lowering->graph->table) return;
  lowering->table = node->scratch;
  lower_frame_entry(lowering);
}

static void lower_jump(Lowering *lowering, const Block *block) {
  const Block *target = block->successors.items[0].block;
  uint32_t index = block_predecessor_index(target, block), count = 0;
  Ir *values = ARENA_ARRAY(&lowering->graph->arena, Ir, target->phis.count);
  VECTOR_FOR_EACH (entry, &target->phis) {
    const Node *phi = *entry, *input = phi->inputs[index];
    TypeSet type = input->type & (phi->edge_types ? phi->edge_types[index] : TYPE_ANY);
    values[count++] = lower_known_as(lowering, input, type, phi->representation);
  }
  Label from = ir_here(lowering);
  for (uint32_t phi = 0; phi < count; phi++)
    LLVMAddIncoming(target->phis.items[phi]->scratch, &values[phi], &from, 1);
  ir_jump(lowering, target->scratch);
}

static Destination destination(const Lowering *lowering, const Block *block, uint32_t index) {
  const Successor *successor = &block->successors.items[index];
  return (Destination){successor->block->scratch, lowering->ignores_weights ? 0 : successor->weight};
}

// Cases that lead to one block share its weight.
static void lower_switch(Lowering *lowering, const Block *block) {
  const Node *control = block->control;
  uint32_t count = (uint32_t)control->offset;
  Ir instruction = LLVMBuildSwitch(lowering->builder, lower_input(lowering, control, 0, AS_INT32),
                                   destination(lowering, block, 0).label, count);
  double *weights = ARENA_ARRAY(&lowering->graph->arena, double, count + 1);
  uint32_t *sharers = ARENA_ARRAY(&lowering->graph->arena, uint32_t, block->successors.count);
  for (uint32_t index = 0; index < count; index++) sharers[control->cases[index].successor]++;
  weights[0] = destination(lowering, block, 0).weight;
  for (uint32_t index = 0; index < count; index++) {
    const SwitchCase *entry = &control->cases[index];
    Destination arm = destination(lowering, block, entry->successor);
    LLVMAddCase(instruction, ir_int32(lowering, entry->value), arm.label);
    weights[index + 1] = arm.weight / sharers[entry->successor];
  }
  ir_set_weights(lowering, instruction, weights, count + 1);
}

static void lower_control(Lowering *lowering, const Block *block) {
  const Node *control = block->control;
  lines_move_to(lowering, control->position);
  switch (control->op) {
  case NODE_Jump: lower_jump(lowering, block); break;
  case NODE_Branch:
    lower_branch_on(lowering, control->inputs[0], destination(lowering, block, 0),
                    destination(lowering, block, 1));
    break;
  case NODE_Switch: lower_switch(lowering, block); break;
  case NODE_Return: lower_return(lowering, lower_input(lowering, control, 0, AS_TAGGED)); break;
  default: ir_jump(lowering, lower_exit_edge(lowering, control));
  }
}

static void make_stack_slots(Lowering *lowering) {
  LLVMTypeRef i64 = lowering->types.i64;
  uint32_t list_size = OUTPUT_WORDS;
  double calls = 0;
  VECTOR_FOR_EACH (block, &lowering->graph->blocks) {
    VECTOR_FOR_EACH (node, &(*block)->nodes) {
      if (!node_may_throw(*node)) continue;
      list_size = MAX(list_size, (*node)->input_count);
      // A call that never ran still costs its size.
      calls += MAX((*block)->frequency, 0.1);
    }
  }
  lowering->links_frame_once = calls >= 0.5;
  lowering->frame =
      LLVMBuildAlloca(lowering->builder, LLVMArrayType2(i64, sizeof(Frame) / sizeof(Value)), "");
  lowering->list = LLVMBuildAlloca(lowering->builder, LLVMArrayType2(i64, list_size), "");
}

static void set_entry_count(const Lowering *lowering, uint64_t count) {
  static const char name[] = "function_entry_count";
  LLVMMetadataRef items[] = {LLVMMDStringInContext2(lowering->context, name, sizeof(name) - 1),
                             LLVMValueAsMetadata(ir_word(lowering, count))};
  LLVMGlobalSetMetadata(lowering->function, LLVMGetMDKindIDInContext(lowering->context, "prof", 4),
                        LLVMMDNodeInContext2(lowering->context, items, 2));
}

void lower_function(Lowering *lowering, Graph *graph, const char *symbol) {
  lowering->graph = graph;
  lowering->function = LLVMAddFunction(lowering->module, symbol, lowering->types.code);
  lowering->propagate = NULL;
  lowering->exits = (typeof(lowering->exits)){};
  ir_attribute(lowering, lowering->function, "nounwind");
  lines_start_function(lowering);
  if (graph->feedback && !lowering->ignores_weights)
    set_entry_count(lowering, MIN(graph->invocation_count, (uint64_t)INT64_MAX));
  VECTOR_FOR_EACH (block, &graph->blocks) {
    LLVMPositionBuilderAtEnd(lowering->builder, (*block)->scratch = ir_label(lowering));
    VECTOR_FOR_EACH (phi, &(*block)->phis)
      (*phi)->scratch =
          LLVMBuildPhi(lowering->builder, type_of_representation(lowering, (*phi)->representation), "");
  }
  LLVMPositionBuilderAtEnd(lowering->builder, graph->blocks.items[0]->scratch);
  make_stack_slots(lowering);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    if ((*block)->id) ir_start(lowering, (*block)->scratch);
    VECTOR_FOR_EACH (node, &(*block)->nodes) lower_node(lowering, *node);
    lower_control(lowering, *block);
  }
  lines_move_to(lowering, NULL);
  lower_pending_exits(lowering);
}
