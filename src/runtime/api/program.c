// Compiled programs, and the grants that open Node's modules to an engine.
#include "runtime/api/api.h"
#include "runtime/host/bundle.h"

#include <dlfcn.h>

static_assert(GP_GRANT_OUTPUT == (int)ACCESS_OUTPUT && GP_GRANT_FILES == (int)ACCESS_FILES &&
              GP_GRANT_PROCESS == (int)ACCESS_PROCESS);

bool api_check_program(const GpProgram *program, GpError *error) {
  if (memcmp(program->magic, "Glowplug", sizeof(program->magic)) != 0)
    return api_fail(error, "this is not a program that Glowplug compiled");
  if (program->fingerprint != api_fingerprint())
    return api_fail(error,
                    "the program was compiled by %s %.*s, and this engine is Glowplug " GLOWPLUG_VERSION
                    "; compile it again",
                    strcmp(program->version, GLOWPLUG_VERSION) ? "Glowplug" : "another build of Glowplug",
                    (int)sizeof(program->version), program->version);
  const void *const *bound = NULL;
  return atomic_compare_exchange_strong(program->helpers, &bound, native_helpers) ||
         bound == native_helpers ||
         api_fail(error, "the program is in use by another copy of the engine in this process");
}

const GpProgram *gp_program_load(const char *path, GpError *error) {
  Buffer place = {};
  // Without a slash, dlopen would search the system's folders instead.
  buffer_format(&place, "%s%s", strchr(path, '/') ? "" : "./", path);
  void *library = dlopen(buffer_string(&place), RTLD_NOW | RTLD_LOCAL);
  buffer_free(&place);
  const GpProgram *program = library ? dlsym(library, "gp_program") : NULL;
  if (program && api_check_program(program, error)) return program;
  if (!library) api_fail(error, "cannot load %s", dlerror());
  if (library && !program) api_fail(error, "%s was not made by 'glowplug compile --emit shared'", path);
  if (library) dlclose(library);
  return NULL;
}

void api_open_environment(Engine *engine, const GpProgram *program) {
  Environment *environment = api_of(engine)->environment = memory_allocate(sizeof(Environment));
  environment->host.options = &environment->options;
  if (program) {
    environment->host.source =
        bundle_open(program->bundle, *program->bundle_size, "/program", &environment->options);
    environment->native = native_bundled_program(program->image, program->code);
  }
  Host *host = host_attach(engine, &environment->host);
  host->is_embedded = true;
  host->denied = ACCESS_ALL;
}

void api_close_environment(Environment *environment) {
  if (environment->host.source) bundle_close(environment->host.source, &environment->options);
  free(environment);
}

bool gp_grant(GpEngine *instance, unsigned grants) {
  API_ENTER(instance);
  if (!host_of(engine)) {
    const char *obstacle = host_global_obstacle(engine);
    if (obstacle) {
      throw_type_error(engine, "Cannot add the global '%s'; call gp_grant before defining it", obstacle);
      return false;
    }
    api_open_environment(engine, NULL);
    host_define_globals(engine);
  }
  host_of(engine)->denied &= ~grants;
  return true;
}

bool gp_run_event_loop(GpEngine *instance) {
  API_ENTER(instance);
  if (host_of(engine) && !engine->terminating)
    return loop_run(engine, VALUE_UNDEFINED, &(Promise *){}) != VALUE_EXCEPTION;
  if (!gp_run_jobs(instance)) return false;
  GpValue rejected = gp_take_unhandled_rejection(instance);
  return rejected == VALUE_UNDEFINED || gp_await(instance, rejected) != VALUE_EXCEPTION;
}

GpValue gp_run_program(GpEngine *instance) {
  API_ENTER(instance);
  TRY_OK(!engine->terminating);
  Api *api = api_of(engine);
  const RunOptions *options = api->environment ? &api->environment->options : NULL;
  if (!options || !options->file) return throw_type_error(engine, "The engine was created without a program");
  if (api->has_run_program) return throw_type_error(engine, "The program has already run in this engine");
  api->has_run_program = true;
  Promise *completion = NULL;
  Value result = TRY(host_run_main(engine, options, &completion));
  if (completion) return api_finish_module(engine, module_find(engine, options->file), completion);
  return options->as_script ? result : host_get(engine, result, "exports");
}
