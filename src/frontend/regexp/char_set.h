// Sets of code points, as ranges in an arena. A zeroed set is empty.
#pragma once

#include "support/unicode.h"
#include "support/vector.h"

// Normal when its ranges ascend and do not touch. Only the `add` functions take or leave it otherwise.
typedef VECTOR(CodeRange) CharSet;

void char_set_add(Arena *arena, CharSet *set, uint32_t first, uint32_t last);
void char_set_add_all(Arena *arena, CharSet *set, CharSet other);
void char_set_normalize(CharSet *set);

CharSet char_set_complement(Arena *arena, CharSet set);
CharSet char_set_intersect(Arena *arena, CharSet left, CharSet right);
// Adds whatever canonicalizes as some member does. `fold` is as for unicode_canonicalize.
CharSet char_set_close_over_case(Arena *arena, CharSet set, bool fold);

static inline bool code_ranges_overlap(const CodeRange *ranges, uint32_t count, uint32_t first,
                                       uint32_t last) {
  for (uint32_t low = 0; low < count;) {
    uint32_t middle = (low + count) / 2;
    if (ranges[middle].last < first)
      low = middle + 1;
    else if (ranges[middle].first > last)
      count = middle;
    else
      return true;
  }
  return false;
}

static inline bool char_set_overlaps(CharSet set, uint32_t first, uint32_t last) {
  return code_ranges_overlap(set.items, set.count, first, last);
}
