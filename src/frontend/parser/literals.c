// Literals of every kind, and the keys that object literals, patterns and classes share.
#include "frontend/parser/parser.h"
#include "frontend/regexp/regexp.h"
#include "support/number.h"

#include <tommath.h>

static void check_leading_zero(Parser *parser) {
  const Token *token = &parser->lexer.token;
  if (!token->has_escape || !is_strict(parser)) return;
  bool is_octal =
      strspn((const char *)parser->lexer.source + token->start, "01234567") >= token->end - token->start;
  parser_fail_here(parser, is_octal ? "Octal literals are not allowed in strict mode."
                                    : "Decimals with leading zeros are not allowed in strict mode.");
}

Node *parse_number(Parser *parser) {
  const Token *token = &parser->lexer.token;
  check_leading_zero(parser);
  Node *node;
  if (token->kind == TOKEN_BIGINT) {
    node = new_string(parser, lexer_bigint_text(&parser->lexer), token->start);
    node->kind = NODE_BIGINT;
  } else {
    NumberLiteral *number = NEW_NODE(parser, NumberLiteral, NODE_NUMBER, token->start);
    if (!parser->is_checking) {
      number->value = lexer_number_value(&parser->lexer);
      number->has_dot = memchr(parser->lexer.source + token->start, '.', token->end - token->start);
    }
    node = &number->node;
  }
  advance(parser);
  return node;
}

Name *parse_string_value(Parser *parser) {
  const Token *token = &parser->lexer.token;
  if (token->kind != TOKEN_STRING) parser_fail_unexpected(parser);
  CookedText cooked = lexer_cook(&parser->lexer, token->start + 1, token->end - 1, false);
  if (cooked.error && (!cooked.value || is_strict(parser)))
    parser_fail(parser, cooked.error_position, cooked.error);
  if (cooked.error) parser->legacy_escape = (DeferredError){cooked.error, cooked.error_position};
  advance(parser);
  return cooked.value;
}

Node *parse_string(Parser *parser) {
  uint32_t position = position_of_token(parser);
  if (!parser->is_checking || parser->lexer.token.has_escape)
    return new_string(parser, parse_string_value(parser), position);
  advance(parser);
  return new_string(parser, NULL, position);
}

static void check_regexp(Parser *parser, const RegExpLiteral *regexp) {
  uint8_t flags;
  if (!regexp_parse_flags(regexp->flags->text, &flags))
    parser_fail_here(parser, "Invalid regular expression flags");
  const char *error = regexp_pattern_error(regexp->pattern->text, flags);
  if (!error) return;
  const Token *token = &parser->lexer.token;
  parser_fail_here(parser, arena_format(parser->arena, "Invalid regular expression: %.*s: %s",
                                        (int)(token->end - token->start), parser->lexer.source + token->start,
                                        error));
}

Node *parse_regexp(Parser *parser) {
  RegExpLiteral *regexp = NEW_NODE(parser, RegExpLiteral, NODE_REGEXP, position_of_token(parser));
  if (!lexer_scan_regexp(&parser->lexer, &regexp->pattern, &regexp->flags))
    parser_fail_here(parser, "Invalid regular expression: missing /");
  if (parser->is_first_pass) check_regexp(parser, regexp);
  advance(parser);
  return &regexp->node;
}

static TemplateString template_string(Parser *parser, bool is_tagged) {
  const Token *token = &parser->lexer.token;
  if (token->kind == TOKEN_ILLEGAL) parser_fail_unexpected(parser);
  uint32_t start = token->start + 1;
  uint32_t end = token->end - (token->kind == TOKEN_TEMPLATE_SPAN ? 2 : 1);
  if (parser->is_checking && (is_tagged || !memchr(parser->lexer.source + start, '\\', end - start)))
    return (TemplateString){};
  CookedText cooked = lexer_cook(&parser->lexer, start, end, true);
  if (!cooked.value && !is_tagged) parser_fail(parser, cooked.error_position, cooked.error);
  return (TemplateString){cooked.value, is_tagged ? lexer_raw_text(&parser->lexer, start, end) : NULL};
}

// TemplateLiteral: (TemplateSpan Expression)* TemplateTail
TemplateLiteral *parse_template(Parser *parser, bool is_tagged) {
  TemplateLiteral *template = NEW_NODE(parser, TemplateLiteral, NODE_TEMPLATE, position_of_token(parser));
  for (;;) {
    VECTOR_PUSH_IN(parser->arena, &template->strings, template_string(parser, is_tagged));
    if (accept(parser, TOKEN_TEMPLATE_TAIL)) return template;
    advance(parser);
    append_node(parser, &template->expressions, parse_expression(parser, 0));
    if (current(parser) != TOKEN_RIGHT_BRACE) parser_fail_here(parser, "Missing } in template expression");
    lexer_continue_template(&parser->lexer);
  }
}

Node *parse_list_element(Parser *parser) {
  if (!accept(parser, TOKEN_ELLIPSIS)) return parse_assignment(parser, MAY_BE_PATTERN);
  Unary *spread = NEW_NODE(parser, Unary, NODE_SPREAD, parser->lexer.previous_start);
  spread->operand = parse_assignment(parser, MAY_BE_PATTERN);
  return &spread->node;
}

// ArrayLiteral: [ (Elision | ...? AssignmentExpression ,?)* ]
Node *parse_array(Parser *parser) {
  ArrayLiteral *array = NEW_NODE(parser, ArrayLiteral, NODE_ARRAY, position_of_token(parser));
  advance(parser);
  while (current(parser) != TOKEN_RIGHT_BRACKET) {
    Node *element = current(parser) == TOKEN_COMMA
                        ? NEW_NODE(parser, Node, NODE_ELISION, position_of_token(parser))
                        : parse_list_element(parser);
    VECTOR_PUSH_IN(parser->arena, &array->elements, element);
    array->has_trailing_comma = accept(parser, TOKEN_COMMA);
    if (!array->has_trailing_comma) break;
  }
  expect(parser, TOKEN_RIGHT_BRACKET);
  return &array->node;
}

enum { LONGEST_BIGINT_KEY = 10000 };

static Name *bigint_key(Parser *parser) {
  Name *name = lexer_bigint_text(&parser->lexer);
  uint32_t radix = lexer_radix_of_prefix(parser->lexer.source + position_of_token(parser));
  if (radix == 10) return name;
  if (name->text.length > LONGEST_BIGINT_KEY) parser_fail_here(parser, "Maximum BigInt size exceeded");
  const char *digits =
      arena_format(parser->arena, "%.*s", (int)name->text.length - 2, (const char *)name->text.units + 2);
  size_t capacity = 2 * (size_t)name->text.length;
  char *decimal = arena_allocate(parser->arena, capacity);
  mp_int value;
  bool converted = mp_init(&value) == MP_OKAY && mp_read_radix(&value, digits, (int)radix) == MP_OKAY &&
                   mp_to_radix(&value, decimal, capacity, NULL, 10) == MP_OKAY;
  mp_clear(&value);
  if (!converted) parser_fail_here(parser, "Maximum BigInt size exceeded");
  return names_intern(&parser->script->names, text_from_ascii(decimal), false);
}

static Name *number_key(Parser *parser) {
  check_leading_zero(parser);
  char text[NUMBER_TEXT_CAPACITY];
  uint32_t length = number_format(lexer_number_value(&parser->lexer), text);
  return names_intern(&parser->script->names, (Text){text, length, false}, false);
}

bool token_starts_key(TokenKind kind) {
  return token_is_word(kind) || (kind >= TOKEN_PRIVATE_NAME && kind <= TOKEN_STRING) ||
         kind == TOKEN_LEFT_BRACKET;
}

// PropertyName: IdentifierName | StringLiteral | NumericLiteral | [ AssignmentExpression ]
void parse_key(Parser *parser, Property *property, bool in_class) {
  Token token = parser->lexer.token;
  if (!token_starts_key(token.kind) || (token.kind == TOKEN_PRIVATE_NAME && !in_class))
    parser_fail_unexpected(parser);
  if (accept(parser, TOKEN_LEFT_BRACKET)) {
    property->is_computed = true;
    property->key = parse_assignment(parser, 0);
    expect(parser, TOKEN_RIGHT_BRACKET);
    return;
  }
  if (token.kind == TOKEN_STRING) {
    property->key = new_string(parser, parse_string_value(parser), token.start);
    return;
  }
  if (token.kind == TOKEN_PRIVATE_NAME) {
    Identifier *key = NEW_NODE(parser, Identifier, NODE_PRIVATE_NAME, token.start);
    key->name = token.name;
    property->key = &key->node;
  } else {
    Name *name = token.kind == TOKEN_NUMBER   ? number_key(parser)
                 : token.kind == TOKEN_BIGINT ? bigint_key(parser)
                                              : token.name;
    property->key = new_string(parser, name, token.start);
  }
  advance(parser);
}

Name *property_static_name(const Property *property) {
  if (property->is_computed) return NULL;
  const Node *key = property->key;
  return key->kind == NODE_STRING ? ((const StringLiteral *)key)->value : ((const Identifier *)key)->name;
}

static bool accept_modifier(Parser *parser, TokenKind modifier) {
  if (current(parser) != modifier) return false;
  Token next = peek(parser);
  bool is_modifier = token_starts_key(next.kind);
  if (modifier == TOKEN_ASYNC) is_modifier = (is_modifier || next.kind == TOKEN_STAR) && !next.after_newline;
  if (is_modifier) advance(parser);
  return is_modifier;
}

// (async? *? | get | set) PropertyName
void parse_member_head(Parser *parser, MemberHead *head, bool in_class) {
  *head = (MemberHead){.start = position_of_token(parser)};
  if (accept_modifier(parser, TOKEN_ASYNC)) head->flags |= FUNCTION_ASYNC;
  if (accept(parser, TOKEN_STAR)) head->flags |= FUNCTION_GENERATOR;
  if (head->flags)
    head->property.kind = PROPERTY_METHOD;
  else if (accept_modifier(parser, TOKEN_GET))
    head->property.kind = PROPERTY_GETTER;
  else if (accept_modifier(parser, TOKEN_SET))
    head->property.kind = PROPERTY_SETTER;
  head->key_token = parser->lexer.token;
  parse_key(parser, &head->property, in_class);
  if (head->property.kind == PROPERTY_VALUE && current(parser) == TOKEN_LEFT_PAREN)
    head->property.kind = PROPERTY_METHOD;
}

void parse_method(Parser *parser, MemberHead *head) {
  Property *property = &head->property;
  FunctionKind kind = FUNCTION_KIND_METHOD + (property->kind - PROPERTY_METHOD);
  FunctionLiteral *method =
      parse_function(parser, &(FunctionHead){kind, head->flags | FUNCTION_METHOD, head->start});
  property->value = &method->node;
  property->needs_name = property->is_computed;
  if (property->is_computed || !parser->is_first_pass) return;
  Name *name = property_static_name(property);
  if (kind != FUNCTION_KIND_METHOD)
    name = names_join(&parser->script->names, kind == FUNCTION_KIND_GETTER ? "get " : "set ", name->text);
  parser_name_function(parser, method, name);
}

void parser_name_property_value(Parser *parser, Property *property) {
  FunctionLiteral *function = anonymous_function_of(property->value);
  if (!function) return;
  property->needs_name = property->is_computed;
  if (!property->is_computed) parser_name_function(parser, function, property_static_name(property));
}

static void allow_only_in_pattern(Parser *parser, uint32_t position, const char *message) {
  if (!parser->pattern_only.message) parser->pattern_only = (DeferredError){message, position};
}

Name *parser_shorthand_name(Parser *parser, const Token *key, bool is_bound) {
  if (!token_is_identifier(key->kind)) {
    parser->lexer.token = *key;
    parser_fail_unexpected(parser);
  }
  parser_check_restricted_word(parser, key->name, key->start, is_bound);
  return key->name;
}

// IdentifierReference (= AssignmentExpression)?
static Node *parse_shorthand(Parser *parser, const Token *key) {
  Node *name =
      &new_reference(parser, NODE_IDENTIFIER, parser_shorthand_name(parser, key, false), key->start)->node;
  if (!accept(parser, TOKEN_ASSIGN)) return name;
  Assignment *assignment = NEW_NODE(parser, Assignment, NODE_ASSIGNMENT, parser->lexer.previous_start);
  allow_only_in_pattern(parser, assignment->node.position, "Invalid shorthand property initializer");
  assignment->target = name;
  assignment->value = parse_assignment(parser, 0);
  parser_name_value(parser, name, assignment->value);
  return &assignment->node;
}

static Property parse_property(Parser *parser) {
  if (accept(parser, TOKEN_ELLIPSIS))
    return (Property){PROPERTY_SPREAD, .value = parse_assignment(parser, MAY_BE_PATTERN)};
  MemberHead head;
  parse_member_head(parser, &head, false);
  Property *property = &head.property;
  if (property->kind != PROPERTY_VALUE) {
    parse_method(parser, &head);
  } else if (accept(parser, TOKEN_COLON)) {
    property->value = parse_assignment(parser, MAY_BE_PATTERN);
    if (property_static_name(property) == word(parser, TOKEN_PROTO))
      property->kind = PROPERTY_PROTOTYPE;
    else
      parser_name_property_value(parser, property);
  } else {
    property->value = parse_shorthand(parser, &head.key_token);
  }
  return *property;
}

// ObjectLiteral: { (PropertyDefinition ,?)* }
Node *parse_object(Parser *parser) {
  ObjectLiteral *object = NEW_NODE(parser, ObjectLiteral, NODE_OBJECT, position_of_token(parser));
  bool has_prototype = false;
  advance(parser);
  while (current(parser) != TOKEN_RIGHT_BRACE) {
    Property property = parse_property(parser);
    if (property.kind == PROPERTY_PROTOTYPE) {
      if (has_prototype)
        allow_only_in_pattern(parser, property.key->position,
                              "Duplicate __proto__ fields are not allowed in object literals");
      has_prototype = true;
    }
    VECTOR_PUSH_IN(parser->arena, &object->properties, property);
    object->has_trailing_comma = accept(parser, TOKEN_COMMA);
    if (!object->has_trailing_comma) break;
  }
  expect(parser, TOKEN_RIGHT_BRACE);
  return &object->node;
}
