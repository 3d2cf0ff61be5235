// Math.sumPrecise. The sum is kept exactly, as an integer count of the least double, 2^-1074.
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/number/math.h"
#include "runtime/objects/error.h"

#include <math.h>

// A limb is worth 32 bits, and has room for 2^30 additions before its carry must move on.
enum { LIMB_COUNT = 70, ADDITIONS_PER_CARRY = 1 << 30 };

typedef struct Sum {
  int64_t limbs[LIMB_COUNT];
} Sum;

static void add(Sum *sum, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof(bits));
  uint32_t biased = bits >> 52 & 0x7ff;
  uint64_t significand = (bits & ((1ULL << 52) - 1)) | (uint64_t)(biased != 0) << 52;
  uint32_t shift = MAX(biased, 1) - 1;
  unsigned __int128 shifted = (unsigned __int128)significand << shift % 32;
  for (uint32_t i = 0; i < 3; i++, shifted >>= 32)
    sum->limbs[shift / 32 + i] += (number < 0 ? -1 : 1) * (int64_t)(uint32_t)shifted;
}

// Leaves the sign in the top limb alone.
static void carry(Sum *sum) {
  for (int i = 0; i + 1 < LIMB_COUNT; i++) {
    sum->limbs[i + 1] += sum->limbs[i] >> 32;
    sum->limbs[i] &= UINT32_MAX;
  }
}

static double round_sum(Sum *sum) {
  carry(sum);
  if (sum->limbs[LIMB_COUNT - 1] < 0) {
    for (int i = 0; i < LIMB_COUNT; i++) sum->limbs[i] = -sum->limbs[i];
    return -round_sum(sum);
  }
  int lowest = LIMB_COUNT;
  unsigned __int128 leading = 0;
  while (lowest > 0 && !(leading >> 64)) leading = leading << 32 | sum->limbs[--lowest];
  // What remains can only break a tie.
  for (int i = 0; i < lowest; i++) leading |= sum->limbs[i] != 0;
  return ldexp((double)leading, 32 * lowest - 1074);
}

BUILTIN(math_sum_precise) {
  Iteration iteration;
  TRY_OK(iteration_open(engine, argument(arguments, 0), &iteration));
  Sum sum = {};
  double not_finite = 0;
  bool all_negative_zero = true;
  uint64_t count = 0;
  for (Value value; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;) {
    if (!value_is_number(value)) {
      throw_type_error(engine, "%V is not a number", value);
      return iteration_abort(engine, &iteration);
    }
    double number = value_as_number(value);
    all_negative_zero &= number == 0 && signbit(number);
    if (isfinite(number))
      add(&sum, number);
    else
      not_finite += number;
    if (++count % ADDITIONS_PER_CARRY == 0) carry(&sum);
  }
  return value_from_number(all_negative_zero ? -0.0 : isfinite(not_finite) ? round_sum(&sum) : not_finite);
}
