// cmocka, after the headers that it needs, and a seeded source of random numbers.
#pragma once

#include "support/map.h"

#include <setjmp.h>
#include <stdarg.h>

// cmocka declares a SourceLocation of its own.
#define SourceLocation CmockaSourceLocation
#include <cmocka.h>
#undef SourceLocation

static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
  return (uint32_t)(hash_combine(++*seed, 0) % limit);
}
