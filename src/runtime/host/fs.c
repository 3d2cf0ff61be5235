// `node:fs`.
#include "runtime/host/host.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"
#include "support/file.h"

#include <errno.h>
#include <strings.h>

// `encoding` is NULL for the bytes themselves.
static Value decode(Engine *engine, const Buffer *bytes, const char *encoding) {
  if (bytes->size > INT32_MAX) return throw_range_error(engine, "File size is greater than 2 GiB");
  if (!encoding) {
    TypedArray *array = TRY_OK(typed_array_create(engine, CELL_UINT8_ARRAY, bytes->size, NULL));
    memcpy(array->data, bytes->data, bytes->size);
    return value_from_cell(array);
  }
  if (!strcasecmp(encoding, "utf8") || !strcasecmp(encoding, "utf-8"))
    return value_from_result(string_from_utf8(engine, bytes->data, bytes->size));
  if (!strcasecmp(encoding, "latin1") || !strcasecmp(encoding, "binary"))
    return value_from_result(string_from_text(engine, (Text){bytes->data, (uint32_t)bytes->size}));
  throw_type_error(engine, "The argument 'encoding' is invalid encoding. Received '%s'", encoding);
  return exception_add_code(engine, "ERR_INVALID_ARG_VALUE");
}

static BUILTIN(read_file_sync) {
  Value file = argument(arguments, 0), option = argument(arguments, 1);
  if (value_is_object(option)) option = TRY(value_get(engine, option, NAME_KEY(engine, encoding)));
  const char *encoding =
      value_is_string(option) ? TRY_OK(host_c_string(engine, value_as_cell(option))) : NULL;
  if (!value_is_string(file) && !value_is_int32(file)) {
    throw_type_error(engine, "The \"path\" argument must be of type string. Received %V", file);
    return exception_add_code(engine, "ERR_INVALID_ARG_TYPE");
  }
  const char *path = value_is_string(file) ? TRY_OK(host_c_string(engine, value_as_cell(file))) : NULL;
  Buffer bytes = {};
  // Whoever writes to a pipe may be waiting for this program's output.
  output_flush(engine);
  bool is_read = path ? file_read(path, &bytes) : file_read_descriptor(value_as_int32(file), &bytes);
  if (errno == EISDIR) path = NULL;
  Value result = is_read ? decode(engine, &bytes, encoding)
                         : throw_system_error(engine, errno, path ? "open" : "read", path);
  buffer_free(&bytes);
  return result;
}

static const Member members[] = {METHOD("readFileSync", read_file_sync, 2), {}};

Value fs_binding_create(Engine *engine) {
  return value_from_cell(host_object(engine, members));
}
