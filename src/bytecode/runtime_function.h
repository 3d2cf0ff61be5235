// The functions that CallRuntime reaches, and the small integers that bytecode passes to them.
#pragma once

#include "support/text.h"

typedef enum RuntimeFunction : uint16_t {
#define RUNTIME_FUNCTION(name, ...) RUNTIME_##name,
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
  RUNTIME_FUNCTION_COUNT
} RuntimeFunction;

enum {
  RUNTIME_FLAG_NONE = 0,
  RUNTIME_FLAG_THROWS = 1 << 0, // Never returns. Valid bytecode follows the call all the same.
  RUNTIME_FLAG_NATIVE = 1 << 1,
};

typedef struct RuntimeFunctionInfo {
  const char *name;
  uint8_t argument_count;
  uint8_t flags;
} RuntimeFunctionInfo;

extern const RuntimeFunctionInfo runtime_function_info[RUNTIME_FUNCTION_COUNT];

// The function that a script may call as %name, if there is one.
bool runtime_function_find_native(Text name, RuntimeFunction *found);

typedef enum MethodFlags : uint8_t {
  METHOD_GETTER = 1 << 0,
  METHOD_SETTER = 1 << 1,
  METHOD_ENUMERABLE = 1 << 2,
  METHOD_NEEDS_NAME = 1 << 3, // The key is computed: name the closure from it, after any "get " or "set ".
} MethodFlags;
