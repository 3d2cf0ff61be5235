// The properties of \p{...}. Each has a line in `property_names`: a letter for its kind, then its names
// between spaces. A script's extensions follow the script, and have no names of their own.
// Ranges are the gaps between boundaries; a string is its length and indices into `string_alphabet`.
// All of those numbers take seven bits a byte, low bits first.
#include "support/unicode.h"

typedef struct PropertySpans {
  uint16_t ranges;
  uint16_t ranges_end;
  uint16_t strings;
  uint16_t strings_end;
} PropertySpans;

#include "support/generated/unicode_properties.inc"

static bool has_name(const char *line, const char *name, size_t length) {
  for (const char *space = line + 1; space[1]; space = strchr(space + 1, ' '))
    if (strncmp(space + 1, name, length) == 0 && space[1 + length] == ' ') return true;
  return false;
}

static const PropertySpans *find_spans(const char *kinds, const char *name) {
  const char *line = property_names;
  for (size_t i = 0; i < COUNT_OF(property_spans); i++, line = strchr(line, 0) + 1)
    if (strchr(kinds, *line) && has_name(line, name, strlen(name))) return &property_spans[i];
  return NULL;
}

static const PropertySpans *find_expression(const char *expression) {
  const char *equals = strchr(expression, '=');
  if (!equals) return find_spans("GB", expression);
  size_t length = equals - expression;
  if (has_name("G gc General_Category ", expression, length)) return find_spans("G", equals + 1);
  const PropertySpans *script = find_spans("S", equals + 1);
  if (has_name("S sc Script ", expression, length)) return script;
  return script && has_name("X scx Script_Extensions ", expression, length) ? script + 1 : NULL;
}

bool unicode_find_property(const char *expression, UnicodeProperty *property) {
  const PropertySpans *spans = strchr(expression, ' ') ? NULL : find_expression(expression);
  if (!spans) return false;
  *property = (UnicodeProperty){range_bytes + spans->ranges, range_bytes + spans->ranges_end,
                                string_bytes + spans->strings, string_bytes + spans->strings_end};
  return true;
}

static uint32_t read_number(const uint8_t **cursor) {
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    uint8_t byte = *(*cursor)++;
    number |= (uint32_t)(byte & 0x7f) << shift;
    if (byte < 0x80) return number;
  }
}

bool unicode_next_range(UnicodeProperty *property, CodeRange *range) {
  if (property->ranges == property->ranges_end) return false;
  range->first = property->boundary + read_number(&property->ranges);
  property->boundary = range->first + read_number(&property->ranges);
  range->last = property->boundary - 1;
  return true;
}

uint32_t unicode_next_string(UnicodeProperty *property, uint32_t string[UNICODE_MAX_STRING_LENGTH]) {
  if (property->strings == property->strings_end) return 0;
  uint32_t length = read_number(&property->strings);
  for (uint32_t i = 0; i < length; i++) string[i] = string_alphabet[read_number(&property->strings)];
  return length;
}
