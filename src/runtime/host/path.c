#include "runtime/host/host.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <unistd.h>

void path_append(Buffer *folder, const char *path) {
  if (*path == '/' || folder->size == 1) folder->size = 0;
  for (size_t length; *path; path += length + (path[length] == '/')) {
    length = strcspn(path, "/");
    if (length > 2 || strncmp(path, "..", length) != 0) {
      buffer_append_byte(folder, '/');
      buffer_append(folder, path, length);
    } else if (length == 2 && folder->size) {
      folder->size = (size_t)(strrchr(buffer_string(folder), '/') - folder->data);
    }
  }
  if (!folder->size) buffer_append_byte(folder, '/');
}

const char *path_join(Engine *engine, const char *folder, const char *path) {
  Buffer joined = {};
  buffer_append_string(&joined, folder);
  path_append(&joined, path);
  return host_take_string(engine, &joined);
}

const char *path_absolute(Engine *engine, const char *path) {
  char folder[PATH_MAX] = "/";
  if (*path == '/' || host_of(engine)->denied & ACCESS_FILES || getcwd(folder, sizeof(folder)))
    return path_join(engine, folder, path);
  throw_system_error(engine, errno, "uv_cwd", NULL);
  return NULL;
}

const char *path_folder(Engine *engine, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? host_format(engine, "%.*s", (int)MAX(slash - path, 1), path) : ".";
}

const char *path_parent(Engine *engine, const char *folder) {
  return *folder == '/' && folder[1] ? path_folder(engine, folder) : NULL;
}

const char *path_within(const char *folder, const char *path) {
  const char *rest = after_prefix(path, folder);
  return !rest || !*rest || !folder[1] ? rest : *rest == '/' ? rest + 1 : NULL;
}

void path_append_escaped(Buffer *url, const char *path) {
  for (const uint8_t *byte = (const uint8_t *)path; *byte; byte++) {
    if (*byte <= ' ' || *byte >= 0x7f || strchr("\"#%<>?[\\]^`{|}~", *byte))
      buffer_format(url, "%%%02X", *byte);
    else
      buffer_append_byte(url, *byte);
  }
}

const char *path_unescape(Engine *engine, const char *url) {
  Buffer path = {};
  for (; *url; url++) {
    bool is_escape =
        *url == '%' && isxdigit((uint8_t)url[1]) && isxdigit((uint8_t)url[2]) && !after_prefix(url, "%00");
    buffer_append_byte(&path, (uint8_t)(is_escape ? strtol((char[]){url[1], url[2], 0}, NULL, 16) : *url));
    if (is_escape) url += 2;
  }
  return host_take_string(engine, &path);
}

const char *path_to_url(Engine *engine, const char *path) {
  Buffer url = {};
  if (*path == '/') buffer_append_string(&url, "file://");
  path_append_escaped(&url, path);
  return host_take_string(engine, &url);
}
