// `print`, and the global `console`. A line of primitives is written from here; anything else goes to
// modules/internal/console.js, which a program that prints only text never loads.
#include "runtime/host/host.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/text_search.h"

#include <unistd.h>

// Gives VALUE_EXCEPTION, or else any value.
static Value append_value(Engine *engine, Buffer *line, Value value, bool as_console) {
  if (as_console && value == value_from_double(-0.0)) buffer_append_byte(line, '-');
  String *text = value_is(value, CELL_SYMBOL) ? symbol_describe(engine, value_as_cell(value))
                                              : value_to_string(engine, value);
  string_append_utf8(engine, line, TRY_OK(text));
  if (as_console && value_is(value, CELL_BIGINT)) buffer_append_byte(line, 'n');
  return VALUE_UNDEFINED;
}

static Value write_values(Engine *engine, int descriptor, Arguments arguments, bool as_console,
                          const char *end) {
  Buffer line = {};
  Value result = VALUE_UNDEFINED;
  for (size_t i = 0; i < arguments.count && result != VALUE_EXCEPTION; i++) {
    if (i) buffer_append_byte(&line, ' ');
    result = append_value(engine, &line, arguments.values[i], as_console);
  }
  buffer_append_string(&line, end);
  if (result != VALUE_EXCEPTION) output_write(engine, descriptor, line.data, line.size);
  buffer_free(&line);
  return result;
}

BUILTIN(console_print) {
  return write_values(engine, STDOUT_FILENO, arguments, false, "\n");
}

// Programs capture what the console prints by replacing `process.stdout.write`.
static bool is_captured(Engine *engine, int descriptor) {
  if (!built_in_if_loaded(engine, "internal/output")) return false;
  Value answer =
      built_in_call(engine, "internal/output", "isCaptured", ARGUMENTS(value_from_int32(descriptor)));
  if (answer == VALUE_EXCEPTION) exception_catch(engine);
  return answer == VALUE_TRUE;
}

// Values other than strings are in color on a terminal.
static bool may_be_colored(Engine *engine, int descriptor) {
  if (host_of(engine)->denied & ACCESS_PROCESS) return false;
  uint8_t *state = &host_of(engine)->console_colors[descriptor == STDERR_FILENO];
  enum { UNKNOWN, PLAIN, COLORED };
  if (*state == UNKNOWN) *state = isatty(descriptor) || getenv("FORCE_COLOR") ? COLORED : PLAIN;
  return *state == COLORED;
}

static bool is_plain_line(Engine *engine, int descriptor, Arguments arguments) {
  for (size_t i = 0; i < arguments.count; i++) {
    Value value = arguments.values[i];
    if (!value_is_string(value) && (value_is_object(value) || may_be_colored(engine, descriptor)))
      return false;
  }
  bool has_format = arguments.count > 1 && value_is_string(arguments.values[0]) &&
                    text_find(string_text(engine, value_as_cell(arguments.values[0])), TEXT("%"), 0) >= 0;
  return !has_format && !host_of(engine)->is_console_grouped && !is_captured(engine, descriptor);
}

// The variant is the descriptor for a method that prints its arguments, and otherwise 0.
static BUILTIN(console_method) {
  int descriptor = builtin_variant(callee);
  if (descriptor && is_plain_line(engine, descriptor, arguments))
    return write_values(engine, descriptor, arguments, true, "\n");
  Value standard = TRY(host_get(engine, TRY(built_in_require(engine, "internal/console")), "standard"));
  return value_invoke(engine, standard, key_from_ascii(engine, ((const Member *)callee->info)->name),
                      arguments);
}

static BUILTIN(get_console_class) {
  return host_get(engine, TRY(built_in_require(engine, "internal/console")), "Console");
}

#define CONSOLE_METHOD(name, descriptor) \
  {{console_method}, name, MEMBER_METHOD, PROPERTY_DEFAULT, 0, descriptor}

static const Member members[] = {
    CONSOLE_METHOD("log", STDOUT_FILENO),
    CONSOLE_METHOD("warn", STDERR_FILENO),
    CONSOLE_METHOD("error", STDERR_FILENO),
    CONSOLE_METHOD("dir", 0),
    CONSOLE_METHOD("time", 0),
    CONSOLE_METHOD("timeEnd", 0),
    CONSOLE_METHOD("timeLog", 0),
    CONSOLE_METHOD("trace", 0),
    CONSOLE_METHOD("assert", 0),
    CONSOLE_METHOD("clear", 0),
    CONSOLE_METHOD("count", 0),
    CONSOLE_METHOD("countReset", 0),
    CONSOLE_METHOD("group", 0),
    CONSOLE_METHOD("groupCollapsed", 0),
    CONSOLE_METHOD("groupEnd", 0),
    CONSOLE_METHOD("table", 0),
    CONSOLE_METHOD("debug", STDOUT_FILENO),
    CONSOLE_METHOD("info", STDOUT_FILENO),
    CONSOLE_METHOD("dirxml", STDOUT_FILENO),
    {{get_console_class}, "Console", MEMBER_GETTER, PROPERTY_CONFIGURABLE | PROPERTY_ENUMERABLE},
    TO_STRING_TAG("console"),
    {},
};

Value console_binding_create(Engine *engine) {
  Object *console = object_create_plain(engine);
  object_add_members(engine, console, members);
  return value_from_cell(console);
}

static int descriptor_argument(Arguments arguments) {
  return argument(arguments, 0) == value_from_int32(STDERR_FILENO) ? STDERR_FILENO : STDOUT_FILENO;
}

// (descriptor, text): false, having written nothing, if the text must go through the process's stream.
static BUILTIN(write_directly) {
  if (is_captured(engine, descriptor_argument(arguments))) return VALUE_FALSE;
  TRY(write_values(engine, descriptor_argument(arguments), arguments_from(arguments, 1), false, ""));
  return VALUE_TRUE;
}

static BUILTIN(get_may_be_colored) {
  return value_from_boolean(may_be_colored(engine, descriptor_argument(arguments)));
}

static BUILTIN(set_grouped) {
  host_of(engine)->is_console_grouped = argument(arguments, 0) == VALUE_TRUE;
  return VALUE_UNDEFINED;
}

static const Member output_members[] = {
    METHOD("writeDirectly", write_directly, 2),
    METHOD("mayBeColored", get_may_be_colored, 1),
    METHOD("setGrouped", set_grouped, 1),
    {},
};

Value console_output_binding_create(Engine *engine) {
  return value_from_cell(host_object(engine, output_members));
}
