// Where cells live. Private to the heap.
//
// A chunk is 2 MB, aligned to its size, and begins with its mark bits and a table of its blocks. A block
// holds cells of one size; a large cell takes several blocks; a huge one has a longer chunk to itself.
//
// Marks are sticky: a marked cell is old. Nothing ever visits a dead cell. The gaps between a block's
// marks are zeroed and handed out as runs, in address order, so a cell exists if it is marked, or if it
// lies below the block's `swept` and has a kind.
#pragma once

#include "runtime/heap/heap.h"
#include "runtime/heap/supplier.h"
#include "support/vector.h"

enum : size_t {
  PAGE_BYTES = 4096,
  CHUNK_SIZE = 2 << 20,
  BLOCK_SIZE = 16 << 10,
  CHUNK_BLOCKS = CHUNK_SIZE / BLOCK_SIZE,
  CHUNK_HEADER_BLOCKS = 2,
  BLOCK_GRANULES = BLOCK_SIZE / HEAP_GRANULE,
  BLOCK_MARK_WORDS = BLOCK_GRANULES / 64,
  LARGEST_IN_BLOCK = BLOCK_SIZE / 2,
  INLINE_CLASS_COUNT = HEAP_LARGEST_INLINE / HEAP_GRANULE + 1,
  MEDIUM_CLASS_COUNT = 13,
  SIZE_CLASS_COUNT = INLINE_CLASS_COUNT + MEDIUM_CLASS_COUNT,
};

typedef enum BlockState : uint8_t { BLOCK_FREE, BLOCK_CELLS, BLOCK_LARGE, BLOCK_LARGE_TAIL } BlockState;

typedef struct Block {
  struct Block *next; // Among the young blocks, or those of its class that have room.
  size_t cell_size;
  uint32_t reciprocal; // 2^32 / cell_size, rounded up.
  uint16_t swept;      // Bytes considered for runs since the last collection.
  uint16_t old_count;  // Cells that the last collection left marked.
  BlockState state;
  uint8_t size_class;
  uint8_t head; // For a tail, the number of the large cell's first block.
  bool fresh;   // What lies above `swept` is still as mmap gave it.
} Block;

typedef unsigned __int128 BlockSet;

typedef struct Chunk {
  uint64_t marks[CHUNK_BLOCKS * BLOCK_MARK_WORDS]; // One bit a granule, set at a cell's first.
  BlockSet free;
  BlockSet used_before;
  size_t size;
  bool huge;
  Block blocks[CHUNK_BLOCKS];
} Chunk;

static_assert(sizeof(Chunk) <= CHUNK_HEADER_BLOCKS * BLOCK_SIZE);

typedef struct ChunkEntry {
  uintptr_t number; // An address divided by CHUNK_SIZE.
  Chunk *chunk;
} ChunkEntry;

typedef struct SizeClass {
  Block *current;
  Block *with_room;
  uint64_t free_cells[BLOCK_MARK_WORDS]; // Of `current`, as marks are kept.
} SizeClass;

typedef struct Space {
  SizeClass classes[SIZE_CLASS_COUNT];
  Block *young_blocks; // Allocated from since the last collection.
  VECTOR(Chunk *) chunks;
  uint32_t search_start[8]; // By the logarithm of a block count: earlier chunks had no such gap.
  ChunkEntry *index;        // An open-addressed table of every 2 MB of every chunk.
  size_t index_mask;
  size_t mapped_bytes;
  size_t peak_mapped_bytes;
  size_t old_bytes;
  Supplier *supplier; // May be NULL.
  bool poisons;       // For testing: the sweep overwrites dead cells, so that a use of one fails at once.
} Space;

static inline Chunk *chunk_of(const void *cell) {
  return (Chunk *)((const char *)cell - (uintptr_t)cell % CHUNK_SIZE);
}

static inline Block *block_of(const void *cell) {
  return &chunk_of(cell)->blocks[(uintptr_t)cell % CHUNK_SIZE / BLOCK_SIZE];
}

static inline size_t block_number(const Block *block) {
  return (size_t)(block - chunk_of(block)->blocks);
}

static inline char *block_start(const Block *block) {
  return (char *)chunk_of(block) + block_number(block) * BLOCK_SIZE;
}

static inline uint64_t *mark_word(const void *cell) {
  return &chunk_of(cell)->marks[(uintptr_t)cell % CHUNK_SIZE / HEAP_GRANULE / 64];
}

static inline uint64_t mark_bit(const void *cell) {
  return UINT64_C(1) << ((uintptr_t)cell / HEAP_GRANULE % 64);
}

static inline bool cell_is_marked(const void *cell) {
  return *mark_word(cell) & mark_bit(cell);
}

static inline Chunk *space_find_chunk(const Space *space, uintptr_t address) {
  uintptr_t number = address / CHUNK_SIZE;
  for (size_t slot = number;; slot++) {
    const ChunkEntry *entry = &space->index[slot & space->index_mask];
    if (entry->number == number || !entry->chunk) return entry->chunk;
  }
}

// The place for a cell that contains any address at all, whether or not a cell is there; or NULL.
static inline Cell *space_find_place(const Space *space, uintptr_t address) {
  Chunk *chunk = space_find_chunk(space, address);
  if (!chunk) return NULL;
  Block *block = &chunk->blocks[chunk->huge ? CHUNK_HEADER_BLOCKS : address % CHUNK_SIZE / BLOCK_SIZE];
  if (LIKELY(block->state == BLOCK_CELLS)) {
    size_t offset = (address % BLOCK_SIZE * block->reciprocal >> 32) * block->cell_size;
    return offset + block->cell_size <= BLOCK_SIZE ? (Cell *)(block_start(block) + offset) : NULL;
  }
  if (block->state == BLOCK_FREE) return NULL;
  if (block->state == BLOCK_LARGE_TAIL) block = &chunk->blocks[block->head];
  char *start = block_start(block);
  return address - (uintptr_t)start < block->cell_size ? (Cell *)start : NULL;
}

// Meaningless between the clearing of marks and the sweep.
static inline bool cell_exists(const Cell *place) {
  const Block *block = block_of(place);
  return cell_is_marked(place) || block->state == BLOCK_LARGE ||
         ((uintptr_t)place % BLOCK_SIZE < block->swept && place->kind != CELL_FREE);
}

// chunk.c. Those that return a block give NULL when the system has no more memory.
bool space_initialize(Space *space);
void space_destroy(Space *space);
Block *space_take_blocks(Space *space, size_t count);
Block *space_map_huge(Space *space, size_t size);
void space_release_blocks(Space *space, Block *first, size_t count);
// Unmaps empty chunks while more than `wanted` bytes are mapped.
void space_trim(Space *space, size_t wanted);

// space.c
size_t size_class_for(size_t size);
size_t size_class_bytes(size_t size_class);
// Zeroed room for at least one cell; for exactly one if `single`.
bool space_next_run(Space *space, size_t size_class, bool single, FreeRun *run);
void *space_allocate_large(Space *space, size_t size);
void space_clear_marks(Space *space);
// Makes the room of unmarked cells available, and counts `old_bytes`.
void space_sweep(Space *space, bool full);
void space_for_each_marked(Space *space, void (*visit)(void *data, Cell *cell), void *data);
