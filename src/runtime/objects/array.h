// Arrays. A CELL_ARRAY is dense and extensible, its length is writable, and its elements have the
// default attributes; anything else makes it a CELL_SLOW_ARRAY, with a shape of that kind.
//
// Elements are plain Values: a double is no bigger unboxed, and the test of a tag also finds a hole.
// So arrays never change representation, and no site sees several.
#pragma once

#include "runtime/objects/object.h"

// A CELL_SLOW_ARRAY is either restricted or sparse. A restricted one (frozen, sealed, not extensible or
// with a read-only length) keeps its elements, which share one set of attributes. A sparse one has no
// capacity, and keeps its elements where ordinary objects do.
//
// CELL_ARGUMENTS has this layout too, but its `length` property is an ordinary one.
struct Array {
  Object object;
  Value *elements;   // Points into a Values cell, not always at its start; NULL with no capacity.
  uint32_t length;   // At most `capacity`, and at most ARRAY_MAX_DENSE_LENGTH.
  uint32_t capacity; // The elements from `length` up to here are holes.
};

enum {
  ARRAY_MAX_DENSE_LENGTH = 1 << 28,
  ARRAY_MAX_EMPTY_LENGTH = 1 << 26, // Asking for more holes than this at once makes an array sparse.
};

// All return NULL or false, with a RangeError pending, if the size is too great.
Array *array_create(Engine *engine, size_t capacity);                                // Empty.
Array *array_create_with_length(Engine *engine, uint64_t length, Object *prototype); // ArrayCreate.
Array *array_from_values(Engine *engine, const Value *values, size_t count);
bool array_reserve(Engine *engine, Array *array, size_t capacity);

// For a CELL_ARRAY, ignoring its prototypes.
static inline bool array_push(Engine *engine, Array *array, Value value) {
  if (UNLIKELY(array->length == array->capacity) && !array_reserve(engine, array, (size_t)array->length + 1))
    return false;
  heap_store(engine, array, &array->elements[array->length++], value);
  return true;
}

// The array if it is dense and a hole in it reads as undefined, or NULL.
static inline Array *array_if_fast(const Engine *engine, Value value) {
  return value_is(value, CELL_ARRAY) && protector_holds(engine, PROTECTOR_NO_INDEXED_PROTOTYPES)
             ? value_as_cell(value)
             : NULL;
}

// As array_if_fast, and it has Array.prototype and no named properties that could hide any of it.
static inline Array *array_if_plain(const Engine *engine, Value value) {
  Array *array = array_if_fast(engine, value);
  return array && array->object.cell.shape == engine->array_shape ? array : NULL;
}

// An own data element of any kind with this layout, or the hole if it takes a full lookup to tell.
static inline Value array_element(const Array *array, uint32_t index) {
  return index < array->capacity ? array->elements[index] : VALUE_HOLE;
}

// For a CELL_ARRAY. Adds holes or drops elements, without ever making it sparse.
bool array_resize(Engine *engine, Array *array, size_t length);
// For a CELL_ARRAY. Puts `inserted` holes in place of `removed` elements. At either end, the amortized
// cost does not depend on the length.
bool array_splice(Engine *engine, Array *array, uint32_t start, uint32_t removed, size_t inserted);
// Writes or adds an element of a CELL_ARRAY, ignoring its prototypes. It may make the array sparse.
bool array_store(Engine *engine, Array *array, uint32_t index, Value value);
// Seals or freezes the elements of an array that is not extensible. False if it is sparse, and so needs
// the ordinary treatment.
bool array_restrict_elements(Array *array, bool frozen);
// Lets a CELL_ARRAY hold elements with any attributes, and hear of every change to them.
void array_make_sparse(Engine *engine, Array *array);

// Shared with arguments objects.
void array_trace(Tracer *tracer, Cell *cell);
bool array_allocate_elements(Engine *engine, Array *array, size_t capacity);
// Moves the elements to where ordinary objects keep theirs.
void array_spill_elements(Engine *engine, Array *array, uint8_t attributes);

// CreateListFromArrayLike.
bool value_list_from_array_like(Engine *engine, Value value, ValueList *list);
