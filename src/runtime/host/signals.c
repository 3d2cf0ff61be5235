// Signals, and waiting. Signals belong to the process and their handlers take no argument, so this state
// cannot be an engine's.
#include "runtime/host/host.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

static Engine *signalled_engine;
static volatile sig_atomic_t ending_signal;
static _Atomic uint64_t caught_signals;

static void end_program(int number) {
  if (number != SIGALRM) ending_signal = number;
  // NOLINTNEXTLINE(bugprone-signal-handler): it only stores to atomics.
  engine_interrupt(signalled_engine, number == SIGALRM ? "Script execution timed out" : "Interrupted");
}

static void note_signal(int number) {
  caught_signals |= UINT64_C(1) << number;
}

static void end_program_on(int number) {
  // A second signal ends the process at once.
  struct sigaction action = {.sa_handler = end_program, .sa_flags = (int)SA_RESETHAND}, before;
  sigaction(number, &action, &before);
  if (before.sa_handler == SIG_IGN && number != SIGALRM) sigaction(number, &before, NULL);
}

void signals_watch(Engine *engine, double timeout) {
  signalled_engine = engine;
  end_program_on(SIGINT);
  end_program_on(SIGTERM);
  (void)signal(SIGPIPE, SIG_IGN);
  if (timeout == 0) return;
  end_program_on(SIGALRM);
  int64_t microseconds = (int64_t)(MIN(timeout, INT32_MAX) * 1e6) + 1;
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
            NULL);
}

int signals_ending(void) {
  return ending_signal;
}

bool signals_catch(Engine *engine, int number, bool catches) {
  if (number == SIGALRM && host_of(engine)->program->options->timeout != 0) return true;
  struct sigaction action = {.sa_handler = catches             ? note_signal
                                           : number == SIGPIPE ? SIG_IGN
                                                               : SIG_DFL,
                             .sa_flags = SA_RESTART};
  if (sigaction(number, &action, NULL)) return false;
  if (!catches && (number == SIGINT || number == SIGTERM)) end_program_on(number);
  return true;
}

int signals_take(void) {
  uint64_t caught = caught_signals;
  if (!caught) return 0;
  caught_signals &= ~(caught & -caught);
  return __builtin_ctzll(caught);
}

double host_clock(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

bool host_wait(Engine *engine, struct pollfd *files, size_t count, double milliseconds,
               bool wakes_for_signals) {
  if ((count && poll(files, count, 0) > 0) || milliseconds <= 0) return engine_check_stack(engine);
  // Whoever this waits for may be waiting for the output.
  output_flush(engine);
  // An application's interrupt comes with no signal to wake this.
  if (host_of(engine)->is_embedded) milliseconds = MIN(milliseconds, 10);
  // With signals blocked until the wait starts, none can slip in after the test.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  int64_t nanoseconds = (int64_t)(MIN(milliseconds, INT32_MAX) * 1e6);
  if (!engine->interrupt_message && !(wakes_for_signals && caught_signals))
    ppoll(files, count, &(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, &before);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return engine_check_stack(engine);
}
