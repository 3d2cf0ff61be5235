#include "frontend/regexp/char_set.h"

void char_set_add(Arena *arena, CharSet *set, uint32_t first, uint32_t last) {
  VECTOR_PUSH_IN(arena, set, (CodeRange){first, last});
}

void char_set_add_all(Arena *arena, CharSet *set, CharSet other) {
  VECTOR_FOR_EACH (range, &other) VECTOR_PUSH_IN(arena, set, *range);
}

static int compare_ranges(const void *left, const void *right) {
  return (int)((const CodeRange *)left)->first - (int)((const CodeRange *)right)->first;
}

void char_set_normalize(CharSet *set) {
  if (set->count < 2) return;
  qsort(set->items, set->count, sizeof(CodeRange), compare_ranges);
  CodeRange *kept = set->items;
  VECTOR_FOR_EACH (range, set) {
    if (range->first > kept->last + 1)
      *++kept = *range;
    else
      kept->last = MAX(kept->last, range->last);
  }
  set->count = (uint32_t)(kept - set->items) + 1;
}

CharSet char_set_complement(Arena *arena, CharSet set) {
  CharSet result = {};
  uint32_t next = 0;
  VECTOR_FOR_EACH (range, &set) {
    if (range->first > next) char_set_add(arena, &result, next, range->first - 1);
    next = range->last + 1;
  }
  if (next <= UNICODE_LAST) char_set_add(arena, &result, next, UNICODE_LAST);
  return result;
}

CharSet char_set_intersect(Arena *arena, CharSet left, CharSet right) {
  CharSet result = {};
  for (uint32_t i = 0, j = 0; i < left.count && j < right.count;) {
    uint32_t first = MAX(left.items[i].first, right.items[j].first);
    uint32_t last = MIN(left.items[i].last, right.items[j].last);
    if (first <= last) char_set_add(arena, &result, first, last);
    if (left.items[i].last == last)
      i++;
    else
      j++;
  }
  return result;
}

static CharSet close_ascii(Arena *arena, CharSet set, bool fold) {
  CharSet result = {};
  VECTOR_FOR_EACH (range, &set) {
    VECTOR_PUSH_IN(arena, &result, *range);
    for (uint32_t letter = 'A'; letter <= 'a'; letter += 0x20) {
      uint32_t first = MAX(range->first, letter);
      uint32_t last = MIN(range->last, letter + 25);
      if (first <= last) char_set_add(arena, &result, first ^ 0x20, last ^ 0x20);
    }
  }
  char_set_normalize(&result);
  // The long s and the Kelvin sign are all that fold into ASCII.
  bool has_s = fold && char_set_overlaps(result, 's', 's');
  bool has_k = fold && char_set_overlaps(result, 'k', 'k');
  if (has_s) char_set_add(arena, &result, 0x17f, 0x17f);
  if (has_k) char_set_add(arena, &result, 0x212a, 0x212a);
  return result;
}

// Adds the canonical form of each member, or with `inverse` whatever has a member as its canonical form.
static CharSet add_images(Arena *arena, CharSet set, bool fold, bool inverse) {
  CharSet result = {};
  char_set_add_all(arena, &result, set);
  uint32_t count;
  const UnicodeCaseRun *runs = unicode_canonical_runs(fold, &count);
  for (const UnicodeCaseRun *run = runs; run < runs + count; run++) {
    uint32_t first = run->first + (inverse ? run->delta : 0);
    if (!char_set_overlaps(set, first, first + run->extent)) continue;
    for (uint32_t from = first; from <= first + run->extent; from += 1 + run->alternating) {
      uint32_t to = inverse ? from - run->delta : from + run->delta;
      if (char_set_overlaps(set, from, from) && !char_set_overlaps(set, to, to))
        char_set_add(arena, &result, to, to);
    }
  }
  char_set_normalize(&result);
  return result;
}

CharSet char_set_close_over_case(Arena *arena, CharSet set, bool fold) {
  if (set.count == 0 || VECTOR_LAST(&set).last < 0x80) return close_ascii(arena, set, fold);
  return add_images(arena, add_images(arena, set, fold, false), fold, true);
}
