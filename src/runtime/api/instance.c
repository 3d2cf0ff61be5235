// The life of an instance, its limits, and its profile.
#include "feedback/storage.h"
#include "runtime/api/api.h"

enum : size_t { SMALLEST_HEAP = 1 << 20, SMALLEST_STACK = 32 << 10 };

const char *gp_version(void) {
  return GLOWPLUG_VERSION;
}

static void trace_api(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Api *)cell)->interruption);
}

static bool check_options(const GpOptions *options, GpError *error) {
  if (options->max_heap && options->max_heap < SMALLEST_HEAP)
    return api_fail(error, "max_heap is %zu bytes, and must be at least %zu", options->max_heap,
                    SMALLEST_HEAP);
  if (options->max_stack && options->max_stack < SMALLEST_STACK)
    return api_fail(error, "max_stack is %zu bytes, and must be at least %zu", options->max_stack,
                    SMALLEST_STACK);
  return !options->program || api_check_program(options->program, error);
}

GpEngine *gp_engine_create(const GpOptions *options, GpError *error) {
  static const RecordType api_type = {"api", trace_api};
  static const GpOptions defaults;
  if (!options) options = &defaults;
  if (!check_options(options, error)) return NULL;
  Engine *engine = engine_create(
      &(EngineOptions){options->max_heap, options->max_stack,
                       .reserved_shape_count = options->program ? options->program->image->shape_count : 0});
  if (!engine) {
    api_fail(error, "the system has no memory for another engine");
    return NULL;
  }
  Api *api = engine_part(engine, PART_API, &api_type, sizeof(Api));
  api->records = options->record_profile;
  if (options->program) api_open_environment(engine, options->program);
  if (options->program || api->records)
    native_attach(engine, &(NativeOptions){.program = options->program ? &api->environment->native : NULL,
                                           .records = api->records});
  if (options->program) host_define_globals(engine);
  api_install_loader(engine);
  return (GpEngine *)engine;
}

void gp_engine_destroy(GpEngine *instance) {
  if (!instance) return;
  Engine *engine = (Engine *)instance;
  Api api = *api_of(engine);
  // The optimizer's thread reads bytecode that dies with the engine.
  if (api.optimizer) {
    native_cancel_jobs(engine);
    api.destroy_optimizer(api.optimizer);
  }
  engine_destroy(engine);
  if (api.environment) api_close_environment(api.environment);
}

static bool has_objects(const Engine *engine) {
  for (size_t which = 0; which < INTRINSIC_COUNT; which++)
    if (engine->intrinsics[which]) return true;
  return engine->parts[PART_SCRIPTS];
}

bool gp_internal_attach(GpEngine *instance, const Attachment *attachment, GpError *error) {
  API_ENTER(instance);
  if (attachment->fingerprint != api_fingerprint())
    return api_fail(error,
                    "the optimizer's library is from another version than the engine's, " GLOWPLUG_VERSION);
  if (engine->hooks)
    return api_fail(error, "the engine already has an optimizer or a compiled program, or records a profile");
  if (has_objects(engine))
    return api_fail(error,
                    "attach the optimizer right after creating the engine, before it makes any object");
  Api *api = api_of(engine);
  api->optimizer = attachment->create(native_helpers, true);
  api->destroy_optimizer = attachment->destroy;
  native_attach(engine, &(NativeOptions){api->optimizer});
  return true;
}

void gp_set_engine_data(GpEngine *instance, void *data) {
  api_of((Engine *)instance)->data = data;
}

void *gp_engine_data(GpEngine *instance) {
  return api_of((Engine *)instance)->data;
}

void gp_interrupt(GpEngine *instance) {
  engine_interrupt((Engine *)instance, "Script execution was interrupted");
}

// The raised limit is put back by the next check of the stack, which then finds no cause.
void gp_cancel_interrupt(GpEngine *instance) {
  ((Engine *)instance)->interrupt_message = NULL;
}

void api_note_interruption(Engine *engine) {
  Api *api = api_of(engine);
  api->interruption = engine->exception;
  engine->terminating = api->depth;
}

void gp_collect_garbage(GpEngine *instance) {
  API_ENTER(instance);
  heap_collect(engine, true);
}

size_t gp_heap_size(GpEngine *instance) {
  return heap_statistics((Engine *)instance).used_bytes;
}

GpHandle gp_handle(GpEngine *instance, GpValue value) {
  if (value && value_is_cell(value)) heap_pin((Engine *)instance, value_as_cell(value));
  return (GpHandle){value};
}

void gp_handle_release(GpEngine *instance, GpHandle *handle) {
  if (handle->value && value_is_cell(handle->value))
    heap_unpin((Engine *)instance, value_as_cell(handle->value));
  handle->value = 0;
}

const char *gp_profile(GpEngine *instance, size_t *size) {
  API_ENTER(instance);
  if (!api_of(engine)->records) {
    throw_type_error(engine, "The engine was created without record_profile");
    return NULL;
  }
  Arena arena = {};
  Buffer text = {};
  Profile *profile = native_profile(engine);
  const Environment *environment = api_of(engine)->environment;
  const char *main_path = environment ? environment->options.file : NULL;
  profile->is_from_production = main_path;
  const char *problem = profile_format(
      profile, main_path ? path_folder(engine, main_path) : api_profile_root(&arena, profile), &text);
  arena_free(&arena);
  if (!problem) return api_take_text(engine, &text, size);
  buffer_free(&text);
  throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "Cannot write the profile: %s", problem);
  return NULL;
}
