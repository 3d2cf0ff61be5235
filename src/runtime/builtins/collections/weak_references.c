// WeakRef and FinalizationRegistry.
#include "runtime/builtins/collections/weak.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/error.h"

typedef struct WeakRef {
  Instance instance;
  Cell *target;
} WeakRef;

// A registration is in two rings, each with an empty registration as its head.
typedef enum Ring : uint8_t { RING_REGISTRY, RING_TOKEN, RING_COUNT } Ring;

typedef struct Registration {
  Record record;
  struct Registration *previous[RING_COUNT];
  struct Registration *next[RING_COUNT];
  Cell *target;
  Value held;
  Function *callback; // NULL once it has been unregistered or run.
} Registration;

typedef struct Registry {
  Instance instance;
  Function *callback;
  Registration *registrations;
  WeakCollection *by_token;
} Registry;

typedef struct WeakState {
  Record record;
  Map kept;                     // The targets that this turn has seen.
  VECTOR(Registration *) ready; // Their targets have died.
} WeakState;

static void trace_state(Tracer *tracer, Cell *cell) {
  WeakState *state = (WeakState *)cell;
  for (uint32_t slot = 0; slot < state->kept.capacity; slot++)
    trace_value(tracer, state->kept.entries[slot].value);
  VECTOR_FOR_EACH (registration, &state->ready) trace_cell(tracer, *registration);
}

static void finalize_state(Engine *engine, Cell *cell) {
  map_free(&((WeakState *)cell)->kept);
  VECTOR_FREE(&((WeakState *)cell)->ready);
}

static WeakState *weak_state(Engine *engine) {
  static const RecordType type = {"weak references", trace_state, finalize_state};
  return engine_part(engine, PART_WEAK, &type, sizeof(WeakState));
}

static void *construct(Engine *engine, Value new_target, const RecordType *type, size_t size,
                       Intrinsic fallback) {
  Object *prototype = prototype_from_constructor(engine, new_target, fallback);
  return prototype ? instance_create(engine, type, size, prototype) : NULL;
}

static void *require_receiver(Engine *engine, Function *callee, Value receiver, const RecordType *type) {
  void *instance = instance_of_type(receiver, type);
  if (!instance)
    throw_type_error(engine, "Method %s.prototype.%s called on incompatible receiver %V", type->name,
                     ((const Member *)callee->info)->name, receiver);
  return instance;
}

static void forget_dead_target(Tracer *tracer, Cell *cell) {
  WeakRef *reference = (WeakRef *)cell;
  if (reference->target && !heap_is_marked(reference->target)) reference->target = NULL;
}

static void trace_weak_ref(Tracer *tracer, Cell *cell) {
  trace_weakly(tracer, cell, forget_dead_target);
}

static const RecordType weak_ref_type = {"WeakRef", trace_weak_ref};

static Value keep_for_turn(Engine *engine, Value target) {
  map_put(&weak_state(engine)->kept, target, target);
  return target;
}

static BUILTIN(weak_ref_construct) {
  Value target = argument(arguments, 0);
  if (new_target == VALUE_UNDEFINED) return throw_type_error(engine, "Constructor WeakRef requires 'new'");
  if (!value_can_be_held_weakly(target))
    return throw_type_error(engine, "Invalid WeakRef: invalid target %V", target);
  WeakRef *reference =
      TRY_OK(construct(engine, new_target, &weak_ref_type, sizeof(WeakRef), INTRINSIC_WEAK_REF_PROTOTYPE));
  reference->target = value_as_cell(target);
  keep_for_turn(engine, target);
  return value_from_cell(reference);
}

static BUILTIN(weak_ref_deref) {
  WeakRef *reference = TRY_OK(require_receiver(engine, callee, receiver, &weak_ref_type));
  return reference->target ? keep_for_turn(engine, value_from_cell(reference->target)) : VALUE_UNDEFINED;
}

static void notice_dead_target(Tracer *tracer, Cell *cell) {
  Registration *registration = (Registration *)cell;
  if (!registration->target || heap_is_marked(registration->target)) return;
  registration->target = NULL;
  VECTOR_PUSH(&weak_state(tracer_engine(tracer))->ready, registration);
}

static void trace_registration(Tracer *tracer, Cell *cell) {
  Registration *registration = (Registration *)cell;
  for (Ring ring = 0; ring < RING_COUNT; ring++) {
    trace_cell(tracer, registration->previous[ring]);
    trace_cell(tracer, registration->next[ring]);
  }
  trace_value(tracer, registration->held);
  trace_cell(tracer, registration->callback);
  trace_weakly(tracer, cell, notice_dead_target);
}

static void link_pair(Engine *engine, Ring ring, Registration *first, Registration *second) {
  first->next[ring] = second;
  second->previous[ring] = first;
  heap_barrier(engine, first);
  heap_barrier(engine, second);
}

static Registration *create_registration(Engine *engine) {
  static const RecordType type = {"registration", trace_registration};
  Registration *registration = record_create(engine, &type, sizeof(Registration));
  for (Ring ring = 0; ring < RING_COUNT; ring++) link_pair(engine, ring, registration, registration);
  return registration;
}

static void join_ring(Engine *engine, Ring ring, Registration *head, Registration *registration) {
  link_pair(engine, ring, head->previous[ring], registration);
  link_pair(engine, ring, registration, head);
}

static void retire(Engine *engine, Registration *registration) {
  for (Ring ring = 0; ring < RING_COUNT; ring++)
    link_pair(engine, ring, registration->previous[ring], registration->next[ring]);
  *registration = (Registration){registration->record};
}

static void trace_registry(Tracer *tracer, Cell *cell) {
  Registry *registry = (Registry *)cell;
  trace_cell(tracer, registry->callback);
  trace_cell(tracer, registry->registrations);
  trace_cell(tracer, registry->by_token);
}

static const RecordType registry_type = {"FinalizationRegistry", trace_registry};

static BUILTIN(registry_construct) {
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Constructor FinalizationRegistry requires 'new'");
  if (!value_is_callable(argument(arguments, 0)))
    return throw_type_error(engine, "FinalizationRegistry: cleanup must be callable");
  weak_state(engine); // A collection needs it, and could not make it.
  Registration *registrations = create_registration(engine);
  WeakCollection *by_token = object_allocate(engine, CELL_WEAK_MAP, sizeof(WeakCollection), NULL);
  Registry *registry = TRY_OK(construct(engine, new_target, &registry_type, sizeof(Registry),
                                        INTRINSIC_FINALIZATION_REGISTRY_PROTOTYPE));
  *registry = (Registry){registry->instance, value_as_cell(arguments.values[0]), registrations, by_token};
  return value_from_cell(registry);
}

static Value require_token(Engine *engine, Value token) {
  return value_can_be_held_weakly(token) ? token
                                         : throw_type_error(engine, "Invalid unregisterToken ('%V')", token);
}

static BUILTIN(registry_register) {
  Registry *registry = TRY_OK(require_receiver(engine, callee, receiver, &registry_type));
  Value target = argument(arguments, 0);
  Value token = argument(arguments, 2);
  if (!value_can_be_held_weakly(target))
    return throw_type_error(engine, "FinalizationRegistry.prototype.register: invalid target");
  if (target == argument(arguments, 1))
    return throw_type_error(engine,
                            "FinalizationRegistry.prototype.register: target and holdings must not be same");
  if (token != VALUE_UNDEFINED && !map_get(&registry->by_token->entries, TRY(require_token(engine, token))))
    weak_collection_put(engine, registry->by_token, token, value_from_cell(create_registration(engine)));
  Registration *registration = create_registration(engine);
  registration->target = value_as_cell(target);
  registration->held = argument(arguments, 1);
  registration->callback = registry->callback;
  join_ring(engine, RING_REGISTRY, registry->registrations, registration);
  if (token != VALUE_UNDEFINED)
    join_ring(engine, RING_TOKEN, value_as_cell(map_get(&registry->by_token->entries, token)), registration);
  return VALUE_UNDEFINED;
}

static BUILTIN(registry_unregister) {
  Registry *registry = TRY_OK(require_receiver(engine, callee, receiver, &registry_type));
  Value token = TRY(require_token(engine, argument(arguments, 0)));
  Registration *head = value_as_cell(map_get(&registry->by_token->entries, token));
  if (!head || head->next[RING_TOKEN] == head) return VALUE_FALSE;
  while (head->next[RING_TOKEN] != head) retire(engine, head->next[RING_TOKEN]);
  return VALUE_TRUE;
}

bool weak_end_turn(Engine *engine) {
  WeakState *state = (WeakState *)engine->parts[PART_WEAK];
  if (!state) return true;
  map_free(&state->kept);
  while (state->ready.count) {
    Registration *registration = VECTOR_POP(&state->ready);
    Function *callback = registration->callback;
    Value held = registration->held;
    if (!callback) continue;
    retire(engine, registration);
    if (function_call(engine, callback, VALUE_UNDEFINED, ARGUMENTS(held)) == VALUE_EXCEPTION) return false;
  }
  return true;
}

const IntrinsicSpec weak_ref_constructor_spec = {
    METHOD("WeakRef", weak_ref_construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_WEAK_REF_PROTOTYPE)),
};

const IntrinsicSpec weak_ref_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_WEAK_REF_CONSTRUCTOR), METHOD("deref", weak_ref_deref, 0),
                       TO_STRING_TAG("WeakRef")),
};

const IntrinsicSpec finalization_registry_constructor_spec = {
    METHOD("FinalizationRegistry", registry_construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_FINALIZATION_REGISTRY_PROTOTYPE)),
};

const IntrinsicSpec finalization_registry_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_FINALIZATION_REGISTRY_CONSTRUCTOR),
                       METHOD("register", registry_register, 2), METHOD("unregister", registry_unregister, 1),
                       TO_STRING_TAG("FinalizationRegistry")),
};
