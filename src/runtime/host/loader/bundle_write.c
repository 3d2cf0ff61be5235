// Gathering a program's files, by the loader's own rules in an engine that runs nothing.
#include "bytecode/image.h"
#include "runtime/host/loader/bundle_format.h"
#include "runtime/host/loader/loader.h"
#include "runtime/host/loader/scan.h"
#include "support/file.h"
#include "support/map.h"

#include <limits.h>

typedef struct File {
  const char *path;
  const char *name; // In the blob.
  uint32_t script;
  uint32_t index; // In the blob.
  FileFormat format;
} File;

typedef struct Link {
  const File *from;
  const File *to;
  ScannedRequest request;
} Link;

typedef struct Gathering {
  Bundle bundle;
  RunOptions options;
  HostProgram program;
  Engine *engine;
  Arena arena;
  Map files_by_path;
  VECTOR(File *) files;
  VECTOR(File *) script_files;
  VECTOR(File *) entries;
  VECTOR(Script *) scripts;
  VECTOR(Link) links;
  const char *top; // The deepest folder that holds every file.
  bool uses_location;
} Gathering;

static File *file_at(Gathering *gathering, const char *path) {
  uint64_t key = hash_bytes(path, strlen(path), 0);
  File *file = (File *)map_get(&gathering->files_by_path, key);
  if (file) return file;
  file = ARENA_NEW(&gathering->arena, File);
  *file = (File){arena_format(&gathering->arena, "%s", path), .script = BUNDLE_NO_SCRIPT};
  map_put(&gathering->files_by_path, key, (uintptr_t)file);
  VECTOR_PUSH_IN(&gathering->arena, &gathering->files, file);
  return file;
}

static bool add_script(Gathering *gathering, File *file, LoadedScript *script) {
  if (!script) return false;
  heap_pin(gathering->engine, script);
  file->script = gathering->scripts.count;
  file->format = script->script->kind == SCRIPT_MODULE ? FORMAT_MODULE : FORMAT_COMMONJS;
  VECTOR_PUSH_IN(&gathering->arena, &gathering->scripts, script->script);
  VECTOR_PUSH_IN(&gathering->arena, &gathering->script_files, file);
  return true;
}

// False if it has thrown. The file is then carried as bytes, and fails when it is loaded.
static bool parse(Gathering *gathering, File *file, RequestKind kind) {
  if (file->format) return true;
  Engine *engine = gathering->engine;
  file->format = *file->path == '/' ? source_format(engine, file->path, kind) : FORMAT_COMMONJS;
  return file->format == FORMAT_JSON ||
         (file->format && add_script(gathering, file, source_load(engine, file->path, file->format)));
}

static bool add_entry(Gathering *gathering, const char *name, bool is_classic) {
  Engine *engine = gathering->engine;
  const char *path = source_resolve(engine, name, NULL, REQUEST_MAIN);
  if (!path) return false;
  File *file = file_at(gathering, path);
  VECTOR_PUSH_IN(&gathering->arena, &gathering->entries, file);
  if (file->format) return true;
  if (!is_classic && !gathering->options.as_module) return parse(gathering, file, REQUEST_MAIN);
  return add_script(gathering, file,
                    disk_source.load(engine, path, is_classic ? SCRIPT_CLASSIC : SCRIPT_MODULE, NULL));
}

static void follow_requests(Gathering *gathering, const File *from) {
  Engine *engine = gathering->engine;
  RequestScan scan = scan_requests(&gathering->arena, gathering->scripts.items[from->script]);
  gathering->uses_location |= scan.uses_location;
  VECTOR_FOR_EACH (request, &scan.requests) {
    const char *path = source_resolve(engine, request->specifier, from->path, request->kind);
    if (!path || ends_with(path, ".node")) {
      gathering->uses_location = true;
    } else if (*path == '/') {
      File *file = file_at(gathering, path);
      VECTOR_PUSH_IN(&gathering->arena, &gathering->links, (Link){from, file, *request});
      if (!request->is_only_resolved) parse(gathering, file, request->kind);
    }
    exception_catch(engine);
  }
}

static void add_extra(Gathering *gathering, const char *name) {
  Engine *engine = gathering->engine;
  size_t size;
  char real[PATH_MAX];
  const char *path =
      built_in_source(name, &size) ? name : realpath(path_join(engine, gathering->bundle.root, name), real);
  if (path && (path == name || source_probe(engine, path) == FILE_REGULAR))
    parse(gathering, file_at(gathering, path), REQUEST_IMPORT);
  exception_catch(engine);
}

// The package.json files that resolving has read serve specifiers that are computed at run time.
static void add_packages(Gathering *gathering) {
  Engine *engine = gathering->engine;
  const char *top = gathering->bundle.root;
  VECTOR_FOR_EACH (file, &gathering->files)
    while (*(*file)->path == '/' && !path_within(top, (*file)->path)) top = path_parent(engine, top);
  gathering->top = arena_format(&gathering->arena, "%s", top);
  Object *packages = host_table(engine, &host_of(engine)->packages);
  ValueList keys = {};
  object_own_keys(engine, packages, KEYS_STRINGS, &keys);
  for (uint32_t i = 0; i < keys.count && gathering->uses_location; i++) {
    const char *path = host_c_string(engine, value_as_cell(keys.items[i]));
    if (path_within(top, path) && object_peek_value(engine, packages, (Key){keys.items[i]}) != VALUE_NULL)
      file_at(gathering, path)->format = FORMAT_JSON;
  }
}

Bundle *bundle_collect(const RunOptions *options, StringList extra_files, Buffer *error) {
  if (!options->file) {
    buffer_append_string(error, "This needs a file, not code from the command line\n");
    return NULL;
  }
  Gathering *gathering = memory_allocate(sizeof(Gathering));
  gathering->options = *options;
  gathering->program.options = &gathering->options;
  Engine *engine = gathering->engine = host_create_engine(&gathering->program);
  for (uint32_t i = 0; i <= options->includes.count; i++) {
    bool is_main = i == options->includes.count;
    if (add_entry(gathering, is_main ? options->file : options->includes.items[i],
                  !is_main || options->as_script))
      continue;
    exception_describe(engine, error, engine->exception);
    bundle_free(&gathering->bundle);
    return NULL;
  }
  Bundle *bundle = &gathering->bundle;
  bundle->main_path = VECTOR_LAST(&gathering->entries)->path;
  bundle->root = arena_format(&gathering->arena, "%s", path_folder(engine, bundle->main_path));
  for (uint32_t followed = 0, extra = 0; followed < gathering->scripts.count || extra < extra_files.count;) {
    if (followed == gathering->scripts.count)
      add_extra(gathering, extra_files.items[extra++]);
    else if (*gathering->script_files.items[followed++]->path == '/')
      follow_requests(gathering, gathering->script_files.items[followed - 1]);
  }
  add_packages(gathering);
  bundle->scripts = gathering->scripts.items;
  bundle->script_count = gathering->scripts.count;
  return bundle;
}

void bundle_free(Bundle *bundle) {
  if (!bundle) return;
  Gathering *gathering = (Gathering *)bundle;
  engine_destroy(gathering->engine);
  map_free(&gathering->files_by_path);
  arena_free(&gathering->arena);
  free(gathering);
}

// Writing.

static uint32_t put(Buffer *blob, const void *data, size_t size, size_t alignment) {
  while (blob->size % alignment) buffer_append_byte(blob, 0);
  uint32_t offset = (uint32_t)blob->size;
  if (size) buffer_append(blob, data, size);
  return offset;
}

static uint32_t put_string(Buffer *blob, const char *string) {
  return put(blob, string, strlen(string) + 1, 1);
}

static int compare_files(const void *left, const void *right) {
  return strcmp((*(File *const *)left)->name, (*(File *const *)right)->name);
}

static int compare_links(const void *left_link, const void *right_link) {
  const Link *left = left_link, *right = right_link;
  return (int)(left->from->index - right->from->index)
             ?: left->request.kind - right->request.kind ?: strcmp(left->request.specifier, right->request.specifier);
}

static bool put_image(Gathering *gathering, Buffer *blob, BundleHeader *header) {
  Script **scripts = gathering->scripts.items;
  for (uint32_t i = 0; i < gathering->scripts.count; i++)
    scripts[i]->path = gathering->script_files.items[i]->name;
  Buffer image = {};
  bool is_written = image_write(&image, scripts, gathering->scripts.count);
  for (uint32_t i = 0; i < gathering->scripts.count; i++)
    scripts[i]->path = gathering->script_files.items[i]->path;
  header->image = put(blob, image.data, image.size, IMAGE_ALIGNMENT);
  header->image_size = (uint32_t)image.size;
  buffer_free(&image);
  return is_written;
}

static uint32_t put_files(Gathering *gathering, Buffer *blob) {
  BundleFile *records = ARENA_ARRAY(&gathering->arena, BundleFile, gathering->files.count);
  VECTOR_FOR_EACH (item, &gathering->files) {
    const File *file = *item;
    BundleFile *record = &records[file->index];
    *record = (BundleFile){put_string(blob, file->name), file->script, .format = file->format};
    uint32_t start = (uint32_t)blob->size;
    if (file->script != BUNDLE_NO_SCRIPT || !file_read(file->path, blob)) continue;
    record->bytes = start;
    record->size = (uint32_t)blob->size - start;
  }
  return put(blob, records, gathering->files.count * sizeof(BundleFile), sizeof(uint32_t));
}

static uint32_t put_links(Gathering *gathering, Buffer *blob) {
  uint32_t count = gathering->links.count;
  if (count) qsort(gathering->links.items, count, sizeof(Link), compare_links);
  BundleLink *records = ARENA_ARRAY(&gathering->arena, BundleLink, count);
  for (uint32_t i = 0; i < count; i++) {
    const Link *link = &gathering->links.items[i];
    records[i] = (BundleLink){link->from->index, link->request.kind,
                              put_string(blob, link->request.specifier), link->to->index};
  }
  return put(blob, records, count * sizeof(BundleLink), sizeof(uint32_t));
}

static uint32_t put_indexes(Buffer *blob, File *const *files, uint32_t count) {
  uint32_t offset = put(blob, NULL, 0, sizeof(uint32_t));
  for (uint32_t i = 0; i < count; i++) buffer_append(blob, &files[i]->index, sizeof(uint32_t));
  return offset;
}

static const char *way_to_top(Gathering *gathering, const char *executable_path) {
  Engine *engine = gathering->engine;
  char real[PATH_MAX];
  const char *folder = realpath(path_folder(engine, executable_path), real);
  if (!folder || !gathering->uses_location) return "";
  Buffer way = {};
  for (; !path_within(folder, gathering->top); folder = path_parent(engine, folder))
    buffer_append_string(&way, "../");
  buffer_append_string(&way, path_within(folder, gathering->top));
  return host_take_string(engine, &way);
}

bool bundle_write(Bundle *bundle, const char *executable_path, Buffer *blob) {
  Gathering *gathering = (Gathering *)bundle;
  VECTOR_FOR_EACH (file, &gathering->files)
    (*file)->name = path_within(gathering->top, (*file)->path) ?: (*file)->path;
  qsort((void *)gathering->files.items, gathering->files.count, sizeof(File *), compare_files);
  for (uint32_t i = 0; i < gathering->files.count; i++) gathering->files.items[i]->index = i;

  BundleHeader header = {BUNDLE_MAGIC,
                         .file_count = gathering->files.count,
                         .link_count = gathering->links.count,
                         .entry_count = gathering->entries.count,
                         .as_script = gathering->options.as_script,
                         .as_module = gathering->options.as_module};
  put(blob, &header, sizeof(header), 1);
  header.way_to_top = put_string(blob, way_to_top(gathering, executable_path));
  header.script_files = put_indexes(blob, gathering->script_files.items, gathering->script_files.count);
  header.entry_files = put_indexes(blob, gathering->entries.items, gathering->entries.count);
  header.links = put_links(gathering, blob);
  header.files = put_files(gathering, blob);
  if (!put_image(gathering, blob, &header)) return false;
  memcpy(blob->data, &header, sizeof(header));
  return blob->size <= UINT32_MAX;
}
