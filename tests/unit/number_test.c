#include "support/map.h"
#include "support/number.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

static void formats_as_the_standard_lays_out(void **state) {
  static const char *const cases[] = {"0",
                                      "-1",
                                      "100",
                                      "0.1",
                                      "123.456",
                                      "1e+21",
                                      "100000000000000000000",
                                      "0.000001",
                                      "1e-7",
                                      "-1.5e-7",
                                      "5e-324",
                                      "1.7976931348623157e+308",
                                      "9007199254740992",
                                      "1e+23",
                                      "NaN",
                                      "-Infinity"};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[NUMBER_TEXT_CAPACITY];
    assert_int_equal(number_format(number_parse(text_from_ascii(cases[i])), text), strlen(cases[i]));
    assert_string_equal(text, cases[i]);
  }
}

static void digits_read_back_and_none_is_spare(void **state) {
  for (uint64_t i = 1; i < 30000; i++) {
    uint64_t bits = i < 2047 ? i << 52 : i < 3000 ? i - 2046 : hash_combine(1, i) >> 1;
    double number;
    memcpy(&number, &bits, sizeof(number));
    if (!isfinite(number)) continue;
    char text[NUMBER_TEXT_CAPACITY];
    number_format(number, text);
    assert_true(number_parse(text_from_ascii(text)) == number);
    int point;
    int count = (int)number_shortest_digits(number, text, &point);
    if (count == 1) continue;
    snprintf(text, sizeof(text), "%.*e", count - 2, number);
    assert_true(strtod(text, NULL) != number);
  }
}

static void parses_only_whole_numbers(void **state) {
  static const char *const malformed[] = {".", "1e", "+", "0x", "-0x1", "1_0", "infinity", "0b2", "1 2"};
  for (size_t i = 0; i < COUNT_OF(malformed); i++)
    assert_true(isnan(number_parse(text_from_ascii(malformed[i]))));
  assert_true(number_parse(TEXT(" \n")) == 0);
  assert_true(number_parse(TEXT("\t-.5e1 ")) == -5);
  assert_true(number_parse(TEXT("0x20000000000001000000001")) == 0x20000000000002p36);
}

static void int32_conversion_wraps(void **state) {
  assert_int_equal(number_to_int32(4294967297.5), 1);
  assert_int_equal(number_to_int32(-(0x1p63 + 2048)), -2048);
  assert_int_equal(number_to_int32(NAN), 0);
  assert_int_equal(number_to_int32(1e300), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(formats_as_the_standard_lays_out),
                                     cmocka_unit_test(digits_read_back_and_none_is_spare),
                                     cmocka_unit_test(parses_only_whole_numbers),
                                     cmocka_unit_test(int32_conversion_wraps)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
