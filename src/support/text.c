#include "support/text.h"

#include "support/map.h"

ALWAYS_INLINE uint64_t word_at(const char *bytes, size_t size) {
  uint64_t word = 0;
  memcpy(&word, bytes, size);
  return word;
}

// Compares the first and the last `width` bytes, which may overlap.
ALWAYS_INLINE bool ends_equal(const char *left, const char *right, size_t size, size_t width) {
  return !((word_at(left, width) ^ word_at(right, width)) |
           (word_at(left + size - width, width) ^ word_at(right + size - width, width)));
}

bool text_equals(Text left, Text right) {
  if (left.length != right.length) return false;
  if (UNLIKELY(left.wide != right.wide)) return text_compare(left, right) == 0;
  size_t size = (size_t)left.length << left.wide;
  if (size > 16) return memcmp(left.units, right.units, size) == 0;
  if (size >= 8) return ends_equal(left.units, right.units, size, 8);
  if (size >= 4) return ends_equal(left.units, right.units, size, 4);
  if (size >= 2) return ends_equal(left.units, right.units, size, 2);
  return !size || ends_equal(left.units, right.units, 1, 1);
}

int text_compare(Text left, Text right) {
  uint32_t shared = MIN(left.length, right.length);
  if (shared && text_at(left, 0) != text_at(right, 0)) return text_at(left, 0) - text_at(right, 0);
  if (!left.wide && !right.wide && shared > 1) {
    int order = memcmp(left.units, right.units, shared);
    if (order) return order;
  } else {
    for (uint32_t index = 0; index < shared; index++)
      if (text_at(left, index) != text_at(right, index)) return text_at(left, index) - text_at(right, index);
  }
  return (left.length > right.length) - (left.length < right.length);
}

uint64_t text_hash(Text text, uint64_t seed) {
  if (!text.wide) return hash_bytes(text.units, text.length, seed);
  const uint16_t *units = text.units;
  uint16_t all_bits = 0;
  for (uint32_t index = 0; index < text.length; index++) all_bits |= units[index];
  if (all_bits > 0xff) return hash_bytes(units, (size_t)text.length * 2, seed);
  uint8_t small[256];
  uint8_t *narrow = text.length <= sizeof(small) ? small : memory_allocate(text.length);
  for (uint32_t index = 0; index < text.length; index++) narrow[index] = (uint8_t)units[index];
  uint64_t hash = hash_bytes(narrow, text.length, seed);
  if (narrow != small) free(narrow);
  return hash;
}

Text text_copy(Arena *arena, Text text) {
  text.units = arena_copy(arena, text.units, (size_t)text.length << text.wide);
  return text;
}

bool text_to_array_index(Text text, uint32_t *index) {
  if (!text.length || text.length > 10 || (text.length > 1 && text_at(text, 0) == '0')) return false;
  uint64_t value = 0;
  for (uint32_t position = 0; position < text.length; position++) {
    uint32_t digit = text_at(text, position) - (uint32_t)'0';
    if (digit > 9) return false;
    value = value * 10 + digit;
  }
  *index = (uint32_t)value;
  return value < UINT32_MAX;
}

void buffer_append_text(Buffer *buffer, Text text) {
  for (uint32_t index = 0; index < text.length; index++) {
    uint32_t unit = text_at(text, index);
    if ((unit & 0xfc00) == 0xd800 && index + 1 < text.length && (text_at(text, index + 1) & 0xfc00) == 0xdc00)
      unit = 0x10000 + ((unit & 0x3ff) << 10) + (text_at(text, ++index) & 0x3ff);
    buffer_append_code_point(buffer, unit);
  }
}
