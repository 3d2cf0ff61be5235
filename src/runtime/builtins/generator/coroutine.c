// Making and resuming coroutines, and async functions, which need no more than that.
#include "runtime/builtins/eval.h"
#include "runtime/builtins/generator/generator.h"
#include "runtime/interpreter/operations.h"

static size_t saved_count(const Closure *closure) {
  const FunctionBody *body = closure_template(closure)->body;
  return 1 + (size_t)body->parameter_count + body->register_count;
}

static void trace_coroutine(Tracer *tracer, Cell *cell) {
  const Coroutine *coroutine = (Coroutine *)cell;
  const Generator *generator = &coroutine->generator;
  trace_cell(tracer, generator->closure);
  trace_cell(tracer, generator->context);
  trace_value(tracer, generator->sent);
  trace_cell(tracer, coroutine->promise);
  if (!generator->saved) return;
  trace_storage(tracer, generator->saved);
  trace_values(tracer, generator->saved, saved_count(generator->closure));
}

const CellClass generator_class = {trace_coroutine};

static Value create(Engine *engine, Closure *closure, Object *prototype, uint16_t function_flags) {
  TRY_OK(template_prepare(engine, closure_template(closure)));
  Values *saved =
      TRY_OK(heap_try_allocate(engine, CELL_VALUES, sizeof(Values) + (saved_count(closure) * sizeof(Value))));
  Promise *promise = function_flags == FUNCTION_ASYNC ? promise_create(engine) : NULL;
  Coroutine *coroutine = object_allocate(engine, CELL_GENERATOR, sizeof(Coroutine), prototype);
  coroutine->generator.closure = closure;
  coroutine->generator.saved = saved->items;
  coroutine->function_flags = function_flags;
  coroutine->promise = promise;
  return value_from_cell(coroutine);
}

RUNTIME(CreateGenerator) {
  Closure *closure = value_as_cell(arguments.values[0]);
  uint16_t flags = closure_template(closure)->function->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC);
  Value prototype = VALUE_UNDEFINED;
  if (closure->function.object.cell.flags & FUNCTION_HAS_PROTOTYPE)
    prototype = closure_prototype(engine, closure);
  if (value_is_object(prototype)) return create(engine, closure, value_as_cell(prototype), flags);
  Intrinsic fallback =
      flags & FUNCTION_ASYNC ? INTRINSIC_ASYNC_GENERATOR_PROTOTYPE : INTRINSIC_GENERATOR_PROTOTYPE;
  return create(engine, closure, intrinsic(engine, fallback), flags);
}

// No script sees it, so any prototype will do.
RUNTIME(CreateAsyncFunction) {
  return create(engine, value_as_cell(arguments.values[0]), intrinsic(engine, INTRINSIC_PROMISE_PROTOTYPE),
                FUNCTION_ASYNC);
}

void coroutine_finish(Coroutine *coroutine) {
  coroutine->state = GENERATOR_FINISHED;
  coroutine->generator.saved = NULL;
  coroutine->generator.context = NULL;
  coroutine->generator.sent = 0;
}

Value coroutine_resume(Engine *engine, Coroutine *coroutine, Value value, ResumeMode mode) {
  Generator *generator = &coroutine->generator;
  Function *function = &generator->closure->function;
  heap_store(engine, generator, &generator->sent, value);
  generator->resume_mode = mode;
  generator->has_suspended = coroutine->is_awaiting = coroutine->yields_result_object = false;
  coroutine->state = GENERATOR_RUNNING;
  Value result = engine_check_stack(engine) ? function->info->code(engine, function, VALUE_UNDEFINED,
                                                                   NO_ARGUMENTS, value_from_cell(generator))
                                            : VALUE_EXCEPTION;
  if (!generator->has_suspended)
    coroutine_finish(coroutine);
  else if (!coroutine->is_awaiting)
    coroutine->state = GENERATOR_AT_YIELD;
  return result;
}

static Value async_function_continue(Engine *engine, Value function, Value result, bool rejected) {
  return coroutine_resume(engine, value_as_cell(function), result, rejected ? RESUME_THROW : RESUME_NEXT);
}

RUNTIME(Await) {
  Coroutine *coroutine = value_as_cell(arguments.values[0]);
  bool is_function = coroutine->function_flags == FUNCTION_ASYNC;
  TRY_OK(promise_await(engine, arguments.values[1],
                       is_function ? async_function_continue : async_generator_continue,
                       arguments.values[0]));
  coroutine->is_awaiting = true;
  return is_function ? value_from_cell(coroutine->promise) : VALUE_UNDEFINED;
}

RUNTIME(AsyncFunctionResolve) {
  return promise_settle(engine, ((Coroutine *)value_as_cell(arguments.values[0]))->promise,
                        arguments.values[1]);
}

RUNTIME(AsyncFunctionReject) {
  Promise *promise = ((Coroutine *)value_as_cell(arguments.values[0]))->promise;
  promise_reject(engine, promise, arguments.values[1]);
  return value_from_cell(promise);
}

#define FUNCTION_KIND(CONSTANT, name, label, flags, ...)                                                \
  const IntrinsicSpec name##_constructor_spec = {                                                       \
      METHOD_VARIANT(label, function_from_source, 1, flags), .is_constructor = true,                    \
      .prototype = INTRINSIC_FUNCTION_CONSTRUCTOR,                                                      \
      .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_##CONSTANT##_PROTOTYPE))};                          \
  const IntrinsicSpec name##_prototype_spec = {                                                         \
      .prototype = INTRINSIC_FUNCTION_PROTOTYPE,                                                        \
      .members = MEMBERS(__VA_ARGS__ __VA_OPT__(, ) INTRINSIC_MEMBER(                                   \
                             "constructor", INTRINSIC_##CONSTANT##_CONSTRUCTOR, PROPERTY_CONFIGURABLE), \
                         TO_STRING_TAG(label))}

FUNCTION_KIND(GENERATOR_FUNCTION, generator_function, "GeneratorFunction", FUNCTION_GENERATOR,
              INTRINSIC_MEMBER("prototype", INTRINSIC_GENERATOR_PROTOTYPE, PROPERTY_CONFIGURABLE));
FUNCTION_KIND(ASYNC_FUNCTION, async_function, "AsyncFunction", FUNCTION_ASYNC);
FUNCTION_KIND(ASYNC_GENERATOR_FUNCTION, async_generator_function, "AsyncGeneratorFunction",
              FUNCTION_GENERATOR | FUNCTION_ASYNC,
              INTRINSIC_MEMBER("prototype", INTRINSIC_ASYNC_GENERATOR_PROTOTYPE, PROPERTY_CONFIGURABLE));
