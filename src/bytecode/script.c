#include "bytecode/script.h"

BytecodeFunction *script_function(Script *script, uint32_t index) {
  assert(index < script->function_count);
  return script->provider->function(script, index);
}

const FunctionBody *script_load_body(BytecodeFunction *function) {
  return function->body ? function->body : function->script->provider->load_body(function);
}

void script_free(Script *script) {
  if (!script) return;
  free(script->checkpoints);
  script->provider->free(script);
}
