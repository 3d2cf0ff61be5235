// Numbers to text and back, as ECMAScript defines both.
#pragma once

#include "support/text.h"

enum { NUMBER_TEXT_CAPACITY = 32 };

// Number::toString in base 10, with a terminating zero. Returns the length.
uint32_t number_format(double number, char text[NUMBER_TEXT_CAPACITY]);
// The same for an integer, without the terminating zero.
// It writes to eight bytes at least.
uint32_t number_format_integer(uint64_t integer, char *text);
// The fewest digits that read back as `number`, which is finite and positive: it is about
// 0.DIGITS times ten to the `*point`. Returns how many digits there are.
uint32_t number_shortest_digits(double number, char digits[NUMBER_TEXT_CAPACITY], int *point);
// The value of a digit or ASCII letter, or else 36.
static inline uint32_t number_digit_value(uint32_t character) {
  if (character - '0' < 10) return character - '0';
  return (character | 0x20) - 'a' < 26 ? (character | 0x20) - 'a' + 10 : 36;
}
// Reads the longest StrDecimalLiteral that starts the text, and gives its length; NaN and 0 for none.
double number_parse_prefix(Text text, uint32_t *length);
// StringToNumber: NaN unless the whole text, less surrounding white space, is a number.
double number_parse(Text text);
// A well-formed unsigned decimal literal without separators, correctly rounded.
double number_parse_decimal(const char *digits, size_t length);
// Well-formed digits in a base from 2 to 36, correctly rounded where the base is a power of two.
double number_parse_radix(Text digits, int radix);
// ToInt32.
int32_t number_to_int32(double number);
// Number::exponentiate, which differs from C's pow for a base of 1 or -1.
double number_power(double base, double exponent);
