// YAML to a stored profile. The compiler takes descriptions at their word, so one that no run could have
// produced is refused here.
#include "feedback/storage/document.h"
#include "feedback/storage/transfer.h"
#include "runtime/objects/shape.h"
#include "support/file.h"
#include "support/unicode.h"

#include <errno.h>
#include <utf8proc.h>

// Sites are kept in arrays, so their numbers may add up to only so much more than the text's size.
enum { SPARE_SITES = 1 << 22, SITES_PER_BYTE = 2 };

typedef enum Table : uint8_t { TABLE_FUNCTIONS, TABLE_ORIGINS, TABLE_SHAPES } Table;

typedef struct Entry {
  const Item *item;
  void *value; // NULL until it has been read.
} Entry;

typedef struct Reader {
  Document document;
  Profile *profile;
  Map entries; // By the hash of table and label.
  uint64_t site_allowance;
  uint32_t shape_depth;
} Reader;

#define FAIL(item, ...) document_fail(&reader->document, item, __VA_ARGS__)
#define FIELD(mapping, key) item_field(&reader->document, mapping, key)
#define REQUIRED(mapping, key) item_required_field(&reader->document, mapping, key)
#define FOR_EACH_MEMBER(member, container, kind) \
  for (const Item *member = item_members(&reader->document, container, kind); member; member = member->next)

static const char *const table_names[] = {"function", "origin", "shape"};

static Entry *find_entry(const Reader *reader, Table table, const char *label) {
  return (Entry *)(uintptr_t)map_get(&reader->entries, hash_bytes(label, strlen(label), table));
}

static Entry *add_entry(Reader *reader, Table table, const Item *item) {
  if (find_entry(reader, table, item->key))
    FAIL(item, "the %s '%.100s' appears twice", table_names[table], item->key);
  Entry *entry = ARENA_NEW(&reader->document.arena, Entry);
  entry->item = item;
  map_put(&reader->entries, hash_bytes(item->key, strlen(item->key), table), (uintptr_t)entry);
  return entry;
}

static Entry *referenced_entry(Reader *reader, Table table, const Item *reference) {
  const char *label = item_string(&reader->document, reference);
  Entry *entry = find_entry(reader, table, label);
  if (!entry) FAIL(reference, "there is no %s '%.100s' in the profile", table_names[table], label);
  return entry;
}

static ProfileFunction *read_function_reference(Reader *reader, const Item *reference) {
  return reference ? referenced_entry(reader, TABLE_FUNCTIONS, reference)->value : NULL;
}

static Origin *read_origin_reference(Reader *reader, const Item *reference, bool is_symbol) {
  if (!reference) return NULL;
  Origin *origin = referenced_entry(reader, TABLE_ORIGINS, reference)->value;
  if (origin_is_symbol(origin) != is_symbol)
    FAIL(reference, "'%.100s' is not %s", reference->text, is_symbol ? "a symbol" : "an object");
  return origin;
}

static Origin *read_origin(Reader *reader, const Item *item) {
  Document *document = &reader->document;
  Origin origin = {(OriginKind)item_word(document, REQUIRED(item, "kind"), &origin_kind_words)};
  if (origin.kind <= ORIGIN_KNOWN_SYMBOL) {
    origin.label = item_string(document, REQUIRED(item, "name"));
    if (!label_is_known(origin.kind, origin.label))
      FAIL(item, "unknown %s '%.100s'", origin.kind == ORIGIN_INTRINSIC ? "intrinsic" : "well-known symbol",
           origin.label);
  } else {
    origin.function = read_function_reference(reader, REQUIRED(item, "function"));
    origin.ordinal = (uint32_t)item_number(document, FIELD(item, "ordinal"), ORIGIN_MAX_ORDINAL);
  }
  item_finish(document, item);
  return profile_origin(reader->profile, origin);
}

static Text read_name(Reader *reader, const Item *item) {
  const uint8_t *next = (const uint8_t *)item_string(&reader->document, item);
  uint16_t *units = ARENA_ARRAY(&reader->document.arena, uint16_t, strlen((const char *)next));
  uint32_t length = 0;
  bool is_wide = false;
  for (int32_t code_point; *next; is_wide |= code_point > UINT8_MAX) {
    next += utf8proc_iterate(next, -1, &code_point);
    if (code_point > UINT16_MAX) units[length++] = unicode_lead_of((uint32_t)code_point);
    units[length++] = code_point > UINT16_MAX ? unicode_trail_of((uint32_t)code_point) : (uint16_t)code_point;
  }
  for (uint32_t index = 0; !is_wide && index < length; index++)
    ((uint8_t *)units)[index] = (uint8_t)units[index];
  return (Text){units, length, is_wide};
}

// `attributes` is NULL for the key of a case.
static const ProfileKey *read_key(Reader *reader, const Item *item, uint8_t *attributes) {
  ProfileKey key = {};
  const Item *given = NULL;
  if (item->kind == ITEM_MAPPING) {
    key.symbol = read_origin_reference(reader, FIELD(item, "symbol"), true);
    if (!key.symbol) key.name = read_name(reader, REQUIRED(item, "name"));
    if (attributes) given = FIELD(item, "attributes");
    item_finish(&reader->document, item);
  } else {
    key.name = read_name(reader, item);
  }
  if (attributes)
    *attributes = given ? (uint8_t)item_set(&reader->document, given, &attribute_words) : PROPERTY_DEFAULT;
  return profile_key(reader->profile, key);
}

static ProfileShape *read_root_shape(Reader *reader, const Item *item) {
  Document *document = &reader->document;
  const Item *object = FIELD(item, "object");
  ProfileShape root = {
      .kind = (uint8_t)item_word(document, REQUIRED(item, "kind"), &cell_kind_words),
      .inline_capacity = (uint8_t)item_number(document, FIELD(item, "capacity"), SHAPE_MAX_INLINE_CAPACITY),
      .is_instance_root = item_flag(document, FIELD(item, "instance")),
      .is_watched = object,
      .origin = read_origin_reference(reader, object ?: FIELD(item, "prototype"), false),
  };
  if (root.kind < CELL_FIRST_OBJECT) FAIL(item, "only objects have shapes");
  if (root.inline_capacity % 2) FAIL(item, "'capacity' must be even");
  if (root.kind != CELL_OBJECT && root.inline_capacity) FAIL(item, "only the kind 'object' has a capacity");
  root.is_instance_root &= root.kind == CELL_OBJECT && !root.is_watched;
  return profile_root_shape(reader->profile, root);
}

static ProfileShape *read_shape_reference(Reader *reader, const Item *reference);

static ProfileShape *read_shape(Reader *reader, Entry *entry) {
  if (entry->value) return entry->value;
  const Item *item = entry->item, *parent = FIELD(item, "parent");
  if (++reader->shape_depth > SHAPE_MAX_PROPERTIES + 2)
    FAIL(item, "the shape's chain of parents is circular or too long");
  ProfileShape *shape = parent ? read_shape_reference(reader, parent) : read_root_shape(reader, item);
  reader->shape_depth--;
  FOR_EACH_MEMBER (member, FIELD(item, "keys"), ITEM_LIST) {
    uint8_t attributes;
    uint32_t index;
    const ProfileKey *key = read_key(reader, member, &attributes);
    if (text_to_array_index(key->name, &index)) FAIL(member, "an array index is not a key of a shape");
    if (profile_shape_find(shape, key)) FAIL(member, "the shape has one key twice");
    shape = profile_child_shape(reader->profile, shape, key, attributes);
    if (!shape) FAIL(member, "the shape can take no more keys");
  }
  if (item_flag(&reader->document, FIELD(item, "not_extensible")))
    shape = profile_child_shape(reader->profile, shape, NULL, 0);
  if (!shape) FAIL(item, "'not_extensible' does not apply to this shape");
  item_finish(&reader->document, item);
  return entry->value = shape;
}

static ProfileShape *read_shape_reference(Reader *reader, const Item *reference) {
  return reference ? read_shape(reader, referenced_entry(reader, TABLE_SHAPES, reference)) : NULL;
}

// A built-in that the engine lacks is no fault: its label then matches no function.
static const Target *read_target(Reader *reader, const Item *item) {
  Target target = {read_function_reference(reader, FIELD(item, "function")),
                   item_string(&reader->document, FIELD(item, "builtin")),
                   read_origin_reference(reader, FIELD(item, "object"), false)};
  int count = !!target.function + !!target.builtin + !!target.object;
  if (count > 1) FAIL(item, "only one of 'function', 'builtin' and 'object' may be given");
  for (const char *next = target.builtin; next && *next; next++)
    if (*next & 0x80) FAIL(item, "'%.100s' is not the name of a built-in", target.builtin);
  return count ? profile_target(reader->profile, target) : NULL;
}

static int32_t read_case_number(Reader *reader, const Item *item, CaseResult result) {
  Document *document = &reader->document;
  const Item *field = FIELD(item, "kind");
  if (field || result == RESULT_ELEMENT) return (int32_t)item_word(document, field, &cell_kind_words);
  field = FIELD(item, "primitive");
  if (field) return (int32_t)item_set(document, field, &type_words);
  field = FIELD(item, "entry");
  if (field && strcmp(item_string(document, field), "-1") == 0) return -1;
  return (int32_t)item_number(document, field, INT32_MAX);
}

static Case read_case(Reader *reader, const Item *item) {
  Document *document = &reader->document;
  const Item *key = FIELD(item, "key"), *forwarded = FIELD(item, "forwarded");
  Case seen = {
      .count = item_number(document, FIELD(item, "count"), UINT64_MAX),
      .shape = read_shape_reference(reader, FIELD(item, "shape")),
      .other_shape = read_shape_reference(reader, FIELD(item, "other_shape")),
      .key = key ? read_key(reader, key, NULL) : NULL,
      .target = read_target(reader, item),
      .forwarded = read_target(reader, forwarded),
      .result = (CaseResult)item_word(document, FIELD(item, "result"), &result_words),
  };
  seen.number = read_case_number(reader, item, seen.result);
  item_finish(document, forwarded);
  item_finish(document, item);
  return seen;
}

static void read_site(Reader *reader, const Item *item, Site *site) {
  Document *document = &reader->document;
  if (!site_is_empty(site)) FAIL(item, "the site '%s' appears twice", item->key);
  site->count = item_number(document, FIELD(item, "count"), UINT64_MAX);
  site->taken = item_number(document, FIELD(item, "taken"), UINT64_MAX);
  site->left = (TypeSet)item_set(document, FIELD(item, "left"), &type_words);
  site->right = (TypeSet)item_set(document, FIELD(item, "right"), &type_words);
  site->stored = (TypeSet)item_set(document, FIELD(item, "value"), &type_words);
  site->flags = (uint8_t)item_set(document, FIELD(item, "flags"), &site_flag_words);
  // An edited file may say more than the site's count allows, which would make a probability negative.
  site->taken = MIN(site->taken, site->count);
  FOR_EACH_MEMBER (member, FIELD(item, "cases"), ITEM_LIST)
    VECTOR_PUSH_IN(&reader->profile->arena, &site->cases, read_case(reader, member));
  uint32_t limit = site_has_only_numbers(site) ? SWITCH_MAX_CASES : SITE_MAX_CASES;
  if (site->cases.count > limit) FAIL(item, "a site has at most %u cases", limit);
  item_finish(document, item);
}

static uint32_t read_site_number(Reader *reader, const Item *site) {
  return (uint32_t)item_number(&reader->document, &(Item){"site", site->key, .line = site->line}, INT32_MAX);
}

static RecordedExit read_exit(Reader *reader, const Item *item) {
  Document *document = &reader->document;
  RecordedExit exit = {(uint32_t)item_number(document, FIELD(item, "instruction"), UINT32_MAX),
                       item_word(document, REQUIRED(item, "reason"), &exit_reason_words),
                       item_number(document, FIELD(item, "count"), UINT64_MAX)};
  item_finish(document, item);
  return exit;
}

static FeedbackVector *read_feedback(Reader *reader, const Item *item) {
  Arena *arena = &reader->profile->arena;
  const Item *invocations = FIELD(item, "invocations"), *sites = FIELD(item, "sites"),
             *exits = FIELD(item, "exits");
  item_finish(&reader->document, item);
  if (!invocations && !sites && !exits) return NULL;
  FeedbackVector *feedback = ARENA_NEW(arena, FeedbackVector);
  feedback->site_count = SLOT_FIRST_SITE;
  FOR_EACH_MEMBER (site, sites, ITEM_MAPPING) {
    uint32_t number = read_site_number(reader, site);
    if (number >= reader->site_allowance) FAIL(site, "the site number %u is too large", number);
    feedback->site_count = MAX(feedback->site_count, number + 1);
  }
  reader->site_allowance -= MIN(reader->site_allowance, feedback->site_count);
  feedback->sites = ARENA_ARRAY(arena, Site, feedback->site_count);
  FOR_EACH_MEMBER (site, sites, ITEM_MAPPING)
    read_site(reader, site, &feedback->sites[read_site_number(reader, site)]);
  feedback->sites[SLOT_INVOCATION_COUNT].count = item_number(&reader->document, invocations, UINT64_MAX);
  FOR_EACH_MEMBER (exit, exits, ITEM_LIST) VECTOR_PUSH_IN(arena, &feedback->exits, read_exit(reader, exit));
  if (feedback->exits.count > FUNCTION_MAX_EXITS)
    FAIL(exits, "a function has at most %d exits", FUNCTION_MAX_EXITS);
  return feedback;
}

static ProfileFunction *read_function_name(Reader *reader, const Item *item) {
  Document *document = &reader->document;
  ProfileFunction *function = profile_add_function(reader->profile);
  function->file = arena_format(&reader->profile->arena, "%s", item_string(document, REQUIRED(item, "file")));
  function->path = arena_format(&reader->profile->arena, "%s", item_string(document, REQUIRED(item, "path")));
  const Item *hash = REQUIRED(item, "hash");
  const char *digits = item_string(document, hash);
  if (strspn(digits, "0123456789abcdefABCDEF") != 16 || digits[16])
    FAIL(hash, "'hash' must be 16 hexadecimal digits, not '%.100s'", digits);
  function->hash = strtoull(digits, NULL, 16);
  return function;
}

static void read_document(Reader *reader, const Item *root) {
  Document *document = &reader->document;
  const Item *field = root->kind == ITEM_MAPPING ? FIELD(root, "version") : NULL;
  if (!field) FAIL(root, "not a Glowplug profile: it has no 'version'");
  uint32_t version = (uint32_t)item_number(document, field, UINT32_MAX);
  if (version != PROFILE_VERSION)
    FAIL(field, "the profile has version %u, and this Glowplug reads version %d; %srecord it again", version,
         PROFILE_VERSION, version > PROFILE_VERSION ? "upgrade Glowplug or " : "");
  reader->profile->is_from_production = item_flag(document, FIELD(root, "production"));
  // All three are required, so that a file cut off between two lines does not pass for a whole one.
  const Item *functions = REQUIRED(root, "functions"), *origins = REQUIRED(root, "origins"),
             *shapes = REQUIRED(root, "shapes");
  item_finish(document, root);
  FOR_EACH_MEMBER (item, functions, ITEM_MAPPING)
    add_entry(reader, TABLE_FUNCTIONS, item)->value = read_function_name(reader, item);
  FOR_EACH_MEMBER (item, origins, ITEM_MAPPING)
    add_entry(reader, TABLE_ORIGINS, item)->value = read_origin(reader, item);
  FOR_EACH_MEMBER (item, shapes, ITEM_MAPPING) add_entry(reader, TABLE_SHAPES, item);
  FOR_EACH_MEMBER (item, shapes, ITEM_MAPPING)
    read_shape(reader, find_entry(reader, TABLE_SHAPES, item->key));
  FOR_EACH_MEMBER (item, functions, ITEM_MAPPING) {
    ProfileFunction *function = find_entry(reader, TABLE_FUNCTIONS, item->key)->value;
    function->feedback = read_feedback(reader, item);
  }
  profile_put_in_order(reader->profile);
}

static bool try_reading(Reader *reader, const Item *root) {
  if (setjmp(reader->document.failure)) return false;
  read_document(reader, root);
  return true;
}

bool profile_parse(Profile *profile, const char *text, size_t size, const char *path, Buffer *error) {
  Reader reader = {{path, error}, profile, .site_allowance = SPARE_SITES + (uint64_t)size * SITES_PER_BYTE};
  const Item *root = document_parse(&reader.document, text, size);
  bool succeeded = root && try_reading(&reader, root);
  if (!succeeded) profile_free(profile);
  map_free(&reader.entries);
  arena_free(&reader.document.arena);
  return succeeded;
}

bool profile_read(Profile *profile, const char *path, Buffer *error) {
  Buffer text = {};
  bool was_read = file_read(path, &text);
  if (!was_read) buffer_format(error, "cannot read %s: %s", path, strerror(errno));
  bool succeeded = was_read && profile_parse(profile, text.data, text.size, path, error);
  buffer_free(&text);
  return succeeded;
}
