#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/script.h"
#include "runtime/objects/error.h"
#include "unit.h"

// Hooks that count what they hear of the function named `f`.
typedef struct Listener {
  Hooks hooks;
  int32_t first_budget;
  bool records;
  Value loop_result; // The hole lets the interpreter go on, now recording.
  uint32_t observed[OPCODE_COUNT];
  uint32_t spent_calls;
  uint32_t spent_loops;
} Listener;

static Listener *listener_of(Engine *engine) {
  return (Listener *)engine->hooks;
}

static void template_created(Engine *engine, Template *template) {
  if (!text_equals(template->function->name, TEXT("f"))) return;
  template->budget = listener_of(engine)->first_budget;
  template->recording = listener_of(engine)->records;
}

static Value answer_42(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                       Value new_target) {
  return value_from_int32(42);
}

static void call_budget_spent(Engine *engine, Template *template) {
  listener_of(engine)->spent_calls++;
  template->info.code = answer_42;
}

static Value loop_budget_spent(Engine *engine, InterpreterFrame *frame, Value *accumulator) {
  listener_of(engine)->spent_loops++;
  frame->template->budget = INT32_MAX;
  frame->template->recording = true;
  Value result = listener_of(engine)->loop_result;
  return result == VALUE_EXCEPTION ? throw_value(engine, value_from_int32(7)) : result;
}

static void observe(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  const uint8_t *code = frame->template->body->code;
  listener_of(engine)->observed[instruction_decode(code, (uint32_t)(frame->frame.pc - code)).opcode]++;
}

static uint32_t no_origin(Engine *engine, Cell *cell, Template *maker, int32_t known) {
  return 0;
}

static void ignore_origin(Engine *engine, Object *object) {}

static ShapeId no_shape_id(Engine *engine, const Shape *shape) {
  return 0;
}

static int32_t no_capacity(Engine *engine, Object *prototype) {
  return -1;
}

static Value run_in(Engine *engine, const char *source) {
  LoadedScript *script =
      script_compile(engine, (ParseOptions){"test", source, strlen(source), SCRIPT_CLASSIC});
  assert_non_null(script);
  return script_run(engine, script);
}

static int32_t run(Listener *listener, const char *source) {
  listener->hooks = (Hooks){
      template_created,         call_budget_spent, loop_budget_spent, observe,
      .name_origin = no_origin, ignore_origin,     no_shape_id,       .instance_capacity = no_capacity};
  Engine *engine = engine_create(NULL);
  engine->hooks = &listener->hooks;
  Value result = run_in(engine, source);
  assert_true(value_is_int32(result));
  assert_null(engine->top_frame);
  assert_ptr_equal(engine->interpreter_stack_top, engine->interpreter_stack);
  engine_destroy(engine);
  return value_as_int32(result);
}

#define SUMMING                                                                                           \
  "function one() { return 1 } function f() { var sum = 0; for (var i = 0; i < 1000; i++) sum += one(); " \
  "return sum }"

static void recording_sees_every_instruction(void **state) {
  Listener listener = {.first_budget = INT32_MAX, .records = true};
  assert_int_equal(run(&listener, SUMMING "f() + f()"), 2000);
  assert_int_equal(listener.observed[OP_TestLessThan], 2002);
  assert_int_equal(listener.observed[OP_JumpIfFalse], 2002);
  assert_int_equal(listener.observed[OP_Add], 2000);
  assert_int_equal(listener.observed[OP_Return], 2);
}

static void recording_can_start_in_a_warm_loop(void **state) {
  Listener listener = {.first_budget = CALL_COST + 99, .loop_result = VALUE_HOLE};
  assert_int_equal(run(&listener, SUMMING "f()"), 1000);
  assert_int_equal(listener.spent_loops, 1);
  assert_int_equal(listener.observed[OP_Add], 900);
}

static void the_loop_hook_can_finish_the_call(void **state) {
  Listener listener = {.first_budget = CALL_COST + 10, .loop_result = value_from_int32(5)};
  assert_int_equal(run(&listener, SUMMING "f() + 1"), 6);
  listener.loop_result = VALUE_EXCEPTION;
  assert_int_equal(run(&listener, SUMMING "try { f() } catch (thrown) { thrown }"), 7);
}

static void a_spent_budget_sends_the_call_to_new_code(void **state) {
  Listener listener = {.first_budget = 5 * CALL_COST};
  assert_int_equal(
      run(&listener, "function f() { return 1 } for (var sum = 0, i = 0; i < 7; i++) sum += f(); sum"),
      5 + (2 * 42));
  assert_int_equal(listener.spent_calls, 1);
}

static void eval_code_is_collected(void **state) {
  Engine *engine = engine_create(NULL);
  const char *source = "for (var i = 0; i < 2000; i++) eval('(function () { return ' + i + ' })()')";
  run_in(engine, source);
  heap_collect(engine, true);
  size_t used = heap_statistics(engine).used_bytes;
  for (int round = 0; round < 4; round++) assert_true(run_in(engine, source) == value_from_int32(1999));
  heap_collect(engine, true);
  // Keeping them would take two templates and a script each, at over 400 bytes.
  assert_in_range(heap_statistics(engine).used_bytes, 0, used + (1 << 20));
  engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(recording_sees_every_instruction),
      cmocka_unit_test(recording_can_start_in_a_warm_loop),
      cmocka_unit_test(the_loop_hook_can_finish_the_call),
      cmocka_unit_test(a_spent_budget_sends_the_call_to_new_code),
      cmocka_unit_test(eval_code_is_collected),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
