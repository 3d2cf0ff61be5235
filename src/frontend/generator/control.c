// Break, continue and return, and the code that must run on their way out.
//
// A command travels outward through the controls. A guard stops it with a jump to a label after the
// guard's range, where the handlers inside no longer apply; the code there cleans up, and then issues
// the command again.
#include "frontend/generator/state.h"

enum { TOKEN_NORMAL = -1 };

void generator_push_control(Generator *generator, Control *control, ControlKind kind) {
  *control = (Control){generator->control, kind, generator->outer_contexts.count};
  generator->control = control;
}

void generator_push_target(Generator *generator, Control *control, Command command, const Node *target) {
  generator_push_control(generator, control, CONTROL_TARGET);
  control->exit = (Exit){command, target};
}

void generate_control_end(Generator *generator) {
  BIND(&generator->control->exit.label);
  generator->control = generator->control->outer;
}

static Label *exit_label(Generator *generator, Control *control, Command command, const Node *target) {
  if (control->kind == CONTROL_TARGET)
    return control->exit.command == command && control->exit.target == target ? &control->exit.label : NULL;
  if (control->kind != CONTROL_GUARD) return NULL;
  VECTOR_FOR_EACH (exit, &control->exits) {
    if (exit->command == command && exit->target == target) return &exit->label;
  }
  VECTOR_PUSH_IN(generator->scratch, &control->exits, (Exit){command, target});
  return &VECTOR_LAST(&control->exits).label;
}

void generate_command(Generator *generator, Command command, const Node *target) {
  for (Control *control = generator->control; control; control = control->outer) {
    Label *label = exit_label(generator, control, command, target);
    // As in Ignition, a break or continue restores the context of each block that it leaves.
    bool restores_context = label || (control->kind == CONTROL_BLOCK && command != COMMAND_RETURN);
    if (restores_context && control->context_count < generator->outer_contexts.count)
      EMIT(PopContext, generator->outer_contexts.items[control->context_count]);
    if (label) {
      JUMP(Jump, label);
      return;
    }
  }
  assert(command == COMMAND_RETURN);
  builder_statement_position(generator->builder, MAX(generator->tree->start + 1, generator->tree->end) - 1);
  EMIT(Return);
}

int32_t generate_saved_context(Generator *generator) {
  int32_t context = builder_temporary(generator->builder);
  EMIT(Mov, REGISTER_CONTEXT, context);
  return context;
}

void generate_guard_begin(Generator *generator, Guard *guard, int32_t context) {
  generator_push_control(generator, &guard->control, CONTROL_GUARD);
  guard->handler = builder_try_begin(generator->builder, context);
}

void generate_guard_end(Generator *generator, Guard *guard) {
  builder_try_end(generator->builder, guard->handler);
  generate_control_end(generator);
}

void generate_finally_begin(Generator *generator, Guard *guard) {
  generate_guard_begin(generator, guard, generate_saved_context(generator));
}

static void set_token(Generator *generator, const Guard *guard, int32_t token) {
  EMIT(Star, guard->value);
  builder_load_number(generator->builder, token);
  EMIT(Star, guard->token);
}

void generate_finally_enter(Generator *generator, Guard *guard) {
  generate_guard_end(generator, guard);
  guard->token = builder_temporary(generator->builder);
  guard->value = builder_temporary(generator->builder);
  Label finalizer = {};
  EMIT(LdaUndefined);
  set_token(generator, guard, TOKEN_NORMAL);
  JUMP(Jump, &finalizer);
  for (uint32_t index = 0; index < guard->control.exits.count; index++) {
    Exit *exit = &guard->control.exits.items[index];
    BIND(&exit->label);
    if (exit->command != COMMAND_RETURN) EMIT(LdaUndefined);
    set_token(generator, guard, (int32_t)index + 1);
    JUMP(Jump, &finalizer);
  }
  builder_bind_handler(generator->builder, guard->handler);
  set_token(generator, guard, 0);
  BIND(&finalizer);
}

void generate_finally_leave(Generator *generator, Guard *guard) {
  if (builder_is_unreachable(generator->builder)) return;
  Label done = {};
  EMIT(Ldar, guard->token);
  uint32_t table = builder_switch(generator->builder, 0, guard->control.exits.count + 1);
  JUMP(Jump, &done);
  builder_bind_case(generator->builder, table, 0);
  EMIT(Ldar, guard->value);
  EMIT(ReThrow);
  for (uint32_t index = 0; index < guard->control.exits.count; index++) {
    const Exit *exit = &guard->control.exits.items[index];
    builder_bind_case(generator->builder, table, (int32_t)index + 1);
    if (exit->command == COMMAND_RETURN) EMIT(Ldar, guard->value);
    generate_command(generator, exit->command, exit->target);
  }
  BIND(&done);
}
