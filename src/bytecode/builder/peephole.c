// Holds back one instruction, to fuse it with the next or drop one of the two. An instruction has
// room for one source position, so two that both have one stay apart.
#include "bytecode/builder/state.h"

bool peephole_is_plain_load(Opcode opcode) {
  return (opcode >= OP_LdaZero && opcode <= OP_LdaConstant) || opcode == OP_Ldar;
}

// These three return Nop for an opcode that has no such form.
static Opcode register_form(Opcode load) {
  switch (load) {
  case OP_LdaUndefined: return OP_LdrUndefined;
  case OP_LdaGlobal: return OP_LdrGlobal;
  case OP_LdaContextSlot: return OP_LdrContextSlot;
  case OP_LdaNamedProperty: return OP_LdrNamedProperty;
  case OP_LdaKeyedProperty: return OP_LdrKeyedProperty;
  default: return OP_Nop;
  }
}

static Opcode immediate_form(Opcode operation) {
  switch (operation) {
  case OP_Add: return OP_AddSmi;
  case OP_Sub: return OP_SubSmi;
  case OP_BitwiseOr: return OP_BitwiseOrSmi;
  case OP_BitwiseAnd: return OP_BitwiseAndSmi;
  case OP_ShiftLeft: return OP_ShiftLeftSmi;
  case OP_ShiftRight: return OP_ShiftRightSmi;
  default: return OP_Nop;
  }
}

static Opcode boolean_form(Opcode test) {
  switch (test) {
  case OP_ToBooleanLogicalNot: return OP_LogicalNot;
  case OP_JumpIfToBooleanTrue: return OP_JumpIfTrue;
  case OP_JumpIfToBooleanFalse: return OP_JumpIfFalse;
  default: return OP_Nop;
  }
}

static bool is_accumulator_move(Opcode opcode) {
  return opcode == OP_Ldar || opcode == OP_Star;
}

// Drops the held instruction, if `node` can carry the positions of both.
static bool absorb_held(Builder *builder, Node *node) {
  if (builder->held.position.kind && node->position.kind) return false;
  if (builder->held.position.kind) node->position = builder->held.position;
  builder->is_holding = false;
  return true;
}

// Rewrites the pair. A `node` that is no longer needed becomes a Nop.
static void combine(Builder *builder, Node *node) {
  Node *held = &builder->held;
  if (opcode_info[held->opcode].flags & OPCODE_BOOLEAN && boolean_form(node->opcode) != OP_Nop) {
    node->opcode = boolean_form(node->opcode);
  } else if (held->opcode == OP_Nop || (peephole_is_plain_load(held->opcode) &&
                                        opcode_info[node->opcode].accumulator == ACCUMULATOR_WRITE)) {
    absorb_held(builder, node);
  } else if (node->opcode == OP_Star && register_form(held->opcode) != OP_Nop) {
    if (node->position.kind == POSITION_STATEMENT) return;
    // The Ldar usually proves dead in its turn.
    held->operands[opcode_info[held->opcode].operand_count] = node->operands[0];
    held->opcode = register_form(held->opcode);
    node->opcode = OP_Ldar;
  } else if (is_accumulator_move(held->opcode) && is_accumulator_move(node->opcode)) {
    if (held->operands[0] == node->operands[0]) node->opcode = OP_Nop;
  } else if ((held->opcode == OP_LdaSmi || held->opcode == OP_LdaZero) &&
             immediate_form(node->opcode) != OP_Nop) {
    if (!absorb_held(builder, node)) return;
    int32_t immediate = held->opcode == OP_LdaSmi ? held->operands[0] : 0;
    *node = (Node){immediate_form(node->opcode), node->position,
                   .operands = {immediate, node->operands[0], node->operands[1]}};
  }
}

void peephole_flush(Builder *builder) {
  if (builder->is_holding) writer_write(builder, &builder->held);
  builder->is_holding = false;
}

void peephole_write(Builder *builder, Node *node) {
  if (builder->is_holding) combine(builder, node);
  if (node->opcode == OP_Nop && !node->position.kind) return;
  peephole_flush(builder);
  builder->held = *node;
  builder->is_holding = true;
  if (opcode_info[node->opcode].flags & OPCODE_ENDS_BLOCK) peephole_flush(builder);
}

void peephole_prepare_jump(Builder *builder, Node *jump) {
  if (builder->is_holding) combine(builder, jump);
  peephole_flush(builder);
}
