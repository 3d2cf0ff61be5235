#include "feedback/storage.h"
#include "frontend/frontend.h"
#include "runtime/heap/cell.h"
#include "support/file.h"
#include "unit.h"

#include <stdio.h>
#include <unistd.h>

enum { DEFAULT_ATTRIBUTES = 7, CALL_SITE = SLOT_FIRST_SITE };

// It uses every field of the format, and is just as the writer would write it.
static const char sample[] =
    "# A Glowplug profile. See it with `glowplug profile show`.\n"
    "version: 1\n"
    "functions:\n"
    "  Point:\n"
    "    file: app.js\n"
    "    path: Point\n"
    "    hash: \"00000000000000a1\"\n"
    "  main:\n"
    "    file: lib/é.js\n"
    "    path: outer/main\n"
    "    hash: \"ffffffffffffffff\"\n"
    "    invocations: 10\n"
    "    sites:\n"
    "      0: {left: object}\n"
    "      2: {count: 100, cases: [{count: 60, shape: 2, function: Point}, {count: 30, kind: closure, "
    "builtin: "
    "Function.prototype.call, forwarded: {function: main}}]}\n"
    "      4: {count: 9, left: string|object, right: symbol, value: \"null\", flags: hole|append, cases: "
    "[{count: 5, "
    "shape: 3, other_shape: 4, key: {symbol: Symbol.iterator}}, {count: 2, kind: array, result: element}, "
    "{count: 1, "
    "primitive: string, result: data, object: Math}, {count: 1, shape: 1, key: \"π\", result: absent}]}\n"
    "      9: {count: 50, taken: 1}\n"
    "      10: {count: 3, cases: [{count: 2, entry: 0}, {count: 1, entry: 7}]}\n"
    "    exits:\n"
    "    - {instruction: 3, reason: wrong_shape, count: 4}\n"
    "origins:\n"
    "  Math: {kind: intrinsic, name: Math}\n"
    "  Symbol.iterator: {kind: known_symbol, name: iterator}\n"
    "  Point.prototype: {kind: prototype, function: Point, ordinal: 2}\n"
    "shapes:\n"
    "  1: {kind: object, object: Math}\n"
    "  2: {kind: object, prototype: Point.prototype, capacity: 4, instance: true}\n"
    "  3: {parent: 2, keys: [x, \"true\", {name: 😀, attributes: none}]}\n"
    "  4: {parent: 3, keys: [{symbol: Symbol.iterator, attributes: writable|configurable}], not_extensible: "
    "true}\n";

static Profile parse_profile(const char *text) {
  Profile profile = {};
  Buffer error = {};
  if (!profile_parse(&profile, text, strlen(text), "p.yaml", &error)) fail_msg("%s", buffer_string(&error));
  return profile;
}

// Frees the profile.
static Buffer written(Profile profile) {
  char path[] = "/tmp/glowplug-profile-XXXXXX";
  close(mkstemp(path));
  Buffer text = {};
  assert_true(profile_write(&profile, path, "/project/bin", &text));
  assert_true(file_read(path, &text));
  unlink(path);
  profile_free(&profile);
  buffer_string(&text);
  return text;
}

static Buffer replaced(const char *text, const char *old, const char *new) {
  Buffer result = {};
  assert_non_null(strstr(text, old));
  for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
    buffer_format(&result, "%.*s%s", (int)(found - text), text, new);
  buffer_append_string(&result, text);
  buffer_string(&result);
  return result;
}

// The libyaml of some systems escapes what is outside the basic plane.
static void expect_sample(const char *text) {
  Buffer actual = written(parse_profile(text));
  Buffer escaped = replaced(sample, "😀", "\"\\U0001F600\"");
  assert_string_equal(actual.data, strstr(actual.data, "😀") ? sample : escaped.data);
  buffer_free(&actual);
  buffer_free(&escaped);
}

static void reading_and_writing_keep_every_field(void **state) {
  expect_sample(sample);
}

static void what_an_editor_changes_reads_the_same(void **state) {
  static const char *const edits[][2] = {
      {"\n", "\r\n"},
      {"# A", "\xef\xbb\xbf# A"},
      {"\n", "  # note\n\n"},
      {"version: 1\n", "---\n'version': \"1\"\n"},
      {"{count: 50, taken: 1}", "\n        taken: 1\n        count: 50"},
      {"\n    file: app.js\n    path: Point\n    hash: \"00000000000000a1\"",
       " {hash: 00000000000000A1, path: Point, file: app.js}"},
      {"  1: {kind: object, object: Math}\n", "  9: {parent: 1}\n  1: {object: Math, kind: object}\n"},
  };
  for (size_t index = 0; index < COUNT_OF(edits); index++) {
    Buffer text = replaced(sample, edits[index][0], edits[index][1]);
    expect_sample(text.data);
    buffer_free(&text);
  }
}

static void damage_is_reported_with_its_line(void **state) {
  static const char *const faults[][3] = {
      {"version: 1", "version: 2",
       "p.yaml:2: the profile has version 2, and this Glowplug reads version 1; upgrade"},
      {"version: 1\n", "", "p.yaml:2: not a Glowplug profile"},
      {"invocations: 10", "invocations: -1", "p.yaml:12: 'invocations' must be a whole number"},
      {"invocations: 10", "invocations: 18446744073709551616",
       "p.yaml:12: 'invocations' must be a whole number"},
      {"invocations: 10", "invocation: 10", "p.yaml:12: 'invocation' does not belong here"},
      {"taken: 1", "count: 1", "p.yaml:17: 'count' appears twice"},
      {"      9:", "      2000000000:", "p.yaml:17: the site number 2000000000 is too large"},
      {"      9:", "      2:", "p.yaml:17: the site '2' appears twice"},
      {"left: object", "left: thing", "p.yaml:14: unknown type 'thing'"},
      {"left: object", "left: [object]", "p.yaml:14: 'left' must be a single value, not a list"},
      {"left: object", "left: *other", "p.yaml:14: a profile may not use aliases"},
      {"left: object", "left: [[[[[[[[[[[[[[[[[[[[", "p.yaml:14: nested too deeply"},
      {"left: object", "left: \xff", "p.yaml:14: not valid YAML"},
      {"shape: 2,", "shape: 20,", "p.yaml:15: there is no shape '20'"},
      {"kind: array", "entry: 99", "p.yaml:16: 'entry' does not belong here"},
      {"a1\"", "a\"", "p.yaml:7: 'hash' must be 16 hexadecimal digits"},
      {"name: Math", "name: Maths", "p.yaml:22: unknown intrinsic 'Maths'"},
      {"ordinal: 2", "ordinal: 1024", "p.yaml:24: 'ordinal' must be a whole number from 0 to 1023"},
      {"capacity: 4", "capacity: 3", "p.yaml:27: 'capacity' must be even"},
      {"capacity: 4", "capacity: 64", "p.yaml:27: 'capacity' must be a whole number from 0 to 62"},
      {"object, prototype", "array, prototype", "p.yaml:27: only the kind 'object' has a capacity"},
      {"object, prototype", "string, prototype", "p.yaml:27: only objects have shapes"},
      {"prototype: Point.prototype", "prototype: Symbol.iterator",
       "p.yaml:27: 'Symbol.iterator' is not an object"},
      {"parent: 2", "parent: 3", "p.yaml:28: the shape's chain of parents is circular"},
      {"parent: 2", "parent: 1", "p.yaml:28: the shape can take no more keys"},
      {"[x, ", "[x, x, ", "p.yaml:28: the shape has one key twice"},
      {"[x, ", "[\"7\", ", "p.yaml:28: an array index is not a key"},
      {"{count: 60, shape: 2, function: Point}", "{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}",
       "p.yaml:15: a site has at most 12 cases"},
  };
  for (size_t index = 0; index < COUNT_OF(faults); index++) {
    Buffer text = replaced(sample, faults[index][0], faults[index][1]), error = {};
    Profile profile = {};
    assert_false(profile_parse(&profile, text.data, text.size, "p.yaml", &error));
    assert_int_equal(profile.functions.count, 0);
    error.size = MIN(error.size, strlen(faults[index][2]));
    assert_string_equal(buffer_string(&error), faults[index][2]);
    buffer_free(&text);
    buffer_free(&error);
  }
}

static void a_file_cut_anywhere_is_refused(void **state) {
  for (size_t size = 0; size < sizeof(sample) - 2; size++) {
    Profile profile = {};
    Buffer error = {};
    assert_false(profile_parse(&profile, sample, size, "p.yaml", &error));
    buffer_free(&error);
  }
}

static void whatever_is_accepted_can_be_written_and_read_again(void **state) {
  uint64_t seed = 1;
  for (int round = 0; round < 2000; round++) {
    char text[sizeof(sample)];
    memcpy(text, sample, sizeof(sample));
    text[random_below(&seed, sizeof(sample) - 1)] = sample[random_below(&seed, sizeof(sample) - 1)];
    Profile profile = {};
    Buffer output = {};
    if (profile_parse(&profile, text, strlen(text), "p.yaml", &output)) {
      output = written(profile);
      profile = parse_profile(output.data);
    }
    profile_free(&profile);
    buffer_free(&output);
  }
}

static void expect_merged(const char *first, const char *second, const char *expected) {
  Profile inputs[2];
  const char *const parts[] = {first, second};
  for (int swap = 0; swap < 2; swap++) {
    for (int index = 0; index < 2; index++) {
      Buffer text = {};
      const char *site = parts[index ^ swap];
      buffer_format(&text,
                    "{version: 1, production: %s, origins: {}, shapes: {}, functions: {f: {file: a, path: f, "
                    "hash: 0123456789abcdef, sites: {2: %s}}}}",
                    *site == '!' ? "true" : "false", site + (*site == '!'));
      inputs[index] = parse_profile(buffer_string(&text));
      buffer_free(&text);
    }
    Profile merged = {};
    profile_merge(&merged, inputs, 2);
    Buffer text = written(merged);
    *strstr(text.data, "\norigins") = 0;
    assert_string_equal(strstr(text.data, "2: ") + 3, expected);
    buffer_free(&text);
    profile_free(&inputs[0]);
    profile_free(&inputs[1]);
  }
}

static void merging_sums_counts_and_unites_types(void **state) {
  expect_merged(
      "{count: 5, taken: 1, left: int32, cases: [{count: 5, builtin: A}]}",
      "{count: 9, taken: 2, left: string, cases: [{count: 8, builtin: B}, {count: 1, builtin: A}]}",
      "{count: 14, taken: 3, left: int32|string, cases: [{count: 8, builtin: B}, {count: 6, builtin: A}]}");
  expect_merged("{count: 18446744073709551615}", "{count: 2}", "{count: 18446744073709551615}");
}

// A leading '!' marks the profile from production.
static void production_adds_what_is_new_without_its_counts(void **state) {
  expect_merged("{count: 50, left: int32}", "!{count: 9000, left: double}",
                "{count: 50, left: int32|double}");
  expect_merged("{}", "!{count: 9000}", "{count: 1}");
  expect_merged("{count: 50}", "!{count: 9000, taken: 9000}", "{count: 51, taken: 1}");
  expect_merged("{count: 50, taken: 50}", "!{count: 9000}", "{count: 51, taken: 50}");
  expect_merged("{count: 50, cases: [{count: 50, builtin: A}]}",
                "!{count: 900, cases: [{count: 400, builtin: A}, {count: 400, builtin: B}]}",
                "{count: 52, cases: [{count: 50, builtin: A}, {count: 1, builtin: B}]}");
}

static Script *parse_script(const char *source, ScriptKind kind) {
  Diagnostic diagnostic;
  Script *script =
      frontend_parse(&(ParseOptions){"/project/lib/a.js", source, strlen(source), kind}, &diagnostic);
  assert_non_null(script);
  return script;
}

static ProfileFunction *record(Profile *profile, Script *script, uint32_t index, uint64_t invocations) {
  ProfileFunction *function = profile_function(profile, script_function(script, index));
  function->feedback = feedback_create(&profile->arena, script_load_body(function->bytecode));
  function->feedback->sites[SLOT_INVOCATION_COUNT].count = invocations;
  return function;
}

static void add_case(Profile *profile, const ProfileFunction *function, Case seen) {
  Site *site = &function->feedback->sites[CALL_SITE];
  site->count++;
  site_case(&profile->arena, site, &seen, SITE_MAX_CASES)->count++;
}

static Buffer record_shapes(const char *const *names, int count, int step) {
  Script *script =
      parse_script("function f(o) { return o.known + o['two words'] + passwords; }", SCRIPT_CLASSIC);
  Script *evaluated = parse_script("function secret() {}", SCRIPT_EVAL);
  Profile profile = {};
  const ProfileFunction *function = record(&profile, script, 1, 1);
  ProfileShape *root = profile_root_shape(&profile, (ProfileShape){.kind = CELL_OBJECT});
  for (int index = 0; index < count; index++) {
    const ProfileKey *key = profile_key(&profile, (ProfileKey){text_from_ascii(names[index * step % count])});
    add_case(&profile, function,
             (Case){.shape = profile_child_shape(&profile, root, key, DEFAULT_ATTRIBUTES)});
  }
  add_case(&profile, function,
           (Case){.target = profile_target(&profile, (Target){record(&profile, evaluated, 1, 1)})});
  Buffer text = written(profile);
  script_free(script);
  script_free(evaluated);
  return text;
}

static void a_profile_has_one_order_and_none_of_the_data(void **state) {
  static const char *const names[] = {"known",     "password", "two words", "words two",
                                      "lastIndex", "secret",   "a@b.c"};
  Buffer text = record_shapes(names, COUNT_OF(names), 1), shuffled = record_shapes(names, COUNT_OF(names), 3);
  assert_string_equal(text.data, shuffled.data);
  assert_non_null(strstr(text.data, "file: \"../lib/a.js\"\n"));
  assert_null(strstr(text.data, "secret"));
  assert_non_null(strstr(
      text.data, "2: {count: 8, cases: [{count: 1, shape: 2}, {count: 1, shape: 3}, {count: 1, shape: 4}]}"));
  assert_string_equal(strstr(text.data, "shapes:"),
                      "shapes:\n  1: {kind: object}\n  2: {parent: 1, keys: [known]}\n"
                      "  3: {parent: 1, keys: [lastIndex]}\n  4: {parent: 1, keys: [two words]}\n");
  buffer_free(&text);
  buffer_free(&shuffled);
}

// Function n was invoked n times, and the first called the second.
static Buffer record_calls(void) {
  Script *script =
      parse_script("function caller(f) { f(); } function callee() { return 1; } [x => x + 3, x => x * 4];",
                   SCRIPT_CLASSIC);
  Profile profile = {};
  for (uint32_t index = 1; index < script->function_count; index++) record(&profile, script, index, index);
  add_case(&profile, profile.functions.items[0],
           (Case){.target = profile_target(&profile, (Target){profile.functions.items[1]})});
  Buffer text = written(profile);
  script_free(script);
  return text;
}

// Gives each function's invocations, with the index of what it called, and then what is stale.
static void expect_match(const char *source, const char *expected) {
  Buffer text = record_calls();
  Profile profile = parse_profile(text.data);
  Script *script = parse_script(source, SCRIPT_CLASSIC);
  MatchReport report;
  profile_match(&profile, &script, 1, "/project/bin", &report);
  text.size = 0;
  for (uint32_t index = 1; index < script->function_count; index++) {
    const FeedbackVector *feedback = profile_function(&profile, script_function(script, index))->feedback;
    buffer_format(&text, "%d", (int)feedback_invocation_count(feedback));
    if (feedback && feedback->site_count > CALL_SITE)
      VECTOR_FOR_EACH (seen, &feedback->sites[CALL_SITE].cases)
        buffer_format(&text, ">%u", seen->target->function->bytecode->index);
    buffer_append_byte(&text, ' ');
  }
  buffer_format(&text, "%.0f/11 ", report.matched_share * 11);
  match_report_describe_stale(&text, &report);
  assert_string_equal(buffer_string(&text), expected);
  buffer_free(&text);
  profile_free(&profile);
  script_free(script);
}

static void functions_that_moved_keep_their_feedback(void **state) {
  expect_match("\nfunction callee() { return 1; }\n function caller(f) {\n f(); } [x => x + 3, x => x * 4];",
               "2 1>1 3 4 11/11 ");
  expect_match("function caller(f) { f(); } function renamed() { return 1; } [x => x + 3, x => x * 4];",
               "1>2 2 3 4 11/11 ");
  expect_match(
      "function caller(f) { f(); } function callee() { return 1; } [x => -x, x => x + 3, x => x * 4];",
      "1>2 2 0 3 4 11/11 ");
}

static void a_changed_function_loses_its_feedback_but_is_still_a_target(void **state) {
  expect_match("function caller(f) { f(); } function callee() { return 2; } function other() { return 1; } "
               "[x => x + 3, x => x * 4];",
               "1>2 0 0 3 4 9/11 1 function changed since the profile was recorded: callee (../lib/a.js)");
}

static void a_missing_function_takes_its_cases_with_it(void **state) {
  expect_match(
      "function caller(f) { f(); } [x => x + 3, x => x * 4];",
      "1 3 4 9/11 1 function changed since the profile was recorded: callee (gone from ../lib/a.js)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reading_and_writing_keep_every_field),
      cmocka_unit_test(what_an_editor_changes_reads_the_same),
      cmocka_unit_test(damage_is_reported_with_its_line),
      cmocka_unit_test(a_file_cut_anywhere_is_refused),
      cmocka_unit_test(whatever_is_accepted_can_be_written_and_read_again),
      cmocka_unit_test(merging_sums_counts_and_unites_types),
      cmocka_unit_test(production_adds_what_is_new_without_its_counts),
      cmocka_unit_test(a_profile_has_one_order_and_none_of_the_data),
      cmocka_unit_test(functions_that_moved_keep_their_feedback),
      cmocka_unit_test(a_changed_function_loses_its_feedback_but_is_still_a_target),
      cmocka_unit_test(a_missing_function_takes_its_cases_with_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
