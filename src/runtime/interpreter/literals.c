// Literals. A site keeps a model of its object or array, which no script sees, and copies that.
#include "runtime/interpreter/literals.h"

#include "runtime/builtins/regexp/regexp.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/array.h"
#include "runtime/objects/bigint.h"

// What a site holds in place of a model.
#define SITE_HAS_RUN VALUE_TRUE
#define SITE_HAS_NO_MODEL VALUE_FALSE

// A longer literal is usually a table that is made once, so it gets a model only when it runs again.
enum { EAGER_MODEL_LIMIT = 16 };

Value constant_primitive(Engine *engine, const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_HOLE: return VALUE_HOLE;
  case CONSTANT_UNDEFINED: return VALUE_UNDEFINED;
  case CONSTANT_NULL: return VALUE_NULL;
  case CONSTANT_FALSE: return VALUE_FALSE;
  case CONSTANT_TRUE: return VALUE_TRUE;
  case CONSTANT_INTEGER: return value_from_int32(constant->integer);
  case CONSTANT_NUMBER: return value_from_number(constant->number);
  case CONSTANT_STRING: return value_from_cell(string_intern_text(engine, constant->text));
  case CONSTANT_BIGINT: return bigint_parse(engine, constant->text);
  default: UNREACHABLE("the constant is no primitive");
  }
}

// Clears `*can_copy` if copy_model could not copy the result.
static Value build(Engine *engine, const Constant *constant, bool *can_copy);

static Value build_array(Engine *engine, const Constant *constant, bool *can_copy) {
  Array *array = TRY_OK(array_create(engine, constant->list.count));
  for (uint32_t index = 0; index < constant->list.count; index++)
    TRY_OK(array_push(engine, array, TRY(build(engine, &constant->list.items[index], can_copy))));
  return value_from_cell(array);
}

static Value build_object(Engine *engine, const Constant *constant, bool *can_copy) {
  const Constant *items = constant->list.items;
  Shape *root = shape_root(engine, intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE), CELL_OBJECT,
                           literal_inline_capacity(constant->list.count / 2));
  Object *object = object_create_with_shape(engine, root);
  for (uint32_t index = 0; index < constant->list.count; index += 2) {
    Value value = TRY(build(engine, &items[index + 1], can_copy));
    object_add(engine, object, key_from_text(engine, items[index].text),
               value == VALUE_HOLE ? VALUE_UNDEFINED : value, PROPERTY_DEFAULT);
  }
  if (object->overflow) *can_copy = false;
  return value_from_cell(object);
}

static Value build(Engine *engine, const Constant *constant, bool *can_copy) {
  if (constant->kind <= CONSTANT_BIGINT) return constant_primitive(engine, constant);
  TRY_OK(engine_check_stack(engine));
  return constant->kind == CONSTANT_ARRAY ? build_array(engine, constant, can_copy)
                                          : build_object(engine, constant, can_copy);
}

static Value copy_model(Engine *engine, Object *model);

// Gives a copy its own copies of the literals nested in it.
static Value copy_nested(Engine *engine, Object *copy, Value *values, size_t count) {
  TRY_OK(engine_check_stack(engine));
  for (size_t index = 0; index < count; index++)
    if (value_is_object(values[index]))
      heap_store(engine, copy, &values[index], TRY(copy_model(engine, value_as_cell(values[index]))));
  return value_from_cell(copy);
}

ALWAYS_INLINE Value copy_object(Engine *engine, Object *model) {
  const Shape *shape = engine->shapes[model->cell.shape];
  size_t count = shape->property_count;
  Object *copy =
      heap_allocate(engine, CELL_OBJECT, sizeof(Object) + (shape->inline_capacity * sizeof(Value)));
  copy->cell.shape = model->cell.shape;
  bool has_nested = false;
#pragma clang loop unroll(disable)
  for (size_t index = 0; index < count; index++) {
    Value value = object_inline_slots(model)[index];
    object_inline_slots(copy)[index] = value;
    if (UNLIKELY(value_is_object(value))) has_nested = true;
  }
  return has_nested ? copy_nested(engine, copy, object_inline_slots(copy), count) : value_from_cell(copy);
}

static Value copy_array(Engine *engine, const Array *model) {
  Array *copy = TRY_OK(array_from_values(engine, model->elements, model->length));
  for (uint32_t index = 0; index < copy->length; index++)
    if (value_is_object(copy->elements[index]))
      return copy_nested(engine, &copy->object, copy->elements, copy->length);
  return value_from_cell(copy);
}

static Value copy_model(Engine *engine, Object *model) {
  return model->cell.kind == CELL_ARRAY ? copy_array(engine, (Array *)model) : copy_object(engine, model);
}

static NEVER_INLINE Value create_without_model(Engine *engine, Template *template, uint32_t index,
                                               uint32_t site) {
  const Constant *constant = &template->body->constants[index];
  Value *state = &template->literals[site];
  bool can_copy = true;
  Value built = TRY(build(engine, constant, &can_copy));
  if (!can_copy || (!*state && constant->list.count > EAGER_MODEL_LIMIT)) {
    *state = can_copy ? SITE_HAS_RUN : SITE_HAS_NO_MODEL;
    return built;
  }
  heap_store(engine, template, state, built);
  return copy_model(engine, value_as_cell(built));
}

ALWAYS_INLINE void *model_at(const Template *template, uint32_t site) {
  return template->literals[site] > SITE_HAS_RUN ? value_as_cell(template->literals[site]) : NULL;
}

Value operation_object_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site) {
  Object *model = model_at(template, site);
  return LIKELY(model) ? copy_object(engine, model) : create_without_model(engine, template, constant, site);
}

Shape *operation_object_literal_shape(Engine *engine, Template *template, uint32_t constant, uint32_t site) {
  Value object =
      value_from_cell(model_at(template, site)) ?: create_without_model(engine, template, constant, site);
  return object == VALUE_EXCEPTION ? NULL : object_shape(engine, value_as_cell(object));
}

Value operation_array_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site) {
  const Array *model = model_at(template, site);
  return LIKELY(model) ? copy_array(engine, model) : create_without_model(engine, template, constant, site);
}

void operation_store_in_array_literal(Engine *engine, Value array, uint32_t index, Value value) {
  Array *literal = value_as_cell(array);
  heap_store(engine, literal, &literal->elements[index], value);
}

Value operation_append_to_array_literal(Engine *engine, Value array, Value value) {
  TRY_OK(array_push(engine, value_as_cell(array), value));
  return VALUE_UNDEFINED;
}

Value operation_regexp_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site,
                               uint32_t flags) {
  if (UNLIKELY(!template->literals[site])) {
    RegexpPattern *pattern =
        regexp_pattern(engine, value_as_cell(template->constants[constant]), (uint8_t)flags);
    heap_store(engine, template, &template->literals[site], value_from_cell(pattern));
  }
  return value_from_cell(regexp_create(engine, value_as_cell(template->literals[site])));
}

// Every other string, from number `first` on.
static Array *template_strings(Engine *engine, const Constant *strings, uint32_t first) {
  Array *array = array_create(engine, strings->list.count / 2);
  for (uint32_t index = first; array && index < strings->list.count; index += 2)
    array_push(engine, array, constant_primitive(engine, &strings->list.items[index]));
  return array;
}

Value operation_template_object(Engine *engine, Template *template, uint32_t constant, uint32_t site) {
  if (template->literals[site]) return template->literals[site];
  Array *cooked = TRY_OK(template_strings(engine, &template->body->constants[constant], 0));
  Array *raw = TRY_OK(template_strings(engine, &template->body->constants[constant], 1));
  object_add(engine, &cooked->object, NAME_KEY(engine, raw), value_from_cell(raw), 0);
  TRY_OK(object_set_integrity(engine, &raw->object, true) &&
         object_set_integrity(engine, &cooked->object, true));
  heap_store(engine, template, &template->literals[site], value_from_cell(cooked));
  return value_from_cell(cooked);
}
