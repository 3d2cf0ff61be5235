// The register-transfer optimizer. Ldar, Star and Mov only record that two registers now stand for
// the same value; the move is written when something needs the value there, and often never.
//
// Invariants:
// - A ring with a member in use has a member that holds the value.
// - Registers below `first_lazy` always hold their values, the accumulator aside.
// - No ring outlasts a jump or a label, or grows past MAX_RING_SIZE, which keeps the time linear.
#include "bytecode/builder/state.h"

enum { MAX_RING_SIZE = 32, NO_REGISTER = UINT32_MAX };

static uint32_t index_of(const Transfers *transfers, int32_t operand) {
  uint32_t index =
      operand < 0 ? (uint32_t)(REGISTER_THIS - operand) : transfers->accumulator + (uint32_t)operand;
  assert(operand && index < (operand < 0 ? transfers->accumulator : transfers->registers.count));
  return index;
}

static int32_t operand_of(const Transfers *transfers, uint32_t index) {
  return index < transfers->accumulator ? REGISTER_THIS - (int32_t)index
                                        : (int32_t)(index - transfers->accumulator);
}

static bool is_eager(const Transfers *transfers, uint32_t index) {
  return index < transfers->first_lazy && index != transfers->accumulator;
}

void transfers_start(Builder *builder) {
  enum { USUAL_TEMPORARIES = 16 };
  Transfers *transfers = &builder->transfers;
  transfers->accumulator = builder->parameter_count + 1;
  uint32_t count = transfers->accumulator + (uint32_t)builder->first_temporary;
  transfers->first_lazy = transfers->registers.count = count;
  transfers->registers.capacity = count + USUAL_TEMPORARIES;
  transfers->registers.items = ARENA_ARRAY(builder->scratch, RegisterState, transfers->registers.capacity);
  for (uint32_t index = 0; index < count; index++)
    transfers->registers.items[index] = (RegisterState){index, index, .holds_value = true, .in_use = true};
}

static void leave_ring(RegisterState *registers, uint32_t index) {
  RegisterState *state = &registers[index];
  registers[state->previous].next = state->next;
  registers[state->next].previous = state->previous;
  state->next = state->previous = index;
  state->holds_value = true;
}

// The first member from `index` on that holds the value, other than `excluded`.
static uint32_t find_holder(const RegisterState *registers, uint32_t index, uint32_t excluded) {
  uint32_t member = index;
  do {
    if (registers[member].holds_value && member != excluded) return member;
    member = registers[member].next;
  } while (member != index);
  return NO_REGISTER;
}

static void write_move(Builder *builder, uint32_t from, uint32_t to, PendingPosition position) {
  Transfers *transfers = &builder->transfers;
  Node node = {OP_Mov, position, .operands = {operand_of(transfers, from), operand_of(transfers, to)}};
  if (from == transfers->accumulator) node = (Node){OP_Star, position, .operands = {node.operands[1]}};
  if (to == transfers->accumulator) node.opcode = OP_Ldar;
  transfers->registers.items[to].holds_value = true;
  peephole_write(builder, &node);
}

static void fill(Builder *builder, uint32_t index) {
  const RegisterState *registers = builder->transfers.registers.items;
  if (!registers[index].holds_value)
    write_move(builder, find_holder(registers, index, NO_REGISTER), index, (PendingPosition){});
}

// If this register is its ring's only holder, hands the value to the lowest member in use.
static void hand_over(Builder *builder, uint32_t index) {
  const RegisterState *registers = builder->transfers.registers.items;
  if (!registers[index].holds_value) return;
  uint32_t heir = NO_REGISTER;
  for (uint32_t member = registers[index].next; member != index; member = registers[member].next) {
    if (registers[member].holds_value) return;
    if (registers[member].in_use) heir = MIN(heir, member);
  }
  if (heir != NO_REGISTER) write_move(builder, index, heir, (PendingPosition){});
}

static void overwrite(Builder *builder, uint32_t index) {
  RegisterState *registers = builder->transfers.registers.items;
  if (registers[index].next != index) hand_over(builder, index);
  leave_ring(registers, index);
}

static void dissolve_ring(Builder *builder, uint32_t holder) {
  RegisterState *registers = builder->transfers.registers.items;
  for (uint32_t member; (member = registers[holder].next) != holder; leave_ring(registers, member))
    if (registers[member].in_use && !registers[member].holds_value)
      write_move(builder, holder, member, (PendingPosition){});
}

static int compare_indexes(const void *left, const void *right) {
  return (int)(*(const uint32_t *)left - *(const uint32_t *)right);
}

void transfers_flush(Builder *builder) {
  Transfers *transfers = &builder->transfers;
  RegisterState *registers = transfers->registers.items;
  uint32_t *holders = transfers->joined.items;
  uint32_t count = 0;
  VECTOR_FOR_EACH (index, &transfers->joined) {
    registers[*index].is_listed = false;
    if (registers[*index].next != *index && registers[*index].holds_value) holders[count++] = *index;
  }
  transfers->joined.count = 0;
  if (count > 1) qsort(holders, count, sizeof(*holders), compare_indexes);
  for (uint32_t index = 0; index < count; index++) dissolve_ring(builder, holders[index]);
}

static void list_as_joined(Builder *builder, uint32_t index) {
  Transfers *transfers = &builder->transfers;
  if (transfers->registers.items[index].is_listed) return;
  transfers->registers.items[index].is_listed = true;
  VECTOR_PUSH_IN(builder->scratch, &transfers->joined, index);
}

static void join_ring(Builder *builder, uint32_t index, uint32_t ring) {
  RegisterState *registers = builder->transfers.registers.items;
  uint32_t size = 0;
  uint32_t member = ring;
  do {
    if (member == index) return;
    member = registers[member].next;
    size++;
  } while (member != ring);
  if (size >= MAX_RING_SIZE) dissolve_ring(builder, find_holder(registers, ring, NO_REGISTER));
  leave_ring(registers, index);
  registers[index].holds_value = false;
  registers[index].previous = ring;
  registers[index].next = registers[ring].next;
  registers[registers[ring].next].previous = index;
  registers[ring].next = index;
  list_as_joined(builder, index);
  list_as_joined(builder, ring);
}

static void transfer(Builder *builder, uint32_t from, uint32_t to, PendingPosition position) {
  Transfers *transfers = &builder->transfers;
  RegisterState *registers = transfers->registers.items;
  // Loading back what the accumulator has just stored loses nothing.
  if (to != transfers->accumulator || registers[to].next != from) hand_over(builder, to);
  join_ring(builder, to, from);
  uint32_t holder = is_eager(transfers, to) ? find_holder(registers, from, to) : NO_REGISTER;
  if (holder != NO_REGISTER)
    write_move(builder, holder, to, position);
  else if (position.kind)
    peephole_write(builder, &(Node){OP_Nop, position});
  if (!is_eager(transfers, from)) return;
  // Later instructions name a variable in preference to its copies.
  for (uint32_t member = registers[from].next; member != from; member = registers[member].next)
    if (member >= transfers->first_lazy) registers[member].holds_value = false;
}

// A lone register may be replaced by any that holds its value. A run must be filled where it is.
static void prepare_input(Builder *builder, int32_t *operand, uint32_t count) {
  Transfers *transfers = &builder->transfers;
  if (count == 1) {
    uint32_t index = index_of(transfers, *operand);
    uint32_t holder = find_holder(transfers->registers.items, index, transfers->accumulator);
    if (holder != NO_REGISTER) {
      *operand = operand_of(transfers, holder);
      return;
    }
  }
  if (!count) *operand = REGISTER_FIRST_LOCAL;
  for (uint32_t offset = 0; offset < count; offset++)
    fill(builder, index_of(transfers, *operand + (int32_t)offset));
}

static void prepare_operands(Builder *builder, Node *node) {
  Transfers *transfers = &builder->transfers;
  const OpcodeInfo *info = &opcode_info[node->opcode];
  if (info->accumulator & ACCUMULATOR_READ) fill(builder, transfers->accumulator);
  if (info->accumulator & ACCUMULATOR_WRITE) overwrite(builder, transfers->accumulator);
  for (uint32_t index = 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    if (!operand_is_register(type)) continue;
    int32_t *operand = &node->operands[index];
    uint32_t count = operand_register_count(type, operand);
    if (operand_is_read(type)) prepare_input(builder, operand, count);
    if (!operand_is_written(type)) continue;
    for (uint32_t offset = 0; offset < count; offset++)
      overwrite(builder, index_of(transfers, *operand + (int32_t)offset));
  }
  int32_t implicit = opcode_implicit_output(node->opcode);
  if (implicit) overwrite(builder, index_of(transfers, implicit));
}

void transfers_write(Builder *builder, Node *node) {
  Transfers *transfers = &builder->transfers;
  const int32_t *operands = node->operands;
  switch (node->opcode) {
  case OP_Ldar:
    transfer(builder, index_of(transfers, operands[0]), transfers->accumulator, node->position);
    break;
  case OP_Star:
    transfer(builder, transfers->accumulator, index_of(transfers, operands[0]), node->position);
    break;
  case OP_Mov:
    transfer(builder, index_of(transfers, operands[0]), index_of(transfers, operands[1]), node->position);
    break;
  default: prepare_operands(builder, node); peephole_write(builder, node);
  }
}

bool transfers_in_use(const Builder *builder, int32_t temporary) {
  return builder->transfers.registers.items[index_of(&builder->transfers, temporary)].in_use;
}

void transfers_set_in_use(Builder *builder, int32_t temporary, bool in_use) {
  Transfers *transfers = &builder->transfers;
  uint32_t index = transfers->accumulator + (uint32_t)temporary;
  if (index == transfers->registers.count)
    VECTOR_PUSH_IN(builder->scratch, &transfers->registers, (RegisterState){index, index});
  transfers->registers.items[index].in_use = in_use;
  if (in_use && !transfers->registers.items[index].holds_value) leave_ring(transfers->registers.items, index);
}
