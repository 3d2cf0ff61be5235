// The constant parts of literals. A value that code has to compute is the hole here.
#include "frontend/generator/state.h"

#include <math.h>

enum { MAX_SCANNED_KEYS = 16, MAX_NESTING = 4 };

static Constant string_constant(const Name *name) {
  return name ? (Constant){CONSTANT_STRING, .text = name->text} : (Constant){CONSTANT_UNDEFINED};
}

// The hole, unless the value is a primitive literal.
static Constant primitive_of(const Node *node) {
  switch (node->kind) {
  case NODE_NUMBER:
    double value = ((const NumberLiteral *)node)->value;
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value &&
        (value != 0 || !signbit(value)))
      return (Constant){CONSTANT_INTEGER, .integer = (int32_t)value};
    return (Constant){CONSTANT_NUMBER, .number = value};
  case NODE_STRING: return string_constant(((const StringLiteral *)node)->value);
  case NODE_NULL: return (Constant){CONSTANT_NULL};
  case NODE_TRUE: return (Constant){CONSTANT_TRUE};
  case NODE_FALSE: return (Constant){CONSTANT_FALSE};
  default: return (Constant){generator_is_undefined(node) ? CONSTANT_UNDEFINED : CONSTANT_HOLE};
  }
}

// The first keys are compared one by one, and `later` holds the others.
static bool is_repeated_key(const Property *properties, uint32_t index, Map *later) {
  const Name *key = generator_key_of(&properties[index]);
  for (uint32_t other = 0; other < MIN(index, (uint32_t)MAX_SCANNED_KEYS); other++)
    if (generator_key_of(&properties[other]) == key) return true;
  if (index < MAX_SCANNED_KEYS) return false;
  if (map_get(later, (uintptr_t)key)) return true;
  map_put(later, (uintptr_t)key, 1);
  return false;
}

static Constant constant_of(Generator *generator, const Node *node, uint32_t nesting);

// A nested literal has no code of its own, so it stops at the first hole.
static Constant array_of(Generator *generator, const NodeList *elements, uint32_t nesting) {
  Constant *items = ARENA_ARRAY(generator->output, Constant, elements->count);
  uint32_t count = 0;
  for (; count < elements->count && elements->items[count]->kind != NODE_SPREAD; count++) {
    items[count] = constant_of(generator, elements->items[count], nesting);
    if (nesting && items[count].kind == CONSTANT_HOLE) break;
  }
  return (Constant){CONSTANT_ARRAY, .list = {items, count}};
}

static Constant object_of(Generator *generator, const ObjectLiteral *literal, uint32_t nesting) {
  Constant *items = ARENA_ARRAY(generator->output, Constant, (size_t)literal->properties.count * 2);
  Map later = {};
  uint32_t count = 0;
  VECTOR_FOR_EACH (property, &literal->properties) {
    if (property->kind > PROPERTY_METHOD || property->is_computed ||
        is_repeated_key(literal->properties.items, count / 2, &later))
      break;
    const Name *key = generator_key_of(property);
    Constant value = constant_of(generator, property->value, nesting);
    uint32_t index;
    if (value.kind == CONSTANT_HOLE && (nesting || text_to_array_index(key->text, &index))) break;
    items[count++] = string_constant(key);
    items[count++] = value;
  }
  map_free(&later);
  return (Constant){CONSTANT_OBJECT, .list = {items, count}};
}

// An empty literal is there to be filled, and keeps an allocation site of its own.
static Constant constant_of(Generator *generator, const Node *node, uint32_t nesting) {
  if ((node->kind != NODE_ARRAY && node->kind != NODE_OBJECT) || nesting == MAX_NESTING)
    return primitive_of(node);
  const NodeList *elements = &((const ArrayLiteral *)node)->elements;
  const ObjectLiteral *object = (const ObjectLiteral *)node;
  uint32_t count = node->kind == NODE_ARRAY ? elements->count : object->properties.count * 2;
  Arena saved = *generator->output;
  Constant nested = node->kind == NODE_ARRAY ? array_of(generator, elements, nesting + 1)
                                             : object_of(generator, object, nesting + 1);
  if (count && nested.list.count == count) return nested;
  arena_rewind(generator->output, saved);
  return (Constant){CONSTANT_HOLE};
}

Constant generator_array_boilerplate(Generator *generator, const NodeList *elements) {
  return array_of(generator, elements, 0);
}

Constant generator_object_boilerplate(Generator *generator, const ObjectLiteral *literal) {
  return object_of(generator, literal, 0);
}

Constant generator_template_strings(Generator *generator, const TemplateLiteral *literal) {
  Constant *items = ARENA_ARRAY(generator->output, Constant, (size_t)literal->strings.count * 2);
  uint32_t count = 0;
  VECTOR_FOR_EACH (string, &literal->strings) {
    items[count++] = string_constant(string->cooked);
    items[count++] = string_constant(string->raw);
  }
  return (Constant){CONSTANT_TEMPLATE, .list = {items, count}};
}
