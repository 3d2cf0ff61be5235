// The iteration protocol, for the interpreter, compiled code and built-ins alike.
#pragma once

#include "runtime/objects/builtin.h"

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
// IteratorStep: whether there was another value, which is not read.
Outcome iteration_skip(Engine *engine, Iteration *iteration);
// Appends the values that are left to a CELL_ARRAY that no script has seen yet.
bool iteration_drain(Engine *engine, Iteration *iteration, Array *array);
// IteratorClose after a normal completion.
bool iteration_close(Engine *engine, Iteration *iteration);
// IteratorClose with an exception pending, which stays the one that is thrown. Returns VALUE_EXCEPTION.
Value iteration_abort(Engine *engine, Iteration *iteration);
bool iteration_to_list(Engine *engine, Value iterable, ValueList *list);
// IteratorClose for a loop that is about to rethrow. False only if the engine is terminating.
bool iteration_close_quietly(Engine *engine, Iteration *iteration);
// Appends the values of an iterable to a CELL_ARRAY that no script has seen yet.
bool iteration_append(Engine *engine, Value iterable, Array *array);
// The object that `iterable[Symbol.iterator]()` gives.
Value iteration_get_iterator(Engine *engine, Value iterable);
// Gives what iteration_next does, from the object that a `next` method returned.
Value iteration_unwrap(Engine *engine, Value result);
// The array if iterating it runs no script and gives just its elements (a hole as undefined), or NULL.
Array *iteration_plain_array(Engine *engine, Value iterable);
Value iteration_result(Engine *engine, Value value, bool done);

// A built-in iterator is an Instance whose type begins this, and whose prototype's `next` is
// ITERATOR_NEXT of that type.
typedef struct IteratorType {
  RecordType record;
  Value (*step)(Engine *engine, Instance *iterator); // Gives what iteration_next does.
} IteratorType;

BUILTIN(iteration_builtin_next);
#define ITERATOR_NEXT(type) {{iteration_builtin_next}, "next", MEMBER_METHOD, PROPERTY_HIDDEN, .data = (type)}

typedef enum IterationKind : uint8_t { ITERATE_VALUES, ITERATE_KEYS, ITERATE_ENTRIES } IterationKind;

// CreateArrayIterator.
Object *array_iterator_create(Engine *engine, Object *source, IterationKind kind, uint64_t index);
// Array.prototype's `values`, `keys` and `entries`, by an IterationKind variant.
BUILTIN(array_iterate);
