// Which memory a store, a call or a whole loop may change.
#include "graph/passes/passes.h"

static const Node *base_of(const Node *access) {
  Node *base = node_resolve(access->inputs[0]);
  return base->op == NODE_Offset ? node_resolve(base->inputs[0]) : base;
}

// An allocation is not any other one, nor any value that was there before it.
static bool is_newer(const Node *allocation, const Node *other) {
  if (allocation->op != NODE_Allocate || allocation == other) return false;
  return other->op == NODE_Allocate || node_has(other, OP_LEAF) ||
         (other->id < allocation->id && other->op != NODE_Phi);
}

static bool is_indexed(const Node *access) {
  return access->op == NODE_LoadIndexed || access->op == NODE_StoreIndexed;
}

bool store_may_overlap(const Node *store, const Node *access) {
  if (access->field == FIELD_ANY_PROPERTY) return true;
  if (field_class(store->field) != field_class(access->field) || store->alias != access->alias) return false;
  const Node *stored_in = base_of(store), *accessed = base_of(access);
  if (is_newer(stored_in, accessed) || is_newer(accessed, stored_in)) return false;
  // Two pointers to elements may be into the same storage, at different places.
  return is_indexed(store) || is_indexed(access) || store->offset == access->offset ||
         (store->field == FIELD_ELEMENT && stored_in != accessed);
}

bool call_may_change(const Node *access, bool only_grows) {
  if (only_grows)
    return access->field == FIELD_ELEMENTS || access->field == FIELD_CAPACITY ||
           access->field == FIELD_ELEMENT;
  return field_info[access->field].mutability == MEMORY_MUTABLE;
}

bool node_grows_array(const Node *node) {
  return node->op == NODE_Helper && (helper_info[node->bits].effects & EFFECTS_GROWS) == EFFECTS_GROWS;
}

static void add_effect(Graph *graph, Loop *loop, Node *node) {
  LoopEffects *effects = loop->header->scratch;
  effects->clobbers |= node_clobbers(node) || node_writes_buffer(node);
  effects->grows |= node_grows_array(node);
  if (node->op != NODE_Store && node->op != NODE_StoreIndexed) return;
  const Node *base = base_of(node);
  if (base->op != NODE_Allocate || !loop_contains(loop, base->block))
    VECTOR_PUSH_IN(&graph->arena, &effects->stores, node);
}

void find_loop_effects(Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks) {
    (*block)->scratch = (*block)->starts_loop ? ARENA_NEW(&graph->arena, LoopEffects) : NULL;
    for (Loop *loop = (*block)->loop; loop; loop = loop->parent)
      VECTOR_FOR_EACH (node, &(*block)->nodes) add_effect(graph, loop, *node);
  }
}

bool loop_may_change(const LoopEffects *effects, const Node *access) {
  if ((effects->clobbers && call_may_change(access, false)) ||
      (effects->grows && call_may_change(access, true)))
    return true;
  VECTOR_FOR_EACH (store, &effects->stores)
    if (store_may_overlap(*store, access)) return true;
  return false;
}
