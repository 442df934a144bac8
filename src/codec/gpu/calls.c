/* Whole arrays and streams in device memory. */
#include "base/error.h"
#include "codec/gpu/runner.h"
#include "codec/header.h"
#include "codec/records.h"
#include "codec/survey.h"

#include <shorthaul/gpu_codec.h>

_Static_assert(sizeof((struct haul_header *)0)->bytes == MAX_HEADER_SIZE, "room for any header");

static enum haul_status find_runner(struct haul_codec *codec, struct runner **runner,
                                    struct haul_error *error)
{
    *runner = (struct runner *)codec->accelerator;
    return *runner
               ? HAUL_OK
               : haul_fail(error, HAUL_BAD_ARGUMENT, "the codec is not from haul_codec_create_on");
}

static enum haul_status refuse_plan(const struct haul_array *array, struct haul_error *error)
{
    return haul_fail(error, HAUL_UNSUPPORTED,
                     "in device memory, the codec takes only f32 and f64 with the preset fast, "
                     "exactly or within an absolute or relative bound; copy this array of %s to "
                     "the host",
                     haul_type_name(array->type));
}

/* Queues the whole array, with the header before its records. */
static enum haul_status start(struct runner *runner, enum direction direction,
                              const struct plan *plan, const uint8_t *header, const void *values,
                              const void *stream, size_t stream_size, struct haul_error *error)
{
    if (!suits_device(plan))
        return refuse_plan(&plan->info.array, error);
    struct portion all = haul_tiling_portion(&plan->tiling, 0, SIZE_MAX);
    HAUL_TRY(haul_runner_describe(runner, plan, &all, stream_size, error));
    runner->job.records_start = runner->job.header_size = (uint32_t)plan->header_size;
    memcpy(runner->job.header, header, plan->header_size);
    HAUL_TRY(haul_device_check_memory(runner->device, stream, stream_size, 1, "the stream", error));
    return haul_runner_start(runner, direction, values, stream, error);
}

static enum haul_status check_values(struct runner *runner, const struct haul_array *array,
                                     const void *values, size_t *size, struct haul_error *error)
{
    HAUL_TRY(haul_array_size(array, size, error));
    return haul_device_check_memory(runner->device, values, *size,
                                    haul_number_type(array->type)->size, "the array", error);
}

enum haul_status haul_gpu_compress(struct haul_codec *codec, const struct haul_array *array,
                                   const void *values, const struct haul_settings *settings,
                                   void *stream, size_t capacity, struct haul_error *error)
{
    struct runner *runner;
    size_t size;
    HAUL_TRY(find_runner(codec, &runner, error));
    HAUL_TRY(check_values(runner, array, values, &size, error));
    struct haul_survey survey;
    HAUL_TRY(haul_survey_start(codec, array, settings, &survey, error));
    if (!is_real(survey.carrier.number) || survey.carrier.complex_values ||
        is_target(settings->mode))
        return refuse_plan(array, error);
    if (settings->mode == HAUL_RELATIVE)
        HAUL_TRY(haul_runner_survey(runner, &survey, values, size, error));
    struct plan plan;
    uint8_t header[MAX_HEADER_SIZE];
    HAUL_TRY(haul_plan_make(array, settings, &survey, &plan, error));
    haul_header_write(&plan, header);
    return start(runner, ENCODING, &plan, header, values, stream, capacity, error);
}

enum haul_status haul_gpu_inspect(struct haul_codec *codec, const void *stream, size_t stream_size,
                                  struct haul_header *header, struct haul_info *info,
                                  struct haul_error *error)
{
    struct runner *runner;
    HAUL_TRY(find_runner(codec, &runner, error));
    HAUL_TRY(haul_device_check_memory(runner->device, stream, stream_size, 1, "the stream", error));
    size_t available = smaller(stream_size, MAX_HEADER_SIZE);
    HAUL_TRY(haul_device_download(runner->device, header->bytes, stream, 0, available, error));
    HAUL_TRY(haul_device_wait(runner->device, error));
    struct plan plan;
    HAUL_TRY(haul_header_read(header->bytes, available, &plan, error));
    HAUL_TRY(haul_records_check_size(&plan, stream_size, error));
    header->size = plan.header_size;
    haul_plan_describe(&plan);
    if (info)
        *info = plan.info;
    return HAUL_OK;
}

enum haul_status haul_gpu_decompress(struct haul_codec *codec, const struct haul_header *header,
                                     const void *stream, size_t stream_size, void *values,
                                     size_t capacity, struct haul_error *error)
{
    struct runner *runner;
    struct haul_header fetched;
    HAUL_TRY(find_runner(codec, &runner, error));
    if (!header) {
        HAUL_TRY(haul_gpu_inspect(codec, stream, stream_size, &fetched, NULL, error));
        header = &fetched;
    }
    struct plan plan;
    size_t size;
    HAUL_TRY(haul_header_read(header->bytes, smaller(header->size, stream_size), &plan, error));
    HAUL_TRY(haul_records_check_size(&plan, stream_size, error));
    HAUL_TRY(haul_plan_check_capacity(&plan, capacity, error));
    HAUL_TRY(check_values(runner, &plan.info.array, values, &size, error));
    return start(runner, DECODING, &plan, header->bytes, values, stream, stream_size, error);
}

enum haul_status haul_gpu_finish(struct haul_codec *codec, size_t *size, struct haul_error *error)
{
    struct runner *runner;
    HAUL_TRY(find_runner(codec, &runner, error));
    bool encoding = runner->queued == ENCODING;
    HAUL_TRY(haul_runner_finish(runner, error));
    *size = encoding ? runner->job.outcome.size : runner->plan.info.size;
    return encoding ? haul_records_check_room(*size, runner->job.stream_size, error) : HAUL_OK;
}
