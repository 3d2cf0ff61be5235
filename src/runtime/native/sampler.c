#include "runtime/native/sampler.h"

#include "runtime/heap/collector.h"

#include <dlfcn.h>
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

// The kernel delivers no faster than it ticks.
enum { PERIOD_NANOSECONDS = 1000000 };

// The linker marks the ends of these sections. Only a compiled executable has the second.
extern const char interpreter_start[] __asm__("__start_glowplug_interpreter_text");
extern const char interpreter_end[] __asm__("__stop_glowplug_interpreter_text");
[[gnu::weak]] extern const char native_start[] __asm__("__start_glowplug_native_text");
[[gnu::weak]] extern const char native_end[] __asm__("__stop_glowplug_native_text");

// The JIT's code is the only code that belongs to no loaded file. _dl_find_object is safe in a signal
// handler.
static Activity activity_at(const Engine *engine, uintptr_t pc) {
  struct dl_find_object file;
  if (engine->heap.collector->collecting) return ACTIVITY_COLLECTOR;
  if (pc >= (uintptr_t)interpreter_start && pc < (uintptr_t)interpreter_end) return ACTIVITY_INTERPRETER;
  if (pc >= (uintptr_t)native_start && pc < (uintptr_t)native_end) return ACTIVITY_NATIVE;
  return _dl_find_object((void *)pc, &file) ? ACTIVITY_NATIVE : ACTIVITY_RUNTIME;
}

static void take_sample(int number, siginfo_t *details, void *context) {
  if (details->si_code != SI_TIMER) return;
  Sampler *sampler = details->si_value.sival_ptr;
  sampler->samples[activity_at(sampler->engine,
                               (uintptr_t)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP])]++;
}

void sampler_start(Sampler *sampler, Engine *engine) {
  struct sigevent event = {
      .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF, .sigev_value.sival_ptr = sampler};
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sampler->timer)) return;
  sampler->engine = engine;
  sigaction(SIGPROF, &(struct sigaction){.sa_sigaction = take_sample, .sa_flags = SA_SIGINFO | SA_RESTART},
            NULL);
  timer_settime(sampler->timer, 0, &(struct itimerspec){{0, PERIOD_NANOSECONDS}, {0, PERIOD_NANOSECONDS}},
                NULL);
}

void sampler_finish(Sampler *sampler, Buffer *text) {
  static const char *const names[ACTIVITY_COUNT] = {"native code", "interpreter", "built-ins and runtime",
                                                    "collector"};
  if (!sampler->engine) return;
  timer_delete(sampler->timer);
  uint64_t total = 0;
  for (int activity = 0; activity < ACTIVITY_COUNT; activity++) total += sampler->samples[activity];
  buffer_append_string(text, total ? "time:" : "time: too short to sample");
  for (int activity = 0; total && activity < ACTIVITY_COUNT; activity++)
    buffer_format(text, "%s %.0f%% %s", activity ? "," : "",
                  100.0 * (double)sampler->samples[activity] / (double)total, names[activity]);
  if (total) buffer_format(text, " (%llu samples)", (unsigned long long)total);
  buffer_append_byte(text, '\n');
}
