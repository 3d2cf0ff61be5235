// What the methods of arrays and of typed arrays share: reading and writing anything like an array, quickly
// when it is one. Any step may run a script that changes the object, so each access tests it afresh.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"

#define SEQUENCE_MAX_LENGTH ((UINT64_C(1) << 53) - 1)

// Added to the variant of a shared method, for the one on TypedArray.prototype.
enum { VARIANT_TYPED = 1 << 7 };

typedef struct Sequence {
  Object *object;
  uint64_t length; // When the method began.
  bool is_typed;   // The method is a typed array's, and so sees no holes.
} Sequence;

static inline uint8_t sequence_variant(const Function *callee) {
  return builtin_variant(callee) & ~VARIANT_TYPED;
}

// The name that a built-in's table gives it.
static inline const char *method_name(const Function *callee) {
  return ((const Member *)callee->info)->name;
}

// ValidateTypedArray. NULL if it has thrown.
TypedArray *typed_array_validate(Engine *engine, const Function *callee, Value value);

// Those that give a bool give false if they have thrown.
bool sequence_open_slowly(Engine *engine, const Function *callee, Value receiver, Sequence *sequence);
Value sequence_get_slowly(Engine *engine, Object *object, uint64_t index);
Value sequence_find_slowly(Engine *engine, Object *object, uint64_t index);
bool sequence_set(Engine *engine, Object *object, uint64_t index, Value value);
bool sequence_define(Engine *engine, Object *object, uint64_t index, Value value);
bool sequence_delete(Engine *engine, Object *object, uint64_t index);
bool sequence_set_length(Engine *engine, Object *object, uint64_t length);
// The first index from `index` up to `end` that may not be a hole, or `end`.
uint64_t sequence_skip_holes(Engine *engine, Object *object, uint64_t index, uint64_t end);
// The least `end` that leaves out only holes.
uint64_t sequence_trim_holes(Engine *engine, Object *object, uint64_t end);
// Defines the elements from `start` up to `end` in `target`, from `offset` on. Holes are skipped, or else
// read.
bool sequence_copy(Engine *engine, Object *target, uint64_t offset, Object *source, uint64_t start,
                   uint64_t end, bool skips_holes);
// ArraySpeciesCreate. NULL if it has thrown.
Object *array_species_create(Engine *engine, Object *original, uint64_t length);
// TypedArraySpeciesCreate.
TypedArray *typed_array_species_create(Engine *engine, const Function *callee, TypedArray *original,
                                       Arguments arguments);
// NULL, having thrown, unless the value is callable.
Function *require_callable(Engine *engine, Value value);

// The first steps of a method: its receiver as an object, and that object's length.
ALWAYS_INLINE bool sequence_open(Engine *engine, const Function *callee, Value receiver, Sequence *sequence) {
  if (!value_is(receiver, CELL_ARRAY) || builtin_variant(callee) & VARIANT_TYPED)
    return sequence_open_slowly(engine, callee, receiver, sequence);
  *sequence = (Sequence){value_as_cell(receiver), ((Array *)value_as_cell(receiver))->length};
  return true;
}

// The element of a dense array, or the hole if it takes more to tell.
ALWAYS_INLINE Value sequence_peek(const Object *object, uint64_t index) {
  const Array *array = (const Array *)object;
  return object->cell.kind == CELL_ARRAY && index < array->length ? array->elements[index] : VALUE_HOLE;
}

ALWAYS_INLINE Value sequence_get(Engine *engine, Object *object, uint64_t index) {
  Value value = sequence_peek(object, index);
  return LIKELY(value != VALUE_HOLE) ? value : sequence_get_slowly(engine, object, index);
}

// HasProperty and then Get: the hole if there is no such element.
ALWAYS_INLINE Value sequence_find(Engine *engine, Object *object, uint64_t index) {
  Value value = sequence_peek(object, index);
  return LIKELY(value != VALUE_HOLE) ? value : sequence_find_slowly(engine, object, index);
}

// The array if it is fast, and still has this length.
static inline Array *sequence_if_fast(const Engine *engine, const Sequence *sequence) {
  Array *array = array_if_fast(engine, value_from_cell(sequence->object));
  return array && array->length == sequence->length ? array : NULL;
}

static inline Value hole_to_undefined(Value value) {
  return value == VALUE_HOLE ? VALUE_UNDEFINED : value;
}

static inline Value value_from_length(uint64_t length) {
  return value_from_int64((int64_t)length);
}

static inline bool is_truthy(Value value) {
  return value == VALUE_TRUE || (value != VALUE_FALSE && value_to_boolean(value));
}

static inline bool array_has_default_species(const Engine *engine, const Object *object) {
  return object->cell.shape == engine->array_shape && protector_holds(engine, PROTECTOR_ARRAY_SPECIES);
}
