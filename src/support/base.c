#include "support/base.h"

static void *checked(void *memory) {
  if (!memory) abort();
  return memory;
}

void *memory_allocate(size_t size) { return checked(calloc(1, size ? size : 1)); }

void *memory_resize(void *memory, size_t size) { return checked(realloc(memory, size ? size : 1)); }

char *memory_copy_string(const char *string) { return checked(strdup(string)); }
