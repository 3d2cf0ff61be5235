#include "bytecode/hash.h"

#include "bytecode/runtime_function.h"
#include "support/map.h"

static uint64_t add_name(uint64_t hash, const char *name) {
  return hash_bytes(name, strlen(name), hash);
}

static uint64_t add_constant(uint64_t hash, const Constant *constant) {
  hash = hash_combine(hash, constant->kind);
  switch (constant->kind) {
  case CONSTANT_INTEGER: return hash_combine(hash, (uint32_t)constant->integer);
  case CONSTANT_NUMBER: return hash_bytes(&constant->number, sizeof(constant->number), hash);
  case CONSTANT_STRING:
  case CONSTANT_BIGINT: return text_hash(constant->text, hash);
  case CONSTANT_JUMP_TABLE: return add_constant(hash, &constant->list.items[0]);
  case CONSTANT_ARRAY:
  case CONSTANT_OBJECT:
  case CONSTANT_TEMPLATE:
    for (uint32_t index = 0; index < constant->list.count; index++)
      hash = add_constant(hash, &constant->list.items[index]);
    return hash_combine(hash, constant->list.count);
  default: return hash;
  }
}

// A hidden variable, such as `.fields120`, is numbered by its place in the source, which edits move.
static Text without_place(Text name) {
  if (name.length && text_at(name, 0) == '.')
    while (text_at(name, name.length - 1) >= '0' && text_at(name, name.length - 1) <= '9') name.length--;
  return name;
}

static uint64_t add_operands(uint64_t hash, const FunctionBody *body, const Instruction *instruction) {
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  bool may_be_named = instruction->opcode >= OP_LdaContextSlot && instruction->opcode <= OP_StaContextSlot;
  const ContextAccess *access = may_be_named ? body_find_context_access(body, instruction->offset) : NULL;
  if (access) hash = text_hash(without_place(access->name), hash);
  for (uint32_t index = info->flags & OPCODE_JUMP ? 1 : 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    int32_t operand = instruction->operands[index];
    if (type == OPERAND_CONSTANT)
      hash = add_constant(hash, &body->constants[operand]);
    else if (type == OPERAND_RUNTIME)
      hash = add_name(hash, runtime_function_info[operand].name);
    else if (!access || operand_is_register(type))
      hash = hash_combine(hash, (uint32_t)operand);
  }
  return hash;
}

static uint64_t add_code(uint64_t hash, const FunctionBody *body) {
  uint32_t *ordinals = memory_allocate(body->code_size * sizeof(uint32_t));
  for (uint32_t offset = 0, count = 0; offset < body->code_size;
       offset += instruction_decode(body->code, offset).size)
    ordinals[offset] = count++;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    const OpcodeInfo *info = &opcode_info[instruction.opcode];
    bool is_far_jump = info->flags & OPCODE_JUMP && info->operands[0] == OPERAND_CONSTANT;
    hash = add_operands(add_name(hash, info[-is_far_jump].name), body, &instruction);
    for (uint32_t index = body_target_count(body, &instruction); index--;)
      hash = hash_combine(hash, ordinals[body_target(body, &instruction, index)]);
    offset += instruction.size;
  }
  for (const Handler *handler = body->handlers; handler < body->handlers + body->handler_count; handler++) {
    Handler numbered = {ordinals[handler->start], ordinals[handler->end], ordinals[handler->target],
                        handler->context_register};
    hash = hash_bytes(&numbered, sizeof(numbered), hash);
  }
  free(ordinals);
  return hash;
}

uint64_t body_hash(const BytecodeFunction *function) {
  const FunctionBody *body = function->body;
  uint32_t shape[] = {function->flags, body->parameter_count, body->register_count, body->literal_count,
                      body->converts_receiver};
  uint64_t hash = hash_bytes(shape, sizeof(shape), 0);
  for (const Slot *slot = body->slots; slot < body->slots + body->slot_count; slot++) {
    hash = hash_combine(hash, slot->kind);
    if (slot->kind == SLOT_KIND_LOAD_GLOBAL) hash = add_constant(hash, &body->constants[slot->name]);
  }
  return add_code(hash, body);
}
