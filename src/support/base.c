#include "support/base.h"

#include <stdio.h>

void memory_exhausted(void) {
  (void)fputs("Fatal error: the system has no memory left\n", stderr);
  _Exit(EXIT_FAILURE);
}

static void *checked(void *memory) {
  if (!memory) memory_exhausted();
  return memory;
}

void *memory_allocate(size_t size) {
  return checked(calloc(1, size ? size : 1));
}

void *memory_resize(void *memory, size_t size) {
  return checked(realloc(memory, size ? size : 1));
}

char *memory_copy_string(const char *string) {
  return checked(strdup(string));
}
