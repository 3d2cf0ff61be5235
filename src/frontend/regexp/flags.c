#include "frontend/regexp/regexp.h"

static const char flag_letters[] = "dgimsuvy";

bool regexp_parse_flags(Text text, uint8_t *flags) {
  *flags = 0;
  for (uint32_t i = 0; i < text.length; i++) {
    uint16_t letter = text_at(text, i);
    const char *found = letter < 0x80 ? memchr(flag_letters, letter, REGEXP_FLAG_COUNT) : NULL;
    if (!found) return false;
    uint8_t flag = 1 << (found - flag_letters);
    if (*flags & flag) return false;
    *flags |= flag;
  }
  return (*flags & REGEXP_EITHER_UNICODE) != REGEXP_EITHER_UNICODE;
}

uint32_t regexp_format_flags(uint8_t flags, char text[REGEXP_FLAG_COUNT + 1]) {
  uint32_t length = 0;
  for (int i = 0; i < REGEXP_FLAG_COUNT; i++)
    if (flags & (1 << i)) text[length++] = flag_letters[i];
  text[length] = 0;
  return length;
}
