// Character classes. When case is ignored, sets are closed over case: a whole class at once, or with the `v`
// flag each operand, which gives what the standard gets by folding operands.
#include "frontend/regexp/parser.h"

typedef VECTOR(uint32_t) ClassString;

typedef struct Class {
  CharSet set;
  VECTOR(ClassString) strings; // None is of length 1.
  bool may_contain_strings;    // As the grammar judges it, whatever `strings` holds.
} Class;

enum { NOT_A_CHARACTER = -1 };

// A few characters of source can stand for thousands of ranges, so classes share a budget, counted in ranges.
enum { CLASS_BUDGET = 1 << 22, CASE_TABLE_COST = 64, STRING_CHARACTER_COST = 8 };

static void spend(RegexpParser *parser, uint64_t cost) {
  if ((parser->class_cost += cost) > CLASS_BUDGET) regexp_fail(parser, "Regular expression too large");
}

static bool ignores_case(const RegexpParser *parser) {
  return (parser->flags & REGEXP_IGNORE_CASE) && !parser->syntax_only;
}

static void finish_set(RegexpParser *parser, CharSet *set) {
  if (parser->syntax_only) set->count = 0;
  char_set_normalize(set);
  if (set->count > 1) spend(parser, set->count);
  if (!ignores_case(parser)) return;
  if (char_set_overlaps(*set, 0x80, UNICODE_LAST)) spend(parser, CASE_TABLE_COST);
  *set = char_set_close_over_case(parser->arena, *set, parser->unicode);
}

RegexpNode *regexp_character_node(RegexpParser *parser, uint32_t character) {
  CharSet set = {ARENA_NEW(parser->arena, CodeRange), 1, 1};
  set.items[0] = (CodeRange){character, character};
  finish_set(parser, &set);
  return regexp_node_set(parser->arena, set, parser->unicode);
}

// `bounds` holds the first and last of each range, and ends with a zero.
static CharSet set_of(RegexpParser *parser, const uint16_t *bounds) {
  CharSet set = {};
  for (; *bounds; bounds += 2) char_set_add(parser->arena, &set, bounds[0], bounds[1]);
  return set;
}

RegexpNode *regexp_dot_node(RegexpParser *parser) {
  CharSet excluded = set_of(parser, parser->flags & REGEXP_DOT_ALL ? u"" : u"\n\n\r\r\u2028\u2029");
  return regexp_node_set(parser->arena, char_set_complement(parser->arena, excluded), parser->unicode);
}

// Longest first, which is the order in which they are tried.
static int compare_strings(const void *left_string, const void *right_string) {
  const ClassString *left = left_string;
  const ClassString *right = right_string;
  if (left->count != right->count) return left->count > right->count ? -1 : 1;
  return left->count ? memcmp(left->items, right->items, left->count * sizeof(uint32_t)) : 0;
}

static void sort_strings(Class *class) {
  if (class->strings.count)
    qsort(class->strings.items, class->strings.count, sizeof(ClassString), compare_strings);
}

static void add_string(RegexpParser *parser, Class *class, ClassString string) {
  if (string.count == 1) {
    char_set_add(parser->arena, &class->set, string.items[0], string.items[0]);
    return;
  }
  if (ignores_case(parser))
    VECTOR_FOR_EACH (character, &string) *character = unicode_canonicalize(*character, true);
  spend(parser, (uint64_t)string.count * STRING_CHARACTER_COST);
  VECTOR_PUSH_IN(parser->arena, &class->strings, string);
  class->may_contain_strings = true;
}

static RegexpNode *class_node(RegexpParser *parser, Class class) {
  Arena *arena = parser->arena;
  RegexpNode *single = regexp_node_set(arena, class.set, parser->unicode);
  if (class.strings.count == 0) return single;
  sort_strings(&class);
  RegexpNodes alternatives = {};
  VECTOR_FOR_EACH (string, &class.strings) {
    if (string->count == 0) break;
    if (string > class.strings.items && compare_strings(string - 1, string) == 0) continue;
    RegexpNodes terms = {};
    VECTOR_FOR_EACH (character, string)
      VECTOR_PUSH_IN(arena, &terms, regexp_character_node(parser, *character));
    VECTOR_PUSH_IN(arena, &alternatives, regexp_node_sequence(arena, terms));
  }
  VECTOR_PUSH_IN(arena, &alternatives, single);
  if (VECTOR_LAST(&class.strings).count == 0)
    VECTOR_PUSH_IN(arena, &alternatives, regexp_node_sequence(arena, (RegexpNodes){}));
  return regexp_node_choice(arena, alternatives);
}

// { UnicodePropertyValueExpression }
static bool parse_property(RegexpParser *parser, bool allows_strings, Class *class) {
  char expression[80];
  uint32_t length = 0;
  if (!regexp_accept(parser, '{')) return false;
  while (!regexp_accept(parser, '}')) {
    int32_t unit = regexp_peek(parser);
    if (unit <= 0 || unit >= 0x80 || length == sizeof(expression) - 1) return false;
    expression[length++] = (char)regexp_read_character(parser);
  }
  expression[length] = 0;
  UnicodeProperty property;
  if (!unicode_find_property(expression, &property)) return false;
  class->may_contain_strings = property.strings != property.strings_end;
  if (class->may_contain_strings && !allows_strings) return false;
  if (parser->syntax_only) return true;
  for (CodeRange range; unicode_next_range(&property, &range);)
    VECTOR_PUSH_IN(parser->arena, &class->set, range);
  uint32_t string[UNICODE_MAX_STRING_LENGTH];
  while ((length = unicode_next_string(&property, string)))
    add_string(parser, class,
               (ClassString){arena_copy(parser->arena, string, length * sizeof(*string)), length, length});
  return true;
}

// CharacterClassEscape. The result is closed over case.
static bool parse_class_escape(RegexpParser *parser, bool in_class, Class *class) {
  int32_t letter = regexp_peek(parser);
  if (!unit_is_one_of(letter, parser->unicode ? "dDsSwWpP" : "dDsSwW")) return false;
  parser->cursor++;
  bool negated = letter < 'a';
  bool unicode_sets = parser->flags & REGEXP_UNICODE_SETS;
  switch (letter | 0x20) {
  case 'd': class->set = set_of(parser, u"09"); break;
  case 's':
    class->set =
        set_of(parser, u"\t\r  \u00a0\u00a0\u1680\u1680\u2000\u200a\u2028\u2029\u202f\u202f\u205f\u205f"
                       u"\u3000\u3000\ufeff\ufeff");
    break;
  case 'w':
    class->set = set_of(parser, u"09AZ__az");
    finish_set(parser, &class->set);
    break;
  default:
    if (!parse_property(parser, unicode_sets && !negated, class))
      regexp_fail(parser, in_class ? "Invalid property name in character class" : "Invalid property name");
    if (negated && !unicode_sets) {
      class->set = char_set_complement(parser->arena, class->set);
      negated = false;
    }
    finish_set(parser, &class->set);
  }
  if (negated) class->set = char_set_complement(parser->arena, class->set);
  return true;
}

RegexpNode *regexp_parse_class_escape(RegexpParser *parser) {
  Class class = {};
  return parse_class_escape(parser, false, &class) ? class_node(parser, class) : NULL;
}

static void add_range(RegexpParser *parser, CharSet *set, int32_t first, int32_t last) {
  if (first > last)
    regexp_fail(parser, "Range out of order in character class");
  else if (first != NOT_A_CHARACTER)
    char_set_add(parser->arena, set, first, last);
}

static bool at_class_end(RegexpParser *parser) {
  if (regexp_peek(parser) == REGEXP_END) regexp_fail(parser, "Unterminated character class");
  return parser->error || regexp_accept(parser, ']');
}

// ClassAtom: returns a character, or adds a class escape to `escapes`.
static int32_t parse_class_atom(RegexpParser *parser, CharSet *escapes) {
  if (!regexp_accept(parser, '\\')) return (int32_t)regexp_read_character(parser);
  Class class = {};
  if (!parse_class_escape(parser, true, &class)) return (int32_t)regexp_read_character_escape(parser, true);
  char_set_add_all(parser->arena, escapes, class.set);
  return NOT_A_CHARACTER;
}

// NonemptyClassRanges? ]
static Class parse_class_ranges(RegexpParser *parser) {
  CharSet set = {};
  CharSet escapes = {};
  while (!at_class_end(parser)) {
    int32_t first = parse_class_atom(parser, &escapes);
    int32_t last = first;
    if (regexp_peek(parser) == '-' && regexp_peek_at(parser, 1) != ']' &&
        regexp_peek_at(parser, 1) != REGEXP_END) {
      parser->cursor++;
      last = parse_class_atom(parser, &escapes);
      if (first == NOT_A_CHARACTER || last == NOT_A_CHARACTER) {
        if (parser->unicode) regexp_fail(parser, "Invalid character class");
        add_range(parser, &set, '-', '-');
        first = last = MAX(first, last);
      }
    }
    add_range(parser, &set, first, last);
  }
  finish_set(parser, &set);
  char_set_add_all(parser->arena, &set, escapes);
  if (escapes.count) char_set_normalize(&set);
  return (Class){set};
}

// ClassSetCharacter
static uint32_t parse_set_character(RegexpParser *parser) {
  if (regexp_accept(parser, '\\')) return regexp_read_character_escape(parser, true);
  int32_t unit = regexp_peek(parser);
  if (unit == REGEXP_END) regexp_fail(parser, "Unterminated character class");
  if (unit_is_one_of(unit, "()[]{}/-|")) regexp_fail(parser, "Invalid character in character class");
  if (unit == regexp_peek_at(parser, 1) && unit_is_one_of(unit, "&!#$%*+,.:;<=>?@^`~"))
    regexp_fail(parser, "Invalid set operation in character class");
  return regexp_read_character(parser);
}

// { ClassStringDisjunctionContents }
static void parse_strings(RegexpParser *parser, Class *class) {
  if (!regexp_accept(parser, '{')) regexp_fail(parser, "Invalid escape");
  do {
    ClassString string = {};
    while (!parser->error && !unit_is_one_of(regexp_peek(parser), "|}"))
      VECTOR_PUSH_IN(parser->arena, &string, parse_set_character(parser));
    add_string(parser, class, string);
  } while (regexp_read_character(parser) == '|');
  finish_set(parser, &class->set);
}

static Class parse_class(RegexpParser *parser);

// ClassSetOperand: returns a character, or fills `class`.
static int32_t parse_operand(RegexpParser *parser, Class *class) {
  if (regexp_accept(parser, '[')) {
    *class = parse_class(parser);
    return NOT_A_CHARACTER;
  }
  if (!regexp_accept(parser, '\\')) return (int32_t)parse_set_character(parser);
  if (regexp_accept(parser, 'q'))
    parse_strings(parser, class);
  else if (!parse_class_escape(parser, true, class))
    return (int32_t)regexp_read_character_escape(parser, true);
  return NOT_A_CHARACTER;
}

static bool at_operator(const RegexpParser *parser, int32_t sign) {
  return regexp_peek(parser) == sign && regexp_peek_at(parser, 1) == sign;
}

// ClassSetOperand, or ClassSetRange unless `is_range` is NULL.
static Class parse_member(RegexpParser *parser, bool *is_range) {
  Class class = {};
  int32_t first = parse_operand(parser, &class);
  int32_t last = first;
  if (is_range && !at_operator(parser, '-') && regexp_accept(parser, '-')) {
    *is_range = true;
    if (first == NOT_A_CHARACTER || (last = parse_operand(parser, &class)) == NOT_A_CHARACTER)
      regexp_fail(parser, "Invalid character class");
  }
  if (first == NOT_A_CHARACTER) return class;
  add_range(parser, &class.set, first, last);
  finish_set(parser, &class.set);
  return class;
}

// Keeps the members of `class` that are in `other`, or else those that are not.
static void filter_class(RegexpParser *parser, Class *class, Class other, bool inside) {
  spend(parser, class->set.count + class->strings.count);
  CharSet allowed = inside ? other.set : char_set_complement(parser->arena, other.set);
  class->set = char_set_intersect(parser->arena, class->set, allowed);
  if (inside) class->may_contain_strings &= other.may_contain_strings;
  sort_strings(&other);
  uint32_t kept = 0;
  VECTOR_FOR_EACH (string, &class->strings) {
    bool found = other.strings.count && bsearch(string, other.strings.items, other.strings.count,
                                                sizeof(ClassString), compare_strings);
    if (found == inside) class->strings.items[kept++] = *string;
  }
  class->strings.count = kept;
}

// The rest of a ClassIntersection or ClassSubtraction, and the `]`.
static void parse_operations(RegexpParser *parser, Class *class, int32_t sign) {
  while (!at_class_end(parser)) {
    if (at_operator(parser, sign))
      parser->cursor += 2;
    else
      regexp_fail(parser, "Invalid set operation in character class");
    if (sign == '&' && regexp_peek(parser) == '&')
      regexp_fail(parser, "Invalid character in character class");
    filter_class(parser, class, parse_member(parser, NULL), sign == '&');
  }
}

// ClassSetExpression? ]
static Class parse_set_expression(RegexpParser *parser) {
  if (at_class_end(parser)) return (Class){};
  bool is_range = false;
  Class class = parse_member(parser, &is_range);
  if (!is_range && (at_operator(parser, '-') || at_operator(parser, '&'))) {
    parse_operations(parser, &class, regexp_peek(parser));
    return class;
  }
  while (!at_class_end(parser)) {
    if (at_operator(parser, '-')) regexp_fail(parser, "Invalid set operation in character class");
    Class member = parse_member(parser, &is_range);
    char_set_add_all(parser->arena, &class.set, member.set);
    VECTOR_FOR_EACH (string, &member.strings) VECTOR_PUSH_IN(parser->arena, &class.strings, *string);
    class.may_contain_strings |= member.may_contain_strings;
  }
  char_set_normalize(&class.set);
  return class;
}

// ^? ClassContents ]
static Class parse_class(RegexpParser *parser) {
  regexp_descend(parser);
  bool negated = regexp_accept(parser, '^');
  Class class =
      parser->flags & REGEXP_UNICODE_SETS ? parse_set_expression(parser) : parse_class_ranges(parser);
  if (negated && class.may_contain_strings)
    regexp_fail(parser, "Negated character class may contain strings");
  if (negated) class.set = char_set_complement(parser->arena, class.set);
  spend(parser, class.set.count + class.strings.count);
  parser->depth--;
  return class;
}

RegexpNode *regexp_parse_class(RegexpParser *parser) {
  return class_node(parser, parse_class(parser));
}
