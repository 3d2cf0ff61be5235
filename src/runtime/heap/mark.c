// Marking. A cell's bit is set when it is pushed, which does not touch the cell; by the time it is
// visited it has been prefetched.
#include "runtime/heap/collector.h"
#include "runtime/objects/array.h"
#include "runtime/objects/function.h"
#include "runtime/objects/string_layout.h"

#include <stdio.h>

enum { CACHE_LINE = 64 };

static COLD void grow_stack(Tracer *tracer) {
  size_t count = (size_t)(tracer->top - tracer->base);
  size_t capacity = MAX(count * 2, (size_t)1024);
  tracer->base = (Cell **)memory_resize((void *)tracer->base, capacity * sizeof(Cell *));
  tracer->top = tracer->base + count;
  tracer->limit = tracer->base + capacity;
}

ALWAYS_INLINE void mark(Tracer *tracer, const void *cell) {
  uint64_t *word = mark_word(cell);
  if (*word & mark_bit(cell)) return;
  *word |= mark_bit(cell);
  if (UNLIKELY(tracer->top == tracer->limit)) grow_stack(tracer);
  *tracer->top++ = (Cell *)cell;
}

ALWAYS_INLINE void mark_values(Tracer *tracer, const Value *values, size_t count) {
  tracer->words_scanned += count;
  for (size_t index = 0; index < count; index++)
    if (value_is_cell(values[index]) && values[index]) mark(tracer, value_as_cell(values[index]));
}

ALWAYS_INLINE void mark_without_visit(Tracer *tracer, const Cell *storage) {
  if (cell_is_marked(storage)) return;
  *mark_word(storage) |= mark_bit(storage);
  tracer->last_storage = storage;
}

void trace_cell(Tracer *tracer, const void *cell) {
  if (cell) mark(tracer, cell);
}

void trace_value(Tracer *tracer, Value value) {
  if (value_is_cell(value)) trace_cell(tracer, value_as_cell(value));
}

void trace_values(Tracer *tracer, const Value *values, size_t count) {
  mark_values(tracer, values, count);
}

static bool is_storage(const Cell *cell) {
  return cell->kind == CELL_VALUES || cell->kind == CELL_BYTES;
}

void trace_storage(Tracer *tracer, const void *pointer) {
  if (!pointer) return;
  Cell *cell = space_find_place(tracer->space, (uintptr_t)pointer);
  if (!cell) return;
  // A pointer to the end of emptied storage lands on a neighbour, which may be dead. That is harmless
  // to keep if it is storage too, and must be left alone if not.
  if (is_storage(cell))
    mark_without_visit(tracer, cell);
  else if (cell != pointer)
    mark(tracer, cell);
}

void trace_ephemeron(Tracer *tracer, const void *key, Value value) {
  if (!key || !value || !value_is_cell(value)) return;
  if (cell_is_marked(key))
    mark(tracer, value_as_cell(value));
  else
    VECTOR_PUSH(&tracer->ephemerons, (Ephemeron){key, value});
}

void trace_weakly(Tracer *tracer, Cell *cell, void (*forget_dead)(Tracer *tracer, Cell *cell)) {
  VECTOR_PUSH(&tracer->weak_holders, (WeakHolder){cell, forget_dead});
}

Engine *tracer_engine(Tracer *tracer) {
  return tracer->engine;
}

bool tracer_is_full(Tracer *tracer) {
  return tracer->full;
}

bool heap_is_marked(const void *cell) {
  return cell_is_marked(cell);
}

// Slots are counted by the size of their cell, because a reserved shape may not have been made yet.
ALWAYS_INLINE void mark_words_from(Tracer *tracer, const void *cell, size_t offset) {
  mark_values(tracer, (const Value *)((const char *)cell + offset),
              (block_of(cell)->cell_size - offset) / sizeof(Value));
}

ALWAYS_INLINE void visit_object(Tracer *tracer, const Object *object) {
  ShapeId shape = object->cell.shape;
  if (shape != tracer->last_shape && shape) {
    tracer->last_shape = shape;
    if (tracer->engine->shapes[shape]) mark(tracer, tracer->engine->shapes[shape]);
  }
  if (!object->overflow) return;
  mark_without_visit(tracer, &object->overflow->cell);
  mark_words_from(tracer, object->overflow, offsetof(Overflow, indexed));
}

ALWAYS_INLINE void visit_string(Tracer *tracer, const String *string) {
  if (!string->units) {
    mark_values(tracer, (const Value *)&((const Rope *)string)->left, 2);
  } else if (string->cell.flags & STRING_SLICE) {
    mark(tracer, string_owner(string));
  }
}

ALWAYS_INLINE void visit(Tracer *tracer, Cell *cell) {
  if (!cell->needs_barrier) cell->needs_barrier = true; // Most stay clean in a full collection.
  switch (cell->kind) {
  case CELL_OBJECT:
    visit_object(tracer, (Object *)cell);
    mark_words_from(tracer, cell, sizeof(Object));
    break;
  case CELL_STRING: visit_string(tracer, (String *)cell); break;
  case CELL_ARRAY: {
    const Array *array = (Array *)cell;
    visit_object(tracer, &array->object);
    trace_storage(tracer, array->elements);
    mark_values(tracer, array->elements, array->length);
    break;
  }
  case CELL_CONTEXT: {
    const Context *context = (Context *)cell;
    if (context->parent) mark(tracer, context->parent);
    mark_values(tracer, context->slots, context->slot_count);
    break;
  }
  default: {
    assert(cell->kind != CELL_FREE && cell->kind < CELL_KIND_COUNT && "a reference to a dead cell");
    if (cell->kind >= CELL_FIRST_OBJECT) visit_object(tracer, (Object *)cell);
    const CellClass *class = cell_classes[cell->kind];
    if (class && class->trace) class->trace(tracer, cell);
  }
  }
}

void tracer_visit(Tracer *tracer, Cell *cell) {
  visit(tracer, cell);
}

// The kinds of waiting cells cannot be guessed, so this takes no branch.
ALWAYS_INLINE void prefetch_storage(const Cell *cell) {
  uintptr_t is_array = -(uintptr_t)(cell->kind == CELL_ARRAY);
  uintptr_t elements = *(const uintptr_t *)((const char *)cell + (offsetof(Array, elements) & is_array));
  uintptr_t start = (elements & is_array) | ((uintptr_t)cell & ~is_array);
  __builtin_prefetch(value_as_cell(start - (sizeof(Values) & is_array)));
  __builtin_prefetch(value_as_cell(start + (CACHE_LINE & is_array)));
}

static void drain(Tracer *tracer) {
  enum { DELAY = 32 };
  Cell *waiting[DELAY];
  size_t entered = 0;
  for (size_t left = 0;; left++) {
    while (entered - left < DELAY && tracer->top != tracer->base) {
      Cell *cell = *--tracer->top;
      __builtin_prefetch(cell, 1);
      __builtin_prefetch((char *)cell + CACHE_LINE / 2);
      waiting[entered++ % DELAY] = cell;
    }
    if (entered == left) return;
    if (entered - left > DELAY / 2) prefetch_storage(waiting[(left + DELAY / 2) % DELAY]);
    visit(tracer, waiting[left % DELAY]);
  }
}

// Entries wait under their keys, so a long chain of them takes linear time.
static void resolve_ephemerons(Tracer *tracer) {
  Map waiting = {};
  for (uint32_t position = 0; position < tracer->ephemerons.count; position++) {
    Ephemeron *entry = &tracer->ephemerons.items[position];
    if (!cell_is_marked(entry->key)) {
      entry->previous = (uint32_t)map_get(&waiting, (uintptr_t)entry->key);
      map_put(&waiting, (uintptr_t)entry->key, position + 1);
      continue;
    }
    trace_value(tracer, entry->value);
    while (tracer->top != tracer->base) {
      Cell *cell = *--tracer->top;
      tracer_visit(tracer, cell);
      for (uint64_t link = map_get(&waiting, (uintptr_t)cell); link;
           link = tracer->ephemerons.items[link - 1].previous)
        trace_value(tracer, tracer->ephemerons.items[link - 1].value);
    }
  }
  map_free(&waiting);
  VECTOR_FREE(&tracer->ephemerons);
}

void tracer_finish(Tracer *tracer) {
  drain(tracer);
  resolve_ephemerons(tracer);
}

static const char *cell_name(const Cell *cell) {
  static const char *const names[CELL_KIND_COUNT] = {
      "free",
#define CELL(KIND, name) #name,
#include "runtime/heap/cell_kinds.def"
#undef CELL
  };
  if (cell->kind == CELL_RECORD) return ((const Record *)cell)->type->name;
  return cell->kind == CELL_INSTANCE ? ((const Instance *)cell)->type->name : names[cell->kind];
}

static void verify_cell(void *data, Cell *cell) {
  Tracer *tracer = data;
  tracer->last_storage = NULL;
  tracer_visit(tracer, cell);
  const Cell *missed = tracer->top != tracer->base ? *tracer->base : tracer->last_storage;
  if (!missed) return;
  (void)fprintf(stderr, "Missing write barrier: old %s %p refers to young %s %p\n", cell_name(cell),
                (void *)cell, cell_name(missed), (const void *)missed);
  abort();
}

void tracer_verify(Tracer *tracer) {
  space_for_each_marked(tracer->space, verify_cell, tracer);
  VECTOR_FREE(&tracer->ephemerons);
}
