#include "optimizer/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void hold_signals(Scratch *scratch) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
  sigemptyset(&scratch->held);
  sigprocmask(SIG_BLOCK, NULL, &scratch->blocked_before);
  for (size_t index = 0; index < COUNT_OF(numbers); index++) {
    struct sigaction action;
    sigaction(numbers[index], NULL, &action);
    if (action.sa_handler != SIG_IGN && !sigismember(&scratch->blocked_before, numbers[index]))
      sigaddset(&scratch->held, numbers[index]);
  }
  sigset_t blocked = scratch->held;
  sigaddset(&blocked, SIGCHLD);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
}

bool scratch_open(Scratch *scratch, Arena *arena, const char *output, Buffer *error) {
  struct stat old;
  if (stat(output, &old) == 0 && !S_ISREG(old.st_mode)) {
    buffer_format(error, "cannot write %s: it is not a regular file", output);
    return false;
  }
  hold_signals(scratch);
  // With `./`, no path in the folder looks like an option.
  scratch->folder = mkdtemp(arena_format(arena, "%s%s.XXXXXX", *output == '/' ? "" : "./", output));
  if (scratch->folder) return true;
  buffer_format(error, "cannot write %s: %s", output, strerror(errno));
  sigprocmask(SIG_SETMASK, &scratch->blocked_before, NULL);
  return false;
}

static int wait_for(const Scratch *scratch, pid_t child, int *status) {
  sigset_t awaited = scratch->held;
  sigaddset(&awaited, SIGCHLD);
  int arrived = 0;
  pid_t ended;
  while (!(ended = waitpid(child, status, WNOHANG))) {
    int number = sigwaitinfo(&awaited, NULL);
    if (number > 0 && number != SIGCHLD) kill(child, arrived = number);
  }
  int failure = ended < 0 ? errno : 0;
  if (arrived) (void)raise(arrived);
  return failure;
}

int scratch_run(const Scratch *scratch, const char *program, const char *const *words,
                const posix_spawn_file_actions_t *actions, int *status) {
  if (scratch_is_interrupted(scratch)) return EINTR;
  // If it were ignored, as a parent may have left it, there would be no status to wait for.
  (void)signal(SIGCHLD, SIG_DFL);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &scratch->blocked_before);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child;
  int failure = posix_spawnp(&child, program, actions, &attributes, (char *const *)words, environ);
  posix_spawnattr_destroy(&attributes);
  return failure ? failure : wait_for(scratch, child, status);
}

bool scratch_is_interrupted(const Scratch *scratch) {
  sigset_t pending;
  sigpending(&pending);
  for (int number = 1; number <= SIGTERM; number++)
    if (sigismember(&scratch->held, number) && sigismember(&pending, number)) return true;
  return false;
}

void scratch_close(const Scratch *scratch) {
  DIR *folder = opendir(scratch->folder);
  if (folder) {
    int descriptor = dirfd(folder);
    for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(folder));)
      unlinkat(descriptor, entry->d_name, 0);
    closedir(folder);
  }
  rmdir(scratch->folder);
  sigprocmask(SIG_SETMASK, &scratch->blocked_before, NULL);
}
