// A program's life as a process: starting it, running it until nothing is left, and every way out.
#include "runtime/builtins/promise/promise.h"
#include "runtime/host/loader/loader.h"
#include "runtime/modules/module.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { STATUS_FAILURE = 1, STATUS_LISTENER_FAILED = 7, STATUS_UNSETTLED_AWAIT = 13 };

static void report_heap(Engine *engine) {
  HeapStatistics heap = heap_statistics(engine);
  (void)fprintf(stderr, "heap: %.1f MB allocated, %.1f MB mapped at the peak\n",
                (double)heap.allocated_bytes / 0x1p20, (double)heap.peak_mapped_bytes / 0x1p20);
  (void)fprintf(stderr, "collections: %llu minor in %.1f ms, %llu full in %.1f ms\n",
                (unsigned long long)heap.minor_collections, heap.minor_seconds * 1e3,
                (unsigned long long)heap.full_collections, heap.full_seconds * 1e3);
}

void host_exit(Engine *engine, int status) {
  const HostProgram *program = host_of(engine)->program;
  if (program->options->timeout != 0) alarm(0);
  output_flush(engine);
  process_restore_terminal(engine);
  if (program->options->stats) report_heap(engine);
  if (program->at_exit)
    status = program->at_exit(engine, signals_ending() ? 128 + signals_ending() : status, program->data);
  (void)fflush(NULL);
  if (signals_ending()) (void)raise(signals_ending());
  // The system frees the heap faster than the engine would, and a compiler's thread may still be running.
  _exit(status);
}

static void report_uncaught(Engine *engine, Value error) {
  if (signals_ending()) return;
  Buffer text = {};
  // What an object holds, such as an error's `code` and `cause`, is shown too.
  bool has_details = !engine->terminating && value_is_object(error) && !error_source_excerpt(engine, error) &&
                     !host_of(engine)->program->options->test262;
  Value shown =
      has_details ? built_in_call(engine, "internal/inspect", "inspect", ARGUMENTS(error)) : VALUE_UNDEFINED;
  if (value_is_string(shown)) {
    if (!value_is(error, CELL_ERROR)) buffer_append_string(&text, "Uncaught ");
    string_append_utf8(engine, &text, value_as_cell(shown));
    buffer_append_byte(&text, '\n');
  } else {
    exception_describe(engine, &text, error);
  }
  output_write(engine, STDERR_FILENO, text.data, text.size);
  buffer_free(&text);
}

// Tells the program's listeners, which may choose another status. `fallback` serves unless one has been
// chosen.
static int announce_exit(Engine *engine, int fallback, bool is_failure) {
  if (engine->terminating) return STATUS_FAILURE;
  if (host_of(engine)->listener_failed) return STATUS_LISTENER_FAILED;
  if (!built_in_if_loaded(engine, "process")) return fallback;
  Value status = built_in_call(engine, "process", "_finish",
                               ARGUMENTS(value_from_int32(fallback), value_from_boolean(is_failure)));
  if (value_is_int32(status)) return value_as_int32(status);
  report_uncaught(engine, engine->terminating ? engine->exception : exception_catch(engine));
  return STATUS_FAILURE;
}

static Value run_classic_file(Engine *engine, const char *path) {
  const ScriptSource *source = host_of(engine)->source;
  return script_run(engine, TRY_OK(source->load(engine, path, SCRIPT_CLASSIC, source->data)));
}

static Value run_module(Engine *engine, Module *module, Promise **completion) {
  *completion = value_as_cell(TRY(module_run(engine, TRY_OK(module))));
  return VALUE_UNDEFINED;
}

static Value run_code(Engine *engine, const RunOptions *options, Promise **completion) {
  bool is_module = options->as_module;
  LoadedScript *script =
      TRY_OK(script_compile(engine, (ParseOptions){.path = "[eval]",
                                                   .source = options->code,
                                                   .source_size = strlen(options->code),
                                                   .kind = is_module ? SCRIPT_MODULE : SCRIPT_CLASSIC}));
  if (is_module) return run_module(engine, module_create(engine, script), completion);
  if (!options->as_script) TRY_OK(commonjs_define_globals(engine));
  return script_run(engine, script);
}

Value host_run_main(Engine *engine, const RunOptions *options, Promise **completion) {
  const char *path = NULL;
  if (!options->code) {
    path = TRY_OK(source_resolve(engine, options->file, NULL, REQUEST_MAIN));
    host_of(engine)->main_path = memory_copy_string(TRY_OK(path_absolute(engine, options->file)));
  }
  for (uint32_t i = 0; i < options->includes.count; i++)
    TRY(run_classic_file(engine,
                         TRY_OK(source_resolve(engine, options->includes.items[i], NULL, REQUEST_MAIN))));
  if (options->code) return run_code(engine, options, completion);
  if (options->as_script) return run_classic_file(engine, path);
  FileFormat format = options->as_module ? FORMAT_MODULE : TRY_OK(source_format(engine, path, REQUEST_MAIN));
  LoadedScript *script = format == FORMAT_JSON ? NULL : TRY_OK(source_load(engine, path, format));
  if (script && script->script->kind == SCRIPT_MODULE)
    return run_module(engine, module_loader_load_file(engine, path, script), completion);
  return commonjs_load(engine, path, script, true);
}

static void trace_host(Tracer *tracer, Cell *cell) {
  const Host *host = (Host *)cell;
  trace_cell(tracer, host->built_in_modules);
  trace_cell(tracer, host->packages);
  trace_cell(tracer, host->resolved);
  trace_cell(tracer, host->bundle_scripts);
  trace_value(tracer, host->main_module);
  trace_cell(tracer, host->ticks);
}

static void finalize_host(Engine *engine, Cell *cell) {
  free((void *)((Host *)cell)->main_path);
}

Host *host_attach(Engine *engine, const HostProgram *program) {
  static const RecordType host_type = {"host", trace_host, finalize_host};
  Host *host = engine_part(engine, PART_HOST, &host_type, sizeof(Host));
  host->program = program;
  host->source = program->source ?: &disk_source;
  host->started_at = host_clock();
  return host;
}

const char *host_executable_path(char *room) {
  ssize_t length = readlink("/proc/self/exe", room, PATH_MAX - 1);
  if (length <= 0) return realpath(program_invocation_name, room) ?: program_invocation_name;
  room[length] = 0;
  return room;
}

Engine *host_create_engine(const HostProgram *program) {
  const RunOptions *options = program->options;
  Engine *engine = engine_create(&(EngineOptions){.max_heap = (size_t)options->max_heap << 20,
                                                  .max_stack = (size_t)options->max_stack << 10,
                                                  .gc_every = options->gc_every,
                                                  .reserved_shape_count = program->reserved_shape_count,
                                                  .allow_natives_syntax = options->allow_natives_syntax});
  if (!engine) memory_exhausted();
  host_attach(engine, program);
  return engine;
}

void host_run(const HostProgram *program) {
  const RunOptions *options = program->options;
  Engine *engine = host_create_engine(program);
  if (program->engine_created) program->engine_created(engine, program->data);
  signals_watch(engine, options->timeout);
  host_define_globals(engine);
  module_loader_install(engine);

  Promise *completion = NULL;
  if (loop_run(engine, host_run_main(engine, options, &completion), &completion) == VALUE_EXCEPTION) {
    report_uncaught(engine, engine->terminating ? engine->exception : exception_catch(engine));
    host_exit(engine, announce_exit(engine, STATUS_FAILURE, true));
  }
  bool is_stuck = completion && completion->state == PROMISE_PENDING;
  static const char warning[] = "Warning: Detected unsettled top-level await\n";
  if (is_stuck) output_write(engine, STDERR_FILENO, warning, sizeof(warning) - 1);
  host_exit(engine, announce_exit(engine, is_stuck ? STATUS_UNSETTLED_AWAIT : 0, false));
}
