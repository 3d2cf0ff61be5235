// Local simplification: what can be told of a node from its inputs alone.
#include "graph/graph.h"

#include "support/number.h"

#include <math.h>

enum { MAX_TRUNCATION_DEPTH = 16 }; // Sums of up to 2^16 32-bit terms are exact as doubles.

static bool is_int32_equal_to(const Node *node, int32_t integer) {
  return node_is_int32(node) && node_int32(node) == integer;
}

// The value that a conversion started from, which is the same number or boolean.
static Node *unconverted(Node *node) {
  while (node->op == NODE_Convert) node = node_resolve(node->inputs[0]);
  return node;
}

static Node *convert(Graph *graph, Node *input, Representation representation) {
  Node *node = NODE_NEW(graph, Convert, input);
  node_set_representation(node, representation);
  return node;
}

static Node *fold_convert(Graph *graph, Node *node) {
  Node *input = node->inputs[0];
  if (input->representation == node->representation) return input;
  if (input->op == NODE_Convert && node_resolve(input->inputs[0])->representation == node->representation)
    return node_resolve(input->inputs[0]);
  if (!node_is_constant(input) || input->representation == AS_TAGGED) return node;
  if (node->representation == AS_FLOAT) return graph_float(graph, constant_number(input));
  if (node->representation == AS_INT32) return graph_int32(graph, number_to_int32(constant_number(input)));
  return node;
}

// Whether the node is a sum of 32-bit integers, so that its low bits can be had by integer arithmetic.
static bool is_integer_sum(Node *node, int depth) {
  node = node_resolve(node);
  if (node->representation == AS_INT32 || node->op == NODE_Uint32ToFloat) return true;
  if (node_is_constant(node) && node->representation == AS_FLOAT) {
    double number = constant_number(node);
    return number == trunc(number) && fabs(number) <= 0x1p32;
  }
  if (node->op == NODE_Convert)
    return node->input_type == TYPE_INT32 || is_integer_sum(node->inputs[0], depth);
  return (node->op == NODE_FloatAdd || node->op == NODE_FloatSub) && depth < MAX_TRUNCATION_DEPTH &&
         is_integer_sum(node->inputs[0], depth + 1) && is_integer_sum(node->inputs[1], depth + 1);
}

// Works on an integer sum. Checked operations give way to wrapping ones, so their checks may become needless.
static Node *low_bits(Graph *graph, Block *block, Node *node, int depth) {
  node = node_resolve(node);
  bool checked = (node->op == NODE_CheckedAdd || node->op == NODE_CheckedSub) && depth < 4;
  if (checked || node->op == NODE_FloatAdd || node->op == NODE_FloatSub) {
    node->flags |= NODE_TRUNCATED;
    Node *inputs[] = {low_bits(graph, block, node->inputs[0], depth + 1),
                      low_bits(graph, block, node->inputs[1], depth + 1)};
    bool adds = node->op == NODE_CheckedAdd || node->op == NODE_FloatAdd;
    return block_emit(graph, block, node_create(graph, adds ? NODE_IntAdd : NODE_IntSub, 2, inputs));
  }
  if (node->representation == AS_INT32) return node;
  if (node->op == NODE_Uint32ToFloat) return node_resolve(node->inputs[0]);
  if (node_is_constant(node)) return graph_int32(graph, number_to_int32(constant_number(node)));
  // A checked sum's input may since have been replaced by the boxed value that it came from.
  if (node->op != NODE_Convert) return block_emit(graph, block, convert(graph, node, AS_INT32));
  if (node->input_type != TYPE_INT32) return low_bits(graph, block, node->inputs[0], depth);
  Node *input = node_resolve(node->inputs[0]);
  if (input->representation == AS_INT32) return low_bits(graph, block, input, depth);
  return block_emit(graph, block, convert(graph, input, AS_INT32));
}

static Node *fold_truncate(Graph *graph, Block *block, Node *node) {
  Node *input = node->inputs[0];
  if (is_integer_sum(input, 0)) return low_bits(graph, block, input, 0);
  if (node_is_constant(input) && input->representation == AS_FLOAT)
    return graph_int32(graph, number_to_int32(constant_number(input)));
  return node->input_type == TYPE_INT32 ? convert(graph, input, AS_INT32) : node;
}

static Node *fold_integer_constants(Graph *graph, Node *node) {
  int32_t left = node_int32(node->inputs[0]), right = node_int32(node->inputs[1]), result = 0;
  uint32_t bits = (uint32_t)left;
  switch (node->op) {
  case NODE_IntAdd: return graph_int32(graph, (int32_t)(bits + (uint32_t)right));
  case NODE_IntSub: return graph_int32(graph, (int32_t)(bits - (uint32_t)right));
  case NODE_IntMul: return graph_int32(graph, (int32_t)(bits * (uint32_t)right));
  case NODE_IntAnd: return graph_int32(graph, left & right);
  case NODE_IntOr: return graph_int32(graph, left | right);
  case NODE_IntXor: return graph_int32(graph, left ^ right);
  case NODE_ShiftLeft: return graph_int32(graph, (int32_t)(bits << (right & 31)));
  case NODE_ShiftRight: return graph_int32(graph, left >> (right & 31));
  case NODE_ShiftRightLogical: return graph_int32(graph, (int32_t)(bits >> (right & 31)));
  case NODE_CheckedAdd:
    return __builtin_add_overflow(left, right, &result) ? node : graph_int32(graph, result);
  case NODE_CheckedSub:
    return __builtin_sub_overflow(left, right, &result) ? node : graph_int32(graph, result);
  case NODE_CheckedMul:
    return __builtin_mul_overflow(left, right, &result) ? node : graph_int32(graph, result);
  default: return node;
  }
}

// Only operations that keep their value when they vanish are simplified: `x | 0` is x once x is an int32.
static Node *fold_integer(Graph *graph, Node *node) {
  Node *left = node->inputs[0], *right = node->inputs[1];
  if (node_is_int32(left) && node_is_int32(right)) return fold_integer_constants(graph, node);
  if (left->representation != AS_INT32) return node;
  switch (node->op) {
  case NODE_IntAdd:
  case NODE_IntSub:
  case NODE_IntOr:
  case NODE_IntXor:
  case NODE_ShiftLeft:
  case NODE_ShiftRight:
  case NODE_ShiftRightLogical: return is_int32_equal_to(right, 0) ? left : node;
  case NODE_IntAnd: return is_int32_equal_to(right, -1) ? left : node;
  default: return node;
  }
}

static bool is_never_negative(const Node *node) {
  if (node_is_int32(node)) return node_int32(node) >= 0;
  if (node->op == NODE_Load) return node->field == FIELD_LENGTH || node->field == FIELD_STRING_LENGTH;
  if (node->op == NODE_LoadIndexed) return node->field == FIELD_UINT8 || node->field == FIELD_UINT16;
  if (node->op == NODE_StringUnit || node->op == NODE_LeadingZeros) return true;
  if (node->input_count != 2 || !node_is_int32(node->inputs[1])) return false;
  int32_t right = node_int32(node->inputs[1]);
  return (node->op == NODE_IntAnd && right >= 0) || (node->op == NODE_ShiftRightLogical && (right & 31));
}

static Node *fold_int_compare(Graph *graph, Node *node) {
  Node *left = node->inputs[0], *right = node->inputs[1];
  if (left == right)
    return graph_boolean(graph, node->bits == COMPARE_EQUAL || node->bits == COMPARE_LESS_OR_EQUAL);
  if (node->bits == COMPARE_LESS && is_int32_equal_to(right, 0) && is_never_negative(left))
    return graph_boolean(graph, false);
  if (!node_is_int32(left) || !node_is_int32(right)) return node;
  int32_t a = node_int32(left), b = node_int32(right);
  bool results[] = {a == b, a < b, a <= b, (uint32_t)a < (uint32_t)b};
  return graph_boolean(graph, results[node->bits]);
}

static Node *int_compare(Graph *graph, Comparison comparison, Node *left, Node *right) {
  Node *compare = NODE_NEW(graph, IntCompare, left, right);
  compare->bits = comparison;
  return compare;
}

static Node *fold_float_compare(Graph *graph, Node *node) {
  Node *left = unconverted(node->inputs[0]), *right = unconverted(node->inputs[1]);
  if (left->representation == AS_INT32 && right->representation == AS_INT32)
    return int_compare(graph, (Comparison)node->bits, left, right);
  return node;
}

static Node *fold_same(Graph *graph, Node *node) {
  Node *left = node->inputs[0], *right = node->inputs[1];
  if (left == right) return graph_boolean(graph, true);
  if (node_is_constant(left) && node_is_constant(right))
    return graph_boolean(graph, constant_value(left) == constant_value(right));
  // Zero and VALUE_EXCEPTION are of no type, and so may stand in for a value of any.
  if (node_is_constant(right) && right->type == TYPE_INTERNAL)
    return left->op == NODE_Allocate || left->representation != AS_TAGGED ? graph_boolean(graph, false)
                                                                          : node;
  if (!(node->input_type & right->type)) return graph_boolean(graph, false);
  if (left->op == NODE_Allocate && right->op == NODE_Allocate) return graph_boolean(graph, false);
  if (left->representation == AS_INT32 && right->representation == AS_INT32)
    return int_compare(graph, COMPARE_EQUAL, left, right);
  if (!node_is_constant(right)) return node;
  if (right->representation == AS_BOOLEAN && left->representation == AS_BOOLEAN)
    return right->bits ? left : NODE_NEW(graph, Not, left);
  if (!types_within(right->type, TYPE_NULLISH | TYPE_HOLE)) return node;
  Node *test = NODE_NEW(graph, Is, left);
  test->bits = right->type;
  test->input_type = node->input_type;
  return test;
}

static Node *fold_truthy(Graph *graph, Block *block, Node *node) {
  Node *input = node->inputs[0];
  TypeSet type = node->input_type;
  if (input->representation == AS_BOOLEAN) return input;
  if (types_within(type, TYPE_RECEIVER | TYPE_SYMBOL)) return graph_boolean(graph, true);
  if (types_within(type, TYPE_NULLISH)) return graph_boolean(graph, false);
  if (type == TYPE_BOOLEAN) return convert(graph, input, AS_BOOLEAN);
  if (input->representation != AS_INT32) return node;
  return NODE_NEW(graph, Not,
                  block_emit(graph, block, int_compare(graph, COMPARE_EQUAL, input, graph_int32(graph, 0))));
}

static Node *fold_and(Node *node) {
  for (int side = 0; side < 2; side++)
    if (node_is_constant(node->inputs[side])) return node->inputs[node->inputs[side]->bits ? !side : side];
  return node;
}

static Node *fold_float(Graph *graph, Node *node) {
  if (!node_is_constant(node->inputs[0]) || !node_is_constant(node->inputs[1])) return node;
  if (node->inputs[0]->representation != AS_FLOAT || node->inputs[1]->representation != AS_FLOAT) return node;
  double left = constant_number(node->inputs[0]), right = constant_number(node->inputs[1]);
  double results[] = {left + right, left - right, left * right, left / right};
  return graph_float(graph, results[node->op - NODE_FloatAdd]);
}

// A constant index, and an Offset base, become part of the access's own offset.
static Node *fold_access(Graph *graph, Node *node) {
  bool indexed = node->op == NODE_LoadIndexed || node->op == NODE_StoreIndexed;
  if (indexed && field_info[node->field].storage == STORAGE_VALUE && node_is_int32(node->inputs[1]) &&
      (uint32_t)node_int32(node->inputs[1]) < 4096) {
    node->offset += node_int32(node->inputs[1]) * (int32_t)sizeof(Value);
    node->op = node->op == NODE_LoadIndexed ? NODE_Load : NODE_Store;
    node->inputs[1] = node->inputs[--node->input_count];
    indexed = false;
  }
  if (!indexed && node->inputs[0]->op == NODE_Offset) {
    node->offset += node->inputs[0]->offset;
    node->inputs[0] = node_resolve(node->inputs[0]->inputs[0]);
  }
  return node;
}

static void order_inputs(Node *node) {
  Node *left = node->inputs[0], *right = node->inputs[1];
  if (!node_has(left, OP_LEAF) || node_is_constant(right)) return;
  node->inputs[0] = right;
  node->inputs[1] = left;
  node->input_type = right->type;
}

Node *node_fold(Graph *graph, Block *block, Node *node) {
  if (node_has(node, OP_COMMUTES)) order_inputs(node);
  Node *input = node->input_count ? node->inputs[0] : node;
  if (node->op >= NODE_IntAdd && node->op <= NODE_CheckedMul && node->input_count == 2)
    return fold_integer(graph, node);
  switch (node->op) {
  case NODE_Family: return node_is_constant(input) && input->shape ? input : node;
  case NODE_SlotOfShape: {
    uint32_t index = (uint32_t)node_int32(input) - node->slots->first_id;
    return node_is_constant(input)
               ? graph_int32(graph, index < node->slots->size ? node->slots->slots[index] : 0)
               : node;
  }
  case NODE_MinusZero:
    return is_never_negative(node->inputs[1]) && is_never_negative(node->inputs[2])
               ? graph_boolean(graph, false)
               : node;
  case NODE_Select: return node_is_constant(input) ? node->inputs[input->bits ? 1 : 2] : node;
  case NODE_Convert: return fold_convert(graph, node);
  case NODE_OddballToFloat:
    return types_within(node->input_type, TYPE_NUMBER) ? convert(graph, input, AS_FLOAT) : node;
  case NODE_Uint32ToFloat: return is_never_negative(input) ? input : node;
  case NODE_Truncate: return fold_truncate(graph, block, node);
  case NODE_FloatToInt32: return unconverted(input)->representation == AS_INT32 ? unconverted(input) : node;
  case NODE_Overflowed: return node_is_constant(input) ? graph_boolean(graph, false) : node;
  case NODE_FloatAdd:
  case NODE_FloatSub:
  case NODE_FloatMul:
  case NODE_FloatDiv: return fold_float(graph, node);
  case NODE_IntCompare: return fold_int_compare(graph, node);
  case NODE_FloatCompare: return fold_float_compare(graph, node);
  case NODE_Same: return fold_same(graph, node);
  case NODE_And: return fold_and(node);
  case NODE_Not:
    if (node_is_constant(input)) return graph_boolean(graph, !input->bits);
    return input->op == NODE_Not ? node_resolve(input->inputs[0]) : node;
  case NODE_Is:
    if (!(node->input_type & node->bits)) return graph_boolean(graph, false);
    return types_within(node->input_type, (TypeSet)node->bits) ? graph_boolean(graph, true) : node;
  case NODE_Truthy: return fold_truthy(graph, block, node);
  case NODE_StringEqual: return input == node->inputs[1] ? graph_boolean(graph, true) : node;
  case NODE_StringUnit: return input->op == NODE_UnitString ? node_resolve(input->inputs[0]) : node;
  case NODE_Load:
    if (input->op == NODE_UnitString && node->field == FIELD_STRING_LENGTH) return graph_int32(graph, 1);
    return fold_access(graph, node);
  case NODE_LoadIndexed:
  case NODE_Store:
  case NODE_StoreIndexed: return fold_access(graph, node);
  default: return node;
  }
}
