#include "codec/gpu/runner.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "codec/survey.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    REGION_ALIGNMENT = 128,
    TILES_PER_CONCLUDER = 4096,
    SURVEY_SHARE = 64 << 10, /* bytes, at least, for each group */
};

extern const struct haul_program haul_codec_program;

enum haul_status haul_runner_reserve(struct runner *runner, struct device_buffer *buffer,
                                     size_t size, struct haul_error *error)
{
    if (buffer->memory && buffer->size >= size)
        return HAUL_OK;
    haul_device_free(runner->device, buffer->memory);
    *buffer = (struct device_buffer){0};
    HAUL_TRY(haul_device_allocate(runner->device, size, &buffer->memory, error));
    buffer->size = size;
    return HAUL_OK;
}

static void lay_out_scratch(struct job *job, size_t length)
{
    size_t values = length * job->tiling.value_size, blocks = divide_up(length, BLOCK_LENGTH);
    size_t sections = values / 1024 + 2; /* of a checksum, which keeps 128 bytes for each */
    const size_t sizes[REGION_COUNT] = {
        [BEST_RECORD] = values + MAX_RECORD_GROWTH,
        [RIVAL_RECORD] = values + MAX_RECORD_GROWTH,
        [VALUES] = values,
        [MORE_VALUES] = values,
        [LOW_WORDS] = list_size(length, 4),
        [HIGH_WORDS] = job->tiling.value_size == 8 ? list_size(length, 4) : 0,
        [FIRST_SHORTS] = list_size(length, 2),
        [SECOND_SHORTS] = list_size(length, 2),
        [THIRD_SHORTS] = list_size(length, 2),
        [WIDTHS] = list_size(blocks, 2),
        [WIDTHS_OF_WIDTHS] = list_size(BLOCK_LENGTH, 2),
        [TABLE] = larger(sizeof(uint32_t) << hash_bits(length), 128 * sections),
    };
    for (size_t region = 0; region < REGION_COUNT; region++)
        job->regions[region + 1] =
            job->regions[region] +
            (uint32_t)divide_up(sizes[region], REGION_ALIGNMENT) * REGION_ALIGNMENT;
}

/* Codes of 2 bytes are always in the group's memory. An exact stream has only larger words, so it
 * gives up some groups for room to hold those. */
static void choose_group_memory(struct runner *runner)
{
    const size_t length = MAX_TILE_LENGTH;
    size_t most = haul_device_group_memory(runner->device);
    bool exact = !(runner->job.stages & STAGE_QUANTIZE);
    size_t wanted = list_size(length, exact && list_size(length, 4) <= most ? 4 : 2);
    runner->job.group_memory = most > 0 ? (uint32_t)wanted : 0;
}

static enum haul_status expect_idle(const struct runner *runner, struct haul_error *error)
{
    if (runner->queued == IDLE)
        return HAUL_OK;
    return haul_fail(error, HAUL_BAD_ARGUMENT, "the codec's last call awaits haul_gpu_finish");
}

enum haul_status haul_runner_describe(struct runner *runner, const struct plan *plan,
                                      const struct portion *portion, size_t stream_size,
                                      struct haul_error *error)
{
    HAUL_TRY(expect_idle(runner, error));
    if (portion->tile_count > INT32_MAX)
        return haul_fail(error, HAUL_UNSUPPORTED, "%zu tiles is past a device's limit of 2^31",
                         portion->tile_count);
    const struct recipe *recipe = &plan->recipe;
    runner->plan = *plan;
    runner->job = (struct job){
        .tiling = plan->tiling,
        .grid = recipe->grid,
        .stages = recipe->stages,
        .swap = recipe->swap,
        .header_checksum = plan->header_checksum,
        .first_tile = portion->first_tile,
        .values_offset = portion->offset,
        .tile_count = (uint32_t)portion->tile_count,
        .stream_size = stream_size,
    };
    float_mode callers = float_mode_reset();
    runner->job.whole = whole_quantizer(&recipe->grid, plan->tiling.value_size);
    float_mode_restore(callers);
    memcpy(runner->job.secret, XXH3_kSecret, SECRET_SIZE);
    const size_t *tile = plan->tiling.tile;
    size_t length = tile[PLANES] * tile[ROWS] * tile[COLUMNS];
    lay_out_scratch(&runner->job, length);
    choose_group_memory(runner);
    return HAUL_OK;
}

/* Finds a kernel, and how many of `wanted` groups to run. */
static enum haul_status find_kernel(struct runner *runner, const char *name, size_t group_memory,
                                    size_t wanted, struct haul_kernel **kernel, unsigned *groups,
                                    struct haul_error *error)
{
    HAUL_TRY(
        haul_device_kernel(runner->device, &haul_codec_program, name, group_memory, kernel, error));
    *groups = (unsigned)larger(1, smaller(wanted, haul_kernel_capacity(*kernel)));
    return HAUL_OK;
}

static enum haul_status send_job(struct runner *runner, struct haul_error *error)
{
    HAUL_TRY(haul_runner_reserve(runner, &runner->job_copy, sizeof runner->job, error));
    return haul_device_upload(runner->device, runner->job_copy.memory, 0, &runner->job,
                              sizeof runner->job, error);
}

static enum haul_status conclude(struct runner *runner, const void *stream,
                                 struct haul_error *error)
{
    struct haul_kernel *kernel;
    unsigned groups;
    HAUL_TRY(find_kernel(runner, "conclude", 0, runner->job.tile_count / TILES_PER_CONCLUDER,
                         &kernel, &groups, error));
    const void *arguments[] = {runner->job_copy.memory, stream, runner->states.memory};
    return haul_kernel_launch(kernel, groups, arguments, 3, error);
}

enum haul_status haul_runner_start(struct runner *runner, enum direction direction,
                                   const void *values, const void *stream, struct haul_error *error)
{
    const struct job *job = &runner->job;
    bool encoding = direction == ENCODING;
    struct haul_kernel *kernel;
    unsigned groups;
    HAUL_TRY(find_kernel(runner, encoding ? "encode" : "decode", job->group_memory, job->tile_count,
                         &kernel, &groups, error));
    HAUL_TRY(haul_runner_reserve(runner, &runner->scratch,
                                 (size_t)groups * job->regions[REGION_COUNT], error));
    if (encoding) {
        size_t size = (job->tile_count + 1) * sizeof(uint64_t);
        HAUL_TRY(haul_runner_reserve(runner, &runner->states, size, error));
        HAUL_TRY(haul_device_clear(runner->device, runner->states.memory, size, error));
    }
    HAUL_TRY(send_job(runner, error));
    const void *arguments[] = {runner->job_copy.memory, values, stream, runner->scratch.memory,
                               runner->states.memory};
    HAUL_TRY(haul_kernel_launch(kernel, groups, arguments, encoding ? 5 : 4, error));
    if (encoding)
        HAUL_TRY(conclude(runner, stream, error));
    runner->queued = direction;
    runner->queue = haul_device_stream(runner->device);
    return HAUL_OK;
}

static enum haul_status fetch(struct runner *runner, void *bytes,
                              const struct device_buffer *buffer, size_t size,
                              struct haul_error *error)
{
    HAUL_TRY(haul_device_download(runner->device, bytes, buffer->memory, 0, size, error));
    return haul_device_wait(runner->device, error);
}

enum haul_status haul_runner_finish(struct runner *runner, struct haul_error *error)
{
    struct job *job = &runner->job;
    if (runner->queued == IDLE)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the codec has no call to finish");
    runner->queued = IDLE;
    void *current = haul_device_stream(runner->device);
    haul_device_set_stream(runner->device, runner->queue);
    enum haul_status status =
        fetch(runner, &job->outcome, &runner->job_copy, sizeof job->outcome, error);
    haul_device_set_stream(runner->device, current);
    HAUL_TRY(status);
    size_t damaged = job->outcome.tiles_from_damage;
    if (damaged > job->tile_count)
        return haul_fail(error, HAUL_DAMAGED,
                         "the stream's header is damaged, or is not the one given");
    if (damaged > 0)
        return haul_records_damaged(&runner->plan, job->first_tile + job->tile_count - damaged,
                                    error);
    return HAUL_OK;
}

enum haul_status haul_runner_survey(struct runner *runner, struct haul_survey *survey,
                                    const void *values, size_t size, struct haul_error *error)
{
    HAUL_TRY(expect_idle(runner, error));
    runner->job = (struct job){.tiling.value_size = survey->carrier.number->size,
                               .grid.validity = survey->carrier.validity,
                               .swap = survey->carrier.swap,
                               .values_size = size};
    struct haul_kernel *kernel;
    unsigned groups;
    HAUL_TRY(find_kernel(runner, "survey", 0, size / SURVEY_SHARE, &kernel, &groups, error));
    HAUL_TRY(haul_runner_reserve(runner, &runner->states, groups * sizeof(struct extremes), error));
    HAUL_TRY(send_job(runner, error));
    const void *arguments[] = {runner->job_copy.memory, values, runner->states.memory};
    HAUL_TRY(haul_kernel_launch(kernel, groups, arguments, 3, error));
    struct extremes *found = malloc(groups * sizeof *found);
    if (!found)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a survey");
    enum haul_status status = fetch(runner, found, &runner->states, groups * sizeof *found, error);
    for (unsigned group = 0; status == HAUL_OK && group < groups; group++)
        merge_extremes(&survey->extremes, &found[group]);
    survey->size_seen += size;
    free(found);
    return status;
}
