#include "frontend/regexp/compiler.h"

uint32_t regexp_add_data(RegexpCompiler *compiler, const void *data, uint32_t size) {
  Buffer *buffer = &compiler->data;
  uint64_t hash = hash_bytes(data, size, 0);
  uint64_t end = map_get(&compiler->data_by_hash, hash);
  if (end >= size && end && memcmp(buffer->data + end - size, data, size) == 0) return (uint32_t)(end - size);
  while (buffer->size % alignof(RegexpSet)) buffer_append_byte(buffer, 0);
  buffer_append(buffer, data, size);
  map_put(&compiler->data_by_hash, hash, buffer->size);
  return (uint32_t)(buffer->size - size);
}

uint32_t regexp_add_set(RegexpCompiler *compiler, CharSet members) {
  Arena saved = compiler->arena;
  RegexpSet *set = arena_allocate(&compiler->arena, sizeof(RegexpSet) + members.count * sizeof(CodeRange));
  uint32_t last = compiler->unicode ? UNICODE_LAST : 0xffff;
  VECTOR_FOR_EACH (range, &members) {
    if (range->first <= 0xff)
      memset(set->latin1 + range->first, true, MIN(range->last, 0xff) - range->first + 1);
    if (range->last > 0xff && range->first <= last)
      set->ranges[set->range_count++] = (CodeRange){MAX(range->first, 0x100), MIN(range->last, last)};
  }
  for (int row = 0; row < 16; row++)
    for (int column = 0; column < 16; column++)
      set->columns[row / 8][column] |= set->latin1[row * 16 + column] << row % 8;
  if (set->range_count)
    set->wide =
        set->ranges[0].first == 0x100 && set->ranges[0].last == last ? REGEXP_COVERS_ALL : REGEXP_COVERS_SOME;
  set->reads_pairs = compiler->unicode && (char_set_overlaps(members, 0xd800, 0xdfff) ||
                                           char_set_overlaps(members, 0x10000, last));
  uint32_t offset = regexp_add_data(compiler, set, sizeof(RegexpSet) + set->range_count * sizeof(CodeRange));
  arena_rewind(&compiler->arena, saved);
  return offset;
}
