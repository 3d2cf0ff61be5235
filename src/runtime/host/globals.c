// The host's globals, each made when a script first asks for it.
#include "runtime/host/host.h"
#include "runtime/objects/error.h"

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

static BUILTIN(get_global) {
  const Member *member = (const Member *)callee->info;
  // Libraries ask `typeof process` to learn where they are.
  if (host_of(engine)->denied & ACCESS_PROCESS && !strcmp(member->name, "process")) return VALUE_UNDEFINED;
  Value value = TRY(built_in_require(engine, member->text));
  if (member->variant) value = value_get(engine, value, key_from_ascii(engine, member->name));
  return settle_global(engine, callee, value);
}

#define LAZY_GLOBAL(name, module, is_export)                                                  \
  {{get_global}, name, MEMBER_GETTER, PROPERTY_CONFIGURABLE, 0, is_export, .text = (module)}, \
      SETTER(name, set_global)
// A global that is a whole module, and one that a module exports under the same name.
#define MODULE_GLOBAL(name, module) LAZY_GLOBAL(name, module, false)
#define EXPORT_GLOBAL(name, module) LAZY_GLOBAL(name, module, true)

static const Member globals[] = {
    METHOD("print", console_print, 1),
    INTRINSIC_MEMBER("global", INTRINSIC_GLOBAL_OBJECT, PROPERTY_DEFAULT),
    MODULE_GLOBAL("console", "binding:console"),
    MODULE_GLOBAL("process", "process"),
    EXPORT_GLOBAL("performance", "perf_hooks"),
    METHOD("queueMicrotask", loop_queue_microtask, 1),
    EXPORT_GLOBAL("setTimeout", "timers"),
    EXPORT_GLOBAL("clearTimeout", "timers"),
    EXPORT_GLOBAL("setInterval", "timers"),
    EXPORT_GLOBAL("clearInterval", "timers"),
    EXPORT_GLOBAL("setImmediate", "timers"),
    EXPORT_GLOBAL("clearImmediate", "timers"),
    EXPORT_GLOBAL("Buffer", "buffer"),
    EXPORT_GLOBAL("atob", "buffer"),
    EXPORT_GLOBAL("btoa", "buffer"),
    EXPORT_GLOBAL("TextDecoder", "internal/text_encoding"),
    EXPORT_GLOBAL("TextEncoder", "internal/text_encoding"),
    EXPORT_GLOBAL("URL", "internal/url"),
    EXPORT_GLOBAL("URLSearchParams", "internal/search_params"),
    MODULE_GLOBAL("Intl", "internal/intl"),
    MODULE_GLOBAL("crypto", "internal/web_crypto"),
    EXPORT_GLOBAL("Event", "internal/event_target"),
    EXPORT_GLOBAL("CustomEvent", "internal/event_target"),
    EXPORT_GLOBAL("EventTarget", "internal/event_target"),
    EXPORT_GLOBAL("AbortSignal", "internal/event_target"),
    EXPORT_GLOBAL("AbortController", "internal/event_target"),
    EXPORT_GLOBAL("DOMException", "internal/web"),
    EXPORT_GLOBAL("structuredClone", "internal/web"),
    {},
};

const char *host_global_obstacle(Engine *engine) {
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  for (const Member *member = globals; member->kind != MEMBER_END; member++)
    if (object_has_own(engine, global, key_from_ascii(engine, member->name)) ||
        !object_is_extensible(engine, global))
      return member->name;
  return NULL;
}

void host_define_globals(Engine *engine) {
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  object_add_members(engine, global, globals);
  if (host_of(engine)->program->options->test262)
    object_add(engine, global, key_from_ascii(engine, "$262"), test262_create(engine), PROPERTY_HIDDEN);
}
