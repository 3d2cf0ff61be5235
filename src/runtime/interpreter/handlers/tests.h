// Comparisons and other instructions that give a boolean.
#pragma once

#include "runtime/interpreter/handlers/arithmetic.h"

typedef enum Verdict : uint8_t { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN } Verdict;

// ToBoolean, for all but doubles and BigInts.
ALWAYS_INLINE Verdict quick_truth(Value value) {
  if (value == VALUE_TRUE) return VERDICT_YES;
  if (value_is_cell(value)) {
    const Cell *cell = value_as_cell(value);
    if (LIKELY(cell->kind >= CELL_FIRST_OBJECT)) return VERDICT_YES;
    if (cell->kind != CELL_STRING) return VERDICT_UNKNOWN;
    return ((const String *)cell)->length ? VERDICT_YES : VERDICT_NO;
  }
  if (!value_is_number(value)) return VERDICT_NO;
  if (LIKELY(value_is_int32(value))) return value_as_int32(value) ? VERDICT_YES : VERDICT_NO;
  return __builtin_fabs(value_as_double(value)) > 0 ? VERDICT_YES : VERDICT_NO;
}

HANDLER(ToBooleanLogicalNot) {
  Verdict truth = quick_truth(machine->accumulator);
  if (LIKELY(truth != VERDICT_UNKNOWN)) return produce_boolean(machine, truth == VERDICT_NO);
  OUT_OF_LINE(machine);
  return produce_boolean(machine, !value_to_boolean(machine->accumulator));
}

SHARED_HANDLER(LogicalNot, produce_boolean(machine, machine->accumulator != VALUE_TRUE))

ALWAYS_INLINE Verdict verdict_of(bool boolean) {
  return boolean ? VERDICT_YES : VERDICT_NO;
}

// For two different strings.
ALWAYS_INLINE Verdict quick_string_equality(const String *left, const String *right) {
  return left->length != right->length || left->cell.flags & right->cell.flags & STRING_INTERNED
             ? VERDICT_NO
             : VERDICT_UNKNOWN;
}

ALWAYS_INLINE Verdict quick_strict_equality(Value left, Value right) {
  if (both_are_int32(left, right)) return verdict_of(left == right);
  if (value_is_number(left))
    return verdict_of(value_is_number(right) && value_as_number(left) == value_as_number(right));
  if (left == right) return VERDICT_YES;
  if (!value_is_cell(left | right)) return VERDICT_NO;
  const Cell *first = value_as_cell(left);
  const Cell *second = value_as_cell(right);
  if (first->kind == CELL_STRING && second->kind == CELL_STRING)
    return quick_string_equality((const String *)first, (const String *)second);
  return UNLIKELY(first->kind == CELL_BIGINT) ? VERDICT_UNKNOWN : VERDICT_NO;
}

ALWAYS_INLINE Verdict quick_loose_equality(Value left, Value right) {
  if (both_are_int32(left, right)) return verdict_of(left == right);
  if (value_is_nullish(right)) return verdict_of(value_is_nullish(left));
  if (value_is_cell(left | right)) {
    if (left == right) return VERDICT_YES;
    const Cell *first = value_as_cell(left);
    const Cell *second = value_as_cell(right);
    if (first->kind == CELL_STRING && second->kind == CELL_STRING)
      return quick_string_equality((const String *)first, (const String *)second);
    return first->kind >= CELL_FIRST_OBJECT && second->kind >= CELL_FIRST_OBJECT ? VERDICT_NO
                                                                                 : VERDICT_UNKNOWN;
  }
  if (value_is_number(left) && value_is_number(right))
    return verdict_of(value_as_number(left) == value_as_number(right));
  if (value_is_boolean(left) && value_is_boolean(right)) return verdict_of(left == right);
  return value_is_nullish(left) ? VERDICT_NO : VERDICT_UNKNOWN;
}

ALWAYS_INLINE Step *compare_slowly(Machine *machine) {
  OUT_OF_LINE(machine);
  return produce_boolean_or_throw(
      machine,
      operate_compare(machine->engine, machine->opcode, *register_operand(machine, 0), machine->accumulator));
}

ALWAYS_INLINE Step *test_equality(Machine *machine) {
  if (machine->set == SET_SLOW) return compare_slowly(machine);
  Value left = *register_operand(machine, 0);
  Verdict equal = machine->opcode == OP_TestEqualStrict ? quick_strict_equality(left, machine->accumulator)
                                                        : quick_loose_equality(left, machine->accumulator);
  if (UNLIKELY(equal == VERDICT_UNKNOWN)) return compare_slowly(machine);
  return produce_boolean(machine, (equal == VERDICT_YES) != (machine->opcode == OP_TestNotEqual));
}

SHARED_HANDLER(TestEqual, test_equality(machine))
SHARED_HANDLER(TestNotEqual, test_equality(machine))
SHARED_HANDLER(TestEqualStrict, test_equality(machine))

#define ORDER_HANDLER(name, operator)                                                         \
  HANDLER(name) {                                                                             \
    if (machine->set == SET_SLOW) return compare_slowly(machine);                             \
    Value left = *register_operand(machine, 0);                                               \
    Value right = machine->accumulator;                                                       \
    if (LIKELY(both_are_int32(left, right)))                                                  \
      return produce_boolean(machine, value_as_int32(left) operator value_as_int32(right));   \
    if (value_is_number(left) && value_is_number(right))                                      \
      return produce_boolean(machine, value_as_number(left) operator value_as_number(right)); \
    return compare_slowly(machine);                                                           \
  }

ORDER_HANDLER(TestLessThan, <)
ORDER_HANDLER(TestGreaterThan, >)
ORDER_HANDLER(TestLessThanOrEqual, <=)
ORDER_HANDLER(TestGreaterThanOrEqual, >=)

HANDLER(TestInstanceOf) {
  save_position(machine);
  return produce_boolean_or_throw(
      machine, operation_instance_of(machine->engine, *register_operand(machine, 0), machine->accumulator));
}

HANDLER(TestIn) {
  save_position(machine);
  return produce_boolean_or_throw(
      machine, operation_in(machine->engine, *register_operand(machine, 0), machine->accumulator));
}

SHARED_HANDLER(TestTypeOf,
               produce_boolean(machine, value_type_name(machine->accumulator) == operand(machine, 0)))
