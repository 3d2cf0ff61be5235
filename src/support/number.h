// Numbers to text and back, as ECMAScript defines both.
#pragma once

#include "support/text.h"

enum { NUMBER_TEXT_CAPACITY = 32 };

// Number::toString in base 10, with a terminating zero. Returns the length.
uint32_t number_format(double number, char text[NUMBER_TEXT_CAPACITY]);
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
