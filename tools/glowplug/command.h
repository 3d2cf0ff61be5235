// What the subcommands share. To add one, define its Command in a file of its own and list it in
// commands.def.
#pragma once

#include "support/options.h"

enum { EXIT_USAGE = 2 };

typedef struct Command {
  const char *name;
  const char *summary;      // "compare bytecode with golden listings"
  const char *usage;        // What follows the name: "[OPTION...] FILE"
  const char *example;      // A whole command line.
  bool passes_arguments_on; // Options end at the first operand.
  // Takes the words after the name, and returns the exit status.
  int (*run)(int count, char **words);
} Command;

#define COMMAND(name) extern const Command name##_command;
#include "commands.def"
#undef COMMAND

// Fills in the groups' values and returns the operands, which the caller frees. Exits after --help or wrong
// usage.
StringList command_parse(const Command *command, const OptionGroup *groups, int count, char **words);
// Reports wrong usage, and exits with EXIT_USAGE. `command` may be NULL.
[[noreturn]] void command_misused(const Command *command, const char *format, ...) PRINTF_LIKE(2);
// Reports a failed job on standard error, and returns EXIT_FAILURE.
int command_fail(const char *format, ...) PRINTF_LIKE(1);
// The same for a message in a buffer, which it frees.
int command_fail_with(Buffer *message);
// Writes to standard output, and returns the exit status.
int command_print(const Buffer *text);
