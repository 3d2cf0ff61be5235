// Unary, arithmetic and comparison operators.
#include "frontend/generator/state.h"

void generate_arithmetic(Generator *generator, Operator op, int32_t left) {
  BUILDER_EMIT(generator->builder, (Opcode)(OP_Add + (op - OPERATOR_ADD)), left, SLOT(BINARY));
}

static void generate_unary_arithmetic(Generator *generator, const Node *operand, Opcode opcode,
                                      int32_t right) {
  int32_t left = generate_operand(generator, operand);
  EMIT(LdaSmi, right);
  BUILDER_EMIT(generator->builder, opcode, left, SLOT(UNARY));
}

static void generate_typeof_operand(Generator *generator, const Node *operand) {
  if (operand->kind == NODE_IDENTIFIER)
    generate_reference(generator, operand, USE_TYPEOF);
  else
    generate_value(generator, operand);
}

void generate_unary(Generator *generator, const Unary *unary) {
  switch (unary->op) {
  case OPERATOR_NOT:
    generate_value(generator, unary->operand);
    EMIT(ToBooleanLogicalNot);
    break;
  case OPERATOR_BIT_NOT: generate_unary_arithmetic(generator, unary->operand, OP_BitwiseXor, -1); break;
  case OPERATOR_PLUS: generate_unary_arithmetic(generator, unary->operand, OP_Mul, 1); break;
  case OPERATOR_NEGATE: generate_unary_arithmetic(generator, unary->operand, OP_Mul, -1); break;
  case OPERATOR_TYPEOF:
    generate_typeof_operand(generator, unary->operand);
    EMIT(TypeOf);
    break;
  case OPERATOR_VOID:
    generate_effect(generator, unary->operand);
    EMIT(LdaUndefined);
    break;
  case OPERATOR_DELETE: generate_delete(generator, unary->operand); break;
  default: UNREACHABLE("not a unary operator");
  }
}

// Compares `typeof x` with the name of a type. False, with no code, if that is not what these are.
static bool generate_type_test(Generator *generator, const Node *type, const Node *name) {
  static const char *const names[] = {
      [TYPE_NAME_UNDEFINED] = "undefined", [TYPE_NAME_OBJECT] = "object",     [TYPE_NAME_BOOLEAN] = "boolean",
      [TYPE_NAME_NUMBER] = "number",       [TYPE_NAME_STRING] = "string",     [TYPE_NAME_SYMBOL] = "symbol",
      [TYPE_NAME_BIGINT] = "bigint",       [TYPE_NAME_FUNCTION] = "function",
  };
  const Unary *unary = (const Unary *)type;
  if (type->kind != NODE_UNARY || unary->op != OPERATOR_TYPEOF || name->kind != NODE_STRING) return false;
  for (int32_t index = 0; index < (int32_t)COUNT_OF(names); index++) {
    if (!text_equals(((const StringLiteral *)name)->value->text, text_from_ascii(names[index]))) continue;
    generate_typeof_operand(generator, unary->operand);
    EMIT(TestTypeOf, index);
    return true;
  }
  return false;
}

static Opcode test_opcode(Operator op) {
  switch (op) {
  case OPERATOR_EQUAL:
  case OPERATOR_NOT_EQUAL: return OP_TestEqual;
  case OPERATOR_STRICT_EQUAL:
  case OPERATOR_STRICT_NOT_EQUAL: return OP_TestEqualStrict;
  case OPERATOR_LESS: return OP_TestLessThan;
  case OPERATOR_GREATER: return OP_TestGreaterThan;
  case OPERATOR_LESS_EQUAL: return OP_TestLessThanOrEqual;
  case OPERATOR_GREATER_EQUAL: return OP_TestGreaterThanOrEqual;
  case OPERATOR_INSTANCEOF: return OP_TestInstanceOf;
  case OPERATOR_IN: return OP_TestIn;
  default: UNREACHABLE("not a comparison");
  }
}

bool generate_comparison(Generator *generator, const Binary *comparison) {
  Operator op = comparison->op;
  bool is_negated = op == OPERATOR_NOT_EQUAL || op == OPERATOR_STRICT_NOT_EQUAL;
  if (op <= OPERATOR_STRICT_NOT_EQUAL &&
      (generate_type_test(generator, comparison->left, comparison->right) ||
       generate_type_test(generator, comparison->right, comparison->left)))
    return is_negated;
  int32_t left = generate_operand(generator, comparison->left);
  generate_value(generator, comparison->right);
  builder_expression_position(generator->builder, comparison->node.position);
  BUILDER_EMIT(generator->builder, test_opcode(op), left, op < OPERATOR_INSTANCEOF ? SLOT(COMPARE) : 0);
  return is_negated;
}

static bool is_arithmetic(const Node *node) {
  return node->kind == NODE_BINARY && ((const Binary *)node)->op < OPERATOR_AND;
}

// Walks down the left operands without recursion, since generated code joins thousands of strings.
static void generate_arithmetic_chain(Generator *generator, const Binary *last) {
  VECTOR(const Binary *) outer = {};
  const Binary *binary = last;
  for (; is_arithmetic(binary->left); binary = (const Binary *)binary->left)
    VECTOR_PUSH_IN(generator->scratch, &outer, binary);
  uint32_t mark = builder_mark(generator->builder);
  int32_t left = generate_operand(generator, binary->left);
  for (;;) {
    generate_value(generator, binary->right);
    generate_arithmetic(generator, binary->op, left);
    if (!outer.count) return;
    binary = VECTOR_POP(&outer);
    left = generate_save(generator);
    builder_release_except(generator->builder, mark, left);
  }
}

void generate_binary(Generator *generator, const Binary *binary) {
  if (is_arithmetic(&binary->node))
    generate_arithmetic_chain(generator, binary);
  else if (!generate_nullish_comparison(generator, binary) && generate_comparison(generator, binary))
    EMIT(ToBooleanLogicalNot);
}
