#include "support/byte_text.h"

#define BASE64_COMMON "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

void base64_encode(const uint8_t *bytes, size_t size, bool url_safe, bool padded, char *text) {
  const char *alphabet = url_safe ? BASE64_COMMON "-_" : BASE64_COMMON "+/";
  for (size_t i = 0; i < size; i += 3) {
    size_t count = MIN(size - i, 3);
    uint32_t group =
        (uint32_t)(bytes[i] << 16 | (count > 1 ? bytes[i + 1] << 8 : 0) | (count > 2 ? bytes[i + 2] : 0));
    for (size_t digit = 0; digit <= count; digit++) *text++ = alphabet[group >> (18 - 6 * digit) & 63];
    for (; padded && count < 3; count++) *text++ = '=';
  }
}

void hex_encode(const uint8_t *bytes, size_t size, char *text) {
  for (size_t i = 0; i < size; i++) {
    *text++ = "0123456789abcdef"[bytes[i] >> 4];
    *text++ = "0123456789abcdef"[bytes[i] & 15];
  }
}

static int base64_digit(uint16_t unit, bool url_safe) {
  if (unit >= 'A' && unit <= 'Z') return unit - 'A';
  if (unit >= 'a' && unit <= 'z') return unit - 'a' + 26;
  if (unit >= '0' && unit <= '9') return unit - '0' + 52;
  return unit == (url_safe ? '-' : '+') ? 62 : unit == (url_safe ? '_' : '/') ? 63 : -1;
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
  if (unit >= '0' && unit <= '9') return unit - '0';
  return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'f' ? (unit | 0x20) - 'a' + 10 : -1;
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
