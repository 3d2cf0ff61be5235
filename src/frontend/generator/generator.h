// One function's syntax tree to its bytecode.
#pragma once

#include "frontend/parser/ast.h"

// The body lives in `output`. NULL if the C stack would grow below the address `stack_limit`, or if the
// function is too large to encode.
FunctionBody *generate_function_body(const FunctionTree *tree, Arena *scratch, Arena *output,
                                     uintptr_t stack_limit);
