// A body as text.
#pragma once

#include "bytecode/function.h"

// In the format of V8's bytecode expectations, from "frame size" to the handlers.
void listing_append_v8(Buffer *output, const FunctionBody *body);
// For people: a line for each instruction, with its offset and source location, and then the handlers.
// The function's body must be loaded.
void listing_append(Buffer *output, const BytecodeFunction *function);
// Fills in body_source_offset for each of the `code_size` offsets, in one pass.
void body_source_offsets(const FunctionBody *body, uint32_t *source_offsets);
// One instruction as in that listing, with its names and targets, and without a line end.
void listing_append_instruction(Buffer *output, const FunctionBody *body, const Instruction *instruction);
