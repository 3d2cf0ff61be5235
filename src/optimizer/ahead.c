// Threads take batches of units in order. Graphs are built under a lock, because that adds to the
// profile, and always in the same order; the passes and LLVM then run in parallel.
#include "optimizer/ahead.h"

#include "graph/compile.h"
#include "llvm_backend/backend.h"
#include "optimizer/thread.h"
#include "runtime/native/image.h"

enum { BATCH_NODES = 6000, BATCH_UNITS = 64 };

// Enough for a few tiny callees.
static const double least_budget_share = 0.08;

typedef struct Compilation {
  Profile *profile;
  const AheadOptions *options;
  const Backend *backend;
  UnitPlan plan;
  pthread_mutex_t lock;
  Arena arena;
  BackendUnit *units; // As planned.
  uint32_t taken;
  uint32_t done;
  CompiledProgram *program;
  Buffer *error;
} Compilation;

static BackendJob take_batch(Compilation *compilation) {
  const AheadOptions *options = compilation->options;
  BackendJob job = {.cpu = options->cpu,
                    .ignores_weights = options->ignores_weights,
                    .has_lines = options->has_lines,
                    .is_for_linker = true,
                    .units = compilation->units + compilation->taken};
  for (uint32_t nodes = 0;
       compilation->taken < compilation->plan.count && nodes < BATCH_NODES && job.unit_count < BATCH_UNITS;) {
    const PlannedUnit *planned = &compilation->plan.items[compilation->taken];
    GraphOptions settings = graph_default_options(planned->kind);
    settings.loop_offset = planned->loop_offset;
    settings.inlining = options->inlining;
    settings.inlining.budget =
        (uint32_t)(settings.inlining.budget * MAX(planned->budget_share, least_budget_share));
    settings.stress_exits = options->stress_exits;
    Graph *graph = graph_build(compilation->profile, planned->function, settings);
    job.units[job.unit_count++] =
        (BackendUnit){graph, backend_symbol(&compilation->arena, graph, compilation->taken++)};
    nodes += graph->node_count;
  }
  return job;
}

static void *compile_batches(void *data) {
  Compilation *compilation = data;
  CompiledProgram *program = compilation->program;
  pthread_mutex_lock(&compilation->lock);
  while (compilation->taken < compilation->plan.count && !compilation->error->size) {
    BackendJob job = take_batch(compilation);
    uint32_t number = program->objects.count;
    VECTOR_PUSH(&program->objects, (Buffer){});
    pthread_mutex_unlock(&compilation->lock);
    Buffer object = {};
    for (uint32_t index = 0; index < job.unit_count; index++) graph_optimize(job.units[index].graph, NULL);
    bool compiled = compilation->backend->compile(&job, &object);
    for (uint32_t index = 0; index < job.unit_count; index++) graph_free(job.units[index].graph);
    pthread_mutex_lock(&compilation->lock);
    program->objects.items[number] = object;
    if (!compiled)
      buffer_format(compilation->error, "LLVM failed: %s", buffer_string(&program->objects.items[number]));
    compilation->done += job.unit_count;
    if (compilation->options->progress)
      compilation->options->progress(compilation->done, compilation->plan.count);
  }
  pthread_mutex_unlock(&compilation->lock);
  return NULL;
}

static void compile_all(Compilation *compilation) {
  pthread_t *threads = ARENA_ARRAY(&compilation->arena, pthread_t, compilation->options->thread_count);
  uint32_t started = 0;
  while (started < compilation->options->thread_count &&
         compiler_thread_start(&threads[started], compile_batches, compilation))
    started++;
  if (!started) compile_batches(compilation);
  while (started) pthread_join(threads[--started], NULL);
}

static int compare_units(const void *left_item, const void *right_item) {
  const UnitDescription *left = ((const BackendUnit *)left_item)->description,
                        *right = ((const BackendUnit *)right_item)->description;
  const uint32_t keys[][2] = {{left->script, right->script},
                              {left->function, right->function},
                              {left->kind, right->kind},
                              {left->loop_offset, right->loop_offset}};
  for (size_t index = 0; index < COUNT_OF(keys); index++)
    if (keys[index][0] != keys[index][1]) return keys[index][0] < keys[index][1] ? -1 : 1;
  return 0;
}

static bool emit_tables(Compilation *compilation, const Buffer *bundle) {
  CompiledProgram *program = compilation->program;
  uint32_t count = program->unit_count = compilation->plan.count;
  qsort(compilation->units, count, sizeof(BackendUnit), compare_units);
  UnitDescription **descriptions = ARENA_ARRAY(&compilation->arena, UnitDescription *, count);
  const char **symbols = ARENA_ARRAY(&compilation->arena, const char *, count + 1);
  for (uint32_t index = 0; index < count; index++) {
    UnitDescription *unit = descriptions[index] = compilation->units[index].description;
    symbols[index] = compilation->units[index].symbol;
    program->function_count += !index || unit->script != descriptions[index - 1]->script ||
                               unit->function != descriptions[index - 1]->function;
  }
  Buffer image = {}, object = {};
  native_image_write(&image, compilation->profile, descriptions, count, compilation->options->stress_exits);
  BackendData data[] = {{"gp_program_image", image.data, image.size},
                        {"gp_program_code", .size = count, .unit_symbols = symbols},
                        {"gp_program_bundle_size", &(uint64_t){bundle->size}, sizeof(uint64_t)},
                        {"gp_program_bundle", bundle->data, bundle->size}};
  bool emitted = compilation->backend->emit_data(data, COUNT_OF(data), &object);
  if (!emitted) buffer_format(compilation->error, "LLVM failed: %s", buffer_string(&object));
  VECTOR_PUSH(&program->objects, object);
  buffer_free(&image);
  return emitted;
}

bool ahead_compile(Profile *profile, const Buffer *bundle, const AheadOptions *options,
                   CompiledProgram *program, Buffer *error) {
  const Backend *backend = backend_load(error);
  if (!backend) return false;
  if (options->cpu && !backend->knows_cpu(options->cpu)) {
    buffer_format(error, "unknown CPU '%s'; try x86-64-v2, x86-64-v3, x86-64-v4 or native", options->cpu);
    return false;
  }
  Compilation compilation = {profile,
                             options,
                             backend,
                             ahead_plan(profile, options->has_profile),
                             PTHREAD_MUTEX_INITIALIZER,
                             .program = program,
                             .error = error};
  compilation.units = ARENA_ARRAY(&compilation.arena, BackendUnit, compilation.plan.count);
  compile_all(&compilation);
  bool succeeded = !error->size && emit_tables(&compilation, bundle);
  for (uint32_t index = 0; index < compilation.taken; index++) free(compilation.units[index].description);
  VECTOR_FREE(&compilation.plan);
  arena_free(&compilation.arena);
  return succeeded;
}

void compiled_program_free(CompiledProgram *program) {
  VECTOR_FOR_EACH (object, &program->objects) buffer_free(object);
  VECTOR_FREE(&program->objects);
}
