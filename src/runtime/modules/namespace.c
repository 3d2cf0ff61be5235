// Module namespace objects. Their symbol keys are ordinary, and their names are listed on first use.
#include "runtime/modules/record.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

typedef struct Namespace {
  Object object;
  Module *module;
} Namespace;

Object *module_namespace(Engine *engine, Module *module) {
  if (module->namespace) return value_as_cell(module->namespace->value);
  Namespace *namespace = object_allocate(engine, CELL_MODULE_NAMESPACE, sizeof(Namespace), NULL);
  namespace->module = module;
  object_add(engine, &namespace->object, SYMBOL_KEY(engine, toStringTag),
             value_from_cell(string_from_ascii(engine, "Module")), 0);
  ordinary_prevent_extensions(engine, &namespace->object);
  module->namespace = box_create(engine, value_from_cell(namespace));
  heap_barrier(engine, module);
  return &namespace->object;
}

// GetExportedNames, with repeats, as flat strings. Resolving them leaves out another module's default.
static ValueList exported_names(Engine *engine, Module *root) {
  ValueList names = {};
  ValueList modules = {};
  Map seen = {};
  value_list_push(engine, &modules, value_from_cell(root));
  while (modules.count) {
    const Module *module = value_as_cell(modules.items[--modules.count]);
    if (map_get(&seen, value_from_cell(module))) continue;
    map_put(&seen, value_from_cell(module), true);
    for (uint32_t index = 0; index < module->exports.keys->length; index++)
      value_list_push(engine, &names, key_to_value(engine, (Key){module->exports.keys->elements[index]}));
    const ScriptInterface *interface = module_interface(module);
    for (uint32_t index = 0; index < interface->entry_count; index++)
      if (interface->entries[index].kind == MODULE_EXPORT_STAR)
        value_list_push(engine, &modules, module->requested->elements[interface->entries[index].request]);
  }
  map_free(&seen);
  return names;
}

static int compare_names(const void *left, const void *right, void *engine) {
  return text_compare(string_text(engine, *(String *const *)left),
                      string_text(engine, *(String *const *)right));
}

static const NameTable *visible_names(Engine *engine, Object *object) {
  Module *module = ((Namespace *)object)->module;
  if (module->visible.keys) return &module->visible;
  ValueList names = exported_names(engine, module);
  if (names.count) qsort_r(names.items, names.count, sizeof(Value), compare_names, engine);
  NameTable table = {array_create(engine, 0)};
  for (uint32_t index = 0; index < names.count; index++) {
    Key key = key_from_string(engine, value_as_cell(names.items[index]));
    Value box = module_resolve_export(engine, module, key);
    if (box == VALUE_EXCEPTION) {
      map_free(&table.values);
      return NULL;
    }
    if (value_is_cell(box)) name_table_add(engine, &table, key, box);
  }
  module->visible = table;
  heap_barrier(engine, module);
  return &module->visible;
}

static bool intercepts(Engine *engine, Object *object, Key key) {
  return !key_is_symbol(key);
}

static Outcome has(Engine *engine, Object *object, Key key) {
  const NameTable *names = visible_names(engine, object);
  return !names ? OUTCOME_EXCEPTION : map_get(&names->values, key.bits) ? OUTCOME_TRUE : OUTCOME_FALSE;
}

static Value get(Engine *engine, Object *object, Key key, Value receiver) {
  const Box *box = value_as_cell(map_get(&TRY_OK(visible_names(engine, object))->values, key.bits));
  if (!box) return VALUE_UNDEFINED;
  return box->value != VALUE_HOLE
             ? box->value
             : throw_reference_error(engine, "Cannot access '%K' before initialization", key);
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  Outcome found = has(engine, object, key);
  if (found != OUTCOME_TRUE) return found;
  *descriptor =
      data_descriptor(get(engine, object, key, VALUE_UNDEFINED), PROPERTY_WRITABLE | PROPERTY_ENUMERABLE);
  return descriptor->value == VALUE_EXCEPTION ? OUTCOME_EXCEPTION : OUTCOME_TRUE;
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *change) {
  Descriptor current;
  Outcome found = get_own(engine, object, key, &current);
  if (found != OUTCOME_TRUE) return found;
  bool differs = change->present & (HAS_GETTER | HAS_SETTER) ||
                 (change->attributes ^ current.attributes) & change->present & PROPERTY_DEFAULT ||
                 (change->present & HAS_VALUE && !value_same(engine, change->value, current.value));
  return differs ? OUTCOME_FALSE : OUTCOME_TRUE;
}

static Outcome set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  return OUTCOME_FALSE;
}

static Outcome remove_name(Engine *engine, Object *object, Key key) {
  Outcome found = has(engine, object, key);
  return found == OUTCOME_EXCEPTION ? found : found == OUTCOME_TRUE ? OUTCOME_FALSE : OUTCOME_TRUE;
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  const NameTable *names = visible_names(engine, object);
  if (!names) return false;
  for (uint32_t index = 0; index < names->keys->length; index++)
    value_list_push(engine, key_bits, names->keys->elements[index]);
  return ordinary_own_keys(engine, object, key_bits);
}

static void trace_namespace(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Namespace *)cell)->module);
}

const CellClass module_namespace_class = {
    trace_namespace,
    .exotic = &(const ExoticMethods){intercepts, get_own, define, has, get, set, remove_name, own_keys},
};
