// What util.inspect and its kin need to know of a value that the language does not tell.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/host/host.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"
#include "support/unicode.h"

#include <utf8proc.h>

static const char *function_kind(const Closure *closure) {
  uint16_t flags = closure_template(closure)->function->flags;
  if (flags & FUNCTION_CLASS_CONSTRUCTOR) return "class";
  if (flags & FUNCTION_GENERATOR)
    return flags & FUNCTION_ASYNC ? "AsyncGeneratorFunction" : "GeneratorFunction";
  return flags & FUNCTION_ASYNC ? "AsyncFunction" : "Function";
}

static const char *kind_name(Value value) {
  if (!value_is_object(value)) return "primitive";
  if (kind_is_typed_array(value_kind(value))) return "TypedArray";
  switch (value_kind(value)) {
  case CELL_ARRAY:
  case CELL_SLOW_ARRAY: return "Array";
  case CELL_ARGUMENTS:
  case CELL_MAPPED_ARGUMENTS: return "Arguments";
  case CELL_ERROR: return "Error";
  case CELL_PRIMITIVE_WRAPPER:
  case CELL_STRING_WRAPPER: return "Boxed";
  case CELL_REGEXP: return "RegExp";
  case CELL_DATE: return "Date";
  case CELL_MAP: return "Map";
  case CELL_SET: return "Set";
  case CELL_WEAK_MAP: return "WeakMap";
  case CELL_WEAK_SET: return "WeakSet";
  case CELL_PROMISE: return "Promise";
  case CELL_GENERATOR: return "Generator";
  case CELL_ARRAY_BUFFER: return "ArrayBuffer";
  case CELL_DATA_VIEW: return "DataView";
  case CELL_MODULE_NAMESPACE: return "Module";
  case CELL_INSTANCE: return ((Instance *)value_as_cell(value))->type->name;
  case CELL_PROXY:
  case CELL_CALLABLE_PROXY: return "Proxy";
  case CELL_BOUND_FUNCTION:
  case CELL_BUILTIN: return "Function";
  case CELL_CLOSURE: return function_kind(value_as_cell(value));
  default: return "Object";
  }
}

static BUILTIN(kind_of) {
  return key_from_ascii(engine, kind_name(argument(arguments, 0))).bits;
}

static Value pair(Engine *engine, Value first, Value second) {
  return value_from_result(array_from_values(engine, (Value[]){first, second}, 2));
}

// A wrapper's primitive, or a pair: a proxy's target and handler, a promise's state and result, or a copy of
// an iterator and whether it gives entries.
static BUILTIN(contents_of) {
  Value value = argument(arguments, 0);
  if (value_is(value, CELL_PRIMITIVE_WRAPPER) || value_is(value, CELL_STRING_WRAPPER))
    return ((PrimitiveWrapper *)value_as_cell(value))->value;
  if (value_is(value, CELL_PROMISE)) {
    const Promise *promise = value_as_cell(value);
    return pair(engine, value_from_int32(promise->state),
                promise->state == PROMISE_PENDING ? VALUE_UNDEFINED : promise->result);
  }
  if (kind_is_proxy(value_kind(value))) {
    const Proxy *proxy = value_as_cell(value);
    return pair(engine, value_from_cell(proxy->target) ?: VALUE_NULL,
                value_from_cell(proxy->handler) ?: VALUE_NULL);
  }
  bool has_entries = false;
  Value copy = collection_iterator_copy(engine, value, &has_entries);
  return pair(engine, copy, value_from_boolean(has_entries));
}

// (object, withHidden): the keys that are not indices, at a cost that does not depend on the elements.
static BUILTIN(named_keys) {
  Object *object = TRY_OK(value_to_object(engine, argument(arguments, 0)));
  ValueList keys = {};
  properties_list(
      engine, object,
      KEYS_STRINGS | KEYS_SYMBOLS | (argument(arguments, 1) == VALUE_TRUE ? 0 : KEYS_ENUMERABLE_ONLY), &keys);
  return value_from_result(array_from_values(engine, keys.items, keys.count));
}

// In a terminal's columns.
static BUILTIN(width_of) {
  Text text = string_text(engine, TRY_OK(value_to_string(engine, argument(arguments, 0))));
  int32_t width = 0;
  for (uint32_t index = 0; index < text.length;)
    width += utf8proc_charwidth((utf8proc_int32_t)text_next_code_point(text, &index));
  return value_from_int32(width);
}

// (string, index): where the grapheme that starts there ends.
static BUILTIN(grapheme_end) {
  Text text = string_text(engine, value_as_cell(arguments.values[0]));
  uint32_t end = (uint32_t)value_as_number(arguments.values[1]);
  utf8proc_int32_t state = 0, last = (utf8proc_int32_t)text_next_code_point(text, &end);
  for (uint32_t index = end; index < text.length; end = index) {
    utf8proc_int32_t next = (utf8proc_int32_t)text_next_code_point(text, &index);
    if (utf8proc_grapheme_break_stateful(last, next, &state)) break;
    last = next;
  }
  return value_from_int64(end);
}

static const Member members[] = {
    METHOD("kindOf", kind_of, 1),           METHOD("contentsOf", contents_of, 1),
    METHOD("namedKeys", named_keys, 2),     METHOD("widthOf", width_of, 1),
    METHOD("graphemeEnd", grapheme_end, 2), {},
};

Value util_binding_create(Engine *engine) {
  return value_from_cell(host_object(engine, members));
}
