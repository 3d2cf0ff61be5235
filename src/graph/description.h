// Builds the unit's description: see runtime/native/unit.h.
#pragma once

#include "graph/graph.h"

// Leaves for entries of the unit's table. Equal requests give the same node.
Node *link_function(Graph *graph, LinkKind kind, BytecodeFunction *function);
Node *link_constant(Graph *graph, BytecodeFunction *function, uint32_t index);
Node *link_name(Graph *graph, Text name);
// The FunctionInfo of a function or built-in.
Node *link_target(Graph *graph, const Target *target);

typedef struct Claim {
  ClaimKind kind;
  const Origin *origin;
  const ProfileKey *key;
  const Target *target;
  bool is_global;
} Claim;

// The link that is nonzero while the claim holds. Claims that only say what an object's chain lacks
// share one, so that a constructor tests once for all of its stores.
uint32_t link_claim(Graph *graph, Claim claim);

// The rest needs no profile, so it may run on another thread.
uint32_t describe_site(Graph *graph, Position *position);
uint32_t describe_exit(Graph *graph, const Node *exit, uint32_t state);

// What an exit passes to the runtime: the words of each removed allocation, and then the values.
typedef struct DescribedState {
  uint32_t start;
  VECTOR(Node *) objects;
  VECTOR(Node *) values;
} DescribedState;

DescribedState describe_state(Graph *graph, FrameState *state);
// From malloc.
UnitDescription *describe_unit(const Graph *graph);

static inline int32_t link_offset(uint32_t link) {
  return (int32_t)(offsetof(UnitTable, links) + link * sizeof(Value));
}
