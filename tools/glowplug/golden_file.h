// Reads V8's bytecode expectation files: a YAML header, then sections that each begin with a snippet.
#pragma once

#include "support/buffer.h"
#include "support/vector.h"

// Part of the file, in whole lines.
typedef struct Lines {
  const char *start;
  const char *end;
  uint32_t number; // Of the first, from 1.
} Lines;

typedef struct GoldenSection {
  Lines snippet; // From the `---` to the closing quote.
  Lines listing; // What follows, up to the next section.
  const char *source;
} GoldenSection;

// Start with a zeroed one.
typedef struct GoldenFile {
  Arena arena;
  Lines header; // All that comes before the first section.
  VECTOR(GoldenSection) sections;
  const char *function_name;
  bool wrap;
  bool execute;
  bool top_level;
  bool module;
  const char *error;
  uint32_t error_line;
} GoldenFile;

// Lines end in LF afterward, whatever they ended in. False for a malformed file. Free the arena either way.
bool golden_file_parse(GoldenFile *file, const Buffer *contents);
// Compiles a section's snippet as the header says. False if that fails.
bool golden_append_listing(Buffer *output, GoldenFile *file, const GoldenSection *section);
// Sets the file's error, and returns false.
bool golden_fail(GoldenFile *file, size_t line, const char *message);
// Takes the first line off `lines`, with its line end.
Lines lines_take(Lines *lines);
