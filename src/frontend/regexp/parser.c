// Patterns, with the extensions of Annex B. Each function is headed by its rule.
#include "frontend/regexp/parser.h"

enum { MAX_GROUPS = 32768 };

// The groups from `first_group` up to `alternative_group` are in alternatives that are already closed.
typedef struct RegexpDisjunction {
  struct RegexpDisjunction *outer;
  uint32_t first_group;
  uint32_t alternative_group;
} RegexpDisjunction;

typedef struct RegexpNamedReference {
  RegexpNode *node;
  Text name;
} RegexpNamedReference;

void regexp_fail(RegexpParser *parser, const char *error) {
  if (!parser->error) parser->error = error;
  parser->cursor = parser->pattern.length;
}

void regexp_descend(RegexpParser *parser) {
  if (++parser->depth > REGEXP_MAX_DEPTH) regexp_fail(parser, "Regular expression too large");
}

// What \1 and \k mean depends on groups that may come later.
static void count_groups(RegexpParser *parser) {
  uint32_t class_depth = 0;
  for (; parser->cursor < parser->pattern.length; parser->cursor++) {
    int32_t unit = regexp_peek(parser);
    if (unit == '\\') parser->cursor++;
    if (unit == '[' && (class_depth == 0 || parser->flags & REGEXP_UNICODE_SETS)) class_depth++;
    if (unit == ']' && class_depth) class_depth--;
    if (unit != '(' || class_depth) continue;
    bool plain = regexp_peek_at(parser, 1) != '?';
    bool named =
        !plain && regexp_peek_at(parser, 2) == '<' && !unit_is_one_of(regexp_peek_at(parser, 3), "=!");
    parser->group_total += plain || named;
    parser->has_names |= named;
  }
  parser->cursor = 0;
}

// The latest group of this name, or 0, and the name's key in `group_by_name`.
static uint32_t find_group(const RegexpParser *parser, Text name, uint64_t *key) {
  for (*key = text_hash(name, 0);; ++*key) {
    uint32_t group = (uint32_t)map_get(&parser->group_by_name, *key);
    if (!group || text_equals(parser->tree->groups.items[group].name, name)) return group;
  }
}

static bool is_in_other_alternative(const RegexpParser *parser, uint32_t group) {
  for (const RegexpDisjunction *open = parser->disjunction; open; open = open->outer)
    if (group >= open->first_group) return group < open->alternative_group;
  return false;
}

static uint32_t add_group(RegexpParser *parser, Text name) {
  uint32_t group = parser->tree->groups.count;
  if (group == MAX_GROUPS) regexp_fail(parser, "Too many captures");
  uint32_t namesake = 0;
  if (name.length) {
    uint64_t key;
    namesake = find_group(parser, name, &key);
    if (namesake && !is_in_other_alternative(parser, namesake))
      regexp_fail(parser, "Duplicate capture group name");
    map_put(&parser->group_by_name, key, group);
  }
  VECTOR_PUSH_IN(parser->arena, &parser->tree->groups, (RegexpGroup){name, namesake});
  return group;
}

static bool parse_decimal(RegexpParser *parser, uint64_t *value) {
  uint32_t start = parser->cursor;
  *value = 0;
  for (uint32_t digit; (digit = regexp_peek(parser) - '0') < 10; parser->cursor++)
    *value = MIN(*value, UINT64_MAX / 16) * 10 + digit;
  return parser->cursor > start;
}

// { DecimalDigits (, DecimalDigits?)? }
static bool parse_bounds(RegexpParser *parser, uint64_t *minimum, uint64_t *maximum) {
  uint32_t start = parser->cursor;
  if (regexp_accept(parser, '{') && parse_decimal(parser, minimum)) {
    *maximum = *minimum;
    if (regexp_accept(parser, ',') && !parse_decimal(parser, maximum)) *maximum = UINT64_MAX;
    if (regexp_accept(parser, '}')) return true;
  }
  parser->cursor = start;
  return false;
}

// Quantifier?
static RegexpNode *parse_quantifier(RegexpParser *parser, RegexpNode *atom, uint32_t first_group) {
  uint64_t minimum = 0;
  uint64_t maximum = UINT64_MAX;
  if (regexp_accept(parser, '+')) {
    minimum = 1;
  } else if (regexp_accept(parser, '?')) {
    maximum = 1;
  } else if (!regexp_accept(parser, '*') && !parse_bounds(parser, &minimum, &maximum)) {
    if (parser->unicode && regexp_peek(parser) == '{') regexp_fail(parser, "Incomplete quantifier");
    return atom;
  }
  if (minimum > maximum) regexp_fail(parser, "numbers out of order in {} quantifier");
  RegexpNode *node =
      regexp_node_repeat(parser->arena, atom, MIN(minimum, REGEXP_UNBOUNDED), MIN(maximum, REGEXP_UNBOUNDED));
  node->options = regexp_accept(parser, '?') ? REGEXP_OPTION_LAZY : 0;
  node->group = first_group;
  node->group_end = parser->tree->groups.count;
  return node;
}

static RegexpNode *parse_disjunction(RegexpParser *parser);

// Disjunction )
static RegexpNode *parse_group_body(RegexpParser *parser) {
  RegexpNode *body = parse_disjunction(parser);
  if (!regexp_accept(parser, ')')) regexp_fail(parser, "Unterminated group");
  return body;
}

// RegularExpressionModifiers (- RegularExpressionModifiers)? :
static void parse_modifiers(RegexpParser *parser) {
  uint8_t seen = 0;
  bool removing = false;
  while (!parser->error && !regexp_accept(parser, ':')) {
    uint32_t letter = regexp_read_character(parser);
    uint8_t flag = letter == 'i'   ? REGEXP_IGNORE_CASE
                   : letter == 'm' ? REGEXP_MULTILINE
                   : letter == 's' ? REGEXP_DOT_ALL
                                   : 0;
    if (letter == '-' && removing) regexp_fail(parser, "Multiple dashes in flag group");
    if (letter != '-' && !flag) regexp_fail(parser, "Invalid group");
    if (seen & flag) regexp_fail(parser, "Repeated flag in flag group");
    removing |= letter == '-';
    seen |= flag;
    parser->flags = removing ? parser->flags & ~flag : parser->flags | flag;
  }
  if (removing && !seen) regexp_fail(parser, "Invalid flag group");
}

static RegexpNode *parse_capture(RegexpParser *parser, Text name) {
  uint32_t group = add_group(parser, name);
  RegexpNode *node = regexp_node_around(parser->arena, REGEXP_NODE_GROUP, parse_group_body(parser));
  node->group = group;
  return node;
}

// All that starts with `(`, from just after it.
static RegexpNode *parse_group(RegexpParser *parser, bool *quantifiable) {
  if (!regexp_accept(parser, '?')) return parse_capture(parser, (Text){});
  bool behind = regexp_accept(parser, '<');
  bool negated = regexp_accept(parser, '!');
  if (negated || regexp_accept(parser, '=')) {
    RegexpNode *node = regexp_node_around(parser->arena, REGEXP_NODE_LOOK, parse_group_body(parser));
    node->options = (behind ? REGEXP_OPTION_BEHIND : 0) | (negated ? REGEXP_OPTION_NEGATED : 0);
    *quantifiable = !behind && !parser->unicode;
    return node;
  }
  if (behind) return parse_capture(parser, regexp_read_group_name(parser));
  uint8_t outer_flags = parser->flags;
  parse_modifiers(parser);
  RegexpNode *body = parse_group_body(parser);
  parser->flags = outer_flags;
  return body;
}

static RegexpNode *case_aware_node(RegexpParser *parser, RegexpNodeKind kind) {
  RegexpNode *node = regexp_node_new(parser->arena, kind);
  node->options = parser->flags & REGEXP_IGNORE_CASE ? REGEXP_OPTION_IGNORE_CASE : 0;
  return node;
}

static RegexpNode *reference_node(RegexpParser *parser, uint32_t group) {
  RegexpNode *node = case_aware_node(parser, REGEXP_NODE_REFERENCE);
  node->group = group;
  node->longest = REGEXP_UNBOUNDED;
  parser->tree->has_references = true;
  return node;
}

// AtomEscape
static RegexpNode *parse_atom_escape(RegexpParser *parser) {
  uint32_t start = parser->cursor;
  uint64_t group;
  if (regexp_peek(parser) != '0' && parse_decimal(parser, &group)) {
    if (group <= parser->group_total) return reference_node(parser, (uint32_t)group);
    parser->cursor = start;
    if (parser->unicode) regexp_fail(parser, "Invalid escape");
  }
  if ((parser->unicode || parser->has_names) && regexp_accept(parser, 'k')) {
    if (!regexp_accept(parser, '<')) regexp_fail(parser, "Invalid named reference");
    RegexpNode *node = reference_node(parser, 0);
    VECTOR_PUSH_IN(parser->arena, &parser->named_references,
                   (RegexpNamedReference){node, regexp_read_group_name(parser)});
    return node;
  }
  RegexpNode *class = regexp_parse_class_escape(parser);
  return class ? class : regexp_character_node(parser, regexp_read_character_escape(parser, false));
}

// Atom, but for those in parentheses
static RegexpNode *parse_atom(RegexpParser *parser) {
  if (regexp_accept(parser, '.')) return regexp_dot_node(parser);
  if (regexp_accept(parser, '[')) return regexp_parse_class(parser);
  if (regexp_accept(parser, '\\')) return parse_atom_escape(parser);
  int32_t unit = regexp_peek(parser);
  uint64_t bound;
  if (unit == '*' || unit == '+' || unit == '?' || parse_bounds(parser, &bound, &bound))
    regexp_fail(parser, "Nothing to repeat");
  if (parser->unicode && unit_is_one_of(unit, "{}]")) regexp_fail(parser, "Lone quantifier brackets");
  return regexp_character_node(parser, regexp_read_character(parser));
}

// ^ | $ | \b | \B, or NULL
static RegexpNode *parse_assertion(RegexpParser *parser) {
  int32_t unit = regexp_peek(parser);
  bool is_boundary = unit == '\\' && (regexp_peek_at(parser, 1) | 0x20) == 'b';
  if (unit != '^' && unit != '$' && !is_boundary) return NULL;
  parser->cursor++;
  RegexpNode *node = case_aware_node(parser, REGEXP_NODE_ASSERTION);
  bool multiline = parser->flags & REGEXP_MULTILINE;
  if (unit == '^')
    node->assertion = multiline ? REGEXP_OP_LINE_START : REGEXP_OP_INPUT_START;
  else if (unit == '$')
    node->assertion = multiline ? REGEXP_OP_LINE_END : REGEXP_OP_INPUT_END;
  else
    node->assertion = REGEXP_OP_BOUNDARY;
  if (is_boundary && regexp_read_character(parser) == 'B') node->options |= REGEXP_OPTION_NEGATED;
  return node;
}

// Term :: Assertion | Atom Quantifier?
static RegexpNode *parse_term(RegexpParser *parser) {
  RegexpNode *node = parse_assertion(parser);
  if (node) return node;
  uint32_t first_group = parser->tree->groups.count;
  bool quantifiable = true;
  node = regexp_accept(parser, '(') ? parse_group(parser, &quantifiable) : parse_atom(parser);
  RegexpNode *term = parse_quantifier(parser, node, first_group);
  if (term != node && !quantifiable) regexp_fail(parser, "Invalid quantifier");
  return term;
}

// Disjunction :: Term* (| Term*)*
static RegexpNode *parse_disjunction(RegexpParser *parser) {
  regexp_descend(parser);
  RegexpDisjunction disjunction = {parser->disjunction, parser->tree->groups.count};
  parser->disjunction = &disjunction;
  RegexpNodes alternatives = {};
  do {
    disjunction.alternative_group = parser->tree->groups.count;
    RegexpNodes terms = {};
    for (int32_t unit; (unit = regexp_peek(parser)) != REGEXP_END && unit != '|' && unit != ')';)
      VECTOR_PUSH_IN(parser->arena, &terms, parse_term(parser));
    VECTOR_PUSH_IN(parser->arena, &alternatives, regexp_node_sequence(parser->arena, terms));
  } while (regexp_accept(parser, '|'));
  parser->disjunction = disjunction.outer;
  parser->depth--;
  return regexp_node_choice(parser->arena, alternatives);
}

// A name that several groups share refers to each in turn, as at most one of them is set.
static void resolve_named_references(RegexpParser *parser) {
  VECTOR_FOR_EACH (reference, &parser->named_references) {
    uint64_t key;
    reference->node->group = find_group(parser, reference->name, &key);
    reference->node->by_name = true;
    if (!reference->node->group) regexp_fail(parser, "Invalid named capture referenced");
  }
}

static const char *parse_pattern(Arena *arena, Text pattern, uint8_t flags, RegexpTree *tree,
                                 bool syntax_only) {
  RegexpParser parser = {arena,
                         tree,
                         pattern,
                         .flags = flags,
                         .unicode = flags & REGEXP_EITHER_UNICODE,
                         .syntax_only = syntax_only};
  *tree = (RegexpTree){};
  if (pattern.length > REGEXP_MAX_PATTERN_LENGTH) return "Regular expression too large";
  count_groups(&parser);
  add_group(&parser, (Text){});
  tree->root = parse_disjunction(&parser);
  if (regexp_peek(&parser) != REGEXP_END) regexp_fail(&parser, "Unmatched ')'");
  resolve_named_references(&parser);
  map_free(&parser.group_by_name);
  return parser.error;
}

const char *regexp_parse(Arena *arena, Text pattern, uint8_t flags, RegexpTree *tree) {
  return parse_pattern(arena, pattern, flags, tree, false);
}

const char *regexp_pattern_error(Text pattern, uint8_t flags) {
  Arena arena = {};
  RegexpTree tree;
  const char *error = parse_pattern(&arena, pattern, flags, &tree, true);
  arena_free(&arena);
  return error;
}

bool regexp_check_syntax(Text pattern, Text flags, const char **error) {
  uint8_t mask;
  *error = regexp_parse_flags(flags, &mask) ? regexp_pattern_error(pattern, mask)
                                            : "Invalid regular expression flags";
  return !*error;
}
