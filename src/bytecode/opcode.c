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

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define OPCODE(name, accumulator, flags, description, ...) \
  {#name, ACCUMULATOR_##accumulator, flags, OPERAND_COUNT_OF(__VA_ARGS__), {TYPES(__VA_ARGS__)}},
#include "bytecode/opcodes.def"
#undef OPCODE
};

static int32_t read_operand(const uint8_t *bytes, uint32_t size, bool is_signed) {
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

Instruction instruction_decode(const uint8_t *code, uint32_t offset) {
  const uint8_t *cursor = code + offset;
  Instruction instruction = {.scale = 1, .offset = offset};
  if (*cursor == OP_Wide || *cursor == OP_ExtraWide) instruction.scale = *cursor++ == OP_Wide ? 2 : 4;
  instruction.opcode = *cursor++;
  const OpcodeInfo *info = &opcode_info[instruction.opcode];
  for (uint32_t index = 0; index < info->operand_count; index++) {
    uint32_t size = operand_size(info->operands[index], instruction.scale);
    instruction.operands[index] = read_operand(cursor, size, operand_is_signed(info->operands[index]));
    cursor += size;
  }
  instruction.size = (uint8_t)(cursor - code - offset);
  return instruction;
}
