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

// The first granule from `granule` on whose bit is set, or BLOCK_GRANULES.
ALWAYS_INLINE size_t next_bit(const uint64_t *words, size_t granule) {
  size_t word = granule / 64;
  if (word == BLOCK_MARK_WORDS) return BLOCK_GRANULES;
  uint64_t bits = words[word] & (UINT64_MAX << (granule % 64));
  while (!bits) {
    if (++word == BLOCK_MARK_WORDS) return BLOCK_GRANULES;
    bits = words[word];
  }
  return word * 64 + (size_t)__builtin_ctzll(bits);
}

static size_t block_capacity(const Block *block) {
  return (uint64_t)BLOCK_SIZE * block->reciprocal >> 32;
}

// Sets a bit for each granule at which a free cell starts.
static void find_free_cells(const Block *block, uint64_t *free_cells) {
  size_t step = block->cell_size / HEAP_GRANULE, end = block_capacity(block) * step;
  uint64_t pattern = 1;
  for (size_t covered = step; covered < 64; covered *= 2) pattern |= pattern << covered;
  size_t phase = 0, advance = step - 64 % step;
  for (size_t word = 0; word < BLOCK_MARK_WORDS; word++) {
    uint64_t starts = phase < 64 ? pattern << phase : 0;
    if (end < word * 64 + 64) starts &= end > word * 64 ? (UINT64_C(1) << end % 64) - 1 : 0;
    free_cells[word] = starts & ~block_marks(block)[word];
    phase += advance;
    if (phase >= step) phase -= step;
  }
}

// Gaps between old cells are mostly short, and their lengths cannot be guessed, so this has few branches.
ALWAYS_INLINE void clear_gap(char *start, size_t size) {
  enum { PIECE = 32, PIECES = 8 };
  if (size - PIECE > (size_t)(PIECES - 1) * PIECE) {
    memset(start, 0, size);
    return;
  }
  for (size_t piece = 0; piece < PIECES; piece++) memset(start + MIN(piece * PIECE, size - PIECE), 0, PIECE);
}

ALWAYS_INLINE bool block_next_run(const SizeClass *class, bool single, FreeRun *run) {
  Block *block = class->current;
  size_t first = next_bit(class->free_cells, block->swept / HEAP_GRANULE) * HEAP_GRANULE;
  if (first == BLOCK_SIZE) return false;
  size_t end =
      block->old_count ? next_bit(block_marks(block), first / HEAP_GRANULE) * HEAP_GRANULE : BLOCK_SIZE;
  end = single ? first + block->cell_size : MIN(end, block_capacity(block) * block->cell_size);
  char *start = block_start(block);
  block->swept = (uint16_t)end;
  *run = (FreeRun){start + first, start + end};
  if (!block->fresh) clear_gap(start + first, end - first);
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

static NEVER_INLINE bool advance_to_next_block(Space *space, size_t size_class) {
  SizeClass *class = &space->classes[size_class];
  class->current = next_block(space, size_class);
  if (class->current) find_free_cells(class->current, class->free_cells);
  return class->current;
}

bool space_next_run(Space *space, size_t size_class, bool single, FreeRun *run) {
  const SizeClass *class = &space->classes[size_class];
  while (!class->current || !block_next_run(class, single, run))
    if (!advance_to_next_block(space, size_class)) return false;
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

// Each gap costs a slow path, so a block that is nearly full, or whose room is in crumbs, is left as it is.
static bool is_worth_reusing(const Block *block) {
  enum { SHORTEST_AVERAGE_GAP = 160 };
  size_t room = BLOCK_SIZE - block->old_count * block->cell_size;
  if (room < BLOCK_SIZE / 4) return false;
  if (room > BLOCK_SIZE * 3 / 4 || block->cell_size >= SHORTEST_AVERAGE_GAP) return true;
  const uint64_t *marks = block_marks(block);
  size_t gaps = 0;
  for (size_t word = 0; word < BLOCK_MARK_WORDS; word++)
    gaps += (size_t)__builtin_popcountll((marks[word] << block->cell_size / HEAP_GRANULE) & ~marks[word]);
  return room >= gaps * SHORTEST_AVERAGE_GAP;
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
  if (block->state == BLOCK_CELLS && is_worth_reusing(block)) {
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
