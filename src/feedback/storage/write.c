// A profile as YAML. read.c mirrors this file.
#include "feedback/storage/export.h"
#include "feedback/storage/transfer.h"
#include "runtime/objects/shape.h"
#include "support/file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <yaml.h>

typedef struct Writer {
  yaml_emitter_t emitter;
  Profile profile;
  Buffer scratch;
  Map labels;        // By function or origin.
  Map label_uses;    // By the hash of a label.
  Map shape_numbers; // Only shapes that a case names, or where two such shapes part, are listed.
  bool failed;
} Writer;

static void emit(Writer *writer, int is_initialized, yaml_event_t *event) {
  if (is_initialized && writer->failed) yaml_event_delete(event);
  writer->failed = writer->failed || !is_initialized || !yaml_emitter_emit(&writer->emitter, event);
}

static void write_scalar(Writer *writer, const char *text, yaml_scalar_style_t style) {
  yaml_event_t event;
  emit(writer,
       yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, true, true, style),
       &event);
}

static void write_plain(Writer *writer, const char *text) {
  write_scalar(writer, text, YAML_PLAIN_SCALAR_STYLE);
}

// Quotes what another YAML tool would take for something else than a string.
static void write_string(Writer *writer, const char *text) {
  static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off", "<<"};
  bool is_plain = isalpha((uint8_t)*text) || *text == '_' || *text == '$' || *text == '<';
  for (size_t index = 0; index < COUNT_OF(reserved); index++)
    is_plain &= strcasecmp(text, reserved[index]) != 0;
  write_scalar(writer, text, is_plain ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static Buffer *scratch(Writer *writer) {
  writer->scratch.size = 0;
  return &writer->scratch;
}

static void write_number(Writer *writer, uint64_t number) {
  buffer_format(scratch(writer), "%" PRIu64, number);
  write_plain(writer, buffer_string(&writer->scratch));
}

static void begin_mapping(Writer *writer, yaml_mapping_style_t style) {
  yaml_event_t event;
  emit(writer, yaml_mapping_start_event_initialize(&event, NULL, NULL, true, style), &event);
}

static void end_mapping(Writer *writer) {
  yaml_event_t event;
  emit(writer, yaml_mapping_end_event_initialize(&event), &event);
}

static void begin_list(Writer *writer, const char *name, yaml_sequence_style_t style) {
  yaml_event_t event;
  write_plain(writer, name);
  emit(writer, yaml_sequence_start_event_initialize(&event, NULL, NULL, true, style), &event);
}

static void end_list(Writer *writer) {
  yaml_event_t event;
  emit(writer, yaml_sequence_end_event_initialize(&event), &event);
}

// A field that is absent, zero or false is left out.
static void put_string(Writer *writer, const char *name, const char *value) {
  if (!value) return;
  write_plain(writer, name);
  write_string(writer, value);
}

static void put_number(Writer *writer, const char *name, uint64_t value) {
  if (!value) return;
  write_plain(writer, name);
  write_number(writer, value);
}

static void put_flag(Writer *writer, const char *name, bool value) {
  if (!value) return;
  write_plain(writer, name);
  write_plain(writer, "true");
}

static void put_word(Writer *writer, const char *name, const Vocabulary *vocabulary, uint32_t index) {
  vocabulary_append(scratch(writer), vocabulary, index);
  put_string(writer, name, buffer_string(&writer->scratch));
}

static void put_set(Writer *writer, const char *name, const Vocabulary *vocabulary, uint32_t bits) {
  Buffer *words = scratch(writer);
  for (uint32_t bit = 0; bit < vocabulary->count; bit++)
    if (bits >> bit & 1) buffer_format(words, "%s%s", words->size ? "|" : "", vocabulary->words[bit]);
  if (words->size) put_string(writer, name, buffer_string(words));
}

static const char *label_of(const Writer *writer, const void *item) {
  return (const char *)(uintptr_t)map_get(&writer->labels, (uintptr_t)item);
}

// No name holds a slash, so a label with one is unique.
static void add_label(Writer *writer, const void *item, const char *name, uint64_t table) {
  uint64_t key = hash_bytes(name, strlen(name), table), uses = map_get(&writer->label_uses, key) + 1;
  map_put(&writer->label_uses, key, uses);
  Arena *arena = &writer->profile.arena;
  char *label = uses > 1 ? arena_format(arena, "%s/%" PRIu64, name, uses) : arena_format(arena, "%s", name);
  map_put(&writer->labels, (uintptr_t)item, (uintptr_t)label);
}

static void make_labels(Writer *writer) {
  VECTOR_FOR_EACH (function, &writer->profile.functions)
    add_label(writer, *function, stored_path_name((*function)->path), 0);
  VECTOR_FOR_EACH (origin, &writer->profile.origins) {
    Origin shortened = **origin;
    shortened.ordinal = 0;
    origin_describe(scratch(writer), &shortened);
    add_label(writer, *origin, buffer_string(&writer->scratch), 1);
  }
}

static void number_shapes(Writer *writer) {
  const Profile *profile = &writer->profile;
  uint32_t *uses = memory_allocate((profile->shapes.count + 1) * sizeof(uint32_t));
  enum { LISTED = 2 };
  VECTOR_FOR_EACH (function, &profile->functions) {
    const FeedbackVector *feedback = (*function)->feedback;
    for (uint32_t index = 0; feedback && index < feedback->site_count; index++)
      VECTOR_FOR_EACH (seen, &feedback->sites[index].cases) {
        if (seen->shape) uses[seen->shape->id] = LISTED;
        if (seen->other_shape) uses[seen->other_shape->id] = LISTED;
      }
  }
  VECTOR_FOR_EACH (shape, &profile->shapes)
    if ((*shape)->parent) uses[(*shape)->parent->id]++;
  VECTOR_FOR_EACH (shape, &profile->shapes)
    if (uses[(*shape)->id] >= LISTED)
      map_put(&writer->shape_numbers, (uintptr_t)*shape, writer->shape_numbers.count + 1);
  free(uses);
}

static uint64_t shape_number(const Writer *writer, const ProfileShape *shape) {
  return map_get(&writer->shape_numbers, (uintptr_t)shape);
}

static void write_key(Writer *writer, const ProfileKey *key, uint8_t attributes) {
  Buffer *name = scratch(writer);
  buffer_append_text(name, key->name);
  if (!key->symbol && attributes == PROPERTY_DEFAULT) {
    write_string(writer, buffer_string(name));
    return;
  }
  begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
  put_string(writer, key->symbol ? "symbol" : "name",
             key->symbol ? label_of(writer, key->symbol) : buffer_string(name));
  if (attributes != PROPERTY_DEFAULT) put_set(writer, "attributes", &attribute_words, attributes);
  if (!attributes) put_string(writer, "attributes", "none");
  end_mapping(writer);
}

static void write_keys_after(Writer *writer, const ProfileShape *start, const ProfileShape *shape) {
  if (shape == start) return;
  write_keys_after(writer, start, shape->parent);
  if (shape->key) write_key(writer, shape->key, shape->attributes);
}

static void write_shape(Writer *writer, const ProfileShape *shape) {
  const ProfileShape *start = shape->parent ?: shape;
  while (start->parent && !shape_number(writer, start)) start = start->parent;
  write_number(writer, shape_number(writer, shape));
  begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
  if (start != shape && shape_number(writer, start)) {
    put_number(writer, "parent", shape_number(writer, start));
  } else {
    put_word(writer, "kind", &cell_kind_words, start->kind);
    put_string(writer, start->is_watched ? "object" : "prototype", label_of(writer, start->origin));
    put_number(writer, "capacity", start->inline_capacity);
    put_flag(writer, "instance", start->is_instance_root);
  }
  if (shape->property_count > start->property_count) {
    begin_list(writer, "keys", YAML_FLOW_SEQUENCE_STYLE);
    write_keys_after(writer, start, shape);
    end_list(writer);
  }
  put_flag(writer, "not_extensible", !shape->is_extensible);
  end_mapping(writer);
}

static void write_origin(Writer *writer, const Origin *origin) {
  write_string(writer, label_of(writer, origin));
  begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
  put_word(writer, "kind", &origin_kind_words, origin->kind);
  put_string(writer, "name", origin->label);
  put_string(writer, "function", label_of(writer, origin->function));
  put_number(writer, "ordinal", origin->ordinal);
  end_mapping(writer);
}

static void put_target(Writer *writer, const Target *target) {
  put_string(writer, "function", label_of(writer, target->function));
  put_string(writer, "builtin", target->builtin);
  put_string(writer, "object", label_of(writer, target->object));
}

// What the number means depends on the instruction, which is not at hand; each spelling reads back the same.
static void put_case_number(Writer *writer, const Site *site, const Case *seen) {
  int32_t number = seen->number;
  bool is_kind = seen->result == RESULT_ELEMENT || (seen->target && !seen->result);
  if (is_kind && number > 0 && number < CELL_KIND_COUNT) {
    put_word(writer, "kind", &cell_kind_words, (uint32_t)number);
  } else if (number > 0 && number <= TYPE_ANY && (seen->result || number & site->left & TYPE_STRING)) {
    put_set(writer, "primitive", &type_words, (uint32_t)number);
  } else if (number || site_has_only_numbers(&(Site){.cases = {(Case *)seen, 1}})) {
    write_plain(writer, "entry");
    buffer_format(scratch(writer), "%d", number);
    write_plain(writer, buffer_string(&writer->scratch));
  }
}

static void write_case(Writer *writer, const Site *site, const Case *seen) {
  begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
  put_number(writer, "count", seen->count);
  put_number(writer, "shape", shape_number(writer, seen->shape));
  put_number(writer, "other_shape", shape_number(writer, seen->other_shape));
  if (seen->key) {
    write_plain(writer, "key");
    write_key(writer, seen->key, PROPERTY_DEFAULT);
  }
  put_case_number(writer, site, seen);
  if (seen->result) put_word(writer, "result", &result_words, seen->result);
  if (seen->target) put_target(writer, seen->target);
  if (seen->forwarded) {
    write_plain(writer, "forwarded");
    begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    put_target(writer, seen->forwarded);
    end_mapping(writer);
  }
  end_mapping(writer);
}

static void write_site(Writer *writer, const Site *site) {
  begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
  put_number(writer, "count", site->count);
  put_number(writer, "taken", site->taken);
  put_set(writer, "left", &type_words, site->left);
  put_set(writer, "right", &type_words, site->right);
  put_set(writer, "value", &type_words, site->stored);
  put_set(writer, "flags", &site_flag_words, site->flags);
  if (site->cases.count) {
    begin_list(writer, "cases", YAML_FLOW_SEQUENCE_STYLE);
    VECTOR_FOR_EACH (seen, &site->cases) write_case(writer, site, seen);
    end_list(writer);
  }
  end_mapping(writer);
}

static void write_feedback(Writer *writer, const FeedbackVector *feedback) {
  put_number(writer, "invocations", feedback_invocation_count(feedback));
  write_plain(writer, "sites");
  begin_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
  for (uint32_t index = 0; index < feedback->site_count; index++) {
    Site site = feedback->sites[index];
    if (index == SLOT_INVOCATION_COUNT) site.count = 0;
    if (site_is_empty(&site)) continue;
    write_number(writer, index);
    write_site(writer, &site);
  }
  end_mapping(writer);
  if (!feedback->exits.count) return;
  begin_list(writer, "exits", YAML_BLOCK_SEQUENCE_STYLE);
  VECTOR_FOR_EACH (exit, &feedback->exits) {
    begin_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    put_number(writer, "instruction", exit->instruction);
    put_word(writer, "reason", &exit_reason_words, exit->reason);
    put_number(writer, "count", exit->count);
    end_mapping(writer);
  }
  end_list(writer);
}

static void write_function(Writer *writer, const ProfileFunction *function) {
  write_string(writer, label_of(writer, function));
  begin_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
  put_string(writer, "file", function->file);
  put_string(writer, "path", function->path);
  write_plain(writer, "hash");
  buffer_format(scratch(writer), "%016" PRIx64, function->hash);
  write_scalar(writer, buffer_string(&writer->scratch), YAML_DOUBLE_QUOTED_SCALAR_STYLE);
  if (function->feedback) write_feedback(writer, function->feedback);
  end_mapping(writer);
}

static void begin_table(Writer *writer, const char *name) {
  write_plain(writer, name);
  begin_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
}

static void write_document(Writer *writer) {
  const Profile *profile = &writer->profile;
  yaml_event_t event;
  emit(writer, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
  emit(writer, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true), &event);
  begin_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
  put_number(writer, "version", PROFILE_VERSION);
  put_flag(writer, "production", profile->is_from_production);
  begin_table(writer, "functions");
  VECTOR_FOR_EACH (function, &profile->functions) write_function(writer, *function);
  end_mapping(writer);
  begin_table(writer, "origins");
  VECTOR_FOR_EACH (origin, &profile->origins) write_origin(writer, *origin);
  end_mapping(writer);
  begin_table(writer, "shapes");
  VECTOR_FOR_EACH (shape, &profile->shapes)
    if (shape_number(writer, *shape)) write_shape(writer, *shape);
  end_mapping(writer);
  end_mapping(writer);
  emit(writer, yaml_document_end_event_initialize(&event, true), &event);
  emit(writer, yaml_stream_end_event_initialize(&event), &event);
}

static int append_output(void *output, unsigned char *data, size_t size) {
  buffer_append(output, data, size);
  return true;
}

const char *profile_format(const Profile *profile, const char *root, Buffer *text) {
  Writer writer = {};
  profile_export(&writer.profile, profile, root);
  make_labels(&writer);
  number_shapes(&writer);
  writer.failed = !yaml_emitter_initialize(&writer.emitter);
  yaml_emitter_set_output(&writer.emitter, append_output, text);
  yaml_emitter_set_width(&writer.emitter, -1);
  yaml_emitter_set_unicode(&writer.emitter, true);
  buffer_append_string(text, "# A Glowplug profile. See it with `glowplug profile show`.\n");
  write_document(&writer);
  const char *problem = writer.failed ? writer.emitter.problem ?: "out of memory" : NULL;
  yaml_emitter_delete(&writer.emitter);
  profile_free(&writer.profile);
  buffer_free(&writer.scratch);
  map_free(&writer.labels);
  map_free(&writer.label_uses);
  map_free(&writer.shape_numbers);
  return problem;
}

bool profile_write(const Profile *profile, const char *path, const char *root, Buffer *error) {
  Buffer text = {};
  const char *problem = profile_format(profile, root, &text);
  if (!problem && !file_replace(path, text.data, text.size)) problem = strerror(errno);
  if (problem) buffer_format(error, "cannot write %s: %s", path, problem);
  buffer_free(&text);
  return !problem;
}
