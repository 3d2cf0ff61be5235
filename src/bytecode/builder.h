// Assembles one function's body. The caller emits plain code (Ldar, Star and Mov freely, the
// ToBoolean forms of jumps and `!`, never an Ldr* or *Smi form, a prefix or a *Constant jump), which
// then passes through three stages:
//
//   transfers.c  delays and drops moves between the accumulator and temporaries
//   peephole.c   fuses neighbours and drops dead loads
//   writer.c     drops unreachable code, picks widths, patches jumps and fills the side tables
//
// Registers are operands as in opcode.h. Texts and lists are borrowed, and must outlive the body.
#pragma once

#include "bytecode/function.h"

typedef struct Builder Builder;

// The builder dies with `scratch`, and the body with `output`. Temporaries follow the locals.
Builder *builder_new(Arena *scratch, Arena *output, uint32_t parameter_count, uint32_t local_count);
// The caller fills in expected_property_count and has_dynamic_scope. NULL if the function has more
// constants than a Slot can name.
FunctionBody *builder_finish(Builder *builder);

// BUILDER_EMIT(builder, OP_Add, left, slot). The register of an empty list is ignored.
#define BUILDER_EMIT(builder, opcode, ...) \
  builder_emit(builder, opcode, (const int32_t[MAX_OPERANDS]){__VA_ARGS__})
void builder_emit(Builder *builder, Opcode opcode, const int32_t operands[MAX_OPERANDS]);
// LdaZero, LdaSmi or LdaConstant.
void builder_load_number(Builder *builder, double number);
// Its position replaces any that is pending.
void builder_stack_check(Builder *builder, uint32_t source_offset);
// Whether a return, throw or forward jump has ended the block, so that what is emitted now is dropped.
bool builder_is_unreachable(const Builder *builder);

// A statement's position goes to the next instruction, and replaces any that is pending.
void builder_statement_position(Builder *builder, uint32_t source_offset);
// An expression's position waits for the next instruction that is more than a plain load, move or
// jump. It replaces a pending expression's, and is ignored while a statement's is pending.
void builder_expression_position(Builder *builder, uint32_t source_offset);
// Describes the next instruction, an LdaContextSlot or StaContextSlot.
void builder_context_access(Builder *builder, BindingKind kind, uint32_t function, Text name);

// The target of any number of forward jumps. A zeroed Label is new.
typedef struct Label {
  uint32_t last_jump;
  bool used; // By a jump, even an unreachable one. Binding an unused label does nothing.
  uint64_t missing_facts;
} Label;

// `opcode` is Jump or one of the JumpIf opcodes.
void builder_jump(Builder *builder, Opcode opcode, Label *label);
void builder_bind(Builder *builder, Label *label);
enum { MAX_FACTS = 64 };

// Facts of the caller's choosing, each of which stays true once it is. A fact is known where
// every path from the function's start has added it.
void builder_add_fact(Builder *builder, uint32_t fact);
bool builder_knows_fact(const Builder *builder, uint32_t fact);
// Grows at each place that control can reach by more than falling through.
uint32_t builder_block_count(const Builder *builder);
// Starts a loop, and returns its header for builder_jump_loop.
uint32_t builder_loop_header(Builder *builder);
void builder_jump_loop(Builder *builder, uint32_t header, uint32_t depth);

// Emits SwitchOnSmi over `count` cases from `lowest`, and returns its table. Unbound cases fall through.
uint32_t builder_switch(Builder *builder, int32_t lowest, uint32_t count);
void builder_bind_case(Builder *builder, uint32_t table, int32_t value);

// Ranges nest. Within one, stores to locals and to the temporaries that were in use at its start
// happen at once, so the handler may read them.
uint32_t builder_try_begin(Builder *builder, int32_t context_register);
void builder_try_end(Builder *builder, uint32_t handler);
void builder_bind_handler(Builder *builder, uint32_t handler);

// Takes the lowest free temporary, or the lowest run of `count` and returns its first.
int32_t builder_temporary(Builder *builder);
int32_t builder_temporaries(Builder *builder, uint32_t count);
// builder_release gives back every temporary taken since the mark.
uint32_t builder_mark(const Builder *builder);
void builder_release(Builder *builder, uint32_t mark);
// The same, but `kept` stays in use as if it had been taken just after the release.
void builder_release_except(Builder *builder, uint32_t mark, int32_t kept);

// These return an index in the pool. Equal strings share an entry, and nothing else does.
int32_t builder_pool_index(Builder *builder, Constant constant);
int32_t builder_string(Builder *builder, Text text);
// Replaces an entry that was added as a placeholder.
void builder_set_constant(Builder *builder, int32_t index, Constant constant);

// The next feedback slot. A global load's slot comes from builder_global_slot.
int32_t builder_slot(Builder *builder, SlotKind kind);
int32_t builder_global_slot(Builder *builder, Text name);
// The number that the next slot will have.
uint32_t builder_slot_count(const Builder *builder);
// The next literal site's number.
int32_t builder_literal(Builder *builder);
