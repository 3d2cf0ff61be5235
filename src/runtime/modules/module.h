// ECMAScript modules: linking and evaluation. Finding and reading them is up to the host's loader.
#pragma once

#include "runtime/interpreter/script.h"

typedef struct ModuleLoader {
  // The module that an import names, or NULL having thrown. `referrer` is the importing script's path, or
  // NULL. `type` is that attribute, or NULL; the engine has refused any other attribute. The same file and
  // type must give the same module each time: see module_register.
  Module *(*load)(Engine *engine, const char *referrer, String *specifier, String *type, void *data);
  // Optional: adds the properties of a new `import.meta`. False if it has thrown.
  bool (*fill_meta)(Engine *engine, const char *path, Object *meta, void *data);
  void *data;
} ModuleLoader;

void module_set_loader(Engine *engine, ModuleLoader loader);
// A table of modules by any names that the loader chooses. It keeps them alive.
Module *module_find(Engine *engine, const char *name);
void module_register(Engine *engine, const char *name, Module *module);

// From a script of kind SCRIPT_MODULE.
Module *module_create(Engine *engine, LoadedScript *script);
// Runs at a synthetic module's turn in the order of evaluation. False if it has thrown.
typedef bool ModuleEvaluator(Engine *engine, Module *module, Value data);
// A module that exports these strings, which start as undefined. `evaluate` may be NULL.
Module *module_create_synthetic(Engine *engine, Arguments export_names, ModuleEvaluator *evaluate,
                                Value data);
// The hole stands for that property of the module's `data`, which is read only if something imports it.
void module_set_export(Engine *engine, Module *synthetic, Key name, Value value);
// A module whose one export is `default`, as a JSON module's is.
Module *module_create_default(Engine *engine, Value value);

// Loads all that the module imports, and links it. False if that has thrown.
bool module_link(Engine *engine, Module *module);
// Links and evaluates. Gives VALUE_EXCEPTION if linking fails, and otherwise a Promise, already settled
// unless some module awaits. It counts as handled, so the caller must look at its state. No jobs are run.
Value module_run(Engine *engine, Module *module);
// Of a linked module.
Object *module_namespace(Engine *engine, Module *module);
