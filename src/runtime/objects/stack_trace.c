#include "runtime/objects/stack_trace.h"

#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"

enum { LARGEST_LIMIT = 200, DEEPEST_BOUNDARY = 56, DEEPEST_HOLDER = 1000 };

typedef struct ErrorState {
  Record record;
  Key trace_key; // A private name.
  Accessor *accessor;
  bool is_preparing;
} ErrorState;

static void trace_state(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((ErrorState *)cell)->trace_key.bits);
  trace_cell(tracer, ((ErrorState *)cell)->accessor);
}

static const RecordType state_type = {"errors", trace_state};

static void trace_stack_trace(Tracer *tracer, Cell *cell) {
  const StackTrace *trace = (StackTrace *)cell;
  trace_value(tracer, trace->value);
  trace_cell(tracer, trace->excerpt);
  for (uint32_t index = 0; index < trace->count; index++)
    trace_cell(tracer, trace->activations[index].template);
}

static const RecordType trace_type = {"stack trace", trace_stack_trace};

static Value peek_error_setting(Engine *engine, Key key) {
  Object *constructor = engine->intrinsics[INTRINSIC_ERROR_CONSTRUCTOR];
  return constructor ? object_peek_value(engine, constructor, key) : VALUE_UNDEFINED;
}

// Negative if errors are to have no stack.
static int32_t read_limit(Engine *engine) {
  if (!engine->intrinsics[INTRINSIC_ERROR_CONSTRUCTOR]) return DEFAULT_STACK_TRACE_LIMIT;
  Value limit = peek_error_setting(engine, NAME_KEY(engine, stackTraceLimit));
  if (!value_is_number(limit)) return -1;
  return value_as_number(limit) > 0 ? (int32_t)MIN(value_as_number(limit), LARGEST_LIMIT) : 0;
}

StackTrace *stack_trace_capture(Engine *engine, Value boundary) {
  Activation activations[LARGEST_LIMIT + DEEPEST_BOUNDARY];
  int32_t limit = read_limit(engine);
  uint32_t wanted = (uint32_t)MAX(limit, 0);
  const Template *skipped =
      value_is(boundary, CELL_CLOSURE) ? closure_template(value_as_cell(boundary)) : NULL;
  uint32_t count = stack_capture(engine, activations, wanted + (skipped ? DEEPEST_BOUNDARY : 0));
  uint32_t first = 0;
  for (uint32_t index = 0; skipped && !first && index < count; index++)
    if (activations[index].template == skipped) first = index + 1;
  count = MIN(count - first, wanted);
  StackTrace *trace = record_create(engine, &trace_type, sizeof(StackTrace) + (count * sizeof(Activation)));
  memcpy(trace->activations, activations + first, count * sizeof(Activation));
  trace->count = count;
  if (limit < 0) trace->value = VALUE_UNDEFINED;
  return trace;
}

Text activation_name(Activation activation) {
  const BytecodeFunction *function = activation.template->function;
  return function->name.length ? function->name : function->inferred_name;
}

SourceLocation activation_locate(Activation activation) {
  BytecodeFunction *function = activation.template->function;
  const FunctionBody *body = script_load_body(function);
  const Script *script = function->script;
  uint32_t offset = body ? body_source_offset(body, activation.offset) : function->source_start;
  // The bytecode marks a property access at its dot, and Node at the name after it.
  if (script->source && offset < script->source_size && script->source[offset] == '.') offset++;
  return script_locate(function->script, offset);
}

String *activation_describe(Engine *engine, Activation activation) {
  const BytecodeFunction *function = activation.template->function;
  Text name = activation_name(activation);
  SourceLocation location = activation_locate(activation);
  Buffer text = {};
  if (name.length && function->flags & FUNCTION_CLASS_CONSTRUCTOR) buffer_append_string(&text, "new ");
  buffer_append_text(&text, name);
  buffer_format(&text, name.length ? " (%s:%u:%u)" : "%s:%u:%u", function->script->path, location.line,
                location.column);
  String *string = string_from_wtf8(engine, text.data, text.size);
  buffer_free(&text);
  return string;
}

static Value format(Engine *engine, const StackTrace *trace, Value error) {
  StringBuilder builder = {engine};
  // No script may run once the engine is terminating.
  if (engine->terminating)
    value_describe(&builder, error);
  else
    string_builder_append(&builder, value_as_cell(TRY(error_to_string(engine, error))));
  for (uint32_t index = 0; index < trace->count; index++) {
    string_builder_append_ascii(&builder, "\n    at ");
    string_builder_append(&builder, TRY_OK(activation_describe(engine, trace->activations[index])));
  }
  return value_from_result(string_builder_finish(&builder));
}

static Value prepare(Engine *engine, const StackTrace *trace, Value error) {
  ErrorState *state = (ErrorState *)engine->parts[PART_ERRORS];
  Value custom = peek_error_setting(engine, key_from_ascii(engine, "prepareStackTrace"));
  if (!value_is_callable(custom) || state->is_preparing || engine->terminating)
    return format(engine, trace, error);
  Value sites = value_from_cell(TRY_OK(call_sites_create(engine, trace)));
  state->is_preparing = true;
  Value result = value_call(engine, custom, value_from_cell(intrinsic(engine, INTRINSIC_ERROR_CONSTRUCTOR)),
                            ARGUMENTS(error, sites));
  state->is_preparing = false;
  return result;
}

StackTrace *stack_trace_of(Engine *engine, Value value) {
  const ErrorState *state = (ErrorState *)engine->parts[PART_ERRORS];
  if (!state || !value_is_object(value)) return NULL;
  // A proxy's target may inherit from that proxy.
  Object *object = value_as_cell(value);
  for (uint32_t depth = 0; object && depth < DEEPEST_HOLDER; depth++) {
    Descriptor found;
    if (object_get_own(engine, object, state->trace_key, &found) == OUTCOME_TRUE)
      return value_as_cell(found.value);
    object = kind_is_proxy(object->cell.kind) ? ((Proxy *)object)->target
                                              : object_shape(engine, object)->prototype;
  }
  return NULL;
}

static BUILTIN(get_stack) {
  StackTrace *trace = stack_trace_of(engine, receiver);
  if (!trace) return VALUE_UNDEFINED;
  if (!trace->value) heap_store(engine, trace, &trace->value, TRY(prepare(engine, trace, receiver)));
  return trace->value;
}

// The property then stays an ordinary one.
static BUILTIN(set_stack) {
  if (!value_is_object(receiver)) return VALUE_UNDEFINED;
  Descriptor replacement = data_descriptor(argument(arguments, 0), PROPERTY_HIDDEN);
  TRY_OUTCOME(object_define(engine, value_as_cell(receiver), NAME_KEY(engine, stack), &replacement));
  return VALUE_UNDEFINED;
}

static const ErrorState *error_state(Engine *engine) {
  static const Member getter = METHOD("", get_stack, 0);
  static const Member setter = METHOD("", set_stack, 1);
  ErrorState *state = engine_part(engine, PART_ERRORS, &state_type, sizeof(ErrorState));
  if (state->accessor) return state;
  state->trace_key = key_from_symbol(symbol_create(engine, NULL, SYMBOL_PRIVATE));
  Value get = value_from_cell(builtin_create(engine, &getter, NO_ARGUMENTS));
  Value set = value_from_cell(builtin_create(engine, &setter, NO_ARGUMENTS));
  state->accessor = heap_allocate(engine, CELL_ACCESSOR, sizeof(Accessor));
  state->accessor->getter = get;
  state->accessor->setter = set;
  return state;
}

void stack_trace_add(Engine *engine, Object *error, StackTrace *trace) {
  const ErrorState *state = error_state(engine);
  object_add(engine, error, state->trace_key, value_from_cell(trace), PROPERTY_HIDDEN);
  object_add(engine, error, NAME_KEY(engine, stack), value_from_cell(state->accessor),
             PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE);
}

bool stack_trace_define(Engine *engine, Object *object, StackTrace *trace) {
  const ErrorState *state = error_state(engine);
  Descriptor stack = {VALUE_UNDEFINED, state->accessor->getter, state->accessor->setter,
                      PROPERTY_CONFIGURABLE, HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE};
  return object_define_or_throw(engine, object, NAME_KEY(engine, stack), &stack) &&
         object_define_value(engine, object, state->trace_key, value_from_cell(trace), PROPERTY_HIDDEN);
}
