#include "support/buffer.h"

#include <stdio.h>

char *buffer_reserve(Buffer *buffer, size_t size) {
  if (buffer->capacity - buffer->size <= size) {
    buffer->capacity = MAX(buffer->capacity * 2, buffer->size + size + 64);
    buffer->data = memory_resize(buffer->data, buffer->capacity);
  }
  return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
  if (!size) return;
  memcpy(buffer_reserve(buffer, size), data, size);
  buffer->size += size;
}

void buffer_append_string(Buffer *buffer, const char *string) {
  buffer_append(buffer, string, strlen(string));
}

void buffer_append_byte(Buffer *buffer, uint8_t byte) {
  buffer_append(buffer, &byte, 1);
}

void buffer_append_code_point(Buffer *buffer, uint32_t code_point) {
  static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  buffer_append_byte(buffer, lead[trailing] | (code_point >> (6 * trailing)));
  while (trailing--) buffer_append_byte(buffer, 0x80 | ((code_point >> (6 * trailing)) & 0x3f));
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  vsnprintf(buffer_reserve(buffer, size), size + 1, format, arguments);
  buffer->size += size;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(buffer, format, arguments);
  va_end(arguments);
}

char *buffer_string(Buffer *buffer) {
  *buffer_reserve(buffer, 0) = 0;
  return buffer->data;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){};
}
