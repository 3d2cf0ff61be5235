// From a specifier to a file. A search gives the empty string when it finds nothing.
#include "runtime/host/loader/loader.h"
#include "runtime/objects/array.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

typedef struct Request {
  Engine *engine;
  const char *folder;
  const char *referrer; // For messages.
  RequestKind kind;
} Request;

static const char *find(const Request *request, const char *specifier);

static const char *try_file(Engine *engine, const char *path, const char *suffix) {
  path = host_format(engine, "%s%s", path, suffix);
  return source_probe(engine, path) == FILE_REGULAR ? path : NULL;
}

static const char *try_extensions(Engine *engine, const char *path) {
  return try_file(engine, path, ".js") ?: try_file(engine, path, ".json") ?: try_file(engine, path, ".node");
}

static const char *try_index(Engine *engine, const char *folder) {
  return try_extensions(engine, path_join(engine, folder, "index"));
}

static const char *find_main(Engine *engine, const char *folder) {
  Package package;
  if (!package_read(engine, folder, &package)) return NULL;
  Value field = package_field(engine, &package, "main");
  const char *found = NULL;
  if (value_is_string(field)) {
    const char *entry = host_c_string(engine, value_as_cell(field));
    if (!entry) return NULL;
    entry = path_join(engine, folder, entry);
    found = try_file(engine, entry, "") ?: try_extensions(engine, entry) ?: try_index(engine, entry);
  }
  return found ?: try_index(engine, folder) ?: "";
}

static const char *find_for_require(Engine *engine, const char *folder, const char *specifier) {
  const char *path = path_join(engine, folder, specifier);
  const char *last = strrchr(specifier, '/') ? strrchr(specifier, '/') + 1 : specifier;
  bool names_folder = strlen(last) <= 2 && !last[strspn(last, ".")];
  FileKind kind = source_probe(engine, path);
  const char *found = names_folder ? NULL : kind == FILE_REGULAR ? path : try_extensions(engine, path);
  return found ?: kind == FILE_FOLDER ? find_main(engine, path) : "";
}

// `url` is a path with escapes, which must name a file exactly.
static const char *find_exact(const Request *request, const char *folder, const char *url) {
  Engine *engine = request->engine;
  url = host_format(engine, "%.*s", (int)strcspn(url, "?#"), url);
  const char *path = path_join(engine, folder, path_unescape(engine, url));
  FileKind kind = ends_with(url, "/") ? FILE_FOLDER : source_probe(engine, path);
  if (kind == FILE_REGULAR) return path;
  if (request->kind != REQUEST_IMPORT)
    throw_coded_error(engine, "MODULE_NOT_FOUND", "Cannot find module '%s'", path);
  else if (kind == FILE_FOLDER)
    throw_coded_error(engine, "ERR_UNSUPPORTED_DIR_IMPORT",
                      "Directory import '%s' is not supported resolving ES modules imported from %s", path,
                      request->referrer);
  else
    throw_coded_error(engine, "ERR_MODULE_NOT_FOUND", "Cannot find module '%s' imported from %s", path,
                      request->referrer);
  return NULL;
}

static const char *find_mapped(const Request *request, const Package *package, const char *key) {
  const char *target = package_map(request->engine, package, key, request->kind);
  if (!target || !engine_check_stack(request->engine)) return NULL;
  if (*target == '/') return find_exact(request, "/", target);
  return find(&(Request){request->engine, package->folder, request->referrer, request->kind}, target);
}

static bool has_exports(Engine *engine, const Package *package) {
  return !value_is_nullish(package_field(engine, package, "exports"));
}

static size_t package_name_length(const char *specifier) {
  size_t length = strcspn(specifier, "/");
  return *specifier == '@' && specifier[length] ? length + 1 + strcspn(specifier + length + 1, "/") : length;
}

static const char *find_in_modules(const Request *request, const char *modules, const char *name,
                                   const char *subpath) {
  Engine *engine = request->engine;
  const char *folder = path_join(engine, modules, name);
  Package package = {};
  bool exists = source_probe(engine, folder) == FILE_FOLDER;
  if (exists && !package_read(engine, folder, &package)) return NULL;
  if (has_exports(engine, &package)) return find_mapped(request, &package, subpath);
  if (request->kind != REQUEST_IMPORT)
    return find_for_require(engine, modules, host_format(engine, "%s%s", name, subpath + 1));
  return !exists ? "" : subpath[1] ? find_exact(request, folder, subpath) : find_main(engine, folder);
}

Array *resolve_search_folders(Engine *engine, const char *folder) {
  Array *folders = array_create(engine, 0);
  for (; folder; folder = path_parent(engine, folder))
    if (!ends_with(folder, "/node_modules") &&
        !array_push(engine, folders, host_string(engine, path_join(engine, folder, "node_modules"))))
      return NULL;
  return folders;
}

static const char *find_package(const Request *request, const char *specifier) {
  Engine *engine = request->engine;
  Package own;
  if (!package_enclosing(engine, request->folder, &own)) return NULL;
  if (*specifier == '#' && !value_is_nullish(package_field(engine, &own, "imports")))
    return find_mapped(request, &own, specifier);
  size_t length = package_name_length(specifier);
  const char *name = host_format(engine, "%.*s", (int)length, specifier);
  const char *subpath = host_format(engine, ".%s", specifier + length);
  if (has_exports(engine, &own) && host_string_is(engine, package_field(engine, &own, "name"), name))
    return find_mapped(request, &own, subpath);

  const Array *folders = resolve_search_folders(engine, request->folder);
  const char *found = folders ? "" : NULL;
  for (uint32_t i = 0; found && !*found && i < folders->length; i++)
    found =
        find_in_modules(request, host_c_string(engine, value_as_cell(folders->elements[i])), name, subpath);
  const char *list = request->kind == REQUEST_REQUIRE ? getenv("NODE_PATH") : NULL;
  for (; list && *list && found && !*found; list += length + strspn(list + length, ":")) {
    length = strcspn(list, ":");
    const char *folder = path_absolute(engine, host_format(engine, "%.*s", (int)length, list));
    found = folder ? find_in_modules(request, folder, name, subpath) : NULL;
  }
  return found;
}

static const char *find(const Request *request, const char *specifier) {
  Engine *engine = request->engine;
  if (request->kind == REQUEST_MAIN) return find_for_require(engine, request->folder, specifier);
  const char *built_in = built_in_name(specifier);
  if (built_in) return host_format(engine, "node:%s", built_in);
  if (after_prefix(specifier, "node:")) {
    throw_coded_error(engine, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", specifier);
    return NULL;
  }
  bool imports = request->kind == REQUEST_IMPORT;
  if (imports)
    specifier = after_prefix(specifier, "file://localhost") ?: after_prefix(specifier, "file:") ?: specifier;
  size_t dots = strspn(specifier, ".");
  if (dots <= 2 && (specifier[dots] == '/' || (dots && !specifier[dots])))
    return imports ? find_exact(request, request->folder, specifier)
                   : find_for_require(engine, request->folder, specifier);
  if (imports && specifier[strcspn(specifier, ":/")] == ':') {
    throw_coded_error(engine, "ERR_UNSUPPORTED_ESM_URL_SCHEME",
                      "Only URLs with a scheme in: file and node are supported. Received '%s'", specifier);
    return NULL;
  }
  return find_package(request, specifier);
}

const char *resolve_specifier(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                              void *data) {
  const char *folder = referrer && *referrer == '/' ? path_folder(engine, referrer)
                       : *specifier == '/'          ? "/"
                                                    : path_absolute(engine, ".");
  const char *path = folder ? find(&(Request){engine, folder, referrer ?: folder, kind}, specifier) : NULL;
  if (!path) return NULL;
  // An embedded file has no real path, and nor has a pipe such as /dev/stdin.
  char real[PATH_MAX];
  if (*path) return *path == '/' && realpath(path, real) ? host_format(engine, "%s", real) : path;
  if (kind == REQUEST_IMPORT)
    throw_coded_error(engine, "ERR_MODULE_NOT_FOUND", "Cannot find package '%s' imported from %s",
                      host_format(engine, "%.*s", (int)package_name_length(specifier), specifier),
                      referrer ?: folder);
  else
    throw_coded_error(engine, "MODULE_NOT_FOUND",
                      referrer ? "Cannot find module '%s'\nRequire stack:\n- %s" : "Cannot find module '%s'",
                      kind == REQUEST_MAIN ? path_join(engine, folder, specifier) : specifier, referrer);
  return NULL;
}

FileFormat resolve_format(Engine *engine, const char *path, RequestKind kind, void *data) {
  if (ends_with(path, ".mjs")) return FORMAT_MODULE;
  if (ends_with(path, ".cjs")) return FORMAT_COMMONJS;
  if (ends_with(path, ".json")) return FORMAT_JSON;
  Package package;
  if (!package_enclosing(engine, path_folder(engine, path), &package)) return FORMAT_FAILED;
  Value type = package_field(engine, &package, "type");
  if (host_string_is(engine, type, "module")) return FORMAT_MODULE;
  if (host_string_is(engine, type, "commonjs")) return FORMAT_COMMONJS;
  // After --script or --module, what is imported is a module unless a package says otherwise.
  const RunOptions *options = host_of(engine)->program->options;
  return (options->as_script || options->as_module) && kind == REQUEST_IMPORT &&
                 !strstr(path, "/node_modules/")
             ? FORMAT_MODULE
             : FORMAT_EITHER;
}
