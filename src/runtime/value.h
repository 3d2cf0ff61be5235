// Values, NaN-boxed in 64 bits.
//
//   0000 pppp pppp pppp   a cell's address, unchanged
//   0002 .... to fffc     a double's bits plus 2^49
//   fffe 0000 iiii iiii   an int32
//
// The small constants all have bit 1 set, which no address has. Zero is no value at all: fresh
// memory holds it, the collector skips it, and C code may use it for "absent". A whole number may be
// held either as an int32 or as a double.
#pragma once

#include "support/base.h"

typedef uint64_t Value;

typedef struct Engine Engine;
typedef struct Cell Cell;
typedef struct String String;
typedef struct Symbol Symbol;
typedef struct BigInt BigInt;
typedef struct Object Object;
typedef struct Array Array;
typedef struct Function Function;
typedef struct Shape Shape;

#define VALUE_INT32_TAG UINT64_C(0xfffe000000000000)
#define VALUE_DOUBLE_OFFSET UINT64_C(0x0002000000000000)
#define VALUE_NOT_CELL_MASK (VALUE_INT32_TAG | 2)
#define VALUE_NULL UINT64_C(0x02)
#define VALUE_FALSE UINT64_C(0x06)
#define VALUE_TRUE UINT64_C(0x07)
#define VALUE_UNDEFINED UINT64_C(0x0a)
// A missing element or an uninitialized binding. Scripts never see it.
#define VALUE_HOLE UINT64_C(0x12)
// Returned in place of a result while `engine->exception` is pending.
#define VALUE_EXCEPTION UINT64_C(0x22)

static inline bool value_is_int32(Value value) {
  return value >= VALUE_INT32_TAG;
}
static inline bool value_is_number(Value value) {
  return value >= VALUE_DOUBLE_OFFSET;
}
static inline bool value_is_double(Value value) {
  return value_is_number(value) && !value_is_int32(value);
}
static inline bool value_is_cell(Value value) {
  return !(value & VALUE_NOT_CELL_MASK);
}
static inline bool value_is_boolean(Value value) {
  return (value | 1) == VALUE_TRUE;
}
static inline bool value_is_nullish(Value value) {
  return (value | 8) == VALUE_UNDEFINED;
}

static inline Value value_from_int32(int32_t integer) {
  return VALUE_INT32_TAG | (uint32_t)integer;
}
static inline Value value_from_boolean(bool boolean) {
  return VALUE_FALSE | boolean;
}
static inline Value value_from_cell(const void *cell) {
  return (uintptr_t)cell;
}
// NULL, by which functions that return a pointer report an exception, becomes VALUE_EXCEPTION.
static inline Value value_from_result(const void *cell) {
  return cell ? (uintptr_t)cell : VALUE_EXCEPTION;
}

// For results of arithmetic on values. A NaN read from a buffer needs value_from_foreign_double.
static inline Value value_from_double(double number) {
  Value bits;
  memcpy(&bits, &number, sizeof(bits));
  return bits + VALUE_DOUBLE_OFFSET;
}

static inline Value value_from_foreign_double(double number) {
  return value_from_double(number == number ? number : __builtin_nan(""));
}

// An int32 where the number is one, which is what built-ins return.
static inline Value value_from_number(double number) {
  if (number >= INT32_MIN && number <= INT32_MAX) {
    int32_t integer = (int32_t)number;
    if (value_from_double(integer) == value_from_double(number)) return value_from_int32(integer);
  }
  return value_from_double(number);
}

static inline Value value_from_int64(int64_t integer) {
  return integer == (int32_t)integer ? value_from_int32((int32_t)integer)
                                     : value_from_double((double)integer);
}

static inline int32_t value_as_int32(Value value) {
  return (int32_t)(uint32_t)value;
}

static inline double value_as_double(Value value) {
  double number;
  value -= VALUE_DOUBLE_OFFSET;
  memcpy(&number, &value, sizeof(number));
  return number;
}

static inline double value_as_number(Value value) {
  return value_is_int32(value) ? value_as_int32(value) : value_as_double(value);
}

// Cast the result by assigning it: `Array *array = value_as_cell(value)`.
static inline void *value_as_cell(Value value) {
  return (void *)(uintptr_t)value;
}

// Failure has one spelling for each kind of result: VALUE_EXCEPTION, NULL, false where a bool only
// says that all went well, and OUTCOME_EXCEPTION where there is also a yes or no to give.
typedef enum Outcome : int { OUTCOME_EXCEPTION = -1, OUTCOME_FALSE, OUTCOME_TRUE } Outcome;

// Each yields its operand, or returns VALUE_EXCEPTION from the enclosing function.
#define TRY(expression)                                                   \
  ({                                                                      \
    Value tried_value = (expression);                                     \
    if (UNLIKELY(tried_value == VALUE_EXCEPTION)) return VALUE_EXCEPTION; \
    tried_value;                                                          \
  })
#define TRY_OK(pointer_or_success)                       \
  ({                                                     \
    __auto_type tried_result = (pointer_or_success);     \
    if (UNLIKELY(!tried_result)) return VALUE_EXCEPTION; \
    tried_result;                                        \
  })
#define TRY_OUTCOME(expression)                                               \
  ({                                                                          \
    Outcome tried_outcome = (expression);                                     \
    if (UNLIKELY(tried_outcome == OUTCOME_EXCEPTION)) return VALUE_EXCEPTION; \
    tried_outcome == OUTCOME_TRUE;                                            \
  })

typedef struct Arguments {
  const Value *values;
  size_t count;
} Arguments;

#define ARGUMENTS(...) ((Arguments){(Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)})
#define NO_ARGUMENTS ((Arguments){})

static inline Value argument(Arguments arguments, size_t index) {
  return index < arguments.count ? arguments.values[index] : VALUE_UNDEFINED;
}

static inline Arguments arguments_from(Arguments arguments, size_t first) {
  return first < arguments.count ? (Arguments){arguments.values + first, arguments.count - first}
                                 : NO_ARGUMENTS;
}
