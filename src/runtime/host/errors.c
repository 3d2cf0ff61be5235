// Errors as Node gives them.
#include "runtime/host/host.h"
#include "runtime/objects/error.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

Value exception_add_code(Engine *engine, const char *code) {
  if (!engine->terminating)
    host_add(engine, value_as_cell(engine->exception), "code", host_string(engine, code));
  return VALUE_EXCEPTION;
}

Value throw_system_error(Engine *engine, int number, const char *system_call, const char *path) {
  const char *code = strerrorname_np(number) ?: "UNKNOWN";
  char reason[128];
  (void)snprintf(reason, sizeof(reason), "%s",
                 number == EISDIR ? "illegal operation on a directory" : strerrordesc_np(number) ?: "unknown error");
  reason[0] = (char)tolower(reason[0]);
  throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, path ? "%s: %s, %s '%s'" : "%s: %s, %s", code, reason,
              system_call, path);
  if (engine->terminating) return VALUE_EXCEPTION;
  Object *error = value_as_cell(engine->exception);
  host_add(engine, error, "errno", value_from_int32(-number));
  exception_add_code(engine, code);
  host_add(engine, error, "syscall", host_string(engine, system_call));
  if (path) host_add(engine, error, "path", host_string(engine, path));
  return VALUE_EXCEPTION;
}
