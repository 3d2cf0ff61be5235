// Type conversions, comparisons and operators: the one definition of each for all tiers.
#pragma once

#include "bytecode/opcode.h"
#include "runtime/objects/object.h"

typedef enum Hint : uint8_t { HINT_DEFAULT, HINT_NUMBER, HINT_STRING } Hint;

// ToNumber, for a value that is not a cell.
static inline double immediate_to_number(Value value) {
  if (value_is_number(value)) return value_as_number(value);
  return value == VALUE_UNDEFINED ? __builtin_nan("") : value == VALUE_TRUE;
}

bool value_to_boolean(Value value);
Value value_to_primitive(Engine *engine, Value value, Hint hint);
Value ordinary_to_primitive(Engine *engine, Object *object, Hint hint);
Value value_to_numeric(Engine *engine, Value value);
Value value_to_bigint(Engine *engine, Value value);
String *value_to_string(Engine *engine, Value value);
Object *value_to_object(Engine *engine, Value value);
Key value_to_key(Engine *engine, Value value);
String *string_from_number(Engine *engine, double number);
// Where lookups on a primitive other than null and undefined start.
Object *primitive_prototype(Engine *engine, Value value);

// Each returns false if it has thrown.
bool value_to_number(Engine *engine, Value value, double *number);
bool value_to_int32(Engine *engine, Value value, int32_t *integer);
bool value_to_integer(Engine *engine, Value value, double *integer); // ToIntegerOrInfinity.
bool value_to_length(Engine *engine, Value value, uint64_t *length);
bool value_to_index(Engine *engine, Value value, const char *what, uint64_t *index);
// A position counted from the end if negative, clamped to 0...length; `fallback` for undefined.
bool value_to_relative_index(Engine *engine, Value value, uint64_t length, uint64_t fallback,
                             uint64_t *index);

TypeName value_type_name(Value value);
Value value_type_of(Engine *engine, Value value);
bool value_strict_equals(Engine *engine, Value left, Value right);
bool value_same(Engine *engine, Value left, Value right);
bool value_same_zero(Engine *engine, Value left, Value right);

// `opcode` is one of Add to ShiftRightLogical. Int32 operands give an int32 where the result is one; a
// double operand gives a double, except to the bitwise operators.
Value operate_binary(Engine *engine, Opcode opcode, Value left, Value right);
Value operate_add(Engine *engine, Value left, Value right);

typedef enum UnaryOperator : uint8_t {
  UNARY_NEGATE,
  UNARY_PLUS,
  UNARY_NOT,
  UNARY_INCREMENT,
  UNARY_DECREMENT
} UnaryOperator;

Value operate_unary(Engine *engine, UnaryOperator unary, Value operand);
// `opcode` is one of TestEqual to TestGreaterThanOrEqual. Gives a boolean.
Value operate_compare(Engine *engine, Opcode opcode, Value left, Value right);
