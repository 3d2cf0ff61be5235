// Number.prototype: the ways to print a number.
#include "runtime/builtins/string/string.h"
#include "support/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

// No double has more significant decimal digits than EXACT_DIGITS, nor more binary ones than 1074 after its
// point and 1024 before.
enum { EXACT_DIGITS = 767, MAX_PRECISION = 100, TEXT_CAPACITY = 1200 };

// 0.DIGITS times ten to the `point`. Digits past `count` are zeros.
typedef struct Decimal {
  char digits[EXACT_DIGITS + 16];
  int count;
  int point;
} Decimal;

static void shortest_decimal(double magnitude, Decimal *decimal) {
  decimal->point = 1;
  decimal->count = magnitude ? (int)number_shortest_digits(magnitude, decimal->digits, &decimal->point) : 0;
}

static void exact_decimal(double magnitude, Decimal *decimal) {
  // Each bit after the binary point adds one digit.
  int precision = MIN(EXACT_DIGITS - 1, decimal->point + MAX(DBL_MANT_DIG - ilogb(magnitude), 1));
  char text[sizeof(decimal->digits)];
  snprintf(text, sizeof(text), "%.*e", precision, magnitude);
  const char *cursor = text;
  for (decimal->count = 0; *cursor != 'e'; cursor++)
    if (number_digit_value(*cursor) < 10) decimal->digits[decimal->count++] = *cursor;
  decimal->point = (int)strtol(cursor + 1, NULL, 10) + 1;
}

// Keeps `count` digits, with a half rounding up.
static void round_decimal(Decimal *decimal, int count) {
  if (count >= decimal->count) return;
  bool up = count >= 0 && decimal->digits[count] >= '5';
  decimal->count = MAX(count, 0);
  if (!up) return;
  while (decimal->count && decimal->digits[decimal->count - 1] == '9') decimal->count--;
  if (decimal->count) {
    decimal->digits[decimal->count - 1]++;
    return;
  }
  decimal->digits[decimal->count++] = '1';
  decimal->point++;
}

// Makes a final 5 a 4 if the number is just below its shortest digits. False where doubles cannot tell.
static bool settle_tie(double magnitude, Decimal *decimal) {
  int places = decimal->count - decimal->point;
  if (decimal->count > DBL_DIG || places < 0 || places > DBL_DIG) return false;
  double scale = 1;
  while (places--) scale *= 10;
  if (fma(magnitude, scale, -number_parse_decimal(decimal->digits, decimal->count)) < 0)
    decimal->digits[decimal->count - 1] = '4';
  return true;
}

// Rounds to `count` digits in all, or else after the point. The shortest digits round as the exact ones do,
// unless they end at a tie or too many are wanted.
static void make_decimal(double number, int count, bool after_point, Decimal *decimal) {
  double magnitude = fabs(number);
  shortest_decimal(magnitude, decimal);
  if (magnitude == 0) return;
  int wanted = count + (after_point ? decimal->point : 0);
  bool ends_at_tie = wanted == decimal->count - 1 && decimal->digits[wanted] == '5';
  if ((ends_at_tie && !settle_tie(magnitude, decimal)) || wanted > DBL_DIG || magnitude < DBL_MIN)
    exact_decimal(magnitude, decimal);
  round_decimal(decimal, count + (after_point ? decimal->point : 0));
}

static char digit_at(const Decimal *decimal, int index) {
  return index >= 0 && index < decimal->count ? decimal->digits[index] : (char)'0';
}

// Writes the digits before the one numbered `point`, and `fraction` more.
static char *write_digits(char *text, const Decimal *decimal, int point, int fraction, bool grouped) {
  for (int i = MIN(point - 1, 0); i < point + fraction; i++) {
    if (i == point)
      *text++ = '.';
    else if (grouped && i > 0 && i < point && (point - i) % 3 == 0)
      *text++ = ',';
    *text++ = digit_at(decimal, i);
  }
  return text;
}

static Value make_string(Engine *engine, const char *start, const char *end) {
  return value_from_cell(string_from_text(engine, (Text){start, (uint32_t)(end - start)}));
}

static Value format(Engine *engine, bool negative, const Decimal *decimal, int fraction, bool exponential) {
  char text[TEXT_CAPACITY];
  text[0] = '-';
  char *end = write_digits(text + negative, decimal, exponential ? 1 : decimal->point, fraction, false);
  if (exponential) {
    end = stpcpy(end, decimal->point > 0 ? "e+" : "e-");
    end += number_format_integer(abs(decimal->point - 1), end);
  }
  return make_string(engine, text, end);
}

static BUILTIN(value_of) {
  Value value = value_is(receiver, CELL_PRIMITIVE_WRAPPER)
                    ? ((PrimitiveWrapper *)value_as_cell(receiver))->value
                    : receiver;
  if (value_is_number(value)) return value;
  return throw_type_error(engine, "Number.prototype.%s requires that 'this' be a Number",
                          ((const Member *)callee->info)->name);
}

#define RECEIVER_NUMBER() value_as_number(TRY(value_of(engine, callee, receiver, arguments, new_target)))

static BUILTIN(to_fixed) {
  double number = RECEIVER_NUMBER();
  int64_t fraction;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &fraction));
  if (fraction < 0 || fraction > MAX_PRECISION)
    return throw_range_error(engine, "toFixed() digits argument must be between 0 and 100");
  if (!(fabs(number) < 1e21)) return value_from_cell(string_from_number(engine, number));
  Decimal decimal;
  make_decimal(number, (int)fraction, true, &decimal);
  return format(engine, number < 0, &decimal, (int)fraction, false);
}

static BUILTIN(to_exponential) {
  double number = RECEIVER_NUMBER();
  int64_t fraction;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &fraction));
  if (!isfinite(number)) return value_from_cell(string_from_number(engine, number));
  if (fraction < 0 || fraction > MAX_PRECISION)
    return throw_range_error(engine, "toExponential() argument must be between 0 and 100");
  Decimal decimal;
  if (argument(arguments, 0) == VALUE_UNDEFINED) {
    shortest_decimal(fabs(number), &decimal);
    fraction = MAX(decimal.count - 1, 0);
  } else {
    make_decimal(number, (int)fraction + 1, false, &decimal);
  }
  return format(engine, number < 0, &decimal, (int)fraction, true);
}

static BUILTIN(to_precision) {
  double number = RECEIVER_NUMBER();
  int64_t count;
  TRY_OK(string_integer_argument(engine, arguments, 0, 0, &count));
  if (!isfinite(number) || argument(arguments, 0) == VALUE_UNDEFINED)
    return value_from_cell(string_from_number(engine, number));
  if (count < 1 || count > MAX_PRECISION)
    return throw_range_error(engine, "toPrecision() argument must be between 1 and 100");
  Decimal decimal;
  make_decimal(number, (int)count, false, &decimal);
  bool exponential = decimal.point < -5 || decimal.point > count;
  return format(engine, number < 0, &decimal, (int)count - (exponential ? 1 : decimal.point), exponential);
}

// As in the en-US locale with its default options.
static BUILTIN(to_locale_string) {
  double number = RECEIVER_NUMBER();
  if (isnan(number)) return value_from_cell(string_from_number(engine, number));
  if (isinf(number))
    return value_from_cell(
        string_from_text(engine, number < 0 ? (Text){u"-∞", 2, true} : (Text){u"∞", 1, true}));
  Decimal decimal;
  shortest_decimal(fabs(number), &decimal);
  int fraction = 3;
  round_decimal(&decimal, decimal.point + fraction);
  while (fraction && digit_at(&decimal, decimal.point + fraction - 1) == '0') fraction--;
  char text[TEXT_CAPACITY];
  text[0] = '-';
  return make_string(engine, text,
                     write_digits(text + (signbit(number) != 0), &decimal, decimal.point, fraction, true));
}

static const char radix_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

// Writes leftwards from `end`. Digits that a double is too coarse to hold are zeros.
static char *write_whole(char *end, double whole, uint32_t radix) {
  for (; whole >= 0x1p64; whole /= radix) *--end = '0';
  uint64_t integer = (uint64_t)whole;
  bool by_shifts = !(radix & (radix - 1));
  do {
    uint64_t quotient = by_shifts ? integer >> __builtin_ctz(radix) : integer / radix;
    *--end = radix_digits[integer - quotient * radix];
    integer = quotient;
  } while (integer);
  return end;
}

// Writes digits until they tell the number from its neighbours. Rounding up may carry into `*whole`.
static char *write_fraction(char *point, double magnitude, double *whole, uint32_t radix) {
  double rest = magnitude - *whole;
  double tolerance = fmax((nextafter(magnitude, INFINITY) - magnitude) / 2, DBL_TRUE_MIN);
  char *end = point;
  *end++ = '.';
  bool up = false;
  while (rest >= tolerance && !up) {
    tolerance *= radix;
    int digit = (int)(rest * radix);
    rest = rest * radix - digit;
    *end++ = radix_digits[digit];
    up = (rest > 0.5 || (rest == 0.5 && digit % 2)) && rest + tolerance > 1;
  }
  while (up && end[-1] == radix_digits[radix - 1]) end--;
  if (end == point + 1) {
    *whole += up;
    return point;
  }
  end[-1] = radix_digits[number_digit_value(end[-1]) + up];
  return end;
}

static BUILTIN(to_string) {
  double number = RECEIVER_NUMBER();
  int64_t radix;
  TRY_OK(string_integer_argument(engine, arguments, 0, 10, &radix));
  if (radix < 2 || radix > 36)
    return throw_range_error(engine, "toString() radix argument must be between 2 and 36");
  if (radix == 10 || !isfinite(number)) return value_from_cell(string_from_number(engine, number));
  char text[2 * TEXT_CAPACITY];
  char *point = text + TEXT_CAPACITY;
  double whole = trunc(fabs(number));
  char *end = whole == fabs(number) ? point : write_fraction(point, fabs(number), &whole, radix);
  char *start = write_whole(point, whole, radix);
  start[-1] = '-';
  return make_string(engine, start - (number < 0), end);
}

static Object *create(Engine *engine, Object *prototype) {
  return &primitive_wrapper_create(engine, value_from_int32(0), prototype)->object;
}

const IntrinsicSpec number_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_NUMBER_CONSTRUCTOR),
                       METHOD("toExponential", to_exponential, 1), METHOD("toFixed", to_fixed, 1),
                       METHOD("toPrecision", to_precision, 1), METHOD("toString", to_string, 1),
                       METHOD("valueOf", value_of, 0), METHOD("toLocaleString", to_locale_string, 0)),
    .create = create,
};
