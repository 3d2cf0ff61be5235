// What the BigInt files share.
#pragma once

#include "runtime/objects/bigint.h"

typedef unsigned __int128 DoubleDigit;

enum { BIGINT_MAX_DIGITS = BIGINT_MAX_BITS / 64 };

// Zeroed digits, with a few to spare beyond the limit, which bigint_finish enforces. Both may throw.
BigInt *bigint_allocate(Engine *engine, uint64_t length);
// Drops leading zero digits and sets the sign.
Value bigint_finish(Engine *engine, BigInt *bigint, bool negative);
Value bigint_throw_too_big(Engine *engine);
// Returns the remainder. `quotient` may be `digits`.
uint64_t digits_divide(uint64_t *quotient, const uint64_t *digits, uint32_t length, uint64_t divisor);

static inline uint64_t bigint_digit(const BigInt *bigint, uint64_t index) {
  return index < bigint->length ? bigint->digits[index] : 0;
}

static inline uint64_t bigint_bit_length(const BigInt *bigint) {
  if (!bigint->length) return 0;
  return (uint64_t)bigint->length * 64 - (uint64_t)__builtin_clzll(bigint->digits[bigint->length - 1]);
}

// The 64 bits of the magnitude from `position` up.
static inline uint64_t bigint_bits_at(const BigInt *bigint, uint64_t position) {
  DoubleDigit pair =
      (DoubleDigit)bigint_digit(bigint, position / 64 + 1) << 64 | bigint_digit(bigint, position / 64);
  return (uint64_t)(pair >> (position % 64));
}

// Sets bits that are still zero. There must be a digit above the one that holds `position`.
static inline void bigint_place_bits(BigInt *bigint, uint64_t position, uint64_t bits) {
  DoubleDigit pair = (DoubleDigit)bits << (position % 64);
  bigint->digits[position / 64] |= (uint64_t)pair;
  bigint->digits[position / 64 + 1] |= (uint64_t)(pair >> 64);
}

static inline bool bigint_has_bits_below(const BigInt *bigint, uint64_t position) {
  for (uint64_t index = 0; index < MIN(position / 64, bigint->length); index++)
    if (bigint->digits[index]) return true;
  return bigint_digit(bigint, position / 64) & ((UINT64_C(1) << (position % 64)) - 1);
}
