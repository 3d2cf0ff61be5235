// Bytes as base64 or hexadecimal text, and back, as ECMAScript defines them.
#pragma once

#include "support/text.h"

// What to do with a last group of fewer than four base64 digits.
typedef enum LastChunk : uint8_t { LAST_CHUNK_LOOSE, LAST_CHUNK_STRICT, LAST_CHUNK_STOP } LastChunk;

typedef struct Decoded {
  size_t read;    // Code units.
  size_t written; // Bytes, even if it is malformed.
  bool is_malformed;
} Decoded;

static inline size_t base64_length(size_t size, bool padded) {
  return padded ? (size + 2) / 3 * 4 : (size * 4 + 2) / 3;
}

void base64_encode(const uint8_t *bytes, size_t size, bool url_safe, bool padded, char *text);
void hex_encode(const uint8_t *bytes, size_t size, char *text);
// Both stop early rather than write more than `room` bytes.
Decoded base64_decode(Text text, bool url_safe, LastChunk last_chunk, uint8_t *bytes, size_t room);
Decoded hex_decode(Text text, uint8_t *bytes, size_t room);
// As Node does: takes both alphabets, skips other characters and stops at padding. Gives the bytes written.
size_t base64_decode_leniently(Text text, uint8_t *bytes, size_t room);
