// DisposableStack, AsyncDisposableStack, and what `using` needs. The variant of a method that both stacks
// have says whether it is the async one.
#include "runtime/builtins/promise/promise.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/error.h"

typedef struct Stack {
  Instance instance;
  Array *
      resources; // A receiver and a method in turn. The method is undefined for a null or undefined resource.
  Promise *promise; // Of disposeAsync.
  Value error;      // Zero while there is none.
  bool is_disposed;
  bool needs_await;
  bool has_awaited;
} Stack;

static void trace_stack(Tracer *tracer, Cell *cell) {
  const Stack *stack = (Stack *)cell;
  trace_cell(tracer, stack->resources);
  trace_cell(tracer, stack->promise);
  trace_value(tracer, stack->error);
}

static const RecordType stack_types[] = {{"DisposableStack", trace_stack},
                                         {"AsyncDisposableStack", trace_stack}};

static BUILTIN(dispose_synchronously) {
  Value result = value_call(engine, builtin_captures(callee)[0], receiver, NO_ARGUMENTS);
  return promise_settle(engine, promise_create(engine), result == VALUE_EXCEPTION ? result : VALUE_UNDEFINED);
}

static Value dispose_method(Engine *engine, Value resource, bool is_async) {
  static const Member wrapper = METHOD("", dispose_synchronously, 0);
  if (value_is_nullish(resource)) return VALUE_UNDEFINED;
  if (!value_is_object(resource))
    return throw_type_error(engine, "An object is expected with `using` declarations");
  Value method =
      is_async ? TRY(value_get_method(engine, resource, SYMBOL_KEY(engine, asyncDispose))) : VALUE_UNDEFINED;
  if (method != VALUE_UNDEFINED) return method;
  method = TRY(value_get_method(engine, resource, SYMBOL_KEY(engine, dispose)));
  if (method == VALUE_UNDEFINED)
    return throw_type_error(engine, "Symbol(Symbol.%s) is not a function",
                            is_async ? "asyncDispose" : "dispose");
  return is_async ? value_from_cell(builtin_create(engine, &wrapper, ARGUMENTS(method))) : method;
}

RUNTIME(GetDisposeMethod) {
  return dispose_method(engine, arguments.values[0], arguments.values[1] == VALUE_TRUE);
}

RUNTIME(CreateSuppressedError) {
  return error_create_suppressed(engine, arguments.values[0], arguments.values[1]);
}

static Intrinsic prototype_for(const Function *method) {
  return builtin_variant(method) ? INTRINSIC_ASYNC_DISPOSABLE_STACK_PROTOTYPE
                                 : INTRINSIC_DISPOSABLE_STACK_PROTOTYPE;
}

static Value create(Engine *engine, const Function *method, Object *prototype, Array *resources) {
  Stack *stack = instance_create(engine, &stack_types[builtin_variant(method)], sizeof(Stack), prototype);
  stack->resources = resources;
  return value_from_cell(stack);
}

static BUILTIN(construct_stack) {
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Constructor %s requires 'new'",
                            stack_types[builtin_variant(callee)].name);
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, prototype_for(callee)));
  return create(engine, callee, prototype, array_create(engine, 0));
}

static Stack *receiving_stack(Engine *engine, const Function *method, Value receiver, bool must_be_pending) {
  const RecordType *type = &stack_types[builtin_variant(method)];
  const char *name = ((const Member *)method->info)->name;
  Stack *stack = instance_of_type(receiver, type);
  if (!stack)
    throw_type_error(engine, "Method %s.prototype.%s called on incompatible receiver %V", type->name, name,
                     receiver);
  else if (must_be_pending && stack->is_disposed)
    throw_reference_error(engine, "Cannot call %s.prototype.%s on an already-disposed %s", type->name, name,
                          type->name);
  else
    return stack;
  return NULL;
}

static bool push(Engine *engine, Stack *stack, Value resource, Value method) {
  return array_reserve(engine, stack->resources, (size_t)stack->resources->length + 2) &&
         array_push(engine, stack->resources, resource) && array_push(engine, stack->resources, method);
}

static BUILTIN(use) {
  Stack *stack = TRY_OK(receiving_stack(engine, callee, receiver, true));
  Value resource = argument(arguments, 0);
  TRY_OK(push(engine, stack, resource, TRY(dispose_method(engine, resource, builtin_variant(callee)))));
  return resource;
}

static Value require_callable(Engine *engine, Value value) {
  return value_is_callable(value) ? value : throw_type_error(engine, "%V is not a function", value);
}

static BUILTIN(call_with_resource) {
  return value_call(engine, builtin_captures(callee)[0], VALUE_UNDEFINED, ARGUMENTS(receiver));
}

static BUILTIN(adopt) {
  static const Member wrapper = METHOD("", call_with_resource, 0);
  Stack *stack = TRY_OK(receiving_stack(engine, callee, receiver, true));
  Value callback = TRY(require_callable(engine, argument(arguments, 1)));
  TRY_OK(push(engine, stack, argument(arguments, 0),
              value_from_cell(builtin_create(engine, &wrapper, ARGUMENTS(callback)))));
  return argument(arguments, 0);
}

static BUILTIN(defer) {
  Stack *stack = TRY_OK(receiving_stack(engine, callee, receiver, true));
  TRY_OK(push(engine, stack, VALUE_UNDEFINED, TRY(require_callable(engine, argument(arguments, 0)))));
  return VALUE_UNDEFINED;
}

static BUILTIN(move) {
  Stack *stack = TRY_OK(receiving_stack(engine, callee, receiver, true));
  Value moved = create(engine, callee, intrinsic(engine, prototype_for(callee)), stack->resources);
  stack->resources = array_create(engine, 0);
  stack->is_disposed = true;
  heap_barrier(engine, stack);
  return moved;
}

static BUILTIN(get_disposed) {
  return value_from_boolean(TRY_OK(receiving_stack(engine, callee, receiver, false))->is_disposed);
}

static void note_error(Engine *engine, Stack *stack, Value error) {
  heap_store(engine, stack, &stack->error,
             stack->error ? error_create_suppressed(engine, error, stack->error) : error);
}

static Continuation resume_disposal;

// Gives the hole while an await is pending.
static Value dispose_resources(Engine *engine, Stack *stack) {
  Array *resources = stack->resources;
  while (resources->length) {
    Value resource = resources->elements[resources->length - 2];
    Value method = resources->elements[resources->length - 1];
    array_resize(engine, resources, resources->length - 2);
    stack->needs_await |= method == VALUE_UNDEFINED;
    if (method == VALUE_UNDEFINED) continue;
    Value result = value_call(engine, method, resource, NO_ARGUMENTS);
    if (result != VALUE_EXCEPTION && !stack->promise) continue;
    stack->has_awaited |= result != VALUE_EXCEPTION;
    if (result != VALUE_EXCEPTION && promise_await(engine, result, resume_disposal, value_from_cell(stack)))
      return VALUE_HOLE;
    note_error(engine, stack, TRY(exception_catch(engine)));
  }
  if (stack->promise && stack->needs_await && !stack->has_awaited) {
    stack->has_awaited = promise_await(engine, VALUE_UNDEFINED, resume_disposal, value_from_cell(stack));
    return VALUE_HOLE;
  }
  return stack->error ? throw_value(engine, stack->error) : VALUE_UNDEFINED;
}

static Value resume_disposal(Engine *engine, Value data, Value result, bool rejected) {
  Stack *stack = value_as_cell(data);
  if (rejected) note_error(engine, stack, result);
  Value completion = dispose_resources(engine, stack);
  return completion == VALUE_HOLE ? value_from_cell(stack->promise)
                                  : promise_settle(engine, stack->promise, completion);
}

static BUILTIN(dispose) {
  Stack *stack = TRY_OK(receiving_stack(engine, callee, receiver, false));
  if (stack->is_disposed) return VALUE_UNDEFINED;
  stack->is_disposed = true;
  return dispose_resources(engine, stack);
}

static BUILTIN(dispose_async) {
  Promise *promise = promise_create(engine);
  Stack *stack = receiving_stack(engine, callee, receiver, false);
  if (!stack || stack->is_disposed)
    return promise_settle(engine, promise, stack ? VALUE_UNDEFINED : VALUE_EXCEPTION);
  stack->is_disposed = true;
  stack->promise = promise;
  heap_barrier(engine, stack);
  return resume_disposal(engine, receiver, VALUE_UNDEFINED, false);
}

#define STACK_KIND(CONSTANT, name, label, is_async, method, code, symbol)                                  \
  const IntrinsicSpec name##_constructor_spec = {                                                          \
      METHOD_VARIANT(label, construct_stack, 0, is_async), .is_constructor = true,                         \
      .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_##CONSTANT##_PROTOTYPE))};                             \
  const IntrinsicSpec name##_prototype_spec = {                                                            \
      .members = MEMBERS(                                                                                  \
          CONSTRUCTOR_MEMBER(INTRINSIC_##CONSTANT##_CONSTRUCTOR), METHOD_VARIANT("use", use, 1, is_async), \
          METHOD_VARIANT("adopt", adopt, 2, is_async), METHOD_VARIANT("defer", defer, 1, is_async),        \
          METHOD_VARIANT("move", move, 0, is_async), GETTER_VARIANT("disposed", get_disposed, is_async),   \
          METHOD_VARIANT(method, code, 0, is_async), ALIAS(symbol, method), TO_STRING_TAG(label))}

STACK_KIND(DISPOSABLE_STACK, disposable_stack, "DisposableStack", false, "dispose", dispose, "@dispose");
STACK_KIND(ASYNC_DISPOSABLE_STACK, async_disposable_stack, "AsyncDisposableStack", true, "disposeAsync",
           dispose_async, "@asyncDispose");
