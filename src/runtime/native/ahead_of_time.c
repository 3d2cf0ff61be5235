// The policy in a compiled program. A function's units are linked when first needed. There is nothing to
// recompile with, so one whose exits have become costly changes to its generic unit for good.
#include "runtime/native/state.h"

enum { EXITS_PER_WINDOW = 256, ROUNDS_BETWEEN_SEARCHES = 64 };

// An exit and the interpreting after it take about half a microsecond, so this is some 5% of the time.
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

static bool has_units(Native *native, Template *template) {
  if (template->tier && template->tier->stage == STAGE_NATIVE) return true;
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
  if (!unit || unit->is_retired) unit = generic_unit(native, template);
  return unit ? tier_enter_loop(native, unit, frame, accumulator) : VALUE_HOLE;
}

// While recording, exits are what there is to learn from.
void ahead_of_time_note_exit(Native *native, LinkedUnit *unit) {
  if (!unit->exit_count++) unit->window_start = clock_seconds();
  if (unit->exit_count < EXITS_PER_WINDOW || native->options.records) return;
  unit->exit_count = 0;
  Template *template = unit->template;
  if (clock_seconds() - unit->window_start > costly_window_seconds || !generic_unit(native, template)) return;
  report_event(native, template, "changed to generic code");
  native->generic_switches++;
  unit->is_retired = true;
  if (template->tier->current == unit) tier_install(native, template, template->tier->generic);
}

void ahead_of_time_attach(Native *native) {
  native->hooks.call_budget_spent = call_budget_spent;
  native->hooks.loop_budget_spent = loop_budget_spent;
}
