#include "feedback/storage/names.h"

#include <ctype.h>
#include <utf8proc.h>

enum { MAX_NAME_LENGTH = 80 };

static const char *const cell_kinds[] = {
    "none",
#define CELL(KIND, name) #KIND,
#include "runtime/heap/cell_kinds.def"
#undef CELL
};

static const char *const exit_reasons[] = {
#define EXIT_REASON(NAME, description) #NAME,
#include "runtime/native/exit_reasons.def"
#undef EXIT_REASON
};

static const char *const results[RESULT_COUNT] = {"none", "absent", "data", "accessor", "element"};
static const char *const origin_kinds[ORIGIN_KIND_COUNT] = {"intrinsic", "known_symbol", "prototype",
                                                            "object",    "symbol",       "private_name"};
static const char *const attributes[] = {"writable", "enumerable", "configurable", "accessor"};
static const char *const site_flags[] = {"not_int32", "out_of_bounds", "hole",
                                         "append",    "not_index",     "runs_code"};
static_assert(COUNT_OF(site_flags) == SITE_FLAG_COUNT);

const Vocabulary cell_kind_words = {"kind", cell_kinds, COUNT_OF(cell_kinds)};
const Vocabulary result_words = {"result", results, COUNT_OF(results)};
const Vocabulary origin_kind_words = {"kind of origin", origin_kinds, COUNT_OF(origin_kinds)};
const Vocabulary exit_reason_words = {"reason", exit_reasons, COUNT_OF(exit_reasons)};
const Vocabulary type_words = {"type", type_names, TYPE_BIT_COUNT};
const Vocabulary attribute_words = {"attribute", attributes, COUNT_OF(attributes)};
const Vocabulary site_flag_words = {"flag", site_flags, COUNT_OF(site_flags)};

void vocabulary_append(Buffer *buffer, const Vocabulary *vocabulary, uint32_t index) {
  for (const char *next = vocabulary->words[index]; *next; next++)
    buffer_append_byte(buffer, (uint8_t)tolower(*next));
}

static bool is_among(const char *word, const char *const *words) {
  while (*words && strcmp(*words, word) != 0) words++;
  return *words;
}

bool label_is_known(OriginKind kind, const char *label) {
  static const char *const intrinsics[] = {
#define INTRINSIC(CONSTANT, name, label) label,
#define GLOBAL INTRINSIC
#include "runtime/objects/intrinsics.def"
#undef GLOBAL
#undef INTRINSIC
      NULL};
  static const char *const symbols[] = {
#define SYMBOL(name) #name,
#define NAME(name)
#include "runtime/objects/known_keys.def"
#undef NAME
#undef SYMBOL
      NULL};
  return is_among(label, kind == ORIGIN_INTRINSIC ? intrinsics : symbols);
}

bool name_is_built_in(const char *name) {
  static const char *const names[] = {
#define SYMBOL(name)
#define NAME(name) #name,
#include "runtime/objects/known_keys.def"
#undef NAME
#undef SYMBOL
      NULL};
  return is_among(name, names) || label_is_known(ORIGIN_INTRINSIC, name);
}

size_t printable_length(const char *text, size_t size) {
  size_t index = 0;
  while (index < size) {
    int32_t code_point;
    ptrdiff_t length =
        utf8proc_iterate((const uint8_t *)text + index, (ptrdiff_t)(size - index), &code_point);
    if (length <= 0 || code_point < ' ') break;
    index += (size_t)length;
  }
  return index;
}

void replace_unprintable(char *text, size_t size) {
  for (size_t index = 0; index < size && (index += printable_length(text + index, size - index)) < size;)
    text[index] = '?';
}

// The length of the whole folders that both absolute paths start with, without the slash after them.
static size_t common_folder_length(const char *folder, const char *path) {
  size_t length = 0;
  for (size_t index = 0;; index++) {
    if (path[index] == '/' && (folder[index] == '/' || !folder[index])) length = index;
    if (!folder[index] || folder[index] != path[index]) return length;
  }
}

const char *stored_file_name(Arena *arena, const Script *script, const char *root) {
  const char *path = script->path;
  Buffer name = {};
  if (*path == '/') {
    size_t common = common_folder_length(root, path);
    for (const char *rest = root + common; *rest; rest++)
      if (rest[0] == '/' && rest[1]) buffer_append_string(&name, "../");
    path += common + 1;
  }
  buffer_append_string(&name, path);
  replace_unprintable(name.data, name.size);
  const char *result = arena_format(arena, "%s", buffer_string(&name));
  buffer_free(&name);
  return result;
}

static void describe_path_name(Buffer *name, BytecodeFunction function) {
  function.name.length = MIN(function.name.length, (uint32_t)MAX_NAME_LENGTH);
  function.inferred_name.length = MIN(function.inferred_name.length, (uint32_t)MAX_NAME_LENGTH);
  function_describe(name, &function);
  replace_unprintable(name->data, name->size);
  // What would read as a separator or an ordinal.
  for (char *next = buffer_string(name); *next; next++)
    if (*next == '/' || (*next == '#' && next[1] >= '0' && next[1] <= '9')) *next = '?';
}

const char **stored_function_paths(Arena *arena, Script *script) {
  const char **paths = ARENA_ARRAY(arena, const char *, script->function_count);
  Map siblings = {};
  Buffer name = {};
  for (uint32_t index = 0; index < script->function_count; index++) {
    const BytecodeFunction *function = script_function(script, index);
    name.size = 0;
    describe_path_name(&name, *function);
    uint32_t parent = index ? function->parent : 0;
    assert(!index || parent < index);
    uint64_t key = hash_bytes(name.data, name.size, parent);
    uint64_t ordinal = map_get(&siblings, key) + 1;
    map_put(&siblings, key, ordinal);
    if (ordinal > 1) buffer_format(&name, "#%u", (uint32_t)ordinal);
    paths[index] =
        arena_format(arena, "%s%s%s", parent ? paths[parent] : "", parent ? "/" : "", buffer_string(&name));
  }
  buffer_free(&name);
  map_free(&siblings);
  return paths;
}

const char *stored_path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

int stored_compare_functions(const ProfileFunction *left, const ProfileFunction *right) {
  int order = strcmp(left->file, right->file) ?: strverscmp(left->path, right->path);
  return order ?: COMPARE_NUMBERS(left->hash, right->hash);
}

static int compare_functions(const void *left, const void *right) {
  return stored_compare_functions(*(ProfileFunction *const *)left, *(ProfileFunction *const *)right);
}

void stored_sort_functions(Profile *profile) {
  VECTOR_SORT(&profile->functions, compare_functions);
}

ProfileFiles profile_files(Profile *profile) {
  ProfileFiles files = {};
  stored_sort_functions(profile);
  VECTOR_FOR_EACH (function, &profile->functions)
    if (!files.count || strcmp(VECTOR_LAST(&files), (*function)->file) != 0)
      VECTOR_PUSH_IN(&profile->arena, &files, (*function)->file);
  return files;
}
