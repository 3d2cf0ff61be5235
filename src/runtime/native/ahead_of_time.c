// The policy in a compiled program. A function's units are linked when first needed. There is nothing to
// recompile with, so one whose exits have become costly changes to its generic unit for good.
#include "runtime/native/state.h"

enum {
  EXITS_PER_WINDOW = 64,
  SAMPLED_CALLS = 64,
  ROUNDS_BETWEEN_SEARCHES = 64,
  MAX_FRUITLESS_SEARCHES = 4096
};

// A loop unit has no calls to count. An exit and the way back take about half a microsecond, so this is some
// 5% of the time.
static const double costly_window_seconds = EXITS_PER_WINDOW * 10e-6;

static LinkedUnit *link_from_image(Native *native, const Template *template, UnitKind kind,
                                   uint32_t loop_offset) {
  const NativeImage *image = native->image;
  const UnitDescription *first = native_image_unit(image, template->tier->first_image_unit);
  for (uint32_t number = template->tier->first_image_unit; number < image->unit_count; number++) {
    const UnitDescription *unit = native_image_unit(image, number);
    if (unit->script != first->script || unit->function != first->function) break;
    if (unit->kind != kind || unit->loop_offset != loop_offset) continue;
    report_event(native, template, "linked %s", unit_kind_names[kind]);
    return unit_link(native, unit, native->options.program->code[number]);
  }
  return NULL;
}

static LinkedUnit *generic_unit(Native *native, const Template *template) {
  TierState *tier = template->tier;
  if (!tier->generic) tier->generic = link_from_image(native, template, UNIT_GENERIC, 0);
  return tier->generic;
}

// A function's loop units are its last.
static bool has_loop_units(const Native *native, const Template *template) {
  const NativeImage *image = native->image;
  const UnitDescription *first = native_image_unit(image, template->tier->first_image_unit), *last = first;
  for (uint32_t number = template->tier->first_image_unit + 1; number < image->unit_count; number++) {
    const UnitDescription *unit = native_image_unit(image, number);
    if (unit->script != first->script || unit->function != first->function) break;
    last = unit;
  }
  return last->kind == UNIT_LOOP;
}

static bool has_units(Native *native, Template *template) {
  if (template->tier && template->tier->stage >= STAGE_NATIVE) return template->tier->stage == STAGE_NATIVE;
  uint32_t script, first = native->image->unit_count;
  if (script_number_in_image(native, template->script, &script))
    first = native_image_find_units(native->image, script, template->function->index);
  if (first == native->image->unit_count) return false;
  tier_of(native, template)->stage = STAGE_NATIVE;
  template->tier->first_image_unit = first;
  return true;
}

static void call_budget_spent(Engine *engine, Template *template) {
  Native *native = native_of(engine);
  bool is_native = has_units(native, template);
  LinkedUnit *unit = is_native ? link_from_image(native, template, UNIT_SPECULATIVE, 0) : NULL;
  if (is_native && !unit) unit = generic_unit(native, template);
  if (unit) return tier_install(native, template, unit);
  template->budget = is_native ? ROUNDS_BETWEEN_SEARCHES : INT32_MAX;
  if (native->options.records && template->script->script->kind != SCRIPT_EVAL)
    recorder_start(native, template);
}

static Value loop_budget_spent(Engine *engine, InterpreterFrame *frame, Value *accumulator) {
  Native *native = native_of(engine);
  Template *template = frame->template;
  uint32_t offset = (uint32_t)(frame->frame.pc - template->body->code);
  template->budget = INT32_MAX;
  if (!has_units(native, template)) return VALUE_HOLE;
  template->budget = ROUNDS_BETWEEN_SEARCHES;
  LinkedUnit *unit = tier_find_loop(template->tier, offset);
  if (!unit && (unit = link_from_image(native, template, UNIT_LOOP, offset)))
    tier_install(native, template, unit);
  // Generic code keeps the call to its end, so a loop with code of its own is given a while to come round.
  bool waits = !unit && has_loop_units(native, template) &&
               ++template->tier->fruitless_searches < MAX_FRUITLESS_SEARCHES;
  if (waits) {
    template->budget = 0;
    return VALUE_HOLE;
  }
  template->tier->fruitless_searches = 0;
  // Generic code records nothing, and the rest of a call that took an exit has the most to teach.
  if ((!unit || unit->is_retired) && !native->options.records) unit = generic_unit(native, template);
  return unit ? tier_enter_loop(native, unit, frame, accumulator) : VALUE_HOLE;
}

// With no generic unit, only the interpreter is left, which is better only if most calls end there anyway.
static void give_up_if_costly(Native *native, LinkedUnit *unit, double share_of_calls) {
  Template *template = unit->template;
  LinkedUnit *generic = share_of_calls >= 0.2 ? generic_unit(native, template) : NULL;
  if (!generic && (share_of_calls < 0.7 || unit->description->kind == UNIT_LOOP)) return;
  report_event(native, template, "changed to %s", generic ? "generic code" : "the interpreter");
  native->generic_switches++;
  unit->is_retired = true;
  if (template->tier->current != unit) return;
  tier_install(native, template, generic);
  if (!generic) template->tier->stage = STAGE_NEVER;
}

// Native code counts nothing, so once its exits are many, a few of its calls come through here.
static Value sample_call(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                         Value new_target) {
  Template *template = closure_template((Closure *)callee);
  LinkedUnit *unit = template->tier->current;
  if (++template->tier->calls > SAMPLED_CALLS) {
    double share = (double)unit->exit_count / SAMPLED_CALLS;
    template->info.code = unit->code;
    unit->exit_count = 0;
    give_up_if_costly(native_of(engine), unit, share);
    return template->info.code(engine, callee, receiver, arguments, new_target);
  }
  return unit->code(engine, callee, receiver, arguments, new_target);
}

// While recording, exits are what there is to learn from.
void ahead_of_time_note_exit(Native *native, LinkedUnit *unit) {
  Template *template = unit->template;
  bool is_loop = unit->description->kind == UNIT_LOOP;
  if (!unit->exit_count++ && is_loop) unit->window_start = clock_seconds();
  if (unit->exit_count < EXITS_PER_WINDOW || native->options.records ||
      (!is_loop && template->info.code == sample_call))
    return;
  unit->exit_count = 0;
  if (is_loop)
    return give_up_if_costly(native, unit, clock_seconds() - unit->window_start < costly_window_seconds);
  template->tier->calls = 0;
  template->info.code = sample_call;
}

void ahead_of_time_attach(Native *native) {
  native->hooks.call_budget_spent = call_budget_spent;
  native->hooks.loop_budget_spent = loop_budget_spent;
}
