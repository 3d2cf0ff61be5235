// The thread touches nothing but a chunk that it has mapped and not yet given up, so the heap needs no locks.
#include "runtime/heap/supplier.h"

#include "runtime/heap/space.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SUPPLIER_STACK_SIZE = 256 << 10 };

struct Supplier {
  pthread_t thread;
  pid_t process; // A forked child has no such thread.
  sem_t wanted;
  atomic_bool stopping;
  void *_Atomic ready;
};

void *chunk_map(size_t size, bool huge_pages) {
  char *start = mmap(NULL, size + CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return NULL;
  size_t before = CHUNK_SIZE - (uintptr_t)start % CHUNK_SIZE;
  munmap(start, before);
  if (before < CHUNK_SIZE) munmap(start + before + size, CHUNK_SIZE - before);
  if (huge_pages) madvise(start + before, size, MADV_HUGEPAGE);
  return start + before;
}

static void *supply(void *data) {
  Supplier *supplier = data;
  for (;;) {
    if (sem_wait(&supplier->wanted) != 0) continue;
    char *chunk = supplier->stopping ? NULL : chunk_map(CHUNK_SIZE, true);
    if (!chunk) return NULL;
    for (size_t offset = 0; offset < CHUNK_SIZE; offset += PAGE_BYTES) ((volatile char *)chunk)[offset] = 0;
    supplier->ready = chunk;
  }
}

static bool supplier_would_help(void) {
  cpu_set_t cores;
  struct rlimit address_space;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1 &&
         getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur == RLIM_INFINITY;
}

Supplier *supplier_start(void) {
  if (!supplier_would_help()) return NULL;
  Supplier *supplier = memory_allocate(sizeof(Supplier));
  supplier->process = getpid();
  sem_init(&supplier->wanted, 0, 1);
  sigset_t all;
  sigfillset(&all);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, SUPPLIER_STACK_SIZE);
  bool started = pthread_attr_setsigmask_np(&attributes, &all) == 0 &&
                 pthread_create(&supplier->thread, &attributes, supply, supplier) == 0;
  pthread_attr_destroy(&attributes);
  if (started) return supplier;
  free(supplier);
  return NULL;
}

void *supplier_take(Supplier *supplier) {
  void *chunk = atomic_exchange(&supplier->ready, NULL);
  if (chunk) sem_post(&supplier->wanted);
  return chunk;
}

void supplier_stop(Supplier *supplier) {
  supplier->stopping = true;
  sem_post(&supplier->wanted);
  if (supplier->process == getpid()) pthread_join(supplier->thread, NULL);
  if (supplier->ready) munmap(supplier->ready, CHUNK_SIZE);
  sem_destroy(&supplier->wanted);
  free(supplier);
}
