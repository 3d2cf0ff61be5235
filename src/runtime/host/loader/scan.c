#include "runtime/host/loader/scan.h"

#include "frontend/lexer/lexer.h"
#include "runtime/host/host.h"

#include <ctype.h>

typedef struct Scanner {
  Lexer lexer;
  NameTable names;
  Buffer source;
} Scanner;

static void scanner_start(Scanner *scanner, const Script *script) {
  *scanner = (Scanner){};
  buffer_append(&scanner->source, script->source, script->source_size);
  memset(buffer_reserve(&scanner->source, SOURCE_PADDING), 0, SOURCE_PADDING);
  names_initialize(&scanner->names);
  scanner->lexer = (Lexer){.source = (uint8_t *)scanner->source.data,
                           .size = script->source_size,
                           .allows_html_comments = script->kind != SCRIPT_MODULE,
                           .names = &scanner->names};
  lexer_start(&scanner->lexer, true);
}

static void scanner_free(Scanner *scanner) {
  VECTOR_FREE(&scanner->lexer.units);
  names_free(&scanner->names);
  buffer_free(&scanner->source);
}

static bool sees(const Lexer *lexer, const char *word) {
  return token_is_word(lexer->token.kind) && text_equals(lexer->token.name->text, text_from_ascii(word));
}

// Each `take` passes the token if it fits.
static bool take_if(Lexer *lexer, bool fits) {
  if (fits) lexer_advance(lexer);
  return fits;
}

static bool take(Lexer *lexer, TokenKind kind) {
  return take_if(lexer, lexer->token.kind == kind);
}

static bool take_word(Lexer *lexer, const char *word) {
  return take_if(lexer, sees(lexer, word));
}

static const Name *take_string(Lexer *lexer) {
  Token token = lexer->token;
  if (token.kind != TOKEN_STRING && token.kind != TOKEN_TEMPLATE_TAIL) return NULL;
  const Name *value = lexer_cook(lexer, token.start + 1, token.end - 1, token.kind != TOKEN_STRING).value;
  lexer_advance(lexer);
  return value;
}

static const Name *take_name(Lexer *lexer) {
  const Name *name = lexer->token.name;
  return take_if(lexer, token_is_word(lexer->token.kind)) ? name : NULL;
}

// `("x")`, or `("x",`.
static const Name *take_literal_argument(Lexer *lexer) {
  const Name *value = take(lexer, TOKEN_LEFT_PAREN) ? take_string(lexer) : NULL;
  return value && (take(lexer, TOKEN_RIGHT_PAREN) || take(lexer, TOKEN_COMMA)) ? value : NULL;
}

// Requests.

static void add_request(Arena *arena, RequestScan *scan, Text specifier, RequestKind kind,
                        bool only_resolved) {
  Buffer text = {};
  buffer_append_text(&text, specifier);
  VECTOR_PUSH_IN(arena, &scan->requests,
                 (ScannedRequest){arena_format(arena, "%s", buffer_string(&text)), kind, only_resolved});
  buffer_free(&text);
}

// At a word that is no property's name. This leaves the lexer where it was.
static void look_for_request(Arena *arena, RequestScan *scan, Lexer *lexer) {
  Token word = lexer->token;
  bool imports = word.kind == TOKEN_IMPORT;
  if (sees(lexer, "__dirname") || sees(lexer, "__filename")) scan->uses_location = true;
  if (!imports && !sees(lexer, "require")) return;
  lexer_advance(lexer);
  bool has_member = take(lexer, TOKEN_DOT);
  bool resolves = has_member && (!imports || (take(lexer, TOKEN_META) && take(lexer, TOKEN_DOT))) &&
                  take_word(lexer, "resolve");
  bool is_harmless =
      imports ? !has_member && lexer->token.kind != TOKEN_LEFT_PAREN : has_member && sees(lexer, "main");
  const Name *specifier = !has_member || resolves ? take_literal_argument(lexer) : NULL;
  if (specifier)
    add_request(arena, scan, specifier->text, imports ? REQUEST_IMPORT : REQUEST_REQUIRE, resolves);
  scan->uses_location |= resolves || (!specifier && !is_harmless);
  lexer->token = word;
}

static bool ends_operand(TokenKind kind) {
  return token_is_identifier(kind) ? kind != TOKEN_YIELD && kind != TOKEN_AWAIT && kind != TOKEN_OF
         : token_is_word(kind)
             ? kind == TOKEN_THIS || kind == TOKEN_NULL || kind == TOKEN_TRUE || kind == TOKEN_FALSE
             : (kind >= TOKEN_PRIVATE_NAME && kind <= TOKEN_STRING) || kind == TOKEN_TEMPLATE_TAIL ||
                   kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_PLUS_PLUS || kind == TOKEN_MINUS_MINUS;
}

RequestScan scan_requests(Arena *arena, const Script *script) {
  RequestScan scan = {};
  for (uint32_t i = 0; i < script->interface->request_count; i++)
    add_request(arena, &scan, script->interface->requests[i].specifier, REQUEST_IMPORT, false);
  Scanner scanner;
  scanner_start(&scanner, script);
  Lexer *lexer = &scanner.lexer;
  // For each open parenthesis, the token before it; for each open brace, the token that opened it.
  VECTOR(TokenKind) open = {};
  bool divides = false;
  for (TokenKind before = TOKEN_END; lexer->token.kind != TOKEN_END; lexer_advance(lexer)) {
    TokenKind kind = lexer->token.kind;
    bool is_closing = kind == TOKEN_RIGHT_BRACE || kind == TOKEN_RIGHT_PAREN;
    TokenKind opener = is_closing && open.count ? VECTOR_POP(&open) : TOKEN_END;
    Name *pattern, *flags;
    if (kind == TOKEN_RIGHT_BRACE && opener == TOKEN_TEMPLATE_SPAN) {
      lexer_continue_template(lexer);
      kind = lexer->token.kind;
    } else if ((kind == TOKEN_SLASH || kind == TOKEN_SLASH_ASSIGN) && !divides) {
      if (lexer_scan_regexp(lexer, &pattern, &flags)) kind = TOKEN_STRING;
    } else if (token_is_word(kind) && (before == TOKEN_DOT || before == TOKEN_QUESTION_DOT)) {
      kind = TOKEN_IDENTIFIER;
    } else if (token_is_word(kind)) {
      look_for_request(arena, &scan, lexer);
    }
    if (kind == TOKEN_LEFT_PAREN) VECTOR_PUSH(&open, before);
    if (kind == TOKEN_LEFT_BRACE || kind == TOKEN_TEMPLATE_SPAN) VECTOR_PUSH(&open, kind);
    divides = kind == TOKEN_RIGHT_PAREN ? opener != TOKEN_IF && opener != TOKEN_WHILE && opener != TOKEN_FOR
                                        : ends_operand(kind);
    before = kind;
    if (kind == TOKEN_ILLEGAL) lexer->token.end = MAX(lexer->token.end, lexer->token.start + 1);
    if (lexer->token.end >= lexer->size) break;
  }
  VECTOR_FREE(&open);
  scanner_free(&scanner);
  return scan;
}

// Exports. This runs whenever a CommonJS file is imported, so it reads only around the words that matter.

typedef struct ExportScan {
  Engine *engine;
  Lexer *lexer;
  Object *names;
  ValueList *reexports;
  bool failed;
} ExportScan;

static void add_export(ExportScan *scan, const Name *name) {
  if (name && !scan->failed)
    scan->failed =
        !object_set(scan->engine, scan->names, key_from_text(scan->engine, name->text), VALUE_TRUE);
}

static bool take_reexport(ExportScan *scan) {
  const Name *specifier = take_word(scan->lexer, "require") ? take_literal_argument(scan->lexer) : NULL;
  if (specifier)
    value_list_push(scan->engine, scan->reexports,
                    value_from_cell(string_from_text(scan->engine, specifier->text)));
  return specifier;
}

// `{a, b: c, "d": e, ...require("f")}`, as far as it stays that simple.
static void read_literal(ExportScan *scan) {
  Lexer *lexer = scan->lexer;
  do {
    if (take(lexer, TOKEN_ELLIPSIS)) {
      if (!take_reexport(scan)) take_name(lexer);
      continue;
    }
    const Name *name = take_name(lexer) ?: take_string(lexer);
    if (!name || (take(lexer, TOKEN_COLON) && !take_name(lexer))) return;
    add_export(scan, name);
  } while (take(lexer, TOKEN_COMMA));
}

// Whether `text` comes just before the offset, apart from spaces.
static bool follows(const Lexer *lexer, size_t offset, const char *text) {
  while (offset && lexer->source[offset - 1] <= ' ') offset--;
  size_t length = strlen(text);
  return offset >= length && !memcmp(lexer->source + offset - length, text, length);
}

static void read_exports(ExportScan *scan, size_t start) {
  Lexer *lexer = scan->lexer;
  bool is_member = follows(lexer, start, "module.");
  if (is_member) start -= strlen("module.");
  if ((!is_member && follows(lexer, start, ".")) || follows(lexer, start, "//") || follows(lexer, start, "*"))
    return;
  const Name *name = NULL;
  if (take(lexer, TOKEN_COMMA)) {
    if (follows(lexer, start, "Object.defineProperty(")) add_export(scan, take_string(lexer));
  } else if (take(lexer, TOKEN_DOT)) {
    name = take_name(lexer);
  } else if (take(lexer, TOKEN_LEFT_BRACKET)) {
    name = take_string(lexer);
    take(lexer, TOKEN_RIGHT_BRACKET);
  } else if (is_member && take(lexer, TOKEN_ASSIGN)) {
    if (take(lexer, TOKEN_LEFT_BRACE))
      read_literal(scan);
    else
      take_reexport(scan);
  }
  // Node takes a comparison for an assignment too.
  if (lexer->source[lexer->token.start] == '=') add_export(scan, name);
}

// TypeScript's `export *`.
static void read_export_star(ExportScan *scan, size_t start) {
  if (take(scan->lexer, TOKEN_LEFT_PAREN)) take_reexport(scan);
}

// Babel's `export *`: `var _a = require("a"); Object.keys(_a).forEach(`.
static void read_copying_loop(ExportScan *scan, size_t start) {
  Lexer *lexer = scan->lexer;
  if (!follows(lexer, start, "=")) return;
  lexer_seek(lexer, (uint32_t)start);
  uint32_t count = scan->reexports->count;
  if (!(take_reexport(scan) && take(lexer, TOKEN_SEMICOLON) && take_word(lexer, "Object") &&
        take(lexer, TOKEN_DOT) && take_word(lexer, "keys")))
    scan->reexports->count = count;
}

static void for_each_word(ExportScan *scan, const char *word, void (*read)(ExportScan *scan, size_t start)) {
  Lexer *lexer = scan->lexer;
  const uint8_t *end = lexer->source + lexer->size;
  size_t length = strlen(word);
  for (const uint8_t *at = lexer->source; (at = memmem(at, (size_t)(end - at), word, length)); at += length) {
    size_t start = (size_t)(at - lexer->source);
    lexer_seek(lexer,
               (uint32_t)(start && (isalnum(at[-1]) || at[-1] == '_' || at[-1] == '$') ? start - 1 : start));
    if (take_word(lexer, word)) read(scan, start);
  }
}

bool scan_exports(Engine *engine, const Script *script, Object *names, ValueList *reexports) {
  Scanner scanner;
  scanner_start(&scanner, script);
  ExportScan scan = {engine, &scanner.lexer, names, reexports};
  for_each_word(&scan, "exports", read_exports);
  for_each_word(&scan, "__exportStar", read_export_star);
  for_each_word(&scan, "__export", read_export_star);
  for_each_word(&scan, "require", read_copying_loop);
  scanner_free(&scanner);
  return !scan.failed;
}
