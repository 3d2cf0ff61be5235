// What `import` finds: ES modules, JSON, CommonJS files and the built-in modules.
#include "runtime/host/host.h"
#include "runtime/modules/module.h"
#include "runtime/objects/error.h"

static bool evaluate_commonjs(Engine *engine, Module *module, Value path) {
  Value exports = commonjs_load(engine, host_c_string(engine, value_as_cell(path)), FORMAT_COMMONJS, false);
  if (exports == VALUE_EXCEPTION) return false;
  module_set_export(engine, module, NAME_KEY(engine, default), exports);
  return true;
}

// Exports each property by its name, and the object itself as the default.
static Value create_from_object(Engine *engine, Value exports) {
  ValueList names = {};
  TRY_OK(object_own_keys(engine, value_as_cell(TRY(exports)), KEYS_STRINGS | KEYS_ENUMERABLE_ONLY, &names));
  value_list_push(engine, &names, NAME_KEY(engine, default).bits);
  Module *module =
      module_create_synthetic(engine, (Arguments){names.items, names.count}, NULL, VALUE_UNDEFINED);
  for (uint32_t i = 0; i < names.count; i++) {
    Key key = {names.items[i]};
    module_set_export(engine, module, key,
                      i + 1 < names.count ? TRY(value_get(engine, exports, key)) : exports);
  }
  return value_from_cell(module);
}

static Value create_from_file(Engine *engine, const char *path, FileFormat format) {
  const ScriptSource *source = host_of(engine)->source;
  switch (format) {
  case FORMAT_JSON:
    return value_from_result(module_create_default(engine, TRY(commonjs_load(engine, path, format, false))));
  case FORMAT_COMMONJS:
    return value_from_result(module_create_synthetic(engine, ARGUMENTS(NAME_KEY(engine, default).bits),
                                                     evaluate_commonjs, host_string(engine, path)));
  default:
    return value_from_result(
        module_create(engine, TRY_OK(source->load(engine, path, SCRIPT_MODULE, source->data))));
  }
}

static Module *remember(Engine *engine, const char *name, Value module) {
  if (module == VALUE_EXCEPTION) return NULL;
  module_register(engine, name, value_as_cell(module));
  return value_as_cell(module);
}

static Module *load_file(Engine *engine, const char *path, FileFormat format) {
  return module_find(engine, path) ?: remember(engine, path, create_from_file(engine, path, format));
}

Module *module_loader_load_file(Engine *engine, const char *path) {
  return load_file(engine, path, FORMAT_MODULE);
}

static bool check_type(Engine *engine, const char *name, FileFormat format, String *type) {
  bool wants_json = type && text_equals(string_text(engine, type), TEXT("json"));
  if (type && !wants_json)
    throw_type_error(engine, "Import attribute type \"%S\" is unsupported", type);
  else if (wants_json && format != FORMAT_JSON)
    throw_type_error(engine, "Module \"%s\" is not of type \"json\"", name);
  else if (!wants_json && format == FORMAT_JSON)
    throw_type_error(engine, "Module \"%s\" needs an import attribute of type \"json\"", name);
  else
    return true;
  return false;
}

static Module *load(Engine *engine, const char *referrer, String *specifier_string, String *type,
                    void *data) {
  const char *specifier = host_c_string(engine, specifier_string);
  if (!specifier) return NULL;
  HostModule built_in = host_module_find(specifier);
  if (built_in != HOST_MODULE_COUNT) {
    if (!check_type(engine, specifier, FORMAT_MODULE, type)) return NULL;
    const char *name = strchr(specifier, ':') ? strchr(specifier, ':') + 1 : specifier;
    return module_find(engine, name)
               ?: remember(engine, name, create_from_object(engine, host_module(engine, built_in)));
  }
  const ScriptSource *source = host_of(engine)->source;
  ResolvedFile file = {};
  Module *module = NULL;
  if (source->resolve(engine, specifier, referrer, REQUEST_IMPORT, &file, source->data) &&
      check_type(engine, buffer_string(&file.path), file.format, type))
    module = load_file(engine, buffer_string(&file.path), file.format);
  buffer_free(&file.path);
  return module;
}

static bool fill_meta(Engine *engine, const char *path, Object *meta, void *data) {
  Buffer url = {};
  path_append_file_url(&url, path);
  host_add(engine, meta, "dirname",
           value_from_cell(string_from_utf8(engine, path, path_folder_length(path))));
  host_add(engine, meta, "filename", host_string(engine, path));
  host_add(engine, meta, "url", host_string(engine, buffer_string(&url)));
  buffer_free(&url);
  return true;
}

void module_loader_install(Engine *engine) {
  module_set_loader(engine, (ModuleLoader){load, fill_meta});
}
