// A folder for unfinished files. It lies beside the output, so that the last step can be a rename. While it
// exists, the signals that ask a process to end are held back, so that it is always removed first.
#pragma once

#include "support/arena.h"
#include "support/buffer.h"

#include <signal.h>
#include <spawn.h>

typedef struct Scratch {
  const char *folder;
  sigset_t held;
  sigset_t blocked_before;
} Scratch;

// For a process with one thread. Only after success is there anything to close.
bool scratch_open(Scratch *scratch, Arena *arena, const char *output, Buffer *error);
// Runs a program to its end, passing on a signal that arrives. Gives 0 and its wait status, or an errno.
int scratch_run(const Scratch *scratch, const char *program, const char *const *words,
                const posix_spawn_file_actions_t *actions, int *status);
bool scratch_is_interrupted(const Scratch *scratch);
// Removes the folder. A signal that was held back then ends the process.
void scratch_close(const Scratch *scratch);
