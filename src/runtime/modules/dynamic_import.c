// `import()`. The module is loaded in a job, so that it never runs in the middle of another's evaluation.
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/operations.h"
#include "runtime/modules/record.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

// A request is an array of these, and then the attributes' keys and values.
enum { REQUEST_PROMISE, REQUEST_TARGET, REQUEST_ATTRIBUTES };

static Value finish(Engine *engine, Value request, Value result, bool rejected) {
  const Value *fields = arguments_of_array(request).values;
  return promise_settle(
      engine, value_as_cell(fields[REQUEST_PROMISE]),
      rejected ? throw_value(engine, result)
               : value_from_cell(module_namespace(engine, value_as_cell(fields[REQUEST_TARGET]))));
}

// The target goes from the specifier to the module.
static Value start(Engine *engine, Array *request, const Script *referrer) {
  Value *target = &request->elements[REQUEST_TARGET];
  Module *module = TRY_OK(
      module_load(engine, referrer->kind == SCRIPT_EVAL ? NULL : referrer->path, value_as_cell(*target),
                  arguments_from(arguments_of_array(value_from_cell(request)), REQUEST_ATTRIBUTES)));
  heap_store(engine, request, target, value_from_cell(module));
  promise_continue(engine, value_as_cell(TRY(module_run(engine, module))), finish, value_from_cell(request));
  return VALUE_UNDEFINED;
}

static Value run_request(Engine *engine, Value request, Value script, Value unused) {
  Value started = start(engine, value_as_cell(request), ((LoadedScript *)value_as_cell(script))->script);
  heap_keep_alive(value_as_cell(script));
  return started == VALUE_EXCEPTION ? finish(engine, request, TRY(exception_catch(engine)), true)
                                    : VALUE_UNDEFINED;
}

static Value read_attributes(Engine *engine, Array *request, Value options) {
  if (options == VALUE_UNDEFINED) return VALUE_UNDEFINED;
  if (!value_is_object(options))
    return throw_type_error(engine, "The second argument of import() must be an object");
  Value attributes = TRY(value_get(engine, options, key_from_ascii(engine, "with")));
  if (attributes == VALUE_UNDEFINED) return VALUE_UNDEFINED;
  if (!value_is_object(attributes)) return throw_type_error(engine, "The 'with' option must be an object");
  ValueList keys = {};
  TRY_OK(object_own_keys(engine, value_as_cell(attributes), KEYS_STRINGS | KEYS_ENUMERABLE_ONLY, &keys));
  for (uint32_t index = 0; index < keys.count; index++) {
    Key key = {keys.items[index]};
    Value value = TRY(value_get(engine, attributes, key));
    if (!value_is_string(value)) return throw_type_error(engine, "Import attribute value must be a string");
    TRY_OK(array_push(engine, request, key_to_value(engine, key)) && array_push(engine, request, value));
  }
  return VALUE_UNDEFINED;
}

static Value enqueue(Engine *engine, Value promise, LoadedScript *script, Value specifier, Value options) {
  Value fields[] = {promise, value_from_cell(TRY_OK(value_to_string(engine, specifier)))};
  Array *request = TRY_OK(array_from_values(engine, fields, COUNT_OF(fields)));
  TRY(read_attributes(engine, request, options));
  job_enqueue(engine, run_request, value_from_cell(request), value_from_cell(script), 0);
  return promise;
}

RUNTIME(DynamicImport) {
  Promise *promise = promise_create(engine);
  LoadedScript *script = script_outermost(closure_template(value_as_cell(arguments.values[0]))->script);
  Value result = enqueue(engine, value_from_cell(promise), script, arguments.values[1], arguments.values[2]);
  return result == VALUE_EXCEPTION ? promise_settle(engine, promise, result) : result;
}
