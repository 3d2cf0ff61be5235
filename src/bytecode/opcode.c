#include "bytecode/opcode_table.h"

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define OPCODE OPCODE_INFO
#include "bytecode/opcodes.def"
#undef OPCODE
};

Instruction instruction_decode(const uint8_t *code, uint32_t offset) {
  const uint8_t *cursor = code + offset;
  Instruction instruction = {.scale = 1, .offset = offset};
  if (*cursor == OP_Wide || *cursor == OP_ExtraWide) instruction.scale = *cursor++ == OP_Wide ? 2 : 4;
  instruction.opcode = *cursor++;
  const OpcodeInfo *info = &opcode_info[instruction.opcode];
  for (uint32_t index = 0; index < info->operand_count; index++) {
    uint32_t size = operand_size(info->operands[index], instruction.scale);
    instruction.operands[index] = operand_read(cursor, size, operand_is_signed(info->operands[index]));
    cursor += size;
  }
  instruction.size = (uint8_t)(cursor - code - offset);
  return instruction;
}
