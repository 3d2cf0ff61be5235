// Paths as text. The strings that these give are in the collected heap.
#pragma once

#include "runtime/engine.h"
#include "support/buffer.h"

// What follows the prefix, or NULL if the text does not start with it.
static inline const char *after_prefix(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static inline bool ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), suffix_length = strlen(suffix);
  return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}

// `path`, which may be absolute, as seen from an absolute folder; without `.`, `..` or a last slash.
const char *path_join(Engine *engine, const char *folder, const char *path);
// The same from the working directory. NULL, having thrown, if that is needed and is gone.
const char *path_absolute(Engine *engine, const char *path);
const char *path_folder(Engine *engine, const char *path);
// NULL above the root.
const char *path_parent(Engine *engine, const char *folder);
// The rest of a path that is the folder or lies in it; otherwise NULL.
const char *path_within(const char *folder, const char *path);
// As path_join, into a buffer that holds the folder.
void path_append(Buffer *folder, const char *path);
// To and from the path of a URL.
void path_append_escaped(Buffer *url, const char *path);
const char *path_unescape(Engine *engine, const char *url);
const char *path_to_url(Engine *engine, const char *path);
