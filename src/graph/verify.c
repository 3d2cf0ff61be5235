// Checks the graph's form: that edges agree, and that every value is defined before it is used.
#include "graph/compile.h"

// Nodes are marked as the walk reaches them, so an unmarked one in the same block comes too late.
static bool is_available(const Graph *graph, const Node *value, const Block *block) {
  if (!value || value->replacement) return false;
  if (node_has(value, OP_LEAF)) return true;
  return value->mark == graph->visit && value->representation != AS_NONE &&
         block_dominates(value->block, block);
}

static const char *verify_node(Graph *graph, Node *node, const Block *block) {
  for (uint32_t index = 0; index < node->input_count; index++)
    if (!is_available(graph, node->inputs[index], block) || node->inputs[index]->op == NODE_VirtualArguments)
      return arena_format(&graph->arena, "input %u of v%u is not available", index, node->id);
  for (FrameState *state = node_has_state(node) ? node->state : NULL; state; state = state->caller)
    VECTOR_FOR_EACH (value, &state->values)
      if (!is_available(graph, value->node, block))
        return arena_format(&graph->arena, "v%u in the state of v%u is not available", value->node->id,
                            node->id);
  if (node_has_state(node) && graph->options.kind == UNIT_GENERIC) return "generic code has an exit";
  node->mark = graph->visit;
  return NULL;
}

static const char *verify_edges(Graph *graph, const Block *block) {
  VECTOR_FOR_EACH (successor, &block->successors) {
    const Block *target = successor->block;
    if (block->successors.count > 1 && target->predecessors.count != 1)
      return "a branch leads straight to a merge";
    if (target->id <= block->id && !target->starts_loop)
      return "an edge goes back to a block that starts no loop";
    uint32_t index = block_predecessor_index(target, block);
    VECTOR_FOR_EACH (phi, &target->phis)
      if ((*phi)->input_count != target->predecessors.count ||
          !is_available(graph, (*phi)->inputs[index], block))
        return arena_format(&graph->arena, "input %u of the phi v%u is not available", index, (*phi)->id);
  }
  return NULL;
}

const char *graph_verify(Graph *graph) {
  const char *fault = NULL;
  graph->visit++;
  VECTOR_FOR_EACH (entry, &graph->blocks) {
    Block *block = *entry;
    if (!block->control) return arena_format(&graph->arena, "b%u has no end", block->id);
    VECTOR_FOR_EACH (phi, &block->phis) (*phi)->mark = graph->visit;
    VECTOR_FOR_EACH (node, &block->nodes)
      if ((fault = verify_node(graph, *node, block))) return fault;
    if ((fault = verify_node(graph, block->control, block)) || (fault = verify_edges(graph, block)))
      return fault;
  }
  return NULL;
}
