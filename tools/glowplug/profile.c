// glowplug profile show, and glowplug profile merge.
#include "command.h"
#include "feedback/site_text.h"
#include "feedback/storage/names.h"
#include "runtime/native/unit.h"

#include <inttypes.h>

enum { DEFAULT_TOP = 20 };

typedef struct Settings {
  const char *output;
  uint32_t top;
} Settings;

// A function, one of its call sites or one of its exits.
typedef struct Ranked {
  uint64_t count;
  const ProfileFunction *function;
  uint32_t index;
} Ranked;

typedef VECTOR(Ranked) Ranking;

static int compare_ranked(const void *left_item, const void *right_item) {
  const Ranked *left = left_item, *right = right_item;
  int order =
      COMPARE_NUMBERS(right->count, left->count) ?: stored_compare_functions(left->function, right->function);
  return order ?: COMPARE_NUMBERS(left->index, right->index);
}

static void keep_top(Ranking *ranking, uint32_t top) {
  VECTOR_SORT(ranking, compare_ranked);
  ranking->count = MIN(ranking->count, top);
}

// With only the nearest of the functions around it, because a bundle's paths are long.
static void show_function_name(Buffer *text, const ProfileFunction *function) {
  const char *path = function->path, *name = stored_path_name(path);
  const char *slash = name > path ? memrchr(path, '/', (size_t)(name - 1 - path)) : NULL;
  buffer_format(text, "%s (%s)", slash ? slash + 1 : path, function->file);
}

static void show_functions(Buffer *text, const Ranking *functions, double total) {
  buffer_format(text, "\nHottest functions\n%7s %14s  %s\n", "share", "invocations", "function");
  VECTOR_FOR_EACH (entry, functions) {
    buffer_format(text, "%6.1f%% %14" PRIu64 "  ", 100 * (double)entry->count / MAX(total, 1),
                  feedback_invocation_count(entry->function->feedback));
    show_function_name(text, entry->function);
    buffer_append_byte(text, '\n');
  }
}

static void show_calls(Buffer *text, const Ranking *calls) {
  if (calls->count)
    buffer_format(text, "\nHottest call sites\n%14s %10s  %s\n", "calls", "frequency",
                  "caller [site] -> targets");
  VECTOR_FOR_EACH (entry, calls) {
    const FeedbackVector *feedback = entry->function->feedback;
    const Site *site = &feedback->sites[entry->index];
    buffer_format(text, "%14" PRIu64 " %10.4g  %s [%u] -> ", entry->count,
                  feedback_frequency(feedback, entry->count), stored_path_name(entry->function->path),
                  entry->index);
    site_describe_cases(text, site, SITE_ROLE_CALL);
    buffer_append_byte(text, '\n');
  }
}

static void show_exits(Buffer *text, const Ranking *exits) {
  if (exits->count) buffer_append_string(text, "\nDeoptimizations\n");
  VECTOR_FOR_EACH (entry, exits) {
    buffer_format(text, "%14" PRIu64 "  ", entry->count);
    show_function_name(text, entry->function);
    buffer_format(text, ": %s\n",
                  exit_reason_descriptions[entry->function->feedback->exits.items[entry->index].reason]);
  }
}

// Without the bytecode, a call is known by a target that is not the result of a lookup.
static bool is_call(const Site *site) {
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->target && !seen->result) return true;
  return false;
}

static int show(const char *path, uint32_t top) {
  Profile profile = {};
  Buffer text = {};
  if (!profile_read(&profile, path, &text)) return command_fail_with(&text);
  Ranking functions = {}, calls = {}, exits = {};
  double total = 0;
  VECTOR_FOR_EACH (function, &profile.functions) {
    const FeedbackVector *feedback = (*function)->feedback;
    if (!feedback) continue;
    VECTOR_PUSH_IN(&profile.arena, &functions, (Ranked){feedback_heat(feedback), *function});
    total += (double)feedback_heat(feedback);
    for (uint32_t index = SLOT_FIRST_SITE; index < feedback->site_count; index++)
      if (is_call(&feedback->sites[index]))
        VECTOR_PUSH_IN(&profile.arena, &calls, (Ranked){feedback->sites[index].count, *function, index});
    for (uint32_t index = 0; index < feedback->exits.count; index++)
      VECTOR_PUSH_IN(&profile.arena, &exits, (Ranked){feedback->exits.items[index].count, *function, index});
  }
  uint32_t file_count = profile_files(&profile).count;
  buffer_format(&text, "%s: %u function%s in %u file%s%s\n", path, functions.count,
                functions.count == 1 ? "" : "s", file_count, file_count == 1 ? "" : "s",
                profile.is_from_production ? ", recorded in production" : "");
  keep_top(&functions, top);
  keep_top(&calls, top);
  keep_top(&exits, top);
  show_functions(&text, &functions, total);
  show_calls(&text, &calls);
  show_exits(&text, &exits);
  int status = command_print(&text);
  buffer_free(&text);
  profile_free(&profile);
  return status;
}

// All are read before anything is written, so the output may be one of the inputs.
static int merge(const char *const *paths, uint32_t count, const char *output) {
  Profile *inputs = memory_allocate(count * sizeof(Profile)), merged = {};
  Buffer error = {};
  bool succeeded = true;
  for (uint32_t index = 0; succeeded && index < count; index++)
    succeeded = profile_read(&inputs[index], paths[index], &error);
  if (succeeded) profile_merge(&merged, inputs, count);
  succeeded = succeeded && profile_write(&merged, output, NULL, &error);
  for (uint32_t index = 0; index < count; index++) profile_free(&inputs[index]);
  free(inputs);
  profile_free(&merged);
  return succeeded ? EXIT_SUCCESS : command_fail_with(&error);
}

static int run(int count, char **words) {
  static const Option options[] = {
      {"-o", OPTION_STRING, offsetof(Settings, output), "OUTPUT",
       "merge: write to OUTPUT, which may be an input"},
      {"--top", OPTION_INTEGER, offsetof(Settings, top), "N", "show: list N of each kind (default 20)"},
      {},
  };
  Settings settings = {.top = DEFAULT_TOP};
  StringList operands =
      command_parse(&profile_command, (OptionGroup[]){{options, &settings}, {}}, count, words);
  Buffer error = {};
  uint32_t is_merge;
  if (!operands.count) command_misused(&profile_command, "expected 'show' or 'merge'");
  if (!options_choose("action", operands.items[0], "show|merge", &is_merge, &error))
    command_misused(&profile_command, "%s", buffer_string(&error));
  if (operands.count < 2) command_misused(&profile_command, "no profile was given");
  if (is_merge && !settings.output) command_misused(&profile_command, "merge needs -o OUTPUT");
  if (!is_merge && (operands.count > 2 || settings.output))
    command_misused(&profile_command, "show takes one profile, and no -o");
  int status = is_merge ? merge(operands.items + 1, operands.count - 1, settings.output)
                        : show(operands.items[1], settings.top);
  VECTOR_FREE(&operands);
  return status;
}

const Command profile_command = {
    .name = "profile",
    .summary = "show what a profile holds, or merge several",
    .usage = "show PROFILE | merge -o OUTPUT PROFILE...",
    .example = "glowplug profile merge -o app.profile.yaml app.profile.yaml production.yaml",
    .run = run,
};
