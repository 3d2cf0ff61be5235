#include "graph/passes/passes.h"

// A phi of one value, and perhaps itself, is that value. An Unused input does not count as absent,
// because the value need not be defined on its path.
static Node *only_input(Node *phi) {
  Node *only = NULL;
  for (uint32_t index = 0; index < phi->input_count; index++) {
    Node *input = node_resolve(phi->inputs[index]);
    if (input == phi || input == only) continue;
    if (only) return NULL;
    only = input;
  }
  return only;
}

static void remove_redundant(Graph *graph) {
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_FOR_EACH (block, &graph->blocks) {
      VECTOR_FOR_EACH (phi, &(*block)->phis)
        if (!(*phi)->replacement && ((*phi)->replacement = only_input(*phi))) changed = true;
    }
  }
  graph_sweep(graph);
}

static TypeSet incoming_types(const Node *phi) {
  TypeSet types = 0;
  for (uint32_t index = 0; index < phi->input_count; index++)
    types |= phi->inputs[index]->type & (phi->edge_types ? phi->edge_types[index] : TYPE_ANY);
  return types;
}

// Starts from nothing and grows, so that a loop's phi gets only the types that really enter or arise in it.
static void infer_types(Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks)
    VECTOR_FOR_EACH (phi, &(*block)->phis) (*phi)->type = 0;
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_FOR_EACH (block, &graph->blocks) {
      VECTOR_FOR_EACH (phi, &(*block)->phis) {
        TypeSet types = incoming_types(*phi);
        changed |= types != (*phi)->type;
        (*phi)->type = types;
      }
    }
  }
}

// Numbers that arrive boxed stay boxed, unless a float is computed on some path. Mostly they are int32s.
static bool has_float_input(const Node *phi) {
  for (uint32_t index = 0; index < phi->input_count; index++) {
    const Node *input = phi->inputs[index];
    if (input->representation == AS_FLOAT && !node_is_constant(input) && input != phi &&
        phi->block->predecessors.items[index]->frequency >= phi->block->frequency / 64)
      return true;
  }
  return false;
}

static void choose_representations(Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (phi, &(*block)->phis) {
      TypeSet type = (*phi)->type;
      (*phi)->representation = type == TYPE_INT32     ? AS_INT32
                               : type == TYPE_BOOLEAN ? AS_BOOLEAN
                               : type == TYPE_DOUBLE  ? AS_FLOAT
                                                      : AS_TAGGED;
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_FOR_EACH (block, &graph->blocks) {
      VECTOR_FOR_EACH (phi, &(*block)->phis) {
        if ((*phi)->representation != AS_TAGGED || (*phi)->type != TYPE_NUMBER || !has_float_input(*phi))
          continue;
        (*phi)->representation = AS_FLOAT;
        changed = true;
      }
    }
  }
}

void pass_phis(Graph *graph) {
  remove_redundant(graph);
  infer_types(graph);
  choose_representations(graph);
}
