// Runs a command, and adds a line to its output: the milliseconds it took, and its peak memory in megabytes.
// A child's peak counts its parent's, so the parent has to be this small.
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int count, char **words) {
  pid_t child;
  int status;
  struct rusage usage;
  double start = milliseconds();
  if (count < 2 || posix_spawnp(&child, words[1], NULL, NULL, words + 1, environ) ||
      wait4(child, &status, 0, &usage) < 0)
    return 1;
  printf("%f %f\n", milliseconds() - start, (double)usage.ru_maxrss * 1024 / 1e6);
  return status != 0;
}
