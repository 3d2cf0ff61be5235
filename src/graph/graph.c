#include "graph/graph.h"

#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/array.h"
#include "runtime/objects/typed_array.h"

enum {
  LEAF = OP_LEAF,
  REMOVABLE = OP_REMOVABLE,
  PURE = OP_PURE,
  EFFECT = OP_EFFECT,
  COMMUTES = OP_COMMUTES,
  PINNED = OP_PINNED,
  AT_USE = OP_AT_USE,
  COLLECTS = OP_COLLECTS,
  CONTROL = OP_CONTROL,
  SAVING = EFFECTS_SAVING,
};

const OpInfo op_info[NODE_OP_COUNT] = {
#define NODE(name, representation, flags, description) {#name, AS_##representation, flags},
#include "graph/nodes.def"
#undef NODE
};

const FieldInfo field_info[FIELD_COUNT] = {
#define FIELD(NAME, storage, mutability, offset) {#NAME, STORAGE_##storage, MEMORY_##mutability, offset},
#include "graph/fields.def"
#undef FIELD
};

const HelperInfo helper_info[HELPER_COUNT] = {
#define HELPER(function, result, effects, parameters) \
  {#function, GIVES_##result, EFFECTS_##effects, parameters},
#include "runtime/native/helpers.def"
#undef HELPER
#define RUNTIME_FUNCTION(name, ...) {"runtime_" #name, GIVES_VALUE, EFFECTS_ANY, "eA"},
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
};

void graph_free(Graph *graph) {
  map_free(&graph->constants);
  map_free(&graph->link_numbers);
  arena_free(&graph->arena);
  free(graph);
}

void node_set_representation(Node *node, Representation representation) {
  static const TypeSet types[] = {0, TYPE_ANY, TYPE_INT32, TYPE_NUMBER, TYPE_BOOLEAN, TYPE_ANY};
  node->representation = representation == AS_ANY ? AS_TAGGED : representation;
  node->type = types[representation];
}

Node *node_create(Graph *graph, Op op, uint32_t input_count, Node *const *inputs) {
  Node *node = ARENA_NEW(&graph->arena, Node);
  node->op = op;
  node->id = graph->node_count++;
  node->input_count = input_count;
  node->inputs = (Node **)arena_copy(&graph->arena, (const void *)inputs, input_count * sizeof(Node *));
  node->input_type = input_count ? inputs[0]->type : 0;
  node_set_representation(node, op_info[op].representation);
  return node;
}

// A phi starts with no inputs, and has room for the next power of two.
void node_add_input(Graph *graph, Node *phi, Node *input) {
  uint32_t count = phi->input_count++;
  if (!(count & (count - 1))) {
    Node **inputs = ARENA_ARRAY(&graph->arena, Node *, MAX(count * 2, 1U));
    for (uint32_t index = 0; index < count; index++) inputs[index] = phi->inputs[index];
    phi->inputs = inputs;
  }
  phi->inputs[count] = input;
}

Node *graph_leaf(Graph *graph, Op op, Representation representation, uint64_t bits, TypeSet type) {
  for (uint64_t hash = hash_combine(bits, op << 8 | representation);; hash++) {
    Node *node = (Node *)(uintptr_t)map_get(&graph->constants, hash);
    if (node && node->op == op && node->representation == representation && node->bits == bits) return node;
    if (node) continue;
    node = node_create(graph, op, 0, NULL);
    node->representation = representation;
    node->bits = bits;
    node->type = type;
    map_put(&graph->constants, hash, (uintptr_t)node);
    return node;
  }
}

Node *graph_int32(Graph *graph, int32_t integer) {
  return graph_leaf(graph, NODE_Constant, AS_INT32, (uint32_t)integer, TYPE_INT32);
}

Node *graph_float(Graph *graph, double number) {
  Value value = value_from_foreign_double(number);
  TypeSet type = value_is_int32(value_from_number(number)) ? TYPE_INT32 : TYPE_DOUBLE;
  return graph_leaf(graph, NODE_Constant, AS_FLOAT, value - VALUE_DOUBLE_OFFSET, type);
}

Node *graph_boolean(Graph *graph, bool boolean) {
  return graph_leaf(graph, NODE_Constant, AS_BOOLEAN, boolean, TYPE_BOOLEAN);
}

Node *graph_value(Graph *graph, Value value) {
  if (value_is_number(value)) value = value_from_number(value_as_number(value));
  if (value_is_int32(value)) return graph_int32(graph, value_as_int32(value));
  if (value_is_double(value)) return graph_float(graph, value_as_double(value));
  if (value_is_boolean(value)) return graph_boolean(graph, value == VALUE_TRUE);
  return graph_word(graph, value);
}

Node *graph_word(Graph *graph, uint64_t bits) {
  TypeSet type = bits == VALUE_UNDEFINED ? TYPE_UNDEFINED
                 : bits == VALUE_NULL    ? TYPE_NULL
                 : bits == VALUE_HOLE    ? TYPE_HOLE
                                         : TYPE_INTERNAL;
  return graph_leaf(graph, NODE_Constant, AS_TAGGED, bits, type);
}

Node *graph_shape_id(Graph *graph, const ProfileShape *shape) {
  Node *constant = graph_int32(graph, (int32_t)shape->id);
  constant->shape = shape;
  return constant;
}

double constant_number(const Node *constant) {
  return constant->representation == AS_FLOAT ? value_as_double(constant->bits + VALUE_DOUBLE_OFFSET)
                                              : node_int32(constant);
}

Value constant_value(const Node *constant) {
  if (constant->representation == AS_TAGGED) return constant->bits;
  if (constant->representation == AS_BOOLEAN) return value_from_boolean(constant->bits);
  return value_from_number(constant_number(constant));
}

static bool has_effects(const Node *node, uint8_t effects) {
  if (node->op == NODE_Call || node->op == NODE_Construct) return true;
  return node->op == NODE_Helper && (helper_info[node->bits].effects & effects) == effects;
}

bool node_clobbers(const Node *node) {
  return has_effects(node, EFFECTS_ANY);
}

bool node_may_throw(const Node *node) {
  return has_effects(node, EFFECTS_THROWS);
}

bool node_writes_buffer(const Node *node) {
  return has_effects(node, EFFECTS_WRITES_BUFFER);
}

bool node_is_removable(const Node *node) {
  if (node->op == NODE_Helper)
    return !node_may_throw(node) && !node_writes_buffer(node) && helper_info[node->bits].result != GIVES_NONE;
  return node_has(node, OP_REMOVABLE);
}

Block *block_create(Graph *graph) {
  return ARENA_NEW(&graph->arena, Block);
}

void block_append(Graph *graph, Block *block, Node *node) {
  node->block = block;
  if (node->op == NODE_Phi)
    VECTOR_PUSH_IN(&graph->arena, &block->phis, node);
  else
    VECTOR_PUSH_IN(&graph->arena, &block->nodes, node);
}

Node *block_emit(Graph *graph, Block *block, Node *node) {
  for (Node *folded; (folded = node_fold(graph, block, node)) != node; node = folded) {
    if (folded->block || node_has(folded, OP_LEAF)) return folded;
    folded->position = node->position;
  }
  block_append(graph, block, node);
  return node;
}
