#include "runtime/engine.h"
#include "support/map.h"
#include "unit.h"

#include <pthread.h>

// A node of a graph, which counts its own death.
typedef struct Node {
  Record record;
  struct Node *children[2];
  Cell *key; // Holds `guarded` as an ephemeron.
  struct Node *guarded;
  uint64_t number;
  uint64_t child_number;
  int *deaths;
} Node;

static void trace_node(Tracer *tracer, Cell *cell) {
  Node *node = (Node *)cell;
  trace_values(tracer, (const Value *)node->children, COUNT_OF(node->children));
  trace_ephemeron(tracer, node->key, value_from_cell(node->guarded));
}

static void finalize_node(Engine *engine, Cell *cell) {
  if (((Node *)cell)->deaths) ++*((Node *)cell)->deaths;
}

static const RecordType node_type = {"node", trace_node, finalize_node};

// The stack may hold a few stale pointers, so deaths are counted in crowds.
enum { CROWD = 1000, MOST = CROWD - 20 };

static Node *node_create(Engine *engine, int *deaths) {
  Node *node = record_create(engine, &node_type, sizeof(Node));
  node->deaths = deaths;
  return node;
}

static void set_child(Engine *engine, Node *parent, size_t which, Node *child) {
  parent->children[which] = child;
  heap_barrier(engine, parent);
}

static void unreachable_cells_are_finalized_once(void **state) {
  Engine *engine = engine_create(NULL);
  int deaths = 0;
  for (int count = 0; count < CROWD; count++) heap_finalize_later(engine, node_create(engine, &deaths));
  heap_collect(engine, false);
  assert_in_range(deaths, MOST, CROWD);
  engine_destroy(engine);
  assert_int_equal(deaths, CROWD);
}

static void pinned_cells_live_until_the_last_unpin(void **state) {
  Engine *engine = engine_create(NULL);
  int deaths = 0;
  Node **nodes = (Node **)memory_allocate(CROWD * sizeof(Node *));
  for (int index = 0; index < CROWD; index++) {
    nodes[index] = node_create(engine, &deaths);
    heap_pin(engine, nodes[index]);
    heap_pin(engine, nodes[index]);
  }
  for (int round = 0; round < 2; round++) {
    heap_collect(engine, true);
    assert_int_equal(deaths, 0);
    for (int index = 0; index < CROWD; index++) heap_unpin(engine, nodes[index]);
  }
  heap_collect(engine, false);
  assert_int_equal(deaths, 0);
  heap_collect(engine, true);
  assert_in_range(deaths, MOST, CROWD);
  free((void *)nodes);
  engine_destroy(engine);
}

static void old_cells_keep_young_ones_through_the_barrier(void **state) {
  Engine *engine = engine_create(NULL);
  int deaths = 0;
  Node *head = node_create(engine, &deaths);
  Node *tail = head;
  for (int count = 0; count < CROWD; count++) tail = tail->children[0] = node_create(engine, &deaths);
  heap_collect(engine, false);
  for (Node *node = head; node; node = node->children[0])
    set_child(engine, node, 1, node_create(engine, &deaths));
  heap_collect(engine, false);
  assert_int_equal(deaths, 0);
  heap_keep_alive(head);
  engine_destroy(engine);
}

static void interior_pointers_keep_cells_of_every_size(void **state) {
  Engine *engine = engine_create(NULL);
  for (size_t size = 24; size < 8 << 20; size = size * 3 / 2) {
    char *volatile last = (char *)heap_allocate_bounded(engine, CELL_BYTES, size) + size - 1;
    assert_int_equal(*last, 0);
    *last = 'x';
    heap_collect(engine, true);
    for (int count = 0; count < 3; count++)
      memset((Cell *)heap_allocate_bounded(engine, CELL_BYTES, size) + 1, 0xff, size - sizeof(Cell));
    assert_int_equal(*last, 'x');
  }
  engine_destroy(engine);
}

static void a_stale_pointer_does_not_revive_a_dead_cell(void **state) {
  Engine *engine = engine_create(NULL);
  Node *neighbour = node_create(engine, NULL);
  Cell **hidden = (Cell **)memory_allocate(CROWD * sizeof(Cell *));
  for (int index = 0; index < CROWD; index++) hidden[index] = heap_allocate(engine, CELL_BYTES, sizeof(Node));
  heap_collect(engine, true);
  Cell *volatile stale[CROWD];
  for (int index = 0; index < CROWD; index++) stale[index] = hidden[index];
  heap_collect(engine, true);
  int dead = 0;
  for (int index = 0; index < CROWD; index++) dead += !heap_is_marked(stale[index]);
  assert_in_range(dead, MOST, CROWD);
  heap_keep_alive(neighbour);
  free((void *)hidden);
  engine_destroy(engine);
}

static void ephemerons_follow_their_keys(void **state) {
  Engine *engine = engine_create(NULL);
  int chained_deaths = 0;
  int orphan_deaths = 0;
  Node *first_key = node_create(engine, &chained_deaths);
  Node *key = first_key;
  Node *entries = NULL;
  for (int count = 0; count < 2 * CROWD; count++) {
    Node *entry = node_create(engine, NULL);
    entry->children[0] = entries;
    entries = entry;
    bool chained = count % 2;
    entry->guarded = node_create(engine, chained ? &chained_deaths : &orphan_deaths);
    entry->key = (Cell *)(chained ? key : entry->guarded);
    if (chained) key = entry->guarded;
  }
  heap_collect(engine, true);
  assert_int_equal(chained_deaths, 0);
  assert_in_range(orphan_deaths, MOST, CROWD);
  heap_keep_alive(first_key);
  heap_keep_alive(entries);
  engine_destroy(engine);
}

// Each node knows its child's number, which a cell freed too early would spoil.
static void a_changing_graph_survives_stress(void **state) {
  Engine *engine = engine_create(&(EngineOptions){.gc_every = 37});
  Node *roots[64] = {};
  for (uint64_t step = 1; step < 20000; step++) {
    uint64_t random = hash_combine(7, step);
    Node *node = record_create(engine, &node_type, sizeof(Node) + (random >> 40) % 700);
    node->number = step;
    Node *parent = roots[random % COUNT_OF(roots)];
    for (int depth = 0; parent && parent->children[0] && depth < 8; depth++) {
      assert_int_equal(parent->children[0]->number, parent->child_number);
      parent = parent->children[0];
    }
    if (!parent || (random >> 8) % 8 == 0) {
      roots[random % COUNT_OF(roots)] = node;
    } else {
      set_child(engine, parent, 0, node);
      parent->child_number = step;
    }
  }
  engine_destroy(engine);
}

static void empty_blocks_serve_other_sizes(void **state) {
  Engine *engine = engine_create(NULL);
  for (size_t size = 16; size < 100000; size = size * 5 / 4)
    for (size_t total = 0; total < 2 << 20; total += size) heap_allocate_bounded(engine, CELL_BYTES, size);
  assert_in_range(heap_statistics(engine).peak_mapped_bytes, 0, 16 << 20);
  engine_destroy(engine);
}

static void passing_the_limit_raises_an_interrupt(void **state) {
  Engine *engine = engine_create(&(EngineOptions){.max_heap = 4 << 20});
  Value list = 0;
  while (!engine->interrupt_message && heap_statistics(engine).used_bytes < 8 << 20)
    list = value_from_cell(box_create(engine, list));
  assert_false(engine_check_stack(engine));
  assert_true(engine->terminating);
  engine_destroy(engine);
}

static void *collect_on_thread(void *engine) {
  engine_enter_thread(engine);
  Node *node = node_create(engine, NULL);
  heap_collect(engine, true);
  return heap_is_marked(node) && engine_check_stack(engine) ? engine : NULL;
}

static void an_engine_moves_between_threads(void **state) {
  Engine *engine = engine_create(NULL);
  pthread_t thread;
  void *result;
  assert_int_equal(pthread_create(&thread, NULL, collect_on_thread, engine), 0);
  assert_int_equal(pthread_join(thread, &result), 0);
  assert_non_null(result);
  assert_non_null(collect_on_thread(engine));
  engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(unreachable_cells_are_finalized_once),
      cmocka_unit_test(pinned_cells_live_until_the_last_unpin),
      cmocka_unit_test(old_cells_keep_young_ones_through_the_barrier),
      cmocka_unit_test(interior_pointers_keep_cells_of_every_size),
      cmocka_unit_test(a_stale_pointer_does_not_revive_a_dead_cell),
      cmocka_unit_test(ephemerons_follow_their_keys),
      cmocka_unit_test(a_changing_graph_survives_stress),
      cmocka_unit_test(empty_blocks_serve_other_sizes),
      cmocka_unit_test(passing_the_limit_raises_an_interrupt),
      cmocka_unit_test(an_engine_moves_between_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
