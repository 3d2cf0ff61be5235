#include "support/number.h"
#include "support/unicode.h"

#include <locale.h>
#include <math.h>

static double parse_with_libc(Text literal) {
  char small[64];
  char *copy = literal.length < sizeof(small) ? small : memory_allocate(literal.length + 1);
  for (uint32_t i = 0; i < literal.length; i++) copy[i] = (char)text_at(literal, i);
  copy[literal.length] = 0;
  locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  double result = strtod_l(copy, NULL, locale);
  freelocale(locale);
  if (copy != small) free(copy);
  return result;
}

static uint32_t unit_or_zero(Text text, uint32_t index) {
  return index < text.length ? text_at(text, index) : 0;
}

// Appends the digits at `index` to `value`, which stops growing once it is past 2^53. Returns their end.
static uint32_t scan_digits(Text text, uint32_t index, uint64_t *value) {
  for (uint32_t digit; (digit = unit_or_zero(text, index) - '0') < 10; index++)
    if (*value <= 1ULL << 53) *value = *value * 10 + digit;
  return index;
}

static uint32_t scan_exponent(Text text, uint32_t index, int64_t *exponent) {
  if ((unit_or_zero(text, index) | 0x20) != 'e') return index;
  uint32_t sign = unit_or_zero(text, index + 1);
  uint32_t start = index + 1 + (sign == '+' || sign == '-');
  uint64_t value = 0;
  uint32_t end = scan_digits(text, start, &value);
  *exponent += sign == '-' ? -(int64_t)value : (int64_t)value;
  return end == start ? index : end;
}

static double parse_unsigned(Text text, uint32_t *length) {
  static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  uint64_t significand = 0;
  int64_t exponent = 0;
  uint32_t point = scan_digits(text, 0, &significand);
  uint32_t end = point;
  if (unit_or_zero(text, point) == '.') {
    end = scan_digits(text, point + 1, &significand);
    exponent = -(int64_t)(end - point - 1);
  }
  if (point == 0 && exponent == 0) {
    bool infinite = text.length >= 8 && text_equals(text_slice(text, 0, 8), TEXT("Infinity"));
    *length = infinite ? 8 : 0;
    return infinite ? INFINITY : NAN;
  }
  *length = scan_exponent(text, end, &exponent);
  // With both operands exact, the one rounding is the right one.
  if (significand > 1ULL << 53 || exponent < -22 || exponent > 22)
    return parse_with_libc(text_slice(text, 0, *length));
  return exponent < 0 ? (double)significand / exact_powers[-exponent]
                      : (double)significand * exact_powers[exponent];
}

double number_parse_prefix(Text text, uint32_t *length) {
  uint32_t sign = unit_or_zero(text, 0);
  uint32_t start = sign == '+' || sign == '-';
  double magnitude = parse_unsigned(text_slice(text, start, text.length), length);
  if (*length == 0) return NAN;
  *length += start;
  return sign == '-' ? -magnitude : magnitude;
}

double number_parse_decimal(const char *digits, size_t length) {
  uint32_t used;
  return parse_unsigned((Text){digits, (uint32_t)length, false}, &used);
}

double number_parse_radix(Text digits, int radix) {
  uint32_t index = 0;
  if (radix == 10) return parse_unsigned(digits, &index);
  uint64_t leading = 0;
  for (; index < digits.length && leading < 1ULL << 58; index++)
    leading = leading * radix + number_digit_value(text_at(digits, index));
  if (radix & (radix - 1)) {
    long double result = leading;
    for (; index < digits.length && result < 0x1p1024L; index++)
      result = result * radix + number_digit_value(text_at(digits, index));
    return (double)result;
  }
  // The remaining digits can only break a tie.
  int shift = (int)MIN(digits.length - index, 1024) * __builtin_ctz(radix);
  for (; index < digits.length; index++) leading |= text_at(digits, index) != '0';
  return shift ? ldexp((double)leading, shift) : (double)leading;
}

static int radix_of_prefix(Text text) {
  if (text.length < 3 || text_at(text, 0) != '0') return 10;
  uint32_t letter = text_at(text, 1) | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

double number_parse(Text text) {
  text = text_trim_end(text_trim_start(text));
  if (text.length == 0) return 0;
  int radix = radix_of_prefix(text);
  if (radix == 10) {
    uint32_t length;
    double result = number_parse_prefix(text, &length);
    return length == text.length ? result : NAN;
  }
  for (uint32_t i = 2; i < text.length; i++)
    if (number_digit_value(text_at(text, i)) >= (uint32_t)radix) return NAN;
  return number_parse_radix(text_slice(text, 2, text.length), radix);
}
