// The tree of shapes.
//
// A shape keeps its parent alive, and a prototype its roots, but transitions are weak. Shapes die only in
// full collections, which also empty every cache: so an id in a cache is never stale, and giving an object
// a shape needs no barrier.
#include "runtime/objects/properties.h"
#include "support/map.h"
#include "support/vector.h"

enum {
  MAX_WALKED_PROPERTIES = 6, // Longer shapes are searched through a table.
  // Past these, an object that gains computed keys is taken for a hash table.
  MAX_COMPUTED_OVERFLOW = 30,
  MAX_COMPUTED_CHILDREN = 512,
  DEFAULT_INLINE_CAPACITY = 4,
};

typedef struct Shapes {
  Record record;
  Shape *object_roots[SHAPE_MAX_INLINE_CAPACITY + 1]; // For Object.prototype, which has very many.
  Shape *null_roots;
  Symbol *hidden_symbol;
  Map transitions; // See transition_hash. Colliding shapes take the numbers that follow.
  VECTOR(const void *) young;
  VECTOR(Shape *) pinned;
  VECTOR(ShapeId) free_ids;
  uint32_t reserved_count;
  uint32_t id_count;
  uint32_t id_capacity;
} Shapes;

static void trace_shape(Tracer *tracer, Cell *cell) {
  const Shape *shape = (Shape *)cell;
  trace_cell(tracer, shape->prototype);
  trace_cell(tracer, shape->parent);
  trace_value(tracer, shape->key.bits);
  trace_cell(tracer, shape->table);
  trace_cell(tracer, shape->enumerable_keys);
  trace_cell(tracer, shape->next_root);
  trace_cell(tracer, shape->lineage);
  if (!(shape->flags & SHAPE_WATCHED)) return;
  trace_cell(tracer, ((WatchedShape *)cell)->roots);
  trace_cell(tracer, ((WatchedShape *)cell)->heirs_lineage);
}

const CellClass shape_class = {.trace = trace_shape};

static void trace_shapes(Tracer *tracer, Cell *cell) {
  const Shapes *shapes = (Shapes *)cell;
  for (size_t i = 0; i < COUNT_OF(shapes->object_roots); i++) trace_cell(tracer, shapes->object_roots[i]);
  trace_cell(tracer, shapes->null_roots);
  trace_cell(tracer, shapes->hidden_symbol);
  if (tracer_is_full(tracer)) {
    VECTOR_FOR_EACH (shape, &shapes->pinned) trace_cell(tracer, *shape);
  } else {
    VECTOR_FOR_EACH (young, &shapes->young) trace_cell(tracer, *young);
  }
}

static void finalize_shapes(Engine *engine, Cell *cell) {
  Shapes *shapes = (Shapes *)cell;
  map_free(&shapes->transitions);
  VECTOR_FREE(&shapes->young);
  VECTOR_FREE(&shapes->pinned);
  VECTOR_FREE(&shapes->free_ids);
  free((void *)engine->shapes);
  free(engine->shape_families);
  engine->shapes = NULL;
}

static uint64_t transition_hash(const Shape *parent, Key key, uint8_t attributes) {
  return (key.bits | attributes) ^ (uint64_t)parent->id << 38;
}

static void link_child(Shapes *shapes, Shape *child) {
  Shape *parent = child->parent;
  if (!parent->child) {
    parent->child = child;
    return;
  }
  parent->has_more_children = true;
  uint64_t hash = transition_hash(parent, child->key, child->attributes);
  while (map_get(&shapes->transitions, hash)) hash++;
  map_put(&shapes->transitions, hash, (uintptr_t)child);
}

static void forget_dead_shapes(Engine *engine, bool full, void *data) {
  Shapes *shapes = data;
  shapes->young.count = 0;
  if (!full) return;
  map_free(&shapes->transitions);
  for (ShapeId id = shapes->id_count; --id;) {
    Shape *shape = engine->shapes[id];
    if (!shape) continue;
    if (heap_is_marked(shape)) {
      shape->child = NULL;
      shape->has_more_children = false;
      shape->computed_children /= 2;
    } else {
      engine->shapes[id] = NULL;
      VECTOR_PUSH(&shapes->free_ids, id);
    }
  }
  for (ShapeId id = 1; id < shapes->id_count; id++)
    if (engine->shapes[id] && engine->shapes[id]->parent) link_child(shapes, engine->shapes[id]);
}

static COLD Shapes *shapes_create(Engine *engine) {
  static const RecordType type = {"shapes", trace_shapes, finalize_shapes};
  Shapes *shapes = engine_part(engine, PART_SHAPES, &type, sizeof(Shapes));
  heap_add_client(engine, (HeapClient){.forget_dead = forget_dead_shapes, .data = shapes});
  shape_reserve_ids(engine, engine->options.reserved_shape_count);
  return shapes;
}

static Shapes *shapes_of(Engine *engine) {
  return LIKELY(engine->parts[PART_SHAPES]) ? (Shapes *)engine->parts[PART_SHAPES] : shapes_create(engine);
}

void shape_reserve_ids(Engine *engine, uint32_t count) {
  Shapes *shapes = shapes_of(engine);
  assert(shapes->id_count <= shapes->reserved_count + 1);
  shapes->reserved_count = count;
  shapes->id_count = count + 1;
  shapes->id_capacity = count + 128;
  free((void *)engine->shapes);
  engine->shapes = (Shape **)memory_allocate(shapes->id_capacity * sizeof(Shape *));
  if (count) engine->shape_families = memory_allocate(shapes->id_capacity * sizeof(ShapeId));
}

void keep_until_full_collection(Engine *engine, const void *cell) {
  VECTOR_PUSH(&shapes_of(engine)->young, cell);
}

Key hidden_key(Engine *engine) {
  Shapes *shapes = shapes_of(engine);
  if (!shapes->hidden_symbol) shapes->hidden_symbol = symbol_create(engine, NULL, SYMBOL_PRIVATE);
  return key_from_symbol(shapes->hidden_symbol);
}

void shape_pin(Engine *engine, Shape *shape) {
  if (shape->flags & SHAPE_PINNED) return;
  shape->flags |= SHAPE_PINNED;
  VECTOR_PUSH(&shapes_of(engine)->pinned, shape);
}

static ShapeId take_id(Engine *engine, Shapes *shapes) {
  if (shapes->free_ids.count) return VECTOR_POP(&shapes->free_ids);
  if (shapes->id_count == shapes->id_capacity) {
    shapes->id_capacity *= 2;
    engine->shapes = (Shape **)memory_resize((void *)engine->shapes, shapes->id_capacity * sizeof(Shape *));
    if (engine->shape_families)
      engine->shape_families = memory_resize(engine->shape_families, shapes->id_capacity * sizeof(ShapeId));
  }
  return shapes->id_count++;
}

void shape_register(Engine *engine, Shape *shape) {
  Shapes *shapes = shapes_of(engine);
  const Hooks *hooks = engine->hooks;
  ShapeId id = 0;
  if (hooks && hooks->reserved_shape_id && !shape_is_unwatched_dictionary(shape))
    id = hooks->reserved_shape_id(engine, shape);
  assert(id <= shapes->reserved_count);
  if (id && !engine->shapes[id])
    shape_pin(engine, shape);
  else
    id = take_id(engine, shapes);
  shape->id = id;
  engine->shapes[id] = shape;
  if (engine->shape_families && id > shapes->reserved_count) {
    assert(hooks);
    engine->shape_families[id] = id ^ hooks->shape_family(engine, shape);
  }
  keep_until_full_collection(engine, shape);
}

// Roots.

static Shape *root_create(Engine *engine, Object *prototype, CellKind kind, uint8_t capacity, uint8_t flags) {
  if ((kind >= CELL_ARRAY && kind <= CELL_MAPPED_ARGUMENTS) || kind == CELL_STRING_WRAPPER)
    protectors_cover_chain(engine, prototype);
  Shape *shape = heap_allocate(engine, CELL_SHAPE, sizeof(Shape));
  shape->kind = kind;
  shape->flags = flags;
  shape->inline_capacity = capacity;
  shape->prototype = prototype;
  shape_register(engine, shape);
  return shape;
}

static Shape **root_list(Engine *engine, Object *prototype) {
  return prototype ? &watched_shape(engine, prototype)->roots : &shapes_of(engine)->null_roots;
}

static Shape *find_root(Engine *engine, Object *prototype, CellKind kind, uint8_t capacity, uint8_t flags) {
  if (prototype && UNLIKELY(!object_is_watched(engine, prototype))) object_watch(engine, prototype, NULL);
  for (Shape *root = *root_list(engine, prototype); root; root = root->next_root)
    if (root->kind == kind && root->inline_capacity == capacity && (root->flags & ~SHAPE_PINNED) == flags)
      return root;
  Shape *root = root_create(engine, prototype, kind, capacity, flags);
  root->next_root = *root_list(engine, prototype);
  *root_list(engine, prototype) = root;
  heap_barrier(engine, root);
  if (prototype) heap_barrier(engine, watched_shape(engine, prototype));
  return root;
}

Shape *shape_root(Engine *engine, Object *prototype, CellKind kind, uint8_t inline_capacity) {
  assert(inline_capacity <= (kind == CELL_OBJECT ? SHAPE_MAX_INLINE_CAPACITY : 0));
  if (kind != CELL_OBJECT || !prototype || prototype != engine->intrinsics[INTRINSIC_OBJECT_PROTOTYPE])
    return find_root(engine, prototype, kind, inline_capacity, 0);
  Shape **root = &shapes_of(engine)->object_roots[inline_capacity];
  if (UNLIKELY(!*root)) *root = root_create(engine, prototype, kind, inline_capacity, 0);
  return *root;
}

Shape *shape_plain_root(Engine *engine) {
  Shape *root = shapes_of(engine)->object_roots[DEFAULT_INLINE_CAPACITY];
  if (LIKELY(root)) return root;
  return shape_root(engine, intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE), CELL_OBJECT,
                    DEFAULT_INLINE_CAPACITY);
}

Shape *shape_dictionary(Engine *engine, Object *prototype, CellKind kind, bool extensible) {
  return find_root(engine, prototype, kind, 0, SHAPE_DICTIONARY | (extensible ? 0 : SHAPE_NOT_EXTENSIBLE));
}

static uint8_t choose_capacity(Engine *engine, Object *prototype, uint32_t expected) {
  if (prototype == engine->intrinsics[INTRINSIC_OBJECT_PROTOTYPE]) return DEFAULT_INLINE_CAPACITY;
  const Hooks *hooks = engine->hooks;
  int32_t chosen = hooks && hooks->instance_capacity ? hooks->instance_capacity(engine, prototype) : -1;
  if (chosen >= 0) return (uint8_t)MIN(chosen, SHAPE_MAX_INLINE_CAPACITY);
  uint32_t declared = prototype_expected_properties(engine, prototype);
  expected = MAX(expected, declared);
  return literal_inline_capacity(expected ? expected + 1 + expected / 8 : 0);
}

Shape *shape_instance_root(Engine *engine, Object *prototype, uint32_t expected_properties) {
  if (!prototype) return shape_root(engine, NULL, CELL_OBJECT, DEFAULT_INLINE_CAPACITY);
  if (UNLIKELY(!object_is_watched(engine, prototype))) object_watch(engine, prototype, NULL);
  Shape *root = watched_shape(engine, prototype)->instance_root;
  if (LIKELY(root)) return root;
  root = shape_root(engine, prototype, CELL_OBJECT, choose_capacity(engine, prototype, expected_properties));
  return watched_shape(engine, prototype)->instance_root = root;
}

// Transitions.

static bool is_child(const Shape *shape, const Shape *parent, Key key, uint8_t attributes) {
  return key_equals(shape->key, key) && shape->attributes == attributes && shape->parent == parent;
}

static Shape *find_child(Engine *engine, Shape *parent, Key key, uint8_t attributes) {
  if (parent->child && is_child(parent->child, parent, key, attributes)) return parent->child;
  if (!parent->has_more_children) return NULL;
  for (uint64_t hash = transition_hash(parent, key, attributes);; hash++) {
    Shape *child = value_as_cell(map_get(&shapes_of(engine)->transitions, hash));
    if (!child || is_child(child, parent, key, attributes)) return child;
  }
}

static Shape *child_create(Engine *engine, Shape *parent, Key key, uint8_t attributes) {
  assert(!(parent->flags & SHAPE_DICTIONARY));
  protectors_hear_addition(engine, key);
  Shape *shape = heap_allocate(engine, CELL_SHAPE, sizeof(Shape));
  shape->kind = parent->kind;
  shape->flags = key.bits ? parent->flags & SHAPE_NOT_EXTENSIBLE : SHAPE_NOT_EXTENSIBLE;
  shape->inline_capacity = parent->inline_capacity;
  shape->attributes = attributes;
  shape->property_count = parent->property_count + (key.bits != 0);
  shape->prototype = parent->prototype;
  shape->parent = parent;
  shape->key = key;
  shape_register(engine, shape);
  link_child(shapes_of(engine), shape);
  return shape;
}

Shape *shape_add(Engine *engine, Shape *parent, Key key, uint8_t attributes) {
  Shape *child = find_child(engine, parent, key, attributes);
  return child ? child : child_create(engine, parent, key, attributes);
}

Shape *shape_add_if_worthwhile(Engine *engine, Shape *parent, Key key, uint8_t attributes, bool computed) {
  Shape *child = find_child(engine, parent, key, attributes);
  if (child) return child;
  if (parent->property_count >= SHAPE_MAX_PROPERTIES) return NULL;
  if (computed && !key_is_symbol(key)) {
    if (!parent->prototype || parent->computed_children >= MAX_COMPUTED_CHILDREN ||
        parent->property_count >= (uint32_t)parent->inline_capacity + MAX_COMPUTED_OVERFLOW)
      return NULL;
    parent->computed_children++;
  }
  return child_create(engine, parent, key, attributes);
}

Shape *shape_prevent_extensions(Engine *engine, Shape *parent) {
  return parent->flags & SHAPE_NOT_EXTENSIBLE ? parent : shape_add(engine, parent, (Key){}, 0);
}

// Lookup.

// Gives `shape` and its ancestors up to `top` the table, adding the keys that it lacks.
static void share_table(Engine *engine, Shape *shape, const Shape *top, Dictionary *table) {
  if (shape == top) return;
  share_table(engine, shape->parent, top, table);
  if (shape->key.bits) dictionary_add(engine, shape, &table, shape->key, 0, shape->attributes);
  if (shape->table) return;
  shape->table = table;
  heap_barrier(engine, shape);
}

Dictionary *shape_table(Engine *engine, Shape *shape) {
  if (LIKELY(shape->table)) return shape->table;
  const Shape *top = shape;
  while (top && !top->table) top = top->parent;
  // An ancestor's table will do if no other branch has added to it.
  if (top && top->table->used == top->property_count && shape->property_count <= top->table->capacity)
    share_table(engine, shape, top, top->table);
  else
    share_table(engine, shape, NULL, dictionary_create(engine, shape->property_count));
  return shape->table;
}

int32_t shape_find(Engine *engine, Shape *shape, Key key, uint8_t *attributes) {
  if (shape->property_count <= MAX_WALKED_PROPERTIES) {
    for (; shape->property_count; shape = shape->parent) {
      if (!key_equals(shape->key, key)) continue;
      *attributes = shape->attributes;
      return (int32_t)shape->property_count - 1;
    }
    return -1;
  }
  Dictionary *table = shape_table(engine, shape);
  const Entry *entry = dictionary_find(table, key);
  if (!entry || entry >= dictionary_entries(table) + shape->property_count) return -1;
  *attributes = entry->attributes;
  return (int32_t)(entry - dictionary_entries(table));
}
