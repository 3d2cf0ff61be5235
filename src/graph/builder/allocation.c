// Objects, arrays, closures and contexts, made in line so that the passes can see through them.
#include "graph/builder/builder.h"

#include "runtime/objects/array.h"

enum { MAX_INLINE_ELEMENTS = 31, MAX_INLINE_CONTEXT_SLOTS = 28 };

static Node *allocate(Builder *builder, CellKind kind, size_t size, TypeSet type) {
  Node *node = node_create(builder->graph, NODE_Allocate, 0, NULL);
  node->offset = (int32_t)((size + HEAP_GRANULE - 1) / HEAP_GRANULE * HEAP_GRANULE);
  node->type = type;
  emit(builder, node);
  emit_store(builder, FIELD_KIND, node, builder_int32(builder, kind));
  return node;
}

static bool is_worth_inlining(const Builder *builder) {
  return builder_speculates(builder) ? !builder_is_cold(builder) : builder->site->count != 0;
}

Node *build_object(Builder *builder, const ProfileShape *shape) {
  Node *object =
      allocate(builder, CELL_OBJECT, sizeof(Object) + shape->inline_capacity * sizeof(Value), TYPE_OBJECT);
  emit_store(builder, FIELD_SHAPE, object, graph_shape_id(builder->graph, shape));
  return object;
}

static const ProfileShape *literal_shape(const Builder *builder, CellKind kind, const char *prototype) {
  const ProfileShape *shape = builder->site->cases.count ? builder->site->cases.items[0].shape : NULL;
  return shape && shape->kind == kind && !shape->is_watched && shape->is_extensible &&
                 origin_is_intrinsic(shape->origin, prototype)
             ? shape
             : NULL;
}

// NULL if there are too many elements.
Node *build_array(Builder *builder, Node *const *elements, uint32_t count) {
  if (count > MAX_INLINE_ELEMENTS) return NULL;
  uint32_t capacity = count ? count | 1 : 0;
  Node *storage =
      count ? allocate(builder, CELL_VALUES, sizeof(Values) + capacity * sizeof(Value), TYPE_INTERNAL) : NULL;
  for (uint32_t index = 0; index < capacity; index++)
    emit_store_at(builder, FIELD_ELEMENT, storage, (int32_t)(sizeof(Values) + index * sizeof(Value)), 0,
                  index < count ? elements[index] : graph_word(builder->graph, VALUE_HOLE));
  const ProfileShape *shape = literal_shape(builder, CELL_ARRAY, "Array.prototype");
  Node *shape_id = shape && !shape->parent ? graph_shape_id(builder->graph, shape)
                                           : emit_load(builder, FIELD_ARRAY_SHAPE, builder_engine(builder));
  Node *array = allocate(builder, CELL_ARRAY, sizeof(Array), TYPE_OBJECT);
  emit_store(builder, FIELD_SHAPE, array, shape_id);
  if (storage) emit_store(builder, FIELD_ELEMENTS, array, emit_offset(builder, storage, sizeof(Values)));
  emit_store(builder, FIELD_LENGTH, array, builder_int32(builder, (int32_t)count));
  emit_store(builder, FIELD_CAPACITY, array, builder_int32(builder, (int32_t)capacity));
  return array;
}

static Node *build_boilerplate_copy(Builder *builder, Helper helper) {
  const int32_t *operands = builder->frame->instruction.operands;
  Node *inputs[] = {builder_template(builder), builder_int32(builder, operands[0]),
                    builder_int32(builder, operands[1])};
  return emit_throwing(builder, helper_create(builder, helper, TYPE_OBJECT, COUNT_OF(inputs), inputs));
}

static const Constant *boilerplate(const Builder *builder) {
  return &builder->frame->body->constants[builder->frame->instruction.operands[0]];
}

static bool is_empty_array(const Constant *constant) {
  return constant->kind == CONSTANT_ARRAY && !constant->list.count;
}

static bool is_simple(const Constant *constant) {
  return constant->kind <= CONSTANT_STRING || is_empty_array(constant);
}

static Node *build_simple(Builder *builder, const Constant *constant) {
  return is_empty_array(constant) ? build_array(builder, NULL, 0) : builder_constant(builder, constant);
}

Node *build_array_literal(Builder *builder) {
  const Constant *list = boilerplate(builder);
  Node *elements[MAX_INLINE_ELEMENTS];
  bool fits = is_worth_inlining(builder) && list->list.count <= MAX_INLINE_ELEMENTS;
  for (uint32_t index = 0; fits && index < list->list.count; index++)
    fits = is_simple(&list->list.items[index]);
  if (!fits) return build_boilerplate_copy(builder, HELPER_operation_array_literal);
  for (uint32_t index = 0; index < list->list.count; index++)
    elements[index] = build_simple(builder, &list->list.items[index]);
  return build_array(builder, elements, list->list.count);
}

static bool shape_fits_literal(const ProfileShape *shape, const Constant *list) {
  uint32_t index;
  if (!shape || shape->property_count * 2 != list->list.count ||
      shape->property_count > shape->inline_capacity)
    return false;
  for (; shape->parent; shape = shape->parent) {
    const Constant *pair = &list->list.items[(size_t)(shape->property_count - 1) * 2];
    if (shape->attributes != PROPERTY_DEFAULT || shape->key->symbol ||
        !text_equals(shape->key->name, pair[0].text))
      return false;
    if (!is_simple(&pair[1]) || text_to_array_index(pair[0].text, &index)) return false;
  }
  return true;
}

Node *build_object_literal(Builder *builder) {
  const Constant *list = boilerplate(builder);
  const ProfileShape *shape = literal_shape(builder, CELL_OBJECT, "Object.prototype");
  if (!is_worth_inlining(builder) || !shape_fits_literal(shape, list))
    return build_boilerplate_copy(builder, HELPER_operation_object_literal);
  Node *values[SHAPE_MAX_INLINE_CAPACITY] = {};
  for (uint32_t index = 0; index < shape->property_count; index++) {
    const Constant *value = &list->list.items[(size_t)index * 2 + 1];
    values[index] = value->kind == CONSTANT_HOLE ? builder_undefined(builder) : build_simple(builder, value);
  }
  Node *object = build_object(builder, shape);
  for (const ProfileShape *step = shape; step->parent; step = step->parent) {
    uint32_t index = step->property_count - 1;
    emit_store_at(builder, FIELD_PROPERTY, object, (int32_t)(sizeof(Object) + index * sizeof(Value)),
                  key_alias(step->key), values[index]);
  }
  return object;
}

Node *build_closure(Builder *builder, uint32_t function_index) {
  Graph *graph = builder->graph;
  BytecodeFunction *function = script_function(builder->frame->function->script, function_index);
  Node *context = builder->frame->values[LIVE_CONTEXT], *closure;
  // A function that runs once, as a module does, is better small.
  bool is_frequent = feedback_invocation_count(builder->frame->feedback) > 1 || builder->block->frequency > 1;
  if (is_worth_inlining(builder) && is_frequent &&
      !(function->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC))) {
    Node *shape = emit_load(builder, FIELD_CLOSURE_SHAPE, builder_engine(builder));
    closure = allocate(builder, CELL_CLOSURE, sizeof(Closure), TYPE_CLOSURE);
    emit_store(builder, FIELD_SHAPE, closure, shape);
    emit_store(builder, FIELD_CELL_FLAGS, closure, builder_int32(builder, closure_flags(function->flags)));
    emit_store(builder, FIELD_INFO, closure, link_function(graph, LINK_INFO, function));
    emit_store(builder, FIELD_CLOSURE_CONTEXT, closure, context);
  } else {
    closure = CALL_HELPER(builder, closure_create, TYPE_CLOSURE,
                          link_function(graph, LINK_TEMPLATE, function), context);
  }
  closure->target = profile_target(graph->profile, (Target){profile_function(graph->profile, function)});
  return closure;
}

static int32_t slot_offset(uint32_t slot) {
  return (int32_t)(offsetof(Context, slots) + slot * sizeof(Value));
}

static Node *allocate_context(Builder *builder, Node *parent, Node *const *values, uint32_t slot_count) {
  Node *context = allocate(builder, CELL_CONTEXT, (size_t)slot_offset(slot_count), TYPE_INTERNAL);
  emit_store(builder, FIELD_CONTEXT_PARENT, context, parent);
  emit_store(builder, FIELD_CONTEXT_SIZE, context, builder_int32(builder, (int32_t)slot_count));
  for (uint32_t slot = 0; slot < slot_count; slot++)
    emit_store_at(builder, FIELD_VARIABLE, context, slot_offset(slot), (uint32_t)slot_offset(slot),
                  values ? values[slot] : builder_undefined(builder));
  return context;
}

Node *build_context(Builder *builder, uint32_t slot_count) {
  Node *parent = builder->frame->values[LIVE_CONTEXT];
  if (is_worth_inlining(builder) && slot_count <= MAX_INLINE_CONTEXT_SLOTS)
    return allocate_context(builder, parent, NULL, slot_count);
  return CALL_HELPER(builder, context_create, TYPE_INTERNAL, parent,
                     builder_int32(builder, (int32_t)slot_count));
}

Node *build_context_clone(Builder *builder, uint32_t slot_count) {
  Node *context = builder->frame->values[LIVE_CONTEXT], *values[MAX_INLINE_CONTEXT_SLOTS];
  if (!is_worth_inlining(builder) || slot_count > MAX_INLINE_CONTEXT_SLOTS)
    return CALL_HELPER(builder, operation_clone_context, TYPE_INTERNAL, context);
  for (uint32_t slot = 0; slot < slot_count; slot++)
    values[slot] = emit_load_at(builder, FIELD_VARIABLE, context, slot_offset(slot),
                                (uint32_t)slot_offset(slot), TYPE_ANY);
  return allocate_context(builder, emit_load(builder, FIELD_CONTEXT_PARENT, context), values, slot_count);
}
