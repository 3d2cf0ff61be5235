// The builder's front: positions, control flow, temporaries, slots, and the finished body.
#include "bytecode/builder/state.h"
#include "bytecode/listing.h"
#include "bytecode/verifier.h"

#include <math.h>
#include <stdio.h>

enum {
  MAX_CONSTANTS = 1 << 24,
  // Free temporaries are reused only this near the highest in use, which bounds the search.
  TEMPORARY_WINDOW = 32,
};

Builder *builder_new(Arena *scratch, Arena *output, uint32_t parameter_count, uint32_t local_count) {
  Builder *builder = ARENA_NEW(scratch, Builder);
  builder->scratch = scratch;
  builder->output = output;
  builder->parameter_count = parameter_count;
  builder->first_temporary = builder->temporary_end = builder->register_end = register_of_local(local_count);
  while (builder->slots.count < SLOT_FIRST_SITE) VECTOR_PUSH_IN(scratch, &builder->slots, (Slot){});
  transfers_start(builder);
  return builder;
}

void builder_statement_position(Builder *builder, uint32_t source_offset) {
  builder->position = (PendingPosition){POSITION_STATEMENT, source_offset};
}

void builder_expression_position(Builder *builder, uint32_t source_offset) {
  if (builder->position.kind != POSITION_STATEMENT)
    builder->position = (PendingPosition){POSITION_EXPRESSION, source_offset};
}

void builder_context_access(Builder *builder, BindingKind kind, uint32_t function, Text name) {
  VECTOR_PUSH_IN(builder->scratch, &builder->accesses, (ContextAccess){UINT32_MAX, kind, function, name});
  builder->access = builder->accesses.count;
}

static bool takes_expression_position(Opcode opcode) {
  switch (opcode) {
  case OP_Nop:
  case OP_Star:
  case OP_Mov:
  case OP_PushContext:
  case OP_PopContext: return false;
  case OP_JumpIfToBooleanTrue:
  case OP_JumpIfToBooleanFalse: return true;
  default: return !peephole_is_plain_load(opcode) && !(opcode_info[opcode].flags & OPCODE_JUMP);
  }
}

// Gives the node what was pending.
static void annotate(Builder *builder, Node *node) {
  node->access = builder->access;
  builder->access = 0;
  PositionKind kind = builder->position.kind;
  if (!kind || (kind == POSITION_EXPRESSION && !takes_expression_position(node->opcode))) return;
  node->position = builder->position;
  builder->position.kind = POSITION_NONE;
}

void builder_emit(Builder *builder, Opcode opcode, const int32_t operands[MAX_OPERANDS]) {
  assert(!(opcode_info[opcode].flags & (OPCODE_JUMP | OPCODE_SWITCH | OPCODE_PREFIX)));
  Node node = {opcode};
  memcpy(node.operands, operands, sizeof(node.operands));
  annotate(builder, &node);
  transfers_write(builder, &node);
}

void builder_load_number(Builder *builder, double number) {
  if (number == 0 && !signbit(number))
    BUILDER_EMIT(builder, OP_LdaZero);
  else if (number != 0 && number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number)
    BUILDER_EMIT(builder, OP_LdaSmi, (int32_t)number);
  else
    BUILDER_EMIT(builder, OP_LdaConstant,
                 builder_pool_index(builder, (Constant){CONSTANT_NUMBER, .number = number}));
}

void builder_stack_check(Builder *builder, uint32_t source_offset) {
  builder->position = (PendingPosition){POSITION_EXPRESSION, source_offset};
  BUILDER_EMIT(builder, OP_StackCheck);
}

bool builder_is_unreachable(const Builder *builder) {
  return builder->unreachable;
}

static void prepare_jump(Builder *builder, Node *jump) {
  annotate(builder, jump);
  transfers_flush(builder);
  peephole_prepare_jump(builder, jump);
}

// Returns the new block's offset.
static uint32_t start_block(Builder *builder) {
  transfers_flush(builder);
  peephole_flush(builder);
  builder->unreachable = false;
  builder->block_count++;
  return builder->code.count;
}

// Starts a block that is also reached from elsewhere, where these facts are known.
static uint32_t join(Builder *builder, uint64_t facts) {
  builder->facts = builder->unreachable ? facts : builder->facts & facts;
  return start_block(builder);
}

void builder_add_fact(Builder *builder, uint32_t fact) {
  builder->facts |= (uint64_t)1 << fact;
}

bool builder_knows_fact(const Builder *builder, uint32_t fact) {
  return builder->facts >> fact & 1;
}

uint32_t builder_block_count(const Builder *builder) {
  return builder->block_count;
}

void builder_jump(Builder *builder, Opcode opcode, Label *label) {
  assert(opcode_info[opcode].flags & OPCODE_JUMP && opcode_info[opcode + 1].operands[0] == OPERAND_CONSTANT);
  Node jump = {opcode};
  prepare_jump(builder, &jump);
  if (!builder->unreachable) label->missing_facts |= ~builder->facts;
  writer_jump(builder, &jump, label);
  label->used = true;
}

void builder_bind(Builder *builder, Label *label) {
  if (!label->used) return;
  join(builder, ~label->missing_facts);
  writer_patch_jumps(builder, label);
  label->last_jump = 0;
}

uint32_t builder_loop_header(Builder *builder) {
  return start_block(builder);
}

void builder_jump_loop(Builder *builder, uint32_t header, uint32_t depth) {
  Node jump = {OP_JumpLoop, .operands = {0, (int32_t)depth}};
  prepare_jump(builder, &jump);
  writer_jump_loop(builder, &jump, header);
}

uint32_t builder_switch(Builder *builder, int32_t lowest, uint32_t count) {
  Constant *items = ARENA_ARRAY(builder->output, Constant, count + 1);
  for (uint32_t index = 0; index <= count; index++) items[index].kind = CONSTANT_INTEGER;
  items[0].integer = lowest;
  Constant table = {CONSTANT_JUMP_TABLE, .list = {items, count + 1}};
  Node jump = {OP_SwitchOnSmi, .operands = {builder_pool_index(builder, table)}};
  prepare_jump(builder, &jump);
  VECTOR_PUSH_IN(builder->scratch, &builder->tables,
                 (JumpTable){items, writer_write(builder, &jump), builder->facts});
  return builder->tables.count - 1;
}

void builder_bind_case(Builder *builder, uint32_t table, int32_t value) {
  JumpTable found = builder->tables.items[table];
  found.items[1 + value - found.items[0].integer].integer =
      (int32_t)(join(builder, found.facts) - found.base);
}

uint32_t builder_try_begin(Builder *builder, int32_t context_register) {
  Transfers *transfers = &builder->transfers;
  Handler handler = {start_block(builder), .context_register = context_register};
  VECTOR_PUSH_IN(builder->scratch, &builder->handlers, handler);
  VECTOR_PUSH_IN(builder->scratch, &builder->handler_facts, builder->facts);
  VECTOR_PUSH_IN(builder->scratch, &builder->outer_first_lazy, transfers->first_lazy);
  transfers->first_lazy =
      MAX(transfers->first_lazy, transfers->accumulator + (uint32_t)builder->temporary_end);
  builder->register_end = MAX(builder->register_end, context_register + 1);
  return builder->handlers.count - 1;
}

void builder_try_end(Builder *builder, uint32_t handler) {
  builder->handlers.items[handler].end = start_block(builder);
  builder->transfers.first_lazy = VECTOR_POP(&builder->outer_first_lazy);
}

void builder_bind_handler(Builder *builder, uint32_t handler) {
  builder->handlers.items[handler].target = join(builder, builder->handler_facts.items[handler]);
}

static void take(Builder *builder, int32_t temporary) {
  transfers_set_in_use(builder, temporary, true);
  VECTOR_PUSH_IN(builder->scratch, &builder->taken, temporary);
  builder->temporary_end = MAX(builder->temporary_end, temporary + 1);
}

int32_t builder_temporaries(Builder *builder, uint32_t count) {
  int32_t first = builder->temporary_end;
  if (builder->first_temporary + (int32_t)builder->taken.count < first) {
    first = MAX(builder->first_temporary, first - TEMPORARY_WINDOW);
    for (int32_t next = first; next < builder->temporary_end && next < first + (int32_t)count; next++)
      if (transfers_in_use(builder, next)) first = next + 1;
  }
  for (uint32_t index = 0; index < count; index++) take(builder, first + (int32_t)index);
  return first;
}

int32_t builder_temporary(Builder *builder) {
  return builder_temporaries(builder, 1);
}

uint32_t builder_mark(const Builder *builder) {
  return builder->taken.count;
}

void builder_release_except(Builder *builder, uint32_t mark, int32_t kept) {
  uint32_t count = mark;
  for (uint32_t index = mark; index < builder->taken.count; index++) {
    int32_t temporary = builder->taken.items[index];
    if (temporary == kept)
      builder->taken.items[count++] = kept;
    else
      transfers_set_in_use(builder, temporary, false);
  }
  builder->taken.count = MIN(count, builder->taken.count);
  while (builder->temporary_end > builder->first_temporary &&
         !transfers_in_use(builder, builder->temporary_end - 1))
    builder->temporary_end--;
}

void builder_release(Builder *builder, uint32_t mark) {
  builder_release_except(builder, mark, 0);
}

int32_t builder_slot(Builder *builder, SlotKind kind) {
  int32_t slot = (int32_t)builder->slots.count;
  VECTOR_PUSH_IN(builder->scratch, &builder->slots, (Slot){kind});
  if (kind <= SLOT_KIND_CALL) VECTOR_PUSH_IN(builder->scratch, &builder->slots, (Slot){});
  return slot;
}

int32_t builder_global_slot(Builder *builder, Text name) {
  VECTOR_PUSH_IN(builder->scratch, &builder->global_names, (GlobalName){builder->slots.count, name});
  return builder_slot(builder, SLOT_KIND_LOAD_GLOBAL);
}

uint32_t builder_slot_count(const Builder *builder) {
  return builder->slots.count;
}

int32_t builder_literal(Builder *builder) {
  return (int32_t)builder->literal_count++;
}

static void drop_unwritten_accesses(Builder *builder) {
  uint32_t count = 0;
  VECTOR_FOR_EACH (access, &builder->accesses) {
    if (access->offset != UINT32_MAX) builder->accesses.items[count++] = *access;
  }
  builder->accesses.count = count;
}

[[maybe_unused]] static bool is_well_formed(const FunctionBody *body) {
  Verdict verdict = body_verify(body);
  if (!verdict.fault) return true;
  Buffer listing = {};
  listing_append_v8(&listing, body);
  fprintf(stderr, "%sBad bytecode at offset %u: %s\n", buffer_string(&listing), verdict.offset,
          verdict.fault);
  buffer_free(&listing);
  return false;
}

#define KEEP(vector) arena_copy(builder->output, (vector).items, (vector).count * sizeof(*(vector).items))

FunctionBody *builder_finish(Builder *builder) {
  peephole_flush(builder);
  drop_unwritten_accesses(builder);
  uint32_t pool_size = pool_close(&builder->pool);
  VECTOR_FOR_EACH (global, &builder->global_names) {
    builder->slots.items[global->slot].name = (uint32_t)builder_string(builder, global->name);
  }
  if (builder->pool.constants.count > MAX_CONSTANTS) return NULL;
  FunctionBody *body = ARENA_NEW(builder->output, FunctionBody);
  *body = (FunctionBody){
      .code = KEEP(builder->code),
      .constants = KEEP(builder->pool.constants),
      .slots = KEEP(builder->slots),
      .handlers = KEEP(builder->handlers),
      .context_accesses = KEEP(builder->accesses),
      .positions = KEEP(builder->positions),
      .code_size = builder->code.count,
      .pool_size = pool_size,
      .constant_count = builder->pool.constants.count,
      .slot_count = builder->slots.count,
      .handler_count = builder->handlers.count,
      .context_access_count = builder->accesses.count,
      .positions_size = builder->positions.count,
      .literal_count = builder->literal_count,
      .register_count = (uint32_t)(builder->register_end - REGISTER_FIRST_LOCAL),
      .parameter_count = builder->parameter_count,
  };
  assert(is_well_formed(body));
  return body;
}
