// Command-line options, described by tables that serve both parsing and help.
//
//   static const Option options[] = {
//       {"-o", OPTION_STRING, offsetof(Settings, output), "FILE", "write to FILE"},
//       {},
//   };
#pragma once

#include "support/buffer.h"
#include "support/vector.h"

typedef VECTOR(const char *) StringList;

typedef enum OptionKind : uint8_t {
  OPTION_FLAG,    // bool
  OPTION_STRING,  // const char *
  OPTION_LIST,    // StringList, for an option that may be repeated. The caller frees it.
  OPTION_CHOICE,  // uint32_t: the word's index in a `value_name` such as "text|json|dot".
  OPTION_INTEGER, // uint32_t, from 1.
  OPTION_NUMBER,  // double, above 0.
} OptionKind;

typedef struct Option {
  const char *name; // With its dashes. NULL ends a table.
  OptionKind kind;
  size_t offset; // Of its field in the group's values.
  const char *value_name;
  const char *help; // NULL hides it.
} Option;

typedef struct OptionGroup {
  const Option *options; // NULL ends a list of groups.
  void *values;
} OptionGroup;

// Takes `--name value`, `--name=value`, `-n value` and `-nvalue`, and adds other words to `operands`.
// Options end at `--`, and if `stops_at_operand` at the first operand. False, with `error` filled, for wrong
// usage.
bool options_parse(const OptionGroup *groups, char *const *words, int count, bool stops_at_operand,
                   StringList *operands, Buffer *error);
// Adds the words of `text`, which may be in double quotes.
void options_split(Arena *arena, const char *text, StringList *words);
void options_append_help(Buffer *output, const OptionGroup *groups);
// Finds `word` in `choices`, such as "text|json|dot". False, with `error` filled, if it is not there.
bool options_choose(const char *what, const char *word, const char *choices, uint32_t *index, Buffer *error);

// Finds the name that a mistyped word was meant to be. Start with `{word}`.
typedef struct Suggestion {
  const char *word;
  const char *best; // NULL while nothing is near.
  uint32_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
// Appends "; did you mean 'NAME'?", or nothing.
void suggestion_append(Buffer *output, const Suggestion *suggestion);
