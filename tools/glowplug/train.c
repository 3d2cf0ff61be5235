#include "train.h"

#include <errno.h>
#include <spawn.h>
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
static bool record_once(const RunOptions *source, const char *arguments, const char *path, Profile *profile,
                        Buffer *error) {
  Arena arena = {};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child;
  int status = 0;
  int failure = posix_spawn(&child, "/proc/self/exe", &actions, NULL,
                            (char *const *)record_words(&arena, source, path, arguments).items, environ);
  while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  posix_spawn_file_actions_destroy(&actions);
  arena_free(&arena);
  if (failure || !WIFEXITED(status)) {
    buffer_format(error, "the training run '%s' failed: %s", arguments,
                  failure ? strerror(failure) : strsignal(WTERMSIG(status)));
    return false;
  }
  if (status)
    fprintf(stderr, "glowplug: the training run '%s' ended with status %d\n", arguments, WEXITSTATUS(status));
  return profile_read(profile, path, error);
}

bool train(const ProgramOptions *options, StringList runs, const char *path, Buffer *error) {
  Profile *profiles = memory_allocate((runs.count + 1) * sizeof(Profile)), merged = {};
  uint32_t count = 0;
  bool succeeded = !options->profile || profile_read(&profiles[count++], options->profile, error);
  for (uint32_t run = 0; run < runs.count && succeeded; run++)
    succeeded = record_once(&options->source, runs.items[run], path, &profiles[count++], error);
  if (succeeded && count > 1) {
    profile_merge(&merged, profiles, count);
    succeeded = profile_write(&merged, path, NULL, error);
  }
  while (count) profile_free(&profiles[--count]);
  profile_free(&merged);
  free(profiles);
  return succeeded;
}
