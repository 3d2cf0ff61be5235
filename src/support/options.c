#include "support/options.h"

#include <ctype.h>

#include "support/number.h"

#include <math.h>

enum { MAX_SUGGESTED_LENGTH = 40, HELP_COLUMN = 28 };

// Counts insertions, deletions, replacements, and swaps of neighbours.
static uint32_t edit_distance(const char *left, size_t left_length, const char *right, size_t right_length) {
  uint8_t table[MAX_SUGGESTED_LENGTH + 1][MAX_SUGGESTED_LENGTH + 1];
  for (size_t row = 0; row <= left_length; row++) {
    for (size_t column = 0; column <= right_length; column++) {
      int best = (int)(row + column);
      if (row && column) {
        int gap = MIN(table[row - 1][column], table[row][column - 1]) + 1;
        best = MIN(gap, table[row - 1][column - 1] + (left[row - 1] != right[column - 1]));
      }
      if (row > 1 && column > 1 && left[row - 1] == right[column - 2] && left[row - 2] == right[column - 1])
        best = MIN(best, table[row - 2][column - 2] + 1);
      table[row][column] = (uint8_t)best;
    }
  }
  return table[left_length][right_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
  size_t word_length = strcspn(suggestion->word, "=");
  size_t name_length = strlen(name);
  if (word_length > MAX_SUGGESTED_LENGTH || name_length > MAX_SUGGESTED_LENGTH) return;
  uint32_t distance = edit_distance(suggestion->word, word_length, name, name_length);
  bool is_prefix = word_length > strspn(name, "-") + 1 && strncmp(suggestion->word, name, word_length) == 0;
  if ((distance > name_length / 3 && !is_prefix) || (suggestion->best && distance >= suggestion->distance))
    return;
  suggestion->best = name;
  suggestion->distance = distance;
}

void suggestion_append(Buffer *output, const Suggestion *suggestion) {
  if (suggestion->best) buffer_format(output, "; did you mean '%s'?", suggestion->best);
}

bool options_choose(const char *what, const char *word, const char *choices, uint32_t *index, Buffer *error) {
  char *names = memory_copy_string(choices);
  Suggestion suggestion = {word};
  char *rest = names;
  const char *name;
  for (*index = 0; (name = strsep(&rest, "|")) && strcmp(name, word) != 0; ++*index)
    suggestion_consider(&suggestion, name);
  bool found = name;
  if (!found) {
    buffer_format(error, "%s must be one of %s, not '%s'", what, choices, word);
    suggestion_append(error, &suggestion);
  }
  free(names);
  return found;
}

static bool store(const Option *option, void *field, const char *value, Buffer *error) {
  switch (option->kind) {
  case OPTION_FLAG: *(bool *)field = true; return true;
  case OPTION_STRING: *(const char **)field = value; return true;
  case OPTION_LIST: VECTOR_PUSH((StringList *)field, value); return true;
  case OPTION_CHOICE: return options_choose(option->name, value, option->value_name, field, error);
  case OPTION_INTEGER:
  case OPTION_NUMBER: break;
  }
  double number = number_parse(text_from_ascii(value));
  bool is_integer = option->kind == OPTION_INTEGER;
  if (!(number > 0 && number <= UINT32_MAX) || (is_integer && number != floor(number))) {
    buffer_format(error, "%s takes a %s above 0 and below 2^32, not '%s'", option->name,
                  is_integer ? "whole number" : "number", value);
    return false;
  }
  if (is_integer)
    *(uint32_t *)field = (uint32_t)number;
  else
    *(double *)field = number;
  return true;
}

// Also finds a value that is part of the word.
static bool matches(const Option *option, const char *word, const char **value) {
  size_t length = strlen(option->name);
  if (strncmp(word, option->name, length) != 0) return false;
  bool is_short = length == 2;
  if (word[length] && (is_short ? option->kind == OPTION_FLAG : word[length] != '=')) return false;
  *value = word[length] ? word + length + !is_short : NULL;
  return true;
}

static bool parse_option(const OptionGroup *groups, char *const *words, int count, int *index,
                         Buffer *error) {
  const char *word = words[*index];
  for (const OptionGroup *group = groups; group->options; group++) {
    for (const Option *option = group->options; option->name; option++) {
      const char *value;
      if (!matches(option, word, &value)) continue;
      bool takes_value = option->kind != OPTION_FLAG;
      if (takes_value && !value && *index + 1 < count) value = words[++*index];
      if (takes_value == (value != NULL))
        return store(option, (char *)group->values + option->offset, value, error);
      buffer_format(error, "%s takes %s", option->name, takes_value ? option->value_name : "no value");
      return false;
    }
  }
  Suggestion suggestion = {word};
  for (const OptionGroup *group = groups; group->options; group++)
    for (const Option *option = group->options; option->name; option++)
      suggestion_consider(&suggestion, option->name);
  buffer_format(error, "unknown option '%s'", word);
  suggestion_append(error, &suggestion);
  return false;
}

bool options_parse(const OptionGroup *groups, char *const *words, int count, bool stops_at_operand,
                   StringList *operands, Buffer *error) {
  bool has_ended = false;
  for (int index = 0; index < count; index++) {
    const char *word = words[index];
    if (has_ended || word[0] != '-' || !word[1]) {
      VECTOR_PUSH(operands, word);
      has_ended |= stops_at_operand;
    } else if (strcmp(word, "--") == 0) {
      has_ended = true;
    } else if (!parse_option(groups, words, count, &index, error)) {
      return false;
    }
  }
  return true;
}

void options_append_help(Buffer *output, const OptionGroup *groups) {
  for (const OptionGroup *group = groups; group->options; group++) {
    for (const Option *option = group->options; option->name; option++) {
      if (!option->help) continue;
      size_t start = output->size;
      buffer_format(output, "  %s %s ", option->name, option->value_name ? option->value_name : "");
      int width = (int)(output->size - start);
      buffer_format(output, "%*s%s\n", MAX(HELP_COLUMN - width, 0), "", option->help);
    }
  }
}

// Ends the word at `*cursor` in place, without its quotes, and moves past it.
static char *take_word(char **cursor) {
  char *word = *cursor, *from = word, *to = word;
  for (bool quoted = false; *from && (quoted || !isspace((uint8_t)*from)); from++) {
    if (*from == '"')
      quoted = !quoted;
    else
      *to++ = *from;
  }
  *cursor = *from ? from + 1 : from;
  *to = 0;
  return word;
}

void options_split(Arena *arena, const char *text, StringList *words) {
  for (char *cursor = arena_format(arena, "%s", text); *cursor;) {
    if (isspace((uint8_t)*cursor))
      cursor++;
    else
      VECTOR_PUSH_IN(arena, words, take_word(&cursor));
  }
}
