// Primary expressions, and the members and calls that follow them.
#include "bytecode/runtime_function.h"
#include "frontend/parser/parser.h"

enum { MOST_ARGUMENTS = 65535 };

// Arguments: ( (...? AssignmentExpression ,?)* )
// They may yet be an async arrow's parameters. Gives whether any is spread.
static bool parse_arguments(Parser *parser, NodeList *arguments) {
  bool has_spread = false;
  advance(parser);
  for (uint32_t count = 0; current(parser) != TOKEN_RIGHT_PAREN; count++) {
    if (count == MOST_ARGUMENTS)
      parser_fail_here(parser, "Too many arguments in function call (only 65535 allowed)");
    has_spread |= current(parser) == TOKEN_ELLIPSIS;
    append_node(parser, arguments, parse_list_element(parser));
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  if (current(parser) != TOKEN_RIGHT_PAREN)
    parser_fail(parser, parser->lexer.previous_start, "missing ) after argument list");
  advance(parser);
  return has_spread;
}

// ( Expression ), or what only an arrow's parameters can be: nothing, a rest or a trailing comma.
static NEVER_INLINE Node *parse_parenthesized(Parser *parser) {
  Sequence sequence = {{NODE_SEQUENCE}};
  Node *last = NULL;
  DeferredError arrow_only = {};
  advance(parser);
  for (;;) {
    bool is_closed = current(parser) == TOKEN_RIGHT_PAREN;
    if (!arrow_only.message && (is_closed || current(parser) == TOKEN_ELLIPSIS))
      arrow_only = (DeferredError){is_closed ? "Unexpected token ')'" : "Unexpected token '...'",
                                   position_of_token(parser)};
    if (is_closed) break;
    last = parse_list_element(parser);
    if (current(parser) != TOKEN_COMMA) break;
    sequence.node.position = position_of_token(parser);
    append_node(parser, &sequence.expressions, last);
    advance(parser);
  }
  expect(parser, TOKEN_RIGHT_PAREN);
  if (current(parser) == TOKEN_ARROW) return NEW_NODE(parser, Node, NODE_EMPTY, 0);
  if (arrow_only.message) parser_fail(parser, arrow_only.position, arrow_only.message);
  if (sequence.node.position) {
    append_node(parser, &sequence.expressions, last);
    last = arena_copy(parser->arena, &sequence, sizeof(sequence));
  }
  assert(last);
  last->is_parenthesized = true;
  return last;
}

// The word after a dot.
static Node *parse_property_name(Parser *parser) {
  if (!token_is_word(current(parser))) parser_fail_unexpected(parser);
  Node *key = new_string(parser, parser->lexer.token.name, position_of_token(parser));
  advance(parser);
  return key;
}

static Node *parse_computed_key(Parser *parser) {
  advance(parser);
  Node *key = parse_expression(parser, 0);
  expect(parser, TOKEN_RIGHT_BRACKET);
  return key;
}

Identifier *parser_refer_to_fields(Parser *parser, uint32_t position) {
  uint32_t fields_class = parser->analysis.fields_class;
  if (!fields_class || parser->is_checking) return NULL;
  return new_reference(parser, NODE_IDENTIFIER,
                       names_numbered(&parser->script->names, ".fields", fields_class), position);
}

SuperCall *parser_new_super_call(Parser *parser, uint32_t position) {
  SuperCall *call = NEW_NODE(parser, SuperCall, NODE_SUPER_CALL, position);
  call->function = new_reference(parser, NODE_IDENTIFIER, word(parser, TOKEN_CLOSURE_VARIABLE), position);
  call->new_target =
      new_reference(parser, NODE_NEW_TARGET, word(parser, TOKEN_NEW_TARGET_VARIABLE), position);
  call->receiver = new_reference(parser, NODE_THIS, word(parser, TOKEN_THIS), position);
  call->receiver->flags = IDENTIFIER_INITIALIZES;
  call->initializer = parser_refer_to_fields(parser, position);
  return call;
}

// super Arguments | super . IdentifierName | super [ Expression ]
static NEVER_INLINE Node *parse_super(Parser *parser, bool allows_call) {
  uint32_t start = position_of_token(parser);
  advance(parser);
  TokenKind next = current(parser);
  if (next == TOKEN_LEFT_PAREN && allows_call && (parser->syntax & SYNTAX_SUPER_CALL)) {
    SuperCall *call = parser_new_super_call(parser, start);
    call->has_spread = parse_arguments(parser, &call->arguments);
    return &call->node;
  }
  if ((next != TOKEN_DOT && next != TOKEN_LEFT_BRACKET) || !(parser->syntax & SYNTAX_SUPER_PROPERTY))
    parser_fail(parser, start, "'super' keyword unexpected here");
  SuperMember *member = NEW_NODE(parser, SuperMember, NODE_SUPER_MEMBER, position_of_token(parser));
  member->receiver = new_reference(parser, NODE_THIS, word(parser, TOKEN_THIS), start);
  member->home_object = new_reference(parser, NODE_IDENTIFIER, word(parser, TOKEN_HOME_VARIABLE), start);
  if (accept(parser, TOKEN_DOT) && current(parser) == TOKEN_PRIVATE_NAME)
    parser_fail_here(parser, "Unexpected private field");
  member->key = next == TOKEN_DOT ? parse_property_name(parser) : parse_computed_key(parser);
  return &member->node;
}

// import . meta | import ( AssignmentExpression (, AssignmentExpression)? ,? )
static NEVER_INLINE Node *parse_import_expression(Parser *parser, bool allows_call) {
  uint32_t start = position_of_token(parser);
  bool in_module = parser->script->script.kind == SCRIPT_MODULE;
  advance(parser);
  if (accept(parser, TOKEN_DOT)) {
    expect(parser, TOKEN_META);
    if (!in_module) parser_fail(parser, start, "Cannot use 'import.meta' outside a module");
    return NEW_NODE(parser, Node, NODE_IMPORT_META, start);
  }
  if (current(parser) != TOKEN_LEFT_PAREN && !in_module)
    parser_fail(parser, start, "Cannot use import statement outside a module");
  if (!allows_call) parser_fail(parser, start, "Cannot use new with import");
  expect(parser, TOKEN_LEFT_PAREN);
  if (current(parser) == TOKEN_RIGHT_PAREN) parser_fail_here(parser, "import() requires a specifier");
  ImportCall *call = NEW_NODE(parser, ImportCall, NODE_IMPORT_CALL, start);
  call->specifier = parse_assignment(parser, 0);
  if (accept(parser, TOKEN_COMMA) && current(parser) != TOKEN_RIGHT_PAREN) {
    call->options = parse_assignment(parser, 0);
    accept(parser, TOKEN_COMMA);
  }
  expect(parser, TOKEN_RIGHT_PAREN);
  return &call->node;
}

// % Identifier Arguments
static NEVER_INLINE Node *parse_native_call(Parser *parser) {
  if (!parser->script->allows_natives) parser_fail_unexpected(parser);
  NativeCall *call = NEW_NODE(parser, NativeCall, NODE_NATIVE_CALL, position_of_token(parser));
  advance(parser);
  uint32_t position = position_of_token(parser);
  call->name = parse_identifier(parser, false);
  if (current(parser) != TOKEN_LEFT_PAREN) parser_fail_unexpected(parser);
  RuntimeFunction function;
  if (!runtime_function_find_native(call->name->text, &function))
    parser_fail_with_name(parser, position, "%s is not defined", call->name);
  advance(parser);
  while (!accept(parser, TOKEN_RIGHT_PAREN)) {
    if (call->arguments.count) expect(parser, TOKEN_COMMA);
    VECTOR_PUSH_IN(parser->arena, &call->arguments, parse_assignment(parser, 0));
  }
  if (call->arguments.count != runtime_function_info[function].argument_count)
    parser_fail(parser, position, "Runtime function given wrong number of arguments");
  return &call->node;
}

static Node *parse_member_expression(Parser *parser, bool allows_calls);

// new . target | new MemberExpression Arguments?
static NEVER_INLINE Node *parse_new(Parser *parser) {
  check_stack(parser);
  uint32_t start = position_of_token(parser);
  advance(parser);
  if (accept(parser, TOKEN_DOT)) {
    expect(parser, TOKEN_TARGET);
    if (!(parser->syntax & SYNTAX_NEW_TARGET))
      parser_fail(parser, start, "new.target expression is not allowed here");
    return &new_reference(parser, NODE_NEW_TARGET, word(parser, TOKEN_NEW_TARGET_VARIABLE), start)->node;
  }
  Call *call = NEW_NODE(parser, Call, NODE_NEW, start);
  call->callee_start = position_of_token(parser);
  call->callee = parse_member_expression(parser, false);
  call->callee_end = parser->lexer.previous_end;
  if (current(parser) == TOKEN_QUESTION_DOT)
    parser_fail_here(parser, "Invalid optional chain from new expression");
  if (current(parser) == TOKEN_LEFT_PAREN) call->has_spread = parse_arguments(parser, &call->arguments);
  return &call->node;
}

static Node *parse_keyword_literal(Parser *parser, NodeKind kind) {
  Node *node = NEW_NODE(parser, Node, kind, position_of_token(parser));
  advance(parser);
  return node;
}

ALWAYS_INLINE Node *parse_primary(Parser *parser, bool allows_calls) {
  uint32_t start = position_of_token(parser);
  TokenKind kind = current(parser);
  if (token_is_identifier(kind) && (LIKELY(kind != TOKEN_ASYNC) || !parser_at_function(parser)))
    return &new_reference(parser, NODE_IDENTIFIER, parse_identifier(parser, false), start)->node;
  switch (kind) {
  case TOKEN_THIS:
    advance(parser);
    return &new_reference(parser, NODE_THIS, word(parser, TOKEN_THIS), start)->node;
  case TOKEN_NULL: return parse_keyword_literal(parser, NODE_NULL);
  case TOKEN_TRUE: return parse_keyword_literal(parser, NODE_TRUE);
  case TOKEN_FALSE: return parse_keyword_literal(parser, NODE_FALSE);
  case TOKEN_NUMBER:
  case TOKEN_BIGINT: return parse_number(parser);
  case TOKEN_STRING: return parse_string(parser);
  case TOKEN_SLASH:
  case TOKEN_SLASH_ASSIGN: return parse_regexp(parser);
  case TOKEN_TEMPLATE_SPAN:
  case TOKEN_TEMPLATE_TAIL: return &parse_template(parser, false)->node;
  case TOKEN_LEFT_PAREN: return parse_parenthesized(parser);
  case TOKEN_LEFT_BRACKET: return parse_array(parser);
  case TOKEN_LEFT_BRACE: return parse_object(parser);
  case TOKEN_ASYNC:
  case TOKEN_FUNCTION: return parse_function_expression(parser);
  case TOKEN_CLASS: return parse_class_expression(parser);
  case TOKEN_NEW: return parse_new(parser);
  case TOKEN_SUPER: return parse_super(parser, allows_calls);
  case TOKEN_IMPORT: return parse_import_expression(parser, allows_calls);
  case TOKEN_PERCENT: return parse_native_call(parser);
  default: parser_fail_unexpected(parser);
  }
}

// What follows a `.`, or starts with `[`. Either may come after `?.`.
static Node *parse_member(Parser *parser, Node *object, bool is_computed, bool is_optional) {
  uint32_t position = is_computed ? position_of_token(parser) : parser->lexer.previous_start;
  Member *member = NEW_NODE(parser, Member, NODE_MEMBER, position);
  member->object = object;
  member->is_computed = is_computed;
  member->is_optional = is_optional;
  if (is_computed) {
    member->key = parse_computed_key(parser);
  } else if (current(parser) == TOKEN_PRIVATE_NAME) {
    member->node.kind = NODE_PRIVATE_MEMBER;
    member->key =
        &new_reference(parser, NODE_PRIVATE_NAME, parser->lexer.token.name, position_of_token(parser))->node;
    advance(parser);
  } else {
    if (current(parser) == TOKEN_LENGTH && object->kind == NODE_IDENTIFIER)
      ((Identifier *)object)->flags |= IDENTIFIER_READS_LENGTH;
    member->key = parse_property_name(parser);
  }
  return &member->node;
}

// The callee started at `start`, and has just ended.
static Call *new_call(Parser *parser, Node *callee, uint32_t start) {
  bool ends_in_name =
      callee->kind == NODE_IDENTIFIER || (callee->kind == NODE_MEMBER && !((Member *)callee)->is_computed);
  uint32_t position =
      ends_in_name && !callee->is_parenthesized ? parser->lexer.previous_start : position_of_token(parser);
  Call *call = NEW_NODE(parser, Call, NODE_CALL, position);
  call->callee = callee;
  call->callee_start = start;
  call->callee_end = parser->lexer.previous_end;
  return call;
}

static Node *parse_call(Parser *parser, Call *call) {
  const Node *callee = call->callee;
  if (callee->kind == NODE_IDENTIFIER && ((const Identifier *)callee)->name->keyword == TOKEN_EVAL &&
      !call->is_optional) {
    call->may_be_direct_eval = true;
    scope_note_direct_eval(&parser->analysis, is_strict(parser));
  }
  call->has_spread = parse_arguments(parser, &call->arguments);
  return &call->node;
}

static NEVER_INLINE Node *parse_tagged_template(Parser *parser, Node *tag, uint32_t start) {
  Call *call = new_call(parser, tag, start);
  call->is_tagged_template = true;
  TemplateLiteral *template = parse_template(parser, true);
  append_node(parser, &call->arguments, &template->node);
  VECTOR_FOR_EACH (expression, &template->expressions) append_node(parser, &call->arguments, *expression);
  template->node.kind = NODE_TEMPLATE_OBJECT;
  template->expressions = (NodeList){};
  return &call->node;
}

static const char template_in_chain[] = "Invalid tagged template on optional chain";

static NEVER_INLINE Node *parse_optional_link(Parser *parser, Node *object, uint32_t start) {
  Call *call = peek(parser).kind == TOKEN_LEFT_PAREN ? new_call(parser, object, start) : NULL;
  advance(parser);
  if (current(parser) == TOKEN_TEMPLATE_SPAN || current(parser) == TOKEN_TEMPLATE_TAIL)
    parser_fail_here(parser, template_in_chain);
  if (!call) return parse_member(parser, object, current(parser) == TOKEN_LEFT_BRACKET, true);
  call->is_optional = true;
  return parse_call(parser, call);
}

static Node *end_optional_chain(Parser *parser, Node *node) {
  Unary *chain = NEW_NODE(parser, Unary, NODE_OPTIONAL_CHAIN, node->position);
  chain->operand = node;
  return &chain->node;
}

// PrimaryExpression (. name | [ Expression ] | TemplateLiteral | Arguments | ?. link)*
static Node *parse_member_expression(Parser *parser, bool allows_calls) {
  uint32_t start = position_of_token(parser);
  Node *node = parse_primary(parser, allows_calls);
  for (bool in_chain = false;;) {
    TokenKind kind = current(parser);
    if (kind == TOKEN_DOT) {
      advance(parser);
      node = parse_member(parser, node, false, false);
    } else if (kind == TOKEN_LEFT_PAREN && allows_calls) {
      node = parse_call(parser, new_call(parser, node, start));
    } else if (kind == TOKEN_LEFT_BRACKET) {
      node = parse_member(parser, node, true, false);
    } else if (kind == TOKEN_QUESTION_DOT && allows_calls) {
      in_chain = true;
      node = parse_optional_link(parser, node, start);
    } else if (kind == TOKEN_TEMPLATE_SPAN || kind == TOKEN_TEMPLATE_TAIL) {
      if (in_chain) parser_fail_here(parser, template_in_chain);
      node = parse_tagged_template(parser, node, start);
    } else {
      return in_chain ? end_optional_chain(parser, node) : node;
    }
  }
}

Node *parse_left_hand_side(Parser *parser) {
  return parse_member_expression(parser, true);
}
