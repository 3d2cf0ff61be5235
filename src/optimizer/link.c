// Links a compiled program with the system's C compiler driver, which knows where libc's pieces are.
#include "optimizer/ahead.h"

#include "optimizer/scratch.h"
#include "support/file.h"

#include <errno.h>
#include <stdio.h>

typedef struct Link {
  Arena arena;
  Scratch scratch;
  uint32_t file_count;
  StringList words; // Of the next command.
  Buffer *error;
} Link;

static void add_words(Link *link, const char *const *words) {
  for (; *words; words++) VECTOR_PUSH_IN(&link->arena, &link->words, *words);
}

#define ADD_WORDS(link, ...) add_words(link, (const char *[]){__VA_ARGS__, NULL})

static void start_command(Link *link, const char *variable, const char *fallback) {
  const char *chosen = getenv(variable);
  link->words = (StringList){};
  ADD_WORDS(link, chosen && *chosen ? chosen : fallback);
}

static bool run_command(Link *link, const char *role, const char *remedy) {
  VECTOR_PUSH_IN(&link->arena, &link->words, NULL);
  const char *const *words = link->words.items;
  int status = 0, failure = scratch_run(&link->scratch, words[0], words, NULL, &status);
  if (failure) {
    buffer_format(link->error, "cannot run the %s '%s': %s. %s", role, words[0], strerror(failure), remedy);
    return false;
  }
  if (status) buffer_format(link->error, "the %s '%s' failed", role, words[0]);
  return !status;
}

static bool run_linker(Link *link) {
  return run_command(link, "linker", "Install one (on Debian: apt install gcc libc6-dev), or name it in CC");
}

static const char *new_file(Link *link, const char *extension) {
  return arena_format(&link->arena, "%s/%u%s", link->scratch.folder, link->file_count++, extension);
}

static bool add_input(Link *link, const Buffer *contents, const char *extension) {
  const char *path = new_file(link, extension);
  ADD_WORDS(link, path);
  if (file_replace(path, contents->data, contents->size)) return true;
  buffer_format(link->error, "cannot write %s: %s", path, strerror(errno));
  return false;
}

static bool add_objects(Link *link, const CompiledProgram *program) {
  VECTOR_FOR_EACH (object, &program->objects)
    if (!add_input(link, object, ".o")) return false;
  return true;
}

static bool link_executable(Link *link, const CompiledProgram *program, const char *runtime,
                            const char *output) {
  start_command(link, "CC", "cc");
  if (*GLOWPLUG_SANITIZE) {
    link->words.items[0] = "clang-19";
    ADD_WORDS(link, "-fsanitize=" GLOWPLUG_SANITIZE);
  }
  ADD_WORDS(link, "-no-pie", "-Wl,--gc-sections,-z,noexecstack", "-o", output, runtime);
  if (!add_objects(link, program)) return false;
  ADD_WORDS(link, "-lm");
  return run_linker(link);
}

// Only the program's name stays global, so that an application may link any number of programs.
static bool link_library(Link *link, const CompiledProgram *program, const LinkOptions *options,
                         const char *output) {
  const char *object = options->kind == EMIT_OBJECT ? output : new_file(link, ".o");
  start_command(link, "CC", "cc");
  ADD_WORDS(link, "-r", "-nostdlib", "-Wl,-z,noexecstack", "-o", object);
  Buffer glue = {};
  ahead_write_glue(&glue, options->name);
  bool linked = add_input(link, &glue, ".s") && add_objects(link, program) && run_linker(link);
  buffer_free(&glue);
  if (!linked) return false;

  start_command(link, "OBJCOPY", "objcopy");
  ADD_WORDS(link, "-G", arena_format(&link->arena, "%s_program", options->name), object);
  if (options->kind == EMIT_SHARED) ADD_WORDS(link, "-G", "gp_program");
  if (!run_command(link, "tool", "Install it (on Debian: apt install binutils), or name it in OBJCOPY"))
    return false;
  if (options->kind == EMIT_OBJECT) return true;

  start_command(link, "CC", "cc");
  ADD_WORDS(link, "-shared", "-Wl,-z,defs,-z,noexecstack,-z,now", "-o", output, object, "-lm");
  return run_linker(link);
}

bool ahead_link(const CompiledProgram *program, const LinkOptions *options, const char *path, Buffer *error) {
  Link link = {.error = error};
  bool succeeded = scratch_open(&link.scratch, &link.arena, path, error);
  if (succeeded) {
    const char *output = new_file(&link, "");
    succeeded = (options->kind == EMIT_EXECUTABLE ? link_executable(&link, program, options->runtime, output)
                                                  : link_library(&link, program, options, output)) &&
                !scratch_is_interrupted(&link.scratch) && rename(output, path) == 0;
    if (!succeeded && !error->size) buffer_format(error, "cannot write %s: %s", path, strerror(errno));
    scratch_close(&link.scratch);
  }
  arena_free(&link.arena);
  return succeeded;
}
