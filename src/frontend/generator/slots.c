// Feedback slots are numbered in the order of the source. That is nearly the order of the code, so they
// are taken as the code is written, and the few constructs that differ swap ranges afterward. A swap
// must not change an operand's width, so only slots that fit a byte take part.
#include "frontend/generator/state.h"

enum { NARROW_SLOTS = 256 };

int32_t generator_global_slot(Generator *generator, const Name *name) {
  int32_t slot = (int32_t)map_get(&generator->global_slots, (uintptr_t)name);
  if (slot) return slot;
  slot = builder_global_slot(generator->builder, name->text);
  map_put(&generator->global_slots, (uintptr_t)name, (uint64_t)slot);
  return slot;
}

void generator_swap_slots(Generator *generator, uint32_t first, uint32_t middle) {
  uint32_t end = builder_slot_count(generator->builder);
  if (first < middle && middle < end && end <= NARROW_SLOTS)
    VECTOR_PUSH_IN(generator->scratch, &generator->slot_swaps, (SlotSwap){first, middle, end});
}

static void renumber_operands(FunctionBody *body, const uint8_t *numbers, uint32_t count) {
  uint8_t *code = (uint8_t *)body->code;
  for (uint32_t offset = 0; offset < body->code_size;) {
    uint32_t scale = code[offset] == OP_Wide ? 2 : code[offset] == OP_ExtraWide ? 4 : 1;
    offset += scale > 1;
    const OpcodeInfo *info = &opcode_info[code[offset++]];
    for (uint32_t index = 0; index < info->operand_count; index++) {
      if (info->operands[index] == OPERAND_SLOT) {
        uint32_t slot = 0;
        memcpy(&slot, code + offset, scale);
        if (slot < count) code[offset] = numbers[slot];
      }
      offset += operand_size(info->operands[index], scale);
    }
  }
}

void generator_renumber_slots(Generator *generator, FunctionBody *body) {
  if (!generator->slot_swaps.count) return;
  uint32_t count = VECTOR_LAST(&generator->slot_swaps).end;
  uint8_t order[NARROW_SLOTS];
  for (uint32_t slot = 0; slot < count; slot++) order[slot] = (uint8_t)slot;
  VECTOR_FOR_EACH (swap, &generator->slot_swaps) {
    uint8_t before[NARROW_SLOTS];
    memcpy(before, order + swap->first, swap->middle - swap->first);
    memmove(order + swap->first, order + swap->middle, swap->end - swap->middle);
    memcpy(order + swap->first + (swap->end - swap->middle), before, swap->middle - swap->first);
  }
  const Slot *taken = arena_copy(generator->scratch, body->slots, count * sizeof(Slot));
  uint8_t numbers[NARROW_SLOTS];
  for (uint32_t slot = 0; slot < count; slot++) {
    ((Slot *)body->slots)[slot] = taken[order[slot]];
    numbers[order[slot]] = (uint8_t)slot;
  }
  renumber_operands(body, numbers, count);
}
