// The Iterator constructor, Iterator.from and its wrapper, and Iterator.prototype's table.
#include "runtime/builtins/iterator/helper.h"

typedef struct Wrapper {
  Instance instance;
  Iteration iteration;
} Wrapper;

static void trace_wrapper(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Wrapper *)cell)->iteration.iterator);
  trace_value(tracer, ((Wrapper *)cell)->iteration.next);
}

static const RecordType wrapper_type = {"wrapped iterator", trace_wrapper};

static const Iteration *unwrap(Engine *engine, const Function *callee, Value receiver) {
  const Wrapper *wrapper = instance_of_type(receiver, &wrapper_type);
  if (!wrapper)
    throw_type_error(engine, "%s method called on incompatible receiver %V", method_name(callee), receiver);
  return wrapper ? &wrapper->iteration : NULL;
}

static BUILTIN(wrapper_next) {
  const Iteration *iteration = TRY_OK(unwrap(engine, callee, receiver));
  return value_call(engine, iteration->next, iteration->iterator, NO_ARGUMENTS);
}

// Gives `otherwise` if the iterator has no `return`.
static Value forward_return(Engine *engine, Value iterator, Value otherwise) {
  Value method = TRY(value_get_method(engine, iterator, NAME_KEY(engine, return)));
  return method == VALUE_UNDEFINED ? otherwise : value_call(engine, method, iterator, NO_ARGUMENTS);
}

static BUILTIN(wrapper_return) {
  return forward_return(engine, TRY_OK(unwrap(engine, callee, receiver))->iterator,
                        iteration_result(engine, VALUE_UNDEFINED, true));
}

const IntrinsicSpec wrapped_iterator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(METHOD("next", wrapper_next, 0), METHOD("return", wrapper_return, 0)),
};

static BUILTIN(from) {
  Iteration iteration;
  TRY_OK(iteration_open_flattenable(engine, argument(arguments, 0), true, &iteration));
  Value constructor = value_from_cell(intrinsic(engine, INTRINSIC_ITERATOR_CONSTRUCTOR));
  if (TRY_OUTCOME(ordinary_has_instance(engine, constructor, iteration.iterator))) return iteration.iterator;
  Wrapper *wrapper = instance_create(engine, &wrapper_type, sizeof(Wrapper),
                                     intrinsic(engine, INTRINSIC_WRAPPED_ITERATOR_PROTOTYPE));
  wrapper->iteration = iteration;
  return value_from_cell(wrapper);
}

static BUILTIN(construct) {
  if (new_target == VALUE_UNDEFINED) return throw_type_error(engine, "Constructor Iterator requires 'new'");
  if (new_target == value_from_cell(callee))
    return throw_type_error(engine, "Abstract class Iterator not directly constructable");
  return value_from_cell(object_create(
      engine, TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_ITERATOR_PROTOTYPE))));
}

const IntrinsicSpec iterator_constructor_spec = {
    .function = METHOD("Iterator", construct, 0),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_ITERATOR_PROTOTYPE), METHOD("from", from, 1),
                       METHOD("concat", iterator_concat, 0), METHOD("zip", iterator_zip, 1),
                       METHOD("zipKeyed", iterator_zip_keyed, 1)),
};

static BUILTIN(dispose) {
  TRY(forward_return(engine, receiver, VALUE_UNDEFINED));
  return VALUE_UNDEFINED;
}

static BUILTIN(get_constructor) {
  return value_from_cell(intrinsic(engine, INTRINSIC_ITERATOR_CONSTRUCTOR));
}

static BUILTIN(get_tag) {
  return value_from_cell(string_from_ascii(engine, "Iterator"));
}

// SetterThatIgnoresPrototypeProperties.
static Value set_on_heir(Engine *engine, const Function *callee, Value receiver, Key key, Value value) {
  Object *object = value_as_cell(TRY(iterator_require_receiver(engine, callee, receiver)));
  if (object == intrinsic(engine, INTRINSIC_ITERATOR_PROTOTYPE))
    return throw_type_error(engine, "Cannot assign to read only property '%K' of Iterator.prototype", key);
  TRY_OK(TRY_OUTCOME(object_has_own(engine, object, key))
             ? object_set(engine, object, key, value)
             : object_define_value(engine, object, key, value, PROPERTY_DEFAULT));
  return VALUE_UNDEFINED;
}

static BUILTIN(set_constructor) {
  return set_on_heir(engine, callee, receiver, NAME_KEY(engine, constructor), argument(arguments, 0));
}

static BUILTIN(set_tag) {
  return set_on_heir(engine, callee, receiver, SYMBOL_KEY(engine, toStringTag), argument(arguments, 0));
}

static const Member prototype_members[] = {
    GETTER("constructor", get_constructor),
    SETTER("constructor", set_constructor),
    METHOD("reduce", iterator_reduce, 1),
    METHOD("toArray", iterator_to_array, 0),
    METHOD_VARIANT("forEach", iterator_consume, 1, CONSUME_FOR_EACH),
    METHOD_VARIANT("some", iterator_consume, 1, CONSUME_SOME),
    METHOD_VARIANT("every", iterator_consume, 1, CONSUME_EVERY),
    METHOD_VARIANT("find", iterator_consume, 1, CONSUME_FIND),
    METHOD("includes", iterator_includes, 1),
    METHOD_VARIANT("map", iterator_adapt, 1, ADAPT_MAP),
    METHOD_VARIANT("filter", iterator_adapt, 1, ADAPT_FILTER),
    METHOD_VARIANT("flatMap", iterator_adapt, 1, ADAPT_FLAT_MAP),
    METHOD_VARIANT("take", iterator_limit, 1, LIMIT_TAKE),
    METHOD_VARIANT("drop", iterator_limit, 1, LIMIT_DROP),
    METHOD_VARIANT("chunks", iterator_group, 1, GROUP_CHUNKS),
    METHOD_VARIANT("windows", iterator_group, 1, GROUP_WINDOWS),
    METHOD("@iterator", builtin_return_receiver, 0),
    METHOD("@dispose", dispose, 0),
    GETTER("@toStringTag", get_tag),
    SETTER("@toStringTag", set_tag),
    {},
};

const IntrinsicSpec iterator_prototype_spec = {.members = prototype_members};
