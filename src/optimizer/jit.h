// The optimizer as an engine's JIT: graphs are built on the engine's thread, and all the rest happens on
// another.
#pragma once

#include "runtime/native/native.h"

// It starts its thread, and loads LLVM, only when first asked to compile.
Optimizer *jit_optimizer_create(void);
// After the engine that used it has been destroyed. It waits for the job in hand.
void jit_optimizer_destroy(Optimizer *optimizer);
