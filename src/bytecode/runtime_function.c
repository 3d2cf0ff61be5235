#include "bytecode/runtime_function.h"

const RuntimeFunctionInfo runtime_function_info[RUNTIME_FUNCTION_COUNT] = {
#define RUNTIME_FUNCTION(name, argument_count, flags, description) \
  {#name, argument_count, RUNTIME_FLAG_##flags},
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
};

bool runtime_function_find_native(Text name, RuntimeFunction *found) {
  for (*found = 0; *found < RUNTIME_FUNCTION_COUNT; (*found)++) {
    const RuntimeFunctionInfo *info = &runtime_function_info[*found];
    if ((info->flags & RUNTIME_FLAG_NATIVE) && text_equals(name, text_from_ascii(info->name))) return true;
  }
  return false;
}
