// Between C's strings and the engine's values.
#include "runtime/host/host.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

Value host_string(Engine *engine, const char *utf8) {
  return value_from_result(string_from_utf8(engine, utf8, strlen(utf8)));
}

Key host_key(Engine *engine, const char *utf8) {
  for (const char *byte = utf8; *byte; byte++)
    if (*byte & 0x80) return key_from_string(engine, value_as_cell(host_string(engine, utf8)));
  return key_from_ascii(engine, utf8);
}

bool host_string_is(Engine *engine, Value value, const char *utf8) {
  return value_is_string(value) &&
         key_equals(key_from_string(engine, value_as_cell(value)), host_key(engine, utf8));
}

Value host_get(Engine *engine, Value object, const char *name) {
  return value_get(engine, object, host_key(engine, name));
}

Value host_set(Engine *engine, Value object, const char *name, Value value) {
  TRY_OK(value_set(engine, object, host_key(engine, name), TRY(value), false));
  return value;
}

void host_add(Engine *engine, Object *object, const char *name, Value value) {
  object_add(engine, object, key_from_ascii(engine, name), value, PROPERTY_DEFAULT);
}

void host_add_methods(Engine *engine, Object *object, const Member *members) {
  for (const Member *member = members; member->kind != MEMBER_END; member++) {
    assert(member->kind == MEMBER_METHOD);
    host_add(engine, object, member->name, value_from_cell(builtin_create(engine, member, NO_ARGUMENTS)));
  }
}

Object *host_object(Engine *engine, const Member *members) {
  Object *object = object_create_plain(engine);
  host_add_methods(engine, object, members);
  return object;
}

Object *host_table(Engine *engine, Object **field) {
  if (!*field) *field = object_create(engine, NULL);
  return *field;
}

const char *host_take_string(Engine *engine, Buffer *buffer) {
  Cell *copy = heap_allocate_bounded(engine, CELL_BYTES, sizeof(Cell) + buffer->size + 1);
  memcpy(copy + 1, buffer_string(buffer), buffer->size + 1);
  buffer_free(buffer);
  return (const char *)(copy + 1);
}

const char *host_format(Engine *engine, const char *format, ...) {
  Buffer text = {};
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&text, format, arguments);
  va_end(arguments);
  return host_take_string(engine, &text);
}

const char *host_c_string(Engine *engine, String *string) {
  Buffer bytes = {};
  string_append_utf8(engine, &bytes, string);
  if (strlen(buffer_string(&bytes)) == bytes.size) return host_take_string(engine, &bytes);
  buffer_free(&bytes);
  throw_type_error(engine, "The argument must be a string without null bytes");
  exception_add_code(engine, "ERR_INVALID_ARG_VALUE");
  return NULL;
}

const char *host_string_argument(Engine *engine, Value value, const char *name) {
  if (value_is_string(value)) return host_c_string(engine, value_as_cell(value));
  throw_type_error(engine, "The \"%s\" argument must be of type string. Received %V", name, value);
  exception_add_code(engine, "ERR_INVALID_ARG_TYPE");
  return NULL;
}

Value host_integers(Engine *engine, const int64_t *integers, size_t count) {
  Array *array = array_create(engine, count);
  for (size_t i = 0; i < count; i++) TRY_OK(array_push(engine, array, value_from_int64(integers[i])));
  return value_from_cell(array);
}
