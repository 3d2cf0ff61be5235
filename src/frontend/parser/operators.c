// Expressions made with operators, from the comma down to `++`, and the recognition of arrow functions.
#include "frontend/parser/parser.h"

typedef struct OperatorInfo {
  Operator op;
  uint8_t precedence; // 0 unless it is binary.
} OperatorInfo;

enum { PRECEDENCE_BIT_OR = 4, PRECEDENCE_RELATIONAL = 8 };

static const OperatorInfo operators[TOKEN_COUNT] = {
    [TOKEN_IN] = {OPERATOR_IN, PRECEDENCE_RELATIONAL},
    [TOKEN_INSTANCEOF] = {OPERATOR_INSTANCEOF, PRECEDENCE_RELATIONAL},
#define TOKEN(kind)
#define WORD(kind, spelling)
#define BINARY(kind, op, precedence) [TOKEN_##kind] = {OPERATOR_##op, precedence},
#define ASSIGNMENT(kind, op) [TOKEN_##kind] = {OPERATOR_##op},
#include "frontend/lexer/tokens.def"
};

// OPERATOR_ASSIGN, which is zero, marks the tokens that are no prefix.
static const Operator prefixes[TOKEN_COUNT] = {
    [TOKEN_BANG] = OPERATOR_NOT,
    [TOKEN_TILDE] = OPERATOR_BIT_NOT,
    [TOKEN_PLUS] = OPERATOR_PLUS,
    [TOKEN_MINUS] = OPERATOR_NEGATE,
    [TOKEN_TYPEOF] = OPERATOR_TYPEOF,
    [TOKEN_VOID] = OPERATOR_VOID,
    [TOKEN_DELETE] = OPERATOR_DELETE,
    [TOKEN_PLUS_PLUS] = OPERATOR_INCREMENT,
    [TOKEN_MINUS_MINUS] = OPERATOR_DECREMENT,
};

static bool is_logical(Operator op) {
  return op >= OPERATOR_AND && op <= OPERATOR_NULLISH;
}

static Node *new_unary(Parser *parser, NodeKind kind, Operator op, Node *operand, uint32_t position) {
  Unary *unary = NEW_NODE(parser, Unary, kind, position);
  unary->op = op;
  unary->operand = operand;
  return &unary->node;
}

// The operator has been taken.
static Node *new_update(Parser *parser, Operator op, bool is_prefix, Node *target, uint32_t start) {
  parser_check_simple_target(parser, target, start, true,
                             is_prefix ? "Invalid left-hand side expression in prefix operation"
                                       : "Invalid left-hand side expression in postfix operation");
  Update *update = NEW_NODE(parser, Update, NODE_UPDATE, parser->lexer.previous_start);
  update->op = op;
  update->is_prefix = is_prefix;
  update->target = target;
  return &update->node;
}

static void check_delete(Parser *parser, const Node *operand) {
  if (operand->kind == NODE_IDENTIFIER && is_strict(parser))
    parser_fail(parser, operand->position, "Delete of an unqualified identifier in strict mode.");
  if (operand->kind == NODE_OPTIONAL_CHAIN) operand = ((const Unary *)operand)->operand;
  if (operand->kind == NODE_MEMBER) parser_note_changed_member((const Member *)operand);
  if (operand->kind == NODE_PRIVATE_MEMBER)
    parser_fail(parser, ((const Member *)operand)->key->position, "Private fields can not be deleted");
}

void parse_await_keyword(Parser *parser) {
  if (parser->syntax & SYNTAX_PARAMETERS)
    parser_fail_here(parser, "Illegal await-expression in formal parameters of async function");
  if (parser->analysis.record->kind == FUNCTION_KIND_TOP_LEVEL) {
    parser->analysis.record->function.flags |= FUNCTION_ASYNC;
    parser->script->interface.has_top_level_await = true;
  }
  advance(parser);
}

ALWAYS_INLINE Node *parse_unary(Parser *parser);

static NEVER_INLINE Node *parse_prefixed(Parser *parser) {
  check_stack(parser);
  uint32_t position = position_of_token(parser);
  Operator op = prefixes[current(parser)];
  if (op)
    advance(parser);
  else
    parse_await_keyword(parser);
  uint32_t operand_start = position_of_token(parser);
  Node *operand = parse_unary(parser);
  if (op >= OPERATOR_INCREMENT) return new_update(parser, op, true, operand, operand_start);
  if (current(parser) == TOKEN_STAR_STAR)
    parser_fail(
        parser, position,
        "Unary operator used immediately before exponentiation expression. Parenthesis must be used to "
        "disambiguate operator precedence");
  if (op == OPERATOR_DELETE) check_delete(parser, operand);
  Node *folded = parser->is_checking ? NULL : fold_unary(parser, op, operand, position);
  return folded ? folded : new_unary(parser, op ? NODE_UNARY : NODE_AWAIT, op, operand, position);
}

// UnaryExpression: (prefix operator | await) UnaryExpression | LeftHandSideExpression (++ | --)?
ALWAYS_INLINE Node *parse_unary(Parser *parser) {
  TokenKind kind = current(parser);
  if (prefixes[kind] || (kind == TOKEN_AWAIT && (parser->syntax & SYNTAX_AWAIT)))
    return parse_prefixed(parser);
  uint32_t start = position_of_token(parser);
  Node *operand = parse_left_hand_side(parser);
  kind = current(parser);
  if ((kind != TOKEN_PLUS_PLUS && kind != TOKEN_MINUS_MINUS) || parser->lexer.token.after_newline)
    return operand;
  advance(parser);
  return new_update(parser, prefixes[kind], false, operand, start);
}

static uint8_t precedence_here(const Parser *parser, unsigned options) {
  return current(parser) == TOKEN_IN && (options & NO_IN) ? 0 : operators[current(parser)].precedence;
}

// The `#x` of `#x in object`.
static NEVER_INLINE Node *parse_private_operand(Parser *parser, int lowest, unsigned options) {
  if (lowest > PRECEDENCE_RELATIONAL || (options & NO_IN) || peek(parser).kind != TOKEN_IN)
    parser_fail_unexpected(parser);
  Identifier *name =
      new_reference(parser, NODE_PRIVATE_NAME, parser->lexer.token.name, position_of_token(parser));
  advance(parser);
  return &name->node;
}

static Node *parse_binary_rest(Parser *parser, Node *left, int lowest, unsigned options);

// Operands joined by operators of at least the lowest precedence.
ALWAYS_INLINE Node *parse_binary(Parser *parser, int lowest, unsigned options) {
  Node *left = UNLIKELY(current(parser) == TOKEN_PRIVATE_NAME)
                   ? parse_private_operand(parser, lowest, options)
                   : parse_unary(parser);
  return operators[current(parser)].precedence >= lowest ? parse_binary_rest(parser, left, lowest, options)
                                                         : left;
}

// `??` does not mix with `&&` or `||`.
static void check_logical_operand(Parser *parser, Operator op, const Node *left) {
  if (left->kind != NODE_LOGICAL || left->is_parenthesized) return;
  if ((op == OPERATOR_NULLISH) != (((const Binary *)left)->op == OPERATOR_NULLISH))
    parser_fail_unexpected(parser);
}

static Node *parse_binary_rest(Parser *parser, Node *left, int lowest, unsigned options) {
  check_stack(parser);
  for (int precedence; (precedence = precedence_here(parser, options)) >= lowest;) {
    Operator op = operators[current(parser)].op;
    uint32_t position = position_of_token(parser);
    if (is_logical(op)) check_logical_operand(parser, op, left);
    advance(parser);
    int next = op == OPERATOR_EXPONENT  ? precedence
               : op == OPERATOR_NULLISH ? PRECEDENCE_BIT_OR
                                        : precedence + 1;
    Node *right = parse_binary(parser, next, options);
    Node *folded = parser->is_checking ? NULL : fold_binary(parser, op, left, right, position);
    if (folded) {
      left = folded;
      continue;
    }
    Binary *binary = NEW_NODE(parser, Binary, is_logical(op) ? NODE_LOGICAL : NODE_BINARY, position);
    binary->op = op;
    binary->left = left;
    binary->right = right;
    left = &binary->node;
  }
  return left;
}

// ConditionalExpression: ShortCircuitExpression (? AssignmentExpression : AssignmentExpression)?
ALWAYS_INLINE Node *parse_conditional(Parser *parser, unsigned options) {
  uint32_t start = position_of_token(parser);
  Node *condition = parse_binary(parser, 1, options);
  if (!accept(parser, TOKEN_QUESTION)) return condition;
  Conditional *conditional = NEW_NODE(parser, Conditional, NODE_CONDITIONAL, start);
  conditional->condition = condition;
  conditional->then = parse_assignment(parser, 0);
  expect(parser, TOKEN_COLON);
  conditional->otherwise = parse_assignment(parser, options & NO_IN);
  return &conditional->node;
}

// YieldExpression: yield (*? AssignmentExpression)?
static Node *parse_yield(Parser *parser, unsigned options) {
  if (parser->syntax & SYNTAX_PARAMETERS)
    parser_fail_here(parser, "Yield expression not allowed in formal parameter");
  uint32_t position = position_of_token(parser);
  advance(parser);
  TokenKind next = current(parser);
  if (at_statement_end(parser) || next == TOKEN_RIGHT_PAREN || next == TOKEN_RIGHT_BRACKET ||
      next == TOKEN_COMMA || next == TOKEN_COLON || next == TOKEN_IN)
    return new_unary(parser, NODE_YIELD, 0, NULL, position);
  NodeKind kind = accept(parser, TOKEN_STAR) ? NODE_YIELD_STAR : NODE_YIELD;
  return new_unary(parser, kind, 0, parse_assignment(parser, options & NO_IN), position);
}

static NEVER_INLINE Node *parse_arrow(Parser *parser, unsigned options) {
  FunctionHead head = {FUNCTION_KIND_ARROW, FUNCTION_ARROW, position_of_token(parser),
                       .forbids_in = options & NO_IN};
  if (current(parser) == TOKEN_ASYNC && peek(parser).kind != TOKEN_ARROW) head.flags |= FUNCTION_ASYNC;
  FunctionLiteral *arrow = parse_function(parser, &head);
  arrow->is_anonymous = true;
  return &arrow->node;
}

// Remembers `this.name = ` for the size of the objects that the function constructs.
static void count_property(Parser *parser, const Member *member) {
  uint16_t *count = &parser->analysis.tree->expected_property_count;
  if (member->object->kind != NODE_THIS || member->is_computed || *count == MOST_COUNTED_PROPERTIES) return;
  Name *name = ((const StringLiteral *)member->key)->value;
  for (uint32_t index = 0; index < *count; index++)
    if (parser->counted_properties[index] == name) return;
  parser->counted_properties[(*count)++] = name;
}

enum { LONGEST_INFERRED_NAME = 256 };

// A function assigned to `a.b.c` goes by that name; one assigned to a less plain member, by its key.
static void infer_name(Parser *parser, const Member *target, BytecodeFunction *function, uint32_t start) {
  if (target->key->kind != NODE_STRING || target->is_computed) return;
  Text key = ((const StringLiteral *)target->key)->value->text;
  function->inferred_name = key;
  const Node *root = target->object;
  Text path = {parser->lexer.source + start, target->key->position + key.length - start, false};
  if (path.length > LONGEST_INFERRED_NAME) return;
  uint32_t length = 1 + key.length;
  for (; root->kind == NODE_MEMBER && !((const Member *)root)->is_computed;
       root = ((const Member *)root)->object)
    length += 1 + ((const StringLiteral *)((const Member *)root)->key)->value->text.length;
  if (root->kind != NODE_IDENTIFIER) return;
  // The source spells the path only if it has no spaces, escapes or wide characters.
  bool ends_with_key = text_equals(text_slice(path, path.length - key.length, path.length), key);
  if (ends_with_key && length + ((const Identifier *)root)->name->text.length == path.length)
    function->inferred_name = path;
}

static Node *parse_assignment_rest(Parser *parser, Node *target, uint32_t start, unsigned options) {
  static const char error[] = "Invalid left-hand side in assignment";
  Assignment *assignment = NEW_NODE(parser, Assignment, NODE_ASSIGNMENT, position_of_token(parser));
  Operator op = assignment->op = operators[current(parser)].op;
  if (op == OPERATOR_ASSIGN)
    parser_make_target(parser, target, start, error);
  else
    parser_check_simple_target(parser, target, start, !is_logical(op), error);
  check_pattern_only(parser);
  advance(parser);
  assignment->target = target;
  assignment->value = parse_assignment(parser, options & NO_IN);
  if (op != OPERATOR_ASSIGN && !is_logical(op)) return &assignment->node;
  parser_name_value(parser, target, assignment->value);
  if (target->kind != NODE_MEMBER) return &assignment->node;
  if (!parser->is_checking) count_property(parser, (Member *)target);
  FunctionLiteral *function = parser->is_first_pass ? anonymous_function_of(assignment->value) : NULL;
  if (function) infer_name(parser, (Member *)target, function->function, start);
  return &assignment->node;
}

// An assignment or a conditional expression. NULL if that turns out to be an arrow function's parameters.
ALWAYS_INLINE Node *parse_unless_arrow(Parser *parser, unsigned options) {
  uint32_t start = position_of_token(parser);
  DeferredError outer = parser->pattern_only;
  parser->pattern_only.message = NULL;
  Node *node = parse_conditional(parser, options);
  if (token_is_assignment(current(parser))) {
    node = parse_assignment_rest(parser, node, start, options);
  } else if (UNLIKELY(current(parser) == TOKEN_ARROW)) {
    parser->pattern_only.message = NULL;
    node = NULL;
  } else if (UNLIKELY(parser->pattern_only.message)) {
    bool is_literal = (node->kind == NODE_ARRAY || node->kind == NODE_OBJECT) && !node->is_parenthesized;
    if (!is_literal || !(options & MAY_BE_PATTERN)) check_pattern_only(parser);
  }
  if (outer.message) parser->pattern_only = outer;
  return node;
}

static bool is_known_arrow(Parser *parser) {
  uint32_t start = position_of_token(parser);
  if (!parser->is_first_pass) {
    const FunctionRecord *next = parser->script->records.items[parser->next_child];
    return next->kind == FUNCTION_KIND_ARROW && next->start == start;
  }
  if (lexer_sees_arrow(&parser->lexer) || map_get(&parser->arrows, start)) return true;
  if (current(parser) != TOKEN_ASYNC) return false;
  Token next = peek(parser);
  return token_is_identifier(next.kind) && !next.after_newline;
}

// At `(` or `async`. What may be parameters is read as an expression; if `=>` follows, all trace of that
// is removed and it is read again. Remembering the place keeps nested lists from doubling the work.
static NEVER_INLINE Node *parse_possible_arrow(Parser *parser, unsigned options) {
  if (is_known_arrow(parser)) return parse_arrow(parser, options);
  Analysis *analysis = &parser->analysis;
  uint32_t start = position_of_token(parser);
  uint32_t reference_count = analysis->references.count;
  uint32_t inner_count = analysis->inner_functions.count;
  uint32_t record_count = parser->script->records.count;
  Scope *last_child = analysis->scope->last_child;
  uint16_t scope_flags = analysis->scope->flags;
  bool has_dynamic_scope = analysis->tree->has_dynamic_scope;
  Node *node = parse_unless_arrow(parser, options);
  if (node) return node;
  analysis->references.count = reference_count;
  analysis->inner_functions.count = inner_count;
  parser->script->records.count = record_count;
  analysis->scope->last_child = last_child;
  analysis->scope->flags = scope_flags;
  analysis->tree->has_dynamic_scope = has_dynamic_scope;
  map_put(&parser->arrows, start, 1);
  lexer_seek(&parser->lexer, start);
  return parse_arrow(parser, options);
}

// AssignmentExpression: ConditionalExpression | YieldExpression | ArrowFunction | target operator
// AssignmentExpression
Node *parse_assignment(Parser *parser, unsigned options) {
  check_stack(parser);
  TokenKind kind = current(parser);
  if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_ASYNC) return parse_possible_arrow(parser, options);
  if (kind == TOKEN_YIELD && (parser->syntax & SYNTAX_YIELD)) return parse_yield(parser, options);
  uint32_t start = position_of_token(parser);
  Node *node = parse_unless_arrow(parser, options);
  if (LIKELY(node)) return node;
  if (!token_is_identifier(kind) || parser->lexer.previous_start != start)
    parser_fail(parser, start, "Malformed arrow function parameter list");
  parser->analysis.references.count--;
  lexer_seek(&parser->lexer, start);
  return parse_arrow(parser, options);
}

// Expression: AssignmentExpression (, AssignmentExpression)*
Node *parse_expression(Parser *parser, unsigned options) {
  Node *first = parse_assignment(parser, options);
  if (current(parser) != TOKEN_COMMA) return first;
  Sequence *sequence = NEW_NODE(parser, Sequence, NODE_SEQUENCE, 0);
  append_node(parser, &sequence->expressions, first);
  while (accept(parser, TOKEN_COMMA)) {
    sequence->node.position = parser->lexer.previous_start;
    append_node(parser, &sequence->expressions, parse_assignment(parser, options));
  }
  return &sequence->node;
}
