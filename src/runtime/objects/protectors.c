// Which changes to which intrinsics break the protectors.
#include "runtime/objects/elements.h"
#include "runtime/objects/properties.h"

typedef struct Protected {
  Protector protector;
  Intrinsic holder;
  KnownKey key;
} Protected;

#define ITERATOR_ROWS(protector, holder)                                          \
  {protector, holder, KNOWN_NAME_next}, {protector, holder, KNOWN_NAME_return}, { \
    protector, holder, KNOWN_SYMBOL_iterator                                      \
  }
#define REGEXP_ROW(key) {PROTECTOR_REGEXP, INTRINSIC_REGEXP_PROTOTYPE, KNOWN_##key}

static const Protected protected_properties[] = {
    {PROTECTOR_ARRAY_ITERATION, INTRINSIC_ARRAY_PROTOTYPE, KNOWN_SYMBOL_iterator},
    ITERATOR_ROWS(PROTECTOR_ARRAY_ITERATION, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE),
    {PROTECTOR_ARRAY_ITERATION, INTRINSIC_ITERATOR_PROTOTYPE, KNOWN_NAME_return},
    {PROTECTOR_ARRAY_ITERATION, INTRINSIC_OBJECT_PROTOTYPE, KNOWN_NAME_return},
    {PROTECTOR_ARRAY_SPECIES, INTRINSIC_ARRAY_PROTOTYPE, KNOWN_NAME_constructor},
    {PROTECTOR_ARRAY_SPECIES, INTRINSIC_ARRAY_CONSTRUCTOR, KNOWN_SYMBOL_species},
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_MAP_PROTOTYPE, KNOWN_SYMBOL_iterator},
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_SET_PROTOTYPE, KNOWN_SYMBOL_iterator},
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_STRING_PROTOTYPE, KNOWN_SYMBOL_iterator},
    ITERATOR_ROWS(PROTECTOR_COLLECTION_ITERATION, INTRINSIC_MAP_ITERATOR_PROTOTYPE),
    ITERATOR_ROWS(PROTECTOR_COLLECTION_ITERATION, INTRINSIC_SET_ITERATOR_PROTOTYPE),
    ITERATOR_ROWS(PROTECTOR_COLLECTION_ITERATION, INTRINSIC_STRING_ITERATOR_PROTOTYPE),
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_ITERATOR_PROTOTYPE, KNOWN_NAME_return},
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_ITERATOR_PROTOTYPE, KNOWN_SYMBOL_iterator},
    {PROTECTOR_COLLECTION_ITERATION, INTRINSIC_OBJECT_PROTOTYPE, KNOWN_NAME_return},
    REGEXP_ROW(NAME_constructor),
    REGEXP_ROW(NAME_exec),
    REGEXP_ROW(NAME_source),
    REGEXP_ROW(NAME_flags),
    REGEXP_ROW(NAME_dotAll),
    REGEXP_ROW(NAME_global),
    REGEXP_ROW(NAME_hasIndices),
    REGEXP_ROW(NAME_ignoreCase),
    REGEXP_ROW(NAME_multiline),
    REGEXP_ROW(NAME_sticky),
    REGEXP_ROW(NAME_unicode),
    REGEXP_ROW(NAME_unicodeSets),
    REGEXP_ROW(SYMBOL_match),
    REGEXP_ROW(SYMBOL_matchAll),
    REGEXP_ROW(SYMBOL_replace),
    REGEXP_ROW(SYMBOL_search),
    REGEXP_ROW(SYMBOL_split),
    {PROTECTOR_REGEXP, INTRINSIC_REGEXP_CONSTRUCTOR, KNOWN_SYMBOL_species},
    {PROTECTOR_PROMISE, INTRINSIC_PROMISE_PROTOTYPE, KNOWN_NAME_then},
    {PROTECTOR_PROMISE, INTRINSIC_PROMISE_PROTOTYPE, KNOWN_NAME_constructor},
    {PROTECTOR_PROMISE, INTRINSIC_PROMISE_CONSTRUCTOR, KNOWN_NAME_resolve},
    {PROTECTOR_PROMISE, INTRINSIC_PROMISE_CONSTRUCTOR, KNOWN_SYMBOL_species},
};

void protectors_hear_change(Engine *engine, Intrinsic holder, Key key) {
  if (holder == INTRINSIC_GLOBAL_OBJECT) return;
  for (size_t i = 0; i < COUNT_OF(protected_properties); i++) {
    const Protected *row = &protected_properties[i];
    // Only the lack of `return` depends on what is inherited.
    if (row->holder == holder &&
        (key.bits ? key_equals(key, known_key(engine, row->key)) : row->key == KNOWN_NAME_return))
      engine->broken_protectors[row->protector] = true;
  }
}

void protectors_cover_chain(Engine *engine, Object *prototype) {
  while (prototype && !watched_shape(engine, prototype)->is_under_arrays) {
    watched_shape(engine, prototype)->is_under_arrays = true;
    if (watched_may_have_elements(prototype))
      engine->broken_protectors[PROTECTOR_NO_INDEXED_PROTOTYPES] = true;
    prototype = watched_shape(engine, prototype)->shape.prototype;
  }
}

bool watched_may_have_elements(const Object *object) {
  CellKind kind = object->cell.kind;
  if (elements_count(object)) return true;
  if (kind == CELL_STRING_WRAPPER)
    return ((String *)value_as_cell(((PrimitiveWrapper *)object)->value))->length;
  return object_exotic(object) && kind != CELL_SLOW_ARRAY &&
         object_exotic(object) != &function_exotic_methods;
}
