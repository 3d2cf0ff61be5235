#include "feedback/storage/transfer.h"

enum : uint64_t { LEFT_OUT = 1 };

// True, with the copy or NULL in `*copy`, if there is nothing to copy or it has been done.
static bool find_copy(const Transfer *transfer, const void *original, void **copy) {
  uint64_t known = original ? map_get(&transfer->copies, (uintptr_t)original) : LEFT_OUT;
  *copy = known == LEFT_OUT ? NULL : (void *)(uintptr_t)known;
  return known;
}

static void *remember_copy(Transfer *transfer, const void *original, const void *copy) {
  map_put(&transfer->copies, (uintptr_t)original, copy ? (uintptr_t)copy : LEFT_OUT);
  return (void *)copy;
}

ProfileFunction *transfer_function(Transfer *transfer, const ProfileFunction *function) {
  void *copy;
  if (find_copy(transfer, function, &copy)) return copy;
  return remember_copy(transfer, function, transfer->find_function(transfer, function));
}

static Origin *transfer_origin(Transfer *transfer, const Origin *origin) {
  if (!origin) return NULL;
  Origin copy = *origin;
  copy.function = transfer_function(transfer, origin->function);
  return origin->function && !copy.function ? NULL : profile_origin(transfer->into, copy);
}

static const ProfileKey *transfer_key(Transfer *transfer, const ProfileKey *key) {
  void *known;
  if (find_copy(transfer, key, &known)) return known;
  ProfileKey copy = {key->name, transfer_origin(transfer, key->symbol)};
  bool is_kept =
      key->symbol ? copy.symbol != NULL : !transfer->keeps_name || transfer->keeps_name(transfer, key->name);
  return remember_copy(transfer, key, is_kept ? profile_key(transfer->into, copy) : NULL);
}

static const Target *transfer_target(Transfer *transfer, const Target *target) {
  if (!target) return NULL;
  Target copy = {transfer_function(transfer, target->function), target->builtin,
                 transfer_origin(transfer, target->object)};
  return copy.function || copy.builtin || copy.object ? profile_target(transfer->into, copy) : NULL;
}

static ProfileShape *transfer_shape(Transfer *transfer, const ProfileShape *shape) {
  void *copy;
  if (find_copy(transfer, shape, &copy)) return copy;
  if (shape->parent) {
    ProfileShape *parent = transfer_shape(transfer, shape->parent);
    const ProfileKey *key = transfer_key(transfer, shape->key);
    if (parent && (key || !shape->key))
      copy = profile_child_shape(transfer->into, parent, key, shape->attributes);
  } else {
    ProfileShape root = *shape;
    root.origin = transfer_origin(transfer, shape->origin);
    if (root.origin || !shape->origin) copy = profile_root_shape(transfer->into, root);
  }
  return remember_copy(transfer, shape, copy);
}

static bool transfer_case(Transfer *transfer, const Case *seen, Case *copy) {
  *copy = *seen;
  return (!seen->shape || (copy->shape = transfer_shape(transfer, seen->shape))) &&
         (!seen->other_shape || (copy->other_shape = transfer_shape(transfer, seen->other_shape))) &&
         (!seen->key || (copy->key = transfer_key(transfer, seen->key))) &&
         (!seen->target || (copy->target = transfer_target(transfer, seen->target))) &&
         (!seen->forwarded || (copy->forwarded = transfer_target(transfer, seen->forwarded)));
}

static void transfer_site(Transfer *transfer, Site *into, const Site *from) {
  into->left |= from->left;
  into->right |= from->right;
  into->stored |= from->stored;
  into->flags |= from->flags;
  bool had_other = site_other_count(into);
  uint64_t new_cases = 0;
  VECTOR_FOR_EACH (seen, &from->cases) {
    Case copy;
    if (!transfer_case(transfer, seen, &copy)) continue;
    Case *known = site_case(&transfer->into->arena, into, &copy, UINT32_MAX);
    bool is_new = seen->count && !known->count;
    new_cases += is_new;
    known->count = count_add(known->count, transfer->adds_only_what_is_new ? is_new : seen->count);
  }
  if (transfer->adds_only_what_is_new) {
    // The least that makes each way through the site that `from` took one that `into` has taken too.
    uint64_t newly_taken = from->taken && !into->taken;
    uint64_t newly_passed = from->count > from->taken && into->count <= into->taken;
    uint64_t new_other = site_other_count(from) && !had_other;
    into->taken += newly_taken;
    into->count = count_add(into->count, MAX(new_cases + new_other, newly_taken + newly_passed));
  } else {
    into->count = count_add(into->count, from->count);
    into->taken = count_add(into->taken, from->taken);
  }
}

bool site_is_empty(const Site *site) {
  return !(site->count | site->taken | site->left | site->right | site->stored | site->flags |
           site->cases.count);
}

bool site_has_only_numbers(const Site *site) {
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->shape || seen->key || seen->target || seen->result) return false;
  return true;
}

static FeedbackVector *reserve_sites(Arena *arena, ProfileFunction *function, uint32_t count) {
  if (!function->feedback) function->feedback = ARENA_NEW(arena, FeedbackVector);
  FeedbackVector *feedback = function->feedback;
  if (feedback->site_count >= count) return feedback;
  Site *sites = ARENA_ARRAY(arena, Site, count);
  if (feedback->site_count) memcpy(sites, feedback->sites, feedback->site_count * sizeof(Site));
  feedback->sites = sites;
  feedback->site_count = count;
  return feedback;
}

void transfer_feedback(Transfer *transfer, const ProfileFunction *function) {
  const FeedbackVector *from = function->feedback;
  uint32_t count = from ? from->site_count : 0;
  while (count && site_is_empty(&from->sites[count - 1])) count--;
  if (!from || (!count && !from->exits.count)) return;
  ProfileFunction *counterpart = transfer_function(transfer, function);
  if (!counterpart) return;
  Arena *arena = &transfer->into->arena;
  FeedbackVector *into = reserve_sites(arena, counterpart, MAX(count, (uint32_t)SLOT_FIRST_SITE));
  for (uint32_t index = 0; index < count; index++)
    transfer_site(transfer, &into->sites[index], &from->sites[index]);
  VECTOR_FOR_EACH (exit, &from->exits) feedback_add_exit(arena, into, *exit);
}

void transfer_descriptions(Transfer *transfer, const ProfileFunction *function) {
  for (uint32_t index = 0; index < function->feedback->site_count; index++)
    VECTOR_FOR_EACH (seen, &function->feedback->sites[index].cases) transfer_case(transfer, seen, &(Case){});
}

ProfileFunction *transfer_find_stored(Transfer *transfer, const ProfileFunction *function) {
  uint64_t key = hash_bytes(function->path, strlen(function->path),
                            hash_bytes(function->file, strlen(function->file), function->hash));
  ProfileFunction *found = (ProfileFunction *)(uintptr_t)map_get(&transfer->stored_functions, key);
  if (found) return found;
  found = profile_add_function(transfer->into);
  found->file = arena_format(&transfer->into->arena, "%s", function->file);
  found->path = arena_format(&transfer->into->arena, "%s", function->path);
  found->hash = function->hash;
  map_put(&transfer->stored_functions, key, (uintptr_t)found);
  return found;
}

void transfer_free(Transfer *transfer) {
  map_free(&transfer->copies);
  map_free(&transfer->stored_functions);
}

void profile_merge(Profile *result, const Profile *inputs, size_t input_count) {
  Transfer transfer = {result, transfer_find_stored};
  result->is_from_production = input_count > 0;
  for (size_t index = 0; index < input_count; index++)
    result->is_from_production &= inputs[index].is_from_production;
  for (int production = 0; production < 2; production++) {
    transfer.adds_only_what_is_new = production && !result->is_from_production;
    for (const Profile *input = inputs; input < inputs + input_count; input++) {
      if (input->is_from_production != production) continue;
      VECTOR_FOR_EACH (function, &input->functions) transfer_feedback(&transfer, *function);
    }
  }
  transfer_free(&transfer);
  profile_put_in_order(result);
}
