// glowplug dump.
#include "command.h"
#include "inspect/inspect.h"
#include "inspect/json.h"

#include <inttypes.h>

enum { JSON_VERSION = 1 };

typedef enum Stage : uint32_t {
  STAGE_BYTECODE,
  STAGE_FEEDBACK,
  STAGE_GRAPH,
  STAGE_INLINING,
  STAGE_LLVM,
  STAGE_LLVM_OPT,
  STAGE_ASM
} Stage;
typedef enum Format : uint32_t { AS_TEXT, AS_JSON, AS_DOT } Format;

static const char stage_names[] = "bytecode|feedback|graph|inlining|llvm|llvm-opt|asm";

typedef struct Dump {
  Inspector inspector;
  Buffer output;
  uint32_t stage;
  uint32_t format;
  const char *after;
  bool is_generic;
} Dump;

static void describe_subject(Dump *dump, const Subject *subject, const char *comment) {
  Buffer *output = &dump->output;
  SourceLocation location = script_locate(subject->function->script, subject->function->source_start);
  uint64_t invocations = feedback_invocation_count(subject->feedback);
  buffer_format(output, "%sfunction %s (%s:%u:%u)", comment, subject->name, subject->file, location.line,
                location.column);
  if (invocations)
    buffer_format(output, ", invoked %" PRIu64 " time%s", invocations, invocations == 1 ? "" : "s");
  else if (dump->inspector.program.has_profile)
    buffer_append_string(output, ", never invoked");
  const char *refusal = subject->refusal;
  if (refusal) buffer_format(output, "; stays in the interpreter because it %s", refusal);
  buffer_append_byte(output, '\n');
}

// NULL for a stage that needs none, or a function that has none.
static Graph *graph_for(Dump *dump, const Subject *subject) {
  if (dump->stage < STAGE_GRAPH || graph_refusal(subject->function)) return NULL;
  if (dump->stage == STAGE_GRAPH && !dump->after) return graph_as_written(&dump->inspector, subject);
  Graph *graph = graph_as_compiled(&dump->inspector, subject);
  if (dump->stage != STAGE_INLINING && !(dump->after && strcmp(dump->after, "inlining") == 0))
    graph_optimize(graph, dump->after);
  return graph;
}

static void dump_text(Dump *dump, const Subject *subject, const Graph *graph) {
  Inspector *inspector = &dump->inspector;
  Rows rows = {};
  if (dump->stage == STAGE_BYTECODE) rows = bytecode_rows(inspector, subject);
  if (dump->stage == STAGE_FEEDBACK) rows = feedback_rows(inspector, subject);
  if (graph)
    rows = dump->stage == STAGE_GRAPH ? graph_rows(inspector, graph) : inlining_rows(inspector, graph);
  describe_subject(dump, subject, dump->output.size ? "\n" : "");
  rows_print(inspector, &dump->output, &rows, ";");
}

static void dump_json(Dump *dump, const Subject *subject, const Graph *graph) {
  Inspector *inspector = &dump->inspector;
  Buffer *json = &dump->output;
  json_open(json, NULL, '{');
  json_string(json, "name", subject->name);
  json_string(json, "file", subject->file);
  json_string(json, "path", subject->path);
  json_integer(json, "line", script_locate(subject->function->script, subject->function->source_start).line);
  json_integer(json, "invocation_count", feedback_invocation_count(subject->feedback));
  const char *refusal = subject->refusal;
  if (refusal) json_string(json, "interpreted_because", refusal);
  if (dump->stage == STAGE_BYTECODE) {
    bytecode_json(inspector, json, subject);
  } else if (dump->stage == STAGE_FEEDBACK) {
    feedback_json(inspector, json, subject);
  } else if (graph) {
    (dump->stage == STAGE_GRAPH ? graph_json : inlining_json)(inspector, json, graph);
  } else {
    json_open(json, dump->stage == STAGE_GRAPH ? "nodes" : "calls", '[');
    json_close(json, ']');
  }
  json_close(json, '}');
}

static void dump_dot(Dump *dump, const Subject *subject, const Graph *graph, uint32_t number) {
  Buffer *dot = &dump->output;
  buffer_format(dot, "  subgraph cluster%u {\n    label=\"", number);
  dot_append_text(dot, subject->name);
  buffer_append_string(dot, "\";\n");
  if (graph)
    (dump->stage == STAGE_GRAPH ? graph_dot : inlining_dot)(&dump->inspector, dot, graph, number);
  else
    buffer_format(dot, "    f%u [label=\"stays in the interpreter because it %s\"];\n", number,
                  graph_refusal(subject->function));
  buffer_append_string(dot, "  }\n");
}

static void dump_each(Dump *dump, const Subjects *subjects) {
  Buffer *output = &dump->output;
  if (dump->format == AS_JSON) buffer_format(output, "{\"version\":%d,\"functions\":[", JSON_VERSION);
  if (dump->format == AS_DOT)
    buffer_append_string(output, "digraph {\n  node [shape=box, fontname=monospace];\n");
  VECTOR_FOR_EACH (subject, subjects) {
    Graph *graph = graph_for(dump, subject);
    if (dump->format == AS_TEXT) dump_text(dump, subject, graph);
    if (dump->format == AS_JSON) dump_json(dump, subject, graph);
    if (dump->format == AS_DOT) dump_dot(dump, subject, graph, (uint32_t)(subject - subjects->items));
    if (graph) graph_free(graph);
  }
  if (dump->format != AS_TEXT) buffer_append_string(output, dump->format == AS_JSON ? "]}\n" : "}\n");
}

// All the functions are one module, which LLVM's own tools can read.
static void dump_native(Dump *dump, const Subjects *subjects) {
  static const BackendOutput outputs[] = {OUTPUT_IR, OUTPUT_OPTIMIZED_IR, OUTPUT_ASSEMBLY};
  Inspector *inspector = &dump->inspector;
  bool is_assembly = dump->stage == STAGE_ASM;
  VECTOR(Graph *) graphs = {};
  VECTOR_FOR_EACH (subject, subjects) {
    describe_subject(dump, subject, is_assembly ? "# " : "; ");
    Graph *graph = graph_for(dump, subject);
    if (graph) VECTOR_PUSH_IN(&inspector->arena, &graphs, graph);
  }
  Rows rows = native_rows(inspector, graphs.items, graphs.count, outputs[dump->stage - STAGE_LLVM]);
  rows_print(inspector, &dump->output, &rows, is_assembly ? "#" : ";");
  VECTOR_FOR_EACH (graph, &graphs) graph_free(*graph);
}

static void check_usage(Dump *dump, const StringList *operands) {
  Buffer error = {}, passes = {};
  uint32_t pass;
  if (!operands->count) command_misused(&dump_command, "expected a stage: %s", stage_names);
  if (!options_choose("stage", operands->items[0], stage_names, &dump->stage, &error))
    command_misused(&dump_command, "%s", buffer_string(&error));
  if (operands->count != 2) command_misused(&dump_command, "expected one FILE after the stage");
  if (dump->format == AS_JSON && dump->stage >= STAGE_LLVM)
    command_misused(&dump_command, "the stage '%s' has only the text format", operands->items[0]);
  if (dump->format == AS_DOT && dump->stage != STAGE_GRAPH && dump->stage != STAGE_INLINING)
    command_misused(&dump_command, "only the stages 'graph' and 'inlining' have the dot format");
  if (!dump->after) return;
  if (dump->stage != STAGE_GRAPH) command_misused(&dump_command, "--after applies only to the stage 'graph'");
  buffer_append_string(&passes, "inlining");
  for (const Pass *next = graph_passes; next->name; next++) buffer_format(&passes, "|%s", next->name);
  if (!options_choose("pass", dump->after, buffer_string(&passes), &pass, &error))
    command_misused(&dump_command, "%s", buffer_string(&error));
  buffer_free(&passes);
}

static int run(int count, char **words) {
  static const Option options[] = {
      {"--format", OPTION_CHOICE, offsetof(Dump, format), "text|json|dot", "how to write it (default text)"},
      {"--after", OPTION_STRING, offsetof(Dump, after), "PASS",
       "the graph after a pass, from 'inlining' to 'cleanup'"},
      {"--generic", OPTION_FLAG, offsetof(Dump, is_generic), NULL, "the version that does not speculate"},
      {},
  };
  Dump dump = {};
  InspectorSettings settings = {.inlining = default_inlining_policy};
  const OptionGroup groups[] = {{inspector_options, &settings},
                                {options, &dump},
                                {program_options, &settings.program},
                                {inlining_options, &settings.inlining},
                                {}};
  StringList operands = command_parse(&dump_command, groups, count, words);
  check_usage(&dump, &operands);
  settings.program.source.file = operands.items[1];
  inspector_open(&dump.inspector, &settings, dump.stage != STAGE_BYTECODE);
  if (dump.is_generic) dump.inspector.options.kind = UNIT_GENERIC;
  // Code that never ran stays bytecode, so it has no native form unless it is asked for by name.
  Subjects subjects = inspector_select(&dump.inspector, settings.glob,
                                       dump.stage >= STAGE_LLVM && dump.inspector.program.has_profile);
  (dump.stage >= STAGE_LLVM ? dump_native : dump_each)(&dump, &subjects);
  int status = command_print(&dump.output);
  buffer_free(&dump.output);
  inspector_close(&dump.inspector);
  VECTOR_FREE(&operands);
  return status;
}

const Command dump_command = {
    .name = "dump",
    .summary = "show what the compiler makes of a program, at one stage",
    .usage = "bytecode|feedback|graph|inlining|llvm|llvm-opt|asm [OPTION...] FILE",
    .example = "glowplug dump inlining --function 'parse*' app.js",
    .run = run,
};
