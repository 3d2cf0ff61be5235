// Switch statements: a jump table where the cases are dense integers, and otherwise a test for each.
#include "frontend/generator/state.h"

enum { MIN_TABLE_CASES = 4, MAX_ENTRIES_PER_CASE = 6 };

typedef struct Table {
  int32_t lowest;
  uint32_t count; // 0 if the switch has no table.
} Table;

static bool integer_of(const Node *test, int32_t *integer) {
  if (test->kind != NODE_NUMBER) return false;
  double value = ((const NumberLiteral *)test)->value;
  if (!(value >= -INT32_MAX && value < INT32_MAX)) return false;
  *integer = (int32_t)value;
  return *integer == value;
}

static Table plan_table(const Switch *statement) {
  int32_t lowest = INT32_MAX;
  int32_t highest = INT32_MIN;
  int64_t count = 0;
  VECTOR_FOR_EACH (clause, &statement->cases) {
    int32_t value;
    if (!clause->test) continue;
    if (!integer_of(clause->test, &value)) return (Table){};
    lowest = MIN(lowest, value);
    highest = MAX(highest, value);
    count++;
  }
  int64_t span = (int64_t)highest - lowest + 1;
  if (count < MIN_TABLE_CASES || span > count * MAX_ENTRIES_PER_CASE) return (Table){};
  return (Table){lowest, (uint32_t)span};
}

static void generate_tests(Generator *generator, const Switch *statement, int32_t subject, Label *labels) {
  for (uint32_t index = 0; index < statement->cases.count; index++) {
    const Node *test = statement->cases.items[index].test;
    if (!test) continue;
    generate_value(generator, test);
    EMIT(TestEqualStrict, subject, SLOT(COMPARE));
    JUMP(JumpIfTrue, &labels[index]);
  }
}

static void generate_cases(Generator *generator, const Switch *statement, int32_t subject, Label *end) {
  Label *labels = ARENA_ARRAY(generator->scratch, Label, statement->cases.count);
  Table plan = plan_table(statement);
  bool *is_bound = ARENA_ARRAY(generator->scratch, bool, plan.count);
  uint32_t table = 0;
  if (plan.count) {
    EMIT(Ldar, subject);
    table = builder_switch(generator->builder, plan.lowest, plan.count);
  } else {
    generate_tests(generator, statement, subject, labels);
  }
  Label *fallback = end;
  for (uint32_t index = 0; index < statement->cases.count; index++)
    if (!statement->cases.items[index].test) fallback = &labels[index];
  JUMP(Jump, fallback);
  for (uint32_t index = 0; index < statement->cases.count; index++) {
    const SwitchCase *clause = &statement->cases.items[index];
    int32_t value;
    if (plan.count && clause->test && integer_of(clause->test, &value) && !is_bound[value - plan.lowest]) {
      is_bound[value - plan.lowest] = true;
      builder_bind_case(generator->builder, table, value);
    }
    BIND(&labels[index]);
    generate_scope_statements(generator, NULL, &clause->statements);
  }
}

void generate_switch(Generator *generator, const Switch *statement) {
  generate_statement_position(generator, statement->subject, statement->node.position);
  int32_t subject = generate_operand(generator, statement->subject);
  generate_enter_scope(generator, statement->scope);
  Control end;
  generator_push_target(generator, &end, COMMAND_BREAK, &statement->node);
  generate_cases(generator, statement, subject, &end.exit.label);
  generate_control_end(generator);
  generate_leave_scope(generator, statement->scope);
}
