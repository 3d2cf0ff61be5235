// Moves out of a loop the guards and loads that every round repeats with the same result.
//
// A load is safe only after the checks of the object that it reads. So once a check of some value has
// to stay in the loop, so do all later loads through that value.
#include "graph/passes/passes.h"

typedef struct Hoisting {
  Graph *graph;
  Loop *loop;
  Block *preheader;
  uint32_t checked_inside; // The mark of values that a check left in the loop is about.
} Hoisting;

static bool is_invariant(const Hoisting *hoisting, const Node *node) {
  return node_has(node, OP_LEAF) || !loop_contains(hoisting->loop, node->block);
}

static bool has_invariant_inputs(const Hoisting *hoisting, const Node *node) {
  for (uint32_t index = 0; index < node->input_count; index++)
    if (!is_invariant(hoisting, node->inputs[index])) return false;
  return true;
}

static bool tells_layout(const Node *node) {
  return node->op == NODE_Load &&
         (node->field == FIELD_SHAPE || node->field == FIELD_KIND || node->field == FIELD_INFO);
}

static void mark_subjects(const Hoisting *hoisting, Node *condition, int depth) {
  bool is_test = condition->op == NODE_Is || condition->op == NODE_Same || condition->op == NODE_Truthy ||
                 tells_layout(condition);
  if (is_test) condition->inputs[0]->mark = hoisting->checked_inside;
  if (condition->op == NODE_Same) condition->inputs[1]->mark = hoisting->checked_inside;
  if (depth > 8 || !node_has(condition, OP_PURE)) return;
  for (uint32_t index = 0; index < condition->input_count; index++)
    mark_subjects(hoisting, condition->inputs[index], depth + 1);
}

static bool is_checked_inside(const Hoisting *hoisting, const Node *base) {
  while (base->mark != hoisting->checked_inside && base->op == NODE_Load && base->field == FIELD_OVERFLOW)
    base = base->inputs[0];
  return base->mark == hoisting->checked_inside;
}

static bool can_move(const Hoisting *hoisting, const Node *node) {
  if (!has_invariant_inputs(hoisting, node)) return false;
  if (node->op == NODE_Guard) return hoisting->loop->entry_state != NULL;
  if (node->op != NODE_Load) return node_has(node, OP_PURE) && !node_has(node, OP_PINNED);
  // An element is there only within bounds, and a constant only once it has been checked for the hole.
  if (node->field == FIELD_ELEMENT || node->field == FIELD_REGISTER || !hoisting->loop->entry_state)
    return false;
  return !is_checked_inside(hoisting, node->inputs[0]) &&
         !loop_may_change(hoisting->loop->header->scratch, node);
}

static void move(const Hoisting *hoisting, Node *node) {
  if (node->op == NODE_Guard) node->state = hoisting->loop->entry_state;
  if (node->input_count) node->input_type = node->inputs[0]->type;
  block_append(hoisting->graph, hoisting->preheader, node);
}

// A number that each round checks is checked on the way in too, so that its phi can be unboxed.
static void check_on_entry(const Hoisting *hoisting, const Node *guard) {
  const Node *test = guard->inputs[0];
  if (test->op != NODE_Is || !types_within((TypeSet)test->bits, TYPE_NUMBER) || !hoisting->loop->entry_state)
    return;
  Node *phi = test->inputs[0];
  if (phi->op != NODE_Phi || phi->block != hoisting->loop->header || !(phi->inputs[0]->type & test->bits))
    return;
  Node *entry_test = NODE_NEW(hoisting->graph, Is, phi->inputs[0]),
       *entry_guard = NODE_NEW(hoisting->graph, Guard, entry_test);
  entry_test->bits = test->bits;
  entry_test->position = entry_guard->position = guard->position;
  entry_guard->bits = guard->bits;
  entry_guard->alias = guard->alias;
  move(hoisting, entry_test);
  move(hoisting, entry_guard);
  if (phi->edge_types) phi->edge_types[0] &= (TypeSet)test->bits;
}

static void hoist_from(const Hoisting *hoisting, Block *block) {
  bool runs_every_round =
      block->loop == hoisting->loop && block_dominates(block, hoisting->loop->header->predecessors.items[1]);
  VECTOR_FOR_EACH (entry, &block->nodes) {
    Node *node = *entry;
    if (node->block != block) continue;
    if (runs_every_round && can_move(hoisting, node)) {
      move(hoisting, node);
    } else if (node->op == NODE_Guard) {
      mark_subjects(hoisting, node->inputs[0], 0);
      if (runs_every_round) check_on_entry(hoisting, node);
    }
  }
  if (block->control->op == NODE_Branch || block->control->op == NODE_Switch)
    mark_subjects(hoisting, block->control->inputs[0], 0);
}

// Inner loops go first, so that what leaves one may leave the next too.
void pass_hoist(Graph *graph) {
  find_loop_effects(graph);
  for (uint32_t index = graph->blocks.count; index-- > 0;) {
    Block *header = graph->blocks.items[index];
    if (!header->starts_loop) continue;
    Hoisting hoisting = {graph, header->starts_loop, header->predecessors.items[0], ++graph->visit};
    for (uint32_t id = index; id <= header->predecessors.items[1]->id; id++)
      if (loop_contains(hoisting.loop, graph->blocks.items[id]))
        hoist_from(&hoisting, graph->blocks.items[id]);
  }
  graph_sweep(graph);
}
