// What `dump` and `report` show of a function. Each stage gives rows of text that know their place in the
// source; `dump` prints them under their source lines, and `report` ties them together on a page.
#pragma once

#include "../program.h"
#include "feedback/site_text.h"
#include "graph/compile.h"
#include "llvm_backend/backend.h"

// A function to show. Its body is loaded.
typedef struct Subject {
  BytecodeFunction *function;
  const FeedbackVector *feedback; // NULL if it never ran.
  const char *name;
  const char *file;
  const char *path; // As in a profile.
  uint64_t heat;
  const char *refusal; // Why an executable has no code of its own for it, or NULL.
} Subject;

typedef VECTOR(Subject) Subjects;

typedef struct Inspector {
  Arena arena;
  Program program;
  GraphOptions options;
  Map planned;        // The functions that `compile` would compile with the profile.
  Map source_offsets; // By function: an array with that of each bytecode offset.
  Buffer text;        // See inspector_text.
} Inspector;

typedef struct Row {
  const char *text;
  const Position *position; // NULL if it stands for no part of the source.
} Row;

typedef VECTOR(Row) Rows;

// inspector.c
extern const Option inspector_options[];

typedef struct InspectorSettings {
  ProgramOptions program;
  InliningPolicy inlining;
  const char *glob;
} InspectorSettings;

// Loads the program, and says on standard error if there is no profile or it is stale. Exits on failure.
void inspector_open(Inspector *inspector, const InspectorSettings *settings, bool wants_profile);
void inspector_close(Inspector *inspector);
// In source order, those whose name or path matches, or all for NULL. Exits if there are none.
Subjects inspector_select(Inspector *inspector, const char *glob, bool only_those_that_ran);
// An empty buffer to build a string in, and then that string, made printable, in the arena.
Buffer *inspector_text(Inspector *inspector);
const char *inspector_take_text(Inspector *inspector);
void rows_add(Inspector *inspector, Rows *rows, const Position *position);
const Position *position_create(Inspector *inspector, const Subject *subject, uint32_t offset);
uint32_t position_source_offset(Inspector *inspector, const Position *position);
const Position *position_outermost(const Position *position);
// Prints each source line, as a comment, before the rows that come from it.
void rows_print(Inspector *inspector, Buffer *output, const Rows *rows, const char *comment);
void json_location(Inspector *inspector, Buffer *json, const Position *position);
const char *name_of_function(Inspector *inspector, const BytecodeFunction *function);

// bytecode.c
typedef struct Step {
  Instruction instruction;
  const Position *position;
  const Site *site; // NULL without feedback.
  SiteRole role;
  const RecordedExit *exits;
  uint32_t exit_count;
} Step;

typedef VECTOR(Step) Steps;

Steps bytecode_steps(Inspector *inspector, const Subject *subject);
Rows bytecode_rows(Inspector *inspector, const Subject *subject);
void bytecode_json(Inspector *inspector, Buffer *json, const Subject *subject);
Rows feedback_rows(Inspector *inspector, const Subject *subject);
void feedback_json(Inspector *inspector, Buffer *json, const Subject *subject);

// graph.c. The first graph has one node for each call in the source; the second is what `compile` builds.
Graph *graph_as_written(Inspector *inspector, const Subject *subject);
Graph *graph_as_compiled(Inspector *inspector, const Subject *subject);
Rows graph_rows(Inspector *inspector, const Graph *graph);
void blocks_json(Buffer *json, const Graph *graph);
void graph_json(Inspector *inspector, Buffer *json, const Graph *graph);
void graph_dot(Inspector *inspector, Buffer *dot, const Graph *graph, uint32_t number);
void dot_append_text(Buffer *dot, const char *text);

// inlining.c
Rows inlining_rows(Inspector *inspector, const Graph *graph);
void inlining_json(Inspector *inspector, Buffer *json, const Graph *graph);
void inlining_dot(Inspector *inspector, Buffer *dot, const Graph *graph, uint32_t number);

// native.c. One module for all of the graphs, which are optimized. Exits on failure.
Rows native_rows(Inspector *inspector, Graph *const *graphs, uint32_t count, BackendOutput output);
