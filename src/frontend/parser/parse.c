// One pass: over the whole script the first time, and after that over one function.
#include "frontend/parser/parser.h"

static void declare_commonjs_parameters(Parser *parser) {
  static const char names[][11] = {"exports", "require", "module", "__filename", "__dirname"};
  FunctionTree *tree = parser->analysis.tree;
  for (uint32_t index = 0; index < COUNT_OF(names); index++) {
    Name *name = names_intern(&parser->script->names, text_from_ascii(names[index]), true);
    Variable *variable = scope_add(&parser->analysis, tree->scope, name, MODE_PARAMETER);
    variable->parameter_index = (int32_t)index;
    VECTOR_PUSH_IN(parser->arena, &tree->parameters, new_binding(parser, NODE_IDENTIFIER, variable, 0));
  }
  tree->function->length = COUNT_OF(names);
}

static void link_records(SourceScript *script) {
  for (uint32_t index = script->records.count - 1; index; index--) {
    FunctionRecord *parent = script->records.items[script->records.items[index]->function.parent];
    script->records.items[index]->next_sibling = parent->first_child;
    parent->first_child = index;
  }
  script->script.function_count = script->records.count;
}

static void parse_top_level(Parser *parser) {
  ScriptKind kind = parser->script->script.kind;
  FunctionTree *tree = parser->analysis.tree;
  if (kind == SCRIPT_EVAL && !is_strict(parser)) tree->scope->flags |= SCOPE_SLOPPY;
  if (kind == SCRIPT_COMMONJS) declare_commonjs_parameters(parser);
  lexer_start(&parser->lexer, kind != SCRIPT_EVAL);
  parse_body_statements(parser, TOKEN_END);
  parser_resolve_exports(parser);
  link_records(parser->script);
}

static void parse_inner_function(Parser *parser) {
  const FunctionRecord *record = parser->analysis.record;
  FunctionTree *tree = parser->analysis.tree;
  if (record->kind == FUNCTION_KIND_INITIALIZER) {
    parse_initializer(parser);
  } else if (record->is_default) {
    parser_make_default_constructor(parser);
  } else {
    lexer_seek(&parser->lexer, record->start);
    parse_parameters_and_body(parser);
  }
  tree->expected_property_count += record->field_count;
  if (record->kind != FUNCTION_KIND_CONSTRUCTOR || (record->function.flags & FUNCTION_DERIVED)) return;
  tree->initializer = parser_refer_to_fields(parser, record->start);
}

static GlobalKind global_kind_of(const Variable *variable) {
  if (variable->mode != MODE_VAR) return variable->mode == MODE_CONST ? GLOBAL_CONST : GLOBAL_LET;
  if (variable->function_declarations) return GLOBAL_FUNCTION;
  return variable->is_only_hoisted ? GLOBAL_BLOCK_FUNCTION : GLOBAL_VAR;
}

static void describe_globals(Parser *parser) {
  SourceScript *script = parser->script;
  VECTOR(GlobalDeclaration) globals = {};
  VECTOR_FOR_EACH (variable, &parser->analysis.tree->scope->variables) {
    if ((*variable)->location != LOCATION_GLOBAL) continue;
    (*variable)->name->is_declared_global = script->script.kind == SCRIPT_CLASSIC;
    VECTOR_PUSH_IN(&script->arena, &globals,
                   (GlobalDeclaration){(*variable)->name->text, global_kind_of(*variable)});
  }
  script->interface.globals = globals.items;
  script->interface.global_count = globals.count;
}

static ScopeKind scope_kind_of(const Script *script, const FunctionRecord *record) {
  static const ScopeKind top_levels[] = {[SCRIPT_CLASSIC] = SCOPE_SCRIPT,
                                         [SCRIPT_MODULE] = SCOPE_MODULE,
                                         [SCRIPT_COMMONJS] = SCOPE_FUNCTION,
                                         [SCRIPT_EVAL] = SCOPE_EVAL};
  return record->kind == FUNCTION_KIND_TOP_LEVEL ? top_levels[script->kind] : SCOPE_FUNCTION;
}

static FunctionTree *build_tree(Parser *parser, FunctionRecord *record) {
  Analysis *analysis = &parser->analysis;
  FunctionRecord **records = parser->script->records.items;
  FunctionTree *tree = ARENA_NEW(parser->arena, FunctionTree);
  parser_enter_function(parser, record, tree, scope_kind_of(&parser->script->script, record));
  scope_enter_outer(analysis, records, records[0]->outer);
  const FunctionRecord *owner = record;
  while (owner->kind == FUNCTION_KIND_ARROW) owner = records[owner->function.parent];
  analysis->fields_class = owner->fields_class;

  if (parser->is_first_pass)
    parse_top_level(parser);
  else
    parse_inner_function(parser);
  scope_close(analysis);
  const Reference *undeclared = scope_resolve_outer(analysis);
  if (undeclared)
    parser_fail_with_name(parser, undeclared->position,
                          "Private field '%s' must be declared in an enclosing class", undeclared->name);
  scope_allocate(analysis);
  if (tree->scope->kind == SCOPE_MODULE)
    parser_describe_module(parser);
  else if (parser->is_first_pass)
    describe_globals(parser);
  return tree;
}

static NEVER_INLINE FunctionTree *try_build_tree(Parser *parser, FunctionRecord *record) {
  if (!_setjmp(parser->escape)) return build_tree(parser, record);
  scope_abandon_all(&parser->analysis);
  return NULL;
}

FunctionTree *parse_record(SourceScript *script, FunctionRecord *record, Arena *arena, uintptr_t stack_limit,
                           ParseFailure *failure) {
  Parser parser = {
      .lexer = {.source = (const uint8_t *)script->script.source,
                .size = script->script.source_size,
                .allows_html_comments = script->script.kind != SCRIPT_MODULE,
                .names = &script->names},
      .analysis = {.arena = arena,
                   .script_arena = &script->arena,
                   .slot_indexes = &script->slot_indexes,
                   .names = &script->names},
      .script = script,
      .arena = arena,
      .stack_limit = stack_limit,
      .is_first_pass = record->kind == FUNCTION_KIND_TOP_LEVEL,
      .next_child = record->first_child,
      .failure = failure,
  };
  FunctionTree *tree = try_build_tree(&parser, record);
  VECTOR_FREE(&parser.lexer.units);
  VECTOR_FREE(&parser.analysis.references);
  VECTOR_FREE(&parser.analysis.block_functions);
  VECTOR_FREE(&parser.analysis.inner_functions);
  VECTOR_FREE(&parser.analysis.free_names);
  VECTOR_FREE(&parser.module_items);
  map_free(&parser.arrows);
  map_free(&parser.request_numbers);
  map_free(&parser.exported_names);
  return tree;
}
