#include "runtime/objects/builtin.h"

#include "unit.h"

enum { ORIGIN = 7, RESERVED_ID = 2 };

// The hooks come first, so that they can find the rest.
typedef struct Listener {
  Hooks hooks;
  Object *ready;
  Key changed_key;
  int change_count;
} Listener;

static Listener *listener_of(Engine *engine) {
  return (Listener *)engine->hooks;
}

static uint32_t name_origin(Engine *engine, Cell *cell, Template *maker, int32_t known) {
  return known < 0 && cell->kind == CELL_OBJECT ? ORIGIN : 0;
}

static void origin_ready(Engine *engine, Object *object) {
  listener_of(engine)->ready = object;
}

static ShapeId reserved_shape_id(Engine *engine, const Shape *shape) {
  return key_equals(shape->key, NAME_KEY(engine, done)) ? RESERVED_ID : 0;
}

static ShapeId shape_family(Engine *engine, const Shape *shape) {
  return 0;
}

static void watched_changed(Engine *engine, Object *object, Key key) {
  listener_of(engine)->changed_key = key;
  listener_of(engine)->change_count++;
}

static int set_up(void **state) {
  Listener *listener = memory_allocate(sizeof(Listener));
  listener->hooks = (Hooks){.name_origin = name_origin,
                            .origin_ready = origin_ready,
                            .reserved_shape_id = reserved_shape_id,
                            .shape_family = shape_family,
                            .watched_changed = watched_changed};
  Engine *engine = *state = engine_create(&(EngineOptions){.reserved_shape_count = RESERVED_ID});
  engine->hooks = &listener->hooks;
  return 0;
}

static int tear_down(void **state) {
  Listener *listener = listener_of(*state);
  engine_destroy(*state);
  free(listener);
  return 0;
}

static void ids_of_dead_shapes_are_reused(void **state) {
  enum { ROUNDS = 10, PROTOTYPES = 1000 };
  Engine *engine = *state;
  ShapeId highest = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < PROTOTYPES; i++) {
      ShapeId id = object_create(engine, object_create_plain(engine))->cell.shape;
      highest = MAX(highest, id);
    }
    heap_collect(engine, true);
  }
  // Each prototype takes two: its own, and its instances' root.
  assert_in_range(highest, 2 * PROTOTYPES, 3 * PROTOTYPES);
}

static void a_reserved_shape_is_pinned(void **state) {
  Engine *engine = *state;
  Object *object = object_create_plain(engine);
  object_add(engine, object, NAME_KEY(engine, done), VALUE_TRUE, PROPERTY_DEFAULT);
  assert_int_equal(object->cell.shape, RESERVED_ID);
  assert_true(object_shape(engine, object)->flags & SHAPE_PINNED);
}

static void a_watched_shape_changes_only_with_the_prototype(void **state) {
  Engine *engine = *state;
  Object *prototype = object_create_plain(engine);
  object_create(engine, prototype);
  assert_ptr_equal(listener_of(engine)->ready, prototype);
  ShapeId id = prototype->cell.shape;
  assert_true(object_set(engine, prototype, NAME_KEY(engine, value), VALUE_TRUE));
  assert_true(object_delete_or_throw(engine, prototype, NAME_KEY(engine, value)));
  assert_int_equal(prototype->cell.shape, id);
  assert_int_equal(listener_of(engine)->change_count, 0);

  assert_int_equal(object_set_prototype(engine, prototype, NULL), OUTCOME_TRUE);
  assert_int_not_equal(prototype->cell.shape, id);
  assert_int_equal(object_shape(engine, prototype)->origin, ORIGIN);
  assert_int_equal(listener_of(engine)->change_count, 1);
  assert_int_equal(listener_of(engine)->changed_key.bits, 0);
}

static void a_cached_store_reports_a_key_that_has_gained_facts(void **state) {
  Engine *engine = *state;
  Object *prototype = object_create_plain(engine);
  object_create(engine, prototype);
  Key key = NAME_KEY(engine, value);
  for (int i = 0; i < 3; i++) assert_true(object_set(engine, prototype, key, value_from_int32(i)));
  ((Cell *)value_as_cell(key.bits))->extra |= KEY_HAS_FACTS;
  assert_true(object_set(engine, prototype, key, VALUE_NULL));
  assert_int_equal(listener_of(engine)->change_count, 1);
  assert_int_equal(listener_of(engine)->changed_key.bits, key.bits);
}

static void a_frozen_object_stays_fast(void **state) {
  Engine *engine = *state;
  Object *object = object_create_plain(engine);
  object_add(engine, object, NAME_KEY(engine, value), VALUE_TRUE, PROPERTY_DEFAULT);
  assert_true(object_set_integrity(engine, object, true));
  uint8_t attributes;
  assert_int_equal(object_shape(engine, object)->flags, SHAPE_NOT_EXTENSIBLE);
  assert_int_equal(shape_find(engine, object_shape(engine, object), NAME_KEY(engine, value), &attributes), 0);
  assert_int_equal(attributes, PROPERTY_ENUMERABLE);
}

static void an_indexed_scope_leaves_arrays_fast(void **state) {
  Engine *engine = *state;
  Object *scope = object_create_plain(engine);
  object_create(engine, scope);
  assert_true(object_set(engine, scope, key_from_index(1), VALUE_TRUE));
  assert_true(protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES));
  assert_true(
      object_set(engine, intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE), key_from_index(1), VALUE_TRUE));
  assert_false(protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(ids_of_dead_shapes_are_reused),
      TEST(a_reserved_shape_is_pinned),
      TEST(a_watched_shape_changes_only_with_the_prototype),
      TEST(a_cached_store_reports_a_key_that_has_gained_facts),
      TEST(a_frozen_object_stays_fast),
      TEST(an_indexed_scope_leaves_arrays_fast),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
