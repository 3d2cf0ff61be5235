// A function's feedback vector. Its sites are numbered as the bytecode's slots are: 0 for the
// function itself, 1 for its invocation count, and from 2 for slot operands. After those comes the
// side table: one site for each handler, and one for each instruction that has feedback but no slot.
#pragma once

#include "feedback/profile.h"

typedef enum CaseResult : uint8_t {
  RESULT_NONE,   // The case says nothing of inherited properties.
  RESULT_ABSENT, // No such property; or, for instanceof, false.
  RESULT_DATA,   // An inherited or watched data property; or, for instanceof, true.
  RESULT_ACCESSOR,
  RESULT_ELEMENT, // An index into a cell of the kind `number`.
  RESULT_COUNT,
} CaseResult;

// One thing that a site saw. The members that apply:
//
//   property    `shape`, or the primitive's TypeSet in `number`; `key` at a keyed site; `result`;
//               `target` for the value or accessor; `other_shape` after a store that added the property
//   call        `target`; `forwarded`, the function that call, apply or an array's method calls; `shape` that
//   `new` made instanceof  `shape` of the left side, `other_shape` of the constructor, `target` its
//   prototype, `result` literal     `shape` switch      `number`: the entry of the jump table
typedef struct Case {
  uint64_t count;
  const ProfileShape *shape;
  const ProfileShape *other_shape;
  const ProfileKey *key;
  const Target *target;
  const Target *forwarded;
  int32_t number;
  CaseResult result;
} Case;

enum {
  SITE_NOT_INT32 = 1 << 0, // Int32 operands gave some other number.
  SITE_OUT_OF_BOUNDS =
      1 << 1,         // An index was negative or past the end; for a store, past where it would append.
  SITE_HOLE = 1 << 2, // An element was missing.
  SITE_APPEND = 1 << 3,
  SITE_NOT_INDEX = 1 << 4, // A double key was no int32.
  SITE_RUNS_CODE = 1 << 5, // A load or instanceof met a getter, a proxy or a reason to throw.
  SITE_FLAG_COUNT = 6,
};

enum { SITE_MAX_CASES = 12 };

typedef struct Site {
  uint64_t count;
  // For a jump, how often it was taken. For arithmetic, how often the result was an int32. For
  // iteration, how often it was over a plain array.
  uint64_t taken;
  // The first operand, receiver or callee's first argument; and the second, key or value. Site 0 has `this`.
  TypeSet left;
  TypeSet right;
  TypeSet stored; // The value of a keyed store, or the result of a call.
  uint8_t flags;
  VECTOR(Case) cases; // Their counts fall short of `count` by what could not be named or found no room.
} Site;

// Compiled code went back to the interpreter here.
typedef struct RecordedExit {
  uint32_t instruction; // Its ordinal: unlike its offset, that is the same in all bodies of one hash.
  uint32_t reason;      // An ExitReason.
  uint64_t count;
} RecordedExit;

struct FeedbackVector {
  Site *sites;
  uint32_t site_count;
  // By bytecode offset: the instruction's site or 0, with STARTS_HANDLER. NULL in a stored profile
  // until feedback_attach.
  uint32_t *site_numbers;
  VECTOR(RecordedExit) exits;
};

enum : uint32_t { STARTS_HANDLER = 1U << 31 };

// Instructions that differ only in how an operand is given have the same feedback and the same graph.
static inline Opcode jump_without_constant(Opcode jump) {
  return (Opcode)(jump - (opcode_info[jump].operands[0] == OPERAND_CONSTANT));
}

static inline Opcode operator_without_immediate(Opcode opcode) {
  return (Opcode[]){
      OP_Add, OP_Sub, OP_BitwiseOr, OP_BitwiseAnd, OP_ShiftLeft, OP_ShiftRight}[opcode - OP_AddSmi];
}

FeedbackVector *feedback_create(Arena *arena, const FunctionBody *body);
// Numbers the body's sites for a vector that was read from a file. False if it has sites that the body lacks.
bool feedback_attach(Arena *arena, FeedbackVector *feedback, const FunctionBody *body);
// The site's case that describes the same thing, whatever the counts, added if there is room; or NULL.
Case *site_case(Arena *arena, Site *site, const Case *description, uint32_t max_cases);
// Adds to the count of the exit with the same instruction and reason, if there is one.
void feedback_add_exit(Arena *arena, FeedbackVector *feedback, RecordedExit exit);
// How often the site saw something that none of its cases describes.
uint64_t site_other_count(const Site *site);

static inline uint64_t count_add(uint64_t left, uint64_t right) {
  return left + right < left ? UINT64_MAX : left + right;
}

static inline uint64_t feedback_invocation_count(const FeedbackVector *feedback) {
  return feedback ? feedback->sites[SLOT_INVOCATION_COUNT].count : 0;
}

// NULL for an instruction that has none.
static inline Site *feedback_site(const FeedbackVector *feedback, uint32_t offset) {
  uint32_t number = feedback->site_numbers[offset] & ~STARTS_HANDLER;
  return number ? &feedback->sites[number] : NULL;
}

static inline Site *feedback_handler_site(const FeedbackVector *feedback, const FunctionBody *body,
                                          uint32_t handler) {
  return &feedback->sites[MAX(body->slot_count, (uint32_t)SLOT_FIRST_SITE) + handler];
}

// Executions per invocation of the function, or 0 if it was never invoked.
static inline double feedback_frequency(const FeedbackVector *feedback, uint64_t count) {
  uint64_t invocations = feedback_invocation_count(feedback);
  return invocations ? (double)count / (double)invocations : 0;
}
