// The life of an engine instance, the bounds of its stack, and interrupts.
#include "runtime/engine.h"

#include "runtime/objects/error.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/resource.h>

enum : size_t {
  DEFAULT_MAX_STACK = 8 << 20,
  LARGEST_MAIN_STACK = 1 << 30,
  // For code between two checks, libc, and making the RangeError.
  STACK_MARGIN = 256 << 10,
  ENTRY_SLACK = 4 << 10, // An entry further than this from the last one has the limit worked out anew.
};

// A thread's stack, and what was worked out for the engine that entered it last.
typedef struct ThreadStack {
  const char *low;
  const char *high;
  const Engine *engine;
  uintptr_t entry;
  uintptr_t limit;
} ThreadStack;

// pthread_getattr_np parses /proc/self/maps for the main thread, which takes longer than all of start-up.
// The kernel puts the program's name at the very top of that stack, and the auxiliary data above any frame.
static bool find_main_stack(ThreadStack *stack, const char *here) {
  const char *name = value_as_cell(getauxval(AT_EXECFN));
  struct rlimit limit;
  if (!name || name < here || getrlimit(RLIMIT_STACK, &limit) != 0) return false;
  size_t size = MIN(limit.rlim_cur, LARGEST_MAIN_STACK);
  if ((size_t)(name - here) >= size) return false;
  stack->low = name + strlen(name) - size;
  stack->high = value_as_cell(getauxval(AT_RANDOM) & -sizeof(Value));
  return true;
}

static void find_thread_stack(ThreadStack *stack) {
  pthread_attr_t attributes;
  void *low;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) abort();
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  stack->low = low;
  stack->high = stack->low + size;
}

// An interrupt stores its message first and the limit second, so this order never loses one.
void engine_set_overflow_limit(Engine *engine, uintptr_t limit) {
  engine->overflow_limit = limit;
  engine->stack_limit = limit;
  if (engine->interrupt_message) engine->stack_limit = UINTPTR_MAX;
}

static size_t stack_margin(const Engine *engine) {
  return MIN(STACK_MARGIN, (size_t)(engine->stack_high - engine->stack_low) / 4);
}

static NEVER_INLINE void move_to(Engine *engine, ThreadStack *stack, const char *here) {
  if (!stack->high && !find_main_stack(stack, here)) find_thread_stack(stack);
  engine->stack_low = stack->low;
  engine->stack_high = stack->high;
  stack->engine = engine;
  stack->entry = (uintptr_t)here;
  size_t wanted = engine->options.max_stack ? engine->options.max_stack : DEFAULT_MAX_STACK;
  uintptr_t lowest = (uintptr_t)engine->stack_low + stack_margin(engine);
  stack->limit = MAX(lowest, (uintptr_t)here - MIN(wanted, (uintptr_t)here));
  engine_set_overflow_limit(engine, stack->limit);
}

void engine_enter_thread(Engine *engine) {
  // A new thread may be given the addresses of one that has ended, but never its empty variables.
  static thread_local ThreadStack stack __attribute__((tls_model("initial-exec")));
  const char *here = __builtin_frame_address(0);
  if (UNLIKELY(stack.engine != engine || stack.limit != engine->overflow_limit ||
               stack.high != engine->stack_high ||
               (uintptr_t)here - stack.entry + ENTRY_SLACK > 2 * ENTRY_SLACK))
    move_to(engine, &stack, here);
}

Engine *engine_create(const EngineOptions *options) {
  Engine *engine = memory_allocate(sizeof(Engine));
  if (options) engine->options = *options;
  engine_enter_thread(engine);
  if (getrandom(&engine->hash_seed, sizeof(engine->hash_seed), GRND_NONBLOCK) < 0)
    engine->hash_seed = (uintptr_t)engine;
  if (!heap_create(engine)) {
    engine_destroy(engine);
    return NULL;
  }
  engine->empty_string = string_intern_text(engine, TEXT(""));
  if (engine->options.reserved_shape_count) shape_reserve_ids(engine, engine->options.reserved_shape_count);
  return engine;
}

void engine_destroy(Engine *engine) {
  heap_destroy(engine);
  free(engine);
}

void engine_interrupt(Engine *engine, const char *message) {
  engine->interrupt_message = message;
  engine->stack_limit = UINTPTR_MAX;
}

bool engine_stack_limit_reached(Engine *engine) {
  const char *message = atomic_exchange(&engine->interrupt_message, NULL);
  uintptr_t limit = engine->overflow_limit;
  bool overflowed = (uintptr_t)__builtin_frame_address(0) <= limit;
  // Making the error may check the stack too.
  engine_set_overflow_limit(engine, 0);
  if (message) {
    throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "%s", message);
    engine->terminating = true;
  } else if (overflowed) {
    throw_range_error(engine, "Maximum call stack size exceeded");
  }
  engine_set_overflow_limit(engine, limit);
  return !message && !overflowed;
}
