// The records of an image. Each has one function that both writes and reads it, so the two cannot
// disagree. A record is a run of LEB128 numbers; bulk data and other records are named by their offsets.
#pragma once

#include "bytecode/script.h"
#include "support/map.h"

// Writes if `output` is set, and otherwise reads.
typedef struct Codec {
  Buffer *output;
  Buffer record; // The one being written.
  Map data;      // The offsets of bulk data that is written, by its hash.

  const uint8_t *image;
  const uint8_t *cursor;
  Arena arena; // Holds what is read.

  Map scopes; // Pointers to offsets when writing, and the reverse when reading.
} Codec;

// Adds bytes to the output, unless it has them already, and returns their offset.
uint32_t codec_place(Codec *codec, const void *data, size_t size, size_t alignment);
// Places the record that is being written, and starts another.
uint32_t codec_end_record(Codec *codec);
void codec_free(Codec *codec);

// `body` and `functions` are offsets: of a body's record, and of a table of the functions' records.
void codec_body(Codec *codec, FunctionBody *body);
void codec_function(Codec *codec, BytecodeFunction *function, uint32_t *body);
void codec_script(Codec *codec, Script *script, uint32_t *functions);
