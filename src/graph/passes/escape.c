// An allocation is virtual if it is only read and written at fixed offsets, named by frame states, or
// stored in another virtual one from which it is never read back. The back end keeps such an object's
// words in SSA values, and only an exit builds it in the heap.
#include "graph/passes/passes.h"

static Node *allocation_of(Node *node) {
  if (node->op == NODE_Offset) node = node->inputs[0];
  return node->op == NODE_Allocate && node->flags & NODE_VIRTUAL ? node : NULL;
}

static bool escape(Node *node) {
  Node *allocation = allocation_of(node);
  if (allocation) allocation->flags &= ~NODE_VIRTUAL;
  return allocation != NULL;
}

// A bit for each word of an object that something loads, kept in `bits`.
static uint64_t word_bit(const Node *access) {
  return UINT64_C(1) << (access->offset / (int32_t)sizeof(Value) % 64);
}

static bool is_inside(const Node *access) {
  const Node *base = access->inputs[0];
  return base->op == NODE_Allocate && access->offset >= 0 && access->offset < base->offset;
}

// An object made in each round of a loop has one set of words, so an outer object cannot keep it.
static bool may_hold(const Node *store, const Node *inner) {
  const Node *outer = allocation_of(store->inputs[0]);
  return outer && outer->block->loop == inner->block->loop && !(outer->bits & word_bit(store));
}

static bool find_escapes(Node *node) {
  bool changed = false;
  uint32_t first = 0;
  if (node->op == NODE_Offset) return false;
  if (node->op == NODE_Barrier) return !allocation_of(node->inputs[1]) && escape(node->inputs[0]);
  if ((node->op == NODE_Load || node->op == NODE_Store) && is_inside(node)) first = 1;
  if (node->op == NODE_Store && allocation_of(node->inputs[1]) &&
      may_hold(node, allocation_of(node->inputs[1])))
    return first ? false : escape(node->inputs[0]);
  for (uint32_t index = first; index < node->input_count; index++) changed |= escape(node->inputs[index]);
  return changed;
}

static void record_contents(Graph *graph, Node *node) {
  if (node->op == NODE_Barrier && allocation_of(node->inputs[1])) node->flags |= NODE_DELETED;
  Node *inner = node->op == NODE_Store ? allocation_of(node->inputs[1]) : NULL;
  if (!inner) return;
  Node *outer = node->inputs[0];
  if (!outer->contents) outer->contents = ARENA_NEW(&graph->arena, NodeList);
  VECTOR_PUSH_IN(&graph->arena, outer->contents, inner);
}

void pass_escape(Graph *graph) {
  pass_cleanup(graph);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (entry, &(*block)->nodes) {
      Node *node = *entry;
      if (node->op == NODE_Allocate) node->flags |= NODE_VIRTUAL;
      if (node->op == NODE_Load && is_inside(node)) node->inputs[0]->bits |= word_bit(node);
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_FOR_EACH (block, &graph->blocks) {
      VECTOR_FOR_EACH (phi, &(*block)->phis) changed |= find_escapes(*phi);
      VECTOR_FOR_EACH (node, &(*block)->nodes) changed |= find_escapes(*node);
      changed |= find_escapes((*block)->control);
    }
  }
  VECTOR_FOR_EACH (block, &graph->blocks)
    VECTOR_FOR_EACH (node, &(*block)->nodes) record_contents(graph, *node);
  graph_sweep(graph);
}
