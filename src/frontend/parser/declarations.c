// var, let, const and using.
#include "frontend/parser/parser.h"

// `using` is followed on its line by a name. In a `for`, `using of` is a loop unless `of` gets a value.
static bool starts_using(Parser *parser, const Token *using, bool may_be_target) {
  Token name = lexer_peek(&parser->lexer, using);
  if (!token_is_identifier(name.kind) || name.after_newline) return false;
  return !may_be_target || name.kind != TOKEN_OF || lexer_peek(&parser->lexer, &name).kind == TOKEN_ASSIGN;
}

bool parser_at_declaration(Parser *parser, bool in_for, DeclarationKind *kind) {
  switch (current(parser)) {
  case TOKEN_VAR: *kind = DECLARATION_VAR; return true;
  case TOKEN_CONST: *kind = DECLARATION_CONST; return true;
  case TOKEN_LET: {
    *kind = DECLARATION_LET;
    TokenKind next = peek(parser).kind;
    return token_is_identifier(next) || next == TOKEN_LEFT_BRACKET || next == TOKEN_LEFT_BRACE;
  }
  case TOKEN_USING: *kind = DECLARATION_USING; return starts_using(parser, &parser->lexer.token, in_for);
  case TOKEN_AWAIT: {
    *kind = DECLARATION_AWAIT_USING;
    if (!(parser->syntax & SYNTAX_AWAIT)) return false;
    Token next = peek(parser);
    return next.kind == TOKEN_USING && !next.after_newline && starts_using(parser, &next, false);
  }
  default: return false;
  }
}

static void note_using(Parser *parser, DeclarationKind kind) {
  Scope *scope = parser->analysis.scope;
  if (scope->kind == SCOPE_SCRIPT || scope->kind == SCOPE_EVAL)
    parser_fail_here(parser, "Using declarations are not allowed at the top level of a script");
  if (scope->kind == SCOPE_SWITCH)
    parser_fail_here(parser, "Using declarations are not allowed directly in a case clause");
  scope->has_using = true;
  if (kind != DECLARATION_AWAIT_USING) return;
  scope->has_await_using = true;
  parse_await_keyword(parser);
}

static void check_missing_value(Parser *parser, DeclarationKind kind, Node *target) {
  if (target->kind != NODE_IDENTIFIER)
    parser_fail(parser, target->position, "Missing initializer in destructuring declaration");
  if (kind == DECLARATION_CONST)
    parser_fail(parser, target->position, "Missing initializer in const declaration");
  if (kind >= DECLARATION_USING)
    parser_fail(parser, target->position, "Missing initializer in using declaration");
  ((Identifier *)target)->flags &= ~IDENTIFIER_ASSIGNED;
}

// target (= AssignmentExpression)?
static Declarator parse_declarator(Parser *parser, DeclarationKind kind, Binder *binder, bool in_for) {
  uint32_t first = parser->analysis.scope->variables.count;
  if (kind >= DECLARATION_USING && !token_is_identifier(current(parser))) parser_fail_unexpected(parser);
  Declarator declarator = {.position = position_of_token(parser)};
  declarator.target = parse_binding_target(parser, binder);
  if (accept(parser, TOKEN_ASSIGN)) {
    declarator.position = position_of_token(parser);
    declarator.value = parse_assignment(parser, in_for ? NO_IN : 0);
    parser_name_value(parser, declarator.target, declarator.value);
  } else if (!in_for || (current(parser) != TOKEN_IN && current(parser) != TOKEN_OF)) {
    check_missing_value(parser, kind, declarator.target);
  }
  if (kind != DECLARATION_VAR) parser_mark_initialized(parser, first);
  return declarator;
}

// (var | let | const | await? using) declarator (, declarator)*
Declaration *parse_declaration(Parser *parser, DeclarationKind kind, bool in_for, bool is_exported) {
  Declaration *declaration = NEW_NODE(parser, Declaration, NODE_DECLARATION, position_of_token(parser));
  declaration->kind = kind;
  if (kind >= DECLARATION_USING) note_using(parser, kind);
  advance(parser);
  Binder binder = {kind == DECLARATION_VAR   ? MODE_VAR
                   : kind == DECLARATION_LET ? MODE_LET
                                             : MODE_CONST,
                   is_exported};
  do {
    Declarator declarator = parse_declarator(parser, kind, &binder, in_for);
    if (in_for || !parser->is_checking) VECTOR_PUSH_IN(parser->arena, &declaration->declarators, declarator);
  } while (accept(parser, TOKEN_COMMA));
  return declaration;
}

Node *parser_new_initialization(Parser *parser, Variable *variable, Node *value, uint32_t position) {
  Declaration *declaration = NEW_NODE(parser, Declaration, NODE_DECLARATION, position);
  declaration->kind = DECLARATION_LET;
  Declarator declarator = {new_binding(parser, NODE_IDENTIFIER, variable, position), value, position};
  VECTOR_PUSH_IN(parser->arena, &declaration->declarators, declarator);
  variable->initialized_at = parser->lexer.previous_end;
  return &declaration->node;
}
