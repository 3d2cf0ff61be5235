// The policy under `run`. A function runs unobserved until it is warm, records for a while, and then asks
// for the optimizer each time its budget runs out. The hotter it is the more often it asks, so the
// optimizer's time goes where the program's does, without any queue.
#include "runtime/native/state.h"

enum {
  WARM_BUDGET = 1000 * CALL_COST,
  RECORDING_BUDGET = 500 * CALL_COST,
  WAITING_BUDGET = 4000 * CALL_COST,
  POLLING_BUDGET = 100 * CALL_COST,
  EAGER_BUDGET = 3, // Loop rounds, under --always-opt.
  EAGER_RECORDED_CALLS = 2,
  MAX_EAGER_EVAL_FUNCTIONS = 200,
  LONG_LOOP_ROUNDS = 1000, // For each call. A function with fewer is compiled whole.
  MAX_JOBS = 2,
  EXITS_BEFORE_RECOMPILING = 16,
  EXITS_BEFORE_RETIRING = 1000,
  MAX_RECOMPILATIONS = 5,
};

static void install_compiled(Native *native, PendingJob pending, CompiledUnit compiled) {
  Template *template = pending.template;
  TierState *tier = template->tier;
  const UnitDescription *description =
      compiled.code ? arena_copy(&native->arena, compiled.description, compiled.description->size) : NULL;
  LinkedUnit *unit =
      description && tier->stage != STAGE_NEVER ? unit_link(native, description, compiled.code) : NULL;
  free(compiled.description);
  tier->stage = unit ? STAGE_NATIVE : STAGE_NEVER;
  if (!unit) return;
  report_event(native, template, "compiled %s in %.1f ms", unit_kind_names[description->kind],
               (clock_seconds() - pending.start_time) * 1000);
  tier_install(native, template, unit);
}

static void poll_jobs(Native *native) {
  CompiledUnit compiled;
  while (native->jobs.count && native->options.optimizer->finish(native->jobs.items[0].job, &compiled)) {
    PendingJob pending = native->jobs.items[0];
    memmove(native->jobs.items, native->jobs.items + 1, --native->jobs.count * sizeof(PendingJob));
    install_compiled(native, pending, compiled);
  }
}

// False if the optimizer has no room.
static bool request(Native *native, Template *template, UnitKind kind, uint32_t loop_offset, bool is_urgent) {
  Optimizer *optimizer = native->options.optimizer;
  TierState *tier = tier_of(native, template);
  is_urgent |= native->options.always_opt;
  if (tier->stage == STAGE_NEVER || tier->stage == STAGE_COMPILING ||
      (!is_urgent && native->jobs.count >= MAX_JOBS))
    return false;
  if (tier->recompilations > MAX_RECOMPILATIONS || !tier->profile->feedback ||
      optimizer->refusal(template->function, kind))
    kind = UNIT_GENERIC;
  if (kind == UNIT_GENERIC && tier->generic) {
    tier->stage = STAGE_NATIVE;
    tier_install(native, template, tier->generic);
    return true;
  }
  const char *refusal = optimizer->refusal(template->function, kind);
  tier->stage = refusal ? STAGE_NEVER : STAGE_COMPILING;
  if (refusal) {
    report_event(native, template, "stays in the interpreter: it %s", refusal);
    return false;
  }
  CompileRequest wanted = {template->function,
                           kind,
                           kind == UNIT_LOOP ? loop_offset : 0,
                           .is_quick = kind == UNIT_GENERIC && native->options.always_opt,
                           .is_urgent = is_urgent,
                           .trusts_feedback = is_urgent,
                           .stress_exits = native->options.deopt_every};
  PendingJob pending = {.template = template, .start_time = clock_seconds()};
  pending.job = optimizer->start(optimizer, &native->profile, wanted);
  CompiledUnit compiled;
  if (is_urgent && optimizer->finish(pending.job, &compiled))
    install_compiled(native, pending, compiled);
  else
    VECTOR_PUSH(&native->jobs, pending);
  return true;
}

void just_in_time_record(Native *native, Template *template, bool is_mid_call) {
  recorder_start(native, template);
  Site *invocations = &template->tier->profile->feedback->sites[SLOT_INVOCATION_COUNT];
  if (is_mid_call && !invocations->count) invocations->count = 1;
  if (template->tier->stage == STAGE_COLD) template->tier->stage = STAGE_RECORDING;
}

// Moves a function on by one stage, or asks for the unit that would serve it.
static void advance(Native *native, Template *template, UnitKind kind, uint32_t loop_offset) {
  TierState *tier = tier_of(native, template);
  if (tier->stage == STAGE_COLD) {
    just_in_time_record(native, template, kind == UNIT_LOOP);
    template->budget = native->options.always_opt ? EAGER_BUDGET : RECORDING_BUDGET;
    return;
  }
  bool waits = tier->stage == STAGE_RECORDING && !native->options.always_opt;
  if (waits) tier->stage = STAGE_WAITING;
  template->recording = native->options.always_opt && tier->stage != STAGE_NEVER;
  if (!waits) request(native, template, kind, loop_offset, false);
  template->budget = tier->stage == STAGE_NEVER     ? INT32_MAX
                     : tier->stage == STAGE_WAITING ? WAITING_BUDGET
                                                    : POLLING_BUDGET;
}

// Compiling a script keeps it for good, and a program may evaluate any number of them.
static void template_created(Engine *engine, Template *template) {
  Native *native = native_of(engine);
  bool is_eager = native->options.always_opt && (template->script->script->kind != SCRIPT_EVAL ||
                                                 native->eager_eval_count++ < MAX_EAGER_EVAL_FUNCTIONS);
  template->budget = is_eager ? -1 : WARM_BUDGET;
}

static bool has_loops(const FunctionBody *body) {
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    if (instruction.opcode == OP_JumpLoop) return true;
    offset += instruction.size;
  }
  return false;
}

static Value run_generic_once(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                              Value new_target) {
  Template *template = closure_template((Closure *)callee);
  template->info.code = interpreter_call;
  template->tier->current = NULL;
  return template->tier->generic->code(engine, callee, receiver, arguments, new_target);
}

// Generic code records nothing, so it runs one call: the first, unless that is needed to see a loop's rounds.
static void optimize_eagerly(Native *native, Template *template) {
  TierState *tier = tier_of(native, template);
  uint32_t call = tier->calls++;
  if (!call) request(native, template, UNIT_GENERIC, 0, true);
  if (tier->stage == STAGE_NEVER) {
    template->budget = INT32_MAX;
  } else if (call > EAGER_RECORDED_CALLS) {
    request(native, template, UNIT_SPECULATIVE, 0, true);
  } else if (call == has_loops(template->body)) {
    tier_install(native, template, tier->generic);
    template->info.code = run_generic_once;
  } else {
    tier_install(native, template, NULL);
    just_in_time_record(native, template, false);
    template->budget = EAGER_BUDGET;
  }
}

static void call_budget_spent(Engine *engine, Template *template) {
  Native *native = native_of(engine);
  poll_jobs(native);
  TierState *tier = tier_of(native, template);
  if (tier->optimizes_next_call) {
    tier->optimizes_next_call = false;
    request(native, template, UNIT_SPECULATIVE, 0, true);
  } else if (tier->current) {
    return;
  } else if (native->options.always_opt) {
    optimize_eagerly(native, template);
  } else {
    advance(native, template, UNIT_SPECULATIVE, 0);
  }
}

static bool has_long_loops(const TierState *tier, const FunctionBody *body) {
  const FeedbackVector *feedback = tier->profile->feedback;
  uint64_t most = 0;
  for (uint32_t site = MAX(body->slot_count, (uint32_t)SLOT_FIRST_SITE);
       feedback && site < feedback->site_count; site++)
    most = MAX(most, feedback->sites[site].count);
  return !feedback || feedback_frequency(feedback, most) >= LONG_LOOP_ROUNDS;
}

static Value loop_budget_spent(Engine *engine, InterpreterFrame *frame, Value *accumulator) {
  Native *native = native_of(engine);
  Template *template = frame->template;
  uint32_t offset = (uint32_t)(frame->frame.pc - template->body->code);
  poll_jobs(native);
  TierState *tier = tier_of(native, template);
  if (tier->optimizes_next_loop) request(native, template, UNIT_LOOP, offset, true);
  tier->optimizes_next_loop = false;
  LinkedUnit *unit = tier_find_loop(tier, offset);
  if ((!unit || unit->is_retired) && tier->current == tier->generic) unit = tier->generic;
  if (unit && !unit->is_retired && tier->stage != STAGE_NEVER)
    return tier_enter_loop(native, unit, frame, accumulator);
  // A function that has native code is here after an exit. Only many rounds show that it needs a way back.
  if (tier->stage == STAGE_NATIVE && !native->options.always_opt) {
    tier->stage = STAGE_WAITING;
    template->budget = tier->current ? WAITING_BUDGET : POLLING_BUDGET;
    return VALUE_HOLE;
  }
  bool enters_here = tier->current || native->options.always_opt || has_long_loops(tier, template->body);
  advance(native, template, enters_here ? UNIT_LOOP : UNIT_SPECULATIVE, offset);
  if (native->options.always_opt) template->budget = tier->stage == STAGE_NATIVE ? -1 : template->budget;
  return VALUE_HOLE;
}

// The old code stays in use until the new is ready, since most of its calls may still be going well. But an
// exit, and recording after it, cost far more than interpreting, so there is a limit to how long it is waited
// for.
void just_in_time_note_exit(Native *native, LinkedUnit *unit) {
  Template *template = unit->template;
  TierState *tier = template->tier;
  if (tier->is_directed) return just_in_time_discard(native, template);
  uint32_t patience = native->options.always_opt ? 2 : EXITS_BEFORE_RECOMPILING << tier->recompilations;
  poll_jobs(native);
  if (unit->exit_count >= EXITS_BEFORE_RETIRING && unit == tier->current) {
    tier_retire(native, unit);
    if (tier->stage == STAGE_NATIVE) {
      tier->stage = STAGE_WAITING;
      tier->recompilations++;
    }
    return;
  }
  if (++unit->exit_count <= patience ||
      (unit != tier->current && unit != tier_find_loop(tier, unit->description->loop_offset)))
    return;
  tier->recompilations++;
  if (!request(native, template, unit->description->kind, unit->description->loop_offset, false)) {
    tier->recompilations--;
    return;
  }
  unit->exit_count = 0;
  if (tier->recompilations > MAX_RECOMPILATIONS) {
    native->generic_switches++;
    unit->is_retired = true;
  }
}

void just_in_time_discard(Native *native, Template *template) {
  TierState *tier = template->tier;
  uint32_t kept = 0;
  VECTOR_FOR_EACH (pending, &native->jobs) {
    if (pending->template == template)
      native->options.optimizer->cancel(native->options.optimizer, pending->job);
    else
      native->jobs.items[kept++] = *pending;
  }
  native->jobs.count = kept;
  if (tier->current) tier_retire(native, tier->current);
  VECTOR_FOR_EACH (unit, &tier->loops) (*unit)->is_retired = true;
  tier->generic = NULL;
  tier->is_directed = tier->optimizes_next_call = false;
  if (tier->stage == STAGE_NATIVE || tier->stage == STAGE_COMPILING) tier->stage = STAGE_RECORDING;
  template->budget = RECORDING_BUDGET;
}

void just_in_time_attach(Native *native) {
  native->hooks.template_created = template_created;
  native->hooks.call_budget_spent = call_budget_spent;
  native->hooks.loop_budget_spent = loop_budget_spent;
  native->hooks.control = control_optimization;
}

void native_cancel_jobs(Engine *engine) {
  Native *native = native_of(engine);
  while (native->jobs.count)
    native->options.optimizer->cancel(native->options.optimizer, VECTOR_POP(&native->jobs).job);
}
