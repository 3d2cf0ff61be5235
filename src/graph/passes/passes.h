// The JavaScript-level passes. Each leaves the graph swept and analyzed.
#pragma once

#include "graph/graph.h"

// Removes phis that merge only one value, and gives the rest their types and best representations.
void pass_phis(Graph *graph);
// Folds, shares equal nodes, forwards stores to loads, and removes the checks and branches that earlier ones
// decide.
void pass_redundancy(Graph *graph);
// Moves invariant guards and loads out of loops.
void pass_hoist(Graph *graph);
// Drops the overflow checks of sums whose only real uses truncate them.
void pass_truncation(Graph *graph);
// Marks the allocations that nothing outside the unit can see.
void pass_escape(Graph *graph);
// Removes unused nodes, and the write barriers and stack checks that cannot matter.
void pass_cleanup(Graph *graph);

// What a loop may write.
typedef struct LoopEffects {
  bool clobbers;
  bool grows;
  NodeList stores;
} LoopEffects;

// The result is in the header's `scratch`.
void find_loop_effects(Graph *graph);
bool loop_may_change(const LoopEffects *effects, const Node *access);
// Whether the store may write what the access reads or wrote.
bool store_may_overlap(const Node *store, const Node *access);
bool call_may_change(const Node *access, bool only_grows);
bool node_grows_array(const Node *node);
