// The inlining stage.
#include "graph/inlining.h"

#include "inspect.h"
#include "json.h"

typedef VECTOR(const InlineDecision *) Decisions;

static void collect(Inspector *inspector, Decisions *decisions, const InlineDecision *caller) {
  VECTOR_FOR_EACH (call, &caller->calls) {
    VECTOR_PUSH_IN(&inspector->arena, decisions, *call);
    collect(inspector, decisions, *call);
  }
}

// Each call comes before those inside its callee.
static Decisions decisions_of(Inspector *inspector, const Graph *graph) {
  Decisions decisions = {};
  collect(inspector, &decisions, graph->inlining);
  return decisions;
}

static Position *position_of(Inspector *inspector, const InlineDecision *call) {
  if (!call->caller) return NULL;
  Position position = {position_of(inspector, call->caller), call->caller->function->bytecode,
                       .offset = call->offset};
  return arena_copy(&inspector->arena, &position, sizeof(position));
}

static void describe(Inspector *inspector, const InlineDecision *call, int indent) {
  const Position *position = position_of(inspector, call);
  SourceLocation location =
      script_locate(position->function->script, position_source_offset(inspector, position));
  Buffer *text = inspector_text(inspector);
  buffer_format(text, "%*s", indent, "");
  function_describe_apart(text, call->function->bytecode);
  buffer_format(text, " at %u:%u: frequency %g, size %u, %s (%s)", location.line, location.column,
                call->frequency, call->size, call->inlined ? "inlined" : "not inlined",
                inline_reason_names[call->reason]);
}

Rows inlining_rows(Inspector *inspector, const Graph *graph) {
  Decisions decisions = decisions_of(inspector, graph);
  Rows rows = {};
  VECTOR_FOR_EACH (call, &decisions) {
    describe(inspector, *call, 2 * (int)(*call)->depth);
    rows_add(inspector, &rows, NULL);
  }
  if (decisions.count)
    buffer_format(inspector_text(inspector), "  spent %u of a budget of %u", graph->inlining->size,
                  graph->options.inlining.budget);
  else
    buffer_append_string(inspector_text(inspector), "  no candidates");
  rows_add(inspector, &rows, NULL);
  return rows;
}

static void via_json(Inspector *inspector, Buffer *json, const InlineDecision *call) {
  if (!call->caller) return;
  via_json(inspector, json, call->caller);
  json_string(json, NULL, name_of_function(inspector, call->function->bytecode));
}

void inlining_json(Inspector *inspector, Buffer *json, const Graph *graph) {
  Decisions decisions = decisions_of(inspector, graph);
  json_integer(json, "budget", graph->options.inlining.budget);
  json_integer(json, "spent", graph->inlining->size);
  json_open(json, "calls", '[');
  VECTOR_FOR_EACH (item, &decisions) {
    const InlineDecision *call = *item;
    const Position *position = position_of(inspector, call);
    json_open(json, NULL, '{');
    json_string(json, "target", name_of_function(inspector, call->function->bytecode));
    json_open(json, "via", '[');
    via_json(inspector, json, call->caller);
    json_close(json, ']');
    json_location(inspector, json, position);
    json_integer(json, "source_offset", position_source_offset(inspector, position_outermost(position)));
    json_real(json, "frequency", call->frequency);
    json_integer(json, "size", call->size);
    json_boolean(json, "inlined", call->inlined);
    json_string(json, "reason", inline_reason_names[call->reason]);
    json_close(json, '}');
  }
  json_close(json, ']');
}

void inlining_dot(Inspector *inspector, Buffer *dot, const Graph *graph, uint32_t number) {
  Decisions decisions = decisions_of(inspector, graph);
  buffer_format(dot, "    f%uc0 [label=\"", number);
  dot_append_text(dot, name_of_function(inspector, graph->function));
  buffer_append_string(dot, "\"];\n");
  VECTOR_FOR_EACH (item, &decisions) {
    const InlineDecision *call = *item;
    describe(inspector, call, 0);
    buffer_format(dot, "    f%uc%u [style=%s, label=\"", number, call->order + 1,
                  call->inlined ? "solid" : "dashed");
    dot_append_text(dot, inspector_take_text(inspector));
    buffer_format(dot, "\"];\n    f%uc%u -> f%uc%u;\n", number,
                  call->caller->caller ? call->caller->order + 1 : 0, number, call->order + 1);
  }
}
