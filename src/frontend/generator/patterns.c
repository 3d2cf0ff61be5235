// Destructuring. Each element's target is evaluated first, then its value is fetched, then any default.
#include "frontend/generator/state.h"

enum { MAX_DESCRIBED_DEPTH = 8 };

static Reference prepare_element(Generator *generator, const Node *element, ReferenceUse use) {
  if (element->kind == NODE_DEFAULT) element = ((const Assignment *)element)->target;
  return generate_reference(generator, element, use);
}

static void store_element(Generator *generator, const Node *element, Reference *target) {
  if (element->kind == NODE_DEFAULT) {
    Label defined = {};
    JUMP(JumpIfNotUndefined, &defined);
    generate_value(generator, ((const Assignment *)element)->value);
    BIND(&defined);
  }
  builder_expression_position(generator->builder, target->node->position);
  generate_store(generator, target);
}

void generate_element_binding(Generator *generator, const Node *element, int32_t source) {
  uint32_t mark = builder_mark(generator->builder);
  Reference target = prepare_element(generator, element, USE_INITIALIZE);
  EMIT(Ldar, source);
  store_element(generator, element, &target);
  builder_release(generator->builder, mark);
}

// A path such as `a.b`, or a text with no units.
static Text describe(Generator *generator, const Node *node, uint32_t depth) {
  if (!node || depth > MAX_DESCRIBED_DEPTH) return (Text){};
  if (node->kind == NODE_NULL) return TEXT("null");
  if (node->kind == NODE_IDENTIFIER || node->kind == NODE_THIS) return ((const Identifier *)node)->name->text;
  const Member *member = (const Member *)node;
  if (node->kind != NODE_MEMBER || member->key->kind != NODE_STRING) return (Text){};
  Text object = describe(generator, member->object, depth + 1);
  if (!object.units) return object;
  return generator_join_text(generator, object, TEXT("."), ((const StringLiteral *)member->key)->value->text);
}

// The key of a property that is neither computed nor the rest, or a text with no units.
static Text static_key(const Property *property) {
  if (property->kind == PROPERTY_SPREAD || property->is_computed) return (Text){};
  return generator_key_of(property)->text;
}

static void require_destructurable(Generator *generator, const Reference *reference, int32_t value) {
  const ObjectLiteral *pattern = (const ObjectLiteral *)reference->node;
  Label is_present = {};
  JUMP(JumpIfNotNullish, &is_present);
  Text first_key = pattern->properties.count ? static_key(&pattern->properties.items[0]) : (Text){};
  const Node *culprit = first_key.units ? pattern->properties.items[0].key : &pattern->node;
  builder_expression_position(generator->builder, culprit->position);
  CALL_RUNTIME(ThrowNotDestructurable, IN_REGISTER(value), A_STRING(first_key),
               A_STRING(describe(generator, reference->source, 0)));
  BIND(&is_present);
}

// An array of the keys that the rest leaves out. Computed ones are appended as they are evaluated.
static int32_t generate_taken_keys(Generator *generator, const ObjectLiteral *pattern) {
  NodeList keys = {};
  VECTOR_FOR_EACH (property, &pattern->properties) {
    if (static_key(property).units) VECTOR_PUSH_IN(generator->scratch, &keys, property->key);
  }
  generate_array(generator, &keys);
  return generate_save(generator);
}

static void destructure_object(Generator *generator, const Reference *reference, int32_t value) {
  const ObjectLiteral *pattern = (const ObjectLiteral *)reference->node;
  require_destructurable(generator, reference, value);
  bool has_rest = pattern->properties.count && VECTOR_LAST(&pattern->properties).kind == PROPERTY_SPREAD;
  int32_t taken_keys = has_rest ? generate_taken_keys(generator, pattern) : NO_REGISTER;
  VECTOR_FOR_EACH (property, &pattern->properties) {
    uint32_t mark = builder_mark(generator->builder);
    int32_t key = property->is_computed ? generate_property_key(generator, property) : NO_REGISTER;
    Reference target = prepare_element(generator, property->value, reference->use);
    builder_expression_position(generator->builder, target.node->position);
    if (property->kind == PROPERTY_SPREAD) {
      CALL_RUNTIME(CreateRestObject, IN_REGISTER(value), IN_REGISTER(taken_keys));
    } else if (key) {
      EMIT(Ldar, key);
      if (has_rest) EMIT(AppendToArrayLiteral, taken_keys);
      EMIT(LdaKeyedProperty, value, SLOT(LOAD_KEYED));
    } else {
      generate_named_load(generator, value, static_key(property));
    }
    store_element(generator, property->value, &target);
    builder_release(generator->builder, mark);
  }
}

// Steps past an element without reading a result's `value`. An array's own iterator reads it regardless.
static void skip_element(Generator *generator, const Iterator *iterator, Label *exhausted) {
  Label is_built_in = {};
  Label skipped = {};
  EMIT(Ldar, iterator->pair + 1);
  EMIT(TestTypeOf, TYPE_NAME_FUNCTION);
  JUMP(JumpIfFalse, &is_built_in);
  generate_iterator_step(generator, iterator, exhausted);
  JUMP(Jump, &skipped);
  BIND(&is_built_in);
  EMIT(IteratorNext, iterator->pair);
  JUMP(JumpIfHole, exhausted);
  BIND(&skipped);
}

static bool cannot_throw(const Node *element, ReferenceUse use) {
  if (element->kind == NODE_ELISION) return true;
  const Identifier *identifier = (const Identifier *)element;
  if (element->kind != NODE_IDENTIFIER) return false;
  const Variable *variable = identifier->variable;
  return use == USE_INITIALIZE ||
         (!identifier->dynamic && !identifier->needs_hole_check && variable->location != LOCATION_GLOBAL &&
          variable->mode != MODE_FUNCTION_NAME && variable->mode < MODE_CONST);
}

// When only the iterator can throw, no handler is needed, and its end is known by where control is.
static void destructure_plain_array(Generator *generator, const NodeList *elements, const Iterator *iterator,
                                    ReferenceUse use) {
  Label *exhausted = ARENA_ARRAY(generator->scratch, Label, elements->count);
  for (uint32_t index = 0; index < elements->count; index++) {
    if (elements->items[index]->kind == NODE_ELISION) {
      uint32_t mark = builder_mark(generator->builder);
      skip_element(generator, iterator, &exhausted[index]);
      builder_release(generator->builder, mark);
    } else {
      EMIT(IteratorNext, iterator->pair);
      JUMP(JumpIfHole, &exhausted[index]);
      generate_late_store(generator, elements->items[index], use);
    }
  }
  generate_iterator_close(generator, iterator);
  Label done = {};
  JUMP(Jump, &done);
  for (uint32_t index = 0; index < elements->count; index++) {
    BIND(&exhausted[index]);
    if (elements->items[index]->kind == NODE_ELISION) continue;
    EMIT(LdaUndefined);
    generate_late_store(generator, elements->items[index], use);
  }
  BIND(&done);
}

// An iterator that throws counts as done, so the flag is set for as long as it runs.
static void begin_step(Generator *generator, const Iterator *iterator, Label *exhausted) {
  EMIT(Ldar, iterator->done);
  JUMP(JumpIfTrue, exhausted);
  EMIT(LdaTrue);
  EMIT(Star, iterator->done);
}

static void generate_next_element(Generator *generator, const Iterator *iterator, bool is_elision) {
  Label exhausted = {};
  Label done = {};
  begin_step(generator, iterator, &exhausted);
  if (is_elision) {
    skip_element(generator, iterator, &exhausted);
  } else {
    EMIT(IteratorNext, iterator->pair);
    JUMP(JumpIfHole, &exhausted);
  }
  int32_t value = generate_save(generator);
  EMIT(LdaFalse);
  EMIT(Star, iterator->done);
  EMIT(Ldar, value);
  JUMP(Jump, &done);
  BIND(&exhausted);
  EMIT(LdaUndefined);
  BIND(&done);
}

static void generate_rest_array(Generator *generator, const Iterator *iterator) {
  Label exhausted = {};
  generate_array(generator, &(NodeList){});
  int32_t array = generate_save(generator);
  begin_step(generator, iterator, &exhausted);
  uint32_t header = builder_loop_header(generator->builder);
  EMIT(IteratorNext, iterator->pair);
  JUMP(JumpIfHole, &exhausted);
  EMIT(AppendToArrayLiteral, array);
  EMIT(StackCheck);
  builder_jump_loop(generator->builder, header, generator->loop_depth);
  BIND(&exhausted);
  EMIT(Ldar, array);
}

static void destructure_element(Generator *generator, const Node *element, const Iterator *iterator,
                                ReferenceUse use) {
  if (element->kind == NODE_ELISION) {
    generate_next_element(generator, iterator, true);
    return;
  }
  bool is_rest = element->kind == NODE_SPREAD;
  if (is_rest) element = ((const Unary *)element)->operand;
  Reference target = prepare_element(generator, element, use);
  if (is_rest)
    generate_rest_array(generator, iterator);
  else
    generate_next_element(generator, iterator, false);
  store_element(generator, element, &target);
}

static void destructure_guarded_array(Generator *generator, const NodeList *elements, Iterator *iterator,
                                      ReferenceUse use) {
  EMIT(LdaFalse);
  iterator->done = generate_save(generator);
  Guard guard;
  generate_guard_begin(generator, &guard, generate_saved_context(generator));
  VECTOR_FOR_EACH (element, elements) {
    uint32_t mark = builder_mark(generator->builder);
    destructure_element(generator, *element, iterator, use);
    builder_release(generator->builder, mark);
  }
  generate_guard_end(generator, &guard);
  generate_iterator_close(generator, iterator);
  Label done = {};
  JUMP(Jump, &done);
  generate_iterator_exits(generator, iterator, &guard);
  BIND(&done);
}

static void destructure_array(Generator *generator, const Reference *reference) {
  const NodeList *elements = &((const ArrayLiteral *)reference->node)->elements;
  Iterator iterator = {builder_temporaries(generator->builder, 2)};
  builder_expression_position(generator->builder,
                              (reference->source ? reference->source : reference->node)->position);
  EMIT(IteratorOpen, iterator.pair);
  bool is_plain = true;
  VECTOR_FOR_EACH (element, elements) is_plain &= cannot_throw(*element, reference->use);
  if (is_plain)
    destructure_plain_array(generator, elements, &iterator, reference->use);
  else
    destructure_guarded_array(generator, elements, &iterator, reference->use);
}

void generate_destructuring(Generator *generator, const Reference *pattern) {
  if (!generator_has_stack(generator)) return;
  int32_t value = generate_save(generator);
  if (pattern->node->kind == NODE_OBJECT_PATTERN)
    destructure_object(generator, pattern, value);
  else
    destructure_array(generator, pattern);
  EMIT(Ldar, value);
}
