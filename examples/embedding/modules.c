// Modules from the host's memory, a promise that the host settles, and a grant.
//
// expect: waiting for the host
// expect: HELLO
#include "check.h"

#include <string.h>

static GpValue load(GpEngine *engine, const char *name, void *host_module) {
  if (strcmp(name, "host") == 0) return *(GpValue *)host_module;
  if (strcmp(name, "lib/text.js") == 0)
    return gp_string(engine, "export const shout = (text) => text.toUpperCase()", GP_STRLEN);
  return GP_UNDEFINED;
}

int main(void) {
  GpError error;
  GpEngine *engine = gp_engine_create(NULL, &error);
  check_error(&error, engine);
  GpValue host = gp_object(engine), resolve, reject;
  check(engine, gp_grant(engine, GP_GRANT_OUTPUT));
  check(engine, gp_set(engine, host, "message", gp_promise(engine, &resolve, &reject)));
  gp_set_module_loader(engine, &(GpModuleLoader){.load = load, .data = &host});

  GpValue exports = gp_eval_module(engine, "main.js",
                                   "import { message } from 'host';"
                                   "import { shout } from './lib/text.js';"
                                   "console.log('waiting for the host');"
                                   "export default shout(await message);",
                                   GP_STRLEN);
  gp_call(engine, resolve, GP_UNDEFINED, 1, (GpValue[]){gp_string(engine, "hello", GP_STRLEN)});
  show(engine, gp_get(engine, gp_await(engine, exports), "default"));
  gp_engine_destroy(engine);
}
