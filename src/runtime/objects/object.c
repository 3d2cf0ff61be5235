// Making objects, and choosing between the ordinary and the exotic internal methods.
#include "runtime/objects/elements.h"
#include "runtime/objects/properties.h"

static void trace_instance(Tracer *tracer, Cell *cell) {
  const RecordType *type = ((Instance *)cell)->type;
  if (type && type->trace) type->trace(tracer, cell);
}

static void finalize_instance(Engine *engine, Cell *cell) {
  const RecordType *type = ((Instance *)cell)->type;
  if (type->finalize) type->finalize(engine, cell);
}

const CellClass object_class = {};
const CellClass instance_class = {.trace = trace_instance, .finalize = finalize_instance};

void value_list_push(Engine *engine, ValueList *list, Value value) {
  if (UNLIKELY(list->count == list->capacity)) {
    uint32_t capacity = MAX(list->capacity * 2 + 1, 15U);
    Values *storage = heap_allocate_bounded(engine, CELL_VALUES, sizeof(Values) + capacity * sizeof(Value));
    if (list->count) memcpy(storage->items, list->items, list->count * sizeof(Value));
    *list = (ValueList){storage->items, list->count, capacity, &storage->cell};
  }
  list->items[list->count++] = value;
}

void value_list_insert(Engine *engine, ValueList *list, uint32_t position, Value value) {
  value_list_push(engine, list, value);
  memmove(list->items + position + 1, list->items + position, (list->count - 1 - position) * sizeof(Value));
  list->items[position] = value;
}

Object *object_create_with_shape(Engine *engine, Shape *shape) {
  Object *object =
      heap_allocate(engine, CELL_OBJECT, sizeof(Object) + shape->inline_capacity * sizeof(Value));
  object_set_shape(engine, object, shape);
  if (UNLIKELY(shape->property_count > shape->inline_capacity))
    object_resize_overflow(engine, object, 0, shape->property_count - shape->inline_capacity);
  return object;
}

Object *object_create_plain(Engine *engine) {
  return object_create_with_shape(engine, shape_plain_root(engine));
}

Object *object_create(Engine *engine, Object *prototype) {
  return object_create_with_shape(engine, shape_instance_root(engine, prototype, 0));
}

Value *object_slot(Engine *engine, Object *object, uint32_t property_number) {
  return shape_slot(object_shape(engine, object), object, property_number);
}

void *object_allocate(Engine *engine, CellKind kind, size_t size, Object *prototype) {
  const Shape *shape = shape_root(engine, prototype, kind, 0);
  Object *object = size <= HEAP_LARGEST_INLINE ? heap_allocate(engine, kind, size)
                                               : heap_allocate_bounded(engine, kind, size);
  object_set_shape(engine, object, shape);
  return object;
}

void *instance_create(Engine *engine, const RecordType *type, size_t size, Object *prototype) {
  Instance *instance = object_allocate(engine, CELL_INSTANCE, size, prototype);
  instance->type = type;
  if (type->finalize) heap_finalize_later(engine, instance);
  return instance;
}

void *instance_of_type(Value value, const RecordType *type) {
  Instance *instance = value_as_cell(value);
  return value_is(value, CELL_INSTANCE) && instance->type == type ? instance : NULL;
}

void object_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes) {
  property_add(engine, object, key, value, attributes, false);
}

void object_add_computed(Engine *engine, Object *object, Key key, Value value) {
  property_add(engine, object, key, value, PROPERTY_DEFAULT, true);
}

Outcome object_get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->get_own ? exotic->get_own : ordinary_get_own)(engine, object, key, descriptor);
}

Outcome object_has_own(Engine *engine, Object *object, Key key) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  if (exotic && exotic->get_own) return exotic->get_own(engine, object, key, &(Descriptor){});
  return property_find(engine, object, key).value != NULL;
}

Outcome object_define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->define ? exotic->define : ordinary_define)(engine, object, key, descriptor);
}

Outcome object_has(Engine *engine, Object *object, Key key) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->has ? exotic->has : ordinary_has)(engine, object, key);
}

Value object_get_for(Engine *engine, Object *object, Key key, Value receiver) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->get ? exotic->get : ordinary_get)(engine, object, key, receiver);
}

Outcome object_set_for(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->set ? exotic->set : ordinary_set)(engine, object, key, value, receiver);
}

Outcome object_delete(Engine *engine, Object *object, Key key) {
  const ExoticMethods *exotic = object_exotic_for(engine, object, key);
  return (exotic && exotic->remove ? exotic->remove : ordinary_delete)(engine, object, key);
}

bool object_own_keys(Engine *engine, Object *object, unsigned which, ValueList *key_bits) {
  const ExoticMethods *exotic = object_exotic(object);
  if (!exotic || !exotic->own_keys) {
    if (which & KEYS_STRINGS) elements_list(engine, object, which & KEYS_ENUMERABLE_ONLY, key_bits);
    properties_list(engine, object, which, key_bits);
    return true;
  }
  uint32_t kept = key_bits->count;
  if (!exotic->own_keys(engine, object, key_bits)) return false;
  for (uint32_t i = kept; i < key_bits->count; i++) {
    Key key = {key_bits->items[i]};
    if (!(which & (key_is_symbol(key) ? KEYS_SYMBOLS : KEYS_STRINGS))) continue;
    if (which & KEYS_ENUMERABLE_ONLY) {
      Descriptor descriptor;
      Outcome found = object_get_own(engine, object, key, &descriptor);
      if (found == OUTCOME_EXCEPTION) return false;
      if (!found || !(descriptor.attributes & PROPERTY_ENUMERABLE)) continue;
    }
    key_bits->items[kept++] = key.bits;
  }
  key_bits->count = kept;
  return true;
}

Value object_get_prototype(Engine *engine, Object *object) {
  const ExoticMethods *exotic = object_exotic(object);
  if (exotic && exotic->get_prototype) return exotic->get_prototype(engine, object);
  Object *prototype = object_shape(engine, object)->prototype;
  return prototype ? value_from_cell(prototype) : VALUE_NULL;
}

Outcome object_set_prototype(Engine *engine, Object *object, Object *prototype) {
  const ExoticMethods *exotic = object_exotic(object);
  if (exotic && exotic->set_prototype) return exotic->set_prototype(engine, object, prototype);
  const Shape *shape = object_shape(engine, object);
  if (shape->prototype == prototype) return OUTCOME_TRUE;
  if (shape->flags & SHAPE_NOT_EXTENSIBLE || object == engine->intrinsics[INTRINSIC_OBJECT_PROTOTYPE] ||
      object == prototype)
    return OUTCOME_FALSE;
  // Only a watched object can be in a chain. A proxy's shape has no prototype, which ends the search.
  if (shape->flags & SHAPE_WATCHED)
    for (Object *link = prototype; link; link = object_shape(engine, link)->prototype)
      if (link == object) return OUTCOME_FALSE;
  object_change_prototype(engine, object, prototype);
  return OUTCOME_TRUE;
}

Outcome object_is_extensible(Engine *engine, Object *object) {
  const ExoticMethods *exotic = object_exotic(object);
  if (exotic && exotic->is_extensible) return exotic->is_extensible(engine, object);
  return !(object_shape(engine, object)->flags & SHAPE_NOT_EXTENSIBLE);
}

Outcome object_prevent_extensions(Engine *engine, Object *object) {
  const ExoticMethods *exotic = object_exotic(object);
  if (exotic && exotic->prevent_extensions) return exotic->prevent_extensions(engine, object);
  ordinary_prevent_extensions(engine, object);
  return OUTCOME_TRUE;
}

Peek object_peek(Engine *engine, Object *start, Key key) {
  for (Object *object = start; object; object = object_shape(engine, object)->prototype) {
    if (object_exotic_for(engine, object, key)) return (Peek){PEEK_UNKNOWN};
    Place place = property_find(engine, object, key);
    if (place.value) return (Peek){PEEK_FOUND, place.attributes, *place.value, object};
    if (key_is_private(key)) break;
  }
  return (Peek){PEEK_ABSENT, .value = VALUE_UNDEFINED};
}
