// Generator.prototype.
#include "runtime/builtins/generator/generator.h"

#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/error.h"

RUNTIME(YieldResultObject) {
  ((Coroutine *)value_as_cell(arguments.values[0]))->yields_result_object = true;
  return VALUE_UNDEFINED;
}

// Gives the value that was yielded or returned.
static Value advance(Engine *engine, Coroutine *generator, Value value, ResumeMode mode) {
  if (UNLIKELY(generator->state == GENERATOR_RUNNING))
    return throw_type_error(engine, "Generator is already running");
  if (generator->state == GENERATOR_AT_START && mode != RESUME_NEXT) coroutine_finish(generator);
  if (LIKELY(generator->state != GENERATOR_FINISHED)) return coroutine_resume(engine, generator, value, mode);
  return mode == RESUME_THROW ? throw_value(engine, value) : mode == RESUME_RETURN ? value : VALUE_UNDEFINED;
}

Value generator_step(Engine *engine, Coroutine *generator) {
  Value value = TRY(advance(engine, generator, VALUE_UNDEFINED, RESUME_NEXT));
  if (generator->yields_result_object) return iteration_unwrap(engine, value);
  return generator->state == GENERATOR_FINISHED ? VALUE_HOLE : value;
}

BUILTIN(generator_resume) {
  Coroutine *generator = coroutine_if(receiver, FUNCTION_GENERATOR);
  if (!generator)
    return throw_type_error(engine, "%s method called on incompatible receiver %V",
                            ((const Member *)callee->info)->name, receiver);
  Value value = TRY(advance(engine, generator, argument(arguments, 0), builtin_variant(callee)));
  return generator->yields_result_object
             ? value
             : iteration_result(engine, value, generator->state == GENERATOR_FINISHED);
}

const IntrinsicSpec generator_prototype_spec = {
    .prototype = INTRINSIC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(
        INTRINSIC_MEMBER("constructor", INTRINSIC_GENERATOR_FUNCTION_PROTOTYPE, PROPERTY_CONFIGURABLE),
        RESUMING_METHODS(generator_resume), TO_STRING_TAG("Generator")),
};
