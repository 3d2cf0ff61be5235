// One forward walk that removes what is already known.
//
// Facts about values hold in the blocks that the place where they were learned dominates; the blocks
// on the current dominator path are marked, so that testing for that is constant time. Facts about
// memory flow along edges, meet at merges, and lose at a loop header whatever the loop may change.
#include "graph/passes/passes.h"

enum { MAX_REMEMBERED = 64 };

typedef struct Knowledge {
  struct Knowledge *older;
  Block *block;
  TypeSet type;
  Node *value; // A leaf that it is equal to, or NULL.
} Knowledge;

typedef struct Remembered {
  Node *access;
  Node *value;
} Remembered;

typedef struct Memory {
  Remembered items[MAX_REMEMBERED];
  uint32_t count;
} Memory;

typedef struct Shared {
  struct Shared *older;
  Node *node;
} Shared;

typedef struct Walk {
  Graph *graph;
  Arena arena;
  Block *block;
  uint32_t on_path; // The mark of the blocks that dominate this one.
  Memory memory;
  Remembered **memory_after; // By block, ending with a NULL access. NULL if the block is unreachable.
  Map shared;
  Node *last_guard; // If nothing with an effect has come since.
} Walk;

static const Knowledge *knowledge_of(const Walk *walk, const Node *node) {
  const Knowledge *known = node->mark == walk->on_path ? node->scratch : NULL;
  while (known && known->block->mark != walk->on_path) known = known->older;
  return known;
}

static TypeSet type_of(const Walk *walk, const Node *node) {
  const Knowledge *known = knowledge_of(walk, node);
  return known ? known->type & node->type : node->type;
}

static Node *value_of(const Walk *walk, Node *node) {
  node = node_resolve(node);
  const Knowledge *known = knowledge_of(walk, node);
  return known && known->value ? known->value : node;
}

static void learn(Walk *walk, Node *node, TypeSet type, Node *value) {
  if (node_is_constant(node)) return;
  const Knowledge *before = knowledge_of(walk, node);
  Knowledge *known = ARENA_NEW(&walk->arena, Knowledge);
  *known = (Knowledge){node->mark == walk->on_path ? node->scratch : NULL, walk->block,
                       type & type_of(walk, node), value || !before ? value : before->value};
  node->mark = walk->on_path;
  node->scratch = known;
}

static bool same_place(const Node *left, const Node *right) {
  bool left_indexed = left->op == NODE_LoadIndexed || left->op == NODE_StoreIndexed;
  bool right_indexed = right->op == NODE_LoadIndexed || right->op == NODE_StoreIndexed;
  bool same_field = left->field == right->field || (field_class(left->field) == FIELD_VARIABLE &&
                                                    field_class(right->field) == FIELD_VARIABLE);
  return same_field && left->offset == right->offset && left->inputs[0] == right->inputs[0] &&
         left_indexed == right_indexed && left->alias == right->alias &&
         (!left_indexed || left->inputs[1] == right->inputs[1]);
}

static void remember(Walk *walk, Node *access, Node *value) {
  Memory *memory = &walk->memory;
  if (memory->count == MAX_REMEMBERED)
    memmove(memory->items, memory->items + 1, --memory->count * sizeof(Remembered));
  memory->items[memory->count++] = (Remembered){access, value};
}

static Node *recall(const Walk *walk, const Node *load) {
  for (uint32_t index = walk->memory.count; index-- > 0;)
    if (same_place(walk->memory.items[index].access, load)) return walk->memory.items[index].value;
  return NULL;
}

#define FORGET_IF(walk, item, condition)                                 \
  do {                                                                   \
    uint32_t kept = 0;                                                   \
    for (const Remembered *item = (walk)->memory.items;                  \
         (item) < (walk)->memory.items + (walk)->memory.count; (item)++) \
      if (!(condition)) (walk)->memory.items[kept++] = *(item);          \
    (walk)->memory.count = kept;                                         \
  } while (0)

static void learn_equal(Walk *walk, Node *node, Node *constant) {
  learn(walk, node, TYPE_ANY, constant);
  if (node->op != NODE_Load || !node_is_int32(constant)) return;
  Node *object = node->inputs[0];
  if (node->field == FIELD_KIND) learn(walk, object, type_of_kind((CellKind)node_int32(constant)), NULL);
  if (node->field != FIELD_SHAPE || !constant->shape) return;
  learn(walk, object, type_of_kind(constant->shape->kind), NULL);
  if (recall(walk, node) != node) return;
  Node *kind = NODE_NEW(walk->graph, Load, object);
  kind->field = FIELD_KIND;
  kind->offset = field_info[FIELD_KIND].offset;
  remember(walk, kind, graph_int32(walk->graph, constant->shape->kind));
}

static void learn_condition(Walk *walk, Node *condition, bool truth) {
  if (node_is_constant(condition)) return;
  learn(walk, condition, TYPE_ANY, graph_boolean(walk->graph, truth));
  if (!condition->input_count) return;
  Node *left = node_resolve(condition->inputs[0]),
       *right = node_resolve(condition->inputs[condition->input_count > 1]);
  if (condition->op == NODE_Not) learn_condition(walk, left, !truth);
  if (condition->op == NODE_Is)
    learn(walk, left, (TypeSet)(truth ? condition->bits : ~condition->bits), NULL);
  if (condition->op == NODE_Truthy)
    learn(walk, left, truth ? (TypeSet)~TYPE_NULLISH : (TypeSet) ~(TYPE_RECEIVER | TYPE_SYMBOL), NULL);
  if (!truth) return;
  if (condition->op == NODE_And) {
    learn_condition(walk, left, true);
    learn_condition(walk, right, true);
  }
  if (condition->op == NODE_IntCompare && condition->bits == COMPARE_EQUAL && node_is_constant(right) &&
      left->op == NODE_Load)
    learn_equal(walk, left, right);
}

static bool is_shareable(const Node *node) {
  if (node->op == NODE_Helper) return helper_info[node->bits].effects == EFFECTS_PURE;
  return node_has(node, OP_PURE) ||
         (node->op == NODE_Load && field_info[node->field].mutability == MEMORY_FIXED);
}

static bool nodes_equal(const Node *left, const Node *right) {
  if (left->op != right->op || left->bits != right->bits || left->offset != right->offset ||
      left->field != right->field || left->representation != right->representation ||
      left->input_count != right->input_count)
    return false;
  for (uint32_t index = 0; index < left->input_count; index++)
    if (left->inputs[index] != right->inputs[index]) return false;
  return left->representation != AS_FLOAT || left->type == right->type;
}

static Node *share(Walk *walk, Node *node) {
  uint64_t hash = hash_combine(node->bits + node->op, (uint32_t)node->offset);
  for (uint32_t index = 0; index < node->input_count; index++)
    hash = hash_combine(hash, node->inputs[index]->id);
  Shared *first = (Shared *)(uintptr_t)map_get(&walk->shared, hash);
  for (Shared *other = first; other; other = other->older)
    if (other->node->block->mark == walk->on_path && nodes_equal(other->node, node)) return other->node;
  Shared *added = ARENA_NEW(&walk->arena, Shared);
  *added = (Shared){first, node};
  map_put(&walk->shared, hash, (uintptr_t)added);
  return node;
}

static Node *visit_load(Walk *walk, Node *load) {
  Node *value = recall(walk, load);
  // A value that was stored keeps its own type, which may be vaguer than what this load was known to give.
  if (value && !node_has(value, OP_LEAF) && value->representation == AS_TAGGED)
    learn(walk, value, load->type, NULL);
  if (!value) value = is_shareable(load) ? share(walk, load) : load;
  if (field_info[load->field].mutability == MEMORY_SETTLED ? true : value == load && !is_shareable(load))
    remember(walk, load, value);
  return value;
}

// A transition changes the shape only of objects that have the shape it starts from.
static bool keeps_shape(const Walk *walk, const Node *store, const Remembered *item) {
  const Node *next = store->inputs[1], *known = value_of(walk, item->value);
  return store->field == FIELD_SHAPE && node_is_constant(next) && next->shape && next->shape->parent &&
         node_is_int32(known) && (uint32_t)node_int32(known) != next->shape->parent->id &&
         store->inputs[0] != item->access->inputs[0];
}

static void visit_store(Walk *walk, Node *store) {
  FORGET_IF(walk, item, store_may_overlap(store, item->access) && !keeps_shape(walk, store, item));
  // What a buffer gives back is not quite what was stored in it.
  if (!field_is_buffer(store->field)) remember(walk, store, store->inputs[store->input_count - 1]);
}

static TypeSet tested_types(const Node *condition, Node **subject) {
  bool negated = condition->op == NODE_Not;
  if (negated) condition = condition->inputs[0];
  *subject = condition->op == NODE_Is ? condition->inputs[0] : NULL;
  return (TypeSet)(negated ? ~condition->bits : condition->bits);
}

// Of two type checks of one value with one exit, the earlier is needless if the later is the stricter.
// Nothing between them may rely on the earlier, which rules out all but the check for a hole.
static void drop_weaker_guard(Walk *walk, const Node *guard) {
  Node *subject, *earlier_subject, *earlier = walk->last_guard;
  if (!earlier || earlier->state != guard->state) return;
  TypeSet types = tested_types(guard->inputs[0], &subject),
          earlier_types = tested_types(earlier->inputs[0], &earlier_subject);
  if (!subject || subject != earlier_subject || (TypeSet)~earlier_types != TYPE_HOLE || types & TYPE_HOLE)
    return;
  if (guard->inputs[0]->op != NODE_Is) return;
  guard->inputs[0]->input_type |= TYPE_HOLE;
  earlier->flags |= NODE_DELETED;
}

// Returns false if the guard always fails, having made it the block's end.
static bool visit_guard(Walk *walk, Node *guard) {
  Node *condition = guard->inputs[0];
  if (node_is_constant(condition)) {
    guard->flags |= NODE_DELETED;
    if (condition->bits) return true;
    Node *exit = arena_copy(&walk->graph->arena, guard, sizeof(Node));
    exit->op = NODE_Exit;
    exit->flags = 0;
    exit->input_count = 0;
    walk->block->control = exit;
    return false;
  }
  drop_weaker_guard(walk, guard);
  if (guard->bits == EXIT_HOLE) walk->last_guard = guard;
  learn_condition(walk, condition, true);
  return true;
}

static void refresh_inputs(Walk *walk, Node *node) {
  for (uint32_t index = 0; index < node->input_count; index++)
    node->inputs[index] = value_of(walk, node->inputs[index]);
  if (node->input_count) node->input_type = type_of(walk, node->inputs[0]);
}

static bool visit_node(Walk *walk, Node *node);

static Node *fold(Walk *walk, Node *node) {
  Block made = {};
  Node *folded = node_fold(walk->graph, &made, node);
  VECTOR_FOR_EACH (added, &made.nodes) visit_node(walk, *added);
  if (folded == node || folded->block || node_has(folded, OP_LEAF)) return node_resolve(folded);
  folded->position = node->position;
  visit_node(walk, folded);
  return node_resolve(folded);
}

static bool visit_node(Walk *walk, Node *node) {
  node->block = walk->block;
  refresh_inputs(walk, node);
  Node *result = fold(walk, node);
  if (result == node && (node->op == NODE_Load || node->op == NODE_LoadIndexed))
    result = visit_load(walk, node);
  else if (result == node && is_shareable(node))
    result = share(walk, node);
  if (result != node) {
    node->replacement = result;
    return true;
  }
  if (node->op == NODE_Barrier && !(node->input_type & TYPE_CELL)) return true;
  block_append(walk->graph, walk->block, node);
  if (node->op == NODE_Guard) return visit_guard(walk, node);
  if (node->op == NODE_Store || node->op == NODE_StoreIndexed) visit_store(walk, node);
  if (node_writes_buffer(node)) FORGET_IF(walk, item, field_is_buffer(item->access->field));
  if (node_grows_array(node) || node_clobbers(node))
    FORGET_IF(walk, item, call_may_change(item->access, !node_clobbers(node)));
  if (!node_has(node, OP_REMOVABLE) || node_has(node, OP_COLLECTS)) walk->last_guard = NULL;
  return true;
}

static void keep_only_successor(Block *block, const Block *kept) {
  VECTOR_FOR_EACH (successor, &block->successors)
    if (successor->block != kept) block_unlink(block, successor->block);
  block->successors.count = kept != NULL;
  if (!kept) return;
  block->successors.items[0] = (Successor){(Block *)kept, 1};
  block->control->op = NODE_Jump;
  block->control->input_count = 0;
}

static void record_edge_types(Walk *walk, Block *target) {
  uint32_t index = block_predecessor_index(target, walk->block);
  VECTOR_FOR_EACH (entry, &target->phis) {
    Node *phi = *entry;
    if (!phi->edge_types) {
      phi->edge_types = ARENA_ARRAY(&walk->graph->arena, TypeSet, phi->input_count);
      for (uint32_t input = 0; input < phi->input_count; input++) phi->edge_types[input] = TYPE_ANY;
    }
    phi->inputs[index] = node_resolve(phi->inputs[index]);
    const Knowledge *known = knowledge_of(walk, phi->inputs[index]);
    if (known) phi->edge_types[index] &= known->type;
  }
}

static void visit_control(Walk *walk) {
  Block *block = walk->block;
  Node *control = block->control;
  refresh_inputs(walk, control);
  if ((control->op == NODE_Branch || control->op == NODE_Switch) && node_is_constant(control->inputs[0])) {
    uint32_t chosen = control->op == NODE_Branch && !control->inputs[0]->bits;
    for (int32_t index = 0; control->op == NODE_Switch && index < control->offset; index++)
      if (control->cases[index].value == node_int32(control->inputs[0]))
        chosen = control->cases[index].successor;
    Block *kept = block->successors.items[chosen].block;
    kept->frequency = block->frequency;
    keep_only_successor(block, kept);
  }
  if (control->op == NODE_Jump) record_edge_types(walk, block->successors.items[0].block);
}

static void learn_from_edge(Walk *walk, const Block *from) {
  Node *control = from->control, *only = NULL;
  if (control->op == NODE_Branch)
    learn_condition(walk, control->inputs[0], from->successors.items[0].block == walk->block);
  for (int32_t index = 0; control->op == NODE_Switch && index < control->offset; index++) {
    if (from->successors.items[control->cases[index].successor].block != walk->block) continue;
    if (only) return;
    only = graph_int32(walk->graph, control->cases[index].value);
  }
  if (only) learn_equal(walk, control->inputs[0], only);
}

static bool is_remembered(const Remembered *list, const Remembered *item) {
  for (; list->access; list++)
    if (list->value == item->value && same_place(list->access, item->access)) return true;
  return false;
}

static void move_path(Walk *walk, Block *block) {
  Block *meeting = block->dominator;
  for (; meeting && meeting->mark != walk->on_path; meeting = meeting->dominator) {
  }
  for (Block *left = walk->block; left != meeting; left = left->dominator) left->mark = 0;
  for (Block *entered = block; entered != meeting; entered = entered->dominator)
    entered->mark = walk->on_path;
  walk->block = block;
}

// Returns false for a block that nothing reaches any more.
static bool enter_block(Walk *walk, Block *block) {
  uint32_t forward_count = block->starts_loop ? 1 : block->predecessors.count;
  if (block->id && (!block->predecessors.count || block->predecessors.items[0]->id >= block->id))
    return false;
  block->dominator = NULL;
  walk->memory.count = 0;
  for (uint32_t index = 0; index < forward_count; index++) {
    Block *from = block->predecessors.items[index];
    const Remembered *list = walk->memory_after[from->id];
    block->dominator = index ? common_dominator(block->dominator, from) : from;
    for (; !index && list->access; list++) remember(walk, list->access, list->value);
    if (index) FORGET_IF(walk, item, !is_remembered(list, item));
  }
  block->depth = block->dominator ? block->dominator->depth + 1 : 0;
  move_path(walk, block);
  if (block->starts_loop) FORGET_IF(walk, item, loop_may_change(block->scratch, item->access));
  if (block->predecessors.count == 1) {
    learn_from_edge(walk, block->predecessors.items[0]);
    VECTOR_FOR_EACH (phi, &block->phis) (*phi)->replacement = node_resolve((*phi)->inputs[0]);
  }
  walk->last_guard = NULL;
  return true;
}

static void visit_block(Walk *walk) {
  Block *block = walk->block;
  NodeList nodes = block->nodes;
  block->nodes = (NodeList){};
  VECTOR_FOR_EACH (node, &nodes) {
    if (visit_node(walk, *node)) continue;
    keep_only_successor(block, NULL);
    return;
  }
  visit_control(walk);
  Remembered *list = walk->memory_after[block->id] =
      ARENA_ARRAY(&walk->arena, Remembered, walk->memory.count + 1);
  memcpy(list, walk->memory.items, walk->memory.count * sizeof(Remembered));
}

void pass_redundancy(Graph *graph) {
  Walk walk = {.graph = graph, .on_path = ++graph->visit};
  walk.memory_after = ARENA_ARRAY(&walk.arena, Remembered *, graph->blocks.count);
  find_loop_effects(graph);
  VECTOR_FOR_EACH (block, &graph->blocks) {
    if (enter_block(&walk, *block))
      visit_block(&walk);
    else
      keep_only_successor(*block, NULL);
  }
  map_free(&walk.shared);
  arena_free(&walk.arena);
  graph_analyze(graph);
  graph_sweep(graph);
}
