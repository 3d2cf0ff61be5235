// The builder's state, and what its stages offer one another.
#pragma once

#include "bytecode/builder.h"
#include "bytecode/positions.h"
#include "support/vector.h"

typedef enum PositionKind : uint8_t { POSITION_NONE, POSITION_EXPRESSION, POSITION_STATEMENT } PositionKind;

typedef struct PendingPosition {
  PositionKind kind;
  uint32_t source_offset;
} PendingPosition;

// An instruction on its way through the stages.
typedef struct Node {
  Opcode opcode;
  PendingPosition position;
  uint32_t access; // 1 + an index in `accesses`, or 0.
  int32_t operands[MAX_OPERANDS];
} Node;

// Registers that stand for the same value are linked in a ring.
typedef struct RegisterState {
  uint32_t next;
  uint32_t previous;
  bool holds_value; // The code written so far has really put the ring's value here.
  bool in_use;      // False for a free temporary.
  bool is_listed;   // In `joined`.
} RegisterState;

typedef struct Transfers {
  VECTOR(RegisterState) registers; // The receiver, the parameters, then operands from 0 up.
  VECTOR(uint32_t) joined;         // Includes every member of a ring of several.
  uint32_t accumulator;            // Its index. It takes the place of operand 0, which is no register.
  uint32_t first_lazy;             // Stores to registers below this one are never delayed.
} Transfers;

// The pool has a part for each operand width, so that a jump can hold a place within its reach.
enum { POOL_PARTS = 3 };

typedef struct PoolEntry {
  uint32_t hash;
  uint32_t index; // 1 + the constant's, or 0 for a free entry.
} PoolEntry;

typedef struct Pool {
  VECTOR(Constant) constants;
  uint32_t used[POOL_PARTS];
  uint32_t reserved[POOL_PARTS];
  PoolEntry *shared; // An open hash table of the strings and jump distances.
  uint32_t shared_count;
  uint32_t shared_capacity;
} Pool;

typedef struct ForwardJump {
  uint32_t base; // The offset of its opcode.
  uint32_t scale;
  uint32_t previous; // 1 + the index of the same label's jump before it, or 0.
} ForwardJump;

typedef struct JumpTable {
  Constant *items;
  uint32_t base;
  uint64_t facts;
} JumpTable;

typedef struct GlobalName {
  uint32_t slot;
  Text name;
} GlobalName;

typedef VECTOR(uint8_t) Bytes;

struct Builder {
  Arena *scratch;
  Arena *output;
  uint32_t parameter_count;
  uint32_t literal_count;
  uint32_t block_count;
  uint64_t facts;
  PendingPosition position;
  uint32_t access;
  VECTOR(ContextAccess) accesses; // An offset stays UINT32_MAX if its instruction is dropped.
  VECTOR(Slot) slots;
  VECTOR(GlobalName) global_names;
  VECTOR(Handler) handlers;
  VECTOR(uint64_t) handler_facts;
  VECTOR(uint32_t) outer_first_lazy; // For each open handler range.
  VECTOR(JumpTable) tables;
  Pool pool;

  int32_t first_temporary;
  int32_t temporary_end; // Above every temporary in use.
  VECTOR(int32_t) taken; // In the order in which they were taken.
  Transfers transfers;

  Node held; // The peephole stage's last instruction.
  bool is_holding;

  Bytes code;
  Bytes positions;
  Position last_position;
  VECTOR(ForwardJump) jumps;
  int32_t register_end; // Above the locals and every register written out.
  bool unreachable;
};

void transfers_start(Builder *builder);
void transfers_write(Builder *builder, Node *node);
// Puts every value where the plain code would have it, as control flow needs.
void transfers_flush(Builder *builder);
bool transfers_in_use(const Builder *builder, int32_t temporary);
void transfers_set_in_use(Builder *builder, int32_t temporary, bool in_use);

// Ldar, and the loads of literals.
bool peephole_is_plain_load(Opcode opcode);
void peephole_write(Builder *builder, Node *node);
// Lets the held instruction go, perhaps merged into the jump, which the caller then writes.
void peephole_prepare_jump(Builder *builder, Node *jump);
void peephole_flush(Builder *builder);

// Returns the offset of the opcode, after any prefix.
uint32_t writer_write(Builder *builder, const Node *node);
void writer_jump(Builder *builder, const Node *jump, Label *label);
void writer_jump_loop(Builder *builder, Node *jump, uint32_t header);
void writer_patch_jumps(Builder *builder, const Label *label);

// Holds a place for a jump's distance, and returns the operand size that reaches it.
uint32_t pool_reserve(Pool *pool);
void pool_cancel(Pool *pool, uint32_t scale);
int32_t pool_commit(Builder *builder, uint32_t scale, int32_t distance);
// Ends the pool, so that further strings go after it. Returns its size.
uint32_t pool_close(Pool *pool);
