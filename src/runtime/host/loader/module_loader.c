// What `import` finds: ES modules, JSON, CommonJS files and the built-in modules.
#include "runtime/builtins/promise/promise.h"
#include "runtime/host/loader/loader.h"
#include "runtime/host/loader/scan.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"

// `names` is an object with a property for each export.
static Value create_synthetic(Engine *engine, Object *names, ModuleEvaluator *evaluate, Value data) {
  ValueList keys = {};
  TRY_OK(object_own_keys(engine, names, KEYS_STRINGS, &keys));
  for (uint32_t i = 0; i < keys.count; i++) keys.items[i] = key_to_value(engine, (Key){keys.items[i]});
  return value_from_result(
      module_create_synthetic(engine, (Arguments){keys.items, keys.count}, evaluate, data));
}

// Sets each export to the property of that name in `values`.
static Value fill_synthetic(Engine *engine, Module *module, Object *names, Value values) {
  ValueList keys = {};
  TRY_OK(object_own_keys(engine, names, KEYS_STRINGS, &keys));
  for (uint32_t i = 0; i < keys.count && value_is_object(values); i++) {
    Key key = {keys.items[i]};
    if (!TRY_OUTCOME(object_has_own(engine, value_as_cell(values), key))) continue;
    Value value = value_get(engine, values, key);
    // As in Node, a getter that throws leaves its export undefined.
    if (value == VALUE_EXCEPTION)
      TRY(exception_catch(engine));
    else
      module_set_export(engine, module, key, value);
  }
  return value_from_cell(module);
}

// A getter, which may load other modules, waits until it is imported.
Value module_from_object(Engine *engine, Value object, Key extra, Value extra_value) {
  Object *source = TRY_OK(value_to_object(engine, object));
  ValueList names = {};
  TRY_OK(object_own_keys(engine, source, KEYS_STRINGS | KEYS_ENUMERABLE_ONLY, &names));
  uint32_t count = names.count;
  bool is_listed = false;
  for (uint32_t i = 0; i < count; i++) is_listed |= names.items[i] == extra.bits;
  if (!is_listed) value_list_push(engine, &names, extra.bits);
  Module *module = module_create_synthetic(engine, (Arguments){names.items, names.count}, NULL, object);
  for (uint32_t i = 0; i < count; i++) {
    Key name = {names.items[i]};
    Descriptor property;
    if (TRY_OUTCOME(object_get_own(engine, source, name, &property)))
      module_set_export(engine, module, name,
                        property.attributes & PROPERTY_ACCESSOR ? VALUE_HOLE : property.value);
  }
  module_set_export(engine, module, extra, extra_value);
  return value_from_cell(module);
}

// Adds the names that a CommonJS file seems to export. `visited` has the paths already looked at.
static Value gather_names(Engine *engine, LoadedScript *script, Object *names, Object *visited) {
  const char *path = host_format(engine, "%s", script->script->path);
  TRY_OK(engine_check_stack(engine) && object_set(engine, visited, host_key(engine, path), VALUE_TRUE));
  ValueList reexports = {};
  TRY_OK(scan_exports(engine, script->script, names, &reexports));
  heap_keep_alive(script);
  for (uint32_t i = 0; i < reexports.count; i++) {
    const char *specifier = host_c_string(engine, value_as_cell(reexports.items[i]));
    const char *target = specifier ? source_resolve(engine, specifier, path, REQUEST_REQUIRE) : NULL;
    if (target && (*target != '/' || ends_with(target, ".json") ||
                   object_peek_value(engine, visited, host_key(engine, target)) == VALUE_TRUE))
      continue;
    // Running the file will report what is wrong.
    LoadedScript *next = target ? source_load(engine, target, FORMAT_COMMONJS) : NULL;
    TRY(next ? gather_names(engine, next, names, visited) : exception_catch(engine));
  }
  return VALUE_UNDEFINED;
}

static bool evaluate_commonjs(Engine *engine, Module *module, Value data) {
  const Array *parts = value_as_cell(data);
  LoadedScript *script = value_as_cell(parts->elements[0]);
  Value loaded = commonjs_load(engine, script->script->path, script, false);
  Value exports = loaded == VALUE_EXCEPTION ? loaded : host_get(engine, loaded, "exports");
  if (exports == VALUE_EXCEPTION ||
      fill_synthetic(engine, module, value_as_cell(parts->elements[1]), exports) == VALUE_EXCEPTION)
    return false;
  module_set_export(engine, module, NAME_KEY(engine, default), exports);
  return true;
}

static Value create_from_script(Engine *engine, LoadedScript *script) {
  if (script->script->kind == SCRIPT_MODULE) return value_from_result(module_create(engine, script));
  Object *names = object_create(engine, NULL);
  host_add(engine, names, "default", VALUE_TRUE);
  TRY(gather_names(engine, script, names, object_create(engine, NULL)));
  Array *parts =
      TRY_OK(array_from_values(engine, (Value[]){value_from_cell(script), value_from_cell(names)}, 2));
  return create_synthetic(engine, names, evaluate_commonjs, value_from_cell(parts));
}

static Value create_from_file(Engine *engine, const char *path, FileFormat format) {
  const char *built_in = after_prefix(path, "node:");
  if (built_in) {
    Value exports = TRY(built_in_require(engine, built_in));
    return module_from_object(engine, exports, NAME_KEY(engine, default), exports);
  }
  if (format != FORMAT_JSON) return create_from_script(engine, TRY_OK(source_load(engine, path, format)));
  Value data = TRY(host_get(engine, TRY(commonjs_load(engine, path, NULL, false)), "exports"));
  return value_from_result(module_create_default(engine, data));
}

static Module *remember(Engine *engine, const char *name, Value module) {
  if (module == VALUE_EXCEPTION) return NULL;
  module_register(engine, name, value_as_cell(module));
  return value_as_cell(module);
}

Module *module_loader_load_file(Engine *engine, const char *path, LoadedScript *script) {
  return module_find(engine, path)
             ?: remember(engine, path,
                         script ? create_from_script(engine, script)
                                : create_from_file(engine, path, FORMAT_MODULE));
}

Value module_loader_require(Engine *engine, const char *path, LoadedScript *script) {
  Module *module = TRY_OK(module_loader_load_file(engine, path, script));
  const Promise *completion = value_as_cell(TRY(module_run(engine, module)));
  if (completion->state == PROMISE_REJECTED) return throw_value(engine, completion->result);
  if (completion->state == PROMISE_PENDING)
    return throw_coded_error(engine, "ERR_REQUIRE_ASYNC_MODULE",
                             "require() cannot be used on an ESM graph with top-level await. Use import() "
                             "instead.\n  Requiring %s",
                             path);
  Object *exports = module_namespace(engine, module);
  Key replacement = host_key(engine, "module.exports"), marker = host_key(engine, "__esModule");
  if (TRY_OUTCOME(object_has(engine, exports, replacement))) return object_get(engine, exports, replacement);
  if (!TRY_OUTCOME(object_has(engine, exports, NAME_KEY(engine, default))) ||
      TRY_OUTCOME(object_has(engine, exports, marker)))
    return value_from_cell(exports);
  // Code that was transpiled to CommonJS looks for the marker before it takes `default`.
  module = value_as_cell(TRY(module_from_object(engine, value_from_cell(exports), marker, VALUE_TRUE)));
  TRY(module_run(engine, module));
  return value_from_cell(module_namespace(engine, module));
}

static Value check_type(Engine *engine, const char *path, FileFormat format, String *type) {
  bool wants_json = type && text_equals(string_text(engine, type), TEXT("json"));
  if (type && !wants_json) {
    throw_type_error(engine, "Import attribute \"type\" with value \"%S\" is not supported", type);
    return exception_add_code(engine, "ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED");
  }
  if (wants_json == (format == FORMAT_JSON)) return VALUE_UNDEFINED;
  throw_type_error(engine,
                   wants_json ? "Module \"%s\" is not of type \"json\""
                              : "Module \"%s\" needs an import attribute of \"type: json\"",
                   path_to_url(engine, path));
  return exception_add_code(engine, wants_json ? "ERR_IMPORT_ASSERTION_TYPE_FAILED"
                                               : "ERR_IMPORT_ASSERTION_TYPE_MISSING");
}

static Value import_file(Engine *engine, const char *referrer, String *specifier_string, String *type) {
  const char *specifier = TRY_OK(host_c_string(engine, specifier_string));
  const char *path = TRY_OK(source_resolve(engine, specifier, referrer, REQUEST_IMPORT));
  FileFormat format = *path == '/' ? TRY_OK(source_format(engine, path, REQUEST_IMPORT)) : FORMAT_COMMONJS;
  TRY(check_type(engine, path, format, type));
  // Each query or fragment names an instance of its own.
  const char *query = strpbrk(specifier + 1, "?#");
  const char *name = query ? host_format(engine, "%s%s", path, query) : path;
  return value_from_result(module_find(engine, name)
                               ?: remember(engine, name, create_from_file(engine, path, format)));
}

static Module *load(Engine *engine, const char *referrer, String *specifier, String *type, void *data) {
  Value module = import_file(engine, referrer, specifier, type);
  return module == VALUE_EXCEPTION ? NULL : value_as_cell(module);
}

// It captures its module's path. A relative file need not exist.
static BUILTIN(meta_resolve) {
  const char *specifier = TRY_OK(host_string_argument(engine, argument(arguments, 0), "specifier"));
  const char *referrer = host_c_string(engine, value_as_cell(builtin_captures(callee)[0]));
  if (specifier[strcspn(specifier, ":/")] == ':') return arguments.values[0];
  const char *path = source_resolve(engine, specifier, referrer, REQUEST_IMPORT), *end = "";
  if (!path && (*specifier == '.' || *specifier == '/')) {
    TRY(exception_catch(engine));
    path = path_join(engine, path_folder(engine, referrer), path_unescape(engine, specifier));
    if (path[1] && (ends_with(specifier, "/") || ends_with(specifier, "."))) end = "/";
  }
  return host_string(engine, host_format(engine, "%s%s", path_to_url(engine, TRY_OK(path)), end));
}

static bool fill_meta(Engine *engine, const char *path, Object *meta, void *data) {
  static const Member resolve = METHOD("resolve", meta_resolve, 1);
  if (!(path = path_absolute(engine, path))) return false;
  Value filename = host_string(engine, path);
  host_add(engine, meta, "dirname", host_string(engine, path_folder(engine, path)));
  host_add(engine, meta, "filename", filename);
  host_add(engine, meta, "resolve", value_from_cell(builtin_create(engine, &resolve, ARGUMENTS(filename))));
  host_add(engine, meta, "url", host_string(engine, path_to_url(engine, path)));
  return true;
}

const ModuleLoader file_module_loader = {load, fill_meta};

void module_loader_install(Engine *engine) {
  module_set_loader(engine, file_module_loader);
}
