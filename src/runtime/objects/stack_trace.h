// The `stack` property. Capturing one only notes the activations; the text is made when it is first read.
#pragma once

#include "runtime/interpreter/interpreter.h"

typedef struct StackTrace {
  Record record;
  Value value;     // Of the property, or zero until it is read or written.
  String *excerpt; // See error_source_excerpt.
  uint32_t count;
  Activation activations[];
} StackTrace;

enum { DEFAULT_STACK_TRACE_LIMIT = 10 };

// Leaves out the calls from the innermost one of `boundary` inward, if that is a running closure.
StackTrace *stack_trace_capture(Engine *engine, Value boundary);
// Gives a fresh error its `stack`.
void stack_trace_add(Engine *engine, Object *error, StackTrace *trace);
// The same for any object. False if it has thrown.
bool stack_trace_define(Engine *engine, Object *object, StackTrace *trace);
// That of the value or of one of its prototypes, or NULL.
StackTrace *stack_trace_of(Engine *engine, Value value);

// "name (file:line:column)"
String *activation_describe(Engine *engine, Activation activation);
// Empty if it has none.
Text activation_name(Activation activation);
SourceLocation activation_locate(Activation activation);
// The array that Error.prepareStackTrace is given.
Array *call_sites_create(Engine *engine, const StackTrace *trace);
