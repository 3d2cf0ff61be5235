// Threads that run LLVM.
#pragma once

#include <pthread.h>
#include <signal.h>

// LLVM recurses deeply on large functions, and signals are for the program's own thread.
static inline bool compiler_thread_start(pthread_t *thread, void *(*run)(void *), void *data) {
  pthread_attr_t attributes;
  sigset_t all;
  sigfillset(&all);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 64 << 20);
  pthread_attr_setsigmask_np(&attributes, &all);
  bool started = pthread_create(thread, &attributes, run, data) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}
