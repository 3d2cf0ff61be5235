#include "source.h"

#include "../inspect/json.h"

enum { SHORT_ROW = 50, LONG_ROW = 160, MAX_INDENT = 80, MAX_UNFOLDED = 400 };

static bool ends_line(char byte) {
  return byte == '\n' || byte == '\r';
}

static uint32_t row_end(const char *source, uint32_t start, uint32_t limit) {
  uint32_t end = start, pause = 0;
  for (; end < limit && !ends_line(source[end]); end++) {
    if (end - start >= LONG_ROW && (source[end] & 0xc0) != 0x80) return pause ?: end;
    if (!pause && end - start >= SHORT_ROW && strchr(";{},", source[end])) pause = end + 1;
  }
  return end;
}

// Gives where the next row starts.
static uint32_t add_row(Inspector *inspector, Buffer *json, Script *script, uint32_t start, uint32_t end,
                        const char *suffix) {
  buffer_append(inspector_text(inspector), script->source + start, end - start);
  buffer_append_string(&inspector->text, suffix);
  json_open(json, NULL, '[');
  json_integer(json, NULL, start);
  json_integer(json, NULL, script_locate(script, start).line);
  json_string(json, NULL, inspector_take_text(inspector));
  json_close(json, ']');
  end += end < script->source_size && script->source[end] == '\r';
  return end + (end < script->source_size && script->source[end] == '\n');
}

static uint32_t with_indentation(const char *source, uint32_t start) {
  uint32_t first = start;
  while (first && start - first < MAX_INDENT && !ends_line(source[first - 1])) first--;
  return start - first < MAX_INDENT ? first : start;
}

void source_json(Inspector *inspector, Buffer *json, const BytecodeFunction *function) {
  Script *script = function->script;
  uint32_t cursor = function->index ? with_indentation(script->source, function->source_start) : 0;
  uint32_t limit = function->index ? function->source_end : script->source_size, next = function->index + 1;
  json_open(json, "source", '[');
  while (cursor < limit) {
    uint32_t start = cursor, end = row_end(script->source, start, limit);
    const BytecodeFunction *folded = NULL;
    for (; !folded && next < script->function_count && script_function(script, next)->source_start < end;
         next++) {
      const BytecodeFunction *inner = script_function(script, next);
      if (inner->source_start >= start && inner->source_end <= limit &&
          inner->source_end > end + MAX_UNFOLDED)
        folded = inner;
    }
    cursor = add_row(inspector, json, script, start, end, folded ? " \u2026" : "");
    if (folded) cursor = with_indentation(script->source, folded->source_end - 1);
  }
  json_close(json, ']');
}
