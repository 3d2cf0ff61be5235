// Making, throwing and describing errors.
#include "runtime/objects/error.h"

#include "runtime/objects/convert.h"
#include "runtime/objects/stack_trace.h"

enum { LONGEST_SHOWN_SOURCE = 128, LONGEST_SHOWN_STRING = 1 << 16 };

const CellClass error_class = {};

Value throw_value(Engine *engine, Value exception) {
  engine->exception = exception;
  return VALUE_EXCEPTION;
}

Value exception_catch(Engine *engine) {
  if (engine->terminating) return VALUE_EXCEPTION;
  Value exception = engine->exception;
  engine->exception = 0;
  return exception;
}

Object *error_create_above(Engine *engine, Object *prototype, String *message, Value boundary) {
  StackTrace *trace = stack_trace_capture(engine, boundary);
  Object *error = object_allocate(engine, CELL_ERROR, sizeof(Object), prototype);
  stack_trace_add(engine, error, trace);
  if (message)
    object_add(engine, error, NAME_KEY(engine, message), value_from_cell(message), PROPERTY_HIDDEN);

  return error;
}

Object *error_create(Engine *engine, Object *prototype, String *message) {
  return error_create_above(engine, prototype, message, VALUE_UNDEFINED);
}

Value object_peek_value(Engine *engine, Object *object, Key key) {
  Peek peek = object_peek(engine, object, key);
  return peek.state == PEEK_FOUND && !(peek.attributes & PROPERTY_ACCESSOR) ? peek.value : VALUE_UNDEFINED;
}

static String *string_or_null(Value value) {
  return value_is_string(value) ? value_as_cell(value) : NULL;
}

static void error_describe(StringBuilder *builder, Value name, Value message) {
  const String *heading = string_or_null(name);
  if (heading)
    string_builder_append(builder, value_as_cell(name));
  else
    string_builder_append_ascii(builder, "Error");
  if (!value_is_string(message) || !string_or_null(message)->length) return;
  if (!heading || heading->length) string_builder_append_ascii(builder, ": ");
  string_builder_append(builder, value_as_cell(message));
}

// Undefined stays as it is.
static Value get_as_string(Engine *engine, Value object, Key key) {
  Value value = TRY(value_get(engine, object, key));
  return value == VALUE_UNDEFINED ? value : value_from_result(value_to_string(engine, value));
}

Value error_to_string(Engine *engine, Value object) {
  Value name = TRY(get_as_string(engine, object, NAME_KEY(engine, name)));
  Value message = TRY(get_as_string(engine, object, NAME_KEY(engine, message)));
  StringBuilder builder = {engine};
  error_describe(&builder, name, message);
  return value_from_result(string_builder_finish(&builder));
}

static void append_shortened(StringBuilder *builder, String *string, uint32_t limit) {
  Text text = string_text(builder->engine, string);
  string_builder_append_text(builder, text_slice(text, 0, MIN(text.length, limit)));
  if (text.length > limit) string_builder_append_ascii(builder, "...<omitted>...");
}

static void append_wtf8(StringBuilder *builder, const char *bytes, size_t size, uint32_t limit) {
  append_shortened(builder, string_from_wtf8(builder->engine, bytes, MIN(size, (size_t)limit * 4)), limit);
}

static void describe_function(StringBuilder *builder, Function *function) {
  if (function->object.cell.kind == CELL_CLOSURE) {
    const BytecodeFunction *code = closure_template((Closure *)function)->function;
    append_wtf8(builder, code->script->source + code->source_start, code->source_end - code->source_start,
                LONGEST_SHOWN_SOURCE);
    return;
  }
  string_builder_append_ascii(builder, "function ");
  if (function->object.cell.kind == CELL_BUILTIN)
    string_builder_append(builder, function_original_name(builder->engine, function));
  string_builder_append_ascii(builder, "() { [native code] }");
}

String *object_constructor_name(Engine *engine, Object *object) {
  Value constructor = object_peek_value(engine, object, NAME_KEY(engine, constructor));
  bool is_named = value_is(constructor, CELL_CLOSURE) || value_is(constructor, CELL_BUILTIN);
  return is_named ? function_original_name(engine, value_as_cell(constructor)) : engine->empty_string;
}

static void describe_by_constructor(StringBuilder *builder, Object *object) {
  String *name = object_constructor_name(builder->engine, object);
  if (!name->length) {
    string_builder_append_ascii(builder, "[object Object]");
    return;
  }
  string_builder_append_ascii(builder, "#<");
  string_builder_append(builder, name);
  string_builder_append_unit(builder, '>');
}

static void describe_symbol(StringBuilder *builder, const Symbol *symbol) {
  bool is_private = symbol->cell.flags & SYMBOL_PRIVATE;
  if (!is_private) string_builder_append_ascii(builder, "Symbol(");
  if (symbol->description) append_shortened(builder, symbol->description, LONGEST_SHOWN_STRING);
  if (!is_private) string_builder_append_unit(builder, ')');
}

void value_describe(StringBuilder *builder, Value value) {
  Engine *engine = builder->engine;
  void *cell = value_as_cell(value);
  switch (value_kind(value)) {
  case CELL_SYMBOL: describe_symbol(builder, cell); break;
  case CELL_ARRAY:
  case CELL_SLOW_ARRAY: string_builder_append_ascii(builder, "[object Array]"); break;
  case CELL_ERROR:
    error_describe(builder, object_peek_value(engine, cell, NAME_KEY(engine, name)),
                   object_peek_value(engine, cell, NAME_KEY(engine, message)));
    break;
  default:
    if (value_is_callable(value))
      describe_function(builder, cell);
    else if (value_is_object(value))
      describe_by_constructor(builder, cell);
    else
      append_shortened(builder, value_to_string(engine, value) ?: engine->empty_string, LONGEST_SHOWN_STRING);
  }
}

static void append_formatted(StringBuilder *builder, char conversion, va_list *list) {
  switch (conversion) {
  case 's': {
    const char *text = va_arg(*list, const char *);
    append_wtf8(builder, text, strlen(text), LONGEST_SHOWN_STRING);
    break;
  }
  case 'd': value_describe(builder, value_from_int32(va_arg(*list, int))); break;
  case 'u': value_describe(builder, value_from_int64(va_arg(*list, unsigned))); break;
  case 'S': value_describe(builder, value_from_cell(va_arg(*list, String *))); break;
  case 'K': value_describe(builder, key_to_value(builder->engine, va_arg(*list, Key))); break;
  case 'V': value_describe(builder, va_arg(*list, Value)); break;
  default: assert(conversion == '%'); string_builder_append_unit(builder, '%');
  }
}

Value throw_error(Engine *engine, Intrinsic prototype, const char *format, ...) {
  StringBuilder builder = {engine};
  va_list list;
  va_start(list, format);
  while (*format) {
    size_t size = strcspn(format, "%");
    if (size)
      append_wtf8(&builder, format, size, LONGEST_SHOWN_STRING);
    else
      append_formatted(&builder, format[1], &list);
    format += size ?: 2;
  }
  va_end(list);
  String *message = TRY_OK(string_builder_finish(&builder));
  return throw_value(engine, value_from_cell(error_create(engine, intrinsic(engine, prototype), message)));
}

Value throw_stack_overflow(Engine *engine) {
  return throw_range_error(engine, "Maximum call stack size exceeded");
}

void error_set_source_excerpt(Engine *engine, Value error, String *excerpt) {
  StackTrace *trace = stack_trace_of(engine, error);
  trace->excerpt = excerpt;
  heap_barrier(engine, trace);
}

String *error_source_excerpt(Engine *engine, Value error) {
  const StackTrace *trace = stack_trace_of(engine, error);
  return trace ? trace->excerpt : NULL;
}

// An error's stack, or else its name and message if it has a message. NULL for other objects.
static String *summarize(Engine *engine, Object *object) {
  Value stack = object_get(engine, object, NAME_KEY(engine, stack));
  if (value_is_string(stack)) return value_as_cell(stack);
  Value message = object_peek_value(engine, object, NAME_KEY(engine, message));
  if (!value_is_string(message)) return NULL;
  Value name = object_peek_value(engine, object, NAME_KEY(engine, name));
  Value constructor = object_peek_value(engine, object, NAME_KEY(engine, constructor));
  if (!value_is_string(name) && value_is(constructor, CELL_CLOSURE))
    name = value_from_cell(function_original_name(engine, value_as_cell(constructor)));
  StringBuilder builder = {engine};
  error_describe(&builder, name, message);
  return string_builder_finish(&builder);
}

void exception_describe(Engine *engine, Buffer *buffer, Value exception) {
  Value pending = engine->exception;
  String *excerpt = error_source_excerpt(engine, exception);
  if (excerpt) {
    string_append_utf8(engine, buffer, excerpt);
    buffer_append_byte(buffer, '\n');
  }
  String *text = value_is_object(exception) ? summarize(engine, value_as_cell(exception)) : NULL;
  if (!text) {
    StringBuilder builder = {engine};
    string_builder_append_ascii(&builder, "Uncaught ");
    value_describe(&builder, exception);
    text = string_builder_finish(&builder);
  }
  if (text) string_append_utf8(engine, buffer, text);
  buffer_append_byte(buffer, '\n');
  engine->exception = pending;
}
