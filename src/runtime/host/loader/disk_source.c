// Reading a program's files.
#include "runtime/builtins/json/json.h"
#include "runtime/host/loader/loader.h"
#include "support/file.h"

#include <errno.h>
#include <sys/stat.h>

// The text without any byte-order mark, which may lie in `contents`. NULL if it has thrown.
static const char *read_text(Engine *engine, const char *path, Buffer *contents, size_t *size) {
  const char *text = built_in_source(path, size) ?: host_embedded_file(engine, path, size);
  if (!text) {
    bool is_denied = host_of(engine)->denied & ACCESS_FILES;
    if (is_denied || !file_read(path, contents)) {
      throw_system_error(engine, is_denied ? EACCES : errno, "open", path);
      return NULL;
    }
    text = buffer_string(contents);
    *size = contents->size;
  }
  size_t mark = *size >= 3 && after_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
  *size -= mark;
  return text + mark;
}

String *source_read_text(Engine *engine, const char *path) {
  Buffer contents = {};
  size_t size;
  const char *text = read_text(engine, path, &contents, &size);
  String *string = text ? string_from_utf8(engine, text, size) : NULL;
  buffer_free(&contents);
  return string;
}

static String *message_of(Engine *engine, Value error) {
  return value_as_cell(object_peek_value(engine, value_as_cell(error), NAME_KEY(engine, message)));
}

Value source_read_json(Engine *engine, const char *path) {
  Value value = json_parse(engine, TRY_OK(source_read_text(engine, path)), NULL);
  if (value != VALUE_EXCEPTION) return value;
  return throw_syntax_error(engine, "%s: %S", path, message_of(engine, TRY(exception_catch(engine))));
}

static bool blames_module_syntax(Engine *engine, Value error) {
  const char *message = host_c_string(engine, message_of(engine, error));
  return message && (strstr(message, "import") || strstr(message, "'export'"));
}

LoadedScript *source_load(Engine *engine, const char *path, FileFormat format) {
  const ScriptSource *source = host_of(engine)->source;
  LoadedScript *script =
      source->load(engine, path, format == FORMAT_MODULE ? SCRIPT_MODULE : SCRIPT_COMMONJS, source->data);
  if (script || format != FORMAT_EITHER || engine->terminating ||
      !error_source_excerpt(engine, engine->exception))
    return script;
  Value error = exception_catch(engine);
  // A pipe cannot be read again.
  struct stat status;
  if (stat(path, &status) || S_ISREG(status.st_mode)) {
    script = source->load(engine, path, SCRIPT_MODULE, source->data);
    if (script || engine->terminating || blames_module_syntax(engine, error)) return script;
  }
  throw_value(engine, error);
  return NULL;
}

static LoadedScript *load(Engine *engine, const char *path, ScriptKind kind, void *data) {
  Buffer contents = {};
  ParseOptions options = {.path = path, .kind = kind};
  options.source = read_text(engine, path, &contents, &options.source_size);
  LoadedScript *script = options.source ? script_compile(engine, options) : NULL;
  buffer_free(&contents);
  return script;
}

static FileKind probe(const char *path, void *data) {
  struct stat status;
  return stat(path, &status) ? FILE_ABSENT : S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_REGULAR;
}

const ScriptSource disk_source = {resolve_specifier, resolve_format, probe, load};
