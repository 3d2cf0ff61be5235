// Evaluating a graph of modules, which may have cycles and may await: the specification's algorithm.
#include "runtime/modules/record.h"
#include "runtime/objects/error.h"

typedef struct Traversal {
  ValueList stack; // The modules whose strongly connected component is not yet complete.
  uint32_t next_index;
} Traversal;

static bool awaits(const Module *module) {
  return module_interface(module)->has_top_level_await;
}

static Value execute(Engine *engine, Module *module) {
  if (module->body) return coroutine_resume(engine, module->body, VALUE_UNDEFINED, RESUME_NEXT);
  return !module->evaluator || module->evaluator(engine, module, module->data) ? VALUE_UNDEFINED
                                                                               : VALUE_EXCEPTION;
}

static Value fail_async(Engine *engine, Module *module, Value error) {
  ValueList stack = {};
  value_list_push(engine, &stack, value_from_cell(module));
  while (stack.count) {
    module = value_as_cell(stack.items[--stack.count]);
    if (module->status == MODULE_EVALUATED) continue;
    heap_store(engine, module, &module->error, error);
    module->status = MODULE_EVALUATED;
    module->async_order = 0;
    if (module->promise) promise_reject(engine, module->promise, error);
    for (uint32_t index = module->async_parents->length; index--;)
      value_list_push(engine, &stack, module->async_parents->elements[index]);
  }
  return VALUE_UNDEFINED;
}

static void succeed_async(Engine *engine, Module *module) {
  module->status = MODULE_EVALUATED;
  module->async_order = 0;
  if (module->promise) promise_resolve(engine, module->promise, VALUE_UNDEFINED);
}

static int compare_async_order(const void *left, const void *right) {
  uint32_t first = (*(Module *const *)left)->async_order;
  uint32_t second = (*(Module *const *)right)->async_order;
  return (first > second) - (first < second);
}

// Adds the importers that were waiting only for this module.
static void gather_parents(Engine *engine, const Module *module, ValueList *ready) {
  for (uint32_t index = 0; index < module->async_parents->length; index++) {
    Module *parent = module_at(module->async_parents, index);
    if (parent->error || parent->cycle_root->error || !parent->pending_dependencies) continue;
    if (!--parent->pending_dependencies) value_list_push(engine, ready, value_from_cell(parent));
  }
}

static Continuation finish_async;

static Value execute_async(Engine *engine, Module *module) {
  promise_continue(engine, module->body->promise, finish_async, value_from_cell(module));
  return execute(engine, module);
}

static Value finish_async(Engine *engine, Value data, Value result, bool rejected) {
  Module *module = value_as_cell(data);
  if (rejected) return fail_async(engine, module, result);
  if (module->status == MODULE_EVALUATED) return VALUE_UNDEFINED;
  succeed_async(engine, module);
  ValueList ready = {};
  gather_parents(engine, module, &ready);
  for (uint32_t index = 0; index < ready.count; index++)
    if (!awaits(value_as_cell(ready.items[index])))
      gather_parents(engine, value_as_cell(ready.items[index]), &ready);
  if (ready.count) qsort(ready.items, ready.count, sizeof(Value), compare_async_order);
  for (uint32_t index = 0; index < ready.count; index++) {
    Module *parent = value_as_cell(ready.items[index]);
    if (parent->status == MODULE_EVALUATED) continue;
    if (awaits(parent))
      TRY(execute_async(engine, parent));
    else if (execute(engine, parent) == VALUE_EXCEPTION)
      fail_async(engine, parent, TRY(exception_catch(engine)));
    else
      succeed_async(engine, parent);
  }
  return VALUE_UNDEFINED;
}

static Value throw_recorded(Engine *engine, const Module *module) {
  return module->error ? throw_value(engine, module->error) : VALUE_UNDEFINED;
}

static Value note_dependency(Engine *engine, Module *module, Module *required) {
  if (required->status == MODULE_EVALUATING) {
    module->ancestor_index = MIN(module->ancestor_index, required->ancestor_index);
  } else {
    required = required->cycle_root;
    TRY(throw_recorded(engine, required));
  }
  if (!required->async_order) return VALUE_UNDEFINED;
  module->pending_dependencies++;
  TRY_OK(array_push(engine, required->async_parents, value_from_cell(module)));
  return VALUE_UNDEFINED;
}

static void close_component(Engine *engine, Module *root, Traversal *traversal) {
  Module *member;
  do {
    member = value_as_cell(traversal->stack.items[--traversal->stack.count]);
    member->status = member->async_order ? MODULE_EVALUATING_ASYNC : MODULE_EVALUATED;
    member->cycle_root = root;
    heap_barrier(engine, member);
  } while (member != root);
}

static Value visit(Engine *engine, Module *module, Traversal *traversal) {
  if (module->status != MODULE_LINKED) return throw_recorded(engine, module);
  TRY_OK(engine_check_stack(engine));
  uint32_t own_index = module->ancestor_index = traversal->next_index++;
  module->status = MODULE_EVALUATING;
  module->cycle_root = module;
  value_list_push(engine, &traversal->stack, value_from_cell(module));
  for (uint32_t index = 0; index < module->requested->length; index++) {
    TRY(visit(engine, module_at(module->requested, index), traversal));
    TRY(note_dependency(engine, module, module_at(module->requested, index)));
  }
  if (module->pending_dependencies || awaits(module))
    module->async_order = ++module_state(engine)->async_count;
  if (!module->pending_dependencies)
    TRY(awaits(module) ? execute_async(engine, module) : execute(engine, module));
  if (module->ancestor_index == own_index) close_component(engine, module, traversal);
  return VALUE_UNDEFINED;
}

Value module_run(Engine *engine, Module *module) {
  TRY_OK(module_link(engine, module));
  if (module->status == MODULE_EVALUATING)
    return throw_type_error(engine, "The module is already being evaluated");
  if (module->status != MODULE_LINKED) module = module->cycle_root;
  if (module->promise) return value_from_cell(module->promise);
  Promise *promise = module->promise = promise_create(engine);
  promise->is_handled = true;
  heap_barrier(engine, module);
  Traversal traversal = {};
  if (visit(engine, module, &traversal) != VALUE_EXCEPTION)
    return module->status == MODULE_EVALUATED ? promise_settle(engine, promise, VALUE_UNDEFINED)
                                              : value_from_cell(promise);
  for (uint32_t index = 0; index < traversal.stack.count; index++) {
    Module *failed = value_as_cell(traversal.stack.items[index]);
    failed->status = MODULE_EVALUATED;
    heap_store(engine, failed, &failed->error, engine->exception);
  }
  return promise_settle(engine, promise, VALUE_EXCEPTION);
}
