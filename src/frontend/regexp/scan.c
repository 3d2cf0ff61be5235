// Works out where in a subject a match could start, so that a search need not try everywhere.
#include "frontend/regexp/compiler.h"

// With more, a test of the second unit rules out too little.
enum { MOST_SECOND_UNITS = 40 };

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

typedef struct LiteralSearch {
  RegexpLiteral best;
  RegexpLiteral current;
  // Bounds on the code units that come before the next node.
  uint64_t nearest;
  uint64_t furthest;
} LiteralSearch;

// A longer literal is rarer, but one at a bounded distance also says where to start.
static uint32_t literal_worth(const RegexpLiteral *literal) {
  return literal->length * (literal->furthest == REGEXP_UNBOUNDED ? 1 : 3);
}

static void extend_literal(LiteralSearch *search, uint16_t unit) {
  RegexpLiteral *literal = &search->current;
  if (literal->length == 0)
    *literal =
        (RegexpLiteral){MIN(search->nearest, REGEXP_UNBOUNDED), MIN(search->furthest, REGEXP_UNBOUNDED)};
  if (literal->length < REGEXP_LITERAL_CAPACITY) literal->units[literal->length++] = unit;
  if (literal_worth(literal) > literal_worth(&search->best)) search->best = *literal;
}

static void find_literal(LiteralSearch *search, RegexpNode *node) {
  if (node->kind == REGEXP_NODE_GROUP) {
    find_literal(search, node->body);
    return;
  }
  if (node->kind == REGEXP_NODE_SEQUENCE) {
    VECTOR_FOR_EACH (child, &node->children) find_literal(search, *child);
    return;
  }
  if (node->kind == REGEXP_NODE_SET && node->set.count == 1 &&
      node->set.items->first == node->set.items->last) {
    uint32_t character = node->set.items->first;
    if (character > 0xffff) extend_literal(search, unicode_lead_of(character));
    extend_literal(search, character > 0xffff ? unicode_trail_of(character) : character);
  } else if (node->longest) {
    search->current.length = 0;
  }
  search->nearest += node->shortest;
  search->furthest += node->longest;
}

// How many Latin-1 units it allows.
static int count_units(RegexpPrediction prediction) {
  int count = 0;
  for (int i = 0; i < REGEXP_NEXT_WIDE / 64; i++) count += __builtin_popcountll(prediction.words[i]);
  return count;
}

static uint32_t add_skip_set(RegexpCompiler *compiler, RegexpPrediction stops) {
  CharSet skipped = {};
  for (uint32_t unit = 0; unit < REGEXP_NEXT_END; unit++) {
    uint32_t start = unit;
    while (unit < REGEXP_NEXT_END && !regexp_predicts(&stops, unit)) unit++;
    if (unit > start)
      char_set_add(&compiler->arena, &skipped, start, unit == REGEXP_NEXT_END ? UNICODE_LAST : unit - 1);
  }
  return regexp_add_set(compiler, skipped);
}

static void plan_set_scan(RegexpCompiler *compiler, const RegexpPrediction *predictions) {
  RegexpProgram *header = compiler->header;
  int first_count = count_units(predictions[0]);
  RegexpPrediction second = regexp_predict_second(compiler, predictions);
  if (count_units(second) <= MOST_SECOND_UNITS) {
    header->scan = REGEXP_SCAN_PAIR;
    header->second_skip_set = add_skip_set(compiler, second);
  } else if (first_count < 256) {
    header->scan = REGEXP_SCAN_SET;
  } else {
    return;
  }
  header->skip_set = add_skip_set(compiler, predictions[0]);
  // Looking for one more character does not pay when few can start a match.
  if (header->literal.length == 1 && first_count <= 2) header->literal.length = 0;
}

void regexp_plan_scan(RegexpCompiler *compiler, const RegexpPrediction *predictions) {
  RegexpProgram *header = compiler->header;
  RegexpNode *root = compiler->tree.root;
  header->shortest = root->shortest;
  header->reach = is_anchored(root, REGEXP_OP_INPUT_END, false) ? root->longest : REGEXP_UNBOUNDED;
  if (is_anchored(root, REGEXP_OP_INPUT_START, true)) {
    header->scan = REGEXP_SCAN_ANCHORED;
    header->skip_set = add_skip_set(compiler, predictions[0]);
    return;
  }
  mark_leading_loop(compiler);
  LiteralSearch search = {};
  find_literal(&search, root);
  header->literal = search.best;
  if (search.best.furthest == 0 && (search.best.length > 1 || search.best.units[0] > 0xff)) return;
  if (is_anchored(root, REGEXP_OP_LINE_START, true)) {
    header->skip_set =
        add_skip_set(compiler, (RegexpPrediction){{1 << '\n' | 1 << '\r', [REGEXP_NEXT_WIDE / 64] = 1}});
    header->scan = REGEXP_SCAN_LINES;
    return;
  }
  plan_set_scan(compiler, predictions);
}
