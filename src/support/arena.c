#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_CHUNK_SIZE = 2048, LARGEST_CHUNK_SIZE = 65536 };

struct ArenaChunk {
  ArenaChunk *previous;
  size_t size;
  char data[];
};

void arena_grow(Arena *arena, size_t size) {
  size_t next = arena->chunks ? MIN(arena->chunks->size * 2, (size_t)LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
  size = MAX(size, next);
  ArenaChunk *chunk = memory_resize(NULL, sizeof(ArenaChunk) + size);
  *chunk = (ArenaChunk){arena->chunks, size};
  *arena = (Arena){chunk->data, chunk->data + size, chunk};
}

void arena_rewind(Arena *arena, Arena saved) {
  while (arena->chunks != saved.chunks) {
    ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->previous;
    free(chunk);
  }
  *arena = saved;
}

void arena_free(Arena *arena) {
  arena_rewind(arena, (Arena){});
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_allocate(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *result = arena_allocate(arena, size);
  va_start(arguments, format);
  vsnprintf(result, size, format, arguments);
  va_end(arguments);
  return result;
}
