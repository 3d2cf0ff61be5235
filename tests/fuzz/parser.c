// Parses the input as a script and as a module, and generates the bytecode of every function, which a build
// with assertions verifies.
#include "frontend/frontend.h"
#include "fuzz.h"

static void compile(const uint8_t *data, size_t size, ScriptKind kind) {
  Diagnostic diagnostic;
  Script *script = frontend_parse(&(ParseOptions){"input.js", (const char *)data, size, kind}, &diagnostic);
  if (!script) return diagnostic_free(&diagnostic);
  for (uint32_t index = 0; index < script->function_count; index++)
    script_load_body(script_function(script, index));
  script_free(script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  compile(data, size, SCRIPT_CLASSIC);
  compile(data, size, SCRIPT_MODULE);
  return 0;
}
