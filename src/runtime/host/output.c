// Standard output is gathered into large writes, except on a terminal and when it comes slowly.
#include "runtime/host/host.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FLUSH_SIZE = 1 << 16, FLUSH_MILLISECONDS = 20 };

int output_write_all(Engine *engine, int descriptor, const char *data, size_t size, int64_t position) {
  while (size) {
    ssize_t written = position < 0 ? write(descriptor, data, size) : pwrite(descriptor, data, size, position);
    if (written >= 0) {
      data += written;
      size -= (size_t)written;
      if (position >= 0) position += written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
    // A reader that has stalled must not keep a signal from ending the program.
    if (size && (signals_ending() || engine->interrupt_message)) return EINTR;
  }
  return 0;
}

void output_flush(Engine *engine) {
  Buffer *pending = &host_of(engine)->output.pending;
  int error = output_write_all(engine, STDOUT_FILENO, pending->data, pending->size, -1);
  pending->size = 0;
  if (!error || error == EINTR) return;
  // A reader that has had enough is no failure.
  if (error != EPIPE) (void)fprintf(stderr, "Cannot write to standard output: %s\n", strerror(error));
  host_exit(engine, error != EPIPE);
}

void output_write(Engine *engine, int descriptor, const void *data, size_t size) {
  // The application's own output keeps its order with the scripts'.
  if (host_of(engine)->is_embedded) {
    if (!(host_of(engine)->denied & ACCESS_OUTPUT))
      (void)fwrite(data, 1, size, descriptor == STDOUT_FILENO ? stdout : stderr);
    return;
  }
  if (descriptor != STDOUT_FILENO) {
    output_flush(engine);
    output_write_all(engine, descriptor, data, size, -1);
    return;
  }
  Output *output = &host_of(engine)->output;
  if (!output->flushed_at) output->is_terminal = isatty(STDOUT_FILENO);
  if (size) buffer_append(&output->pending, data, size);
  struct timespec time;
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1000000;
  if (output->is_terminal || output->pending.size >= FLUSH_SIZE ||
      llabs(now - output->flushed_at) >= FLUSH_MILLISECONDS) {
    output->flushed_at = now;
    output_flush(engine);
  }
}
