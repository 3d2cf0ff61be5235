// A program while it is being built. Until it is linked, targets count from the first instruction, and sets
// and guards from the start of `data`.
#pragma once

#include "frontend/regexp/tree.h"
#include "support/map.h"

typedef struct RegexpCompiler {
  Arena arena;
  RegexpTree tree;
  RegexpProgram *header;
  VECTOR(RegexpInstruction) code;
  Buffer data;
  Map data_by_hash;
  bool unicode;
  bool behind;         // Matching leftwards.
  bool conditional;    // What is being emitted may not run exactly once in a match.
  uint32_t last_label; // Text does not merge across it.
} RegexpCompiler;

// tables.c. Each returns an offset in `data`, where equal tables are stored once.
uint32_t regexp_add_data(RegexpCompiler *compiler, const void *data, uint32_t size);
uint32_t regexp_add_set(RegexpCompiler *compiler, CharSet members);

// emit.c
void regexp_emit(RegexpCompiler *compiler);

// A bit for each entry of a guard.
typedef struct RegexpPrediction {
  uint64_t words[5];
} RegexpPrediction;

static inline bool regexp_predicts(const RegexpPrediction *prediction, uint32_t next) {
  return prediction->words[next / 64] >> next % 64 & 1;
}

// prediction.c: fills in the guards and drops choices that cannot succeed. Returns each instruction's
// prediction.
const RegexpPrediction *regexp_predict(RegexpCompiler *compiler);
// What may come one code unit after the start of a match.
RegexpPrediction regexp_predict_second(RegexpCompiler *compiler, const RegexpPrediction *predictions);

// scan.c: fills in what the header says about where matches may start.
void regexp_plan_scan(RegexpCompiler *compiler, const RegexpPrediction *predictions);

enum { REGEXP_MAX_INSTRUCTIONS = 1 << 20, REGEXP_MAX_DATA_SIZE = 1 << 26 };

static inline bool regexp_is_too_large(const RegexpCompiler *compiler) {
  return compiler->code.count > REGEXP_MAX_INSTRUCTIONS || compiler->data.size > REGEXP_MAX_DATA_SIZE;
}
