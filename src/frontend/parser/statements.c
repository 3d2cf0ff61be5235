// Statements other than loops and jumps.
#include "frontend/parser/parser.h"

// Resolving a name can cost a step for each scope around it.
enum { DEEPEST_SCOPE = 4096 };

void parse_semicolon(Parser *parser) {
  if (accept(parser, TOKEN_SEMICOLON) || at_statement_end(parser)) return;
  const Lexer *lexer = &parser->lexer;
  Text previous = {lexer->source + lexer->previous_start, lexer->previous_end - lexer->previous_start, false};
  if (text_equals(previous, TEXT("await")) && !(parser->syntax & SYNTAX_AWAIT))
    parser_fail(parser, lexer->previous_start,
                "await is only valid in async functions and the top level bodies of modules");
  parser_fail_unexpected(parser);
}

// Block: { StatementListItem* }
Block *parse_block(Parser *parser, ScopeKind kind) {
  Block *block = NEW_NODE(parser, Block, NODE_BLOCK, position_of_token(parser));
  expect(parser, TOKEN_LEFT_BRACE);
  scope_open(&parser->analysis, kind, block->node.position);
  while (!accept(parser, TOKEN_RIGHT_BRACE))
    append_node(parser, &block->statements, parse_statement_list_item(parser));
  block->scope = scope_close(&parser->analysis);
  return block;
}

Node *parse_condition(Parser *parser) {
  expect(parser, TOKEN_LEFT_PAREN);
  Node *condition = parse_expression(parser, 0);
  expect(parser, TOKEN_RIGHT_PAREN);
  return condition;
}

[[noreturn]] static void fail_misplaced_function(Parser *parser) {
  if (current(parser) == TOKEN_ASYNC)
    parser_fail_here(parser, "Async functions can only be declared at the top level or inside a block.");
  if (is_strict(parser))
    parser_fail_here(parser,
                     "In strict mode code, functions can only be declared at top level or inside a block.");
  if (peek(parser).kind == TOKEN_STAR)
    parser_fail_here(parser, "Generators can only be declared at the top level or inside a block.");
  parser_fail_here(parser, "In non-strict mode code, functions can only be declared at top level, inside a "
                           "block, or as the body of an if statement.");
}

// Annex B lets a plain function in sloppy code follow a label, or be a branch of an `if`.
static Node *parse_lone_function(Parser *parser) {
  if (is_strict(parser) || peek(parser).kind == TOKEN_STAR) fail_misplaced_function(parser);
  return parse_function_declaration(parser, NULL, NULL);
}

static Node *parse_branch(Parser *parser) {
  if (current(parser) != TOKEN_FUNCTION) return parse_statement(parser);
  Block *block = NEW_NODE(parser, Block, NODE_BLOCK, position_of_token(parser));
  scope_open(&parser->analysis, SCOPE_BLOCK, block->node.position);
  append_node(parser, &block->statements, parse_lone_function(parser));
  block->scope = scope_close(&parser->analysis);
  return &block->node;
}

// IfStatement: if ( Expression ) Statement (else Statement)?
static Node *parse_if(Parser *parser) {
  Node *first = NULL;
  // A chain of `else if` takes no stack.
  for (Node **link = &first;;) {
    Conditional *statement = NEW_NODE(parser, Conditional, NODE_IF, position_of_token(parser));
    *link = &statement->node;
    link = &statement->otherwise;
    advance(parser);
    statement->condition = parse_condition(parser);
    statement->then = parse_branch(parser);
    if (!accept(parser, TOKEN_ELSE)) return first;
    if (current(parser) == TOKEN_IF) continue;
    statement->otherwise = parse_branch(parser);
    return first;
  }
}

// CaseClause: (case Expression | default) : StatementListItem*
static SwitchCase parse_case(Parser *parser, bool *has_default) {
  SwitchCase clause = {.position = position_of_token(parser)};
  if (accept(parser, TOKEN_CASE)) {
    clause.test = parse_expression(parser, 0);
  } else {
    expect(parser, TOKEN_DEFAULT);
    if (*has_default)
      parser_fail(parser, clause.position, "More than one default clause in switch statement");
    *has_default = true;
  }
  expect(parser, TOKEN_COLON);
  while (current(parser) != TOKEN_CASE && current(parser) != TOKEN_DEFAULT &&
         current(parser) != TOKEN_RIGHT_BRACE)
    append_node(parser, &clause.statements, parse_statement_list_item(parser));
  return clause;
}

// SwitchStatement: switch ( Expression ) { CaseClause* }
static NEVER_INLINE Node *parse_switch(Parser *parser) {
  Switch *statement = NEW_NODE(parser, Switch, NODE_SWITCH, position_of_token(parser));
  advance(parser);
  statement->subject = parse_condition(parser);
  scope_open(&parser->analysis, SCOPE_SWITCH, position_of_token(parser));
  expect(parser, TOKEN_LEFT_BRACE);
  JumpTarget target = {parser->targets, &statement->node};
  parser->targets = &target;
  for (bool has_default = false; !accept(parser, TOKEN_RIGHT_BRACE);) {
    SwitchCase clause = parse_case(parser, &has_default);
    if (!parser->is_checking) VECTOR_PUSH_IN(parser->arena, &statement->cases, clause);
  }
  parser->targets = target.outer;
  statement->scope = scope_close(&parser->analysis);
  return &statement->node;
}

// Catch: catch (( target ))? Block
static void parse_catch(Parser *parser, Try *statement) {
  scope_open(&parser->analysis, SCOPE_CATCH, parser->lexer.previous_start);
  if (accept(parser, TOKEN_LEFT_PAREN)) {
    Binder binder = {token_is_identifier(current(parser)) ? MODE_CATCH : MODE_LET};
    statement->parameter = parse_binding_target(parser, &binder);
    if (binder.mode == MODE_LET) parser_mark_initialized(parser, 0);
    expect(parser, TOKEN_RIGHT_PAREN);
  }
  statement->handler = parse_block(parser, SCOPE_BLOCK);
  statement->catch_scope = scope_close(&parser->analysis);
}

// TryStatement: try Block Catch? (finally Block)?
static NEVER_INLINE Node *parse_try(Parser *parser) {
  Try *statement = NEW_NODE(parser, Try, NODE_TRY, position_of_token(parser));
  advance(parser);
  statement->block = parse_block(parser, SCOPE_BLOCK);
  if (accept(parser, TOKEN_CATCH)) parse_catch(parser, statement);
  if (accept(parser, TOKEN_FINALLY))
    statement->finalizer = parse_block(parser, SCOPE_BLOCK);
  else if (!statement->handler)
    parser_fail_here(parser, "Missing catch or finally after try");
  return &statement->node;
}

// WithStatement: with ( Expression ) Statement
static NEVER_INLINE Node *parse_with(Parser *parser) {
  if (is_strict(parser)) parser_fail_here(parser, "Strict mode code may not include a with statement");
  Analysis *analysis = &parser->analysis;
  With *statement = NEW_NODE(parser, With, NODE_WITH, position_of_token(parser));
  advance(parser);
  statement->object = parse_condition(parser);
  Scope *scope = scope_open(analysis, SCOPE_WITH, position_of_token(parser));
  scope->dynamic_object = scope_add(analysis, scope, word(parser, TOKEN_OBJECT_VARIABLE), MODE_SYNTHETIC);
  analysis->tree->has_dynamic_scope = true;
  statement->body = parse_statement(parser);
  statement->scope = scope_close(analysis);
  return &statement->node;
}

// return Expression? ; | throw Expression ;
static Node *parse_return_or_throw(Parser *parser, NodeKind kind) {
  ExpressionStatement *statement = NEW_NODE(parser, ExpressionStatement, kind, position_of_token(parser));
  if (kind == NODE_RETURN && !(parser->syntax & SYNTAX_RETURN))
    parser_fail_here(parser, "Illegal return statement");
  advance(parser);
  if (kind == NODE_THROW && parser->lexer.token.after_newline)
    parser_fail(parser, statement->node.position, "Illegal newline after throw");
  if (kind == NODE_THROW || !at_statement_end(parser)) statement->expression = parse_expression(parser, 0);
  parse_semicolon(parser);
  return &statement->node;
}

static Node *parse_statement_in(Parser *parser, bool in_list);

// LabelledStatement: Identifier : Statement, where the identifier has been taken for a reference.
static NEVER_INLINE Node *parse_labeled(Parser *parser, const Identifier *label, bool in_list) {
  parser->analysis.references.count--;
  for (const JumpTarget *other = parser->targets; other; other = other->outer)
    if (other->label == label->name)
      parser_fail_with_name(parser, label->node.position, "Label '%s' has already been declared",
                            label->name);
  advance(parser);
  Labeled *statement = NEW_NODE(parser, Labeled, NODE_LABELED, label->node.position);
  JumpTarget target = {parser->targets, &statement->node, label->name, position_of_token(parser)};
  parser->targets = &target;
  statement->body = in_list && current(parser) == TOKEN_FUNCTION ? parse_lone_function(parser)
                                                                 : parse_statement_in(parser, in_list);
  parser->targets = target.outer;
  return &statement->node;
}

static Node *parse_expression_statement(Parser *parser, bool in_list) {
  uint32_t start = position_of_token(parser);
  Node *expression = parse_expression(parser, 0);
  if (current(parser) == TOKEN_COLON && expression->kind == NODE_IDENTIFIER && !expression->is_parenthesized)
    return parse_labeled(parser, (Identifier *)expression, in_list);
  ExpressionStatement *statement = NEW_NODE(parser, ExpressionStatement, NODE_EXPRESSION_STATEMENT, start);
  statement->expression = expression;
  parse_semicolon(parser);
  return &statement->node;
}

Node *parse_declaration_statement(Parser *parser, DeclarationKind kind, bool is_exported) {
  Declaration *declaration = parse_declaration(parser, kind, false, is_exported);
  parse_semicolon(parser);
  return &declaration->node;
}

// Where no declaration can be, `let` may still be an identifier that ends its line.
static void check_lone_let(Parser *parser) {
  DeclarationKind kind;
  Token next = peek(parser);
  if (parser_at_declaration(parser, false, &kind) && (next.kind == TOKEN_LEFT_BRACKET || !next.after_newline))
    parser_fail_here(parser, "Lexical declaration cannot appear in a single-statement context");
}

// `in_list` says that only labels come between it and a list of statements.
static Node *parse_statement_in(Parser *parser, bool in_list) {
  check_stack(parser);
  if (UNLIKELY(parser->analysis.scope->depth > DEEPEST_SCOPE)) parser_fail_stack(parser);
  uint32_t start = position_of_token(parser);
  switch (current(parser)) {
  case TOKEN_LEFT_BRACE: return &parse_block(parser, SCOPE_BLOCK)->node;
  case TOKEN_SEMICOLON: advance(parser); return NEW_NODE(parser, Node, NODE_EMPTY, start);
  case TOKEN_VAR: return parse_declaration_statement(parser, DECLARATION_VAR, false);
  case TOKEN_IF: return parse_if(parser);
  case TOKEN_DO: return parse_do_while(parser);
  case TOKEN_WHILE: return parse_while(parser);
  case TOKEN_FOR: return parse_for(parser);
  case TOKEN_SWITCH: return parse_switch(parser);
  case TOKEN_BREAK:
  case TOKEN_CONTINUE: return parse_jump(parser);
  case TOKEN_RETURN: return parse_return_or_throw(parser, NODE_RETURN);
  case TOKEN_THROW: return parse_return_or_throw(parser, NODE_THROW);
  case TOKEN_TRY: return parse_try(parser);
  case TOKEN_WITH: return parse_with(parser);
  case TOKEN_DEBUGGER:
    advance(parser);
    parse_semicolon(parser);
    return NEW_NODE(parser, Node, NODE_DEBUGGER, start);
  case TOKEN_CLASS: parser_fail_unexpected(parser);
  case TOKEN_FUNCTION:
  case TOKEN_ASYNC:
    if (parser_at_function(parser)) fail_misplaced_function(parser);
    break;
  case TOKEN_LET: check_lone_let(parser); break;
  default: break;
  }
  return parse_expression_statement(parser, in_list);
}

Node *parse_statement(Parser *parser) {
  return parse_statement_in(parser, false);
}

// StatementListItem: Statement | Declaration
Node *parse_statement_list_item(Parser *parser) {
  DeclarationKind kind;
  switch (current(parser)) {
  case TOKEN_CLASS: return parse_class_declaration(parser, NULL, NULL);
  case TOKEN_FUNCTION:
  case TOKEN_ASYNC:
    if (parser_at_function(parser)) return parse_function_declaration(parser, NULL, NULL);
    break;
  case TOKEN_CONST:
  case TOKEN_LET:
  case TOKEN_USING:
  case TOKEN_AWAIT:
    if (parser_at_declaration(parser, false, &kind)) return parse_declaration_statement(parser, kind, false);
    break;
  default: break;
  }
  return parse_statement_in(parser, true);
}
