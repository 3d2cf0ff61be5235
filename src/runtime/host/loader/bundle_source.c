// Serving a written bundle's files, as if they lay on the disk under the top folder.
#include "bytecode/image.h"
#include "runtime/host/loader/bundle_format.h"
#include "runtime/host/loader/loader.h"
#include "support/map.h"

#include <limits.h>
#include <unistd.h>

typedef struct OpenBundle {
  ScriptSource source;
  const char *blob;
  const BundleHeader *header;
  const BundleFile *files;
  const char *top;
} OpenBundle;

// An engine's scripts from the bundle.
typedef struct BundleScripts {
  Record record;
  Map scripts; // By number.
  Map numbers; // By script, plus one.
  Arena paths;
} BundleScripts;

static const BundleFile *listed_file(const OpenBundle *bundle, uint32_t list, uint32_t index) {
  return &bundle->files[((const uint32_t *)(bundle->blob + list))[index]];
}

static char *append_path(Buffer *path, const OpenBundle *bundle, const BundleFile *file) {
  const char *name = bundle->blob + file->name;
  size_t size;
  bool is_built_in = built_in_source(name, &size);
  buffer_append_string(path, is_built_in ? name : bundle->top);
  if (!is_built_in) path_append(path, name);
  return buffer_string(path);
}

static const char *path_of(Engine *engine, const OpenBundle *bundle, const BundleFile *file) {
  Buffer path = {};
  append_path(&path, bundle, file);
  return host_take_string(engine, &path);
}

// The first file whose name is not before this one, or NULL.
static const BundleFile *file_from(const OpenBundle *bundle, const char *name) {
  uint32_t low = 0, high = bundle->header->file_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (strcmp(bundle->blob + bundle->files[middle].name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low < bundle->header->file_count ? &bundle->files[low] : NULL;
}

static const BundleFile *find_file(const OpenBundle *bundle, const char *path) {
  const char *name = *path == '/' ? path_within(bundle->top, path) : path;
  const BundleFile *file = name ? file_from(bundle, name) : NULL;
  return file && !strcmp(bundle->blob + file->name, name) && (file->bytes || file->script != BUNDLE_NO_SCRIPT)
             ? file
             : NULL;
}

static FileKind probe(const char *path, void *data) {
  const OpenBundle *bundle = data;
  if (find_file(bundle, path)) return FILE_REGULAR;
  const char *name = path_within(bundle->top, path);
  Buffer prefix = {};
  if (name && *name) buffer_format(&prefix, "%s/", name);
  const BundleFile *file = name ? file_from(bundle, buffer_string(&prefix)) : NULL;
  bool is_folder = file && after_prefix(bundle->blob + file->name, prefix.data);
  buffer_free(&prefix);
  return is_folder ? FILE_FOLDER : disk_source.probe(path, NULL);
}

typedef struct LinkKey {
  const OpenBundle *bundle;
  uint32_t from;
  RequestKind kind;
  const char *specifier;
} LinkKey;

static int compare_link(const void *wanted, const void *entry) {
  const LinkKey *key = wanted;
  const BundleLink *link = entry;
  return (int)(key->from - link->from)
             ?: (int)(key->kind - link->kind) ?: strcmp(key->specifier, key->bundle->blob + link->specifier);
}

static const char *resolve(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                           void *data) {
  const OpenBundle *bundle = data;
  if (kind == REQUEST_MAIN && find_file(bundle, specifier)) return specifier;
  const BundleFile *from = referrer ? find_file(bundle, referrer) : NULL;
  const BundleLink *link =
      from ? bsearch(&(LinkKey){bundle, (uint32_t)(from - bundle->files), kind, specifier},
                     bundle->blob + bundle->header->links, bundle->header->link_count, sizeof(BundleLink),
                     compare_link)
           : NULL;
  return link ? path_of(engine, bundle, &bundle->files[link->to])
              : resolve_specifier(engine, specifier, referrer, kind, NULL);
}

static FileFormat format(Engine *engine, const char *path, RequestKind kind, void *data) {
  const BundleFile *file = find_file(data, path);
  return file && file->format ? (FileFormat)file->format : resolve_format(engine, path, kind, NULL);
}

static LoadedScript *load(Engine *engine, const char *path, ScriptKind kind, void *data) {
  const BundleFile *file = find_file(data, path);
  LoadedScript *script =
      file && file->script != BUNDLE_NO_SCRIPT ? bundle_script(engine, file->script) : NULL;
  // A second instance of a module needs a script of its own.
  return script && script->script->kind == kind && !script->module
             ? script
             : disk_source.load(engine, path, kind, NULL);
}

static const char *embedded(Engine *engine, const char *path, size_t *size, void *data) {
  const OpenBundle *bundle = data;
  const BundleFile *file = find_file(bundle, path);
  if (!file) return NULL;
  const Script *script = file->bytes ? NULL : bundle_script(engine, file->script)->script;
  *size = script ? script->source_size : file->size;
  return script ? script->source ?: "" : bundle->blob + file->bytes;
}

static void free_scripts(Engine *engine, Cell *cell) {
  BundleScripts *opened = (BundleScripts *)cell;
  map_free(&opened->scripts);
  map_free(&opened->numbers);
  arena_free(&opened->paths);
}

static BundleScripts *scripts_of(Engine *engine) {
  static const RecordType type = {"bundle scripts", .finalize = free_scripts};
  Host *host = host_of(engine);
  if (!host->bundle_scripts) host->bundle_scripts = record_create(engine, &type, sizeof(BundleScripts));
  return (BundleScripts *)host->bundle_scripts;
}

LoadedScript *bundle_script(Engine *engine, uint32_t number) {
  BundleScripts *opened = scripts_of(engine);
  LoadedScript *loaded = (LoadedScript *)map_get(&opened->scripts, number);
  if (loaded) return loaded;
  const OpenBundle *bundle = host_of(engine)->source->data;
  Script *script = image_open_script(bundle->blob + bundle->header->image, number);
  script->path =
      arena_format(&opened->paths, "%s",
                   path_of(engine, bundle, listed_file(bundle, bundle->header->script_files, number)));
  loaded = script_load(engine, script);
  heap_pin(engine, loaded);
  map_put(&opened->scripts, number, (uintptr_t)loaded);
  map_put(&opened->numbers, (uintptr_t)loaded, (uint64_t)number + 1);
  return loaded;
}

uint32_t bundle_script_number(Engine *engine, const LoadedScript *script) {
  const Host *host = host_of(engine);
  if (!host || !host->bundle_scripts) return BUNDLE_NO_SCRIPT;
  return (uint32_t)(map_get(&scripts_of(engine)->numbers, (uintptr_t)script) - 1);
}

// A way of only `..` leads somewhere from anywhere, so then the main file itself must be there.
static bool leads_to_program(const OpenBundle *bundle, const char *folder, const char *way) {
  const BundleHeader *header = bundle->header;
  const char *main_name =
      bundle->blob + listed_file(bundle, header->entry_files, header->entry_count - 1)->name;
  Buffer path = {};
  buffer_format(&path, "%s/%s/%s", folder, way, ends_with(way, "../") ? main_name : "");
  bool exists = !access(buffer_string(&path), F_OK);
  buffer_free(&path);
  return exists;
}

static const char *find_top(const OpenBundle *bundle) {
  char real[PATH_MAX];
  const char *chosen = getenv("GLOWPLUG_ROOT"), *way = bundle->blob + bundle->header->way_to_top;
  if (chosen && *chosen && realpath(chosen, real)) return memory_copy_string(real);
  Buffer top = {};
  path_append(&top, host_executable_path(real));
  path_append(&top, "..");
  if (*way && leads_to_program(bundle, buffer_string(&top), way)) path_append(&top, way);
  return buffer_string(&top);
}

const ScriptSource *bundle_open(const void *blob, size_t size, const char *top, RunOptions *options) {
  const BundleHeader *header = blob;
  const char *bytes = blob;
  if (size < sizeof(BundleHeader) || header->magic != BUNDLE_MAGIC || !header->entry_count ||
      (size_t)header->image + header->image_size > size ||
      !image_script_count(bytes + header->image, header->image_size))
    return NULL;
  OpenBundle *bundle = memory_allocate(sizeof(OpenBundle));
  *bundle = (OpenBundle){{resolve, format, probe, load, embedded, bundle},
                         bytes,
                         header,
                         (const BundleFile *)(bytes + header->files)};
  bundle->top = top ? memory_copy_string(top) : find_top(bundle);
  options->as_script = header->as_script;
  options->as_module = header->as_module;
  options->includes = (StringList){};
  for (uint32_t i = 0; i < header->entry_count; i++)
    VECTOR_PUSH(&options->includes,
                append_path(&(Buffer){}, bundle, listed_file(bundle, header->entry_files, i)));
  assert(options->includes.items);
  options->file = VECTOR_POP(&options->includes);
  return &bundle->source;
}

void bundle_close(const ScriptSource *source, RunOptions *options) {
  OpenBundle *bundle = source->data;
  VECTOR_FOR_EACH (path, &options->includes) free((void *)*path);
  VECTOR_FREE(&options->includes);
  free((void *)options->file);
  free((void *)bundle->top);
  free(bundle);
}
