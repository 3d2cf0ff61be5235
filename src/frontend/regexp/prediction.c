// Works out, for each instruction, what has to come next in the subject for the match to succeed from there.
// That gives the guards, shows which loops never need to give anything back, and tells where to start.
// The end of a lookaround counts as success, since its choices are dropped there.
#include "frontend/regexp/compiler.h"

// A bit for each entry of a guard.
typedef struct Prediction {
  uint64_t words[5];
} Prediction;

static const Prediction anything = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, 3}};

static Prediction only(uint32_t next) {
  Prediction result = {};
  result.words[next / 64] = 1ULL << next % 64;
  return result;
}

static bool allows(const Prediction *prediction, uint32_t next) {
  return prediction->words[next / 64] >> next % 64 & 1;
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

static Prediction predict(const RegexpCompiler *compiler, const Prediction *predictions, uint32_t index) {
  const RegexpInstruction *instruction = &compiler->code.items[index];
  Prediction next = predictions[index + 1];
  bool negated = instruction->options & REGEXP_OPTION_NEGATED;
  switch (instruction->opcode) {
  case REGEXP_OP_MATCH:
  case REGEXP_OP_SET_BEHIND:
  case REGEXP_OP_REFERENCE:
  case REGEXP_OP_LOOK_END: return anything;
  case REGEXP_OP_TEXT:
    return either(only(instruction->units[0]), only(instruction->units[0] ^ instruction->masks[0]));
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

static void mark_leading_loop(RegexpCompiler *compiler) {
  RegexpInstruction *first = compiler->code.items;
  while (first->opcode == REGEXP_OP_MARK || first->opcode == REGEXP_OP_BOUNDARY) first++;
  bool is_greedy = first->opcode == REGEXP_OP_SPAN || first->opcode == REGEXP_OP_GREEDY;
  if (is_greedy && first->maximum == REGEXP_UNBOUNDED && !compiler->tree.has_references)
    first->options |= REGEXP_OPTION_LEADING;
}

// Whether every way through the node starts, or else ends, with this assertion.
static bool is_anchored(RegexpNode *node, RegexpOpcode assertion, bool at_start) {
  switch (node->kind) {
  case REGEXP_NODE_ASSERTION: return node->assertion == assertion;
  case REGEXP_NODE_GROUP: return is_anchored(node->body, assertion, at_start);
  case REGEXP_NODE_SEQUENCE:
    return node->children.count &&
           is_anchored(node->children.items[at_start ? 0 : node->children.count - 1], assertion, at_start);
  case REGEXP_NODE_CHOICE:
    VECTOR_FOR_EACH (child, &node->children)
      if (!is_anchored(*child, assertion, at_start)) return false;
    return true;
  default: return false;
  }
}

// Collects the units that every match starts with.
static void collect_prefix(RegexpProgram *header, const RegexpInstruction *instruction) {
  for (;; instruction++) {
    instruction = skip_saves(instruction);
    bool is_text = instruction->opcode == REGEXP_OP_TEXT;
    if (!is_text && instruction->opcode != REGEXP_OP_UNIT) return;
    for (uint32_t i = 0; i < (is_text ? instruction->length : 1); i++) {
      if (header->prefix_length == REGEXP_PREFIX_CAPACITY || (is_text && instruction->masks[i])) return;
      header->prefix[header->prefix_length++] = is_text ? instruction->units[i] : instruction->value;
      header->prefix_is_wide |= !is_text;
    }
  }
}

static void find_prefix(RegexpCompiler *compiler) {
  RegexpProgram *header = compiler->header;
  collect_prefix(header, compiler->code.items);
  if (header->prefix_is_wide) return;
  for (uint32_t i = 0; i < header->prefix_length; i++) ((uint8_t *)header->prefix)[i] = header->prefix[i];
}

static RegexpScan choose_scan(RegexpCompiler *compiler, Prediction first) {
  RegexpProgram *header = compiler->header;
  if (is_anchored(compiler->tree.root, REGEXP_OP_INPUT_START, true)) return REGEXP_SCAN_ANCHORED;
  find_prefix(compiler);
  if (header->prefix_length > 1 || header->prefix_is_wide) return REGEXP_SCAN_PREFIX;
  bool by_lines = is_anchored(compiler->tree.root, REGEXP_OP_LINE_START, true);
  if (by_lines) first = either(either(only('\n'), only('\r')), only(REGEXP_NEXT_WIDE));
  if (same(either(first, only(REGEXP_NEXT_END)), anything)) return REGEXP_SCAN_EVERYWHERE;
  CharSet skipped = {};
  for (uint32_t unit = 0; unit <= REGEXP_NEXT_WIDE; unit++) {
    uint32_t start = unit;
    while (unit <= REGEXP_NEXT_WIDE && !allows(&first, unit)) unit++;
    if (unit > start)
      char_set_add(&compiler->arena, &skipped, start, unit > REGEXP_NEXT_WIDE ? UNICODE_LAST : unit - 1);
  }
  header->skip_set = regexp_add_set(compiler, skipped);
  return by_lines ? REGEXP_SCAN_LINES : REGEXP_SCAN_SET;
}

void regexp_predict(RegexpCompiler *compiler) {
  const Prediction *predictions = predict_all(compiler);
  for (uint32_t i = 0; i < compiler->code.count && !regexp_is_too_large(compiler); i++) {
    RegexpInstruction *instruction = &compiler->code.items[i];
    if (instruction->opcode == REGEXP_OP_FORK || instruction->opcode == REGEXP_OP_BRANCH)
      instruction->guard = add_guard(compiler, predictions[i + 1], predictions[instruction->target]);
    else if (regexp_has_guard(instruction->opcode))
      guard_loop(compiler, instruction, predictions[i + 1]);
  }
  mark_leading_loop(compiler);
  RegexpNode *root = compiler->tree.root;
  compiler->header->shortest = root->shortest;
  compiler->header->reach = is_anchored(root, REGEXP_OP_INPUT_END, false) ? root->longest : REGEXP_UNBOUNDED;
  compiler->header->scan = choose_scan(compiler, predictions[0]);
}
