// Reads a golden file, and lists each of its snippets.
#include "../../tools/glowplug/golden_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Buffer contents = {}, listing = {};
  GoldenFile file = {};
  buffer_append(&contents, data, size);
  if (golden_file_parse(&file, &contents))
    VECTOR_FOR_EACH (section, &file.sections) golden_append_listing(&listing, &file, section);
  arena_free(&file.arena);
  buffer_free(&listing);
  buffer_free(&contents);
  return 0;
}
