// From the tree to instructions.
#include "frontend/regexp/compiler.h"

enum { MAX_REPEATED_WEIGHT = 24 };

#define EMIT(compiler, NAME, ...) emit(compiler, (RegexpInstruction){REGEXP_OP_##NAME, __VA_ARGS__})

static void emit_node(RegexpCompiler *compiler, const RegexpNode *node);

static uint32_t emit(RegexpCompiler *compiler, RegexpInstruction instruction) {
  VECTOR_PUSH(&compiler->code, instruction);
  return compiler->code.count - 1;
}

static int32_t label(RegexpCompiler *compiler) {
  compiler->last_label = compiler->code.count;
  return (int32_t)compiler->last_label;
}

static void bind(RegexpCompiler *compiler, uint32_t jump) {
  compiler->code.items[jump].target = label(compiler);
}

static uint32_t add_registers(RegexpCompiler *compiler, uint32_t count) {
  compiler->header->register_count += count;
  return compiler->header->register_count - count;
}

static void emit_conditional(RegexpCompiler *compiler, const RegexpNode *node) {
  bool outer = compiler->conditional;
  compiler->conditional = true;
  emit_node(compiler, node);
  compiler->conditional = outer;
}

static void emit_latin1(RegexpCompiler *compiler, uint8_t unit, uint8_t mask) {
  RegexpInstruction *text =
      compiler->code.count > compiler->last_label ? &VECTOR_LAST(&compiler->code) : NULL;
  if (!text || text->opcode != REGEXP_OP_TEXT || text->length == REGEXP_TEXT_CAPACITY) {
    EMIT(compiler, TEXT);
    text = &VECTOR_LAST(&compiler->code);
  }
  text->units[text->length] = unit | mask;
  text->masks[text->length++] = mask;
}

// A set of one character, or of two that differ in one bit as the cases of a letter do, needs no table.
static bool emit_literal(RegexpCompiler *compiler, CharSet set) {
  if (set.count == 0 || set.count > 2) return false;
  VECTOR_FOR_EACH (range, &set)
    if (range->first != range->last) return false;
  uint32_t character = VECTOR_LAST(&set).first;
  uint32_t mask = character ^ set.items[0].first;
  if (character <= 0xff && !(mask & (mask - 1))) {
    emit_latin1(compiler, character, mask);
    return true;
  }
  if (mask || (compiler->unicode && unicode_is_surrogate(character)) ||
      (!compiler->unicode && character > 0xffff))
    return false;
  if (character > 0xffff) EMIT(compiler, UNIT, .value = unicode_lead_of(character));
  EMIT(compiler, UNIT, .value = character > 0xffff ? unicode_trail_of(character) : character);
  return true;
}

static void emit_set(RegexpCompiler *compiler, CharSet set) {
  if (compiler->behind)
    EMIT(compiler, SET_BEHIND, .set = regexp_add_set(compiler, set));
  else if (!emit_literal(compiler, set))
    EMIT(compiler, SET, .set = regexp_add_set(compiler, set));
}

// All of the alternatives but `omitted`.
static void emit_choice(RegexpCompiler *compiler, RegexpNodes alternatives, const RegexpNode *omitted) {
  VECTOR(uint32_t) exits = {};
  if (VECTOR_LAST(&alternatives) == omitted) alternatives.count--;
  for (uint32_t i = 0; i + 1 < alternatives.count; i++) {
    if (alternatives.items[i] == omitted) continue;
    uint32_t fork = EMIT(compiler, FORK);
    emit_conditional(compiler, alternatives.items[i]);
    VECTOR_PUSH_IN(&compiler->arena, &exits, EMIT(compiler, JUMP));
    bind(compiler, fork);
  }
  emit_conditional(compiler, VECTOR_LAST(&alternatives));
  VECTOR_FOR_EACH (exit, &exits) bind(compiler, *exit);
}

static void emit_group(RegexpCompiler *compiler, const RegexpNode *node) {
  // A write that every match makes afresh, and that nothing reads meanwhile, need not be undone.
  RegexpOpcode save =
      compiler->conditional || compiler->tree.has_references ? REGEXP_OP_SAVE : REGEXP_OP_MARK;
  emit(compiler, (RegexpInstruction){save, .slot = 2 * node->group + compiler->behind});
  emit_node(compiler, node->body);
  emit(compiler, (RegexpInstruction){save, .slot = 2 * node->group + !compiler->behind});
}

static void emit_look(RegexpCompiler *compiler, const RegexpNode *node) {
  if (node->body->kind == REGEXP_NODE_SET) {
    EMIT(compiler, PEEK, node->options, .set = regexp_add_set(compiler, node->body->set));
    return;
  }
  bool outer = compiler->behind;
  compiler->behind = node->options & REGEXP_OPTION_BEHIND;
  uint32_t slot = add_registers(compiler, 2);
  uint32_t look = EMIT(compiler, LOOK, node->options, .slot = slot);
  bool negated = node->options & REGEXP_OPTION_NEGATED;
  if (negated) EMIT(compiler, FORK);
  (negated ? emit_conditional : emit_node)(compiler, node->body);
  EMIT(compiler, LOOK_END, node->options, .slot = slot);
  bind(compiler, look);
  if (negated) bind(compiler, look + 1);
  compiler->behind = outer;
}

// One round of a loop, which starts with its groups unset.
static void emit_round(RegexpCompiler *compiler, const RegexpNode *loop) {
  uint32_t first = loop->group + (loop->body->kind == REGEXP_NODE_GROUP && !compiler->tree.has_references);
  if (loop->maximum > 1 && first < loop->group_end)
    EMIT(compiler, CLEAR, .slot = 2 * first, .value = 2 * (loop->group_end - first));
  emit_conditional(compiler, loop->body);
}

// Chooses between the next instruction and a target.
static uint32_t emit_fork(RegexpCompiler *compiler, bool prefer_target, int32_t target) {
  return emit(compiler,
              (RegexpInstruction){prefer_target ? REGEXP_OP_BRANCH : REGEXP_OP_FORK, .target = target});
}

static void emit_counted_loop(RegexpCompiler *compiler, const RegexpNode *loop, bool lazy) {
  uint32_t slot = add_registers(compiler, 2);
  EMIT(compiler, CLEAR, .slot = slot, .value = 1);
  int32_t head = label(compiler);
  EMIT(compiler, COUNT, .slot = slot, .minimum = loop->minimum, .maximum = loop->maximum);
  uint32_t fork = emit_fork(compiler, lazy, 0);
  bool may_be_empty = loop->body->shortest == 0;
  if (may_be_empty) EMIT(compiler, SAVE, .slot = slot + 1);
  emit_round(compiler, loop);
  if (may_be_empty) EMIT(compiler, COUNT_PROGRESS, .slot = slot, .minimum = loop->minimum);
  EMIT(compiler, JUMP, .target = head);
  bind(compiler, head);
  bind(compiler, fork);
}

// `?`, `*`, and `+` of what cannot be empty.
static void emit_plain_loop(RegexpCompiler *compiler, const RegexpNode *loop, bool lazy) {
  uint32_t skip = loop->minimum == 0 ? emit_fork(compiler, lazy, 0) : 0;
  int32_t head = label(compiler);
  bool may_be_empty = loop->body->shortest == 0;
  uint32_t slot = add_registers(compiler, may_be_empty);
  if (may_be_empty) EMIT(compiler, SAVE, .slot = slot);
  emit_round(compiler, loop);
  if (may_be_empty) EMIT(compiler, PROGRESS, .slot = slot);
  if (loop->maximum > 1) emit_fork(compiler, !lazy, head);
  if (loop->minimum == 0) bind(compiler, skip);
}

// An alternative that is one character, with which no earlier alternative starts; or NULL.
static const RegexpNode *find_common_alternative(RegexpCompiler *compiler, RegexpNodes alternatives) {
  CharSet earlier = {};
  VECTOR_FOR_EACH (alternative, &alternatives) {
    const RegexpNode *node = *alternative;
    if (node->kind == REGEXP_NODE_SET) {
      char_set_normalize(&earlier);
      return char_set_intersect(&compiler->arena, earlier, node->set).count ? NULL : node;
    }
    while (node->kind == REGEXP_NODE_SEQUENCE || (node->kind == REGEXP_NODE_REPEAT && node->minimum)) {
      if (node->shortest == 0) return NULL;
      node = node->kind == REGEXP_NODE_SEQUENCE ? node->children.items[0] : node->body;
    }
    if (node->kind != REGEXP_NODE_SET) return NULL;
    char_set_add_all(&compiler->arena, &earlier, node->set);
  }
  return NULL;
}

// (?:SET|REST)* tries the same things in the same order as SET*(?:REST SET*)*, which takes runs at once.
static bool emit_loop_of_runs(RegexpCompiler *compiler, const RegexpNode *loop) {
  const RegexpNode *body = loop->body;
  if (body->kind != REGEXP_NODE_CHOICE || body->shortest == 0 || loop->group != loop->group_end) return false;
  if (loop->maximum != REGEXP_UNBOUNDED || loop->minimum > (body->weight <= MAX_REPEATED_WEIGHT))
    return false;
  const RegexpNode *common = find_common_alternative(compiler, body->children);
  if (!common) return false;
  if (loop->minimum) emit_node(compiler, body);
  int32_t head = label(compiler);
  EMIT(compiler, GREEDY, .set = regexp_add_set(compiler, common->set), .maximum = REGEXP_UNBOUNDED);
  uint32_t exit = EMIT(compiler, FORK);
  emit_choice(compiler, body->children, common);
  EMIT(compiler, JUMP, .target = head);
  bind(compiler, exit);
  return true;
}

static void emit_repeat(RegexpCompiler *compiler, const RegexpNode *loop) {
  bool lazy = loop->options & REGEXP_OPTION_LAZY;
  if (loop->maximum == 0) return;
  if (loop->minimum == 1 && loop->maximum == 1) {
    emit_node(compiler, loop->body);
  } else if (loop->body->kind == REGEXP_NODE_SET && !compiler->behind) {
    RegexpOpcode opcode = loop->minimum == loop->maximum ? REGEXP_OP_SPAN
                          : lazy                         ? REGEXP_OP_LAZY
                                                         : REGEXP_OP_GREEDY;
    emit(compiler, (RegexpInstruction){opcode, .set = regexp_add_set(compiler, loop->body->set),
                                       .minimum = loop->minimum, .maximum = loop->maximum});
  } else if (lazy || compiler->behind || !emit_loop_of_runs(compiler, loop)) {
    bool plain = (loop->maximum == 1 || loop->maximum == REGEXP_UNBOUNDED) &&
                 loop->minimum <= (loop->body->shortest > 0);
    (plain ? emit_plain_loop : emit_counted_loop)(compiler, loop, lazy);
  }
}

static void emit_reference(RegexpCompiler *compiler, const RegexpNode *node) {
  uint8_t options = node->options | (compiler->behind ? REGEXP_OPTION_BEHIND : 0);
  for (uint32_t group = node->group; group;
       group = node->by_name ? compiler->tree.groups.items[group].namesake : 0)
    EMIT(compiler, REFERENCE, options, .slot = 2 * group);
}

static void emit_node(RegexpCompiler *compiler, const RegexpNode *node) {
  if (regexp_is_too_large(compiler)) return;
  switch (node->kind) {
  case REGEXP_NODE_SET: emit_set(compiler, node->set); break;
  case REGEXP_NODE_SEQUENCE:
    for (uint32_t i = 0, count = node->children.count; i < count; i++)
      emit_node(compiler, node->children.items[compiler->behind ? count - 1 - i : i]);
    break;
  case REGEXP_NODE_CHOICE: emit_choice(compiler, node->children, NULL); break;
  case REGEXP_NODE_GROUP: emit_group(compiler, node); break;
  case REGEXP_NODE_REPEAT: emit_repeat(compiler, node); break;
  case REGEXP_NODE_LOOK: emit_look(compiler, node); break;
  case REGEXP_NODE_ASSERTION: emit(compiler, (RegexpInstruction){node->assertion, node->options}); break;
  case REGEXP_NODE_REFERENCE: emit_reference(compiler, node); break;
  }
}

static void thread_jumps(RegexpCompiler *compiler) {
  RegexpInstruction *code = compiler->code.items;
  for (uint32_t i = compiler->code.count; i-- > 0;) {
    if (code[i].opcode != REGEXP_OP_JUMP) continue;
    RegexpInstruction target = code[code[i].target];
    if (target.opcode == REGEXP_OP_JUMP || target.opcode == REGEXP_OP_MATCH) code[i] = target;
  }
}

void regexp_emit(RegexpCompiler *compiler) {
  add_registers(compiler, 2 * compiler->tree.groups.count);
  emit_node(compiler, compiler->tree.root);
  EMIT(compiler, MATCH);
  thread_jumps(compiler);
}
