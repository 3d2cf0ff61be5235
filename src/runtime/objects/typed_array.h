// Array buffers and their views.
#pragma once

#include "runtime/objects/object.h"

#define ARRAY_BUFFER_MAX_LENGTH (UINT64_C(1) << 34)
// A view's `declared_length` when it follows the length of a resizable buffer.
#define VIEW_TRACKS_LENGTH UINT64_MAX

typedef struct TypedArray TypedArray;
typedef void ReleaseBytes(void *data, void *context);

enum { BUFFER_DETACHED = 1 << 0, BUFFER_RESIZABLE = 1 << 1, BUFFER_HOST_OWNED = 1 << 2 }; // In `cell.flags`.

typedef struct ArrayBuffer {
  Object object;
  uint8_t *data; // Points into a cell, unless the host owns the memory.
  uint64_t length;
  uint64_t capacity; // The bytes from `length` up to here are zero.
  uint64_t max_length;
  TypedArray *first_view; // Held weakly.
  ReleaseBytes *release;
  void *release_context;
} ArrayBuffer;

enum { VIEW_OUT_OF_BOUNDS = 1 << 0 }; // In `cell.flags`. Also set while the buffer is detached.

// Detaching or resizing a buffer updates its views at once, so an access tests only `length`.
// A CELL_DATA_VIEW has this layout too, with elements of one byte.
struct TypedArray {
  Object object;
  void *data;          // Points into a cell, unless the host owns the memory.
  uint64_t length;     // In elements. 0 while detached or out of bounds.
  ArrayBuffer *buffer; // NULL until typed_array_buffer, if the view was made without one.
  uint64_t byte_offset;
  uint64_t declared_length;
  TypedArray *next_view;
  TypedArray **link; // What points at this view in its buffer's list.
};

// A NULL `prototype` means the intrinsic one. Those that allocate give NULL or false if they have thrown.
ArrayBuffer *array_buffer_create(Engine *engine, uint64_t length, Object *prototype);
// Over the host's memory. `release`, which may be NULL, runs once nothing refers to it.
ArrayBuffer *array_buffer_wrap(Engine *engine, void *data, size_t length, ReleaseBytes *release,
                               void *context);
void array_buffer_detach(ArrayBuffer *buffer);
bool array_buffer_resize(Engine *engine, ArrayBuffer *buffer, uint64_t length);
// Detaches `buffer`, and gives its bytes to a new one of fixed length.
ArrayBuffer *array_buffer_transfer(Engine *engine, ArrayBuffer *buffer, uint64_t length);

// Zeroed.
TypedArray *typed_array_create(Engine *engine, CellKind kind, uint64_t length, Object *prototype);
// A typed array or a data view.
TypedArray *view_create(Engine *engine, CellKind kind, Object *prototype, ArrayBuffer *buffer,
                        uint64_t byte_offset, uint64_t declared_length);
ArrayBuffer *typed_array_buffer(Engine *engine, TypedArray *array);
void view_trace(Tracer *tracer, Cell *cell);

static inline TypedArray *typed_array_if(Value value) {
  return kind_is_typed_array(value_kind(value)) ? value_as_cell(value) : NULL;
}

static inline Intrinsic typed_array_constructor_intrinsic(CellKind kind) {
  return (Intrinsic)(INTRINSIC_INT8_ARRAY_CONSTRUCTOR + 2 * (kind - CELL_FIRST_TYPED_ARRAY));
}
static inline Intrinsic typed_array_prototype_intrinsic(CellKind kind) {
  return (Intrinsic)(typed_array_constructor_intrinsic(kind) + 1);
}

static inline bool kind_holds_bigints(CellKind kind) {
  return kind == CELL_BIGINT64_ARRAY || kind == CELL_BIGUINT64_ARRAY;
}
static inline bool kind_holds_floats(CellKind kind) {
  return kind >= CELL_FLOAT16_ARRAY && kind <= CELL_FLOAT64_ARRAY;
}

// The base-two logarithm of an element's size.
static inline unsigned element_shift(CellKind kind) {
  switch (kind) {
  case CELL_INT16_ARRAY:
  case CELL_UINT16_ARRAY:
  case CELL_FLOAT16_ARRAY: return 1;
  case CELL_INT32_ARRAY:
  case CELL_UINT32_ARRAY:
  case CELL_FLOAT32_ARRAY: return 2;
  case CELL_FLOAT64_ARRAY:
  case CELL_BIGINT64_ARRAY:
  case CELL_BIGUINT64_ARRAY: return 3;
  default: return 0;
  }
}

static inline uint64_t view_byte_length(const TypedArray *view) {
  return view->length << element_shift(view->object.cell.kind);
}
static inline bool view_is_out_of_bounds(const TypedArray *view) {
  return view->object.cell.flags & VIEW_OUT_OF_BOUNDS;
}

Value element_load_bigint(Engine *engine, CellKind kind, uint64_t bits);
// For a number, or a BigInt, whichever the kind holds.
void element_store_slow(CellKind kind, void *data, uint64_t index, Value value);
// ToNumber or ToBigInt, whichever the kind holds.
Value element_convert(Engine *engine, CellKind kind, Value value);

ALWAYS_INLINE Value element_load(Engine *engine, CellKind kind, const void *data, uint64_t index) {
  switch (kind) {
  case CELL_INT8_ARRAY: return value_from_int32(((const int8_t *)data)[index]);
  case CELL_UINT8_ARRAY:
  case CELL_UINT8_CLAMPED_ARRAY: return value_from_int32(((const uint8_t *)data)[index]);
  case CELL_INT16_ARRAY: return value_from_int32(((const int16_t *)data)[index]);
  case CELL_UINT16_ARRAY: return value_from_int32(((const uint16_t *)data)[index]);
  case CELL_INT32_ARRAY: return value_from_int32(((const int32_t *)data)[index]);
  case CELL_UINT32_ARRAY: return value_from_int64(((const uint32_t *)data)[index]);
  case CELL_FLOAT16_ARRAY: return value_from_foreign_double((double)((const _Float16 *)data)[index]);
  case CELL_FLOAT32_ARRAY: return value_from_foreign_double(((const float *)data)[index]);
  case CELL_FLOAT64_ARRAY: return value_from_foreign_double(((const double *)data)[index]);
  default: return element_load_bigint(engine, kind, ((const uint64_t *)data)[index]);
  }
}

// For a value that element_convert gave.
ALWAYS_INLINE void element_store(CellKind kind, void *data, uint64_t index, Value value) {
  if (kind == CELL_FLOAT64_ARRAY) {
    ((double *)data)[index] = value_as_number(value);
  } else if (kind == CELL_FLOAT32_ARRAY) {
    ((float *)data)[index] = (float)value_as_number(value);
  } else if (UNLIKELY(!value_is_int32(value) || kind == CELL_FLOAT16_ARRAY)) {
    element_store_slow(kind, data, index, value);
  } else if (kind >= CELL_INT32_ARRAY) {
    ((int32_t *)data)[index] = value_as_int32(value);
  } else if (kind >= CELL_INT16_ARRAY) {
    ((uint16_t *)data)[index] = (uint16_t)value;
  } else if (kind == CELL_UINT8_CLAMPED_ARRAY) {
    ((uint8_t *)data)[index] = (uint8_t)MAX(0, MIN(value_as_int32(value), 255));
  } else {
    ((uint8_t *)data)[index] = (uint8_t)value;
  }
}

// Undefined past the end.
ALWAYS_INLINE Value typed_array_load(Engine *engine, const TypedArray *array, uint64_t index) {
  return LIKELY(index < array->length) ? element_load(engine, array->object.cell.kind, array->data, index)
                                       : VALUE_UNDEFINED;
}

bool typed_array_store_converting(Engine *engine, TypedArray *array, uint64_t index, Value value);

// TypedArraySetElement: a store past the end is dropped. False if converting the value has thrown.
ALWAYS_INLINE bool typed_array_store(Engine *engine, TypedArray *array, uint64_t index, Value value) {
  CellKind kind = array->object.cell.kind;
  if (UNLIKELY(!value_is_number(value) || kind_holds_bigints(kind)))
    return typed_array_store_converting(engine, array, index, value);
  if (LIKELY(index < array->length)) element_store(kind, array->data, index, value);
  return true;
}
