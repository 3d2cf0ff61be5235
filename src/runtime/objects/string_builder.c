// The string builder. Its units are those of a StringStorage, which a long result keeps.
#include "runtime/objects/string_layout.h"

enum { FIRST_CAPACITY = 48, LONGEST_COPIED = 256 };

static Text built_text(const StringBuilder *builder) {
  return (Text){builder->units, builder->length, builder->wide};
}

bool string_builder_reserve(StringBuilder *builder, size_t extra, bool wide) {
  size_t needed = builder->length + extra;
  wide |= builder->wide;
  if (needed <= builder->capacity && wide == builder->wide) return !builder->failed;
  size_t longest = MIN((size_t)STRING_MAX_LENGTH, heap_limit(builder->engine) / 2 >> wide);
  if (builder->failed || needed > longest) {
    builder->failed = true;
    builder->capacity = builder->length;
    return false;
  }
  size_t capacity = needed <= builder->capacity ? builder->capacity : (size_t)builder->capacity * 2;
  capacity = MIN(MAX(MAX(capacity, needed), (size_t)FIRST_CAPACITY), longest);
  StringStorage *storage =
      heap_allocate_bounded(builder->engine, CELL_BYTES, sizeof(StringStorage) + (capacity << wide));
  storage->capacity = (uint32_t)(capacity << wide);
  string_copy_units(storage->bytes, wide, built_text(builder));
  builder->units = storage->bytes;
  builder->capacity = (uint32_t)capacity;
  builder->wide = wide;
  return true;
}

void string_builder_append_unit(StringBuilder *builder, uint16_t unit) {
  if (UNLIKELY(builder->length == builder->capacity || (unit > 0xff && !builder->wide)) &&
      !string_builder_reserve(builder, 1, unit > 0xff))
    return;
  if (builder->wide)
    ((uint16_t *)builder->units)[builder->length++] = unit;
  else
    ((uint8_t *)builder->units)[builder->length++] = (uint8_t)unit;
}

void string_builder_append_code_point(StringBuilder *builder, uint32_t code_point) {
  if (code_point > 0xffff) {
    string_builder_append_unit(builder, (uint16_t)(0xd7c0 + (code_point >> 10)));
    code_point = 0xdc00 | (code_point & 0x3ff);
  }
  string_builder_append_unit(builder, (uint16_t)code_point);
}

void string_builder_append_text(StringBuilder *builder, Text text) {
  if (!text.length) return;
  bool widens = text.wide && !builder->wide && !text_fits_latin1(text);
  if (UNLIKELY(widens || text.length > builder->capacity - builder->length) &&
      !string_builder_reserve(builder, text.length, widens))
    return;
  string_copy_units((char *)builder->units + ((size_t)builder->length << builder->wide), builder->wide, text);
  builder->length += text.length;
}

void string_builder_append_ascii(StringBuilder *builder, const char *ascii) {
  string_builder_append_text(builder, text_from_ascii(ascii));
}

void string_builder_append(StringBuilder *builder, String *string) {
  if (!builder->failed) string_builder_append_text(builder, string_text(builder->engine, string));
}

String *string_builder_finish(StringBuilder *builder) {
  if (builder->failed) return string_throw_too_long(builder->engine);
  if (builder->length <= LONGEST_COPIED || builder->length < builder->capacity / 2)
    return string_from_text(builder->engine, built_text(builder));
  StringStorage *storage = (StringStorage *)builder->units - 1;
  storage->used = builder->length << builder->wide;
  builder->capacity = builder->length; // The spare room now belongs to the string.
  return string_slice_of(builder->engine, &storage->cell, built_text(builder));
}
