// Expressions by kind, and the places where their values can go.
#include "frontend/generator/state.h"

Label *generate_chain_begin(Generator *generator, Label *end) {
  Label *outer = generator->chain_end;
  generator->chain_end = end;
  return outer;
}

void generate_chain_end(Generator *generator, Label *outer, Opcode otherwise) {
  Label done = {};
  JUMP(Jump, &done);
  BIND(generator->chain_end);
  BUILDER_EMIT(generator->builder, otherwise);
  BIND(&done);
  generator->chain_end = outer;
}

static void generate_optional_chain(Generator *generator, const Unary *chain) {
  Label end = {};
  Label *outer = generate_chain_begin(generator, &end);
  generate_value(generator, chain->operand);
  generate_chain_end(generator, outer, OP_LdaUndefined);
}

static void generate_suspension(Generator *generator, const Unary *unary) {
  if (unary->operand)
    generate_value(generator, unary->operand);
  else
    EMIT(LdaUndefined);
  builder_expression_position(generator->builder, unary->node.position);
  if (unary->node.kind == NODE_AWAIT)
    generate_await(generator);
  else if (unary->node.kind == NODE_YIELD)
    generate_yield(generator);
  else
    generate_yield_star(generator);
}

static void generate_sequence(Generator *generator, const Sequence *sequence, bool needs_value) {
  for (uint32_t index = 0; index < sequence->expressions.count; index++) {
    if (needs_value && index + 1 == sequence->expressions.count)
      generate_value(generator, sequence->expressions.items[index]);
    else
      generate_effect(generator, sequence->expressions.items[index]);
  }
}

static void generate_bigint(Generator *generator, const StringLiteral *literal) {
  EMIT(LdaConstant,
       builder_pool_index(generator->builder, (Constant){CONSTANT_BIGINT, .text = literal->value->text}));
}

// Leaves the value in the accumulator, and the temporaries of the operands in use.
static void generate_expression(Generator *generator, const Node *node, bool needs_value) {
  if (!generator_has_stack(generator)) return;
  const void *any = node;
  switch (node->kind) {
  case NODE_NUMBER: builder_load_number(generator->builder, ((const NumberLiteral *)node)->value); break;
  case NODE_STRING: generate_string(generator, ((const StringLiteral *)node)->value->text); break;
  case NODE_BIGINT: generate_bigint(generator, any); break;
  case NODE_NULL: EMIT(LdaNull); break;
  case NODE_TRUE: EMIT(LdaTrue); break;
  case NODE_FALSE: EMIT(LdaFalse); break;
  case NODE_ELISION: EMIT(LdaTheHole); break;
  case NODE_REGEXP: generate_regexp(generator, any); break;
  case NODE_TEMPLATE: generate_template(generator, any); break;
  case NODE_TEMPLATE_OBJECT: generate_template_object(generator, any); break;
  case NODE_ARRAY: generate_array(generator, &((const ArrayLiteral *)node)->elements); break;
  case NODE_OBJECT: generate_object(generator, any); break;
  case NODE_FUNCTION: generate_closure(generator, any); break;
  case NODE_CLASS: generate_class(generator, any, NO_REGISTER); break;
  case NODE_IDENTIFIER:
  case NODE_THIS:
  case NODE_NEW_TARGET:
  case NODE_MEMBER:
  case NODE_PRIVATE_MEMBER:
  case NODE_SUPER_MEMBER: generate_reference(generator, node, USE_READ); break;
  case NODE_PRIVATE_NAME: generate_private_symbol(generator, any); break;
  case NODE_IMPORT_META: CALL_RUNTIME(ImportMeta, IN_REGISTER(REGISTER_CLOSURE)); break;
  case NODE_OPTIONAL_CHAIN: generate_optional_chain(generator, any); break;
  case NODE_CALL: generate_call(generator, any); break;
  case NODE_NEW: generate_new(generator, any); break;
  case NODE_SUPER_CALL: generate_super_call(generator, any); break;
  case NODE_IMPORT_CALL: generate_import_call(generator, any); break;
  case NODE_NATIVE_CALL: generate_native_call(generator, any); break;
  case NODE_UNARY: generate_unary(generator, any); break;
  case NODE_UPDATE: generate_update(generator, any, needs_value); break;
  case NODE_BINARY: generate_binary(generator, any); break;
  case NODE_LOGICAL: generate_logical(generator, any); break;
  case NODE_SEQUENCE: generate_sequence(generator, any, needs_value); break;
  case NODE_CONDITIONAL: generate_conditional(generator, any); break;
  case NODE_ASSIGNMENT: generate_assignment(generator, any); break;
  case NODE_YIELD:
  case NODE_YIELD_STAR:
  case NODE_AWAIT: generate_suspension(generator, any); break;
  default: UNREACHABLE("not an expression");
  }
}

void generate_value(Generator *generator, const Node *node) {
  uint32_t mark = builder_mark(generator->builder);
  generate_expression(generator, node, true);
  builder_release(generator->builder, mark);
}

void generate_effect(Generator *generator, const Node *node) {
  if (node->kind <= NODE_FALSE) return;
  uint32_t mark = builder_mark(generator->builder);
  generate_expression(generator, node, false);
  builder_release(generator->builder, mark);
}

void generate_into(Generator *generator, const Node *node, int32_t destination) {
  generate_value(generator, node);
  EMIT(Star, destination);
}

// The register of a variable that nothing can change once it has been read.
static int32_t stable_register(const Node *node) {
  const Identifier *identifier = (const Identifier *)node;
  if (node->kind == NODE_THIS) return generator_register_of(identifier->variable);
  if (node->kind != NODE_IDENTIFIER || identifier->dynamic || identifier->variable->is_assigned)
    return NO_REGISTER;
  return generator_register_of(identifier->variable);
}

int32_t generate_operand(Generator *generator, const Node *node) {
  uint32_t mark = builder_mark(generator->builder);
  generate_expression(generator, node, true);
  int32_t result = stable_register(node);
  if (!result) result = generate_save(generator);
  builder_release_except(generator->builder, mark, result);
  return result;
}
