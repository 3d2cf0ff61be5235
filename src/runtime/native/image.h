// The tables of a compiled program, as one position-independent blob that is used where it lies.
//
// Compiled code compares shape ids with constants. The image says which shape each such id stands for,
// and the engine gives a shape its id when it first makes one that fits the description.
#pragma once

#include "feedback/profile.h"
#include "runtime/native/unit.h"

// Where `function` is meaningless, `ordinal` is the Intrinsic or the KnownKey.
typedef struct ImageOrigin {
  uint32_t kind;
  uint32_t script;
  uint32_t function;
  uint32_t ordinal;
} ImageOrigin;

// A root has a prototype's origin, or 0. Any other shape has a parent, and a symbol's origin or a name, or
// neither if it only prevents extensions.
typedef struct ImageShape {
  uint32_t parent;
  uint32_t origin;
  uint32_t name; // The offset of a text in the image, laid out as in a unit.
  uint8_t kind;
  uint8_t inline_capacity;
  uint8_t attributes;
  uint8_t unused;
} ImageShape;

enum { INHERITED_NAME_WORDS = 256 };

// Offsets count from the start of the image. An index is an open-addressed table of ids, of a size that is a
// power of two.
typedef struct NativeImage {
  uint32_t origin_count;
  uint32_t origins; // By id, from 0, which is unused. So are the shapes.
  uint32_t origin_index;
  uint32_t origin_index_size;
  uint32_t instance_capacities; // A byte for each origin: the capacity plus one, or 0.
  uint32_t shape_count;
  uint32_t shapes;
  uint32_t shape_index;
  uint32_t shape_index_size;
  uint32_t unit_count;
  uint32_t unit_keys; // The script and function of each, in order.
  uint32_t units;     // The offset of each description.
  uint32_t has_stress_exits;
  uint64_t
      inherited_names[INHERITED_NAME_WORDS]; // A bit for the hash of each of the profile's `inherited_keys`.
} NativeImage;

// The profile's shape and origin ids must be their places in its lists. The units must be in order.
void native_image_write(Buffer *image, Profile *profile, UnitDescription *const *units, uint32_t unit_count,
                        bool has_stress_exits);
// Each gives 0 for what the image does not have. `name` is the text that `shape.name` would point to, if any.
uint32_t native_image_find_origin(const NativeImage *image, ImageOrigin origin);
uint32_t native_image_find_shape(const NativeImage *image, ImageShape shape, const Text *name);
bool native_image_may_inherit(const NativeImage *image, Text name);
// The first of the function's units, or `unit_count`.
uint32_t native_image_find_units(const NativeImage *image, uint32_t script, uint32_t function);

static inline const void *native_image_at(const NativeImage *image, uint32_t offset) {
  return (const char *)image + offset;
}

static inline const UnitDescription *native_image_unit(const NativeImage *image, uint32_t number) {
  return native_image_at(image, ((const uint32_t *)native_image_at(image, image->units))[number]);
}

static inline Text text_in_words(const uint32_t *words) {
  return (Text){words + 1, words[0] / 2, words[0] & 1};
}
