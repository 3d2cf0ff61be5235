// Compiling a whole program ahead of hot: choosing its units, building them, and linking an executable.
#pragma once

#include "graph/graph.h"
#include "support/options.h"

typedef struct AheadOptions {
  InliningPolicy inlining;
  const char *cpu;
  uint32_t thread_count;
  bool has_profile; // Without one, every function gets generic code.
  bool stress_exits;
  bool ignores_weights;
  bool has_lines;
  bool skips_cache;
  // Optional. Called from any of the threads, one at a time.
  void (*progress)(uint32_t done, uint32_t total);
} AheadOptions;

typedef struct PlannedUnit {
  BytecodeFunction *function;
  UnitKind kind;
  uint32_t loop_offset;
  double heat;         // Instructions that the profile says it would have run.
  double budget_share; // Of the inlining policy's.
} PlannedUnit;

typedef VECTOR(PlannedUnit) UnitPlan;

// Gives instances the room that they turned out to need, and numbers the shapes so that a family is a range.
void ahead_prepare_shapes(Profile *profile);
// For a profile that has been matched with its scripts. Prepares its shapes, and lists the units worth
// having, the hottest first and the generic ones last.
UnitPlan ahead_plan(Profile *profile, bool has_profile);

typedef struct CompiledProgram {
  VECTOR(Buffer) objects;
  uint32_t function_count;
  uint32_t unit_count;
  uint32_t cached_count; // Of the units.
} CompiledProgram;

// The objects define what src/executable/main.c declares. The same inputs give the same bytes.
bool ahead_compile(Profile *profile, const Buffer *bundle, const AheadOptions *options,
                   CompiledProgram *program, Buffer *error);
void compiled_program_free(CompiledProgram *program);

typedef struct LinkOptions {
  enum : uint8_t { EMIT_EXECUTABLE, EMIT_SHARED, EMIT_OBJECT } kind;
  const char *runtime; // For an executable: the object that holds the engine.
  const char *name;    // For the others: a C identifier. They define NAME_program.
} LinkOptions;

// Replaces `path` atomically.
bool ahead_link(const CompiledProgram *program, const LinkOptions *options, const char *path, Buffer *error);
// The assembly that an object or a shared library has besides the program's own objects.
void ahead_write_glue(Buffer *assembly, const char *name);
