// Runs a program as this process, with whatever tiers, recording and reports its options ask for.
#pragma once

#include "runtime/host/run.h"
#include "runtime/native/native.h"

typedef struct NativeProcess {
  const RunOptions *options;
  const ScriptSource *source;   // NULL for files on disk.
  Optimizer *optimizer;         // NULL for none.
  const NativeProgram *program; // NULL unless this is a compiled executable.
} NativeProcess;

[[noreturn]] void native_run(const NativeProcess *process);
