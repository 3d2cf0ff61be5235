// A hash map from 64-bit keys (numbers, pointers or hashes) to nonzero 64-bit values. A zeroed Map is empty.
#pragma once

#include "support/base.h"

typedef struct MapEntry {
  uint64_t key;
  uint64_t value; // 0 marks a free entry.
} MapEntry;

typedef struct Map {
  MapEntry *entries;
  uint32_t count;
  uint32_t capacity;
} Map;

uint64_t map_get(const Map *map, uint64_t key); // 0 when absent.
void map_put(Map *map, uint64_t key, uint64_t value);
void map_remove(Map *map, uint64_t key);
void map_free(Map *map);

// The same bytes and seed give the same hash in every process.
uint64_t hash_bytes(const void *data, size_t size, uint64_t seed);

static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
  unsigned __int128 product = (unsigned __int128)(hash ^ 0x2d358dccaa6c78a5U) * 0x9e3779b97f4a7c15U;
  product = (unsigned __int128)((uint64_t)product ^ (uint64_t)(product >> 64) ^ value) * 0x9e3779b97f4a7c15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
