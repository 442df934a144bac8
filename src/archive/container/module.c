/* The module's table: each entry opens its containers, does one job and closes them. */
#include "archive/container/chunks.h"
#include "archive/container/classic.h"
#include "archive/container/comparison.h"
#include "archive/container/conventions.h"
#include "archive/container/hdf5_copy.h"
#include "archive/container/neighbours.h"
#include "archive/convert.h"

#include <stdlib.h>
#include <string.h>

/* A stream needs its values in order, so a slab this large cuts through few chunks. */
#define ORDERED_SLAB_SIZE ((size_t)64 << 20)

struct job {
    struct haul_codec *codec;
    const struct haul_reader *input;
    const struct haul_request *request; /* NULL to decompress */
    struct haul_output *output;
    void (*remark)(const char *text); /* NULL unless the output is a container */
    bool as_stream;
    struct container source;
    struct treatment *treatments;
};

static enum haul_status plan(struct job *job, struct haul_error *error)
{
    bool cuts_chunks = job->as_stream || (job->request && job->request->settings.tile_shape[2]);
    HAUL_TRY(haul_container_open(&job->source, job->input, cuts_chunks, error));
    HAUL_TRY(haul_neighbours_check(&job->source, job->output, job->remark, error));
    job->treatments = calloc(job->source.variable_count + 1, sizeof *job->treatments);
    if (!job->treatments)
        return out_of_memory(error);
    if (job->request)
        return haul_treat_for_compression(job->codec, &job->source, job->request, !job->as_stream,
                                          job->treatments, error);
    haul_treat_for_decompression(&job->source, job->treatments);
    return HAUL_OK;
}

static enum haul_status run(struct job job,
                            enum haul_status (*write)(struct job *, struct haul_error *),
                            struct haul_error *error)
{
    enum haul_status status = plan(&job, error);
    if (status == HAUL_OK)
        status = write(&job, error);
    free(job.treatments);
    haul_container_close(&job.source);
    return status;
}

static enum haul_status write_container(struct job *job, struct haul_error *error)
{
    HAUL_TRY(haul_output_name_draft(job->output, error));
    bool classic = job->input->format == HAUL_FORMAT_CLASSIC;
    HAUL_TRY((classic ? haul_classic_convert : haul_hdf5_copy)(&job->source, job->treatments,
                                                               job->output, error));
    return haul_chunks_write(job->codec, &job->source, job->treatments, job->output, error);
}

static enum haul_status encode_slab(void *encoder, const struct slab *slab, void *values,
                                    struct haul_error *error)
{
    return haul_encoder_write(encoder, values, slab->length * haul_type_size(slab->array->type),
                              error);
}

static enum haul_status write_stream(struct job *job, struct haul_error *error)
{
    const struct variable *variable;
    HAUL_TRY(haul_container_find(&job->source, job->request->choices->name, &variable, error));
    const struct haul_settings *settings =
        &job->treatments[variable - job->source.variables].settings;
    uint64_t shape[MAX_AXES];
    haul_slab_of_one_value(shape);
    haul_slab_grow(&variable->array, ORDERED_SLAB_SIZE / haul_type_size(variable->array.type),
                   shape);
    struct haul_encoder *encoder;
    HAUL_TRY(haul_encoder_create(job->codec, &variable->array, settings, NULL,
                                 haul_output_sink(job->output), &encoder, error));
    enum haul_status status =
        haul_container_visit(&job->source, variable, shape, false, encode_slab, encoder, error);
    if (status == HAUL_OK)
        status = haul_encoder_finish(encoder, error);
    haul_encoder_destroy(encoder);
    return status;
}

static enum haul_status compress(struct haul_codec *codec, const struct haul_reader *input,
                                 const struct haul_request *request, struct haul_output *output,
                                 struct haul_error *error)
{
    return run((struct job){codec, input, request, output, .remark = request->remark},
               write_container, error);
}

static enum haul_status extract(struct haul_codec *codec, const struct haul_reader *input,
                                const struct haul_request *request, struct haul_output *output,
                                struct haul_error *error)
{
    struct haul_request alone = *request;
    alone.has_bound = false;
    return run((struct job){codec, input, &alone, output, .as_stream = true}, write_stream, error);
}

static enum haul_status decompress(const struct haul_reader *input,
                                   void (*remark)(const char *text), struct haul_output *output,
                                   struct haul_error *error)
{
    return run((struct job){.input = input, .output = output, .remark = remark}, write_container,
               error);
}

static enum haul_status ignore_slab(void *context, const struct slab *slab, void *values,
                                    struct haul_error *error)
{
    (void)context, (void)slab, (void)values, (void)error;
    return HAUL_OK;
}

static enum haul_status describe(const struct haul_reader *input, bool verify,
                                 struct haul_listener listener, struct haul_error *error)
{
    struct container container;
    enum haul_status status = haul_container_open(&container, input, false, error);
    for (size_t index = 0; status == HAUL_OK && index < container.variable_count; index++) {
        const struct variable *variable = &container.variables[index];
        if (verify && variable->is_filtered)
            status = haul_container_visit(&container, variable, variable->chunk, true, ignore_slab,
                                          NULL, error);
        struct haul_finding finding = haul_finding_of(variable);
        listener.hear(listener.context, &finding);
    }
    haul_container_close(&container);
    return status;
}

static enum haul_status sample_main(struct container *container, const struct haul_request *request,
                                    struct haul_sample *sample, struct haul_error *error)
{
    const struct variable *variable;
    HAUL_TRY(haul_treat_find_main(container, request, &variable, error));
    if (!haul_conventions_declare(variable, &sample->settings))
        return haul_fail(error, HAUL_BAD_INPUT, "%s: %s has too many fill values for a bound",
                         container->name, variable->name);
    return haul_container_sample(container, variable, HAUL_SAMPLE_SIZE, sample, error);
}

static enum haul_status take_sample(const struct haul_reader *input,
                                    const struct haul_request *request, struct haul_sample *sample,
                                    struct haul_error *error)
{
    struct container container;
    enum haul_status status = haul_container_open(&container, input, false, error);
    if (status == HAUL_OK)
        status = sample_main(&container, request, sample, error);
    haul_container_close(&container);
    return status;
}

static enum haul_status compare(const struct haul_reader inputs[2],
                                const struct haul_request *request, struct haul_snapshot *snapshot,
                                struct haul_listener listener, struct haul_error *error)
{
    struct container pair[2];
    enum haul_status status = haul_container_open(&pair[0], &inputs[0], true, error);
    if (status == HAUL_OK) {
        status = haul_container_open(&pair[1], &inputs[1], true, error);
        if (status == HAUL_OK)
            status = haul_containers_compare(pair, request, snapshot, listener, error);
        haul_container_close(&pair[1]);
    }
    haul_container_close(&pair[0]);
    return status;
}

const struct haul_containers haul_containers = {compress, extract,     decompress,
                                                describe, take_sample, compare};
