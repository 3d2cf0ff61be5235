// The back end, and the only user of LLVM. It is a shared library that is loaded when first needed,
// because loading LLVM takes longer than many programs run.
#pragma once

#include "graph/graph.h"

typedef enum BackendOutput : uint8_t {
  OUTPUT_OBJECT,
  OUTPUT_IR,
  OUTPUT_OPTIMIZED_IR,
  OUTPUT_ASSEMBLY
} BackendOutput;

typedef struct BackendUnit {
  Graph *graph; // Optimized.
  const char *symbol;
  UnitDescription *description; // Given back, from malloc.
} BackendUnit;

typedef VECTOR(const Position *) PositionList;

typedef struct BackendJob {
  BackendOutput output;
  const char *cpu; // NULL for x86-64-v2, or "native", or one of LLVM's names.
  bool is_quick;   // Gives up some speed of the code for speed of compiling.
  bool ignores_weights;
  bool is_for_linker; // Rather than for the JIT.
  BackendUnit *units;
  uint32_t unit_count;
  bool has_lines;         // Line tables, with inlined calls, for debuggers and profilers.
  bool has_unwind_tables; // Code for the linker has them in any case.
  // If set, line tables in which line n stands for the nth position that the back end adds to this list.
  PositionList *positions;
  // Optional. Is shown all that decides the output, before LLVM's passes. If it can give that output, they
  // do not run.
  bool (*recall)(void *data, const Buffer *inputs, Buffer *output);
  void *recall_data;
} BackendJob;

// Read-only data for an object file: bytes, or else a table of the addresses of units.
typedef struct BackendData {
  const char *symbol;
  const void *bytes;
  size_t size;
  const char *const *unit_symbols; // `size` of them.
} BackendData;

typedef struct BackendJit BackendJit;

// Who is to be told of the JIT's code.
typedef struct JitWatchers {
  bool any; // A debugger is told if anyone is.
  bool perf_map;
  bool perf_dump;
} JitWatchers;

// Each may run on any thread. One that fails says why in `output` or `error`.
typedef struct Backend {
  bool (*compile)(const BackendJob *job, Buffer *output);
  bool (*emit_data)(const BackendData *data, uint32_t count, Buffer *output);
  bool (*knows_cpu)(const char *cpu);
  // `helpers` has the address of each Helper.
  BackendJit *(*jit_create)(const void *const *helpers, JitWatchers watchers, Buffer *error);
  void *(*jit_load)(BackendJit *jit, const Buffer *object, const char *symbol, Buffer *error);
  void (*jit_destroy)(BackendJit *jit);
  // IR text as an LLVMModuleRef in the caller's LLVMContextRef, or NULL.
  void *(*parse_module)(void *context, const Buffer *ir, Buffer *error);
} Backend;

// NULL, with `error` filled, if the library or LLVM is missing.
const Backend *backend_load(Buffer *error);
// A name for a unit that is unique by `number`, and shows the function's in profilers and debuggers.
char *backend_symbol(Arena *arena, const Graph *graph, uint32_t number);
