// Checks what the interpreter and the graph builder take for granted. Debug builds check every body.
#pragma once

#include "bytecode/function.h"

typedef struct Verdict {
  const char *fault; // NULL for a well-formed body.
  uint32_t offset;
} Verdict;

Verdict body_verify(const FunctionBody *body);
