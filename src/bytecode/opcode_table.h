// How opcodes.def becomes a table of OpcodeInfo, for code that needs one at compile time.
#pragma once

#include "bytecode/opcode.h"

#define TYPES_0()
#define TYPES_1(a) OPERAND_##a
#define TYPES_2(a, b) TYPES_1(a), OPERAND_##b
#define TYPES_3(a, b, c) TYPES_2(a, b), OPERAND_##c
#define TYPES_4(a, b, c, d) TYPES_3(a, b, c), OPERAND_##d
#define TYPES_5(a, b, c, d, e) TYPES_4(a, b, c, d), OPERAND_##e
#define SIXTH(a, b, c, d, e, sixth, ...) sixth
#define OPERAND_COUNT_OF(...) SIXTH(__VA_ARGS__ __VA_OPT__(, ) 5, 4, 3, 2, 1, 0)
#define TYPES(...) \
  SIXTH(__VA_ARGS__ __VA_OPT__(, ) TYPES_5, TYPES_4, TYPES_3, TYPES_2, TYPES_1, TYPES_0)(__VA_ARGS__)

// The table spells flags without their prefix.
enum {
  PURE = OPCODE_PURE,
  EFFECT = OPCODE_EFFECT,
  PREFIX = OPCODE_PREFIX,
  BOOLEAN = OPCODE_BOOLEAN,
  JUMP = OPCODE_JUMP,
  SWITCH = OPCODE_SWITCH,
  SUSPEND = OPCODE_SUSPEND,
  ENDS_BLOCK = OPCODE_ENDS_BLOCK,
};

#define OPCODE_INFO(name, accumulator, flags, description, ...) \
  {#name, ACCUMULATOR_##accumulator, flags, OPERAND_COUNT_OF(__VA_ARGS__), {TYPES(__VA_ARGS__)}},

ALWAYS_INLINE int32_t operand_read(const uint8_t *bytes, uint32_t size, bool is_signed) {
  if (size == 1) return is_signed ? (int8_t)bytes[0] : bytes[0];
  if (size == 2) {
    uint16_t half;
    memcpy(&half, bytes, sizeof(half));
    return is_signed ? (int16_t)half : half;
  }
  int32_t word;
  memcpy(&word, bytes, sizeof(word));
  return word;
}
