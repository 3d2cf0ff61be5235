// Classes. The fields of a class, and its static fields and blocks, make up two initializer functions
// whose source is in pieces: each piece is checked by itself, and remembered as an InitializerPart.
#include "frontend/parser/parser.h"

static const char constructor_field[] = "Classes may not have a field named 'constructor'";

typedef struct Initializer {
  FunctionRecord *record; // NULL until the class needs it.
  InitializerPart **next_part;
  bool uses_home;
} Initializer;

typedef struct ClassBody {
  ClassLiteral *literal;
  Initializer initializers[2]; // By whether they are static.
  uint32_t field_count;
} ClassBody;

// Only the class's functions read these, and those may not have been parsed yet.
static Variable *declare_hidden(Parser *parser, Name *name, bool is_set_on_entry) {
  Variable *variable = scope_add(&parser->analysis, parser->analysis.scope, name, MODE_SYNTHETIC);
  variable->is_captured = true;
  variable->needs_hole = !is_set_on_entry;
  return variable;
}

static Initializer *initializer_for(Parser *parser, ClassBody *body, bool is_static, uint32_t position) {
  Initializer *initializer = &body->initializers[is_static];
  if (initializer->record) return initializer;
  FunctionRecord *record =
      parser_next_record(parser, &(FunctionHead){FUNCTION_KIND_INITIALIZER, FUNCTION_METHOD, position});
  if (parser->is_first_pass) {
    record->is_static = is_static;
    record->start = record->end = position;
    record->function.name = record->function.inferred_name =
        is_static ? TEXT("<static_initializer>") : TEXT("<instance_members_initializer>");
  }
  *initializer = (Initializer){record, &record->parts};
  return initializer;
}

static Variable *brand_for(Parser *parser, ClassBody *body, bool is_static, uint32_t position) {
  Variable **brand = is_static ? &body->literal->static_brand : &body->literal->brand;
  if (*brand) return *brand;
  initializer_for(parser, body, is_static, position)->record->has_brand = true;
  body->field_count += !is_static;
  return *brand = declare_hidden(
             parser, word(parser, is_static ? TOKEN_STATIC_BRAND_VARIABLE : TOKEN_BRAND_VARIABLE), true);
}

static void declare_private_name(Parser *parser, ClassBody *body, const Property *property, bool is_static) {
  Identifier *key = (Identifier *)property->key;
  uint32_t position = key->node.position;
  if (text_equals(key->name->text, TEXT("#constructor")))
    parser_fail(parser, position,
                property->kind == PROPERTY_VALUE ? constructor_field
                                                 : "Class constructor may not be a private method");
  PrivateKind kind = PRIVATE_FIELD + (property->kind - PROPERTY_VALUE);
  Variable *variable = scope_find(parser->analysis.scope, key->name);
  if (variable) {
    PrivateKind partner = kind == PRIVATE_GETTER ? PRIVATE_SETTER : PRIVATE_GETTER;
    if (kind < PRIVATE_GETTER || variable->private_kind != partner || variable->is_static != is_static)
      parser_fail_redeclared(parser, position, key->name);
    variable->private_kind = PRIVATE_ACCESSOR;
  } else {
    variable = declare_hidden(parser, key->name, kind == PRIVATE_FIELD);
    variable->private_kind = kind;
    variable->is_static = is_static;
  }
  if (kind != PRIVATE_FIELD) variable->brand = brand_for(parser, body, is_static, position);
  if (kind == PRIVATE_SETTER)
    variable->setter =
        declare_hidden(parser, names_join(&parser->script->names, "set ", key->name->text), false);
  key->variable = variable;
}

// Gives the part's statement in its initializer.
static Node *parse_part(Parser *parser, const InitializerPart *part, bool is_static) {
  if (!part->key) {
    uint16_t syntax = parser->syntax;
    parser->syntax |= SYNTAX_AWAIT_RESERVED;
    Block *block = parse_block(parser, SCOPE_BODY);
    parser->syntax = syntax;
    return &block->node;
  }
  ClassElement *element = NEW_NODE(parser, ClassElement, NODE_INITIALIZE_FIELD, part->position);
  Property *property = &element->property;
  element->is_static = is_static;
  property->is_computed = part->key_kind == NODE_IDENTIFIER;
  property->key = part->key_kind == NODE_STRING
                      ? new_string(parser, part->key, part->position)
                      : &new_reference(parser, part->key_kind, part->key, part->position)->node;
  if (!part->start) return &element->node;
  property->value = parse_assignment(parser, 0);
  parser_name_property_value(parser, property);
  return &element->node;
}

void parse_initializer(Parser *parser) {
  const FunctionRecord *record = parser->analysis.record;
  FunctionTree *tree = parser->analysis.tree;
  if (record->has_brand) {
    Name *brand = word(parser, record->is_static ? TOKEN_STATIC_BRAND_VARIABLE : TOKEN_BRAND_VARIABLE);
    tree->brand = new_reference(parser, NODE_IDENTIFIER, brand, record->start);
  }
  // Every field is defined on `this`.
  new_reference(parser, NODE_THIS, word(parser, TOKEN_THIS), record->start);
  for (const InitializerPart *part = record->parts; part; part = part->next) {
    if (part->start) lexer_seek(&parser->lexer, part->start);
    append_node(parser, &tree->statements, parse_part(parser, part, record->is_static));
  }
}

// Checks or steps over the field value or static block that starts here, if `part` has one.
static void add_part(Parser *parser, ClassBody *body, bool is_static, InitializerPart description) {
  Initializer *initializer = initializer_for(parser, body, is_static, description.position);
  if (parser->is_first_pass)
    *initializer->next_part = arena_copy(&parser->script->arena, &description, sizeof(description));
  InitializerPart *part = *initializer->next_part;
  initializer->next_part = &part->next;
  if (part->start && parser->is_first_pass) {
    FunctionTree tree;
    OuterFunction outer = parser_start_checking(parser, initializer->record, &tree);
    parse_part(parser, part, is_static);
    part->end = parser->lexer.previous_end;
    part->free_names = parser_finish_checking(parser, &outer);
  } else if (part->start) {
    lexer_seek(&parser->lexer, part->end);
  }
  if (parser->is_first_pass)
    initializer->record->end = initializer->record->function.source_end = parser->lexer.previous_end;
  scope_refer_from_inner(&parser->analysis, &part->free_names);
  initializer->uses_home |= part->free_names.uses_home;
}

// FieldDefinition: ClassElementName (= AssignmentExpression)? ;
static void parse_field(Parser *parser, ClassBody *body, ClassElement *element) {
  const Property *property = &element->property;
  InitializerPart part = {.key = property_static_name(property),
                          .key_kind = property->key->kind,
                          .position = element->node.position};
  if (property->is_computed) {
    part.key = names_numbered(&parser->script->names, ".key", part.position);
    part.key_kind = NODE_IDENTIFIER;
    element->key_variable = declare_hidden(parser, part.key, false);
  }
  if (accept(parser, TOKEN_ASSIGN)) part.start = position_of_token(parser);
  add_part(parser, body, element->is_static, part);
  body->field_count += !element->is_static;
  parse_semicolon(parser);
}

static FunctionHead constructor_head(const ClassLiteral *literal) {
  uint16_t flags = FUNCTION_CLASS_CONSTRUCTOR | (literal->heritage ? FUNCTION_DERIVED : 0);
  return (FunctionHead){FUNCTION_KIND_CONSTRUCTOR, flags, literal->node.position};
}

static void parse_constructor(Parser *parser, ClassLiteral *literal, const MemberHead *head) {
  uint32_t position = head->key_token.start;
  if (head->flags & FUNCTION_GENERATOR)
    parser_fail(parser, position, "Class constructor may not be a generator");
  if (head->flags & FUNCTION_ASYNC)
    parser_fail(parser, position, "Class constructor may not be an async method");
  if (head->property.kind != PROPERTY_METHOD)
    parser_fail(parser, position, "Class constructor may not be an accessor");
  if (literal->constructor) parser_fail(parser, position, "A class may only have one constructor");
  FunctionHead function = constructor_head(literal);
  literal->constructor = parse_function(parser, &function);
}

static bool accept_static(Parser *parser) {
  if (current(parser) != TOKEN_STATIC) return false;
  TokenKind next = peek(parser).kind;
  return (token_starts_key(next) || next == TOKEN_STAR || next == TOKEN_LEFT_BRACE) &&
         accept(parser, TOKEN_STATIC);
}

// ClassElement: static? (MethodDefinition | FieldDefinition) | static Block
static void parse_element(Parser *parser, ClassBody *body) {
  uint32_t start = position_of_token(parser);
  bool is_static = accept_static(parser);
  if (is_static && current(parser) == TOKEN_LEFT_BRACE) {
    add_part(parser, body, true, (InitializerPart){.position = start, .start = position_of_token(parser)});
    return;
  }
  MemberHead head;
  parse_member_head(parser, &head, true);
  const Name *name = property_static_name(&head.property);
  bool is_field = head.property.kind == PROPERTY_VALUE;
  if (name == word(parser, TOKEN_CONSTRUCTOR) && is_field) parser_fail(parser, head.start, constructor_field);
  if (name == word(parser, TOKEN_PROTOTYPE) && is_static)
    parser_fail(parser, head.key_token.start, "Classes may not have a static property named 'prototype'");
  if (name == word(parser, TOKEN_CONSTRUCTOR) && !is_static) {
    parse_constructor(parser, body->literal, &head);
    return;
  }
  if (head.key_token.kind == TOKEN_PRIVATE_NAME)
    declare_private_name(parser, body, &head.property, is_static);
  if (!is_field) parse_method(parser, &head);
  ClassElement *element = NEW_NODE(parser, ClassElement, NODE_INITIALIZE_FIELD, head.start);
  element->property = head.property;
  element->is_static = is_static;
  if (is_field) parse_field(parser, body, element);
  if (!parser->is_checking) VECTOR_PUSH_IN(parser->arena, &body->literal->elements, element);
}

void parser_make_default_constructor(Parser *parser) {
  FunctionTree *tree = parser->analysis.tree;
  if (!(tree->function->flags & FUNCTION_DERIVED)) return;
  SuperCall *call = parser_new_super_call(parser, tree->start);
  call->forwards_arguments = true;
  ExpressionStatement *statement =
      NEW_NODE(parser, ExpressionStatement, NODE_EXPRESSION_STATEMENT, tree->start);
  statement->expression = &call->node;
  append_node(parser, &tree->statements, &statement->node);
}

static FunctionLiteral *place_initializer(Parser *parser, const Initializer *initializer) {
  return initializer->record ? parser_place_function(parser, initializer->record, initializer->uses_home)
                             : NULL;
}

// At the closing brace.
static void finish_class_body(Parser *parser, const ClassBody *body) {
  ClassLiteral *literal = body->literal;
  uint32_t start = literal->node.position;
  bool is_default = !literal->constructor;
  if (is_default) {
    FunctionHead head = constructor_head(literal);
    literal->constructor = parser_place_function(parser, parser_next_record(parser, &head), false);
  }
  literal->instance_initializer = place_initializer(parser, &body->initializers[false]);
  literal->static_initializer = place_initializer(parser, &body->initializers[true]);
  if (literal->instance_initializer)
    literal->initializer_variable =
        declare_hidden(parser, names_numbered(&parser->script->names, ".fields", start + 1), false);
  if (!parser->is_first_pass) return;
  FunctionRecord *constructor = (FunctionRecord *)literal->constructor->function;
  constructor->is_default = is_default;
  if (is_default) constructor->start = constructor->end = start;
  constructor->function.source_end = parser->lexer.token.end;
  constructor->fields_class = literal->instance_initializer ? start + 1 : 0;
  constructor->field_count = (uint16_t)MIN(body->field_count, (uint32_t)UINT8_MAX);
}

static Node *parse_heritage(Parser *parser) {
  DeferredError outer = parser->pattern_only;
  parser->pattern_only.message = NULL;
  Node *heritage = parse_left_hand_side(parser);
  check_pattern_only(parser);
  parser->pattern_only = outer;
  return heritage;
}

// Class: class BindingIdentifier? (extends LeftHandSideExpression)? { ClassElement* }
static ClassLiteral *parse_class(Parser *parser, bool needs_name) {
  check_stack(parser);
  Analysis *analysis = &parser->analysis;
  ClassLiteral *literal = NEW_NODE(parser, ClassLiteral, NODE_CLASS, position_of_token(parser));
  uint16_t syntax = parser->syntax;
  parser->syntax |= SYNTAX_STRICT;
  advance(parser);
  Scope *scope = scope_open(analysis, SCOPE_CLASS, literal->node.position);
  if (needs_name || (current(parser) != TOKEN_EXTENDS && current(parser) != TOKEN_LEFT_BRACE))
    literal->variable = scope_add(analysis, scope, parse_identifier(parser, true), MODE_CONST);
  if (accept(parser, TOKEN_EXTENDS)) literal->heritage = parse_heritage(parser);

  ClassBody body = {literal};
  scope_open(analysis, SCOPE_CLASS, position_of_token(parser));
  expect(parser, TOKEN_LEFT_BRACE);
  while (current(parser) != TOKEN_RIGHT_BRACE)
    if (!accept(parser, TOKEN_SEMICOLON)) parse_element(parser, &body);
  finish_class_body(parser, &body);
  advance(parser);
  literal->body_scope = scope_close(analysis);
  literal->scope = scope_close(analysis);
  if (literal->variable) parser_name_function(parser, literal->constructor, literal->variable->name);
  parser->syntax = syntax;
  return literal;
}

Node *parse_class_expression(Parser *parser) {
  return &parse_class(parser, false)->node;
}

Node *parse_class_declaration(Parser *parser, Name *default_name, Variable **declared) {
  uint32_t name_position = peek(parser).start;
  ClassLiteral *literal = parse_class(parser, !default_name);
  Name *name = literal->variable ? literal->variable->name : default_name;
  if (!literal->variable) parser_name_function(parser, literal->constructor, word(parser, TOKEN_DEFAULT));
  Variable *variable = scope_declare_lexical(&parser->analysis, name, MODE_LET);
  if (!variable) parser_fail_redeclared(parser, name_position, name);
  if (declared) *declared = variable;
  return parser_new_initialization(parser, variable, &literal->node, literal->node.position);
}
