// Closures as objects.
#include "runtime/objects/properties.h"

// Enough for the `constructor` and a few methods.
enum { PROTOTYPE_ROOM = 2, MAX_CONSTRUCTORS_SUMMED = 16 };

static void trace_closure(Tracer *tracer, Cell *cell) {
  const Closure *closure = (Closure *)cell;
  if (closure->function.info) trace_cell(tracer, closure_template(closure));
  trace_cell(tracer, closure->context);
  trace_value(tracer, closure->prototype);
}

const CellClass closure_class = {.trace = trace_closure, .exotic = &function_exotic_methods};

static NEVER_INLINE ShapeId shape_for(Engine *engine, uint16_t flags) {
  Intrinsic prototype = INTRINSIC_FUNCTION_PROTOTYPE;
  if (flags & FUNCTION_GENERATOR)
    prototype = flags & FUNCTION_ASYNC ? INTRINSIC_ASYNC_GENERATOR_FUNCTION_PROTOTYPE
                                       : INTRINSIC_GENERATOR_FUNCTION_PROTOTYPE;
  else if (flags & FUNCTION_ASYNC)
    prototype = INTRINSIC_ASYNC_FUNCTION_PROTOTYPE;
  Shape *shape = shape_root(engine, intrinsic(engine, prototype), CELL_CLOSURE, 0);
  if (prototype == INTRINSIC_FUNCTION_PROTOTYPE) engine->closure_shape = shape->id;
  return shape->id;
}

Closure *closure_create(Engine *engine, Template *template, Context *context) {
  uint16_t flags = template->function->flags;
  ShapeId shape = engine->closure_shape;
  if (UNLIKELY(!shape || flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC))) shape = shape_for(engine, flags);
  Closure *closure = heap_allocate(engine, CELL_CLOSURE, sizeof(Closure));
  closure->function.object.cell.shape = shape;
  closure->function.object.cell.flags = closure_flags(flags);
  closure->function.info = &template->info;
  closure->context = context;
  return closure;
}

void closure_set_name(Engine *engine, Closure *closure, String *name) {
  object_add(engine, &closure->function.object, hidden_key(engine), value_from_cell(name), 0);
}

Object *closure_create_prototype(Engine *engine, Closure *closure, Object *parent) {
  Template *template = closure_template(closure);
  Object *prototype = object_create_with_shape(engine, shape_root(engine, parent, CELL_OBJECT, 0));
  object_begin_watching(engine, prototype, template, INTRINSIC_NONE, PROTOTYPE_ROOM);
  heap_store(engine, closure, &closure->prototype, value_from_cell(prototype));
  if (!(template->function->flags & FUNCTION_GENERATOR))
    object_add(engine, prototype, NAME_KEY(engine, constructor), value_from_cell(closure), PROPERTY_HIDDEN);
  watched_announce(engine, prototype);
  return prototype;
}

Value closure_prototype(Engine *engine, Closure *closure) {
  if (LIKELY(closure->prototype)) return closure->prototype;
  uint16_t flags = closure_template(closure)->function->flags;
  Intrinsic parent = !(flags & FUNCTION_GENERATOR) ? INTRINSIC_OBJECT_PROTOTYPE
                     : flags & FUNCTION_ASYNC      ? INTRINSIC_ASYNC_GENERATOR_PROTOTYPE
                                                   : INTRINSIC_GENERATOR_PROTOTYPE;
  return value_from_cell(closure_create_prototype(engine, closure, intrinsic(engine, parent)));
}

void closure_set_prototype(Engine *engine, Closure *closure, Value prototype) {
  heap_store(engine, closure, &closure->prototype, prototype);
  closure->instance_shape = 0;
  if (value_is_object(prototype)) object_watch(engine, value_as_cell(prototype), closure_template(closure));
  Object *object = &closure->function.object;
  if (object_is_watched(engine, object)) watched_notify(engine, object, NAME_KEY(engine, prototype));
}

// Whether a constructor seems to run its parent's on the same object: by `super`, or as `Parent.call(this)`.
static bool runs_parent_constructor(const BytecodeFunction *function) {
  if (function->flags & FUNCTION_CLASS_CONSTRUCTOR) return function->flags & FUNCTION_DERIVED;
  for (uint32_t i = 0; i < function->body->pool_size; i++) {
    const Constant *constant = &function->body->constants[i];
    if (constant->kind == CONSTANT_STRING &&
        (text_equals(constant->text, TEXT("call")) || text_equals(constant->text, TEXT("apply"))))
      return true;
  }
  return false;
}

static Closure *constructor_of(Engine *engine, Object *prototype) {
  if (!prototype || watched_shape(engine, prototype)->intrinsic) return NULL;
  const Value *value = property_find(engine, prototype, NAME_KEY(engine, constructor)).value;
  return value && value_is(*value, CELL_CLOSURE) ? value_as_cell(*value) : NULL;
}

static uint32_t sum_expected_properties(Engine *engine, Closure *constructor, Object *prototype) {
  uint32_t sum = 0;
  for (int depth = 0; constructor && depth < MAX_CONSTRUCTORS_SUMMED; depth++) {
    BytecodeFunction *function = closure_template(constructor)->function;
    if (!function->body && !script_load_body(function)) break;
    sum += function->body->expected_property_count;
    if (!runs_parent_constructor(function)) break;
    prototype = watched_shape(engine, prototype)->shape.prototype;
    constructor = constructor_of(engine, prototype);
  }
  return sum;
}

uint32_t prototype_expected_properties(Engine *engine, Object *prototype) {
  return sum_expected_properties(engine, constructor_of(engine, prototype), prototype);
}

Shape *closure_instance_shape(Engine *engine, Closure *closure) {
  if (LIKELY(closure->instance_shape)) return engine_shape(engine, closure->instance_shape);
  Value value = closure_prototype(engine, closure);
  if (!value_is_object(value)) return shape_plain_root(engine);
  Object *prototype = value_as_cell(value);
  Shape *root = watched_shape(engine, prototype)->instance_root;
  if (!root)
    root = shape_instance_root(engine, prototype, sum_expected_properties(engine, closure, prototype));
  closure->instance_shape = root->id;
  return root;
}
