// The options that say how a program runs, from a command line or from GLOWPLUG_OPTIONS.
#pragma once

#include "support/buffer.h"
#include "support/vector.h"

typedef enum MainKind : uint8_t { MAIN_BY_NAME, MAIN_SCRIPT, MAIN_MODULE } MainKind;

// Start zeroed. The strings point into what was parsed.
typedef struct RunOptions {
  const char *file; // NULL with `code`.
  const char *code;
  MainKind main_kind;
  VECTOR(const char *) includes;
  char *const *arguments; // The program's own: process.argv from 2 on.
  int argument_count;

  size_t max_heap;  // Bytes, or 0 for the default.
  size_t max_stack; // Likewise.
  double timeout;   // Seconds, or 0 for none.
  uint32_t gc_every;
  bool allow_natives_syntax;
  bool test262; // Defines `$262`.

  // For whoever attaches the optimizer or links native code.
  bool no_opt;
  bool always_opt;
  bool trace_opt;
  bool trace_deopt;
  bool stats;
  uint32_t deopt_every;
  const char *record; // The profile to write, from --record or -o.
  bool help;

  char *environment_copy;
} RunOptions;

// Reads `[OPTION...] FILE [ARG...]`, in which -e takes the place of FILE. Both parsers return false for
// wrong usage, with a sentence in `error`. The caller decides whether a missing FILE is wrong.
bool run_options_parse(RunOptions *options, int count, char *const *words, Buffer *error);
// Reads GLOWPLUG_OPTIONS, whose words may be in double quotes.
bool run_options_parse_environment(RunOptions *options, Buffer *error);
// One line for each option.
void run_options_describe(Buffer *text);
void run_options_free(RunOptions *options);
