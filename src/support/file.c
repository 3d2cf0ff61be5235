#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 4096 };

// A failure that came before keeps its errno.
static bool close_after(int descriptor, bool succeeded) {
  int cause = errno;
  bool closed = close(descriptor) == 0;
  if (!succeeded) errno = cause;
  return succeeded && closed;
}

bool file_read_descriptor(int descriptor, Buffer *contents) {
  struct stat status;
  if (fstat(descriptor, &status) == 0) buffer_reserve(contents, (size_t)status.st_size + READ_SIZE);
  for (;;) {
    char *room = buffer_reserve(contents, READ_SIZE);
    ssize_t size = read(descriptor, room, contents->capacity - contents->size);
    if (size > 0)
      contents->size += (size_t)size;
    else if (size == 0 || errno != EINTR)
      return size == 0;
  }
}

bool file_read(const char *path, Buffer *contents) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  return descriptor >= 0 && close_after(descriptor, file_read_descriptor(descriptor, contents));
}

static bool write_and_close(int descriptor, const char *data, size_t size) {
  while (size) {
    ssize_t written = write(descriptor, data, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) break;
    data += written;
    size -= (size_t)written;
  }
  return close_after(descriptor, !size);
}

static bool write_beside_and_rename(const char *path, const void *data, size_t size, const struct stat *old) {
  Buffer temporary = {};
  int descriptor = -1;
  for (uint32_t attempt = 0; descriptor < 0 && (!attempt || errno == EEXIST); attempt++) {
    temporary.size = 0;
    buffer_format(&temporary, "%s.%d.%u.tmp", path, getpid(), attempt);
    descriptor = open(buffer_string(&temporary), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor >= 0 && old) fchmod(descriptor, old->st_mode & ALLPERMS);
  bool succeeded =
      descriptor >= 0 && write_and_close(descriptor, data, size) && rename(temporary.data, path) == 0;
  int cause = errno;
  if (descriptor >= 0 && !succeeded) unlink(temporary.data);
  buffer_free(&temporary);
  errno = cause;
  return succeeded;
}

bool file_replace(const char *path, const void *data, size_t size) {
  struct stat old;
  if (stat(path, &old) != 0) return write_beside_and_rename(path, data, size, NULL);
  if (!S_ISREG(old.st_mode)) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && write_and_close(descriptor, data, size);
  }
  char *target = realpath(path, NULL);
  bool succeeded = target && write_beside_and_rename(target, data, size, &old);
  free(target);
  return succeeded;
}
