#include "program.h"

#include "graph/graph.h"

#include <sys/stat.h>
#include <unistd.h>

const Option program_options[] = {
    {"--profile", OPTION_STRING, offsetof(ProgramOptions, profile), "PROFILE",
     "default: NAME.profile.yaml beside FILE"},
    {"--no-profile", OPTION_FLAG, offsetof(ProgramOptions, no_profile), NULL, "use no profile"},
    {"--script", OPTION_FLAG, offsetof(ProgramOptions, source.as_script), NULL,
     "take FILE as a classic global script"},
    {"--module", OPTION_FLAG, offsetof(ProgramOptions, source.as_module), NULL, "take FILE as an ES module"},
    {"-I", OPTION_LIST, offsetof(ProgramOptions, source.includes), "FILE",
     "a classic script that runs first; may be repeated"},
    {},
};

const Option inlining_options[] = {
    {"--inline-budget", OPTION_INTEGER, offsetof(InliningPolicy, budget), "BYTES",
     "inline this much bytecode into one function"},
    {"--inline-max-size", OPTION_INTEGER, offsetof(InliningPolicy, max_callee_size), "BYTES",
     "inline no larger callee"},
    {"--inline-tiny-size", OPTION_INTEGER, offsetof(InliningPolicy, tiny_size), "BYTES",
     "inline a callee this small however rare"},
    {"--inline-max-depth", OPTION_INTEGER, offsetof(InliningPolicy, max_depth), "N",
     "inline through at most N levels"},
    {"--inline-min-frequency", OPTION_NUMBER, offsetof(InliningPolicy, min_frequency), "F",
     "inline no rarer call"},
    {},
};

void program_default_profile(Buffer *path, const char *file) {
  const char *slash = strrchr(file, '/'), *name = slash ? slash + 1 : file, *dot = strrchr(name, '.');
  buffer_append(path, file, dot && dot > name ? (size_t)(dot - file) : strlen(file));
  buffer_append_string(path, ".profile.yaml");
}

static bool read_profile(Program *program, const ProgramOptions *options, Buffer *error) {
  if (options->no_profile) return true;
  Buffer *path = &program->profile_path;
  if (options->profile)
    buffer_append_string(path, options->profile);
  else
    program_default_profile(path, options->source.file);
  program->has_profile = access(buffer_string(path), F_OK) == 0 || options->profile;
  return !program->has_profile || profile_read(&program->profile, path->data, error);
}

bool program_load(Program *program, const ProgramOptions *options, Buffer *error) {
  *program = (Program){};
  if (!read_profile(program, options, error)) return false;
  ProfileFiles files = profile_files(&program->profile);
  const Bundle *bundle = program->bundle =
      bundle_collect(&options->source, (StringList){files.items, files.count}, error);
  if (bundle)
    profile_match(&program->profile, bundle->scripts, bundle->script_count, bundle->root, &program->match);
  else
    profile_free(&program->profile);
  return bundle;
}

bool is_same_file(const char *path, const char *other_path) {
  struct stat one, other;
  return stat(path, &one) == 0 && stat(other_path, &other) == 0 && S_ISREG(one.st_mode) &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

const char *program_input_at(const Program *program, const char *output) {
  VECTOR_FOR_EACH (script, &program->profile.scripts)
    if (is_same_file((*script)->path, output)) return (*script)->path;
  return program->has_profile && is_same_file(program->profile_path.data, output) ? program->profile_path.data
                                                                                  : NULL;
}

void program_free(Program *program) {
  buffer_free(&program->profile_path);
  profile_free(&program->profile);
  bundle_free(program->bundle);
}
