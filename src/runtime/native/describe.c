// Turns live values and shapes into a profile's descriptions of them.
#include "runtime/native/labels.h"
#include "runtime/native/state.h"
#include "runtime/objects/properties.h"

TypeSet type_of_value(Value value) {
  if (value_is_number(value)) return value_is_int32(value) ? TYPE_INT32 : TYPE_DOUBLE;
  if (value_is_cell(value)) return type_of_kind(value_kind(value));
  if (value_is_boolean(value)) return TYPE_BOOLEAN;
  return value == VALUE_UNDEFINED ? TYPE_UNDEFINED : value == VALUE_NULL ? TYPE_NULL : TYPE_HOLE;
}

static Origin *described_origin(Native *native, uint32_t id) {
  return id ? origin_at(native, id)->described : NULL;
}

static void *recall(const Native *native, const void *live) {
  return (void *)(uintptr_t)map_get(&native->described, (uintptr_t)live);
}

const ProfileKey *describe_key(Native *native, Key key) {
  if (key_is_index(key)) return NULL;
  if (!key_is_symbol(key))
    return profile_key(&native->profile, (ProfileKey){string_text(native->engine, value_as_cell(key.bits))});
  Origin *symbol = described_origin(native, ((Symbol *)value_as_cell(key.bits))->origin);
  return symbol ? profile_key(&native->profile, (ProfileKey){.symbol = symbol}) : NULL;
}

static ProfileShape *describe_root(Native *native, Shape *shape) {
  Engine *engine = native->engine;
  Object *prototype = shape->prototype;
  Origin *origin = prototype ? described_origin(native, object_shape(engine, prototype)->origin) : NULL;
  if ((prototype && !origin) || shape->flags & SHAPE_NOT_EXTENSIBLE) return NULL;
  bool is_instance_root =
      origin && origin->kind != ORIGIN_INTRINSIC && watched_shape(engine, prototype)->instance_root == shape;
  return profile_root_shape(&native->profile, (ProfileShape){.kind = shape->kind,
                                                             .inline_capacity = shape->inline_capacity,
                                                             .is_instance_root = is_instance_root,
                                                             .origin = origin});
}

const ProfileShape *describe_shape(Native *native, Shape *shape, bool may_add) {
  if (shape->flags & SHAPE_WATCHED) {
    Origin *origin = described_origin(native, shape->origin);
    return origin
               ? profile_root_shape(&native->profile,
                                    (ProfileShape){.kind = shape->kind, .is_watched = true, .origin = origin})
               : NULL;
  }
  if (shape->flags & SHAPE_DICTIONARY) return NULL;
  ProfileShape *described = recall(native, shape);
  if (described || !may_add) return described;
  if (shape->parent) {
    ProfileShape *parent = (ProfileShape *)describe_shape(native, shape->parent, true);
    const ProfileKey *key = parent && shape->key.bits ? describe_key(native, shape->key) : NULL;
    if (parent && (key || !shape->key.bits))
      described = profile_child_shape(&native->profile, parent, key, shape->attributes);
  } else {
    described = describe_root(native, shape);
  }
  if (!described) return NULL;
  described->id = shape->id;
  shape_pin(native->engine, shape);
  map_put(&native->described, (uintptr_t)shape, (uintptr_t)described);
  return described;
}

static const Target *describe_builtin(Native *native, const FunctionInfo *info) {
  static const Target unnamed;
  const Target *target = recall(native, info);
  if (!target) {
    Buffer label = {};
    target = builtin_label(info, &label)
                 ? profile_target(&native->profile, (Target){.builtin = buffer_string(&label)})
                 : &unnamed;
    map_put(&native->described, (uintptr_t)info, (uintptr_t)target);
    buffer_free(&label);
  }
  return target == &unnamed ? NULL : target;
}

const Target *describe_target(Native *native, Value value) {
  if (!value_is_object(value)) return NULL;
  if (value_is(value, CELL_BUILTIN))
    return describe_builtin(native, ((Function *)value_as_cell(value))->info);
  if (!value_is(value, CELL_CLOSURE)) {
    Origin *origin = described_origin(native, object_shape(native->engine, value_as_cell(value))->origin);
    return origin ? profile_target(&native->profile, (Target){.object = origin}) : NULL;
  }
  Template *template = closure_template(value_as_cell(value));
  if (template->script->script->kind == SCRIPT_EVAL && !template->tier) return NULL;
  TierState *tier = tier_of(native, template);
  if (!tier->target) tier->target = profile_target(&native->profile, (Target){tier->profile});
  return tier->target;
}
