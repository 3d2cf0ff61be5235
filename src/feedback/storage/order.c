// The one order of a stored profile, whatever order the run met things in.
#include "feedback/storage/transfer.h"

#define COMPARE_PRESENCE(left, right) COMPARE_NUMBERS((left) != NULL, (right) != NULL)

static int compare_origins(const Origin *left, const Origin *right) {
  if (!left || !right || left == right) return COMPARE_PRESENCE(left, right);
  return COMPARE_NUMBERS(left->kind, right->kind)
             ?: (left->label ? strcmp(left->label, right->label) : stored_compare_functions(left->function, right->function))
                    ?: COMPARE_NUMBERS(left->ordinal, right->ordinal);
}

static int compare_keys(const ProfileKey *left, const ProfileKey *right) {
  if (!left || !right) return COMPARE_PRESENCE(left, right);
  return compare_origins(left->symbol, right->symbol) ?: text_compare(left->name, right->name);
}

static int compare_targets(const Target *left, const Target *right) {
  if (!left || !right) return COMPARE_PRESENCE(left, right);
  if (left->function && right->function) return stored_compare_functions(left->function, right->function);
  if (left->builtin && right->builtin) return strcmp(left->builtin, right->builtin);
  return compare_origins(left->object, right->object) ?: COMPARE_PRESENCE(left->builtin, right->builtin);
}

static uint32_t depth_of(const ProfileShape *shape) {
  return shape->property_count + !shape->is_extensible;
}

// Depth first, so each shape comes after its parent.
static int compare_shapes(const ProfileShape *left, const ProfileShape *right) {
  if (!left || !right || left == right) return COMPARE_PRESENCE(left, right);
  if (depth_of(left) > depth_of(right)) return compare_shapes(left->parent, right) ?: 1;
  if (depth_of(left) < depth_of(right)) return compare_shapes(left, right->parent) ?: -1;
  int order = left->parent ? compare_shapes(left->parent, right->parent)
                           : compare_origins(left->origin, right->origin);
  if (!order) order = compare_keys(left->key, right->key);
  if (!order) order = COMPARE_NUMBERS(left->attributes, right->attributes);
  if (!order) order = COMPARE_NUMBERS(left->kind, right->kind);
  if (!order) order = COMPARE_NUMBERS(left->inline_capacity, right->inline_capacity);
  return order ?: COMPARE_NUMBERS(left->is_watched, right->is_watched);
}

static int compare_origin_items(const void *left, const void *right) {
  return compare_origins(*(Origin *const *)left, *(Origin *const *)right);
}

static int compare_shape_items(const void *left, const void *right) {
  return compare_shapes(*(ProfileShape *const *)left, *(ProfileShape *const *)right);
}

static int compare_cases(const void *left_item, const void *right_item) {
  const Case *left = left_item, *right = right_item;
  int order = COMPARE_NUMBERS(right->count, left->count);
  if (!order) order = compare_shapes(left->shape, right->shape);
  if (!order) order = compare_shapes(left->other_shape, right->other_shape);
  if (!order) order = compare_keys(left->key, right->key);
  if (!order) order = compare_targets(left->target, right->target);
  if (!order) order = compare_targets(left->forwarded, right->forwarded);
  if (!order) order = COMPARE_NUMBERS(left->number, right->number);
  return order ?: COMPARE_NUMBERS(left->result, right->result);
}

static int compare_exits(const void *left_item, const void *right_item) {
  const RecordedExit *left = left_item, *right = right_item;
  return COMPARE_NUMBERS(left->instruction, right->instruction)
             ?: COMPARE_NUMBERS(left->reason, right->reason);
}

static void put_feedback_in_order(FeedbackVector *feedback) {
  for (Site *site = feedback->sites; site < feedback->sites + feedback->site_count; site++) {
    VECTOR_SORT(&site->cases, compare_cases);
    uint32_t limit = site_has_only_numbers(site) ? SWITCH_MAX_CASES : SITE_MAX_CASES;
    site->cases.count = MIN(site->cases.count, limit);
  }
  VECTOR_SORT(&feedback->exits, compare_exits);
  feedback->exits.count = MIN(feedback->exits.count, (uint32_t)FUNCTION_MAX_EXITS);
}

void profile_put_in_order(Profile *profile) {
  stored_sort_functions(profile);
  VECTOR_SORT(&profile->origins, compare_origin_items);
  VECTOR_SORT(&profile->shapes, compare_shape_items);
  for (uint32_t index = 0; index < profile->origins.count; index++)
    profile->origins.items[index]->id = index + 1;
  for (uint32_t index = 0; index < profile->shapes.count; index++)
    profile->shapes.items[index]->id = index + 1;
  VECTOR_FOR_EACH (function, &profile->functions)
    if ((*function)->feedback) put_feedback_in_order((*function)->feedback);
}
