// glowplug record.
#include "runtime/native/process.h"

#include "command.h"
#include "program.h"

static const Option record_options[] = {
    {"-o", OPTION_STRING, offsetof(RunOptions, record), "PROFILE", "default: NAME.profile.yaml beside FILE"},
    {},
};

static int record(int count, char **words) {
  RunOptions options = {};
  const OptionGroup groups[] = {
      {record_options, &options}, {run_source_options, &options}, {run_engine_options, &options}, {}};
  Buffer error = {}, beside = {};
  if (!run_options_finish(&options, command_parse(&record_command, groups, count, words), &error))
    command_misused(&record_command, "%s", buffer_string(&error));
  if (!options.file)
    command_misused(&record_command, "a profile names its functions by file, so -e cannot be recorded");
  program_default_profile(&beside, options.file);
  if (!options.record) options.record = buffer_string(&beside);
  native_run(&(NativeProcess){&options});
}

const Command record_command = {
    .name = "record",
    .summary = "run a program, and write its profile",
    .usage = "[-o PROFILE] [OPTION...] FILE [ARG...]",
    .example = "glowplug record app.js typical-input.txt",
    .passes_arguments_on = true,
    .run = record,
};
