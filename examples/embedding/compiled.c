// Runs scripts that ship as native code: those linked in by glowplug_add_program, or else a library from
//
//   glowplug compile --emit shared -o pricing.so rules/pricing.mjs && ./compiled pricing.so
//
// expect: {"total":2700,"discount":"bulk"}
// expect: {"total":250,"discount":"none"}
#include "check.h"

GP_DECLARE_PROGRAM(pricing);

// Any number of engines may share one program.
static void price(const GpProgram *program, const char *order) {
  GpError error;
  GpEngine *engine = gp_engine_create(&(GpOptions){.program = program}, &error);
  check_error(&error, engine);
  GpValue exports = gp_run_program(engine), argument = gp_parse_json(engine, order, GP_STRLEN);
  const char *answer = gp_to_json(engine, gp_invoke(engine, exports, "price", 1, &argument), NULL);
  check(engine, answer);
  puts(answer);
  gp_engine_destroy(engine);
}

int main(int count, char **words) {
  GpError error;
  const GpProgram *program = count > 1 ? gp_program_load(words[1], &error) : &pricing_program;
  check_error(&error, program);
  price(program, "[{\"cents\": 100, \"quantity\": 30}]");
  price(program,
        "[{\"cents\": 100, \"quantity\": 2.5, \"note\": \"a shape and a type that training never saw\"}]");
}
