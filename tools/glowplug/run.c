// glowplug run.
#include "optimizer/jit.h"
#include "runtime/native/process.h"

#include "command.h"

static int run(int count, char **words) {
  RunOptions options = {};
  const OptionGroup groups[] = {{run_source_options, &options}, {run_engine_options, &options}, {}};
  Buffer error = {};
  if (!run_options_finish(&options, command_parse(&run_command, groups, count, words), &error))
    command_misused(&run_command, "%s", buffer_string(&error));
  native_run(&(NativeProcess){&options, .optimizer = jit_optimizer_create(native_helpers, false)});
}

const Command run_command = {
    .name = "run",
    .summary = "run a program",
    .usage = "[OPTION...] FILE [ARG...]",
    .example = "glowplug run app.js input.txt",
    .passes_arguments_on = true,
    .run = run,
};
