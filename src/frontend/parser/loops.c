// Loops, `break` and `continue`.
#include "frontend/parser/parser.h"

static bool is_loop(const Node *node) {
  return node->kind >= NODE_DO_WHILE && node->kind <= NODE_FOR_OF;
}

static Node *parse_loop_body(Parser *parser, Node *loop) {
  // The labels right before a loop are the loop's.
  uint32_t start = loop->position;
  for (JumpTarget *label = parser->targets; label && label->label && label->body_start == start;
       label = label->outer) {
    start = label->node->position;
    label->node = loop;
  }
  JumpTarget target = {parser->targets, loop};
  parser->targets = &target;
  Node *body = parse_statement(parser);
  parser->targets = target.outer;
  return body;
}

// do Statement while ( Expression ) ;?
Node *parse_do_while(Parser *parser) {
  Loop *loop = NEW_NODE(parser, Loop, NODE_DO_WHILE, position_of_token(parser));
  advance(parser);
  loop->body = parse_loop_body(parser, &loop->node);
  expect(parser, TOKEN_WHILE);
  loop->condition = parse_condition(parser);
  accept(parser, TOKEN_SEMICOLON);
  return &loop->node;
}

// while ( Expression ) Statement
Node *parse_while(Parser *parser) {
  Loop *loop = NEW_NODE(parser, Loop, NODE_WHILE, position_of_token(parser));
  advance(parser);
  loop->condition = parse_condition(parser);
  loop->body = parse_loop_body(parser, &loop->node);
  return &loop->node;
}

// What comes before the first `;`, `in` or `of`.
typedef struct ForHead {
  uint32_t start; // Of the statement.
  uint32_t initial_start;
  uint32_t var_count; // How many variables the scope of vars had before.
  bool is_await;
  bool has_scope;
  Declaration *declaration;
  Node *expression;
} ForHead;

// ; Expression? ; Expression? ) Statement
static Node *parse_plain_for(Parser *parser, const ForHead *head) {
  Loop *loop = NEW_NODE(parser, Loop, NODE_FOR, head->start);
  check_pattern_only(parser);
  if (head->declaration) loop->initial = &head->declaration->node;
  if (head->expression) {
    ExpressionStatement *initial =
        NEW_NODE(parser, ExpressionStatement, NODE_EXPRESSION_STATEMENT, head->initial_start);
    initial->expression = head->expression;
    loop->initial = &initial->node;
  }
  expect(parser, TOKEN_SEMICOLON);
  if (current(parser) != TOKEN_SEMICOLON) loop->condition = parse_expression(parser, 0);
  expect(parser, TOKEN_SEMICOLON);
  if (current(parser) != TOKEN_RIGHT_PAREN) loop->next = parse_expression(parser, 0);
  expect(parser, TOKEN_RIGHT_PAREN);
  loop->body = parse_loop_body(parser, &loop->node);
  if (head->has_scope) loop->scope = scope_close(&parser->analysis);
  return &loop->node;
}

static Node *declared_target(Parser *parser, const ForHead *head, bool is_in) {
  const char *loop = is_in ? "for-in" : head->is_await ? "for-await-of" : "for-of";
  const Declaration *declaration = head->declaration;
  const Declarator *declarator = &declaration->declarators.items[0];
  uint32_t position = declarator->target->position;
  if (declaration->declarators.count > 1)
    parser_fail(
        parser, position,
        arena_format(parser->arena, "Invalid left-hand side in %s loop: Must have a single binding.", loop));
  bool allows_value = is_in && !is_strict(parser) && declaration->kind == DECLARATION_VAR &&
                      declarator->target->kind == NODE_IDENTIFIER;
  if (declarator->value && !allows_value)
    parser_fail(
        parser, position,
        arena_format(parser->arena, "%s loop variable declaration may not have an initializer.", loop));
  if (is_in && declaration->kind >= DECLARATION_USING)
    parser_fail(parser, declaration->node.position, "Invalid 'using' in for-in loop");
  return declarator->target;
}

// It takes its register before the vars that the loop declares.
static Variable *declare_temporary(Parser *parser, const ForHead *head) {
  Scope *scope = scope_of_vars(&parser->analysis);
  Variable *temporary = scope_add(&parser->analysis, scope, word(parser, TOKEN_FOR_VARIABLE), MODE_SYNTHETIC);
  // Many share this name, and nothing looks it up.
  temporary->name->binding = temporary->shadowed = NULL;
  Variable **place = scope->variables.items + head->var_count;
  memmove((void *)(place + 1), (void *)place,
          (scope->variables.count - 1 - head->var_count) * sizeof(Variable *));
  return *place = temporary;
}

// (in Expression | of AssignmentExpression) ) Statement
static Node *parse_for_each(Parser *parser, const ForHead *head) {
  bool is_in = current(parser) == TOKEN_IN;
  ForEach *loop = NEW_NODE(parser, ForEach, is_in ? NODE_FOR_IN : NODE_FOR_OF, head->start);
  loop->is_await = head->is_await;
  loop->declaration = head->declaration;
  if (head->declaration) {
    loop->target = declared_target(parser, head, is_in);
    loop->target_position = loop->target->position;
    if (is_in) loop->temporary = declare_temporary(parser, head);
  } else {
    loop->target = head->expression;
    loop->target_position = head->initial_start;
    parser_make_target(parser, loop->target, head->initial_start, "Invalid left-hand side in for-loop");
    check_pattern_only(parser);
  }
  advance(parser);
  loop->subject = is_in ? parse_expression(parser, 0) : parse_assignment(parser, 0);
  expect(parser, TOKEN_RIGHT_PAREN);
  if (head->has_scope) parser_mark_initialized(parser, 0);
  loop->body = parse_loop_body(parser, &loop->node);
  if (head->has_scope) loop->scope = scope_close(&parser->analysis);
  return &loop->node;
}

static Node *parse_for_expression(Parser *parser, const ForHead *head) {
  TokenKind first = current(parser);
  if (first == TOKEN_ASYNC && !head->is_await) {
    Token next = peek(parser);
    if (next.kind == TOKEN_OF && lexer_peek(&parser->lexer, &next).kind != TOKEN_ARROW)
      parser_fail_here(parser, "The left-hand side of a for-of loop may not be 'async'.");
  }
  Node *expression =
      head->is_await ? parse_left_hand_side(parser) : parse_expression(parser, NO_IN | MAY_BE_PATTERN);
  if (first == TOKEN_LET && current(parser) == TOKEN_OF)
    parser_fail(parser, head->initial_start, "The left-hand side of a for-of loop may not start with 'let'.");
  return expression;
}

// for await? ( (declaration | Expression)? ...
Node *parse_for(Parser *parser) {
  ForHead head = {position_of_token(parser), .var_count = scope_of_vars(&parser->analysis)->variables.count};
  advance(parser);
  head.is_await = current(parser) == TOKEN_AWAIT && (parser->syntax & SYNTAX_AWAIT);
  if (head.is_await) parse_await_keyword(parser);
  expect(parser, TOKEN_LEFT_PAREN);
  head.initial_start = position_of_token(parser);
  DeclarationKind kind;
  if (parser_at_declaration(parser, true, &kind)) {
    head.has_scope = kind != DECLARATION_VAR;
    if (head.has_scope) scope_open(&parser->analysis, SCOPE_BLOCK, head.start);
    head.declaration = parse_declaration(parser, kind, true, false);
  } else if (current(parser) != TOKEN_SEMICOLON) {
    head.expression = parse_for_expression(parser, &head);
  }
  if (head.is_await && current(parser) != TOKEN_OF) parser_fail_unexpected(parser);
  return current(parser) == TOKEN_IN || current(parser) == TOKEN_OF ? parse_for_each(parser, &head)
                                                                    : parse_plain_for(parser, &head);
}

static Node *find_labeled(Parser *parser, NodeKind kind) {
  uint32_t position = position_of_token(parser);
  const Name *label = parse_identifier(parser, false);
  const JumpTarget *target = parser->targets;
  while (target && target->label != label) target = target->outer;
  if (!target) parser_fail_with_name(parser, position, "Undefined label '%s'", label);
  if (kind == NODE_CONTINUE && !is_loop(target->node))
    parser_fail_with_name(parser, position,
                          "Illegal continue statement: '%s' does not denote an iteration statement", label);
  return target->node;
}

static Node *find_innermost(Parser *parser, const Node *jump) {
  for (const JumpTarget *target = parser->targets; target; target = target->outer)
    if (!target->label && (jump->kind == NODE_BREAK || is_loop(target->node))) return target->node;
  parser_fail(parser, jump->position,
              jump->kind == NODE_BREAK ? "Illegal break statement"
                                       : "Illegal continue statement: no surrounding iteration statement");
}

// (break | continue) Identifier? ;
Node *parse_jump(Parser *parser) {
  NodeKind kind = current(parser) == TOKEN_BREAK ? NODE_BREAK : NODE_CONTINUE;
  Jump *jump = NEW_NODE(parser, Jump, kind, position_of_token(parser));
  advance(parser);
  jump->target = at_statement_end(parser) ? find_innermost(parser, &jump->node) : find_labeled(parser, kind);
  parse_semicolon(parser);
  return &jump->node;
}
