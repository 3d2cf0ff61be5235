#include "bytecode/positions.h"

#include "support/leb128.h"

#include <stdatomic.h>

enum { CHECKPOINT_SPACING = 1024 };

uint32_t position_encode(uint8_t *bytes, Position previous, Position position) {
  uint32_t distance = position.source_offset - previous.source_offset;
  uint32_t size = leb128_write(bytes, (position.offset - previous.offset) << 1 | position.is_statement);
  return size + leb128_write(bytes + size, distance << 1 ^ -(distance >> 31));
}

bool positions_next(PositionReader *reader) {
  if (reader->cursor == reader->end) return false;
  uint32_t code = leb128_read(&reader->cursor);
  uint32_t source = leb128_read(&reader->cursor);
  reader->position.offset += code >> 1;
  reader->position.is_statement = code & 1;
  reader->position.source_offset += source >> 1 ^ -(source & 1);
  return true;
}

uint32_t body_source_offset(const FunctionBody *body, uint32_t offset) {
  PositionReader reader = positions_open(body);
  // A prologue comes before the first entry, and borrows its position.
  positions_next(&reader);
  uint32_t source_offset = reader.position.source_offset;
  while (positions_next(&reader) && reader.position.offset <= offset)
    source_offset = reader.position.source_offset;
  return source_offset;
}

static bool ends_line(const uint8_t *bytes, uint32_t remaining) {
  if (bytes[0] == '\r') return remaining == 1 || bytes[1] != '\n';
  if (bytes[0] == 0xe2) return remaining >= 3 && bytes[1] == 0x80 && (bytes[2] & 0xfe) == 0xa8;
  return bytes[0] == '\n';
}

static SourceLocation advance(const Script *script, SourceLocation location, uint32_t from, uint32_t to) {
  const uint8_t *source = (const uint8_t *)script->source;
  for (uint32_t index = from; index < to; index++) {
    if (ends_line(source + index, script->source_size - index))
      location = (SourceLocation){location.line + 1, 1};
    else
      location.column += ((source[index] & 0xc0) != 0x80) + (source[index] >= 0xf0);
  }
  return location;
}

// Evenly spaced rather than by line, so that a minified file's one long line costs no more.
static const SourceLocation *checkpoints_of(Script *script) {
  SourceLocation *published = atomic_load(&script->checkpoints);
  if (published) return published;
  uint32_t last = script->source_size / CHECKPOINT_SPACING;
  SourceLocation *checkpoints = memory_allocate((last + 1) * sizeof(SourceLocation));
  checkpoints[0] = (SourceLocation){1, 1};
  for (uint32_t index = 0; index < last; index++)
    checkpoints[index + 1] =
        advance(script, checkpoints[index], index * CHECKPOINT_SPACING, (index + 1) * CHECKPOINT_SPACING);
  if (atomic_compare_exchange_strong(&script->checkpoints, &published, checkpoints)) return checkpoints;
  free(checkpoints);
  return published;
}

SourceLocation script_locate(Script *script, uint32_t source_offset) {
  source_offset = MIN(source_offset, script->source_size);
  uint32_t checkpoint = source_offset / CHECKPOINT_SPACING;
  SourceLocation start = checkpoint ? checkpoints_of(script)[checkpoint] : (SourceLocation){1, 1};
  return advance(script, start, checkpoint * CHECKPOINT_SPACING, source_offset);
}
