// The default order of typed arrays. Elements are mapped to unsigned keys in the same order, sorted a byte at
// a time, and mapped back.
#include "runtime/builtins/typed_array/typed_methods.h"

enum { INSERTION_LIMIT = 48 };

// Elements are `size` bytes, a constant wherever these are inlined.
ALWAYS_INLINE uint64_t load(const uint8_t *data, uint64_t index, size_t size) {
  uint64_t key = 0;
  memcpy(&key, data + index * size, size);
  return key;
}

ALWAYS_INLINE void store(uint8_t *data, uint64_t index, size_t size, uint64_t key) {
  memcpy(data + index * size, &key, size);
}

ALWAYS_INLINE void insertion_sort(uint8_t *data, uint64_t count, size_t size) {
  for (uint64_t i = 1; i < count; i++) {
    uint64_t key = load(data, i, size), place = i;
    for (; place && load(data, place - 1, size) > key; place--)
      store(data, place, size, load(data, place - 1, size));
    store(data, place, size, key);
  }
}

ALWAYS_INLINE void radix_sort(uint8_t *data, uint8_t *spare, uint64_t count, size_t size) {
  uint8_t *from = data, *to = spare;
  for (size_t byte = 0; byte < size; byte++) {
    uint64_t places[256] = {};
    for (uint64_t i = 0; i < count; i++) places[from[i * size + byte]]++;
    if (places[from[byte]] == count) continue;
    for (uint64_t digit = 0, total = 0; digit < 256; digit++) {
      total += places[digit];
      places[digit] = total - places[digit];
    }
    for (uint64_t i = 0; i < count; i++)
      store(to, places[from[i * size + byte]]++, size, load(from, i, size));
    uint8_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != data) memcpy(data, from, count * size);
}

ALWAYS_INLINE void sort(CellKind kind, uint8_t *data, uint8_t *spare, uint64_t count, size_t size) {
  bool is_float = kind_holds_floats(kind);
  bool is_signed = is_float || kind == CELL_INT8_ARRAY || kind == CELL_INT16_ARRAY ||
                   kind == CELL_INT32_ARRAY || kind == CELL_BIGINT64_ARRAY;
  uint64_t sign = (uint64_t)is_signed << (8 * size - 1);
  uint64_t infinity = size == 2 ? 0x7c00 : size == 4 ? 0x7f800000 : 0x7ff0000000000000;
  for (uint64_t i = 0; is_signed && i < count; i++) {
    uint64_t bits = load(data, i, size);
    // Every NaN goes last, whatever its sign.
    bool is_reversed = is_float && bits & sign && (bits ^ sign) <= infinity;
    store(data, i, size, is_reversed ? ~bits : is_float ? bits | sign : bits ^ sign);
  }
  if (spare)
    radix_sort(data, spare, count, size);
  else
    insertion_sort(data, count, size);
  for (uint64_t i = 0; is_signed && i < count; i++) {
    uint64_t key = load(data, i, size);
    store(data, i, size, is_float && !(key & sign) ? ~key : key ^ sign);
  }
}

Value typed_array_sort_numerically(Engine *engine, TypedArray *array) {
  CellKind kind = array->object.cell.kind;
  uint8_t *spare = NULL;
  if (array->length > INSERTION_LIMIT)
    spare = TRY_OK(typed_array_create(engine, kind, array->length, NULL))->data;
  switch (element_shift(kind)) {
  case 0: sort(kind, array->data, spare, array->length, 1); break;
  case 1: sort(kind, array->data, spare, array->length, 2); break;
  case 2: sort(kind, array->data, spare, array->length, 4); break;
  default: sort(kind, array->data, spare, array->length, 8); break;
  }
  return value_from_cell(array);
}
