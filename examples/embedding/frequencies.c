// Records a profile to memory, and walks the graph that the optimizer builds from it.
//
// expect: line 4: square, 1000 calls, frequency 100
// expect: line 5: report, 1 calls, frequency 0.1
// expect: square: inlined
// expect: report: inlined
// expect: object code: ELF
#include "check.h"

#include <glowplug/optimizer.h>

static const char source[] = "function square(x) { return x * x }\n"
                             "function report(sum) { return sum }\n"
                             "function total(round) { let sum = 0;\n"
                             "  for (let i = 0; i < 100; i++) sum += square(i);\n"
                             "  return round ? sum : report(sum) }\n"
                             "for (let round = 0; round < 10; round++) total(round);\n";

static void record(GpCompiler *compiler) {
  GpError error;
  GpEngine *engine = gp_engine_create(&(GpOptions){.record_profile = true}, &error);
  check_error(&error, engine);
  const char *profile =
      gp_eval(engine, "sums.js", source, GP_STRLEN) == GP_EXCEPTION ? NULL : gp_profile(engine, NULL);
  check(engine, profile);
  check_error(&error, gp_parse_profile(compiler, profile, GP_STRLEN, &error));
  gp_engine_destroy(engine);
}

int main(void) {
  GpError error;
  GpCompiler *compiler = gp_compiler_create();
  check_error(&error, gp_add_source(compiler, "sums.js", source, GP_STRLEN, GP_SOURCE_SCRIPT, &error));
  record(compiler);
  GpFunction *total = gp_find_function(compiler, "total", &error);
  GpGraph *written = gp_graph_build(total, GP_AS_WRITTEN, &error),
          *optimized = gp_graph_build(total, GP_OPTIMIZED, &error);
  check_error(&error, written && optimized);

  size_t count;
  const GpNode *nodes = gp_graph_nodes(written, &count);
  for (const GpNode *node = nodes; node < nodes + count; node++)
    if (node->is_call)
      printf("line %u: %s, %llu calls, frequency %g\n", node->line, node->target,
             (unsigned long long)node->count, node->frequency);
  const GpInlining *calls = gp_graph_inlining(optimized, &count);
  for (const GpInlining *call = calls; call < calls + count; call++)
    printf("%s: %s\n", call->target, call->inlined ? "inlined" : call->reason);

  GpOutput object = gp_graph_emit(optimized, GP_FORMAT_OBJECT, NULL, &error);
  check_error(&error, object.data);
  printf("object code: %.3s\n", object.data + 1);
  free(object.data);
  gp_graph_destroy(written);
  gp_graph_destroy(optimized);
  gp_compiler_destroy(compiler);
}
