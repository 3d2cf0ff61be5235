#include "runtime/native/image.h"

#include "runtime/native/labels.h"

static uint64_t hash_origin(ImageOrigin origin) {
  return hash_combine((uint64_t)origin.script << 32 | origin.function,
                      (uint64_t)origin.kind << 32 | origin.ordinal);
}

static uint64_t hash_shape(ImageShape shape, const Text *name) {
  uint64_t hash = hash_combine((uint64_t)shape.parent << 32 | shape.origin,
                               shape.kind << 16 | shape.inline_capacity << 8 | shape.attributes);
  return name ? text_hash(*name, hash) : hash;
}

uint32_t native_image_find_origin(const NativeImage *image, ImageOrigin origin) {
  const uint32_t *index = native_image_at(image, image->origin_index);
  const ImageOrigin *origins = native_image_at(image, image->origins);
  for (uint64_t place = hash_origin(origin);; place++) {
    uint32_t id = index[place & (image->origin_index_size - 1)];
    if (!id || memcmp(&origins[id], &origin, sizeof(origin)) == 0) return id;
  }
}

uint32_t native_image_find_shape(const NativeImage *image, ImageShape shape, const Text *name) {
  const uint32_t *index = native_image_at(image, image->shape_index);
  const ImageShape *shapes = native_image_at(image, image->shapes);
  for (uint64_t place = hash_shape(shape, name);; place++) {
    uint32_t id = index[place & (image->shape_index_size - 1)];
    const ImageShape *found = &shapes[id];
    if (!id) return 0;
    if (found->parent == shape.parent && found->origin == shape.origin && found->kind == shape.kind &&
        found->inline_capacity == shape.inline_capacity && found->attributes == shape.attributes &&
        !found->name == !name &&
        (!name || text_equals(*name, text_in_words(native_image_at(image, found->name)))))
      return id;
  }
}

static uint64_t name_bit(Text name) {
  return text_hash(name, 0) % (UINT64_C(64) * INHERITED_NAME_WORDS);
}

bool native_image_may_inherit(const NativeImage *image, Text name) {
  uint64_t bit = name_bit(name);
  return image->inherited_names[bit / 64] >> bit % 64 & 1;
}

uint32_t native_image_find_units(const NativeImage *image, uint32_t script, uint32_t function) {
  uint32_t low = 0, high = image->unit_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const uint32_t *key = (const uint32_t *)native_image_at(image, image->unit_keys) + (size_t)middle * 2;
    if (key[0] < script || (key[0] == script && key[1] < function))
      low = middle + 1;
    else
      high = middle;
  }
  const uint32_t *key = (const uint32_t *)native_image_at(image, image->unit_keys) + (size_t)low * 2;
  return low < image->unit_count && key[0] == script && key[1] == function ? low : image->unit_count;
}

static uint32_t append(Buffer *image, const void *data, size_t size) {
  uint32_t offset = (uint32_t)image->size;
  buffer_append(image, data, size);
  while (image->size % sizeof(uint32_t)) buffer_append_byte(image, 0);
  return offset;
}

typedef struct Index {
  uint32_t *ids;
  uint32_t size;
} Index;

static Index index_create(Arena *arena, uint32_t count) {
  uint32_t size = 2;
  while (size < 2 * count) size *= 2;
  return (Index){ARENA_ARRAY(arena, uint32_t, size), size};
}

static void index_add(Index index, uint64_t hash, uint32_t id) {
  while (index.ids[hash & (index.size - 1)]) hash++;
  index.ids[hash & (index.size - 1)] = id;
}

static ImageOrigin image_origin(Profile *profile, const Origin *origin) {
  if (origin->kind == ORIGIN_INTRINSIC)
    return (ImageOrigin){origin->kind, .ordinal = intrinsic_by_label(text_from_ascii(origin->label))};
  if (origin->kind == ORIGIN_KNOWN_SYMBOL)
    return (ImageOrigin){origin->kind, .ordinal = known_symbol_by_label(text_from_ascii(origin->label))};
  const BytecodeFunction *function = origin->function->bytecode;
  return (ImageOrigin){origin->kind, profile_script_number(profile, function->script), function->index,
                       origin->ordinal};
}

static void write_origins(Buffer *image, NativeImage *header, Profile *profile, Arena *arena) {
  ImageOrigin *origins = ARENA_ARRAY(arena, ImageOrigin, header->origin_count + 1);
  uint8_t *capacities = ARENA_ARRAY(arena, uint8_t, header->origin_count + 1);
  Index index = index_create(arena, header->origin_count + 1);
  VECTOR_FOR_EACH (origin, &profile->origins) {
    origins[(*origin)->id] = image_origin(profile, *origin);
    index_add(index, hash_origin(origins[(*origin)->id]), (*origin)->id);
  }
  VECTOR_FOR_EACH (shape, &profile->shapes)
    if ((*shape)->is_instance_root && !(*shape)->parent && (*shape)->origin)
      capacities[(*shape)->origin->id] = (*shape)->inline_capacity + 1;
  header->origins = append(image, origins, (header->origin_count + 1) * sizeof(ImageOrigin));
  header->instance_capacities = append(image, capacities, header->origin_count + 1);
  header->origin_index = append(image, index.ids, index.size * sizeof(uint32_t));
  header->origin_index_size = index.size;
}

static uint32_t write_name(Buffer *image, Map *written, const ProfileKey *key) {
  uint32_t offset = (uint32_t)map_get(written, (uintptr_t)key);
  if (offset) return offset;
  offset = append(image, &(uint32_t){key->name.length * 2 + key->name.wide}, sizeof(uint32_t));
  append(image, key->name.units, (size_t)key->name.length << key->name.wide);
  map_put(written, (uintptr_t)key, offset);
  return offset;
}

static void write_shapes(Buffer *image, NativeImage *header, const Profile *profile, Arena *arena) {
  ImageShape *shapes = ARENA_ARRAY(arena, ImageShape, header->shape_count + 1);
  Index index = index_create(arena, header->shape_count + 1);
  Map names = {};
  VECTOR_FOR_EACH (entry, &profile->shapes) {
    const ProfileShape *shape = *entry;
    const ProfileKey *key = shape->key;
    const Origin *origin = !shape->parent ? shape->origin : key ? key->symbol : NULL;
    if (shape->is_watched) continue;
    ImageShape *written = &shapes[shape->id];
    *written = shape->parent ? (ImageShape){shape->parent->id, .attributes = shape->attributes}
                             : (ImageShape){.kind = shape->kind, .inline_capacity = shape->inline_capacity};
    written->origin = origin ? origin->id : 0;
    if (key && !key->symbol) written->name = write_name(image, &names, key);
    index_add(index, hash_shape(*written, written->name ? &key->name : NULL), shape->id);
  }
  map_free(&names);
  header->shapes = append(image, shapes, (header->shape_count + 1) * sizeof(ImageShape));
  header->shape_index = append(image, index.ids, index.size * sizeof(uint32_t));
  header->shape_index_size = index.size;
}

void native_image_write(Buffer *image, Profile *profile, UnitDescription *const *units, uint32_t unit_count,
                        bool has_stress_exits) {
  Arena arena = {};
  NativeImage header = {.origin_count = profile->origins.count,
                        .shape_count = profile->shapes.count,
                        .unit_count = unit_count,
                        .has_stress_exits = has_stress_exits};
  VECTOR_FOR_EACH (key, &profile->inherited_keys) {
    uint64_t bit = name_bit((*key)->name);
    header.inherited_names[bit / 64] |= UINT64_C(1) << bit % 64;
  }
  append(image, &header, sizeof(header));
  write_origins(image, &header, profile, &arena);
  write_shapes(image, &header, profile, &arena);
  header.unit_keys = (uint32_t)image->size;
  for (uint32_t number = 0; number < unit_count; number++)
    append(image, (uint32_t[]){units[number]->script, units[number]->function}, 2 * sizeof(uint32_t));
  uint32_t *offsets = ARENA_ARRAY(&arena, uint32_t, unit_count);
  for (uint32_t number = 0; number < unit_count; number++)
    offsets[number] = append(image, units[number], units[number]->size);
  header.units = append(image, offsets, unit_count * sizeof(uint32_t));
  memcpy(image->data, &header, sizeof(header));
  arena_free(&arena);
}
