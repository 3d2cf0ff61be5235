// Names a function's own code, so that a profile can tell whether its feedback still applies.
#pragma once

#include "bytecode/function.h"

// Equal hashes mean the same instructions in the same order, with the same constants and feedback
// slots. Source positions, function indexes and the places of named context variables do not count,
// so an edit elsewhere changes nothing. Such an edit can still widen an operand: name an instruction
// across versions by its ordinal, not its offset. The body must be loaded.
uint64_t body_hash(const BytecodeFunction *function);
