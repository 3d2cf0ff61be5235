// Node's character encodings: text to bytes and back.
#pragma once

#include "runtime/objects/string.h"

typedef enum Encoding : uint8_t {
  ENCODING_UTF8,
  ENCODING_LATIN1,
  ENCODING_ASCII,
  ENCODING_UTF16LE,
  ENCODING_HEX,
  ENCODING_BASE64,
  ENCODING_BASE64URL,
  ENCODING_UNKNOWN,
} Encoding;

// Ignores case, and knows the aliases.
Encoding encoding_find(Text name);
const char *encoding_name(Encoding encoding);
String *encoding_decode(Engine *engine, Encoding encoding, const uint8_t *bytes, size_t size);
// Exact, but for hexadecimal and base64 text with other characters in it, which takes less.
size_t encoding_measure(Encoding encoding, Text text);
// Writes whole characters, in at most `room` bytes. Gives how many bytes.
size_t encoding_write(Encoding encoding, Text text, uint8_t *bytes, size_t room);
