// glowplug compile.
#include "optimizer/ahead.h"
#include "support/clock.h"
#include "support/file.h"

#include "command.h"
#include "train.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Settings {
  ProgramOptions program;
  AheadOptions ahead;
  LinkOptions link;
  const char *emit;
  const char *output;
  const char *dependency_file;
  StringList training_runs;
  bool strict_profile;
} Settings;

static const Option compile_options[] = {
    {"-o", OPTION_STRING, offsetof(Settings, output), "OUTPUT", "default: FILE's name without its extension"},
    {"--emit", OPTION_STRING, offsetof(Settings, emit), "KIND",
     "exe, or shared or object for an engine to load"},
    {"--name", OPTION_STRING, offsetof(Settings, link.name), "NAME",
     "a library defines NAME_program; default: from FILE"},
    {"--depfile", OPTION_STRING, offsetof(Settings, dependency_file), "PATH",
     "list the scripts that were read, for make or ninja"},
    {"--train", OPTION_LIST, offsetof(Settings, training_runs), "'ARG...'",
     "record with these arguments first; may be repeated"},
    {"--strict-profile", OPTION_FLAG, offsetof(Settings, strict_profile), NULL,
     "fail if a recorded function has changed"},
    {"--cpu", OPTION_STRING, offsetof(Settings, ahead.cpu), "NAME", "default: x86-64-v2; or native"},
    {"-j", OPTION_INTEGER, offsetof(Settings, ahead.thread_count), "N",
     "threads; default: one for each core"},
    {"--no-cache", OPTION_FLAG, offsetof(Settings, ahead.skips_cache), NULL,
     "neither reuse nor keep compiled code"},
    {"-g", OPTION_FLAG, offsetof(Settings, ahead.has_lines), NULL, "add files and lines, for perf and gdb"},
    {"--stress-guards", OPTION_FLAG, offsetof(Settings, ahead.stress_exits), NULL,
     "slow code in which --deopt-every can fail any guard"},
    {"--ignore-branch-counts", OPTION_FLAG, offsetof(Settings, ahead.ignores_weights), NULL,
     "give LLVM no recorded weights"},
    {},
};

static void show_progress(uint32_t done, uint32_t total) {
  fprintf(stderr, done < total ? "\rcompiling %u of %u" : "\r\033[K", done, total);
}

static const char *default_output(Arena *arena, const char *file) {
  char *name = basename(arena_format(arena, "%s", file)), *dot = strrchr(name, '.');
  return dot && dot > name ? arena_format(arena, "%.*s", (int)(dot - name), name)
                           : arena_format(arena, "%s.out", name);
}

static const char *default_name(Arena *arena, const char *file) {
  char *name = arena_format(arena, "%s", default_output(arena, file));
  for (char *next = name; *next; next++)
    if (!isalnum((uint8_t)*next)) *next = '_';
  return isdigit((uint8_t)*name) ? arena_format(arena, "_%s", name) : name;
}

static void choose_output(Settings *settings, Arena *arena) {
  static const char *const kinds[] = {"exe", "shared", "object"}, *const extensions[] = {"", ".so", ".o"};
  const char *file = settings->program.source.file, *name = settings->link.name;
  LinkOptions *link = &settings->link;
  while (settings->emit && strcmp(settings->emit, kinds[link->kind]) != 0)
    if (++link->kind == COUNT_OF(kinds))
      command_misused(&compile_command, "--emit takes exe, shared or object");
  if (name && link->kind == EMIT_EXECUTABLE)
    command_misused(&compile_command, "--name goes with --emit shared or object");
  if (name && strcmp(name, default_name(arena, arena_format(arena, "%s.js", name))) != 0)
    command_misused(&compile_command, "--name takes a C identifier");
  if (!name) link->name = default_name(arena, file);
  if (!strcmp(link->name, "gp"))
    command_misused(&compile_command, "the name gp is Glowplug's own; choose another with --name");
  if (!settings->output)
    settings->output = arena_format(arena, "%s%s", default_output(arena, file), extensions[link->kind]);
}

static void append_make_path(Buffer *rule, const char *path) {
  for (; *path; path++) {
    if (strchr(" #$", *path)) buffer_append_byte(rule, *path == '$' ? '$' : '\\');
    buffer_append_byte(rule, (uint8_t)*path);
  }
}

static bool write_dependencies(const Settings *settings, const Program *program, Buffer *error) {
  Buffer rule = {};
  append_make_path(&rule, settings->output);
  buffer_append_byte(&rule, ':');
  VECTOR_FOR_EACH (script, &program->profile.scripts) {
    if (*(*script)->path != '/') continue;
    buffer_append_byte(&rule, ' ');
    append_make_path(&rule, (*script)->path);
  }
  buffer_append_byte(&rule, '\n');
  bool written = file_replace(settings->dependency_file, rule.data, rule.size);
  if (!written) buffer_format(error, "cannot write %s: %s", settings->dependency_file, strerror(errno));
  buffer_free(&rule);
  return written;
}

static const char *runtime_object(Arena *arena) {
  char *command = realpath("/proc/self/exe", NULL);
  const char *path = arena_format(arena, "%s/../lib/glowplug-runtime.o", command ? dirname(command) : ".");
  free(command);
  return path;
}

static bool check_inputs(const Settings *settings, const Program *program, Buffer *error) {
  bool overwrites = program_input_at(program, settings->output);
  if (overwrites) buffer_format(error, "the output %s is one of the inputs", settings->output);
  if (!overwrites && settings->dependency_file &&
      (overwrites = program_input_at(program, settings->dependency_file)))
    buffer_format(error, "the depfile %s is one of the inputs", settings->dependency_file);
  if (!overwrites && settings->strict_profile && !program->has_profile)
    buffer_append_string(error, "--strict-profile, but there is no profile");
  if (!overwrites && settings->strict_profile) match_report_describe_stale(error, &program->match);
  return !error->size;
}

static void summarize(const Settings *settings, const Program *program, const CompiledProgram *compiled,
                      double seconds) {
  struct stat output = {};
  Buffer text = {};
  stat(settings->output, &output);
  buffer_format(&text, "%s: %u functions compiled, ", settings->output, compiled->function_count);
  if (compiled->cached_count)
    buffer_format(&text, "%u%% from the cache, ", compiled->cached_count * 100 / compiled->unit_count);
  if (program->has_profile)
    buffer_format(&text, "%.1f%% of the profile matched, ", program->match.matched_share * 100);
  buffer_format(&text, "%.1f MB, %.1f s\n", (double)output.st_size / 1e6, seconds);
  match_report_describe_stale(&text, &program->match);
  if (program->match.stale.count) buffer_append_byte(&text, '\n');
  if (!program->has_profile)
    buffer_format(
        &text,
        "There was no profile, so the code is generic. For faster code, add --train 'ARG...', or first run: "
        "glowplug record %s ARG...\n",
        settings->program.source.file);
  fputs(buffer_string(&text), stderr);
  buffer_free(&text);
}

static bool build(Settings *settings, Arena *arena, double start, Buffer *error) {
  Program program = {};
  CompiledProgram compiled = {};
  Buffer bundle = {};
  bool built = program_load(&program, &settings->program, error) && check_inputs(settings, &program, error);
  if (built && !(built = bundle_write(program.bundle, settings->output, &bundle)))
    buffer_format(error, "cannot write %s: its folder is missing, or the program is too large",
                  settings->output);
  settings->ahead.has_profile = program.has_profile;
  built = built && ahead_compile(&program.profile, &bundle, &settings->ahead, &compiled, error) &&
          ahead_link(&compiled, &settings->link, settings->output, error) &&
          (!settings->dependency_file || write_dependencies(settings, &program, error));
  if (built) summarize(settings, &program, &compiled, clock_seconds() - start);
  compiled_program_free(&compiled);
  buffer_free(&bundle);
  program_free(&program);
  return built;
}

static bool train_and_build(Settings *settings, Arena *arena, Buffer *error) {
  double start = clock_seconds();
  if (!settings->training_runs.count) return build(settings, arena, start, error);
  if (settings->program.profile && is_same_file(settings->program.profile, settings->output)) {
    buffer_format(error, "the output %s is one of the inputs", settings->output);
    return false;
  }
  int profile = train(&settings->program, settings->training_runs, settings->output, error);
  if (profile < 0) return false;
  settings->program.profile = arena_format(arena, "/proc/self/fd/%d", profile);
  bool built = build(settings, arena, start, error);
  close(profile);
  return built;
}

static int compile(int count, char **words) {
  cpu_set_t cores;
  Settings settings = {
      .ahead = {default_inlining_policy, .progress = isatty(STDERR_FILENO) ? show_progress : NULL}};
  settings.ahead.thread_count = sched_getaffinity(0, sizeof(cores), &cores) ? 1 : (uint32_t)CPU_COUNT(&cores);
  const OptionGroup groups[] = {{compile_options, &settings},
                                {program_options, &settings.program},
                                {inlining_options, &settings.ahead.inlining},
                                {}};
  StringList operands = command_parse(&compile_command, groups, count, words);
  if (operands.count != 1) command_misused(&compile_command, "expected one FILE");
  if (settings.program.no_profile && (settings.program.profile || settings.training_runs.count))
    command_misused(&compile_command, "--no-profile goes with neither --profile nor --train");
  Arena arena = {};
  Buffer error = {};
  settings.program.source.file = operands.items[0];
  choose_output(&settings, &arena);
  settings.link.runtime = runtime_object(&arena);
  int status =
      train_and_build(&settings, &arena, &error) ? EXIT_SUCCESS : command_fail("%s", buffer_string(&error));
  buffer_free(&error);
  arena_free(&arena);
  VECTOR_FREE(&operands);
  VECTOR_FREE(&settings.training_runs);
  VECTOR_FREE(&settings.program.source.includes);
  return status;
}

const Command compile_command = {
    .name = "compile",
    .summary = "build a native executable, or code for an engine to load",
    .usage = "[OPTION...] FILE",
    .example = "glowplug compile --train 'typical-input.txt' -o app app.js",
    .run = compile,
};
