// Native code in an engine: recording feedback, linking units, and moving calls between the tiers.
// The code comes from a program image, or from an optimizer that this knows only by its callbacks.
#pragma once

#include "feedback/vector.h"
#include "runtime/interpreter/script.h"
#include "runtime/native/image.h"

typedef struct CompileRequest {
  BytecodeFunction *function;
  UnitKind kind;
  uint32_t loop_offset;
  bool is_quick;
  bool is_urgent;       // Done before `start` returns.
  bool trusts_feedback; // Even a site that ran once has shown all that it will do.
  bool stress_exits;
} CompileRequest;

typedef struct CompiledUnit {
  Code *code;                   // NULL if compiling failed.
  UnitDescription *description; // The taker frees it.
} CompiledUnit;

typedef struct CompileJob CompileJob;

typedef struct Optimizer {
  // NULL, or why the function cannot be compiled as this kind.
  const char *(*refusal)(const BytecodeFunction *function, UnitKind kind);
  // Reads the profile before it returns, and compiles in the background.
  CompileJob *(*start)(struct Optimizer *optimizer, Profile *profile, CompileRequest request);
  // False while the job is running. Otherwise it is over, and freed.
  bool (*finish)(CompileJob *job, CompiledUnit *unit);
  // Frees a job whose result is not wanted, waiting for it if it has begun.
  void (*cancel)(struct Optimizer *optimizer, CompileJob *job);
} Optimizer;

// A compiled program's native code, and the scripts that it is for.
typedef struct NativeProgram {
  const NativeImage *image;
  Code *const *code; // For each of the image's units.
  LoadedScript *(*script)(Engine *engine, uint32_t number, void *data);
  bool (*script_number)(Engine *engine, LoadedScript *script, uint32_t *number, void *data);
  void *data;
} NativeProgram;

// For scripts that are those of the engine's bundle.
NativeProgram native_bundled_program(const NativeImage *image, Code *const *code);

typedef struct NativeOptions {
  // At most one of these two. With neither, `records` must be set.
  Optimizer *optimizer;
  const NativeProgram *program; // The engine must have reserved `image->shape_count` shape ids.
  bool records;                 // Everything that the interpreter runs, and counted exactly.
  bool always_opt;
  bool trace_opt;
  bool trace_deopt;
  uint32_t deopt_every;
  bool stats;
} NativeOptions;

// Call it before the engine has made any object. It lasts as long as the engine.
void native_attach(Engine *engine, const NativeOptions *options);
// Before an engine that has an optimizer is destroyed.
void native_cancel_jobs(Engine *engine);
// What has been recorded so far.
Profile *native_profile(Engine *engine);
// Adds the deoptimizations to that profile. Call it once, at the end.
void native_record_exits(Engine *engine);
// At the end: prints what is left of --trace-deopt, and adds the totals for --stats.
void native_finish_reports(Engine *engine, Buffer *buffer);
// The address of each Helper of graph/graph.h.
extern const void *const native_helpers[];
