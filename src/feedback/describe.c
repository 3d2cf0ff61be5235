// Names for people, in dumps and traces.
#include "feedback/storage/names.h"

void function_describe(Buffer *buffer, const BytecodeFunction *function) {
  Text name = function->inferred_name.length ? function->inferred_name : function->name;
  if (name.length)
    buffer_append_text(buffer, name);
  else
    buffer_append_string(buffer, function->flags & FUNCTION_TOP_LEVEL ? "<top level>" : "<anonymous>");
}

void function_describe_apart(Buffer *buffer, const BytecodeFunction *function) {
  if (function->inferred_name.length || function->name.length || function->flags & FUNCTION_TOP_LEVEL)
    function_describe(buffer, function);
  else
    buffer_format(buffer, "<anonymous:%u>", script_locate(function->script, function->source_start).line);
}

static void describe_profile_function(Buffer *buffer, const ProfileFunction *function) {
  if (function->bytecode)
    function_describe_apart(buffer, function->bytecode);
  else
    buffer_append_string(buffer, stored_path_name(function->path));
}

void origin_describe(Buffer *buffer, const Origin *origin) {
  static const char *const prefixes[ORIGIN_KIND_COUNT] = {
      "", "Symbol.", "", "object from ", "symbol from ", "private name from "};
  buffer_append_string(buffer, prefixes[origin->kind]);
  if (origin->label) {
    buffer_append_string(buffer, origin->label);
    return;
  }
  describe_profile_function(buffer, origin->function);
  if (origin->kind == ORIGIN_PROTOTYPE) buffer_append_string(buffer, ".prototype");
  if (origin->ordinal) buffer_format(buffer, " #%u", origin->ordinal);
}

void key_describe(Buffer *buffer, const ProfileKey *key) {
  if (!key->symbol) {
    buffer_append_text(buffer, key->name);
    return;
  }
  buffer_append_byte(buffer, '[');
  origin_describe(buffer, key->symbol);
  buffer_append_byte(buffer, ']');
}

static void describe_keys(Buffer *buffer, const ProfileShape *shape) {
  if (!shape->parent) return;
  describe_keys(buffer, shape->parent);
  if (!shape->key) return;
  if (shape->property_count > 1) buffer_append_string(buffer, ", ");
  key_describe(buffer, shape->key);
}

void shape_describe(Buffer *buffer, const ProfileShape *shape) {
  static const char suffix[] = ".prototype";
  enum { SUFFIX_SIZE = sizeof(suffix) - 1 };
  size_t start = buffer->size;
  if (shape->origin) origin_describe(buffer, shape->origin);
  if (shape->is_watched) return;
  if (buffer->size - start > SUFFIX_SIZE &&
      memcmp(buffer->data + buffer->size - SUFFIX_SIZE, suffix, SUFFIX_SIZE) == 0)
    buffer->size -= SUFFIX_SIZE;
  if (strcmp(buffer_string(buffer) + start, "Object") == 0) buffer->size = start;
  buffer_append_string(buffer, buffer->size > start ? " {" : "{");
  describe_keys(buffer, shape);
  buffer_append_byte(buffer, '}');
}

void target_describe(Buffer *buffer, const Target *target) {
  if (target->function)
    describe_profile_function(buffer, target->function);
  else if (target->builtin)
    buffer_append_string(buffer, target->builtin);
  else
    origin_describe(buffer, target->object);
}
