// Makes a unit's table. The templates keep most of what it holds alive, and the rest is pinned.
#include "runtime/native/labels.h"
#include "runtime/native/state.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

static Template *linked_template(Native *native, uint32_t script, uint32_t function, bool prepared) {
  LoadedScript *loaded = script_by_number(native, script);
  Template *template = loaded ? script_template(native->engine, loaded, function) : NULL;
  if (!template || (prepared && !template_prepare(native->engine, template))) return NULL;
  return template;
}

static Value link_value(Native *native, const UnitDescription *description, const UnitLink *link) {
  if (link->kind == LINK_FACT) return 0;
  if (link->kind == LINK_NAME || link->kind == LINK_BUILTIN) {
    Text text = text_in_words(unit_words(description) + link->index);
    if (link->kind == LINK_BUILTIN) return (uintptr_t)builtin_by_label(text);
    String *name = string_intern_text(native->engine, text);
    heap_pin(native->engine, name);
    return value_from_cell(name);
  }
  Template *template = TRY_OK(linked_template(native, link->script, link->function,
                                              link->kind != LINK_TEMPLATE && link->kind != LINK_INFO));
  if (link->kind == LINK_INFO) return (uintptr_t)&template->info;
  if (link->kind == LINK_CACHES) return (uintptr_t)template->caches;
  return link->kind == LINK_CONSTANT ? template->constants[link->index] : value_from_cell(template);
}

LinkedUnit *unit_link(Native *native, const UnitDescription *description, Code *code) {
  Engine *engine = native->engine;
  if (!engine->array_shape) array_create(engine, 0);
  if (!engine->closure_shape)
    engine->closure_shape =
        shape_root(engine, intrinsic(engine, INTRINSIC_FUNCTION_PROTOTYPE), CELL_CLOSURE, 0)->id;
  LinkedUnit *unit = ARENA_NEW(&native->arena, LinkedUnit);
  UnitTable *table =
      arena_allocate(&native->arena, sizeof(UnitTable) + description->link_count * sizeof(Value));
  *unit = (LinkedUnit){description, table, code,
                       linked_template(native, description->script, description->function, false)};
  table->unit = unit;
  for (uint32_t index = 0; index < description->link_count; index++) {
    table->links[index] = link_value(native, description, &unit_links(description)[index]);
    if (table->links[index] != VALUE_EXCEPTION) continue;
    // If it was an interrupt that stopped the loading, the interpreter must still hear of it.
    if (engine->terminating) engine_interrupt(engine, "Script execution was interrupted");
    engine->terminating = false;
    exception_catch(engine);
    return NULL;
  }
  VECTOR_PUSH(&native->units, unit);
  facts_watch(native, unit);
  return unit;
}

Activation unit_activation(const LinkedUnit *unit, uint32_t site) {
  const UnitSite *place = &unit_sites(unit->description)[site];
  return (Activation){value_as_cell(unit->table->links[place->template_link]), place->offset};
}
