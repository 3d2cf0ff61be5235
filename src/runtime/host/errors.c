// Errors as Node gives them.
#include "runtime/host/host.h"
#include "runtime/objects/error.h"

#include <ctype.h>
#include <errno.h>

Value exception_add_code(Engine *engine, const char *code) {
  if (!engine->terminating)
    host_add(engine, value_as_cell(engine->exception), "code", host_string(engine, code));
  return VALUE_EXCEPTION;
}

// Node words a few of these in its own way.
static const char *describe_error(int number) {
  switch (number) {
  case EBUSY: return "resource busy or locked";
  case EEXIST: return "file already exists";
  case EIO: return "i/o error";
  case EISDIR: return "illegal operation on a directory";
  case ELOOP: return "too many symbolic links encountered";
  case ENAMETOOLONG: return "name too long";
  case ESPIPE: return "invalid seek";
  case EXDEV: return "cross-device link not permitted";
  default: return strerrordesc_np(number) ?: "unknown error";
  }
}

Value throw_system_error_between(Engine *engine, int number, const char *system_call, const char *path,
                                 const char *destination) {
  const char *code = strerrorname_np(number) ?: "UNKNOWN", *reason = describe_error(number);
  reason = host_format(engine, "%s: %c%s, %s", code, tolower(*reason), reason + 1, system_call);
  throw_error(engine, INTRINSIC_ERROR_PROTOTYPE,
              destination ? "%s '%s' -> '%s'"
              : path      ? "%s '%s'"
                          : "%s",
              reason, path, destination);
  if (engine->terminating) return VALUE_EXCEPTION;
  Object *error = value_as_cell(engine->exception);
  host_add(engine, error, "errno", value_from_int32(-number));
  exception_add_code(engine, code);
  host_add(engine, error, "syscall", host_string(engine, system_call));
  if (path) host_add(engine, error, "path", host_string(engine, path));
  if (destination) host_add(engine, error, "dest", host_string(engine, destination));
  return VALUE_EXCEPTION;
}

Value throw_system_error(Engine *engine, int number, const char *system_call, const char *path) {
  return throw_system_error_between(engine, number, system_call, path, NULL);
}
