// `(a + b) | 0` needs no overflow check: folding has already made a wrapping sum for the `|`. If only
// frame states still want the checked sum, they get it as a float, which an exit computes.
#include "graph/passes/passes.h"

static bool is_candidate(const Node *node) {
  return (node->op == NODE_CheckedAdd || node->op == NODE_CheckedSub) && node->flags & NODE_TRUNCATED;
}

static void keep_checked(Node *node) {
  if (node->op == NODE_Not) node = node->inputs[0];
  if (node->op == NODE_Overflowed) node = node->inputs[0];
  if (!is_candidate(node)) return;
  node->flags &= ~NODE_TRUNCATED;
  keep_checked(node->inputs[0]);
  keep_checked(node->inputs[1]);
}

static bool tests_overflow(const Node *node) {
  if (node->op == NODE_Guard) node = node->inputs[0];
  if (node->op == NODE_Not) node = node->inputs[0];
  return node->op == NODE_Overflowed;
}

static void note_uses(Node *node) {
  if (is_candidate(node) || (node->op != NODE_Branch && tests_overflow(node))) return;
  for (uint32_t index = 0; index < node->input_count; index++) keep_checked(node->inputs[index]);
}

static void relax_sums(Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (phi, &(*block)->phis) note_uses(*phi);
    VECTOR_FOR_EACH (node, &(*block)->nodes) note_uses(*node);
    note_uses((*block)->control);
  }
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (entry, &(*block)->nodes) {
      Node *node = *entry;
      if (is_candidate(node)) {
        node->op = node->op == NODE_CheckedAdd ? NODE_FloatAdd : NODE_FloatSub;
        node_set_representation(node, AS_FLOAT);
        node->flags |= NODE_FOR_EXITS;
      } else if (node->op == NODE_Guard && tests_overflow(node) &&
                 node->inputs[0]->inputs[0]->inputs[0]->flags & NODE_FOR_EXITS) {
        node->flags |= NODE_DELETED;
      }
    }
  }
  graph_sweep(graph);
}

// An int32 is never -0, so adding one to a product loses the sign of a zero as surely as truncating it does.
static bool ignores_sign_of(const Node *user, uint32_t index) {
  if (user->op == NODE_CheckedAdd) return user->inputs[!index]->op != NODE_CheckedMul;
  return user->op == NODE_Overflowed || (user->op == NODE_MinusZero && !index) ||
         (user->op >= NODE_IntAdd && user->op <= NODE_ShiftRightLogical && user->op != NODE_IntDiv &&
          user->op != NODE_IntMod);
}

static void mark_signed_uses(const Graph *graph, const Node *user) {
  for (uint32_t index = 0; index < user->input_count; index++)
    if (!ignores_sign_of(user, index)) user->inputs[index]->mark = graph->visit;
  for (FrameState *state = node_has_state(user) ? user->state : NULL; state && state->visit != graph->visit;
       state = state->caller) {
    state->visit = graph->visit;
    VECTOR_FOR_EACH (value, &state->values) value->node->mark = graph->visit;
  }
}

static void drop_zero_checks(Graph *graph) {
  graph->visit++;
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (phi, &(*block)->phis) mark_signed_uses(graph, *phi);
    VECTOR_FOR_EACH (node, &(*block)->nodes) mark_signed_uses(graph, *node);
    mark_signed_uses(graph, (*block)->control);
  }
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (node, &(*block)->nodes) {
      const Node *test = (*node)->op == NODE_Guard && (*node)->inputs[0]->op == NODE_Not
                             ? (*node)->inputs[0]->inputs[0]
                             : *node;
      if (test != *node && test->op == NODE_MinusZero && test->inputs[0]->op == NODE_CheckedMul &&
          test->inputs[0]->mark != graph->visit)
        (*node)->flags |= NODE_DELETED;
    }
  }
}

void pass_truncation(Graph *graph) {
  pass_cleanup(graph);
  relax_sums(graph);
  pass_cleanup(graph);
  drop_zero_checks(graph);
  graph_sweep(graph);
}
