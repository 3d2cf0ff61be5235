// What the two libraries share. Each has its own copy of the internal functions that it needs, and only
// plain data and callbacks pass between them, so both must come from the same version.
#pragma once

#include "glowplug/engine.h"
#include "runtime/native/native.h"

typedef struct Attachment {
  uint64_t fingerprint;
  Optimizer *(*create)(const void *const *helpers, bool is_quiet);
  void (*destroy)(Optimizer *optimizer);
} Attachment;

GP_API bool gp_internal_attach(GpEngine *instance, const Attachment *attachment, GpError *error);

// Differs between builds whose compiled code cannot be exchanged.
uint64_t api_fingerprint(void);
// Fills `error`, unless that is NULL, and returns false.
bool api_fail(GpError *error, const char *format, ...) PRINTF_LIKE(2);
// The folder that a profile's file names count from: that of the first script with an absolute path.
const char *api_profile_root(Arena *arena, const Profile *profile);

static inline size_t api_text_size(const char *text, size_t size) {
  return size == GP_STRLEN ? strlen(text) : size;
}
