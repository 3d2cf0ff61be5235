// A compiler's profile: read from text, or set through calls.
#include "feedback/site_text.h"
#include "optimizer/api/compiler.h"

static bool adopt(GpCompiler *compiler, Profile *stored, GpError *error) {
  if (compiler->is_profile_in_use || !compiler->functions.count) {
    profile_free(stored);
    return api_fail(
        error, "a compiler takes one profile: after its files, and before any count is set or graph built");
  }
  MatchReport report = {};
  Profile *old = &compiler->profile;
  profile_match(stored, old->scripts.items, old->scripts.count, api_profile_root(&compiler->arena, old),
                &report);
  profile_free(old);
  compiler->profile = *stored;
  compiler->matched_share = report.matched_share;
  compiler->is_profile_in_use = true;
  return true;
}

bool gp_read_profile(GpCompiler *compiler, const char *path, GpError *error) {
  Profile stored = {};
  Buffer message = {};
  return profile_read(&stored, path, &message) ? adopt(compiler, &stored, error)
                                               : compiler_fail_with(error, &message);
}

bool gp_parse_profile(GpCompiler *compiler, const char *text, size_t size, GpError *error) {
  Profile stored = {};
  Buffer message = {};
  return profile_parse(&stored, size ? text : "", api_text_size(text, size), "profile", &message)
             ? adopt(compiler, &stored, error)
             : compiler_fail_with(error, &message);
}

double gp_profile_match(const GpCompiler *compiler) {
  return compiler->matched_share;
}

FeedbackVector *compiler_feedback(const GpFunction *function) {
  const ProfileFunction *record = profile_find_function(&function->compiler->profile, function->bytecode);
  return record ? record->feedback : NULL;
}

uint64_t gp_invocation_count(const GpFunction *function) {
  return feedback_invocation_count(compiler_feedback(function));
}

static bool is_call(const FunctionBody *body, const FeedbackVector *feedback,
                    const Instruction *instruction) {
  return feedback_site(feedback, instruction->offset) &&
         site_role(body, feedback, instruction) == SITE_ROLE_CALL;
}

// The offsets of its calls, found when first asked for.
static const GpFunction *with_calls(const GpFunction *constant) {
  GpFunction *function = (GpFunction *)constant;
  if (function->has_listed_calls) return function;
  function->has_listed_calls = true;
  const FunctionBody *body = function->bytecode->body;
  Arena scratch = {};
  const FeedbackVector *feedback = feedback_create(&scratch, body);
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    if (is_call(body, feedback, &instruction))
      VECTOR_PUSH_IN(&function->compiler->arena, &function->calls, offset);
    offset += instruction.size;
  }
  arena_free(&scratch);
  return function;
}

bool gp_call_site(const GpFunction *function, size_t index, GpCallSite *site) {
  if (index >= with_calls(function)->calls.count) return false;
  uint32_t offset = function->calls.items[index];
  const FeedbackVector *feedback = compiler_feedback(function);
  SourceLocation location = compiler_locate(function->bytecode, offset);
  *site = (GpCallSite){location.line, location.column, feedback ? feedback_site(feedback, offset)->count : 0};
  return true;
}

// Left at zero, the other sites would say that their code never runs.
static void assume_counts(const GpFunction *function, FeedbackVector *feedback, uint64_t count) {
  const FunctionBody *body = function->bytecode->body;
  feedback->sites[SLOT_METADATA].left = TYPE_ANY;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    Site *site = feedback_site(feedback, offset);
    offset += instruction.size;
    if (!site) continue;
    site->left = site->right = site->stored = TYPE_ANY;
    if (is_call(body, feedback, &instruction)) continue;
    bool branches = site_role(body, feedback, &instruction) == SITE_ROLE_BRANCH;
    site->count = branches && count == 1 ? 2 : count;
    site->taken = branches ? site->count / 2 : 0;
  }
}

static FeedbackVector *writable_feedback(GpFunction *function) {
  Profile *profile = &function->compiler->profile;
  ProfileFunction *record = profile_function(profile, function->bytecode);
  function->compiler->is_profile_in_use = true;
  if (!record->feedback) {
    record->feedback = feedback_create(&profile->arena, function->bytecode->body);
    function->has_assumed_counts = true;
  }
  return record->feedback;
}

void gp_set_invocation_count(GpFunction *function, uint64_t count) {
  FeedbackVector *feedback = writable_feedback(function);
  feedback->sites[SLOT_INVOCATION_COUNT].count = count;
  if (function->has_assumed_counts) assume_counts(function, feedback, count);
}

bool gp_set_call_count(GpFunction *function, size_t index, GpFunction *target, uint64_t count,
                       GpError *error) {
  uint32_t call_count = with_calls(function)->calls.count;
  if (index >= call_count)
    return api_fail(error, "%s has %u call sites, and so none numbered %zu", function->name, call_count,
                    index);
  if (target && target->compiler != function->compiler)
    return api_fail(error, "the target %s belongs to another compiler", target->name);
  Profile *profile = &function->compiler->profile;
  Site *site = feedback_site(writable_feedback(function), function->calls.items[index]);
  uint64_t others = target ? site_other_count(site) : count;
  if (target) {
    Case description = {.target =
                            profile_target(profile, (Target){profile_function(profile, target->bytecode)})};
    Case *seen = NULL;
    VECTOR_FOR_EACH (known, &site->cases)
      if (known->target == description.target) seen = known;
    if (!seen) seen = site_case(&profile->arena, site, &description, SITE_MAX_CASES);
    if (!seen) return api_fail(error, "a call site holds at most %d targets", SITE_MAX_CASES);
    seen->count = count;
  }
  site->count = others;
  VECTOR_FOR_EACH (seen, &site->cases) site->count = count_add(site->count, seen->count);
  return true;
}
