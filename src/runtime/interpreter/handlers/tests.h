// Comparisons and other instructions that give a boolean.
#pragma once

#include "runtime/interpreter/handlers/arithmetic.h"
#include "runtime/objects/bigint.h"

typedef enum Verdict : uint8_t { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN } Verdict;

// ToBoolean of the accumulator, with no call.
ALWAYS_INLINE bool is_truthy(const Machine *machine) {
  Value value = machine->accumulator;
  if (value <= VALUE_UNDEFINED) return value == VALUE_TRUE;
  if (is_number(machine, value))
    return LIKELY(is_int32(machine, value)) ? value_as_int32(value)
                                            : __builtin_fabs(value_as_double(value)) > 0;
  const Cell *cell = value_as_cell(value);
  if (LIKELY(cell->kind > CELL_BIGINT)) return true;
  return cell->kind == CELL_SYMBOL ||
         (cell->kind == CELL_STRING ? ((const String *)cell)->length : ((const BigInt *)cell)->length);
}

SHARED_HANDLER(ToBooleanLogicalNot, produce_boolean(machine, !is_truthy(machine)))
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

ALWAYS_INLINE Verdict quick_strict_equality(const Machine *machine, Value left, Value right) {
  if (both_are_int32(machine, left, right)) return verdict_of(left == right);
  if (is_number(machine, left))
    return verdict_of(is_number(machine, right) && as_number(machine, left) == as_number(machine, right));
  if (left == right) return VERDICT_YES;
  if (!value_is_cell(left | right)) return VERDICT_NO;
  const Cell *first = value_as_cell(left);
  const Cell *second = value_as_cell(right);
  if (first->kind == CELL_STRING && second->kind == CELL_STRING)
    return quick_string_equality((const String *)first, (const String *)second);
  return UNLIKELY(first->kind == CELL_BIGINT) ? VERDICT_UNKNOWN : VERDICT_NO;
}

ALWAYS_INLINE Verdict quick_loose_equality(const Machine *machine, Value left, Value right) {
  if (both_are_int32(machine, left, right)) return verdict_of(left == right);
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
  if (is_number(machine, left) && is_number(machine, right))
    return verdict_of(as_number(machine, left) == as_number(machine, right));
  if (value_is_boolean(left) && value_is_boolean(right)) return verdict_of(left == right);
  return value_is_nullish(left) ? VERDICT_NO : VERDICT_UNKNOWN;
}

ALWAYS_INLINE Next compare_slowly(Machine *machine) {
  OUT_OF_LINE(machine);
  return produce_boolean_or_throw(
      machine,
      operate_compare(machine->engine, machine->opcode, *register_operand(machine, 0), machine->accumulator));
}

ALWAYS_INLINE Next test_equality(Machine *machine) {
  if (machine->set == SET_SLOW) return compare_slowly(machine);
  Value left = *register_operand(machine, 0);
  Verdict equal = machine->opcode == OP_TestEqualStrict
                      ? quick_strict_equality(machine, left, machine->accumulator)
                      : quick_loose_equality(machine, left, machine->accumulator);
  if (UNLIKELY(equal == VERDICT_UNKNOWN)) return compare_slowly(machine);
  return produce_boolean(machine, (equal == VERDICT_YES) != (machine->opcode == OP_TestNotEqual));
}

SHARED_HANDLER(TestEqual, test_equality(machine))
SHARED_HANDLER(TestNotEqual, test_equality(machine))
SHARED_HANDLER(TestEqualStrict, test_equality(machine))

#define ORDER_HANDLER(name, operator)                                                               \
  HANDLER(name) {                                                                                   \
    if (machine->set == SET_SLOW) return compare_slowly(machine);                                   \
    Value left = *register_operand(machine, 0);                                                     \
    Value right = machine->accumulator;                                                             \
    if (LIKELY(both_are_int32(machine, left, right)))                                               \
      return produce_boolean(machine, value_as_int32(left) operator value_as_int32(right));         \
    if (is_number(machine, left) && is_number(machine, right))                                      \
      return produce_boolean(machine, as_number(machine, left) operator as_number(machine, right)); \
    return compare_slowly(machine);                                                                 \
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
