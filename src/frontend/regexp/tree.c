// Node constructors, which simplify and measure as they build.
#include "frontend/regexp/tree.h"

static uint32_t saturate(uint64_t length) {
  return (uint32_t)MIN(length, REGEXP_UNBOUNDED);
}

RegexpNode *regexp_node_new(Arena *arena, RegexpNodeKind kind) {
  RegexpNode *node = ARENA_NEW(arena, RegexpNode);
  node->kind = kind;
  node->weight = 1;
  return node;
}

RegexpNode *regexp_node_set(Arena *arena, CharSet set, bool unicode) {
  RegexpNode *node = regexp_node_new(arena, REGEXP_NODE_SET);
  node->set = set;
  node->shortest = 1;
  node->longest = unicode && set.count && VECTOR_LAST(&set).last > 0xffff ? 2 : 1;
  return node;
}

RegexpNode *regexp_node_sequence(Arena *arena, RegexpNodes terms) {
  if (terms.count == 1) return terms.items[0];
  RegexpNode *node = regexp_node_new(arena, REGEXP_NODE_SEQUENCE);
  node->children = terms;
  VECTOR_FOR_EACH (term, &terms) {
    node->shortest = saturate((uint64_t)node->shortest + (*term)->shortest);
    node->longest = saturate((uint64_t)node->longest + (*term)->longest);
    node->weight += (*term)->weight;
  }
  return node;
}

// Neighbouring alternatives of one character each are one set.
static void merge_sets(Arena *arena, RegexpNodes *alternatives) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < alternatives->count;) {
    RegexpNode *node = alternatives->items[kept++] = alternatives->items[i++];
    if (node->kind != REGEXP_NODE_SET) continue;
    uint32_t count = node->set.count;
    for (; i < alternatives->count && alternatives->items[i]->kind == REGEXP_NODE_SET; i++) {
      char_set_add_all(arena, &node->set, alternatives->items[i]->set);
      node->longest = MAX(node->longest, alternatives->items[i]->longest);
    }
    if (node->set.count != count) char_set_normalize(&node->set);
  }
  alternatives->count = kept;
}

RegexpNode *regexp_node_choice(Arena *arena, RegexpNodes alternatives) {
  merge_sets(arena, &alternatives);
  if (alternatives.count == 1) return alternatives.items[0];
  RegexpNode *node = regexp_node_new(arena, REGEXP_NODE_CHOICE);
  node->children = alternatives;
  node->shortest = REGEXP_UNBOUNDED;
  VECTOR_FOR_EACH (alternative, &alternatives) {
    node->shortest = MIN(node->shortest, (*alternative)->shortest);
    node->longest = MAX(node->longest, (*alternative)->longest);
    node->weight += (*alternative)->weight;
  }
  return node;
}

RegexpNode *regexp_node_around(Arena *arena, RegexpNodeKind kind, RegexpNode *body) {
  RegexpNode *node = regexp_node_new(arena, kind);
  node->body = body;
  node->weight += body->weight;
  if (kind == REGEXP_NODE_LOOK) return node;
  node->shortest = body->shortest;
  node->longest = body->longest;
  return node;
}

RegexpNode *regexp_node_repeat(Arena *arena, RegexpNode *body, uint32_t minimum, uint32_t maximum) {
  RegexpNode *node = regexp_node_around(arena, REGEXP_NODE_REPEAT, body);
  // A body that consumes nothing does the same each time, and optional rounds of it never count.
  if (body->longest == 0) minimum = maximum = MIN(minimum, 1);
  node->minimum = minimum;
  node->maximum = maximum;
  node->shortest = saturate((uint64_t)body->shortest * minimum);
  node->longest = saturate((uint64_t)body->longest * maximum);
  return node;
}
