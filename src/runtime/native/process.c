#include "runtime/native/process.h"

#include "feedback/storage.h"
#include "runtime/native/sampler.h"

#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

// The program may change its working directory, so paths are settled before it starts.
typedef struct Run {
  NativeProcess process;
  char *root;
  Buffer profile_path;
  Sampler sampler;
} Run;

static void attach(Engine *engine, void *data) {
  const NativeProcess *process = &((Run *)data)->process;
  const RunOptions *options = process->options;
  NativeOptions native = {options->no_opt ? NULL : process->optimizer,
                          options->no_opt ? NULL : process->program,
                          options->record != NULL,
                          options->always_opt,
                          options->trace_opt,
                          options->trace_deopt,
                          options->deopt_every,
                          options->stats};
  if (options->stats) sampler_start(&((Run *)data)->sampler, engine);
  if (native.optimizer || native.program || native.records) native_attach(engine, &native);
}

static int finish(Engine *engine, int status, void *data) {
  Run *run = data;
  Buffer text = {};
  sampler_finish(&run->sampler, &text);
  native_finish_reports(engine, &text);
  // A program that could not start, as for a syntax error, must not replace a good profile with an empty one.
  if (run->process.options->record && (!status || native_profile(engine)->functions.count)) {
    Buffer error = {};
    native_record_exits(engine);
    native_profile(engine)->is_from_production = run->process.program && !run->process.options->no_opt;
    if (!profile_write(native_profile(engine), buffer_string(&run->profile_path), run->root, &error)) {
      buffer_format(&text, "glowplug: %s\n", buffer_string(&error));
      status = status ? status : EXIT_FAILURE;
    }
  }
  if (text.size) fputs(buffer_string(&text), stderr);
  return status;
}

static void settle_paths(Run *run) {
  const RunOptions *options = run->process.options;
  char *directory = get_current_dir_name(), *file = options->file ? realpath(options->file, NULL) : NULL;
  // An executable's main file need not be on disk, and is named in full.
  if (!file && run->process.program) file = memory_copy_string(options->file);
  run->root = file ? dirname(file) : directory;
  if (*options->record != '/' && directory) buffer_format(&run->profile_path, "%s/", directory);
  buffer_append_string(&run->profile_path, options->record);
}

void native_run(const NativeProcess *process) {
  Run run = {*process};
  if (process->options->record) settle_paths(&run);
  // Only the hooks of a linked program can make the shapes that its ids are reserved for.
  bool links = process->program && !process->options->no_opt;
  host_run(&(HostProgram){process->options, process->source, links ? process->program->image->shape_count : 0,
                          attach, finish, &run});
}
