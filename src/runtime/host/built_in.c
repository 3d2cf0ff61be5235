#include "runtime/host/host.h"
#include "runtime/objects/error.h"

typedef struct EmbeddedFile {
  const char *path;
  const char *text;
  size_t size;
} EmbeddedFile;

#include "built_in_files.inc"

static const struct {
  const char *name;
  Value (*create)(Engine *engine);
} bindings[] = {
#define BINDING(name) {"binding:" #name, name##_binding_create},
#include "runtime/host/bindings.def"
#undef BINDING
};

// clang-format off
const char *const built_in_specifiers[] = {
    "assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants",
    "crypto", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises",
    "http", "http2", "https", "inspector", "inspector/promises", "module", "net", "os", "path", "path/posix",
    "path/win32", "perf_hooks", "process", "punycode", "querystring", "readline", "readline/promises", "repl",
    "stream", "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys", "timers",
    "timers/promises", "tls", "trace_events", "tty", "url", "util", "util/types", "v8", "vm", "wasi",
    "worker_threads", "zlib", "node:sea", "node:sqlite", "node:test", "node:test/reporters", NULL,
};
// clang-format on

static const char *without_scheme(const char *specifier) {
  return after_prefix(specifier, "node:") ?: specifier;
}

const char *built_in_name(const char *specifier) {
  const char *name = without_scheme(specifier);
  for (const char *const *known = built_in_specifiers; *known; known++)
    if (!strcmp(*known, name) || !strcmp(*known, specifier)) return without_scheme(*known);
  return NULL;
}

static const EmbeddedFile *find_file(const char *name) {
  for (size_t i = 0; i < COUNT_OF(embedded_files); i++)
    if (!strcmp(without_scheme(embedded_files[i].path), name)) return &embedded_files[i];
  return NULL;
}

const char *built_in_source(const char *path, size_t *size) {
  const EmbeddedFile *file = after_prefix(path, "node:") ? find_file(without_scheme(path)) : NULL;
  if (file) *size = file->size;
  return file ? file->text : NULL;
}

static BUILTIN(require_built_in) {
  return built_in_require(engine, without_scheme(host_c_string(engine, value_as_cell(arguments.values[0]))));
}

// A binding that is not listed needs everything.
static uint8_t access_needed(const char *binding) {
  static const struct {
    const char *name;
    uint8_t access;
  } known[] = {{"buffer"}, {"console"}, {"console_output"},   {"module"},
               {"loop"},   {"util"},    {"fs", ACCESS_FILES}, {"process", ACCESS_PROCESS}};
  for (size_t i = 0; i < COUNT_OF(known); i++)
    if (!strcmp(known[i].name, binding)) return known[i].access;
  return ACCESS_ALL;
}

static Value evaluate(Engine *engine, const char *name, Object *module) {
  const char *binding = after_prefix(name, "binding:");
  if (binding && host_of(engine)->denied & access_needed(binding))
    return throw_coded_error(engine, "ERR_ACCESS_DENIED", "Access to '%s' has not been granted", binding);
  for (size_t i = 0; i < COUNT_OF(bindings); i++)
    if (!strcmp(bindings[i].name, name)) return bindings[i].create(engine);
  const EmbeddedFile *file = find_file(name);
  if (!file && built_in_name(name))
    return built_in_call(engine, "internal/missing", "createModule", ARGUMENTS(host_string(engine, name)));
  if (!file) return throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "No such built-in module: node:%s", name);

  static const Member require = METHOD("require", require_built_in, 1);
  const ScriptSource *source = host_of(engine)->source;
  LoadedScript *script = TRY_OK(source->load(engine, file->path, SCRIPT_COMMONJS, source->data));
  Value exports = value_from_cell(object_create_plain(engine));
  TRY_OK(object_set(engine, module, NAME_KEY(engine, exports), exports));
  TRY(value_call(engine, value_from_result(script_closure(engine, script)), exports,
                 ARGUMENTS(exports, value_from_cell(builtin_create(engine, &require, NO_ARGUMENTS)),
                           value_from_cell(module))));
  return object_get(engine, module, NAME_KEY(engine, exports));
}

Value built_in_if_loaded(Engine *engine, const char *name) {
  Object *modules = host_of(engine)->built_in_modules;
  Value module = modules ? object_peek_value(engine, modules, key_from_ascii(engine, name)) : VALUE_UNDEFINED;
  return value_is_object(module) ? object_peek_value(engine, value_as_cell(module), NAME_KEY(engine, exports))
                                 : 0;
}

Value built_in_require(Engine *engine, const char *name) {
  Value exports = built_in_if_loaded(engine, name);
  if (exports) return exports;
  Host *host = host_of(engine);
  host_table(engine, &host->built_in_modules);
  Key key = key_from_ascii(engine, name);
  Object *module = object_create(engine, NULL);
  TRY_OK(object_set(engine, host->built_in_modules, key, value_from_cell(module)));
  exports = evaluate(engine, name, module);
  // After a failure, such as a stack overflow, the next call starts again.
  if (exports == VALUE_EXCEPTION)
    object_delete(engine, host->built_in_modules, key);
  else
    TRY_OK(object_set(engine, module, NAME_KEY(engine, exports), exports));
  return exports;
}

Value built_in_call(Engine *engine, const char *module, const char *function, Arguments arguments) {
  return value_invoke(engine, TRY(built_in_require(engine, module)), key_from_ascii(engine, function),
                      arguments);
}
