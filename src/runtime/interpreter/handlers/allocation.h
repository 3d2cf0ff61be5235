// Closures, literals and `arguments`.
#pragma once

#include "runtime/interpreter/handlers/transfers.h"
#include "runtime/objects/array.h"

HANDLER(CreateClosure) {
  save_position(machine);
  Template *template = value_as_cell(constant_operand(machine, 0));
  return produce(machine,
                 value_from_cell(closure_create(machine->engine, template, machine->frame->context)));
}

ALWAYS_INLINE Next create_literal(Machine *machine,
                                  Value (*create)(Engine *, Template *, uint32_t, uint32_t)) {
  save_position(machine);
  return produce_loaded_or_throw(machine,
                                 create(machine->engine, machine->frame->template,
                                        (uint32_t)operand(machine, 0), (uint32_t)operand(machine, 1)));
}

SHARED_HANDLER(CreateObjectLiteral, create_literal(machine, operation_object_literal))
SHARED_HANDLER(CreateArrayLiteral, create_literal(machine, operation_array_literal))
SHARED_HANDLER(GetTemplateObject, create_literal(machine, operation_template_object))

HANDLER(CreateRegExpLiteral) {
  save_position(machine);
  return produce_or_throw(machine, operation_regexp_literal(machine->engine, machine->frame->template,
                                                            (uint32_t)operand(machine, 0),
                                                            (uint32_t)operand(machine, 1),
                                                            (uint32_t)operand(machine, 2)));
}

HANDLER(StaInArrayLiteral) {
  Array *array = value_as_cell(*register_operand(machine, 0));
  return store_field(machine, array, &array->elements[operand(machine, 1)]);
}

HANDLER(AppendToArrayLiteral) {
  save_position(machine);
  return next_or_throw(machine, operation_append_to_array_literal(
                                    machine->engine, *register_operand(machine, 0), machine->accumulator));
}

HANDLER(CreateMappedArguments) {
  save_position(machine);
  return produce_or_throw(machine,
                          operation_mapped_arguments(machine->engine, current_closure(machine),
                                                     machine->frame->context, machine->frame->arguments));
}

HANDLER(CreateUnmappedArguments) {
  save_position(machine);
  return produce_or_throw(machine, operation_unmapped_arguments(machine->engine, current_closure(machine),
                                                                machine->frame->arguments));
}

HANDLER(CreateRestParameter) {
  save_position(machine);
  return produce_or_throw(machine, operation_rest_parameter(machine->engine, machine->frame->arguments,
                                                            (uint32_t)operand(machine, 0)));
}
