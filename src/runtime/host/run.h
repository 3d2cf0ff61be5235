// Running a program as a process: the one entry point of `run`, `record` and compiled executables.
#pragma once

#include "runtime/host/options.h"
#include "runtime/host/source.h"

typedef struct HostProgram {
  const RunOptions *options;
  const ScriptSource *source; // NULL for `disk_source`.
  uint32_t reserved_shape_count;
  // Optional. Runs right after engine_create, before any object exists.
  void (*engine_created)(Engine *engine, void *data);
  // Optional. Runs once, on the engine's thread, however the program ends: normally, by process.exit, an
  // uncaught exception, a limit, SIGINT or SIGTERM. Gives the exit status, usually the one it was given.
  int (*at_exit)(Engine *engine, int status, void *data);
  void *data;
} HostProgram;

// Ends the process, with the program's exit status or by the signal that stopped it.
[[noreturn]] void host_run(const HostProgram *program);
