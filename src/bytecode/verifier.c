#include "bytecode/verifier.h"

#include "bytecode/liveness.h"
#include "bytecode/runtime_function.h"

// 0 if the bytes are no instruction.
static uint32_t size_at(const FunctionBody *body, uint32_t offset) {
  const uint8_t *code = body->code + offset;
  uint32_t scale = *code == OP_Wide ? 2 : *code == OP_ExtraWide ? 4 : 1;
  uint32_t size = scale > 1 ? 2 : 1;
  if (size > body->code_size - offset || code[size - 1] >= OPCODE_COUNT) return 0;
  const OpcodeInfo *info = &opcode_info[code[size - 1]];
  for (uint32_t index = 0; index < info->operand_count; index++)
    size += operand_size(info->operands[index], scale);
  return info->flags & OPCODE_PREFIX || size > body->code_size - offset ? 0 : size;
}

static bool are_registers(const FunctionBody *body, int32_t first, uint32_t count) {
  if (!count) return true;
  if (first >= REGISTER_FIRST_LOCAL)
    return (uint64_t)first - REGISTER_FIRST_LOCAL + count <= body->register_count;
  if (count > 1) return false;
  if (first < 0) return (uint32_t)(REGISTER_THIS - first) <= body->parameter_count;
  return first == REGISTER_CLOSURE || first == REGISTER_CONTEXT;
}

static bool takes_constant(Opcode opcode, ConstantKind kind) {
  switch (opcode) {
  case OP_LdaConstant: return kind >= CONSTANT_INTEGER && kind <= CONSTANT_BIGINT;
  case OP_CreateBlockContext: return kind == CONSTANT_SCOPE;
  case OP_CreateClosure: return kind == CONSTANT_FUNCTION;
  case OP_CreateObjectLiteral: return kind == CONSTANT_OBJECT;
  case OP_CreateArrayLiteral: return kind == CONSTANT_ARRAY;
  case OP_GetTemplateObject: return kind == CONSTANT_TEMPLATE;
  case OP_SwitchOnSmi: return kind == CONSTANT_JUMP_TABLE;
  default: return kind == (opcode_info[opcode].flags & OPCODE_JUMP ? CONSTANT_INTEGER : CONSTANT_STRING);
  }
}

static bool takes_slot(Opcode opcode, SlotKind kind) {
  switch (opcode) {
  case OP_LdaGlobal ... OP_LdaGlobalInsideTypeof: return kind == SLOT_KIND_LOAD_GLOBAL;
  case OP_StaGlobalSloppy:
  case OP_StaGlobalStrict: return kind == SLOT_KIND_STORE_GLOBAL;
  case OP_LdaNamedProperty:
  case OP_LdrNamedProperty:
  case OP_LdaNamedFromSuper: return kind == SLOT_KIND_LOAD_NAMED;
  case OP_LdaKeyedProperty:
  case OP_LdrKeyedProperty: return kind == SLOT_KIND_LOAD_KEYED;
  case OP_StaNamedPropertySloppy:
  case OP_StaNamedPropertyStrict:
  case OP_DefineNamedProperty: return kind == SLOT_KIND_STORE_NAMED;
  case OP_StaKeyedPropertySloppy:
  case OP_StaKeyedPropertyStrict:
  case OP_DefineKeyedProperty: return kind == SLOT_KIND_STORE_KEYED;
  case OP_Add ... OP_Dec: return kind == SLOT_KIND_BINARY || kind == SLOT_KIND_UNARY;
  case OP_TestEqual ... OP_TestGreaterThanOrEqual: return kind == SLOT_KIND_COMPARE;
  case OP_CallProperty ... OP_ConstructForwardingArguments: return kind == SLOT_KIND_CALL;
  case OP_ForInNext: return kind == SLOT_KIND_FOR_IN;
  default: return kind != SLOT_KIND_NONE;
  }
}

static const char *check_operand(const FunctionBody *body, const Instruction *instruction, uint32_t index) {
  Opcode opcode = instruction->opcode;
  OperandType type = opcode_info[opcode].operands[index];
  const int32_t *operand = &instruction->operands[index];
  uint32_t value = (uint32_t)*operand;
  if (operand_is_register(type) && !are_registers(body, *operand, operand_register_count(type, operand)))
    return "a register is outside the frame";
  if (type == OPERAND_CONSTANT &&
      (value >= body->pool_size || !takes_constant(opcode, body->constants[value].kind)))
    return "a constant is missing or of the wrong kind";
  if (type == OPERAND_SLOT && (value >= body->slot_count || !takes_slot(opcode, body->slots[value].kind)))
    return "a feedback slot is missing or of the wrong kind";
  if (type == OPERAND_RUNTIME && (value >= RUNTIME_FUNCTION_COUNT ||
                                  runtime_function_info[value].argument_count != instruction->operands[2]))
    return "a runtime function is unknown or has the wrong number of arguments";
  if (type == OPERAND_INDEX && opcode >= OP_CreateObjectLiteral && value >= body->literal_count)
    return "a literal site is missing";
  return NULL;
}

static const char *check_instruction(const FunctionBody *body, const Instruction *instruction,
                                     const bool *starts) {
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  for (uint32_t index = 0; index < info->operand_count; index++) {
    const char *fault = check_operand(body, instruction, index);
    if (fault) return fault;
  }
  for (uint32_t index = body_target_count(body, instruction); index--;) {
    uint32_t target = body_target(body, instruction, index);
    if (target >= body->code_size || !starts[target]) return "a jump's target is not an instruction";
    if ((target <= instruction->offset) != (instruction->opcode == OP_JumpLoop))
      return "a jump goes the wrong way";
  }
  if (instruction->offset + instruction->size == body->code_size && !(info->flags & OPCODE_ENDS_BLOCK))
    return "control runs off the end";
  return NULL;
}

static Verdict check_tables(const FunctionBody *body, const bool *starts) {
  for (uint32_t index = 0; index < body->handler_count; index++) {
    Handler handler = body->handlers[index];
    bool is_ordered = handler.start <= handler.end && handler.end <= handler.target &&
                      handler.target < body->code_size &&
                      (!index || body->handlers[index - 1].start <= handler.start);
    if (!is_ordered || !starts[handler.start] || !starts[handler.end] || !starts[handler.target] ||
        !are_registers(body, handler.context_register, 1))
      return (Verdict){"a handler is malformed", handler.start};
  }
  for (uint32_t index = 0; index < body->context_access_count; index++) {
    uint32_t offset = body->context_accesses[index].offset;
    if (offset >= body->code_size || !starts[offset] ||
        (index && body->context_accesses[index - 1].offset >= offset))
      return (Verdict){"a context access is misplaced", offset};
  }
  return (Verdict){};
}

static Verdict verify(Arena *arena, const FunctionBody *body) {
  if (!body->code_size) return (Verdict){"control runs off the end"};
  bool *starts = ARENA_ARRAY(arena, bool, body->code_size);
  for (uint32_t offset = 0, size; offset < body->code_size; offset += size) {
    size = size_at(body, offset);
    if (!size) return (Verdict){"an instruction is unknown or cut short", offset};
    starts[offset] = true;
  }
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    const char *fault = check_instruction(body, &instruction, starts);
    if (fault) return (Verdict){fault, offset};
    offset += instruction.size;
  }
  Verdict verdict = check_tables(body, starts);
  if (verdict.fault) return verdict;
  Liveness *liveness = liveness_compute(arena, body);
  if (liveness && live_has_accumulator(liveness_before(liveness, 0)))
    return (Verdict){"the accumulator is read before it is written"};
  return verdict;
}

Verdict body_verify(const FunctionBody *body) {
  Arena arena = {};
  Verdict verdict = verify(&arena, body);
  arena_free(&arena);
  return verdict;
}
