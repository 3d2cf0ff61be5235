#include "train.h"

#include "optimizer/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static StringList record_words(Arena *arena, const RunOptions *source, const char *path,
                               const char *arguments) {
  const char *fixed[] = {"glowplug", "record", "-o", path};
  StringList words = {};
  for (size_t index = 0; index < COUNT_OF(fixed); index++) VECTOR_PUSH_IN(arena, &words, fixed[index]);
  if (source->as_script || source->as_module)
    VECTOR_PUSH_IN(arena, &words, source->as_script ? "--script" : "--module");
  VECTOR_FOR_EACH (include, &source->includes)
    VECTOR_PUSH_IN(arena, &words, arena_format(arena, "-I%s", *include));
  VECTOR_PUSH_IN(arena, &words, "--");
  VECTOR_PUSH_IN(arena, &words, source->file);
  options_split(arena, arguments, &words);
  VECTOR_PUSH_IN(arena, &words, NULL);
  return words;
}

// A program may fail on purpose, as a checker does, and its profile is as good. Its output goes to standard
// error.
static bool record_once(const Scratch *scratch, const RunOptions *source, const char *arguments,
                        const char *path, Profile *profile, Buffer *error) {
  Arena arena = {};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  unlink(path);
  int status = 0;
  int failure = scratch_run(scratch, "/proc/self/exe", record_words(&arena, source, path, arguments).items,
                            &actions, &status);
  posix_spawn_file_actions_destroy(&actions);
  arena_free(&arena);
  if (failure || !WIFEXITED(status) || access(path, F_OK) != 0) {
    buffer_format(error, "the training run '%s' failed: %s", arguments,
                  failure             ? strerror(failure)
                  : WIFEXITED(status) ? "it wrote no profile"
                                      : strsignal(WTERMSIG(status)));
    return false;
  }
  if (status)
    fprintf(stderr, "glowplug: the training run '%s' ended with status %d\n", arguments, WEXITSTATUS(status));
  return profile_read(profile, path, error);
}

static bool record_all(const Scratch *scratch, const ProgramOptions *options, StringList runs,
                       const char *path, Buffer *error) {
  Profile *profiles = memory_allocate((runs.count + 1) * sizeof(Profile)), merged = {};
  uint32_t count = 0;
  bool succeeded = !options->profile || profile_read(&profiles[count++], options->profile, error);
  for (uint32_t run = 0; run < runs.count && succeeded; run++)
    succeeded = record_once(scratch, &options->source, runs.items[run], path, &profiles[count++], error);
  if (succeeded && count > 1) {
    profile_merge(&merged, profiles, count);
    succeeded = profile_write(&merged, path, NULL, error);
  }
  while (count) profile_free(&profiles[--count]);
  profile_free(&merged);
  free(profiles);
  return succeeded;
}

int train(const ProgramOptions *options, StringList runs, const char *output, Buffer *error) {
  Arena arena = {};
  Scratch scratch;
  int descriptor = -1;
  if (scratch_open(&scratch, &arena, output, error)) {
    const char *path = arena_format(&arena, "%s/profile.yaml", scratch.folder);
    if (record_all(&scratch, options, runs, path, error) &&
        (descriptor = open(path, O_RDONLY | O_CLOEXEC)) < 0)
      buffer_format(error, "cannot read %s: %s", path, strerror(errno));
    scratch_close(&scratch);
  }
  arena_free(&arena);
  return descriptor;
}
