#include "runtime/objects/error.h"
#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"

enum { ARGUMENTS_ON_STACK = 16 };

static void trace_bound_function(Tracer *tracer, Cell *cell) {
  const BoundFunction *bound = (BoundFunction *)cell;
  trace_cell(tracer, bound->target);
  trace_cell(tracer, bound->target_name);
  trace_value(tracer, bound->receiver);
  trace_values(tracer, bound->arguments, bound->argument_count);
}

const CellClass bound_function_class = {.trace = trace_bound_function, .exotic = &function_exotic_methods};

static BUILTIN(call_bound) {
  const BoundFunction *bound = (BoundFunction *)callee;
  Value buffer[ARGUMENTS_ON_STACK];
  if (bound->argument_count) {
    size_t count = bound->argument_count + arguments.count;
    Value *values = buffer;
    if (count > ARGUMENTS_ON_STACK)
      values =
          ((Values *)TRY_OK(heap_try_allocate(engine, CELL_VALUES, sizeof(Values) + count * sizeof(Value))))
              ->items;
    for (size_t i = 0; i < bound->argument_count; i++) values[i] = bound->arguments[i];
    for (size_t i = 0; i < arguments.count; i++) values[bound->argument_count + i] = arguments.values[i];
    arguments = (Arguments){values, count};
  }
  if (new_target == VALUE_UNDEFINED) return function_call(engine, bound->target, bound->receiver, arguments);
  Value target = value_from_cell(bound->target);
  return value_construct(engine, target, arguments,
                         new_target == value_from_cell(callee) ? target : new_target);
}

static Value bound_length(Engine *engine, Object *target, size_t argument_count) {
  Key key = NAME_KEY(engine, length);
  if (!TRY_OUTCOME(object_has_own(engine, target, key))) return value_from_int32(0);
  Value length = TRY(object_get_for(engine, target, key, value_from_cell(target)));
  double left =
      value_is_number(length) ? __builtin_trunc(value_as_number(length)) - (double)argument_count : 0;
  return value_from_number(left > 0 ? left : 0);
}

Value bound_function_create(Engine *engine, Function *target, Value receiver, Arguments arguments) {
  static const FunctionInfo info = {call_bound};
  Value prototype = TRY(object_get_prototype(engine, &target->object));
  Value length = TRY(bound_length(engine, &target->object, arguments.count));
  CellKind kind = target->object.cell.kind;
  String *target_name = NULL;
  if ((kind != CELL_CLOSURE && kind != CELL_BUILTIN) || target->object.cell.flags & FUNCTION_IS_REIFIED) {
    Value name = TRY(object_get(engine, &target->object, NAME_KEY(engine, name)));
    target_name = value_is_string(name) ? value_as_cell(name) : engine->empty_string;
  }
  BoundFunction *bound =
      object_allocate(engine, CELL_BOUND_FUNCTION, sizeof(BoundFunction) + arguments.count * sizeof(Value),
                      prototype == VALUE_NULL ? NULL : value_as_cell(prototype));
  bound->function.object.cell.flags = target->object.cell.flags & FUNCTION_IS_CONSTRUCTOR;
  bound->function.info = &info;
  bound->target = target;
  bound->length = length;
  bound->target_name = target_name;
  bound->receiver = receiver;
  bound->argument_count = (uint32_t)arguments.count;
  for (size_t i = 0; i < arguments.count; i++) bound->arguments[i] = arguments.values[i];
  return value_from_cell(bound);
}
