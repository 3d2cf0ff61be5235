#include "support/byte_text.h"

#define BASE64_COMMON "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

void base64_encode(const uint8_t *bytes, size_t size, bool url_safe, bool padded, char *text) {
  const char *alphabet = url_safe ? BASE64_COMMON "-_" : BASE64_COMMON "+/";
  for (; size >= 3; size -= 3, bytes += 3, text += 4) {
    uint32_t group = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    for (int digit = 0; digit < 4; digit++) text[digit] = alphabet[group >> (18 - 6 * digit) & 63];
  }
  if (!size) return;
  uint32_t group = (uint32_t)(bytes[0] << 16 | (size > 1 ? bytes[1] << 8 : 0));
  for (size_t digit = 0; digit <= size; digit++) *text++ = alphabet[group >> (18 - 6 * digit) & 63];
  for (; padded && size < 3; size++) *text++ = '=';
}

void hex_encode(const uint8_t *bytes, size_t size, char *text) {
  for (size_t i = 0; i < size; i++) {
    *text++ = "0123456789abcdef"[bytes[i] >> 4];
    *text++ = "0123456789abcdef"[bytes[i] & 15];
  }
}

// The value of a digit of either alphabet, or -1. A table, since branches on random digits mispredict.
static int base64_any_digit(uint16_t unit) {
#define TWO(unit, value) [unit] = (value) + 1, [(unit) + 1] = (value) + 2
#define EIGHT(unit, value) \
  TWO(unit, value), TWO((unit) + 2, (value) + 2), TWO((unit) + 4, (value) + 4), TWO((unit) + 6, (value) + 6)
  static const uint8_t successors[256] = {EIGHT('A', 0),  EIGHT('I', 8),  EIGHT('Q', 16), TWO('Y', 24),
                                          EIGHT('a', 26), EIGHT('i', 34), EIGHT('q', 42), TWO('y', 50),
                                          EIGHT('0', 52), TWO('8', 60),   ['+'] = 63,     ['-'] = 63,
                                          ['/'] = 64,     ['_'] = 64};
#undef EIGHT
#undef TWO
  return unit < 256 ? successors[unit] - 1 : -1;
}

static int base64_digit(uint16_t unit, bool url_safe) {
  int digit = base64_any_digit(unit);
  return digit >= 62 && (unit == '-' || unit == '_') != url_safe ? -1 : digit;
}

size_t base64_decode_leniently(Text text, uint8_t *bytes, size_t room) {
  size_t written = 0;
  uint32_t index = 0, group = 0, bits = 0;
  for (; !text.wide && text.length - index >= 4 && room - written >= 3; index += 4, written += 3) {
    uint32_t whole = 0;
    for (uint32_t i = 0; i < 4; i++)
      whole |= (uint32_t)base64_any_digit(text_at(text, index + i)) << (18 - 6 * i);
    if (whole >> 24) break;
    for (int i = 0; i < 3; i++) bytes[written + i] = (uint8_t)(whole >> (16 - 8 * i));
  }
  for (; index < text.length && written < room && text_at(text, index) != '='; index++) {
    int digit = base64_any_digit(text_at(text, index));
    if (digit < 0) continue;
    group = group << 6 | (uint32_t)digit;
    if ((bits += 6) >= 8) bytes[written++] = (uint8_t)(group >> (bits -= 8));
  }
  return written;
}

static uint32_t skip_space(Text text, uint32_t index) {
  for (; index < text.length; index++) {
    uint16_t unit = text_at(text, index);
    if (unit > ' ' || (unit != ' ' && unit != '\t' && unit != '\n' && unit != '\f' && unit != '\r')) break;
  }
  return index;
}

static Decoded malformed(Decoded result) {
  result.is_malformed = true;
  return result;
}

// Writes the bytes of a group of two to four digits.
static void write_group(Decoded *result, uint8_t *bytes, uint32_t group, uint32_t digits) {
  for (uint32_t bits = 6 * digits; bits >= 8; bits -= 8)
    bytes[result->written++] = (uint8_t)(group >> (bits - 8));
}

Decoded base64_decode(Text text, bool url_safe, LastChunk last_chunk, uint8_t *bytes, size_t room) {
  Decoded result = {};
  if (!room) return result;
  uint32_t index = 0, group = 0, digits = 0;
  while ((index = skip_space(text, index)) < text.length && text_at(text, index) != '=') {
    int digit = base64_digit(text_at(text, index++), url_safe);
    if (digit < 0) return malformed(result);
    if (digits > room - result.written) return result;
    group = group << 6 | (uint32_t)digit;
    if (++digits < 4) continue;
    write_group(&result, bytes, group, digits);
    group = digits = 0;
    result.read = index;
    if (result.written == room) return result;
  }
  uint32_t padding = 0;
  for (; index < text.length; index = skip_space(text, index + 1))
    if (text_at(text, index) != '=' || digits < 2 || digits + ++padding > 4) return malformed(result);
  bool is_partial = digits && digits + padding < 4;
  if (is_partial && last_chunk == LAST_CHUNK_STOP) return result;
  if (is_partial && (last_chunk == LAST_CHUNK_STRICT || padding || digits == 1)) return malformed(result);
  if (last_chunk == LAST_CHUNK_STRICT && group & ((1U << 6 * digits % 8) - 1)) return malformed(result);
  write_group(&result, bytes, group, digits);
  result.read = text.length;
  return result;
}

static int hex_digit(uint16_t unit) {
  bool is_digit = (unit - (unsigned)'0' < 10) | ((unit | 0x20U) - 'a' < 6);
  return ((unit & 15) + 9 * (unit >> 6)) | (is_digit - 1);
}

Decoded hex_decode(Text text, uint8_t *bytes, size_t room) {
  Decoded result = {};
  if (text.length % 2) return malformed(result);
  for (; result.read < text.length && result.written < room; result.read += 2) {
    int high = hex_digit(text_at(text, (uint32_t)result.read)),
        low = hex_digit(text_at(text, (uint32_t)result.read + 1));
    if (high < 0 || low < 0) return malformed(result);
    bytes[result.written++] = (uint8_t)(high << 4 | low);
  }
  return result;
}
