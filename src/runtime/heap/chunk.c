// Memory from the system, in chunks, and the blocks within them.
#include "runtime/heap/space.h"

#include <sys/mman.h>

// A heap that has filled this many chunks is taken to be growing.
enum { CHUNKS_BEFORE_SUPPLIER = 3 };

static BlockSet block_range(size_t first, size_t count) {
  return (((BlockSet)1 << count) - 1) << first;
}

static size_t lowest_block(BlockSet set) {
  return (uint64_t)set ? (size_t)__builtin_ctzll((uint64_t)set)
                       : 64 + (size_t)__builtin_ctzll((uint64_t)(set >> 64));
}

static void index_chunk(Space *space, Chunk *chunk) {
  uintptr_t last = ((uintptr_t)chunk + chunk->size - 1) / CHUNK_SIZE;
  for (uintptr_t number = (uintptr_t)chunk / CHUNK_SIZE; number <= last; number++) {
    size_t slot = number;
    while (space->index[slot & space->index_mask].chunk) slot++;
    space->index[slot & space->index_mask] = (ChunkEntry){number, chunk};
  }
}

static size_t index_room_needed(const Space *space) {
  return 2 * (space->mapped_bytes / CHUNK_SIZE + space->chunks.count);
}

static void rebuild_index(Space *space) {
  size_t capacity = 16;
  while (capacity < 2 * index_room_needed(space)) capacity *= 2;
  free(space->index);
  space->index = memory_allocate(capacity * sizeof(ChunkEntry));
  space->index_mask = capacity - 1;
  VECTOR_FOR_EACH (chunk, &space->chunks) index_chunk(space, *chunk);
}

static Chunk *map_chunk(Space *space, size_t size) {
  if (space->chunks.count == CHUNKS_BEFORE_SUPPLIER && !space->supplier) space->supplier = supplier_start();
  Chunk *chunk = size == CHUNK_SIZE && space->supplier ? supplier_take(space->supplier) : NULL;
  // A small program pays only for the pages that it touches; any other, for far fewer faults.
  if (!chunk) chunk = chunk_map(size, space->chunks.count);
  if (!chunk) return NULL;
  chunk->size = size;
  VECTOR_PUSH(&space->chunks, chunk);
  space->mapped_bytes += size;
  space->peak_mapped_bytes = MAX(space->peak_mapped_bytes, space->mapped_bytes);
  if (index_room_needed(space) > space->index_mask)
    rebuild_index(space);
  else
    index_chunk(space, chunk);
  return chunk;
}

static BlockSet usable_blocks(size_t chunk_size) {
  return block_range(CHUNK_HEADER_BLOCKS, chunk_size / BLOCK_SIZE - CHUNK_HEADER_BLOCKS);
}

static bool add_chunk(Space *space, size_t size) {
  Chunk *chunk = map_chunk(space, size);
  if (chunk) chunk->free = usable_blocks(size);
  return chunk;
}

bool space_initialize(Space *space) {
  return add_chunk(space, CHUNK_SIZE / 2);
}

void space_destroy(Space *space) {
  if (space->supplier) supplier_stop(space->supplier);
  VECTOR_FOR_EACH (chunk, &space->chunks) munmap(*chunk, (*chunk)->size);
  VECTOR_FREE(&space->chunks);
  free(space->index);
}

// The blocks at which `count` free ones begin.
static BlockSet gap_starts(BlockSet starts, size_t count) {
  for (size_t covered = 1; starts && covered < count;) {
    size_t step = MIN(covered, count - covered);
    starts &= starts >> step;
    covered += step;
  }
  return starts;
}

Block *space_take_blocks(Space *space, size_t count) {
  uint32_t *position = &space->search_start[63 - __builtin_clzll(count)];
  for (;; ++*position) {
    if (*position == space->chunks.count && !add_chunk(space, CHUNK_SIZE)) return NULL;
    Chunk *chunk = space->chunks.items[*position];
    BlockSet starts = gap_starts(chunk->free, count);
    if (!starts) continue;
    size_t first = lowest_block(starts);
    BlockSet taken = block_range(first, count);
    chunk->blocks[first] = (Block){.fresh = !(chunk->used_before & taken)};
    for (size_t tail = first + 1; tail < first + count; tail++)
      chunk->blocks[tail] = (Block){.state = BLOCK_LARGE_TAIL, .head = (uint8_t)first};
    chunk->free &= ~taken;
    chunk->used_before |= taken;
    return &chunk->blocks[first];
  }
}

Block *space_map_huge(Space *space, size_t size) {
  Chunk *chunk =
      map_chunk(space, (CHUNK_HEADER_BLOCKS * BLOCK_SIZE + size + PAGE_BYTES - 1) & -(size_t)PAGE_BYTES);
  if (!chunk) return NULL;
  chunk->huge = true;
  chunk->blocks[CHUNK_HEADER_BLOCKS].fresh = true;
  return &chunk->blocks[CHUNK_HEADER_BLOCKS];
}

void space_release_blocks(Space *space, Block *first, size_t count) {
  Chunk *chunk = chunk_of(first);
  first->state = BLOCK_FREE;
  if (chunk->huge) return;
  for (size_t index = 1; index < count; index++) first[index].state = BLOCK_FREE;
  chunk->free |= block_range(block_number(first), count);
}

static bool chunk_is_unwanted(const Space *space, const Chunk *chunk, size_t wanted) {
  if (chunk->huge) return chunk->blocks[CHUNK_HEADER_BLOCKS].state == BLOCK_FREE;
  return space->mapped_bytes > wanted && chunk->free == usable_blocks(CHUNK_SIZE);
}

void space_trim(Space *space, size_t wanted) {
  uint32_t kept = 0;
  VECTOR_FOR_EACH (chunk, &space->chunks) {
    if (chunk_is_unwanted(space, *chunk, wanted)) {
      space->mapped_bytes -= (*chunk)->size;
      munmap(*chunk, (*chunk)->size);
    } else {
      space->chunks.items[kept++] = *chunk;
    }
  }
  memset(space->search_start, 0, sizeof(space->search_start));
  if (kept == space->chunks.count) return;
  space->chunks.count = kept;
  rebuild_index(space);
}
