// `process`.
#include "runtime/host/host.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <errno.h>
#include <limits.h>

int process_exit_code(Engine *engine, int fallback) {
  Value process = built_in_if_loaded(engine, "process");
  if (!process) return fallback;
  Value code = value_get(engine, process, key_from_ascii(engine, "exitCode"));
  if (value_is_nullish(code)) return fallback;
  int32_t status;
  return code != VALUE_EXCEPTION && value_to_int32(engine, code, &status) ? status : 1;
}

static BUILTIN(process_exit) {
  if (host_of(engine)->is_embedded) {
    throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "The script called process.exit(%V)",
                argument(arguments, 0));
    engine->terminating = true;
    return VALUE_EXCEPTION;
  }
  int32_t status;
  if (value_is_nullish(argument(arguments, 0))) host_exit(engine, process_exit_code(engine, 0));
  TRY_OK(value_to_int32(engine, arguments.values[0], &status));
  host_exit(engine, status);
}

static Value create_argv(Engine *engine) {
  const Host *host = host_of(engine);
  const RunOptions *options = host->program->options;
  char executable[PATH_MAX];
  Array *argv = array_create(engine, 0);
  TRY_OK(array_push(engine, argv,
                    host_string(engine, realpath("/proc/self/exe", executable) ?: program_invocation_name)));
  if (host->main_path) TRY_OK(array_push(engine, argv, host_string(engine, host->main_path)));
  for (uint32_t i = 0; i < options->argument_count; i++)
    TRY_OK(array_push(engine, argv, host_string(engine, options->arguments[i])));
  return value_from_cell(argv);
}

static const Member members[] = {METHOD("exit", process_exit, 1), {}};

Value process_binding_create(Engine *engine) {
  Object *process = host_object(engine, members);
  host_add(engine, process, "argv", TRY(create_argv(engine)));
  host_add(engine, process, "exitCode", VALUE_UNDEFINED);
  return value_from_cell(process);
}
