// The runtime functions for spreading, and for closing iterators.
#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/operations.h"

RUNTIME(AppendSpread) {
  TRY_OK(iteration_append(engine, arguments.values[1], value_as_cell(arguments.values[0])));
  return VALUE_UNDEFINED;
}

RUNTIME(IteratorClose) {
  TRY_OK(iteration_close(engine, &(Iteration){arguments.values[0], arguments.values[1]}));
  return VALUE_UNDEFINED;
}

RUNTIME(IteratorCloseQuietly) {
  TRY_OK(iteration_close_quietly(engine, &(Iteration){arguments.values[0], arguments.values[1]}));
  return VALUE_UNDEFINED;
}

RUNTIME(GetIterator) {
  return iteration_get_iterator(engine, arguments.values[0]);
}
