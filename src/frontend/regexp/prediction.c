// Works out, for each instruction, what has to come next in the subject for the match to succeed from there.
// That gives the guards, shows which loops never need to give anything back, and tells where to start.
// The end of a lookaround counts as success, since its choices are dropped there.
#include "frontend/regexp/compiler.h"

typedef RegexpPrediction Prediction;

static const Prediction anything = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, 3}};

static Prediction only(uint32_t next) {
  Prediction result = {};
  result.words[next / 64] = 1ULL << next % 64;
  return result;
}

static Prediction either(Prediction left, Prediction right) {
  for (size_t i = 0; i < COUNT_OF(left.words); i++) left.words[i] |= right.words[i];
  return left;
}

static Prediction both(Prediction left, Prediction right) {
  for (size_t i = 0; i < COUNT_OF(left.words); i++) left.words[i] &= right.words[i];
  return left;
}

static bool same(Prediction left, Prediction right) {
  return memcmp(&left, &right, sizeof(left)) == 0;
}

// What the next character may be if it is in the set, or else if it is not.
static Prediction predict_set(const RegexpCompiler *compiler, const RegexpInstruction *instruction,
                              bool inside) {
  const RegexpSet *set = regexp_data(compiler->data.data, instruction->set);
  Prediction result = inside ? (Prediction){} : only(REGEXP_NEXT_END);
  for (uint32_t unit = 0; unit < 256; unit += 8) {
    uint64_t bytes;
    memcpy(&bytes, set->latin1 + unit, sizeof(bytes));
    uint64_t bits = bytes * 0x0102040810204080U >> 56; // Gathers the low bit of each byte.
    result.words[unit / 64] |= (inside ? bits : bits ^ 0xff) << unit % 64;
  }
  bool wide = set->wide != (inside ? REGEXP_COVERS_NONE : REGEXP_COVERS_ALL);
  return wide ? either(result, only(REGEXP_NEXT_WIDE)) : result;
}

static Prediction predict_text(const RegexpInstruction *text, uint32_t index) {
  return either(only(text->units[index]), only(text->units[index] ^ text->masks[index]));
}

static Prediction predict(const RegexpCompiler *compiler, const Prediction *predictions, uint32_t index) {
  const RegexpInstruction *instruction = &compiler->code.items[index];
  Prediction next = predictions[index + 1];
  bool negated = instruction->options & REGEXP_OPTION_NEGATED;
  switch (instruction->opcode) {
  case REGEXP_OP_MATCH:
  case REGEXP_OP_SET_BEHIND:
  case REGEXP_OP_REFERENCE:
  case REGEXP_OP_LOOK_END: return anything;
  case REGEXP_OP_TEXT: return predict_text(instruction, 0);
  case REGEXP_OP_UNIT: return only(REGEXP_NEXT_WIDE);
  case REGEXP_OP_SET: return predict_set(compiler, instruction, true);
  case REGEXP_OP_SPAN:
  case REGEXP_OP_GREEDY:
  case REGEXP_OP_LAZY:
    return either(predict_set(compiler, instruction, true), instruction->minimum ? (Prediction){} : next);
  case REGEXP_OP_PEEK:
    return instruction->options & REGEXP_OPTION_BEHIND
               ? next
               : both(next, predict_set(compiler, instruction, !negated));
  case REGEXP_OP_INPUT_END: return both(next, only(REGEXP_NEXT_END));
  case REGEXP_OP_LINE_END:
    return both(
        next, either(either(only('\n'), only('\r')), either(only(REGEXP_NEXT_WIDE), only(REGEXP_NEXT_END))));
  case REGEXP_OP_JUMP: return predictions[instruction->target];
  case REGEXP_OP_FORK:
  case REGEXP_OP_BRANCH: return either(next, predictions[instruction->target]);
  case REGEXP_OP_LOOK: return both(negated ? anything : next, predictions[instruction->target]);
  default: return next;
  }
}

static Prediction *predict_all(RegexpCompiler *compiler) {
  Prediction *predictions = ARENA_ARRAY(&compiler->arena, Prediction, compiler->code.count + 1);
  // Going backwards, only a loop reads a prediction before it is made.
  bool has_loop = false;
  for (bool changed = true; changed; changed &= has_loop) {
    changed = false;
    for (uint32_t i = compiler->code.count; i-- > 0;) {
      const RegexpInstruction *instruction = &compiler->code.items[i];
      has_loop |= regexp_has_target(instruction->opcode) && (uint32_t)instruction->target <= i;
      Prediction prediction = predict(compiler, predictions, i);
      changed |= !same(prediction, predictions[i]);
      predictions[i] = prediction;
    }
  }
  return predictions;
}

// Eight entries of a guard: 1 for each that is allowed.
static uint64_t spread(const Prediction *prediction, uint32_t first) {
  uint64_t bits = prediction->words[first / 64] >> first % 64 & 0xff;
  return (((bits * 0x0101010101010101U & 0x8040201008040201U) + 0x7f7f7f7f7f7f7f7fU) >> 7) &
         0x0101010101010101U;
}

static uint32_t add_guard(RegexpCompiler *compiler, Prediction next, Prediction target) {
  uint64_t guard[REGEXP_GUARD_SIZE / 8];
  for (uint32_t i = 0; i < COUNT_OF(guard); i++)
    guard[i] = spread(&next, i * 8) * REGEXP_WAY_NEXT + spread(&target, i * 8) * REGEXP_WAY_TARGET;
  return regexp_add_data(compiler, guard, sizeof(guard));
}

static const RegexpInstruction *skip_saves(const RegexpInstruction *instruction) {
  while (instruction->opcode == REGEXP_OP_MARK || instruction->opcode == REGEXP_OP_SAVE) instruction++;
  return instruction;
}

static void guard_loop(RegexpCompiler *compiler, RegexpInstruction *loop, Prediction next) {
  RegexpOpcode follower = skip_saves(loop + 1)->opcode;
  bool is_last = follower == REGEXP_OP_MATCH || follower == REGEXP_OP_LOOK_END;
  if ((is_last && loop->opcode == REGEXP_OP_GREEDY) ||
      same(both(predict_set(compiler, loop, true), next), (Prediction){}))
    loop->opcode = REGEXP_OP_SPAN;
  else
    loop->guard = add_guard(compiler, next, (Prediction){});
}

const Prediction *regexp_predict(RegexpCompiler *compiler) {
  const Prediction *predictions = predict_all(compiler);
  for (uint32_t i = 0; i < compiler->code.count && !regexp_is_too_large(compiler); i++) {
    RegexpInstruction *instruction = &compiler->code.items[i];
    if (instruction->opcode == REGEXP_OP_FORK || instruction->opcode == REGEXP_OP_BRANCH)
      instruction->guard = add_guard(compiler, predictions[i + 1], predictions[instruction->target]);
    else if (regexp_has_guard(instruction->opcode))
      guard_loop(compiler, instruction, predictions[i + 1]);
  }
  return predictions;
}

// What may follow the first unit, if this instruction is the one to take it.
static Prediction predict_second(const RegexpCompiler *compiler, const RegexpInstruction *instruction,
                                 Prediction next) {
  switch (instruction->opcode) {
  case REGEXP_OP_TEXT: return instruction->length > 1 ? predict_text(instruction, 1) : next;
  case REGEXP_OP_UNIT: return next;
  case REGEXP_OP_SET: return either(next, only(REGEXP_NEXT_WIDE)); // The character may be a pair.
  case REGEXP_OP_SPAN:
  case REGEXP_OP_GREEDY:
  case REGEXP_OP_LAZY:
    return either(predict_set(compiler, instruction, true), instruction->minimum > 1 ? (Prediction){} : next);
  case REGEXP_OP_MATCH:
  case REGEXP_OP_REFERENCE: return anything;
  default: return (Prediction){};
  }
}

Prediction regexp_predict_second(RegexpCompiler *compiler, const Prediction *predictions) {
  // Whether each instruction can be reached without taking anything. Jumps backwards reach nothing new.
  bool *reached = ARENA_ARRAY(&compiler->arena, bool, compiler->code.count + 1);
  reached[0] = true;
  Prediction result = {};
  for (uint32_t i = 0; i < compiler->code.count; i++) {
    if (!reached[i]) continue;
    const RegexpInstruction *instruction = &compiler->code.items[i];
    RegexpOpcode opcode = instruction->opcode;
    result = either(result, predict_second(compiler, instruction, predictions[i + 1]));
    if (regexp_has_target(opcode)) reached[instruction->target] = true;
    bool takes = opcode == REGEXP_OP_TEXT || opcode == REGEXP_OP_UNIT || opcode == REGEXP_OP_SET ||
                 (opcode >= REGEXP_OP_SPAN && opcode <= REGEXP_OP_LAZY && instruction->minimum);
    reached[i + 1] |=
        !takes && opcode != REGEXP_OP_JUMP && opcode != REGEXP_OP_LOOK && opcode != REGEXP_OP_MATCH;
  }
  return result;
}
