// Threads take batches of units in order. Graphs are built under a lock, because that adds to the
// profile, and always in the same order; the passes and LLVM then run in parallel.
// Each batch is one object, and is cached. So that an edit leaves the other batches as they were, a unit's
// symbol, and whether it ends its batch, depend on that unit alone.
#include "optimizer/ahead.h"

#include "bytecode/hash.h"
#include "graph/compile.h"
#include "llvm_backend/backend.h"
#include "optimizer/object_cache.h"
#include "optimizer/thread.h"
#include "runtime/native/image.h"

#include <math.h>

enum { MEAN_BATCH_NODES = 2000, MAX_BATCH_NODES = 8000, LEAST_UNIT_NODES = 50, BUDGET_STEPS = 25 };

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
  Map symbol_numbers; // Those in use.
  Map turns;          // By a unit's hash, how many numbers were drawn for it.
  const char *cache;  // Its folder, or NULL.
  uint32_t taken;
  uint32_t done;
  CompiledProgram *program;
  Buffer *error;
} Compilation;

static uint32_t choose_symbol_number(Compilation *compilation, const PlannedUnit *unit) {
  const BytecodeFunction *function = unit->function;
  uint64_t hash = text_hash(function->name, text_hash(function->inferred_name, body_hash(function)));
  hash = hash_combine(hash_combine(hash, unit->kind), unit->loop_offset);
  // Functions that are alike take the numbers of one sequence in turn.
  uint64_t turn = map_get(&compilation->turns, hash);
  uint32_t number;
  do number = (uint32_t)hash_combine(hash, turn++);
  while (map_get(&compilation->symbol_numbers, number));
  map_put(&compilation->turns, hash, turn);
  map_put(&compilation->symbol_numbers, number, true);
  return number;
}

static Graph *build_graph(const Compilation *compilation, const PlannedUnit *unit) {
  GraphOptions settings = graph_default_options(unit->kind);
  settings.loop_offset = unit->loop_offset;
  settings.inlining = compilation->options->inlining;
  // In steps, because an edit moves every share a little.
  double share = round(MAX(unit->budget_share, least_budget_share) * BUDGET_STEPS) / BUDGET_STEPS;
  settings.inlining.budget = (uint32_t)(settings.inlining.budget * share);
  settings.stress_exits = compilation->options->stress_exits;
  return graph_build(compilation->profile, unit->function, settings);
}

static BackendJob take_batch(Compilation *compilation) {
  const AheadOptions *options = compilation->options;
  BackendJob job = {.cpu = options->cpu,
                    .ignores_weights = options->ignores_weights,
                    .has_lines = options->has_lines,
                    .is_for_linker = true,
                    .units = compilation->units + compilation->taken};
  for (uint32_t nodes = 0; compilation->taken < compilation->plan.count && nodes < MAX_BATCH_NODES;) {
    const PlannedUnit *planned = &compilation->plan.items[compilation->taken++];
    Graph *graph = build_graph(compilation, planned);
    uint32_t number = choose_symbol_number(compilation, planned),
             size = MAX(graph->node_count, (uint32_t)LEAST_UNIT_NODES);
    job.units[job.unit_count++] = (BackendUnit){graph, backend_symbol(&compilation->arena, graph, number)};
    nodes += size;
    if (number % MEAN_BATCH_NODES < size) break;
  }
  return job;
}

typedef struct Lookup {
  const char *cache;
  ObjectKey key;
  enum : uint8_t { NOT_ASKED, FOUND, MISSED } result;
} Lookup;

static bool find_in_cache(void *data, const Buffer *inputs, Buffer *object) {
  Lookup *lookup = data;
  lookup->key = object_cache_key(inputs);
  lookup->result = object_cache_find(lookup->cache, lookup->key, object) ? FOUND : MISSED;
  return lookup->result == FOUND;
}

static bool compile_batch(const Backend *backend, BackendJob job, Lookup *lookup, Buffer *object) {
  job.recall = lookup->cache ? find_in_cache : NULL;
  job.recall_data = lookup;
  for (uint32_t index = 0; index < job.unit_count; index++) graph_optimize(job.units[index].graph, NULL);
  bool compiled = backend->compile(&job, object);
  for (uint32_t index = 0; index < job.unit_count; index++) graph_free(job.units[index].graph);
  if (compiled && lookup->result == MISSED) object_cache_store(lookup->cache, lookup->key, object);
  return compiled;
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
    Lookup lookup = {compilation->cache};
    bool compiled = compile_batch(compilation->backend, job, &lookup, &object);
    pthread_mutex_lock(&compilation->lock);
    program->objects.items[number] = object;
    if (!compiled)
      buffer_format(compilation->error, "LLVM failed: %s", buffer_string(&program->objects.items[number]));
    if (lookup.result == FOUND) program->cached_count += job.unit_count;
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
  compilation.cache = options->skips_cache ? NULL : object_cache_open(&compilation.arena);
  compile_all(&compilation);
  if (compilation.cache && program->cached_count < compilation.done) object_cache_trim(compilation.cache);
  bool succeeded = !error->size && emit_tables(&compilation, bundle);
  for (uint32_t index = 0; index < compilation.taken; index++) free(compilation.units[index].description);
  map_free(&compilation.symbol_numbers);
  map_free(&compilation.turns);
  VECTOR_FREE(&compilation.plan);
  arena_free(&compilation.arena);
  return succeeded;
}

void compiled_program_free(CompiledProgram *program) {
  VECTOR_FOR_EACH (object, &program->objects) buffer_free(object);
  VECTOR_FREE(&program->objects);
}
