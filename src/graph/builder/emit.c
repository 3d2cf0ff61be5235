// Shorthands for adding nodes to the current block.
#include "graph/builder/builder.h"

// A store into an object that the checkpoint has never heard of can be done again after an exit.
static bool outdates_checkpoint(const Builder *builder, const Node *node) {
  if (node->op == NODE_Store || node->op == NODE_StoreIndexed)
    return node->inputs[0]->op != NODE_Allocate || node->inputs[0]->id < builder->checkpoint.first_new_node;
  if (node->op == NODE_Helper) return (helper_info[node->bits].effects & EFFECTS_GROWS) == EFFECTS_GROWS;
  return node_clobbers(node);
}

const ProfileShape *hinted_shape(const Builder *builder, const Node *object) {
  for (int index = 0; index < SHAPE_HINT_COUNT; index++)
    if (builder->checkpoint.hints[index].object == object) return builder->checkpoint.hints[index].shape;
  return NULL;
}

// The object whose shape was stored longest ago makes way.
static void set_hint(ShapeHint *hints, ShapeHint hint) {
  int replaced = 0;
  while (replaced < SHAPE_HINT_COUNT - 1 && hints[replaced].object != hint.object) replaced++;
  memmove(hints + 1, hints, (size_t)replaced * sizeof(ShapeHint));
  hints[0] = hint;
}

static void update_hints(Builder *builder, const Node *node) {
  if (node->op == NODE_Store && node->field == FIELD_SHAPE && node->inputs[0]->op == NODE_Allocate &&
      node_is_constant(node->inputs[1]))
    set_hint(builder->checkpoint.hints, (ShapeHint){node->inputs[0], node->inputs[1]->shape});
  for (uint32_t index = 0; node_clobbers(node) && index < node->input_count; index++)
    if (hinted_shape(builder, node->inputs[index]))
      set_hint(builder->checkpoint.hints, (ShapeHint){node->inputs[index]});
}

Node *emit(Builder *builder, Node *node) {
  node->position = builder_position(builder);
  if (builder_is_cold(builder)) node->flags |= NODE_COLD;
  if (outdates_checkpoint(builder, node)) builder->checkpoint.state = NULL;
  update_hints(builder, node);
  return block_emit(builder->graph, builder->block, node);
}

Node *emit_with(Builder *builder, Node *node, uint64_t bits) {
  node->bits = bits;
  return emit(builder, node);
}

Node *emit_is(Builder *builder, Node *value, TypeSet types) {
  return EMIT_WITH(builder, Is, types, value);
}

Node *emit_equal(Builder *builder, Node *integer, int32_t constant) {
  return EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, integer, builder_int32(builder, constant));
}

Node *emit_select(Builder *builder, Node *condition, Node *if_true, Node *if_false) {
  Node *node = NODE_NEW(builder->graph, Select, condition, if_true, if_false);
  if (if_true->representation == if_false->representation) node->representation = if_true->representation;
  node->type = if_true->type | if_false->type;
  return emit(builder, node);
}

Node *emit_convert(Builder *builder, Node *value, Representation representation) {
  Node *node = NODE_NEW(builder->graph, Convert, value);
  node_set_representation(node, representation);
  return emit(builder, node);
}

Node *emit_offset(Builder *builder, Node *base, int32_t offset) {
  Node *node = NODE_NEW(builder->graph, Offset, base);
  node->offset = offset;
  node->type = TYPE_INTERNAL;
  return emit(builder, node);
}

static Node *emit_access(Builder *builder, Node *node, Field field, int32_t offset, uint32_t alias) {
  node->field = field;
  node->offset = field_info[field].offset + offset;
  node->alias = alias;
  return emit(builder, node);
}

static Node *with_loaded_type(Node *node, Field field, TypeSet type) {
  Storage storage = field_info[field].storage;
  node_set_representation(node, storage <= STORAGE_INT32     ? AS_INT32
                                : storage <= STORAGE_FLOAT64 ? AS_FLOAT
                                                             : AS_TAGGED);
  if (node->representation == AS_FLOAT) node->type = TYPE_DOUBLE;
  if (node->representation == AS_TAGGED) node->type = storage == STORAGE_POINTER ? TYPE_INTERNAL : type;
  return node;
}

Node *emit_load(Builder *builder, Field field, Node *base) {
  return emit_load_at(builder, field, base, 0, 0, TYPE_ANY);
}

Node *emit_load_at(Builder *builder, Field field, Node *base, int32_t offset, uint32_t alias, TypeSet type) {
  return emit_access(builder, with_loaded_type(NODE_NEW(builder->graph, Load, base), field, type), field,
                     offset, alias);
}

Node *emit_load_indexed(Builder *builder, Field field, Node *base, Node *index, uint32_t alias,
                        TypeSet type) {
  Node *node = with_loaded_type(NODE_NEW(builder->graph, LoadIndexed, base, index), field, type);
  return emit_access(builder, node, field, 0, alias);
}

void emit_store(Builder *builder, Field field, Node *base, Node *value) {
  emit_store_at(builder, field, base, 0, 0, value);
}

void emit_store_at(Builder *builder, Field field, Node *base, int32_t offset, uint32_t alias, Node *value) {
  emit_access(builder, NODE_NEW(builder->graph, Store, base, value), field, offset, alias);
}

void emit_store_indexed(Builder *builder, Field field, Node *base, Node *index, uint32_t alias, Node *value) {
  emit_access(builder, NODE_NEW(builder->graph, StoreIndexed, base, index, value), field, 0, alias);
}

void emit_barrier(Builder *builder, Node *owner, Node *value) {
  if (value->type & TYPE_CELL) EMIT(builder, Barrier, value, owner);
}

Node *helper_create(Builder *builder, Helper helper, TypeSet type, uint32_t count, Node *const *inputs) {
  static const Representation representations[] = {AS_NONE,    AS_TAGGED, AS_TAGGED, AS_TAGGED,
                                                   AS_BOOLEAN, AS_INT32,  AS_FLOAT};
  Node *node = node_create(builder->graph, NODE_Helper, count, inputs);
  node->bits = helper;
  node_set_representation(node, representations[helper_info[helper].result]);
  if (node->representation == AS_TAGGED) node->type = type;
  return node;
}

Node *emit_throwing(Builder *builder, Node *node) {
  emit(builder, node);
  if (!node_may_throw(node)) return node;
  if (!builder_has_handler(builder)) {
    node->flags |= NODE_PROPAGATES;
    return node;
  }
  Node *threw = EMIT(builder, Same, node, graph_word(builder->graph, VALUE_EXCEPTION));
  Block *returned = emit_branch(builder, threw, WEIGHT_NEVER, WEIGHT_USUAL);
  build_exception_edge(builder);
  builder_start(builder, returned);
  return node;
}

Node *emit_output(Builder *builder, Node *helper, uint32_t index, TypeSet type) {
  Node *node = NODE_NEW(builder->graph, Output, helper);
  node->type = type;
  return emit_with(builder, node, index);
}

Node *emit_protector(Builder *builder, Protector protector) {
  return emit_equal(builder, emit_load_at(builder, FIELD_PROTECTOR, builder_engine(builder), protector, 0, 0),
                    0);
}

Node *builder_engine(Builder *builder) {
  return builder_parameter(builder, PARAMETER_ENGINE);
}

Node *builder_parameter(Builder *builder, NativeParameter parameter) {
  static const TypeSet types[PARAMETER_COUNT] = {TYPE_INTERNAL, TYPE_CLOSURE,  TYPE_VALUE,
                                                 TYPE_INTERNAL, TYPE_INTERNAL, TYPE_VALUE};
  return graph_leaf(builder->graph, NODE_Parameter, AS_TAGGED, parameter, types[parameter]);
}

Node *builder_undefined(Builder *builder) {
  return graph_word(builder->graph, VALUE_UNDEFINED);
}

Node *builder_int32(Builder *builder, int32_t integer) {
  return graph_int32(builder->graph, integer);
}

Node *builder_template(Builder *builder) {
  return link_function(builder->graph, LINK_PREPARED_TEMPLATE, builder->frame->function);
}

Node *builder_cache(Builder *builder, int32_t slot) {
  return emit_offset(builder, link_function(builder->graph, LINK_CACHES, builder->frame->function),
                     slot * (int32_t)sizeof(CacheEntry));
}

// NULL for a constant that is not a single value, or is one only inside a boilerplate and needs the heap.
Node *builder_constant(Builder *builder, const Constant *constant) {
  static const Value simple[] = {VALUE_HOLE, VALUE_UNDEFINED, VALUE_NULL, VALUE_FALSE, VALUE_TRUE};
  const FunctionBody *body = builder->frame->body;
  Graph *graph = builder->graph;
  if (constant->kind <= CONSTANT_TRUE) return graph_value(graph, simple[constant->kind]);
  if (constant->kind == CONSTANT_INTEGER) return graph_int32(graph, constant->integer);
  if (constant->kind == CONSTANT_NUMBER)
    return graph_value(graph, value_from_foreign_double(constant->number));
  if (constant >= body->constants && constant < body->constants + body->constant_count)
    return link_constant(graph, builder->frame->function, (uint32_t)(constant - body->constants));
  return constant->kind == CONSTANT_STRING ? link_name(graph, constant->text) : NULL;
}
