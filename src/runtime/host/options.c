#include "runtime/host/options.h"

#include <ctype.h>

typedef enum OptionType : uint8_t {
  OPTION_FLAG,
  OPTION_SCRIPT,
  OPTION_MODULE,
  OPTION_TEXT,
  OPTION_INCLUDE,
  OPTION_COUNT,
  OPTION_KILOBYTES,
  OPTION_MEGABYTES,
  OPTION_SECONDS,
} OptionType;

typedef struct Option {
  const char *name;
  const char *operand;
  OptionType type;
  size_t offset;
  const char *help;
} Option;

#define FIELD(name) offsetof(RunOptions, name)

static const Option table[] = {
    {"--script", NULL, OPTION_SCRIPT, 0, "take FILE as a classic global script"},
    {"--module", NULL, OPTION_MODULE, 0, "take FILE as an ES module"},
    {"-I", "FILE", OPTION_INCLUDE, 0, "run this classic script first; may be repeated"},
    {"-e", "CODE", OPTION_TEXT, FIELD(code), "run this code"},
    {"--no-opt", NULL, OPTION_FLAG, FIELD(no_opt), "interpret only"},
    {"--always-opt", NULL, OPTION_FLAG, FIELD(always_opt), "compile each function before its first call"},
    {"--deopt-every", "N", OPTION_COUNT, FIELD(deopt_every), "fail every Nth guard"},
    {"--gc-every", "N", OPTION_COUNT, FIELD(gc_every), "collect at every Nth allocation"},
    {"--allow-natives-syntax", NULL, OPTION_FLAG, FIELD(allow_natives_syntax),
     "accept %OptimizeFunctionOnNextCall and its kin"},
    {"--test262", NULL, OPTION_FLAG, FIELD(test262), "define the conformance suite's $262"},
    {"--trace-opt", NULL, OPTION_FLAG, FIELD(trace_opt), "report each compilation"},
    {"--trace-deopt", NULL, OPTION_FLAG, FIELD(trace_deopt), "report each failed guard"},
    {"--stats", NULL, OPTION_FLAG, FIELD(stats), "report totals at exit"},
    {"--max-heap", "MB", OPTION_MEGABYTES, FIELD(max_heap), "limit the heap"},
    {"--max-stack", "KB", OPTION_KILOBYTES, FIELD(max_stack), "limit the stack"},
    {"--timeout", "SECONDS", OPTION_SECONDS, FIELD(timeout), "limit the running time"},
    {"--record", "PROFILE", OPTION_TEXT, FIELD(record), "write a profile at exit"},
    {"-o", "PROFILE", OPTION_TEXT, FIELD(record), "the same as --record"},
    {"--help", NULL, OPTION_FLAG, FIELD(help), "show this text"},
    {"-h", NULL, OPTION_FLAG, FIELD(help), "the same as --help"},
};

static const Option *option_find(const char *name, size_t length) {
  for (size_t i = 0; i < COUNT_OF(table); i++)
    if (!strncmp(table[i].name, name, length) && !table[i].name[length]) return &table[i];
  return NULL;
}

static bool apply_number(const Option *option, void *field, const char *operand, Buffer *error) {
  char *end;
  double number = strtod(operand, &end);
  bool is_whole = option->type != OPTION_SECONDS;
  if (!isdigit((uint8_t)*operand) || *end || number <= 0 || number > INT32_MAX ||
      (is_whole && number != (int32_t)number)) {
    buffer_format(error, "%s needs a positive %snumber up to %d, not '%s'", option->name,
                  is_whole ? "whole " : "", INT32_MAX, operand);
    return false;
  }
  if (option->type == OPTION_SECONDS)
    *(double *)field = number;
  else if (option->type == OPTION_COUNT)
    *(uint32_t *)field = (uint32_t)number;
  else
    *(size_t *)field = (size_t)number << (option->type == OPTION_KILOBYTES ? 10 : 20);
  return true;
}

static bool apply(RunOptions *options, const Option *option, const char *operand, Buffer *error) {
  void *field = (char *)options + option->offset;
  switch (option->type) {
  case OPTION_FLAG: *(bool *)field = true; break;
  case OPTION_SCRIPT: options->main_kind = MAIN_SCRIPT; break;
  case OPTION_MODULE: options->main_kind = MAIN_MODULE; break;
  case OPTION_TEXT: *(const char **)field = operand; break;
  case OPTION_INCLUDE: VECTOR_PUSH(&options->includes, operand); break;
  default: return apply_number(option, field, operand, error);
  }
  return true;
}

// Returns how many words were options, or -1.
static int parse_options(RunOptions *options, int count, char *const *words, Buffer *error) {
  int next = 0;
  while (next < count && words[next][0] == '-' && words[next][1]) {
    const char *word = words[next++];
    if (!strcmp(word, "--")) break;
    size_t length = strcspn(word, "=");
    const Option *option = option_find(word, length);
    if (!option || (word[length] && !option->operand)) {
      buffer_format(error, "unknown option '%s'", word);
      return -1;
    }
    if (option->operand && !word[length] && next == count) {
      buffer_format(error, "%s needs %s after it", word, option->operand);
      return -1;
    }
    const char *operand = !option->operand ? "" : word[length] ? word + length + 1 : words[next++];
    if (!apply(options, option, operand, error)) return -1;
  }
  if (!options->no_opt || !options->always_opt) return next;
  buffer_append_string(error, "--no-opt and --always-opt cannot be used together");
  return -1;
}

bool run_options_parse(RunOptions *options, int count, char *const *words, Buffer *error) {
  int next = parse_options(options, count, words, error);
  if (next < 0) return false;
  if (!options->code && next < count) options->file = words[next++];
  options->arguments = words + next;
  options->argument_count = count - next;
  return true;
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

bool run_options_parse_environment(RunOptions *options, Buffer *error) {
  const char *text = getenv("GLOWPLUG_OPTIONS");
  if (!text) return true;
  VECTOR(char *) words = {};
  char *cursor = options->environment_copy = memory_copy_string(text);
  while (*(cursor += strspn(cursor, " \t\r\n"))) VECTOR_PUSH(&words, take_word(&cursor));
  int count = (int)words.count, next = parse_options(options, count, words.items, error);
  if (next >= 0 && next < count) buffer_format(error, "'%s' is not an option", words.items[next]);
  if (next != count) buffer_append_string(error, " (in GLOWPLUG_OPTIONS)");
  VECTOR_FREE(&words);
  return next == count;
}

void run_options_describe(Buffer *text) {
  for (const Option *option = table; option < table + COUNT_OF(table); option++)
    buffer_format(text, "  %s %-*s %s\n", option->name, 23 - (int)strlen(option->name), option->operand ?: "",
                  option->help);
}

void run_options_free(RunOptions *options) {
  VECTOR_FREE(&options->includes);
  free(options->environment_copy);
}
