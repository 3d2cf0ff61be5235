// The collector's state. Private to the heap.
#pragma once

#include "runtime/engine.h"
#include "runtime/heap/space.h"
#include "support/map.h"

typedef VECTOR(Cell *) CellVector;

typedef struct Ephemeron {
  const void *key;
  Value value;
  uint32_t previous; // One more than the position of an earlier entry with this key, or 0.
} Ephemeron;

typedef struct WeakHolder {
  Cell *cell;
  void (*forget_dead)(Tracer *tracer, Cell *cell);
} WeakHolder;

struct Tracer {
  Cell **top; // The stack holds cells that are marked but not yet visited.
  Cell **limit;
  Cell **base;
  Engine *engine;
  Space *space;
  ShapeId last_shape;
  bool full;
  const Cell *last_storage; // The latest that was newly marked, for the verifier.
  size_t words_scanned;
  VECTOR(Ephemeron) ephemerons;
  VECTOR(WeakHolder) weak_holders;
};

struct Collector {
  Space space;
  Tracer tracer;
  FreeRun medium_runs[MEDIUM_CLASS_COUNT];
  CellVector remembered;
  CellVector conservative_roots;
  CellVector finalizable;
  uint32_t old_finalizable_count;
  Map pins;
  VECTOR(HeapClient) clients;

  size_t young_bytes;    // Handed out since the last collection.
  size_t young_budget;   // A collection is due when `young_bytes` passes this.
  size_t external_bytes; // Reported since the last full collection.
  size_t full_threshold; // It is a full one when the old and external bytes have passed this.
  size_t limit;
  void *reserve; // Address space to give back when the system has no more, so that the script can be ended.
  uint32_t stress_count;
  bool collecting;
  HeapStatistics statistics;
};

// Lists the cells that the stacks may refer to. The marks must still be those of the last collection.
void roots_find_conservative(Engine *engine);
void roots_trace(Engine *engine);

// Traces what a cell refers to, whether or not it has been visited before.
void tracer_visit(Tracer *tracer, Cell *cell);
// Visits everything marked so far and all that it leads to, ephemerons included.
void tracer_finish(Tracer *tracer);
// After marking: aborts, naming both cells, if a marked cell refers to an unmarked one.
void tracer_verify(Tracer *tracer);

void collector_collect_due(Engine *engine);
// Ends the script because memory has run out.
void collector_report_exhaustion(Engine *engine);
