// --deopt-every for a program whose guards were not compiled to obey it. Now and then a unit is entered in a
// world that means the same, but that its guards refuse: its facts read as false, and its int32 arguments
// come as doubles. The exits that follow are real ones.
#include "runtime/native/state.h"

enum { MAX_CHANGED_ARGUMENTS = 16 };

// Any fact may turn false at any call, except that an origin exists.
bool stress_begin(Native *native, LinkedUnit *unit) {
  const UnitDescription *description = unit->description;
  if (description->kind == UNIT_GENERIC || unit->stress_entries++ % native->options.deopt_every) return false;
  for (uint32_t index = 0; index < description->claim_count; index++) {
    const UnitClaim *claim = &unit_claims(description)[index];
    if (claim->kind != CLAIM_ORIGIN) unit->table->links[claim->link] = 0;
  }
  return unit->is_stressed = true;
}

bool stress_end(Native *native, LinkedUnit *unit) {
  if (!unit->is_stressed) return false;
  unit->is_stressed = false;
  facts_refresh(native, unit);
  return true;
}

Value stress_call(Engine *engine, Function *callee, Value receiver, Arguments arguments, Value new_target) {
  Native *native = native_of(engine);
  LinkedUnit *unit = closure_template((Closure *)callee)->tier->current;
  if (!stress_begin(native, unit)) return unit->code(engine, callee, receiver, arguments, new_target);
  Value changed[MAX_CHANGED_ARGUMENTS];
  if (arguments.count <= MAX_CHANGED_ARGUMENTS) {
    for (size_t index = 0; index < arguments.count; index++) {
      Value value = arguments.values[index];
      changed[index] = value_is_int32(value) ? value_from_double(value_as_int32(value)) : value;
    }
    arguments.values = changed;
  }
  Value result = unit->code(engine, callee, receiver, arguments, new_target);
  stress_end(native, unit);
  return result;
}
