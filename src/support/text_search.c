#include "support/text_search.h"

// The bytes of a block that belong to a unit equal to `unit`.
ALWAYS_INLINE __m128i equal_units(Text text, uint32_t index, uint16_t unit) {
  __m128i block = _mm_loadu_si128(text_slice(text, index, index).units);
  return text.wide ? _mm_cmpeq_epi16(block, _mm_set1_epi16((int16_t)unit))
                   : _mm_cmpeq_epi8(block, _mm_set1_epi8((char)unit));
}

// The C library's search takes linear time, but is slow to start and knows only bytes.
static COLD int32_t find_bytes(Text text, Text needle, uint32_t from) {
  size_t size = (size_t)needle.length << text.wide;
  uint8_t *bytes = memory_allocate(size);
  bool possible = true;
  for (uint32_t i = 0; i < needle.length; i++) {
    if (text.wide)
      ((uint16_t *)bytes)[i] = text_at(needle, i);
    else
      possible &= (bytes[i] = text_at(needle, i)) == text_at(needle, i);
  }
  const uint8_t *start = text.units;
  const uint8_t *end = start + ((size_t)text.length << text.wide);
  const uint8_t *found = possible ? start + ((size_t)from << text.wide) : NULL;
  while (found && (found = memmem(found, end - found, bytes, size)) && ((found - start) & text.wide)) found++;
  free(bytes);
  return found ? (int32_t)((found - start) >> text.wide) : -1;
}

ALWAYS_INLINE uint32_t common_length(Text text, uint32_t index, Text needle) {
  uint32_t length = 0;
  while (length < needle.length && text_at(text, index + length) == text_at(needle, length)) length++;
  return length;
}

// Looks for the needle's first and last units together, and compares the rest only there.
ALWAYS_INLINE int32_t find(Text text, Text needle, uint32_t index) {
  uint32_t step = sizeof(__m128i) >> text.wide;
  uint32_t places = text.length - needle.length + 1;
  uint16_t first = text_at(needle, 0);
  uint16_t last = text_at(needle, needle.length - 1);
  int64_t credit = 256 + (int64_t)needle.length;
  for (; index < places; index += step, credit += 4 * (int64_t)step) {
    // If the later load stays in the page of its first unit, the earlier one ends before that page does.
    if (index + step > places &&
        !text_can_overread(text_slice(text, index + needle.length - 1, text.length).units, sizeof(__m128i)))
      break;
    uint32_t hits = _mm_movemask_epi8(equal_units(text, index, first) &
                                      equal_units(text, index + needle.length - 1, last));
    hits &= (1U << (MIN(places - index, step) << text.wide)) - 1;
    for (hits &= text.wide ? 0x5555 : 0xffff; hits; hits &= hits - 1) {
      uint32_t place = index + (__builtin_ctz(hits) >> text.wide);
      uint32_t length = common_length(text, place, needle);
      if (length == needle.length) return (int32_t)place;
      if ((credit -= length) < 0) return find_bytes(text, needle, place);
    }
  }
  for (; index < places; index++)
    if (text_at(text, index) == first && common_length(text, index, needle) == needle.length)
      return (int32_t)index;
  return -1;
}

int32_t text_find(Text text, Text needle, uint32_t from) {
  if (from > text.length || needle.length > text.length - from) return -1;
  if (needle.length == 0) return (int32_t)from;
  if (text.wide) return find((Text){text.units, text.length, true}, needle, from);
  if (needle.length > 1 || text_at(needle, 0) > 0xff)
    return find((Text){text.units, text.length, false}, needle, from);
  const uint8_t *units = text.units;
  // A separator is usually near, and then a call to memchr costs more than the search.
  if (from < text.length && text_can_overread(units + from, sizeof(__m128i))) {
    uint32_t hits = _mm_movemask_epi8(equal_units(text, from, text_at(needle, 0)));
    uint32_t place = from + __builtin_ctz(hits | 1U << sizeof(__m128i));
    if (place >= text.length) return -1;
    if (hits) return (int32_t)place;
  }
  const uint8_t *found = memchr(units + from, text_at(needle, 0), text.length - from);
  return found ? (int32_t)(found - units) : -1;
}

static Text reverse(Arena *arena, Text text) {
  uint16_t *units = ARENA_ARRAY(arena, uint16_t, text.length);
  for (uint32_t i = 0; i < text.length; i++) units[i] = text_at(text, text.length - 1 - i);
  return (Text){units, text.length, true};
}

static COLD int32_t find_last_by_reversing(Text text, Text needle) {
  Arena arena = {};
  int32_t index = text_find(reverse(&arena, text), reverse(&arena, needle), 0);
  arena_free(&arena);
  return index < 0 ? -1 : (int32_t)(text.length - needle.length) - index;
}

int32_t text_find_last(Text text, Text needle, uint32_t from) {
  if (needle.length > text.length) return -1;
  int32_t index = (int32_t)MIN(from, text.length - needle.length);
  if (needle.length == 0) return index;
  int64_t credit = 4 * (int64_t)text.length;
  for (uint16_t first = text_at(needle, 0); index >= 0; index--) {
    if (!text.wide) {
      const uint8_t *found = memrchr(text.units, first, (size_t)index + 1);
      if (!found) break;
      index = (int32_t)(found - (const uint8_t *)text.units);
    }
    if (text_at(text, index) != first) continue;
    uint32_t length = common_length(text, index, needle);
    if (length == needle.length) return index;
    if ((credit -= length) < 0)
      return find_last_by_reversing(text_slice(text, 0, index + needle.length), needle);
  }
  return -1;
}
