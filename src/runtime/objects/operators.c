// Equality, ordering and arithmetic on any values.
#include "runtime/objects/bigint.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/number.h"

#include <math.h>

bool value_strict_equals(Engine *engine, Value left, Value right) {
  if (value_is_number(left)) return value_is_number(right) && value_as_number(left) == value_as_number(right);
  if (left == right) return true;
  CellKind kind = value_kind(left);
  if (kind == CELL_STRING)
    return value_is_string(right) && string_equals(engine, value_as_cell(left), value_as_cell(right));
  return kind == CELL_BIGINT && value_is(right, CELL_BIGINT) &&
         bigint_compare(value_as_cell(left), value_as_cell(right)) == 0;
}

static bool value_is_nan(Value value) {
  return value_is_double(value) && isnan(value_as_double(value));
}

bool value_same_zero(Engine *engine, Value left, Value right) {
  return value_strict_equals(engine, left, right) || (value_is_nan(left) && value_is_nan(right));
}

bool value_same(Engine *engine, Value left, Value right) {
  if (!value_is_number(left) || !value_is_number(right)) return value_strict_equals(engine, left, right);
  return value_from_foreign_double(value_as_number(left)) ==
         value_from_foreign_double(value_as_number(right));
}

typedef enum Order : int8_t {
  ORDER_LESS = -1,
  ORDER_EQUAL,
  ORDER_GREATER,
  ORDER_NONE,
  ORDER_EXCEPTION
} Order;

static Order order_from_sign(int sign) {
  return (Order)((sign > 0) - (sign < 0));
}

// A primitive as a number, or as a BigInt if it is a string facing one. Undefined if it has no such form.
static Value comparable(Engine *engine, Value value, Value other) {
  if (value_is_string(value) && value_is(other, CELL_BIGINT))
    return bigint_parse(engine, string_text(engine, value_as_cell(value)));
  value = value_to_numeric(engine, value);
  return value_is_nan(value) ? VALUE_UNDEFINED : value;
}

// For values that are not cells.
static Order order_immediates(Value left, Value right) {
  double first = immediate_to_number(left), second = immediate_to_number(right);
  return isunordered(first, second) ? ORDER_NONE : (Order)((first > second) - (first < second));
}

static Order order_primitives(Engine *engine, Value left, Value right) {
  if (value_is_string(left) && value_is_string(right)) {
    Text left_text = string_text(engine, value_as_cell(left));
    return order_from_sign(text_compare(left_text, string_text(engine, value_as_cell(right))));
  }
  Value first = comparable(engine, left, right);
  Value second = first == VALUE_EXCEPTION ? first : comparable(engine, right, left);
  if (second == VALUE_EXCEPTION) return ORDER_EXCEPTION;
  if (first == VALUE_UNDEFINED || second == VALUE_UNDEFINED) return ORDER_NONE;
  if (value_is_cell(first))
    return order_from_sign(value_is_cell(second)
                               ? bigint_compare(value_as_cell(first), value_as_cell(second))
                               : bigint_compare_double(value_as_cell(first), value_as_number(second)));
  if (value_is_cell(second))
    return order_from_sign(-bigint_compare_double(value_as_cell(second), value_as_number(first)));
  return order_immediates(first, second);
}

static Outcome loosely_equals(Engine *engine, Value left, Value right) {
  if (value_is_nullish(left) || value_is_nullish(right))
    return value_is_nullish(left) && value_is_nullish(right);
  if (value_is_object(left) && value_is_object(right)) return left == right;
  if (value_is_string(left) && value_is_string(right))
    return string_equals(engine, value_as_cell(left), value_as_cell(right));
  if (!value_is_cell(left) && !value_is_cell(right)) return order_immediates(left, right) == ORDER_EQUAL;
  left = value_to_primitive(engine, left, HINT_DEFAULT);
  right = value_to_primitive(engine, right, HINT_DEFAULT);
  if (left == VALUE_EXCEPTION || right == VALUE_EXCEPTION) return OUTCOME_EXCEPTION;
  if (value_is_nullish(left) || value_is_nullish(right)) return OUTCOME_FALSE;
  if (value_is(left, CELL_SYMBOL) || value_is(right, CELL_SYMBOL) ||
      (value_is_string(left) && value_is_string(right)))
    return value_strict_equals(engine, left, right);
  Order order = order_primitives(engine, left, right);
  return order == ORDER_EXCEPTION ? OUTCOME_EXCEPTION : order == ORDER_EQUAL;
}

static Value order_satisfies(Order order, Opcode opcode) {
  switch (order) {
  case ORDER_LESS: return value_from_boolean(opcode == OP_TestLessThan || opcode == OP_TestLessThanOrEqual);
  case ORDER_GREATER:
    return value_from_boolean(opcode == OP_TestGreaterThan || opcode == OP_TestGreaterThanOrEqual);
  case ORDER_EQUAL:
    return value_from_boolean(opcode == OP_TestLessThanOrEqual || opcode == OP_TestGreaterThanOrEqual);
  case ORDER_NONE: return VALUE_FALSE;
  default: return VALUE_EXCEPTION;
  }
}

static NEVER_INLINE Value compare_converting(Engine *engine, Opcode opcode, Value left, Value right) {
  if (opcode == OP_TestEqual || opcode == OP_TestNotEqual)
    return value_from_boolean(TRY_OUTCOME(loosely_equals(engine, left, right)) == (opcode == OP_TestEqual));
  if (value_is_object(left)) left = TRY(value_to_primitive(engine, left, HINT_NUMBER));
  if (value_is_object(right)) right = TRY(value_to_primitive(engine, right, HINT_NUMBER));
  return order_satisfies(order_primitives(engine, left, right), opcode);
}

Value operate_compare(Engine *engine, Opcode opcode, Value left, Value right) {
  if (opcode == OP_TestEqualStrict) return value_from_boolean(value_strict_equals(engine, left, right));
  if (opcode == OP_TestEqual || opcode == OP_TestNotEqual || value_is_cell(left) || value_is_cell(right))
    return compare_converting(engine, opcode, left, right);
  return order_satisfies(order_immediates(left, right), opcode);
}

static int32_t number_bits(Value number) {
  return value_is_int32(number) ? value_as_int32(number) : number_to_int32(value_as_double(number));
}

// Whole numbers are the usual case, and fmod is slow.
static double number_remainder(double left, double right) {
  if (left > 0 && left < 0x1p63 && right >= 1 && right < 0x1p63 && left == trunc(left) &&
      right == trunc(right))
    return (double)((int64_t)left % (int64_t)right);
  return fmod(left, right);
}

static Value operate_on_numbers(Opcode opcode, Value left, Value right) {
  double first = value_as_number(left);
  double second = value_as_number(right);
  double result;
  switch (opcode) {
  case OP_Add: result = first + second; break;
  case OP_Sub: result = first - second; break;
  case OP_Mul: result = first * second; break;
  case OP_Div: result = first / second; break;
  case OP_Mod: result = number_remainder(first, second); break;
  case OP_Exp: result = number_power(first, second); break;
  case OP_BitwiseOr: return value_from_int32(number_bits(left) | number_bits(right));
  case OP_BitwiseXor: return value_from_int32(number_bits(left) ^ number_bits(right));
  case OP_BitwiseAnd: return value_from_int32(number_bits(left) & number_bits(right));
  case OP_ShiftLeft:
    return value_from_int32((int32_t)((uint32_t)number_bits(left) << (number_bits(right) & 31)));
  case OP_ShiftRight: return value_from_int32(number_bits(left) >> (number_bits(right) & 31));
  case OP_ShiftRightLogical:
    return value_from_int64((uint32_t)number_bits(left) >> (number_bits(right) & 31));
  default: UNREACHABLE("not a binary operator");
  }
  return value_is_int32(left) && value_is_int32(right) ? value_from_number(result)
                                                       : value_from_double(result);
}

static Value operate_on_numerics(Engine *engine, Opcode opcode, Value left, Value right) {
  if (!value_is_number(left)) left = TRY(value_to_numeric(engine, left));
  if (!value_is_number(right)) right = TRY(value_to_numeric(engine, right));
  if (value_is_number(left) && value_is_number(right)) return operate_on_numbers(opcode, left, right);
  if (value_is_number(left) || value_is_number(right))
    return throw_type_error(engine, "Cannot mix BigInt and other types, use explicit conversions");
  return bigint_operate(engine, opcode, value_as_cell(left), value_as_cell(right));
}

Value operate_add(Engine *engine, Value left, Value right) {
  if (value_is_string(left) && value_is_string(right))
    return value_from_result(string_concat(engine, value_as_cell(left), value_as_cell(right)));
  if (value_is(left, CELL_BIGINT) && value_is(right, CELL_BIGINT))
    return bigint_operate(engine, OP_Add, value_as_cell(left), value_as_cell(right));
  if (value_is_object(left)) left = TRY(value_to_primitive(engine, left, HINT_DEFAULT));
  if (value_is_object(right)) right = TRY(value_to_primitive(engine, right, HINT_DEFAULT));
  if (!value_is_string(left) && !value_is_string(right))
    return operate_on_numerics(engine, OP_Add, left, right);
  String *first = TRY_OK(value_to_string(engine, left));
  String *second = TRY_OK(value_to_string(engine, right));
  return value_from_result(string_concat(engine, first, second));
}

Value operate_binary(Engine *engine, Opcode opcode, Value left, Value right) {
  if (value_is(left, CELL_BIGINT) && value_is(right, CELL_BIGINT))
    return bigint_operate(engine, opcode, value_as_cell(left), value_as_cell(right));
  return opcode == OP_Add ? operate_add(engine, left, right)
                          : operate_on_numerics(engine, opcode, left, right);
}

Value operate_unary(Engine *engine, UnaryOperator unary, Value operand) {
  static const struct {
    Opcode opcode;
    int32_t right;
  } as_binary[] = {
      [UNARY_NEGATE] = {OP_Mul, -1},
      [UNARY_NOT] = {OP_BitwiseXor, -1},
      [UNARY_INCREMENT] = {OP_Add, 1},
      [UNARY_DECREMENT] = {OP_Sub, 1},
  };
  operand = TRY(value_to_numeric(engine, operand));
  if (unary == UNARY_PLUS) return value_to_number(engine, operand, &(double){}) ? operand : VALUE_EXCEPTION;
  if (value_is_number(operand))
    return operate_on_numbers(as_binary[unary].opcode, operand, value_from_int32(as_binary[unary].right));
  return bigint_operate(engine, as_binary[unary].opcode, value_as_cell(operand),
                        bigint_from_int64(engine, as_binary[unary].right));
}
