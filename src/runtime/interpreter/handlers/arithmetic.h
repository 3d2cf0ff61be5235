// Arithmetic and conversions. The cases for numbers give just what convert.h's operators do.
#pragma once

#include "runtime/interpreter/machine.h"

ALWAYS_INLINE bool both_are_int32(const Machine *machine, Value left, Value right) {
  return is_int32(machine, left & right);
}

ALWAYS_INLINE bool is_number(const Machine *machine, Value value) {
  return value & machine->int32_tag;
}

ALWAYS_INLINE double as_number(const Machine *machine, Value number) {
  if (UNLIKELY(is_int32(machine, number))) return value_as_int32(number);
  return __builtin_bit_cast(double, number + machine->int32_tag);
}

ALWAYS_INLINE Value tag_double(const Machine *machine, double number) {
  static_assert(VALUE_INT32_TAG == -VALUE_DOUBLE_OFFSET);
  return __builtin_bit_cast(Value, number) - machine->int32_tag;
}

ALWAYS_INLINE bool opcode_is_bitwise(Opcode opcode) {
  return opcode >= OP_BitwiseOr && opcode <= OP_ShiftRightLogical;
}

// False if the result needs more thought.
ALWAYS_INLINE bool operate_on_int32(const Machine *machine, Opcode opcode, int32_t left, int32_t right,
                                    Value *value) {
  int32_t result;
  switch (opcode) {
  case OP_Add:
    if (UNLIKELY(__builtin_add_overflow(left, right, &result))) return false;
    break;
  case OP_Sub:
    if (UNLIKELY(__builtin_sub_overflow(left, right, &result))) return false;
    break;
  case OP_Mul:
    if (UNLIKELY(__builtin_mul_overflow(left, right, &result) || (!result && (left | right) < 0)))
      return false;
    break;
  case OP_Div:
    if (UNLIKELY(right <= 0)) return false;
    double quotient = (double)left / right;
    result = (int32_t)quotient;
    if (result == quotient) break;
    *value = tag_double(machine, quotient);
    return true;
  case OP_Mod:
    if (UNLIKELY(left < 0 || right <= 0)) return false;
    result = (int32_t)((uint32_t)left % (uint32_t)right);
    break;
  case OP_BitwiseOr: result = left | right; break;
  case OP_BitwiseXor: result = left ^ right; break;
  case OP_BitwiseAnd: result = left & right; break;
  case OP_ShiftLeft: result = (int32_t)((uint32_t)left << (right & 31)); break;
  case OP_ShiftRight: result = left >> (right & 31); break;
  case OP_ShiftRightLogical: *value = value_from_int64((uint32_t)left >> (right & 31)); return true;
  default: return false;
  }
  *value = tag_int32(machine, result);
  return true;
}

// ToInt32 of a number whose whole part fits in 64 bits.
ALWAYS_INLINE bool truncate_number(const Machine *machine, Value number, int32_t *integer) {
  if (is_int32(machine, number)) {
    *integer = value_as_int32(number);
    return true;
  }
  double real = value_as_double(number);
  if (!(__builtin_fabs(real) < 0x1p63)) return false;
  *integer = (int32_t)(int64_t)real;
  return true;
}

// For two numbers that operate_on_int32 has not dealt with.
ALWAYS_INLINE bool operate_on_numbers(const Machine *machine, Opcode opcode, Value left, Value right,
                                      Value *value) {
  if (opcode_is_bitwise(opcode)) {
    int32_t left_bits;
    int32_t right_bits;
    return truncate_number(machine, left, &left_bits) && truncate_number(machine, right, &right_bits) &&
           operate_on_int32(machine, opcode, left_bits, right_bits, value);
  }
  double first = as_number(machine, left);
  double second = as_number(machine, right);
  switch (opcode) {
  case OP_Add: *value = tag_double(machine, first + second); return true;
  case OP_Sub: *value = tag_double(machine, first - second); return true;
  case OP_Mul: *value = tag_double(machine, first * second); return true;
  case OP_Div: *value = tag_double(machine, first / second); return !both_are_int32(machine, left, right);
  default: return false;
  }
}

ALWAYS_INLINE bool slot_is_unary(const Machine *machine) {
  return (machine->opcode == OP_Mul || machine->opcode == OP_BitwiseXor) &&
         machine->frame->template->body->slots[operand(machine, 1)].kind == SLOT_KIND_UNARY;
}

ALWAYS_INLINE Next binary(Machine *machine, Opcode opcode, Value left, Value right) {
  Value value;
  bool has_immediate = opcode != machine->opcode;
  if (machine->set != SET_SLOW) {
    if (LIKELY(is_int32(machine, has_immediate ? left : left & right)) &&
        operate_on_int32(machine, opcode, value_as_int32(left), value_as_int32(right), &value))
      return produce(machine, value);
    if (LIKELY(is_number(machine, left) && is_number(machine, right)) &&
        operate_on_numbers(machine, opcode, left, right, &value))
      return produce(machine, value);
  }
  OUT_OF_LINE(machine);
  if (opcode == OP_Add) return produce_or_throw(machine, operate_add(machine->engine, left, right));
  if (!slot_is_unary(machine))
    return produce_or_throw(machine, operate_binary(machine->engine, opcode, left, right));
  UnaryOperator unary = opcode == OP_BitwiseXor     ? UNARY_NOT
                        : value_as_int32(right) < 0 ? UNARY_NEGATE
                                                    : UNARY_PLUS;
  return produce_or_throw(machine, operate_unary(machine->engine, unary, left));
}

#define BINARY_HANDLER(name) \
  SHARED_HANDLER(name, binary(machine, OP_##name, *register_operand(machine, 0), machine->accumulator))
#define IMMEDIATE_HANDLER(name)                                                       \
  SHARED_HANDLER(name##Smi, binary(machine, OP_##name, *register_operand(machine, 1), \
                                   tag_int32(machine, (int32_t)operand(machine, 0))))

BINARY_HANDLER(Add)
BINARY_HANDLER(Sub)
BINARY_HANDLER(Mul)
BINARY_HANDLER(Div)
BINARY_HANDLER(Mod)
BINARY_HANDLER(Exp)
BINARY_HANDLER(BitwiseOr)
BINARY_HANDLER(BitwiseXor)
BINARY_HANDLER(BitwiseAnd)
BINARY_HANDLER(ShiftLeft)
BINARY_HANDLER(ShiftRight)
BINARY_HANDLER(ShiftRightLogical)
IMMEDIATE_HANDLER(Add)
IMMEDIATE_HANDLER(Sub)
IMMEDIATE_HANDLER(BitwiseOr)
IMMEDIATE_HANDLER(BitwiseAnd)
IMMEDIATE_HANDLER(ShiftLeft)
IMMEDIATE_HANDLER(ShiftRight)

ALWAYS_INLINE Next count_by(Machine *machine, int32_t amount) {
  Value value = machine->accumulator;
  if (LIKELY(is_int32(machine, value)) &&
      operate_on_int32(machine, OP_Add, value_as_int32(value), amount, &value))
    return produce(machine, value);
  if (is_number(machine, value))
    return produce(machine, tag_double(machine, as_number(machine, value) + amount));
  OUT_OF_LINE(machine);
  return produce_or_throw(
      machine, operate_unary(machine->engine, amount > 0 ? UNARY_INCREMENT : UNARY_DECREMENT, value));
}

SHARED_HANDLER(Inc, count_by(machine, 1))
SHARED_HANDLER(Dec, count_by(machine, -1))

HANDLER(TypeOf) {
  save_position(machine);
  return produce(machine, value_type_of(machine->engine, machine->accumulator));
}

HANDLER(ToNumber) {
  if (UNLIKELY(!is_number(machine, machine->accumulator))) {
    OUT_OF_LINE(machine);
    machine->accumulator = value_to_numeric(machine->engine, machine->accumulator);
    if (machine->accumulator == VALUE_EXCEPTION) return NEXT_THROW;
  }
  return produce_in_register(machine, machine->accumulator);
}

HANDLER(ToName) {
  save_position(machine);
  return produce_in_register_or_throw(machine, operation_to_name(machine->engine, machine->accumulator));
}

HANDLER(ToObject) {
  save_position(machine);
  Object *object = value_to_object(machine->engine, machine->accumulator);
  return produce_in_register_or_throw(machine, value_from_result(object));
}

HANDLER(ToString) {
  if (value_is_string(machine->accumulator)) return next(machine);
  OUT_OF_LINE(machine);
  return produce_or_throw(machine, value_from_result(value_to_string(machine->engine, machine->accumulator)));
}

HANDLER(PrepareKey) {
  if (LIKELY(!value_is_object(machine->accumulator))) return produce(machine, machine->accumulator);
  OUT_OF_LINE(machine);
  return produce_or_throw(
      machine, operation_prepare_key(machine->engine, *register_operand(machine, 0), machine->accumulator));
}
