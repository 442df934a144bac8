/* Runs the codec's kernels, and keeps the device memory that they need. */
#ifndef HAUL_CODEC_GPU_RUNNER_H
#define HAUL_CODEC_GPU_RUNNER_H

#include "codec/gpu/job.h"
#include "codec/records.h"
#include "gpu/device.h"

/* It grows when it must, and loses what it held. */
struct device_buffer {
    void *memory;
    size_t size;
};

enum direction {
    IDLE,
    ENCODING,
    DECODING,
};

struct runner {
    struct accelerator accelerator; /* first, so that a codec's pointer to it leads here */
    struct haul_device *device;
    enum direction queued;
    void *queue; /* the stream that has that call; the device may have moved on to another */
    struct plan plan;
    struct job job;
    struct device_buffer job_copy, scratch, states;
    struct device_buffer values, stream; /* for calls on host memory */
};

enum haul_status haul_runner_reserve(struct runner *runner, struct device_buffer *buffer,
                                     size_t size, struct haul_error *error);

/* Begins a job on `portion`, whose stream has no header and starts at position 0. */
enum haul_status haul_runner_describe(struct runner *runner, const struct plan *plan,
                                      const struct portion *portion, size_t stream_size,
                                      struct haul_error *error);

/* Queues the job. */
enum haul_status haul_runner_start(struct runner *runner, enum direction direction,
                                   const void *values, const void *stream,
                                   struct haul_error *error);

/* Waits for it, and reports damage. The job then has its outcome. */
enum haul_status haul_runner_finish(struct runner *runner, struct haul_error *error);

/* Adds an array in device memory to `survey`, and waits. */
enum haul_status haul_runner_survey(struct runner *runner, struct haul_survey *survey,
                                    const void *values, size_t size, struct haul_error *error);

#endif
