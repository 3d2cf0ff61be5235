// The collected heap. It is generational and never moves a cell.
//
// - The C stack, the registers and the interpreter's stack are scanned conservatively, and a pointer
//   into a cell keeps it. So C code needs no handles, but memory from malloc keeps nothing alive.
// - Any allocation may collect. New cells are zeroed, so a half-built one is safe to trace.
// - After storing a reference into a cell, call heap_barrier on that cell. Only a store made with no
//   allocation since the cell's own may skip it.
#pragma once

#include "runtime/heap/cell.h"

// Cells up to HEAP_LARGEST_INLINE bytes come from the run numbered by their size in granules, rounded
// up. Compiled code bumps `cursor` itself, and calls heap_refill when that would pass `limit`.
enum { HEAP_GRANULE = 16, HEAP_LARGEST_INLINE = 512 };

typedef struct FreeRun {
  char *cursor;
  char *limit;
} FreeRun;

typedef struct Collector Collector;

// The first member of Engine.
typedef struct Heap {
  FreeRun runs[HEAP_LARGEST_INLINE / HEAP_GRANULE + 1];
  Collector *collector;
} Heap;

// Returns one zeroed cell of `granules`. Never fails: passing the heap's limit raises an interrupt.
void *heap_refill(Engine *engine, size_t granules);
// Any size. Throws a RangeError and returns NULL if the memory is not to be had.
void *heap_allocate_large(Engine *engine, CellKind kind, size_t size);
void heap_remember(Engine *engine, Cell *cell);

// For sizes up to HEAP_LARGEST_INLINE, which never fail.
ALWAYS_INLINE void *heap_allocate(Engine *engine, CellKind kind, size_t size) {
  assert(size <= HEAP_LARGEST_INLINE);
  size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
  FreeRun *run = &((Heap *)engine)->runs[granules];
  Cell *cell = (Cell *)run->cursor;
  if (LIKELY(run->cursor < run->limit))
    run->cursor += granules * HEAP_GRANULE;
  else
    cell = heap_refill(engine, granules);
  cell->kind = kind;
  return cell;
}

// The same without a call, and so NULL when the run is spent.
ALWAYS_INLINE void *heap_allocate_from_run(Engine *engine, CellKind kind, size_t size) {
  const FreeRun *run = &((Heap *)engine)->runs[(size + HEAP_GRANULE - 1) / HEAP_GRANULE];
  return LIKELY(run->cursor < run->limit) ? heap_allocate(engine, kind, size) : NULL;
}

// For a size that a script chooses. NULL means that an exception is pending.
ALWAYS_INLINE void *heap_try_allocate(Engine *engine, CellKind kind, size_t size) {
  return size <= HEAP_LARGEST_INLINE ? heap_allocate(engine, kind, size)
                                     : heap_allocate_large(engine, kind, size);
}

// Any size that is bounded by memory already in use, such as a table's next capacity. Never fails.
void *heap_allocate_bounded(Engine *engine, CellKind kind, size_t size);
// The room that a cell really has, which may be more than was asked for.
size_t heap_cell_size(const void *cell);
// If the type has a `finalize`, it will be run.
void *record_create(Engine *engine, const RecordType *type, size_t size);
Box *box_create(Engine *engine, Value value);

ALWAYS_INLINE void heap_barrier(Engine *engine, void *owner) {
  if (UNLIKELY(((Cell *)owner)->needs_barrier)) heap_remember(engine, owner);
}

ALWAYS_INLINE void heap_store(Engine *engine, void *owner, Value *field, Value value) {
  *field = value;
  if (value_is_cell(value)) heap_barrier(engine, owner);
}

// Keeps a cell alive up to here, for code that holds only something which the cell owns outside the heap.
ALWAYS_INLINE void heap_keep_alive(const void *cell) {
  __asm__ volatile("" : : "g"(cell) : "memory");
}

typedef struct HeapStatistics {
  uint64_t minor_collections;
  uint64_t full_collections;
  double minor_seconds;
  double full_seconds;
  uint64_t allocated_bytes;
  size_t used_bytes;
  size_t mapped_bytes;
  size_t peak_mapped_bytes;
} HeapStatistics;

bool heap_create(Engine *engine);
void heap_destroy(Engine *engine);
HeapStatistics heap_statistics(Engine *engine);
size_t heap_limit(Engine *engine);
// Memory from malloc that only a finalizer frees. It brings the next collection nearer.
void heap_note_external(Engine *engine, size_t size);
void heap_collect(Engine *engine, bool full);
// The cell's `finalize` runs when it dies, or with the engine.
void heap_finalize_later(Engine *engine, void *cell);
// Counted: the cell lives until each pin has been undone.
void heap_pin(Engine *engine, void *cell);
void heap_unpin(Engine *engine, void *cell);

// Roots outside the heap, and weak references. Either callback may be NULL.
typedef struct HeapClient {
  void (*trace_roots)(Tracer *tracer, void *data);
  // After each marking, minor ones too: forget the cells for which heap_is_marked is false.
  void (*forget_dead)(Engine *engine, bool full, void *data);
  void *data;
} HeapClient;

void heap_add_client(Engine *engine, HeapClient client);
bool heap_is_marked(const void *cell);

// For `trace` functions. All accept NULL or zero.
void trace_cell(Tracer *tracer, const void *cell);
void trace_value(Tracer *tracer, Value value);
void trace_values(Tracer *tracer, const Value *values, size_t count);
// Marks the Values or bytes that `pointer` points into, without looking inside.
void trace_storage(Tracer *tracer, const void *pointer);
// Marks `value` once `key` is marked.
void trace_ephemeron(Tracer *tracer, const void *key, Value value);
// Calls `forget_dead` when marking has ended, for the cell to drop what heap_is_marked denies.
void trace_weakly(Tracer *tracer, Cell *cell, void (*forget_dead)(Tracer *tracer, Cell *cell));
Engine *tracer_engine(Tracer *tracer);
bool tracer_is_full(Tracer *tracer);
