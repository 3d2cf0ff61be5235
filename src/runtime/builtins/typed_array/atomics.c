// Atomics. There is no shared memory, so it has only the one function that needs none.
#include "runtime/objects/builtin.h"

// A hint to the processor, which the specification allows to do nothing.
static BUILTIN(pause) {
  return VALUE_UNDEFINED;
}

const IntrinsicSpec atomics_spec = {.members = MEMBERS(METHOD("pause", pause, 0), TO_STRING_TAG("Atomics"))};
