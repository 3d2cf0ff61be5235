// A compiled regular expression: one block of plain data, without pointers, that serves subjects of either
// width. It is a program for a backtracking machine, whose state is a position in the subject, integer
// registers (two for each group, then scratch), a stack of choices, and a trail that undoes register
// writes. An instruction that fails resumes the latest choice.
#pragma once

#include "frontend/regexp/regexp.h"
#include "support/unicode.h"

enum { REGEXP_UNBOUNDED = INT32_MAX, REGEXP_TEXT_CAPACITY = 8, REGEXP_LITERAL_CAPACITY = 16 };
// A program has at least this many registers, so that they can be cleared without a loop.
enum { REGEXP_FEWEST_REGISTERS = 16 };

#define REGEXP_OPCODES(X)                                                                                    \
  X(MATCH, match)                                                                                            \
  X(TEXT, text)             /* `length` units, each of which ORed with its mask equals the one given. */     \
  X(UNIT, unit)             /* The code unit `value`, which is beyond Latin-1. */                            \
  X(SET, set)               /* One character of `set`. */                                                    \
  X(SET_BEHIND, set_behind) /* The same, leftwards. */                                                       \
  X(SPAN, span)             /* `minimum` to `maximum` of `set`, as many as can be, giving none back. */      \
  X(GREEDY, greedy)         /* The same, but gives them back one by one, to where `guard` allows. */         \
  X(LAZY, lazy)             /* The same, from the fewest up. */                                              \
  X(PEEK, peek)             /* A lookaround for one character of `set`. */                                   \
  X(INPUT_START, input_start)                                                                                \
  X(INPUT_END, input_end)                                                                                    \
  X(LINE_START, line_start)                                                                                  \
  X(LINE_END, line_end)                                                                                      \
  X(BOUNDARY, boundary)                                                                                      \
  X(REFERENCE, reference) /* The text between registers `slot` and `slot + 1`. */                            \
  X(JUMP, jump)                                                                                              \
  X(FORK, fork)                     /* Goes on, with `target` as a choice, as far as `guard` allows each. */ \
  X(BRANCH, branch)                 /* Goes to `target`, with the next instruction as a choice, likewise. */ \
  X(MARK, mark)                     /* Puts the position in `slot`, and needs no undoing. */                 \
  X(SAVE, save)                     /* Puts the position in `slot`. */                                       \
  X(CLEAR, clear)                   /* Sets `value` registers from `slot` on to -1. */                       \
  X(PROGRESS, progress)             /* Fails if the position is still the one in `slot`. */                  \
  X(COUNT, count)                   /* Adds one to `slot`. Skips the next instruction while that is under */ \
                                    /* `minimum`, and goes to `target` once it is `maximum`. */              \
  X(COUNT_PROGRESS, count_progress) /* PROGRESS on `slot + 1`, once `slot` has reached `minimum`. */         \
  X(LOOK, look)                     /* Notes the choices and the position in `slot` and `slot + 1`. */       \
  X(LOOK_END, look_end) /* Drops the choices made since, and goes back there or, if negated, fails. */

typedef enum RegexpOpcode : uint8_t {
#define X(NAME, name) REGEXP_OP_##NAME,
  REGEXP_OPCODES(X)
#undef X
} RegexpOpcode;

typedef enum RegexpOption : uint8_t {
  REGEXP_OPTION_NEGATED = 1 << 0,
  REGEXP_OPTION_BEHIND = 1 << 1,
  REGEXP_OPTION_LAZY = 1 << 2,
  REGEXP_OPTION_IGNORE_CASE = 1 << 3,
  // This loop opens the pattern, so if the attempt fails, so do all that start inside the run that it took.
  REGEXP_OPTION_LEADING = 1 << 4,
} RegexpOption;

// Sets and guards are given by their distance in bytes from the instruction, and targets in instructions.
typedef struct RegexpInstruction {
  RegexpOpcode opcode;
  uint8_t options; // RegexpOption
  uint8_t length;
  union {
    struct {
      uint8_t units[REGEXP_TEXT_CAPACITY];
      uint8_t masks[REGEXP_TEXT_CAPACITY];
    };
    struct {
      union {
        uint32_t set;
        int32_t target;
        uint32_t value;
      };
      union {
        uint32_t guard;
        uint32_t slot;
      };
      uint32_t minimum;
      uint32_t maximum;
    };
  };
} RegexpInstruction;

typedef enum RegexpCoverage : uint8_t {
  REGEXP_COVERS_NONE,
  REGEXP_COVERS_SOME,
  REGEXP_COVERS_ALL
} RegexpCoverage;

typedef struct RegexpSet {
  bool latin1[256];
  // The same for vector lookups: unit `u` is bit `u / 16 % 8` of `columns[u / 128][u % 16]`.
  uint8_t columns[2][16];
  RegexpCoverage wide; // Of the characters beyond Latin-1.
  bool reads_pairs;    // Whether a surrogate pair has to be read as one character.
  uint32_t range_count;
  CodeRange ranges[]; // The members beyond Latin-1.
} RegexpSet;

// A guard is a table from what comes next in the subject (a Latin-1 unit or one of these) to the ways on
// that could succeed.
enum { REGEXP_NEXT_WIDE = 256, REGEXP_NEXT_END, REGEXP_GUARD_SIZE = 264 };
enum { REGEXP_WAY_NEXT = 1, REGEXP_WAY_TARGET = 2 };

// How to find the places where a match could start.
typedef enum RegexpScan : uint8_t {
  REGEXP_SCAN_EVERYWHERE,
  REGEXP_SCAN_ANCHORED, // Only the start of the subject, unless its first unit is in `skip_set`.
  REGEXP_SCAN_LINES,    // After a character that is not in `skip_set`.
  REGEXP_SCAN_PAIR,     // As the next, and the unit after it is not in `second_skip_set`.
  REGEXP_SCAN_SET,      // At a character that is not in `skip_set`.
} RegexpScan;

// Text that every match contains, starting between `nearest` and `furthest` code units into it.
typedef struct RegexpLiteral {
  uint32_t nearest;
  uint32_t furthest;
  uint32_t length; // 0 for none.
  uint16_t units[REGEXP_LITERAL_CAPACITY];
} RegexpLiteral;

typedef struct RegexpGroupName {
  uint32_t group;
  uint32_t offset; // Of its UTF-16 text.
  uint32_t length;
  uint32_t namesake; // An earlier group with the same name, or 0.
} RegexpGroupName;

// Offsets count from the start of the program.
typedef struct RegexpProgram {
  uint32_t size;
  uint32_t instruction_count;
  uint32_t group_count; // With the whole match.
  uint32_t register_count;
  uint32_t name_count;
  uint32_t names_offset;
  uint32_t shortest; // No match has fewer code units.
  uint32_t reach;    // No match starts further than this from the end of the subject.
  uint32_t skip_set;
  uint32_t second_skip_set;
  uint8_t flags;
  RegexpScan scan;
  RegexpLiteral literal;
  RegexpInstruction code[];
} RegexpProgram;

// The caller frees the result. NULL comes with an error as from regexp_pattern_error.
RegexpProgram *regexp_compile(Text pattern, uint8_t flags, const char **error);

static inline const void *regexp_data(const void *base, uint32_t offset) {
  return (const char *)base + offset;
}

static inline const RegexpGroupName *regexp_group_names(const RegexpProgram *program) {
  return regexp_data(program, program->names_offset);
}

static inline bool regexp_has_set(RegexpOpcode opcode) {
  return opcode >= REGEXP_OP_SET && opcode <= REGEXP_OP_PEEK;
}

static inline bool regexp_has_guard(RegexpOpcode opcode) {
  return opcode == REGEXP_OP_GREEDY || opcode == REGEXP_OP_LAZY || opcode == REGEXP_OP_FORK ||
         opcode == REGEXP_OP_BRANCH;
}

static inline bool regexp_has_target(RegexpOpcode opcode) {
  return (opcode >= REGEXP_OP_JUMP && opcode <= REGEXP_OP_BRANCH) || opcode == REGEXP_OP_COUNT ||
         opcode == REGEXP_OP_LOOK;
}
