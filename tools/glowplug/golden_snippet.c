// Finds the function that a golden file's snippet is about, and lists it.
#include "bytecode/listing.h"
#include "golden_file.h"
#include "runtime/interpreter/script.h"
#include "runtime/objects/error.h"

typedef struct Snippet {
  GoldenFile *file;
  uint32_t line; // Of its opening quote.
  Buffer *output;
} Snippet;

static bool append_function(const Snippet *snippet, BytecodeFunction *function) {
  GoldenFile *file = snippet->file;
  if (!function)
    return golden_fail(
        file, snippet->line,
        arena_format(&file->arena, "the snippet defines no function '%s'", file->function_name));
  const FunctionBody *body = script_load_body(function);
  if (!body) return golden_fail(file, snippet->line, "the snippet is nested too deeply");
  listing_append_v8(snippet->output, body);
  return true;
}

static BytecodeFunction *find_declared(Script *script, const char *name) {
  for (uint32_t index = script->function_count; --index;) {
    BytecodeFunction *function = script_function(script, index);
    if (!function->parent && text_equals(function->name, text_from_ascii(name))) return function;
  }
  return NULL;
}

static Value evaluate(Engine *engine, const char *source) {
  return script_run(engine,
                    TRY_OK(script_compile(engine, (ParseOptions){"snippet", source, strlen(source)})));
}

static bool run_and_append(const Snippet *snippet, const char *source) {
  GoldenFile *file = snippet->file;
  Engine *engine = engine_create(&(EngineOptions){.allow_natives_syntax = true});
  if (!engine) return golden_fail(file, snippet->line, "out of memory");
  bool succeeded;
  if (evaluate(engine, source) == VALUE_EXCEPTION) {
    Buffer text = {};
    buffer_append_string(&text, "the snippet threw:\n");
    exception_describe(engine, &text, engine->exception);
    succeeded = golden_fail(file, snippet->line, buffer_string(&text));
    buffer_free(&text);
  } else {
    Value value = evaluate(engine, file->function_name);
    bool is_closure = value != VALUE_EXCEPTION && value_is(value, CELL_CLOSURE);
    succeeded =
        append_function(snippet, is_closure ? closure_template(value_as_cell(value))->function : NULL);
  }
  engine_destroy(engine);
  return succeeded;
}

bool golden_append_listing(Buffer *output, GoldenFile *file, const GoldenSection *section) {
  Snippet snippet = {file, section->snippet.number + 1, output};
  const char *source = section->source;
  const char *name = file->function_name;
  if (file->wrap && !file->module)
    source = arena_format(&file->arena, "function %s() {%s}\n%s();", name, source, name);
  ScriptKind kind = file->module ? SCRIPT_MODULE : SCRIPT_CLASSIC;
  Diagnostic diagnostic;
  Script *script = frontend_parse(
      &(ParseOptions){"snippet", source, strlen(source), kind, .allow_natives = true}, &diagnostic);
  if (!script) {
    golden_fail(file, MIN(snippet.line + diagnostic.location.line, section->listing.number - 1),
                arena_format(&file->arena, "SyntaxError: %s", diagnostic.message));
    diagnostic_free(&diagnostic);
    return false;
  }
  // Running changes no bytecode. It only decides which function a name ends up holding.
  bool succeeded;
  if (file->top_level || file->module)
    succeeded = append_function(&snippet, script_function(script, 0));
  else if (file->wrap || !file->execute)
    succeeded = append_function(&snippet, find_declared(script, name));
  else
    succeeded = run_and_append(&snippet, source);
  script_free(script);
  return succeeded;
}
