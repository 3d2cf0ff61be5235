// Shortest round-trip digits by the method of Raffaello Giulietti's paper, "The Schubfach way to render
// doubles": scale the rounding interval by a power of ten until it holds at most one multiple of ten and at
// least one integer, then pick among those.
#include "support/number.h"

#include <math.h>

// The leading 128 bits of a power of ten, rounded up.
typedef struct PowerOfTen {
  uint64_t high;
  uint64_t low;
} PowerOfTen;

enum { LEAST_POWER = -292 };

static const PowerOfTen powers_of_ten[] = {
#include "support/generated/powers_of_ten.inc"
};

// The product's top 64 bits, made odd if it is inexact so that comparisons with even numbers stay exact.
static uint64_t scale(PowerOfTen power, uint64_t factor) {
  unsigned __int128 product =
      (unsigned __int128)power.high * factor + (((unsigned __int128)power.low * factor) >> 64);
  return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

// The number is about the result times ten to the `*exponent`.
static uint64_t shortest_decimal(double number, int *exponent) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof(bits));
  uint64_t fraction = bits & ((1ULL << 52) - 1);
  int biased = (int)(bits >> 52);
  uint64_t significand = biased ? fraction | 1ULL << 52 : fraction;
  int binary_exponent = MAX(biased, 1) - 1075;
  bool lopsided = fraction == 0 && biased > 1; // The double below is half as far as the one above.

  // Fixed-point forms of log10(2), log10(4/3) and log2(10).
  *exponent = (binary_exponent * 1262611 - (lopsided ? 524031 : 0)) >> 22;
  int shift = binary_exponent + ((-*exponent * 1741647) >> 19) + 1;
  PowerOfTen power = powers_of_ten[-*exponent - LEAST_POWER];

  // In quarters. The interval's ends read back as this number only if it is even.
  uint64_t middle = scale(power, 4 * significand << shift);
  uint64_t least = scale(power, (4 * significand - 2 + lopsided) << shift) + (significand & 1);
  uint64_t most = scale(power, (4 * significand + 2) << shift) - (significand & 1);

  uint64_t below = middle / 4;
  uint64_t round_below = below / 10 * 10;
  if (below >= 10) {
    if (least <= 4 * round_below) return round_below;
    if (4 * (round_below + 10) <= most) return round_below + 10;
  }
  if (4 * below < least) return below + 1;
  if (4 * (below + 1) > most) return below;
  return below + (middle + (below & 1) > 4 * below + 2);
}

// One decimal digit in each byte, the first in the lowest. Each step halves all the lanes at once, dividing
// by a multiplication and a shift.
static uint64_t eight_digits(uint32_t integer) {
  uint64_t fours = integer / 10000 | (uint64_t)(integer % 10000) << 32;
  uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
  uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
  uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
  return tens | (pairs - tens * 10) << 8;
}

uint32_t number_format_integer(uint64_t integer, char *text) {
  enum { GROUP = 100000000 };
  uint32_t leading = integer < GROUP ? 0 : number_format_integer(integer / GROUP, text);
  uint64_t digits = eight_digits(integer % GROUP);
  uint32_t zeros = leading ? 0 : (uint32_t)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
  digits = (digits | 0x3030303030303030) >> zeros * 8;
  memcpy(text + leading, &digits, sizeof(digits));
  return leading + 8 - zeros;
}

uint32_t number_shortest_digits(double number, char digits[NUMBER_TEXT_CAPACITY], int *point) {
  uint64_t decimal = shortest_decimal(number, point);
  for (; decimal % 10000 == 0; decimal /= 10000) *point += 4;
  for (; decimal % 10 == 0; decimal /= 10) *point += 1;
  uint32_t count = number_format_integer(decimal, digits);
  *point += (int)count;
  return count;
}

static char *format_positive(double number, char *text) {
  if (number < 0x1p53 && (double)(int64_t)number == number)
    return text + number_format_integer((int64_t)number, text);
  if (!isfinite(number)) return stpcpy(text, isnan(number) ? "NaN" : "Infinity");
  char digits[NUMBER_TEXT_CAPACITY];
  int point;
  int count = (int)number_shortest_digits(number, digits, &point);
  if (point > -6 && point <= 0) return mempcpy(mempcpy(text, "0.00000", 2 - point), digits, count);
  bool exponential = point <= 0 || point > 21;
  int whole = exponential ? 1 : point;
  if (count < whole) memset(digits + count, '0', whole - count);
  text = mempcpy(text, digits, whole);
  if (count > whole) {
    *text++ = '.';
    text = mempcpy(text, digits + whole, count - whole);
  }
  if (!exponential) return text;
  text = stpcpy(text, point > 0 ? "e+" : "e-");
  return text + number_format_integer(abs(point - 1), text);
}

uint32_t number_format(double number, char text[NUMBER_TEXT_CAPACITY]) {
  text[0] = '-';
  char *end = format_positive(fabs(number), text + (number < 0));
  *end = 0;
  return (uint32_t)(end - text);
}
