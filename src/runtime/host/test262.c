// `$262`, which the conformance suite expects of its host.
#include "runtime/host/host.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"

static BUILTIN(eval_script) {
  Text text = string_text(engine, TRY_OK(value_to_string(engine, argument(arguments, 0))));
  Buffer source = {};
  buffer_append_text(&source, text);
  LoadedScript *script = script_compile(
      engine,
      (ParseOptions){.path = "evalScript", .source = buffer_string(&source), .source_size = source.size});
  buffer_free(&source);
  return script_run(engine, TRY_OK(script));
}

static BUILTIN(detach_array_buffer) {
  Value buffer = argument(arguments, 0);
  if (!value_is(buffer, CELL_ARRAY_BUFFER))
    return throw_type_error(engine, "%V is not an ArrayBuffer", buffer);
  array_buffer_detach(value_as_cell(buffer));
  return VALUE_NULL;
}

static BUILTIN(collect) {
  heap_collect(engine, true);
  return VALUE_UNDEFINED;
}

static const Member members[] = {
    METHOD("evalScript", eval_script, 1),
    METHOD("detachArrayBuffer", detach_array_buffer, 1),
    METHOD("gc", collect, 0),
    {},
};

Value test262_create(Engine *engine) {
  Object *object = host_object(engine, members);
  host_add(engine, object, "global", value_from_cell(intrinsic(engine, INTRINSIC_GLOBAL_OBJECT)));
  return value_from_cell(object);
}
