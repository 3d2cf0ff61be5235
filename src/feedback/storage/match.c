// Ties a stored profile's records to a program's functions. Each round binds only what the earlier ones left:
//
//   1. the same file, path and hash;
//   2. the same but for ordinals, which shift when a sibling of the same name is added or removed;
//   3. the same file and path: the function changed, so it loses its feedback but keeps its identity;
//   4. the same path and hash, if only one free function has them: its file was renamed;
//   5. the same hash, if only one free function has it: it was renamed or moved.
#include "bytecode/hash.h"
#include "feedback/storage/transfer.h"

#include <ctype.h>

enum { MAX_NAMED_STALE = 5 };

typedef enum Search : uint8_t { SEARCH_SIBLINGS, SEARCH_OTHER_FILES, SEARCH_ANYWHERE } Search;

typedef struct Candidate {
  BytecodeFunction *bytecode;
  const char *file;
  const char *path;
  uint64_t hash;
  const ProfileFunction *owner; // The first record that was bound to it.
  struct Candidate *next;       // With the same key, in one round.
} Candidate;

typedef struct Matcher {
  Arena arena;
  const Profile *stored;
  VECTOR(Candidate *) candidates;
  Map by_path;
  Map bindings; // From a record to its Candidate.
} Matcher;

static Candidate *candidate_at(const Map *map, uint64_t key) {
  return (Candidate *)(uintptr_t)map_get(map, key);
}

static uint64_t path_key(const char *file, const char *path) {
  return hash_bytes(path, strlen(path), hash_bytes(file, strlen(file), 0));
}

static uint64_t key_without_ordinals(const char *file, const char *path, uint64_t hash) {
  uint64_t key = hash_bytes(file, strlen(file), hash);
  for (; *path; path++)
    if (*path == '#' && isdigit((uint8_t)path[1]))
      path += strspn(path + 1, "0123456789");
    else
      key = hash_combine(key, (uint8_t)*path);
  return key;
}

static void add_candidates(Matcher *matcher, Script *script, const char *root) {
  const char *file = stored_file_name(&matcher->arena, script, root);
  const char **paths = stored_function_paths(&matcher->arena, script);
  for (uint32_t index = 0; index < script->function_count; index++) {
    uint64_t key = path_key(file, paths[index]);
    if (map_get(&matcher->by_path, key)) continue;
    Candidate *candidate = ARENA_NEW(&matcher->arena, Candidate);
    *candidate = (Candidate){script_function(script, index), file, paths[index]};
    VECTOR_PUSH_IN(&matcher->arena, &matcher->candidates, candidate);
    map_put(&matcher->by_path, key, (uintptr_t)candidate);
  }
}

// Loads the body, and gives 0 if that fails.
static uint64_t hash_of(Candidate *candidate) {
  if (!candidate->hash && script_load_body(candidate->bytecode))
    candidate->hash = body_hash(candidate->bytecode);
  return candidate->hash;
}

static Candidate *binding_of(const Matcher *matcher, const ProfileFunction *record) {
  return candidate_at(&matcher->bindings, (uintptr_t)record);
}

static Candidate *namesake_of(const Matcher *matcher, const ProfileFunction *record) {
  return candidate_at(&matcher->by_path, path_key(record->file, record->path));
}

static void bind(Matcher *matcher, const ProfileFunction *record, Candidate *candidate) {
  map_put(&matcher->bindings, (uintptr_t)record, (uintptr_t)candidate);
  if (!candidate->owner) candidate->owner = record;
}

static void bind_by_path(Matcher *matcher, bool needs_hash) {
  VECTOR_FOR_EACH (record, &matcher->stored->functions) {
    Candidate *candidate = binding_of(matcher, *record) ? NULL : namesake_of(matcher, *record);
    if (!candidate || !hash_of(candidate) || (needs_hash && candidate->hash != (*record)->hash)) continue;
    // A merged profile may have records of several versions of one function.
    if (!candidate->owner || namesake_of(matcher, candidate->owner) == candidate)
      bind(matcher, *record, candidate);
  }
}

static uint64_t search_key(const char *file, const char *path, uint64_t hash, Search search) {
  if (search == SEARCH_SIBLINGS) return key_without_ordinals(file, path, hash);
  return search == SEARCH_OTHER_FILES ? hash_bytes(path, strlen(path), hash) : hash;
}

static void bind_by_hash(Matcher *matcher, Search search) {
  Map wanted = {}, free_functions = {};
  VECTOR_FOR_EACH (record, &matcher->stored->functions)
    if (!binding_of(matcher, *record))
      map_put(&wanted, search_key((*record)->file, (*record)->path, 0, search), true);
  for (uint32_t index = wanted.count ? matcher->candidates.count : 0; index--;) {
    Candidate *candidate = matcher->candidates.items[index];
    if (candidate->owner || !map_get(&wanted, search_key(candidate->file, candidate->path, 0, search)) ||
        !hash_of(candidate))
      continue;
    uint64_t key = search_key(candidate->file, candidate->path, candidate->hash, search);
    candidate->next = candidate_at(&free_functions, key);
    map_put(&free_functions, key, (uintptr_t)candidate);
  }
  VECTOR_FOR_EACH (record, &matcher->stored->functions) {
    if (binding_of(matcher, *record)) continue;
    uint64_t key = search_key((*record)->file, (*record)->path, (*record)->hash, search);
    Candidate *candidate = candidate_at(&free_functions, key);
    if (!candidate || (search != SEARCH_SIBLINGS && candidate->next)) continue;
    bind(matcher, *record, candidate);
    if (candidate->next)
      map_put(&free_functions, key, (uintptr_t)candidate->next);
    else
      map_remove(&free_functions, key);
  }
  map_free(&wanted);
  map_free(&free_functions);
}

static ProfileFunction *find_bound(Transfer *transfer, const ProfileFunction *record) {
  const Candidate *candidate = binding_of(transfer->data, record);
  if (!candidate) return NULL;
  ProfileFunction *function = profile_function(transfer->into, candidate->bytecode);
  function->file = arena_format(&transfer->into->arena, "%s", candidate->file);
  function->path = arena_format(&transfer->into->arena, "%s", candidate->path);
  function->hash = candidate->hash;
  return function;
}

uint64_t feedback_heat(const FeedbackVector *feedback) {
  uint64_t total = 0;
  for (uint32_t index = 0; feedback && index < feedback->site_count; index++)
    total = count_add(total, feedback->sites[index].count);
  return total;
}

static bool applies_to(const ProfileFunction *record, const Candidate *candidate) {
  if (!candidate || candidate->hash != record->hash) return false;
  Arena scratch = {};
  bool fits =
      record->feedback->site_count <= feedback_create(&scratch, candidate->bytecode->body)->site_count;
  arena_free(&scratch);
  return fits;
}

static void attach(Profile *profile, const ProfileFunction *function) {
  const FunctionBody *body = function->bytecode->body;
  FeedbackVector *feedback = function->feedback;
  feedback_attach(&profile->arena, feedback, body);
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    Site *site = instruction.opcode == OP_SwitchOnSmi ? NULL : feedback_site(feedback, offset);
    if (site) site->cases.count = MIN(site->cases.count, (uint32_t)SITE_MAX_CASES);
    offset += instruction.size;
  }
}

static int compare_stale(const void *left_item, const void *right_item) {
  const StaleFunction *left = left_item, *right = right_item;
  return COMPARE_NUMBERS(right->count, left->count) ?: strcmp(left->file, right->file) ?: strcmp(left->path, right->path);
}

static void keep_what_applies(Matcher *matcher, Profile *live, MatchReport *report) {
  Transfer transfer = {live, find_bound, .data = matcher};
  double matched = 0, total = 0;
  VECTOR_FOR_EACH (item, &matcher->stored->functions) {
    const ProfileFunction *record = *item;
    if (!record->feedback) continue;
    const Candidate *candidate = binding_of(matcher, record), *namesake = namesake_of(matcher, record);
    uint64_t count = feedback_heat(record->feedback);
    total += (double)count;
    if (applies_to(record, candidate)) {
      transfer_feedback(&transfer, record);
      matched += (double)count;
      report->matched_count++;
      report->moved_count += candidate != namesake;
    } else {
      // Compiled code has the shapes' numbers in it. If they shifted, none of it could be reused.
      transfer_descriptions(&transfer, record);
      StaleFunction stale = {arena_format(&live->arena, "%s", record->file),
                             arena_format(&live->arena, "%s", record->path), count, !namesake};
      VECTOR_PUSH_IN(&live->arena, &report->stale, stale);
    }
  }
  transfer_free(&transfer);
  VECTOR_SORT(&report->stale, compare_stale);
  report->matched_share = total > 0 ? matched / total : !report->stale.count;
}

void profile_match(Profile *profile, Script *const *scripts, uint32_t script_count, const char *root,
                   MatchReport *report) {
  Matcher matcher = {.stored = profile};
  Profile live = {.is_from_production = profile->is_from_production};
  *report = (MatchReport){};
  for (uint32_t index = 0; index < script_count; index++) {
    profile_script_number(&live, scripts[index]);
    if (profile->functions.count) add_candidates(&matcher, scripts[index], root);
  }
  bind_by_path(&matcher, true);
  bind_by_hash(&matcher, SEARCH_SIBLINGS);
  bind_by_path(&matcher, false);
  bind_by_hash(&matcher, SEARCH_OTHER_FILES);
  bind_by_hash(&matcher, SEARCH_ANYWHERE);
  keep_what_applies(&matcher, &live, report);
  VECTOR_FOR_EACH (function, &live.functions)
    if ((*function)->feedback) attach(&live, *function);
  map_free(&matcher.by_path);
  map_free(&matcher.bindings);
  arena_free(&matcher.arena);
  profile_free(profile);
  *profile = live;
}

void match_report_describe_stale(Buffer *buffer, const MatchReport *report) {
  uint32_t count = report->stale.count, named = MIN(count, (uint32_t)MAX_NAMED_STALE);
  if (!count) return;
  buffer_format(buffer, "%u function%s changed since the profile was recorded", count, count == 1 ? "" : "s");
  for (uint32_t index = 0; index < named; index++) {
    const StaleFunction *stale = &report->stale.items[index];
    buffer_format(buffer, "%s %s (%s%s)", index ? "," : ":", stored_path_name(stale->path),
                  stale->is_missing ? "gone from " : "", stale->file);
  }
  if (count > named) buffer_format(buffer, ", and %u more", count - named);
}
