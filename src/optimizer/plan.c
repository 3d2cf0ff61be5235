// Frequency ranks the calls within a function. Absolute counts decide here which functions get the effort.
#include "graph/compile.h"
#include "optimizer/ahead.h"

enum {
  // A function that did less than this in training costs less to interpret than to page in and link.
  MIN_HEAT = 200,
  MIN_RUNS_OF_EACH_SITE = 3,
  // A loop that runs this long in one call is worth coming back into after an exit.
  LONG_LOOP_ROUNDS = 2000,
  // Generic code is kept for the functions that did this share of all the work, in case their guards keep
  // failing.
  GENERIC_SHARE_DIVISOR = 2000,
  // A function that did this share gets the whole inlining budget, and one that did less gets that much less.
  FULL_BUDGET_DIVISOR = 1000,
  // A module's top level is long, and has mostly run its course before compiling could pay.
  MAX_SITES_RUN_ONCE = 200,
};

static double heat_of(const FeedbackVector *feedback, uint32_t *sites_run) {
  double heat = 0;
  *sites_run = 0;
  for (uint32_t site = SLOT_INVOCATION_COUNT; site < feedback->site_count; site++) {
    heat += (double)feedback->sites[site].count;
    *sites_run += feedback->sites[site].count != 0;
  }
  return heat;
}

// Coming back in at an outer loop serves its inner ones too, unless it goes round only a few times.
static void plan_loops(UnitPlan *plan, const ProfileFunction *function, double heat) {
  const FunctionBody *body = function->bytecode->body;
  uint32_t first = plan->count;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    offset += instruction.size;
    if (instruction.opcode != OP_JumpLoop) continue;
    uint64_t rounds = feedback_site(function->feedback, instruction.offset)->count;
    uint32_t header = body_jump_target(body, &instruction);
    double per_call = feedback_frequency(function->feedback, rounds);
    bool has_long_inner = plan->count > first && VECTOR_LAST(plan).loop_offset > header;
    if (per_call < (has_long_inner ? 8 : LONG_LOOP_ROUNDS)) continue;
    while (plan->count > first && VECTOR_LAST(plan).loop_offset > header) plan->count--;
    VECTOR_PUSH(plan, (PlannedUnit){function->bytecode, UNIT_LOOP, header, heat / 64});
  }
}

// What one call of a function does, outside its loops.
static double straight_heat(const FeedbackVector *feedback, uint32_t sites_run) {
  return (double)sites_run * (double)feedback_invocation_count(feedback);
}

static void plan_function(UnitPlan *plan, const ProfileFunction *function, double total) {
  uint32_t sites_run, first = plan->count;
  double heat = heat_of(function->feedback, &sites_run), share = heat / total;
  // A small program is compiled whole: its training may have been as small.
  double least =
      MIN(MAX((double)MIN_HEAT, (double)sites_run * MIN_RUNS_OF_EACH_SITE), total / GENERIC_SHARE_DIVISOR);
  if (!heat || heat < least || graph_refusal(function->bytecode)) return;
  bool speculates = graph_may_speculate(function->bytecode),
       runs_once = feedback_invocation_count(function->feedback) <= 1;
  if (runs_once && sites_run > MAX_SITES_RUN_ONCE &&
      heat < straight_heat(function->feedback, sites_run) * MIN_RUNS_OF_EACH_SITE * 8)
    return;
  if (speculates) VECTOR_PUSH(plan, (PlannedUnit){function->bytecode, UNIT_SPECULATIVE, 0, heat});
  if (speculates) plan_loops(plan, function, heat);
  for (uint32_t index = first; index < plan->count; index++)
    plan->items[index].budget_share = MIN(share * FULL_BUDGET_DIVISOR, 1.0);
  if (!speculates || share * GENERIC_SHARE_DIVISOR >= 1)
    VECTOR_PUSH(plan, (PlannedUnit){function->bytecode, UNIT_GENERIC, 0, heat});
}

static void plan_trained(UnitPlan *plan, const Profile *profile) {
  double total = 0;
  uint32_t sites_run;
  VECTOR_FOR_EACH (function, &profile->functions)
    if ((*function)->feedback) total += heat_of((*function)->feedback, &sites_run);
  VECTOR_FOR_EACH (function, &profile->functions)
    if ((*function)->feedback) plan_function(plan, *function, total);
}

static void plan_untrained(UnitPlan *plan, const Profile *profile) {
  VECTOR_FOR_EACH (script, &profile->scripts) {
    for (uint32_t index = 0; index < (*script)->function_count; index++) {
      BytecodeFunction *function = script_function(*script, index);
      if (script_load_body(function) && !graph_refusal(function))
        VECTOR_PUSH(plan, (PlannedUnit){function, UNIT_GENERIC});
    }
  }
}

static int compare_units(const void *left_item, const void *right_item) {
  const PlannedUnit *left = left_item, *right = right_item;
  if ((left->kind == UNIT_GENERIC) != (right->kind == UNIT_GENERIC))
    return left->kind == UNIT_GENERIC ? 1 : -1;
  if (left->heat != right->heat) return left->heat < right->heat ? 1 : -1;
  int order = strcmp(left->function->script->path, right->function->script->path);
  if (!order)
    order =
        (left->function->index > right->function->index) - (left->function->index < right->function->index);
  return order ? order : (left->loop_offset > right->loop_offset) - (left->loop_offset < right->loop_offset);
}

UnitPlan ahead_plan(Profile *profile, bool has_profile) {
  UnitPlan plan = {};
  ahead_prepare_shapes(profile);
  (has_profile ? plan_trained : plan_untrained)(&plan, profile);
  if (plan.count) qsort(plan.items, plan.count, sizeof(PlannedUnit), compare_units);
  return plan;
}
