// The optimizer as an engine's JIT: graphs are built on the engine's thread, and all the rest happens on
// another.
#pragma once

#include "runtime/native/native.h"

// It starts its thread, and loads LLVM, only when first asked to compile.
// `helpers` is the engine's `native_helpers`. Unless quiet, it tells of a failure on standard error.
Optimizer *jit_optimizer_create(const void *const *helpers, bool is_quiet);
// For a process of its own, before the first job: names the code to gdb or perf if the process runs under
// one. With `has_lines` it does so in any case, and adds files and lines.
void jit_optimizer_show_code(Optimizer *optimizer, bool has_lines);
// After native_cancel_jobs, when the engine that used it will run nothing more.
void jit_optimizer_destroy(Optimizer *optimizer);
