// Size classes, runs of free cells, and the sweep that reads only mark bits.
#include "runtime/heap/space.h"

// Each is the largest size of which some number fit in a block.
static const uint16_t medium_sizes[MEDIUM_CLASS_COUNT] = {640,  768,  896,  1088, 1360, 1632, 2048,
                                                          2336, 2720, 3264, 4096, 5456, 8192};

size_t size_class_for(size_t size) {
  assert(size > HEAP_LARGEST_INLINE && size <= LARGEST_IN_BLOCK);
  size_t medium = 0;
  while (medium_sizes[medium] < size) medium++;
  return INLINE_CLASS_COUNT + medium;
}

size_t size_class_bytes(size_t size_class) {
  return size_class < INLINE_CLASS_COUNT ? size_class * HEAP_GRANULE
                                         : medium_sizes[size_class - INLINE_CLASS_COUNT];
}

static size_t blocks_for(size_t size) {
  return (size + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

static uint64_t *block_marks(const Block *block) {
  return &chunk_of(block)->marks[block_number(block) * BLOCK_MARK_WORDS];
}

static void make_young(Space *space, Block *block) {
  block->next = space->young_blocks;
  space->young_blocks = block;
}

// The offset of the first marked cell from `offset` on, or else of the end of the block's last cell.
static size_t next_marked_offset(const Block *block, size_t offset) {
  const uint64_t *marks = block_marks(block);
  size_t word = offset / HEAP_GRANULE / 64;
  uint64_t bits = marks[word] & (UINT64_MAX << (offset / HEAP_GRANULE % 64));
  while (!bits) {
    if (++word == BLOCK_MARK_WORDS)
      return ((uint64_t)BLOCK_SIZE * block->reciprocal >> 32) * block->cell_size;
    bits = marks[word];
  }
  return (word * 64 + (size_t)__builtin_ctzll(bits)) * HEAP_GRANULE;
}

static bool block_next_run(Block *block, bool single, FreeRun *run) {
  char *start = block_start(block);
  size_t size = block->cell_size;
  size_t first = block->swept;
  while (first + size <= BLOCK_SIZE && cell_is_marked(start + first)) first += size;
  if (first + size > BLOCK_SIZE) return false;
  size_t end = single ? first + size : next_marked_offset(block, first);
  if (!block->fresh) memset(start + first, 0, end - first);
  block->swept = (uint16_t)end;
  *run = (FreeRun){start + first, start + end};
  return true;
}

static Block *next_block(Space *space, size_t size_class) {
  Block *block = space->classes[size_class].with_room;
  if (block) {
    space->classes[size_class].with_room = block->next;
  } else {
    block = space_take_blocks(space, 1);
    if (!block) return NULL;
    block->state = BLOCK_CELLS;
    block->size_class = (uint8_t)size_class;
    block->cell_size = size_class_bytes(size_class);
    block->reciprocal = UINT32_MAX / (uint32_t)block->cell_size + 1;
  }
  make_young(space, block);
  return block;
}

bool space_next_run(Space *space, size_t size_class, bool single, FreeRun *run) {
  Block **current = &space->classes[size_class].current;
  while (!*current || !block_next_run(*current, single, run)) {
    *current = next_block(space, size_class);
    if (!*current) return false;
  }
  return true;
}

void *space_allocate_large(Space *space, size_t size) {
  size = (size + HEAP_GRANULE - 1) & -(size_t)HEAP_GRANULE;
  size_t count = blocks_for(size);
  Block *block = count <= CHUNK_BLOCKS - CHUNK_HEADER_BLOCKS ? space_take_blocks(space, count)
                                                             : space_map_huge(space, size);
  if (!block) return NULL;
  block->state = BLOCK_LARGE;
  block->cell_size = size;
  make_young(space, block);
  if (!block->fresh) memset(block_start(block), 0, size);
  return block_start(block);
}

static size_t chunk_block_count(const Chunk *chunk) {
  return chunk->huge ? CHUNK_HEADER_BLOCKS + 1 : chunk->size / BLOCK_SIZE;
}

// Runs the statement for each block in which a cell may begin.
#define FOR_EACH_BLOCK(block, space)                                                                         \
  VECTOR_FOR_EACH (chunk, &(space)->chunks)                                                                  \
    for (Block *block = (*chunk)->blocks; (block) < (*chunk)->blocks + chunk_block_count(*chunk); (block)++) \
      if ((block)->state == BLOCK_CELLS || (block)->state == BLOCK_LARGE)

void space_clear_marks(Space *space) {
  FOR_EACH_BLOCK(block, space) {
    memset(block_marks(block), 0, BLOCK_MARK_WORDS * sizeof(uint64_t));
    block->old_count = 0;
  }
  space->old_bytes = 0;
}

static COLD void poison_dead(const Block *block) {
  char *start = block_start(block);
  size_t end = MAX(BLOCK_SIZE, block->cell_size);
  for (size_t offset = 0; offset + block->cell_size <= end; offset += block->cell_size)
    if (!cell_is_marked(start + offset)) memset(start + offset, 0x5a, MIN(block->cell_size, BLOCK_SIZE));
}

static void sweep_block(Space *space, Block *block) {
  if (UNLIKELY(space->poisons)) poison_dead(block);
  const uint64_t *marks = block_marks(block);
  size_t count = 0;
  for (size_t word = 0; word < BLOCK_MARK_WORDS; word++) count += (size_t)__builtin_popcountll(marks[word]);
  if (!count) {
    space_release_blocks(space, block, blocks_for(block->cell_size));
    return;
  }
  space->old_bytes += (count - block->old_count) * block->cell_size;
  block->old_count = (uint16_t)count;
  block->swept = 0;
  block->fresh = false;
  // The last few gaps in a block cost more to find than they save.
  if (block->state == BLOCK_CELLS && count * block->cell_size <= BLOCK_SIZE * 3 / 4) {
    block->next = space->classes[block->size_class].with_room;
    space->classes[block->size_class].with_room = block;
  }
}

void space_sweep(Space *space, bool full) {
  if (full) {
    memset(space->classes, 0, sizeof(space->classes));
    FOR_EACH_BLOCK(block, space) sweep_block(space, block);
  } else {
    for (size_t index = 0; index < SIZE_CLASS_COUNT; index++) space->classes[index].current = NULL;
    for (Block *block = space->young_blocks, *next; block; block = next) {
      next = block->next;
      sweep_block(space, block);
    }
  }
  space->young_blocks = NULL;
}

void space_for_each_marked(Space *space, void (*visit)(void *data, Cell *cell), void *data) {
  FOR_EACH_BLOCK(block, space) {
    char *start = block_start(block);
    for (size_t offset = 0; offset < BLOCK_SIZE; offset += block->cell_size)
      if (cell_is_marked(start + offset)) visit(data, (Cell *)(start + offset));
  }
}
