#include "feedback/storage/document.h"

#include <errno.h>
#include <inttypes.h>
#include <yaml.h>

enum { MAX_DEPTH = 16 };

typedef struct TreeBuilder {
  Arena *arena;
  Item *root;
  struct {
    Item *container;
    Item **end;
  } open[MAX_DEPTH];
  uint32_t depth;
  const char *key; // That waits for its value.
  uint32_t key_line;
} TreeBuilder;

// These give NULL, or what is wrong.
static const char *add_item(TreeBuilder *builder, ItemKind kind, const char *text, uint32_t line) {
  typeof(builder->open[0]) *parent = builder->depth ? &builder->open[builder->depth - 1] : NULL;
  if (!parent && builder->root)
    return "a profile is one YAML document; join several with 'glowplug profile merge'";
  if (parent && parent->container->kind == ITEM_MAPPING && !builder->key) {
    builder->key = text;
    builder->key_line = line;
    return text ? NULL : "a key must be a string or a number";
  }
  Item *item = ARENA_NEW(builder->arena, Item);
  *item = (Item){builder->key, text, .line = builder->key ? builder->key_line : line, .kind = kind};
  builder->key = NULL;
  *(parent ? parent->end : &builder->root) = item;
  if (parent) parent->end = &item->next;
  if (kind == ITEM_SCALAR) return NULL;
  if (builder->depth == MAX_DEPTH) return "nested too deeply for a profile";
  builder->open[builder->depth++] = (typeof(builder->open[0])){item, &item->first};
  return NULL;
}

static const char *add_event(TreeBuilder *builder, const yaml_event_t *event) {
  uint32_t line = (uint32_t)event->start_mark.line + 1;
  switch (event->type) {
  case YAML_ALIAS_EVENT: return "a profile may not use aliases";
  case YAML_SCALAR_EVENT: {
    const char *text = (const char *)event->data.scalar.value;
    size_t size = event->data.scalar.length;
    if (printable_length(text, size) != size) return "a string has a control character";
    return add_item(builder, ITEM_SCALAR, arena_copy(builder->arena, text, size + 1), line);
  }
  case YAML_SEQUENCE_START_EVENT: return add_item(builder, ITEM_LIST, NULL, line);
  case YAML_MAPPING_START_EVENT: return add_item(builder, ITEM_MAPPING, NULL, line);
  case YAML_SEQUENCE_END_EVENT:
  case YAML_MAPPING_END_EVENT: builder->depth--; return NULL;
  default: return NULL;
  }
}

// A fault in the encoding comes with only an offset.
static size_t problem_line(const yaml_parser_t *parser, const char *text, size_t size) {
  if (parser->error != YAML_READER_ERROR) return parser->problem_mark.line + 1;
  size_t line = 1;
  for (size_t index = 0; index < MIN(parser->problem_offset, size); index++) line += text[index] == '\n';
  return line;
}

Item *document_parse(Document *document, const char *text, size_t size) {
  yaml_parser_t parser;
  TreeBuilder builder = {&document->arena};
  const char *problem = yaml_parser_initialize(&parser) ? NULL : "out of memory";
  size_t line = 1;
  yaml_parser_set_input_string(&parser, (const unsigned char *)(text ?: ""), size);
  for (bool is_done = false; !is_done && !problem;) {
    yaml_event_t event;
    if (yaml_parser_parse(&parser, &event)) {
      problem = add_event(&builder, &event);
      line = event.start_mark.line + 1;
      is_done = event.type == YAML_STREAM_END_EVENT;
      yaml_event_delete(&event);
    } else {
      problem = arena_format(&document->arena, "not valid YAML: %s", parser.problem ?: "out of memory");
      line = problem_line(&parser, text, size);
    }
  }
  yaml_parser_delete(&parser);
  if (!problem && !builder.root) {
    problem = "the profile is empty";
    line = 1;
  }
  if (problem) buffer_format(document->error, "%s:%zu: %s", document->path, line, problem);
  return problem ? NULL : builder.root;
}

void document_fail(Document *document, const Item *item, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_format(document->error, "%s:%u: ", document->path, item->line);
  buffer_format_list(document->error, format, arguments);
  va_end(arguments);
  longjmp(document->failure, 1);
}

static void expect_kind(Document *document, const Item *item, ItemKind kind) {
  static const char *const kinds[] = {"a single value", "a list", "a mapping"};
  if (item->kind == kind) return;
  if (!item->key) document_fail(document, item, "expected %s, not %s", kinds[kind], kinds[item->kind]);
  document_fail(document, item, "'%.100s' must be %s, not %s", item->key, kinds[kind], kinds[item->kind]);
}

Item *item_members(Document *document, const Item *item, ItemKind kind) {
  if (!item || (item->text && !*item->text)) return NULL;
  expect_kind(document, item, kind);
  return item->first;
}

Item *item_field(Document *document, const Item *mapping, const char *key) {
  Item *field = item_members(document, mapping, ITEM_MAPPING);
  while (field && (*field->key != *key || strcmp(field->key, key) != 0)) field = field->next;
  if (field) field->is_used = true;
  return field;
}

Item *item_required_field(Document *document, const Item *mapping, const char *key) {
  Item *field = item_field(document, mapping, key);
  if (!field) document_fail(document, mapping, "'%s' is missing", key);
  return field;
}

void item_finish(Document *document, const Item *mapping) {
  for (const Item *field = item_members(document, mapping, ITEM_MAPPING); field; field = field->next) {
    if (field->is_used) continue;
    bool is_repeated = item_field(document, mapping, field->key) != field;
    document_fail(document, field, is_repeated ? "'%.100s' appears twice" : "'%.100s' does not belong here",
                  field->key);
  }
}

const char *item_string(Document *document, const Item *item) {
  if (item) expect_kind(document, item, ITEM_SCALAR);
  return item ? item->text : NULL;
}

uint64_t item_number(Document *document, const Item *item, uint64_t limit) {
  const char *text = item_string(document, item);
  if (!text) return 0;
  errno = 0;
  uint64_t number = strtoull(text, NULL, 10);
  if (!*text || text[strspn(text, "0123456789")] || errno || number > limit)
    document_fail(document, item, "'%s' must be a whole number from 0 to %" PRIu64 ", not '%.100s'",
                  item->key, limit, text);
  return number;
}

static uint32_t find_word(Document *document, const Item *item, const Vocabulary *vocabulary,
                          const char *word, size_t size) {
  for (uint32_t index = 0; index < vocabulary->count; index++)
    if (strncasecmp(vocabulary->words[index], word, size) == 0 && !vocabulary->words[index][size])
      return index;
  document_fail(document, item, "unknown %s '%.*s'", vocabulary->what, (int)MIN(size, (size_t)100), word);
}

uint32_t item_word(Document *document, const Item *item, const Vocabulary *vocabulary) {
  const char *text = item_string(document, item);
  return text ? find_word(document, item, vocabulary, text, strlen(text)) : 0;
}

bool item_flag(Document *document, const Item *item) {
  static const char *const words[] = {"false", "true"};
  return item_word(document, item, &(Vocabulary){"truth value", words, COUNT_OF(words)});
}

uint32_t item_set(Document *document, const Item *item, const Vocabulary *vocabulary) {
  const char *text = item_string(document, item);
  if (!text || strcmp(text, "none") == 0) return 0;
  for (uint32_t bits = 0;; text++) {
    size_t size = strcspn(text, "|");
    bits |= 1U << find_word(document, item, vocabulary, text, size);
    text += size;
    if (!*text) return bits;
  }
}
