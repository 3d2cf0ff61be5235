// What the parsers of patterns and of character classes share. The first error moves the cursor to the end,
// so callers carry on with harmless values and need not check.
#pragma once

#include "frontend/regexp/tree.h"
#include "support/map.h"

enum { REGEXP_END = -1, REGEXP_MAX_DEPTH = 400, REGEXP_MAX_PATTERN_LENGTH = 1 << 22 };

typedef struct RegexpParser {
  Arena *arena;
  RegexpTree *tree;
  Text pattern;
  uint32_t cursor;
  uint32_t depth;
  uint64_t class_cost;
  uint8_t flags; // With the modifiers in force.
  bool unicode;
  bool syntax_only; // Sets need not be right.
  const char *error;

  // Of the whole pattern, counted before it is parsed.
  uint32_t group_total;
  bool has_names;

  Map group_by_name; // The latest of each name.
  struct RegexpDisjunction *disjunction;
  VECTOR(struct RegexpNamedReference) named_references;
} RegexpParser;

static inline int32_t regexp_peek_at(const RegexpParser *parser, uint32_t distance) {
  uint32_t index = parser->cursor + distance;
  return index < parser->pattern.length ? text_at(parser->pattern, index) : REGEXP_END;
}

static inline int32_t regexp_peek(const RegexpParser *parser) {
  return regexp_peek_at(parser, 0);
}

static inline bool regexp_accept(RegexpParser *parser, int32_t unit) {
  if (regexp_peek(parser) != unit) return false;
  parser->cursor++;
  return true;
}

void regexp_fail(RegexpParser *parser, const char *error);
// Counts a level of nesting, which the caller takes off `depth` again.
void regexp_descend(RegexpParser *parser);

// escape_parser.c. Escapes are read from just after their backslash.
uint32_t regexp_read_character(RegexpParser *parser);
uint32_t regexp_read_character_escape(RegexpParser *parser, bool in_class);
// Reads up to and including the closing `>`.
Text regexp_read_group_name(RegexpParser *parser);

// class_parser.c
RegexpNode *regexp_character_node(RegexpParser *parser, uint32_t character);
RegexpNode *regexp_dot_node(RegexpParser *parser);
// NULL unless the escape is one of \d, \s, \w, \p and their capitals.
RegexpNode *regexp_parse_class_escape(RegexpParser *parser);
// From just after the `[`.
RegexpNode *regexp_parse_class(RegexpParser *parser);
