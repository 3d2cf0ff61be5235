// glowplug report: the page in report/, with the program's data in it as JSON. Each function's data is a
// script element of its own, which the page parses only when it shows that function.
#include "command.h"
#include "feedback/storage/names.h"
#include "inspect/inspect.h"
#include "inspect/json.h"
#include "report/source.h"
#include "support/file.h"

#include <errno.h>

enum { DEFAULT_DETAILED = 40, MAX_FINDINGS = 50 };

static const char page_markup[] = {
#embed "report/page.html" suffix(, 0)
};
static const char page_style[] = {
#embed "report/page.css" suffix(, 0)
};
static const char page_script[] = {
#embed "report/flow.js" suffix(, )
#embed "report/page.js" suffix(, 0)
};

// A deoptimization or a megamorphic site.
typedef struct Finding {
  bool is_exit;
  uint64_t count;
  uint32_t function;
  const Position *position;
  const char *text;
} Finding;

typedef struct Report {
  Inspector inspector;
  Buffer page;
  VECTOR(Finding) findings;
  const char *output;
  uint32_t detailed;
} Report;

static void open_data(Report *report, const char *id) {
  buffer_format(&report->page, "<script type=\"application/json\" id=\"%s\">{", id);
}

static void close_data(Report *report) {
  buffer_append_string(&report->page, "}</script>\n");
}

static void add_rows(Report *report, const char *name, Rows rows) {
  Buffer *json = &report->page;
  json_open(json, name, '[');
  VECTOR_FOR_EACH (row, &rows) {
    json_open(json, NULL, '[');
    json_string(json, NULL, row->text);
    if (row->position)
      json_integer(json, NULL, position_source_offset(&report->inspector, position_outermost(row->position)));
    json_close(json, ']');
  }
  json_close(json, ']');
}

// The page reads [offset, count, role, taken, polymorphism, text], and needs only the first two of most.
static void add_site(Report *report, const Step *step, uint32_t function) {
  Inspector *inspector = &report->inspector;
  Buffer *json = &report->page;
  const Site *site = step->site;
  Polymorphism polymorphism = site_polymorphism(site, step->role);
  json_open(json, NULL, '[');
  json_integer(json, NULL, position_source_offset(inspector, step->position));
  json_integer(json, NULL, site->count);
  // The check that a variable is initialized is no branch in the source.
  bool is_implicit =
      step->role == SITE_ROLE_BRANCH && jump_without_constant(step->instruction.opcode) == OP_JumpIfNotHole;
  if (site->count && !is_implicit &&
      (polymorphism || step->role == SITE_ROLE_CALL || step->role >= SITE_ROLE_BRANCH)) {
    site_describe_cases(inspector_text(inspector), site, step->role);
    const char *text = inspector_take_text(inspector);
    json_string(json, NULL, site_role_names[step->role]);
    json_integer(json, NULL, site->taken);
    json_string(json, NULL, polymorphism ? polymorphism_names[polymorphism] : "");
    json_string(json, NULL, text);
    if (polymorphism == MEGAMORPHIC)
      VECTOR_PUSH_IN(&inspector->arena, &report->findings,
                     (Finding){false, site->count, function, step->position, text});
  }
  json_close(json, ']');
}

static void add_feedback(Report *report, const Subject *subject, uint32_t function) {
  Inspector *inspector = &report->inspector;
  Buffer *json = &report->page;
  Steps steps = bytecode_steps(inspector, subject);
  json_open(json, "sites", '[');
  VECTOR_FOR_EACH (step, &steps)
    if (step->site) add_site(report, step, function);
  json_close(json, ']');
  json_open(json, "exits", '[');
  VECTOR_FOR_EACH (step, &steps) {
    for (uint32_t index = 0; index < step->exit_count; index++) {
      Finding exit = {true, step->exits[index].count, function, step->position,
                      exit_reason_descriptions[step->exits[index].reason]};
      VECTOR_PUSH_IN(&inspector->arena, &report->findings, exit);
      json_open(json, NULL, '[');
      json_integer(json, NULL, position_source_offset(inspector, step->position));
      json_integer(json, NULL, exit.count);
      json_string(json, NULL, exit.text);
      json_close(json, ']');
    }
  }
  json_close(json, ']');
}

// The back end marks the graph as it goes, so each output gets a new one.
static void add_native(Report *report, const Subject *subject, const char *name, BackendOutput output) {
  Graph *graph = graph_as_compiled(&report->inspector, subject);
  graph_optimize(graph, NULL);
  add_rows(report, name, native_rows(&report->inspector, &graph, 1, output));
  graph_free(graph);
}

static void add_stages(Report *report, const Subject *subject) {
  Inspector *inspector = &report->inspector;
  add_rows(report, "bytecode", bytecode_rows(inspector, subject));
  if (graph_refusal(subject->function)) return;
  Graph *graph = graph_as_compiled(inspector, subject);
  graph_optimize(graph, NULL);
  inlining_json(inspector, &report->page, graph);
  blocks_json(&report->page, graph);
  add_rows(report, "graph", graph_rows(inspector, graph));
  graph_free(graph);
  add_native(report, subject, "llvm", OUTPUT_OPTIMIZED_IR);
  add_native(report, subject, "asm", OUTPUT_ASSEMBLY);
}

static void add_function(Report *report, const Subject *subject, uint32_t number, bool is_detailed) {
  open_data(report, arena_format(&report->inspector.arena, "f%u", number));
  source_json(&report->inspector, &report->page, subject->function);
  add_feedback(report, subject, number);
  json_string(&report->page, "refusal", subject->refusal);
  if (is_detailed) add_stages(report, subject);
  close_data(report);
}

static int compare_findings(const void *left_item, const void *right_item) {
  const Finding *left = left_item, *right = right_item;
  int order = COMPARE_NUMBERS(right->count, left->count) ?: COMPARE_NUMBERS(left->function, right->function);
  return order ?: COMPARE_NUMBERS(left->position->offset, right->position->offset) ?: strcmp(left->text, right->text);
}

static void add_findings(Report *report, const char *name, bool are_exits) {
  Buffer *json = &report->page;
  uint32_t count = 0;
  json_open(json, name, '[');
  VECTOR_FOR_EACH (finding, &report->findings) {
    if (finding->is_exit != are_exits || count++ >= MAX_FINDINGS) continue;
    json_open(json, NULL, '{');
    json_integer(json, "function", finding->function);
    json_integer(json, "offset", position_source_offset(&report->inspector, finding->position));
    json_location(&report->inspector, json, finding->position);
    json_integer(json, "count", finding->count);
    json_string(json, "text", finding->text);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void add_index(Report *report, const Subjects *subjects, const char *file) {
  Inspector *inspector = &report->inspector;
  Buffer *json = &report->page;
  open_data(report, "index");
  json_string(json, "file", stored_path_name(file));
  json_boolean(json, "hasProfile", inspector->program.has_profile);
  match_report_describe_stale(inspector_text(inspector), &inspector->program.match);
  json_string(json, "stale", inspector_take_text(inspector));
  json_open(json, "functions", '[');
  VECTOR_FOR_EACH (subject, subjects) {
    json_open(json, NULL, '{');
    json_string(json, "name", subject->name);
    json_string(json, "file", subject->file);
    json_integer(json, "line",
                 script_locate(subject->function->script, subject->function->source_start).line);
    json_integer(json, "invocations", feedback_invocation_count(subject->feedback));
    json_integer(json, "heat", subject->heat);
    json_close(json, '}');
  }
  json_close(json, ']');
  VECTOR_SORT(&report->findings, compare_findings);
  add_findings(report, "deoptimizations", true);
  add_findings(report, "megamorphic", false);
  close_data(report);
}

static int compare_subjects(const void *left_item, const void *right_item) {
  const Subject *left = left_item, *right = right_item;
  int order = COMPARE_NUMBERS(right->heat, left->heat) ?: strcmp(left->file, right->file);
  return order ?: COMPARE_NUMBERS(left->function->index, right->function->index);
}

static void build_page(Report *report, const InspectorSettings *settings) {
  Subjects subjects =
      inspector_select(&report->inspector, settings->glob, report->inspector.program.has_profile);
  VECTOR_SORT(&subjects, compare_subjects);
  buffer_format(&report->page, "%s<style>\n%s</style>\n", page_markup, page_style);
  for (uint32_t index = 0; index < subjects.count; index++) {
    const Subject *subject = &subjects.items[index];
    // A huge function would take LLVM longer than all the rest.
    add_function(report, subject, index,
                 index < report->detailed && (settings->glob || graph_may_speculate(subject->function)));
  }
  add_index(report, &subjects, settings->program.source.file);
  buffer_format(&report->page, "<script type=\"module\">\n%s</script>\n", page_script);
}

static int run(int count, char **words) {
  static const Option options[] = {
      {"-o", OPTION_STRING, offsetof(Report, output), "PAGE.html", "write the page here"},
      {"--top", OPTION_INTEGER, offsetof(Report, detailed), "N",
       "show every stage of the N hottest functions (default 40)"},
      {},
  };
  Report report = {.detailed = DEFAULT_DETAILED};
  InspectorSettings settings = {.inlining = default_inlining_policy};
  const OptionGroup groups[] = {{options, &report},
                                {inspector_options, &settings},
                                {program_options, &settings.program},
                                {inlining_options, &settings.inlining},
                                {}};
  StringList operands = command_parse(&report_command, groups, count, words);
  if (operands.count != 1) command_misused(&report_command, "expected one FILE");
  if (!report.output) command_misused(&report_command, "say where to write the page, with -o PAGE.html");
  settings.program.source.file = operands.items[0];
  inspector_open(&report.inspector, &settings, true);
  const char *input = program_input_at(&report.inspector.program, report.output);
  if (input) command_misused(&report_command, "the page would overwrite %s", input);
  build_page(&report, &settings);
  int status = file_replace(report.output, report.page.data, report.page.size)
                   ? EXIT_SUCCESS
                   : command_fail("cannot write %s: %s", report.output, strerror(errno));
  buffer_free(&report.page);
  inspector_close(&report.inspector);
  VECTOR_FREE(&operands);
  return status;
}

const Command report_command = {
    .name = "report",
    .summary = "write a web page of where the time goes and what the compiler did",
    .usage = "[OPTION...] -o PAGE.html FILE",
    .example = "glowplug report -o app.html app.js",
    .run = run,
};
