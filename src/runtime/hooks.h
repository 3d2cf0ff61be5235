// How the rest of the runtime tells `native/` what is happening, without depending on it.
// `engine->hooks` is NULL when the engine only interprets.
#pragma once

#include "runtime/objects/shape.h"

typedef struct Template Template;
typedef struct Frame Frame;
typedef struct InterpreterFrame InterpreterFrame;

// One JavaScript call in a stack trace.
typedef struct Activation {
  Template *template;
  uint32_t offset; // Of the instruction that it is running.
} Activation;

typedef struct Hooks {
  // A template has been made. This may set its code, its budget and `recording`.
  void (*template_created)(Engine *engine, Template *template);
  // Each interpreted call takes CALL_COST from the budget, and each JumpLoop 1. When it has gone below
  // zero at a call, this runs, and the call then goes to whatever `info.code` has become.
  void (*call_budget_spent)(Engine *engine, Template *template);
  // The same at a JumpLoop, with `frame->pc` at the loop's header. This may run the rest of the call and
  // give its result, or VALUE_EXCEPTION with no handler left to try in this frame. Otherwise it gives
  // VALUE_HOLE, and the interpreter goes on from `frame->pc` with `*accumulator`, or throws there if that is
  // VALUE_EXCEPTION. The registers and `recording` may have changed.
  Value (*loop_budget_spent)(Engine *engine, InterpreterFrame *frame, Value *accumulator);
  // Runs before every instruction of a template that is `recording`, with `frame->pc` at it (at its prefix).
  void (*observe)(Engine *engine, InterpreterFrame *frame, Value accumulator);
  // The calls that a native frame stands for, innermost first. Returns false past the last.
  bool (*native_activation)(const Frame *frame, uint32_t depth, Activation *activation);

  // A name for an object that has just become watched, or for a new symbol, that is the same in
  // another run of the program; or 0. `maker` is the closure whose `prototype` it is, if that is known:
  // an object becomes watched as soon as it is made a closure's `prototype`. For an intrinsic or a
  // well-known symbol, `known` is its Intrinsic or KnownKey, and otherwise -1.
  uint32_t (*name_origin)(Engine *engine, Cell *cell, Template *maker, int32_t known);
  // A watched object now has its own shape, and the name in that shape's `origin`.
  void (*origin_ready)(Engine *engine, Object *object);
  // The reserved id for a shape about to be made, or 0. It has all of its fields but `id`. Not asked for
  // dictionaries, except a watched object's own shape. A shape with a reserved id is pinned.
  ShapeId (*reserved_shape_id)(Engine *engine, const Shape *shape);
  // For a shape that has no reserved id: its entry of `engine->shape_families`, before the XOR.
  ShapeId (*shape_family)(Engine *engine, const Shape *shape);
  // Compiled code gave an object a reserved id whose shape has not been made yet. This makes it, by
  // shape_root and shape_add. The collector never asks: it skips such an id.
  Shape *(*make_reserved_shape)(Engine *engine, ShapeId id);
  // The inline capacity that the profile chose for this prototype's instances, or -1.
  int32_t (*instance_capacity)(Engine *engine, Object *prototype);
  // After any change (addition, store, redefinition, deletion) to a watched object's property whose key
  // has KEY_HAS_FACTS; or, with zero bits for the key, to a watched object's prototype.
  void (*watched_changed)(Engine *engine, Object *object, Key key);
  // One of V8's `%` functions that control optimization, by its RuntimeFunction.
  Value (*control)(Engine *engine, uint32_t runtime_function, Arguments arguments);
} Hooks;

enum { CALL_COST = 8 };
