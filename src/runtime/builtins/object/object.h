// What the built-ins of Object and Reflect share, and those that other code calls or recognizes.
#pragma once

#include "runtime/objects/builtin.h"

// ToPropertyKey, as a Key, returning from the enclosing function if that throws.
#define TRY_KEY(value) ((Key){TRY_OK(value_to_key(engine, value).bits)})

// An array of the strings and symbols that `which`, of KEYS_ bits, asks for.
Value object_keys_array(Engine *engine, Object *object, unsigned which);
// An object for the property's descriptor, or undefined.
Value object_describe_property(Engine *engine, Object *object, Key key);
// Sets the prototype to an object or null, throwing if refused.
Value object_set_prototype_or_throw(Engine *engine, Object *object, Value prototype);
COLD Value throw_bad_prototype(Engine *engine, Value prototype);

static inline bool value_is_prototype(Value value) {
  return value == VALUE_NULL || value_is_object(value);
}

static inline Object *value_as_prototype(Value value) {
  return value == VALUE_NULL ? NULL : value_as_cell(value);
}

BUILTIN(object_prototype_to_string);
BUILTIN(object_prototype_has_own_property);
BUILTIN(function_prototype_call);
BUILTIN(function_prototype_apply);
