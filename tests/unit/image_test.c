#include "bytecode/hash.h"
#include "bytecode/image.h"
#include "bytecode/listing.h"
#include "frontend/frontend.h"
#include "unit.h"

static const char module_source[] =
    "import value, * as all from './other.json' with {type: 'json'};\n"
    "export * from './rest.js';\n"
    "export function* café(list = [1.5, [null, 'π'], {key: 10n}]) {\n"
    "  for (let item of list) try { yield () => tag`a${item}`; } catch { eval('item'); }\n"
    "}\n"
    "export default class { #field = /x/g; }\n"
    "await value;\n";

static Script *parse(const char *source, ScriptKind kind) {
  Diagnostic diagnostic;
  Script *script = frontend_parse(&(ParseOptions){"test.js", source, strlen(source), kind}, &diagnostic);
  assert_non_null(script);
  return script;
}

// Frees the scripts.
static Buffer write_pair(Script *first, Script *second) {
  Buffer image = {};
  assert_true(image_write(&image, (Script *[]){first, second}, 2));
  script_free(first);
  script_free(second);
  return image;
}

static Buffer write_sample(void) {
  return write_pair(parse("var a; let b; function c() {}", SCRIPT_CLASSIC),
                    parse(module_source, SCRIPT_MODULE));
}

static void expect_same(Buffer left, Buffer right) {
  assert_int_equal(left.size, right.size);
  assert_memory_equal(left.data, right.data, left.size);
  buffer_free(&left);
  buffer_free(&right);
}

// Frees the script.
static Buffer describe(Script *script) {
  Buffer text = {};
  buffer_format(&text, "%s %.*s", script->path, (int)script->source_size, script->source);
  for (uint32_t index = 0; index < script->interface->entry_count; index++)
    buffer_append_text(&text, script->interface->entries[index].export_name);
  for (uint32_t index = 0; index < script->function_count; index++) {
    BytecodeFunction *function = script_function(script, index);
    listing_append_v8(&text, script_load_body(function));
    listing_append(&text, function);
    buffer_append_text(&text, function->name);
    buffer_format(&text, "%u %u %lu", function->source_start, function->source_end, body_hash(function));
  }
  script_free(script);
  return text;
}

static void an_image_holds_what_was_compiled(void **state) {
  Buffer image = write_sample();
  assert_int_equal(image_script_count(image.data, image.size), 2);
  expect_same(describe(image_open_script(image.data, 1)), describe(parse(module_source, SCRIPT_MODULE)));
  buffer_free(&image);
}

static void images_are_deterministic(void **state) {
  expect_same(write_sample(), write_sample());
  Buffer image = write_sample();
  expect_same(write_pair(image_open_script(image.data, 0), image_open_script(image.data, 1)), image);
}

static void bodies_are_decoded_on_demand_and_stay_in_the_image(void **state) {
  Buffer image = write_sample();
  Script *script = image_open_script(image.data, 1);
  BytecodeFunction *function = script_function(script, 1);
  assert_null(function->body);
  assert_in_range((uintptr_t)script_load_body(function)->code, (uintptr_t)image.data,
                  (uintptr_t)image.data + image.size);
  assert_null(script_function(script, 2)->body);
  script_free(script);
  buffer_free(&image);
}

static void a_short_or_foreign_image_is_refused(void **state) {
  Buffer image = write_sample();
  assert_int_equal(image_script_count(image.data, image.size - 1), 0);
  image.data[0]++;
  assert_int_equal(image_script_count(image.data, image.size), 0);
  buffer_free(&image);
}

static uint64_t hash_of_last_function(const char *source) {
  Script *script = parse(source, SCRIPT_COMMONJS);
  BytecodeFunction *function = script_function(script, script->function_count - 1);
  assert_non_null(script_load_body(function));
  uint64_t hash = body_hash(function);
  script_free(script);
  return hash;
}

static void a_hash_ignores_edits_elsewhere(void **state) {
  Buffer source = {};
  for (int index = 0; index < 300; index++) buffer_format(&source, "var v%d; () => v%d;\n", index, index);
  buffer_append_string(&source, "var x; function f(a) {\n  if (a)   x++;\n  return x + 1;\n}");
  assert_int_equal(hash_of_last_function(buffer_string(&source)),
                   hash_of_last_function("var x; function f(a) { if (a) x++; return x + 1; }"));
  buffer_free(&source);
}

static void a_hash_sees_each_edit_within(void **state) {
  const char *bodies[] = {"x + 1", "x + 2", "y + 1", "x - 1", "-x",  "x * -1",
                          "z",     "w",     "x.a",   "x.b",   "[1]", "[2]"};
  uint64_t hashes[COUNT_OF(bodies)];
  Arena arena = {};
  for (size_t index = 0; index < COUNT_OF(bodies); index++) {
    hashes[index] = hash_of_last_function(arena_format(&arena, "var x, y; () => %s", bodies[index]));
    for (size_t other = 0; other < index; other++) assert_int_not_equal(hashes[index], hashes[other]);
  }
  arena_free(&arena);
}

static void locations_count_line_ends_and_utf16_units(void **state) {
  Buffer source = {};
  for (int index = 0; index < 500; index++) buffer_append_string(&source, ";\r\n;\r;\n;\xe2\x80\xa8");
  buffer_append_string(&source, "'é😀';");
  Script *script = parse(buffer_string(&source), SCRIPT_CLASSIC);
  SourceLocation location = script_locate(script, script->source_size - 1);
  assert_int_equal(location.line, 2001);
  assert_int_equal(location.column, 6);
  script_free(script);
  buffer_free(&source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_image_holds_what_was_compiled),
      cmocka_unit_test(images_are_deterministic),
      cmocka_unit_test(bodies_are_decoded_on_demand_and_stay_in_the_image),
      cmocka_unit_test(a_short_or_foreign_image_is_refused),
      cmocka_unit_test(a_hash_ignores_edits_elsewhere),
      cmocka_unit_test(a_hash_sees_each_edit_within),
      cmocka_unit_test(locations_count_line_ends_and_utf16_units),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
