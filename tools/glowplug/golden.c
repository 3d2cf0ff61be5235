// glowplug golden: regenerates the listings in a golden file from its snippets.
#include "command.h"
#include "golden_file.h"
#include "support/file.h"

#include <errno.h>

enum { DIFF_CONTEXT = 3 };

typedef struct Settings {
  bool check;
  bool rebaseline;
} Settings;

static const Option options[] = {
    {"--check", OPTION_FLAG, offsetof(Settings, check), NULL,
     "show what differs, and exit with 1 if anything does"},
    {"--rebaseline", OPTION_FLAG, offsetof(Settings, rebaseline), NULL, "rewrite each file"},
    {},
};

typedef struct Job {
  const char *path;
  GoldenFile file;
  Buffer regenerated;
  Buffer diff;
  int32_t added_lines; // By the hunks so far.
} Job;

typedef VECTOR(Lines) LineList;

// Without the blank lines at the end.
static LineList split_lines(Arena *arena, Lines lines) {
  LineList list = {};
  while (lines.start < lines.end) VECTOR_PUSH_IN(arena, &list, lines_take(&lines));
  while (list.count && *VECTOR_LAST(&list).start == '\n') list.count--;
  return list;
}

static void append_lines(Buffer *output, Lines lines) {
  buffer_append(output, lines.start, (size_t)(lines.end - lines.start));
}

static bool is_same_line(Lines left, Lines right) {
  size_t size = (size_t)(left.end - left.start);
  return size == (size_t)(right.end - right.start) && memcmp(left.start, right.start, size) == 0;
}

static void append_marked(Buffer *output, char mark, const LineList *list, uint32_t start, uint32_t end) {
  for (uint32_t index = start; index < end; index++) {
    buffer_append_byte(output, (uint8_t)mark);
    append_lines(output, list->items[index]);
  }
}

// One hunk of a unified diff, from the first line that differs to the last.
static void compare(Job *job, Lines expected, Lines actual) {
  LineList old = split_lines(&job->file.arena, expected);
  LineList new = split_lines(&job->file.arena, actual);
  uint32_t shared = MIN(old.count, new.count);
  uint32_t head = 0;
  uint32_t tail = 0;
  while (head < shared && is_same_line(old.items[head], new.items[head])) head++;
  if (head == old.count && head == new.count) return;
  while (head + tail < shared &&
         is_same_line(old.items[old.count - 1 - tail], new.items[new.count - 1 - tail]))
    tail++;
  uint32_t start = head - MIN(head, (uint32_t)DIFF_CONTEXT);
  uint32_t unshown = tail - MIN(tail, (uint32_t)DIFF_CONTEXT);
  if (!job->diff.size) buffer_format(&job->diff, "--- %s\n+++ %s (regenerated)\n", job->path, job->path);
  buffer_format(&job->diff, "@@ -%u,%u +%u,%u @@\n", expected.number + start, old.count - unshown - start,
                expected.number + start + (uint32_t)job->added_lines, new.count - unshown - start);
  append_marked(&job->diff, ' ', &old, start, head);
  append_marked(&job->diff, '-', &old, head, old.count - tail);
  append_marked(&job->diff, '+', &new, head, new.count - tail);
  append_marked(&job->diff, ' ', &old, old.count - tail, old.count - unshown);
  job->added_lines += (int32_t)(new.count - old.count);
}

static int report(const Job *job) {
  return command_fail("%s:%u: %s", job->path, job->file.error_line, job->file.error);
}

static int regenerate(Job *job) {
  Buffer contents = {};
  if (!file_read(job->path, &contents)) {
    command_fail("cannot read %s: %s", job->path, strerror(errno));
    buffer_free(&contents);
    return EXIT_FAILURE;
  }
  bool is_valid = golden_file_parse(&job->file, &contents);
  buffer_free(&contents);
  if (!is_valid) return report(job);
  Buffer *output = &job->regenerated;
  append_lines(output, job->file.header);
  int status = EXIT_SUCCESS;
  VECTOR_FOR_EACH (section, &job->file.sections) {
    append_lines(output, section->snippet);
    size_t start = output->size;
    if (!golden_append_listing(output, &job->file, section)) status = report(job);
    buffer_append_byte(output, '\n');
    compare(job, section->listing, (Lines){output->data + start, output->data + output->size});
  }
  return status;
}

static int process(const char *path, Settings settings) {
  Job job = {path};
  int status = regenerate(&job);
  if (!settings.check && !settings.rebaseline)
    status |= command_print(&job.regenerated);
  else if (status == EXIT_SUCCESS && job.diff.size && settings.check)
    status = command_print(&job.diff) | EXIT_FAILURE;
  else if (status == EXIT_SUCCESS && job.diff.size &&
           !file_replace(path, job.regenerated.data, job.regenerated.size))
    status = command_fail("cannot write %s: %s", path, strerror(errno));
  arena_free(&job.file.arena);
  buffer_free(&job.regenerated);
  buffer_free(&job.diff);
  return status;
}

static int run(int count, char **words) {
  Settings settings = {};
  StringList paths = command_parse(&golden_command, (OptionGroup[]){{options, &settings}, {}}, count, words);
  if (!paths.count) command_misused(&golden_command, "no FILE given");
  if (settings.check && settings.rebaseline)
    command_misused(&golden_command, "give --check or --rebaseline, not both");
  int status = EXIT_SUCCESS;
  VECTOR_FOR_EACH (path, &paths) status |= process(*path, settings);
  VECTOR_FREE(&paths);
  return status;
}

const Command golden_command = {
    .name = "golden",
    .summary = "regenerate the bytecode listings in golden files",
    .usage = "[--check | --rebaseline] FILE...",
    .example = "glowplug golden --check tests/goldens/calls.golden",
    .run = run,
};
