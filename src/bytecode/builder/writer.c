// Encodes instructions. A forward jump takes its width from a place held in the constant pool, so
// that a distance too long for its operand can go there and no code has to move.
#include "bytecode/builder/state.h"

enum { MAX_INSTRUCTION_SIZE = 2 + MAX_OPERANDS * sizeof(int32_t) };

static uint8_t *reserve(Builder *builder, Bytes *bytes, uint32_t size) {
  enum { FIRST_CAPACITY = 128 };
  if (UNLIKELY(bytes->count + size > bytes->capacity)) {
    if (bytes->capacity) {
      bytes->items = vector_grow(builder->scratch, bytes->items, &bytes->capacity, 1);
    } else {
      *bytes = (Bytes){arena_allocate(builder->scratch, FIRST_CAPACITY), .capacity = FIRST_CAPACITY};
    }
  }
  return bytes->items + bytes->count;
}

static uint32_t signed_scale(int32_t value) {
  return value == (int8_t)value ? 1 : value == (int16_t)value ? 2 : 4;
}

static uint32_t unsigned_scale(uint32_t value) {
  return value <= UINT8_MAX ? 1 : value <= UINT16_MAX ? 2 : 4;
}

static uint32_t scale_of(const Node *node) {
  const OpcodeInfo *info = &opcode_info[node->opcode];
  uint32_t scale = 1;
  for (uint32_t index = 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    if (type == OPERAND_FLAG8 || type == OPERAND_RUNTIME) continue;
    int32_t value = node->operands[index];
    uint32_t needed = operand_is_signed(type) ? signed_scale(value) : unsigned_scale((uint32_t)value);
    scale = MAX(scale, needed);
  }
  return scale;
}

static void write_position(Builder *builder, PendingPosition pending) {
  Position position = {builder->code.count, pending.source_offset, pending.kind == POSITION_STATEMENT};
  uint8_t *bytes = reserve(builder, &builder->positions, MAX_ENCODED_POSITION);
  builder->positions.count += position_encode(bytes, builder->last_position, position);
  builder->last_position = position;
}

static uint32_t encode(Builder *builder, const Node *node, uint32_t scale) {
  const OpcodeInfo *info = &opcode_info[node->opcode];
  if (node->position.kind) write_position(builder, node->position);
  if (node->access) builder->accesses.items[node->access - 1].offset = builder->code.count;
  uint8_t *cursor = reserve(builder, &builder->code, MAX_INSTRUCTION_SIZE);
  if (scale > 1) *cursor++ = scale == 2 ? OP_Wide : OP_ExtraWide;
  uint32_t base = (uint32_t)(cursor - builder->code.items);
  *cursor++ = node->opcode;
  for (uint32_t index = 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    const int32_t *operand = &node->operands[index];
    // Little-endian, so what comes next overwrites the bytes that a narrow operand lacks.
    memcpy(cursor, operand, sizeof(*operand));
    cursor += operand_size(type, scale);
    if (!operand_is_register(type)) continue;
    int32_t end = *operand + (int32_t)operand_register_count(type, operand);
    builder->register_end = MAX(builder->register_end, end);
  }
  builder->code.count = (uint32_t)(cursor - builder->code.items);
  // V8's listings keep what follows an endless loop.
  builder->unreachable = info->flags & OPCODE_ENDS_BLOCK && node->opcode != OP_JumpLoop;
  return base;
}

uint32_t writer_write(Builder *builder, const Node *node) {
  return builder->unreachable ? builder->code.count : encode(builder, node, scale_of(node));
}

void writer_jump(Builder *builder, const Node *jump, Label *label) {
  if (builder->unreachable) return;
  uint32_t scale = pool_reserve(&builder->pool);
  VECTOR_PUSH_IN(builder->scratch, &builder->jumps,
                 (ForwardJump){encode(builder, jump, scale), scale, label->last_jump});
  label->last_jump = builder->jumps.count;
}

void writer_jump_loop(Builder *builder, Node *jump, uint32_t header) {
  jump->operands[0] = (int32_t)(header - builder->code.count);
  if (scale_of(jump) > 1) jump->operands[0]--;
  writer_write(builder, jump);
}

void writer_patch_jumps(Builder *builder, const Label *label) {
  for (uint32_t link = label->last_jump; link;) {
    ForwardJump jump = builder->jumps.items[link - 1];
    uint8_t *code = builder->code.items + jump.base;
    int32_t operand = (int32_t)(builder->code.count - jump.base);
    if (signed_scale(operand) <= jump.scale) {
      pool_cancel(&builder->pool, jump.scale);
    } else {
      operand = pool_commit(builder, jump.scale, operand);
      code[0]++; // Each forward jump is followed in the table by its constant form.
    }
    memcpy(code + 1, &operand, jump.scale);
    link = jump.previous;
  }
}
