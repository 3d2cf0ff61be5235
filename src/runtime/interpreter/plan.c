#include "runtime/interpreter/plan.h"

#include "runtime/objects/cache_inline.h"

// A sequence's key has 16 bits for each instruction, the first lowest.
enum { LONGEST_SEQUENCE = 4, PART_BITS = 16 };

#define TRAIT_BITS UINT64_C(0xf000f000f000f000)
#define PART_KEY(opcode, scale, trait) ((uint64_t)(opcode) | (uint64_t)(scale) << 8 | (uint64_t)(trait) << 12)
#define KEY_OF(...) (0 __VA_OPT__(| KEY_OF_(PART_SCALE(__VA_ARGS__), PART_TRAIT(__VA_ARGS__), __VA_ARGS__)))
#define KEY_OF_(scale, trait, opcode, ...) PART_KEY(OP_##opcode, scale, trait)

// STEP_COLD if there is none.
static PlanEntry find_step(uint64_t key) {
  switch (key) {
#define SEQUENCE_STEP(name, a, b, c, d)                                                           \
  case KEY_OF a | (uint64_t)KEY_OF b << 16 | (uint64_t)KEY_OF c << 32 | (uint64_t)KEY_OF d << 48: \
    return STEP_##name;
#include "runtime/interpreter/steps.def"
#undef SEQUENCE_STEP
  default: return STEP_COLD;
  }
}

static Trait trait_of(const Template *template, const Instruction *instruction) {
  if (instruction->opcode == OP_LdrNamedProperty || instruction->opcode == OP_LdaNamedProperty) {
    const NamedSite *site = (NamedSite *)&template->caches[instruction->operands[2]];
    return !site->own.own_shape && site->handler.kind == HANDLER_BOX &&
                   instruction->opcode == OP_LdrNamedProperty
               ? TRAIT_INHERITED
               : TRAIT_;
  }
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  for (uint32_t index = 0; index < info->operand_count; index++)
    if ((info->operands[index] == OPERAND_REGISTER_COUNT || info->operands[index] == OPERAND_COUNT) &&
        (uint32_t)instruction->operands[index] <= TRAIT_COUNT_2 - TRAIT_COUNT_0)
      return (Trait)(TRAIT_COUNT_0 + instruction->operands[index]);
  return TRAIT_;
}

// Notes where a jump leads, past whatever would do nothing there. False if that is too far for a fast step.
static bool plan_jump(const Template *template, const Instruction *jump) {
  const uint8_t *code = template->body->code;
  ptrdiff_t distance = plan_skip_idle(code + body_jump_target(template->body, jump)) - (code + jump->offset);
  plan_entry(template->plan, code + jump->offset)[PLAN_DISTANCE] = (PlanEntry)distance;
  return distance == (int16_t)distance;
}

// Opcodes that fast steps do not tell apart share a key. Zero if the instruction has no fast step.
static uint64_t key_of(const Template *template, const Instruction *instruction) {
  Opcode opcode = instruction->opcode;
  const OpcodeInfo *info = &opcode_info[opcode];
  if (info->flags & OPCODE_JUMP && !plan_jump(template, instruction)) return 0;
  if (info->flags & OPCODE_JUMP && info->operands[0] == OPERAND_CONSTANT) opcode--;
  if (opcode == OP_StackCheck) opcode = OP_Nop;
  return PART_KEY(opcode, instruction->scale, trait_of(template, instruction));
}

void plan_choose_step(const Template *template, const uint8_t *pc) {
  const FunctionBody *body = template->body;
  uint32_t offset = (uint32_t)(pc - body->code);
  PlanEntry step = STEP_GENERAL;
  uint64_t key = 0;
  for (uint32_t count = 0; count < LONGEST_SEQUENCE && offset < body->code_size; count++) {
    Instruction instruction = instruction_decode(body->code, offset);
    uint64_t part = key_of(template, &instruction);
    if (!part) break;
    if (!count && instruction.scale == 1) step = STEP_FIRST_OPCODE + (uint8_t)part;
    key |= part << (count * PART_BITS);
    step = find_step(key) ?: (key & TRAIT_BITS ? find_step(key & ~TRAIT_BITS) : STEP_COLD) ?: step;
    offset += instruction.size;
  }
  plan_entry(template->plan, pc)[PLAN_STEP] = step;
}
