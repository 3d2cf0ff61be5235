// Operations on literals, done while parsing.
#include "frontend/parser/parser.h"
#include "support/number.h"

#include <math.h>

static Node *new_number(Parser *parser, double value, bool has_dot, uint32_t position) {
  NumberLiteral *number = NEW_NODE(parser, NumberLiteral, NODE_NUMBER, position);
  number->value = isnan(value) ? NAN : value;
  number->has_dot = has_dot;
  return &number->node;
}

static Node *fold_not(Parser *parser, const Node *operand, uint32_t position) {
  bool is_truthy = operand->kind == NODE_TRUE;
  if (operand->kind == NODE_NUMBER)
    is_truthy = fabs(((const NumberLiteral *)operand)->value) > 0;
  else if (operand->kind == NODE_STRING)
    is_truthy = ((const StringLiteral *)operand)->value->text.length;
  else if (operand->kind < NODE_NULL || operand->kind > NODE_FALSE)
    return NULL;
  return NEW_NODE(parser, Node, is_truthy ? NODE_FALSE : NODE_TRUE, position);
}

Node *fold_unary(Parser *parser, Operator op, const Node *operand, uint32_t position) {
  if (op == OPERATOR_NOT) return fold_not(parser, operand, position);
  if (operand->kind != NODE_NUMBER) return NULL;
  const NumberLiteral *number = (const NumberLiteral *)operand;
  switch (op) {
  case OPERATOR_PLUS: return new_number(parser, number->value, number->has_dot, operand->position);
  case OPERATOR_NEGATE: return new_number(parser, -number->value, number->has_dot, position);
  case OPERATOR_BIT_NOT: return new_number(parser, ~number_to_int32(number->value), false, position);
  default: return NULL;
  }
}

static double apply_bitwise(Operator op, int32_t left, int32_t right) {
  switch (op) {
  case OPERATOR_BIT_OR: return left | right;
  case OPERATOR_BIT_XOR: return left ^ right;
  case OPERATOR_BIT_AND: return left & right;
  case OPERATOR_SHIFT_LEFT: return (int32_t)((uint32_t)left << (right & 31));
  case OPERATOR_SHIFT_RIGHT: return left >> (right & 31);
  default: return (uint32_t)left >> (right & 31);
  }
}

static double apply(Operator op, double left, double right) {
  switch (op) {
  case OPERATOR_ADD: return left + right;
  case OPERATOR_SUBTRACT: return left - right;
  case OPERATOR_MULTIPLY: return left * right;
  case OPERATOR_DIVIDE: return left / right;
  case OPERATOR_MODULO: return fmod(left, right);
  case OPERATOR_EXPONENT: return number_power(left, right);
  default: return apply_bitwise(op, number_to_int32(left), number_to_int32(right));
  }
}

Node *fold_binary(Parser *parser, Operator op, const Node *left, const Node *right, uint32_t position) {
  if (left->kind != NODE_NUMBER || right->kind != NODE_NUMBER || op > OPERATOR_SHIFT_RIGHT_LOGICAL)
    return NULL;
  const NumberLiteral *first = (const NumberLiteral *)left;
  const NumberLiteral *second = (const NumberLiteral *)right;
  bool has_dot = (first->has_dot || second->has_dot) && op < OPERATOR_BIT_OR;
  return new_number(parser, apply(op, first->value, second->value), has_dot, position);
}
