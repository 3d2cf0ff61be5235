// The glowplug command: finds the subcommand and runs it.
#include "command.h"

#include <stdio.h>
#include <unistd.h>

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
#undef COMMAND
};

static void print_overview(FILE *stream) {
  fputs("Glowplug compiles JavaScript ahead of hot.\n\nUsage: glowplug COMMAND [OPTION...] [ARGUMENT...]\n\n"
        "Commands:\n",
        stream);
  for (size_t index = 0; index < COUNT_OF(commands); index++)
    fprintf(stream, "  %-10s%s\n", commands[index]->name, commands[index]->summary);
  fputs("\nExample:\n  glowplug record app.js input.txt\n  glowplug compile -o app app.js\n  ./app "
        "input.txt\n\n"
        "See 'glowplug COMMAND --help' for a command's options, and 'glowplug --version'.\n",
        stream);
}

static const Command *find_command(const char *name) {
  for (size_t index = 0; index < COUNT_OF(commands); index++)
    if (strcmp(name, commands[index]->name) == 0) return commands[index];
  if (access(name, F_OK) == 0)
    command_misused(NULL, "unknown command '%s'; did you mean 'run %s'?", name, name);
  Suggestion suggestion = {name};
  for (size_t index = 0; index < COUNT_OF(commands); index++)
    suggestion_consider(&suggestion, commands[index]->name);
  suggestion_consider(&suggestion, "--help");
  suggestion_consider(&suggestion, "--version");
  Buffer hint = {};
  suggestion_append(&hint, &suggestion);
  command_misused(NULL, "unknown command '%s'%s", name, buffer_string(&hint));
}

int main(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return EXIT_USAGE;
  }
  const char *word = argv[1];
  if (strcmp(word, "--version") == 0 || strcmp(word, "-v") == 0)
    return puts("glowplug " GLOWPLUG_VERSION) < 0;
  if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 && strcmp(word, "help") != 0)
    return find_command(word)->run(argc - 2, argv + 2);
  if (argc > 2) return find_command(argv[2])->run(1, (char *[]){"--help", NULL});
  print_overview(stdout);
  return EXIT_SUCCESS;
}
