// The LLVM and assembly stages. The back end numbers positions in place of lines; here the numbers are read
// back from its text, and the line tables are taken out of it.
#include "../command.h"
#include "inspect.h"

typedef struct Annotator {
  Inspector *inspector;
  PositionList positions;
  Rows rows;
} Annotator;

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const Position *position_numbered(const Annotator *annotator, uint64_t number) {
  return number && number <= annotator->positions.count ? annotator->positions.items[number - 1] : NULL;
}

// Ends each line with a zero, and gives the first.
static char *split_lines(Buffer *text) {
  for (char *next = buffer_string(text); (next = strchr(next, '\n'));) *next++ = 0;
  return text->data;
}

static char *next_line(char *line) {
  return line + strlen(line) + 1;
}

static void annotate_ir(Annotator *annotator, Buffer *ir) {
  static const char location[] = " = !DILocation(line: ", attachment[] = " !dbg !";
  char *first = split_lines(ir), *end = first + ir->size, *rest;
  Map numbers = {};
  for (char *line = first; line < end; line = next_line(line)) {
    if (*line != '!') continue;
    uint64_t metadata = strtoull(line + 1, &rest, 10);
    if (starts_with(rest, location))
      map_put(&numbers, metadata, strtoull(rest + strlen(location), NULL, 10) + 1);
  }
  for (char *line = first; line < end; line = next_line(line)) {
    if (*line == '!' &&
        (strstr(line, "!DI") || strstr(line, "Debug Info Version") || starts_with(line, "!llvm.")))
      continue;
    Buffer *text = inspector_text(annotator->inspector);
    const char *found = strstr(line, attachment);
    uint64_t number = 1;
    rest = line;
    if (found) {
      buffer_append(text, line, (size_t)(found - line) - (found[-1] == ','));
      number = map_get(&numbers, strtoull(found + strlen(attachment), &rest, 10)) ?: 1;
    }
    buffer_append_string(text, rest);
    rows_add(annotator->inspector, &annotator->rows, position_numbered(annotator, number - 1));
  }
  map_free(&numbers);
}

static bool is_bookkeeping(const char *line) {
  static const char *const prefixes[] = {"\t.file",  "\t.cfi_", "\t.type", "\t.size",
                                         "\t.globl", ".Ltmp",   ".Lfunc_"};
  for (size_t index = 0; index < COUNT_OF(prefixes); index++)
    if (starts_with(line, prefixes[index])) return true;
  return false;
}

static void annotate_assembly(Annotator *annotator, Buffer *assembly) {
  const Position *position = NULL;
  char *first = split_lines(assembly), *end = first + assembly->size, *rest;
  for (char *line = first; line < end && !starts_with(line, "\t.section\t.debug"); line = next_line(line)) {
    if (starts_with(line, "\t.loc\t")) {
      (void)strtoull(line + strlen("\t.loc\t"), &rest, 10);
      position = position_numbered(annotator, strtoull(rest, NULL, 10));
    } else if (!is_bookkeeping(line)) {
      bool is_instruction = line[0] == '\t' && line[1] != '.';
      Buffer *text = inspector_text(annotator->inspector);
      for (const char *next = line; *next; next++)
        buffer_format(text, "%*c",
                      *next != '\t'  ? 1
                      : next == line ? 2
                                     : MAX(11 - (int)text->size, 1),
                      *next);
      rows_add(annotator->inspector, &annotator->rows, is_instruction ? position : NULL);
    }
  }
}

Rows native_rows(Inspector *inspector, Graph *const *graphs, uint32_t count, BackendOutput output) {
  Buffer text = {};
  const Backend *backend = backend_load(&text);
  if (!backend) exit(command_fail_with(&text));
  Annotator annotator = {inspector};
  BackendJob job = {output, .units = ARENA_ARRAY(&inspector->arena, BackendUnit, count), .unit_count = count,
                    .positions = &annotator.positions};
  for (uint32_t index = 0; index < count; index++)
    job.units[index] = (BackendUnit){graphs[index], backend_symbol(&inspector->arena, graphs[index], index)};
  if (!backend->compile(&job, &text)) exit(command_fail_with(&text));
  for (uint32_t index = 0; index < count; index++) free(job.units[index].description);
  (output == OUTPUT_ASSEMBLY ? annotate_assembly : annotate_ir)(&annotator, &text);
  VECTOR_FREE(&annotator.positions);
  buffer_free(&text);
  return annotator.rows;
}
