// Growable arrays of any type. A zeroed vector is empty. One vector grows either with VECTOR_PUSH,
// and is then freed with VECTOR_FREE, or with VECTOR_PUSH_IN, and then dies with its arena.
#pragma once

#include "support/arena.h"

#define VECTOR(Type)   \
  struct {             \
    Type *items;       \
    uint32_t count;    \
    uint32_t capacity; \
  }

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);

#define VECTOR_PUSH_IN(arena, vector, ...)                                                            \
  do {                                                                                                \
    typeof(*(vector)->items) pushed_item = (__VA_ARGS__);                                             \
    typeof(vector) grown = (vector);                                                                  \
    if (UNLIKELY(grown->count == grown->capacity))                                                    \
      grown->items = (typeof(grown->items))vector_grow(arena, (void *)grown->items, &grown->capacity, \
                                                       sizeof(pushed_item));                          \
    grown->items[grown->count++] = pushed_item;                                                       \
  } while (0)
#define VECTOR_PUSH(vector, ...) VECTOR_PUSH_IN(NULL, vector, __VA_ARGS__)
#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
#define VECTOR_FREE(vector) (free((void *)(vector)->items), *(vector) = (typeof(*(vector))){})
// `item` points to each element in turn. The vector must not grow meanwhile.
#define VECTOR_FOR_EACH(item, vector)                         \
  for (typeof_unqual((vector)->items) item = (vector)->items; \
       item && item < (vector)->items + (vector)->count; item++)
