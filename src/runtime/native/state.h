// What the files of this folder share.
#pragma once

#include "runtime/interpreter/interpreter.h"
#include "runtime/native/native.h"
#include "support/clock.h"

struct LinkedUnit {
  const UnitDescription *description;
  UnitTable *table;
  Code *code;
  Template *template;
  uint32_t exit_count; // Since `window_start`.
  double window_start;
  bool is_retired; // No new call enters it.
  bool is_stressed;
  uint32_t stress_entries;
};

typedef enum Stage : uint8_t {
  STAGE_COLD,
  STAGE_RECORDING,
  STAGE_WAITING, // For the optimizer to have room.
  STAGE_COMPILING,
  STAGE_NATIVE,
  STAGE_NEVER,
} Stage;

// Made, and its template pinned, when a function first matters here.
struct TierState {
  ProfileFunction *profile;
  const Target *target;
  Stage stage;
  uint8_t recompilations;
  bool optimizes_next_call;
  bool optimizes_next_loop;
  bool is_directed; // Optimized by a `%` function, so its first exit discards its code, as in V8.
  uint32_t calls;
  uint32_t first_image_unit;
  uint32_t fruitless_searches;
  LinkedUnit *current; // What calls go to, or NULL.
  LinkedUnit *generic;
  VECTOR(LinkedUnit *) loops;
};

// One link of one unit, to be worked out again when something that it rests on changes.
typedef struct Watcher {
  struct Watcher *next;
  LinkedUnit *unit;
  uint32_t link;
} Watcher;

typedef struct LiveOrigin {
  Cell *cell; // NULL until it exists, and is ready to be looked into.
  Origin *described;
  Watcher *watchers;
} LiveOrigin;

typedef struct PendingJob {
  CompileJob *job;
  Template *template;
  double start_time;
} PendingJob;

// What the recorder is to look at once the instruction that it last saw has run.
typedef struct Aftermath {
  const InterpreterFrame *frame;
  const uint8_t *next_pc;
  Site *site;
  int32_t receiver; // The register of a store's receiver, or 0 for a call.
  uint32_t case_index;
} Aftermath;

typedef struct CountedExit {
  const LinkedUnit *unit;
  const UnitExit *exit;
  uint64_t count;
} CountedExit;

// Exits that wait for the interpreter to reach their instruction and show its operands.
typedef struct ExitWatch {
  VECTOR(CountedExit) exits;
  Activation place;
  uint32_t steps_left;
  bool diverts_calls; // From the function's generic code to the interpreter.
  Map explanations;   // The first full one of each exit, by the UnitExit's address.
} ExitWatch;

typedef struct Native {
  Hooks hooks; // First, so that the engine's pointer to them leads here.
  Engine *engine;
  NativeOptions options;
  const NativeImage *image;
  Arena arena;
  Profile profile;
  Map loaded_scripts;         // By Script.
  VECTOR(LiveOrigin) origins; // By id.
  Map origin_ordinals;
  Map described; // Live shapes and built-ins, to their descriptions.
  Map key_watchers;
  Map relied_on; // The watched objects that some fact was read from.
  VECTOR(LinkedUnit *) units;
  VECTOR(PendingJob) jobs;
  Aftermath aftermath;
  // The frame that the innermost loop unit has taken over, and the accumulator when it gives that back.
  InterpreterFrame *loop_frame;
  Value loop_accumulator;
  uint32_t stress_countdown;
  bool stresses_entries;
  bool exit_was_forced;
  ExitWatch watch;
  Map exit_counts; // By the UnitExit's address.
  uint64_t exit_total;
  uint32_t generic_switches;
  uint64_t eager_eval_count;
} Native;

static inline Native *native_of(const Engine *engine) {
  return (Native *)engine->hooks;
}

static inline bool native_records_at_exits(const Native *native) {
  return native->options.optimizer || native->options.records;
}

// origins.c.
void origins_attach(Native *native);
LiveOrigin *origin_at(Native *native, uint32_t id);
// Makes it if it is an intrinsic or a well-known symbol. Otherwise it may not exist yet.
Cell *origin_cell(Native *native, uint32_t id);
LoadedScript *script_by_number(Native *native, uint32_t number);
bool script_number_in_image(Native *native, LoadedScript *script, uint32_t *number);
TierState *tier_of(Native *native, Template *template);

// describe.c. Each gives NULL for what has no name that would mean the same in another run.
TypeSet type_of_value(Value value);
const ProfileShape *describe_shape(Native *native, Shape *shape, bool may_add);
const ProfileKey *describe_key(Native *native, Key key);
const Target *describe_target(Native *native, Value value);

// recorder.c.
void recorder_start(Native *native, Template *template);
void recorder_observe(Engine *engine, InterpreterFrame *frame, Value accumulator);

// link.c and facts.c. Linking gives NULL, with nothing pending, if the stack has no room to load a function.
LinkedUnit *unit_link(Native *native, const UnitDescription *description, Code *code);
Activation unit_activation(const LinkedUnit *unit, uint32_t site);
void facts_watch(Native *native, LinkedUnit *unit);
void facts_refresh(Native *native, const LinkedUnit *unit);
void facts_hear_origin(Native *native, uint32_t id);
void facts_hear_change(Engine *engine, Object *object, Key key);

// tiers.c, and the two policies.
void tier_install(Native *native, Template *template, LinkedUnit *unit);
LinkedUnit *tier_find_loop(const TierState *tier, uint32_t offset);
Value tier_enter_loop(Native *native, LinkedUnit *unit, InterpreterFrame *frame, Value *accumulator);
void tier_retire(Native *native, LinkedUnit *unit);
void tier_note_exit(Native *native, LinkedUnit *unit, const UnitExit *exit);
void ahead_of_time_attach(Native *native);
void ahead_of_time_note_exit(Native *native, LinkedUnit *unit);
void just_in_time_attach(Native *native);
void just_in_time_note_exit(Native *native, LinkedUnit *unit);
void just_in_time_record(Native *native, Template *template, bool is_mid_call);
void just_in_time_discard(Native *native, Template *template);

// control.c.
Value control_optimization(Engine *engine, uint32_t function, Arguments arguments);

// stress.c. The first two say whether the unit is, or was, being made to fail.
bool stress_begin(Native *native, LinkedUnit *unit);
bool stress_end(Native *native, LinkedUnit *unit);
Code stress_call;

// explain.c. `frame` is at the exit's instruction, or NULL to say only what was expected.
void exit_explain(Native *native, Buffer *text, const LinkedUnit *unit, const UnitExit *exit,
                  InterpreterFrame *frame, Value accumulator);

// report.c.
void report_event(Native *native, const Template *template, const char *format, ...) PRINTF_LIKE(3);
void report_exit(Native *native, const LinkedUnit *unit, const UnitExit *exit);

Value native_deoptimize(Engine *engine, UnitTable *table, uint32_t exit_number, ...);
Value native_instance_of_quietly(Engine *engine, Value value, Value constructor);
