// Scripts whose functions are compiled from their source, each when it is first wanted.
#include "frontend/frontend.h"

#include "frontend/diagnostic.h"
#include "frontend/generator/generator.h"
#include "frontend/lexer/lexer.h"

enum { DEFAULT_STACK_ALLOWANCE = 512 * 1024, LARGEST_SOURCE = 1 << 30 };

static uintptr_t stack_limit_of(const SourceScript *script) {
  return script->stack_limit ? *script->stack_limit
                             : (uintptr_t)__builtin_frame_address(0) - DEFAULT_STACK_ALLOWANCE;
}

static bool generate(SourceScript *script, const FunctionTree *tree, Arena *scratch, ParseFailure *failure) {
  tree->function->body = generate_function_body(tree, scratch, &script->arena, stack_limit_of(script));
  *failure =
      (ParseFailure){DIAGNOSTIC_RANGE_ERROR, tree->start, tree->start, "Maximum call stack size exceeded"};
  return tree->function->body;
}

static bool compile(SourceScript *script, FunctionRecord *record) {
  Arena scratch = {};
  ParseFailure failure;
  const FunctionTree *tree = parse_record(script, record, &scratch, stack_limit_of(script), &failure);
  assert(tree || failure.kind == DIAGNOSTIC_RANGE_ERROR);
  bool compiled = tree && generate(script, tree, &scratch, &failure);
  arena_free(&scratch);
  return compiled;
}

static BytecodeFunction *source_function(Script *script, uint32_t index) {
  return &((SourceScript *)script)->records.items[index]->function;
}

// A function needs the scopes of those around it, so they are compiled first, from the outermost.
static const FunctionBody *source_load_body(BytecodeFunction *function) {
  while (!function->body) {
    BytecodeFunction *next = function;
    while (!source_function(next->script, next->parent)->body)
      next = source_function(next->script, next->parent);
    if (!compile((SourceScript *)next->script, (FunctionRecord *)next)) return NULL;
  }
  return function->body;
}

static void source_free(Script *base) {
  SourceScript *script = (SourceScript *)base;
  free((void *)base->source);
  VECTOR_FREE(&script->records);
  names_free(&script->names);
  map_free(&script->slot_indexes);
  arena_free(&script->arena);
  free(script);
}

static const ScriptProvider source_provider = {source_function, source_load_body, source_free};

static FunctionRecord *create_top_level(SourceScript *script, const ParseOptions *options) {
  FunctionRecord *record = ARENA_NEW(&script->arena, FunctionRecord);
  bool is_strict = options->strict || options->kind == SCRIPT_MODULE;
  record->function = (BytecodeFunction){.script = &script->script,
                                        .name = TEXT(""),
                                        .inferred_name = TEXT(""),
                                        .source_end = script->script.source_size,
                                        .flags = FUNCTION_TOP_LEVEL | (is_strict ? FUNCTION_STRICT : 0)};
  record->end = script->script.source_size;
  record->syntax = is_strict ? SYNTAX_STRICT : 0;
  if (options->kind == SCRIPT_MODULE) record->syntax |= SYNTAX_AWAIT | SYNTAX_AWAIT_RESERVED;
  if (options->kind == SCRIPT_COMMONJS) record->syntax |= SYNTAX_RETURN | SYNTAX_NEW_TARGET;
  const ScopeInfo *caller = record->outer = options->eval_scope;
  while (caller && caller->kind != SCOPE_FUNCTION) caller = caller->parent;
  if (caller) {
    record->syntax |= caller->flags & SYNTAX_INHERITED;
    record->fields_class = caller->fields_class;
  }
  return record;
}

static SourceScript *create_script(const ParseOptions *options) {
  SourceScript *script = memory_allocate(sizeof(SourceScript));
  size_t size = options->source_size <= LARGEST_SOURCE ? options->source_size : 0;
  char *source = memory_resize(NULL, size + SOURCE_PADDING);
  if (size) memcpy(source, options->source, size);
  memset(source + size, 0, SOURCE_PADDING);
  script->script.path = arena_format(&script->arena, "%s", options->path ? options->path : "");
  script->script.source = source;
  script->script.source_size = (uint32_t)size;
  script->script.kind = options->kind;
  script->script.interface = &script->interface;
  script->script.provider = &source_provider;
  script->stack_limit = options->stack_limit;
  script->allows_natives = options->allow_natives;
  names_initialize(&script->names);
  VECTOR_PUSH(&script->records, create_top_level(script, options));
  return script;
}

// The parameters and the body that the Function constructor joined must each have stayed in its place.
static bool check_constructed_function(SourceScript *script, uint32_t body_start, ParseFailure *failure) {
  FunctionRecord *record = script->records.items[1];
  record->own_name = NULL;
  if (record->body_start != body_start)
    *failure = (ParseFailure){DIAGNOSTIC_SYNTAX_ERROR, record->start, record->start,
                              "Arg string terminates parameters early"};
  else if (record->end != script->script.source_size - 1)
    *failure = (ParseFailure){DIAGNOSTIC_SYNTAX_ERROR, record->end - 1, record->end, "Unexpected token '}'"};
  else
    return true;
  return false;
}

// `body_start` is 0 except for the Function constructor.
static Script *parse_script(const ParseOptions *options, uint32_t body_start, Diagnostic *diagnostic) {
  SourceScript *script = create_script(options);
  Arena scratch = {};
  ParseFailure failure = {DIAGNOSTIC_RANGE_ERROR, .message = "The source is longer than the limit of 1 GB"};
  const FunctionTree *tree = NULL;
  if (options->source_size <= LARGEST_SOURCE)
    tree = parse_record(script, script->records.items[0], &scratch, stack_limit_of(script), &failure);
  bool compiled = tree && (!body_start || check_constructed_function(script, body_start, &failure)) &&
                  generate(script, tree, &scratch, &failure);
  if (!compiled) diagnostic_describe(diagnostic, &script->script, &failure);
  arena_free(&scratch);
  if (compiled) return &script->script;
  script_free(&script->script);
  return NULL;
}

Script *frontend_parse(const ParseOptions *options, Diagnostic *diagnostic) {
  return parse_script(options, 0, diagnostic);
}

Script *frontend_parse_function(const ParseOptions *options, const char *parameters, size_t parameters_size,
                                uint16_t flags, Diagnostic *diagnostic) {
  Buffer source = {};
  buffer_format(&source, "(%sfunction%s anonymous(", flags & FUNCTION_ASYNC ? "async " : "",
                flags & FUNCTION_GENERATOR ? "*" : "");
  buffer_append(&source, parameters, parameters_size);
  buffer_append_string(&source, "\n) ");
  uint32_t body_start = (uint32_t)source.size;
  buffer_append_string(&source, "{\n");
  buffer_append(&source, options->source, options->source_size);
  buffer_append_string(&source, "\n})");
  ParseOptions whole = {options->path,
                        source.data,
                        source.size,
                        SCRIPT_EVAL,
                        .allow_natives = options->allow_natives,
                        .stack_limit = options->stack_limit};
  Script *script = parse_script(&whole, body_start, diagnostic);
  buffer_free(&source);
  return script;
}
