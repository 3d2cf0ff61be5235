#include "bytecode/runtime_function.h"

const RuntimeFunctionInfo runtime_function_info[RUNTIME_FUNCTION_COUNT] = {
#define RUNTIME_FUNCTION(name, argument_count, flags, description) \
  {#name, argument_count, RUNTIME_FLAG_##flags},
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
};
