#include "frontend/diagnostic.h"

#include "frontend/lexer/lexer.h"

// How many bytes of a long line are shown on each side of the fault.
enum { EXCERPT_REACH = 160 };

static bool is_continuation(uint8_t byte) {
  return (byte & 0xc0) == 0x80;
}

static bool is_line_end(const uint8_t *cursor) {
  return *cursor == '\n' || *cursor == '\r' || lexer_at_wide_newline(cursor);
}

static const uint8_t *start_of_excerpt(const uint8_t *source, const uint8_t *fault) {
  const uint8_t *start = fault;
  while (start > source && fault - start < EXCERPT_REACH && !is_line_end(start - 1)) start--;
  while (start < fault && is_continuation(*start)) start++;
  return start == source && fault - start >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0 ? start + 3 : start;
}

static void append_excerpt(Buffer *buffer, const Script *script, const ParseFailure *failure) {
  const uint8_t *source = (const uint8_t *)script->source;
  const uint8_t *fault = source + MIN(failure->start, script->source_size);
  const uint8_t *start = start_of_excerpt(source, fault);
  const uint8_t *end = fault;
  while (end < source + script->source_size && !is_line_end(end) &&
         (end - fault < EXCERPT_REACH || is_continuation(*end)))
    end++;
  // A control character would act on the terminal that shows it.
  for (const uint8_t *cursor = start; cursor < end; cursor++)
    buffer_append_byte(buffer, (*cursor < ' ' && *cursor != '\t') || *cursor == 0x7f ? '?' : *cursor);
  buffer_append_byte(buffer, '\n');
  for (const uint8_t *cursor = start; cursor < fault; cursor++)
    if (!is_continuation(*cursor)) buffer_append_byte(buffer, *cursor == '\t' ? '\t' : ' ');
  buffer_append_byte(buffer, '^');
  for (const uint8_t *cursor = fault + 1; cursor < MIN(end, source + failure->end); cursor++)
    if (!is_continuation(*cursor)) buffer_append_byte(buffer, '^');
  buffer_append_byte(buffer, '\n');
}

void diagnostic_describe(Diagnostic *diagnostic, Script *script, const ParseFailure *failure) {
  SourceLocation location = script_locate(script, failure->start);
  Buffer excerpt = {};
  buffer_format(&excerpt, "%s:%u:%u\n", script->path, location.line, location.column);
  append_excerpt(&excerpt, script, failure);
  *diagnostic =
      (Diagnostic){failure->kind, location, memory_copy_string(failure->message), buffer_string(&excerpt)};
}

void diagnostic_free(Diagnostic *diagnostic) {
  free(diagnostic->message);
  free(diagnostic->excerpt);
  *diagnostic = (Diagnostic){};
}
