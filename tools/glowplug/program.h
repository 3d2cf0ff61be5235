// A program with its profile, as `compile`, `dump` and `report` load it.
#pragma once

#include "feedback/storage.h"
#include "runtime/host/bundle.h"

typedef struct ProgramOptions {
  RunOptions source; // `file`, `as_script`, `as_module` and `includes`.
  const char *profile;
  bool no_profile;
} ProgramOptions;

// Tables for command_parse. The values of the first are a ProgramOptions, and of the second an
// InliningPolicy.
extern const Option program_options[];
extern const Option inlining_options[];

typedef struct Program {
  Bundle *bundle;
  Profile profile; // Matched. Without one it has only the scripts.
  MatchReport match;
  bool has_profile;
  Buffer profile_path;
} Program;

// Appends NAME.profile.yaml beside the file, where `record` writes and the others look.
void program_default_profile(Buffer *path, const char *file);
// Only a profile that was asked for by name must exist. False with `error` filled.
bool program_load(Program *program, const ProgramOptions *options, Buffer *error);
// The source file or profile that writing to `output` would destroy, or NULL.
const char *program_input_at(const Program *program, const char *output);
void program_free(Program *program);
bool is_same_file(const char *path, const char *other_path);
