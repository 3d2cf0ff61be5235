// The graph stage.
#include "inspect.h"
#include "json.h"

static Graph *build(Inspector *inspector, const Subject *subject, bool keep_calls) {
  GraphOptions options = inspector->options;
  options.keep_calls = keep_calls;
  if (!graph_may_speculate(subject->function) || (!keep_calls && !subject->feedback))
    options.kind = UNIT_GENERIC;
  return graph_build(&inspector->program.profile, subject->function, options);
}

Graph *graph_as_written(Inspector *inspector, const Subject *subject) {
  return build(inspector, subject, true);
}

Graph *graph_as_compiled(Inspector *inspector, const Subject *subject) {
  return build(inspector, subject, false);
}

static NodeList nodes_of(Inspector *inspector, const Block *block) {
  NodeList nodes = {};
  VECTOR_FOR_EACH (phi, &block->phis) VECTOR_PUSH_IN(&inspector->arena, &nodes, *phi);
  VECTOR_FOR_EACH (node, &block->nodes) VECTOR_PUSH_IN(&inspector->arena, &nodes, *node);
  VECTOR_PUSH_IN(&inspector->arena, &nodes, block->control);
  return nodes;
}

static void add_block_rows(Inspector *inspector, Rows *rows, const Block *block) {
  block_describe(inspector_text(inspector), block);
  rows_add(inspector, rows, NULL);
  NodeList nodes = nodes_of(inspector, block);
  VECTOR_FOR_EACH (node, &nodes) {
    node_describe(inspector_text(inspector), *node);
    if (*node == block->control) block_describe_successors(&inspector->text, block);
    rows_add(inspector, rows, (*node)->position);
  }
}

Rows graph_rows(Inspector *inspector, const Graph *graph) {
  Rows rows = {};
  VECTOR_FOR_EACH (block, &graph->blocks) add_block_rows(inspector, &rows, *block);
  return rows;
}

static void call_json(Inspector *inspector, Buffer *json, const CallFacts *call) {
  if (call->target) target_describe(inspector_text(inspector), call->target);
  json_string(json, "target", call->target ? inspector_take_text(inspector) : NULL);
  json_integer(json, "count", call->count);
  json_real(json, "frequency", call->frequency);
}

static void node_json(Inspector *inspector, Buffer *json, const Node *node, const Block *block) {
  json_open(json, NULL, '{');
  json_integer(json, "id", node->id);
  json_string(json, "op", node_op_name(node));
  json_open(json, "inputs", '[');
  for (uint32_t index = 0; index < node->input_count; index++)
    json_integer(json, NULL, node->inputs[index]->id);
  json_close(json, ']');
  if (block) json_integer(json, "block", block->id);
  (block ? node_describe_parameters : node_describe_value)(inspector_text(inspector), node);
  if (inspector->text.size) json_string(json, "detail", inspector_take_text(inspector));
  if (block && node->position) {
    json_location(inspector, json, node->position);
    if (node->position->caller)
      json_string(json, "inlined_from", name_of_function(inspector, node->position->function));
  }
  if (node_call_facts(node)) call_json(inspector, json, node->call);
  json_close(json, '}');
}

void blocks_json(Buffer *json, const Graph *graph) {
  json_open(json, "blocks", '[');
  VECTOR_FOR_EACH (block, &graph->blocks) {
    json_open(json, NULL, '{');
    json_integer(json, "id", (*block)->id);
    json_real(json, "weight", (*block)->frequency);
    json_boolean(json, "loop", (*block)->starts_loop);
    json_open(json, "successors", '[');
    VECTOR_FOR_EACH (successor, &(*block)->successors) {
      json_open(json, NULL, '{');
      json_integer(json, "block", successor->block->id);
      json_real(json, "weight", successor->weight);
      json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
  }
  json_close(json, ']');
}

void graph_json(Inspector *inspector, Buffer *json, const Graph *graph) {
  Map listed = {};
  json_open(json, "nodes", '[');
  VECTOR_FOR_EACH (block, &graph->blocks) {
    NodeList nodes = nodes_of(inspector, *block);
    VECTOR_FOR_EACH (node, &nodes) {
      // Leaves are in no block, and each comes before its first use.
      for (Node **input = (*node)->inputs; input < (*node)->inputs + (*node)->input_count; input++) {
        if (!node_has(*input, OP_LEAF) || map_get(&listed, (*input)->id)) continue;
        map_put(&listed, (*input)->id, true);
        node_json(inspector, json, *input, NULL);
      }
      node_json(inspector, json, *node, *block);
    }
  }
  json_close(json, ']');
  map_free(&listed);
  blocks_json(json, graph);
}

void dot_append_text(Buffer *dot, const char *text) {
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') buffer_append_byte(dot, '\\');
    buffer_append_byte(dot, (uint8_t)*text);
    if (*text == '&') buffer_append_string(dot, "amp;");
  }
}

void graph_dot(Inspector *inspector, Buffer *dot, const Graph *graph, uint32_t number) {
  VECTOR_FOR_EACH (block, &graph->blocks) {
    Rows rows = {};
    add_block_rows(inspector, &rows, *block);
    // Graphviz limits the length of one quoted string.
    buffer_format(dot, "    f%ub%u [label=\"\"", number, (*block)->id);
    VECTOR_FOR_EACH (row, &rows) {
      buffer_append_string(dot, "\n      + \"");
      dot_append_text(dot, row->text);
      buffer_append_string(dot, "\\l\"");
    }
    buffer_append_string(dot, "];\n");
    VECTOR_FOR_EACH (successor, &(*block)->successors) {
      buffer_format(dot, "    f%ub%u -> f%ub%u", number, (*block)->id, number, successor->block->id);
      if ((*block)->successors.count > 1) buffer_format(dot, " [label=\"%g\"]", successor->weight);
      buffer_append_string(dot, ";\n");
    }
  }
}
