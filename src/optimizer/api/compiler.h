// What the files of the optimizer's public interface share.
#pragma once

#include "feedback/storage.h"
#include "glowplug/optimizer.h"
#include "graph/compile.h"
#include "runtime/api/attachment.h"

// Its body is loaded.
struct GpFunction {
  GpCompiler *compiler;
  BytecodeFunction *bytecode;
  const char *name;
  VECTOR(uint32_t) calls; // Their offsets.
  bool has_listed_calls;
  bool has_assumed_counts;
};

struct GpCompiler {
  Arena arena;
  Profile profile; // Always live. It lists the scripts, which the compiler owns.
  VECTOR(GpFunction *) functions;
  InliningPolicy inlining;
  double matched_share;
  bool is_profile_in_use;
};

// Moves the buffer's text into `error`, and returns false.
bool compiler_fail_with(GpError *error, Buffer *message);
// Moves the buffer's text into the arena.
const char *compiler_take_text(Arena *arena, Buffer *text);
// NULL if the function has none.
FeedbackVector *compiler_feedback(const GpFunction *function);

static inline GpOutput compiler_output(Buffer *bytes) {
  return (GpOutput){buffer_string(bytes), bytes->size};
}

static inline SourceLocation compiler_locate(const BytecodeFunction *function, uint32_t offset) {
  return script_locate(function->script, body_source_offset(function->body, offset));
}
