#include "runtime/objects/arguments.h"

typedef enum Flavor : uint8_t { FLAVOR_STRICT, FLAVOR_SLOPPY, FLAVOR_MAPPED, FLAVOR_COUNT } Flavor;
enum { LENGTH_SLOT, CALLEE_SLOT, ITERATOR_SLOT, SLOT_COUNT };

// New objects copy the shape and the named properties of these.
typedef struct Models {
  Record record;
  Object *objects[FLAVOR_COUNT];
} Models;

static void trace_models(Tracer *tracer, Cell *cell) {
  for (int i = 0; i < FLAVOR_COUNT; i++) trace_cell(tracer, ((Models *)cell)->objects[i]);
}

static const RecordType models_type = {"arguments models", trace_models};

static Models *models(Engine *engine) {
  return engine_part(engine, PART_ARGUMENTS, &models_type, sizeof(Models));
}

static COLD Object *model_create(Engine *engine, Flavor flavor) {
  Object *model = object_allocate(engine, flavor == FLAVOR_MAPPED ? CELL_MAPPED_ARGUMENTS : CELL_ARGUMENTS,
                                  sizeof(MappedArguments), intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE));
  object_add(engine, model, NAME_KEY(engine, length), VALUE_UNDEFINED, PROPERTY_HIDDEN);
  if (flavor == FLAVOR_STRICT) {
    Value thrower = value_from_cell(intrinsic(engine, INTRINSIC_THROW_TYPE_ERROR));
    ordinary_define(engine, model, NAME_KEY(engine, callee),
                    &(Descriptor){.getter = thrower,
                                  .setter = thrower,
                                  .present = HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE});
  } else {
    object_add(engine, model, NAME_KEY(engine, callee), VALUE_UNDEFINED, PROPERTY_HIDDEN);
  }
  object_add(engine, model, SYMBOL_KEY(engine, iterator),
             value_from_cell(intrinsic(engine, INTRINSIC_ARRAY_VALUES_FUNCTION)), PROPERTY_HIDDEN);
  return models(engine)->objects[flavor] = model;
}

static void *create(Engine *engine, Flavor flavor, size_t size, Function *callee, Arguments arguments) {
  Object *model = models(engine)->objects[flavor];
  if (UNLIKELY(!model)) model = model_create(engine, flavor);
  Overflow *overflow = heap_allocate(engine, model->overflow->cell.kind,
                                     sizeof(Overflow) + overflow_capacity(SLOT_COUNT) * sizeof(Value));
  overflow->slots[LENGTH_SLOT] = value_from_int32((int32_t)arguments.count);
  overflow->slots[CALLEE_SLOT] = callee ? value_from_cell(callee) : model->overflow->slots[CALLEE_SLOT];
  overflow->slots[ITERATOR_SLOT] = model->overflow->slots[ITERATOR_SLOT];
  Array *array = heap_try_allocate(engine, model->cell.kind, size);
  if (!array) return NULL;
  array->object.cell.shape = model->cell.shape;
  array->object.overflow = overflow;
  if (!arguments.count) return array;
  if (!array_allocate_elements(engine, array, arguments.count)) return NULL;
  for (size_t i = 0; i < arguments.count; i++) array->elements[i] = arguments.values[i];
  array->length = (uint32_t)arguments.count;
  return array;
}

Array *arguments_create_unmapped(Engine *engine, Function *callee, Arguments arguments) {
  return create(engine, callee ? FLAVOR_SLOPPY : FLAVOR_STRICT, sizeof(Array), callee, arguments);
}

MappedArguments *arguments_create_mapped(Engine *engine, Function *callee, Arguments arguments,
                                         Context *context, uint32_t parameter_count) {
  uint32_t count = (uint32_t)MIN(parameter_count, arguments.count);
  MappedArguments *mapped =
      create(engine, FLAVOR_MAPPED, sizeof(MappedArguments) + count * sizeof(uint32_t), callee, arguments);
  if (!mapped) return NULL;
  mapped->context = context;
  mapped->mapped_count = count;
  heap_barrier(engine, mapped);
  return mapped;
}

// Where the parameter that this key aliases lives, or NULL.
static Value *alias(Object *object, Key key) {
  MappedArguments *mapped = (MappedArguments *)object;
  if (object->cell.kind != CELL_MAPPED_ARGUMENTS || !key_is_index(key)) return NULL;
  uint32_t index = key_as_index(key);
  return index < mapped->mapped_count && mapped->slots[index]
             ? (Value *)mapped->context + mapped->slots[index]
             : NULL;
}

static Value *element(Object *object, Key key) {
  Array *array = (Array *)object;
  return key_is_index(key) && array_element(array, key_as_index(key)) != VALUE_HOLE
             ? &array->elements[key_as_index(key)]
             : NULL;
}

const Array *arguments_if_intact(Engine *engine, Value value) {
  CellKind kind = value_kind(value);
  if (kind != CELL_ARGUMENTS && kind != CELL_MAPPED_ARGUMENTS) return NULL;
  Array *array = value_as_cell(value);
  bool has_model_shape = false;
  for (int i = 0; i < FLAVOR_COUNT; i++) {
    const Object *model = models(engine)->objects[i];
    has_model_shape |= model && model->cell.shape == array->object.cell.shape;
  }
  if (!has_model_shape ||
      array->object.overflow->slots[LENGTH_SLOT] != value_from_int32((int32_t)array->length))
    return NULL;
  for (uint32_t i = 0; i < array->length; i++) {
    if (array->elements[i] == VALUE_HOLE) return NULL;
    const Value *parameter = alias(&array->object, key_from_index(i));
    if (parameter) heap_store(engine, array, &array->elements[i], *parameter);
  }
  return array;
}

static bool intercepts(Engine *engine, Object *object, Key key) {
  return false;
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  const Value *value = element(object, key);
  if (value)
    *descriptor = data_descriptor(*value, PROPERTY_DEFAULT);
  else if (ordinary_get_own(engine, object, key, descriptor) != OUTCOME_TRUE)
    return OUTCOME_FALSE;
  const Value *parameter = alias(object, key);
  if (parameter) descriptor->value = *parameter;
  return OUTCOME_TRUE;
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  Value *parameter = alias(object, key), *value = element(object, key);
  bool is_accessor = descriptor->present & (HAS_GETTER | HAS_SETTER);
  uint8_t cleared = descriptor->present & ~descriptor->attributes & PROPERTY_DEFAULT;
  Descriptor change = *descriptor;
  if (parameter && !is_accessor && !(change.present & HAS_VALUE)) {
    change.value = *parameter;
    change.present |= HAS_VALUE;
  }
  if (value && !is_accessor && !cleared) {
    if (change.present & HAS_VALUE) heap_store(engine, object, value, change.value);
  } else {
    if (value) array_spill_elements(engine, (Array *)object, PROPERTY_DEFAULT);
    Outcome outcome = ordinary_define(engine, object, key, &change);
    if (outcome != OUTCOME_TRUE) return outcome;
  }
  if (!parameter) return OUTCOME_TRUE;
  MappedArguments *mapped = (MappedArguments *)object;
  if (change.present & HAS_VALUE) heap_store(engine, mapped->context, parameter, change.value);
  if (is_accessor || cleared & PROPERTY_WRITABLE) mapped->slots[key_as_index(key)] = 0;
  return OUTCOME_TRUE;
}

static Outcome remove_property(Engine *engine, Object *object, Key key) {
  Value *value = element(object, key);
  if (value) *value = VALUE_HOLE;
  Outcome outcome = value ? OUTCOME_TRUE : ordinary_delete(engine, object, key);
  if (outcome == OUTCOME_TRUE && alias(object, key))
    ((MappedArguments *)object)->slots[key_as_index(key)] = 0;
  return outcome;
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  Array *array = (Array *)object;
  // Indices kept in two places would not come out in order.
  if (object->overflow && object->overflow->indexed) array_spill_elements(engine, array, PROPERTY_DEFAULT);
  for (uint32_t i = 0; i < array->capacity; i++)
    if (array->elements[i] != VALUE_HOLE) value_list_push(engine, key_bits, key_from_index(i).bits);
  return ordinary_own_keys(engine, object, key_bits);
}

static Outcome prevent_extensions(Engine *engine, Object *object) {
  array_spill_elements(engine, (Array *)object, PROPERTY_DEFAULT);
  ordinary_prevent_extensions(engine, object);
  return OUTCOME_TRUE;
}

static void trace_mapped(Tracer *tracer, Cell *cell) {
  array_trace(tracer, cell);
  trace_cell(tracer, ((MappedArguments *)cell)->context);
}

static const ExoticMethods methods = {.intercepts = intercepts,
                                      .get_own = get_own,
                                      .define = define,
                                      .remove = remove_property,
                                      .own_keys = own_keys,
                                      .prevent_extensions = prevent_extensions};

const CellClass arguments_class = {.trace = array_trace, .exotic = &methods};
const CellClass mapped_arguments_class = {.trace = trace_mapped, .exotic = &methods};
