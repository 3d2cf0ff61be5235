// The table of interned strings, and the cache of numbers as strings. Both are weak.
#include "runtime/objects/convert.h"
#include "runtime/objects/string_layout.h"
#include "support/map.h"
#include "support/number.h"
#include "support/vector.h"

enum { FIRST_CAPACITY = 256, NUMBER_CACHE_SIZE = 1024, LEAST_UNCACHED_INTEGER = 100000 };

typedef struct CachedNumber {
  Value number;
  String *string;
} CachedNumber;

// Linear probing. The hashes lie apart, so that a probe reads a string only when it is all but sure to match.
typedef struct Strings {
  Record record;
  uint32_t *hashes; // 0 marks a free slot.
  String **entries;
  uint32_t mask;
  uint32_t count;
  VECTOR(String *) young;
  CachedNumber *numbers;
} Strings;

static void finalize_strings(Engine *engine, Cell *cell) {
  Strings *table = (Strings *)cell;
  free(table->hashes);
  free((void *)table->entries);
  free(table->numbers);
  VECTOR_FREE(&table->young);
}

static const RecordType strings_type = {"strings", NULL, finalize_strings};

static void insert(Strings *table, uint32_t hash, String *string) {
  uint32_t slot = hash & table->mask;
  while (table->hashes[slot]) slot = (slot + 1) & table->mask;
  table->hashes[slot] = hash;
  table->entries[slot] = string;
  table->count++;
}

static void rebuild(Strings *table, uint32_t capacity) {
  Strings old = *table;
  table->hashes = memory_allocate(capacity * sizeof(uint32_t));
  table->entries = (String **)memory_allocate(capacity * sizeof(String *));
  table->mask = capacity - 1;
  table->count = 0;
  for (uint32_t slot = 0; old.hashes && slot <= old.mask; slot++)
    if (old.hashes[slot]) insert(table, old.hashes[slot], old.entries[slot]);
  free(old.hashes);
  free((void *)old.entries);
}

static uint32_t slot_of(const Strings *table, const String *string) {
  uint32_t slot = string->hash & table->mask;
  while (table->entries[slot] != string) slot = (slot + 1) & table->mask;
  return slot;
}

static void remove_at(Strings *table, uint32_t gap) {
  for (uint32_t slot = (gap + 1) & table->mask; table->hashes[slot]; slot = (slot + 1) & table->mask) {
    if (((slot - table->hashes[slot]) & table->mask) < ((slot - gap) & table->mask)) continue;
    table->hashes[gap] = table->hashes[slot];
    table->entries[gap] = table->entries[slot];
    gap = slot;
  }
  table->hashes[gap] = 0;
  table->entries[gap] = NULL;
  table->count--;
}

static void forget_dead_strings(Engine *engine, bool full, void *data) {
  Strings *table = data;
  if (full) {
    if (table->mask >= FIRST_CAPACITY && table->count < table->mask / 8)
      rebuild(table, (table->mask + 1) / 2);
    for (uint32_t slot = 0; slot <= table->mask; slot++)
      while (table->entries[slot] && !heap_is_marked(table->entries[slot])) remove_at(table, slot);
  } else {
    VECTOR_FOR_EACH (string, &table->young)
      if (!heap_is_marked(*string)) remove_at(table, slot_of(table, *string));
  }
  table->young.count = 0;
  for (size_t slot = 0; table->numbers && slot < NUMBER_CACHE_SIZE; slot++)
    if (table->numbers[slot].string && !heap_is_marked(table->numbers[slot].string))
      table->numbers[slot] = (CachedNumber){};
}

static COLD Strings *create_strings(Engine *engine) {
  Strings *table = engine_part(engine, PART_STRINGS, &strings_type, sizeof(Strings));
  rebuild(table, FIRST_CAPACITY);
  heap_add_client(engine, (HeapClient){NULL, forget_dead_strings, table});
  return table;
}

static Strings *strings_of(Engine *engine) {
  return LIKELY(engine->parts[PART_STRINGS]) ? (Strings *)engine->parts[PART_STRINGS]
                                             : create_strings(engine);
}

static uint32_t hash_text(const Engine *engine, Text text) {
  uint32_t hash = (uint32_t)text_hash(text, engine->hash_seed);
  return hash ? hash : 1;
}

uint32_t string_hash(Engine *engine, String *string) {
  if (!string->hash) string->hash = hash_text(engine, string_text(engine, string));
  return string->hash;
}

static String *find(Engine *engine, Text text, uint32_t hash) {
  const Strings *table = strings_of(engine);
  for (uint32_t slot = hash & table->mask; table->hashes[slot]; slot = (slot + 1) & table->mask)
    if (table->hashes[slot] == hash && text_equals(string_text(engine, table->entries[slot]), text))
      return table->entries[slot];
  return NULL;
}

static String *add(Engine *engine, String *flat, uint32_t hash) {
  Strings *table = strings_of(engine);
  uint32_t index;
  flat->hash = hash;
  flat->cell.flags |=
      STRING_INTERNED | (text_to_array_index(string_text(engine, flat), &index) ? STRING_INDEX : 0);
  if (table->count > table->mask / 2) rebuild(table, (table->mask + 1) * 2);
  insert(table, hash, flat);
  VECTOR_PUSH(&table->young, flat);
  return flat;
}

String *string_intern_text(Engine *engine, Text text) {
  uint32_t hash = hash_text(engine, text);
  String *found = find(engine, text, hash);
  return found ? found : add(engine, string_copy_narrowest(engine, text), hash);
}

String *string_intern(Engine *engine, String *string) {
  if (string->cell.flags & STRING_INTERNED) return string;
  if (string->cell.flags & STRING_FORWARDED) return (String *)string_owner(string);
  uint32_t hash = string_hash(engine, string);
  Text text = string_text(engine, string);
  String *twin = find(engine, text, hash);
  if (!twin) {
    if (string->units == string + 1 && (!text.wide || !text_fits_latin1(text)))
      return add(engine, string, hash);
    twin = add(engine, string_copy_narrowest(engine, text), hash);
  }
  // A string's width never changes, because code may have read it already.
  if (!((twin->cell.flags ^ string->cell.flags) & STRING_WIDE)) {
    string->units = twin->units;
    string->cell.flags |= STRING_SLICE | STRING_FORWARDED;
    heap_barrier(engine, string);
  }
  return twin;
}

String *string_from_number(Engine *engine, double number) {
  Value value = value_from_number(number);
  if (value_is_int32(value) && (uint32_t)value < 10) return string_from_unit(engine, '0' + (uint16_t)value);
  // A long integer seldom comes again, and takes no longer to format than to miss in the cache.
  if (value_is_int32(value) && value_as_int32(value) >= LEAST_UNCACHED_INTEGER) {
    String *string = heap_allocate(engine, CELL_STRING, sizeof(String) + sizeof("2147483647"));
    string_initialize_flat(string, number_format_integer((uint32_t)value, (char *)(string + 1)), false);
    return string;
  }
  Strings *table = strings_of(engine);
  if (UNLIKELY(!table->numbers)) table->numbers = memory_allocate(NUMBER_CACHE_SIZE * sizeof(CachedNumber));
  CachedNumber *cached =
      &table->numbers[(value_is_int32(value) ? value : hash_combine(0, value)) % NUMBER_CACHE_SIZE];
  if (cached->number == value) return cached->string;
  char digits[NUMBER_TEXT_CAPACITY];
  String *string = string_copy_narrowest(engine, (Text){digits, number_format(number, digits), false});
  *cached = (CachedNumber){value, string};
  return string;
}
