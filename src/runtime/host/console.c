// `print` and `console`.
#include "runtime/host/host.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <unistd.h>

// Appends one argument. Gives VALUE_EXCEPTION, or else any value.
typedef Value Formatter(Engine *engine, Buffer *line, Value value);

static Value format_as_string(Engine *engine, Buffer *line, Value value) {
  if (value_is(value, CELL_SYMBOL))
    value = TRY(value_call(engine, value_from_cell(intrinsic(engine, INTRINSIC_STRING_CONSTRUCTOR)),
                           VALUE_UNDEFINED, ARGUMENTS(value)));
  string_append_utf8(engine, line, TRY_OK(value_to_string(engine, value)));
  return VALUE_UNDEFINED;
}

static Value format_for_console(Engine *engine, Buffer *line, Value value) {
  if (value == value_from_double(-0.0)) buffer_append_byte(line, '-');
  if (value_is(value, CELL_ERROR)) {
    Value stack = TRY(value_get(engine, value, NAME_KEY(engine, stack)));
    if (value_is_string(stack)) value = stack;
  }
  TRY(format_as_string(engine, line, value));
  if (value_is(value, CELL_BIGINT)) buffer_append_byte(line, 'n');
  return VALUE_UNDEFINED;
}

static Value write_line(Engine *engine, int descriptor, Arguments arguments, Formatter *format) {
  Buffer line = {};
  Value result = VALUE_UNDEFINED;
  for (size_t i = 0; i < arguments.count && result != VALUE_EXCEPTION; i++) {
    if (i) buffer_append_byte(&line, ' ');
    result = format(engine, &line, arguments.values[i]);
  }
  buffer_append_byte(&line, '\n');
  if (result != VALUE_EXCEPTION) output_write(engine, descriptor, line.data, line.size);
  buffer_free(&line);
  return result;
}

BUILTIN(console_print) {
  return write_line(engine, STDOUT_FILENO, arguments, format_as_string);
}

static BUILTIN(console_log) {
  return write_line(engine, builtin_variant(callee), arguments, format_for_console);
}

static const Member members[] = {
    METHOD_VARIANT("log", console_log, 0, STDOUT_FILENO),
    METHOD_VARIANT("warn", console_log, 0, STDERR_FILENO),
    METHOD_VARIANT("error", console_log, 0, STDERR_FILENO),
    METHOD_VARIANT("info", console_log, 0, STDOUT_FILENO),
    METHOD_VARIANT("debug", console_log, 0, STDOUT_FILENO),
    {},
};

Value console_binding_create(Engine *engine) {
  return value_from_cell(host_object(engine, members));
}
