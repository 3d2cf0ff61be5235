// Links a compiled program with the system's C compiler driver, which knows where libc's pieces are.
#include "optimizer/ahead.h"

#include "support/file.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run_linker(StringList words, Buffer *error) {
  pid_t child;
  int status = 0,
      failure = posix_spawnp(&child, words.items[0], NULL, NULL, (char *const *)words.items, environ);
  if (failure) {
    buffer_format(error,
                  "cannot run the linker '%s': %s. Install one (on Debian: apt install gcc libc6-dev), or "
                  "name it in CC",
                  words.items[0], strerror(failure));
    return false;
  }
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status) buffer_format(error, "the linker '%s' failed", words.items[0]);
  return !status;
}

static bool link_in(const char *folder, const CompiledProgram *program, const char *runtime,
                    const char *output, Buffer *error) {
  Arena arena = {};
  const char *sanitizers = GLOWPLUG_SANITIZE, *chosen = getenv("CC");
  const char *fixed[] = {*sanitizers         ? "clang-19"
                         : chosen && *chosen ? chosen
                                             : "cc",
                         "-no-pie",
                         "-Wl,--gc-sections,-z,noexecstack",
                         "-o",
                         output,
                         runtime};
  StringList words = {};
  for (size_t index = 0; index < COUNT_OF(fixed); index++) VECTOR_PUSH_IN(&arena, &words, fixed[index]);
  bool succeeded = true;
  for (uint32_t index = 0; index < program->objects.count && succeeded; index++) {
    VECTOR_PUSH_IN(&arena, &words, arena_format(&arena, "%s/%u.o", folder, index));
    succeeded = file_replace(VECTOR_LAST(&words), program->objects.items[index].data,
                             program->objects.items[index].size);
    if (!succeeded) buffer_format(error, "cannot write %s: %s", VECTOR_LAST(&words), strerror(errno));
  }
  uint32_t objects_end = words.count;
  if (*sanitizers) VECTOR_PUSH_IN(&arena, &words, arena_format(&arena, "-fsanitize=%s", sanitizers));
  VECTOR_PUSH_IN(&arena, &words, "-lm");
  VECTOR_PUSH_IN(&arena, &words, NULL);
  succeeded = succeeded && run_linker(words, error);
  for (uint32_t index = COUNT_OF(fixed); index < objects_end; index++) unlink(words.items[index]);
  arena_free(&arena);
  return succeeded;
}

// The work is done in a folder beside the output, so that the last step is a rename.
bool ahead_link(const CompiledProgram *program, const char *runtime, const char *path, Buffer *error) {
  Arena arena = {};
  char *folder = mkdtemp(arena_format(&arena, "%s%s.XXXXXX", *path == '/' ? "" : "./", path));
  const char *output = folder ? arena_format(&arena, "%s/program", folder) : NULL;
  bool succeeded = folder && link_in(folder, program, runtime, output, error) && rename(output, path) == 0;
  if (!succeeded && !error->size) buffer_format(error, "cannot write %s: %s", path, strerror(errno));
  if (folder) {
    unlink(output);
    rmdir(folder);
  }
  arena_free(&arena);
  return succeeded;
}
