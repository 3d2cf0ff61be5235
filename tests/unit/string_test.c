#include "runtime/objects/convert.h"
#include "support/map.h"
#include "unit.h"

enum { LONGEST = 600 };

typedef struct Modelled {
  String *string;
  uint16_t units[LONGEST];
  uint32_t length;
} Modelled;

static void check_against_model(Engine *engine, const Modelled *modelled) {
  Text expected = {modelled->units, modelled->length, true};
  assert_true(text_equals(string_text(engine, modelled->string), expected));
}

static void random_operations_agree_with_plain_arrays(void **state) {
  Engine *engine = engine_create(&(EngineOptions){.gc_every = 11});
  Modelled pool[8] = {};
  for (size_t index = 0; index < COUNT_OF(pool); index++) pool[index].string = engine->empty_string;
  for (uint64_t step = 0; step < 60000; step++) {
    uint64_t random = hash_combine(3, step);
    Modelled result = pool[random % 8];
    const Modelled *other = &pool[(random >> 3) % 8];
    uint32_t operation = (random >> 6) % 16;
    if (operation < 7 && result.length < LONGEST) {
      uint16_t unit = (uint16_t)((random >> 16) % 2000 ? (random >> 32) % 256 : random >> 32);
      result.units[result.length++] = unit;
      result.string = string_concat(engine, result.string, string_from_unit(engine, unit));
    } else if (operation < 9 && result.length + other->length <= LONGEST) {
      memcpy(result.units + result.length, other->units, other->length * sizeof(uint16_t));
      result.length += other->length;
      result.string = string_concat(engine, result.string, other->string);
    } else if (operation < 10) {
      uint32_t start = (uint32_t)(random >> 16) % (result.length + 1);
      result.length -= start + (operation % 2) * ((uint32_t)(random >> 40) % (result.length - start + 1) / 2);
      memmove(result.units, result.units + start, result.length * sizeof(uint16_t));
      result.string = string_slice(engine, result.string, start, start + result.length);
    } else if (operation < 11) {
      String *interned = string_intern(engine, result.string);
      assert_ptr_equal(interned, string_intern_text(engine, (Text){result.units, result.length, true}));
    } else {
      check_against_model(engine, other);
    }
    pool[(random >> 56) % 4 ? random % 8 : (random >> 60) % 8] = result;
  }
  engine_destroy(engine);
}

static void appending_and_reading_by_turns_allocates_linearly(void **state) {
  enum { ROUNDS = 100000 };
  Engine *engine = engine_create(NULL);
  String *string = engine->empty_string;
  for (uint32_t round = 0; round < ROUNDS; round++) {
    string = string_concat(engine, string, string_from_unit(engine, 'a' + round % 26));
    assert_int_equal(text_at(string_text(engine, string), round / 2), 'a' + round / 2 % 26);
  }
  assert_in_range(heap_statistics(engine).allocated_bytes, 0, ROUNDS * 100);
  engine_destroy(engine);
}

static void deep_ropes_flatten_on_either_side(void **state) {
  enum { HALF = 500000 };
  Engine *engine = engine_create(NULL);
  String *string = engine->empty_string;
  for (uint32_t round = 0; round < HALF; round++) {
    string = string_concat(engine, string_from_unit(engine, '('), string);
    string = string_concat(engine, string, string_from_unit(engine, ')'));
  }
  Text text = string_text(engine, string);
  for (uint32_t index = 0; index < 2 * HALF; index++)
    assert_int_equal(text_at(text, index), index < HALF ? '(' : ')');
  engine_destroy(engine);
}

static void interned_strings_are_held_weakly(void **state) {
  Engine *engine = engine_create(NULL);
  String *kept = string_intern_text(engine, TEXT("kept"));
  for (int number = 0; number < 100000; number++)
    string_intern(engine, string_from_number(engine, number + 0.5));
  heap_collect(engine, true);
  assert_in_range(heap_statistics(engine).used_bytes, 0, 1 << 16);
  assert_ptr_equal(string_intern(engine, string_from_ascii(engine, "kept")), kept);
  engine_destroy(engine);
}

static void malformed_utf8_is_replaced_by_longest_prefix(void **state) {
  static const char *const cases[][2] = {
      {"a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80", "a\u00e9\u20ac\U0001f600"},
      {"\xe2\x82z", "\ufffdz"},
      {"\xc0\xaf", "\ufffd\ufffd"},
      {"\xed\xa0\x80", "\ufffd\ufffd\ufffd"},
      {"\xf4\x90", "\ufffd\ufffd"},
      {"z\xf0\x9f\x98", "z\ufffd"},
  };
  Engine *engine = engine_create(NULL);
  for (size_t index = 0; index < COUNT_OF(cases); index++) {
    Buffer buffer = {};
    string_append_utf8(engine, &buffer, string_from_utf8(engine, cases[index][0], strlen(cases[index][0])));
    assert_string_equal(buffer_string(&buffer), cases[index][1]);
    buffer_free(&buffer);
  }
  assert_int_equal(text_at(string_text(engine, string_from_wtf8(engine, "\xed\xa0\x80", 3)), 0), 0xd800);
  engine_destroy(engine);
}

static void only_canonical_indexes_become_index_keys(void **state) {
  Engine *engine = engine_create(NULL);
  assert_true(key_is_index(key_from_ascii(engine, "4294967294")));
  assert_false(key_is_index(key_from_ascii(engine, "4294967295")));
  assert_false(key_is_index(key_from_ascii(engine, "01")));
  assert_true(key_equals(value_to_key(engine, value_from_double(-0.0)), key_from_index(0)));
  assert_true(key_equals(key_from_integer(engine, UINT32_MAX), key_from_ascii(engine, "4294967295")));
  engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_operations_agree_with_plain_arrays),
      cmocka_unit_test(appending_and_reading_by_turns_allocates_linearly),
      cmocka_unit_test(deep_ropes_flatten_on_either_side),
      cmocka_unit_test(interned_strings_are_held_weakly),
      cmocka_unit_test(malformed_utf8_is_replaced_by_longest_prefix),
      cmocka_unit_test(only_canonical_indexes_become_index_keys),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
