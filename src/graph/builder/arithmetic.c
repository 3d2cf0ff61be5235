// Operators, on the representation that the profile suggests.
#include "graph/builder/builder.h"

#include "runtime/objects/convert.h"

enum { TYPE_NUMERIC = TYPE_NUMBER | TYPE_BIGINT, TYPE_NUMBER_LIKE = TYPE_NUMBER | TYPE_ODDBALL };

TypeSet expected_types(const Builder *builder, const Node *value, TypeSet seen) {
  TypeSet known = value->type & TYPE_VALUE;
  // A double that compiled code has normalized may be an int32 where the interpreter's was not.
  if (seen & TYPE_DOUBLE) seen |= TYPE_INT32;
  if (value->representation == AS_FLOAT && seen == TYPE_INT32) return TYPE_INT32;
  if (seen & known) return seen & known;
  bool guesses = !builder->site->count && !builder_is_cold(builder) && value->representation == AS_TAGGED;
  return guesses && known & TYPE_INT32 ? TYPE_INT32 : known;
}

Node *require_exact_int32(Builder *builder, Node *number, bool keeps_minus_zero) {
  if (number->representation == AS_INT32) return number;
  if (number->op == NODE_Uint32ToFloat) {
    Node *negative =
        EMIT_WITH(builder, IntCompare, COMPARE_LESS, number->inputs[0], builder_int32(builder, 0));
    require(builder, EMIT(builder, Not, negative), EXIT_NOT_INT32, 0);
    return number->inputs[0];
  }
  Node *integer = EMIT(builder, FloatToInt32, number);
  require(builder,
          EMIT_WITH(builder, FloatCompare, COMPARE_EQUAL, emit_convert(builder, integer, AS_FLOAT), number),
          EXIT_NOT_INT32, 0);
  if (keeps_minus_zero) {
    Node *minus_zero =
        EMIT(builder, And, emit_equal(builder, integer, 0), EMIT(builder, FloatSignBit, number));
    require(builder, EMIT(builder, Not, minus_zero), EXIT_NOT_INT32, 0);
  }
  return integer;
}

Node *require_int32(Builder *builder, Node *value) {
  if (value->representation == AS_FLOAT) return require_exact_int32(builder, value, true);
  require_type(builder, value, TYPE_INT32);
  return emit_convert(builder, value, AS_INT32);
}

Node *require_float(Builder *builder, Node *value, TypeSet expected) {
  if (value->representation == AS_FLOAT) return value;
  if (expected == TYPE_INT32) return emit_convert(builder, require_int32(builder, value), AS_FLOAT);
  bool is_number = types_within(expected, TYPE_NUMBER);
  require_type(builder, value, is_number ? TYPE_NUMBER : TYPE_NUMBER_LIKE);
  return is_number ? emit_convert(builder, value, AS_FLOAT) : EMIT(builder, OddballToFloat, value);
}

Node *require_truncated(Builder *builder, Node *value, TypeSet expected) {
  if (value->representation == AS_FLOAT || value->representation == AS_INT32)
    return EMIT(builder, Truncate, value);
  if (expected == TYPE_INT32) return require_int32(builder, value);
  if (!types_within(expected, TYPE_NUMBER))
    return EMIT(builder, Truncate, require_float(builder, value, expected));
  require_type(builder, value, TYPE_NUMBER);
  return EMIT(builder, Truncate, value);
}

static Node *is_negative(Builder *builder, Node *integer) {
  return EMIT_WITH(builder, IntCompare, COMPARE_LESS, integer, builder_int32(builder, 0));
}

static Node *require_no_overflow(Builder *builder, Op op, Node *left, Node *right) {
  Node *result = emit(builder, node_create(builder->graph, op, 2, (Node *[]){left, right}));
  require(builder, EMIT(builder, Not, EMIT(builder, Overflowed, result)), EXIT_NOT_INT32, 0);
  return result;
}

static bool is_positive(const Node *node) {
  return node_is_int32(node) && node_int32(node) > 0;
}

static Node *build_int32_operator(Builder *builder, Opcode opcode, Node *left, Node *right) {
  if (opcode == OP_Add || opcode == OP_Sub)
    return require_no_overflow(builder, opcode == OP_Add ? NODE_CheckedAdd : NODE_CheckedSub, left, right);
  if (opcode == OP_Mod) {
    require(builder, EMIT(builder, Not, is_negative(builder, left)), EXIT_NOT_INT32, 0);
    require(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS, builder_int32(builder, 0), right),
            EXIT_NOT_INT32, 0);
    return EMIT(builder, IntMod, left, right);
  }
  Node *product = require_no_overflow(builder, NODE_CheckedMul, left, right);
  if (!is_positive(left) && !is_positive(right) && left != right)
    require(builder, EMIT(builder, Not, EMIT(builder, MinusZero, product, left, right)), EXIT_NOT_INT32, 0);
  return product;
}

// Where the interpreter never got an int32, nothing that reads the result expects one, so it is boxed as it
// is.
static Node *with_seen_type(Builder *builder, Node *node) {
  if (builder->site->count && !builder->site->taken && builder_speculates(builder)) node->type = TYPE_DOUBLE;
  return node;
}

static Node *build_float_operator(Builder *builder, Opcode opcode, Node *left, Node *right) {
  if (opcode == OP_Exp) return CALL_HELPER(builder, number_power, 0, left, right);
  if (opcode == OP_Mod)
    return builder_is_cold(builder) ? CALL_HELPER(builder, native_modulo, 0, left, right)
                                    : EMIT_WITH(builder, FloatFunction, FLOAT_MODULO, left, right);
  Node *node =
      node_create(builder->graph, (Op)(NODE_FloatAdd + (opcode - OP_Add)), 2, (Node *[]){left, right});
  return emit(builder, with_seen_type(builder, node));
}

static bool gave_int32(const Builder *builder) {
  return !(builder->site->flags & SITE_NOT_INT32);
}

static Node *build_bitwise_operator(Builder *builder, Opcode opcode, Node *left, Node *right) {
  static const Op ops[] = {NODE_IntOr,     NODE_IntXor,     NODE_IntAnd,
                           NODE_ShiftLeft, NODE_ShiftRight, NODE_ShiftRightLogical};
  Node *result =
      emit(builder, node_create(builder->graph, ops[opcode - OP_BitwiseOr], 2, (Node *[]){left, right}));
  if (opcode != OP_ShiftRightLogical) return result;
  result = EMIT(builder, Uint32ToFloat, result);
  return gave_int32(builder) && builder->attempt->exits ? require_exact_int32(builder, result, false)
                                                        : result;
}

static Node *build_number_operator(Builder *builder, Opcode opcode, Node *left, Node *right,
                                   TypeSet left_types, TypeSet right_types) {
  if (opcode >= OP_BitwiseOr) {
    left = require_truncated(builder, left, left_types);
    return build_bitwise_operator(builder, opcode, left, require_truncated(builder, right, right_types));
  }
  bool wants_int32 =
      (left_types | right_types) == TYPE_INT32 && gave_int32(builder) && !builder_is_cold(builder);
  if (wants_int32 && opcode != OP_Div && opcode != OP_Exp) {
    left = require_int32(builder, left);
    return build_int32_operator(builder, opcode, left, require_int32(builder, right));
  }
  left = require_float(builder, left, left_types);
  Node *result = build_float_operator(builder, opcode, left, require_float(builder, right, right_types));
  return wants_int32 && builder->attempt->exits ? require_exact_int32(builder, result, true) : result;
}

static Node *require_string(Builder *builder, Node *value, TypeSet expected) {
  if (expected != TYPE_STRING)
    return CALL_HELPER(builder, string_from_number, TYPE_STRING, require_float(builder, value, expected));
  require_type(builder, value, TYPE_STRING);
  return value;
}

static bool is_empty_string(const Node *string) {
  return string->op == NODE_Link && string->type == TYPE_STRING && !string->name->name.length;
}

static bool is_string_or_number(TypeSet types) {
  return types == TYPE_STRING || (types && types_within(types, TYPE_NUMBER));
}

static Node *build_generic_binary(Builder *builder, Opcode opcode, Node *left, Node *right) {
  if (opcode == OP_Add) {
    bool concatenates = left->type == TYPE_STRING || right->type == TYPE_STRING;
    return CALL_HELPER(builder, operate_add, concatenates ? TYPE_STRING : TYPE_NUMERIC | TYPE_STRING, left,
                       right);
  }
  // Mixing a BigInt with a number throws, so one number makes the result a number.
  TypeSet type = opcode >= OP_BitwiseOr && opcode != OP_ShiftRightLogical ? TYPE_INT32 : TYPE_NUMBER;
  if (!types_within(left->type, TYPE_NUMBER) && !types_within(right->type, TYPE_NUMBER)) type |= TYPE_BIGINT;
  return CALL_HELPER(builder, operate_binary, type, builder_int32(builder, opcode), left, right);
}

Node *build_binary(Builder *builder, Opcode opcode, Node *left, Node *right) {
  TypeSet left_types = expected_types(builder, left, builder->site->left);
  TypeSet right_types = expected_types(builder, right, builder->site->right);
  TypeSet both = left_types | right_types;
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  if (types_within(both, TYPE_NUMBER_LIKE)) {
    attempt_succeed(builder, build_number_operator(builder, opcode, left, right, left_types, right_types));
    if ((left_types == TYPE_INT32 || right_types == TYPE_INT32) && attempt_start_second(builder))
      attempt_succeed(builder, build_number_operator(builder, opcode, left, right, TYPE_NUMBER, TYPE_NUMBER));
  } else if (opcode == OP_Add && is_string_or_number(left_types) && is_string_or_number(right_types)) {
    Node *first = require_string(builder, left, left_types),
         *second = require_string(builder, right, right_types);
    attempt_succeed(builder, is_empty_string(first) ? second
                             : is_empty_string(second)
                                 ? first
                                 : CALL_HELPER(builder, string_concat, TYPE_STRING, first, second));
  }
  if (attempt_start_slow(builder))
    attempt_succeed(builder, build_generic_binary(builder, opcode, left, right));
  return attempt_finish(builder);
}

static Node *build_number_unary(Builder *builder, UnaryOperator unary, Node *operand, TypeSet types) {
  if (unary == UNARY_NOT)
    return EMIT(builder, IntXor, require_truncated(builder, operand, types), builder_int32(builder, -1));
  if (unary >= UNARY_INCREMENT)
    return build_number_operator(builder, unary == UNARY_INCREMENT ? OP_Add : OP_Sub, operand,
                                 builder_int32(builder, 1), types, TYPE_INT32);
  if (types == TYPE_INT32 && gave_int32(builder) && !builder_is_cold(builder)) {
    Node *integer = require_int32(builder, operand);
    if (unary == UNARY_PLUS) return integer;
    require(builder, EMIT(builder, Not, emit_equal(builder, integer, 0)), EXIT_NOT_INT32, 0);
    return require_no_overflow(builder, NODE_CheckedSub, builder_int32(builder, 0), integer);
  }
  Node *number = require_float(builder, operand, types);
  return unary == UNARY_PLUS
             ? number
             : emit(builder, with_seen_type(builder, NODE_NEW(builder->graph, FloatNegate, number)));
}

Node *build_unary(Builder *builder, int unary, Node *operand) {
  TypeSet types = expected_types(builder, operand, builder->site->left);
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  if (types_within(types, TYPE_NUMBER_LIKE))
    attempt_succeed(builder, build_number_unary(builder, (UnaryOperator)unary, operand, types));
  if (attempt_start_slow(builder))
    attempt_succeed(
        builder, CALL_HELPER(builder, operate_unary, TYPE_NUMERIC, builder_int32(builder, unary), operand));
  return attempt_finish(builder);
}

Node *build_to_numeric(Builder *builder, Node *value) {
  TypeSet types = expected_types(builder, value, builder->site->left);
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  if (types == TYPE_INT32 && attempt.exits) {
    attempt_succeed(builder, require_int32(builder, value));
  } else if (types_within(types, TYPE_NUMBER)) {
    require_type(builder, value, TYPE_NUMBER);
    attempt_succeed(builder, value);
  }
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, value_to_numeric, TYPE_NUMERIC, value));
  return attempt_finish(builder);
}

Node *build_to_string(Builder *builder, Node *value) {
  TypeSet types = expected_types(builder, value, builder->site->count ? builder->site->left : TYPE_STRING);
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  if (is_string_or_number(types)) attempt_succeed(builder, require_string(builder, value, types));
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, value_to_string, TYPE_STRING, value));
  return attempt_finish(builder);
}
