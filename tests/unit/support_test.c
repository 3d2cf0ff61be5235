#include "support/file.h"
#include "support/leb128.h"
#include "support/options.h"
#include "support/text.h"
#include "unit.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static void arena_memory_is_zeroed_after_a_rewind(void **state) {
  Arena arena = {};
  const char *kept = arena_format(&arena, "%s %d", "kept", 1);
  Arena saved = arena;
  for (size_t size = 1; size < 200000; size *= 3) memset(arena_allocate(&arena, size), 0xff, size);
  arena_rewind(&arena, saved);
  assert_int_equal(*ARENA_NEW(&arena, uint64_t), 0);
  assert_string_equal(kept, "kept 1");
  arena_free(&arena);
}

static void vectors_keep_their_items_as_they_grow(void **state) {
  Arena arena = {};
  VECTOR(int) owned = {};
  VECTOR(int) borrowed = {};
  for (int index = 0; index < 1000; index++) {
    VECTOR_PUSH(&owned, index);
    VECTOR_PUSH_IN(&arena, &borrowed, -index);
  }
  for (int index = 999; index >= 0; index--) {
    assert_int_equal(VECTOR_POP(&owned), index);
    assert_int_equal(VECTOR_POP(&borrowed), -index);
  }
  VECTOR_FREE(&owned);
  arena_free(&arena);
}

static void map_agrees_with_an_array(void **state) {
  enum { KEYS = 300 };
  uint64_t expected[KEYS] = {};
  uint64_t seed = 0;
  Map map = {};
  for (int round = 0; round < 50000; round++) {
    uint32_t key = random_below(&seed, KEYS);
    assert_int_equal(map_get(&map, key), expected[key]);
    expected[key] = random_below(&seed, 3);
    if (expected[key])
      map_put(&map, key, expected[key]);
    else
      map_remove(&map, key);
  }
  map_free(&map);
}

static void texts_are_alike_whatever_their_widths(void **state) {
  Text wide = {u"caf\u00e9", 4, true};
  assert_true(text_equals(wide, TEXT("caf\xe9")));
  assert_int_equal(text_hash(wide, 1), text_hash(TEXT("caf\xe9"), 1));
  assert_true(text_compare(TEXT("cafe"), wide) < 0);
}

static void array_indexes_are_canonical(void **state) {
  uint32_t index;
  assert_true(text_to_array_index(TEXT("4294967294"), &index));
  assert_int_equal(index, 4294967294);
  assert_false(text_to_array_index(TEXT("4294967295"), &index));
  assert_false(text_to_array_index(TEXT("01"), &index));
  assert_false(text_to_array_index(TEXT(""), &index));
}

static void lone_surrogates_survive_in_a_buffer(void **state) {
  Buffer buffer = {};
  buffer_append_text(&buffer, (Text){(const uint16_t[]){0xd83d, 0xde00, 0xd83d}, 3, true});
  assert_string_equal(buffer_string(&buffer), "\xf0\x9f\x98\x80\xed\xa0\xbd");
  buffer_free(&buffer);
}

static void leb128_round_trips(void **state) {
  for (uint32_t bits = 1; bits <= 32; bits++) {
    uint8_t bytes[LEB128_MAX_SIZE];
    uint32_t number = UINT32_MAX >> (32 - bits);
    assert_int_equal(leb128_write(bytes, number), (bits + 6) / 7);
    const uint8_t *cursor = bytes;
    assert_int_equal(leb128_read(&cursor), number);
  }
}

static void replacing_a_file_keeps_its_permissions(void **state) {
  char path[] = "/tmp/glowplug-test-XXXXXX";
  int descriptor = mkstemp(path);
  assert_int_equal(fchmod(descriptor, 0640), 0);
  close(descriptor);
  assert_true(file_replace(path, "new", 3));
  Buffer contents = {};
  assert_true(file_read(path, &contents));
  assert_string_equal(buffer_string(&contents), "new");
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  assert_int_equal(status.st_mode & ALLPERMS, 0640);
  unlink(path);
  assert_false(file_read(path, &contents));
  assert_int_equal(errno, ENOENT);
  buffer_free(&contents);
}

typedef struct Settings {
  bool verbose;
  uint32_t jobs;
  uint32_t format;
  const char *output;
} Settings;

static const Option options[] = {
    {"--verbose", OPTION_FLAG, offsetof(Settings, verbose)},
    {"-j", OPTION_INTEGER, offsetof(Settings, jobs), "N"},
    {"--format", OPTION_CHOICE, offsetof(Settings, format), "text|json"},
    {"-o", OPTION_STRING, offsetof(Settings, output), "FILE"},
    {},
};

static void options_end_at_the_first_operand_on_request(void **state) {
  char *words[] = {"-j4", "--format=json", "-o", "--odd", "file", "--verbose"};
  for (int stops = 0; stops < 2; stops++) {
    Settings settings = {};
    StringList operands = {};
    assert_true(options_parse((OptionGroup[]){{options, &settings}, {}}, words, COUNT_OF(words), stops,
                              &operands, NULL));
    assert_int_equal(settings.jobs, 4);
    assert_int_equal(settings.format, 1);
    assert_string_equal(settings.output, "--odd");
    assert_int_equal(settings.verbose, !stops);
    assert_int_equal(operands.count, 1 + stops);
    VECTOR_FREE(&operands);
  }
}

static void wrong_options_are_explained(void **state) {
  char *cases[][2] = {
      {"--vebrose", "unknown option '--vebrose'; did you mean '--verbose'?"},
      {"--nothing-like-it", "unknown option '--nothing-like-it'"},
      {"--verbose=1", "--verbose takes no value"},
      {"-o", "-o takes FILE"},
      {"-j1.5", "-j takes a whole number above 0 and below 2^32, not '1.5'"},
      {"--format=jsno", "--format must be one of text|json, not 'jsno'; did you mean 'json'?"},
  };
  for (size_t index = 0; index < COUNT_OF(cases); index++) {
    Buffer error = {};
    assert_false(
        options_parse((OptionGroup[]){{options, &(Settings){}}, {}}, cases[index], 1, false, NULL, &error));
    assert_string_equal(buffer_string(&error), cases[index][1]);
    buffer_free(&error);
  }
}

static void small_seeds_keep_short_labels_apart(void **state) {
  Map seen = {};
  for (uint64_t seed = 0; seed < 300; seed++) {
    for (int label = 0; label < 1000; label++) {
      Buffer text = {};
      buffer_format(&text, "%d", label);
      map_put(&seen, hash_bytes(text.data, text.size, seed), true);
      buffer_free(&text);
    }
  }
  assert_int_equal(seen.count, 300 * 1000);
  map_free(&seen);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_seeds_keep_short_labels_apart),
      cmocka_unit_test(arena_memory_is_zeroed_after_a_rewind),
      cmocka_unit_test(vectors_keep_their_items_as_they_grow),
      cmocka_unit_test(map_agrees_with_an_array),
      cmocka_unit_test(texts_are_alike_whatever_their_widths),
      cmocka_unit_test(array_indexes_are_canonical),
      cmocka_unit_test(lone_surrogates_survive_in_a_buffer),
      cmocka_unit_test(leb128_round_trips),
      cmocka_unit_test(replacing_a_file_keeps_its_permissions),
      cmocka_unit_test(options_end_at_the_first_operand_on_request),
      cmocka_unit_test(wrong_options_are_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
