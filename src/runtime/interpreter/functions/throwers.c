// The runtime functions that only throw.
#include "runtime/interpreter/operations.h"
#include "runtime/objects/error.h"

RUNTIME(ThrowReferenceError) {
  return throw_reference_error(engine, "Cannot access '%V' before initialization", arguments.values[0]);
}

RUNTIME(ThrowNotDefined) {
  return throw_reference_error(engine, "%V is not defined", arguments.values[0]);
}

RUNTIME(ThrowConstAssignError) {
  return throw_type_error(engine, "Assignment to constant variable.");
}

RUNTIME(ThrowTypeErrorMessage) {
  return throw_type_error(engine, "%V", arguments.values[0]);
}

RUNTIME(ThrowReferenceErrorMessage) {
  return throw_reference_error(engine, "%V", arguments.values[0]);
}

RUNTIME(ThrowSuperNotCalled) {
  return throw_reference_error(engine,
                               "Must call super constructor in derived class before accessing 'this' or "
                               "returning from derived constructor");
}

RUNTIME(ThrowConstructorNonCallable) {
  String *name = function_original_name(engine, value_as_cell(arguments.values[0]));
  if (!name->length) return throw_type_error(engine, "Class constructors cannot be invoked without 'new'");
  return throw_type_error(engine, "Class constructor %S cannot be invoked without 'new'", name);
}

RUNTIME(ThrowIteratorResultNotAnObject) {
  return throw_type_error(engine, "Iterator result %V is not an object", arguments.values[0]);
}

RUNTIME(ThrowNotDestructurable) {
  Value value = arguments.values[0];
  Value key = arguments.values[1];
  Value source = arguments.values[2];
  if (source == VALUE_UNDEFINED && value == VALUE_NULL)
    source = value_from_cell(string_from_ascii(engine, "object null"));
  if (key == VALUE_UNDEFINED)
    return throw_type_error(engine, "Cannot destructure '%V' as it is %V.", source, value);
  return throw_type_error(engine, "Cannot destructure property '%V' of '%V' as it is %V.", key, source,
                          value);
}
