#include "../command.h"
#include "bytecode/listing.h"
#include "feedback/storage/names.h"
#include "inspect.h"
#include "json.h"
#include "optimizer/ahead.h"

#include <fnmatch.h>
#include <stdio.h>

enum { MAX_LEAD = 60, MAX_EXCERPT = 120 };

const Option inspector_options[] = {
    {"--function", OPTION_STRING, offsetof(InspectorSettings, glob), "GLOB",
     "only functions with such a name or path"},
    {},
};

void inspector_open(Inspector *inspector, const InspectorSettings *settings, bool wants_profile) {
  *inspector = (Inspector){.options = graph_default_options(UNIT_SPECULATIVE)};
  inspector->options.inlining = settings->inlining;
  Program *program = &inspector->program;
  Buffer *message = inspector_text(inspector);
  ProgramOptions options = settings->program;
  options.no_profile |= !wants_profile && !options.profile;
  if (!program_load(program, &options, message)) exit(command_fail_with(message));
  if (wants_profile && !program->has_profile)
    buffer_format(message,
                  "there is no profile, and so no feedback; get one with 'glowplug record %s [ARG...]'",
                  settings->program.source.file);
  UnitPlan plan = program->has_profile ? ahead_plan(&program->profile, true) : (UnitPlan){};
  VECTOR_FOR_EACH (unit, &plan) map_put(&inspector->planned, (uintptr_t)unit->function, true);
  VECTOR_FREE(&plan);
  match_report_describe_stale(message, &program->match);
  if (message->size) fprintf(stderr, "glowplug: %s\n", buffer_string(message));
}

void inspector_close(Inspector *inspector) {
  program_free(&inspector->program);
  map_free(&inspector->planned);
  map_free(&inspector->source_offsets);
  buffer_free(&inspector->text);
  arena_free(&inspector->arena);
}

Buffer *inspector_text(Inspector *inspector) {
  inspector->text.size = 0;
  return &inspector->text;
}

const char *inspector_take_text(Inspector *inspector) {
  char *text = arena_copy(&inspector->arena, buffer_string(&inspector->text), inspector->text.size + 1);
  for (size_t index = 0; index < inspector->text.size; index++)
    if (text[index] == '\t') text[index] = ' ';
  replace_unprintable(text, inspector->text.size);
  return text;
}

const char *name_of_function(Inspector *inspector, const BytecodeFunction *function) {
  function_describe_apart(inspector_text(inspector), function);
  return inspector_take_text(inspector);
}

static bool matches(const char *glob, const char *name) {
  return strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0;
}

// `add` also finds `Point.prototype.add`.
static bool is_selected(const char *glob, const Subject *subject, Suggestion *suggestion) {
  const char *dot = strrchr(subject->name, '.'), *short_name = dot ? dot + 1 : subject->name;
  if (matches(glob, subject->name) || matches(glob, short_name)) return true;
  if (strpbrk(glob, "/#") && matches(glob, subject->path)) return true;
  suggestion_consider(suggestion, short_name);
  return false;
}

static const char *neglect_of(const Inspector *inspector, const Subject *subject) {
  if (!inspector->program.has_profile || map_get(&inspector->planned, (uintptr_t)subject->function))
    return NULL;
  return subject->feedback ? "ran too little to be worth compiling" : "has no feedback";
}

Subjects inspector_select(Inspector *inspector, const char *glob, bool only_those_that_ran) {
  const Program *program = &inspector->program;
  Subjects subjects = {};
  Suggestion suggestion = {glob};
  VECTOR_FOR_EACH (script, &program->profile.scripts) {
    const char *file = stored_file_name(&inspector->arena, *script, program->bundle->root);
    const char **paths = stored_function_paths(&inspector->arena, *script);
    for (uint32_t index = 0; index < (*script)->function_count; index++) {
      BytecodeFunction *function = script_function(*script, index);
      const ProfileFunction *record = profile_find_function(&program->profile, function);
      Subject subject = {function, record ? record->feedback : NULL, name_of_function(inspector, function),
                         file, paths[index]};
      if (glob ? !is_selected(glob, &subject, &suggestion) : only_those_that_ran && !subject.feedback)
        continue;
      if (!script_load_body(function)) exit(command_fail("%s: %s is nested too deeply", file, subject.name));
      subject.refusal = graph_refusal(function) ?: neglect_of(inspector, &subject);
      subject.heat = feedback_heat(subject.feedback);
      VECTOR_PUSH_IN(&inspector->arena, &subjects, subject);
    }
  }
  if (subjects.count || !glob) return subjects;
  suggestion_append(inspector_text(inspector), &suggestion);
  exit(command_fail("no function matches '%s'%s", glob, buffer_string(&inspector->text)));
}

void rows_add(Inspector *inspector, Rows *rows, const Position *position) {
  VECTOR_PUSH_IN(&inspector->arena, rows, (Row){inspector_take_text(inspector), position});
}

const Position *position_create(Inspector *inspector, const Subject *subject, uint32_t offset) {
  return arena_copy(&inspector->arena, &(Position){.function = subject->function, .offset = offset},
                    sizeof(Position));
}

uint32_t position_source_offset(Inspector *inspector, const Position *position) {
  const FunctionBody *body = position->function->body;
  uint32_t *offsets = (uint32_t *)(uintptr_t)map_get(&inspector->source_offsets, (uintptr_t)body);
  if (!offsets) {
    offsets = ARENA_ARRAY(&inspector->arena, uint32_t, body->code_size);
    body_source_offsets(body, offsets);
    map_put(&inspector->source_offsets, (uintptr_t)body, (uintptr_t)offsets);
  }
  return offsets[position->offset];
}

const Position *position_outermost(const Position *position) {
  while (position->caller) position = position->caller;
  return position;
}

void json_location(Inspector *inspector, Buffer *json, const Position *position) {
  SourceLocation location =
      script_locate(position->function->script, position_source_offset(inspector, position));
  json_integer(json, "line", location.line);
  json_integer(json, "column", location.column);
}

typedef struct Excerpt {
  const char *start;
  const char *end;
} Excerpt;

// The line around an offset; of a long one, only the part from there on.
static Excerpt excerpt_at(const Script *script, uint32_t offset) {
  const char *at = script->source + MIN(offset, script->source_size),
             *limit = script->source + script->source_size;
  const char *start = at, *end = at;
  while (start > script->source && start[-1] != '\n' && start[-1] != '\r' && at - start < 2L * MAX_EXCERPT)
    start--;
  while (start < at && (*start == ' ' || *start == '\t')) start++;
  if (at - start > MAX_EXCERPT) start = at;
  while (end < limit && *end != '\n' && *end != '\r' &&
         (end - start < MAX_EXCERPT || end - at < MAX_LEAD || (*end & 0xc0) == 0x80))
    end++;
  return (Excerpt){start, end};
}

void rows_print(Inspector *inspector, Buffer *output, const Rows *rows, const char *comment) {
  Excerpt shown = {};
  VECTOR_FOR_EACH (row, rows) {
    const Position *position = row->position;
    Script *script = position ? position->function->script : NULL;
    uint32_t offset = position ? position_source_offset(inspector, position) : 0;
    if (position && ((uintptr_t)script->source + offset < (uintptr_t)shown.start ||
                     (uintptr_t)script->source + offset > (uintptr_t)shown.end)) {
      shown = excerpt_at(script, offset);
      Buffer *text = inspector_text(inspector);
      buffer_format(text, "%s %u: ", comment, script_locate(script, offset).line);
      buffer_append(text, shown.start, (size_t)(shown.end - shown.start));
      if (position->caller) {
        buffer_append_string(text, "  (inlined from ");
        function_describe_apart(text, position->function);
        buffer_append_byte(text, ')');
      }
      buffer_format(output, "%s\n", inspector_take_text(inspector));
    }
    buffer_format(output, "%s\n", row->text);
  }
}
