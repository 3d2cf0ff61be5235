// Imports and exports, and the records of them that linking needs.
#include "frontend/parser/parser.h"

static uint64_t key_of(const void *pointer) {
  return (uintptr_t)pointer;
}

static int compare_attributes(const void *left, const void *right) {
  return text_compare(((const ImportAttribute *)left)->key, ((const ImportAttribute *)right)->key);
}

static Name *parse_word_or_string(Parser *parser) {
  if (!token_is_word(current(parser))) return parse_string_value(parser);
  Name *name = parser->lexer.token.name;
  advance(parser);
  return name;
}

// WithClause: with { ((IdentifierName | StringLiteral) : StringLiteral ,?)* }
static void parse_attributes(Parser *parser, ModuleRequest *request) {
  VECTOR(ImportAttribute) attributes = {};
  uint32_t start = position_of_token(parser);
  expect(parser, TOKEN_LEFT_BRACE);
  while (current(parser) != TOKEN_RIGHT_BRACE) {
    Name *key = parse_word_or_string(parser);
    expect(parser, TOKEN_COLON);
    VECTOR_PUSH_IN(&parser->script->arena, &attributes,
                   (ImportAttribute){key->text, parse_string_value(parser)->text});
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  expect(parser, TOKEN_RIGHT_BRACE);
  if (attributes.count)
    qsort(attributes.items, attributes.count, sizeof(ImportAttribute), compare_attributes);
  for (uint32_t index = 1; index < attributes.count; index++) {
    Text key = attributes.items[index].key;
    if (text_equals(attributes.items[index - 1].key, key))
      parser_fail_with_name(parser, start, "Import attribute has duplicate key '%s'",
                            names_intern(&parser->script->names, key, true));
  }
  request->attributes = attributes.items;
  request->attribute_count = attributes.count;
}

static bool requests_equal(const ModuleRequest *left, const ModuleRequest *right) {
  if (!text_equals(left->specifier, right->specifier) || left->attribute_count != right->attribute_count)
    return false;
  for (uint32_t index = 0; index < left->attribute_count; index++)
    if (compare_attributes(&left->attributes[index], &right->attributes[index]) ||
        !text_equals(left->attributes[index].value, right->attributes[index].value))
      return false;
  return true;
}

static uint32_t number_request(Parser *parser, const ModuleRequest *request) {
  uint64_t hash = text_hash(request->specifier, 0);
  for (uint32_t index = 0; index < request->attribute_count; index++)
    hash = text_hash(request->attributes[index].value, text_hash(request->attributes[index].key, hash));
  for (uint64_t known; (known = map_get(&parser->request_numbers, hash)); hash++)
    if (requests_equal(&parser->requests.items[known - 1], request)) return (uint32_t)known - 1;
  VECTOR_PUSH_IN(&parser->script->arena, &parser->requests, *request);
  map_put(&parser->request_numbers, hash, parser->requests.count);
  return parser->requests.count - 1;
}

// ModuleSpecifier WithClause? ; which the items from number `first` on are about.
static void parse_request(Parser *parser, uint32_t first) {
  ModuleRequest request = {.position = position_of_token(parser)};
  request.specifier = parse_string_value(parser)->text;
  // Node 20 also takes the word that came before `with`.
  const Token *token = &parser->lexer.token;
  bool asserts = token->kind == TOKEN_IDENTIFIER && !token->after_newline &&
                 text_equals(token->name->text, TEXT("assert"));
  if (accept(parser, asserts ? TOKEN_IDENTIFIER : TOKEN_WITH)) parse_attributes(parser, &request);
  parse_semicolon(parser);
  uint32_t number = number_request(parser, &request);
  for (uint32_t index = first; index < parser->module_items.count; index++)
    parser->module_items.items[index].entry.request = number;
}

static bool is_well_formed(Text text) {
  for (uint32_t index = 0; index < text.length; index++) {
    if ((text_at(text, index) & 0xf800) != 0xd800) continue;
    uint16_t lead = text_at(text, index++);
    if (lead >= 0xdc00 || index == text.length || (text_at(text, index) & 0xfc00) != 0xdc00) return false;
  }
  return true;
}

// ModuleExportName: IdentifierName | StringLiteral
static Name *parse_export_name(Parser *parser) {
  uint32_t position = position_of_token(parser);
  Name *name = parse_word_or_string(parser);
  if (!is_well_formed(name->text))
    parser_fail(parser, position, "Invalid module export name: contains unpaired surrogate");
  return name;
}

static void add_item(Parser *parser, ModuleItem item) {
  VECTOR_PUSH(&parser->module_items, item);
}

// `imported` is NULL for a namespace.
static void parse_imported_binding(Parser *parser, const Name *imported, uint32_t position) {
  uint32_t name_position = position_of_token(parser);
  Name *local = parse_identifier(parser, true);
  Variable *variable = scope_declare_lexical(&parser->analysis, local, MODE_IMPORT);
  if (!variable) parser_fail_redeclared(parser, name_position, local);
  ModuleEntry entry = {imported ? MODULE_IMPORT : MODULE_IMPORT_NAMESPACE, .position = position};
  if (imported)
    entry.import_name = imported->text;
  else
    variable->initialized_at = 0;
  // Until it has its slot, an import's index leads to its item.
  variable->index = (int32_t)parser->module_items.count;
  add_item(parser, (ModuleItem){entry, local, variable});
}

// NamedImports: { ((ModuleExportName as)? ImportedBinding ,?)* }
static void parse_named_imports(Parser *parser) {
  expect(parser, TOKEN_LEFT_BRACE);
  while (current(parser) != TOKEN_RIGHT_BRACE) {
    Token first = parser->lexer.token;
    bool is_renamed = peek(parser).kind == TOKEN_AS;
    Name *imported = is_renamed ? parse_export_name(parser) : first.name;
    if (is_renamed) advance(parser);
    parse_imported_binding(parser, imported, first.start);
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  expect(parser, TOKEN_RIGHT_BRACE);
}

// ImportClause: ImportedDefaultBinding | (ImportedDefaultBinding ,)? (* as ImportedBinding | NamedImports)
static void parse_import_clause(Parser *parser) {
  if (current(parser) != TOKEN_STAR && current(parser) != TOKEN_LEFT_BRACE) {
    parse_imported_binding(parser, word(parser, TOKEN_DEFAULT), position_of_token(parser));
    if (!accept(parser, TOKEN_COMMA)) return;
  }
  if (accept(parser, TOKEN_STAR)) {
    expect(parser, TOKEN_AS);
    parse_imported_binding(parser, NULL, position_of_token(parser));
  } else {
    parse_named_imports(parser);
  }
}

// ImportDeclaration: import (ImportClause from)? ModuleSpecifier WithClause? ;
static void parse_import(Parser *parser) {
  uint32_t first = parser->module_items.count;
  advance(parser);
  if (current(parser) != TOKEN_STRING) {
    parse_import_clause(parser);
    expect(parser, TOKEN_FROM);
  }
  parse_request(parser, first);
}

static void add_export(Parser *parser, ModuleEntryKind kind, Name *local, Name *exported, uint32_t position) {
  if (map_get(&parser->exported_names, key_of(exported)))
    parser_fail_with_name(parser, position, "Duplicate export of '%s'", exported);
  map_put(&parser->exported_names, key_of(exported), 1);
  add_item(parser, (ModuleItem){{kind, .position = position, .export_name = exported->text}, local});
}

void parser_export_local(Parser *parser, Name *local, Name *exported, uint32_t position) {
  add_export(parser, MODULE_EXPORT_LOCAL, local, exported, position);
}

// * (as ModuleExportName)? from ModuleSpecifier WithClause? ;
static void parse_export_star(Parser *parser) {
  uint32_t first = parser->module_items.count;
  uint32_t position = position_of_token(parser);
  advance(parser);
  if (accept(parser, TOKEN_AS))
    add_export(parser, MODULE_EXPORT_NAMESPACE, NULL, parse_export_name(parser), position);
  else
    add_item(parser, (ModuleItem){{MODULE_EXPORT_STAR, .position = position}});
  expect(parser, TOKEN_FROM);
  parse_request(parser, first);
}

// { (ModuleExportName (as ModuleExportName)? ,?)* } (from ModuleSpecifier WithClause?)? ;
static void parse_named_exports(Parser *parser) {
  uint32_t first = parser->module_items.count;
  DeferredError needs_from = {};
  advance(parser);
  while (current(parser) != TOKEN_RIGHT_BRACE) {
    uint32_t position = position_of_token(parser);
    if (current(parser) == TOKEN_STRING)
      needs_from = (DeferredError){"Invalid module export name without 'from' clause", position};
    else if (!token_is_identifier(current(parser)))
      needs_from = (DeferredError){"Unexpected reserved word", position};
    Name *local = parse_export_name(parser);
    parser_export_local(parser, local, accept(parser, TOKEN_AS) ? parse_export_name(parser) : local,
                        position);
    if (!accept(parser, TOKEN_COMMA)) break;
  }
  expect(parser, TOKEN_RIGHT_BRACE);
  if (!accept(parser, TOKEN_FROM)) {
    if (needs_from.message) parser_fail(parser, needs_from.position, needs_from.message);
    parse_semicolon(parser);
    return;
  }
  for (uint32_t index = first; index < parser->module_items.count; index++) {
    ModuleItem *item = &parser->module_items.items[index];
    item->entry.kind = MODULE_EXPORT_INDIRECT;
    item->entry.import_name = item->local->text;
  }
  parse_request(parser, first);
}

// A function or class declaration; NULL if there is none here.
static Node *parse_exported_definition(Parser *parser, Name *default_name, Variable **variable) {
  if (current(parser) == TOKEN_CLASS) return parse_class_declaration(parser, default_name, variable);
  return parser_at_function(parser) ? parse_function_declaration(parser, default_name, variable) : NULL;
}

// default (HoistableDeclaration | ClassDeclaration | AssignmentExpression ;)
static Node *parse_export_default(Parser *parser) {
  Name *exported = word(parser, TOKEN_DEFAULT);
  Name *hidden = word(parser, TOKEN_DEFAULT_VARIABLE);
  parser_export_local(parser, hidden, exported, position_of_token(parser));
  advance(parser);
  Variable *variable;
  Node *statement = parse_exported_definition(parser, hidden, &variable);
  if (statement) {
    VECTOR_LAST(&parser->module_items).local = variable->name;
    return statement;
  }
  uint32_t position = position_of_token(parser);
  Node *value = parse_assignment(parser, 0);
  FunctionLiteral *function = anonymous_function_of(value);
  if (function) parser_name_function(parser, function, exported);
  parse_semicolon(parser);
  return parser_new_initialization(parser, scope_declare_lexical(&parser->analysis, hidden, MODE_LET), value,
                                   position);
}

// Gives the statement that the export leaves, if any.
static Node *parse_export(Parser *parser) {
  advance(parser);
  uint32_t position = position_of_token(parser);
  switch (current(parser)) {
  case TOKEN_STAR: parse_export_star(parser); return NULL;
  case TOKEN_LEFT_BRACE: parse_named_exports(parser); return NULL;
  case TOKEN_DEFAULT: return parse_export_default(parser);
  default: break;
  }
  DeclarationKind kind;
  if (parser_at_declaration(parser, false, &kind) && kind < DECLARATION_USING)
    return parse_declaration_statement(parser, kind, true);
  Variable *variable;
  Node *statement = parse_exported_definition(parser, NULL, &variable);
  if (!statement) parser_fail_unexpected(parser);
  parser_export_local(parser, variable->name, variable->name, position);
  return statement;
}

// ModuleItem: ImportDeclaration | ExportDeclaration | StatementListItem
Node *parse_module_item(Parser *parser) {
  uint32_t start = position_of_token(parser);
  Node *statement = NULL;
  if (current(parser) == TOKEN_EXPORT) {
    statement = parse_export(parser);
  } else {
    TokenKind next = current(parser) == TOKEN_IMPORT ? peek(parser).kind : TOKEN_DOT;
    if (next == TOKEN_DOT || next == TOKEN_LEFT_PAREN) return parse_statement_list_item(parser);
    parse_import(parser);
  }
  return statement ? statement : NEW_NODE(parser, Node, NODE_EMPTY, start);
}

void parser_resolve_exports(Parser *parser) {
  VECTOR_FOR_EACH (item, &parser->module_items) {
    if (item->entry.kind != MODULE_EXPORT_LOCAL) continue;
    Variable *variable = scope_find(parser->analysis.scope, item->local);
    if (!variable)
      parser_fail_with_name(parser, item->entry.position, "Export '%s' is not defined in module",
                            item->local);
    if (variable->mode != MODE_IMPORT) {
      variable->is_exported = true;
      item->variable = variable;
      continue;
    }
    const ModuleEntry *import = &parser->module_items.items[variable->index].entry;
    item->entry.kind = import->kind == MODULE_IMPORT ? MODULE_EXPORT_INDIRECT : MODULE_EXPORT_NAMESPACE;
    item->entry.request = import->request;
    item->entry.import_name = import->import_name;
  }
}

void parser_describe_module(Parser *parser) {
  ScriptInterface *interface = &parser->script->interface;
  ModuleEntry *entries = ARENA_ARRAY(&parser->script->arena, ModuleEntry, parser->module_items.count);
  interface->entries = entries;
  interface->entry_count = parser->module_items.count;
  VECTOR_FOR_EACH (item, &parser->module_items) {
    if (item->variable) item->entry.slot = (uint32_t)item->variable->index;
    *entries++ = item->entry;
  }
  interface->requests = parser->requests.items;
  interface->request_count = parser->requests.count;
  interface->module_slot_count = parser->analysis.tree->scope->slot_count;
}
