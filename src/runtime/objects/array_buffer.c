// Buffers, and how their views follow them.
//
// A buffer lists its views without keeping them alive. The engine lists all such views by age, and after
// each collection takes the dead ones out of their buffers' lists.
#include "runtime/objects/error.h"
#include "runtime/objects/typed_array.h"
#include "support/vector.h"

typedef struct Views {
  Record record;
  VECTOR(TypedArray *) all;
  uint32_t old_count; // Only a full collection finds any of these dead.
} Views;

static void finalize_views(Engine *engine, Cell *cell) {
  VECTOR_FREE(&((Views *)cell)->all);
}

static const RecordType views_type = {"views", .finalize = finalize_views};

static void forget_dead_views(Engine *engine, bool full, void *data) {
  Views *views = data;
  uint32_t kept = full ? 0 : views->old_count;
  for (uint32_t i = kept; i < views->all.count; i++) {
    TypedArray *view = views->all.items[i];
    if (heap_is_marked(view)) {
      views->all.items[kept++] = view;
      continue;
    }
    *view->link = view->next_view;
    if (view->next_view) view->next_view->link = view->link;
  }
  views->all.count = views->old_count = kept;
}

static void view_attach(Engine *engine, TypedArray *view, ArrayBuffer *buffer) {
  bool is_first = !engine->parts[PART_ARRAYS];
  Views *views = engine_part(engine, PART_ARRAYS, &views_type, sizeof(Views));
  if (is_first) heap_add_client(engine, (HeapClient){.forget_dead = forget_dead_views, .data = views});
  VECTOR_PUSH(&views->all, view);
  view->buffer = buffer;
  view->next_view = buffer->first_view;
  view->link = &buffer->first_view;
  if (view->next_view) view->next_view->link = &view->next_view;
  buffer->first_view = view;
  heap_barrier(engine, view);
}

static void view_update(TypedArray *view) {
  const ArrayBuffer *buffer = view->buffer;
  bool tracks = view->declared_length == VIEW_TRACKS_LENGTH;
  bool starts_inside = !(buffer->object.cell.flags & BUFFER_DETACHED) && view->byte_offset <= buffer->length;
  uint64_t room = (buffer->length - view->byte_offset) >> element_shift(view->object.cell.kind);
  bool fits = starts_inside && (tracks || view->declared_length <= room);
  view->object.cell.flags = fits ? 0 : VIEW_OUT_OF_BOUNDS;
  view->data = fits ? buffer->data + view->byte_offset : NULL;
  view->length = !fits ? 0 : tracks ? room : view->declared_length;
}

static void update_views(ArrayBuffer *buffer) {
  for (TypedArray *view = buffer->first_view; view; view = view->next_view) view_update(view);
}

// Never empty, so that the address is inside the cell.
static uint8_t *allocate_bytes(Engine *engine, uint64_t size) {
  if (size > ARRAY_BUFFER_MAX_LENGTH) {
    throw_range_error(engine, "Array buffer allocation failed");
    return NULL;
  }
  Cell *cell = heap_try_allocate(engine, CELL_BYTES, sizeof(Cell) + MAX(size, 1));
  return cell ? (uint8_t *)(cell + 1) : NULL;
}

static ArrayBuffer *buffer_over(Engine *engine, void *data, uint64_t length, Object *prototype) {
  ArrayBuffer *buffer = object_allocate(engine, CELL_ARRAY_BUFFER, sizeof(ArrayBuffer),
                                        prototype ?: intrinsic(engine, INTRINSIC_ARRAY_BUFFER_PROTOTYPE));
  buffer->data = data;
  buffer->length = buffer->capacity = buffer->max_length = length;
  return buffer;
}

ArrayBuffer *array_buffer_create(Engine *engine, uint64_t length, Object *prototype) {
  uint8_t *data = allocate_bytes(engine, length);
  return data ? buffer_over(engine, data, length, prototype) : NULL;
}

ArrayBuffer *array_buffer_wrap(Engine *engine, void *data, size_t length, ReleaseBytes *release,
                               void *context) {
  ArrayBuffer *buffer = buffer_over(engine, data, length, NULL);
  buffer->object.cell.flags = BUFFER_HOST_OWNED;
  buffer->release = release;
  buffer->release_context = context;
  heap_finalize_later(engine, buffer);
  return buffer;
}

static void release_bytes(Engine *engine, Cell *cell) {
  ArrayBuffer *buffer = (ArrayBuffer *)cell;
  if (buffer->release) buffer->release(buffer->data, buffer->release_context);
  buffer->release = NULL;
}

void array_buffer_detach(ArrayBuffer *buffer) {
  release_bytes(NULL, &buffer->object.cell);
  buffer->object.cell.flags |= BUFFER_DETACHED;
  buffer->data = NULL;
  buffer->length = buffer->capacity = buffer->max_length = 0;
  update_views(buffer);
}

bool array_buffer_resize(Engine *engine, ArrayBuffer *buffer, uint64_t length) {
  if (length > buffer->capacity || length < buffer->capacity / 4) {
    uint64_t capacity =
        length < buffer->capacity ? length : MAX(length, MIN(2 * buffer->length, buffer->max_length));
    uint8_t *data = allocate_bytes(engine, capacity);
    if (!data) return false;
    buffer->data = memcpy(data, buffer->data, MIN(length, buffer->length));
    buffer->capacity = capacity;
    heap_barrier(engine, buffer);
  } else if (length < buffer->length) {
    memset(buffer->data + length, 0, buffer->length - length);
  }
  buffer->length = length;
  update_views(buffer);
  return true;
}

ArrayBuffer *array_buffer_transfer(Engine *engine, ArrayBuffer *buffer, uint64_t length) {
  bool takes_bytes = length == buffer->length && !(buffer->object.cell.flags & BUFFER_HOST_OWNED);
  ArrayBuffer *result = takes_bytes ? buffer_over(engine, buffer->data, length, NULL)
                                    : array_buffer_create(engine, length, NULL);
  if (!result) return NULL;
  if (!takes_bytes && buffer->length) memcpy(result->data, buffer->data, MIN(length, buffer->length));
  array_buffer_detach(buffer);
  return result;
}

TypedArray *typed_array_create(Engine *engine, CellKind kind, uint64_t length, Object *prototype) {
  uint8_t *data = allocate_bytes(engine, MIN(length, ARRAY_BUFFER_MAX_LENGTH + 1) << element_shift(kind));
  if (!data) return NULL;
  TypedArray *array = object_allocate(engine, kind, sizeof(TypedArray),
                                      prototype ?: intrinsic(engine, typed_array_prototype_intrinsic(kind)));
  array->data = data;
  array->length = array->declared_length = length;
  return array;
}

TypedArray *view_create(Engine *engine, CellKind kind, Object *prototype, ArrayBuffer *buffer,
                        uint64_t byte_offset, uint64_t declared_length) {
  Intrinsic usual =
      kind == CELL_DATA_VIEW ? INTRINSIC_DATA_VIEW_PROTOTYPE : typed_array_prototype_intrinsic(kind);
  TypedArray *view = object_allocate(engine, kind, sizeof(TypedArray), prototype ?: intrinsic(engine, usual));
  view->byte_offset = byte_offset;
  view->declared_length = declared_length;
  view_attach(engine, view, buffer);
  view_update(view);
  return view;
}

ArrayBuffer *typed_array_buffer(Engine *engine, TypedArray *array) {
  if (!array->buffer)
    view_attach(engine, array, buffer_over(engine, array->data, view_byte_length(array), NULL));
  return array->buffer;
}

static void trace_buffer(Tracer *tracer, Cell *cell) {
  if (!(cell->flags & BUFFER_HOST_OWNED)) trace_storage(tracer, ((ArrayBuffer *)cell)->data);
}

void view_trace(Tracer *tracer, Cell *cell) {
  const TypedArray *view = (TypedArray *)cell;
  if (view->buffer)
    trace_cell(tracer, view->buffer);
  else
    trace_storage(tracer, view->data);
}

const CellClass array_buffer_class = {.trace = trace_buffer, .finalize = release_bytes};
const CellClass data_view_class = {.trace = view_trace};
