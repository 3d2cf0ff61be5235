// Values, calls, host objects, promises and modules, through glowplug/engine.h.
#include "embedding.h"

#include <math.h>
#include <string.h>

static void values_cross_unchanged(void **state) {
  GpEngine *engine = *state;
  GpValue values[] = {gp_int32(-3),
                      gp_number(-0.0),
                      gp_number(-nan("0x7ffffffffffff")),
                      gp_bigint(engine, INT64_MIN),
                      gp_string(engine, "é\0😀", 7),
                      gp_boolean(true),
                      GP_NULL,
                      gp_symbol(engine, "s")};
  set_global(engine, "größe", gp_array(engine, 8, values));
  assert_runs("[größe[0], 1 / größe[1], größe[2], größe[3], größe[4].length, größe[7].description]",
              "-3,-Infinity,NaN,-9223372036854775808,4,s");
  size_t size;
  assert_memory_equal(gp_to_string(engine, values[4], &size), "é\0😀", 8);
  assert_int_equal(size, 7);
  assert_string_equal(gp_to_json(engine, gp_parse_json(engine, "{\"a\": [1]}", GP_STRLEN), NULL),
                      "{\"a\":[1]}");
  assert_true(gp_equals(engine, gp_int32(1), run(engine, "0.5 + 0.5")));
}

static void types_are_told_apart(void **state) {
  GpEngine *engine = *state;
  GpValue list = run(engine, "[undefined, null, true, 1.5, 1n, '', Symbol(), {}, Math.abs, [], new Error, "
                             "Promise.resolve(), new ArrayBuffer(1), new Uint8Array(1)]");
  for (int type = GP_IS_UNDEFINED; type <= GP_IS_VIEW; type++)
    assert_int_equal(gp_type(gp_get_keyed(engine, list, gp_int32(type - 1))), type);
}

static void an_int64_is_exact_or_refused(void **state) {
  GpEngine *engine = *state;
  int64_t integer;
  assert_true(gp_to_int64(engine, run(engine, "-(2n ** 63n)"), &integer) && integer == INT64_MIN);
  assert_true(gp_to_int64(engine, run(engine, "2 ** 53"), &integer) && integer == INT64_C(1) << 53);
  assert_fails(gp_to_int64(engine, run(engine, "2n ** 63n"), &integer),
               "threw RangeError: 9223372036854775808 is not a 64-bit integer");
  assert_fails(gp_to_int64(engine, gp_number(1.5), &integer),
               "threw RangeError: 1.5 is not a 64-bit integer");
}

static void properties_follow_strict_code(void **state) {
  GpEngine *engine = *state;
  GpValue object = run(engine, "({b: 1, 7: 2})"), key = gp_string(engine, "b", 1);
  assert_true(gp_define_accessor(engine, object, "twice", run(engine, "(function () { return this.b * 2 })"),
                                 GP_UNDEFINED));
  assert_shows(gp_get(engine, object, "twice"), "2");
  assert_shows(gp_keys(engine, object), "7,b");
  assert_true(gp_delete(engine, object, key));
  assert_int_equal(gp_has(engine, object, key), GP_FALSE);
  assert_fails(gp_set(engine, run(engine, "Object.freeze({})"), "x", GP_NULL),
               "threw TypeError: Cannot add property x, object is not extensible");
  assert_shows(gp_get(engine, GP_NULL, "x"), "threw TypeError: Cannot read properties of null (reading 'x')");
}

static void the_first_failure_passes_through_nested_calls(void **state) {
  GpEngine *engine = *state;
  GpValue failed = run(engine, "throw new RangeError('first')");
  GpValue result = gp_invoke(engine, gp_get(engine, gp_array(engine, 1, &failed), "x"), "y", 1, &failed);
  assert_fails(gp_to_string(engine, gp_await(engine, gp_construct(engine, result, 0, NULL)), NULL),
               "threw RangeError: first");
  assert_int_equal(gp_take_exception(engine), GP_UNDEFINED);
}

static void exceptions_have_stacks_and_source_lines(void **state) {
  GpEngine *engine = *state;
  run(engine, "function inner() { null.x }\ninner()");
  assert_non_null(
      strstr(gp_describe_exception(engine, gp_take_exception(engine)), "at inner (test.js:1:25)"));
  run(engine, "\nlet 1");
  assert_non_null(strstr(gp_describe_exception(engine, gp_take_exception(engine)), "test.js:2:5\nlet 1\n"));
}

static GpValue add(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments, void *data) {
  double left, right;
  if (!gp_to_number(engine, arguments[0], &left) || !gp_to_number(engine, arguments[1], &right))
    return GP_EXCEPTION;
  return left < 0 ? gp_throw_error(engine, GP_RANGE_ERROR, "%g of %zu is negative", left, count)
                  : gp_number(left + right);
}

static GpValue forget_to_throw(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments,
                               void *data) {
  return GP_EXCEPTION;
}

static void host_functions_get_their_arguments_and_may_throw(void **state) {
  GpEngine *engine = *state;
  set_global(engine, "add", gp_function(engine, "plüs", 2, add, NULL, NULL));
  set_global(engine, "careless", gp_function(engine, NULL, 0, forget_to_throw, NULL, NULL));
  assert_runs("[add(1, '2'), add(1), add.name, add.length, add.bind(null, 4)(5)]", "3,NaN,plüs,2,9");
  assert_runs("try { add(-1) } catch (e) { e }", "RangeError: -1 of 1 is negative");
  assert_runs("new add", "threw TypeError: add is not a constructor");
  assert_runs("careless()", "threw Error: The host's callback gave neither a value nor an exception");
}

static void count_up(GpEngine *engine, void *data) {
  ++*(int *)data;
}

static const GpClass counter_class = {"Counter", count_up}, other_class = {"Other"};

static GpValue construct_counter(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments,
                                 void *data) {
  GpValue object = gp_host_object(engine, &counter_class, self, data);
  return gp_set_host_value(engine, object, gp_array(engine, 1, &object)) ? object : GP_EXCEPTION;
}

static void host_objects_are_checked_extended_and_finalized_once(void **state) {
  int finalized = 0;
  GpEngine *engine = gp_engine_create(NULL, NULL);
  set_global(engine, "Counter",
             gp_constructor(engine, "Counter", 0, construct_counter, &finalized, count_up));
  GpValue object = run(engine, "class Sub extends Counter { get one() { return 1 } }; new Sub");
  assert_shows(gp_get(engine, object, "one"), "1");
  assert_int_equal(gp_instance_of(engine, object, run(engine, "Counter")), GP_TRUE);
  assert_ptr_equal(gp_host_data(engine, object, &counter_class), &finalized);
  assert_fails(gp_host_data(engine, object, &other_class), "threw TypeError: #<Sub> is not a Other");
  assert_runs("Counter()", "threw TypeError: Class constructor Counter cannot be invoked without 'new'");
  run(engine, "for (let i = 0; i < 999; i++) new Counter");
  gp_collect_garbage(engine);
  assert_in_range(finalized, 900, 999);
  assert_int_equal(gp_get_keyed(engine, gp_host_value(engine, object), gp_int32(0)), object);
  gp_engine_destroy(engine);
  assert_int_equal(finalized, 1001);
}

static void handles_keep_values_that_are_not_on_the_stack(void **state) {
  GpEngine *engine = *state;
  static GpHandle handles[1000];
  static int finalized;
  for (int index = 0; index < 1000; index++)
    handles[index] = gp_handle(engine, gp_host_object(engine, &counter_class, GP_UNDEFINED, &finalized));
  gp_collect_garbage(engine);
  assert_int_equal(finalized, 0);
  for (int index = 0; index < 2000; index++) gp_handle_release(engine, &handles[index / 2]);
  gp_collect_garbage(engine);
  assert_in_range(finalized, 900, 1000);
}

static void note_release(void *bytes, void *data) {
  ++*(int *)data;
}

static void buffers_share_the_hosts_memory_until_detached(void **state) {
  GpEngine *engine = *state;
  uint8_t memory[4] = {1, 2, 3, 4};
  int released = 0;
  GpValue buffer = gp_wrap_array_buffer(engine, memory, sizeof(memory), note_release, &released);
  set_global(engine, "buffer", buffer);
  void *bytes;
  size_t size;
  assert_true(gp_bytes(engine, run(engine, "var view = new Uint8Array(buffer, 1); view[0] += 40; view"),
                       &bytes, &size));
  assert_true(bytes == memory + 1 && size == 3 && memory[1] == 42);
  assert_true(gp_detach_array_buffer(engine, buffer) && gp_detach_array_buffer(engine, buffer));
  assert_runs("view.length", "0");
  assert_int_equal(released, 1);
  assert_fails(gp_bytes(engine, GP_NULL, &bytes, &size),
               "threw TypeError: null is not an ArrayBuffer, a typed array or a DataView");
}

static void promises_settle_when_the_host_runs_the_jobs(void **state) {
  GpEngine *engine = *state;
  GpValue resolve, reject, result;
  set_global(engine, "later", gp_promise(engine, &resolve, &reject));
  GpValue promise = run(engine, "(async () => await later + 1)()");
  assert_shows(gp_await(engine, promise), "threw Error: The promise is still pending, and no jobs are left");
  gp_call(engine, resolve, GP_UNDEFINED, 1, (GpValue[]){gp_int32(1)});
  assert_true(gp_has_jobs(engine) && gp_promise_state(promise, NULL) == GP_PENDING && gp_run_jobs(engine));
  assert_true(gp_promise_state(promise, &result) == GP_FULFILLED && result == gp_int32(2));
  assert_shows(gp_await(engine, run(engine, "Promise.reject('seen')")), "threw seen");
  GpValue unhandled = run(engine, "Promise.reject('unseen')");
  assert_int_equal(gp_take_unhandled_rejection(engine), unhandled);
  assert_int_equal(gp_take_unhandled_rejection(engine), GP_UNDEFINED);
}

static GpValue load(GpEngine *engine, const char *name, void *loads) {
  ++*(int *)loads;
  if (!strcmp(name, "host")) return run(engine, "({ base: 40 })");
  const char *source =
      !strcmp(name, "lib/a.js")
          ? "import b from '../b.json' with { type: 'json' }; export const a = b.n, url = import.meta.url"
      : !strcmp(name, "b.json") ? "{\"n\": 2}"
                                : NULL;
  return source ? gp_string(engine, source, GP_STRLEN) : GP_UNDEFINED;
}

static void modules_come_from_the_loader_once(void **state) {
  GpEngine *engine = *state;
  int loads = 0;
  gp_set_module_loader(engine, &(GpModuleLoader){load, NULL, &loads});
  GpValue exports =
      gp_eval_module(engine, "lib/main.js",
                     "import { a } from './a.js'; export default (await import('host')).base + a", GP_STRLEN);
  assert_shows(gp_get(engine, exports, "default"), "42");
  assert_shows(gp_get(engine, gp_import(engine, "./lib/a.js"), "url"), "lib/a.js");
  assert_int_equal(loads, 3);
  assert_shows(gp_eval_module(engine, "m.js", "import 'gone'", GP_STRLEN),
               "threw Error: Cannot find module 'gone' imported from m.js");
  assert_shows(gp_eval_module(engine, NULL, "throw 7", GP_STRLEN), "threw 7");
}

static void a_module_may_wait_for_the_host(void **state) {
  GpEngine *engine = *state;
  GpValue resolve, reject;
  set_global(engine, "later", gp_promise(engine, &resolve, &reject));
  GpValue waiting = gp_eval_module(engine, NULL, "export const got = await later", GP_STRLEN);
  assert_int_equal(gp_type(waiting), GP_IS_PROMISE);
  gp_call(engine, resolve, GP_UNDEFINED, 1, (GpValue[]){GP_TRUE});
  assert_shows(gp_get(engine, gp_await(engine, waiting), "got"), "true");
}

static void nothing_outside_is_reachable_until_granted(void **state) {
  GpEngine *engine = *state;
  assert_runs("[typeof print, typeof console, typeof process, typeof require]",
              "undefined,undefined,undefined,undefined");
  assert_shows(gp_import(engine, "node:fs"), "threw Error: Cannot find module 'node:fs'");
  gp_grant(engine, 0);
  assert_shows(gp_import(engine, "node:fs"), "threw Error: Access to 'fs' has not been granted");
  assert_runs("typeof process + Buffer.from('a').toString('hex')", "undefined61");
  set_global(engine, "modules", gp_import(engine, "node:module"));
  assert_runs("try { modules.createRequire('/')('/proc/self/status') } catch (e) { e.code }",
              "MODULE_NOT_FOUND");
  gp_grant(engine, GP_GRANT_FILES);
  set_global(engine, "fs", gp_import(engine, "node:fs"));
  assert_runs("fs.readFileSync('/proc/self/status', 'utf8').slice(0, 5)", "Name:");
  assert_shows(gp_import(engine, "node:process"), "threw Error: Access to 'process' has not been granted");
}

static void process_exit_only_ends_the_script(void **state) {
  GpEngine *engine = *state;
  gp_grant(engine, GP_GRANT_ALL);
  assert_runs("try { process.exit(3) } catch { 'caught' }", "threw Error: The script called process.exit(3)");
  assert_runs("process.abort()", "threw Error: An embedded script may not change the process's signals");
}

static void a_grant_does_not_replace_the_hosts_globals(void **state) {
  GpEngine *engine = *state;
  set_global(engine, "print", GP_TRUE);
  assert_fails(gp_grant(engine, GP_GRANT_OUTPUT),
               "threw TypeError: Cannot add the global 'print'; call gp_grant before defining it");
}

static void the_event_loop_runs_timers_and_reports_failures(void **state) {
  GpEngine *engine = *state;
  gp_grant(engine, 0);
  run(engine, "var log = []; setTimeout(() => { setTimeout(() => log.push(2), 5); log.push(1); "
              "Promise.reject('late') })");
  assert_fails(gp_run_event_loop(engine), "threw late");
  assert_true(gp_run_event_loop(engine));
  assert_runs("log", "1,2");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ENGINE_TEST(values_cross_unchanged),
      ENGINE_TEST(types_are_told_apart),
      ENGINE_TEST(an_int64_is_exact_or_refused),
      ENGINE_TEST(properties_follow_strict_code),
      ENGINE_TEST(the_first_failure_passes_through_nested_calls),
      ENGINE_TEST(exceptions_have_stacks_and_source_lines),
      ENGINE_TEST(host_functions_get_their_arguments_and_may_throw),
      ENGINE_TEST(host_objects_are_checked_extended_and_finalized_once),
      ENGINE_TEST(handles_keep_values_that_are_not_on_the_stack),
      ENGINE_TEST(buffers_share_the_hosts_memory_until_detached),
      ENGINE_TEST(promises_settle_when_the_host_runs_the_jobs),
      ENGINE_TEST(modules_come_from_the_loader_once),
      ENGINE_TEST(a_module_may_wait_for_the_host),
      ENGINE_TEST(nothing_outside_is_reachable_until_granted),
      ENGINE_TEST(process_exit_only_ends_the_script),
      ENGINE_TEST(a_grant_does_not_replace_the_hosts_globals),
      ENGINE_TEST(the_event_loop_runs_timers_and_reports_failures),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
