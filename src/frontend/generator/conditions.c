// Expressions that decide where control goes.
#include "frontend/generator/state.h"

bool generator_is_undefined(const Node *node) {
  if (node->kind == NODE_UNARY) {
    const Unary *unary = (const Unary *)node;
    return unary->op == OPERATOR_VOID && unary->operand->kind <= NODE_FALSE;
  }
  const Identifier *identifier = (const Identifier *)node;
  return node->kind == NODE_IDENTIFIER && identifier->variable->location == LOCATION_GLOBAL &&
         !identifier->dynamic && text_equals(identifier->name->text, TEXT("undefined"));
}

Truth generator_truth_of(const Node *node) {
  switch (node->kind) {
  case NODE_NUMBER:
    double value = ((const NumberLiteral *)node)->value;
    return value < 0 || value > 0 ? TRUTH_TRUE : TRUTH_FALSE;
  case NODE_STRING: return ((const StringLiteral *)node)->value->text.length ? TRUTH_TRUE : TRUTH_FALSE;
  case NODE_TRUE: return TRUTH_TRUE;
  case NODE_NULL:
  case NODE_FALSE: return TRUTH_FALSE;
  default: return TRUTH_UNKNOWN;
  }
}

static bool is_nullish(const Node *node) {
  return node->kind == NODE_NULL || generator_is_undefined(node);
}

// The other side of an equality with null or undefined, or NULL.
static const Node *compared_with_nullish(const Binary *comparison) {
  if (comparison->op < OPERATOR_EQUAL || comparison->op > OPERATOR_STRICT_NOT_EQUAL) return NULL;
  if (is_nullish(comparison->right)) return comparison->left;
  return is_nullish(comparison->left) ? comparison->right : NULL;
}

static void branch_on_nullish(Generator *generator, const Binary *comparison, const Node *operand, bool sense,
                              Label *target) {
  const Node *literal = operand == comparison->left ? comparison->right : comparison->left;
  Operator op = comparison->op;
  bool if_equal = sense == (op == OPERATOR_EQUAL || op == OPERATOR_STRICT_EQUAL);
  Opcode opcode = if_equal ? OP_JumpIfUndefined : OP_JumpIfNotUndefined;
  if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL)
    opcode = if_equal ? OP_JumpIfNullish : OP_JumpIfNotNullish;
  else if (literal->kind == NODE_NULL)
    opcode = if_equal ? OP_JumpIfNull : OP_JumpIfNotNull;
  generate_value(generator, operand);
  builder_jump(generator->builder, opcode, target);
}

static void branch_on_accumulator(Generator *generator, bool sense, Label *target) {
  builder_jump(generator->builder, sense ? OP_JumpIfToBooleanTrue : OP_JumpIfToBooleanFalse, target);
}

static void branch_on_comparison(Generator *generator, const Binary *comparison, bool sense, Label *target) {
  const Node *operand = compared_with_nullish(comparison);
  if (operand) {
    branch_on_nullish(generator, comparison, operand, sense, target);
    return;
  }
  uint32_t mark = builder_mark(generator->builder);
  bool is_negated = generate_comparison(generator, comparison);
  builder_release(generator->builder, mark);
  branch_on_accumulator(generator, sense != is_negated, target);
}

// The operands of `a op b op c...`, last first.
static NodeList operands_of(Generator *generator, const Binary *logical) {
  NodeList operands = {};
  Operator op = logical->op;
  for (;; logical = (const Binary *)logical->left) {
    VECTOR_PUSH_IN(generator->scratch, &operands, logical->right);
    if (logical->left->kind != NODE_LOGICAL || ((const Binary *)logical->left)->op != op) break;
  }
  VECTOR_PUSH_IN(generator->scratch, &operands, logical->left);
  return operands;
}

static void branch_on_logical(Generator *generator, const Binary *logical, bool sense, Label *target) {
  bool decisive = logical->op == OPERATOR_OR;
  Label skip = {};
  NodeList operands = operands_of(generator, logical);
  while (operands.count > 1)
    generate_branch(generator, VECTOR_POP(&operands), decisive, decisive == sense ? target : &skip);
  generate_branch(generator, operands.items[0], sense, target);
  BIND(&skip);
}

void generate_branch(Generator *generator, const Node *condition, bool sense, Label *target) {
  if (!generator_has_stack(generator)) return;
  const Binary *binary = (const Binary *)condition;
  Truth truth = generator_truth_of(condition);
  if (truth) {
    if (sense == (truth == TRUTH_TRUE)) JUMP(Jump, target);
  } else if (condition->kind == NODE_UNARY && ((const Unary *)condition)->op == OPERATOR_NOT) {
    generate_branch(generator, ((const Unary *)condition)->operand, !sense, target);
  } else if (condition->kind == NODE_LOGICAL && binary->op != OPERATOR_NULLISH) {
    branch_on_logical(generator, binary, sense, target);
  } else if (condition->kind == NODE_BINARY && binary->op >= OPERATOR_EQUAL) {
    branch_on_comparison(generator, binary, sense, target);
  } else {
    generate_value(generator, condition);
    branch_on_accumulator(generator, sense, target);
  }
}

void generate_short_circuit(Generator *generator, Operator op, Label *target) {
  if (op == OPERATOR_NULLISH)
    JUMP(JumpIfNotNullish, target);
  else
    branch_on_accumulator(generator, op == OPERATOR_OR, target);
}

void generate_logical(Generator *generator, const Binary *logical) {
  Label done = {};
  NodeList operands = operands_of(generator, logical);
  const Node *operand = VECTOR_POP(&operands);
  for (; operands.count; operand = VECTOR_POP(&operands)) {
    Truth truth = logical->op == OPERATOR_NULLISH ? TRUTH_UNKNOWN : generator_truth_of(operand);
    if (truth == (logical->op == OPERATOR_OR ? TRUTH_TRUE : TRUTH_FALSE)) break;
    if (truth) continue;
    generate_value(generator, operand);
    generate_short_circuit(generator, logical->op, &done);
  }
  generate_value(generator, operand);
  BIND(&done);
}

void generate_conditional(Generator *generator, const Conditional *conditional) {
  Truth truth = generator_truth_of(conditional->condition);
  if (truth) {
    generate_value(generator, truth == TRUTH_TRUE ? conditional->then : conditional->otherwise);
    return;
  }
  Label otherwise = {};
  Label done = {};
  generate_branch(generator, conditional->condition, false, &otherwise);
  generate_value(generator, conditional->then);
  JUMP(Jump, &done);
  BIND(&otherwise);
  generate_value(generator, conditional->otherwise);
  BIND(&done);
}

bool generate_nullish_comparison(Generator *generator, const Binary *comparison) {
  const Node *operand = compared_with_nullish(comparison);
  if (!operand || comparison->op > OPERATOR_NOT_EQUAL) return false;
  Label is_false = {};
  Label done = {};
  branch_on_nullish(generator, comparison, operand, false, &is_false);
  EMIT(LdaTrue);
  JUMP(Jump, &done);
  BIND(&is_false);
  EMIT(LdaFalse);
  BIND(&done);
  return true;
}
