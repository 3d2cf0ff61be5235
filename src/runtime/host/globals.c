// The host's globals and built-in modules, each made when a script first asks for it.
#include "runtime/host/host.h"
#include "runtime/objects/error.h"

static const struct {
  const char *name;
  Value (*create)(Engine *engine);
} modules[] = {
#define HOST_MODULE(CONSTANT, name) {#name, name##_module_create},
    HOST_MODULES(HOST_MODULE)
#undef HOST_MODULE
};

Value host_module(Engine *engine, HostModule which) {
  Value *module = &host_of(engine)->modules[which];
  if (!*module) *module = TRY(modules[which].create(engine));
  return *module;
}

HostModule host_module_find(const char *specifier) {
  if (!strncmp(specifier, "node:", 5)) specifier += 5;
  HostModule which = 0;
  while (which < HOST_MODULE_COUNT && strcmp(modules[which].name, specifier) != 0) which++;
  return which;
}

Value host_string(Engine *engine, const char *utf8) {
  return value_from_result(string_from_utf8(engine, utf8, strlen(utf8)));
}

Object *host_object(Engine *engine, const Member *members) {
  Object *object = object_create_plain(engine);
  for (const Member *member = members; member->kind != MEMBER_END; member++) {
    assert(member->kind == MEMBER_METHOD);
    host_add(engine, object, member->name, value_from_cell(builtin_create(engine, member, NO_ARGUMENTS)));
  }
  return object;
}

void host_add(Engine *engine, Object *object, const char *name, Value value) {
  object_add(engine, object, key_from_ascii(engine, name), value, PROPERTY_DEFAULT);
}

const char *host_c_string(Engine *engine, String *string) {
  Buffer bytes = {};
  string_append_utf8(engine, &bytes, string);
  Cell *copy = NULL;
  if (strlen(buffer_string(&bytes)) == bytes.size) {
    copy = heap_allocate_bounded(engine, CELL_BYTES, sizeof(Cell) + bytes.size + 1);
    memcpy(copy + 1, bytes.data, bytes.size);
  } else {
    throw_type_error(engine, "The argument must be a string without null bytes");
    exception_add_code(engine, "ERR_INVALID_ARG_VALUE");
  }
  buffer_free(&bytes);
  return copy ? (const char *)(copy + 1) : NULL;
}

// A lazy global is an accessor until it is first read or written, and then a plain value.
static Value settle_global(Engine *engine, Function *accessor, Value value) {
  Descriptor descriptor = {
      .value = TRY(value), .attributes = PROPERTY_WRITABLE, .present = HAS_VALUE | HAS_WRITABLE};
  TRY_OUTCOME(object_define(engine, intrinsic(engine, INTRINSIC_GLOBAL_OBJECT),
                            key_from_ascii(engine, ((const Member *)accessor->info)->name), &descriptor));
  return value;
}

static BUILTIN(set_global) {
  TRY(settle_global(engine, callee, argument(arguments, 0)));
  return VALUE_UNDEFINED;
}

static BUILTIN(get_module) {
  return settle_global(engine, callee, host_module(engine, builtin_variant(callee)));
}

static BUILTIN(get_module_export) {
  Value module = TRY(host_module(engine, builtin_variant(callee)));
  return settle_global(
      engine, callee,
      value_get(engine, module, key_from_ascii(engine, ((const Member *)callee->info)->name)));
}

// A global that is a whole module, and one that a module exports under the same name.
#define MODULE_GLOBAL(name, module) \
  GETTER_VARIANT(name, get_module, HOST_MODULE_##module), SETTER(name, set_global)
#define EXPORT_GLOBAL(name, module) \
  GETTER_VARIANT(name, get_module_export, HOST_MODULE_##module), SETTER(name, set_global)

static const Member globals[] = {
    METHOD("print", console_print, 1),
    INTRINSIC_MEMBER("global", INTRINSIC_GLOBAL_OBJECT, PROPERTY_DEFAULT),
    MODULE_GLOBAL("console", CONSOLE),
    MODULE_GLOBAL("process", PROCESS),
    EXPORT_GLOBAL("performance", PERF_HOOKS),
    {},
};

void host_define_globals(Engine *engine) {
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  object_add_members(engine, global, globals);
  if (host_of(engine)->program->options->test262)
    object_add(engine, global, key_from_ascii(engine, "$262"), test262_create(engine), PROPERTY_HIDDEN);
}
