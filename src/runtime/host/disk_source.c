// Finding and loading a program's files on disk, by Node's rules.
#include "runtime/builtins/json/json.h"
#include "runtime/host/host.h"
#include "runtime/objects/error.h"
#include "support/file.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_with(const char *text, const char *prefix) {
  return !strncmp(text, prefix, strlen(prefix));
}

static bool ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), suffix_length = strlen(suffix);
  return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}

// Reads a file, and gives its text without any byte-order mark. NULL if it has thrown.
static const char *read_text(Engine *engine, const char *path, Buffer *contents, size_t *size) {
  if (!file_read(path, contents)) {
    throw_system_error(engine, errno, "open", path);
    return NULL;
  }
  size_t mark = starts_with(buffer_string(contents), "\xef\xbb\xbf") ? 3 : 0;
  *size = contents->size - mark;
  return contents->data + mark;
}

static String *read_string(Engine *engine, const char *path, void *data) {
  Buffer contents = {};
  size_t size;
  const char *text = read_text(engine, path, &contents, &size);
  String *string = text ? string_from_utf8(engine, text, size) : NULL;
  buffer_free(&contents);
  return string;
}

static LoadedScript *load(Engine *engine, const char *path, ScriptKind kind, void *data) {
  Buffer contents = {};
  ParseOptions options = {.path = path, .kind = kind};
  options.source = read_text(engine, path, &contents, &options.source_size);
  LoadedScript *script = options.source ? script_compile(engine, options) : NULL;
  buffer_free(&contents);
  return script;
}

// Keeps the suffix on the path if that names a file.
static bool try_file(Buffer *path, const char *suffix) {
  size_t size = path->size;
  buffer_append_string(path, suffix);
  struct stat status;
  if (!stat(buffer_string(path), &status) && !S_ISDIR(status.st_mode)) return true;
  path->size = size;
  return false;
}

static bool try_extensions(Buffer *path) {
  return try_file(path, "") || try_file(path, ".js") || try_file(path, ".json");
}

static bool try_index(Buffer *path) {
  return try_file(path, "/index.js") || try_file(path, "/index.json");
}

// A field of the folder's package.json, or the hole if there is no such file.
static Value package_field(Engine *engine, Buffer *folder, const char *name) {
  size_t size = folder->size;
  if (!try_file(folder, "/package.json")) return VALUE_HOLE;
  Value package = json_parse(engine, TRY_OK(read_string(engine, buffer_string(folder), NULL)), NULL);
  if (package == VALUE_EXCEPTION && exception_catch(engine) != VALUE_EXCEPTION) {
    throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "Invalid package config %s", buffer_string(folder));
    return exception_add_code(engine, "ERR_INVALID_PACKAGE_CONFIG");
  }
  folder->size = size;
  return value_is_object(TRY(package)) ? value_get(engine, package, key_from_ascii(engine, name))
                                       : VALUE_UNDEFINED;
}

// This and the other searches give a boolean, and leave what they found in `path`.
static Value try_file_or_folder(Engine *engine, Buffer *path) {
  if (try_extensions(path)) return VALUE_TRUE;
  Value entry = TRY(package_field(engine, path, "main"));
  if (value_is_string(entry)) {
    size_t size = path->size;
    buffer_format(path, "/%s", TRY_OK(host_c_string(engine, value_as_cell(entry))));
    if (try_extensions(path) || try_index(path)) return VALUE_TRUE;
    path->size = size;
  }
  return value_from_boolean(try_index(path));
}

// The root is the empty path. False if this was the root.
static bool go_to_parent(Buffer *path) {
  const char *slash = strrchr(buffer_string(path), '/');
  if (slash) path->size = (size_t)(slash - path->data);
  return slash;
}

static Value find_package(Engine *engine, Buffer *path, const char *specifier) {
  do {
    size_t size = path->size;
    buffer_format(path, "/node_modules/%s", specifier);
    if (TRY(try_file_or_folder(engine, path)) == VALUE_TRUE) return VALUE_TRUE;
    path->size = size;
  } while (go_to_parent(path));
  return VALUE_FALSE;
}

static void append_url_path(Buffer *path, const char *url) {
  for (; *url && *url != '?' && *url != '#'; url++) {
    bool is_escape =
        *url == '%' && isxdigit((uint8_t)url[1]) && isxdigit((uint8_t)url[2]) && !starts_with(url, "%00");
    buffer_append_byte(path, (uint8_t)(is_escape ? strtol((char[]){url[1], url[2], 0}, NULL, 16) : *url));
    if (is_escape) url += 2;
  }
}

static Value find(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                  Buffer *path) {
  if (kind == REQUEST_IMPORT && starts_with(specifier, "file:///")) specifier += strlen("file://");
  if (*specifier != '/') {
    char folder[PATH_MAX];
    if (referrer && *referrer == '/')
      buffer_append(path, referrer, path_folder_length(referrer));
    else if (getcwd(folder, sizeof(folder)))
      buffer_append_string(path, folder);
    else
      return throw_system_error(engine, errno, "uv_cwd", NULL);
    size_t dots = strspn(specifier, ".");
    bool is_relative = (dots == 1 || dots == 2) && (!specifier[dots] || specifier[dots] == '/');
    if (!is_relative && kind != REQUEST_MAIN) return find_package(engine, path, specifier);
    buffer_append_byte(path, '/');
  }
  if (kind != REQUEST_IMPORT) {
    buffer_append_string(path, specifier);
    return try_file_or_folder(engine, path);
  }
  append_url_path(path, specifier);
  return value_from_boolean(try_file(path, ""));
}

// The `type` in the nearest package.json.
static Value package_type(Engine *engine, const char *path) {
  Buffer folder = {};
  buffer_append_string(&folder, path);
  Value type = VALUE_HOLE;
  while (type == VALUE_HOLE && go_to_parent(&folder) && !ends_with(buffer_string(&folder), "/node_modules"))
    type = package_field(engine, &folder, "type");
  buffer_free(&folder);
  return type;
}

static bool choose_format(Engine *engine, RequestKind kind, ResolvedFile *file) {
  const char *path = buffer_string(&file->path);
  file->format = ends_with(path, ".mjs")    ? FORMAT_MODULE
                 : ends_with(path, ".json") ? FORMAT_JSON
                                            : FORMAT_COMMONJS;
  if (file->format != FORMAT_COMMONJS || ends_with(path, ".cjs")) return true;
  // After --script or --module, what is imported is a module unless a package says otherwise.
  const RunOptions *options = host_of(engine)->program->options;
  bool is_chosen = options->as_script || options->as_module;
  if (is_chosen && kind == REQUEST_MAIN) return true;
  Value type = package_type(engine, path);
  if (value_is_string(type) ? text_equals(string_text(engine, value_as_cell(type)), TEXT("module"))
                            : is_chosen && kind == REQUEST_IMPORT && !strstr(path, "/node_modules/"))
    file->format = FORMAT_MODULE;
  return type != VALUE_EXCEPTION;
}

static bool resolve(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                    ResolvedFile *file, void *data) {
  Value found = find(engine, specifier, referrer, kind, &file->path);
  if (found == VALUE_FALSE) {
    throw_error(engine, INTRINSIC_ERROR_PROTOTYPE,
                !referrer                ? "Cannot find module '%s'"
                : kind == REQUEST_IMPORT ? "Cannot find module '%s' imported from %s"
                                         : "Cannot find module '%s'\nRequire stack:\n- %s",
                specifier, referrer);
    exception_add_code(engine, kind == REQUEST_IMPORT ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND");
  }
  if (found != VALUE_TRUE) return false;
  // A pipe, such as /dev/stdin, has no real path.
  char real[PATH_MAX];
  if (realpath(buffer_string(&file->path), real)) {
    file->path.size = 0;
    buffer_append_string(&file->path, real);
  }
  return choose_format(engine, kind, file);
}

const ScriptSource disk_source = {resolve, load, read_string};
