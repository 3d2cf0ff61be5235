// What the builder must know of a function's bytecode before it walks it.
#pragma once

#include "bytecode/liveness.h"
#include "graph/graph.h"

typedef struct LoopOutline {
  struct LoopOutline *parent;
  uint32_t header;
  uint32_t end; // The offset of its JumpLoop.
  // Where the graph's loop starts. If that is past the header, the test between the two is built once
  // before the loop and once at its end, so the preheader runs only when the body does.
  uint32_t body;
  bool has_entries; // The unit can be entered somewhere inside it.
  bool *assigned;   // By liveness bit.
  Block *block;     // Its header, once built.
  Node **phis;      // By liveness bit.
} LoopOutline;

// A Suspend to resume after, or a loop header to come in at from the interpreter.
typedef struct EntryPoint {
  uint32_t offset;
  LoopOutline *loop; // The innermost that it is inside.
} EntryPoint;

typedef struct Outline {
  Liveness *liveness;
  uint32_t value_count; // Liveness bits, and one more for the entry being looked for.
  LoopOutline **loops;  // By the offsets of `body` and `end`.
  VECTOR(EntryPoint) entries;
  bool reads_new_target;
  uint32_t arguments_end; // No instruction from this offset on reads the call's arguments.
} Outline;

Outline outline_function(Graph *graph, const FunctionBody *body, bool is_outermost);

typedef struct RegisterRange {
  int32_t first;
  uint32_t count;
} RegisterRange;

// The registers that an operand names, which are none unless it is a register operand.
RegisterRange operand_registers(const Instruction *instruction, int index);
