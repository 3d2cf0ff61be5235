// The JSON object, and reviving.
#include "runtime/builtins/json/json.h"

#include "runtime/objects/convert.h"
#include "runtime/objects/enumerate.h"
#include "runtime/objects/error.h"

typedef struct Reviver {
  Engine *engine;
  Function *function;
  String *source;
} Reviver;

static Value revive(const Reviver *reviver, Object *holder, Key key, const JsonSnapshot *snapshot);

static Value revive_member(const Reviver *reviver, Object *object, Key key, const JsonSnapshot *parent) {
  Engine *engine = reviver->engine;
  Value child =
      parent && parent->children ? map_object_get(engine, parent->children, key.bits) : VALUE_UNDEFINED;
  Value value = TRY(revive(reviver, object, key, child == VALUE_UNDEFINED ? NULL : value_as_cell(child)));
  Descriptor descriptor = data_descriptor(value, PROPERTY_DEFAULT);
  Outcome outcome = value == VALUE_UNDEFINED ? object_delete(engine, object, key)
                                             : object_define(engine, object, key, &descriptor);
  return outcome == OUTCOME_EXCEPTION ? VALUE_EXCEPTION : value;
}

static Value revive_members(const Reviver *reviver, Object *object, const JsonSnapshot *snapshot) {
  Engine *engine = reviver->engine;
  if (TRY_OUTCOME(value_is_array(engine, value_from_cell(object)))) {
    uint64_t length;
    TRY_OK(object_length(engine, object, &length));
    for (uint64_t index = 0; index < length; index++)
      TRY(revive_member(reviver, object, key_from_integer(engine, index), snapshot));
    return VALUE_UNDEFINED;
  }
  Enumeration own;
  TRY_OK(enumerate_own(engine, object, &own));
  for (uint32_t index = 0; index < own.keys->length; index++)
    TRY(revive_member(reviver, object, key_from_string(engine, value_as_cell(own.keys->elements[index])),
                      snapshot));
  return VALUE_UNDEFINED;
}

// InternalizeJSONProperty.
static Value revive(const Reviver *reviver, Object *holder, Key key, const JsonSnapshot *snapshot) {
  Engine *engine = reviver->engine;
  TRY_OK(engine_check_stack(engine));
  Value value = TRY(object_get(engine, holder, key));
  if (snapshot && !value_same(engine, snapshot->value, value)) snapshot = NULL;
  Object *context = object_create_plain(engine);
  if (value_is_object(value)) {
    TRY(revive_members(reviver, value_as_cell(value), snapshot));
  } else if (snapshot) {
    String *source = string_slice(engine, reviver->source, snapshot->start, snapshot->end);
    object_add(engine, context, NAME_KEY(engine, source), value_from_cell(source), PROPERTY_DEFAULT);
  }
  return function_call(engine, reviver->function, value_from_cell(holder),
                       ARGUMENTS(key_to_value(engine, key), value, value_from_cell(context)));
}

static BUILTIN(parse_builtin) {
  String *source = TRY_OK(value_to_string(engine, argument(arguments, 0)));
  if (!value_is_callable(argument(arguments, 1))) return json_parse(engine, source, NULL);
  JsonSnapshot *snapshot;
  Value value = TRY(json_parse(engine, source, &snapshot));
  Object *holder = object_create_plain(engine);
  Key key = {value_from_cell(engine->empty_string)};
  object_add(engine, holder, key, value, PROPERTY_DEFAULT);
  return revive(&(Reviver){engine, value_as_cell(arguments.values[1]), source}, holder, key, snapshot);
}

static BUILTIN(stringify_builtin) {
  return json_stringify(engine, argument(arguments, 0), argument(arguments, 1), argument(arguments, 2));
}

static void trace_raw_json(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((RawJson *)cell)->text);
}

const RecordType raw_json_type = {"raw JSON", trace_raw_json};

static BUILTIN(raw_json_builtin) {
  String *source = TRY_OK(value_to_string(engine, argument(arguments, 0)));
  Text text = string_text(engine, source);
  if (value_is_object(TRY(json_parse(engine, source, NULL))) || json_is_space(text_at(text, 0)) ||
      json_is_space(text_at(text, text.length - 1)))
    return throw_syntax_error(engine, "Invalid value for JSON.rawJSON");
  RawJson *raw = instance_create(engine, &raw_json_type, sizeof(RawJson), NULL);
  raw->text = source;
  object_add(engine, &raw->instance.object, NAME_KEY(engine, rawJSON), value_from_cell(source),
             PROPERTY_ENUMERABLE);
  ordinary_prevent_extensions(engine, &raw->instance.object);
  return value_from_cell(raw);
}

static BUILTIN(is_raw_json_builtin) {
  return value_from_boolean(instance_of_type(argument(arguments, 0), &raw_json_type));
}

const IntrinsicSpec json_spec = {
    .members = MEMBERS(METHOD("parse", parse_builtin, 2), METHOD("stringify", stringify_builtin, 3),
                       METHOD("rawJSON", raw_json_builtin, 1), METHOD("isRawJSON", is_raw_json_builtin, 1),
                       TO_STRING_TAG("JSON")),
};
