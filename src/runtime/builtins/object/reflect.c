// Reflect, and the Proxy constructor whose traps it mirrors.
#include "runtime/builtins/object/object.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"

static Object *first_object(Engine *engine, const Function *callee, Arguments arguments) {
  if (value_is_object(argument(arguments, 0))) return value_as_cell(arguments.values[0]);
  throw_type_error(engine, "Reflect.%s called on non-object", ((const Member *)callee->info)->name);
  return NULL;
}

#define TARGET() TRY_OK(first_object(engine, callee, arguments))
#define ANSWER(outcome) value_from_boolean(TRY_OUTCOME(outcome))

static BUILTIN(apply) {
  Value target = argument(arguments, 0);
  if (!value_is_callable(target)) return throw_type_error(engine, "%V is not a function", target);
  ValueList list = {};
  TRY_OK(value_list_from_array_like(engine, argument(arguments, 2), &list));
  return function_call(engine, value_as_cell(target), argument(arguments, 1),
                       (Arguments){list.items, list.count});
}

static BUILTIN(construct) {
  Value target = argument(arguments, 0), maker = arguments.count > 2 ? arguments.values[2] : target;
  if (!value_is_constructor(target)) return throw_type_error(engine, "%V is not a constructor", target);
  if (!value_is_constructor(maker)) return throw_type_error(engine, "%V is not a constructor", maker);
  ValueList list = {};
  TRY_OK(value_list_from_array_like(engine, argument(arguments, 1), &list));
  return value_construct(engine, target, (Arguments){list.items, list.count}, maker);
}

static BUILTIN(define_property) {
  Object *target = TARGET();
  Key key = TRY_KEY(argument(arguments, 1));
  Descriptor descriptor;
  TRY_OK(descriptor_from_value(engine, argument(arguments, 2), &descriptor));
  return ANSWER(object_define(engine, target, key, &descriptor));
}

static BUILTIN(delete_property) {
  Object *target = TARGET();
  return ANSWER(object_delete(engine, target, TRY_KEY(argument(arguments, 1))));
}

static BUILTIN(get) {
  Object *target = TARGET();
  return object_get_for(engine, target, TRY_KEY(argument(arguments, 1)),
                        arguments.values[arguments.count > 2 ? 2 : 0]);
}

static BUILTIN(set) {
  Object *target = TARGET();
  return ANSWER(object_set_for(engine, target, TRY_KEY(argument(arguments, 1)), argument(arguments, 2),
                               arguments.values[arguments.count > 3 ? 3 : 0]));
}

static BUILTIN(has) {
  Object *target = TARGET();
  return ANSWER(object_has(engine, target, TRY_KEY(argument(arguments, 1))));
}

static BUILTIN(get_own_property_descriptor) {
  Object *target = TARGET();
  return object_describe_property(engine, target, TRY_KEY(argument(arguments, 1)));
}

static BUILTIN(get_prototype_of) {
  return object_get_prototype(engine, TARGET());
}

static BUILTIN(set_prototype_of) {
  Object *target = TARGET();
  Value prototype = argument(arguments, 1);
  if (!value_is_prototype(prototype)) return throw_bad_prototype(engine, prototype);
  return ANSWER(object_set_prototype(engine, target, value_as_prototype(prototype)));
}

static BUILTIN(is_extensible) {
  return ANSWER(object_is_extensible(engine, TARGET()));
}

static BUILTIN(prevent_extensions) {
  return ANSWER(object_prevent_extensions(engine, TARGET()));
}

static BUILTIN(own_keys) {
  return object_keys_array(engine, TARGET(), KEYS_STRINGS | KEYS_SYMBOLS);
}

const IntrinsicSpec reflect_spec = {
    .members =
        MEMBERS(METHOD("defineProperty", define_property, 3), METHOD("deleteProperty", delete_property, 2),
                METHOD("apply", apply, 3), METHOD("construct", construct, 2), METHOD("get", get, 2),
                METHOD("getOwnPropertyDescriptor", get_own_property_descriptor, 2),
                METHOD("getPrototypeOf", get_prototype_of, 1), METHOD("has", has, 2),
                METHOD("isExtensible", is_extensible, 1), METHOD("ownKeys", own_keys, 1),
                METHOD("preventExtensions", prevent_extensions, 1), METHOD("set", set, 3),
                METHOD("setPrototypeOf", set_prototype_of, 2), TO_STRING_TAG("Reflect")),
};

static BUILTIN(construct_proxy) {
  if (new_target == VALUE_UNDEFINED) return throw_type_error(engine, "Constructor Proxy requires 'new'");
  return value_from_result(proxy_create(engine, argument(arguments, 0), argument(arguments, 1)));
}

static BUILTIN(revoke) {
  Proxy *proxy = value_as_cell(builtin_captures(callee)[0]);
  proxy->target = proxy->handler = NULL;
  return VALUE_UNDEFINED;
}

static BUILTIN(revocable) {
  static const Member revoker = METHOD("", revoke, 0);
  Value proxy = value_from_cell(TRY_OK(proxy_create(engine, argument(arguments, 0), argument(arguments, 1))));
  Object *result = object_create_plain(engine);
  object_add(engine, result, NAME_KEY(engine, proxy), proxy, PROPERTY_DEFAULT);
  object_add(engine, result, NAME_KEY(engine, revoke),
             value_from_cell(builtin_create(engine, &revoker, ARGUMENTS(proxy))), PROPERTY_DEFAULT);
  return value_from_cell(result);
}

const IntrinsicSpec proxy_constructor_spec = {
    .function = METHOD("Proxy", construct_proxy, 2),
    .is_constructor = true,
    .members = MEMBERS(METHOD("revocable", revocable, 2)),
};
