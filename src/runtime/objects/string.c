// Flat strings, slices and comparison.
#include "runtime/objects/error.h"
#include "runtime/objects/string_layout.h"

const CellClass string_class = {}; // The collector traces strings itself.

String *string_throw_too_long(Engine *engine) {
  throw_range_error(engine, "Invalid string length");
  return NULL;
}

bool text_fits_latin1(Text text) {
  if (!text.wide) return true;
  const uint16_t *units = text.units;
  uint16_t all_bits = 0;
  for (uint32_t index = 0; index < text.length; index++) all_bits |= units[index];
  return all_bits <= 0xff;
}

// Most pieces are a few bytes long, and for those a call to memcpy costs more than the copy.
ALWAYS_INLINE void copy_bytes(char *target, const char *source, size_t size) {
  if (size > 16) {
    memcpy(target, source, size);
  } else if (size >= 8) {
    memcpy(target, source, 8);
    memcpy(target + size - 8, source + size - 8, 8);
  } else if (size >= 4) {
    memcpy(target, source, 4);
    memcpy(target + size - 4, source + size - 4, 4);
  } else if (size) {
    target[0] = source[0];
    target[size / 2] = source[size / 2];
    target[size - 1] = source[size - 1];
  }
}

static NEVER_INLINE void convert_units(void *restrict target, Text text) {
  if (text.wide)
    for (size_t index = 0; index < text.length; index++)
      ((uint8_t *)target)[index] = (uint8_t)((const uint16_t *)text.units)[index];
  else
    for (size_t index = 0; index < text.length; index++)
      ((uint16_t *)target)[index] = ((const uint8_t *)text.units)[index];
}

void string_copy_units(void *target, bool wide, Text text) {
  if (LIKELY(wide == text.wide))
    copy_bytes(target, text.units, (size_t)text.length << wide);
  else
    convert_units(target, text);
}

String *string_allocate(Engine *engine, size_t length, bool wide, void **units) {
  if (length > STRING_MAX_LENGTH) return string_throw_too_long(engine);
  String *string = heap_try_allocate(engine, CELL_STRING, sizeof(String) + (length << wide));
  if (string) *units = string_initialize_flat(string, length, wide);
  return string;
}

String *string_copy_narrowest(Engine *engine, Text text) {
  bool wide = !text_fits_latin1(text);
  size_t size = sizeof(String) + ((size_t)text.length << wide);
  String *string = size <= HEAP_LARGEST_INLINE ? heap_allocate(engine, CELL_STRING, size)
                                               : heap_allocate_bounded(engine, CELL_STRING, size);
  string_copy_units(string_initialize_flat(string, text.length, wide), wide, text);
  return string;
}

String *string_from_unit(Engine *engine, uint16_t unit) {
  if (unit > 0xff) return string_copy_narrowest(engine, (Text){&unit, 1, true});
  if (UNLIKELY(!engine->unit_strings[unit]))
    engine->unit_strings[unit] = string_intern_text(engine, (Text){&(uint8_t){(uint8_t)unit}, 1, false});
  return engine->unit_strings[unit];
}

String *string_from_text(Engine *engine, Text text) {
  if (text.length <= 1)
    return text.length ? string_from_unit(engine, text_at(text, 0)) : engine->empty_string;
  if (text.length > STRING_MAX_LENGTH) return string_throw_too_long(engine);
  return string_copy_narrowest(engine, text);
}

String *string_from_ascii(Engine *engine, const char *ascii) {
  return string_from_text(engine, text_from_ascii(ascii));
}

String *string_slice_of(Engine *engine, Cell *owner, Text text) {
  Slice *slice = heap_allocate(engine, CELL_STRING, sizeof(Slice));
  slice->string.cell.flags = STRING_SLICE | (text.wide ? STRING_WIDE : 0);
  slice->string.length = text.length;
  slice->string.units = text.units;
  slice->owner = owner;
  return &slice->string;
}

String *string_slice(Engine *engine, String *string, uint32_t start, uint32_t end) {
  assert(start <= end && end <= string->length);
  if (end - start == string->length) return string;
  Text text = text_slice(string_text(engine, string), start, end);
  // A short copy does not keep a long string alive, and can be interned as it is.
  if (text.length <= STRING_LARGEST_COPY) return string_from_text(engine, text);
  return string_slice_of(engine, string_owner(string), text);
}

bool string_equals(Engine *engine, String *left, String *right) {
  if (left == right) return true;
  if (left->length != right->length || (left->cell.flags & right->cell.flags & STRING_INTERNED)) return false;
  if (left->hash && right->hash && left->hash != right->hash) return false;
  Text left_text = string_text(engine, left);
  Text right_text = string_text(engine, right);
  return text_equals(left_text, right_text);
}
