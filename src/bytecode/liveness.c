// Only each block's live-in is kept. A query replays its block backward, so long blocks are cut into
// pieces whose replay costs about as much as copying one set.
#include "bytecode/liveness.h"

enum { MIN_PIECE_LENGTH = 8, MAX_WORDS = (256 << 20) / sizeof(uint64_t) };

typedef struct Block {
  uint32_t first; // An index in `offsets`.
  const Handler *handler;
} Block;

struct Liveness {
  const FunctionBody *body;
  uint32_t *offsets;  // Of each instruction.
  uint32_t *block_at; // By offset.
  Block *blocks;      // With one more, empty, at the end.
  uint32_t block_count;
  uint32_t word_count;
  uint64_t *live_in;
  uint64_t *live;   // The set being worked on.
  uint64_t *caught; // What the current block's handler needs.
  bool has_loop;
};

static uint64_t *live_in_of(const Liveness *liveness, uint32_t block) {
  return liveness->live_in + (size_t)block * liveness->word_count;
}

static void add_bit(uint64_t *set, uint32_t bit) {
  set[bit / 64] |= (uint64_t)1 << bit % 64;
}

static void add_set(const Liveness *liveness, uint64_t *set, const uint64_t *other) {
  for (uint32_t word = 0; word < liveness->word_count; word++) set[word] |= other[word];
}

static void kill_bit(Liveness *liveness, uint32_t bit) {
  liveness->live[bit / 64] &= ~((uint64_t)1 << bit % 64) | liveness->caught[bit / 64];
}

static void add_implicit_reads(Liveness *liveness, Opcode opcode) {
  switch (opcode) {
  case OP_CreateFunctionContext:
  case OP_CreateBlockContext:
  case OP_CloneContext:
  case OP_PushContext:
  case OP_CreateClosure: add_bit(liveness->live, LIVE_CONTEXT); break;
  case OP_CreateMappedArguments: add_bit(liveness->live, LIVE_CONTEXT); [[fallthrough]];
  case OP_CreateUnmappedArguments:
  case OP_CreateRestParameter:
  case OP_ConstructForwardingArguments:
    for (uint32_t index = 0; index < liveness->body->parameter_count; index++)
      add_bit(liveness->live, LIVE_FIRST_PARAMETER + index);
    break;
  default: break;
  }
}

static void step_back(Liveness *liveness, uint32_t offset) {
  Instruction instruction = instruction_decode(liveness->body->code, offset);
  const OpcodeInfo *info = &opcode_info[instruction.opcode];
  uint32_t parameter_count = liveness->body->parameter_count;
  if (info->accumulator & ACCUMULATOR_WRITE) kill_bit(liveness, LIVE_ACCUMULATOR);
  if (info->accumulator & ACCUMULATOR_READ) add_bit(liveness->live, LIVE_ACCUMULATOR);
  int32_t implicit = opcode_implicit_output(instruction.opcode);
  if (implicit) kill_bit(liveness, live_bit_of(parameter_count, implicit));
  // Outputs follow inputs among the operands, so going backward kills before it revives.
  for (uint32_t index = info->operand_count; index--;) {
    OperandType type = info->operands[index];
    if (!operand_is_register(type)) continue;
    const int32_t *operand = &instruction.operands[index];
    for (uint32_t next = operand_register_count(type, operand); next--;) {
      uint32_t bit = live_bit_of(parameter_count, *operand + (int32_t)next);
      if (operand_is_read(type))
        add_bit(liveness->live, bit);
      else
        kill_bit(liveness, bit);
    }
  }
  add_implicit_reads(liveness, instruction.opcode);
}

static void start_at_end(Liveness *liveness, uint32_t block) {
  const FunctionBody *body = liveness->body;
  size_t size = liveness->word_count * sizeof(uint64_t);
  const Handler *handler = liveness->blocks[block].handler;
  if (handler) {
    memcpy(liveness->caught, live_in_of(liveness, liveness->block_at[handler->target]), size);
    liveness->caught[0] &= ~(uint64_t)(1 << LIVE_ACCUMULATOR | 1 << LIVE_CONTEXT);
    add_bit(liveness->caught, live_bit_of(body->parameter_count, handler->context_register));
  } else {
    memset(liveness->caught, 0, size);
  }
  memcpy(liveness->live, liveness->caught, size);
  Instruction last = instruction_decode(body->code, liveness->offsets[liveness->blocks[block + 1].first - 1]);
  if (!(opcode_info[last.opcode].flags & OPCODE_ENDS_BLOCK))
    add_set(liveness, liveness->live, live_in_of(liveness, block + 1));
  for (uint32_t index = body_target_count(body, &last); index--;)
    add_set(liveness, liveness->live,
            live_in_of(liveness, liveness->block_at[body_target(body, &last, index)]));
}

// Leaves in `live` what is live after undoing the block's instructions at or after `offset`.
static LiveSet replay(Liveness *liveness, uint32_t block, uint32_t offset) {
  start_at_end(liveness, block);
  uint32_t first = liveness->blocks[block].first;
  for (uint32_t index = liveness->blocks[block + 1].first;
       index > first && liveness->offsets[index - 1] >= offset;)
    step_back(liveness, liveness->offsets[--index]);
  return (LiveSet){liveness->live, liveness->word_count, liveness->body->parameter_count};
}

// Lists the instructions, and marks the offsets that start blocks in `block_at`. Returns how many there are.
static uint32_t find_instructions(Liveness *liveness) {
  const FunctionBody *body = liveness->body;
  uint32_t *starts = liveness->block_at;
  uint32_t piece_length = MAX((uint32_t)MIN_PIECE_LENGTH, liveness->word_count);
  uint32_t count = 0;
  for (uint32_t offset = 0; offset < body->code_size; count++) {
    Instruction instruction = instruction_decode(body->code, offset);
    liveness->offsets[count] = offset;
    if (count % piece_length == 0) starts[offset] = true;
    offset += instruction.size;
    if (opcode_info[instruction.opcode].flags & (OPCODE_JUMP | OPCODE_SWITCH | OPCODE_ENDS_BLOCK))
      starts[offset] = true;
    for (uint32_t index = body_target_count(body, &instruction); index--;)
      starts[body_target(body, &instruction, index)] = true;
    liveness->has_loop |= instruction.opcode == OP_JumpLoop;
  }
  for (uint32_t index = 0; index < body->handler_count; index++) {
    Handler handler = body->handlers[index];
    starts[handler.start] = starts[handler.end] = starts[handler.target] = true;
  }
  return count;
}

static void find_blocks(Arena *arena, Liveness *liveness) {
  const FunctionBody *body = liveness->body;
  uint32_t *block_at = liveness->block_at;
  uint32_t count = find_instructions(liveness);
  for (uint32_t index = 0; index < count; index++)
    liveness->block_count += block_at[liveness->offsets[index]];
  liveness->blocks = ARENA_ARRAY(arena, Block, liveness->block_count + 1);
  uint32_t next = 0;
  for (uint32_t index = 0; index < count; index++) {
    if (block_at[liveness->offsets[index]]) liveness->blocks[next++].first = index;
    block_at[liveness->offsets[index]] = next - 1;
  }
  liveness->blocks[next].first = count;
  block_at[body->code_size] = next;
  for (const Handler *handler = body->handlers; handler < body->handlers + body->handler_count; handler++)
    for (uint32_t block = block_at[handler->start]; block < block_at[handler->end]; block++)
      liveness->blocks[block].handler = handler;
}

Liveness *liveness_compute(Arena *arena, const FunctionBody *body) {
  Liveness *liveness = ARENA_NEW(arena, Liveness);
  liveness->body = body;
  liveness->word_count = (LIVE_FIRST_PARAMETER + body->parameter_count + body->register_count + 63) / 64;
  liveness->offsets = ARENA_ARRAY(arena, uint32_t, body->code_size);
  liveness->block_at = ARENA_ARRAY(arena, uint32_t, body->code_size + 1);
  find_blocks(arena, liveness);
  size_t total = (size_t)(liveness->block_count + 1) * liveness->word_count;
  if (total > MAX_WORDS) return NULL;
  liveness->live_in = ARENA_ARRAY(arena, uint64_t, total);
  liveness->live = ARENA_ARRAY(arena, uint64_t, liveness->word_count);
  liveness->caught = ARENA_ARRAY(arena, uint64_t, liveness->word_count);
  size_t size = liveness->word_count * sizeof(uint64_t);
  for (bool changed = true; changed; changed &= liveness->has_loop) {
    changed = false;
    for (uint32_t block = liveness->block_count; block--;) {
      replay(liveness, block, 0);
      changed |= memcmp(live_in_of(liveness, block), liveness->live, size) != 0;
      memcpy(live_in_of(liveness, block), liveness->live, size);
    }
  }
  return liveness;
}

LiveSet liveness_before(Liveness *liveness, uint32_t offset) {
  return replay(liveness, liveness->block_at[offset], offset);
}

LiveSet liveness_after(Liveness *liveness, uint32_t offset) {
  return replay(liveness, liveness->block_at[offset], offset + 1);
}
