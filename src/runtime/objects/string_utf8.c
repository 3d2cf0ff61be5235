// Strings from and to UTF-8.
#include "runtime/objects/string_layout.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

static size_t ascii_prefix(const uint8_t *bytes, size_t size) {
  size_t length = 0;
  for (uint64_t words[2]; length + sizeof(words) <= size; length += sizeof(words)) {
    memcpy(words, bytes + length, sizeof(words));
    if ((words[0] | words[1]) & UINT64_C(0x8080808080808080)) break;
  }
  while (length < size && bytes[length] < 0x80) length++;
  return length;
}

// One sequence that does not begin with ASCII. As the Encoding Standard says, each longest start of a
// valid sequence is replaced once.
static uint32_t decode_sequence(const uint8_t **cursor, const uint8_t *end, bool surrogates) {
  uint8_t lead = *(*cursor)++;
  if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT_CHARACTER;
  int trailing = 1 + (lead >= 0xe0) + (lead >= 0xf0);
  uint8_t lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  uint8_t highest = lead == 0xf4 ? 0x8f : lead == 0xed && !surrogates ? 0x9f : 0xbf;
  uint32_t code_point = lead & (0x3f >> trailing);
  for (; trailing; trailing--, lowest = 0x80, highest = 0xbf) {
    if (*cursor == end || **cursor < lowest || **cursor > highest) return REPLACEMENT_CHARACTER;
    code_point = code_point << 6 | (*(*cursor)++ & 0x3f);
  }
  return code_point;
}

static String *decode(Engine *engine, const uint8_t *bytes, size_t size, bool surrogates) {
  if (size > (size_t)STRING_MAX_LENGTH * 3) return string_throw_too_long(engine);
  size_t plain = ascii_prefix(bytes, size);
  if (plain == size) return string_from_text(engine, (Text){bytes, (uint32_t)size, false});
  const uint8_t *end = bytes + size;
  StringBuilder builder = {engine};
  string_builder_reserve(&builder, MIN(size, (size_t)STRING_MAX_LENGTH), bytes[plain] > 0xc3);
  for (;; plain = ascii_prefix(bytes, (size_t)(end - bytes))) {
    string_builder_append_text(&builder, (Text){bytes, (uint32_t)plain, false});
    bytes += plain;
    if (bytes == end) return string_builder_finish(&builder);
    while (bytes < end && *bytes >= 0x80)
      string_builder_append_code_point(&builder, decode_sequence(&bytes, end, surrogates));
  }
}

String *string_from_utf8(Engine *engine, const char *bytes, size_t size) {
  return decode(engine, (const uint8_t *)bytes, size, false);
}

String *string_from_wtf8(Engine *engine, const char *bytes, size_t size) {
  return decode(engine, (const uint8_t *)bytes, size, true);
}

static uint32_t append_ascii_run(Buffer *buffer, Text text, uint32_t start) {
  uint32_t end = start;
  if (text.wide)
    while (end < text.length && text_at(text, end) < 0x80) end++;
  else
    end += (uint32_t)ascii_prefix((const uint8_t *)text.units + start, text.length - start);
  string_copy_units(buffer_reserve(buffer, end - start), false, text_slice(text, start, end));
  buffer->size += end - start;
  return end;
}

void string_append_utf8(Engine *engine, Buffer *buffer, String *string) {
  Text text = string_text(engine, string);
  for (uint32_t index = 0; (index = append_ascii_run(buffer, text, index)) < text.length;) {
    uint32_t unit = text_at(text, index++);
    if ((unit & 0xfc00) == 0xd800 && index < text.length && (text_at(text, index) & 0xfc00) == 0xdc00)
      unit = 0x10000 + ((unit & 0x3ff) << 10) + (text_at(text, index++) & 0x3ff);
    buffer_append_code_point(buffer, unit >> 11 == 0xd800 >> 11 ? REPLACEMENT_CHARACTER : unit);
  }
}
