// The internal methods of proxies. Each calls its trap, and then checks the answer against the target.
// They are written to give a Value, and those that need to are wrapped to give an Outcome.
#include "runtime/objects/proxy.h"

#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/properties.h"

// A proxy's parts from before the trap was looked up, which may revoke it.
typedef struct Trap {
  Object *target;
  Object *handler;
  Value method; // Undefined if the handler has none.
  Key name;
} Trap;

Value throw_revoked_proxy(Engine *engine, const char *operation) {
  return throw_type_error(engine, "Cannot perform '%s' on a proxy that has been revoked", operation);
}

static Value find_trap(Engine *engine, Object *object, KnownKey name, Trap *trap) {
  TRY_OK(engine_check_stack(engine));
  *trap = (Trap){((Proxy *)object)->target, ((Proxy *)object)->handler, .name = known_key(engine, name)};
  if (!trap->handler)
    return throw_type_error(engine, "Cannot perform '%K' on a proxy that has been revoked", trap->name);
  return trap->method = value_get_method(engine, value_from_cell(trap->handler), trap->name);
}

// Whether the handler has the trap. It returns from the enclosing function if looking has thrown.
#define FIND_TRAP(name, trap) (TRY(find_trap(engine, object, KNOWN_NAME_##name, trap)) != VALUE_UNDEFINED)

// The target comes before the other arguments.
#define CALL_TRAP(trap, ...)                                                               \
  TRY(function_call(engine, value_as_cell((trap).method), value_from_cell((trap).handler), \
                    ARGUMENTS(value_from_cell((trap).target) __VA_OPT__(, ) __VA_ARGS__)))

static Value from_outcome(Outcome outcome) {
  return outcome == OUTCOME_EXCEPTION ? VALUE_EXCEPTION : value_from_boolean(outcome);
}

static Outcome to_outcome(Value value) {
  return value == VALUE_EXCEPTION ? OUTCOME_EXCEPTION : value == VALUE_TRUE;
}

static COLD Value throw_violation(Engine *engine, const Trap *trap, const char *what) {
  return throw_type_error(engine, "'%K' on proxy: %s", trap->name, what);
}

static COLD Value throw_key_violation(Engine *engine, const Trap *trap, const char *answer, Key key,
                                      const char *fact) {
  return throw_type_error(engine, "'%K' on proxy: trap %s for property '%K' %s", trap->name, answer, key,
                          fact);
}

static Value get_prototype(Engine *engine, Object *object) {
  Trap trap;
  if (!FIND_TRAP(getPrototypeOf, &trap)) return object_get_prototype(engine, trap.target);
  Value result = CALL_TRAP(trap);
  if (result != VALUE_NULL && !value_is_object(result))
    return throw_violation(engine, &trap, "trap returned neither object nor null");
  if (TRY_OUTCOME(object_is_extensible(engine, trap.target)) ||
      result == TRY(object_get_prototype(engine, trap.target)))
    return result;
  return throw_violation(engine, &trap,
                         "proxy target is non-extensible but the trap did not return its actual prototype");
}

static Value try_set_prototype(Engine *engine, Object *object, Object *prototype) {
  Trap trap;
  if (!FIND_TRAP(setPrototypeOf, &trap))
    return from_outcome(object_set_prototype(engine, trap.target, prototype));
  Value value = prototype ? value_from_cell(prototype) : VALUE_NULL;
  if (!value_to_boolean(CALL_TRAP(trap, value))) return VALUE_FALSE;
  if (TRY_OUTCOME(object_is_extensible(engine, trap.target)) ||
      value == TRY(object_get_prototype(engine, trap.target)))
    return VALUE_TRUE;
  return throw_violation(
      engine, &trap, "trap returned truish for setting a new prototype on the non-extensible proxy target");
}

static Value try_is_extensible(Engine *engine, Object *object) {
  Trap trap;
  if (!FIND_TRAP(isExtensible, &trap)) return from_outcome(object_is_extensible(engine, trap.target));
  bool result = value_to_boolean(CALL_TRAP(trap));
  if (result == TRY_OUTCOME(object_is_extensible(engine, trap.target))) return value_from_boolean(result);
  return throw_violation(engine, &trap, "trap result does not reflect extensibility of proxy target");
}

static Value try_prevent_extensions(Engine *engine, Object *object) {
  Trap trap;
  if (!FIND_TRAP(preventExtensions, &trap))
    return from_outcome(object_prevent_extensions(engine, trap.target));
  if (!value_to_boolean(CALL_TRAP(trap))) return VALUE_FALSE;
  if (!TRY_OUTCOME(object_is_extensible(engine, trap.target))) return VALUE_TRUE;
  return throw_violation(engine, &trap, "trap returned truish but the proxy target is extensible");
}

// Throws unless the target may seem to lack the key.
static Value check_absence(Engine *engine, const Trap *trap, Key key, const char *answer) {
  Descriptor actual;
  if (!TRY_OUTCOME(object_get_own(engine, trap->target, key, &actual))) return VALUE_UNDEFINED;
  if (!(actual.attributes & PROPERTY_CONFIGURABLE))
    return throw_key_violation(engine, trap, answer, key, "which is non-configurable in the proxy target");
  if (TRY_OUTCOME(object_is_extensible(engine, trap->target))) return VALUE_UNDEFINED;
  return throw_key_violation(engine, trap, answer, key, "which exists in the non-extensible proxy target");
}

// Throws unless the target's property, `actual` or NULL, may seem to be as `claimed`.
static Value check_descriptor(Engine *engine, const Trap *trap, Key key, const Descriptor *claimed,
                              const Descriptor *actual, bool extensible) {
  if (!descriptor_is_compatible(engine, extensible, claimed, actual))
    return throw_key_violation(engine, trap, "accepted a descriptor", key,
                               "that is incompatible with the proxy target");
  uint8_t cleared = claimed->present & ~claimed->attributes;
  bool is_configurable = !actual || actual->attributes & PROPERTY_CONFIGURABLE;
  if (cleared & PROPERTY_CONFIGURABLE && is_configurable)
    return throw_key_violation(engine, trap, "reported non-configurability", key,
                               "which is either non-existent or configurable in the proxy target");
  if (!is_configurable && cleared & actual->attributes & PROPERTY_WRITABLE)
    return throw_key_violation(engine, trap, "reported non-writability", key,
                               "which is non-configurable and writable in the proxy target");
  return VALUE_TRUE;
}

static Value try_get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  Trap trap;
  if (!FIND_TRAP(getOwnPropertyDescriptor, &trap))
    return from_outcome(object_get_own(engine, trap.target, key, descriptor));
  Value result = CALL_TRAP(trap, key_to_value(engine, key));
  if (result == VALUE_UNDEFINED) {
    TRY(check_absence(engine, &trap, key, "returned undefined"));
    return VALUE_FALSE;
  }
  if (!value_is_object(result))
    return throw_type_error(engine,
                            "'%K' on proxy: trap returned neither object nor undefined for property '%K'",
                            trap.name, key);
  Descriptor actual;
  bool exists = TRY_OUTCOME(object_get_own(engine, trap.target, key, &actual));
  bool extensible = TRY_OUTCOME(object_is_extensible(engine, trap.target));
  TRY_OK(descriptor_from_value(engine, result, descriptor));
  if (descriptor_is_accessor(descriptor)) {
    descriptor->present = HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE;
    descriptor->attributes |= PROPERTY_ACCESSOR;
  } else {
    descriptor->present = HAS_ALL_DATA;
  }
  return check_descriptor(engine, &trap, key, descriptor, exists ? &actual : NULL, extensible);
}

static Value try_define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  Trap trap;
  if (!FIND_TRAP(defineProperty, &trap))
    return from_outcome(object_define(engine, trap.target, key, descriptor));
  if (!value_to_boolean(CALL_TRAP(trap, key_to_value(engine, key),
                                  value_from_cell(descriptor_to_object(engine, descriptor)))))
    return VALUE_FALSE;
  Descriptor actual;
  bool exists = TRY_OUTCOME(object_get_own(engine, trap.target, key, &actual));
  bool extensible = TRY_OUTCOME(object_is_extensible(engine, trap.target));
  return check_descriptor(engine, &trap, key, descriptor, exists ? &actual : NULL, extensible);
}

static Value try_has(Engine *engine, Object *object, Key key) {
  Trap trap;
  if (!FIND_TRAP(has, &trap)) return from_outcome(object_has(engine, trap.target, key));
  if (value_to_boolean(CALL_TRAP(trap, key_to_value(engine, key)))) return VALUE_TRUE;
  TRY(check_absence(engine, &trap, key, "returned falsish"));
  return VALUE_FALSE;
}

// Throws unless the target's property may seem to give, or to take, this value.
static Value check_value(Engine *engine, const Trap *trap, Key key, Value value, bool is_store) {
  Descriptor actual;
  if (!TRY_OUTCOME(object_get_own(engine, trap->target, key, &actual)) ||
      actual.attributes & (PROPERTY_CONFIGURABLE | PROPERTY_WRITABLE))
    return value;
  const char *answer = is_store ? "accepted a value" : "returned a value";
  if (!descriptor_is_accessor(&actual)) {
    if (value_same(engine, value, actual.value)) return value;
    return throw_key_violation(
        engine, trap, answer, key,
        "which is read-only and non-configurable in the proxy target, with a different value");
  }
  if (is_store ? actual.setter != VALUE_UNDEFINED
               : actual.getter != VALUE_UNDEFINED || value == VALUE_UNDEFINED)
    return value;
  return throw_key_violation(
      engine, trap, answer, key,
      is_store ? "which is a non-configurable accessor without a setter in the proxy target"
               : "which is a non-configurable accessor without a getter in the proxy target");
}

static Value get(Engine *engine, Object *object, Key key, Value receiver) {
  Trap trap;
  if (!FIND_TRAP(get, &trap)) return object_get_for(engine, trap.target, key, receiver);
  return check_value(engine, &trap, key, CALL_TRAP(trap, key_to_value(engine, key), receiver), false);
}

static Value try_set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  Trap trap;
  if (!FIND_TRAP(set, &trap)) return from_outcome(object_set_for(engine, trap.target, key, value, receiver));
  if (!value_to_boolean(CALL_TRAP(trap, key_to_value(engine, key), value, receiver))) return VALUE_FALSE;
  TRY(check_value(engine, &trap, key, value, true));
  return VALUE_TRUE;
}

static Value try_remove(Engine *engine, Object *object, Key key) {
  Trap trap;
  if (!FIND_TRAP(deleteProperty, &trap)) return from_outcome(object_delete(engine, trap.target, key));
  if (!value_to_boolean(CALL_TRAP(trap, key_to_value(engine, key)))) return VALUE_FALSE;
  TRY(check_absence(engine, &trap, key, "returned truish"));
  return VALUE_TRUE;
}

// Appends the keys in what the trap returned, and gives a Dictionary of them.
static Value read_keys(Engine *engine, const Trap *trap, Value result, ValueList *key_bits) {
  if (!value_is_object(result))
    return throw_type_error(engine, "CreateListFromArrayLike called on non-object");
  uint64_t length;
  TRY_OK(object_length(engine, value_as_cell(result), &length));
  if (length > ARRAY_MAX_DENSE_LENGTH) return throw_range_error(engine, "Invalid array length");
  uint32_t first = key_bits->count;
  for (uint32_t i = 0; i < length; i++) {
    TRY_OK(engine_check_stack(engine));
    Value name = TRY(object_get(engine, value_as_cell(result), key_from_index(i)));
    if (!value_is_string(name) && !value_is(name, CELL_SYMBOL))
      return throw_type_error(engine, "%V is not a valid property name", name);
    value_list_push(engine, key_bits, value_to_key(engine, name).bits);
  }
  Dictionary *listed = dictionary_create(engine, (uint32_t)length);
  for (uint32_t i = first; i < key_bits->count; i++) {
    Key key = {key_bits->items[i]};
    if (dictionary_find(listed, key))
      return throw_type_error(engine, "'%K' on proxy: trap returned duplicate entries: '%K'", trap->name,
                              key);
    dictionary_add(engine, listed, &listed, key, 0, 0);
  }
  return value_from_cell(listed);
}

static Value try_own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  Trap trap;
  if (!FIND_TRAP(ownKeys, &trap))
    return object_own_keys(engine, trap.target, KEYS_STRINGS | KEYS_SYMBOLS, key_bits) ? VALUE_TRUE
                                                                                       : VALUE_EXCEPTION;
  Dictionary *listed = value_as_cell(TRY(read_keys(engine, &trap, CALL_TRAP(trap), key_bits)));
  bool extensible = TRY_OUTCOME(object_is_extensible(engine, trap.target));
  ValueList actual = {};
  TRY_OK(object_own_keys(engine, trap.target, KEYS_STRINGS | KEYS_SYMBOLS, &actual));
  Key missing = {};
  for (uint32_t i = 0; i < actual.count; i++) {
    Key key = {actual.items[i]};
    Descriptor descriptor;
    bool is_fixed = TRY_OUTCOME(object_get_own(engine, trap.target, key, &descriptor)) &&
                    !(descriptor.attributes & PROPERTY_CONFIGURABLE);
    if ((is_fixed || !extensible) && !missing.bits && !dictionary_find(listed, key)) missing = key;
  }
  if (missing.bits)
    return throw_type_error(engine, "'%K' on proxy: trap result did not include '%K'", trap.name, missing);
  if (extensible || listed->count == actual.count) return VALUE_TRUE;
  return throw_violation(engine, &trap, "trap returned extra keys but proxy target is non-extensible");
}

static BUILTIN(call_proxy) {
  Object *object = &callee->object;
  Trap trap;
  bool is_call = new_target == VALUE_UNDEFINED;
  if (!(is_call ? FIND_TRAP(apply, &trap) : FIND_TRAP(construct, &trap))) {
    Value target = value_from_cell(trap.target);
    return is_call ? value_call(engine, target, receiver, arguments)
                   : value_construct(engine, target, arguments, new_target);
  }
  Value list = value_from_cell(TRY_OK(array_from_values(engine, arguments.values, arguments.count)));
  if (is_call) return CALL_TRAP(trap, receiver, list);
  Value result = CALL_TRAP(trap, list, new_target);
  return value_is_object(result) ? result
                                 : throw_type_error(engine, "proxy [[Construct]] must return an object");
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  return to_outcome(try_get_own(engine, object, key, descriptor));
}
static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  return to_outcome(try_define(engine, object, key, descriptor));
}
static Outcome has(Engine *engine, Object *object, Key key) {
  return to_outcome(try_has(engine, object, key));
}
static Outcome set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  return to_outcome(try_set(engine, object, key, value, receiver));
}
static Outcome remove_property(Engine *engine, Object *object, Key key) {
  return to_outcome(try_remove(engine, object, key));
}
static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  return try_own_keys(engine, object, key_bits) != VALUE_EXCEPTION;
}
static Outcome set_prototype(Engine *engine, Object *object, Object *prototype) {
  return to_outcome(try_set_prototype(engine, object, prototype));
}
static Outcome is_extensible(Engine *engine, Object *object) {
  return to_outcome(try_is_extensible(engine, object));
}
static Outcome prevent_extensions(Engine *engine, Object *object) {
  return to_outcome(try_prevent_extensions(engine, object));
}

static const ExoticMethods methods = {.get_own = get_own,
                                      .define = define,
                                      .has = has,
                                      .get = get,
                                      .set = set,
                                      .remove = remove_property,
                                      .own_keys = own_keys,
                                      .get_prototype = get_prototype,
                                      .set_prototype = set_prototype,
                                      .is_extensible = is_extensible,
                                      .prevent_extensions = prevent_extensions};

static void trace_proxy(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Proxy *)cell)->target);
  trace_cell(tracer, ((Proxy *)cell)->handler);
}

const CellClass proxy_class = {.trace = trace_proxy, .exotic = &methods};

Proxy *proxy_create(Engine *engine, Value target, Value handler) {
  static const FunctionInfo info = {call_proxy};
  if (!value_is_object(target) || !value_is_object(handler)) {
    throw_type_error(engine, "Cannot create proxy with a non-object as target or handler");
    return NULL;
  }
  Proxy *proxy = object_allocate(engine, value_is_callable(target) ? CELL_CALLABLE_PROXY : CELL_PROXY,
                                 sizeof(Proxy), NULL);
  proxy->function.object.cell.flags = value_is_constructor(target) ? FUNCTION_IS_CONSTRUCTOR : 0;
  proxy->function.info = &info;
  proxy->target = value_as_cell(target);
  proxy->handler = value_as_cell(handler);
  return proxy;
}
