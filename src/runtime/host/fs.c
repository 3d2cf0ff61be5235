// The system calls under `fs`. Its JavaScript has checked the arguments: each is a path or a number, unless
// a comment says otherwise.
#include "runtime/host/buffer.h"
#include "runtime/host/host.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t integer_of(Value value) {
  double number = value_is_number(value) ? value_as_number(value) : -1;
  return fabs(number) < 0x1p62 ? (int64_t)number : -1;
}

static const char *path_of(Engine *engine, Value value) {
  return host_string_argument(engine, value, "path");
}

static struct timespec time_of(Value value) {
  double seconds =
      value_is_number(value) && fabs(value_as_number(value)) < 0x1p62 ? value_as_number(value) : 0;
  return (struct timespec){(time_t)floor(seconds),
                           MIN(lround((seconds - floor(seconds)) * 1e6), 999999) * 1000};
}

// CALL(name, the name in errors, how many paths it starts with, the call)
#define CALLS(CALL)                                                                 \
  CALL(open, "open", 1, open(path, (int)second | O_CLOEXEC, (mode_t)third))         \
  CALL(close, "close", 0, close(file))                                              \
  CALL(access, "access", 1, access(path, (int)second))                              \
  CALL(mkdir, "mkdir", 1, mkdir(path, (mode_t)second))                              \
  CALL(rmdir, "rmdir", 1, rmdir(path))                                              \
  CALL(unlink, "unlink", 1, unlink(path))                                           \
  CALL(rename, "rename", 2, rename(path, other))                                    \
  CALL(link, "link", 2, link(path, other))                                          \
  CALL(symlink, "symlink", 2, symlink(path, other))                                 \
  CALL(chmod, "chmod", 1, chmod(path, (mode_t)second))                              \
  CALL(fchmod, "fchmod", 0, fchmod(file, (mode_t)second))                           \
  CALL(chown, "chown", 1, chown(path, (uid_t)second, (gid_t)third))                 \
  CALL(lchown, "lchown", 1, lchown(path, (uid_t)second, (gid_t)third))              \
  CALL(fchown, "fchown", 0, fchown(file, (uid_t)second, (gid_t)third))              \
  CALL(utimes, "utime", 1, utimensat(AT_FDCWD, path, times, 0))                     \
  CALL(lutimes, "lutime", 1, utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW)) \
  CALL(futimes, "futime", 0, futimens(file, times))                                 \
  CALL(ftruncate, "ftruncate", 0, ftruncate(file, second))                          \
  CALL(fsync, "fsync", 0, fsync(file))                                              \
  CALL(fdatasync, "fdatasync", 0, fdatasync(file))

typedef enum Call : uint8_t {
#define CALL(name, label, paths, call) CALL_##name,
  CALLS(CALL)
#undef CALL
} Call;

static BUILTIN(system_call) {
  static const struct {
    const char *label;
    int paths;
  } calls[] = {
#define CALL(name, label, paths, call) {label, paths},
      CALLS(CALL)
#undef CALL
  };
  Call which = builtin_variant(callee);
  const char *path = calls[which].paths ? TRY_OK(path_of(engine, argument(arguments, 0))) : "";
  const char *other = calls[which].paths > 1 ? TRY_OK(path_of(engine, argument(arguments, 1))) : "";
  int file = (int)integer_of(argument(arguments, 0)), result = 0;
  int64_t second = integer_of(argument(arguments, 1)), third = integer_of(argument(arguments, 2));
  struct timespec times[] = {time_of(argument(arguments, 1)), time_of(argument(arguments, 2))};
  if (which == CALL_close && file == STDOUT_FILENO) output_flush(engine);
  switch (which) {
#define CALL(name, label, paths, call) \
  case CALL_##name: result = (call); break;
    CALLS(CALL)
#undef CALL
  }
  if (result >= 0) return which == CALL_open ? value_from_int32(result) : VALUE_UNDEFINED;
  return throw_system_error_between(engine, errno, calls[which].label, calls[which].paths ? path : NULL,
                                    calls[which].paths > 1 ? other : NULL);
}

// An executable's embedded files stand in for those that the disk lacks. This keeps errno.
static FileKind find_embedded(Engine *engine, const char *path, const char **bytes, size_t *size) {
  const ScriptSource *source = host_of(engine)->source;
  if (errno != ENOENT || *path != '/' || !source->embedded) return FILE_ABSENT;
  path = path_join(engine, "/", path);
  FileKind kind = source->probe(path, source->data);
  *bytes = host_embedded_file(engine, path, size);
  errno = ENOENT;
  return kind == FILE_REGULAR && !*bytes ? FILE_ABSENT : kind;
}

enum { STAT_FOLLOW, STAT_LINK, STAT_DESCRIPTOR };

// (path or descriptor, quiet): the fields of a Stats. If `quiet`, what is not there gives undefined.
static BUILTIN(read_status) {
  static const char *const labels[] = {"stat", "lstat", "fstat"};
  uint8_t how = builtin_variant(callee);
  const char *path = how == STAT_DESCRIPTOR ? NULL : TRY_OK(path_of(engine, argument(arguments, 0))), *bytes;
  struct stat status;
  if (path ? fstatat(AT_FDCWD, path, &status, how == STAT_LINK ? AT_SYMLINK_NOFOLLOW : 0)
           : fstat((int)integer_of(argument(arguments, 0)), &status)) {
    size_t size = 0;
    FileKind kind = path ? find_embedded(engine, path, &bytes, &size) : FILE_ABSENT;
    if (kind == FILE_ABSENT)
      return argument(arguments, 1) == VALUE_TRUE && (errno == ENOENT || errno == ENOTDIR)
                 ? VALUE_UNDEFINED
                 : throw_system_error(engine, errno, labels[how], path);
    status = (struct stat){.st_mode = kind == FILE_FOLDER ? S_IFDIR | 0555 : S_IFREG | 0444,
                           .st_size = (off_t)size};
  }
  return HOST_INTEGERS(engine, (int64_t)status.st_dev, status.st_mode, (int64_t)status.st_nlink,
                       status.st_uid, status.st_gid, (int64_t)status.st_rdev, status.st_blksize,
                       (int64_t)status.st_ino, status.st_size, status.st_blocks, status.st_atim.tv_sec,
                       status.st_atim.tv_nsec, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

// Waits until there is something, still hearing of interrupts. -1 if it has thrown.
static ssize_t read_some(Engine *engine, int descriptor, void *data, size_t size, int64_t position) {
  for (;;) {
    struct pollfd file = {descriptor, POLLIN};
    while (size && descriptor >= 0 && !file.revents)
      if (!host_wait(engine, &file, 1, INFINITY, false)) return -1;
    ssize_t count = position < 0 ? read(descriptor, data, size) : pread(descriptor, data, size, position);
    if (count >= 0) return count;
    if (errno == EINTR || errno == EAGAIN) continue;
    throw_system_error(engine, errno, "read", NULL);
    return -1;
  }
}

static Value throw_too_large(Engine *engine) {
  throw_range_error(engine, "File size is greater than 2 GiB");
  return exception_add_code(engine, "ERR_FS_FILE_TOO_LARGE");
}

static Value read_all(Engine *engine, int descriptor, Buffer *bytes) {
  struct stat status;
  size_t expected = fstat(descriptor, &status) ? 0 : (size_t)status.st_size;
  for (ssize_t count = 1; count; bytes->size += (size_t)count) {
    if (MAX(expected, bytes->size) > INT32_MAX) return throw_too_large(engine);
    size_t room = !expected ? 1 << 16 : bytes->size < expected ? expected - bytes->size + 1 : bytes->capacity - bytes->size ?: 1 << 16;
    count = read_some(engine, descriptor, buffer_reserve(bytes, room), room, -1);
    TRY_OK(count >= 0);
  }
  return VALUE_UNDEFINED;
}

static Value decode(Engine *engine, const char *bytes, size_t size, Value encoding_name) {
  if (value_is_nullish(encoding_name)) {
    TypedArray *buffer = TRY_OK(node_buffer_create(engine, size));
    if (size) memcpy(buffer->data, bytes, size);
    return value_from_cell(buffer);
  }
  Encoding encoding = node_buffer_encoding(engine, encoding_name);
  TRY_OK(encoding != ENCODING_UNKNOWN);
  return value_from_result(encoding_decode(engine, encoding, (const uint8_t *)bytes, size));
}

// (path or descriptor, encoding, flags)
static BUILTIN(read_file) {
  Value file = argument(arguments, 0), encoding = argument(arguments, 1);
  const char *path = value_is_number(file) ? NULL : TRY_OK(path_of(engine, file));
  int descriptor =
      path ? open(path, (int)integer_of(argument(arguments, 2)) | O_CLOEXEC, 0666) : (int)integer_of(file);
  if (path && descriptor < 0) {
    const char *embedded;
    size_t size;
    return find_embedded(engine, path, &embedded, &size) == FILE_REGULAR
               ? decode(engine, embedded, size, encoding)
               : throw_system_error(engine, errno, "open", path);
  }
  Buffer bytes = {};
  Value result = read_all(engine, descriptor, &bytes);
  if (path) close(descriptor);
  if (result != VALUE_EXCEPTION) result = decode(engine, bytes.data, bytes.size, encoding);
  buffer_free(&bytes);
  return result;
}

// (descriptor, Uint8Array, position)
static BUILTIN(read_bytes) {
  TypedArray *view = value_as_cell(arguments.values[1]);
  ssize_t count = read_some(engine, (int)integer_of(arguments.values[0]), view->data, view_byte_length(view),
                            integer_of(argument(arguments, 2)));
  heap_keep_alive(view);
  return count < 0 ? VALUE_EXCEPTION : value_from_int64(count);
}

// (descriptor, string or Uint8Array, position). It writes all.
static BUILTIN(write_bytes) {
  int descriptor = (int)integer_of(arguments.values[0]), error = 0;
  int64_t position = integer_of(argument(arguments, 2));
  const TypedArray *view = typed_array_if(arguments.values[1]);
  Buffer text = {};
  if (!view) string_append_utf8(engine, &text, value_as_cell(arguments.values[1]));
  const void *data = view ? view->data : text.data;
  size_t size = view ? view_byte_length(view) : text.size;
  if (position < 0 && (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)) {
    output_write(engine, descriptor, data, size);
  } else {
    // The descriptor may lead to the same file as standard output.
    output_flush(engine);
    error = output_write_all(engine, descriptor, data, size, position);
  }
  heap_keep_alive(view);
  buffer_free(&text);
  return error ? throw_system_error(engine, error, "write", NULL) : value_from_int64((int64_t)size);
}

static int is_real_entry(const struct dirent *entry) {
  return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_entries(const struct dirent **left, const struct dirent **right) {
  return strcmp((*left)->d_name, (*right)->d_name);
}

// Each name and then its type, as the bits of a mode, or 0 if the file system does not say.
static BUILTIN(read_folder) {
  const char *path = TRY_OK(path_of(engine, argument(arguments, 0)));
  struct dirent **entries;
  int count = scandir(path, &entries, is_real_entry, compare_entries);
  if (count < 0) return throw_system_error(engine, errno, "scandir", path);
  Array *list = array_create(engine, 2 * (size_t)count);
  for (int i = 0; i < count; i++) {
    if (list) array_push(engine, list, host_string(engine, entries[i]->d_name));
    if (list) array_push(engine, list, value_from_int32(DTTOIF(entries[i]->d_type)));
    free(entries[i]);
  }
  free((void *)entries);
  return value_from_result(list);
}

static BUILTIN(read_link) {
  const char *path = TRY_OK(path_of(engine, argument(arguments, 0)));
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof(target));
  return length < 0 ? throw_system_error(engine, errno, "readlink", path)
                    : value_from_result(string_from_utf8(engine, target, (size_t)length));
}

static BUILTIN(real_path) {
  const char *path = TRY_OK(path_of(engine, argument(arguments, 0))), *bytes;
  char real[PATH_MAX];
  size_t size;
  if (realpath(path, real)) return host_string(engine, real);
  return find_embedded(engine, path, &bytes, &size) ? host_string(engine, path_join(engine, "/", path))
                                                    : throw_system_error(engine, errno, "realpath", path);
}

static BUILTIN(make_temporary_folder) {
  const char *prefix = TRY_OK(path_of(engine, argument(arguments, 0)));
  const char *path = mkdtemp((char *)host_format(engine, "%sXXXXXX", prefix));
  int number = errno;
  return path ? host_string(engine, path)
              : throw_system_error(engine, number, "mkdtemp", host_format(engine, "%sXXXXXX", prefix));
}

static const Member members[] = {
#define CALL(name, label, paths, call) METHOD_VARIANT(#name, system_call, 1, CALL_##name),
    CALLS(CALL)
#undef CALL
        METHOD_VARIANT("stat", read_status, 2, STAT_FOLLOW),
    METHOD_VARIANT("lstat", read_status, 2, STAT_LINK),
    METHOD_VARIANT("fstat", read_status, 1, STAT_DESCRIPTOR),
    METHOD("readFile", read_file, 3),
    METHOD("read", read_bytes, 3),
    METHOD("write", write_bytes, 3),
    METHOD("readdir", read_folder, 1),
    METHOD("readlink", read_link, 1),
    METHOD("realpath", real_path, 1),
    METHOD("mkdtemp", make_temporary_folder, 1),
    {},
};

Value fs_binding_create(Engine *engine) {
  return value_from_cell(host_object(engine, members));
}
