// Runs compiled regular expressions.
#pragma once

#include "frontend/regexp/program.h"
#include "runtime/value.h"

// Finds the first match that starts at `start` or, unless `sticky`, after it. `registers` has room for the
// program's, and on success begins with the start and end of each group; an end of -1 marks an unset one.
// Throws if interrupted, or if backtracking needs more than 256 MB.
Outcome regexp_match(Engine *engine, const RegexpProgram *program, Text subject, uint32_t start, bool sticky,
                     int32_t *registers);
