#include "support/number.h"

#include <math.h>

int32_t number_to_int32(double number) {
  if (LIKELY(fabs(number) < 0x1p63)) return (int32_t)(int64_t)number;
  uint64_t bits;
  memcpy(&bits, &number, sizeof(bits));
  // The significand's low bit is worth at least 2^11 here, so the exponent field is shifted out.
  uint32_t shift = ((bits >> 52) & 0x7ff) - 1075;
  uint32_t magnitude = shift < 32 ? (uint32_t)(bits << shift) : 0;
  return (int32_t)(number < 0 ? -magnitude : magnitude);
}

double number_power(double base, double exponent) {
  if (exponent == 2) return base * base;
  return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}
