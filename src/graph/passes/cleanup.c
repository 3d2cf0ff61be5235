#include "graph/passes/passes.h"

static void mark_live(Graph *graph, NodeList *work, Node *node) {
  if (node->mark == graph->visit) return;
  node->mark = graph->visit;
  VECTOR_PUSH(work, node);
}

static void mark_state(Graph *graph, NodeList *work, FrameState *state) {
  for (; state && state->visit != graph->visit; state = state->caller) {
    state->visit = graph->visit;
    VECTOR_FOR_EACH (value, &state->values) mark_live(graph, work, value->node);
  }
}

static void delete_unmarked(const Graph *graph, NodeList *nodes) {
  VECTOR_FOR_EACH (node, nodes)
    if ((*node)->mark != graph->visit) (*node)->flags |= NODE_DELETED;
}

// Hoisting is over by now, so a loop's entry state keeps nothing alive.
static void remove_unused(Graph *graph) {
  NodeList work = {};
  graph->visit++;
  mark_live(graph, &work, graph->table);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    if ((*block)->starts_loop) (*block)->starts_loop->entry_state = NULL;
    VECTOR_FOR_EACH (node, &(*block)->nodes)
      if (!node_is_removable(*node) && !((*node)->flags & NODE_DELETED)) mark_live(graph, &work, *node);
    mark_live(graph, &work, (*block)->control);
  }
  while (work.count) {
    Node *node = VECTOR_POP(&work);
    for (uint32_t index = 0; index < node->input_count; index++) mark_live(graph, &work, node->inputs[index]);
    if (node_has_state(node)) mark_state(graph, &work, node->state);
  }
  VECTOR_FREE(&work);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    delete_unmarked(graph, &(*block)->phis);
    delete_unmarked(graph, &(*block)->nodes);
  }
}

// The newest allocation is young until something may collect. Each block's is left in its `scratch`.
static void remove_barriers(Block *block) {
  Node *young = NULL;
  VECTOR_FOR_EACH (from, &block->predecessors) {
    bool agrees = from == block->predecessors.items || (*from)->scratch == young;
    young = agrees && !block->starts_loop ? (*from)->scratch : NULL;
  }
  VECTOR_FOR_EACH (entry, &block->nodes) {
    Node *node = *entry;
    if (node->flags & (NODE_VIRTUAL | NODE_DELETED)) continue;
    if (node_has(node, OP_COLLECTS)) young = node->op == NODE_Allocate ? node : NULL;
    if (node->op == NODE_Barrier && node->inputs[1] == young) node->flags |= NODE_DELETED;
  }
  block->scratch = young;
}

// A unit that runs no other code cannot recurse.
static void remove_stack_check(const Graph *graph) {
  assert(graph->blocks.items);
  VECTOR_FOR_EACH (block, &graph->blocks)
    VECTOR_FOR_EACH (node, &(*block)->nodes)
      if (node_clobbers(*node)) return;
  VECTOR_FOR_EACH (node, &graph->blocks.items[0]->nodes)
    if ((*node)->op == NODE_CheckStack) (*node)->flags |= NODE_DELETED;
}

static bool steps_through(const Node *index, const Block *header) {
  if (index->op == NODE_CheckedAdd || index->op == NODE_CheckedSub) {
    const Node *distance = index->inputs[1];
    if (!node_has(distance, OP_LEAF) && loop_contains(header->starts_loop, distance->block)) return false;
    index = index->inputs[0];
  }
  if (index->op != NODE_Phi || index->block != header) return false;
  const Node *next = index->inputs[1];
  return (next->op == NODE_CheckedAdd || next->op == NODE_CheckedSub || next->op == NODE_IntAdd) &&
         next->inputs[0] == index && node_is_int32(next->inputs[1]) && node_int32(next->inputs[1]);
}

// An innermost loop that steps through an array, and calls nothing, is over as soon as a built-in's would be.
static void remove_interrupt_check(const Graph *graph, const Loop *loop) {
  const Block *latch = loop->header->predecessors.items[1];
  Node *check = NULL;
  bool is_bounded = false;
  for (uint32_t id = loop->header->id; id <= latch->id; id++) {
    const Block *block = graph->blocks.items[id];
    if (!loop_contains(loop, block)) continue;
    if (block->loop != loop) return;
    VECTOR_FOR_EACH (entry, &block->nodes) {
      Node *node = *entry;
      // A full heap is reported by an interrupt too.
      bool takes_long = node->op == NODE_Allocate || node->op == NODE_StringEqual ||
                        (node->op == NODE_Helper && helper_info[node->bits].parameters[0] == 'e');
      if (node_may_throw(node) || (takes_long && !(node->flags & NODE_VIRTUAL))) return;
      if (node->op == NODE_CheckInterrupt) check = node;
      bool indexes =
          node->op == NODE_LoadIndexed || node->op == NODE_StoreIndexed || node->op == NODE_StringUnit;
      is_bounded |= indexes && steps_through(node->inputs[1], loop->header) && block_dominates(block, latch);
    }
  }
  if (check && is_bounded) check->flags |= NODE_DELETED;
}

void pass_cleanup(Graph *graph) {
  remove_unused(graph);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    remove_barriers(*block);
    if ((*block)->starts_loop) remove_interrupt_check(graph, (*block)->starts_loop);
  }
  remove_stack_check(graph);
  graph_sweep(graph);
}
