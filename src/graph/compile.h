// From bytecode and a profile to an optimized graph.
#pragma once

#include "graph/graph.h"

// Why a function, whose body is loaded, stays in the interpreter; or NULL if it can be compiled.
const char *graph_refusal(const BytecodeFunction *function);
// Large functions are compiled only generically, because each exit lists all of their live variables.
bool graph_may_speculate(const BytecodeFunction *function);
GraphOptions graph_default_options(UnitKind kind);

// Reads the profile, and interns descriptions in it. Nothing after this touches the profile, so the
// passes and the back end may run on another thread.
Graph *graph_build(Profile *profile, BytecodeFunction *function, GraphOptions options);

typedef struct Pass {
  const char *name;
  void (*run)(Graph *graph);
} Pass;

// In order, ending with a NULL name.
extern const Pass graph_passes[];

// Runs the passes, up to and including `last` unless that is NULL.
void graph_optimize(Graph *graph, const char *last);
// NULL, or what is wrong. Debug builds run it after each pass.
const char *graph_verify(Graph *graph);
// Whether any check can send a call back to the interpreter.
bool graph_has_exits(const Graph *graph);
void graph_print(Buffer *buffer, const Graph *graph);
// Its parts, without line ends: a block's heading, a node, what follows a block's last node, and an input.
void block_describe(Buffer *buffer, const Block *block);
void node_describe(Buffer *buffer, const Node *node);
void block_describe_successors(Buffer *buffer, const Block *block);
void node_describe_value(Buffer *buffer, const Node *node);
// Its operation, where any call or construction in the source is "Call" or "Construct".
const char *node_op_name(const Node *node);
// What the text shows in brackets after a node's operation.
void node_describe_parameters(Buffer *buffer, const Node *node);

// NULL unless the node is a call or construction in the source.
static inline const CallFacts *node_call_facts(const Node *node) {
  return node->op == NODE_Call || node->op == NODE_Construct || node->op == NODE_Helper ? node->call : NULL;
}
