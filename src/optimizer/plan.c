// Frequency ranks the calls within a function. Absolute counts decide here which functions get the effort.
#include "graph/compile.h"
#include "optimizer/ahead.h"
#include "runtime/objects/shape.h"

enum {
  // A function that did less than this in training costs less to interpret than to page in and link.
  MIN_HEAT = 200,
  MIN_RUNS_OF_EACH_SITE = 3,
  // A loop that runs this long in one call is worth coming back into after an exit.
  LONG_LOOP_ROUNDS = 2000,
  // Generic code is kept for the functions that did this share of all the work, in case their guards keep
  // failing.
  GENERIC_SHARE_DIVISOR = 2000,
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

static void plan_trained(UnitPlan *plan, const Profile *profile) {
  double total = 0;
  uint32_t sites_run;
  VECTOR_FOR_EACH (function, &profile->functions)
    if ((*function)->feedback) total += heat_of((*function)->feedback, &sites_run);
  VECTOR_FOR_EACH (entry, &profile->functions) {
    const ProfileFunction *function = *entry;
    double heat = function->feedback ? heat_of(function->feedback, &sites_run) : 0;
    // A small program is compiled whole: its training may have been as small.
    double least =
        MIN(MAX((double)MIN_HEAT, (double)sites_run * MIN_RUNS_OF_EACH_SITE), total / GENERIC_SHARE_DIVISOR);
    if (!heat || heat < least || graph_refusal(function->bytecode)) continue;
    bool speculates = graph_may_speculate(function->bytecode);
    if (speculates) VECTOR_PUSH(plan, (PlannedUnit){function->bytecode, UNIT_SPECULATIVE, 0, heat});
    if (speculates) plan_loops(plan, function, heat);
    if (!speculates || heat >= total / GENERIC_SHARE_DIVISOR)
      VECTOR_PUSH(plan, (PlannedUnit){function->bytecode, UNIT_GENERIC, 0, heat});
  }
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
  choose_capacities(profile);
  (has_profile ? plan_trained : plan_untrained)(&plan, profile);
  if (plan.count) qsort(plan.items, plan.count, sizeof(PlannedUnit), compare_units);
  return plan;
}
