// An entry is an object file followed by a checksum of it and its key. Its modification time is its last use.
#include "optimizer/object_cache.h"

#include "support/file.h"
#include "support/map.h"
#include "support/vector.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIZE_LIMIT = 256 << 20, BLOCK_SIZE = 4096 };

const char *object_cache_open(Arena *arena) {
  // The XDG specification says to ignore a relative path.
  const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (!base || *base != '/') base = home && *home == '/' ? arena_format(arena, "%s/.cache", home) : NULL;
  if (!base) return NULL;
  char *folder = arena_format(arena, "%s/glowplug/objects/", base);
  for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(folder, S_IRWXU);
    *slash = '/';
  }
  // What is in there ends up in executables, so it must be the user's own.
  struct stat status;
  return stat(folder, &status) == 0 && status.st_uid == geteuid() ? folder : NULL;
}

ObjectKey object_cache_key(const Buffer *inputs) {
  return (ObjectKey){{hash_bytes(inputs->data, inputs->size, 0), hash_bytes(inputs->data, inputs->size, 1)}};
}

static const char *entry_path(Buffer *path, const char *folder, ObjectKey key) {
  buffer_format(path, "%s%016" PRIx64 "%016" PRIx64, folder, key.halves[0], key.halves[1]);
  return buffer_string(path);
}

static uint64_t checksum(ObjectKey key, const Buffer *object) {
  return hash_bytes(object->data, object->size, key.halves[0]);
}

bool object_cache_find(const char *folder, ObjectKey key, Buffer *object) {
  Buffer path = {};
  uint64_t stored;
  bool found = file_read(entry_path(&path, folder, key), object) && object->size > sizeof(stored);
  if (found) {
    object->size -= sizeof(stored);
    memcpy(&stored, object->data + object->size, sizeof(stored));
    found = stored == checksum(key, object);
  }
  if (found)
    utimensat(AT_FDCWD, path.data, NULL, 0);
  else
    object->size = 0;
  buffer_free(&path);
  return found;
}

void object_cache_store(const char *folder, ObjectKey key, Buffer *object) {
  Buffer path = {};
  uint64_t sum = checksum(key, object);
  buffer_append(object, &sum, sizeof(sum));
  file_replace(entry_path(&path, folder, key), object->data, object->size);
  object->size -= sizeof(sum);
  buffer_free(&path);
}

typedef struct Entry {
  const char *name;
  time_t used;
  off_t size;
} Entry;

static int compare_newest_first(const void *left_item, const void *right_item) {
  const Entry *left = left_item, *right = right_item;
  return (left->used < right->used) - (left->used > right->used);
}

void object_cache_trim(const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing) return;
  int descriptor = dirfd(listing);
  Arena arena = {};
  VECTOR(Entry) entries = {};
  for (const struct dirent *file; descriptor >= 0 && (file = readdir(listing));) {
    struct stat status;
    if (fstatat(descriptor, file->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode))
      VECTOR_PUSH(&entries, (Entry){arena_format(&arena, "%s", file->d_name), status.st_mtime,
                                    MAX(status.st_size, (off_t)BLOCK_SIZE)});
  }
  if (entries.count) qsort(entries.items, entries.count, sizeof(Entry), compare_newest_first);
  off_t total = 0;
  VECTOR_FOR_EACH (entry, &entries)
    if ((total += entry->size) > SIZE_LIMIT) unlinkat(descriptor, entry->name, 0);
  VECTOR_FREE(&entries);
  arena_free(&arena);
  closedir(listing);
}
