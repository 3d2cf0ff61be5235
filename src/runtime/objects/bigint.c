// Making, comparing and converting BigInts.
#include "runtime/objects/bigint_digits.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/number.h"
#include "support/unicode.h"

#include <math.h>

const CellClass bigint_class = {};

Value bigint_throw_too_big(Engine *engine) {
  return throw_range_error(engine, "Maximum BigInt size exceeded");
}

BigInt *bigint_allocate(Engine *engine, uint64_t length) {
  if (length > BIGINT_MAX_DIGITS + 4) {
    bigint_throw_too_big(engine);
    return NULL;
  }
  BigInt *bigint = heap_try_allocate(engine, CELL_BIGINT, sizeof(BigInt) + length * sizeof(uint64_t));
  if (bigint) bigint->length = (uint32_t)length;
  return bigint;
}

Value bigint_finish(Engine *engine, BigInt *bigint, bool negative) {
  while (bigint->length && !bigint->digits[bigint->length - 1]) bigint->length--;
  bigint->negative = negative && bigint->length;
  return bigint->length > BIGINT_MAX_DIGITS ? bigint_throw_too_big(engine) : value_from_cell(bigint);
}

BigInt *bigint_from_uint64(Engine *engine, uint64_t integer) {
  BigInt *bigint = heap_allocate(engine, CELL_BIGINT, sizeof(BigInt) + sizeof(uint64_t));
  bigint->length = integer != 0;
  bigint->digits[0] = integer;
  return bigint;
}

BigInt *bigint_from_int64(Engine *engine, int64_t integer) {
  BigInt *bigint = bigint_from_uint64(engine, integer < 0 ? -(uint64_t)integer : (uint64_t)integer);
  bigint->negative = integer < 0;
  return bigint;
}

// The top 64 bits of a finite magnitude, and the number of bits in its whole part.
static uint64_t split_double(double number, int *bit_length) {
  return (uint64_t)ldexp(frexp(fabs(number), bit_length), 64);
}

BigInt *bigint_from_double(Engine *engine, double number) {
  if (fabs(number) < 0x1p63) return bigint_from_int64(engine, (int64_t)number);
  int bit_length;
  uint64_t top = split_double(number, &bit_length);
  BigInt *bigint = bigint_allocate(engine, (uint64_t)bit_length / 64 + 1);
  bigint_place_bits(bigint, (uint64_t)bit_length - 64, top);
  return value_as_cell(bigint_finish(engine, bigint, number < 0));
}

double bigint_to_double(const BigInt *bigint) {
  uint64_t dropped = MAX(bigint_bit_length(bigint), 64) - 64;
  uint64_t top = bigint_bits_at(bigint, dropped) | bigint_has_bits_below(bigint, dropped);
  double magnitude = dropped ? ldexp((double)top, (int)dropped) : (double)top;
  return bigint->negative ? -magnitude : magnitude;
}

static int compare_magnitude_double(const BigInt *left, double right) {
  if (isinf(right)) return -1;
  int right_bits;
  uint64_t right_top = split_double(right, &right_bits);
  int64_t left_bits = (int64_t)bigint_bit_length(left);
  if (left_bits != right_bits) return left_bits < right_bits ? -1 : 1;
  uint64_t dropped = (uint64_t)MAX(left_bits - 64, 0);
  uint64_t left_top = dropped ? bigint_bits_at(left, dropped) : left->digits[0] << (64 - left_bits);
  if (left_top != right_top) return left_top < right_top ? -1 : 1;
  return bigint_has_bits_below(left, dropped);
}

int bigint_compare_double(const BigInt *left, double right) {
  int left_sign = left->negative ? -1 : left->length != 0;
  int right_sign = (right > 0) - (right < 0);
  if (left_sign != right_sign || !left_sign) return left_sign - right_sign;
  return left_sign * compare_magnitude_double(left, right);
}

// The largest power of the radix that fits in a digit.
static uint64_t radix_chunk(uint32_t radix, uint32_t *exponent) {
  uint64_t power = radix;
  for (*exponent = 1; power <= UINT64_MAX / radix; ++*exponent) power *= radix;
  return power;
}

static Value parse_binary(Engine *engine, Text text, uint32_t bits_each) {
  BigInt *bigint = TRY_OK(bigint_allocate(engine, (uint64_t)text.length * bits_each / 64 + 2));
  for (uint32_t place = 0; place < text.length; place++)
    bigint_place_bits(bigint, (uint64_t)place * bits_each,
                      number_digit_value(text_at(text, text.length - 1 - place)));
  return bigint_finish(engine, bigint, false);
}

static Value parse_decimal(Engine *engine, Text text, bool negative) {
  BigInt *bigint = TRY_OK(bigint_allocate(engine, (uint64_t)(text.length * M_LN10 / M_LN2) / 64 + 1));
  uint32_t used = 0;
  for (uint32_t index = 0; index < text.length;) {
    if (used > 64) TRY_OK(engine_check_stack(engine));
    uint64_t scale = 1;
    uint64_t carry = 0;
    for (; index < text.length && scale <= UINT64_MAX / 10; scale *= 10)
      carry = carry * 10 + number_digit_value(text_at(text, index++));
    for (uint32_t place = 0; place < used; place++) {
      DoubleDigit product = (DoubleDigit)bigint->digits[place] * scale + carry;
      bigint->digits[place] = (uint64_t)product;
      carry = (uint64_t)(product >> 64);
    }
    if (carry) bigint->digits[used++] = carry;
  }
  return bigint_finish(engine, bigint, negative);
}

Value bigint_parse(Engine *engine, Text text) {
  uint32_t start = 0;
  uint32_t end = text.length;
  while (start < end && unicode_is_space(text_at(text, start))) start++;
  while (start < end && unicode_is_space(text_at(text, end - 1))) end--;
  uint16_t first = end - start > 1 ? text_at(text, start) : 0;
  uint16_t prefix = first == '0' && end - start > 2 ? text_at(text, start + 1) | 0x20 : 0;
  uint32_t radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  start += radix != 10 ? 2 : first == '+' || first == '-';
  for (uint32_t index = start; index < end; index++)
    if (number_digit_value(text_at(text, index)) >= radix) return VALUE_UNDEFINED;
  while (start < end && text_at(text, start) == '0') start++;
  text = text_slice(text, start, end);
  return radix == 10 ? parse_decimal(engine, text, first == '-')
                     : parse_binary(engine, text, (uint32_t)__builtin_ctz(radix));
}

static const char numerals[] = "0123456789abcdefghijklmnopqrstuvwxyz";

// Both write backward from `end`, and return where they stopped.
static char *format_binary(char *end, const BigInt *bigint, uint32_t radix) {
  for (uint64_t position = 0; position < bigint_bit_length(bigint);
       position += (uint64_t)__builtin_ctz(radix))
    *--end = numerals[bigint_bits_at(bigint, position) & (radix - 1)];
  return end;
}

static char *format_by_division(Engine *engine, char *end, const BigInt *bigint, uint32_t radix) {
  BigInt *rest = bigint_allocate(engine, bigint->length);
  if (!rest) return NULL;
  uint32_t exponent;
  uint64_t chunk = radix_chunk(radix, &exponent);
  for (const uint64_t *digits = bigint->digits; rest->length; digits = rest->digits) {
    if (rest->length > 64 && !engine_check_stack(engine)) return NULL;
    uint64_t remainder = digits_divide(rest->digits, digits, rest->length, chunk);
    rest->length -= !rest->digits[rest->length - 1];
    for (uint32_t count = 0; count < exponent && (remainder || rest->length); count++, remainder /= radix)
      *--end = numerals[remainder % radix];
  }
  return end;
}

// Long division by a large power of the radix multiplies, where division by a chunk divides at every step.
static char *format_by_halves(Engine *engine, char *end, const BigInt *bigint, uint32_t radix) {
  enum { SHORTEST_HALVED = 48 };
  if (bigint->length < SHORTEST_HALVED) return format_by_division(engine, end, bigint, radix);
  uint32_t count = (uint32_t)((double)bigint_bit_length(bigint) / 2 / log2(radix));
  Value power = operate_binary(engine, OP_Exp, value_from_cell(bigint_from_int64(engine, radix)),
                               value_from_cell(bigint_from_int64(engine, count)));
  if (power == VALUE_EXCEPTION) return NULL;
  Value high = operate_binary(engine, OP_Div, value_from_cell(bigint), power);
  if (high == VALUE_EXCEPTION) return NULL;
  Value whole = operate_binary(engine, OP_Mul, high, power);
  Value low =
      whole == VALUE_EXCEPTION ? whole : operate_binary(engine, OP_Sub, value_from_cell(bigint), whole);
  if (low == VALUE_EXCEPTION) return NULL;
  memset(end - count, '0', count);
  if (!format_by_halves(engine, end, value_as_cell(low), radix)) return NULL;
  // The high half of a negative number is negative, which is no matter: only magnitudes are written.
  return format_by_halves(engine, end - count, value_as_cell(high), radix);
}

String *bigint_to_string(Engine *engine, const BigInt *bigint, int radix) {
  if (!bigint->length) return string_from_unit(engine, '0');
  uint32_t room = (uint32_t)(bigint_bit_length(bigint) / (uint64_t)(31 - __builtin_clz((uint32_t)radix))) + 2;
  void *units;
  String *padded = string_allocate(engine, room, false, &units);
  if (!padded) return NULL;
  char *end = (char *)units + room;
  char *start = radix & (radix - 1) ? format_by_halves(engine, end, bigint, (uint32_t)radix)
                                    : format_binary(end, bigint, (uint32_t)radix);
  if (!start) return NULL;
  if (bigint->negative) *--start = '-';
  return string_slice(engine, padded, (uint32_t)(start - (char *)units), room);
}
