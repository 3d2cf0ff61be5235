// What the files that implement modules share.
//
// Every binding that crosses modules is a Box, so resolving an export means finding its box, and an import
// is that same box in the importer's context.
#pragma once

#include "runtime/builtins/generator/generator.h"
#include "runtime/modules/module.h"
#include "runtime/objects/array.h"
#include "support/map.h"

typedef enum ModuleStatus : uint8_t {
  MODULE_UNLINKED,
  MODULE_LINKED,
  MODULE_EVALUATING,
  MODULE_EVALUATING_ASYNC,
  MODULE_EVALUATED,
} ModuleStatus;

// Keys, each with a value that is not zero, in the order of their addition.
typedef struct NameTable {
  Array *keys;
  Map values;
} NameTable;

struct Module {
  Record record;
  LoadedScript *script; // NULL for a synthetic module.
  Context *context;
  Array *requested;  // The modules that have been loaded for its requests.
  NameTable exports; // To a box, or else to the int32 number of the ModuleEntry that leads on.
  NameTable visible; // The namespace's keys, sorted, to their boxes. Empty until it is needed.
  Box *namespace;
  Object *meta;
  Coroutine *body;
  ModuleEvaluator *evaluator;
  Value data;
  ModuleStatus status;

  // The fields of the specification's Cyclic Module Record.
  Value error; // Zero if there is none.
  Module *cycle_root;
  Array *async_parents;
  Promise *promise;
  uint32_t ancestor_index;
  uint32_t async_order; // Zero unless it is waiting, or being waited for.
  uint32_t pending_dependencies;
};

typedef struct ModuleState {
  Record record;
  ModuleLoader loader;
  Object *registry;
  uint32_t async_count;
} ModuleState;

ModuleState *module_state(Engine *engine);
void name_table_add(Engine *engine, NameTable *table, Key key, Value value);
// Asks the loader. `attributes` holds strings: keys and values in turn.
Module *module_load(Engine *engine, const char *referrer, String *specifier, Arguments attributes);
// ResolveExport: a box, null if there is none, or false if the name is ambiguous.
Value module_resolve_export(Engine *engine, Module *module, Key name);

static inline const ScriptInterface *module_interface(const Module *module) {
  static const ScriptInterface none;
  return module->script ? module->script->script->interface : &none;
}

static inline Module *module_at(const Array *modules, uint32_t index) {
  return value_as_cell(modules->elements[index]);
}
