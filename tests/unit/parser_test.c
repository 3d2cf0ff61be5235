// The parser and the scope analysis, seen through the scripts that they make.
#include "unit.h"

#include "bytecode/listing.h"
#include "frontend/frontend.h"

static Script *parse(const char *source, ScriptKind kind, Diagnostic *diagnostic) {
  return frontend_parse(&(ParseOptions){"test.js", source, strlen(source), kind}, diagnostic);
}

static Script *compile_all(const char *source, ScriptKind kind) {
  Diagnostic diagnostic;
  Script *script = parse(source, kind, &diagnostic);
  if (!script) {
    fail_msg("%s%s", diagnostic.excerpt, diagnostic.message);
    abort();
  }
  for (uint32_t index = 0; index < script->function_count; index++)
    assert_non_null(script_load_body(script_function(script, index)));
  return script;
}

static void assert_text(Text text, const char *expected) {
  Buffer buffer = {};
  buffer_append_text(&buffer, text);
  assert_string_equal(buffer_string(&buffer), expected);
  buffer_free(&buffer);
}

static void assert_refused(const char *source, ScriptKind kind, const char *message) {
  Diagnostic diagnostic;
  if (parse(source, kind, &diagnostic)) fail_msg("accepted: %.100s", source);
  assert_string_equal(diagnostic.message, message);
  diagnostic_free(&diagnostic);
}

static void early_errors_are_worded_as_in_node(void **state) {
  static const char *const cases[][2] = {
      {"f(1", "missing ) after argument list"},
      {"if (a) {", "Unexpected end of input"},
      {"a b", "Unexpected identifier 'b'"},
      {"'open", "Invalid or unexpected token"},
      {"/a", "Invalid regular expression: missing /"},
      {"/(/", "Invalid regular expression: /(/: Unterminated group"},
      {"{ { var a } let a }", "Identifier 'a' has already been declared"},
      {"function f(a) { let a }", "Identifier 'a' has already been declared"},
      {"try {} catch ([e]) { var e }", "Identifier 'e' has already been declared"},
      {"const a", "Missing initializer in const declaration"},
      {"({a = 1})", "Invalid shorthand property initializer"},
      {"[{a = 1}.b] = c", "Invalid shorthand property initializer"},
      {"[a + 1] = b", "Invalid destructuring assignment target"},
      {"a + b => c", "Malformed arrow function parameter list"},
      {"(a, a) => 1", "Duplicate parameter name not allowed in this context"},
      {"a ?? b || c", "Unexpected token '||'"},
      {"a: { continue a }", "Illegal continue statement: 'a' does not denote an iteration statement"},
      {"while (a) () => { break }", "Illegal break statement"},
      {"class A { m() { return () => this.#x } }",
       "Private field '#x' must be declared in an enclosing class"},
      {"function f() { '\\01'; 'use strict' }", "Octal escape sequences are not allowed in strict mode."},
      {"function eval() { 'use strict' }", "Unexpected eval or arguments in strict mode"},
      {"function f() { await g() }",
       "await is only valid in async functions and the top level bodies of modules"},
      {"import a from 'a'", "Cannot use import statement outside a module"},
      {"return", "Illegal return statement"},
      {"%TheHole()", "Unexpected token '%'"},
  };
  for (size_t index = 0; index < COUNT_OF(cases); index++)
    assert_refused(cases[index][0], SCRIPT_CLASSIC, cases[index][1]);
  assert_refused("export {a}", SCRIPT_MODULE, "Export 'a' is not defined in module");
  assert_refused("export let a; export {a}", SCRIPT_MODULE, "Duplicate export of 'a'");
}

static void a_diagnostic_points_at_the_fault(void **state) {
  Diagnostic diagnostic;
  assert_null(
      parse("\xef\xbb\xbf#!/bin/js\r\nlet a;\r\n\t'\xc3\xa9' + while;\r\n", SCRIPT_CLASSIC, &diagnostic));
  assert_string_equal(diagnostic.excerpt, "test.js:3:8\n\t'\xc3\xa9' + while;\n\t      ^^^^^\n");
  diagnostic_free(&diagnostic);
}

static void functions_are_named_and_numbered_in_source_order(void **state) {
  Script *script = compile_all("let a = (b = function () {}, c) => 1; x.y.z = function (p, q = 1) {};"
                               "({get 0x10() {}, [k]: () => {}}); class C { f = () => 1; #m() {} }",
                               SCRIPT_CLASSIC);
  static const struct {
    const char *name;
    uint32_t parent;
    uint16_t length;
  } expected[] = {
      {""},     {"a"},  {"b", 1}, {"", 0, 1}, {"get 16"}, {""}, {"<instance_members_initializer>"},
      {"f", 6}, {"#m"}, {"C"}};
  assert_int_equal(script->function_count, COUNT_OF(expected));
  for (uint32_t index = 0; index < script->function_count; index++) {
    const BytecodeFunction *function = script_function(script, index);
    assert_text(function->name, expected[index].name);
    assert_int_equal(function->parent, expected[index].parent);
    assert_int_equal(function->length, expected[index].length);
  }
  assert_text(script_function(script, 3)->inferred_name, "x.y.z");
  script_free(script);
}

// The kind of the variable `a`, as the first inner function reads it.
static BindingKind binding_of_a(const char *declarations) {
  Buffer source = {};
  buffer_format(&source, "function reader() { return a } %s", declarations);
  Script *script = compile_all(buffer_string(&source), SCRIPT_COMMONJS);
  const FunctionBody *body = script_function(script, 1)->body;
  assert_int_equal(body->context_access_count, 1);
  BindingKind kind = body->context_accesses[0].kind;
  script_free(script);
  buffer_free(&source);
  return kind;
}

static void a_binding_is_constant_only_if_nothing_can_assign_it(void **state) {
  assert_int_equal(binding_of_a("let a = 1"), BINDING_CONSTANT);
  assert_int_equal(binding_of_a("let a = 1; (a) => a++"), BINDING_CONSTANT);
  assert_int_equal(binding_of_a("let a = 1; (a = 2, [b]) => 0"), BINDING_CONSTANT);
  assert_int_equal(binding_of_a("let a = 1; () => () => ({k: [a]} = 2)"), BINDING_MUTABLE);
  assert_int_equal(binding_of_a("let a = 1; class C { f = a++ }"), BINDING_MUTABLE);
  assert_int_equal(binding_of_a("let a = 1; () => { 'use strict'; eval(s) }"), BINDING_MUTABLE);
  assert_int_equal(binding_of_a("function a() {} var a"), BINDING_FUNCTION);
  assert_int_equal(binding_of_a("function a() {} for (var a in o);"), BINDING_MUTABLE);
  assert_int_equal(binding_of_a("function a() {} { function a() {} }"), BINDING_MUTABLE);
}

static void a_module_lists_its_imports_and_exports(void **state) {
  Script *script = compile_all("import {a as b} from 'x'; import j from 'x' with {type: 'json'};"
                               "export {b as c, d}; export * from 'x'; let d = await j;",
                               SCRIPT_MODULE);
  const ScriptInterface *interface = script->interface;
  static const ModuleEntryKind kinds[] = {MODULE_IMPORT, MODULE_IMPORT, MODULE_EXPORT_INDIRECT,
                                          MODULE_EXPORT_LOCAL, MODULE_EXPORT_STAR};
  assert_int_equal(interface->entry_count, COUNT_OF(kinds));
  for (size_t index = 0; index < COUNT_OF(kinds); index++)
    assert_int_equal(interface->entries[index].kind, kinds[index]);
  assert_text(interface->entries[2].import_name, "a");
  assert_int_equal(interface->request_count, 2);
  assert_int_equal(interface->entries[1].request, 1);
  assert_int_equal(interface->entries[4].request, 0);
  assert_true(interface->has_top_level_await);
  script_free(script);
}

static void the_function_constructor_keeps_parameters_and_body_apart(void **state) {
  static const char *const cases[][2] = {
      {"/*", "*/) {"}, {"", "}); (function () {"}, {"a) { f(function (", "})"}};
  for (size_t index = 0; index < COUNT_OF(cases); index++) {
    Diagnostic diagnostic;
    ParseOptions options = {"test.js", cases[index][1], strlen(cases[index][1])};
    assert_null(frontend_parse_function(&options, cases[index][0], strlen(cases[index][0]), 0, &diagnostic));
    diagnostic_free(&diagnostic);
  }
}

static const char sample[] =
    "let n = 0, {p = () => n, ...q} = {}; var v = `a${n}b`;\n"
    "class A extends Object { #x = n++; static #s() {} static { var w = () => super.y } ['k' + n] = this;\n"
    "  constructor(a = () => super()) { a(); } get #g() { return #x in this } *m() { yield* this.#g?.[0] } "
    "}\n"
    "async function f(a, [b] = [a]) { for await (const c of b) l: do { try { continue l } finally { g(() => "
    "c) } } while (0) }\n"
    "function g(x, x) { with (x) { { function h() { return arguments, x } } } switch (x) { case 1: let z = "
    "eval(v); } }\n"
    "for (var i in q) (async (r = /[/]/g, s = {m() { super.m }}) => { using u = r; return s })();\n";

static char *list_all(Script *script) {
  Buffer listing = {};
  for (uint32_t index = 0; index < script->function_count; index++)
    listing_append(&listing, script_function(script, index));
  script_free(script);
  return buffer_string(&listing);
}

static void bytecode_does_not_depend_on_the_order_of_loading(void **state) {
  char *expected = list_all(compile_all(sample, SCRIPT_COMMONJS));
  for (uint64_t round = 0, seed = 1; round < 20; round++) {
    Diagnostic diagnostic;
    Script *script = parse(sample, SCRIPT_COMMONJS, &diagnostic);
    for (int load = 0; load < 10; load++)
      script_load_body(script_function(script, random_below(&seed, script->function_count)));
    for (uint32_t index = script->function_count; index--;) script_load_body(script_function(script, index));
    char *listing = list_all(script);
    assert_string_equal(listing, expected);
    free(listing);
  }
  free(expected);
}

static void whatever_the_first_pass_accepts_compiles(void **state) {
  uint32_t accepted = 0;
  for (uint64_t round = 0, seed = 2; round < 20000; round++) {
    // A piece of the sample replaces another.
    uint32_t size = sizeof(sample) - 1;
    uint32_t cut = random_below(&seed, size), from = random_below(&seed, size);
    uint32_t resume = cut + random_below(&seed, 12);
    Buffer source = {};
    buffer_format(&source, "%.*s%.*s%s", (int)cut, sample, (int)random_below(&seed, 12), sample + from,
                  sample + MIN(resume, size));
    Diagnostic diagnostic;
    Script *script = parse(buffer_string(&source), SCRIPT_COMMONJS, &diagnostic);
    if (script)
      script_free(compile_all(source.data, SCRIPT_COMMONJS));
    else
      diagnostic_free(&diagnostic);
    accepted += script != NULL;
    script_free(script);
    buffer_free(&source);
  }
  assert_true(accepted > 500);
}

static char *nest(const char *open, const char *middle, const char *close, int depth) {
  Buffer source = {};
  for (int level = 0; level < depth; level++) buffer_append_string(&source, open);
  buffer_append_string(&source, middle);
  for (int level = 0; level < depth; level++) buffer_append_string(&source, close);
  return buffer_string(&source);
}

static void deep_nesting_is_a_range_error(void **state) {
  static const char *const openings[] = {"(",
                                         "[",
                                         "{",
                                         "!",
                                         "a = ",
                                         "a ** ",
                                         "new ",
                                         "x => ",
                                         "`${",
                                         "if (a) ",
                                         "function f() {",
                                         "(class extends ",
                                         "class A { static {",
                                         "({a:",
                                         "for (;;) "};
  for (size_t index = 0; index < COUNT_OF(openings); index++) {
    char *source = nest(openings[index], "", "", 100000);
    assert_refused(source, SCRIPT_CLASSIC, "Maximum call stack size exceeded");
    free(source);
  }
}

static void nested_arrow_parameters_do_not_take_exponential_time(void **state) {
  char *source = nest("(a = ", "0", ") => 0", 60);
  Script *script = compile_all(source, SCRIPT_CLASSIC);
  assert_int_equal(script->function_count, 61);
  script_free(script);
  free(source);
}

static void a_scope_holds_seventy_thousand_captured_variables(void **state) {
  enum { COUNT = 70000 };
  Buffer source = {};
  for (int index = 0; index < COUNT; index++)
    buffer_format(&source, "function f%d() { f%d() }\n", index, (index + 1) % COUNT);
  Script *script = compile_all(buffer_string(&source), SCRIPT_COMMONJS);
  const ContextAccess *access = script_function(script, COUNT - 1)->body->context_accesses;
  assert_int_equal(access->kind, BINDING_FUNCTION);
  assert_int_equal(access->function, COUNT);
  script_free(script);
  buffer_free(&source);
}

static void an_eval_finds_every_variable_of_a_large_scope(void **state) {
  enum { COUNT = 70000 };
  Buffer source = {};
  Buffer code = {};
  for (int index = 0; index < COUNT; index++) {
    buffer_format(&source, "var a%d;", index);
    buffer_format(&code, "f(a%d);", index);
  }
  buffer_append_string(&source, "var f; eval(code)");
  Script *caller = compile_all(buffer_string(&source), SCRIPT_COMMONJS);
  ParseOptions options = {"eval", code.data, code.size, SCRIPT_EVAL};
  const FunctionBody *body = script_function(caller, 0)->body;
  for (uint32_t index = 0; index < body->constant_count; index++)
    if (body->constants[index].kind == CONSTANT_SCOPE) options.eval_scope = body->constants[index].scope.info;
  Diagnostic diagnostic;
  Script *script = frontend_parse(&options, &diagnostic);
  assert_int_equal(script_function(script, 0)->body->context_access_count, 2 * COUNT);
  script_free(script);
  script_free(caller);
  buffer_free(&source);
  buffer_free(&code);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(early_errors_are_worded_as_in_node),
      cmocka_unit_test(a_diagnostic_points_at_the_fault),
      cmocka_unit_test(functions_are_named_and_numbered_in_source_order),
      cmocka_unit_test(a_binding_is_constant_only_if_nothing_can_assign_it),
      cmocka_unit_test(a_module_lists_its_imports_and_exports),
      cmocka_unit_test(the_function_constructor_keeps_parameters_and_body_apart),
      cmocka_unit_test(bytecode_does_not_depend_on_the_order_of_loading),
      cmocka_unit_test(whatever_the_first_pass_accepts_compiles),
      cmocka_unit_test(deep_nesting_is_a_range_error),
      cmocka_unit_test(nested_arrow_parameters_do_not_take_exponential_time),
      cmocka_unit_test(a_scope_holds_seventy_thousand_captured_variables),
      cmocka_unit_test(an_eval_finds_every_variable_of_a_large_scope),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
