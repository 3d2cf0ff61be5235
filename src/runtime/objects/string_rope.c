// Concatenation, and flattening.
//
// A string that is appended to and read by turns is flattened into storage with room to spare, and
// later extended in place, so that the whole loop stays linear. Earlier strings are its prefixes.
#include "runtime/objects/string_layout.h"

enum { SHORTEST_WITH_ROOM = 128, SHORTEST_CHECKED = 1 << 20 };

static Text flat_text(const String *string) {
  return (Text){string->units, string->length, string->cell.flags & STRING_WIDE};
}

String *string_concat(Engine *engine, String *left, String *right) {
  if (!left->length) return right;
  if (!right->length) return left;
  size_t length = (size_t)left->length + right->length;
  bool wide = (left->cell.flags | right->cell.flags) & STRING_WIDE;
  if (length << wide <= STRING_LARGEST_COPY) {
    String *string = heap_allocate(engine, CELL_STRING, sizeof(String) + (length << wide));
    char *units = string_initialize_flat(string, length, wide);
    string_copy_units(units, wide, flat_text(left));
    string_copy_units(units + ((size_t)left->length << wide), wide, flat_text(right));
    return string;
  }
  // Flattening cannot fail, so what would not fit is refused here.
  if (UNLIKELY(length > SHORTEST_CHECKED) &&
      (length > STRING_MAX_LENGTH || length << wide > heap_limit(engine) / 2))
    return string_throw_too_long(engine);
  Rope *rope = heap_allocate(engine, CELL_STRING, sizeof(Rope));
  rope->string.cell.flags = wide ? STRING_WIDE : 0;
  rope->string.length = (uint32_t)length;
  rope->left = left;
  rope->right = right;
  return &rope->string;
}

// Writes a string's units, except those of a first leaf that is `in_place`. Recursing only into the shorter
// half bounds the depth by the logarithm of the length.
static void write_units(char *target, bool wide, const String *string, const char *in_place) {
  while (!string->units) {
    const Rope *rope = (const Rope *)string;
    char *middle = target + ((size_t)rope->left->length << wide);
    if (rope->right->units) {
      string_copy_units(middle, wide, flat_text(rope->right));
      string = rope->left;
    } else if (rope->right->length <= rope->left->length) {
      write_units(middle, wide, rope->right, in_place);
      string = rope->left;
    } else {
      write_units(target, wide, rope->left, in_place);
      target = middle;
      string = rope->right;
    }
  }
  if (target != in_place) string_copy_units(target, wide, flat_text(string));
}

// The first leaf, if it is most of the rope.
static const String *dominant_prefix(const String *rope) {
  const String *prefix = rope;
  while (!prefix->units && prefix->length >= rope->length / 2) prefix = ((const Rope *)prefix)->left;
  return prefix->length >= rope->length / 2 ? prefix : NULL;
}

// The storage whose used part ends with this string, or NULL.
static StringStorage *storage_ended_by(const String *string) {
  StringStorage *storage = (StringStorage *)string_owner(string);
  if (storage->cell.kind != CELL_BYTES) return NULL;
  Text text = flat_text(string);
  return text_slice(text, text.length, text.length).units == storage->bytes + storage->used ? storage : NULL;
}

void string_flatten(Engine *engine, String *rope) {
  bool wide = rope->cell.flags & STRING_WIDE;
  size_t size = (size_t)rope->length << wide;
  const String *prefix = size >= SHORTEST_WITH_ROOM ? dominant_prefix(rope) : NULL;
  StringStorage *storage = prefix && flat_text(prefix).wide == wide ? storage_ended_by(prefix) : NULL;
  char *units;
  if (storage && (size_t)((const char *)prefix->units - storage->bytes) + size <= storage->capacity) {
    units = (char *)prefix->units;
    write_units(units, wide, rope, units);
  } else {
    size_t capacity = storage ? size + size / 2 : size;
    storage = heap_allocate_bounded(engine, CELL_BYTES, sizeof(StringStorage) + capacity);
    storage->capacity = (uint32_t)capacity;
    units = storage->bytes;
    write_units(units, wide, rope, NULL);
  }
  storage->used = (uint32_t)(units + size - storage->bytes);
  rope->units = units;
  rope->cell.flags |= STRING_SLICE;
  ((Slice *)rope)->owner = &storage->cell;
  heap_barrier(engine, rope);
}
