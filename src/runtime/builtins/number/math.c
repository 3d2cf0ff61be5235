#include "runtime/builtins/number/math.h"
#include "runtime/objects/convert.h"
#include "support/number.h"

#include <math.h>
#include <sys/random.h>

ALWAYS_INLINE bool number_argument(Engine *engine, Arguments arguments, size_t index, double *number) {
  Value value = argument(arguments, index);
  if (UNLIKELY(!value_is_number(value))) return value_to_number(engine, value, number);
  *number = value_as_number(value);
  return true;
}

double math_round(double number) {
  double above = ceil(number);
  return above - 0.5 > number ? above - 1 : above;
}

static double sign(double number) {
  return number > 0 ? 1 : number < 0 ? -1 : number;
}
static double round_to_float(double number) {
  return (float)number;
}
static double round_to_half(double number) {
  return (double)(_Float16)number;
}
static double leading_zeros(double number) {
  return __builtin_clzg((uint32_t)number_to_int32(number), 32);
}

// The C library's cbrt is inexact even for some perfect cubes, so one step of Newton's method follows it.
static double cube_root(double number) {
  if (number == 0 || !isfinite(number)) return number;
  long double root = cbrt(number);
  return (double)(root - (root * root * root - number) / (3 * root * root));
}

// clang-format off
#define UNARY_FUNCTIONS(X) \
  X(abs, fabs) X(acos, acos) X(acosh, acosh) X(asin, asin) X(asinh, asinh) X(atan, atan) X(atanh, atanh) \
  X(cbrt, cube_root) X(ceil, ceil) X(clz32, leading_zeros) X(cos, cos) X(cosh, cosh) X(exp, exp) \
  X(expm1, expm1) X(f16round, round_to_half) X(floor, floor) X(fround, round_to_float) X(log, log) \
  X(log10, log10) X(log1p, log1p) X(log2, log2) X(round, math_round) X(sign, sign) X(sin, sin) \
  X(sinh, sinh) X(sqrt, sqrt) X(tan, tan) X(tanh, tanh) X(trunc, trunc)
// clang-format on

#define DEFINE_UNARY(name, function)                        \
  static BUILTIN(call_##name) {                             \
    double number;                                          \
    TRY_OK(number_argument(engine, arguments, 0, &number)); \
    return value_from_number(function(number));             \
  }

UNARY_FUNCTIONS(DEFINE_UNARY)

static double multiply_int32(double left, double right) {
  return (int32_t)((uint32_t)number_to_int32(left) * (uint32_t)number_to_int32(right));
}

#define DEFINE_BINARY(name, function)                                                                      \
  static BUILTIN(call_##name) {                                                                            \
    double left;                                                                                           \
    double right;                                                                                          \
    TRY_OK(number_argument(engine, arguments, 0, &left) && number_argument(engine, arguments, 1, &right)); \
    return value_from_number(function(left, right));                                                       \
  }

DEFINE_BINARY(atan2, atan2)
DEFINE_BINARY(imul, multiply_int32)
DEFINE_BINARY(pow, number_power)

ALWAYS_INLINE Value extreme(Engine *engine, Arguments arguments, bool greatest) {
  if (arguments.count == 2 && value_is_int32(arguments.values[0] & arguments.values[1]))
    return arguments
        .values[(value_as_int32(arguments.values[0]) < value_as_int32(arguments.values[1])) == greatest];
  double result = greatest ? -INFINITY : INFINITY;
  for (size_t i = 0; i < arguments.count; i++) {
    double number;
    TRY_OK(number_argument(engine, arguments, i, &number));
    bool beats = greatest ? number > result : number < result;
    if (beats || isnan(number) || (number == result && !signbit(number) == greatest)) result = number;
  }
  return value_from_number(result);
}

static BUILTIN(call_max) {
  return extreme(engine, arguments, true);
}
static BUILTIN(call_min) {
  return extreme(engine, arguments, false);
}

static BUILTIN(call_hypot) {
  long double sum = 0; // Its range holds the square of any double.
  bool infinite = false;
  for (size_t i = 0; i < arguments.count; i++) {
    double number;
    TRY_OK(number_argument(engine, arguments, i, &number));
    infinite |= isinf(number) != 0;
    sum += (long double)number * number;
  }
  return value_from_number(infinite ? INFINITY : (double)sqrtl(sum));
}

typedef struct RandomState {
  Record record;
  uint64_t counter; // 0 until it is seeded.
} RandomState;

double math_random(Engine *engine) {
  static const RecordType type = {"Math state"};
  RandomState *state = engine_part(engine, PART_MATH, &type, sizeof(RandomState));
  if (UNLIKELY(!state->counter) && getentropy(&state->counter, sizeof(state->counter)))
    state->counter = (uintptr_t)state;
  // SplitMix64.
  uint64_t bits = state->counter += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static BUILTIN(call_random) {
  return value_from_double(math_random(engine));
}

#define UNARY_MEMBER(name, function) METHOD(#name, call_##name, 1),

static const Member members[] = {
    UNARY_FUNCTIONS(UNARY_MEMBER) //
    METHOD("atan2", call_atan2, 2),
    METHOD("hypot", call_hypot, 2),
    METHOD("imul", call_imul, 2),
    METHOD("max", call_max, 2),
    METHOD("min", call_min, 2),
    METHOD("pow", call_pow, 2),
    METHOD("random", call_random, 0),
    METHOD("sumPrecise", math_sum_precise, 1),
    NUMBER_CONSTANT("E", M_E),
    NUMBER_CONSTANT("LN10", M_LN10),
    NUMBER_CONSTANT("LN2", M_LN2),
    NUMBER_CONSTANT("LOG10E", M_LOG10E),
    NUMBER_CONSTANT("LOG2E", M_LOG2E),
    NUMBER_CONSTANT("PI", M_PI),
    NUMBER_CONSTANT("SQRT1_2", M_SQRT1_2),
    NUMBER_CONSTANT("SQRT2", M_SQRT2),
    TO_STRING_TAG("Math"),
    {},
};

const IntrinsicSpec math_spec = {.members = members};
