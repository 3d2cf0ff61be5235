// Equality, order and truth.
#include "graph/builder/builder.h"

typedef struct Operands {
  Node *left;
  Node *right;
  TypeSet left_types;
  TypeSet right_types;
} Operands;

Node *build_truthy(Builder *builder, Node *value) {
  TypeSet expected =
      builder->site->count || builder_is_cold(builder) ? builder->site->left : TYPE_VALUE & ~TYPE_DOUBLE;
  return EMIT_WITH(builder, Truthy, expected, value);
}

static Node *build_number_comparison(Builder *builder, Comparison comparison, Operands operands) {
  if ((operands.left_types | operands.right_types) == TYPE_INT32) {
    Node *left = require_int32(builder, operands.left);
    return EMIT_WITH(builder, IntCompare, comparison, left, require_int32(builder, operands.right));
  }
  Node *left = require_float(builder, operands.left, operands.left_types);
  return EMIT_WITH(builder, FloatCompare, comparison, left,
                   require_float(builder, operands.right, operands.right_types));
}

static void require_types(Builder *builder, Operands operands, TypeSet types) {
  require_type(builder, operands.left, types);
  require_type(builder, operands.right, types);
}

// Comparing a single character with a literal needs no string.
static Node *emit_string_equal(Builder *builder, Node *left, Node *right) {
  if (left->op == NODE_UnitString && right->op == NODE_Link)
    return right->name->name.length == 1 ? emit_equal(builder, left->inputs[0], text_at(right->name->name, 0))
                                         : graph_boolean(builder->graph, false);
  return EMIT(builder, StringEqual, left, right);
}

static Operands swapped(Operands operands) {
  return (Operands){operands.right, operands.left, operands.right_types, operands.left_types};
}

// A string against anything: only another string can be equal to it.
static Node *build_equal_to_string(Builder *builder, Operands operands) {
  Join join = {};
  require_type(builder, operands.right, TYPE_STRING);
  Block *other = emit_branch(builder, emit_is(builder, operands.left, TYPE_STRING), WEIGHT_USUAL,
                             operands.left_types == TYPE_STRING ? WEIGHT_NEVER : WEIGHT_USUAL);
  join_add(builder, &join, emit_string_equal(builder, operands.left, operands.right));
  builder_start(builder, other);
  join_add(builder, &join, graph_boolean(builder->graph, false));
  return join_finish(builder, &join);
}

static Node *emit_same_or_helper(Builder *builder, Operands operands) {
  enum { BY_BITS = TYPE_IDENTITY };
  Join join = {};
  Block *by_content = emit_branch(builder, emit_is(builder, operands.left, BY_BITS),
                                  operands.left_types & BY_BITS ? WEIGHT_USUAL : WEIGHT_RARE, WEIGHT_USUAL);
  join_add(builder, &join, EMIT(builder, Same, operands.left, operands.right));
  builder_start(builder, by_content);
  join_add(builder, &join, CALL_HELPER(builder, value_strict_equals, 0, operands.left, operands.right));
  return join_finish(builder, &join);
}

// Returns NULL where it has no fast path.
static Node *build_strict_equal(Builder *builder, Operands operands) {
  if (types_within(operands.left->type, TYPE_IDENTITY) || types_within(operands.right->type, TYPE_IDENTITY))
    return EMIT(builder, Same, operands.left, operands.right);
  if (types_within(operands.left_types | operands.right_types, TYPE_NUMBER))
    return build_number_comparison(builder, COMPARE_EQUAL, operands);
  if ((operands.left_types | operands.right_types) == TYPE_STRING && builder->attempt->exits) {
    require_types(builder, operands, TYPE_STRING);
    return emit_string_equal(builder, operands.left, operands.right);
  }
  for (int side = 0; side < 2; side++, operands = swapped(operands)) {
    if (operands.right_types == TYPE_STRING) return build_equal_to_string(builder, operands);
    if (types_within(operands.right_types, TYPE_IDENTITY)) {
      bool only_objects = types_within(operands.right_types, TYPE_RECEIVER);
      require_type(builder, operands.right, only_objects ? TYPE_RECEIVER : TYPE_IDENTITY);
      return EMIT(builder, Same, operands.left, operands.right);
    }
    if (operands.right_types == TYPE_INT32 && !(operands.left_types & TYPE_DOUBLE)) {
      require(builder, EMIT(builder, Not, emit_is(builder, operands.left, TYPE_DOUBLE)), EXIT_WRONG_TYPE,
              operands.left_types);
      return EMIT(builder, Same, operands.left, require_int32(builder, operands.right));
    }
  }
  return builder_is_cold(builder) ? NULL : emit_same_or_helper(builder, operands);
}

static Node *emit_or(Builder *builder, Node *left, Node *right) {
  return EMIT(builder, Not, EMIT(builder, And, EMIT(builder, Not, left), EMIT(builder, Not, right)));
}

static Node *build_loose_equal(Builder *builder, Operands operands) {
  TypeSet both = operands.left_types | operands.right_types;
  if (types_within(operands.left->type, TYPE_NULLISH)) return emit_is(builder, operands.right, TYPE_NULLISH);
  if (types_within(operands.right->type, TYPE_NULLISH)) return emit_is(builder, operands.left, TYPE_NULLISH);
  if (types_within(both, TYPE_NUMBER)) return build_number_comparison(builder, COMPARE_EQUAL, operands);
  if (both == TYPE_STRING) {
    require_types(builder, operands, TYPE_STRING);
    return emit_string_equal(builder, operands.left, operands.right);
  }
  if (both == TYPE_BOOLEAN || types_within(both, TYPE_RECEIVER)) {
    require_types(builder, operands, both == TYPE_BOOLEAN ? TYPE_BOOLEAN : TYPE_RECEIVER);
    return EMIT(builder, Same, operands.left, operands.right);
  }
  if (!types_within(both, TYPE_RECEIVER | TYPE_NULLISH)) return NULL;
  require_types(builder, operands, TYPE_RECEIVER | TYPE_NULLISH);
  return emit_or(builder, EMIT(builder, Same, operands.left, operands.right),
                 EMIT(builder, And, emit_is(builder, operands.left, TYPE_NULLISH),
                      emit_is(builder, operands.right, TYPE_NULLISH)));
}

static Node *build_order(Builder *builder, Opcode opcode, Operands operands) {
  TypeSet both = operands.left_types | operands.right_types;
  Comparison comparison =
      opcode == OP_TestLessThan || opcode == OP_TestGreaterThan ? COMPARE_LESS : COMPARE_LESS_OR_EQUAL;
  if (opcode == OP_TestGreaterThan || opcode == OP_TestGreaterThanOrEqual) operands = swapped(operands);
  if (types_within(both, TYPE_NUMBER | TYPE_ODDBALL))
    return build_number_comparison(builder, comparison, operands);
  if (both != TYPE_STRING) return NULL;
  require_types(builder, operands, TYPE_STRING);
  Node *order = CALL_HELPER(builder, native_string_compare, 0, operands.left, operands.right);
  return EMIT_WITH(builder, IntCompare, comparison, order, builder_int32(builder, 0));
}

Node *build_compare(Builder *builder, Opcode opcode, Node *left, Node *right) {
  Operands operands = {left, right, expected_types(builder, left, builder->site->left),
                       expected_types(builder, right, builder->site->right)};
  bool negates = opcode == OP_TestNotEqual;
  if (negates) opcode = OP_TestEqual;
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  Node *result = opcode == OP_TestEqualStrict ? build_strict_equal(builder, operands)
                 : opcode == OP_TestEqual     ? build_loose_equal(builder, operands)
                                              : build_order(builder, opcode, operands);
  if (result) attempt_succeed(builder, result);
  if (opcode > OP_TestEqualStrict &&
      (operands.left_types == TYPE_INT32 || operands.right_types == TYPE_INT32) && result &&
      attempt_start_second(builder))
    attempt_succeed(builder, build_order(builder, opcode, (Operands){left, right, TYPE_NUMBER, TYPE_NUMBER}));
  if (opcode == OP_TestEqualStrict && attempt_start_second(builder))
    attempt_succeed(builder, emit_same_or_helper(builder, operands));
  if (attempt_start_slow(builder)) {
    result = opcode == OP_TestEqualStrict ? CALL_HELPER(builder, value_strict_equals, 0, left, right)
                                          : CALL_HELPER(builder, operate_compare, TYPE_BOOLEAN,
                                                        builder_int32(builder, opcode), left, right);
    attempt_succeed(builder, emit_convert(builder, result, AS_BOOLEAN));
  }
  result = attempt_finish(builder);
  return negates ? EMIT(builder, Not, emit_convert(builder, result, AS_BOOLEAN)) : result;
}
