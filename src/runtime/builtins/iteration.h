// The iteration protocol, for the interpreter, compiled code and built-ins alike.
#pragma once

#include "runtime/objects/object.h"

// An iterator and its `next`. For an array that iterates as built in, the array and an int32 index;
// a `next` that is not callable is recorded as undefined, so the two cannot be confused.
typedef struct Iteration {
  Value iterator;
  Value next;
} Iteration;

bool iteration_open(Engine *engine, Value iterable, Iteration *iteration);
// GetIteratorFromMethod and GetIteratorDirect.
bool iteration_open_with(Engine *engine, Value iterable, Value method, Iteration *iteration);
bool iteration_open_direct(Engine *engine, Value iterator, Iteration *iteration);
// The next value, VALUE_HOLE at the end, or VALUE_EXCEPTION. Built-in iterators make no result object.
Value iteration_next(Engine *engine, Iteration *iteration);
// IteratorClose after a normal completion.
bool iteration_close(Engine *engine, Iteration *iteration);
// IteratorClose with an exception pending, which stays the one that is thrown. Returns VALUE_EXCEPTION.
Value iteration_abort(Engine *engine, Iteration *iteration);
bool iteration_to_list(Engine *engine, Value iterable, ValueList *list);
Value iteration_result(Engine *engine, Value value, bool done);

// A built-in iterator is an Instance whose type begins this, and whose prototype's `next` is
// iteration_builtin_next, or wraps `step` in the same way.
typedef struct IteratorType {
  RecordType record;
  Value (*step)(Engine *engine, Instance *iterator); // Gives what iteration_next does.
} IteratorType;
