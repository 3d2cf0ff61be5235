// Throwing. Each of these sets `engine->exception` and returns VALUE_EXCEPTION.
//
// Formats are UTF-8 and know %s, %d, %u and %%, and also %S for a String *, %K for a Key and %V for a
// Value, shown as Node's messages show it, without running any script.
#pragma once

#include "runtime/objects/object.h"

Value throw_value(Engine *engine, Value exception);
COLD Value throw_error(Engine *engine, Intrinsic prototype, const char *format, ...);
#define throw_type_error(engine, ...) throw_error(engine, INTRINSIC_TYPE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_range_error(engine, ...) throw_error(engine, INTRINSIC_RANGE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_reference_error(engine, ...) \
  throw_error(engine, INTRINSIC_REFERENCE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_syntax_error(engine, ...) throw_error(engine, INTRINSIC_SYNTAX_ERROR_PROTOTYPE, __VA_ARGS__)

// An error with the current stack. `message` may be NULL.
Object *error_create(Engine *engine, Object *prototype, String *message);
// The same, leaving out the calls from the innermost one of the closure `boundary` inward.
Object *error_create_above(Engine *engine, Object *prototype, String *message, Value boundary);
// What disposal throws when it has two errors.
Value error_create_suppressed(Engine *engine, Value error, Value suppressed);
// Clears the pending exception and returns it; but gives VALUE_EXCEPTION, and leaves it pending, when
// the engine is terminating.
Value exception_catch(Engine *engine);

// For a SyntaxError from the parser: "file:line:column", the line and a caret. Otherwise NULL.
String *error_source_excerpt(Engine *engine, Value error);
// Appends what is shown for an uncaught exception: any excerpt, then the stack or the value, and a newline.
void exception_describe(Engine *engine, Buffer *buffer, Value exception);
void error_set_source_excerpt(Engine *engine, Value error, String *excerpt);
// Appends a value as %V shows it.
void value_describe(StringBuilder *builder, Value value);
// Error.prototype.toString, for an object.
Value error_to_string(Engine *engine, Value object);
COLD Value throw_stack_overflow(Engine *engine);
// What a lookup would find in a data property, or else undefined. It runs no script.
Value object_peek_value(Engine *engine, Object *object, Key key);
// Empty if it takes a script to tell.
String *object_constructor_name(Engine *engine, Object *object);
