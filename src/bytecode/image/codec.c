// Writing only looks at what it is given, so it may be handed constant data. Reading fills zeroed memory.
#include "bytecode/image/codec.h"

#include "support/leb128.h"

#define NUMBER(field)                                       \
  do {                                                      \
    if (codec->output)                                      \
      write_number(codec, (uint32_t)(field));               \
    else                                                    \
      (field) = (typeof(field))leb128_read(&codec->cursor); \
  } while (0)

// An array without padding or pointers stays in the image.
#define IN_PLACE(field, count) \
  in_place(codec, (const void **)&(field), (count) * sizeof(*(field)), alignof(typeof(*(field))))

#define ARRAY(field, count, code_item)                                                            \
  do {                                                                                            \
    NUMBER(count);                                                                                \
    if (!codec->output) (field) = arena_allocate(&codec->arena, (count) * sizeof(*(field)));      \
    for (uint32_t index = 0; index < (count); index++) code_item(codec, (void *)&(field)[index]); \
  } while (0)

uint32_t codec_place(Codec *codec, const void *data, size_t size, size_t alignment) {
  if (!size) return 0;
  Buffer *output = codec->output;
  uint64_t hash = hash_bytes(data, size, alignment);
  size_t offset = map_get(&codec->data, hash);
  if (offset && offset % alignment == 0 && size <= output->size - offset &&
      !memcmp(output->data + offset, data, size))
    return (uint32_t)offset;
  while (output->size % alignment) buffer_append_byte(output, 0);
  offset = output->size;
  buffer_append(output, data, size);
  map_put(&codec->data, hash, offset);
  return (uint32_t)offset;
}

uint32_t codec_end_record(Codec *codec) {
  uint32_t offset = codec_place(codec, codec->record.data, codec->record.size, 1);
  codec->record.size = 0;
  return offset;
}

void codec_free(Codec *codec) {
  buffer_free(&codec->record);
  map_free(&codec->data);
  map_free(&codec->scopes);
  arena_free(&codec->arena);
}

static void write_number(Codec *codec, uint32_t number) {
  codec->record.size += leb128_write((uint8_t *)buffer_reserve(&codec->record, LEB128_MAX_SIZE), number);
}

static void in_place(Codec *codec, const void **field, size_t size, size_t alignment) {
  if (codec->output)
    write_number(codec, codec_place(codec, *field, size, alignment));
  else
    *field = codec->image + leb128_read(&codec->cursor);
}

static void code_text(Codec *codec, Text *text) {
  uint32_t header = text->length << 1 | text->wide;
  NUMBER(header);
  if (!codec->output) *text = (Text){.length = header >> 1, .wide = header & 1};
  in_place(codec, &text->units, (size_t)text->length << text->wide, (size_t)1 << text->wide);
}

static void code_scope_slot(Codec *codec, ScopeSlot *slot) {
  code_text(codec, &slot->name);
  NUMBER(slot->function);
  NUMBER(slot->initialized_at);
  NUMBER(slot->binding);
  NUMBER(slot->mode);
  NUMBER(slot->flags);
}

// Its parent's offset follows.
static void code_scope(Codec *codec, ScopeInfo *scope) {
  ARRAY(scope->slots, scope->slot_count, code_scope_slot);
  NUMBER(scope->function);
  NUMBER(scope->fields_class);
  NUMBER(scope->flags);
  NUMBER(scope->kind);
}

static void write_scope_link(Codec *codec, const ScopeInfo *scope) {
  uint32_t offset = (uint32_t)map_get(&codec->scopes, (uintptr_t)scope);
  if (scope && !offset) {
    Buffer outer = codec->record;
    codec->record = (Buffer){};
    code_scope(codec, (ScopeInfo *)scope);
    write_scope_link(codec, scope->parent);
    offset = codec_end_record(codec);
    map_put(&codec->scopes, (uintptr_t)scope, offset);
    buffer_free(&codec->record);
    codec->record = outer;
  }
  write_number(codec, offset);
}

static void read_scope_link(Codec *codec, const ScopeInfo **link) {
  uint32_t offset = leb128_read(&codec->cursor);
  const uint8_t *outer = codec->cursor;
  for (; offset; offset = leb128_read(&codec->cursor)) {
    *link = (const ScopeInfo *)map_get(&codec->scopes, offset);
    if (*link) break;
    ScopeInfo *scope = ARENA_NEW(&codec->arena, ScopeInfo);
    map_put(&codec->scopes, offset, (uintptr_t)scope);
    codec->cursor = codec->image + offset;
    code_scope(codec, scope);
    *link = scope;
    link = &scope->parent;
  }
  codec->cursor = outer;
}

static void code_constant(Codec *codec, Constant *constant) {
  NUMBER(constant->kind);
  switch (constant->kind) {
  case CONSTANT_HOLE ... CONSTANT_TRUE: break;
  case CONSTANT_INTEGER: NUMBER(constant->integer); break;
  case CONSTANT_NUMBER:
    NUMBER(((uint32_t *)&constant->number)[0]);
    NUMBER(((uint32_t *)&constant->number)[1]);
    break;
  case CONSTANT_STRING:
  case CONSTANT_BIGINT: code_text(codec, &constant->text); break;
  case CONSTANT_FUNCTION: NUMBER(constant->function); break;
  case CONSTANT_SCOPE:
    NUMBER(constant->scope.slot_count);
    if (codec->output)
      write_scope_link(codec, constant->scope.info);
    else
      read_scope_link(codec, &constant->scope.info);
    break;
  case CONSTANT_ARRAY:
  case CONSTANT_OBJECT:
  case CONSTANT_TEMPLATE:
  case CONSTANT_JUMP_TABLE: ARRAY(constant->list.items, constant->list.count, code_constant); break;
  }
}

static void code_context_access(Codec *codec, ContextAccess *access) {
  NUMBER(access->offset);
  NUMBER(access->kind);
  if (access->kind == BINDING_FUNCTION) NUMBER(access->function);
  code_text(codec, &access->name);
}

void codec_body(Codec *codec, FunctionBody *body) {
  NUMBER(body->code_size);
  IN_PLACE(body->code, body->code_size);
  NUMBER(body->slot_count);
  IN_PLACE(body->slots, body->slot_count);
  NUMBER(body->handler_count);
  IN_PLACE(body->handlers, body->handler_count);
  NUMBER(body->positions_size);
  IN_PLACE(body->positions, body->positions_size);
  ARRAY(body->constants, body->constant_count, code_constant);
  ARRAY(body->context_accesses, body->context_access_count, code_context_access);
  NUMBER(body->pool_size);
  NUMBER(body->literal_count);
  NUMBER(body->register_count);
  NUMBER(body->parameter_count);
  NUMBER(body->expected_property_count);
  NUMBER(body->converts_receiver);
  NUMBER(body->has_dynamic_scope);
}

void codec_function(Codec *codec, BytecodeFunction *function, uint32_t *body) {
  NUMBER(*body);
  code_text(codec, &function->name);
  code_text(codec, &function->inferred_name);
  NUMBER(function->index);
  NUMBER(function->parent);
  NUMBER(function->source_start);
  NUMBER(function->source_end);
  NUMBER(function->length);
  NUMBER(function->flags);
}

static void code_global(Codec *codec, GlobalDeclaration *global) {
  code_text(codec, &global->name);
  NUMBER(global->kind);
}

static void code_attribute(Codec *codec, ImportAttribute *attribute) {
  code_text(codec, &attribute->key);
  code_text(codec, &attribute->value);
}

static void code_request(Codec *codec, ModuleRequest *request) {
  code_text(codec, &request->specifier);
  ARRAY(request->attributes, request->attribute_count, code_attribute);
  NUMBER(request->position);
}

static void code_module_entry(Codec *codec, ModuleEntry *entry) {
  NUMBER(entry->kind);
  NUMBER(entry->request);
  NUMBER(entry->slot);
  NUMBER(entry->position);
  code_text(codec, &entry->import_name);
  code_text(codec, &entry->export_name);
}

static void code_interface(Codec *codec, ScriptInterface *interface) {
  ARRAY(interface->globals, interface->global_count, code_global);
  ARRAY(interface->requests, interface->request_count, code_request);
  ARRAY(interface->entries, interface->entry_count, code_module_entry);
  NUMBER(interface->module_slot_count);
  NUMBER(interface->has_top_level_await);
}

void codec_script(Codec *codec, Script *script, uint32_t *functions) {
  NUMBER(*functions);
  IN_PLACE(script->path, codec->output ? strlen(script->path) + 1 : 0);
  NUMBER(script->source_size);
  IN_PLACE(script->source, script->source_size);
  NUMBER(script->function_count);
  NUMBER(script->kind);
  uint32_t interface_count = script->interface != NULL;
  ARRAY(script->interface, interface_count, code_interface);
  if (!codec->output && !interface_count) script->interface = NULL;
}
