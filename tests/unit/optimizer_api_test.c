// Graphs, profiles and code, through glowplug/optimizer.h.
#include "embedding.h"
#include "glowplug/optimizer.h"

#include <stdlib.h>
#include <string.h>

static const char source[] =
    "function leaf(x) { return (x * 3 + 1) % 7 + (x * 5 + 2) % 11 + (x * 7 + 3) % 13 + (x * 9 + 4) % 17 }\n"
    "function outer(round) {\n"
    "  let sum = 0;\n"
    "  for (let i = 0; i < 100; i++) sum += leaf(i);\n"
    "  if (round === 7) sum += leaf(round);\n"
    "  return sum;\n"
    "}\n"
    "function dynamic(code) { return eval(code) }\n"
    "for (let round = 0; round < 50; round++) outer(round);\n";

static int open_compiler(void **state) {
  return !gp_add_source(*state = gp_compiler_create(), "test.js", source, GP_STRLEN, GP_SOURCE_SCRIPT, NULL);
}

static int close_compiler(void **state) {
  gp_compiler_destroy(*state);
  return 0;
}

#define COMPILER_TEST(name) cmocka_unit_test_setup_teardown(name, open_compiler, close_compiler)

static void give_recorded_profile(GpCompiler *compiler) {
  GpEngine *engine = gp_engine_create(&(GpOptions){.record_profile = true}, NULL);
  run(engine, source);
  assert_true(gp_parse_profile(compiler, gp_profile(engine, NULL), GP_STRLEN, NULL));
  assert_float_equal(gp_profile_match(compiler), 1, 0);
  gp_engine_destroy(engine);
}

static GpGraph *outer_graph(GpCompiler *compiler, GpStage stage) {
  return gp_graph_build(gp_find_function(compiler, "outer", NULL), stage, NULL);
}

static void assert_call(const GpGraph *graph, uint32_t line, uint64_t count, double frequency) {
  size_t node_count, found = 0;
  const GpNode *nodes = gp_graph_nodes(graph, &node_count);
  for (const GpNode *node = nodes; node < nodes + node_count; node++) {
    if (!node->is_call || node->line != line) continue;
    found++;
    assert_string_equal(node->op, "Call");
    assert_string_equal(node->target, "leaf");
    assert_int_equal(node->count, count);
    assert_float_equal(node->frequency, frequency, 1e-9);
  }
  assert_int_equal(found, 1);
}

static void assert_reasons(GpCompiler *compiler, const char *first, const char *second) {
  GpGraph *graph = outer_graph(compiler, GP_OPTIMIZED);
  size_t count;
  const GpInlining *calls = gp_graph_inlining(graph, &count);
  assert_int_equal(count, 2);
  assert_string_equal(calls[0].reason, first);
  assert_string_equal(calls[1].reason, second);
  gp_graph_destroy(graph);
}

static void assert_as_recorded(GpCompiler *compiler) {
  GpGraph *graph = outer_graph(compiler, GP_AS_WRITTEN);
  assert_call(graph, 4, 5000, 100);
  assert_call(graph, 5, 1, 0.02);
  gp_graph_destroy(graph);
  assert_reasons(compiler, "hot", "rare");
}

static void a_profile_from_memory_gives_counts_and_frequencies(void **state) {
  give_recorded_profile(*state);
  assert_as_recorded(*state);
}

static void counts_set_through_calls_do_the_same(void **state) {
  GpFunction *outer = gp_find_function(*state, "outer", NULL), *leaf = gp_function_at(*state, 1);
  gp_set_invocation_count(leaf, 5001);
  assert_true(gp_set_call_count(outer, 0, leaf, 7, NULL) && gp_set_call_count(outer, 0, leaf, 5000, NULL) &&
              gp_set_call_count(outer, 1, leaf, 1, NULL));
  gp_set_invocation_count(outer, 50);
  GpCallSite site;
  assert_true(gp_call_site(outer, 0, &site) && site.line == 4 && site.count == 5000);
  assert_false(gp_call_site(outer, 2, &site));
  assert_as_recorded(*state);
  GpGraph *graph = outer_graph(*state, GP_OPTIMIZED);
  assert_call(graph, 5, 1, 0.02);
  gp_graph_destroy(graph);
}

static void an_image_stands_for_its_source(void **state) {
  GpOutput image = gp_write_image(*state, NULL);
  GpCompiler *compiler = gp_compiler_create();
  assert_false(gp_add_image(compiler, image.data, image.size - 1, NULL));
  assert_true(gp_add_image(compiler, image.data, image.size, NULL));
  free(image.data);
  give_recorded_profile(compiler);
  assert_as_recorded(compiler);
  gp_compiler_destroy(compiler);
}

static void the_policy_decides_what_is_inlined(void **state) {
  give_recorded_profile(*state);
  GpInliningPolicy policy = gp_inlining_policy(*state);
  policy.min_frequency = 0.01;
  gp_set_inlining_policy(*state, policy);
  assert_reasons(*state, "hot", "hot");
  policy.budget = 0;
  gp_set_inlining_policy(*state, policy);
  assert_reasons(*state, "over budget", "over budget");
}

static void a_graph_gives_ir_and_object_code(void **state) {
  give_recorded_profile(*state);
  GpGraph *graph = outer_graph(*state, GP_OPTIMIZED);
  GpOutput ir = gp_graph_emit(graph, GP_FORMAT_IR, NULL, NULL),
           object = gp_graph_emit(graph, GP_FORMAT_OBJECT, "native", NULL);
  assert_true(strstr(ir.data, gp_graph_symbol(graph)) && strstr(ir.data, "branch_weights"));
  assert_memory_equal(object.data, "\177ELF", 4);
  GpError error;
  assert_null(gp_graph_emit(graph, GP_FORMAT_OBJECT, "z80", &error).data);
  assert_string_equal(error.message, "unknown CPU 'z80'");
  free(ir.data);
  free(object.data);
  gp_graph_destroy(graph);
}

static void errors_name_their_cause(void **state) {
  GpError error;
  assert_false(gp_add_source(*state, "bad.js", "\n1 +* 2", GP_STRLEN, GP_SOURCE_MODULE, &error));
  assert_string_equal(error.message, "bad.js:2:4: Unexpected token '*'");
  assert_false(gp_read_profile(*state, "/no/such.yaml", &error));
  assert_non_null(strstr(error.message, "No such file"));
  assert_null(gp_graph_build(gp_find_function(*state, "absent", &error), GP_OPTIMIZED, &error));
  assert_string_equal(error.message, "there is no function named 'absent'");
  assert_null(gp_graph_build(gp_find_function(*state, "dynamic", &error), GP_OPTIMIZED, &error));
  assert_string_equal(error.message, "dynamic cannot be compiled: it uses direct eval or with");
  assert_false(gp_set_call_count(gp_function_at(*state, 1), 0, NULL, 1, &error));
  assert_string_equal(error.message, "leaf has 0 call sites, and so none numbered 0");
}

static void the_jit_attaches_first_and_may_be_destroyed_at_any_time(void **state) {
  for (int rounds = 500; rounds <= 32000; rounds *= 4) {
    GpEngine *engine = gp_engine_create(NULL, NULL);
    assert_true(gp_attach_optimizer(engine, NULL));
    assert_false(gp_attach_optimizer(engine, NULL));
    run(engine, source);
    GpValue outer = gp_get(engine, gp_global(engine), "outer"),
            first = gp_call(engine, outer, GP_UNDEFINED, 0, NULL);
    for (int round = 0; round < rounds; round++)
      assert_true(gp_equals(engine, gp_call(engine, outer, GP_UNDEFINED, 0, NULL), first));
    gp_engine_destroy(engine);
  }
  GpEngine *used = gp_engine_create(NULL, NULL);
  gp_object(used);
  assert_false(gp_attach_optimizer(used, NULL));
  gp_engine_destroy(used);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      COMPILER_TEST(a_profile_from_memory_gives_counts_and_frequencies),
      COMPILER_TEST(counts_set_through_calls_do_the_same),
      COMPILER_TEST(an_image_stands_for_its_source),
      COMPILER_TEST(the_policy_decides_what_is_inlined),
      COMPILER_TEST(a_graph_gives_ir_and_object_code),
      COMPILER_TEST(errors_name_their_cause),
      COMPILER_TEST(the_jit_attaches_first_and_may_be_destroyed_at_any_time),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
