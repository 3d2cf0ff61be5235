// Making modules, and finding them again.
#include "runtime/interpreter/operations.h"
#include "runtime/modules/record.h"
#include "runtime/objects/error.h"

static void trace_state(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((ModuleState *)cell)->registry);
}

static const RecordType state_type = {"modules", trace_state};

ModuleState *module_state(Engine *engine) {
  return engine_part(engine, PART_MODULES, &state_type, sizeof(ModuleState));
}

void module_set_loader(Engine *engine, ModuleLoader loader) {
  module_state(engine)->loader = loader;
}

Module *module_find(Engine *engine, const char *name) {
  Object *registry = module_state(engine)->registry;
  Value module = registry ? object_get(engine, registry, key_from_ascii(engine, name)) : VALUE_UNDEFINED;
  return module == VALUE_UNDEFINED ? NULL : value_as_cell(module);
}

void module_register(Engine *engine, const char *name, Module *module) {
  ModuleState *state = module_state(engine);
  if (!state->registry) state->registry = object_create(engine, NULL);
  object_define_value(engine, state->registry, key_from_ascii(engine, name), value_from_cell(module),
                      PROPERTY_DEFAULT);
}

Module *module_load(Engine *engine, const char *referrer, String *specifier, Arguments attributes) {
  String *type = NULL;
  for (size_t index = 0; index < attributes.count; index += 2) {
    if (!string_equals(engine, value_as_cell(attributes.values[index]), string_from_ascii(engine, "type"))) {
      throw_syntax_error(engine, "Import attribute \"%V\" is not supported", attributes.values[index]);
      return NULL;
    }
    type = value_as_cell(attributes.values[index + 1]);
  }
  const ModuleLoader *loader = &module_state(engine)->loader;
  if (loader->load) return loader->load(engine, referrer, specifier, type, loader->data);
  throw_type_error(engine, "Cannot import '%S': this engine has no module loader", specifier);
  return NULL;
}

// A table's boxes are kept by the contexts and namespaces of the modules that this one reaches.
static void trace_module(Tracer *tracer, Cell *cell) {
  const Module *module = (Module *)cell;
  const void *cells[] = {module->script,       module->context,       module->requested, module->exports.keys,
                         module->visible.keys, module->namespace,     module->meta,      module->body,
                         module->cycle_root,   module->async_parents, module->promise};
  for (size_t index = 0; index < COUNT_OF(cells); index++) trace_cell(tracer, cells[index]);
  trace_value(tracer, module->data);
  trace_value(tracer, module->error);
}

static void finalize_module(Engine *engine, Cell *cell) {
  map_free(&((Module *)cell)->exports.values);
  map_free(&((Module *)cell)->visible.values);
}

static const RecordType module_type = {"module", trace_module, finalize_module};

void name_table_add(Engine *engine, NameTable *table, Key key, Value value) {
  if (!map_get(&table->values, key.bits)) array_push(engine, table->keys, key.bits);
  map_put(&table->values, key.bits, value);
}

static Module *create(Engine *engine, uint32_t slot_count) {
  Context *context = context_create(engine, NULL, slot_count);
  Array *requested = array_create(engine, 0);
  Array *keys = array_create(engine, 0);
  Array *async_parents = array_create(engine, 0);
  Module *module = record_create(engine, &module_type, sizeof(Module));
  module->context = context;
  module->requested = requested;
  module->exports.keys = keys;
  module->async_parents = async_parents;
  return module;
}

static Value box_in_slot(Engine *engine, Context *context, uint32_t slot, Value initial) {
  Value *place = (Value *)context + slot;
  if (*place == VALUE_UNDEFINED)
    heap_store(engine, context, place, value_from_cell(box_create(engine, initial)));
  return *place;
}

Module *module_create(Engine *engine, LoadedScript *script) {
  const ScriptInterface *interface = script->script->interface;
  Module *module = create(engine, interface->module_slot_count);
  module->script = script;
  script->module = module;
  heap_barrier(engine, script);
  // Until linking, an import's slot holds its entry's number, so exporting it again leads to that entry.
  for (uint32_t index = 0; index < interface->entry_count; index++)
    if (interface->entries[index].kind <= MODULE_IMPORT_NAMESPACE)
      ((Value *)module->context)[interface->entries[index].slot] = value_from_int32((int32_t)index);
  for (uint32_t index = 0; index < interface->entry_count; index++) {
    const ModuleEntry *entry = &interface->entries[index];
    if (entry->kind <= MODULE_IMPORT_NAMESPACE || entry->kind == MODULE_EXPORT_STAR) continue;
    Value target = entry->kind == MODULE_EXPORT_LOCAL
                       ? box_in_slot(engine, module->context, entry->slot, VALUE_HOLE)
                       : value_from_int32((int32_t)index);
    name_table_add(engine, &module->exports, key_from_text(engine, entry->export_name), target);
  }
  return module;
}

Module *module_create_synthetic(Engine *engine, Arguments export_names, ModuleEvaluator *evaluate,
                                Value data) {
  Module *module = create(engine, (uint32_t)export_names.count);
  module->evaluator = evaluate;
  module->data = data;
  module->status = MODULE_LINKED;
  for (uint32_t index = 0; index < export_names.count; index++) {
    Value name = export_names.values[index];
    Key key = value_is_string(name) ? key_from_string(engine, value_as_cell(name)) : (Key){name};
    name_table_add(engine, &module->exports, key,
                   box_in_slot(engine, module->context, CONTEXT_FIRST_SLOT + index, VALUE_UNDEFINED));
  }
  return module;
}

void module_set_export(Engine *engine, Module *synthetic, Key name, Value value) {
  Box *box = value_as_cell(map_get(&synthetic->exports.values, name.bits));
  assert(box);
  heap_store(engine, box, &box->value, value);
}

Module *module_create_default(Engine *engine, Value value) {
  Key name = NAME_KEY(engine, default);
  Module *module = module_create_synthetic(engine, ARGUMENTS(name.bits), NULL, VALUE_UNDEFINED);
  module_set_export(engine, module, name, value);
  return module;
}

RUNTIME(ImportMeta) {
  const LoadedScript *script = closure_template(value_as_cell(arguments.values[0]))->script;
  Module *module = script->module;
  if (module->meta) return value_from_cell(module->meta);
  const ModuleLoader *loader = &module_state(engine)->loader;
  Object *meta = object_create(engine, NULL);
  if (loader->fill_meta) TRY_OK(loader->fill_meta(engine, script->script->path, meta, loader->data));
  module->meta = meta;
  heap_barrier(engine, module);
  return value_from_cell(meta);
}
