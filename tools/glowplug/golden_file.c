#include "golden_file.h"

#include "support/options.h"

#include <yaml.h>

static const char header_keys[] = "wrap|execute|top level|module|test function name|pool type|do expressions";
enum { KEY_WRAP, KEY_EXECUTE, KEY_TOP_LEVEL, KEY_MODULE, KEY_FUNCTION_NAME };

bool golden_fail(GoldenFile *file, size_t line, const char *message) {
  file->error = arena_format(&file->arena, "%s", message);
  file->error_line = (uint32_t)line;
  return false;
}

Lines lines_take(Lines *lines) {
  const char *newline = memchr(lines->start, '\n', (size_t)(lines->end - lines->start));
  Lines line = {lines->start, newline ? newline + 1 : lines->end, lines->number++};
  lines->start = line.end;
  return line;
}

// Compares the first line, less spaces at its end.
static bool starts_with_line(Lines lines, const char *text) {
  size_t length = strlen(text);
  return strncmp(lines.start, text, length) == 0 &&
         lines.start[length + strspn(lines.start + length, " \t")] == '\n';
}

static bool is_at_section_end(Lines lines) {
  return lines.start == lines.end || starts_with_line(lines, "---");
}

static bool read_setting(GoldenFile *file, const char *key, const char *value, size_t line) {
  bool *flags[] = {&file->wrap, &file->execute, &file->top_level, &file->module};
  Buffer error = {};
  uint32_t setting;
  uint32_t answer = 0;
  bool is_valid = options_choose("a header key", key, header_keys, &setting, &error) &&
                  (setting > KEY_MODULE || options_choose(key, value, "no|yes|false|true", &answer, &error));
  if (!is_valid)
    golden_fail(file, line, buffer_string(&error));
  else if (setting <= KEY_MODULE)
    *flags[setting] = answer % 2;
  else if (setting == KEY_FUNCTION_NAME)
    file->function_name = arena_format(&file->arena, "%s", value);
  buffer_free(&error);
  return is_valid;
}

static bool read_settings(GoldenFile *file, yaml_document_t *document) {
  const yaml_node_t *root = yaml_document_get_root_node(document);
  if (!root || (root->type == YAML_SCALAR_NODE && !root->data.scalar.length)) return true;
  if (root->type != YAML_MAPPING_NODE)
    return golden_fail(file, root->start_mark.line + 1, "expected 'key: value'");
  for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start; pair < root->data.mapping.pairs.top;
       pair++) {
    const yaml_node_t *key = yaml_document_get_node(document, pair->key);
    const yaml_node_t *value = yaml_document_get_node(document, pair->value);
    size_t line = key->start_mark.line + 1;
    if (key->type != YAML_SCALAR_NODE || value->type != YAML_SCALAR_NODE)
      return golden_fail(file, line, "expected 'key: value'");
    if (!read_setting(file, (const char *)key->data.scalar.value, (const char *)value->data.scalar.value,
                      line))
      return false;
  }
  return true;
}

static bool read_header(GoldenFile *file, Lines *rest) {
  file->header = *rest;
  while (rest->start < rest->end && (*rest->start == '#' || starts_with_line(*rest, ""))) lines_take(rest);
  if (!starts_with_line(*rest, "---")) return golden_fail(file, rest->number, "expected '---' and a header");
  for (lines_take(rest); !is_at_section_end(*rest); lines_take(rest))
    if (starts_with_line(*rest, "snippet: \""))
      return golden_fail(file, rest->number, "expected a header and '---' first");
  file->header.end = rest->start;
  yaml_parser_t parser;
  yaml_document_t document;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const uint8_t *)file->header.start,
                               (size_t)(rest->start - file->header.start));
  bool is_valid = yaml_parser_load(&parser, &document);
  if (is_valid) {
    is_valid = read_settings(file, &document);
    yaml_document_delete(&document);
  } else {
    golden_fail(file, parser.problem_mark.line + 1,
                parser.problem ? parser.problem : "the header is not YAML");
  }
  yaml_parser_delete(&parser);
  return is_valid;
}

// V8 escapes only backslashes and quotes, and leaves any other backslash to JavaScript.
static char *unescape(GoldenFile *file, Lines lines) {
  char *source = arena_allocate(&file->arena, (size_t)(lines.end - lines.start) + 1);
  for (char *output = source; lines.start < lines.end;) {
    Lines line = lines_take(&lines);
    size_t indent = strspn(line.start, " ");
    for (const char *cursor = line.start + MIN(indent, 2); cursor < line.end; cursor++) {
      if (cursor[0] == '\\' && (cursor[1] == '\\' || cursor[1] == '"')) cursor++;
      *output++ = *cursor;
    }
  }
  return source;
}

static bool read_section(GoldenFile *file, Lines *rest) {
  GoldenSection section = {*rest};
  lines_take(rest);
  if (!starts_with_line(*rest, "snippet: \""))
    return golden_fail(file, rest->number, "expected 'snippet: \"'");
  uint32_t opening = lines_take(rest).number;
  Lines code = *rest;
  for (; !starts_with_line(*rest, "\""); lines_take(rest)) {
    if (rest->start == rest->end) return golden_fail(file, opening, "the snippet has no closing quote");
    if (strncmp(rest->start, "  ", 2) != 0 && !starts_with_line(*rest, ""))
      return golden_fail(file, rest->number,
                         "expected a line indented by two spaces, or the snippet's closing quote");
  }
  code.end = lines_take(rest).start;
  section.source = unescape(file, code);
  section.snippet.end = rest->start;
  for (section.listing = *rest; !is_at_section_end(*rest); lines_take(rest))
    if (starts_with_line(*rest, "snippet: \""))
      return golden_fail(file, rest->number, "expected '---' before the snippet");
  section.listing.end = rest->start;
  VECTOR_PUSH_IN(&file->arena, &file->sections, section);
  return true;
}

bool golden_file_parse(GoldenFile *file, const Buffer *contents) {
  char *text = arena_allocate(&file->arena, contents->size + 2);
  char *end = text;
  size_t line = 1;
  bool has_byte_order_mark = contents->size >= 3 && memcmp(contents->data, "\xef\xbb\xbf", 3) == 0;
  for (size_t index = has_byte_order_mark ? 3 : 0; index < contents->size; index++) {
    char byte = contents->data[index];
    if (!byte) return golden_fail(file, line, "found a zero byte; a golden file is UTF-8 text");
    if (byte == '\n' && end > text && end[-1] == '\r') end--;
    line += byte == '\n';
    *end++ = byte;
  }
  if (end > text && end[-1] != '\n') *end++ = '\n';
  file->wrap = file->execute = true;
  file->function_name = "__genbckexp_wrapper__";
  Lines rest = {text, end, 1};
  if (!read_header(file, &rest)) return false;
  while (rest.start < rest.end)
    if (!read_section(file, &rest)) return false;
  return true;
}
