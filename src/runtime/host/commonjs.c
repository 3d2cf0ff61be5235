// CommonJS: `require`, `module` and their cache.
#include "runtime/builtins/json/json.h"
#include "runtime/host/host.h"
#include "runtime/objects/error.h"

static Object *require_cache(Engine *engine) {
  Host *host = host_of(engine);
  if (!host->require_cache) host->require_cache = object_create(engine, NULL);
  return host->require_cache;
}

static Value evaluate(Engine *engine, const char *path, FileFormat format, Object *module) {
  const ScriptSource *source = host_of(engine)->source;
  Key exports_key = NAME_KEY(engine, exports);
  if (format == FORMAT_JSON) {
    Value data = TRY(json_parse(engine, TRY_OK(source->read(engine, path, source->data)), NULL));
    TRY_OK(object_set(engine, module, exports_key, data));
    return data;
  }
  LoadedScript *script = TRY_OK(source->load(engine, path, SCRIPT_COMMONJS, source->data));
  Value exports = TRY(object_get(engine, module, exports_key));
  return value_call(engine, value_from_result(script_closure(engine, script)), exports,
                    ARGUMENTS(exports, commonjs_create_require(engine, path), value_from_cell(module),
                              host_string(engine, path),
                              value_from_cell(string_from_utf8(engine, path, path_folder_length(path)))));
}

Value commonjs_load(Engine *engine, const char *path, FileFormat format, bool is_main) {
  Value filename = host_string(engine, path);
  Key key = key_from_string(engine, value_as_cell(filename));
  Value cached = TRY(object_get(engine, require_cache(engine), key));
  if (cached != VALUE_UNDEFINED) return value_get(engine, cached, NAME_KEY(engine, exports));

  Object *module = object_create_plain(engine);
  host_add(engine, module, "id", is_main ? host_string(engine, ".") : filename);
  host_add(engine, module, "exports", value_from_cell(object_create_plain(engine)));
  host_add(engine, module, "filename", filename);
  host_add(engine, module, "loaded", VALUE_FALSE);
  if (is_main) host_of(engine)->main_module = module;
  TRY_OK(object_set(engine, require_cache(engine), key, value_from_cell(module)));
  if (evaluate(engine, path, format, module) == VALUE_EXCEPTION) {
    Value exception = TRY(exception_catch(engine));
    TRY_OUTCOME(object_delete(engine, require_cache(engine), key));
    return throw_value(engine, exception);
  }
  TRY_OK(value_set(engine, value_from_cell(module), key_from_ascii(engine, "loaded"), VALUE_TRUE, false));
  return object_get(engine, module, NAME_KEY(engine, exports));
}

static Value require_file(Engine *engine, const char *path, FileFormat format) {
  if (format != FORMAT_MODULE) return commonjs_load(engine, path, format, false);
  throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "require() of ES Module %s not supported.", path);
  return exception_add_code(engine, "ERR_REQUIRE_ESM");
}

enum { REQUIRE_LOAD, REQUIRE_RESOLVE };

// It captures the path of its file, or undefined.
static BUILTIN(require) {
  Value id = argument(arguments, 0), owner = builtin_captures(callee)[0];
  bool loads = builtin_variant(callee) == REQUIRE_LOAD;
  if (!value_is_string(id)) {
    throw_type_error(engine, "The \"id\" argument must be of type string. Received %V", id);
    return exception_add_code(engine, "ERR_INVALID_ARG_TYPE");
  }
  const char *specifier = TRY_OK(host_c_string(engine, value_as_cell(id)));
  HostModule built_in = host_module_find(specifier);
  if (built_in != HOST_MODULE_COUNT) return loads ? host_module(engine, built_in) : id;

  const char *referrer = value_is_string(owner) ? host_c_string(engine, value_as_cell(owner)) : NULL;
  const ScriptSource *source = host_of(engine)->source;
  ResolvedFile file = {};
  Value result = VALUE_EXCEPTION;
  if (source->resolve(engine, specifier, referrer, REQUEST_REQUIRE, &file, source->data))
    result = loads ? require_file(engine, buffer_string(&file.path), file.format)
                   : host_string(engine, buffer_string(&file.path));
  buffer_free(&file.path);
  return result;
}

static const Member require_member = METHOD_VARIANT("require", require, 1, REQUIRE_LOAD);
static const Member resolve_member = METHOD_VARIANT("resolve", require, 2, REQUIRE_RESOLVE);

Value commonjs_create_require(Engine *engine, const char *path) {
  Arguments captures = ARGUMENTS(path ? host_string(engine, path) : VALUE_UNDEFINED);
  Object *function = (Object *)builtin_create(engine, &require_member, captures);
  const Object *main_module = host_of(engine)->main_module;
  host_add(engine, function, "resolve", value_from_cell(builtin_create(engine, &resolve_member, captures)));
  host_add(engine, function, "main", main_module ? value_from_cell(main_module) : VALUE_UNDEFINED);
  host_add(engine, function, "cache", value_from_cell(require_cache(engine)));
  return value_from_cell(function);
}
