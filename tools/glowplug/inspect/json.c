#include "json.h"

#include "feedback/storage/names.h"
#include "support/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static void start_value(Buffer *json, const char *name) {
  // A value follows another unless a bracket has just been opened, or an HTML tag closed.
  if (json->size && !strchr("{[>", json->data[json->size - 1])) buffer_append_byte(json, ',');
  if (name) buffer_format(json, "\"%s\":", name);
}

void json_open(Buffer *json, const char *name, char bracket) {
  start_value(json, name);
  buffer_append_byte(json, (uint8_t)bracket);
}

void json_close(Buffer *json, char bracket) {
  buffer_append_byte(json, (uint8_t)bracket);
}

void json_string(Buffer *json, const char *name, const char *value) {
  start_value(json, name);
  buffer_append_string(json, value ? "\"" : "null");
  if (!value) return;
  const char *end = value + strlen(value), *valid = value;
  for (const char *next = value; next < end; next++) {
    if (next >= valid) valid = next + printable_length(next, (size_t)(end - next));
    if (next >= valid || *next == '<')
      buffer_format(json, "\\u%04x", *next & 0x80 ? 0xfffd : *next);
    else if (*next == '"' || *next == '\\')
      buffer_format(json, "\\%c", *next);
    else
      buffer_append_byte(json, (uint8_t)*next);
  }
  buffer_append_byte(json, '"');
}

void json_integer(Buffer *json, const char *name, uint64_t value) {
  start_value(json, name);
  buffer_format(json, "%" PRIu64, value);
}

void json_real(Buffer *json, const char *name, double value) {
  char text[NUMBER_TEXT_CAPACITY];
  start_value(json, name);
  size_t size = number_format(isfinite(value) ? value : DBL_MAX, text);
  buffer_append(json, text, size);
  if (!memchr(text, '.', size) && !memchr(text, 'e', size)) buffer_append_string(json, ".0");
}

void json_boolean(Buffer *json, const char *name, bool value) {
  start_value(json, name);
  buffer_append_string(json, value ? "true" : "false");
}
