// Compiled code runs some of Array's methods as loops of its own, with the callback inlined. Where it cannot
// go on, the built-in takes over in mid-loop.
#pragma once

#include "runtime/value.h"

typedef enum ArrayLoop : uint8_t {
  LOOP_FOR_EACH,
  LOOP_EVERY,
  LOOP_SOME,
  LOOP_MAP,
  LOOP_FILTER,
  LOOP_FIND,
  LOOP_FIND_INDEX,
  LOOP_REDUCE,
  LOOP_KIND_COUNT,
} ArrayLoop;

// By a built-in's label. LOOP_KIND_COUNT for any other.
static inline ArrayLoop array_loop_of(const char *label) {
  static const char prefix[] = "Array.prototype.";
  static const char *const names[] = {"forEach", "every", "some",      "map",
                                      "filter",  "find",  "findIndex", "reduce"};
  int kind = strncmp(label, prefix, sizeof(prefix) - 1) == 0 ? 0 : LOOP_KIND_COUNT;
  while (kind < LOOP_KIND_COUNT && strcmp(label + sizeof(prefix) - 1, names[kind]) != 0) kind++;
  return (ArrayLoop)kind;
}

// The last two are given only if the callback has already returned for this index.
enum {
  LOOP_STATE_KIND,
  LOOP_STATE_ARRAY,
  LOOP_STATE_LENGTH,
  LOOP_STATE_CALLBACK,
  LOOP_STATE_GATHERED, // The new array, or the total so far.
  LOOP_STATE_INDEX,
  LOOP_STATE_ELEMENT,
  LOOP_STATE_RESULT,
  LOOP_STATE_COUNT,
};

// Gives the method's result.
Value array_loop_continue(Engine *engine, Arguments state);
