// The options that say how a program runs, from a command line or from GLOWPLUG_OPTIONS.
#pragma once

#include "support/options.h"

// Start zeroed. A limit of 0 means the default.
typedef struct RunOptions {
  const char *file; // NULL with `code`.
  const char *code;
  bool as_script;
  bool as_module;
  StringList includes;
  const char *const *arguments; // The program's own: process.argv from 2 on.
  uint32_t argument_count;

  uint32_t max_heap;  // Megabytes.
  uint32_t max_stack; // Kilobytes.
  double timeout;     // Seconds.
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
  const char *record; // The profile to write.
} RunOptions;

// Tables for options_parse, whose values are a RunOptions. The first says what to run, and the second how.
extern const Option run_source_options[];
extern const Option run_engine_options[];
// --record, which only what can record accepts.
extern const Option run_record_options[];

// Takes FILE and the program's arguments from `operands`, which must last, and checks that the options agree.
// Both functions return false for wrong usage, with `error` filled.
bool run_options_finish(RunOptions *options, StringList operands, Buffer *error);
// For a compiled executable: reads GLOWPLUG_OPTIONS, whose words may be in double quotes.
bool run_options_parse_environment(RunOptions *options, Buffer *error);
