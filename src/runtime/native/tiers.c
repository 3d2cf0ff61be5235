// Attaching to an engine, and the moves between tiers that both policies make.
#include "runtime/native/state.h"

// A function that has native code is interpreted only after an exit, and then looks for a way back at each
// loop.
void tier_install(Native *native, Template *template, LinkedUnit *unit) {
  TierState *tier = tier_of(native, template);
  template->budget = -1;
  if (unit && unit->description->kind == UNIT_LOOP) {
    VECTOR_PUSH_IN(&native->arena, &tier->loops, unit);
    return;
  }
  if (unit && unit->description->kind == UNIT_GENERIC) tier->generic = unit;
  tier->current = unit;
  template->info.code = unit ? unit->code : interpreter_call;
  if (unit && native->stresses_entries) template->info.code = stress_call;
  template->native_table = unit ? unit->table : NULL;
}

LinkedUnit *tier_find_loop(const TierState *tier, uint32_t offset) {
  for (uint32_t index = tier->loops.count; index-- > 0;)
    if (tier->loops.items[index]->description->loop_offset == offset) return tier->loops.items[index];
  return NULL;
}

// The unit's own frame stands for the call meanwhile, so the interpreter's leaves the list.
Value tier_enter_loop(Native *native, LinkedUnit *unit, InterpreterFrame *frame, Value *accumulator) {
  Engine *engine = native->engine;
  InterpreterFrame *outer = native->loop_frame;
  LoopEntry entry = {unit->table, frame};
  Value offset = value_from_int32((int32_t)(frame->frame.pc - frame->template->body->code));
  native->loop_frame = frame;
  engine->top_frame = frame->frame.parent;
  frame->template->budget = -1;
  if (native->stresses_entries) stress_begin(native, unit);
  Value result =
      unit->code(engine, (Function *)frame->frame.owner, (uintptr_t)&entry, frame->arguments, offset);
  engine->top_frame = &frame->frame;
  native->loop_frame = outer;
  *accumulator = native->loop_accumulator;
  stress_end(native, unit);
  return result;
}

void tier_retire(Native *native, LinkedUnit *unit) {
  unit->is_retired = true;
  if (unit->template->tier->current == unit) tier_install(native, unit->template, NULL);
}

void tier_note_exit(Native *native, LinkedUnit *unit, const UnitExit *exit) {
  native->exit_total++;
  native->exit_was_forced |= stress_end(native, unit);
  report_exit(native, unit, exit);
  unit->template->budget = MIN(unit->template->budget, 0);
  if (!native->exit_was_forced && !native->stresses_entries && !unit->is_retired)
    (native->image ? ahead_of_time_note_exit : just_in_time_note_exit)(native, unit);
  native->exit_was_forced = false;
}

static bool native_activation(const Frame *frame, uint32_t depth, Activation *activation) {
  const LinkedUnit *unit = ((const UnitTable *)(frame->owner - 1))->unit;
  uint32_t site = frame->site + 1;
  for (; site && depth; depth--) site = unit_sites(unit->description)[site - 1].caller;
  if (site) *activation = unit_activation(unit, site - 1);
  return site;
}

static void template_created(Engine *engine, Template *template) {
  template->budget = -1;
}

static void record_from_first_call(Engine *engine, Template *template) {
  if (template->script->script->kind != SCRIPT_EVAL) recorder_start(native_of(engine), template);
  template->budget = INT32_MAX;
}

static Value go_on_interpreting(Engine *engine, InterpreterFrame *frame, Value *accumulator) {
  frame->template->budget = INT32_MAX;
  return VALUE_HOLE;
}

typedef struct NativePart {
  Record record;
  Native *native;
} NativePart;

static void finalize(Engine *engine, Cell *cell) {
  Native *native = ((NativePart *)cell)->native;
  Map *maps[] = {&native->loaded_scripts,    &native->origin_ordinals, &native->described,
                 &native->key_watchers,      &native->relied_on,       &native->exit_counts,
                 &native->watch.explanations};
  for (size_t index = 0; index < COUNT_OF(maps); index++) map_free(maps[index]);
  VECTOR_FREE(&native->origins);
  VECTOR_FREE(&native->units);
  VECTOR_FREE(&native->jobs);
  VECTOR_FREE(&native->watch.exits);
  profile_free(&native->profile);
  arena_free(&native->arena);
  free(native);
}

void native_attach(Engine *engine, const NativeOptions *options) {
  static const RecordType part_type = {"native code", NULL, finalize};
  Native *native = memory_allocate(sizeof(Native));
  ((NativePart *)engine_part(engine, PART_NATIVE, &part_type, sizeof(NativePart)))->native = native;
  native->engine = engine;
  native->options = *options;
  native->image = options->program ? options->program->image : NULL;
  native->stresses_entries = options->deopt_every && native->image && !native->image->has_stress_exits;
  native->hooks = (Hooks){.template_created = template_created,
                          .call_budget_spent = record_from_first_call,
                          .loop_budget_spent = go_on_interpreting,
                          .observe = recorder_observe,
                          .native_activation = native_activation,
                          .watched_changed = facts_hear_change};
  origins_attach(native);
  if (options->program) ahead_of_time_attach(native);
  if (options->optimizer) just_in_time_attach(native);
  engine->hooks = &native->hooks;
}
