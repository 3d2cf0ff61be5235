#include "bytecode/function.h"

uint32_t body_jump_target(const FunctionBody *body, const Instruction *jump) {
  int32_t distance = jump->operands[0];
  if (opcode_info[jump->opcode].operands[0] == OPERAND_CONSTANT) distance = body->constants[distance].integer;
  return instruction_jump_base(jump) + (uint32_t)distance;
}

const Handler *body_find_handler(const FunctionBody *body, uint32_t offset) {
  for (uint32_t index = body->handler_count; index--;) {
    const Handler *handler = &body->handlers[index];
    if (handler->start <= offset && offset < handler->end) return handler;
  }
  return NULL;
}

const ContextAccess *body_find_context_access(const FunctionBody *body, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = body->context_access_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (body->context_accesses[middle].offset == offset) return &body->context_accesses[middle];
    if (body->context_accesses[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

uint32_t body_target_count(const FunctionBody *body, const Instruction *instruction) {
  if (instruction->opcode == OP_SwitchOnSmi) return body->constants[instruction->operands[0]].list.count - 1;
  return opcode_info[instruction->opcode].flags & OPCODE_JUMP ? 1 : 0;
}

uint32_t body_target(const FunctionBody *body, const Instruction *instruction, uint32_t index) {
  if (instruction->opcode != OP_SwitchOnSmi) return body_jump_target(body, instruction);
  uint32_t distance = (uint32_t)body->constants[instruction->operands[0]].list.items[index + 1].integer;
  return distance ? instruction_jump_base(instruction) + distance : instruction->offset + instruction->size;
}
