// The roots: any word on a stack that points into a cell, and what the engine and its clients hold.
#include "runtime/heap/collector.h"

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif
#define READS_ANY_MEMORY __attribute__((no_sanitize("address", "thread", "memory")))

enum { VALUES_LISTED = 1 << 7 }; // In `cell.flags`, only while the roots are being found.

static void add_root(Collector *collector, Cell *cell) {
  if (cell_is_marked(cell) && !collector->tracer.full && cell->kind != CELL_VALUES) return;
  if (!cell_exists(cell)) return;
  if (cell->kind == CELL_VALUES) {
    if (cell->flags & VALUES_LISTED) return;
    cell->flags |= VALUES_LISTED;
  }
  VECTOR_PUSH(&collector->conservative_roots, cell);
}

READS_ANY_MEMORY static void scan_stack_words(Collector *collector, const uintptr_t *word,
                                              const uintptr_t *end) {
  collector->tracer.words_scanned += (size_t)(end - word);
  for (; word < end; word++) {
    if (value_is_number(*word)) continue;
    Cell *cell = space_find_place(&collector->space, *word);
    if (cell) add_root(collector, cell);
    if (cell && (uintptr_t)cell != *word) continue;
    // A loop over characters or elements may hold only a pointer to their end.
    cell = space_find_place(&collector->space, *word - 1);
    if (cell && (cell->kind == CELL_STRING || cell->kind == CELL_BYTES || cell->kind == CELL_VALUES))
      add_root(collector, cell);
  }
}

// AddressSanitizer keeps locals in frames of its own, to which the real stack points.
READS_ANY_MEMORY static void scan_fake_frames(Collector *collector, void *const *word, void *const *end) {
#if __has_feature(address_sanitizer)
  void *fake_stack = __asan_get_current_fake_stack();
  for (void *first, *last; fake_stack && word < end; word++)
    if (__asan_addr_is_in_fake_stack(fake_stack, *word, &first, &last))
      scan_stack_words(collector, first, last);
#endif
}

static NEVER_INLINE void scan_c_stack(Engine *engine) {
  void *here = __builtin_frame_address(0);
  assert((char *)here > engine->stack_low && (char *)here < engine->stack_high &&
         "engine_enter_thread was not called");
  scan_stack_words(engine->heap.collector, here, (void *)engine->stack_high);
  scan_fake_frames(engine->heap.collector, (void **)here, (void **)engine->stack_high);
}

// Storage on a stack may have outlived its owner, or never had one, and parts of it may be stale.
static void scan_listed_storage(Collector *collector) {
  for (uint32_t position = 0; position < collector->conservative_roots.count; position++) {
    const Values *values = (Values *)collector->conservative_roots.items[position];
    if (values->cell.kind != CELL_VALUES) continue;
    size_t count = (block_of(values)->cell_size - sizeof(Values)) / sizeof(Value);
    collector->tracer.words_scanned += count;
    for (size_t index = 0; index < count; index++) {
      Value item = values->items[index];
      const Chunk *chunk = item && value_is_cell(item) ? space_find_chunk(&collector->space, item) : NULL;
      // An old cell needs no keeping in a minor collection, and so is not even read.
      if (!chunk || (!collector->tracer.full && !chunk->huge && cell_is_marked(value_as_cell(item))))
        continue;
      Cell *cell = space_find_place(&collector->space, item);
      if (cell) add_root(collector, cell);
    }
  }
  VECTOR_FOR_EACH (root, &collector->conservative_roots)
    if ((*root)->kind == CELL_VALUES) (*root)->flags &= ~VALUES_LISTED;
}

NEVER_INLINE void roots_find_conservative(Engine *engine) {
  __builtin_unwind_init(); // Saves the callers' registers in this frame.
  scan_c_stack(engine);
  scan_stack_words(engine->heap.collector, engine->interpreter_stack, engine->interpreter_stack_top);
  scan_listed_storage(engine->heap.collector);
  heap_keep_alive(engine); // No tail call.
}

void roots_trace(Engine *engine) {
  Collector *collector = engine->heap.collector;
  Tracer *tracer = &collector->tracer;
  VECTOR_FOR_EACH (root, &collector->conservative_roots) trace_cell(tracer, *root);
  collector->conservative_roots.count = 0;

  trace_value(tracer, engine->exception);
  trace_cell(tracer, engine->empty_string);
  trace_values(tracer, (const Value *)engine->unit_strings, COUNT_OF(engine->unit_strings));
  trace_values(tracer, (const Value *)engine->known_keys, KNOWN_KEY_COUNT);
  trace_values(tracer, (const Value *)engine->intrinsics, INTRINSIC_COUNT);
  for (size_t part = 0; part < PART_COUNT; part++) {
    if (!engine->parts[part]) continue;
    if (cell_is_marked(engine->parts[part]))
      tracer_visit(tracer, &engine->parts[part]->cell);
    else
      trace_cell(tracer, engine->parts[part]);
  }
  for (uint32_t slot = 0; slot < collector->pins.capacity; slot++)
    if (collector->pins.entries[slot].value) trace_value(tracer, collector->pins.entries[slot].key);
  VECTOR_FOR_EACH (client, &collector->clients)
    if (client->trace_roots) client->trace_roots(tracer, client->data);
}

void heap_pin(Engine *engine, void *cell) {
  Map *pins = &engine->heap.collector->pins;
  map_put(pins, (uintptr_t)cell, map_get(pins, (uintptr_t)cell) + 1);
}

void heap_unpin(Engine *engine, void *cell) {
  Map *pins = &engine->heap.collector->pins;
  uint64_t count = map_get(pins, (uintptr_t)cell);
  if (count > 1)
    map_put(pins, (uintptr_t)cell, count - 1);
  else
    map_remove(pins, (uintptr_t)cell);
}

void heap_add_client(Engine *engine, HeapClient client) {
  VECTOR_PUSH(&engine->heap.collector->clients, client);
}

void heap_remember(Engine *engine, Cell *cell) {
  cell->needs_barrier = false;
  VECTOR_PUSH(&engine->heap.collector->remembered, cell);
}
