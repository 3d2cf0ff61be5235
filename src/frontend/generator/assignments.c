// The operators that write to a reference or delete it.
#include "frontend/generator/state.h"

static uint32_t current_block(const Generator *generator) {
  return builder_block_count(generator->builder) + 1;
}

// The local that an expression names and nothing else can stand in for, or NULL.
static const Variable *plain_local(const Node *node) {
  const Identifier *identifier = (const Identifier *)node;
  if (node->kind != NODE_IDENTIFIER || identifier->dynamic) return NULL;
  return identifier->variable->location == LOCATION_LOCAL ? identifier->variable : NULL;
}

bool generator_is_primitive(const Generator *generator, const Node *node) {
  switch (node->kind) {
  case NODE_NUMBER ... NODE_FALSE:
  case NODE_TEMPLATE:
  case NODE_UNARY:
  case NODE_UPDATE:
  case NODE_BINARY: return true;
  default:
    const Variable *local = plain_local(node);
    return local && generator->primitive_in_block[local->index] == current_block(generator);
  }
}

// Strict code may assign only to a global that was there before the value, which may create it.
static bool needs_existence_check(const Generator *generator, const Node *target, const Node *value) {
  const Identifier *identifier = (const Identifier *)target;
  if (!generator->is_strict || target->kind != NODE_IDENTIFIER || identifier->dynamic) return false;
  bool runs_no_code =
      value->kind <= NODE_REGEXP || value->kind == NODE_FUNCTION ||
      (value->kind == NODE_IDENTIFIER && ((const Identifier *)value)->variable->location != LOCATION_GLOBAL);
  return identifier->variable->location == LOCATION_GLOBAL && !identifier->name->is_declared_global &&
         !runs_no_code;
}

static void generate_value_for_existing_global(Generator *generator, Text name, const Node *value) {
  Label exists = {};
  CALL_RUNTIME(HasGlobal, A_STRING(name));
  int32_t existed = generate_save(generator);
  generate_value(generator, value);
  int32_t result = generate_save(generator);
  EMIT(Ldar, existed);
  JUMP(JumpIfToBooleanTrue, &exists);
  CALL_RUNTIME(ThrowNotDefined, A_STRING(name));
  BIND(&exists);
  EMIT(Ldar, result);
}

void generate_plain_assignment(Generator *generator, const Node *target, const Node *value, ReferenceUse use,
                               uint32_t position) {
  Reference reference = generate_reference(generator, target, use);
  reference.source = value;
  if (needs_existence_check(generator, target, value))
    generate_value_for_existing_global(generator, ((const Identifier *)target)->name->text, value);
  else
    generate_value(generator, value);
  const Variable *local = plain_local(target);
  bool is_primitive = local && local->mode != MODE_FUNCTION_NAME && generator_is_primitive(generator, value);
  builder_expression_position(generator->builder, position);
  generate_store(generator, &reference);
  if (is_primitive) generator->primitive_in_block[local->index] = current_block(generator);
}

static bool is_lexical(const Node *target) {
  return target->kind == NODE_IDENTIFIER && ((const Identifier *)target)->variable->mode == MODE_LET;
}

void generate_assignment(Generator *generator, const Assignment *assignment) {
  if (assignment->op == OPERATOR_ASSIGN) {
    generate_plain_assignment(generator, assignment->target, assignment->value, USE_WRITE,
                              assignment->node.position);
    return;
  }
  Label done = {};
  Reference reference = generate_reference(generator, assignment->target, USE_UPDATE);
  if (assignment->op >= OPERATOR_AND) {
    generate_short_circuit(generator, assignment->op, &done);
    generate_value(generator, assignment->value);
  } else {
    uint32_t mark = builder_mark(generator->builder);
    int32_t old_value = generate_save(generator);
    generate_value(generator, assignment->value);
    generate_arithmetic(generator, assignment->op, old_value);
    // Ignition holds a var's old value past the store, at the cost of a Mov. A `let` need not.
    if (is_lexical(assignment->target)) builder_release(generator->builder, mark);
  }
  builder_expression_position(generator->builder, assignment->node.position);
  generate_store(generator, &reference);
  BIND(&done);
}

void generate_update(Generator *generator, const Update *update, bool needs_value) {
  Reference reference = generate_reference(generator, update->target, USE_UPDATE);
  generator_reserve_store_slot(generator, &reference);
  int32_t old_value = NO_REGISTER;
  if (needs_value && !update->is_prefix) {
    old_value = builder_temporary(generator->builder);
    EMIT(ToNumber, old_value);
  }
  BUILDER_EMIT(generator->builder, update->op == OPERATOR_INCREMENT ? OP_Inc : OP_Dec, SLOT(UNARY));
  builder_expression_position(generator->builder, update->node.position);
  generate_store(generator, &reference);
  if (old_value) EMIT(Ldar, old_value);
}

static void delete_identifier(Generator *generator, const Identifier *identifier) {
  Label done = {};
  if (identifier->dynamic) {
    Label is_static = {};
    int32_t holder = generate_dynamic_lookup(generator, identifier, NO_REGISTER);
    EMIT(Ldar, holder);
    JUMP(JumpIfUndefined, &is_static);
    generate_string(generator, identifier->name->text);
    EMIT(DeletePropertySloppy, holder);
    JUMP(Jump, &done);
    BIND(&is_static);
  }
  if (identifier->variable->location == LOCATION_GLOBAL)
    CALL_RUNTIME(DeleteGlobal, A_STRING(identifier->name->text));
  else
    EMIT(LdaFalse);
  BIND(&done);
}

void generate_delete(Generator *generator, const Node *operand) {
  switch (operand->kind) {
  case NODE_IDENTIFIER: delete_identifier(generator, (const Identifier *)operand); break;
  case NODE_MEMBER:
    int32_t object = generate_member_object(generator, (const Member *)operand);
    generate_value(generator, ((const Member *)operand)->key);
    BUILDER_EMIT(generator->builder, generator->is_strict ? OP_DeletePropertyStrict : OP_DeletePropertySloppy,
                 object);
    break;
  case NODE_SUPER_MEMBER:
    generate_reference(generator, operand, USE_WRITE);
    CALL_RUNTIME(ThrowReferenceErrorMessage, A_STRING(TEXT("Unsupported reference to 'super'")));
    break;
  case NODE_OPTIONAL_CHAIN:
    Label end = {};
    Label *outer = generate_chain_begin(generator, &end);
    generate_delete(generator, ((const Unary *)operand)->operand);
    generate_chain_end(generator, outer, OP_LdaTrue);
    break;
  default: generate_effect(generator, operand); EMIT(LdaTrue);
  }
}
