// Statements by kind. A script or an eval also keeps its completion value in a register.
#include "frontend/generator/state.h"

void generate_statement_position(Generator *generator, const Node *expression, uint32_t position) {
  // A call has a position of its own, and the statement's would usually cost a Nop to carry.
  if (expression->kind == NODE_ASSIGNMENT) expression = ((const Assignment *)expression)->value;
  if (expression->kind >= NODE_CALL && expression->kind <= NODE_SUPER_CALL)
    builder_expression_position(generator->builder, position);
  else
    builder_statement_position(generator->builder, position);
}

static void reset_completion(Generator *generator) {
  if (!generator->completion) return;
  EMIT(LdaUndefined);
  EMIT(Star, generator->completion);
}

static void generate_expression_statement(Generator *generator, const ExpressionStatement *statement) {
  generate_statement_position(generator, statement->expression, statement->node.position);
  if (generator->completion)
    generate_into(generator, statement->expression, generator->completion);
  else
    generate_effect(generator, statement->expression);
}

static void generate_declarator(Generator *generator, DeclarationKind kind, const Declarator *declarator) {
  const Node *value = declarator->value;
  if (!value) {
    if (kind == DECLARATION_VAR) return;
    builder_statement_position(generator->builder, declarator->position);
    EMIT(LdaUndefined);
    generate_late_store(generator, declarator->target, USE_INITIALIZE);
    return;
  }
  generate_statement_position(generator, value, value->position);
  if (kind >= DECLARATION_USING) {
    generate_value(generator, value);
    generate_resource(generator, kind);
    generate_late_store(generator, declarator->target, USE_INITIALIZE);
  } else {
    generate_plain_assignment(generator, declarator->target, value,
                              kind == DECLARATION_VAR ? USE_WRITE : USE_INITIALIZE, value->position);
  }
}

void generate_declaration(Generator *generator, const Declaration *declaration) {
  VECTOR_FOR_EACH (declarator, &declaration->declarators) {
    uint32_t mark = builder_mark(generator->builder);
    generate_declarator(generator, declaration->kind, declarator);
    builder_release(generator->builder, mark);
  }
}

void generate_scope_statements(Generator *generator, const Scope *scope, const NodeList *statements) {
  uint32_t resources = 0;
  if (scope && scope->has_using) {
    VECTOR_FOR_EACH (statement, statements) resources += generator_count_resources(*statement);
  }
  Disposal disposal;
  generate_disposal_begin(generator, &disposal, resources);
  VECTOR_FOR_EACH (statement, statements) generate_statement(generator, *statement);
  generate_disposal_end(generator, &disposal);
}

// A break to `label` arrives before the block's scope is left.
static void generate_block(Generator *generator, const Block *block, const Labeled *label) {
  generate_enter_scope(generator, block->scope);
  Control control;
  if (label)
    generator_push_target(generator, &control, COMMAND_BREAK, &label->node);
  else
    generator_push_control(generator, &control, CONTROL_BLOCK);
  generate_scope_statements(generator, block->scope, &block->statements);
  generate_control_end(generator);
  generate_leave_scope(generator, block->scope);
}

static void generate_labeled(Generator *generator, const Labeled *statement) {
  if (statement->body->kind == NODE_BLOCK) {
    generate_block(generator, (const Block *)statement->body, statement);
    return;
  }
  Control control;
  generator_push_target(generator, &control, COMMAND_BREAK, &statement->node);
  generate_statement(generator, statement->body);
  generate_control_end(generator);
}

static void generate_if(Generator *generator, const Conditional *statement) {
  generate_statement_position(generator, statement->condition, statement->node.position);
  Truth truth = generator_truth_of(statement->condition);
  if (truth) {
    const Node *taken = truth == TRUTH_TRUE ? statement->then : statement->otherwise;
    if (taken) generate_statement(generator, taken);
    return;
  }
  Label otherwise = {};
  Label done = {};
  generate_branch(generator, statement->condition, false, &otherwise);
  generate_statement(generator, statement->then);
  if (statement->otherwise) JUMP(Jump, &done);
  BIND(&otherwise);
  if (statement->otherwise) generate_statement(generator, statement->otherwise);
  BIND(&done);
}

static void generate_jump(Generator *generator, const Jump *jump) {
  builder_statement_position(generator->builder, jump->node.position);
  generate_command(generator, jump->node.kind == NODE_BREAK ? COMMAND_BREAK : COMMAND_CONTINUE, jump->target);
}

static void generate_return(Generator *generator, const ExpressionStatement *statement) {
  if (statement->expression) {
    generate_statement_position(generator, statement->expression, statement->node.position);
    generate_value(generator, statement->expression);
    if (generator_has_flag(generator, FUNCTION_ASYNC) && generator_has_flag(generator, FUNCTION_GENERATOR))
      generate_await(generator);
  } else {
    builder_statement_position(generator->builder, statement->node.position);
    EMIT(LdaUndefined);
  }
  generate_command(generator, COMMAND_RETURN, NULL);
}

static void generate_throw(Generator *generator, const ExpressionStatement *statement) {
  generate_statement_position(generator, statement->expression, statement->node.position);
  generate_value(generator, statement->expression);
  builder_expression_position(generator->builder, statement->node.position);
  EMIT(Throw);
}

static void generate_catch_clause(Generator *generator, const Try *statement) {
  int32_t exception = generate_save(generator);
  reset_completion(generator);
  generate_enter_scope(generator, statement->catch_scope);
  if (statement->parameter) generate_element_binding(generator, statement->parameter, exception);
  generate_statement(generator, &statement->handler->node);
  generate_leave_scope(generator, statement->catch_scope);
}

static void generate_try_catch(Generator *generator, const Try *statement) {
  uint32_t mark = builder_mark(generator->builder);
  Label done = {};
  uint32_t handler = builder_try_begin(generator->builder, generate_saved_context(generator));
  generate_statement(generator, &statement->block->node);
  builder_try_end(generator->builder, handler);
  JUMP(Jump, &done);
  builder_bind_handler(generator->builder, handler);
  generate_catch_clause(generator, statement);
  builder_release(generator->builder, mark);
  BIND(&done);
}

// A finally block that ends normally leaves the completion value as it found it.
static void generate_finalizer(Generator *generator, const Block *finalizer) {
  int32_t saved = NO_REGISTER;
  if (generator->completion) {
    EMIT(Ldar, generator->completion);
    saved = generate_save(generator);
    reset_completion(generator);
  }
  generate_statement(generator, &finalizer->node);
  if (saved) EMIT(Mov, saved, generator->completion);
}

static void generate_try(Generator *generator, const Try *statement) {
  Guard guard;
  if (statement->finalizer) generate_finally_begin(generator, &guard);
  if (statement->handler)
    generate_try_catch(generator, statement);
  else
    generate_statement(generator, &statement->block->node);
  if (!statement->finalizer) return;
  generate_finally_enter(generator, &guard);
  generate_finalizer(generator, statement->finalizer);
  generate_finally_leave(generator, &guard);
}

static void generate_with(Generator *generator, const With *statement) {
  builder_statement_position(generator->builder, statement->node.position);
  int32_t object = builder_temporary(generator->builder);
  generate_value(generator, statement->object);
  EMIT(ToObject, object);
  generate_enter_scope(generator, statement->scope);
  EMIT(Ldar, object);
  generate_variable_store(generator, statement->scope->dynamic_object);
  generate_statement(generator, statement->body);
  generate_leave_scope(generator, statement->scope);
}

// Whether the statement's completion value is undefined where its parts give none.
static bool has_completion_of_its_own(NodeKind kind) {
  return (kind >= NODE_IF && kind <= NODE_SWITCH) || kind == NODE_TRY || kind == NODE_WITH;
}

void generate_statement(Generator *generator, const Node *node) {
  if (!generator_has_stack(generator) || builder_is_unreachable(generator->builder)) return;
  uint32_t mark = builder_mark(generator->builder);
  if (has_completion_of_its_own(node->kind)) reset_completion(generator);
  const void *any = node;
  switch (node->kind) {
  case NODE_EMPTY:
  case NODE_DEBUGGER: break;
  case NODE_EXPRESSION_STATEMENT: generate_expression_statement(generator, any); break;
  case NODE_DECLARATION: generate_declaration(generator, any); break;
  case NODE_BLOCK_FUNCTION: generate_block_function(generator, any); break;
  case NODE_BLOCK: generate_block(generator, any, NULL); break;
  case NODE_IF: generate_if(generator, any); break;
  case NODE_DO_WHILE:
  case NODE_WHILE:
  case NODE_FOR: generate_loop(generator, any); break;
  case NODE_FOR_IN: generate_for_in(generator, any); break;
  case NODE_FOR_OF: generate_for_of(generator, any); break;
  case NODE_SWITCH: generate_switch(generator, any); break;
  case NODE_LABELED: generate_labeled(generator, any); break;
  case NODE_BREAK:
  case NODE_CONTINUE: generate_jump(generator, any); break;
  case NODE_RETURN: generate_return(generator, any); break;
  case NODE_THROW: generate_throw(generator, any); break;
  case NODE_TRY: generate_try(generator, any); break;
  case NODE_WITH: generate_with(generator, any); break;
  case NODE_INITIALIZE_FIELD: generate_field(generator, any); break;
  default: UNREACHABLE("not a statement");
  }
  builder_release(generator->builder, mark);
}
