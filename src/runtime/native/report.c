// --trace-opt, --trace-deopt and --stats.
#include "runtime/native/state.h"

#include <stdio.h>

enum { LISTED_EXITS = 20 };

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

static void describe_exit(Buffer *buffer, const LinkedUnit *unit, const UnitExit *exit) {
  Activation place = unit_activation(unit, exit->site);
  describe_place(buffer, place.template, body_source_offset(place.template->body, place.offset));
  if (place.template != unit->template) {
    buffer_append_string(buffer, " inlined in ");
    function_describe(buffer, unit->template->function);
  }
  buffer_format(buffer, ": %s", exit_reason_descriptions[exit->reason]);
  if (exit->reason != EXIT_WRONG_TYPE) return;
  buffer_append_string(buffer, ", expected ");
  types_describe(buffer, (TypeSet)exit->detail);
}

void report_exit(Native *native, const LinkedUnit *unit, const UnitExit *exit) {
  uint64_t count = map_get(&native->exit_counts, (uintptr_t)exit) + 1;
  map_put(&native->exit_counts, (uintptr_t)exit, count);
  if (!native->options.trace_deopt) return;
  Buffer line = {};
  buffer_append_string(&line, "[deopt] ");
  describe_exit(&line, unit, exit);
  buffer_format(&line, "%s (%llu)", native->exit_was_forced ? ", forced by --deopt-every" : "",
                (unsigned long long)count);
  print_line(&line);
}

typedef struct CountedExit {
  const LinkedUnit *unit;
  const UnitExit *exit;
  uint64_t count;
} CountedExit;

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

static void describe_commonest_exits(const Native *native, Buffer *buffer) {
  CountedExits exits = collect_exits(native);
  if (exits.count) qsort(exits.items, exits.count, sizeof(CountedExit), compare_exits);
  for (uint32_t index = 0; index < MIN(exits.count, (uint32_t)LISTED_EXITS); index++) {
    buffer_format(buffer, "%10llu  ", (unsigned long long)exits.items[index].count);
    describe_exit(buffer, exits.items[index].unit, exits.items[index].exit);
    buffer_append_byte(buffer, '\n');
  }
  VECTOR_FREE(&exits);
}

void native_describe_statistics(Engine *engine, Buffer *buffer) {
  const Native *native = native_of(engine);
  if (!native) return;
  uint32_t counts[COUNT_OF(unit_kind_names)] = {};
  VECTOR_FOR_EACH (unit, &native->units) counts[(*unit)->description->kind]++;
  buffer_format(buffer, "native units used: %u speculative, %u loop, %u generic\n", counts[UNIT_SPECULATIVE],
                counts[UNIT_LOOP], counts[UNIT_GENERIC]);
  buffer_format(buffer, "deoptimizations: %llu; functions changed to generic code: %u\n",
                (unsigned long long)native->exit_total, native->generic_switches);
  describe_commonest_exits(native, buffer);
}
