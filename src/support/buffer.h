// A growing run of bytes, usually UTF-8. A zeroed Buffer is empty.
#pragma once

#include "support/base.h"

#include <stdarg.h>

typedef struct Buffer {
  char *data;
  size_t size;
  size_t capacity;
} Buffer;

// Room for `size` more bytes at the end. The caller adds what it wrote to `buffer->size`.
char *buffer_reserve(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_string(Buffer *buffer, const char *string);
void buffer_append_byte(Buffer *buffer, uint8_t byte);
// A surrogate takes three bytes like any other code point, as in WTF-8.
void buffer_append_code_point(Buffer *buffer, uint32_t code_point);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);
// The contents with a terminating zero, valid until the next change.
char *buffer_string(Buffer *buffer);
void buffer_free(Buffer *buffer);
