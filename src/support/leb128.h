// Unsigned numbers in as few bytes as they need, seven bits to a byte, low bits first.
#pragma once

#include "support/base.h"

enum { LEB128_MAX_SIZE = 5 };

// Returns the size.
static inline uint32_t leb128_write(uint8_t *bytes, uint32_t number) {
  uint32_t size = 0;
  for (; number >= 0x80; number >>= 7) bytes[size++] = (uint8_t)(number | 0x80);
  bytes[size++] = (uint8_t)number;
  return size;
}

static inline uint32_t leb128_read(const uint8_t **cursor) {
  uint32_t number = 0;
  for (uint32_t shift = 0;; shift += 7) {
    uint32_t byte = *(*cursor)++;
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80) return number;
  }
}
