// --trace-opt, --trace-deopt and --stats.
#include "runtime/native/state.h"

#include <stdio.h>

enum {
  LISTED_EXITS = 20,
  MAX_AWAITED_EXITS = 8,
  WATCHED_STEPS = 1000, // After which the interpreter is taken to have gone another way.
  EXPLAINING_TRIES = 16 // For --stats, which wants one explanation of each exit.
};

static void describe_place(Buffer *buffer, const Template *template, uint32_t source_offset) {
  Script *script = template->function->script;
  SourceLocation location = script_locate(script, source_offset);
  function_describe(buffer, template->function);
  buffer_format(buffer, " (%s:%u:%u)", script->path, location.line, location.column);
}

static void print_line(Buffer *line) {
  fprintf(stderr, "%s\n", buffer_string(line));
  buffer_free(line);
}

void report_event(Native *native, const Template *template, const char *format, ...) {
  if (!native->options.trace_opt) return;
  Buffer line = {};
  buffer_append_string(&line, "[opt] ");
  describe_place(&line, template, template->function->source_start);
  buffer_append_string(&line, ": ");
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&line, format, arguments);
  va_end(arguments);
  print_line(&line);
}

static void describe_exit_place(Buffer *buffer, const LinkedUnit *unit, const UnitExit *exit) {
  Activation place = unit_activation(unit, exit->site);
  describe_place(buffer, place.template, body_source_offset(place.template->body, place.offset));
  if (place.template != unit->template) {
    buffer_append_string(buffer, " inlined in ");
    function_describe(buffer, unit->template->function);
  }
  buffer_append_string(buffer, ": ");
}

static void trace_exit(const Native *native, CountedExit taken, const char *reason) {
  if (!native->options.trace_deopt) return;
  Buffer line = {};
  buffer_append_string(&line, "[deopt] ");
  describe_exit_place(&line, taken.unit, taken.exit);
  buffer_format(&line, "%s (%llu)", reason, (unsigned long long)taken.count);
  print_line(&line);
}

static const char *explanation_of(const Native *native, const UnitExit *exit) {
  return (const char *)(uintptr_t)map_get(&native->watch.explanations, (uintptr_t)exit);
}

static void keep_explanation(Native *native, const UnitExit *exit, const char *reason) {
  if (!explanation_of(native, exit))
    map_put(&native->watch.explanations, (uintptr_t)exit,
            (uintptr_t)arena_format(&native->arena, "%s", reason));
}

// `frame` is NULL if the interpreter did not come to the instruction.
static void end_watch(Native *native, InterpreterFrame *frame, Value accumulator) {
  ExitWatch *watch = &native->watch;
  if (!watch->exits.count) return;
  native->hooks.observe = recorder_observe;
  if (!native_records_at_exits(native)) watch->place.template->recording = false;
  if (watch->diverts_calls) tier_install(native, watch->place.template, watch->place.template->tier->current);
  watch->diverts_calls = false;
  VECTOR_FOR_EACH (taken, &watch->exits) {
    Buffer reason = {};
    exit_explain(native, &reason, taken->unit, taken->exit, frame, accumulator);
    if (frame) keep_explanation(native, taken->exit, buffer_string(&reason));
    trace_exit(native, *taken, buffer_string(&reason));
    buffer_free(&reason);
  }
  watch->exits.count = 0;
}

static bool is_watched_place(const ExitWatch *watch, Activation place) {
  return place.template == watch->place.template && place.offset == watch->place.offset;
}

static void watch_instruction(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  Native *native = native_of(engine);
  Activation place = {frame->template, (uint32_t)(frame->frame.pc - frame->template->body->code)};
  bool has_arrived = is_watched_place(&native->watch, place);
  if (has_arrived || !--native->watch.steps_left) end_watch(native, has_arrived ? frame : NULL, accumulator);
  if (native_records_at_exits(native)) recorder_observe(engine, frame, accumulator);
}

// An exit may resume before an inlined call. The callee's speculative code then exits at the same
// instruction, but its generic code would show nothing, so that is passed over meanwhile.
static void start_watch(Native *native, CountedExit taken) {
  ExitWatch *watch = &native->watch;
  Activation place = unit_activation(taken.unit, taken.exit->site);
  if (!is_watched_place(watch, place) || watch->exits.count == MAX_AWAITED_EXITS) end_watch(native, NULL, 0);
  VECTOR_PUSH(&watch->exits, taken);
  watch->place = place;
  watch->steps_left = WATCHED_STEPS;
  native->hooks.observe = watch_instruction;
  if (native_records_at_exits(native)) recorder_start(native, place.template);
  place.template->recording = true;
  const LinkedUnit *generic = place.template->tier ? place.template->tier->generic : NULL;
  if (!generic || place.template->info.code != generic->code) return;
  watch->diverts_calls = true;
  place.template->info.code = interpreter_call;
  place.template->budget = INT32_MAX;
}

static bool depends_on_operands(ExitReason reason) {
  return (reason >= EXIT_WRONG_TYPE && reason <= EXIT_WRONG_TARGET) ||
         (reason >= EXIT_NOT_INT32 && reason <= EXIT_HOLE);
}

void report_exit(Native *native, const LinkedUnit *unit, const UnitExit *exit) {
  CountedExit taken = {unit, exit, map_get(&native->exit_counts, (uintptr_t)exit) + 1};
  map_put(&native->exit_counts, (uintptr_t)exit, taken.count);
  if (!native->options.trace_deopt &&
      (!native->options.stats || taken.count > EXPLAINING_TRIES || explanation_of(native, exit)))
    return;
  if (!native->exit_was_forced && depends_on_operands(exit->reason)) return start_watch(native, taken);
  end_watch(native, NULL, 0);
  Buffer reason = {};
  if (native->exit_was_forced)
    buffer_append_string(&reason, "forced by --deopt-every");
  else
    exit_explain(native, &reason, unit, exit, NULL, 0);
  keep_explanation(native, exit, buffer_string(&reason));
  trace_exit(native, taken, buffer_string(&reason));
  buffer_free(&reason);
}

static int compare_exits(const void *left, const void *right) {
  uint64_t first = ((const CountedExit *)left)->count, second = ((const CountedExit *)right)->count;
  return (first < second) - (first > second);
}

typedef VECTOR(CountedExit) CountedExits;

static CountedExits collect_exits(const Native *native) {
  CountedExits exits = {};
  VECTOR_FOR_EACH (unit, &native->units) {
    for (uint32_t number = 0; number < (*unit)->description->exit_count; number++) {
      const UnitExit *exit = &unit_exits((*unit)->description)[number];
      uint64_t count = map_get(&native->exit_counts, (uintptr_t)exit);
      if (count) VECTOR_PUSH(&exits, (CountedExit){*unit, exit, count});
    }
  }
  return exits;
}

void native_record_exits(Engine *engine) {
  Native *native = native_of(engine);
  CountedExits exits = native->options.deopt_every ? (CountedExits){} : collect_exits(native);
  VECTOR_FOR_EACH (taken, &exits) {
    Activation place = unit_activation(taken->unit, taken->exit->site);
    RecordedExit exit = {0, taken->exit->reason, taken->count};
    for (uint32_t offset = 0; offset < place.offset; exit.instruction++)
      offset += instruction_decode(place.template->body->code, offset).size;
    recorder_start(native, place.template);
    feedback_add_exit(&native->profile.arena, place.template->tier->profile->feedback, exit);
  }
  VECTOR_FREE(&exits);
}

static void describe_commonest_exits(Native *native, Buffer *buffer) {
  CountedExits exits = collect_exits(native);
  if (exits.count) qsort(exits.items, exits.count, sizeof(CountedExit), compare_exits);
  for (uint32_t index = 0; index < MIN(exits.count, (uint32_t)LISTED_EXITS); index++) {
    CountedExit taken = exits.items[index];
    buffer_format(buffer, "%10llu  ", (unsigned long long)taken.count);
    describe_exit_place(buffer, taken.unit, taken.exit);
    if (explanation_of(native, taken.exit))
      buffer_append_string(buffer, explanation_of(native, taken.exit));
    else
      exit_explain(native, buffer, taken.unit, taken.exit, NULL, 0);
    buffer_append_byte(buffer, '\n');
  }
  VECTOR_FREE(&exits);
}

void native_finish_reports(Engine *engine, Buffer *buffer) {
  Native *native = native_of(engine);
  if (!native) return;
  end_watch(native, NULL, 0);
  if (!native->options.stats) return;
  uint32_t counts[COUNT_OF(unit_kind_names)] = {};
  VECTOR_FOR_EACH (unit, &native->units) counts[(*unit)->description->kind]++;
  buffer_format(buffer, "native units used: %u speculative, %u loop, %u generic\n", counts[UNIT_SPECULATIVE],
                counts[UNIT_LOOP], counts[UNIT_GENERIC]);
  buffer_format(buffer, "deoptimizations: %llu; functions changed to generic code: %u\n",
                (unsigned long long)native->exit_total, native->generic_switches);
  describe_commonest_exits(native, buffer);
}
