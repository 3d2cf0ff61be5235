// A compiler's files and functions.
#include "optimizer/api/compiler.h"

#include "bytecode/image.h"

bool compiler_fail_with(GpError *error, Buffer *message) {
  api_fail(error, "%s", buffer_string(message));
  buffer_free(message);
  return false;
}

const char *compiler_take_text(Arena *arena, Buffer *text) {
  const char *copy = arena_format(arena, "%s", buffer_string(text));
  buffer_free(text);
  return copy;
}

GpCompiler *gp_compiler_create(void) {
  GpCompiler *compiler = memory_allocate(sizeof(GpCompiler));
  compiler->inlining = default_inlining_policy;
  return compiler;
}

void gp_compiler_destroy(GpCompiler *compiler) {
  if (!compiler) return;
  VECTOR_FOR_EACH (script, &compiler->profile.scripts) script_free(*script);
  profile_free(&compiler->profile);
  arena_free(&compiler->arena);
  free(compiler);
}

static bool add_script(GpCompiler *compiler, Script *script, GpError *error) {
  for (uint32_t index = 0; index < script->function_count; index++) {
    if (script_load_body(script_function(script, index))) continue;
    api_fail(error, "%s is nested too deeply", script->path);
    script_free(script);
    return false;
  }
  profile_script_number(&compiler->profile, script);
  for (uint32_t index = 0; index < script->function_count; index++) {
    GpFunction *function = ARENA_NEW(&compiler->arena, GpFunction);
    Buffer name = {};
    function_describe(&name, script_function(script, index));
    *function =
        (GpFunction){compiler, script_function(script, index), compiler_take_text(&compiler->arena, &name)};
    VECTOR_PUSH_IN(&compiler->arena, &compiler->functions, function);
  }
  return true;
}

bool gp_add_source(GpCompiler *compiler, const char *name, const char *source, size_t size, GpSourceKind kind,
                   GpError *error) {
  static_assert(GP_SOURCE_MODULE == (int)SCRIPT_MODULE && GP_SOURCE_COMMONJS == (int)SCRIPT_COMMONJS);
  if (kind > GP_SOURCE_COMMONJS) return api_fail(error, "%u is not a GpSourceKind", kind);
  Diagnostic diagnostic = {};
  ParseOptions options = {name ?: "<anonymous>", size ? source : "", api_text_size(source, size),
                          (ScriptKind)kind};
  Script *script = frontend_parse(&options, &diagnostic);
  if (script) return add_script(compiler, script, error);
  api_fail(error, "%s:%u:%u: %s", options.path, diagnostic.location.line, diagnostic.location.column,
           diagnostic.message);
  diagnostic_free(&diagnostic);
  return false;
}

GpOutput gp_write_image(GpCompiler *compiler, GpError *error) {
  Buffer image = {};
  uint32_t count = compiler->profile.scripts.count;
  if (count && image_write(&image, compiler->profile.scripts.items, count)) return compiler_output(&image);
  api_fail(error, count ? "the image would be over 4 GB" : "no file has been added");
  buffer_free(&image);
  return (GpOutput){};
}

bool gp_add_image(GpCompiler *compiler, const void *image, size_t size, GpError *error) {
  const void *copy = size ? arena_copy(&compiler->arena, image, size) : NULL;
  uint32_t count = copy ? image_script_count(copy, size) : 0;
  if (!count) return api_fail(error, "this is not a whole bytecode image from Glowplug " GLOWPLUG_VERSION);
  for (uint32_t index = 0; index < count; index++)
    if (!add_script(compiler, image_open_script(copy, index), error)) return false;
  return true;
}

GpFunction *gp_function_at(GpCompiler *compiler, size_t index) {
  return index < compiler->functions.count ? compiler->functions.items[index] : NULL;
}

GpFunction *gp_find_function(GpCompiler *compiler, const char *name, GpError *error) {
  GpFunction *by_ending = NULL;
  VECTOR_FOR_EACH (function, &compiler->functions) {
    if (!strcmp((*function)->name, name)) return *function;
    const char *dot = strrchr((*function)->name, '.');
    if (!by_ending && dot && !strcmp(dot + 1, name)) by_ending = *function;
  }
  if (!by_ending) api_fail(error, "there is no function named '%s'", name);
  return by_ending;
}

const char *gp_function_name(const GpFunction *function) {
  return function->name;
}

GpInliningPolicy gp_inlining_policy(const GpCompiler *compiler) {
  const InliningPolicy *policy = &compiler->inlining;
  return (GpInliningPolicy){policy->budget, policy->max_callee_size, policy->tiny_size, policy->max_depth,
                            policy->min_frequency};
}

void gp_set_inlining_policy(GpCompiler *compiler, GpInliningPolicy policy) {
  compiler->inlining.budget = MIN(policy.budget, (uint32_t)INT32_MAX);
  compiler->inlining.max_callee_size = policy.max_callee_size;
  compiler->inlining.tiny_size = policy.tiny_size;
  compiler->inlining.max_depth = policy.max_depth;
  compiler->inlining.min_frequency = policy.min_frequency;
}
