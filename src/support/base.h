// What every file uses: basic types, branch hints, and allocation outside the collected heap.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(left, right) ((left) < (right) ? (left) : (right))
#define MAX(left, right) ((left) > (right) ? (left) : (right))
#define UNREACHABLE(reason) (assert(!(reason)), __builtin_unreachable())

// Neither returns NULL, so a size that a script chooses must be checked against its limit first.
void *memory_allocate(size_t size); // Zeroed.
void *memory_resize(void *memory, size_t size);
char *memory_copy_string(const char *string);
// Says so, and ends the process with a failure.
[[noreturn]] void memory_exhausted(void);
