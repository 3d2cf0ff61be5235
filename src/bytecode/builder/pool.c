// The constant pool. Places that no constant takes before a later part begins stay holes.
#include "bytecode/builder/state.h"
#include "support/map.h"

static const uint32_t part_start[POOL_PARTS + 1] = {0, 1U << 8, 1U << 16, INT32_MAX};

static uint32_t part_of_scale(uint32_t scale) {
  return scale / 2;
}

static uint32_t first_open_part(const Pool *pool) {
  uint32_t part = 0;
  while (part < POOL_PARTS - 1 &&
         part_start[part] + pool->used[part] + pool->reserved[part] == part_start[part + 1])
    part++;
  return part;
}

static int32_t add(Builder *builder, Constant constant) {
  Pool *pool = &builder->pool;
  uint32_t part = first_open_part(pool);
  uint32_t index = part_start[part] + pool->used[part]++;
  while (pool->constants.count <= index) VECTOR_PUSH_IN(builder->scratch, &pool->constants, (Constant){});
  pool->constants.items[index] = constant;
  return (int32_t)index;
}

static void grow_shared(Builder *builder) {
  Pool *pool = &builder->pool;
  uint32_t capacity = pool->shared_capacity ? pool->shared_capacity * 4 : 32;
  PoolEntry *entries = ARENA_ARRAY(builder->scratch, PoolEntry, capacity);
  for (uint32_t old = 0; old < pool->shared_capacity; old++) {
    if (!pool->shared[old].index) continue;
    uint32_t place = pool->shared[old].hash & (capacity - 1);
    while (entries[place].index) place = (place + 1) & (capacity - 1);
    entries[place] = pool->shared[old];
  }
  pool->shared = entries;
  pool->shared_capacity = capacity;
}

static bool is_same(const Constant *left, const Constant *right) {
  if (left->kind != right->kind) return false;
  return left->kind == CONSTANT_STRING ? text_equals(left->text, right->text)
                                       : left->integer == right->integer;
}

// Reuses an equal entry if there is one below `limit`.
static int32_t add_shared(Builder *builder, Constant constant, uint32_t hash, uint32_t limit) {
  Pool *pool = &builder->pool;
  if (pool->shared_count * 2 >= pool->shared_capacity) grow_shared(builder);
  uint32_t mask = pool->shared_capacity - 1;
  PoolEntry *entry = &pool->shared[hash & mask];
  while (entry->index &&
         (entry->hash != hash || !is_same(&pool->constants.items[entry->index - 1], &constant)))
    entry = &pool->shared[(entry - pool->shared + 1) & mask];
  pool->shared_count += !entry->index;
  if (!entry->index || entry->index > limit) *entry = (PoolEntry){hash, (uint32_t)add(builder, constant) + 1};
  return (int32_t)entry->index - 1;
}

int32_t builder_string(Builder *builder, Text text) {
  return add_shared(builder, (Constant){CONSTANT_STRING, .text = text}, (uint32_t)text_hash(text, 0),
                    UINT32_MAX);
}

int32_t builder_pool_index(Builder *builder, Constant constant) {
  return constant.kind == CONSTANT_STRING ? builder_string(builder, constant.text) : add(builder, constant);
}

void builder_set_constant(Builder *builder, int32_t index, Constant constant) {
  assert(builder->pool.constants.items[index].kind != CONSTANT_STRING);
  builder->pool.constants.items[index] = constant;
}

uint32_t pool_reserve(Pool *pool) {
  uint32_t part = first_open_part(pool);
  pool->reserved[part]++;
  return 1U << part;
}

void pool_cancel(Pool *pool, uint32_t scale) {
  pool->reserved[part_of_scale(scale)]--;
}

int32_t pool_commit(Builder *builder, uint32_t scale, int32_t distance) {
  pool_cancel(&builder->pool, scale);
  return add_shared(builder, (Constant){CONSTANT_INTEGER, .integer = distance},
                    (uint32_t)hash_combine(0, (uint64_t)distance), part_start[part_of_scale(scale) + 1]);
}

uint32_t pool_close(Pool *pool) {
  uint32_t size = pool->constants.count;
  for (uint32_t part = 0; part < POOL_PARTS; part++) {
    assert(!pool->reserved[part] && "a label was never bound");
    if (size > part_start[part]) pool->used[part] = MIN(size, part_start[part + 1]) - part_start[part];
  }
  return size;
}
