// Whole files. On failure these return false and leave the cause in errno.
#pragma once

#include "support/buffer.h"

// Appends the file's contents.
bool file_read(const char *path, Buffer *contents);
bool file_read_descriptor(int descriptor, Buffer *contents);
// Readers see the old file or the new, never a part. A file that exists keeps its permissions, and a
// symbolic link is followed. A device or pipe is written in place.
bool file_replace(const char *path, const void *data, size_t size);
