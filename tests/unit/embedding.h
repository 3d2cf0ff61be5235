// What the tests of the public interface share.
#pragma once

#include "glowplug/engine.h"
#include "unit.h"

static inline int open_engine(void **state) {
  return !(*state = gp_engine_create(NULL, NULL));
}

static inline int close_engine(void **state) {
  gp_engine_destroy(*state);
  return 0;
}

#define ENGINE_TEST(name) cmocka_unit_test_setup_teardown(name, open_engine, close_engine)

static inline GpValue run(GpEngine *engine, const char *source) {
  return gp_eval(engine, "test.js", source, GP_STRLEN);
}

// The value as a string, or what was thrown after "threw ".
static inline const char *shown(GpEngine *engine, GpValue value) {
  if (value != GP_EXCEPTION) return gp_to_string(engine, value, NULL);
  GpValue exception = gp_take_exception(engine);
  return gp_to_string(engine, gp_call(engine, run(engine, "e => `threw ${e}`"), GP_UNDEFINED, 1, &exception),
                      NULL);
}

#define assert_shows(value, text) assert_string_equal(shown(engine, value), text)
#define assert_runs(source, text) assert_shows(run(engine, source), text)
// For a function that gives false or NULL when it fails.
#define assert_fails(result, text) assert_shows((result) ? GP_UNDEFINED : GP_EXCEPTION, text)

static inline void set_global(GpEngine *engine, const char *name, GpValue value) {
  assert_fails(gp_set(engine, gp_global(engine), name, value), "undefined");
}
