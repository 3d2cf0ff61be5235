// BigInts: a sign and a magnitude in 64-bit digits, lowest first, with no leading zero digit.
#pragma once

#include "bytecode/opcode.h"
#include "runtime/objects/string.h"

enum { BIGINT_MAX_BITS = 1 << 24 };

struct BigInt {
  Cell cell;
  uint32_t length; // 0 for zero, which is never negative.
  bool negative;
  uint64_t digits[];
};

BigInt *bigint_from_int64(Engine *engine, int64_t integer);
BigInt *bigint_from_uint64(Engine *engine, uint64_t integer);
// For a finite, whole number.
BigInt *bigint_from_double(Engine *engine, double number);
// StringToBigInt, which also reads literals: undefined for malformed text, or an exception if it is too
// large.
Value bigint_parse(Engine *engine, Text text);
String *bigint_to_string(Engine *engine, const BigInt *bigint, int radix);
double bigint_to_double(const BigInt *bigint);

// Modulo 2^64. Cast the result for BigInt64.
static inline uint64_t bigint_to_uint64(const BigInt *bigint) {
  uint64_t low = bigint->length ? bigint->digits[0] : 0;
  return bigint->negative ? -low : low;
}

// Negative, zero or positive. The number must not be NaN.
int bigint_compare(const BigInt *left, const BigInt *right);
int bigint_compare_double(const BigInt *left, double right);

// `opcode` is one of Add to ShiftRightLogical.
Value bigint_operate(Engine *engine, Opcode opcode, const BigInt *left, const BigInt *right);
// BigInt.asIntN and BigInt.asUintN.
Value bigint_truncate(Engine *engine, const BigInt *bigint, uint64_t bits, bool is_signed);
