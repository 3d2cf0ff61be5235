// glowplug run.
#include "optimizer/jit.h"
#include "runtime/native/process.h"

#include "command.h"

static const Option debugging_options[] = {
    {"-g", OPTION_FLAG, 0, NULL, "tell perf and gdb the names, files and lines of compiled code"},
    {},
};

static int run(int count, char **words) {
  RunOptions options = {};
  bool has_lines = false;
  const OptionGroup groups[] = {
      {run_source_options, &options}, {run_engine_options, &options}, {debugging_options, &has_lines}, {}};
  Buffer error = {};
  if (!run_options_finish(&options, command_parse(&run_command, groups, count, words), &error))
    command_misused(&run_command, "%s", buffer_string(&error));
  Optimizer *optimizer = jit_optimizer_create(native_helpers, false);
  jit_optimizer_show_code(optimizer, has_lines);
  native_run(&(NativeProcess){&options, .optimizer = optimizer});
}

const Command run_command = {
    .name = "run",
    .summary = "run a program",
    .usage = "[OPTION...] FILE [ARG...]",
    .example = "glowplug run app.js input.txt",
    .passes_arguments_on = true,
    .run = run,
};
