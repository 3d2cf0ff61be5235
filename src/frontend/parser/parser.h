// The recursive-descent parser's state, and what its files share. Each parse_ function starts at the
// first token of its construct and leaves the token after it. A fault jumps out of the whole pass.
//
// The first pass goes into every inner function, only to check it and make its FunctionRecord, and
// drops its tree. Later passes each build one function, and step over those inside it by their records.
#pragma once

#include "frontend/lexer/lexer.h"
#include "frontend/parser/parse.h"
#include "frontend/scopes/analysis.h"
#include "support/map.h"

#include <setjmp.h>

// A statement that `break` or `continue` can leave.
typedef struct JumpTarget {
  struct JumpTarget *outer;
  Node *node;
  Name *label; // NULL for a loop or a switch.
  uint32_t body_start;
} JumpTarget;

// A fault that counts only if what follows bears it out.
typedef struct DeferredError {
  const char *message;
  uint32_t position;
} DeferredError;

typedef struct ModuleItem {
  ModuleEntry entry;
  Name *local; // NULL if the entry has no slot.
  Variable *variable;
} ModuleItem;

enum { MOST_COUNTED_PROPERTIES = 64 };

typedef struct Parser {
  Lexer lexer;
  Analysis analysis;
  SourceScript *script;
  Arena *arena;
  uintptr_t stack_limit;
  uint16_t syntax;
  bool is_first_pass;
  bool is_checking;    // The tree will be dropped, so values and most lists are left out of it.
  uint32_t next_child; // After the first pass, the next function to step over.
  JumpTarget *targets;
  DeferredError pattern_only;  // In a literal that is valid only as a pattern.
  DeferredError legacy_escape; // The latest, in case it is in a directive before "use strict".
  Map arrows;                  // Where arrow functions turned out to start.
  Name *counted_properties[MOST_COUNTED_PROPERTIES];
  VECTOR(ModuleRequest) requests;
  VECTOR(ModuleItem) module_items;
  Map request_numbers;
  Map exported_names;
  ParseFailure *failure;
  jmp_buf escape;
} Parser;

// Options for expressions.
enum { NO_IN = 1 << 0, MAY_BE_PATTERN = 1 << 1 };

// What the names in a binding pattern become.
typedef struct Binder {
  VariableMode mode;
  bool is_exported;
  bool has_expressions; // Set on meeting a default value or a computed key.
  DeferredError duplicate_parameter;
} Binder;

// errors.c

[[noreturn]] COLD void parser_fail(Parser *parser, uint32_t position, const char *message);
// `format` has one %s.
[[noreturn]] COLD void parser_fail_with_name(Parser *parser, uint32_t position, const char *format,
                                             const Name *name);
[[noreturn]] COLD void parser_fail_here(Parser *parser, const char *message);
[[noreturn]] COLD void parser_fail_unexpected(Parser *parser);
[[noreturn]] COLD void parser_fail_stack(Parser *parser);
[[noreturn]] COLD void parser_fail_redeclared(Parser *parser, uint32_t position, const Name *name);
// Fails unless the word can be an identifier here, and when `is_bound`, one that is declared or assigned.
void parser_check_restricted_word(Parser *parser, const Name *name, uint32_t position, bool is_bound);

static inline TokenKind current(const Parser *parser) {
  return parser->lexer.token.kind;
}
static inline uint32_t position_of_token(const Parser *parser) {
  return parser->lexer.token.start;
}
static inline bool is_strict(const Parser *parser) {
  return parser->syntax & SYNTAX_STRICT;
}
static inline void advance(Parser *parser) {
  lexer_advance(&parser->lexer);
}
static inline Token peek(Parser *parser) {
  return lexer_peek(&parser->lexer, &parser->lexer.token);
}
static inline Name *word(const Parser *parser, TokenKind kind) {
  return parser->script->names.words[kind];
}

static inline bool accept(Parser *parser, TokenKind kind) {
  if (current(parser) != kind) return false;
  advance(parser);
  return true;
}

static inline void expect(Parser *parser, TokenKind kind) {
  if (!accept(parser, kind)) parser_fail_unexpected(parser);
}

// Whether a semicolon is here, or would be inserted.
static inline bool at_statement_end(const Parser *parser) {
  TokenKind kind = current(parser);
  return kind == TOKEN_SEMICOLON || kind == TOKEN_RIGHT_BRACE || kind == TOKEN_END ||
         parser->lexer.token.after_newline;
}

ALWAYS_INLINE void check_stack(Parser *parser) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < parser->stack_limit)) parser_fail_stack(parser);
}

static inline void check_pattern_only(Parser *parser) {
  if (UNLIKELY(parser->pattern_only.message))
    parser_fail(parser, parser->pattern_only.position, parser->pattern_only.message);
}

ALWAYS_INLINE void *node_allocate(Parser *parser, size_t size, NodeKind kind, uint32_t position) {
  Node *node = arena_allocate(parser->arena, size);
  node->kind = kind;
  node->position = position;
  return node;
}

#define NEW_NODE(parser, Type, kind, position) ((Type *)node_allocate(parser, sizeof(Type), kind, position))

// For a list that checking does not read.
static inline void append_node(Parser *parser, NodeList *list, Node *node) {
  if (!parser->is_checking) VECTOR_PUSH_IN(parser->arena, list, node);
}

static inline Node *new_string(Parser *parser, Name *value, uint32_t position) {
  StringLiteral *string = NEW_NODE(parser, StringLiteral, NODE_STRING, position);
  string->value = value;
  return &string->node;
}

static inline Identifier *new_reference(Parser *parser, NodeKind kind, Name *name, uint32_t position) {
  Identifier *identifier = NEW_NODE(parser, Identifier, kind, position);
  identifier->name = name;
  scope_refer(&parser->analysis, identifier);
  return identifier;
}

// An identifier for the place that declares the variable, which needs no resolving.
static inline Node *new_binding(Parser *parser, NodeKind kind, Variable *variable, uint32_t position) {
  Identifier *identifier = NEW_NODE(parser, Identifier, kind, position);
  identifier->name = variable->name;
  identifier->variable = variable;
  return &identifier->node;
}

static inline Name *parse_identifier(Parser *parser, bool is_bound) {
  const Token *token = &parser->lexer.token;
  if (!token_is_identifier(token->kind)) parser_fail_unexpected(parser);
  Name *name = token->name;
  if (UNLIKELY(name->keyword >= TOKEN_FIRST_RESTRICTED))
    parser_check_restricted_word(parser, name, token->start, is_bound);
  advance(parser);
  return name;
}

// operators.c

Node *parse_expression(Parser *parser, unsigned options);
Node *parse_assignment(Parser *parser, unsigned options);
// Checks that `await` may be an operator here, and takes it.
void parse_await_keyword(Parser *parser);

// folding.c: each gives a literal, or NULL.

Node *fold_unary(Parser *parser, Operator op, const Node *operand, uint32_t position);
Node *fold_binary(Parser *parser, Operator op, const Node *left, const Node *right, uint32_t position);

// expressions.c

Node *parse_left_hand_side(Parser *parser);
Identifier *parser_refer_to_fields(Parser *parser, uint32_t position);
SuperCall *parser_new_super_call(Parser *parser, uint32_t position);

// literals.c

// A property's or a class element's modifiers and key.
typedef struct MemberHead {
  Property property; // PROPERTY_VALUE unless there are modifiers.
  uint16_t flags;    // FUNCTION_ASYNC and FUNCTION_GENERATOR.
  uint32_t start;
  Token key_token;
} MemberHead;

Node *parse_number(Parser *parser);
Node *parse_string(Parser *parser);
Name *parse_string_value(Parser *parser);
Node *parse_regexp(Parser *parser);
TemplateLiteral *parse_template(Parser *parser, bool is_tagged);
// An expression that may be spread, and may yet be a pattern.
Node *parse_list_element(Parser *parser);
Node *parse_array(Parser *parser);
Node *parse_object(Parser *parser);
bool token_starts_key(TokenKind kind);
// A private key is left for the caller to resolve.
void parse_key(Parser *parser, Property *property, bool in_class);
void parse_member_head(Parser *parser, MemberHead *head, bool in_class);
// NULL if the key is computed.
Name *property_static_name(const Property *property);
// Checks that a key, which has been taken, can stand for a variable.
Name *parser_shorthand_name(Parser *parser, const Token *key, bool is_bound);
// The parameters and body that follow a head.
void parse_method(Parser *parser, MemberHead *head);
// Names an anonymous function or class after the key that it is the value of.
void parser_name_property_value(Parser *parser, Property *property);

// patterns.c

// For a member that is assigned or deleted.
void parser_note_changed_member(const Member *member);
// Makes a literal a pattern, or checks that the expression is a simple target.
void parser_make_target(Parser *parser, Node *node, uint32_t start, const char *error);
void parser_check_simple_target(Parser *parser, Node *node, uint32_t start, bool allows_call,
                                const char *error);
Node *parser_bind_name(Parser *parser, Binder *binder, Name *name, uint32_t position);
Node *parse_binding_target(Parser *parser, Binder *binder);
// A target with any default value.
Node *parse_binding_element(Parser *parser, Binder *binder);
// From here on, the current scope's variables from number `first` have their values.
void parser_mark_initialized(Parser *parser, uint32_t first);

// functions.c

typedef struct FunctionHead {
  FunctionKind kind;
  uint16_t flags;
  uint32_t source_start;
  Name *own_name;
  bool forbids_in;
} FunctionHead;

// What the parser was doing before it went into an inner function.
typedef struct OuterFunction {
  FunctionTree *tree;
  FunctionRecord *record;
  JumpTarget *targets;
  Arena arena;
  uint16_t syntax;
  bool is_checking;
} OuterFunction;

// A new record in the first pass, and the same one later.
FunctionRecord *parser_next_record(Parser *parser, const FunctionHead *head);
void parser_enter_function(Parser *parser, FunctionRecord *record, FunctionTree *tree, ScopeKind kind);
OuterFunction parser_start_checking(Parser *parser, FunctionRecord *record, FunctionTree *tree);
FreeNames parser_finish_checking(Parser *parser, const OuterFunction *outer);
// The literal that makes a closure of the function in the current scope.
FunctionLiteral *parser_place_function(Parser *parser, FunctionRecord *record, bool uses_home);
// Starts at the parameters, or at an arrow function's first token.
FunctionLiteral *parse_function(Parser *parser, const FunctionHead *head);
// The same text, for the function that has been entered.
void parse_parameters_and_body(Parser *parser);
// Directives and statements, up to the token `end`.
void parse_body_statements(Parser *parser, TokenKind end);
bool parser_at_function(Parser *parser);
Node *parse_function_expression(Parser *parser);
// Gives the statement that it leaves. `default_name` is for one that may have no name.
Node *parse_function_declaration(Parser *parser, Name *default_name, Variable **declared);
// NULL unless the expression is an anonymous function or class.
FunctionLiteral *anonymous_function_of(Node *node);
void parser_name_function(Parser *parser, FunctionLiteral *function, Name *name);
// Names an anonymous function or class after the identifier that it is given to.
void parser_name_value(Parser *parser, const Node *target, Node *value);

// classes.c

Node *parse_class_expression(Parser *parser);
Node *parse_class_declaration(Parser *parser, Name *default_name, Variable **declared);
// These two make up the body of the function that has been entered.
void parse_initializer(Parser *parser);
void parser_make_default_constructor(Parser *parser);

// declarations.c

// Whether a variable declaration starts here, and of which kind.
bool parser_at_declaration(Parser *parser, bool in_for, DeclarationKind *kind);
// Without its semicolon.
Declaration *parse_declaration(Parser *parser, DeclarationKind kind, bool in_for, bool is_exported);
// `let variable = value`, which has just been parsed.
Node *parser_new_initialization(Parser *parser, Variable *variable, Node *value, uint32_t position);

// statements.c

void parse_semicolon(Parser *parser);
Node *parse_statement(Parser *parser);
Node *parse_statement_list_item(Parser *parser);
Block *parse_block(Parser *parser, ScopeKind kind);
// ( Expression )
Node *parse_condition(Parser *parser);
Node *parse_declaration_statement(Parser *parser, DeclarationKind kind, bool is_exported);

// loops.c

Node *parse_do_while(Parser *parser);
Node *parse_while(Parser *parser);
Node *parse_for(Parser *parser);
Node *parse_jump(Parser *parser);

// modules.c

Node *parse_module_item(Parser *parser);
void parser_export_local(Parser *parser, Name *local, Name *exported, uint32_t position);
// Before the module's scope closes.
void parser_resolve_exports(Parser *parser);
// Once its variables have their places.
void parser_describe_module(Parser *parser);
