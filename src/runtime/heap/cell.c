// The table of cell classes, and the simplest of them.
#include "runtime/heap/heap.h"

#define CELL(KIND, name) extern const CellClass name##_class;
#include "runtime/heap/cell_kinds.def"
#undef CELL

const CellClass *const cell_classes[CELL_KIND_COUNT] = {
#define CELL(KIND, name) [CELL_##KIND] = &name##_class,
#include "runtime/heap/cell_kinds.def"
#undef CELL
};

const CellClass bytes_class = {};
const CellClass values_class = {};

static void trace_box(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Box *)cell)->value);
}

const CellClass box_class = {trace_box};

Box *box_create(Engine *engine, Value value) {
  Box *box = heap_allocate(engine, CELL_BOX, sizeof(Box));
  box->value = value;
  return box;
}

static void trace_record(Tracer *tracer, Cell *cell) {
  const RecordType *type = ((Record *)cell)->type;
  if (type && type->trace) type->trace(tracer, cell);
}

static void finalize_record(Engine *engine, Cell *cell) {
  const RecordType *type = ((Record *)cell)->type;
  if (type->finalize) type->finalize(engine, cell);
}

const CellClass record_class = {trace_record, finalize_record};

void *record_create(Engine *engine, const RecordType *type, size_t size) {
  Record *record = heap_allocate_bounded(engine, CELL_RECORD, size);
  record->type = type;
  if (type->finalize) heap_finalize_later(engine, record);
  return record;
}
