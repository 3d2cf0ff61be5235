// Opcodes, operands, and the decoding of one instruction.
#pragma once

#include "support/base.h"

typedef enum Opcode : uint8_t {
#define OPCODE(name, ...) OP_##name,
#include "bytecode/opcodes.def"
#undef OPCODE
  OPCODE_COUNT
} Opcode;

// FLAG8 is always one byte and RUNTIME two. The rest take 1, 2 or 4 by the prefix, little-endian.
// Registers and immediates are signed.
typedef enum OperandType : uint8_t {
  OPERAND_NONE,
  OPERAND_REGISTER,
  OPERAND_REGISTER_PAIR,
  OPERAND_REGISTER_LIST, // Its length is the next operand. A list of one may be any register.
  OPERAND_REGISTER_OUT,
  OPERAND_REGISTER_OUT_PAIR,
  OPERAND_REGISTER_OUT_TRIPLE,
  OPERAND_REGISTER_IN_OUT_PAIR,
  OPERAND_IMMEDIATE,
  OPERAND_REGISTER_COUNT,
  OPERAND_CONSTANT,
  OPERAND_SLOT,
  OPERAND_INDEX,
  OPERAND_COUNT,
  OPERAND_FLAG8,
  OPERAND_RUNTIME,
} OperandType;

enum { MAX_OPERANDS = 5 };

typedef enum AccumulatorUse : uint8_t {
  ACCUMULATOR_NONE,
  ACCUMULATOR_READ,
  ACCUMULATOR_WRITE,
  ACCUMULATOR_READ_WRITE,
} AccumulatorUse;

enum {
  OPCODE_PURE = 0,
  OPCODE_EFFECT = 1 << 0, // May throw, run other code or write memory.
  OPCODE_PREFIX = 1 << 1,
  OPCODE_BOOLEAN = 1 << 2, // Leaves a boolean in the accumulator.
  OPCODE_JUMP = 1 << 3,
  OPCODE_SWITCH = 1 << 4,
  OPCODE_SUSPEND = 1 << 5,
  OPCODE_ENDS_BLOCK = 1 << 6, // Never falls through.
};

typedef struct OpcodeInfo {
  const char *name;
  AccumulatorUse accumulator;
  uint8_t flags;
  uint8_t operand_count;
  OperandType operands[MAX_OPERANDS];
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

// A register operand is a word's index from the start of the interpreter's frame header. The
// receiver and parameters lie below the header, and the locals and temporaries above it.
enum {
  REGISTER_THIS = -1,
  REGISTER_CLOSURE = 1,
  REGISTER_CONTEXT = 3,
  REGISTER_FIRST_LOCAL = 8,
};

static inline int32_t register_of_parameter(uint32_t index) {
  return REGISTER_THIS - 1 - (int32_t)index;
}
static inline int32_t register_of_local(uint32_t index) {
  return REGISTER_FIRST_LOCAL + (int32_t)index;
}

enum { CONTEXT_FIRST_SLOT = 4 };

typedef enum TypeName : uint8_t {
  TYPE_NAME_UNDEFINED,
  TYPE_NAME_OBJECT,
  TYPE_NAME_BOOLEAN,
  TYPE_NAME_NUMBER,
  TYPE_NAME_STRING,
  TYPE_NAME_SYMBOL,
  TYPE_NAME_BIGINT,
  TYPE_NAME_FUNCTION,
} TypeName;

typedef enum ResumeMode : uint8_t { RESUME_NEXT, RESUME_THROW, RESUME_RETURN } ResumeMode;

typedef struct Instruction {
  Opcode opcode;
  uint8_t scale;   // Bytes in a scalable operand.
  uint8_t size;    // With the prefix.
  uint32_t offset; // Of the prefix, if there is one. Side tables name instructions by this.
  int32_t operands[MAX_OPERANDS];
} Instruction;

Instruction instruction_decode(const uint8_t *code, uint32_t offset);

static inline bool operand_is_register(OperandType type) {
  return type >= OPERAND_REGISTER && type <= OPERAND_REGISTER_IN_OUT_PAIR;
}

static inline bool operand_is_read(OperandType type) {
  return (type >= OPERAND_REGISTER && type <= OPERAND_REGISTER_LIST) || type == OPERAND_REGISTER_IN_OUT_PAIR;
}

static inline bool operand_is_written(OperandType type) {
  return type >= OPERAND_REGISTER_OUT && type <= OPERAND_REGISTER_IN_OUT_PAIR;
}

static inline bool operand_is_signed(OperandType type) {
  return type <= OPERAND_IMMEDIATE;
}

static inline uint32_t operand_size(OperandType type, uint32_t scale) {
  return type == OPERAND_FLAG8 ? 1 : type == OPERAND_RUNTIME ? 2 : scale;
}

// How many consecutive registers a register operand names. `operand` points among its instruction's.
static inline uint32_t operand_register_count(OperandType type, const int32_t *operand) {
  switch (type) {
  case OPERAND_REGISTER_LIST: return (uint32_t)operand[1];
  case OPERAND_REGISTER_PAIR:
  case OPERAND_REGISTER_OUT_PAIR:
  case OPERAND_REGISTER_IN_OUT_PAIR: return 2;
  case OPERAND_REGISTER_OUT_TRIPLE: return 3;
  default: return 1;
  }
}

// The register that an opcode changes without naming it, or 0.
static inline int32_t opcode_implicit_output(Opcode opcode) {
  return opcode == OP_PushContext || opcode == OP_PopContext || opcode == OP_CloneContext ? REGISTER_CONTEXT
                                                                                          : 0;
}

// What a jump's distance, or one in a jump table, counts from.
static inline uint32_t instruction_jump_base(const Instruction *jump) {
  return jump->offset + (jump->scale > 1);
}
