// The slow paths of allocation, which are where collections start.
#include "runtime/heap/collector.h"
#include "runtime/objects/error.h"

static void collect_if_due(Engine *engine) {
  Collector *collector = engine->heap.collector;
  assert(!collector->collecting && "tracers, clients and finalizers must not allocate");
  uint32_t every = engine->options.gc_every;
  if (collector->young_bytes > collector->young_budget || (every && ++collector->stress_count % every == 0))
    collector_collect_due(engine);
}

// What an allocation that may not fail does each time that the system refuses it.
static COLD void find_memory(Engine *engine, int attempt) {
  if (attempt == 0) {
    heap_collect(engine, true);
    space_trim(&engine->heap.collector->space, 0);
  } else if (attempt == 1) {
    collector_report_exhaustion(engine);
  } else {
    memory_exhausted();
  }
}

static void *refill(Engine *engine, size_t size_class, FreeRun *run) {
  Collector *collector = engine->heap.collector;
  collect_if_due(engine);
  for (int attempt = 0; !space_next_run(&collector->space, size_class, engine->options.gc_every, run);
       attempt++)
    find_memory(engine, attempt);
  char *cell = run->cursor;
  collector->young_bytes += (size_t)(run->limit - cell);
  run->cursor += size_class_bytes(size_class);
  return cell;
}

void *heap_refill(Engine *engine, size_t granules) {
  return refill(engine, granules, &engine->heap.runs[granules]);
}

static void *allocate_medium(Engine *engine, CellKind kind, size_t size) {
  size_t size_class = size_class_for(size);
  FreeRun *run = &engine->heap.collector->medium_runs[size_class - INLINE_CLASS_COUNT];
  Cell *cell = (Cell *)run->cursor;
  if (run->cursor < run->limit)
    run->cursor += size_class_bytes(size_class);
  else
    cell = refill(engine, size_class, run);
  cell->kind = kind;
  return cell;
}

static void *try_large(Collector *collector, CellKind kind, size_t size) {
  Cell *cell = space_allocate_large(&collector->space, size);
  if (!cell) return NULL;
  collector->young_bytes += MAX(size, BLOCK_SIZE);
  cell->kind = kind;
  return cell;
}

static bool within_limit(const Collector *collector, size_t size) {
  return collector->space.old_bytes + collector->young_bytes + size <=
         collector->limit + collector->young_budget;
}

// Collects as much as it must. False if the size would still pass the limit.
static bool prepare_for_large(Engine *engine, size_t size) {
  collect_if_due(engine);
  if (!within_limit(engine->heap.collector, size) && !engine->interrupt_message) heap_collect(engine, true);
  return within_limit(engine->heap.collector, size);
}

void *heap_allocate_large(Engine *engine, CellKind kind, size_t size) {
  if (size <= LARGEST_IN_BLOCK) return heap_allocate_bounded(engine, kind, size);
  Collector *collector = engine->heap.collector;
  void *cell = NULL;
  if (size <= collector->limit && prepare_for_large(engine, size)) {
    cell = try_large(collector, kind, size);
    if (cell) return cell;
    find_memory(engine, 0);
    cell = try_large(collector, kind, size);
  }
  if (!cell) throw_range_error(engine, "Allocation failed: JavaScript heap out of memory");
  return cell;
}

void *heap_allocate_bounded(Engine *engine, CellKind kind, size_t size) {
  if (size <= HEAP_LARGEST_INLINE) return heap_allocate(engine, kind, size);
  if (size <= LARGEST_IN_BLOCK) return allocate_medium(engine, kind, size);
  if (!prepare_for_large(engine, size)) collector_report_exhaustion(engine);
  for (int attempt = 0;; attempt++) {
    void *cell = try_large(engine->heap.collector, kind, size);
    if (cell) return cell;
    find_memory(engine, attempt);
  }
}

size_t heap_cell_size(const void *cell) {
  return block_of(cell)->cell_size;
}
