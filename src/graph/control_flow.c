// Edges, dominators and loops.
#include "graph/graph.h"

void block_link(Graph *graph, Block *from, Block *to, double weight) {
  VECTOR_PUSH_IN(&graph->arena, &from->successors, (Successor){to, weight});
  VECTOR_PUSH_IN(&graph->arena, &to->predecessors, from);
}

uint32_t block_predecessor_index(const Block *block, const Block *predecessor) {
  uint32_t index = 0;
  while (block->predecessors.items[index] != predecessor) index++;
  return index;
}

void block_unlink(Block *from, Block *to) {
  uint32_t index = block_predecessor_index(to, from);
  uint32_t last = --to->predecessors.count;
  to->predecessors.items[index] = to->predecessors.items[last];
  VECTOR_FOR_EACH (phi, &to->phis) {
    (*phi)->inputs[index] = (*phi)->inputs[last];
    if ((*phi)->edge_types) (*phi)->edge_types[index] = (*phi)->edge_types[last];
    (*phi)->input_count = last;
  }
  // A loop that has lost its preheader is unreachable, and one that has lost its latch is no loop.
  if (to->starts_loop && index == 1) to->starts_loop = NULL;
}

Block *common_dominator(Block *left, Block *right) {
  while (left != right) {
    if (left->depth > right->depth)
      left = left->dominator;
    else
      right = right->dominator;
  }
  return left;
}

bool block_dominates(const Block *dominator, const Block *block) {
  while (block->depth > dominator->depth) block = block->dominator;
  return block == dominator;
}

bool loop_contains(const Loop *loop, const Block *block) {
  const Loop *inner = block->loop;
  while (inner && inner != loop) inner = inner->parent;
  return inner != NULL;
}

static void drop_unreachable(Graph *graph) {
  uint32_t reached = ++graph->visit, kept = 0;
  graph->blocks.items[0]->mark = reached;
  VECTOR_FOR_EACH (entry, &graph->blocks) {
    Block *block = *entry;
    VECTOR_FOR_EACH (successor, &block->successors) {
      if (block->mark == reached)
        successor->block->mark = reached;
      else
        block_unlink(block, successor->block);
    }
    if (block->mark != reached) continue;
    block->id = kept;
    graph->blocks.items[kept++] = block;
  }
  graph->blocks.count = kept;
}

static void find_dominator(Block *block) {
  block->dominator = block->predecessors.count ? block->predecessors.items[0] : NULL;
  for (uint32_t index = 1; index < block->predecessors.count && !block->starts_loop; index++)
    block->dominator = common_dominator(block->dominator, block->predecessors.items[index]);
  block->depth = block->dominator ? block->dominator->depth + 1 : 0;
}

// The loop's blocks are those that reach its latch without passing its header. Outer loops are done first.
static void find_loop_blocks(Graph *graph, Loop *loop) {
  Block *header = loop->header, *latch = header->predecessors.items[1];
  uint32_t inside = ++graph->visit;
  loop->parent = header->loop;
  header->loop = loop;
  header->mark = inside;
  VECTOR(Block *) work = {};
  VECTOR_PUSH(&work, latch);
  while (work.count) {
    Block *block = VECTOR_POP(&work);
    if (block->mark == inside) continue;
    block->mark = inside;
    block->loop = loop;
    VECTOR_FOR_EACH (predecessor, &block->predecessors) VECTOR_PUSH(&work, *predecessor);
  }
  VECTOR_FREE(&work);
}

void graph_analyze(Graph *graph) {
  drop_unreachable(graph);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    if ((*block)->predecessors.count < 2) (*block)->starts_loop = NULL;
    (*block)->loop = NULL;
    find_dominator(*block);
  }
  VECTOR_FOR_EACH (block, &graph->blocks)
    if ((*block)->starts_loop) find_loop_blocks(graph, (*block)->starts_loop);
}

static void resolve_state(Graph *graph, FrameState *state) {
  for (; state && state->visit != graph->visit; state = state->caller) {
    state->visit = graph->visit;
    VECTOR_FOR_EACH (value, &state->values) value->node = node_resolve(value->node);
  }
}

static void resolve_inputs(Graph *graph, Node *node) {
  for (uint32_t index = 0; index < node->input_count; index++)
    node->inputs[index] = node_resolve(node->inputs[index]);
  if (node_has_state(node)) resolve_state(graph, node->state);
}

static uint32_t sweep_nodes(Graph *graph, Block *block, Node **nodes, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t index = 0; index < count; index++) {
    Node *node = nodes[index];
    if (node->replacement || node->flags & NODE_DELETED || node->block != block) continue;
    resolve_inputs(graph, node);
    nodes[kept++] = node;
  }
  return kept;
}

void graph_sweep(Graph *graph) {
  graph->visit++;
  graph->table = node_resolve(graph->table);
  VECTOR_FOR_EACH (entry, &graph->blocks) {
    Block *block = *entry;
    block->phis.count = sweep_nodes(graph, block, block->phis.items, block->phis.count);
    block->nodes.count = sweep_nodes(graph, block, block->nodes.items, block->nodes.count);
    resolve_inputs(graph, block->control);
    if (block->starts_loop) resolve_state(graph, block->starts_loop->entry_state);
  }
}
