// Limits, interrupts, threads and the life of instances, through glowplug/engine.h.
#include "embedding.h"
#include "glowplug/optimizer.h"

#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char overflow[] = "threw RangeError: Maximum call stack size exceeded";
static const char interrupted[] = "threw Error: Script execution was interrupted";

static void a_full_heap_ends_the_script_but_not_the_engine(void **state) {
  GpEngine *engine = gp_engine_create(&(GpOptions){.max_heap = 8 << 20}, NULL);
  for (int round = 0; round < 3; round++) {
    assert_int_equal(run(engine, "{ let list = null; for (;;) try { list = { list } } catch {} }"),
                     GP_EXCEPTION);
    GpValue exception = gp_take_exception(engine);
    assert_true(gp_is_interruption(engine, exception));
    assert_shows(exception, "Error: JavaScript heap out of memory");
    assert_runs("{ let n = 0; for (let i = 0; i < 1e6; i++) n += [i].length; n }", "1000000");
  }
  gp_engine_destroy(engine);
}

static void limits_too_small_to_work_are_refused(void **state) {
  GpError error;
  assert_null(gp_engine_create(&(GpOptions){.max_heap = 64}, &error));
  assert_string_equal(error.message, "max_heap is 64 bytes, and must be at least 1048576");
  assert_null(gp_engine_create(&(GpOptions){.max_stack = 64}, NULL));
}

static GpValue call_back(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments, void *data) {
  return gp_call(engine, arguments[0], self, 0, NULL);
}

static __attribute__((noinline)) void run_far_down(GpEngine *engine) {
  volatile char room[256 << 10];
  room[0] = 1;
  assert_runs("[1].map(x => x + 1)", "2");
  room[1] = room[0];
}

static void the_stack_limit_counts_from_the_hosts_call(void **state) {
  GpEngine *engine = gp_engine_create(&(GpOptions){.max_stack = 64 << 10}, NULL);
  set_global(engine, "callBack", gp_function(engine, "callBack", 1, call_back, NULL, NULL));
  assert_runs("(function down() { callBack(down) })()", overflow);
  run_far_down(engine);
  gp_engine_destroy(engine);
}

static void *interrupt_soon(void *engine) {
  usleep(100000);
  gp_interrupt(engine);
  return NULL;
}

static void assert_interruptible(GpEngine *engine, const char *source) {
  pthread_t thread;
  pthread_create(&thread, NULL, interrupt_soon, engine);
  assert_runs(source, interrupted);
  pthread_join(thread, NULL);
  assert_runs("try { throw 1 } catch (one) { one + 1 }", "2");
}

static void another_thread_stops_loops_patterns_and_built_ins(void **state) {
  GpEngine *engine = *state;
  assert_true(gp_attach_optimizer(engine, NULL));
  assert_interruptible(engine, "for (;;) try { for (;;); } finally { continue }");
  assert_interruptible(engine, "/^(a|aa)+\\1$/.test('a'.repeat(90) + 'b')");
  assert_interruptible(engine, "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)");
}

static void another_thread_wakes_the_event_loop(void **state) {
  GpEngine *engine = *state;
  pthread_t thread;
  gp_grant(engine, 0);
  run(engine, "setTimeout(() => {}, 1e9)");
  pthread_create(&thread, NULL, interrupt_soon, engine);
  assert_fails(gp_run_event_loop(engine), interrupted);
  pthread_join(thread, NULL);
}

static GpValue swallow(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments, void *data) {
  gp_interrupt(engine);
  gp_call(engine, arguments[0], self, 0, NULL);
  assert_true(gp_is_interruption(engine, gp_take_exception(engine)));
  assert_int_equal(run(engine, "ran = true"), GP_EXCEPTION);
  return GP_TRUE;
}

static void a_callback_cannot_swallow_an_interruption(void **state) {
  GpEngine *engine = *state;
  set_global(engine, "swallow", gp_function(engine, "swallow", 1, swallow, NULL, NULL));
  assert_runs("var ran = false; try { swallow(() => {}); ran = true } catch { ran = true }", interrupted);
  assert_runs("ran", "false");
}

static void an_interrupt_waits_for_a_script_unless_withdrawn(void **state) {
  GpEngine *engine = *state;
  gp_interrupt(engine);
  assert_runs("1", interrupted);
  gp_interrupt(engine);
  gp_cancel_interrupt(engine);
  assert_runs("1", "1");
}

static void *count_on(void *engine) {
  GpValue total =
      run(engine, "var kept = kept ?? []; kept.push({ one: 1 }); for (let i = 0; i < 3e5; i++) [{}];"
                  "try { (function down() { [0].forEach(down) })() } catch {}"
                  "kept.reduce((sum, item) => sum + item.one, 0)");
  int32_t count = 0;
  gp_to_int32(engine, total, &count);
  return (void *)(intptr_t)count;
}

static void engines_run_at_once_and_move_between_threads(void **state) {
  enum { COUNT = 4 };
  GpEngine *engines[COUNT];
  pthread_t threads[COUNT];
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  for (int index = 0; index < COUNT; index++) engines[index] = gp_engine_create(NULL, NULL);
  for (int round = 1; round <= 5; round += 2) {
    pthread_attr_setstacksize(&attributes, (size_t)(4 << 20) >> round);
    for (int index = 0; index < COUNT; index++)
      pthread_create(&threads[index], &attributes, count_on, engines[(index + round) % COUNT]);
    for (int index = 0; index < COUNT; index++) {
      void *count;
      pthread_join(threads[index], &count);
      assert_int_equal((intptr_t)count, round);
    }
    for (int index = 0; index < COUNT; index++)
      assert_int_equal((intptr_t)count_on(engines[index]), round + 1);
  }
  for (int index = 0; index < COUNT; index++) gp_engine_destroy(engines[index]);
  pthread_attr_destroy(&attributes);
}

static void live_once(int cycle) {
  GpEngine *engine = gp_engine_create(&(GpOptions){.record_profile = cycle % 100 == 0}, NULL);
  if (cycle % 10 == 0) gp_grant(engine, GP_GRANT_ALL);
  gp_handle(engine, gp_function(engine, "f", 1, call_back, NULL, NULL));
  assert_runs("class A { #x = new Map([[1, /a+/]]); f() { return this.#x.get(1).exec('baa')[0] } } "
              "Promise.resolve().then(A); new A().f() + 2n ** 70n % 10n",
              "aa4");
  if (cycle % 100 == 0) assert_non_null(gp_profile(engine, NULL));
  if (cycle % 100 == 10) assert_int_equal(gp_type(gp_import(engine, "node:fs")), GP_IS_OBJECT);
  gp_engine_destroy(engine);
}

// In pages: the size of the address space, and then what is resident.
static void read_memory(long pages[2]) {
  char text[100] = "", *rest;
  FILE *file = fopen("/proc/self/statm", "r");
  assert_non_null(fgets(text, sizeof(text), file));
  (void)fclose(file);
  pages[0] = strtol(text, &rest, 10);
  pages[1] = strtol(rest, NULL, 10);
}

// Under AddressSanitizer, freed memory is held back, and LeakSanitizer does the checking.
static void ten_thousand_engines_leave_nothing_behind(void **state) {
  long before[2], after[2];
  for (int cycle = 0; cycle < 200; cycle++) live_once(cycle);
  read_memory(before);
  size_t allocated = mallinfo2().uordblks;
  for (int cycle = 0; cycle < 10000; cycle++) live_once(cycle);
  read_memory(after);
  if (__has_feature(address_sanitizer)) return;
  assert_in_range(mallinfo2().uordblks, 0, allocated + 64000); // For what malloc itself keeps at hand.
  assert_in_range(after[0], 0, before[0] + 256);
  assert_in_range(after[1], 0, before[1] + 256);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ENGINE_TEST(a_full_heap_ends_the_script_but_not_the_engine),
      ENGINE_TEST(limits_too_small_to_work_are_refused),
      ENGINE_TEST(the_stack_limit_counts_from_the_hosts_call),
      ENGINE_TEST(another_thread_stops_loops_patterns_and_built_ins),
      ENGINE_TEST(a_callback_cannot_swallow_an_interruption),
      ENGINE_TEST(an_interrupt_waits_for_a_script_unless_withdrawn),
      ENGINE_TEST(engines_run_at_once_and_move_between_threads),
      ENGINE_TEST(ten_thousand_engines_leave_nothing_behind),
      ENGINE_TEST(another_thread_wakes_the_event_loop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
