// Character classes, case and properties from the Unicode Character Database, and UTF-16's surrogates.
#pragma once

#include "support/text.h"

enum { UNICODE_LAST = 0x10ffff, UNICODE_MAX_CASE_LENGTH = 3, UNICODE_MAX_STRING_LENGTH = 16 };

static inline bool unicode_is_surrogate(uint32_t unit) {
  return unit >> 11 == 0xd800 >> 11;
}
static inline bool unicode_is_lead(uint32_t unit) {
  return unit >> 10 == 0xd800 >> 10;
}
static inline bool unicode_is_trail(uint32_t unit) {
  return unit >> 10 == 0xdc00 >> 10;
}
static inline uint16_t unicode_lead_of(uint32_t code_point) {
  return 0xd7c0 + (code_point >> 10);
}
static inline uint16_t unicode_trail_of(uint32_t code_point) {
  return 0xdc00 | (code_point & 0x3ff);
}
static inline uint32_t unicode_join(uint32_t lead, uint32_t trail) {
  return ((lead - 0xd7c0) << 10) | (trail & 0x3ff);
}

// Reads the code point at `*index` and steps over it. A lone surrogate stands for itself.
static inline uint32_t text_next_code_point(Text text, uint32_t *index) {
  uint32_t unit = text_at(text, (*index)++);
  if (unicode_is_lead(unit) && *index < text.length && unicode_is_trail(text_at(text, *index)))
    return unicode_join(unit, text_at(text, (*index)++));
  return unit;
}

// Steps back over the code point that ends at `*index`.
static inline uint32_t text_previous_code_point(Text text, uint32_t *index) {
  uint32_t unit = text_at(text, --*index);
  if (unicode_is_trail(unit) && *index > 0 && unicode_is_lead(text_at(text, *index - 1)))
    return unicode_join(text_at(text, --*index), unit);
  return unit;
}

static inline bool unit_is_one_of(uint32_t unit, const char *ascii) {
  return unit - 1 < 0x7f && strchr(ascii, (int)unit);
}

static inline bool unicode_is_line_terminator(uint32_t code_point) {
  return code_point == '\n' || code_point == '\r' || (code_point | 1) == 0x2029;
}

// With `$` and `_`, and in the second also ZWNJ and ZWJ.
bool unicode_is_identifier_start(uint32_t code_point);
bool unicode_is_identifier_part(uint32_t code_point);
// ECMAScript's WhiteSpace or LineTerminator.
bool unicode_is_space(uint32_t code_point);
Text text_trim_start(Text text);
Text text_trim_end(Text text);

// Case.

bool unicode_is_cased(uint32_t code_point);
bool unicode_is_case_ignorable(uint32_t code_point);
// The full mappings that need no context. They return how many code points they wrote.
uint32_t unicode_to_lower(uint32_t code_point, uint32_t result[UNICODE_MAX_CASE_LENGTH]);
uint32_t unicode_to_upper(uint32_t code_point, uint32_t result[UNICODE_MAX_CASE_LENGTH]);

// The code points from `first` to `first + extent`, or every other one of them, map to themselves plus
// `delta`.
typedef struct UnicodeCaseRun {
  uint32_t first : 21;
  uint32_t extent : 10;
  uint32_t alternating : 1;
  int32_t delta;
} UnicodeCaseRun;

// Canonicalize of regular expressions: simple case folding, or else the older rule based on upper case.
uint32_t unicode_canonicalize(uint32_t code_point, bool fold);
// The same mapping as ascending runs.
const UnicodeCaseRun *unicode_canonical_runs(bool fold, uint32_t *count);

// Properties.

typedef struct CodeRange {
  uint32_t first;
  uint32_t last;
} CodeRange;

// A cursor over the members of a property.
typedef struct UnicodeProperty {
  const uint8_t *ranges;
  const uint8_t *ranges_end;
  const uint8_t *strings;
  const uint8_t *strings_end;
  uint32_t boundary;
} UnicodeProperty;

// Looks up what stands between the braces of \p{...}, such as "Lu" or "Script=Greek".
bool unicode_find_property(const char *expression, UnicodeProperty *property);
// In ascending order. False at the end.
bool unicode_next_range(UnicodeProperty *property, CodeRange *range);
// The members of two or more code points. Returns the length, which is 0 at the end.
uint32_t unicode_next_string(UnicodeProperty *property, uint32_t string[UNICODE_MAX_STRING_LENGTH]);
