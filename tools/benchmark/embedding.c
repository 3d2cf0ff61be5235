// The cost of an instance and of a call in each direction. Built once for each engine: see ./embedding.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { INSTANCES = 200, CALLS = 2000000, REPEATS = 9 };

static const char small_script[] = "[1, 2, 3].map((x) => x * 2).join().length";
static const char adder[] = "(function (a, b) { return a + b })";
static const char caller[] =
    "(function (add, calls) { let sum = 0; for (let i = 0; i < calls; i++) sum = add(sum, 1); return sum })";

#ifdef WITH_QUICKJS
#include <quickjs.h>

typedef JSContext *Instance;
typedef JSValue Held;

static Instance create(void) {
  return JS_NewContext(JS_NewRuntime());
}

static void destroy(Instance context) {
  JSRuntime *runtime = JS_GetRuntime(context);
  JS_FreeContext(context);
  JS_FreeRuntime(runtime);
}

static Held evaluate(Instance context, const char *source) {
  return JS_Eval(context, source, strlen(source), "benchmark.js", JS_EVAL_TYPE_GLOBAL);
}

static int32_t integer_of(Instance context, Held value) {
  int32_t integer;
  return JS_ToInt32(context, &integer, value) ? -1 : integer;
}

static Held from_integer(Instance context, int32_t integer) {
  return JS_NewInt32(context, integer);
}

static Held call(Instance context, Held function, Held *pair) {
  return JS_Call(context, function, JS_UNDEFINED, 2, pair);
}

static JSValue add(JSContext *context, JSValue self, int count, JSValue *arguments) {
  return from_integer(context, integer_of(context, arguments[0]) + integer_of(context, arguments[1]));
}

static Held host_adder(Instance context) {
  return JS_NewCFunction(context, add, "add", 2);
}
#else
#include <glowplug/engine.h>

typedef GpEngine *Instance;
typedef GpValue Held;

static Instance create(void) {
  return gp_engine_create(NULL, NULL);
}

static void destroy(Instance engine) {
  gp_engine_destroy(engine);
}

static Held evaluate(Instance engine, const char *source) {
  return gp_eval(engine, "benchmark.js", source, GP_STRLEN);
}

static int32_t integer_of(Instance engine, Held value) {
  int32_t integer;
  return gp_to_int32(engine, value, &integer) ? integer : -1;
}

static Held from_integer(Instance engine, int32_t integer) {
  return gp_int32(integer);
}

static Held call(Instance engine, Held function, Held *pair) {
  return gp_call(engine, function, GP_UNDEFINED, 2, pair);
}

static GpValue add(GpEngine *engine, GpValue self, size_t count, const GpValue *arguments, void *data) {
  return from_integer(engine, integer_of(engine, arguments[0]) + integer_of(engine, arguments[1]));
}

static Held host_adder(Instance engine) {
  return gp_function(engine, "add", 2, add, NULL, NULL);
}
#endif

// Each gives how many times it did its work correctly.
static int empty_instances(Instance shared) {
  for (int count = 0; count < INSTANCES; count++) destroy(create());
  return INSTANCES;
}

static int used_instances(Instance shared) {
  int correct = 0;
  for (int count = 0; count < INSTANCES; count++) {
    Instance instance = create();
    correct += integer_of(instance, evaluate(instance, small_script)) == 5;
    destroy(instance);
  }
  return correct;
}

static int calls_into_script(Instance instance) {
  Held function = evaluate(instance, adder);
  int32_t sum = 0;
  for (int count = 0; count < CALLS; count++)
    sum = integer_of(
        instance, call(instance, function, (Held[]){from_integer(instance, sum), from_integer(instance, 1)}));
  return sum;
}

static int calls_into_host(Instance instance) {
  return integer_of(instance, call(instance, evaluate(instance, caller),
                                   (Held[]){host_adder(instance), from_integer(instance, CALLS)}));
}

// The thread's own time, the system's included, so that other load matters little.
static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void measure(const char *name, int (*work)(Instance), Instance shared, int count, double unit) {
  double best = 1e18;
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    double start = nanoseconds();
    if (work(shared) != count) exit(1);
    double taken = nanoseconds() - start;
    if (taken < best) best = taken;
  }
  printf("%s\t%.1f\n", name, best / count / unit);
}

int main(void) {
  Instance shared = create();
  measure("create and destroy (us)", empty_instances, shared, INSTANCES, 1000);
  measure("the same with a small script (us)", used_instances, shared, INSTANCES, 1000);
  measure("call from C to JavaScript (ns)", calls_into_script, shared, CALLS, 1);
  measure("call from JavaScript to C (ns)", calls_into_host, shared, CALLS, 1);
}
