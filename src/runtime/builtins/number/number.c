// Number, and the global functions that parse and classify numbers.
#include "support/number.h"
#include "runtime/builtins/string/string.h"
#include "runtime/objects/bigint.h"

#include <float.h>
#include <math.h>

#define MAX_SAFE_INTEGER (0x1p53 - 1)

static BUILTIN(construct) {
  Value value = arguments.count ? TRY(value_to_numeric(engine, arguments.values[0])) : value_from_int32(0);
  if (value_is(value, CELL_BIGINT)) value = value_from_number(bigint_to_double(value_as_cell(value)));
  if (new_target == VALUE_UNDEFINED) return value;
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_NUMBER_PROTOTYPE));
  return value_from_cell(primitive_wrapper_create(engine, value, prototype));
}

typedef enum NumberClass { CLASS_NAN, CLASS_FINITE, CLASS_INTEGER, CLASS_SAFE_INTEGER } NumberClass;

static bool is_in_class(double number, NumberClass class) {
  if (class == CLASS_NAN) return isnan(number);
  if (class == CLASS_FINITE) return isfinite(number);
  return trunc(number) == number && fabs(number) <= (class == CLASS_INTEGER ? DBL_MAX : MAX_SAFE_INTEGER);
}

static BUILTIN(classify) {
  Value value = argument(arguments, 0);
  return value_from_boolean(value_is_number(value) &&
                            is_in_class(value_as_number(value), builtin_variant(callee)));
}

static BUILTIN(convert_and_classify) {
  double number;
  TRY_OK(value_to_number(engine, argument(arguments, 0), &number));
  return value_from_boolean(is_in_class(number, builtin_variant(callee)));
}

static BUILTIN(parse_float) {
  if (value_is_int32(argument(arguments, 0))) return arguments.values[0];
  uint32_t length;
  return value_from_number(number_parse_prefix(
      text_trim_start(string_text(engine, TRY_OK(string_argument(engine, arguments, 0)))), &length));
}

static double parse_integer(Text text, int32_t radix) {
  uint32_t sign = text.length ? text_at(text, 0) : 0;
  uint32_t start = sign == '+' || sign == '-';
  if ((radix == 0 || radix == 16) && start + 2 <= text.length && text_at(text, start) == '0' &&
      (text_at(text, start + 1) | 0x20) == 'x') {
    start += 2;
    radix = 16;
  }
  if (radix == 0) radix = 10;
  if (radix < 2 || radix > 36) return NAN;
  uint32_t end = start;
  while (end < text.length && number_digit_value(text_at(text, end)) < (uint32_t)radix) end++;
  if (end == start) return NAN;
  double magnitude = number_parse_radix(text_slice(text, start, end), radix);
  return sign == '-' ? -magnitude : magnitude;
}

static BUILTIN(parse_int) {
  Value input = argument(arguments, 0);
  Value radix_value = argument(arguments, 1);
  if (value_is_number(input) && (radix_value == VALUE_UNDEFINED || radix_value == value_from_int32(10))) {
    // In this range a number prints without an exponent.
    double number = value_as_number(input);
    if (fabs(number) >= 1e-6 && fabs(number) < MAX_SAFE_INTEGER) return value_from_number(trunc(number));
  }
  String *string = TRY_OK(string_argument(engine, arguments, 0));
  int32_t radix = 0;
  if (radix_value != VALUE_UNDEFINED) TRY_OK(value_to_int32(engine, radix_value, &radix));
  return value_from_number(parse_integer(text_trim_start(string_text(engine, string)), radix));
}

const IntrinsicSpec parse_float_function_spec = {METHOD("parseFloat", parse_float, 1)};
const IntrinsicSpec parse_int_function_spec = {METHOD("parseInt", parse_int, 2)};
const IntrinsicSpec is_nan_function_spec = {METHOD_VARIANT("isNaN", convert_and_classify, 1, CLASS_NAN)};
const IntrinsicSpec is_finite_function_spec = {
    METHOD_VARIANT("isFinite", convert_and_classify, 1, CLASS_FINITE)};

static const Member members[] = {
    PROTOTYPE_MEMBER(INTRINSIC_NUMBER_PROTOTYPE),
    METHOD_VARIANT("isFinite", classify, 1, CLASS_FINITE),
    METHOD_VARIANT("isInteger", classify, 1, CLASS_INTEGER),
    METHOD_VARIANT("isNaN", classify, 1, CLASS_NAN),
    METHOD_VARIANT("isSafeInteger", classify, 1, CLASS_SAFE_INTEGER),
    INTRINSIC_MEMBER("parseFloat", INTRINSIC_PARSE_FLOAT_FUNCTION, PROPERTY_HIDDEN),
    INTRINSIC_MEMBER("parseInt", INTRINSIC_PARSE_INT_FUNCTION, PROPERTY_HIDDEN),
    NUMBER_CONSTANT("MAX_VALUE", DBL_MAX),
    NUMBER_CONSTANT("MIN_VALUE", DBL_TRUE_MIN),
    NUMBER_CONSTANT("NaN", NAN),
    NUMBER_CONSTANT("NEGATIVE_INFINITY", -INFINITY),
    NUMBER_CONSTANT("POSITIVE_INFINITY", INFINITY),
    NUMBER_CONSTANT("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER),
    NUMBER_CONSTANT("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER),
    NUMBER_CONSTANT("EPSILON", DBL_EPSILON),
    {},
};

const IntrinsicSpec number_constructor_spec = {METHOD("Number", construct, 1), true, .members = members};
