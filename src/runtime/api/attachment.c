#include "runtime/api/attachment.h"

#include "bytecode/runtime_function.h"

#include <libgen.h>
#include <stdio.h>

uint64_t api_fingerprint(void) {
  static const char description[] = GLOWPLUG_VERSION
#define HELPER(function, result, effects, parameters) #function #result #effects parameters
#include "runtime/native/helpers.def"
#undef HELPER
      ;
  static const uint32_t layout[] = {sizeof(Engine),      sizeof(Template),        sizeof(Closure),
                                    sizeof(Shape),       sizeof(Profile),         sizeof(Site),
                                    sizeof(NativeImage), sizeof(UnitDescription), sizeof(Optimizer),
                                    OPCODE_COUNT,        RUNTIME_FUNCTION_COUNT,  INTRINSIC_COUNT,
                                    KNOWN_KEY_COUNT,     CELL_KIND_COUNT};
  uint64_t hash = text_hash(text_from_ascii(description), 0);
  for (size_t index = 0; index < COUNT_OF(layout); index++) hash = hash_combine(hash, layout[index]);
  return hash;
}

bool api_fail(GpError *error, const char *format, ...) {
  if (!error) return false;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof(error->message), format, arguments);
  va_end(arguments);
  return false;
}

const char *api_profile_root(Arena *arena, const Profile *profile) {
  VECTOR_FOR_EACH (script, &profile->scripts)
    if (*(*script)->path == '/') return dirname(arena_format(arena, "%s", (*script)->path));
  return "/";
}
