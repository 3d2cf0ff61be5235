#include "runtime/interpreter/jobs.h"

#include "runtime/builtins/collections/weak.h"
#include "runtime/objects/function.h"

typedef struct Job {
  JobCode *code;
  Value values[3];
} Job;

// A ring whose capacity is a power of two.
typedef struct JobQueue {
  Record record;
  Job *jobs;
  size_t capacity;
  size_t first;
  size_t count;
  size_t old_count; // How many, from the first, were there at the last collection.
} JobQueue;

static Job *job_at(const JobQueue *queue, size_t index) {
  return &queue->jobs[(queue->first + index) & (queue->capacity - 1)];
}

static void trace_queue(Tracer *tracer, Cell *cell) {
  JobQueue *queue = (JobQueue *)cell;
  trace_storage(tracer, queue->jobs);
  for (size_t index = tracer_is_full(tracer) ? 0 : queue->old_count; index < queue->count; index++)
    trace_values(tracer, job_at(queue, index)->values, COUNT_OF(queue->jobs->values));
  queue->old_count = queue->count;
}

static const RecordType queue_type = {"jobs", trace_queue};

static NEVER_INLINE void grow(Engine *engine, JobQueue *queue) {
  size_t capacity = MAX(queue->capacity * 2, (size_t)16);
  Cell *storage = heap_allocate_bounded(engine, CELL_BYTES, sizeof(Cell) + (capacity * sizeof(Job)));
  Job *jobs = (Job *)(storage + 1);
  for (size_t index = 0; index < queue->count; index++) jobs[index] = *job_at(queue, index);
  queue->jobs = jobs;
  queue->capacity = capacity;
  queue->first = 0;
}

void job_enqueue(Engine *engine, JobCode *code, Value first, Value second, Value third) {
  JobQueue *queue = engine_part(engine, PART_JOBS, &queue_type, sizeof(JobQueue));
  if (UNLIKELY(queue->count == queue->capacity)) grow(engine, queue);
  *job_at(queue, queue->count++) = (Job){code, {first, second, third}};
}

static Value call_callback(Engine *engine, Value callback, Value second, Value third) {
  return value_call(engine, callback, VALUE_UNDEFINED, NO_ARGUMENTS);
}

void job_enqueue_call(Engine *engine, Value callback) {
  job_enqueue(engine, call_callback, callback, 0, 0);
}

bool jobs_are_pending(Engine *engine) {
  const JobQueue *queue = (JobQueue *)engine->parts[PART_JOBS];
  return queue && queue->count;
}

static bool run_queue(Engine *engine) {
  JobQueue *queue = (JobQueue *)engine->parts[PART_JOBS];
  while (queue && queue->count) {
    if (!engine_check_stack(engine)) return false;
    Job job = *job_at(queue, 0);
    queue->first++;
    queue->count--;
    queue->old_count -= queue->old_count > 0;
    if (job.code(engine, job.values[0], job.values[1], job.values[2]) == VALUE_EXCEPTION) return false;
  }
  return true;
}

bool jobs_run(Engine *engine) {
  do {
    if (!run_queue(engine) || !weak_end_turn(engine)) return false;
  } while (jobs_are_pending(engine));
  return true;
}
