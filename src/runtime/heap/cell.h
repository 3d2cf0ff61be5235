// The header that everything in the collected heap starts with.
#pragma once

#include "runtime/value.h"

typedef enum CellKind : uint8_t {
  CELL_FREE, // Zeroed memory.
#define CELL(KIND, name) CELL_##KIND,
#include "runtime/heap/cell_kinds.def"
#undef CELL
  CELL_KIND_COUNT,
  CELL_FIRST_OBJECT = CELL_OBJECT,
  CELL_FIRST_TYPED_ARRAY = CELL_INT8_ARRAY,
  CELL_LAST_TYPED_ARRAY = CELL_BIGUINT64_ARRAY,
  CELL_FIRST_CALLABLE = CELL_CALLABLE_PROXY,
} CellKind;

// An index in `engine->shapes`. Cells that are not objects have 0, which no shape has.
typedef uint32_t ShapeId;

struct Cell {
  ShapeId shape;
  CellKind kind;
  uint8_t flags;      // For the kind's own use.
  bool needs_barrier; // Has survived a collection, and is not in the remembered set.
  uint8_t extra;      // For the kind's own use.
};

typedef struct Tracer Tracer;
typedef struct ExoticMethods ExoticMethods;

typedef struct CellClass {
  // Marks what the cell refers to. For objects the collector itself marks the shape and the properties.
  void (*trace)(Tracer *tracer, Cell *cell);
  // Frees outside memory, for cells given to heap_finalize_later. It must not touch other cells.
  void (*finalize)(Engine *engine, Cell *cell);
  const ExoticMethods *exotic;
} CellClass;

extern const CellClass *const cell_classes[CELL_KIND_COUNT];

static inline CellKind value_kind(Value value) {
  return value_is_cell(value) ? ((Cell *)value_as_cell(value))->kind : CELL_FREE;
}

static inline bool value_is(Value value, CellKind kind) {
  return value_kind(value) == kind;
}
static inline bool value_is_string(Value value) {
  return value_is(value, CELL_STRING);
}
static inline bool value_is_object(Value value) {
  return value_kind(value) >= CELL_FIRST_OBJECT;
}
static inline bool value_is_callable(Value value) {
  return value_kind(value) >= CELL_FIRST_CALLABLE;
}

static inline bool kind_is_typed_array(CellKind kind) {
  return kind >= CELL_FIRST_TYPED_ARRAY && kind <= CELL_LAST_TYPED_ARRAY;
}

// One value with an identity: a watched object's property, or a module's binding.
typedef struct Box {
  Cell cell;
  Value value;
} Box;

// Storage that its owner traces, and on whose owner the write barrier goes. Found from the stack
// alone, it is scanned conservatively.
typedef struct Values {
  Cell cell;
  Value items[];
} Values;

// What tells one kind of Record or Instance from another, by its address.
typedef struct RecordType {
  const char *name;
  void (*trace)(Tracer *tracer, Cell *cell);
  void (*finalize)(Engine *engine, Cell *cell);
} RecordType;

// The start of an internal structure that needs no cell kind of its own.
typedef struct Record {
  Cell cell;
  const RecordType *type;
} Record;
