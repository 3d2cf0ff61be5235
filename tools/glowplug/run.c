// glowplug run.
#include "runtime/host/run.h"

#include "command.h"

static int run(int count, char **words) {
  RunOptions options = {};
  const OptionGroup groups[] = {{run_source_options, &options}, {run_engine_options, &options}, {}};
  Buffer error = {};
  if (!run_options_finish(&options, command_parse(&run_command, groups, count, words), &error))
    command_misused(&run_command, "%s", buffer_string(&error));
  host_run(&(HostProgram){.options = &options});
}

const Command run_command = {
    .name = "run",
    .summary = "run a program",
    .usage = "[OPTION...] FILE [ARG...]",
    .example = "glowplug run app.js input.txt",
    .passes_arguments_on = true,
    .run = run,
};
