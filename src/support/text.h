// A borrowed view of JavaScript text: Latin-1 bytes or UTF-16 code units. It needs no heap, so the
// compiler and the runtime share it.
#pragma once

#include "support/arena.h"
#include "support/buffer.h"

typedef struct Text {
  const void *units;
  uint32_t length;
  bool wide;
} Text;

#define TEXT(literal) ((Text){literal, sizeof(literal) - 1, false})

static inline Text text_from_ascii(const char *string) {
  return (Text){string, (uint32_t)strlen(string), false};
}

static inline uint16_t text_at(Text text, uint32_t index) {
  return text.wide ? ((const uint16_t *)text.units)[index] : ((const uint8_t *)text.units)[index];
}

static inline Text text_slice(Text text, uint32_t start, uint32_t end) {
  return (Text){(const uint8_t *)text.units + ((size_t)start << text.wide), end - start, text.wide};
}

bool text_equals(Text left, Text right);
// Orders by code unit.
int text_compare(Text left, Text right);
// Equal texts hash alike whatever their widths.
uint64_t text_hash(Text text, uint64_t seed);
Text text_copy(Arena *arena, Text text);
// Whether this is the canonical spelling of an array index, from 0 to 2^32 - 2.
bool text_to_array_index(Text text, uint32_t *index);
// Lone surrogates survive, as in WTF-8.
void buffer_append_text(Buffer *buffer, Text text);
