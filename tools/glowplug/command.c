#include "command.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_GROUPS = 8 };

static void report(const char *format, va_list arguments) {
  fflush(stdout);
  fputs("glowplug: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

int command_fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  return EXIT_FAILURE;
}

int command_fail_with(Buffer *message) {
  if (message->size && message->data[message->size - 1] == '\n') message->size--;
  int status = command_fail("%s", buffer_string(message));
  buffer_free(message);
  return status;
}

void command_misused(const Command *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  if (command)
    fprintf(stderr, "Usage: glowplug %s %s\nSee 'glowplug %s --help'.\n", command->name, command->usage,
            command->name);
  else
    fputs("See 'glowplug --help'.\n", stderr);
  exit(EXIT_USAGE);
}

int command_print(const Buffer *text) {
  if (text->size && (fwrite(text->data, 1, text->size, stdout) != text->size || fflush(stdout) != 0))
    return command_fail("cannot write the output: %s", strerror(errno));
  return EXIT_SUCCESS;
}

static int print_help(const Command *command, const OptionGroup *groups) {
  Buffer help = {};
  buffer_format(&help, "glowplug %s: %s\n\nUsage: glowplug %s %s\n\nOptions:\n", command->name,
                command->summary, command->name, command->usage);
  options_append_help(&help, groups);
  buffer_format(&help, "\nExample:\n  %s\n", command->example);
  int status = command_print(&help);
  buffer_free(&help);
  return status;
}

StringList command_parse(const Command *command, const OptionGroup *groups, int count, char **words) {
  static const Option help_options[] = {
      {"--help", OPTION_FLAG, 0, NULL, "show this help"},
      {"-h", OPTION_FLAG},
      {},
  };
  bool wants_help = false;
  OptionGroup all[MAX_GROUPS + 2] = {};
  size_t size = 0;
  for (; groups[size].options; size++) {
    assert(size < MAX_GROUPS);
    all[size] = groups[size];
  }
  all[size] = (OptionGroup){help_options, &wants_help};
  StringList operands = {};
  Buffer error = {};
  bool is_valid = options_parse(all, words, count, command->passes_arguments_on, &operands, &error);
  if (wants_help) exit(print_help(command, all));
  if (!is_valid) command_misused(command, "%s", buffer_string(&error));
  return operands;
}
