// Shows the JIT's code to gdb and perf.
#pragma once

#include "llvm_backend/backend.h"

#include <llvm-c/LLJIT.h>

// NULL, which is the default builder, if nothing watches.
LLVMOrcLLJITBuilderRef watchers_builder(JitWatchers *watchers);
// The file in which perf finds this process's names, or -1.
int watchers_open_map(void);
void watchers_add_to_map(int map, const Buffer *object, const char *symbol, uint64_t address);
