// Variables that are properties: globals, and those of `with` and of sloppy eval.
#include "runtime/interpreter/operations.h"
#include "runtime/interpreter/script.h"
#include "runtime/objects/cache.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

static Key name_key(Engine *engine, Value name) {
  return key_from_string(engine, value_as_cell(name));
}

static Object *global_object(Engine *engine) {
  return intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
}

static bool is_lexical(GlobalKind kind) {
  return kind == GLOBAL_LET || kind == GLOBAL_CONST;
}

static Value check_conflict(Engine *engine, Key key, GlobalKind kind) {
  Descriptor existing;
  if (kind == GLOBAL_BLOCK_FUNCTION) return VALUE_UNDEFINED;
  if (global_lexical_find(engine, key) ||
      (is_lexical(kind) && TRY_OUTCOME(object_get_own(engine, global_object(engine), key, &existing)) &&
       !(existing.attributes & PROPERTY_CONFIGURABLE)))
    return throw_syntax_error(engine, "Identifier '%K' has already been declared", key);
  return VALUE_UNDEFINED;
}

// CanDeclareGlobalVar and CanDeclareGlobalFunction.
static Value check_property(Engine *engine, Key key, GlobalKind kind) {
  enum { PLAIN = PROPERTY_WRITABLE | PROPERTY_ENUMERABLE };
  Descriptor existing;
  if (kind != GLOBAL_VAR && kind != GLOBAL_FUNCTION) return VALUE_UNDEFINED;
  if (!TRY_OUTCOME(object_get_own(engine, global_object(engine), key, &existing))) {
    if (TRY_OUTCOME(object_is_extensible(engine, global_object(engine)))) return VALUE_UNDEFINED;
    return throw_type_error(engine, "Cannot add property %K, object is not extensible", key);
  }
  if (kind == GLOBAL_VAR || existing.attributes & PROPERTY_CONFIGURABLE || existing.attributes == PLAIN)
    return VALUE_UNDEFINED;
  return throw_type_error(engine, "Cannot redefine property: %K", key);
}

static Value declare(Engine *engine, Key key, GlobalKind kind, bool is_configurable) {
  if (is_lexical(kind)) return value_from_cell(global_lexical_declare(engine, key, kind == GLOBAL_CONST));
  if (kind == GLOBAL_BLOCK_FUNCTION && global_lexical_find(engine, key)) return VALUE_UNDEFINED;
  Object *global = global_object(engine);
  if (kind != GLOBAL_FUNCTION && TRY_OUTCOME(object_has_own(engine, global, key))) return VALUE_UNDEFINED;
  // Refusal is right for a block's function on a closed object, and for a property that must keep its
  // attributes.
  Descriptor descriptor = data_descriptor(
      VALUE_UNDEFINED, is_configurable ? PROPERTY_DEFAULT : PROPERTY_WRITABLE | PROPERTY_ENUMERABLE);
  return value_from_boolean(TRY_OUTCOME(object_define(engine, global, key, &descriptor)));
}

RUNTIME(DeclareGlobals) {
  const Script *script = closure_template(value_as_cell(arguments.values[0]))->function->script;
  const GlobalDeclaration *globals = script->interface->globals;
  uint32_t count = script->interface->global_count;
  ValueList keys = {};
  for (uint32_t index = 0; index < count; index++) {
    value_list_push(engine, &keys, key_from_text(engine, globals[index].name).bits);
    TRY(check_conflict(engine, (Key){keys.items[index]}, globals[index].kind));
  }
  for (uint32_t index = 0; index < count; index++)
    TRY(check_property(engine, (Key){keys.items[index]}, globals[index].kind));
  for (int functions = 1; functions >= 0; functions--)
    for (uint32_t index = 0; index < count; index++)
      if ((globals[index].kind == GLOBAL_FUNCTION) == functions)
        TRY(declare(engine, (Key){keys.items[index]}, globals[index].kind, script->kind == SCRIPT_EVAL));
  return VALUE_UNDEFINED;
}

RUNTIME(InitializeGlobal) {
  Key key = name_key(engine, arguments.values[0]);
  Box *box = global_lexical_find(engine, key);
  if (box)
    heap_store(engine, box, &box->value, arguments.values[1]);
  else
    TRY_OK(object_set(engine, global_object(engine), key, arguments.values[1]));
  return VALUE_UNDEFINED;
}

RUNTIME(StoreGlobalBlockFunction) {
  Key key = name_key(engine, arguments.values[0]);
  if (!global_lexical_find(engine, key))
    TRY_OK(value_set(engine, value_from_cell(global_object(engine)), key, arguments.values[1], false));
  return VALUE_UNDEFINED;
}

RUNTIME(HasGlobal) {
  Key key = name_key(engine, arguments.values[0]);
  return value_from_boolean(global_lexical_find(engine, key) ||
                            TRY_OUTCOME(object_has(engine, global_object(engine), key)));
}

RUNTIME(DeleteGlobal) {
  Key key = name_key(engine, arguments.values[0]);
  return value_from_boolean(!global_lexical_find(engine, key) &&
                            TRY_OUTCOME(object_delete(engine, global_object(engine), key)));
}

RUNTIME(WithHasBinding) {
  Object *object = value_as_cell(arguments.values[0]);
  Key key = name_key(engine, arguments.values[1]);
  if (!TRY_OUTCOME(object_has(engine, object, key))) return VALUE_FALSE;
  Value hidden = TRY(object_get(engine, object, SYMBOL_KEY(engine, unscopables)));
  return value_from_boolean(!value_is_object(hidden) ||
                            !value_to_boolean(TRY(value_get(engine, hidden, key))));
}

RUNTIME(LoadObjectBinding) {
  Object *object = value_as_cell(arguments.values[0]);
  Key key = name_key(engine, arguments.values[1]);
  if (TRY_OUTCOME(object_has(engine, object, key))) return object_get(engine, object, key);
  return arguments.values[2] == VALUE_TRUE ? runtime_ThrowNotDefined(engine, ARGUMENTS(key.bits))
                                           : VALUE_UNDEFINED;
}

RUNTIME(StoreObjectBinding) {
  Key key = name_key(engine, arguments.values[1]);
  bool strict = arguments.values[3] == VALUE_TRUE;
  if (!TRY_OUTCOME(object_has(engine, value_as_cell(arguments.values[0]), key)) && strict)
    return runtime_ThrowNotDefined(engine, ARGUMENTS(key.bits));
  TRY_OK(value_set(engine, arguments.values[0], key, arguments.values[2], strict));
  return arguments.values[2];
}

RUNTIME(CreateEvalVariables) {
  return value_from_cell(object_create(engine, NULL));
}
