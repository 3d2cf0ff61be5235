// Functions of every kind: their records, parameters and bodies.
#include "frontend/parser/parser.h"

enum { MOST_PARAMETERS = 65534 };

static uint16_t syntax_of_body(const Parser *parser, uint16_t flags) {
  uint16_t syntax = SYNTAX_RETURN | (flags & FUNCTION_GENERATOR ? SYNTAX_YIELD : 0);
  if (flags & FUNCTION_ASYNC) syntax |= SYNTAX_AWAIT | SYNTAX_AWAIT_RESERVED;
  return parser->script->script.kind == SCRIPT_MODULE ? syntax | SYNTAX_AWAIT_RESERVED : syntax;
}

static uint16_t syntax_of_parameters(const Parser *parser, const FunctionHead *head) {
  uint16_t syntax = syntax_of_body(parser, head->flags);
  // An arrow's parameters read as the code around them does.
  if (head->kind == FUNCTION_KIND_ARROW) return syntax | parser->syntax;
  syntax |= SYNTAX_NEW_TARGET | (parser->syntax & SYNTAX_STRICT);
  if (head->kind >= FUNCTION_KIND_METHOD) syntax |= SYNTAX_SUPER_PROPERTY;
  if (head->flags & FUNCTION_DERIVED) syntax |= SYNTAX_SUPER_CALL;
  return head->kind == FUNCTION_KIND_INITIALIZER ? (syntax & ~SYNTAX_RETURN) | SYNTAX_NO_ARGUMENTS : syntax;
}

FunctionRecord *parser_next_record(Parser *parser, const FunctionHead *head) {
  SourceScript *script = parser->script;
  if (!parser->is_first_pass) {
    FunctionRecord *record = script->records.items[parser->next_child];
    assert(record->kind == head->kind);
    parser->next_child = record->next_sibling;
    return record;
  }
  FunctionRecord *record = ARENA_NEW(&script->arena, FunctionRecord);
  record->function = (BytecodeFunction){
      .script = &script->script,
      .name = TEXT(""),
      .inferred_name = TEXT(""),
      .index = script->records.count,
      .parent = parser->analysis.record->function.index,
      .source_start = head->source_start,
      .source_end = head->source_start,
      .flags = head->flags | (is_strict(parser) ? FUNCTION_STRICT : 0),
  };
  record->kind = head->kind;
  record->forbids_in = head->forbids_in;
  record->syntax = syntax_of_parameters(parser, head);
  record->start = record->end = position_of_token(parser);
  record->created_at = head->source_start;
  record->own_name = head->own_name;
  VECTOR_PUSH(&script->records, record);
  return record;
}

void parser_enter_function(Parser *parser, FunctionRecord *record, FunctionTree *tree, ScopeKind kind) {
  *tree = (FunctionTree){&record->function, record->kind, record->start, record->end,
                         .has_simple_parameters = true};
  parser->analysis.tree = tree;
  parser->analysis.record = record;
  parser->syntax = record->syntax;
  parser->targets = NULL;
  tree->scope = scope_open(&parser->analysis, kind, position_of_token(parser));
}

OuterFunction parser_start_checking(Parser *parser, FunctionRecord *record, FunctionTree *tree) {
  check_stack(parser);
  OuterFunction outer = {parser->analysis.tree, parser->analysis.record, parser->targets,
                         *parser->arena,        parser->syntax,          parser->is_checking};
  parser->is_checking = true;
  parser_enter_function(parser, record, tree, SCOPE_FUNCTION);
  return outer;
}

FreeNames parser_finish_checking(Parser *parser, const OuterFunction *outer) {
  scope_close(&parser->analysis);
  FreeNames names = scope_take_free_names(&parser->analysis);
  arena_rewind(parser->arena, outer->arena);
  parser->analysis.tree = outer->tree;
  parser->analysis.record = outer->record;
  parser->targets = outer->targets;
  parser->syntax = outer->syntax;
  parser->is_checking = outer->is_checking;
  return names;
}

FunctionLiteral *parser_place_function(Parser *parser, FunctionRecord *record, bool uses_home) {
  Analysis *analysis = &parser->analysis;
  FunctionLiteral *literal = NEW_NODE(parser, FunctionLiteral, NODE_FUNCTION, record->function.source_start);
  literal->function = &record->function;
  literal->kind = record->kind;
  if (parser->is_checking) return literal;
  if (uses_home) {
    Scope *scope = scope_open(analysis, SCOPE_BLOCK, literal->node.position);
    Variable *home = scope_add(analysis, scope, word(parser, TOKEN_HOME_VARIABLE), MODE_SYNTHETIC);
    home->is_captured = home->needs_hole = true;
    literal->home_scope = scope_close(analysis);
  }
  VECTOR_PUSH(&analysis->inner_functions,
              (InnerFunction){record, uses_home ? literal->home_scope : analysis->scope});
  return literal;
}

FunctionLiteral *parse_function(Parser *parser, const FunctionHead *head) {
  FunctionRecord *record = parser_next_record(parser, head);
  if (parser->is_first_pass) {
    FunctionTree tree;
    OuterFunction outer = parser_start_checking(parser, record, &tree);
    parse_parameters_and_body(parser);
    record->end = record->function.source_end = parser->lexer.previous_end;
    record->free_names = parser_finish_checking(parser, &outer);
  } else {
    lexer_seek(&parser->lexer, record->end);
  }
  scope_refer_from_inner(&parser->analysis, &record->free_names);
  return parser_place_function(parser, record, record->free_names.uses_home);
}

static void add_parameter(Parser *parser, Node *parameter) {
  FunctionTree *tree = parser->analysis.tree;
  Node *target = parameter->kind == NODE_DEFAULT ? ((Assignment *)parameter)->target : parameter;
  if (target->kind == NODE_IDENTIFIER)
    ((Identifier *)target)->variable->parameter_index = (int32_t)tree->parameters.count;
  if (parameter->kind != NODE_IDENTIFIER) tree->has_simple_parameters = false;
  if (parser->is_first_pass && parameter->kind != NODE_DEFAULT &&
      tree->function->length == tree->parameters.count)
    tree->function->length++;
  VECTOR_PUSH_IN(parser->arena, &tree->parameters, parameter);
}

static void parse_rest_parameter(Parser *parser, Binder *binder) {
  FunctionTree *tree = parser->analysis.tree;
  tree->has_simple_parameters = false;
  tree->rest = parse_binding_target(parser, binder);
  if (current(parser) == TOKEN_ASSIGN)
    parser_fail_here(parser, "Rest parameter may not have a default initializer");
  if (current(parser) == TOKEN_COMMA)
    parser_fail_here(parser, "Rest parameter must be last formal parameter");
}

// FormalParameters: ( (BindingElement ,?)* (... target)? )
static void parse_parameter_list(Parser *parser, Binder *binder) {
  FunctionTree *tree = parser->analysis.tree;
  expect(parser, TOKEN_LEFT_PAREN);
  while (current(parser) != TOKEN_RIGHT_PAREN) {
    if (tree->parameters.count == MOST_PARAMETERS)
      parser_fail_here(parser, "Too many parameters in function definition (only 65534 allowed)");
    uint32_t first = tree->scope->variables.count;
    if (accept(parser, TOKEN_ELLIPSIS))
      parse_rest_parameter(parser, binder);
    else
      add_parameter(parser, parse_binding_element(parser, binder));
    parser_mark_initialized(parser, first);
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  if (current(parser) != TOKEN_RIGHT_PAREN) parser_fail_here(parser, "missing ) after formal parameters");
  advance(parser);
  // With no expression among them, nothing can see a parameter before it has its value.
  if (!binder->has_expressions)
    VECTOR_FOR_EACH (variable, &tree->scope->variables) (*variable)->initialized_at = 0;
}

// ArrowParameters: async? (BindingIdentifier | FormalParameters) =>
static void parse_arrow_parameters(Parser *parser, Binder *binder) {
  static const char malformed[] = "Malformed arrow function parameter list";
  FunctionTree *tree = parser->analysis.tree;
  uint32_t start = position_of_token(parser);
  if (tree->function->flags & FUNCTION_ASYNC) {
    advance(parser);
    if (parser->lexer.token.after_newline) parser_fail(parser, start, malformed);
  }
  tree->start = position_of_token(parser);
  if (current(parser) == TOKEN_LEFT_PAREN)
    parse_parameter_list(parser, binder);
  else if (token_is_identifier(current(parser)))
    add_parameter(parser, parse_binding_target(parser, binder));
  else
    parser_fail(parser, start, malformed);
  if (current(parser) != TOKEN_ARROW) parser_fail(parser, start, malformed);
  if (parser->lexer.token.after_newline) parser_fail_unexpected(parser);
  advance(parser);
}

static void check_accessor_parameters(Parser *parser, const FunctionTree *tree) {
  if (tree->kind == FUNCTION_KIND_GETTER && (tree->parameters.count || tree->rest))
    parser_fail(parser, tree->start, "Getter must not have any formal parameters.");
  if (tree->kind != FUNCTION_KIND_SETTER) return;
  if (tree->parameters.count + !!tree->rest != 1)
    parser_fail(parser, tree->start, "Setter must have exactly one formal parameter.");
  if (tree->rest) parser_fail(parser, tree->start, "Setter function argument must not be a rest parameter");
}

// The directive reaches back to what came before it.
static void become_strict(Parser *parser, uint32_t position, uint32_t body_start) {
  FunctionTree *tree = parser->analysis.tree;
  if (!tree->has_simple_parameters)
    parser_fail(parser, position,
                "Illegal 'use strict' directive in function with non-simple parameter list");
  parser->syntax |= SYNTAX_STRICT;
  tree->scope->flags &= ~SCOPE_SLOPPY;
  if (!parser->is_first_pass) return;
  tree->function->flags |= FUNCTION_STRICT;
  if (parser->legacy_escape.message && parser->legacy_escape.position >= body_start &&
      parser->legacy_escape.position < position)
    parser_fail(parser, parser->legacy_escape.position, parser->legacy_escape.message);
  VECTOR_FOR_EACH (parameter, &tree->parameters)
    parser_check_restricted_word(parser, ((Identifier *)*parameter)->name, (*parameter)->position, true);
}

static void parse_directives(Parser *parser) {
  static const char use_strict[] = "use strict";
  uint32_t body_start = position_of_token(parser);
  while (current(parser) == TOKEN_STRING) {
    Token token = parser->lexer.token;
    Node *statement = parse_statement(parser);
    append_node(parser, &parser->analysis.tree->statements, statement);
    if (((ExpressionStatement *)statement)->expression->kind != NODE_STRING) return;
    if (token.end - token.start == sizeof(use_strict) + 1 &&
        memcmp(parser->lexer.source + token.start + 1, use_strict, sizeof(use_strict) - 1) == 0)
      become_strict(parser, token.start, body_start);
  }
}

void parse_body_statements(Parser *parser, TokenKind end) {
  parse_directives(parser);
  bool is_module = parser->analysis.scope->kind == SCOPE_MODULE;
  NodeList *statements = &parser->analysis.tree->statements;
  while (current(parser) != end)
    append_node(parser, statements,
                is_module ? parse_module_item(parser) : parse_statement_list_item(parser));
}

// { statements }, or an arrow's AssignmentExpression.
static void parse_body(Parser *parser) {
  FunctionTree *tree = parser->analysis.tree;
  if (tree->kind == FUNCTION_KIND_ARROW && current(parser) != TOKEN_LEFT_BRACE) {
    ExpressionStatement *statement =
        NEW_NODE(parser, ExpressionStatement, NODE_RETURN, position_of_token(parser));
    statement->expression = parse_assignment(parser, parser->analysis.record->forbids_in ? NO_IN : 0);
    append_node(parser, &tree->statements, &statement->node);
    return;
  }
  expect(parser, TOKEN_LEFT_BRACE);
  parse_body_statements(parser, TOKEN_RIGHT_BRACE);
  advance(parser);
}

void parse_parameters_and_body(Parser *parser) {
  Analysis *analysis = &parser->analysis;
  FunctionTree *tree = analysis->tree;
  Binder binder = {MODE_PARAMETER};
  parser->syntax |= SYNTAX_PARAMETERS;
  if (tree->kind == FUNCTION_KIND_ARROW)
    parse_arrow_parameters(parser, &binder);
  else
    parse_parameter_list(parser, &binder);
  check_accessor_parameters(parser, tree);

  parser->syntax =
      (parser->syntax & (SYNTAX_STRICT | SYNTAX_INHERITED)) | syntax_of_body(parser, tree->function->flags);
  tree->scope->start = analysis->record->body_start = position_of_token(parser);
  if (binder.has_expressions) {
    tree->scope->flags |= SCOPE_ONLY_PARAMETERS;
    scope_open(analysis, SCOPE_BODY, position_of_token(parser));
  }
  parse_body(parser);
  if (binder.has_expressions) tree->body_scope = scope_close(analysis);

  bool allows_duplicates =
      tree->kind == FUNCTION_KIND_NORMAL && tree->has_simple_parameters && !is_strict(parser);
  if (binder.duplicate_parameter.message && !allows_duplicates)
    parser_fail(parser, binder.duplicate_parameter.position, binder.duplicate_parameter.message);
}

bool parser_at_function(Parser *parser) {
  if (current(parser) != TOKEN_ASYNC) return current(parser) == TOKEN_FUNCTION;
  Token next = peek(parser);
  return next.kind == TOKEN_FUNCTION && !next.after_newline;
}

// async? function *?
static FunctionHead parse_function_keywords(Parser *parser) {
  FunctionHead head = {FUNCTION_KIND_NORMAL, .source_start = position_of_token(parser)};
  if (accept(parser, TOKEN_ASYNC)) head.flags |= FUNCTION_ASYNC;
  advance(parser);
  if (accept(parser, TOKEN_STAR)) head.flags |= FUNCTION_GENERATOR;
  return head;
}

// A function's own "use strict" applies to its name too.
static FunctionLiteral *parse_named_function(Parser *parser, const FunctionHead *head, Name *name,
                                             uint32_t position) {
  FunctionLiteral *function = parse_function(parser, head);
  parser_name_function(parser, function, name);
  if (name->keyword && (function->function->flags & FUNCTION_STRICT)) {
    uint16_t syntax = parser->syntax;
    parser->syntax = SYNTAX_STRICT;
    parser_check_restricted_word(parser, name, position, true);
    parser->syntax = syntax;
  }
  return function;
}

// FunctionExpression: async? function *? BindingIdentifier? FormalParameters { FunctionBody }
Node *parse_function_expression(Parser *parser) {
  FunctionHead head = parse_function_keywords(parser);
  if (current(parser) == TOKEN_LEFT_PAREN) {
    FunctionLiteral *function = parse_function(parser, &head);
    function->is_anonymous = true;
    return &function->node;
  }
  uint32_t position = position_of_token(parser);
  uint16_t syntax = parser->syntax;
  parser->syntax = syntax_of_parameters(parser, &head);
  head.own_name = parse_identifier(parser, true);
  parser->syntax = syntax;
  return &parse_named_function(parser, &head, head.own_name, position)->node;
}

// FunctionDeclaration: async? function *? BindingIdentifier FormalParameters { FunctionBody }
Node *parse_function_declaration(Parser *parser, Name *default_name, Variable **declared) {
  Analysis *analysis = &parser->analysis;
  Scope *scope = analysis->scope;
  FunctionHead head = parse_function_keywords(parser);
  uint32_t position = position_of_token(parser);
  bool is_unnamed = current(parser) == TOKEN_LEFT_PAREN;
  if (is_unnamed && !default_name)
    parser_fail(parser, head.source_start, "Function statements require a function name");
  Name *name = is_unnamed ? default_name : parse_identifier(parser, true);
  bool is_sloppy_plain = !is_strict(parser) && !head.flags;
  Variable *variable = scope_declare_function(analysis, name, is_sloppy_plain, position);
  if (!variable) parser_fail_redeclared(parser, position, name);
  if (declared) *declared = variable;

  FunctionLiteral *function =
      is_unnamed ? parse_function(parser, &head) : parse_named_function(parser, &head, name, position);
  if (is_unnamed) parser_name_function(parser, function, word(parser, TOKEN_DEFAULT));
  ((FunctionRecord *)function->function)->created_at = scope->start;
  variable->function = function->function->index;
  if (!parser->is_checking)
    VECTOR_PUSH_IN(parser->arena, &scope->functions, (HoistedFunction){variable, function});
  if (!is_sloppy_plain || scope_takes_vars(scope))
    return NEW_NODE(parser, Node, NODE_EMPTY, head.source_start);
  BlockFunction *statement = NEW_NODE(parser, BlockFunction, NODE_BLOCK_FUNCTION, head.source_start);
  statement->source = variable;
  VECTOR_PUSH(&analysis->block_functions, statement);
  return &statement->node;
}

FunctionLiteral *anonymous_function_of(Node *node) {
  if (node->kind == NODE_CLASS)
    return ((ClassLiteral *)node)->variable ? NULL : ((ClassLiteral *)node)->constructor;
  return node->kind == NODE_FUNCTION && ((FunctionLiteral *)node)->is_anonymous ? (FunctionLiteral *)node
                                                                                : NULL;
}

void parser_name_function(Parser *parser, FunctionLiteral *function, Name *name) {
  if (parser->is_first_pass) function->function->name = function->function->inferred_name = name->text;
}

void parser_name_value(Parser *parser, const Node *target, Node *value) {
  FunctionLiteral *function = anonymous_function_of(value);
  if (function && target->kind == NODE_IDENTIFIER && !target->is_parenthesized)
    parser_name_function(parser, function, ((const Identifier *)target)->name);
}
