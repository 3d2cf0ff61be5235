// A profile gets committed, so it must hold nothing of the data that the program read. Property names are
// the only way that data could get in, and each is kept only if the program's source spells it out.
#include "feedback/storage/export.h"

#include "bytecode/hash.h"
#include "feedback/storage/transfer.h"

#include <ctype.h>

typedef struct NamedScript {
  const char *file;
  const char **paths;
} NamedScript;

typedef struct Export {
  Arena arena;
  const char *root;
  Map scripts; // To each one's NamedScript.
  VECTOR(const Script *) sources;
  Map words; // The hashes of those in the sources.
} Export;

static bool is_word_byte(char byte) {
  return (byte & 0x80) || isalnum((uint8_t)byte) || byte == '_' || byte == '$';
}

// Moves `*cursor` past the next word, and gives its hash. False if there is none.
static bool next_word(const char **cursor, const char *end, uint64_t *hash) {
  const char *start = *cursor;
  while (start < end && !is_word_byte(*start)) start++;
  for (*cursor = start; *cursor < end && is_word_byte(**cursor);) ++*cursor;
  *hash = hash_bytes(start, (size_t)(*cursor - start), 0);
  return start < end;
}

static NamedScript *add_script(Export *export, const Script *script) {
  NamedScript *named = (NamedScript *)(uintptr_t)map_get(&export->scripts, (uintptr_t)script);
  if (named || script->kind == SCRIPT_EVAL) return named;
  named = ARENA_NEW(&export->arena, NamedScript);
  named->file = stored_file_name(&export->arena, script, export->root);
  map_put(&export->scripts, (uintptr_t)script, (uintptr_t)named);
  VECTOR_PUSH_IN(&export->arena, &export->sources, script);
  uint64_t hash;
  for (const char *cursor = script->source; next_word(&cursor, script->source + script->source_size, &hash);)
    map_put(&export->words, hash, true);
  return named;
}

static bool is_quoted_in_source(const Export *export, const Buffer *name) {
  Buffer quoted = {};
  bool found = false;
  for (const char *quote = "\"'`"; *quote && !found; quote++) {
    quoted.size = 0;
    buffer_format(&quoted, "%c%s%c", *quote, name->data, *quote);
    VECTOR_FOR_EACH (script, &export->sources)
      found = found || memmem((*script)->source, (*script)->source_size, quoted.data, quoted.size);
  }
  buffer_free(&quoted);
  return found;
}

static bool is_in_source(const Export *export, const Buffer *name) {
  uint64_t hash;
  for (const char *cursor = name->data; next_word(&cursor, name->data + name->size, &hash);)
    if (!map_get(&export->words, hash)) return false;
  return map_get(&export->words, hash_bytes(name->data, name->size, 0)) || is_quoted_in_source(export, name);
}

static bool keeps_name(Transfer *transfer, Text text) {
  Buffer name = {};
  buffer_append_text(&name, text);
  bool is_kept = printable_length(buffer_string(&name), name.size) == name.size &&
                 (is_in_source(transfer->data, &name) || name_is_built_in(name.data));
  buffer_free(&name);
  return is_kept;
}

static ProfileFunction *find_live(Transfer *transfer, const ProfileFunction *function) {
  Export *export = transfer->data;
  BytecodeFunction *bytecode = function->bytecode;
  NamedScript *named = add_script(export, bytecode->script);
  if (!named || !script_load_body(bytecode)) return NULL;
  if (!named->paths) named->paths = stored_function_paths(&export->arena, bytecode->script);
  return transfer_find_stored(transfer, &(ProfileFunction){.file = named->file,
                                                           .path = named->paths[bytecode->index],
                                                           .hash = body_hash(bytecode)});
}

void profile_export(Profile *stored, const Profile *profile, const char *root) {
  if (!profile->functions.count || !profile->functions.items[0]->bytecode) {
    profile_merge(stored, profile, 1);
    return;
  }
  Export export = {.root = root};
  VECTOR_FOR_EACH (script, &profile->scripts) add_script(&export, *script);
  VECTOR_FOR_EACH (function, &profile->functions) add_script(&export, (*function)->bytecode->script);
  // A case that is left out halfway leaves descriptions behind, which the second copy does not take.
  Profile named = {.is_from_production = profile->is_from_production};
  Transfer transfer = {&named, find_live, keeps_name, &export};
  VECTOR_FOR_EACH (function, &profile->functions) transfer_feedback(&transfer, *function);
  profile_put_in_order(&named);
  profile_merge(stored, &named, 1);
  transfer_free(&transfer);
  profile_free(&named);
  map_free(&export.scripts);
  map_free(&export.words);
  arena_free(&export.arena);
}
