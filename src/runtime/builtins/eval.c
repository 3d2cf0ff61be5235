#include "runtime/builtins/eval.h"

#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/operations.h"
#include "runtime/interpreter/script.h"
#include "runtime/objects/convert.h"
#include "support/map.h"

static ParseOptions options_for(Engine *engine, Buffer *source) {
  return script_complete_options(
      engine, (ParseOptions){"<anonymous>", buffer_string(source), source->size, SCRIPT_EVAL});
}

// What code with no scope of its own resolves imports against.
static LoadedScript *calling_file(Engine *engine) {
  Activation caller;
  return stack_capture(engine, &caller, 1) ? script_outermost(caller.template->script) : NULL;
}

static LoadedScript *load(Engine *engine, Script *script, Diagnostic *diagnostic, LoadedScript *parent) {
  if (!script) {
    script_throw_diagnostic(engine, diagnostic);
    return NULL;
  }
  LoadedScript *loaded = script_load(engine, script);
  loaded->parent = parent;
  return loaded;
}

typedef struct Compiled {
  String *code;
  const ScopeInfo *scope;
  LoadedScript *script;
  bool strict;
} Compiled;

// Recent eval code, by its hash. A full collection empties it.
typedef struct EvalCache {
  Record record;
  Compiled entries[32];
} EvalCache;

static void trace_cache(Tracer *tracer, Cell *cell) {
  EvalCache *cache = (EvalCache *)cell;
  if (tracer_is_full(tracer)) memset(cache->entries, 0, sizeof(cache->entries));
  for (size_t index = 0; index < COUNT_OF(cache->entries); index++) {
    trace_cell(tracer, cache->entries[index].code);
    trace_cell(tracer, cache->entries[index].script);
  }
}

static const RecordType cache_type = {"eval cache", trace_cache};

static LoadedScript *compile(Engine *engine, String *code, const ScopeInfo *scope, bool strict,
                             LoadedScript *parent) {
  EvalCache *cache = engine_part(engine, PART_EVAL, &cache_type, sizeof(EvalCache));
  Text text = string_text(engine, code);
  Compiled *entry =
      &cache->entries[hash_combine(string_hash(engine, code), (uintptr_t)scope) % COUNT_OF(cache->entries)];
  if (entry->script && entry->scope == scope && entry->strict == strict && entry->script->parent == parent &&
      text_equals(string_text(engine, entry->code), text))
    return entry->script;
  Buffer source = {};
  Diagnostic diagnostic = {};
  buffer_append_text(&source, text);
  ParseOptions options = options_for(engine, &source);
  options.eval_scope = scope;
  options.strict = strict;
  LoadedScript *script = load(engine, frontend_parse(&options, &diagnostic), &diagnostic, parent);
  // Each evaluation must have template objects of its own.
  if (script && !memchr(options.source, '`', options.source_size))
    *entry = (Compiled){code, scope, script, strict};
  buffer_free(&source);
  return script;
}

static BUILTIN(indirect_eval) {
  Value code = argument(arguments, 0);
  if (!value_is_string(code)) return code;
  return script_run(engine, TRY_OK(compile(engine, value_as_cell(code), NULL, false, calling_file(engine))));
}

const IntrinsicSpec eval_function_spec = {METHOD("eval", indirect_eval, 1)};

RUNTIME(IsDirectEval) {
  return value_from_boolean(arguments.values[0] ==
                            value_from_cell(engine->intrinsics[INTRINSIC_EVAL_FUNCTION]));
}

RUNTIME(DirectEval) {
  if (!value_is_string(arguments.values[0])) return arguments.values[0];
  const Template *caller = closure_template(value_as_cell(arguments.values[2]));
  const ScopeInfo *scope = caller->body->constants[value_as_int32(arguments.values[3])].scope.info;
  LoadedScript *script = TRY_OK(compile(engine, value_as_cell(arguments.values[0]), scope,
                                        arguments.values[4] == VALUE_TRUE, caller->script));
  Closure *closure =
      closure_create(engine, script_template(engine, script, 0), value_as_cell(arguments.values[1]));
  return function_call(engine, &closure->function,
                       value_from_cell(intrinsic(engine, INTRINSIC_GLOBAL_OBJECT)), NO_ARGUMENTS);
}

static LoadedScript *compile_function(Engine *engine, String *parameters, String *body, uint16_t flags) {
  Buffer head = {};
  Buffer source = {};
  Diagnostic diagnostic = {};
  buffer_append_text(&head, string_text(engine, parameters));
  buffer_append_text(&source, string_text(engine, body));
  ParseOptions options = options_for(engine, &source);
  Script *script = frontend_parse_function(&options, buffer_string(&head), head.size, flags, &diagnostic);
  buffer_free(&head);
  buffer_free(&source);
  return load(engine, script, &diagnostic, calling_file(engine));
}

BUILTIN(function_from_source) {
  StringBuilder parameters = {engine};
  for (size_t index = 0; index + 1 < arguments.count; index++) {
    if (index) string_builder_append_unit(&parameters, ',');
    string_builder_append(&parameters, TRY_OK(value_to_string(engine, arguments.values[index])));
  }
  String *body = arguments.count ? TRY_OK(value_to_string(engine, arguments.values[arguments.count - 1]))
                                 : engine->empty_string;
  String *joined = TRY_OK(string_builder_finish(&parameters));
  Value function =
      TRY(script_run(engine, TRY_OK(compile_function(engine, joined, body, builtin_variant(callee)))));
  if (new_target == VALUE_UNDEFINED || new_target == value_from_cell(callee)) return function;
  Value prototype = TRY(value_get(engine, new_target, NAME_KEY(engine, prototype)));
  if (value_is_object(prototype))
    TRY_OUTCOME(object_set_prototype(engine, value_as_cell(function), value_as_cell(prototype)));
  return function;
}

const IntrinsicSpec function_constructor_spec = {
    METHOD("Function", function_from_source, 1), .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_FUNCTION_PROTOTYPE))};
