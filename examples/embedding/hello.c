// Calls in both directions, and an exception.
//
//   cc hello.c $(pkg-config --cflags --libs glowplug)
//
// expect: Hello, 5
// expect: RangeError: -1 is negative
// expect:     at greet (hello.js:1:41)
#include "check.h"

#include <math.h>

static GpValue root(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments, void *data) {
  double number;
  if (!gp_to_number(engine, arguments[0], &number)) return GP_EXCEPTION;
  if (number < 0) return gp_throw_error(engine, GP_RANGE_ERROR, "%g is negative", number);
  return gp_number(sqrt(number));
}

int main(void) {
  GpError error;
  GpEngine *engine = gp_engine_create(NULL, &error);
  check_error(&error, engine);
  check(engine, gp_set(engine, gp_global(engine), "root", gp_function(engine, "root", 1, root, NULL, NULL)));
  GpValue greet =
      gp_eval(engine, "hello.js", "(function greet(n) { return 'Hello, ' + root(n) })", GP_STRLEN);

  show(engine, gp_call(engine, greet, GP_UNDEFINED, 1, (GpValue[]){gp_int32(25)}));
  if (gp_call(engine, greet, GP_UNDEFINED, 1, (GpValue[]){gp_int32(-1)}) == GP_EXCEPTION)
    fputs(gp_describe_exception(engine, gp_take_exception(engine)), stdout);
  gp_engine_destroy(engine);
}
