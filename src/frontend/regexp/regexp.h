// The syntax of regular expressions and of their flags.
#pragma once

#include "support/text.h"

// In the order of their letters, "dgimsuvy".
typedef enum RegexpFlag : uint8_t {
  REGEXP_HAS_INDICES = 1 << 0,
  REGEXP_GLOBAL = 1 << 1,
  REGEXP_IGNORE_CASE = 1 << 2,
  REGEXP_MULTILINE = 1 << 3,
  REGEXP_DOT_ALL = 1 << 4,
  REGEXP_UNICODE = 1 << 5,
  REGEXP_UNICODE_SETS = 1 << 6,
  REGEXP_STICKY = 1 << 7,
} RegexpFlag;

enum { REGEXP_FLAG_COUNT = 8, REGEXP_EITHER_UNICODE = REGEXP_UNICODE | REGEXP_UNICODE_SETS };

// False for an unknown or repeated letter, and for `u` with `v`.
bool regexp_parse_flags(Text text, uint8_t *flags);
// The letters in their canonical order, with a terminating zero. Returns how many there are.
uint32_t regexp_format_flags(uint8_t flags, char text[REGEXP_FLAG_COUNT + 1]);

// NULL, or a static string such as "Nothing to repeat", which Node shows after
// "Invalid regular expression: /PATTERN/FLAGS: ".
const char *regexp_pattern_error(Text pattern, uint8_t flags);
// Checks a literal. `error` is as above, or the whole message "Invalid regular expression flags".
bool regexp_check_syntax(Text pattern, Text flags, const char **error);
