// What a stored profile calls files, functions and the members of enumerations.
#pragma once

#include "feedback/storage.h"

// The words for an enumeration's members, or for the bits of a set. They are written in lower case.
typedef struct Vocabulary {
  const char *what; // For messages.
  const char *const *words;
  uint32_t count;
} Vocabulary;

extern const Vocabulary cell_kind_words, result_words, origin_kind_words, exit_reason_words;
extern const Vocabulary type_words, attribute_words, site_flag_words;

void vocabulary_append(Buffer *buffer, const Vocabulary *vocabulary, uint32_t index);

// The most that one switch keeps. Every other site keeps SITE_MAX_CASES.
enum { SWITCH_MAX_CASES = 4096 };
enum { FUNCTION_MAX_EXITS = 4096 };

bool label_is_known(OriginKind kind, const char *label);
// Whether the engine itself may give an object a property of this name.
bool name_is_built_in(const char *name);

// How much of the text is valid UTF-8 without control characters, as all text in a profile is.
size_t printable_length(const char *text, size_t size);
void replace_unprintable(char *text, size_t size);
const char *stored_file_name(Arena *arena, const Script *script, const char *root);
// By function index: "outer/inner", where the second of two siblings of one name is "inner#2".
const char **stored_function_paths(Arena *arena, Script *script);
// The last name of a path.
const char *stored_path_name(const char *path);
// By file, path and hash.
int stored_compare_functions(const ProfileFunction *left, const ProfileFunction *right);
void stored_sort_functions(Profile *profile);

static inline bool origin_is_symbol(const Origin *origin) {
  return origin->kind == ORIGIN_KNOWN_SYMBOL || origin->kind >= ORIGIN_SYMBOL;
}

#define COMPARE_NUMBERS(left, right) (((left) > (right)) - ((left) < (right)))
#define VECTOR_SORT(vector, compare)                                                                    \
  ((vector)->count ? qsort((void *)(vector)->items, (vector)->count, sizeof(*(vector)->items), compare) \
                   : (void)0)
