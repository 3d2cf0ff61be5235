// Names for long-lived objects, symbols and shapes that are the same from one run to the next.
#include "runtime/native/labels.h"
#include "runtime/native/state.h"

// A function that makes a prototype for each of its calls is making data, not classes.
enum { MAX_OBJECT_ORDINAL = 255 };

LiveOrigin *origin_at(Native *native, uint32_t id) {
  while (native->origins.count <= id) VECTOR_PUSH(&native->origins, (LiveOrigin){});
  return &native->origins.items[id];
}

bool script_number_in_image(Native *native, LoadedScript *script, uint32_t *number) {
  const NativeProgram *program = native->options.program;
  enum { UNKNOWN, ABSENT, FIRST };
  if ((uintptr_t)script->tier == UNKNOWN) {
    bool found = program && program->script_number(native->engine, script, number, program->data);
    script->tier = (void *)(uintptr_t)(found ? FIRST + *number : ABSENT);
  }
  *number = (uint32_t)((uintptr_t)script->tier - FIRST);
  return (uintptr_t)script->tier != ABSENT;
}

LoadedScript *script_by_number(Native *native, uint32_t number) {
  const NativeProgram *program = native->options.program;
  if (program) return program->script(native->engine, number, program->data);
  return (LoadedScript *)(uintptr_t)map_get(&native->loaded_scripts,
                                            (uintptr_t)native->profile.scripts.items[number]);
}

static bool keeps_profile(const Native *native) {
  return !native->image || native->options.records;
}

TierState *tier_of(Native *native, Template *template) {
  if (template->tier) return template->tier;
  TierState *tier = template->tier = ARENA_NEW(&native->arena, TierState);
  LoadedScript *script = template->script;
  if (!map_get(&native->loaded_scripts, (uintptr_t)script->script)) {
    map_put(&native->loaded_scripts, (uintptr_t)script->script, (uintptr_t)script);
    heap_pin(native->engine, script);
    if (keeps_profile(native) && script->script->kind != SCRIPT_EVAL)
      profile_script_number(&native->profile, script->script);
  }
  if (keeps_profile(native)) tier->profile = profile_function(&native->profile, template->function);
  return tier;
}

static uint32_t find_id(Native *native, Origin description, ImageOrigin key, bool is_in_image) {
  uint32_t id = native->image && is_in_image ? native_image_find_origin(native->image, key) : 0;
  if (!keeps_profile(native)) return id;
  Origin *described = profile_origin(&native->profile, description);
  if (!id) id = described->id + (native->image ? native->image->origin_count : 0);
  origin_at(native, id)->described = described;
  return id;
}

static uint32_t name_built_in(Native *native, bool is_symbol, uint32_t known) {
  OriginKind kind = is_symbol ? ORIGIN_KNOWN_SYMBOL : ORIGIN_INTRINSIC;
  Origin description = {kind,
                        .label = is_symbol ? known_symbol_label((KnownKey)known) : intrinsic_labels[known]};
  return find_id(native, description, (ImageOrigin){kind, .ordinal = known}, true);
}

static uint32_t name_by_maker(Native *native, const Cell *cell, Template *maker) {
  OriginKind kind = cell->kind != CELL_SYMBOL      ? (maker ? ORIGIN_PROTOTYPE : ORIGIN_OBJECT)
                    : cell->flags & SYMBOL_PRIVATE ? ORIGIN_PRIVATE_NAME
                                                   : ORIGIN_SYMBOL;
  Activation top;
  if (!maker && stack_capture(native->engine, &top, 1)) maker = top.template;
  // Naming keeps the script alive, and a program may evaluate any number of them.
  if (!maker || (maker->script->script->kind == SCRIPT_EVAL && !maker->tier)) return 0;
  TierState *tier = tier_of(native, maker);
  uint64_t counter = (uintptr_t)tier + kind;
  uint32_t ordinal = (uint32_t)map_get(&native->origin_ordinals, counter), script = 0;
  if (ordinal > (kind == ORIGIN_OBJECT ? MAX_OBJECT_ORDINAL : ORIGIN_MAX_ORDINAL)) return 0;
  map_put(&native->origin_ordinals, counter, ordinal + 1);
  bool is_in_image = script_number_in_image(native, maker->script, &script);
  return find_id(native, (Origin){kind, ordinal, .function = tier->profile},
                 (ImageOrigin){kind, script, maker->function->index, ordinal}, is_in_image);
}

static void bind(Native *native, uint32_t id, Cell *cell) {
  origin_at(native, id)->cell = cell;
  facts_hear_origin(native, id);
}

static uint32_t name_origin(Engine *engine, Cell *cell, Template *maker, int32_t known) {
  Native *native = native_of(engine);
  bool is_symbol = cell->kind == CELL_SYMBOL;
  uint32_t id =
      known >= 0 ? name_built_in(native, is_symbol, (uint32_t)known) : name_by_maker(native, cell, maker);
  if (id && is_symbol) bind(native, id, cell);
  return id;
}

static void origin_ready(Engine *engine, Object *object) {
  bind(native_of(engine), object_shape(engine, object)->origin, &object->cell);
}

static ImageOrigin built_in_of(const Native *native, uint32_t id) {
  if (native->image) return ((const ImageOrigin *)native_image_at(native->image, native->image->origins))[id];
  const Origin *origin = native->profile.origins.items[id - 1];
  Text label = text_from_ascii(origin->label ? origin->label : "");
  return (ImageOrigin){origin->kind, .ordinal = origin->kind == ORIGIN_INTRINSIC
                                                    ? intrinsic_by_label(label)
                                                    : known_symbol_by_label(label)};
}

Cell *origin_cell(Native *native, uint32_t id) {
  if (origin_at(native, id)->cell) return origin_at(native, id)->cell;
  ImageOrigin origin = built_in_of(native, id);
  if (origin.kind == ORIGIN_INTRINSIC && origin.ordinal) intrinsic(native->engine, (Intrinsic)origin.ordinal);
  if (origin.kind == ORIGIN_KNOWN_SYMBOL && origin.ordinal < KNOWN_KEY_COUNT)
    known_key(native->engine, (KnownKey)origin.ordinal);
  return origin_at(native, id)->cell;
}

static ShapeId reserved_shape_id(Engine *engine, const Shape *shape) {
  const NativeImage *image = native_of(engine)->image;
  if (shape->flags & SHAPE_DICTIONARY) return 0;
  if (!shape->parent) {
    uint32_t origin = shape->prototype ? object_shape(engine, shape->prototype)->origin : 0;
    if ((shape->prototype && !origin) || shape->flags & SHAPE_NOT_EXTENSIBLE) return 0;
    return native_image_find_shape(
        image, (ImageShape){.origin = origin, .kind = shape->kind, .inline_capacity = shape->inline_capacity},
        NULL);
  }
  if (shape->parent->id > image->shape_count) return 0;
  ImageShape wanted = {shape->parent->id, .attributes = shape->key.bits ? shape->attributes : 0};
  if (!shape->key.bits) return native_image_find_shape(image, wanted, NULL);
  if (!key_is_symbol(shape->key)) {
    Text name = string_text(engine, value_as_cell(shape->key.bits));
    return native_image_find_shape(image, wanted, &name);
  }
  wanted.origin = ((Symbol *)value_as_cell(shape->key.bits))->origin;
  return wanted.origin ? native_image_find_shape(image, wanted, NULL) : 0;
}

// A new property changes nothing that code knows of the object, unless it hides one that code takes as
// inherited.
static ShapeId shape_family(Engine *engine, const Shape *shape) {
  const NativeImage *image = native_of(engine)->image;
  if (!shape->parent) return 0;
  ShapeId family = shape->parent->id ^ engine->shape_families[shape->parent->id];
  if (!family || !shape->key.bits || key_is_private(shape->key)) return family;
  return key_is_symbol(shape->key) ||
                 native_image_may_inherit(image, string_text(engine, value_as_cell(shape->key.bits)))
             ? 0
             : family;
}

// Code gives an object an id only after checks that show all of that shape's origins to exist.
static Shape *make_reserved_shape(Engine *engine, ShapeId id) {
  Native *native = native_of(engine);
  const ImageShape *wanted = (const ImageShape *)native_image_at(native->image, native->image->shapes) + id;
  void *origin = wanted->origin ? origin_cell(native, wanted->origin) : NULL;
  if (!wanted->parent) return shape_root(engine, origin, (CellKind)wanted->kind, wanted->inline_capacity);
  Key key = wanted->name ? key_from_text(engine, text_in_words(native_image_at(native->image, wanted->name)))
                         : key_from_symbol(origin);
  Shape *shape = shape_add(engine, engine_shape(engine, wanted->parent), key, wanted->attributes);
  assert(shape->id == id);
  return shape;
}

static int32_t instance_capacity(Engine *engine, Object *prototype) {
  const NativeImage *image = native_of(engine)->image;
  uint32_t origin = object_shape(engine, prototype)->origin;
  return origin > image->origin_count
             ? -1
             : ((const uint8_t *)native_image_at(image, image->instance_capacities))[origin] - 1;
}

static void trace_origins(Tracer *tracer, void *data) {
  VECTOR_FOR_EACH (origin, &((Native *)data)->origins) trace_cell(tracer, origin->cell);
}

void origins_attach(Native *native) {
  native->hooks.name_origin = name_origin;
  native->hooks.origin_ready = origin_ready;
  heap_add_client(native->engine, (HeapClient){.trace_roots = trace_origins, .data = native});
  if (!native->image) return;
  native->hooks.reserved_shape_id = reserved_shape_id;
  native->hooks.shape_family = shape_family;
  native->hooks.make_reserved_shape = make_reserved_shape;
  native->hooks.instance_capacity = instance_capacity;
}
