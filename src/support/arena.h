// Bump allocation of things that die together. A zeroed Arena is empty.
#pragma once

#include "support/base.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
  char *cursor;
  char *limit;
  ArenaChunk *chunks;
} Arena;

void arena_grow(Arena *arena, size_t size);
void arena_free(Arena *arena);
// Frees everything allocated since `saved` was copied from the arena.
void arena_rewind(Arena *arena, Arena saved);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// Zeroed, and aligned to 8 bytes.
static inline void *arena_allocate(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (UNLIKELY(size >= (size_t)(arena->limit - arena->cursor))) arena_grow(arena, size);
  void *result = arena->cursor;
  arena->cursor += size;
  return memset(result, 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))
