#include "feedback/vector.h"

// Stored profiles refer to side sites by number, so changing this list changes their format.
static bool has_side_site(Opcode opcode) {
  uint8_t flags = opcode_info[opcode].flags;
  if (flags & (OPCODE_JUMP | OPCODE_SWITCH)) return opcode == OP_JumpLoop || !(flags & OPCODE_ENDS_BLOCK);
  switch (opcode) {
  case OP_TestInstanceOf:
  case OP_TestIn:
  case OP_CreateObjectLiteral:
  case OP_CreateArrayLiteral:
  case OP_IteratorOpen:
  case OP_IteratorNext:
  case OP_ToBooleanLogicalNot:
  case OP_ToNumber:
  case OP_ToName:
  case OP_ToString:
  case OP_PrepareKey: return true;
  default: return false;
  }
}

static uint32_t slot_operand(const Instruction *instruction) {
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  for (int index = 0; index < info->operand_count; index++)
    if (info->operands[index] == OPERAND_SLOT) return (uint32_t)instruction->operands[index];
  return 0;
}

static uint32_t number_sites(Arena *arena, FeedbackVector *feedback, const FunctionBody *body) {
  uint32_t *numbers = feedback->site_numbers = ARENA_ARRAY(arena, uint32_t, body->code_size);
  uint32_t next = MAX(body->slot_count, (uint32_t)SLOT_FIRST_SITE) + body->handler_count;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    numbers[offset] = has_side_site(instruction.opcode) ? next++ : slot_operand(&instruction);
    offset += instruction.size;
  }
  for (uint32_t index = 0; index < body->handler_count; index++)
    if (body->handlers[index].target < body->code_size)
      numbers[body->handlers[index].target] |= STARTS_HANDLER;
  return next;
}

FeedbackVector *feedback_create(Arena *arena, const FunctionBody *body) {
  FeedbackVector *feedback = ARENA_NEW(arena, FeedbackVector);
  feedback_attach(arena, feedback, body);
  return feedback;
}

bool feedback_attach(Arena *arena, FeedbackVector *feedback, const FunctionBody *body) {
  uint32_t site_count = number_sites(arena, feedback, body);
  if (feedback->site_count > site_count) return false;
  Site *sites = ARENA_ARRAY(arena, Site, site_count);
  if (feedback->site_count) memcpy(sites, feedback->sites, feedback->site_count * sizeof(Site));
  feedback->sites = sites;
  feedback->site_count = site_count;
  return true;
}

static bool cases_match(const Case *left, const Case *right) {
  return left->shape == right->shape && left->key == right->key && left->target == right->target &&
         left->forwarded == right->forwarded && left->number == right->number &&
         left->result == right->result &&
         (left->other_shape == right->other_shape || !left->other_shape || !right->other_shape);
}

Case *site_case(Arena *arena, Site *site, const Case *description, uint32_t max_cases) {
  VECTOR_FOR_EACH (known, &site->cases) {
    if (!cases_match(known, description)) continue;
    if (!known->other_shape) known->other_shape = description->other_shape;
    return known;
  }
  if (site->cases.count >= max_cases) return NULL;
  VECTOR_PUSH_IN(arena, &site->cases, *description);
  VECTOR_LAST(&site->cases).count = 0;
  return &VECTOR_LAST(&site->cases);
}

uint64_t site_other_count(const Site *site) {
  uint64_t named = 0;
  VECTOR_FOR_EACH (known, &site->cases) named = count_add(named, known->count);
  return site->count > named ? site->count - named : 0;
}

void feedback_add_exit(Arena *arena, FeedbackVector *feedback, RecordedExit exit) {
  VECTOR_FOR_EACH (known, &feedback->exits) {
    if (known->instruction != exit.instruction || known->reason != exit.reason) continue;
    known->count = count_add(known->count, exit.count);
    return;
  }
  VECTOR_PUSH_IN(arena, &feedback->exits, exit);
}
