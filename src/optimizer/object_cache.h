// Object files from earlier compiles, named by a hash of all that went into them. Any number of threads and
// processes may share the folder. The cache only saves time: every failure is a miss.
#pragma once

#include "support/arena.h"
#include "support/buffer.h"

typedef struct ObjectKey {
  uint64_t halves[2];
} ObjectKey;

// Makes the user's cache folder if need be. NULL if there can be none.
const char *object_cache_open(Arena *arena);
ObjectKey object_cache_key(const Buffer *inputs);
// `object` must be empty, and stays so after a miss.
bool object_cache_find(const char *folder, ObjectKey key, Buffer *object);
void object_cache_store(const char *folder, ObjectKey key, Buffer *object);
// Brings the folder under its size limit, by removing what was used longest ago.
void object_cache_trim(const char *folder);
