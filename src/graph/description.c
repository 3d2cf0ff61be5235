#include "graph/description.h"

static void add_word(Graph *graph, uint32_t word) {
  VECTOR_PUSH_IN(&graph->arena, &graph->words, word);
}

static uint32_t add_text(Graph *graph, Text text) {
  uint32_t start = graph->words.count;
  size_t size = (size_t)text.length << text.wide;
  add_word(graph, text.length * 2 + text.wide);
  for (size_t done = 0; done < size; done += sizeof(uint32_t)) add_word(graph, 0);
  if (size) memcpy(&graph->words.items[start + 1], text.units, size);
  return start;
}

// `identity` is an interned pointer mixed with small numbers, so equal identities mean equal links.
static uint32_t find_link(const Graph *graph, uint64_t identity) {
  return (uint32_t)map_get(&graph->link_numbers, identity);
}

static uint32_t add_link(Graph *graph, uint64_t identity, UnitLink link) {
  VECTOR_PUSH_IN(&graph->arena, &graph->links, link);
  map_put(&graph->link_numbers, identity, graph->links.count);
  return graph->links.count;
}

static uint64_t identity_of(const void *interned, uint32_t kind) {
  return (uintptr_t)interned << 8 | kind;
}

static Node *link_node(Graph *graph, uint32_t number, TypeSet type) {
  return graph_leaf(graph, NODE_Link, AS_TAGGED, number - 1, type);
}

static UnitLink function_link(Graph *graph, LinkKind kind, const BytecodeFunction *function) {
  return (UnitLink){kind, profile_script_number(graph->profile, function->script), function->index};
}

Node *link_function(Graph *graph, LinkKind kind, BytecodeFunction *function) {
  uint64_t identity = identity_of(function, kind);
  uint32_t number = find_link(graph, identity);
  if (!number) number = add_link(graph, identity, function_link(graph, kind, function));
  return link_node(graph, number, TYPE_INTERNAL);
}

Node *link_constant(Graph *graph, BytecodeFunction *function, uint32_t index) {
  const Constant *constant = &function->body->constants[index];
  bool is_string = constant->kind == CONSTANT_STRING;
  // Equal strings share a link, whichever function they are from.
  const void *interned =
      is_string ? (const void *)profile_key(graph->profile, (ProfileKey){constant->text}) : constant;
  uint64_t identity = identity_of(interned, LINK_NAME);
  uint32_t number = find_link(graph, identity);
  if (!number) {
    UnitLink link = function_link(graph, LINK_CONSTANT, function);
    link.index = index;
    number = add_link(graph, identity, link);
  }
  Node *node = link_node(graph, number, is_string ? TYPE_STRING : TYPE_BIGINT);
  if (is_string) node->name = interned;
  return node;
}

Node *link_name(Graph *graph, Text name) {
  const ProfileKey *key = profile_key(graph->profile, (ProfileKey){name});
  uint64_t identity = identity_of(key, LINK_NAME);
  uint32_t number = find_link(graph, identity);
  if (!number) number = add_link(graph, identity, (UnitLink){LINK_NAME, .index = add_text(graph, name)});
  Node *node = link_node(graph, number, TYPE_STRING);
  node->name = key;
  return node;
}

Node *link_target(Graph *graph, const Target *target) {
  if (target->function) return link_function(graph, LINK_INFO, target->function->bytecode);
  uint64_t identity = identity_of(target, LINK_BUILTIN);
  uint32_t number = find_link(graph, identity);
  if (!number) {
    uint32_t text = add_text(graph, text_from_ascii(target->builtin));
    number = add_link(graph, identity, (UnitLink){LINK_BUILTIN, .index = text});
  }
  return link_node(graph, number, TYPE_INTERNAL);
}

static bool same_claim(const UnitClaim *left, UnitClaim right) {
  right.link = left->link;
  return memcmp(left, &right, sizeof(right)) == 0;
}

uint32_t link_claim(Graph *graph, Claim claim) {
  UnitClaim added = {.kind = claim.kind, .origin = claim.origin->id, .is_global = claim.is_global};
  if (claim.key && claim.key->symbol) added.symbol = claim.key->symbol->id;
  if (claim.key && !claim.key->symbol) added.name = (uint32_t)link_name(graph, claim.key->name)->bits;
  if (claim.target)
    added.target =
        claim.target->object ? claim.target->object->id : (uint32_t)link_target(graph, claim.target)->bits;
  VECTOR_FOR_EACH (known, &graph->claims)
    if (same_claim(known, added)) return known->link;
  bool shared = claim.kind == CLAIM_ADDABLE || claim.kind == CLAIM_ABSENT;
  uint64_t identity = identity_of(claim.origin, LINK_FACT + shared);
  uint32_t number = shared ? find_link(graph, identity) : 0;
  added.link = (number ? number : add_link(graph, identity, (UnitLink){LINK_FACT})) - 1;
  VECTOR_PUSH_IN(&graph->arena, &graph->claims, added);
  return added.link;
}

uint32_t describe_site(Graph *graph, Position *position) {
  if (!position->site) {
    uint32_t caller = position->caller ? describe_site(graph, position->caller) + 1 : 0;
    VECTOR_PUSH_IN(&graph->arena, &graph->sites,
                   (UnitSite){caller, position->template_link, position->offset});
    position->site = graph->sites.count;
  }
  return position->site - 1;
}

uint32_t describe_exit(Graph *graph, const Node *exit, uint32_t state) {
  UnitExit added = {(ExitReason)exit->bits, describe_site(graph, exit->position), state, exit->alias};
  VECTOR_PUSH_IN(&graph->arena, &graph->exits, added);
  return graph->exits.count - 1;
}

static void find_objects(Graph *graph, DescribedState *described, Node *node) {
  if (!(node->flags & NODE_VIRTUAL)) return;
  VECTOR_FOR_EACH (known, &described->objects)
    if (*known == node) return;
  VECTOR_PUSH_IN(&graph->arena, &described->objects, node);
  if (node->contents)
    VECTOR_FOR_EACH (inner, node->contents) find_objects(graph, described, *inner);
}

static void describe_value(Graph *graph, DescribedState *described, Node *node) {
  if (node->op == NODE_Link) {
    add_word(graph, SOURCE_LINK);
    add_word(graph, (uint32_t)node->bits);
  } else if (node->op == NODE_VirtualArguments) {
    add_word(graph, SOURCE_ARGUMENTS);
  } else if (node_is_constant(node) || node->op == NODE_Unused || node->flags & NODE_VIRTUAL) {
    Value value = node_is_constant(node)    ? constant_value(node)
                  : node->op == NODE_Unused ? VALUE_UNDEFINED
                                            : removed_object_marker(node->id);
    add_word(graph, SOURCE_CONSTANT);
    add_word(graph, (uint32_t)value);
    add_word(graph, (uint32_t)(value >> 32));
  } else {
    Representation representation = node->representation;
    add_word(graph, representation == AS_INT32   ? SOURCE_INT32
                    : representation == AS_FLOAT ? SOURCE_FLOAT
                                                 : SOURCE_TAGGED);
    VECTOR_PUSH_IN(&graph->arena, &described->values, node);
  }
}

static void describe_frames(Graph *graph, DescribedState *described, FrameState *state) {
  if (state->caller) describe_frames(graph, described, state->caller);
  add_word(graph, describe_site(graph, state->position));
  add_word(graph, state->flags);
  add_word(graph, state->argument_count);
  add_word(graph, state->values.count);
  VECTOR_FOR_EACH (value, &state->values) {
    add_word(graph, (uint32_t)value->place);
    describe_value(graph, described, value->node);
  }
}

DescribedState describe_state(Graph *graph, FrameState *state) {
  DescribedState described = {.start = graph->words.count};
  uint32_t frame_count = 0, word_count = 0;
  for (FrameState *frame = state; frame; frame = frame->caller, frame_count++)
    VECTOR_FOR_EACH (value, &frame->values) find_objects(graph, &described, value->node);
  add_word(graph, 0);
  add_word(graph, described.objects.count);
  VECTOR_FOR_EACH (object, &described.objects) {
    uint32_t size = (uint32_t)(*object)->offset / sizeof(Value);
    add_word(graph, (*object)->id);
    add_word(graph, size);
    word_count += size;
  }
  add_word(graph, frame_count);
  describe_frames(graph, &described, state);
  graph->words.items[described.start] = word_count + described.values.count;
  return described;
}

UnitDescription *describe_unit(const Graph *graph) {
  UnitDescription header = {0,
                            graph->options.kind,
                            graph->script_number,
                            graph->function->index,
                            graph->options.loop_offset,
                            graph->links.count,
                            graph->claims.count,
                            graph->sites.count,
                            graph->exits.count};
  Buffer buffer = {};
  buffer_append(&buffer, &header, sizeof(header));
  buffer_append(&buffer, graph->links.items, graph->links.count * sizeof(UnitLink));
  buffer_append(&buffer, graph->claims.items, graph->claims.count * sizeof(UnitClaim));
  buffer_append(&buffer, graph->sites.items, graph->sites.count * sizeof(UnitSite));
  buffer_append(&buffer, graph->exits.items, graph->exits.count * sizeof(UnitExit));
  buffer_append(&buffer, graph->words.items, graph->words.count * sizeof(uint32_t));
  UnitDescription *unit = (UnitDescription *)buffer.data;
  unit->size = (uint32_t)buffer.size;
  return unit;
}
