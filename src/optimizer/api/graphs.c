// Graphs as the public interface shows them, and their code.
#include "graph/inlining.h"
#include "llvm_backend/backend.h"
#include "optimizer/api/compiler.h"
#include "optimizer/thread.h"

struct GpGraph {
  Arena arena;
  GpFunction *function;
  GpStage stage;
  GraphOptions options;
  const char *symbol;
  const char *text;
  VECTOR(GpNode) nodes;
  VECTOR(GpInlining) inlining;
};

static void list_node(GpGraph *view, const Node *node, uint32_t block) {
  uint32_t *inputs = ARENA_ARRAY(&view->arena, uint32_t, node->input_count);
  for (uint32_t index = 0; index < node->input_count; index++) inputs[index] = node->inputs[index]->id;
  SourceLocation location = {};
  if (block != GP_NO_BLOCK && node->position)
    location = compiler_locate(node->position->function, node->position->offset);
  const CallFacts *call = node_call_facts(node);
  GpNode listed = {
      node->id,      node_op_name(node), inputs, node->input_count,      block,
      location.line, location.column,    call,   call ? call->count : 0, call ? call->frequency : 0};
  if (call && call->target) {
    Buffer name = {};
    target_describe(&name, call->target);
    listed.target = compiler_take_text(&view->arena, &name);
  }
  VECTOR_PUSH_IN(&view->arena, &view->nodes, listed);
}

static void list_with_leaves(GpGraph *view, Map *listed, const Node *node, const Block *block) {
  for (Node **input = node->inputs; input < node->inputs + node->input_count; input++) {
    if (!node_has(*input, OP_LEAF) || map_get(listed, (*input)->id)) continue;
    map_put(listed, (*input)->id, true);
    list_node(view, *input, GP_NO_BLOCK);
  }
  list_node(view, node, block->id);
}

static void list_nodes(GpGraph *view, const Graph *graph) {
  Map listed = {};
  VECTOR_FOR_EACH (block, &graph->blocks) {
    VECTOR_FOR_EACH (phi, &(*block)->phis) list_with_leaves(view, &listed, *phi, *block);
    VECTOR_FOR_EACH (node, &(*block)->nodes) list_with_leaves(view, &listed, *node, *block);
    list_with_leaves(view, &listed, (*block)->control, *block);
  }
  map_free(&listed);
}

static void list_inlining(GpGraph *view, const InlineDecision *caller) {
  VECTOR_FOR_EACH (entry, &caller->calls) {
    const InlineDecision *call = *entry;
    Buffer name = {};
    function_describe(&name, call->function->bytecode);
    VECTOR_PUSH_IN(&view->arena, &view->inlining,
                   (GpInlining){compiler_take_text(&view->arena, &name), call->depth, call->frequency,
                                call->inlined, inline_reason_names[call->reason]});
    if (call->inlined) list_inlining(view, call);
  }
}

static Graph *build(const GpGraph *view) {
  Graph *graph = graph_build(&view->function->compiler->profile, view->function->bytecode, view->options);
  if (view->stage == GP_OPTIMIZED) graph_optimize(graph, NULL);
  return graph;
}

static void *describe(void *data) {
  GpGraph *view = data;
  Graph *graph = build(view);
  Buffer text = {};
  graph_print(&text, graph);
  view->text = compiler_take_text(&view->arena, &text);
  view->symbol = backend_symbol(&view->arena, graph, 0);
  list_nodes(view, graph);
  if (graph->inlining) list_inlining(view, graph->inlining);
  graph_free(graph);
  return NULL;
}

// The caller's stack may be too small for a large function.
static void run_on_large_stack(void *(*run)(void *), void *data) {
  pthread_t thread;
  if (compiler_thread_start(&thread, run, data))
    pthread_join(thread, NULL);
  else
    run(data);
}

GpGraph *gp_graph_build(GpFunction *function, GpStage stage, GpError *error) {
  if (!function) return NULL;
  const char *refusal = graph_refusal(function->bytecode);
  if (refusal) {
    api_fail(error, "%s cannot be compiled: it %s", function->name, refusal);
    return NULL;
  }
  GpGraph *view = memory_allocate(sizeof(GpGraph));
  bool speculates =
      graph_may_speculate(function->bytecode) && (stage == GP_AS_WRITTEN || compiler_feedback(function));
  *view = (GpGraph){.function = function,
                    .stage = stage,
                    .options = graph_default_options(speculates ? UNIT_SPECULATIVE : UNIT_GENERIC)};
  view->options.inlining = function->compiler->inlining;
  view->options.keep_calls = stage == GP_AS_WRITTEN;
  function->compiler->is_profile_in_use = true;
  run_on_large_stack(describe, view);
  return view;
}

void gp_graph_destroy(GpGraph *graph) {
  if (graph) arena_free(&graph->arena);
  free(graph);
}

const GpNode *gp_graph_nodes(const GpGraph *graph, size_t *count) {
  *count = graph->nodes.count;
  return graph->nodes.items;
}

const GpInlining *gp_graph_inlining(const GpGraph *graph, size_t *count) {
  *count = graph->inlining.count;
  return graph->inlining.items;
}

const char *gp_graph_symbol(const GpGraph *graph) {
  return graph->symbol;
}

typedef struct Emission {
  const GpGraph *view;
  const Backend *backend;
  BackendJob job;
  Buffer output;
  bool succeeded;
} Emission;

// Lowering uses a graph up, so each emission builds its own.
static void *lower(void *data) {
  Emission *emission = data;
  BackendUnit unit = {build(emission->view), emission->view->symbol};
  BackendJob job = emission->job;
  job.units = &unit;
  job.unit_count = 1;
  emission->succeeded = emission->backend->compile(&job, &emission->output);
  free(unit.description);
  graph_free(unit.graph);
  return NULL;
}

static bool emit(Emission *emission, GpError *error) {
  if (emission->view->stage != GP_OPTIMIZED) return api_fail(error, "only a GP_OPTIMIZED graph has code");
  if (!(emission->backend = backend_load(&emission->output)))
    return compiler_fail_with(error, &emission->output);
  if (emission->job.cpu && !emission->backend->knows_cpu(emission->job.cpu))
    return api_fail(error, "unknown CPU '%s'", emission->job.cpu);
  run_on_large_stack(lower, emission);
  return emission->succeeded || compiler_fail_with(error, &emission->output);
}

GpOutput gp_graph_emit(GpGraph *graph, GpFormat format, const char *cpu, GpError *error) {
  static const BackendOutput outputs[] = {
      [GP_FORMAT_IR] = OUTPUT_IR, OUTPUT_OPTIMIZED_IR, OUTPUT_ASSEMBLY, OUTPUT_OBJECT};
  if (format == GP_FORMAT_GRAPH) return (GpOutput){memory_copy_string(graph->text), strlen(graph->text)};
  if (format >= COUNT_OF(outputs)) {
    api_fail(error, "%u is not a GpFormat", format);
    return (GpOutput){};
  }
  Emission emission = {graph, .job = {outputs[format], cpu, .is_for_linker = true}};
  return emit(&emission, error) ? compiler_output(&emission.output) : (GpOutput){};
}

struct LLVMOpaqueModule *gp_graph_module(GpGraph *graph, struct LLVMOpaqueContext *context, GpError *error) {
  Emission emission = {graph, .job = {OUTPUT_IR, .is_for_linker = true}};
  if (!emit(&emission, error)) return NULL;
  Buffer message = {};
  struct LLVMOpaqueModule *module = emission.backend->parse_module(context, &emission.output, &message);
  buffer_free(&emission.output);
  if (!module) compiler_fail_with(error, &message);
  return module;
}

unsigned gp_llvm_version(void) {
  return GLOWPLUG_LLVM_VERSION;
}
