#include "runtime/interpreter/script.h"

#include "runtime/interpreter/frame.h"
#include "runtime/objects/error.h"

#include <sys/mman.h>

enum : size_t { DEFAULT_STACK_SIZE = 4 << 20, LARGEST_STACK_SIZE = 1 << 30 };

static size_t mapped_size(size_t words) {
  return (words + FRAME_RESERVE_WORDS + FRAME_REGISTER_BATCH) * sizeof(Value);
}

static void free_stack(Engine *engine, Cell *cell) {
  munmap(engine->interpreter_stack,
         mapped_size((size_t)(engine->interpreter_stack_limit - engine->interpreter_stack)));
}

static const RecordType stack_type = {"interpreter stack", .finalize = free_stack};

// The system backs only the pages that are used. From calloc, a second engine's would all be cleared.
static void create_stack(Engine *engine) {
  size_t words = MIN(engine->options.max_stack ?: DEFAULT_STACK_SIZE, LARGEST_STACK_SIZE) / sizeof(Value);
  engine_part(engine, PART_SCRIPTS, &stack_type, sizeof(Record));
  engine->interpreter_stack =
      mmap(NULL, mapped_size(words), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (engine->interpreter_stack == MAP_FAILED) memory_exhausted();
  engine->interpreter_stack_top = engine->interpreter_stack;
  engine->interpreter_stack_limit = engine->interpreter_stack + words;
}

static void trace_script(Tracer *tracer, Cell *cell) {
  const LoadedScript *script = (LoadedScript *)cell;
  trace_cell(tracer, script->parent);
  trace_cell(tracer, script->module);
  if (!script->templates) return;
  trace_storage(tracer, (const void *)script->templates);
  trace_values(tracer, (const Value *)script->templates, script->script->function_count);
}

static void finalize_script(Engine *engine, Cell *cell) {
  script_free(((LoadedScript *)cell)->script);
}

static const RecordType script_type = {"script", trace_script, finalize_script};

void script_note_memory(Engine *engine, const Script *script) {
  heap_note_external(engine, 16384 + (4 * (size_t)script->source_size));
}

LoadedScript *script_load(Engine *engine, Script *script) {
  if (!engine->interpreter_stack) create_stack(engine);
  Values *templates =
      heap_allocate_bounded(engine, CELL_VALUES, sizeof(Values) + (script->function_count * sizeof(Value)));
  LoadedScript *loaded = record_create(engine, &script_type, sizeof(LoadedScript));
  loaded->script = script;
  loaded->templates = (Template **)templates->items;
  if (script->kind == SCRIPT_EVAL) script_note_memory(engine, script);
  return loaded;
}

Value script_throw_diagnostic(Engine *engine, Diagnostic *diagnostic) {
  bool is_syntax = diagnostic->kind == DIAGNOSTIC_SYNTAX_ERROR;
  throw_error(engine, is_syntax ? INTRINSIC_SYNTAX_ERROR_PROTOTYPE : INTRINSIC_RANGE_ERROR_PROTOTYPE, "%s",
              diagnostic->message);
  if (diagnostic->excerpt)
    error_set_source_excerpt(engine, engine->exception,
                             string_from_utf8(engine, diagnostic->excerpt, strlen(diagnostic->excerpt)));
  diagnostic_free(diagnostic);
  return VALUE_EXCEPTION;
}

ParseOptions script_complete_options(Engine *engine, ParseOptions options) {
  options.stack_limit = &engine->overflow_limit;
  options.allow_natives = engine->options.allow_natives_syntax;
  return options;
}

LoadedScript *script_compile(Engine *engine, ParseOptions options) {
  Diagnostic diagnostic = {};
  options = script_complete_options(engine, options);
  Script *script = frontend_parse(&options, &diagnostic);
  if (script) return script_load(engine, script);
  script_throw_diagnostic(engine, &diagnostic);
  return NULL;
}

Closure *script_closure(Engine *engine, LoadedScript *script) {
  return closure_create(engine, script_template(engine, script, 0), NULL);
}

Value script_run(Engine *engine, LoadedScript *script) {
  Value global = value_from_cell(intrinsic(engine, INTRINSIC_GLOBAL_OBJECT));
  return function_call(engine, &script_closure(engine, script)->function, global, NO_ARGUMENTS);
}
