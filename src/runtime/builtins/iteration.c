#include "runtime/builtins/iteration.h"

#include "runtime/builtins/generator/generator.h"
#include "runtime/interpreter/expression_text.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

// Every result object has the shape of this one.
typedef struct ResultModel {
  Record record;
  Shape *shape;
} ResultModel;

static void trace_model(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((ResultModel *)cell)->shape);
}

static const RecordType model_type = {"iterator result", trace_model};

// That of the literal `{value, done}`.
static Shape *result_shape(Engine *engine) {
  ResultModel *model = engine_part(engine, PART_ITERATORS, &model_type, sizeof(ResultModel));
  if (UNLIKELY(!model->shape)) {
    Shape *shape = shape_root(engine, intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE), CELL_OBJECT,
                              literal_inline_capacity(2));
    shape = shape_add(engine, shape, NAME_KEY(engine, value), PROPERTY_DEFAULT);
    model->shape = shape_add(engine, shape, NAME_KEY(engine, done), PROPERTY_DEFAULT);
  }
  return model->shape;
}

Value iteration_result(Engine *engine, Value value, bool done) {
  ShapeId shape = result_shape(engine)->id;
  Object *result = heap_allocate(engine, CELL_OBJECT, sizeof(Object) + 2 * sizeof(Value));
  result->cell.shape = shape;
  object_inline_slots(result)[0] = value;
  object_inline_slots(result)[1] = value_from_boolean(done);
  return value_from_cell(result);
}

static Value require_result(Engine *engine, Value result) {
  if (result == VALUE_EXCEPTION || value_is_object(result)) return result;
  return throw_type_error(engine, "Iterator result %V is not an object", result);
}

Value iteration_unwrap(Engine *engine, Value result) {
  Object *object = value_as_cell(TRY(require_result(engine, result)));
  if (object->cell.shape == result_shape(engine)->id) {
    const Value *slots = object_inline_slots(object);
    return slots[1] != VALUE_FALSE && value_to_boolean(slots[1]) ? VALUE_HOLE : slots[0];
  }
  if (value_to_boolean(TRY(object_get(engine, object, NAME_KEY(engine, done))))) return VALUE_HOLE;
  return object_get(engine, object, NAME_KEY(engine, value));
}

Array *iteration_plain_array(Engine *engine, Value iterable) {
  return protector_holds(engine, PROTECTOR_ARRAY_ITERATION) ? array_if_plain(engine, iterable) : NULL;
}

static COLD Value throw_not_iterable(Engine *engine, Value iterable) {
  bool is_call = false;
  String *text = expression_text_of_iterable(engine, &is_call);
  if (!text) {
    static const char rest[] = "is not iterable (cannot read property Symbol(Symbol.iterator))";
    Value type = value_type_of(engine, iterable);
    bool shows_value = value_is_number(iterable) || value_is_boolean(iterable) || iterable == VALUE_NULL;
    return shows_value ? throw_type_error(engine, "%V %V %s", type, iterable, rest)
                       : throw_type_error(engine, "%V %s", type, rest);
  }
  if (is_call)
    return throw_type_error(engine, "%S is not a function or its return value is not iterable", text);
  return throw_type_error(engine, "%S is not iterable", text);
}

static Value call_for_iterator(Engine *engine, Value iterable, Value method) {
  if (!value_is_callable(method)) return throw_not_iterable(engine, iterable);
  Value iterator = TRY(function_call(engine, value_as_cell(method), iterable, NO_ARGUMENTS));
  if (value_is_object(iterator)) return iterator;
  return throw_type_error(engine, "Result of the Symbol.iterator method is not an object");
}

Value iteration_get_iterator(Engine *engine, Value iterable) {
  Value method = value_is_nullish(iterable) ? VALUE_UNDEFINED
                                            : TRY(value_get(engine, iterable, SYMBOL_KEY(engine, iterator)));
  return call_for_iterator(engine, iterable, method);
}

bool iteration_open_direct(Engine *engine, Value iterator, Iteration *iteration) {
  if (iterator == VALUE_EXCEPTION) return false;
  Value next = value_get(engine, iterator, NAME_KEY(engine, next));
  if (next == VALUE_EXCEPTION) return false;
  *iteration = (Iteration){iterator, value_is_callable(next) ? next : VALUE_UNDEFINED};
  return true;
}

bool iteration_open_with(Engine *engine, Value iterable, Value method, Iteration *iteration) {
  if (method == value_from_cell(engine->intrinsics[INTRINSIC_ARRAY_VALUES_FUNCTION]) &&
      value_is(iterable, CELL_ARRAY) && protector_holds(engine, PROTECTOR_ARRAY_ITERATION)) {
    *iteration = (Iteration){iterable, value_from_int32(0)};
    return true;
  }
  return iteration_open_direct(engine, call_for_iterator(engine, iterable, method), iteration);
}

bool iteration_open(Engine *engine, Value iterable, Iteration *iteration) {
  if (!iteration_plain_array(engine, iterable))
    return iteration_open_direct(engine, iteration_get_iterator(engine, iterable), iteration);
  *iteration = (Iteration){iterable, value_from_int32(0)};
  return true;
}

static const IteratorType *expected_type(const Function *next) {
  return ((const Member *)next->info)->data;
}

Value iteration_next(Engine *engine, Iteration *iteration) {
  // Built-ins that loop over an iterator hear of interrupts here.
  TRY_OK(engine_check_stack(engine));
  if (value_is_int32(iteration->next)) {
    Array *array = value_as_cell(iteration->iterator);
    uint32_t index = (uint32_t)value_as_int32(iteration->next);
    if (index >= array->length) return VALUE_HOLE;
    iteration->next = value_from_int32((int32_t)(index + 1));
    Value element = array_element(array, index);
    return element != VALUE_HOLE ? element : object_get(engine, &array->object, key_from_index(index));
  }
  if (iteration->next == VALUE_UNDEFINED)
    return throw_type_error(engine, "The iterator's 'next' is not a function");
  Function *next = value_as_cell(iteration->next);
  if (next->info->code == iteration_builtin_next) {
    Instance *iterator = value_as_cell(iteration->iterator);
    if (value_is(iteration->iterator, CELL_INSTANCE) && iterator->type == &expected_type(next)->record)
      return expected_type(next)->step(engine, iterator);
  }
  if (next->info->code == generator_resume && builtin_variant(next) == RESUME_NEXT) {
    Coroutine *generator = coroutine_if(iteration->iterator, FUNCTION_GENERATOR);
    if (generator) return generator_step(engine, generator);
  }
  return iteration_unwrap(engine, function_call(engine, next, iteration->iterator, NO_ARGUMENTS));
}

Outcome iteration_skip(Engine *engine, Iteration *iteration) {
  assert(!value_is_int32(iteration->next));
  Value result =
      require_result(engine, value_call(engine, iteration->next, iteration->iterator, NO_ARGUMENTS));
  if (result != VALUE_EXCEPTION) result = value_get(engine, result, NAME_KEY(engine, done));
  return result == VALUE_EXCEPTION ? OUTCOME_EXCEPTION : !value_to_boolean(result);
}

BUILTIN(iteration_builtin_next) {
  const IteratorType *type = expected_type(callee);
  Instance *iterator = instance_of_type(receiver, &type->record);
  if (!iterator) return throw_type_error(engine, "next method called on incompatible receiver %V", receiver);
  Value value = TRY(type->step(engine, iterator));
  return iteration_result(engine, value == VALUE_HOLE ? VALUE_UNDEFINED : value, value == VALUE_HOLE);
}

// What the iterator's `return` gives, or the hole if it has none.
static Value call_return(Engine *engine, const Iteration *iteration) {
  Value iterator = iteration->iterator;
  if (value_is_int32(iteration->next)) {
    if (protector_holds(engine, PROTECTOR_ARRAY_ITERATION)) return VALUE_HOLE;
    iterator = value_from_cell(array_iterator_create(engine, value_as_cell(iterator), ITERATE_VALUES,
                                                     (uint32_t)value_as_int32(iteration->next)));
  }
  Value method = TRY(value_get_method(engine, iterator, NAME_KEY(engine, return)));
  return method == VALUE_UNDEFINED ? VALUE_HOLE : value_call(engine, method, iterator, NO_ARGUMENTS);
}

bool iteration_close(Engine *engine, Iteration *iteration) {
  Value result = call_return(engine, iteration);
  return result == VALUE_HOLE || require_result(engine, result) != VALUE_EXCEPTION;
}

bool iteration_close_quietly(Engine *engine, Iteration *iteration) {
  return call_return(engine, iteration) != VALUE_EXCEPTION || exception_catch(engine) != VALUE_EXCEPTION;
}

Value iteration_abort(Engine *engine, Iteration *iteration) {
  Value exception = TRY(exception_catch(engine));
  TRY_OK(iteration_close_quietly(engine, iteration));
  return throw_value(engine, exception);
}

bool iteration_to_list(Engine *engine, Value iterable, ValueList *list) {
  Iteration iteration;
  if (!iteration_open(engine, iterable, &iteration)) return false;
  for (Value value; (value = iteration_next(engine, &iteration)) != VALUE_HOLE;) {
    if (value == VALUE_EXCEPTION) return false;
    value_list_push(engine, list, value);
  }
  return true;
}

bool iteration_append(Engine *engine, Value iterable, Array *array) {
  const Array *source = iteration_plain_array(engine, iterable);
  if (source) {
    if (!array_reserve(engine, array, (size_t)array->length + source->length)) return false;
    for (uint32_t i = 0; i < source->length; i++)
      array->elements[array->length + i] =
          source->elements[i] == VALUE_HOLE ? VALUE_UNDEFINED : source->elements[i];
    array->length += source->length;
    heap_barrier(engine, array);
    return true;
  }
  Iteration iteration;
  return iteration_open(engine, iterable, &iteration) && iteration_drain(engine, &iteration, array);
}

bool iteration_drain(Engine *engine, Iteration *iteration, Array *array) {
  for (Value value; (value = iteration_next(engine, iteration)) != VALUE_HOLE;)
    if (value == VALUE_EXCEPTION || !array_push(engine, array, value)) return false;
  return true;
}
