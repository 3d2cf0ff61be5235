#include "runtime/host/encoding.h"

#include "runtime/objects/string_layout.h"
#include "support/byte_text.h"
#include "support/unicode.h"

// Each encoding's own name comes first, at its number.
static const struct {
  char name[10];
  Encoding encoding;
} names[] = {
    {"utf8", ENCODING_UTF8},           {"latin1", ENCODING_LATIN1},    {"ascii", ENCODING_ASCII},
    {"utf16le", ENCODING_UTF16LE},     {"hex", ENCODING_HEX},          {"base64", ENCODING_BASE64},
    {"base64url", ENCODING_BASE64URL}, {"utf-8", ENCODING_UTF8},       {"binary", ENCODING_LATIN1},
    {"ucs2", ENCODING_UTF16LE},        {"utf-16le", ENCODING_UTF16LE}, {"ucs-2", ENCODING_UTF16LE},
};

Encoding encoding_find(Text name) {
  char lower[sizeof(names[0].name)] = {};
  if (name.length >= sizeof(lower)) return ENCODING_UNKNOWN;
  for (uint32_t i = 0; i < name.length; i++) {
    uint16_t unit = text_at(name, i);
    if (!unit || unit > 'z') return ENCODING_UNKNOWN;
    lower[i] = (char)(unit >= 'A' && unit <= 'Z' ? unit | 0x20 : unit);
  }
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (!memcmp(lower, names[i].name, sizeof(lower))) return names[i].encoding;
  return ENCODING_UNKNOWN;
}

const char *encoding_name(Encoding encoding) {
  return names[encoding].name;
}

String *encoding_decode(Engine *engine, Encoding encoding, const uint8_t *bytes, size_t size) {
  if (size <= (encoding == ENCODING_UTF16LE)) return string_from_ascii(engine, "");
  if (encoding == ENCODING_UTF8) return string_from_utf8(engine, (const char *)bytes, size);
  bool is_url = encoding == ENCODING_BASE64URL;
  size_t length = encoding == ENCODING_UTF16LE  ? size / 2
                  : encoding == ENCODING_HEX    ? size * 2
                  : encoding >= ENCODING_BASE64 ? base64_length(size, !is_url)
                                                : size;
  void *units;
  String *string = string_allocate(engine, length, encoding == ENCODING_UTF16LE, &units);
  if (!string) return NULL;
  switch (encoding) {
  case ENCODING_LATIN1: memcpy(units, bytes, size); break;
  case ENCODING_UTF16LE: memcpy(units, bytes, length * 2); break;
  case ENCODING_HEX: hex_encode(bytes, size, units); break;
  case ENCODING_ASCII:
    for (size_t i = 0; i < size; i++) ((uint8_t *)units)[i] = bytes[i] & 0x7f;
    break;
  default: base64_encode(bytes, size, is_url, !is_url, units);
  }
  return string;
}

static size_t measure_utf8(Text text) {
  size_t size = text.length;
  if (!text.wide) {
    for (uint32_t i = 0; i < text.length; i++) size += ((const uint8_t *)text.units)[i] >> 7;
    return size;
  }
  const uint16_t *units = text.units;
  for (uint32_t i = 0; i < text.length; i++) size += (units[i] >= 0x80) + (units[i] >= 0x800);
  for (uint32_t i = 1; i < text.length; i++)
    size -= ((size_t)unicode_is_lead(units[i - 1]) & unicode_is_trail(units[i])) * 2;
  return size;
}

size_t encoding_measure(Encoding encoding, Text text) {
  size_t length = text.length;
  switch (encoding) {
  case ENCODING_LATIN1:
  case ENCODING_ASCII: return length;
  case ENCODING_UTF16LE: return length * 2;
  case ENCODING_HEX: return length / 2;
  case ENCODING_BASE64:
  case ENCODING_BASE64URL:
    for (int i = 0; i < 2 && length && text_at(text, (uint32_t)length - 1) == '='; i++) length--;
    return length * 3 / 4;
  default: return measure_utf8(text);
  }
}

static size_t write_utf8(Text text, uint8_t *bytes, size_t room) {
  Text fitting = text_slice(text, 0, (uint32_t)MIN(room, text.length));
  if (!text.wide && measure_utf8(fitting) == fitting.length) {
    memcpy(bytes, text.units, fitting.length);
    return fitting.length;
  }
  size_t size = 0;
  for (uint32_t index = 0; index < text.length && size < room;) {
    uint32_t code_point = text_next_code_point(text, &index);
    if (code_point < 0x80) {
      bytes[size++] = (uint8_t)code_point;
      continue;
    }
    if (unicode_is_surrogate(code_point)) code_point = 0xfffd;
    size_t trailing = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
    if (trailing >= room - size) break;
    bytes[size++] = (uint8_t)(0xff80 >> trailing | code_point >> 6 * trailing);
    while (trailing--) bytes[size++] = 0x80 | (code_point >> 6 * trailing & 0x3f);
  }
  return size;
}

size_t encoding_write(Encoding encoding, Text text, uint8_t *bytes, size_t room) {
  if (!room) return 0;
  switch (encoding) {
  case ENCODING_LATIN1:
  case ENCODING_ASCII:
    room = MIN(room, text.length);
    if (!text.wide) memcpy(bytes, text.units, room);
    for (size_t i = 0; text.wide && i < room; i++) bytes[i] = (uint8_t)((const uint16_t *)text.units)[i];
    return room;
  case ENCODING_UTF16LE:
    room = MIN(room / 2, text.length);
    for (size_t i = 0; i < room; i++) memcpy(bytes + 2 * i, &(uint16_t){text_at(text, (uint32_t)i)}, 2);
    return 2 * room;
  case ENCODING_HEX: return hex_decode(text_slice(text, 0, text.length & ~1U), bytes, room).written;
  case ENCODING_BASE64:
  case ENCODING_BASE64URL: return base64_decode_leniently(text, bytes, room);
  default: return write_utf8(text, bytes, room);
  }
}
