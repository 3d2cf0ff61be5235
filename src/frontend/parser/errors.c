// Giving up on a pass, with Node's words for why.
#include "frontend/parser/parser.h"

[[noreturn]] static void escape(Parser *parser, ParseFailure failure) {
  *parser->failure = failure;
  _longjmp(parser->escape, 1);
}

void parser_fail(Parser *parser, uint32_t position, const char *message) {
  Token token = lexer_peek(&parser->lexer, &(Token){.end = position});
  uint32_t end = token.start == position && token.kind != TOKEN_ILLEGAL ? token.end : position;
  escape(parser, (ParseFailure){DIAGNOSTIC_SYNTAX_ERROR, position, end, message});
}

static const char *format_text(Parser *parser, const char *format, Text text) {
  Buffer buffer = {};
  buffer_append_text(&buffer, text);
  const char *message = arena_format(parser->arena, format, buffer_string(&buffer));
  buffer_free(&buffer);
  return message;
}

void parser_fail_with_name(Parser *parser, uint32_t position, const char *format, const Name *name) {
  parser_fail(parser, position, format_text(parser, format, name->text));
}

void parser_fail_here(Parser *parser, const char *message) {
  const Token *token = &parser->lexer.token;
  if (token->kind == TOKEN_ILLEGAL) message = token->error;
  escape(parser, (ParseFailure){DIAGNOSTIC_SYNTAX_ERROR, token->start, token->end, message});
}

void parser_fail_stack(Parser *parser) {
  uint32_t position = position_of_token(parser);
  escape(parser,
         (ParseFailure){DIAGNOSTIC_RANGE_ERROR, position, position, "Maximum call stack size exceeded"});
}

static const char escaped_keyword[] = "Keyword must not contain escaped characters";
static const char reserved_word[] = "Unexpected reserved word";
static const char strict_reserved_word[] = "Unexpected strict mode reserved word";

static const char *describe_unexpected(Parser *parser, const Token *token) {
  switch (token->kind) {
  case TOKEN_END: return "Unexpected end of input";
  case TOKEN_NUMBER:
  case TOKEN_BIGINT: return "Unexpected number";
  case TOKEN_STRING: return "Unexpected string";
  case TOKEN_TEMPLATE_SPAN:
  case TOKEN_TEMPLATE_TAIL: return "Unexpected template string";
  case TOKEN_ESCAPED_KEYWORD: return escaped_keyword;
  case TOKEN_ILLEGAL: return token->error;
  case TOKEN_AWAIT:
  case TOKEN_ENUM: return reserved_word;
  default: break;
  }
  bool is_identifier = token_is_identifier(token->kind);
  if (is_identifier && token->kind >= TOKEN_FIRST_STRICT_RESERVED && is_strict(parser))
    return strict_reserved_word;
  if (is_identifier || token->kind == TOKEN_PRIVATE_NAME)
    return format_text(parser, "Unexpected identifier '%s'", token->name->text);
  Text spelling = {parser->lexer.source + token->start, token->end - token->start, false};
  return format_text(parser, "Unexpected token '%s'", spelling);
}

void parser_fail_unexpected(Parser *parser) {
  parser_fail_here(parser, describe_unexpected(parser, &parser->lexer.token));
}

[[noreturn]] static void fail_reserved(Parser *parser, uint32_t position, const char *message) {
  bool has_escape = lexer_peek(&parser->lexer, &(Token){.end = position}).kind == TOKEN_IDENTIFIER;
  parser_fail(parser, position, has_escape ? escaped_keyword : message);
}

void parser_check_restricted_word(Parser *parser, const Name *name, uint32_t position, bool is_bound) {
  TokenKind kind = name->keyword;
  if (kind == TOKEN_ARGUMENTS || kind == TOKEN_EVAL) {
    if (is_bound && is_strict(parser))
      parser_fail(parser, position, "Unexpected eval or arguments in strict mode");
    if (kind == TOKEN_ARGUMENTS && (parser->syntax & SYNTAX_NO_ARGUMENTS))
      parser_fail(parser, position,
                  "'arguments' is not allowed in class field initializer or static initialization block");
  } else if (kind == TOKEN_AWAIT) {
    if (parser->syntax & SYNTAX_AWAIT_RESERVED) fail_reserved(parser, position, reserved_word);
  } else if (kind >= TOKEN_FIRST_STRICT_RESERVED) {
    if (is_strict(parser)) fail_reserved(parser, position, strict_reserved_word);
    if (kind == TOKEN_YIELD && (parser->syntax & SYNTAX_YIELD))
      fail_reserved(parser, position, "Unexpected identifier 'yield'");
  }
}

void parser_fail_redeclared(Parser *parser, uint32_t position, const Name *name) {
  parser_fail_with_name(parser, position, "Identifier '%s' has already been declared", name);
}
