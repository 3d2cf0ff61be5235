// The table from instructions to source offsets. Each entry is two LEB128 numbers, both relative to
// the entry before: the code distance doubled, plus 1 for a statement; and the zigzagged source distance.
#pragma once

#include "bytecode/function.h"

typedef struct Position {
  uint32_t offset;
  uint32_t source_offset;
  bool is_statement;
} Position;

enum { MAX_ENCODED_POSITION = 10 };

// Writes the entry that follows `previous` (zeroed for the first), and returns its size.
uint32_t position_encode(uint8_t *bytes, Position previous, Position position);

typedef struct PositionReader {
  const uint8_t *cursor;
  const uint8_t *end;
  Position position;
} PositionReader;

static inline PositionReader positions_open(const FunctionBody *body) {
  return (PositionReader){body->positions, body->positions + body->positions_size};
}

// Advances `reader->position`. False at the end.
bool positions_next(PositionReader *reader);
