#include "feedback/site_text.h"

#include "feedback/storage/names.h"

#include <inttypes.h>

enum { MAX_POLYMORPHIC = 4 };

const char *const site_role_names[SITE_ROLE_COUNT] = {"operation", "call", "property", "global",
                                                      "branch",    "loop", "switch"};
const char *const polymorphism_names[] = {"monomorphic", "polymorphic", "megamorphic"};

SiteRole site_role(const FunctionBody *body, const FeedbackVector *feedback, const Instruction *instruction) {
  uint8_t flags = opcode_info[instruction->opcode].flags;
  if (instruction->opcode == OP_JumpLoop) return SITE_ROLE_LOOP;
  if (instruction->opcode == OP_TestInstanceOf) return SITE_ROLE_PROPERTY;
  if (flags & (OPCODE_JUMP | OPCODE_SWITCH))
    return flags & OPCODE_SWITCH ? SITE_ROLE_SWITCH : SITE_ROLE_BRANCH;
  size_t slot = (size_t)(feedback_site(feedback, instruction->offset) - feedback->sites);
  switch (slot < body->slot_count ? body->slots[slot].kind : SLOT_KIND_NONE) {
  case SLOT_KIND_CALL: return SITE_ROLE_CALL;
  case SLOT_KIND_LOAD_GLOBAL:
  case SLOT_KIND_STORE_GLOBAL: return SITE_ROLE_GLOBAL;
  case SLOT_KIND_LOAD_NAMED:
  case SLOT_KIND_STORE_NAMED:
  case SLOT_KIND_LOAD_KEYED:
  case SLOT_KIND_STORE_KEYED: return SITE_ROLE_PROPERTY;
  default: return SITE_ROLE_OPERATION;
  }
}

static bool look_alike(const Case *left, const Case *right, SiteRole role) {
  if (role == SITE_ROLE_CALL) return left->target == right->target && left->forwarded == right->forwarded;
  return left->shape == right->shape && left->key == right->key && left->number == right->number &&
         (role != SITE_ROLE_GLOBAL || left->target == right->target);
}

// The count of all the cases that look like this one, or 0 unless it is the first of them.
static uint64_t group_count(const Site *site, const Case *seen, SiteRole role) {
  uint64_t count = 0;
  VECTOR_FOR_EACH (other, &site->cases) {
    if (!look_alike(seen, other, role)) continue;
    if (other < seen) return 0;
    count = count_add(count, other->count);
  }
  return count;
}

Polymorphism site_polymorphism(const Site *site, SiteRole role) {
  if (role != SITE_ROLE_CALL && role != SITE_ROLE_PROPERTY) return MONOMORPHIC;
  uint32_t groups = site_other_count(site) != 0;
  VECTOR_FOR_EACH (seen, &site->cases) groups += group_count(site, seen, role) != 0;
  if (groups > 1 && site_other_count(site) > site->count / 2) return MEGAMORPHIC;
  return groups > MAX_POLYMORPHIC ? MEGAMORPHIC : groups > 1 ? POLYMORPHIC : MONOMORPHIC;
}

void case_describe(Buffer *buffer, const Case *seen, SiteRole role) {
  if (role == SITE_ROLE_SWITCH) {
    buffer_format(buffer, "entry %d", seen->number);
  } else if (seen->target && (role == SITE_ROLE_CALL || role == SITE_ROLE_GLOBAL)) {
    target_describe(buffer, seen->target);
  } else if (seen->result == RESULT_ELEMENT && (uint32_t)seen->number < cell_kind_words.count) {
    vocabulary_append(buffer, &cell_kind_words, (uint32_t)seen->number);
    buffer_append_string(buffer, " element");
  } else if (seen->shape) {
    shape_describe(buffer, seen->shape);
  } else if (seen->number && role == SITE_ROLE_PROPERTY) {
    types_describe(buffer, (TypeSet)seen->number);
  } else {
    buffer_append_string(buffer, "a value");
  }
  if (seen->forwarded) {
    buffer_append_string(buffer, " of ");
    target_describe(buffer, seen->forwarded);
  }
  if (seen->key) {
    buffer_append_string(buffer, " key ");
    key_describe(buffer, seen->key);
  }
}

static void append_share(Buffer *buffer, uint64_t count, uint64_t total) {
  if (count < total) buffer_format(buffer, " %.3g%%", 100 * (double)count / (double)total);
}

void site_describe_cases(Buffer *buffer, const Site *site, SiteRole role) {
  const char *separator = "";
  VECTOR_FOR_EACH (seen, &site->cases) {
    uint64_t count = group_count(site, seen, role);
    if (!count) continue;
    buffer_append_string(buffer, separator);
    case_describe(buffer, seen, role);
    append_share(buffer, count, site->count);
    separator = ", ";
  }
  if (!site_other_count(site)) return;
  buffer_format(buffer, "%s%s", separator, *separator ? "others" : "not named");
  append_share(buffer, site_other_count(site), site->count);
}

static void append_types(Buffer *buffer, const char *before, TypeSet types) {
  if (!types) return;
  buffer_append_string(buffer, before);
  types_describe(buffer, types);
}

void site_describe(Buffer *buffer, const FeedbackVector *feedback, const Site *site, SiteRole role) {
  if (!site->count) {
    buffer_append_string(buffer, "never ran");
    return;
  }
  buffer_format(buffer, "count %" PRIu64, site->count);
  if (role == SITE_ROLE_CALL || role == SITE_ROLE_LOOP)
    buffer_format(buffer, ", frequency %g", feedback_frequency(feedback, site->count));
  if (role == SITE_ROLE_BRANCH)
    buffer_format(buffer, ", taken %" PRIu64 " (%.3g%%)", site->taken,
                  100 * (double)site->taken / (double)site->count);
  append_types(buffer, "; types ", site->left);
  append_types(buffer, site->left ? ", " : "; types none, ", site->right);
  append_types(buffer, role == SITE_ROLE_CALL ? "; gives " : "; value ", site->stored);
  for (uint32_t bit = 0; bit < SITE_FLAG_COUNT; bit++)
    if (site->flags >> bit & 1) buffer_format(buffer, "; %s", site_flag_words.words[bit]);
  if (!site->cases.count && role != SITE_ROLE_CALL && role != SITE_ROLE_PROPERTY) return;
  Polymorphism polymorphism = site_polymorphism(site, role);
  buffer_format(buffer, polymorphism ? "; %s: " : "; ", polymorphism_names[polymorphism]);
  site_describe_cases(buffer, site, role);
}
