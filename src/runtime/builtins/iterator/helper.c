#include "runtime/builtins/iterator/helper.h"

static void trace(Tracer *tracer, Cell *cell) {
  const Helper *helper = (Helper *)cell;
  trace_cell(tracer, helper->sources);
  trace_value(tracer, helper->data);
  trace_value(tracer, helper->keys);
}

static Value throw_running(Engine *engine) {
  return throw_type_error(engine, "Generator is already running");
}

static Value step(Engine *engine, Instance *instance) {
  Helper *helper = (Helper *)instance;
  if (helper->state == HELPER_RUNNING) return throw_running(engine);
  if (helper->state == HELPER_DONE) return VALUE_HOLE;
  helper->state = HELPER_RUNNING;
  Value value = helper->step(engine, helper);
  helper->state = value == VALUE_HOLE || value == VALUE_EXCEPTION ? HELPER_DONE : HELPER_SUSPENDED;
  return value;
}

static const IteratorType type = {{"Iterator Helper", trace}, step};

Helper *iterator_helper_create(Engine *engine, HelperStep *helper_step) {
  Array *sources = array_create(engine, 2);
  Helper *helper = instance_create(engine, &type.record, sizeof(Helper),
                                   intrinsic(engine, INTRINSIC_ITERATOR_HELPER_PROTOTYPE));
  helper->step = helper_step;
  helper->sources = sources;
  return helper;
}

void helper_add_source(Engine *engine, Helper *helper, Iteration iteration) {
  array_push(engine, helper->sources, iteration.iterator);
  array_push(engine, helper->sources, iteration.next);
}

Value helper_next(Engine *engine, Helper *helper, uint32_t source) {
  Iteration *iteration = helper_source(helper, source);
  if (iteration->iterator == VALUE_UNDEFINED) return VALUE_HOLE;
  Value value = iteration_next(engine, iteration);
  if (value == VALUE_HOLE || value == VALUE_EXCEPTION) iteration->iterator = VALUE_UNDEFINED;
  return value;
}

Value helper_close(Engine *engine, Helper *helper, Value completion) {
  for (uint32_t i = helper_source_count(helper); i--;) {
    Iteration *iteration = helper_source(helper, i);
    if (iteration->iterator == VALUE_UNDEFINED) continue;
    if (completion == VALUE_EXCEPTION)
      iteration_abort(engine, iteration);
    else if (!iteration_close(engine, iteration))
      completion = VALUE_EXCEPTION;
  }
  return completion;
}

static BUILTIN(helper_return) {
  Helper *helper = instance_of_type(receiver, &type.record);
  if (!helper) return throw_type_error(engine, "return method called on incompatible receiver %V", receiver);
  if (helper->state == HELPER_RUNNING) return throw_running(engine);
  if (helper->state != HELPER_DONE) {
    helper->state = helper->state == HELPER_FRESH ? HELPER_DONE : HELPER_RUNNING;
    Value completion = helper_close(engine, helper, VALUE_UNDEFINED);
    helper->state = HELPER_DONE;
    TRY(completion);
  }
  return iteration_result(engine, VALUE_UNDEFINED, true);
}

const IntrinsicSpec iterator_helper_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members =
        MEMBERS(ITERATOR_NEXT(&type), METHOD("return", helper_return, 0), TO_STRING_TAG("Iterator Helper")),
};

bool iteration_open_flattenable(Engine *engine, Value value, bool accepts_strings, Iteration *iteration) {
  Value iterator = value;
  if (value_is_object(value) || (accepts_strings && value_is_string(value))) {
    Value method = value_get_method(engine, value, SYMBOL_KEY(engine, iterator));
    if (method != VALUE_UNDEFINED)
      iterator = method == VALUE_EXCEPTION ? method : value_call(engine, method, value, NO_ARGUMENTS);
  }
  if (iterator != VALUE_EXCEPTION && !value_is_object(iterator))
    iterator = throw_type_error(engine, "%V is not an object", iterator);
  return iteration_open_direct(engine, iterator, iteration);
}

Value iterator_require_receiver(Engine *engine, const Function *callee, Value receiver) {
  if (value_is_object(receiver)) return receiver;
  return throw_type_error(engine, "Iterator.prototype.%s called on non-object", method_name(callee));
}

Value iterator_reject_argument(Engine *engine, Value receiver) {
  return iteration_abort(engine, &(Iteration){receiver, VALUE_UNDEFINED});
}

Value iterator_open_with_callback(Engine *engine, const Function *callee, Value receiver, Arguments arguments,
                                  Iteration *iteration) {
  TRY(iterator_require_receiver(engine, callee, receiver));
  if (!require_callable(engine, argument(arguments, 0))) return iterator_reject_argument(engine, receiver);
  TRY_OK(iteration_open_direct(engine, receiver, iteration));
  return arguments.values[0];
}
