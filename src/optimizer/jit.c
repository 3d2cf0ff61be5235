#include "optimizer/jit.h"

#include "graph/compile.h"
#include "llvm_backend/backend.h"
#include "optimizer/thread.h"
#include "support/file.h"

#include <stdio.h>

struct CompileJob {
  CompileJob *next;
  Graph *graph;
  const char *symbol;
  bool is_quick;
  CompiledUnit unit;
  atomic_bool is_done;
};

typedef struct Jit {
  Optimizer optimizer;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pthread_t thread;
  bool has_thread;
  bool stops;
  CompileJob *waiting;
  uint32_t job_count;
  const void *const *helpers;
  bool is_quiet;
  bool shows_code;
  bool has_lines;
  // The thread's own.
  const Backend *backend;
  BackendJit *loader;
  JitWatchers watchers;
  bool has_failed;
} Jit;

static bool is_being_debugged(void) {
  Buffer status = {};
  bool is_traced =
      file_read("/proc/self/status", &status) && !strstr(buffer_string(&status), "\nTracerPid:\t0\n");
  buffer_free(&status);
  return is_traced;
}

// perf sets this variable for the commands that it starts.
static JitWatchers find_watchers(const Jit *jit) {
  bool is_under_perf = getenv("PERF_BUILDID_DIR");
  return (JitWatchers){jit->has_lines || is_under_perf || is_being_debugged(),
                       jit->has_lines || is_under_perf, jit->has_lines && is_under_perf};
}

static bool compile(Jit *jit, CompileJob *job, Buffer *error) {
  if (!jit->backend && !(jit->backend = backend_load(error))) return false;
  if (!jit->loader && jit->shows_code) jit->watchers = find_watchers(jit);
  if (!jit->loader && !(jit->loader = jit->backend->jit_create(jit->helpers, jit->watchers, error)))
    return false;
  graph_optimize(job->graph, NULL);
  BackendUnit unit = {job->graph, job->symbol};
  Buffer object = {};
  bool compiled = jit->backend->compile(&(BackendJob){.cpu = "native",
                                                      .is_quick = job->is_quick,
                                                      .units = &unit,
                                                      .unit_count = 1,
                                                      .has_lines = jit->has_lines,
                                                      .has_unwind_tables = jit->watchers.any},
                                        &object);
  if (!compiled) buffer_append(error, object.data, object.size);
  job->unit = (CompiledUnit){
      compiled ? (Code *)jit->backend->jit_load(jit->loader, &object, job->symbol, error) : NULL,
      unit.description};
  buffer_free(&object);
  return job->unit.code;
}

// The program goes on in the interpreter, so a failure is told once and ends nothing.
static void run_job(Jit *jit, CompileJob *job) {
  Buffer error = {};
  if (!jit->has_failed && !compile(jit, job, &error)) {
    jit->has_failed = true;
    if (!jit->is_quiet)
      fprintf(stderr, "glowplug: running without the optimizer: %s\n", buffer_string(&error));
  }
  buffer_free(&error);
  graph_free(job->graph);
}

static void *run_jobs(void *data) {
  Jit *jit = data;
  pthread_mutex_lock(&jit->lock);
  while (!jit->stops) {
    CompileJob *job = jit->waiting;
    if (!job) {
      pthread_cond_wait(&jit->changed, &jit->lock);
      continue;
    }
    jit->waiting = job->next;
    pthread_mutex_unlock(&jit->lock);
    run_job(jit, job);
    pthread_mutex_lock(&jit->lock);
    job->is_done = true;
    pthread_cond_broadcast(&jit->changed);
  }
  pthread_mutex_unlock(&jit->lock);
  return NULL;
}

static const char *refusal(const BytecodeFunction *function, UnitKind kind) {
  return kind == UNIT_GENERIC || graph_may_speculate(function) ? graph_refusal(function)
                                                               : "is too large to speculate on";
}

static CompileJob *start(Optimizer *optimizer, Profile *profile, CompileRequest request) {
  Jit *jit = (Jit *)optimizer;
  CompileJob *job = memory_allocate(sizeof(CompileJob));
  if (!jit->has_thread) jit->has_thread = compiler_thread_start(&jit->thread, run_jobs, jit);
  if (!jit->has_thread) {
    job->is_done = true;
    return job;
  }
  GraphOptions options = graph_default_options(request.kind);
  options.loop_offset = request.loop_offset;
  options.stress_exits = request.stress_exits;
  if (request.trusts_feedback) options.confidence = 1;
  job->graph = graph_build(profile, request.function, options);
  job->symbol = backend_symbol(&job->graph->arena, job->graph, jit->job_count++);
  job->is_quick = request.is_quick;
  pthread_mutex_lock(&jit->lock);
  CompileJob **end = &jit->waiting;
  while (*end) end = &(*end)->next;
  *end = job;
  pthread_cond_broadcast(&jit->changed);
  while (request.is_urgent && !job->is_done) pthread_cond_wait(&jit->changed, &jit->lock);
  pthread_mutex_unlock(&jit->lock);
  return job;
}

static bool finish(CompileJob *job, CompiledUnit *unit) {
  if (!job->is_done) return false;
  *unit = job->unit;
  free(job);
  return true;
}

static void cancel(Optimizer *optimizer, CompileJob *job) {
  Jit *jit = (Jit *)optimizer;
  pthread_mutex_lock(&jit->lock);
  CompileJob **link = &jit->waiting;
  while (*link && *link != job) link = &(*link)->next;
  if (*link) {
    *link = job->next;
    graph_free(job->graph);
    job->is_done = true;
  }
  while (!job->is_done) pthread_cond_wait(&jit->changed, &jit->lock);
  pthread_mutex_unlock(&jit->lock);
  free(job->unit.description);
  free(job);
}

Optimizer *jit_optimizer_create(const void *const *helpers, bool is_quiet) {
  Jit *jit = memory_allocate(sizeof(Jit));
  *jit = (Jit){{refusal, start, finish, cancel},
               PTHREAD_MUTEX_INITIALIZER,
               PTHREAD_COND_INITIALIZER,
               .helpers = helpers,
               .is_quiet = is_quiet};
  return &jit->optimizer;
}

void jit_optimizer_show_code(Optimizer *optimizer, bool has_lines) {
  Jit *jit = (Jit *)optimizer;
  jit->shows_code = true;
  jit->has_lines = has_lines;
}

void jit_optimizer_destroy(Optimizer *optimizer) {
  Jit *jit = (Jit *)optimizer;
  pthread_mutex_lock(&jit->lock);
  jit->stops = true;
  pthread_cond_broadcast(&jit->changed);
  pthread_mutex_unlock(&jit->lock);
  if (jit->has_thread) pthread_join(jit->thread, NULL);
  if (jit->loader) jit->backend->jit_destroy(jit->loader);
  free(jit);
}
