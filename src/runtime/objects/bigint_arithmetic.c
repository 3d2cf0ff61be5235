// BigInt's operators. Long multiplications go to libtommath; its division cannot be interrupted.
#include "runtime/objects/bigint_digits.h"
#include "runtime/objects/error.h"

#include <tommath.h>

enum { SHORTEST_FOR_KARATSUBA = 96 };

static int compare_magnitudes(const BigInt *left, const BigInt *right) {
  if (left->length != right->length) return left->length < right->length ? -1 : 1;
  for (uint32_t index = left->length; index--;)
    if (left->digits[index] != right->digits[index])
      return left->digits[index] < right->digits[index] ? -1 : 1;
  return 0;
}

int bigint_compare(const BigInt *left, const BigInt *right) {
  if (left->negative != right->negative) return left->negative ? -1 : 1;
  return left->negative ? compare_magnitudes(right, left) : compare_magnitudes(left, right);
}

static Value add(Engine *engine, const BigInt *left, const BigInt *right, bool right_negative) {
  bool swap = compare_magnitudes(left, right) < 0;
  const BigInt *larger = swap ? right : left;
  const BigInt *smaller = swap ? left : right;
  BigInt *result = TRY_OK(bigint_allocate(engine, larger->length + 1));
  __int128 carry = 0;
  for (uint32_t index = 0; index < larger->length; index++, carry >>= 64) {
    __int128 term = bigint_digit(smaller, index);
    carry += larger->digits[index] + (left->negative == right_negative ? term : -term);
    result->digits[index] = (uint64_t)carry;
  }
  result->digits[larger->length] = (uint64_t)carry;
  return bigint_finish(engine, result, swap ? right_negative : left->negative);
}

// The library's mp_unpack and mp_pack take quadratic time.
static bool magnitude_to_library(const BigInt *bigint, mp_int *number) {
  int count = (int)((bigint_bit_length(bigint) + MP_DIGIT_BIT - 1) / MP_DIGIT_BIT);
  if (mp_init_size(number, count + 1) != MP_OKAY) return false;
  for (int index = 0; index < count; index++)
    number->dp[index] = bigint_bits_at(bigint, (uint64_t)index * MP_DIGIT_BIT) & MP_MASK;
  number->used = count;
  return true;
}

static Value magnitude_from_library(Engine *engine, const mp_int *number, bool negative) {
  BigInt *result = TRY_OK(bigint_allocate(engine, (uint64_t)number->used * MP_DIGIT_BIT / 64 + 2));
  for (int index = 0; index < number->used; index++)
    bigint_place_bits(result, (uint64_t)index * MP_DIGIT_BIT, number->dp[index]);
  return bigint_finish(engine, result, negative);
}

static Value multiply_in_library(Engine *engine, const BigInt *left, const BigInt *right, bool negative) {
  mp_int first = {};
  mp_int second = {};
  bool done = magnitude_to_library(left, &first) && magnitude_to_library(right, &second) &&
              mp_mul(&first, &second, &first) == MP_OKAY;
  Value result = done ? magnitude_from_library(engine, &first, negative)
                      : throw_range_error(engine, "Not enough memory for the BigInt");
  mp_clear_multi(&first, &second, NULL);
  return result;
}

// Adds a multiple of a magnitude to as many digits of `target`, and returns the carry.
static uint64_t add_multiple(uint64_t *target, const BigInt *bigint, uint64_t factor) {
  DoubleDigit carry = 0;
  for (size_t index = 0, length = bigint->length; index < length; index++, carry >>= 64) {
    carry += (DoubleDigit)factor * bigint->digits[index] + target[index];
    target[index] = (uint64_t)carry;
  }
  return (uint64_t)carry;
}

static uint64_t subtract_multiple(uint64_t *target, const BigInt *bigint, uint64_t factor) {
  uint64_t borrow = 0;
  for (size_t index = 0, length = bigint->length; index < length; index++) {
    DoubleDigit product = (DoubleDigit)factor * bigint->digits[index] + borrow;
    borrow =
        (uint64_t)(product >> 64) + __builtin_sub_overflow(target[index], (uint64_t)product, &target[index]);
  }
  return borrow;
}

static Value multiply(Engine *engine, const BigInt *left, const BigInt *right) {
  if (left->length > right->length) return multiply(engine, right, left);
  bool negative = left->negative != right->negative;
  BigInt *result = TRY_OK(bigint_allocate(engine, (uint64_t)left->length + right->length));
  if (left->length >= SHORTEST_FOR_KARATSUBA) return multiply_in_library(engine, left, right, negative);
  for (uint32_t row = 0; row < left->length; row++)
    result->digits[row + right->length] = add_multiple(result->digits + row, right, left->digits[row]);
  return bigint_finish(engine, result, negative);
}

uint64_t digits_divide(uint64_t *quotient, const uint64_t *digits, uint32_t length, uint64_t divisor) {
  uint64_t remainder = 0;
  for (uint32_t index = length; index--;) {
    uint64_t digit = digits[index];
    quotient[index] =
        remainder ? (uint64_t)(((DoubleDigit)remainder << 64 | digit) / divisor) : digit / divisor;
    remainder = digit - quotient[index] * divisor;
  }
  return remainder;
}

// The 128 bits below bit `64 - shift` of `top[0]`.
static DoubleDigit leading_bits(const uint64_t *top, int shift) {
  return ((DoubleDigit)top[0] << 64 | top[-1]) << shift | (DoubleDigit)top[-2] << shift >> 64;
}

// Long division. Each digit is guessed from the leading bits, and is at most two too large (Knuth, 4.3.1).
static Value divide_long(Engine *engine, Opcode opcode, const BigInt *left, const BigInt *right,
                         bool negative) {
  BigInt *quotient = TRY_OK(bigint_allocate(engine, left->length - right->length + 1));
  BigInt *rest = TRY_OK(bigint_allocate(engine, left->length + 1));
  memcpy(rest->digits, left->digits, left->length * sizeof(uint64_t));
  int shift = __builtin_clzll(right->digits[right->length - 1]);
  uint64_t divisor = bigint_bits_at(right, bigint_bit_length(right) - 64);
  for (uint32_t place = quotient->length; place--;) {
    TRY_OK(engine_check_stack(engine));
    uint64_t *top = &rest->digits[place + right->length];
    DoubleDigit dividend = leading_bits(top, shift);
    uint64_t guess = dividend >> 64 >= divisor ? UINT64_MAX : (uint64_t)(dividend / divisor);
    *top -= subtract_multiple(rest->digits + place, right, guess);
    for (; *top; guess--) *top += add_multiple(rest->digits + place, right, 1);
    quotient->digits[place] = guess;
  }
  return bigint_finish(engine, opcode == OP_Div ? quotient : rest, negative);
}

static Value divide(Engine *engine, Opcode opcode, const BigInt *left, const BigInt *right) {
  if (!right->length) return throw_range_error(engine, "Division by zero");
  if (compare_magnitudes(left, right) < 0)
    return value_from_cell(opcode == OP_Div ? bigint_from_uint64(engine, 0) : left);
  bool negative = opcode == OP_Div ? left->negative != right->negative : left->negative;
  if (right->length > 1) return divide_long(engine, opcode, left, right, negative);
  BigInt *result = TRY_OK(bigint_allocate(engine, left->length));
  uint64_t remainder = digits_divide(result->digits, left->digits, left->length, right->digits[0]);
  if (opcode == OP_Mod) {
    result->digits[0] = remainder;
    result->length = 1;
  }
  return bigint_finish(engine, result, negative);
}

// A magnitude as a count of bits, stopping well past the limit.
static uint64_t saturated(const BigInt *bigint) {
  return bigint->length > 1 ? UINT32_MAX : MIN(bigint_digit(bigint, 0), UINT32_MAX);
}

static Value exponentiate(Engine *engine, const BigInt *base, const BigInt *exponent) {
  if (exponent->negative) return throw_range_error(engine, "Exponent must be non-negative");
  if (!exponent->length) return value_from_cell(bigint_from_uint64(engine, 1));
  uint64_t base_bits = bigint_bit_length(base);
  if (base_bits <= 1) return exponent->digits[0] & 1 ? value_from_cell(base) : multiply(engine, base, base);
  if ((base_bits - 1) * saturated(exponent) >= BIGINT_MAX_BITS) return bigint_throw_too_big(engine);
  Value result = value_from_cell(base);
  for (uint64_t bit = bigint_bit_length(exponent) - 1; bit--;) {
    TRY_OK(engine_check_stack(engine));
    result = TRY(multiply(engine, value_as_cell(result), value_as_cell(result)));
    if (exponent->digits[0] >> bit & 1) result = TRY(multiply(engine, value_as_cell(result), base));
  }
  return result;
}

static Value shift_left(Engine *engine, const BigInt *bigint, uint64_t count) {
  if (!bigint->length) return value_from_cell(bigint);
  BigInt *result = TRY_OK(bigint_allocate(engine, bigint->length + count / 64 + 1));
  for (uint64_t index = 0; index < bigint->length; index++)
    bigint_place_bits(result, index * 64 + count, bigint->digits[index]);
  return bigint_finish(engine, result, bigint->negative);
}

static Value shift_right(Engine *engine, const BigInt *bigint, uint64_t count) {
  BigInt *result = TRY_OK(bigint_allocate(engine, bigint->length - MIN(count / 64, bigint->length) + 1));
  bool carry = bigint->negative && bigint_has_bits_below(bigint, count); // Rounds toward minus infinity.
  for (uint64_t index = 0; index < result->length; index++)
    carry = __builtin_add_overflow(bigint_bits_at(bigint, index * 64 + count), carry, &result->digits[index]);
  return bigint_finish(engine, result, bigint->negative);
}

// Turns successive digits between a magnitude and two's complement.
typedef struct Complement {
  bool negative;
  bool past_zeros;
} Complement;

static uint64_t complement_next(Complement *state, uint64_t digit) {
  if (!state->negative) return digit;
  uint64_t result = state->past_zeros ? ~digit : -digit;
  state->past_zeros |= digit != 0;
  return result;
}

static uint64_t combine_bits(Opcode opcode, uint64_t left, uint64_t right) {
  return opcode == OP_BitwiseAnd ? left & right : opcode == OP_BitwiseOr ? left | right : left ^ right;
}

static Value bitwise(Engine *engine, Opcode opcode, const BigInt *left, const BigInt *right) {
  BigInt *result = TRY_OK(bigint_allocate(engine, MAX(left->length, right->length) + 1));
  Complement first = {left->negative};
  Complement second = {right->negative};
  Complement third = {combine_bits(opcode, left->negative, right->negative)};
  for (uint32_t index = 0; index < result->length; index++)
    result->digits[index] =
        complement_next(&third, combine_bits(opcode, complement_next(&first, bigint_digit(left, index)),
                                             complement_next(&second, bigint_digit(right, index))));
  return bigint_finish(engine, result, third.negative);
}

Value bigint_truncate(Engine *engine, const BigInt *bigint, uint64_t bits, bool is_signed) {
  if (!bits) return value_from_cell(bigint_from_uint64(engine, 0));
  if (bigint_bit_length(bigint) < bits && (is_signed || !bigint->negative)) return value_from_cell(bigint);
  BigInt *result = TRY_OK(bigint_allocate(engine, (bits + 63) / 64));
  Complement source = {bigint->negative};
  for (uint32_t index = 0; index < result->length; index++)
    result->digits[index] = complement_next(&source, bigint_digit(bigint, index));
  Complement target = {is_signed && (bigint_bits_at(result, bits - 1) & 1)};
  for (uint32_t index = 0; index < result->length; index++)
    result->digits[index] = complement_next(&target, result->digits[index]);
  result->digits[result->length - 1] &= UINT64_MAX >> (-bits % 64);
  return bigint_finish(engine, result, target.negative);
}

static NEVER_INLINE Value operate_on_digits(Engine *engine, Opcode opcode, const BigInt *left,
                                            const BigInt *right) {
  switch (opcode) {
  case OP_Add: return add(engine, left, right, right->negative);
  case OP_Sub: return add(engine, left, right, !right->negative);
  case OP_Mul: return multiply(engine, left, right);
  case OP_Div:
  case OP_Mod: return divide(engine, opcode, left, right);
  case OP_Exp: return exponentiate(engine, left, right);
  case OP_ShiftLeft:
  case OP_ShiftRight:
    return ((opcode == OP_ShiftLeft) != right->negative ? shift_left : shift_right)(engine, left,
                                                                                    saturated(right));
  case OP_ShiftRightLogical:
    return throw_type_error(engine, "BigInts have no unsigned right shift, use >> instead");
  default: return bitwise(engine, opcode, left, right);
  }
}

static NEVER_INLINE Value from_double_digit(Engine *engine, DoubleDigit magnitude) {
  BigInt *result = heap_allocate(engine, CELL_BIGINT, sizeof(BigInt) + sizeof(magnitude));
  result->digits[0] = (uint64_t)magnitude;
  result->digits[1] = (uint64_t)(magnitude >> 64);
  result->length = result->digits[1] ? 2 : magnitude != 0;
  return value_from_cell(result);
}

static bool fits_double_digit(const BigInt *bigint) {
  return bigint->length <= 2 && !bigint->negative;
}

static DoubleDigit as_double_digit(const BigInt *bigint) {
  return (DoubleDigit)bigint_digit(bigint, 1) << 64 | bigint_digit(bigint, 0);
}

// Most BigInts are unsigned machine words, or products of two that are about to be reduced.
Value bigint_operate(Engine *engine, Opcode opcode, const BigInt *left, const BigInt *right) {
  if (!fits_double_digit(left) || right->length > 1 || right->negative)
    return operate_on_digits(engine, opcode, left, right);
  DoubleDigit first = as_double_digit(left);
  uint64_t second = bigint_digit(right, 0);
  bool is_word = left->length <= 1;
  if (opcode == OP_BitwiseXor) return from_double_digit(engine, first ^ second);
  if (opcode == OP_BitwiseAnd) return from_double_digit(engine, first & second);
  if (opcode == OP_BitwiseOr) return from_double_digit(engine, first | second);
  if (opcode == OP_Add && is_word) return from_double_digit(engine, first + second);
  if (opcode == OP_Sub && first >= second) return from_double_digit(engine, first - second);
  if (opcode == OP_Mul && is_word) return from_double_digit(engine, first * second);
  if (opcode == OP_ShiftLeft && is_word && second <= 64) return from_double_digit(engine, first << second);
  if (opcode == OP_ShiftRight && second < 128) return from_double_digit(engine, first >> second);
  return operate_on_digits(engine, opcode, left, right);
}
