// Text that parses must come back the same from being written and parsed again.
#include "script_target.h"

static const char check[] =
    "(text) => {"
    "  let value;"
    "  try { value = JSON.parse(text); }"
    "  catch (error) { if (error instanceof SyntaxError) return; throw error; }"
    "  const written = JSON.stringify(value);"
    "  for (const again of [JSON.parse(JSON.stringify(value, null, 1)), JSON.parse(text, (key, item) => "
    "item)])"
    "    if (JSON.stringify(again) !== written) throw new Error('changed: ' + written);"
    "}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return run_script_target(check, data, size);
}
