// A collection from start to end, and the policy for when the next one comes.
#include "runtime/heap/collector.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

enum : size_t {
  MEGABYTE = 1 << 20,
  SMALLEST_BUDGET = 4 * MEGABYTE,
  LARGEST_BUDGET = 16 * MEGABYTE,
  FIRST_FULL_THRESHOLD = 40 * MEGABYTE, // Most short programs never need a full collection.
  SMALLEST_FULL_THRESHOLD = 16 * MEGABYTE,
  DEFAULT_LIMIT = 4096 * MEGABYTE,
  RESERVE_SIZE = 16 * MEGABYTE,
  OUTSIDE_HEAP = 48 * MEGABYTE, // Code, the stacks and the reserve.
};

// Most of a limited address space is left for growing tables, gaps in blocks, and malloc.
static size_t default_limit(void) {
  struct rlimit address_space = {RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  size_t available = MAX(address_space.rlim_cur, OUTSIDE_HEAP + 3 * SMALLEST_BUDGET) - OUTSIDE_HEAP;
  return MIN(available / 3, DEFAULT_LIMIT);
}

bool heap_create(Engine *engine) {
  Collector *collector = memory_allocate(sizeof(Collector));
  engine->heap.collector = collector;
  collector->tracer = (Tracer){.engine = engine, .space = &collector->space};
  collector->limit = engine->options.max_heap ? engine->options.max_heap : default_limit();
  collector->young_budget = MIN(SMALLEST_BUDGET, collector->limit / 4);
  collector->full_threshold = MIN(FIRST_FULL_THRESHOLD, collector->limit);
#ifndef NDEBUG
  collector->space.poisons = engine->options.gc_every;
#endif
  return space_initialize(&collector->space);
}

void heap_finalize_later(Engine *engine, void *cell) {
  VECTOR_PUSH(&engine->heap.collector->finalizable, cell);
}

static void finalize(Engine *engine, Cell *cell) {
  const CellClass *class = cell_classes[cell->kind];
  if (class && class->finalize) class->finalize(engine, cell);
  cell->kind = CELL_FREE; // In case it is listed twice.
}

void heap_destroy(Engine *engine) {
  Collector *collector = engine->heap.collector;
  while (collector->finalizable.count) finalize(engine, VECTOR_POP(&collector->finalizable));
  space_destroy(&collector->space);
  if (collector->reserve) munmap(collector->reserve, RESERVE_SIZE);
  free((void *)collector->tracer.base);
  VECTOR_FREE(&collector->remembered);
  VECTOR_FREE(&collector->conservative_roots);
  VECTOR_FREE(&collector->finalizable);
  VECTOR_FREE(&collector->clients);
  map_free(&collector->pins);
  free(collector);
}

static void finalize_dead(Engine *engine, bool full) {
  Collector *collector = engine->heap.collector;
  uint32_t kept = full ? 0 : collector->old_finalizable_count;
  for (uint32_t position = kept; position < collector->finalizable.count; position++) {
    Cell *cell = collector->finalizable.items[position];
    if (cell_is_marked(cell))
      collector->finalizable.items[kept++] = cell;
    else
      finalize(engine, cell);
  }
  collector->finalizable.count = collector->old_finalizable_count = kept;
}

static void visit_remembered(Tracer *tracer, const CellVector *cells) {
  enum { LOOKAHEAD = 8 };
  for (uint32_t position = 0; position < cells->count; position++) {
    if (position + LOOKAHEAD < cells->count) __builtin_prefetch(cells->items[position + LOOKAHEAD]);
    tracer_visit(tracer, cells->items[position]);
  }
}

// Returns how many bytes of roots and remembered cells it scanned.
static size_t mark_live(Engine *engine, bool full) {
  Collector *collector = engine->heap.collector;
  Tracer *tracer = &collector->tracer;
  tracer->full = full;
  tracer->last_shape = 0;
  tracer->words_scanned = 0;
  roots_find_conservative(engine);
  if (full)
    space_clear_marks(&collector->space);
  else
    visit_remembered(tracer, &collector->remembered);
  tracer->words_scanned += (size_t)collector->remembered.count * 4;
  collector->remembered.count = 0;
  roots_trace(engine);
  size_t roots_scanned = tracer->words_scanned * sizeof(Value);
  tracer_finish(tracer);
#ifndef NDEBUG
  if (engine->options.gc_every && !full) tracer_verify(tracer);
#endif
  VECTOR_FOR_EACH (holder, &tracer->weak_holders) holder->forget_dead(tracer, holder->cell);
  VECTOR_FREE(&tracer->weak_holders);
  return roots_scanned;
}

// Fresh memory costs about as much as marking does, and a small budget stays in cache, so the budget grows
// only where that saves work: when cells die soon after being promoted, or when there are many old ones
// to scan each time. If most cells survive, the program is building something that has to be marked anyway.
static void adapt_budget(Collector *collector, size_t promoted, size_t roots_scanned) {
  size_t budget = collector->young_budget;
  size_t avoidable = promoted < collector->young_bytes / 2 ? promoted : 0;
  size_t largest = MAX(LARGEST_BUDGET, collector->space.old_bytes / 4);
  if (avoidable + roots_scanned / 2 > budget / 16)
    budget = MIN(budget + budget / 2, MAX(largest, roots_scanned * 4));
  else if (promoted + roots_scanned / 2 < budget / 128)
    budget -= budget / 4;
  collector->young_budget = MIN(MAX(budget, SMALLEST_BUDGET), collector->limit / 4);
}

static void plan_next_full(Engine *engine) {
  Collector *collector = engine->heap.collector;
  size_t live = collector->space.old_bytes;
  size_t wanted = MIN(MAX(live * 2, SMALLEST_FULL_THRESHOLD), collector->limit);
  collector->full_threshold = MAX(wanted, live + live / 8);
  collector->external_bytes = 0;
  if (live > collector->limit) collector_report_exhaustion(engine);
}

void collector_report_exhaustion(Engine *engine) {
  Collector *collector = engine->heap.collector;
  if (collector->reserve) munmap(collector->reserve, RESERVE_SIZE);
  collector->reserve = NULL;
  engine_interrupt(engine, "JavaScript heap out of memory");
}

static void keep_reserve(Collector *collector) {
  if (collector->reserve || collector->space.old_bytes > collector->limit) return;
  void *reserve = mmap(NULL, RESERVE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  collector->reserve = reserve == MAP_FAILED ? NULL : reserve;
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void heap_collect(Engine *engine, bool full) {
  Collector *collector = engine->heap.collector;
  assert(!collector->collecting && "tracers, clients and finalizers must not allocate");
  collector->collecting = true;
  double start = seconds_now();
  size_t old_before = collector->space.old_bytes;
  memset(engine->heap.runs, 0, sizeof(engine->heap.runs));
  memset(collector->medium_runs, 0, sizeof(collector->medium_runs));

  size_t roots_scanned = mark_live(engine, full);
  VECTOR_FOR_EACH (client, &collector->clients)
    if (client->forget_dead) client->forget_dead(engine, full, client->data);
  finalize_dead(engine, full);
  space_sweep(&collector->space, full);

  if (full)
    plan_next_full(engine);
  else
    adapt_budget(collector, collector->space.old_bytes - old_before, roots_scanned);
  space_trim(&collector->space, full ? collector->full_threshold + collector->young_budget : SIZE_MAX);
  keep_reserve(collector);

  HeapStatistics *statistics = &collector->statistics;
  *(full ? &statistics->full_collections : &statistics->minor_collections) += 1;
  *(full ? &statistics->full_seconds : &statistics->minor_seconds) += seconds_now() - start;
  statistics->allocated_bytes += collector->young_bytes;
  collector->young_bytes = 0;
  collector->collecting = false;
}

void collector_collect_due(Engine *engine) {
  Collector *collector = engine->heap.collector;
  bool stress_full =
      engine->options.gc_every &&
      (collector->statistics.minor_collections + collector->statistics.full_collections) % 8 == 7;
  heap_collect(engine, stress_full || collector->space.old_bytes + collector->external_bytes >
                                          collector->full_threshold);
}

void heap_note_external(Engine *engine, size_t size) {
  engine->heap.collector->young_bytes += size;
  engine->heap.collector->external_bytes += size;
}

size_t heap_limit(Engine *engine) {
  return engine->heap.collector->limit;
}

HeapStatistics heap_statistics(Engine *engine) {
  const Collector *collector = engine->heap.collector;
  HeapStatistics statistics = collector->statistics;
  statistics.allocated_bytes += collector->young_bytes;
  statistics.used_bytes = collector->space.old_bytes + collector->young_bytes;
  statistics.mapped_bytes = collector->space.mapped_bytes;
  statistics.peak_mapped_bytes = collector->space.peak_mapped_bytes;
  return statistics;
}
