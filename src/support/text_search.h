// Searching in text, sixteen bytes at a time.
#pragma once

#include "support/text.h"

#include <tmmintrin.h>

// The first place at or after `from` where `needle` occurs, or -1. Takes linear time.
int32_t text_find(Text text, Text needle, uint32_t from);
// The last place at or before `from`.
int32_t text_find_last(Text text, Text needle, uint32_t from);

static inline bool text_occurs_at(Text text, Text needle, uint32_t index) {
  if (index > text.length || needle.length > text.length - index) return false;
  if (needle.length && text_at(text, index) != text_at(needle, 0)) return false;
  return needle.length <= 1 || text_equals(text_slice(text, index, index + needle.length), needle);
}

enum { TEXT_BLOCK_LENGTH = 16 };

// Whether `size` bytes may be loaded from a unit of a text even if the text ends among them: memory is mapped
// by pages. Short texts are the usual ones, and a loop over their units ends at a branch that is hard to
// guess.
ALWAYS_INLINE bool text_can_overread(const void *unit, size_t size) {
  return !__has_feature(address_sanitizer) && (uintptr_t)unit % 4096 <= 4096 - size;
}

// A bit for each of TEXT_BLOCK_LENGTH units that is outside a set. The set has the Latin-1 unit `u` if
// `columns[u / 128][u % 16]` has bit `u / 16 % 8`, and either all or none of the greater units.
ALWAYS_INLINE uint32_t text_block_misses(const void *units, bool wide, const uint8_t columns[2][16],
                                         bool has_greater) {
  __m128i bytes = _mm_loadu_si128(units);
  uint32_t greater = 0;
  if (wide) {
    __m128i second = _mm_loadu_si128((const __m128i *)units + 1);
    __m128i high = _mm_packus_epi16(_mm_srli_epi16(bytes, 8), _mm_srli_epi16(second, 8));
    greater = _mm_movemask_epi8(_mm_cmpeq_epi8(high, _mm_setzero_si128())) ^ 0xffff;
    bytes = _mm_packus_epi16(bytes, second);
  }
  // A shuffle gives zero for an index with its top bit set, which picks one of the two tables.
  __m128i column =
      _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)columns[0]), bytes) |
      _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)columns[1]), bytes ^ _mm_set1_epi8(-0x80));
  __m128i row = _mm_shuffle_epi8(_mm_set1_epi64x((int64_t)0x8040201008040201U),
                                 _mm_srli_epi16(bytes, 4) & _mm_set1_epi8(7));
  uint32_t misses = _mm_movemask_epi8(_mm_cmpeq_epi8(column & row, _mm_setzero_si128()));
  return has_greater ? misses & ~greater : misses | greater;
}
