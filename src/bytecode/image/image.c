#include "bytecode/image.h"

#include "bytecode/image/codec.h"
#include "bytecode/runtime_function.h"

typedef struct Header {
  char version[24];
  uint16_t opcode_count;
  uint16_t runtime_function_count;
  uint32_t size;
  uint32_t script_count;
  uint32_t scripts; // The offset of a table of the scripts' records.
} Header;

static const Header this_version = {"Glowplug " GLOWPLUG_VERSION, OPCODE_COUNT, RUNTIME_FUNCTION_COUNT};

typedef struct ImageFunction {
  BytecodeFunction function;
  uint32_t body;
} ImageFunction;

typedef struct ImageScript {
  Script script;
  Codec codec;
  const uint32_t *records;
  ImageFunction **functions;
} ImageScript;

static uint32_t place_table(Codec *codec, uint32_t *table, uint32_t count) {
  uint32_t offset = codec_place(codec, table, count * sizeof(*table), alignof(uint32_t));
  free(table);
  return offset;
}

static bool load_bodies(Script *script) {
  for (uint32_t index = 0; index < script->function_count; index++)
    if (!script_load_body(script_function(script, index))) return false;
  return true;
}

static uint32_t write_script(Codec *codec, Script *script) {
  uint32_t *records = memory_allocate(script->function_count * sizeof(uint32_t));
  for (uint32_t index = 0; index < script->function_count; index++) {
    codec_body(codec, (FunctionBody *)script_function(script, index)->body);
    records[index] = codec_end_record(codec);
  }
  // Making a closure reads only the function's record, so these lie together, on few pages.
  for (uint32_t index = 0; index < script->function_count; index++) {
    codec_function(codec, script_function(script, index), &records[index]);
    records[index] = codec_end_record(codec);
  }
  uint32_t functions = place_table(codec, records, script->function_count);
  codec_script(codec, script, &functions);
  return codec_end_record(codec);
}

bool image_write(Buffer *image, Script *const *scripts, uint32_t script_count) {
  assert(!image->size && script_count);
  for (uint32_t index = 0; index < script_count; index++)
    if (!load_bodies(scripts[index])) return false;
  Header header = this_version;
  buffer_append(image, &header, sizeof(header));
  Codec codec = {image};
  uint32_t *records = memory_allocate(script_count * sizeof(uint32_t));
  for (uint32_t index = 0; index < script_count; index++)
    records[index] = write_script(&codec, scripts[index]);
  header.scripts = place_table(&codec, records, script_count);
  header.script_count = script_count;
  header.size = (uint32_t)image->size;
  memcpy(image->data, &header, sizeof(header));
  codec_free(&codec);
  return image->size <= UINT32_MAX;
}

uint32_t image_script_count(const void *image, size_t size) {
  const Header *header = image;
  bool is_valid = size >= sizeof(Header) && !memcmp(header, &this_version, offsetof(Header, size));
  return is_valid && header->size <= size ? header->script_count : 0;
}

static BytecodeFunction *provide_function(Script *script, uint32_t index) {
  ImageScript *owner = (ImageScript *)script;
  if (!owner->functions[index]) {
    ImageFunction *made = owner->functions[index] = ARENA_NEW(&owner->codec.arena, ImageFunction);
    made->function.script = script;
    owner->codec.cursor = owner->codec.image + owner->records[index];
    codec_function(&owner->codec, &made->function, &made->body);
  }
  return &owner->functions[index]->function;
}

static const FunctionBody *provide_body(BytecodeFunction *function) {
  if (function->body) return function->body;
  Codec *codec = &((ImageScript *)function->script)->codec;
  FunctionBody *body = ARENA_NEW(&codec->arena, FunctionBody);
  codec->cursor = codec->image + ((ImageFunction *)function)->body;
  codec_body(codec, body);
  return function->body = body;
}

static void free_script(Script *script) {
  ImageScript *owner = (ImageScript *)script;
  codec_free(&owner->codec);
  free((void *)owner->functions);
  free(owner);
}

Script *image_open_script(const void *image, uint32_t index) {
  static const ScriptProvider provider = {provide_function, provide_body, free_script};
  const Header *header = image;
  const uint8_t *bytes = image;
  assert(index < header->script_count);
  ImageScript *owner = memory_allocate(sizeof(ImageScript));
  owner->script.provider = &provider;
  owner->codec =
      (Codec){.image = bytes, .cursor = bytes + ((const uint32_t *)(bytes + header->scripts))[index]};
  uint32_t functions = 0;
  codec_script(&owner->codec, &owner->script, &functions);
  owner->records = (const uint32_t *)(bytes + functions);
  owner->functions =
      (ImageFunction **)memory_allocate(owner->script.function_count * sizeof(ImageFunction *));
  return &owner->script;
}
