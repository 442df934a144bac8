/* A codec whose calls on host memory go through a device. */
#include "base/error.h"
#include "codec/gpu/runner.h"
#include "codec/records.h"

#include <shorthaul/gpu_codec.h>

#include <stdlib.h>

static enum haul_status make_room(struct runner *runner, const struct plan *plan,
                                  const struct portion *portion, size_t records_size,
                                  struct haul_error *error)
{
    size_t size = records_size + portion->tile_count * INDEX_ENTRY_SIZE;
    HAUL_TRY(haul_runner_describe(runner, plan, portion, size, error));
    HAUL_TRY(haul_runner_reserve(runner, &runner->values, portion->size, error));
    return haul_runner_reserve(runner, &runner->stream, size, error);
}

/* The host's bytes are in use until the device has finished, even after a failure. */
static enum haul_status run(struct runner *runner, enum direction direction, enum haul_status sent,
                            struct haul_error *error)
{
    if (sent == HAUL_OK)
        sent = haul_runner_start(runner, direction, runner->values.memory, runner->stream.memory,
                                 error);
    if (sent == HAUL_OK)
        return haul_runner_finish(runner, error);
    haul_device_wait(runner->device, NULL);
    return sent;
}

static enum haul_status encode(struct accelerator *accelerator, const struct plan *plan,
                               const struct portion *portion, const void *values,
                               struct record_room room, size_t *size, struct haul_error *error)
{
    struct runner *runner = (struct runner *)accelerator;
    struct haul_device *device = runner->device;
    HAUL_TRY(
        make_room(runner, plan, portion, smaller(room.capacity, records_bound(portion)), error));
    HAUL_TRY(run(runner, ENCODING,
                 haul_device_upload(device, runner->values.memory, 0, values, portion->size, error),
                 error));
    *size = runner->job.outcome.size - portion->tile_count * INDEX_ENTRY_SIZE;
    if (*size > room.capacity)
        return HAUL_OK;
    HAUL_TRY(haul_device_download(device, room.bytes, runner->stream.memory, 0, *size, error));
    HAUL_TRY(haul_device_wait(device, error));
    for (size_t tile = 0, position = 0; tile < portion->tile_count; position += room.sizes[tile++])
        room.sizes[tile] = (unsigned)load_integer(room.bytes + position, RECORD_SIZE_FIELD);
    return HAUL_OK;
}

static enum haul_status decode(struct accelerator *accelerator, const struct plan *plan,
                               const struct portion *portion, struct records records, void *values,
                               struct haul_error *error)
{
    struct runner *runner = (struct runner *)accelerator;
    struct haul_device *device = runner->device;
    HAUL_TRY(make_room(runner, plan, portion, records.size, error));
    runner->job.records_start = records.start;
    HAUL_TRY(
        haul_device_upload(device, runner->stream.memory, 0, records.bytes, records.size, error));
    HAUL_TRY(run(runner, DECODING,
                 haul_device_upload(device, runner->stream.memory, records.size, records.index,
                                    portion->tile_count * INDEX_ENTRY_SIZE, error),
                 error));
    HAUL_TRY(haul_device_download(device, values, runner->values.memory, 0, portion->size, error));
    return haul_device_wait(device, error);
}

static void destroy(struct accelerator *accelerator)
{
    struct runner *runner = (struct runner *)accelerator;
    if (runner->queued != IDLE)
        haul_runner_finish(runner, NULL);
    const struct device_buffer buffers[] = {runner->job_copy, runner->scratch, runner->states,
                                            runner->values, runner->stream};
    for (size_t index = 0; index < sizeof buffers / sizeof *buffers; index++)
        haul_device_free(runner->device, buffers[index].memory);
    free(runner);
}

enum haul_status haul_codec_create_on(struct haul_device *device, struct haul_codec **codec,
                                      struct haul_error *error)
{
    *codec = NULL;
    struct runner *runner = malloc(sizeof *runner);
    if (!runner)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a codec");
    *runner = (struct runner){{encode, decode, destroy}, .device = device};
    enum haul_status status = haul_codec_create(1, codec, error);
    if (status == HAUL_OK)
        (*codec)->accelerator = &runner->accelerator;
    else
        free(runner);
    return status;
}
