// Templates, and the contexts that their closures capture.
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/literals.h"
#include "runtime/interpreter/operations.h"
#include "runtime/interpreter/plan.h"
#include "runtime/interpreter/script.h"
#include "runtime/objects/error.h"

static void trace_context(Tracer *tracer, Cell *cell) {
  const Context *context = (Context *)cell;
  trace_cell(tracer, context->parent);
  trace_values(tracer, context->slots, context->slot_count);
}

const CellClass context_class = {trace_context};

ALWAYS_INLINE Context *allocate_context(Engine *engine, Context *parent, uint32_t slot_count) {
  size_t size = sizeof(Context) + (slot_count * sizeof(Value));
  Context *context = LIKELY(size <= HEAP_LARGEST_INLINE) ? heap_allocate(engine, CELL_CONTEXT, size)
                                                         : heap_allocate_bounded(engine, CELL_CONTEXT, size);
  context->parent = parent;
  context->slot_count = slot_count;
  return context;
}

Context *context_create(Engine *engine, Context *parent, uint32_t slot_count) {
  Context *context = allocate_context(engine, parent, slot_count);
  // A cell is a whole number of pairs of words.
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t index = 0; index < slot_count; index += 2)
    context->slots[index] = context->slots[index + 1] = VALUE_UNDEFINED;
  return context;
}

Context *operation_clone_context(Engine *engine, Context *context) {
  Context *copy = allocate_context(engine, context->parent, context->slot_count);
  memcpy(copy->slots, context->slots, context->slot_count * sizeof(Value));
  return copy;
}

static void trace_template(Tracer *tracer, Cell *cell) {
  Template *template = (Template *)cell;
  trace_cell(tracer, template->script);
  const FunctionBody *body = template->body;
  if (!body) return;
  trace_storage(tracer, template->constants);
  trace_values(tracer, template->constants, body->constant_count + body->literal_count);
  trace_storage(tracer, template->caches);
  if (tracer_is_full(tracer) && body->slot_count > SLOT_FIRST_SITE)
    memset(template->caches + SLOT_FIRST_SITE, 0, (body->slot_count - SLOT_FIRST_SITE) * sizeof(CacheEntry));
}

const CellClass template_class = {trace_template};

Template *script_template(Engine *engine, LoadedScript *script, uint32_t function_index) {
  if (script->templates[function_index]) return script->templates[function_index];
  Template *template = heap_allocate(engine, CELL_TEMPLATE, sizeof(Template));
  template->info.code = interpreter_call;
  template->function = script_function(script->script, function_index);
  template->script = script;
  template->is_derived = template->function->flags & FUNCTION_DERIVED;
  template->budget = INT32_MAX;
  template->frame_size = FRAME_SIZE_UNPREPARED;
  script->templates[function_index] = template;
  heap_barrier(engine, script);
  if (engine->hooks) engine->hooks->template_created(engine, template);
  return template;
}

static void lay_out_frame(Template *template, const FunctionBody *body) {
  template->entry = plan_skip_idle(body->code);
  template->parameter_count = body->parameter_count;
  template->converts_receiver = body->converts_receiver;
  template->frame_offset = MAX((1 + body->parameter_count) * sizeof(Value), (size_t)FRAME_USUAL_OFFSET);
  size_t words = REGISTER_FIRST_LOCAL + (size_t)body->register_count + FRAME_OUTGOING_WORDS;
  template->frame_size = (uint32_t)MIN(words * sizeof(Value), (size_t)FRAME_SIZE_UNPREPARED);
}

// Zero for what has no value of its own, such as a boilerplate.
static Value pool_value(Engine *engine, Template *template, const Constant *constant) {
  if (constant->kind == CONSTANT_FUNCTION)
    return value_from_cell(script_template(engine, template->script, constant->function));
  return constant->kind <= CONSTANT_BIGINT ? constant_primitive(engine, constant) : 0;
}

bool template_prepare(Engine *engine, Template *template) {
  if (template->body) return true;
  const FunctionBody *body = script_load_body(template->function);
  if (!body) {
    if (engine_check_stack(engine)) throw_stack_overflow(engine);
    return false;
  }
  size_t count = (size_t)body->constant_count + body->literal_count;
  Values *values = heap_allocate_bounded(engine, CELL_VALUES, sizeof(Values) + ((count + 1) * sizeof(Value)));
  for (uint32_t index = 0; index < body->constant_count; index++) {
    values->items[index] = pool_value(engine, template, &body->constants[index]);
    if (values->items[index] == VALUE_EXCEPTION) return false;
  }
  // The cell's header lies in the entries that every function reserves, and the plan follows the caches.
  size_t entries = MAX(body->slot_count, 1U);
  template->caches = heap_allocate_bounded(
      engine, CELL_BYTES, (entries * sizeof(CacheEntry)) + (body->code_size * sizeof(PlanEntry)));
  template->plan = plan_for((PlanEntry *)(template->caches + entries), body->code);
  template->constants = values->items;
  template->literals = values->items + body->constant_count;
  template->body = body;
  lay_out_frame(template, body);
  heap_barrier(engine, template);
  return true;
}
