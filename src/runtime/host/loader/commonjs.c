// CommonJS. Programs replace the steps of loading (`Module._load`, `_resolveFilename`, `_extensions` and
// `_compile`), so each step reaches the next through its property.
#include "runtime/host/loader/loader.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"

static Value module_class(Engine *engine) {
  return built_in_require(engine, "binding:module");
}

static Value class_get(Engine *engine, const char *name) {
  return host_get(engine, TRY(module_class(engine)), name);
}

static Value class_call(Engine *engine, const char *name, Arguments arguments) {
  return value_invoke(engine, TRY(module_class(engine)), host_key(engine, name), arguments);
}

static BUILTIN(construct_module) {
  Value id = arguments.count ? arguments.values[0] : host_string(engine, ""), parent = argument(arguments, 1);
  const char *path = TRY_OK(host_string_argument(engine, id, "id"));
  Object *module =
      object_create(engine, TRY_OK(prototype_from_constructor(
                                engine, new_target == VALUE_UNDEFINED ? value_from_cell(callee) : new_target,
                                INTRINSIC_OBJECT_PROTOTYPE)));
  host_add(engine, module, "id", id);
  host_add(engine, module, "path", host_string(engine, path_folder(engine, path)));
  host_add(engine, module, "exports", value_from_cell(object_create_plain(engine)));
  host_add(engine, module, "filename", VALUE_NULL);
  host_add(engine, module, "loaded", VALUE_FALSE);
  host_add(engine, module, "children", value_from_cell(array_create(engine, 0)));
  object_add(engine, module, host_key(engine, "parent"), parent, PROPERTY_HIDDEN);
  Array *siblings =
      value_is_object(parent) ? array_if_fast(engine, TRY(host_get(engine, parent, "children"))) : NULL;
  if (siblings) TRY_OK(array_push(engine, siblings, value_from_cell(module)));
  return value_from_cell(module);
}

static BUILTIN(node_module_paths) {
  const char *folder = TRY_OK(host_string_argument(engine, argument(arguments, 0), "from"));
  return value_from_result(resolve_search_folders(engine, TRY_OK(path_absolute(engine, folder))));
}

static Value place_module(Engine *engine, Value module, Value filename) {
  const char *path = TRY_OK(host_string_argument(engine, filename, "filename"));
  TRY(host_set(engine, module, "filename", filename));
  TRY(host_set(engine, module, "paths",
               value_from_result(resolve_search_folders(engine, path_folder(engine, path)))));
  return module;
}

static Value create_module(Engine *engine, Value filename, Value parent) {
  Value constructor = TRY(module_class(engine));
  return value_construct(engine, constructor, ARGUMENTS(filename, parent), constructor);
}

static Value resolve_from_folders(Engine *engine, const char *specifier, Value paths) {
  ValueList folders = {};
  TRY_OK(value_list_from_array_like(engine, paths, &folders));
  for (uint32_t i = 0; i < folders.count; i++) {
    const char *folder =
        TRY_OK(path_absolute(engine, TRY_OK(host_string_argument(engine, folders.items[i], "paths"))));
    const char *path = source_resolve(engine, specifier, host_format(engine, "%s/", folder), REQUEST_REQUIRE);
    if (path) return host_string(engine, path);
    Value error = TRY(exception_catch(engine));
    if (!host_string_is(engine, TRY(host_get(engine, error, "code")), "MODULE_NOT_FOUND"))
      return throw_value(engine, error);
  }
  return throw_coded_error(engine, "MODULE_NOT_FOUND", "Cannot find module '%s'", specifier);
}

static BUILTIN(resolve_filename) {
  Value request = argument(arguments, 0), parent = argument(arguments, 1), options = argument(arguments, 3);
  const char *specifier = TRY_OK(host_string_argument(engine, request, "request"));
  if (built_in_name(specifier)) return request;
  Value paths = value_is_object(options) ? TRY(host_get(engine, options, "paths")) : VALUE_UNDEFINED;
  if (paths != VALUE_UNDEFINED) return resolve_from_folders(engine, specifier, paths);
  Value owner = value_is_object(parent) ? TRY(host_get(engine, parent, "filename")) : VALUE_NULL;
  const char *referrer = value_is_string(owner) ? TRY_OK(host_c_string(engine, value_as_cell(owner))) : NULL;
  // A `require` inside a function runs again and again.
  Object *resolved = host_table(engine, &host_of(engine)->resolved);
  Key key = host_key(engine, host_format(engine, "%s\n%s", referrer ?: "", specifier));
  Value filename = object_peek_value(engine, resolved, key);
  if (filename != VALUE_UNDEFINED) return filename;
  filename = host_string(engine, TRY_OK(source_resolve(engine, specifier, referrer, REQUEST_REQUIRE)));
  if (referrer) TRY_OK(object_set(engine, resolved, key, filename));
  return filename;
}

// It captures its module.
static BUILTIN(require) {
  return value_invoke(engine, builtin_captures(callee)[0], host_key(engine, "require"), arguments);
}

static BUILTIN(require_resolve) {
  return class_call(
      engine, "_resolveFilename",
      ARGUMENTS(argument(arguments, 0), builtin_captures(callee)[0], VALUE_FALSE, argument(arguments, 1)));
}

static BUILTIN(require_resolve_paths) {
  const char *specifier = TRY_OK(host_string_argument(engine, argument(arguments, 0), "request"));
  Value module = builtin_captures(callee)[0];
  if (built_in_name(specifier)) return VALUE_NULL;
  if (*specifier != '.') return host_get(engine, module, "paths");
  return value_from_result(array_from_values(engine, (Value[]){TRY(host_get(engine, module, "path"))}, 1));
}

static Value create_require(Engine *engine, Value module) {
  static const Member members[] = {METHOD("require", require, 1), METHOD("resolve", require_resolve, 2),
                                   METHOD("paths", require_resolve_paths, 1)};
  Object *function = (Object *)builtin_create(engine, &members[0], ARGUMENTS(module));
  Object *resolve = (Object *)builtin_create(engine, &members[1], ARGUMENTS(module));
  host_add(engine, resolve, "paths", value_from_cell(builtin_create(engine, &members[2], ARGUMENTS(module))));
  host_add(engine, function, "resolve", value_from_cell(resolve));
  host_add(engine, function, "main", host_of(engine)->main_module ?: VALUE_UNDEFINED);
  host_add(engine, function, "extensions", TRY(class_get(engine, "_extensions")));
  host_add(engine, function, "cache", TRY(class_get(engine, "_cache")));
  return value_from_cell(function);
}

static BUILTIN(create_require_for_path) {
  Value filename = argument(arguments, 0);
  return create_require(
      engine, TRY(place_module(engine, TRY(create_module(engine, filename, VALUE_UNDEFINED)), filename)));
}

static Value run_script(Engine *engine, Value module, const char *path, LoadedScript *script) {
  if (script->script->kind == SCRIPT_MODULE)
    return host_set(engine, module, "exports", module_loader_require(engine, path, script));
  Value exports = TRY(host_get(engine, module, "exports"));
  return value_call(engine, value_from_result(script_closure(engine, script)), exports,
                    ARGUMENTS(exports, TRY(create_require(engine, module)), module, host_string(engine, path),
                              host_string(engine, path_folder(engine, path))));
}

// (text, path)
static Value compile_text(Engine *engine, Arguments arguments, ScriptKind kind) {
  Buffer text = {};
  String *content = TRY_OK(value_to_string(engine, argument(arguments, 0)));
  const char *path = TRY_OK(host_string_argument(engine, argument(arguments, 1), "filename"));
  buffer_append_text(&text, string_text(engine, content));
  LoadedScript *script = script_compile(engine, (ParseOptions){path, buffer_string(&text), text.size, kind});
  buffer_free(&text);
  return value_from_result(script);
}

static BUILTIN(module_compile) {
  LoadedScript *script = value_as_cell(TRY(compile_text(engine, arguments, SCRIPT_COMMONJS)));
  return run_script(engine, receiver, host_format(engine, "%s", script->script->path), script);
}

static BUILTIN(compile_script) {
  return value_from_result(
      script_closure(engine, value_as_cell(TRY(compile_text(engine, arguments, SCRIPT_CLASSIC)))));
}

static BUILTIN(load_javascript) {
  Value module = argument(arguments, 0), filename = argument(arguments, 1);
  const char *path = TRY_OK(host_string_argument(engine, filename, "filename"));
  Value compile = TRY(host_get(engine, module, "_compile"));
  if (!value_is_callable(compile) || ((Function *)value_as_cell(compile))->info->code != module_compile)
    return value_call(engine, compile, module,
                      ARGUMENTS(value_from_cell(TRY_OK(source_read_text(engine, path))), filename));
  FileFormat format = TRY_OK(source_format(engine, path, REQUEST_REQUIRE));
  if (format == FORMAT_MODULE)
    return host_set(engine, module, "exports", module_loader_require(engine, path, NULL));
  return run_script(engine, module, path, TRY_OK(source_load(engine, path, format)));
}

static BUILTIN(load_json) {
  const char *path = TRY_OK(host_string_argument(engine, argument(arguments, 1), "filename"));
  return host_set(engine, argument(arguments, 0), "exports", source_read_json(engine, path));
}

static BUILTIN(load_addon) {
  return throw_coded_error(engine, "ERR_DLOPEN_FAILED", "Glowplug cannot load native addons: %V",
                           argument(arguments, 1));
}

// By the longest extension that has a loader.
static BUILTIN(module_load_file) {
  Value filename = argument(arguments, 0), extensions = TRY(class_get(engine, "_extensions"));
  TRY(place_module(engine, receiver, filename));
  const char *path = host_c_string(engine, value_as_cell(filename)), *dot = strrchr(path, '/') ?: path;
  Value load = VALUE_UNDEFINED;
  while (load == VALUE_UNDEFINED && *dot && (dot = strchr(dot + 1, '.')))
    load = TRY(host_get(engine, extensions, dot));
  if (load == VALUE_UNDEFINED) load = TRY(host_get(engine, extensions, ".js"));
  TRY(value_call(engine, load, extensions, ARGUMENTS(receiver, filename)));
  return host_set(engine, receiver, "loaded", VALUE_TRUE);
}

static Value evaluate(Engine *engine, Value module, Value filename, LoadedScript *script) {
  if (!script) return value_invoke(engine, module, host_key(engine, "load"), ARGUMENTS(filename));
  TRY(place_module(engine, module, filename));
  TRY(run_script(engine, module, host_c_string(engine, value_as_cell(filename)), script));
  return host_set(engine, module, "loaded", VALUE_TRUE);
}

static Value load_once(Engine *engine, Value filename, Value parent, LoadedScript *script, bool is_main) {
  Object *cache = TRY_OK(value_to_object(engine, TRY(class_get(engine, "_cache"))));
  Key key = key_from_string(engine, value_as_cell(filename));
  Value module = TRY(object_get(engine, cache, key));
  if (module != VALUE_UNDEFINED) return module;
  module = TRY(create_module(engine, filename, parent));
  if (is_main) {
    host_of(engine)->main_module = module;
    TRY(host_set(engine, module, "id", host_string(engine, ".")));
  }
  TRY_OK(object_set(engine, cache, key, module));
  if (evaluate(engine, module, filename, script) != VALUE_EXCEPTION) return module;
  Value exception = TRY(exception_catch(engine));
  TRY_OUTCOME(object_delete(engine, cache, key));
  return throw_value(engine, exception);
}

Value commonjs_load(Engine *engine, const char *path, LoadedScript *script, bool is_main) {
  return load_once(engine, host_string(engine, path), is_main ? VALUE_NULL : VALUE_UNDEFINED, script,
                   is_main);
}

static BUILTIN(load_request) {
  Value parent = argument(arguments, 1);
  bool is_main = value_to_boolean(argument(arguments, 2));
  Value filename = TRY(class_call(engine, "_resolveFilename",
                                  ARGUMENTS(argument(arguments, 0), parent, value_from_boolean(is_main))));
  const char *built_in = built_in_name(TRY_OK(host_string_argument(engine, filename, "filename")));
  if (built_in) return built_in_require(engine, built_in);
  return host_get(engine, TRY(load_once(engine, filename, parent, NULL, is_main)), "exports");
}

static BUILTIN(module_require) {
  if (!*TRY_OK(host_string_argument(engine, argument(arguments, 0), "id"))) {
    throw_type_error(engine, "The argument 'id' must be a non-empty string. Received ''");
    return exception_add_code(engine, "ERR_INVALID_ARG_VALUE");
  }
  return class_call(engine, "_load", ARGUMENTS(arguments.values[0], receiver, VALUE_FALSE));
}

static BUILTIN(list_built_ins) {
  Array *names = array_create(engine, 0);
  for (const char *const *name = built_in_specifiers; *name; name++)
    TRY_OK(array_push(engine, names, host_string(engine, *name)));
  return value_from_cell(names);
}

static const Member constructor_member = METHOD("Module", construct_module, 0);
static const Member class_members[] = {
    METHOD("_load", load_request, 3),
    METHOD("_resolveFilename", resolve_filename, 4),
    METHOD("_nodeModulePaths", node_module_paths, 1),
    METHOD("_createRequire", create_require_for_path, 1),
    METHOD("_compileScript", compile_script, 2),
    METHOD("_listBuiltIns", list_built_ins, 0),
    {},
};
static const Member prototype_members[] = {METHOD("load", module_load_file, 1),
                                           METHOD("require", module_require, 1),
                                           METHOD("_compile", module_compile, 2),
                                           {}};
static const Member extension_members[] = {
    METHOD(".js", load_javascript, 2), METHOD(".json", load_json, 2), METHOD(".node", load_addon, 2), {}};

Value module_binding_create(Engine *engine) {
  Object *constructor = (Object *)builtin_create(engine, &constructor_member, NO_ARGUMENTS);
  constructor->cell.flags |= FUNCTION_IS_CONSTRUCTOR;
  Object *prototype = host_object(engine, prototype_members);
  object_add(engine, prototype, NAME_KEY(engine, constructor), value_from_cell(constructor), PROPERTY_HIDDEN);
  object_add(engine, constructor, NAME_KEY(engine, prototype), value_from_cell(prototype), PROPERTY_WRITABLE);
  host_add(engine, constructor, "_cache", value_from_cell(object_create(engine, NULL)));
  host_add(engine, constructor, "_extensions", value_from_cell(host_object(engine, extension_members)));
  host_add_methods(engine, constructor, class_members);
  return value_from_cell(constructor);
}

bool commonjs_define_globals(Engine *engine) {
  const char *path = path_absolute(engine, "[eval]");
  Value module =
      path ? create_module(engine, host_string(engine, "[eval]"), VALUE_UNDEFINED) : VALUE_EXCEPTION;
  if (module == VALUE_EXCEPTION || place_module(engine, module, host_string(engine, path)) == VALUE_EXCEPTION)
    return false;
  const char *names[] = {"module", "exports", "require", "__filename", "__dirname"};
  Value values[] = {module, host_get(engine, module, "exports"), create_require(engine, module),
                    host_string(engine, "[eval]"), host_string(engine, ".")};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (values[i] == VALUE_EXCEPTION ||
        !object_define_value(engine, intrinsic(engine, INTRINSIC_GLOBAL_OBJECT), host_key(engine, names[i]),
                             values[i], PROPERTY_HIDDEN))
      return false;
  return true;
}
