// The BigInt function and its prototype.
#include "runtime/objects/bigint.h"

#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <math.h>

static BUILTIN(bigint_function) {
  if (new_target != VALUE_UNDEFINED) return throw_type_error(engine, "BigInt is not a constructor");
  Value value = TRY(value_to_primitive(engine, argument(arguments, 0), HINT_NUMBER));
  if (!value_is_number(value)) return value_to_bigint(engine, value);
  double number = value_as_number(value);
  if (isfinite(number) && number == trunc(number)) return value_from_cell(bigint_from_double(engine, number));
  return throw_range_error(
      engine, "The number %V cannot be converted to a BigInt because it is not an integer", value);
}

// The variant says whether the result is signed.
static BUILTIN(bigint_as_width) {
  uint64_t bits;
  TRY_OK(value_to_index(engine, argument(arguments, 0), "number of bits", &bits));
  Value bigint = TRY(value_to_bigint(engine, argument(arguments, 1)));
  return bigint_truncate(engine, value_as_cell(bigint), bits, builtin_variant(callee));
}

static BUILTIN(bigint_value_of) {
  if (value_is(receiver, CELL_PRIMITIVE_WRAPPER))
    receiver = ((PrimitiveWrapper *)value_as_cell(receiver))->value;
  if (value_is(receiver, CELL_BIGINT)) return receiver;
  return throw_type_error(engine, "BigInt.prototype.%s requires that 'this' be a BigInt",
                          ((const Member *)callee->info)->name);
}

static BUILTIN(bigint_format) {
  BigInt *bigint = value_as_cell(TRY(bigint_value_of(engine, callee, receiver, arguments, new_target)));
  double radix = 10;
  if (argument(arguments, 0) != VALUE_UNDEFINED)
    TRY_OK(value_to_integer(engine, arguments.values[0], &radix));
  if (radix < 2 || radix > 36)
    return throw_range_error(engine, "toString() radix argument must be between 2 and 36");
  return value_from_result(bigint_to_string(engine, bigint, (int)radix));
}

static BUILTIN(bigint_format_grouped) {
  BigInt *bigint = value_as_cell(TRY(bigint_value_of(engine, callee, receiver, arguments, new_target)));
  Text digits = string_text(engine, TRY_OK(bigint_to_string(engine, bigint, 10)));
  StringBuilder builder = {engine};
  for (uint32_t index = 0; index < digits.length; index++) {
    if (index > bigint->negative && (digits.length - index) % 3 == 0)
      string_builder_append_unit(&builder, ',');
    string_builder_append_unit(&builder, text_at(digits, index));
  }
  return value_from_result(string_builder_finish(&builder));
}

const IntrinsicSpec bigint_constructor_spec = {
    METHOD("BigInt", bigint_function, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_BIGINT_PROTOTYPE),
                       METHOD_VARIANT("asUintN", bigint_as_width, 2, false),
                       METHOD_VARIANT("asIntN", bigint_as_width, 2, true)),
};

const IntrinsicSpec bigint_prototype_spec = {
    .members = MEMBERS(
        CONSTRUCTOR_MEMBER(INTRINSIC_BIGINT_CONSTRUCTOR), METHOD("toLocaleString", bigint_format_grouped, 0),
        METHOD("toString", bigint_format, 0), METHOD("valueOf", bigint_value_of, 0), TO_STRING_TAG("BigInt")),
};
