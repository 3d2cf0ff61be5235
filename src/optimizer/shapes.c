// What an executable may decide about its shapes, because it will make them itself: their room and their ids.
#include "optimizer/ahead.h"
#include "runtime/objects/shape.h"

enum { FEW_OBJECTS = 32 };

static const ProfileShape *root_of(const ProfileShape *shape) {
  while (shape->parent) shape = shape->parent;
  return shape;
}

static uint64_t root_key(const ProfileShape *root, uint32_t capacity) {
  return (uintptr_t)root->origin << 8 | capacity;
}

// Counts the objects that grew to each size, by root.
static void count_growth(const Profile *profile, Map *grown) {
  VECTOR_FOR_EACH (function, &profile->functions) {
    const FeedbackVector *feedback = (*function)->feedback;
    for (uint32_t site = 0; feedback && site < feedback->site_count; site++) {
      VECTOR_FOR_EACH (seen, &feedback->sites[site].cases) {
        const ProfileShape *next = seen->other_shape;
        if (!next || !seen->shape || next->parent != seen->shape ||
            next->property_count > SHAPE_MAX_INLINE_CAPACITY)
          continue;
        uint64_t key = (uintptr_t)root_of(next) << 8 | next->property_count;
        map_put(grown, key, count_add(map_get(grown, key), MAX(seen->count, 1U)));
      }
    }
  }
}

// Room for what one object in eight grows to. Stores that the profile could not follow may have added more,
// so a size that loads have seen counts too while it is near.
static uint32_t needed_capacity(const ProfileShape *root, const Map *grown, uint32_t largest) {
  uint64_t most = 0;
  uint32_t needed = 0;
  for (uint32_t size = 1; size <= SHAPE_MAX_INLINE_CAPACITY; size++) {
    uint64_t count = map_get(grown, (uintptr_t)root << 8 | size);
    most = MAX(most, count);
    if (count && count >= most / 8) needed = size;
  }
  if (largest <= needed + 2 || (largest <= root->inline_capacity && !most)) needed = largest;
  return literal_inline_capacity(MAX(needed, MIN(largest, (uint32_t)root->inline_capacity)));
}

static void choose_capacities(Profile *profile) {
  Map grown = {}, largest = {}, taken = {};
  count_growth(profile, &grown);
  VECTOR_FOR_EACH (shape, &profile->shapes) {
    const ProfileShape *root = root_of(*shape);
    map_put(&largest, (uintptr_t)root,
            MAX(map_get(&largest, (uintptr_t)root), (uint64_t)(*shape)->property_count + 1));
    if (!root->is_watched) map_put(&taken, root_key(root, root->inline_capacity), true);
  }
  VECTOR_FOR_EACH (entry, &profile->shapes) {
    ProfileShape *shape = *entry;
    if (shape->parent) shape->inline_capacity = shape->parent->inline_capacity;
    if (shape->parent || !shape->is_instance_root || shape->is_watched || shape->kind != CELL_OBJECT ||
        !shape->origin)
      continue;
    uint32_t size = (uint32_t)map_get(&largest, (uintptr_t)shape) - 1;
    uint32_t capacity = size ? needed_capacity(shape, &grown, size) : shape->inline_capacity;
    // Two roots must not come to have one description.
    if (map_get(&taken, root_key(shape, capacity))) continue;
    map_put(&taken, root_key(shape, capacity), true);
    shape->inline_capacity = (uint8_t)capacity;
  }
  map_free(&grown);
  map_free(&largest);
  map_free(&taken);
}

// Children come after their parents in the list, so one pass each way numbers the trees depth first.
static void order_depth_first(Profile *profile) {
  uint32_t count = profile->shapes.count, next_root = 1;
  ProfileShape **shapes = (ProfileShape **)arena_copy(&profile->arena, (void *)profile->shapes.items,
                                                      count * sizeof(ProfileShape *));
  uint32_t *next_child = memory_allocate((count + 1) * sizeof(uint32_t));
  for (uint32_t index = count; index-- > 0;)
    if (shapes[index]->parent) shapes[index]->parent->descendant_count += shapes[index]->descendant_count + 1;
  for (uint32_t index = 0; index < count; index++) {
    ProfileShape *shape = shapes[index];
    uint32_t *next = shape->parent ? &next_child[shape->parent->id] : &next_root;
    shape->id = *next;
    shape->is_ordered = true;
    *next += shape->descendant_count + 1;
    next_child[shape->id] = shape->id + 1;
    profile->shapes.items[shape->id - 1] = shape;
  }
  free(next_child);
}

// An object gets a shape from a literal, a construction or a store. Where none says how many did, there are
// no more than had the parent.
static void find_few_objects(Profile *profile) {
  uint64_t *made = memory_allocate((profile->shapes.count + 1) * sizeof(uint64_t));
  VECTOR_FOR_EACH (function, &profile->functions) {
    const FeedbackVector *feedback = (*function)->feedback;
    for (uint32_t number = 0; feedback && number < feedback->site_count; number++) {
      const Site *site = &feedback->sites[number];
      VECTOR_FOR_EACH (seen, &site->cases) {
        bool adds = seen->other_shape && seen->shape && seen->other_shape->parent == seen->shape;
        const ProfileShape *shape = adds ? seen->other_shape : !site->left ? seen->shape : NULL;
        if (shape) made[shape->id] = count_add(made[shape->id], seen->count);
      }
    }
  }
  VECTOR_FOR_EACH (entry, &profile->shapes) {
    ProfileShape *shape = *entry;
    if (!made[shape->id] && shape->parent && shape->is_instance_root)
      made[shape->id] = made[shape->parent->id];
    shape->has_few_objects = shape->kind == CELL_OBJECT && made[shape->id] && made[shape->id] <= FEW_OBJECTS;
  }
  free(made);
}

void ahead_prepare_shapes(Profile *profile) {
  choose_capacities(profile);
  order_depth_first(profile);
  find_few_objects(profile);
}
