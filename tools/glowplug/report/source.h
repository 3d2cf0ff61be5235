// A function's source for the report.
#pragma once

#include "../inspect/inspect.h"

// Writes "source": rows of [offset, line, text]. A long line becomes several rows, so that minified code can
// be marked too, and the middle of a long inner function is left out.
void source_json(Inspector *inspector, Buffer *json, const BytecodeFunction *function);
