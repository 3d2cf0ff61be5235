#include "graph/compile.h"

#include "graph/passes/passes.h"

#include <stdio.h>

enum {
  MAX_CODE_SIZE = 1 << 20,
  MAX_MERGED_VALUES = 1 << 24,
  MAX_SPECULATIVE_CODE_SIZE = 40000,
  MAX_SPECULATIVE_REGISTERS = 1000
};

const Pass graph_passes[] = {{"phis", pass_phis},
                             {"redundancy", pass_redundancy},
                             {"hoist", pass_hoist},
                             {"unbox", pass_phis},
                             {"simplify", pass_redundancy},
                             {"retype", pass_phis},
                             {"refold", pass_redundancy},
                             {"truncation", pass_truncation},
                             {"escape", pass_escape},
                             {"cleanup", pass_cleanup},
                             {}};

const char *graph_refusal(const BytecodeFunction *function) {
  const FunctionBody *body = function->body;
  if (body->has_dynamic_scope) return "uses direct eval or with";
  if (body->code_size > MAX_CODE_SIZE) return "has over 1 MB of bytecode";
  uint64_t merges = body->handler_count;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    merges += (opcode_info[instruction.opcode].flags & (OPCODE_JUMP | OPCODE_SWITCH | OPCODE_SUSPEND)) != 0;
    offset += instruction.size;
  }
  return merges * (body->register_count + body->parameter_count) > MAX_MERGED_VALUES
             ? "has too many variables and branches"
             : NULL;
}

bool graph_may_speculate(const BytecodeFunction *function) {
  const FunctionBody *body = function->body;
  return body->code_size <= MAX_SPECULATIVE_CODE_SIZE &&
         body->register_count + body->parameter_count <= MAX_SPECULATIVE_REGISTERS;
}

GraphOptions graph_default_options(UnitKind kind) {
  return (GraphOptions){.kind = kind, .inlining = default_inlining_policy, .confidence = 16};
}

static void check([[maybe_unused]] Graph *graph, [[maybe_unused]] const char *stage) {
#ifndef NDEBUG
  const char *fault = graph_verify(graph);
  if (!fault) return;
  Buffer text = {};
  graph_print(&text, graph);
  fprintf(stderr, "%s\nafter %s: %s\n", buffer_string(&text), stage, fault);
  abort();
#endif
}

void graph_optimize(Graph *graph, const char *last) {
  check(graph, "building");
  for (const Pass *pass = graph_passes; pass->name; pass++) {
    pass->run(graph);
    check(graph, pass->name);
    if (last && strcmp(pass->name, last) == 0) return;
  }
}

bool graph_has_exits(const Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks) {
    if ((*block)->control->op == NODE_Exit) return true;
    VECTOR_FOR_EACH (node, &(*block)->nodes)
      if ((*node)->op == NODE_Guard) return true;
  }
  return false;
}
