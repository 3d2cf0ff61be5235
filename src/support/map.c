#include "support/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint32_t home_of(const Map *map, uint64_t key) {
  return (uint32_t)(((key ^ (key >> 32)) * 0x9e3779b97f4a7c15U) >> 32) & (map->capacity - 1);
}

static MapEntry *find(const Map *map, uint64_t key) {
  uint32_t index = home_of(map, key);
  while (map->entries[index].value && map->entries[index].key != key)
    index = (index + 1) & (map->capacity - 1);
  return &map->entries[index];
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 16;
  map->entries = memory_allocate(map->capacity * sizeof(MapEntry));
  for (uint32_t index = 0; index < old.capacity; index++)
    if (old.entries[index].value) *find(map, old.entries[index].key) = old.entries[index];
  free(old.entries);
}

uint64_t map_get(const Map *map, uint64_t key) {
  return map->count ? find(map, key)->value : 0;
}

void map_put(Map *map, uint64_t key, uint64_t value) {
  assert(value);
  if (map->count * 2 >= map->capacity) grow(map);
  MapEntry *entry = find(map, key);
  map->count += !entry->value;
  *entry = (MapEntry){key, value};
}

void map_remove(Map *map, uint64_t key) {
  if (!map_get(map, key)) return;
  uint32_t mask = map->capacity - 1;
  uint32_t gap = (uint32_t)(find(map, key) - map->entries);
  // Later entries of the run move back, so that no probe stops early at the gap.
  for (uint32_t next = (gap + 1) & mask; map->entries[next].value; next = (next + 1) & mask) {
    if (((next - home_of(map, map->entries[next].key)) & mask) < ((next - gap) & mask)) continue;
    map->entries[gap] = map->entries[next];
    gap = next;
  }
  map->entries[gap] = (MapEntry){};
  map->count--;
}

void map_free(Map *map) {
  free(map->entries);
  *map = (Map){};
}

uint64_t hash_bytes(const void *data, size_t size, uint64_t seed) {
  // A short input is only XORed with the seed, so small seeds, such as indexes, would collide unless spread
  // out.
  return XXH3_64bits_withSeed(data, size, seed >> 32 ? seed : seed * 0x9e3779b97f4a7c15U);
}
