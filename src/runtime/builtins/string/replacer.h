// Builds the result of a replacement, whether the matches are of a string or of a regular expression.
#pragma once

#include "runtime/builtins/string/string.h"

typedef struct Replacer {
  StringBuilder builder;
  String *subject;
  union {
    Function *function;
    String *text;
  };
  enum : uint8_t { REPLACER_TEXT, REPLACER_TEMPLATE, REPLACER_FUNCTION } kind;
  uint32_t copied; // The subject is dealt with up to here.
} Replacer;

enum { REPLACER_EXTRA_ARGUMENTS = 3 };

typedef struct Replaced {
  uint32_t start;
  uint32_t end;
  uint32_t group_count;  // With the whole match.
  const int32_t *bounds; // Of each group in the subject, if `captures` is NULL.
  Value *captures;       // A function needs these, with room for REPLACER_EXTRA_ARGUMENTS more.
  Value groups;
} Replaced;

bool replacer_start(Replacer *replacer, Engine *engine, String *subject, Value replacement);
// A match that overlaps an earlier one has its replacement worked out, and then dropped.
bool replacer_replace(Replacer *replacer, const Replaced *replaced);
Value replacer_finish(Replacer *replacer);
