// Running scripts and modules, and the host's module loader.
#include "runtime/api/api.h"
#include "runtime/builtins/json/json.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/objects/convert.h"

static LoadedScript *compile(Engine *engine, const char *name, const char *source, size_t size,
                             ScriptKind kind) {
  size = api_text_size(source, size);
  LoadedScript *script =
      script_compile(engine, (ParseOptions){name ?: "<anonymous>", size ? source : "", size, kind});
  if (script) script_note_memory(engine, script->script);
  return script;
}

GpValue gp_eval(GpEngine *instance, const char *name, const char *source, size_t size) {
  API_ENTER(instance);
  TRY_OK(!engine->terminating);
  return script_run(engine, TRY_OK(compile(engine, name, source, size, SCRIPT_CLASSIC)));
}

static BUILTIN(give_capture) {
  return builtin_captures(callee)[0];
}

Value api_finish_module(Engine *engine, Module *module, Promise *completion) {
  static const Member give = METHOD("", give_capture, 0);
  if (completion->state == PROMISE_PENDING) TRY_OK(jobs_run(engine));
  if (completion->state == PROMISE_REJECTED) return throw_value(engine, completion->result);
  Value exports = value_from_cell(module_namespace(engine, module));
  if (completion->state == PROMISE_FULFILLED) return exports;
  Value derived = value_from_cell(promise_create(engine));
  promise_then(engine, completion, value_from_cell(builtin_create(engine, &give, ARGUMENTS(exports))),
               VALUE_UNDEFINED, derived);
  return derived;
}

static Value run_module(Engine *engine, Module *module) {
  return api_finish_module(engine, module, value_as_cell(TRY(module_run(engine, TRY_OK(module)))));
}

GpValue gp_eval_module(GpEngine *instance, const char *name, const char *source, size_t size) {
  API_ENTER(instance);
  TRY_OK(!engine->terminating);
  Module *module = TRY_OK(module_create(engine, TRY_OK(compile(engine, name, source, size, SCRIPT_MODULE))));
  if (name) module_register(engine, name, module);
  return run_module(engine, module);
}

static const char *resolve_by_default(Engine *engine, const char *specifier, const char *referrer) {
  if (!after_prefix(specifier, "./") && !after_prefix(specifier, "../")) return specifier;
  bool is_absolute = referrer && *referrer == '/';
  const char *folder = path_join(engine, "/", path_folder(engine, referrer ?: ""));
  return path_join(engine, folder, specifier) + !is_absolute;
}

static const char *resolve(Engine *engine, const char *specifier, const char *referrer) {
  const GpModuleLoader *loader = &api_of(engine)->loader;
  if (!loader->resolve) return resolve_by_default(engine, specifier, referrer);
  Value name =
      api_callback_result(engine, loader->resolve((GpEngine *)engine, specifier, referrer, loader->data));
  if (value_is_string(name)) return host_c_string(engine, value_as_cell(name));
  if (name != VALUE_EXCEPTION)
    throw_type_error(engine, "The module loader resolved '%s' to %V, which is not a string", specifier, name);
  return NULL;
}

static Value create_module(Engine *engine, const char *name, Value contents, bool is_json) {
  if (value_is_object(contents) && !is_json) {
    Key key = NAME_KEY(engine, default);
    bool has_default = TRY_OUTCOME(object_has_own(engine, value_as_cell(contents), key));
    return module_from_object(engine, contents, key,
                              has_default ? TRY(value_get(engine, contents, key)) : contents);
  }
  if (!value_is_string(contents))
    return throw_type_error(engine, "The module loader gave %V for '%s', which is not source text", contents,
                            name);
  if (is_json)
    return value_from_result(
        module_create_default(engine, TRY(json_parse(engine, value_as_cell(contents), NULL))));
  size_t size;
  const char *source = TRY_OK(gp_to_string((GpEngine *)engine, contents, &size));
  return value_from_result(module_create(engine, TRY_OK(compile(engine, name, source, size, SCRIPT_MODULE))));
}

// Undefined if the host has no such module.
static Value ask_host(Engine *engine, const char *name, String *type) {
  const GpModuleLoader *loader = &api_of(engine)->loader;
  if (type && !text_equals(string_text(engine, type), TEXT("json")))
    return throw_type_error(engine, "Import attribute \"type\" with value \"%S\" is not supported", type);
  // The prefix is a control character, so that no name collides with it by accident.
  const char *key = type ? host_format(engine, "\x01json:%s", name) : name;
  Module *known = module_find(engine, key);
  if (known) return value_from_cell(known);
  Value contents =
      loader->load ? TRY(api_callback_result(engine, loader->load((GpEngine *)engine, name, loader->data)))
                   : VALUE_UNDEFINED;
  if (contents == VALUE_UNDEFINED) return contents;
  Value module = TRY(create_module(engine, name, contents, type));
  module_register(engine, key, value_as_cell(module));
  return module;
}

static Value find_module(Engine *engine, const char *referrer, String *specifier_string, String *type) {
  const char *specifier = TRY_OK(host_c_string(engine, specifier_string));
  Value module = ask_host(engine, TRY_OK(resolve(engine, specifier, referrer)), type);
  if (module != VALUE_UNDEFINED) return module;
  if (host_of(engine))
    return value_from_result(file_module_loader.load(
        engine, referrer ? TRY_OK(path_absolute(engine, referrer)) : NULL, specifier_string, type, NULL));
  return throw_coded_error(engine, "ERR_MODULE_NOT_FOUND",
                           referrer ? "Cannot find module '%s' imported from %s" : "Cannot find module '%s'",
                           specifier, referrer);
}

static Module *load(Engine *engine, const char *referrer, String *specifier, String *type, void *data) {
  Value module = find_module(engine, referrer, specifier, type);
  return module == VALUE_EXCEPTION ? NULL : value_as_cell(module);
}

static bool fill_meta(Engine *engine, const char *path, Object *meta, void *data) {
  if (host_of(engine)) return file_module_loader.fill_meta(engine, path, meta, data);
  host_add(engine, meta, "url", host_string(engine, path));
  return true;
}

void api_install_loader(Engine *engine) {
  module_set_loader(engine, (ModuleLoader){load, fill_meta});
}

void gp_set_module_loader(GpEngine *instance, const GpModuleLoader *loader) {
  api_of((Engine *)instance)->loader = loader ? *loader : (GpModuleLoader){};
}

GpValue gp_import(GpEngine *instance, const char *specifier) {
  API_ENTER(instance);
  TRY_OK(!engine->terminating);
  return run_module(engine,
                    load(engine, NULL, value_as_cell(TRY(host_string(engine, specifier))), NULL, NULL));
}
