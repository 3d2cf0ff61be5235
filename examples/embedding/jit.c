// The optimizer as an engine's JIT.
//
// expect: 148933
#include "check.h"

#include <glowplug/optimizer.h>

int main(void) {
  GpError error;
  GpEngine *engine = gp_engine_create(NULL, &error);
  check_error(&error, engine && gp_attach_optimizer(engine, &error));
  show(engine, gp_eval(engine, "primes.js",
                       "function isPrime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return "
                       "false; return true }"
                       "let count = 0; for (let n = 2; n < 2e6; n++) count += isPrime(n); count",
                       GP_STRLEN));
  gp_engine_destroy(engine);
}
