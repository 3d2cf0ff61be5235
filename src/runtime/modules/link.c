// Loading what a module imports, and binding its imports. No module of a graph counts as linked until all do.
#include "runtime/modules/record.h"
#include "runtime/objects/error.h"

static Value resolve(Engine *engine, Module *module, Key name, Map *seen);

static Value resolve_entry(Engine *engine, const Module *module, const ModuleEntry *entry, Map *seen) {
  Module *source = module_at(module->requested, entry->request);
  if (entry->kind == MODULE_IMPORT || entry->kind == MODULE_EXPORT_INDIRECT)
    return resolve(engine, source, key_from_text(engine, entry->import_name), seen);
  module_namespace(engine, source);
  return value_from_cell(source->namespace);
}

static Value resolve(Engine *engine, Module *module, Key name, Map *seen) {
  Value target = map_get(&module->exports.values, name.bits);
  if (target && value_is_cell(target)) {
    if (!module->script && ((Box *)value_as_cell(target))->value == VALUE_HOLE)
      module_set_export(engine, module, name, TRY(value_get(engine, module->data, name)));
    return target;
  }
  TRY_OK(engine_check_stack(engine));
  uint64_t question = hash_combine(value_from_cell(module), name.bits);
  if (map_get(seen, question)) return VALUE_NULL;
  map_put(seen, question, true);
  const ScriptInterface *interface = module_interface(module);
  if (target) return resolve_entry(engine, module, &interface->entries[value_as_int32(target)], seen);
  Value found = VALUE_NULL;
  if (key_equals(name, NAME_KEY(engine, default))) return found;
  for (uint32_t index = 0; index < interface->entry_count; index++) {
    if (interface->entries[index].kind != MODULE_EXPORT_STAR) continue;
    Value box =
        TRY(resolve(engine, module_at(module->requested, interface->entries[index].request), name, seen));
    if (box == VALUE_NULL) continue;
    if (box == VALUE_FALSE || (found != VALUE_NULL && box != found)) return VALUE_FALSE;
    found = box;
  }
  return found;
}

Value module_resolve_export(Engine *engine, Module *module, Key name) {
  Map seen = {};
  Value box = resolve(engine, module, name, &seen);
  map_free(&seen);
  return box;
}

static Value text_value(Engine *engine, Text text) {
  return value_from_cell(string_intern_text(engine, text));
}

static Value bind_entry(Engine *engine, Module *module, const ModuleEntry *entry) {
  if (entry->kind == MODULE_EXPORT_LOCAL || entry->kind == MODULE_EXPORT_STAR) return VALUE_UNDEFINED;
  Map seen = {};
  Value box = resolve_entry(engine, module, entry, &seen);
  map_free(&seen);
  if (!value_is_cell(TRY(box)))
    return throw_syntax_error(
        engine,
        box == VALUE_NULL ? "The requested module '%V' does not provide an export named '%V'"
                          : "The requested module '%V' contains conflicting star exports for name '%V'",
        text_value(engine, module_interface(module)->requests[entry->request].specifier),
        text_value(engine, entry->import_name));
  if (entry->kind <= MODULE_IMPORT_NAMESPACE)
    heap_store(engine, module->context, (Value *)module->context + entry->slot, box);
  return VALUE_UNDEFINED;
}

static Value load_requests(Engine *engine, Module *module) {
  const ScriptInterface *interface = module_interface(module);
  while (module->requested->length < interface->request_count) {
    const ModuleRequest *request = &interface->requests[module->requested->length];
    ValueList attributes = {};
    for (uint32_t index = 0; index < request->attribute_count; index++) {
      value_list_push(engine, &attributes, text_value(engine, request->attributes[index].key));
      value_list_push(engine, &attributes, text_value(engine, request->attributes[index].value));
    }
    Module *loaded = TRY_OK(module_load(engine, module->script->script->path,
                                        string_intern_text(engine, request->specifier),
                                        (Arguments){attributes.items, attributes.count}));
    TRY_OK(array_push(engine, module->requested, value_from_cell(loaded)));
  }
  return VALUE_UNDEFINED;
}

// Lists the modules to link, each after those that it imports.
static Value load_graph(Engine *engine, Module *module, Map *seen, ValueList *unlinked) {
  if (module->status != MODULE_UNLINKED || map_get(seen, value_from_cell(module))) return VALUE_UNDEFINED;
  TRY_OK(engine_check_stack(engine));
  map_put(seen, value_from_cell(module), true);
  TRY(load_requests(engine, module));
  for (uint32_t index = 0; index < module->requested->length; index++)
    TRY(load_graph(engine, module_at(module->requested, index), seen, unlinked));
  value_list_push(engine, unlinked, value_from_cell(module));
  return VALUE_UNDEFINED;
}

// Binds the imports and makes the hoisted functions. After a failure elsewhere it may be done again.
static Value initialize(Engine *engine, Module *module) {
  const ScriptInterface *interface = module_interface(module);
  for (uint32_t index = 0; index < interface->entry_count; index++)
    TRY(bind_entry(engine, module, &interface->entries[index]));
  if (module->body) return VALUE_UNDEFINED;
  Closure *closure = closure_create(engine, script_template(engine, module->script, 0), module->context);
  module->body = value_as_cell(TRY(function_call(engine, &closure->function, VALUE_UNDEFINED, NO_ARGUMENTS)));
  heap_barrier(engine, module);
  return VALUE_UNDEFINED;
}

bool module_link(Engine *engine, Module *module) {
  Map seen = {};
  ValueList unlinked = {};
  Value loaded = load_graph(engine, module, &seen, &unlinked);
  map_free(&seen);
  if (loaded == VALUE_EXCEPTION) return false;
  for (uint32_t index = 0; index < unlinked.count; index++)
    if (initialize(engine, value_as_cell(unlinked.items[index])) == VALUE_EXCEPTION) return false;
  for (uint32_t index = 0; index < unlinked.count; index++) {
    Module *linked = value_as_cell(unlinked.items[index]);
    linked->status = MAX(linked->status, MODULE_LINKED);
  }
  return true;
}
