// The thread touches nothing but chunks that it has mapped and not yet given up, so the heap needs no locks.
#include "runtime/heap/supplier.h"

#include "runtime/heap/space.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CHUNKS_AHEAD = 2, SUPPLIER_STACK_SIZE = 256 << 10 };

struct Supplier {
  pthread_t thread;
  pid_t process; // A forked child has no such thread.
  sem_t vacancies;
  atomic_bool stopping;
  void *_Atomic ready[CHUNKS_AHEAD];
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
    if (sem_wait(&supplier->vacancies) != 0) continue;
    char *chunk = supplier->stopping ? NULL : chunk_map(CHUNK_SIZE, true);
    if (!chunk) return NULL;
    for (size_t offset = 0; offset < CHUNK_SIZE; offset += PAGE_BYTES) ((volatile char *)chunk)[offset] = 0;
    size_t slot = 0;
    while (supplier->ready[slot]) slot++;
    supplier->ready[slot] = chunk;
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
  sem_init(&supplier->vacancies, 0, CHUNKS_AHEAD);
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
  for (size_t slot = 0; slot < CHUNKS_AHEAD; slot++) {
    void *chunk = atomic_exchange(&supplier->ready[slot], NULL);
    if (!chunk) continue;
    sem_post(&supplier->vacancies);
    return chunk;
  }
  return NULL;
}

void supplier_stop(Supplier *supplier) {
  supplier->stopping = true;
  sem_post(&supplier->vacancies);
  if (supplier->process == getpid()) pthread_join(supplier->thread, NULL);
  for (size_t slot = 0; slot < CHUNKS_AHEAD; slot++)
    if (supplier->ready[slot]) munmap(supplier->ready[slot], CHUNK_SIZE);
  sem_destroy(&supplier->vacancies);
  free(supplier);
}
