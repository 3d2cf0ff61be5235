// What `process` and `tty` need of the system.
#include "runtime/host/host.h"
#include "runtime/objects/array.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static int integer_argument(Arguments arguments, size_t index) {
  return (int)value_as_number(arguments.values[index]);
}

static BUILTIN(exit_now) {
  int32_t status;
  TRY_OK(value_to_int32(engine, argument(arguments, 0), &status));
  if (!host_of(engine)->is_embedded) host_exit(engine, status);
  throw_error(engine, INTRINSIC_ERROR_PROTOTYPE, "The script called process.exit(%d)", status);
  engine->terminating = true;
  return VALUE_EXCEPTION;
}

static BUILTIN(refuse_when_embedded) {
  return throw_coded_error(engine, "ERR_ACCESS_DENIED", "An embedded script may not change the process's %s",
                           ((const Member *)callee->info)->text);
}

static Value push_strings(Engine *engine, Array *array, const char *const *strings, size_t count) {
  for (size_t i = 0; i < count; i++) TRY_OK(array_push(engine, array, host_string(engine, strings[i])));
  return value_from_cell(array);
}

static BUILTIN(list_arguments) {
  const Host *host = host_of(engine);
  const RunOptions *options = host->program->options;
  char room[PATH_MAX];
  Array *words = array_create(engine, 0);
  TRY(push_strings(engine, words, (const char *[]){host_executable_path(room), host->main_path},
                   host->main_path ? 2 : 1));
  return push_strings(engine, words, options->arguments, options->argument_count);
}

static BUILTIN(list_environment) {
  size_t count = 0;
  while (environ && environ[count]) count++;
  return push_strings(engine, array_create(engine, 0), (const char *const *)environ, count);
}

// Undefined removes it.
static BUILTIN(set_time_zone) {
  if (value_is_string(arguments.values[0]))
    setenv("TZ", TRY_OK(host_c_string(engine, value_as_cell(arguments.values[0]))), true);
  else
    unsetenv("TZ");
  tzset();
  engine->parts[PART_DATE] = NULL;
  return VALUE_UNDEFINED;
}

static BUILTIN(working_folder) {
  return host_string(engine, TRY_OK(path_absolute(engine, ".")));
}

static BUILTIN(change_folder) {
  const char *path = TRY_OK(host_string_argument(engine, argument(arguments, 0), "directory"));
  if (!chdir(path)) return VALUE_UNDEFINED;
  int number = errno;
  return throw_system_error_between(engine, number, "chdir", TRY_OK(path_absolute(engine, ".")), path);
}

static BUILTIN(nanoseconds) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return value_from_cell(bigint_from_int64(engine, time.tv_sec * 1000000000 + time.tv_nsec));
}

static BUILTIN(usage) {
  struct rusage used;
  getrusage(RUSAGE_SELF, &used);
  HeapStatistics heap = heap_statistics(engine);
  return HOST_INTEGERS(engine, used.ru_utime.tv_sec * 1000000 + used.ru_utime.tv_usec,
                       used.ru_stime.tv_sec * 1000000 + used.ru_stime.tv_usec, used.ru_maxrss,
                       (int64_t)heap.mapped_bytes, (int64_t)heap.used_bytes);
}

static BUILTIN(identity) {
  return HOST_INTEGERS(engine, getpid(), getppid(), getuid(), geteuid(), getgid(), getegid());
}

static BUILTIN(set_mask) {
  return value_from_int64(umask((mode_t)integer_argument(arguments, 0)));
}

static BUILTIN(send_signal) {
  output_flush(engine);
  if (kill(integer_argument(arguments, 0), integer_argument(arguments, 1)))
    return throw_system_error(engine, errno, "kill", NULL);
  TRY_OK(engine_check_stack(engine));
  return VALUE_TRUE;
}

static BUILTIN(catch_signal) {
  return signals_catch(engine, integer_argument(arguments, 0), arguments.values[1] == VALUE_TRUE)
             ? VALUE_UNDEFINED
             : throw_system_error(engine, errno, "uv_signal_start", NULL);
}

static BUILTIN(fill_randomly) {
  const TypedArray *bytes = value_as_cell(arguments.values[0]);
  for (size_t filled = 0; filled < bytes->length;) {
    ssize_t count = getrandom((char *)bytes->data + filled, bytes->length - filled, 0);
    if (count < 0 && errno != EINTR) return throw_system_error(engine, errno, "getrandom", NULL);
    filled += (size_t)MAX(count, 0);
  }
  return VALUE_UNDEFINED;
}

// [columns, rows], or undefined for what is no terminal.
static BUILTIN(terminal_size) {
  struct winsize size;
  return ioctl(integer_argument(arguments, 0), TIOCGWINSZ, &size)
             ? VALUE_UNDEFINED
             : HOST_INTEGERS(engine, size.ws_col, size.ws_row);
}

void process_restore_terminal(Engine *engine) {
  Host *host = host_of(engine);
  if (host->terminal) tcsetattr(STDIN_FILENO, TCSANOW, host->terminal);
  free(host->terminal);
  host->terminal = NULL;
}

static BUILTIN(set_raw_input) {
  process_restore_terminal(engine);
  if (arguments.values[0] != VALUE_TRUE) return VALUE_UNDEFINED;
  struct termios mode;
  if (tcgetattr(STDIN_FILENO, &mode)) return throw_system_error(engine, errno, "setRawMode", NULL);
  struct termios *before = host_of(engine)->terminal = memory_allocate(sizeof(mode));
  *before = mode;
  cfmakeraw(&mode);
  mode.c_oflag = before->c_oflag;
  tcsetattr(STDIN_FILENO, TCSADRAIN, &mode);
  return VALUE_UNDEFINED;
}

static const Member members[] = {
    METHOD("exit", exit_now, 1),
    METHOD("listArguments", list_arguments, 0),
    METHOD("listEnvironment", list_environment, 0),
    METHOD("setTimeZone", set_time_zone, 1),
    METHOD("cwd", working_folder, 0),
    METHOD("chdir", change_folder, 1),
    METHOD("nanoseconds", nanoseconds, 0),
    METHOD("usage", usage, 0),
    METHOD("identity", identity, 0),
    METHOD("umask", set_mask, 1),
    METHOD("kill", send_signal, 2),
    METHOD("catchSignal", catch_signal, 2),
    METHOD("fillRandomly", fill_randomly, 1),
    METHOD("terminalSize", terminal_size, 1),
    METHOD("setRawInput", set_raw_input, 1),
    {},
};

#define REFUSED(name, what) {{refuse_when_embedded}, name, MEMBER_METHOD, .text = (what)}

// These could end an application, or race with its other threads.
static const Member refused[] = {REFUSED("kill", "signals"), REFUSED("catchSignal", "signals"),
                                 REFUSED("setTimeZone", "time zone"), REFUSED("setRawInput", "terminal")};

Value process_binding_create(Engine *engine) {
  Object *binding = host_object(engine, members);
  for (size_t i = 0; i < COUNT_OF(refused) && host_of(engine)->is_embedded; i++)
    TRY(host_set(engine, value_from_cell(binding), refused[i].name,
                 value_from_cell(builtin_create(engine, &refused[i], NO_ARGUMENTS))));
  host_add(engine, binding, "version", host_string(engine, GLOWPLUG_VERSION));
  return value_from_cell(binding);
}
