// Targets. Those of assignments are parsed as expressions and turned into patterns in place; those of
// declarations are parsed as what they are.
#include "frontend/parser/parser.h"

static const char invalid_target[] = "Invalid destructuring assignment target";
static const char rest_not_last[] = "Rest element must be last element";

void parser_note_changed_member(const Member *member) {
  if (member->object->kind == NODE_IDENTIFIER)
    ((Identifier *)member->object)->flags &= ~IDENTIFIER_READS_LENGTH;
}

void parser_check_simple_target(Parser *parser, Node *node, uint32_t start, bool allows_call,
                                const char *error) {
  switch (node->kind) {
  case NODE_IDENTIFIER: {
    Identifier *identifier = (Identifier *)node;
    identifier->flags |= IDENTIFIER_ASSIGNED;
    if (identifier->name->keyword)
      parser_check_restricted_word(parser, identifier->name, node->position, true);
    return;
  }
  case NODE_MEMBER: parser_note_changed_member((Member *)node); return;
  case NODE_PRIVATE_MEMBER:
  case NODE_SUPER_MEMBER: return;
  case NODE_CALL:
    if (allows_call && !is_strict(parser) && !((Call *)node)->is_tagged_template) return;
    break;
  default: break;
  }
  parser_fail(parser, start, error);
}

static bool is_pattern_literal(const Node *node) {
  return (node->kind == NODE_ARRAY || node->kind == NODE_OBJECT) && !node->is_parenthesized;
}

static void make_pattern(Parser *parser, Node *node);

static void make_nested_target(Parser *parser, Node *node) {
  if (is_pattern_literal(node))
    make_pattern(parser, node);
  else
    parser_check_simple_target(parser, node, node->position, false, invalid_target);
}

static void make_element(Parser *parser, Node *node) {
  Assignment *assignment = (Assignment *)node;
  if (node->kind != NODE_ASSIGNMENT || node->is_parenthesized || assignment->op != OPERATOR_ASSIGN) {
    make_nested_target(parser, node);
    return;
  }
  node->kind = NODE_DEFAULT;
  NodeKind target = assignment->target->kind;
  if (target != NODE_ARRAY_PATTERN && target != NODE_OBJECT_PATTERN)
    make_nested_target(parser, assignment->target);
}

static void make_array_pattern(Parser *parser, ArrayLiteral *array) {
  array->node.kind = NODE_ARRAY_PATTERN;
  VECTOR_FOR_EACH (element, &array->elements) {
    if ((*element)->kind == NODE_SPREAD) {
      if (element != &VECTOR_LAST(&array->elements) || array->has_trailing_comma)
        parser_fail(parser, (*element)->position, rest_not_last);
      make_nested_target(parser, ((Unary *)*element)->operand);
    } else if ((*element)->kind != NODE_ELISION) {
      make_element(parser, *element);
    }
  }
}

static void make_object_pattern(Parser *parser, ObjectLiteral *object) {
  object->node.kind = NODE_OBJECT_PATTERN;
  VECTOR_FOR_EACH (property, &object->properties) {
    Node *value = property->value;
    if (property->kind == PROPERTY_PROTOTYPE) property->kind = PROPERTY_VALUE;
    if (property->kind != PROPERTY_SPREAD) {
      make_element(parser, value);
      continue;
    }
    if (property != &VECTOR_LAST(&object->properties) || object->has_trailing_comma)
      parser_fail(parser, value->position, rest_not_last);
    parser_check_simple_target(parser, value, value->position, false,
                               "`...` must be followed by an assignable reference in assignment contexts");
  }
}

static void make_pattern(Parser *parser, Node *node) {
  check_stack(parser);
  if (node->kind == NODE_ARRAY)
    make_array_pattern(parser, (ArrayLiteral *)node);
  else
    make_object_pattern(parser, (ObjectLiteral *)node);
}

void parser_make_target(Parser *parser, Node *node, uint32_t start, const char *error) {
  if (!is_pattern_literal(node)) {
    parser_check_simple_target(parser, node, start, true, error);
    return;
  }
  make_pattern(parser, node);
  parser->pattern_only.message = NULL;
}

// A repeated name means its last parameter. The earlier one stays, unnamed, for `arguments` to alias.
static Variable *declare_parameter(Parser *parser, Binder *binder, Name *name, uint32_t position) {
  Scope *scope = parser->analysis.scope;
  Variable *earlier = name->binding;
  if (earlier && earlier->scope == scope) {
    if (!binder->duplicate_parameter.message)
      binder->duplicate_parameter =
          (DeferredError){"Duplicate parameter name not allowed in this context", position};
    name->binding = earlier->shadowed;
    earlier->name = word(parser, TOKEN_DUPLICATE_VARIABLE);
    earlier->shadowed = NULL;
  }
  return scope_add(&parser->analysis, scope, name, MODE_PARAMETER);
}

Node *parser_bind_name(Parser *parser, Binder *binder, Name *name, uint32_t position) {
  Analysis *analysis = &parser->analysis;
  if (binder->mode == MODE_PARAMETER)
    return new_binding(parser, NODE_IDENTIFIER, declare_parameter(parser, binder, name, position), position);
  if (binder->mode != MODE_VAR && name->keyword == TOKEN_LET && analysis->scope->kind != SCOPE_CATCH)
    parser_fail(parser, position, "let is disallowed as a lexically bound name");
  Variable *variable = binder->mode == MODE_VAR ? scope_declare_var(analysis, name, position)
                                                : scope_declare_lexical(analysis, name, binder->mode);
  if (!variable) parser_fail_redeclared(parser, position, name);
  if (binder->is_exported) parser_export_local(parser, name, name, position);
  if (binder->mode != MODE_VAR) return new_binding(parser, NODE_IDENTIFIER, variable, position);
  // A var's initializer assigns to whatever has its name there, which may be a `with` object's property.
  Identifier *identifier = new_reference(parser, NODE_IDENTIFIER, name, position);
  identifier->flags = IDENTIFIER_ASSIGNED;
  return &identifier->node;
}

static Node *parse_binding_identifier(Parser *parser, Binder *binder) {
  uint32_t position = position_of_token(parser);
  return parser_bind_name(parser, binder, parse_identifier(parser, true), position);
}

static Node *parse_default(Parser *parser, Binder *binder, Node *target) {
  if (!accept(parser, TOKEN_ASSIGN)) return target;
  Assignment *assignment = NEW_NODE(parser, Assignment, NODE_DEFAULT, parser->lexer.previous_start);
  binder->has_expressions = true;
  assignment->target = target;
  assignment->value = parse_assignment(parser, 0);
  parser_name_value(parser, target, assignment->value);
  return &assignment->node;
}

static void check_rest_is_last(Parser *parser, uint32_t position) {
  if (current(parser) == TOKEN_ASSIGN) parser_fail(parser, position, invalid_target);
  if (current(parser) == TOKEN_COMMA) parser_fail(parser, position, rest_not_last);
}

// ArrayBindingPattern: [ (Elision | BindingElement ,?)* (... target)? ]
static Node *parse_array_pattern(Parser *parser, Binder *binder) {
  ArrayLiteral *array = NEW_NODE(parser, ArrayLiteral, NODE_ARRAY_PATTERN, position_of_token(parser));
  advance(parser);
  while (current(parser) != TOKEN_RIGHT_BRACKET) {
    uint32_t position = position_of_token(parser);
    Node *element;
    if (accept(parser, TOKEN_ELLIPSIS)) {
      Unary *rest = NEW_NODE(parser, Unary, NODE_SPREAD, position);
      rest->operand = parse_binding_target(parser, binder);
      check_rest_is_last(parser, position);
      element = &rest->node;
    } else {
      element = current(parser) == TOKEN_COMMA ? NEW_NODE(parser, Node, NODE_ELISION, position)
                                               : parse_binding_element(parser, binder);
    }
    append_node(parser, &array->elements, element);
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  expect(parser, TOKEN_RIGHT_BRACKET);
  return &array->node;
}

// BindingProperty: PropertyName : BindingElement | BindingIdentifier Initializer? | ... BindingIdentifier
static Property parse_binding_property(Parser *parser, Binder *binder) {
  Property property = {};
  Token key = parser->lexer.token;
  if (accept(parser, TOKEN_ELLIPSIS)) {
    if (current(parser) == TOKEN_LEFT_BRACE || current(parser) == TOKEN_LEFT_BRACKET)
      parser_fail_here(parser, "`...` must be followed by an identifier in declaration contexts");
    property = (Property){PROPERTY_SPREAD, .value = parse_binding_identifier(parser, binder)};
    check_rest_is_last(parser, key.start);
    return property;
  }
  parse_key(parser, &property, false);
  binder->has_expressions |= property.is_computed;
  if (accept(parser, TOKEN_COLON)) {
    property.value = parse_binding_element(parser, binder);
  } else {
    Node *target = parser_bind_name(parser, binder, parser_shorthand_name(parser, &key, true), key.start);
    property.value = parse_default(parser, binder, target);
  }
  return property;
}

// ObjectBindingPattern: { (BindingProperty ,?)* }
static Node *parse_object_pattern(Parser *parser, Binder *binder) {
  ObjectLiteral *object = NEW_NODE(parser, ObjectLiteral, NODE_OBJECT_PATTERN, position_of_token(parser));
  advance(parser);
  while (current(parser) != TOKEN_RIGHT_BRACE) {
    VECTOR_PUSH_IN(parser->arena, &object->properties, parse_binding_property(parser, binder));
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  expect(parser, TOKEN_RIGHT_BRACE);
  return &object->node;
}

Node *parse_binding_target(Parser *parser, Binder *binder) {
  check_stack(parser);
  if (current(parser) == TOKEN_LEFT_BRACKET) return parse_array_pattern(parser, binder);
  if (current(parser) == TOKEN_LEFT_BRACE) return parse_object_pattern(parser, binder);
  return parse_binding_identifier(parser, binder);
}

Node *parse_binding_element(Parser *parser, Binder *binder) {
  return parse_default(parser, binder, parse_binding_target(parser, binder));
}

void parser_mark_initialized(Parser *parser, uint32_t first) {
  const Scope *scope = parser->analysis.scope;
  for (uint32_t index = first; index < scope->variables.count; index++)
    scope->variables.items[index]->initialized_at = parser->lexer.previous_end;
}
