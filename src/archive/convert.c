#include "archive/convert.h"

#include "archive/layout.h"
#include "base/error.h"
#include "codec/plan.h"
#include "terms/kinds.h"
#include "terms/names.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_IN_MEMORY ((size_t)256 << 20)

static enum haul_status survey_values(struct haul_reader *reader, struct haul_survey *survey,
                                      struct haul_error *error)
{
    HAUL_TRY(haul_reader_keep(reader, error));
    for (;;) {
        const void *values;
        size_t size;
        HAUL_TRY(haul_reader_next(reader, 0, &values, &size, error));
        if (size == 0)
            break;
        haul_survey_add(survey, values, size);
    }
    haul_reader_rewind(reader);
    return HAUL_OK;
}

static enum haul_status write_output(void *output, const void *bytes, size_t size,
                                     struct haul_error *error)
{
    return haul_output_write(output, bytes, size, error);
}

struct haul_sink haul_output_sink(struct haul_output *output)
{
    return (struct haul_sink){write_output, output};
}

static enum haul_status feed_encoder(struct haul_reader *reader, struct haul_encoder *encoder,
                                     struct haul_error *error)
{
    for (;;) {
        const void *values;
        size_t size;
        HAUL_TRY(haul_reader_next(reader, haul_encoder_wanted(encoder), &values, &size, error));
        if (size == 0)
            return haul_encoder_finish(encoder, error);
        HAUL_TRY(haul_encoder_write(encoder, values, size, error));
    }
}

static enum haul_status encode(struct haul_codec *codec, struct haul_reader *reader,
                               const struct haul_settings *settings,
                               const struct haul_survey *survey, struct haul_output *output,
                               struct haul_error *error)
{
    struct haul_encoder *encoder;
    enum haul_status status = haul_encoder_create(codec, &reader->array, settings, survey,
                                                  haul_output_sink(output), &encoder, error);
    HAUL_TRY(haul_reader_blame(reader, status, error));
    status = feed_encoder(reader, encoder, error);
    haul_encoder_destroy(encoder);
    return status;
}

static enum haul_status compress_in_memory(struct haul_codec *codec, struct haul_reader *reader,
                                           const void *values, const struct haul_settings *settings,
                                           struct haul_output *output, struct haul_error *error)
{
    size_t capacity = haul_compress_bound(&reader->array), size;
    void *stream = malloc(capacity);
    if (!stream)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for the stream");
    enum haul_status status =
        haul_compress(codec, &reader->array, values, settings, stream, capacity, &size, error);
    status = status == HAUL_OK ? haul_output_write(output, stream, size, error)
                               : haul_reader_blame(reader, status, error);
    free(stream);
    return status;
}

/* The search sees every value, through a mapping. Only a stream that is made in memory can name its
 * target; a larger one names the absolute bound that was found. */
static enum haul_status meet_target(struct haul_codec *codec, struct haul_reader *reader,
                                    const struct haul_settings *settings,
                                    struct haul_output *output, struct haul_error *error)
{
    const void *values;
    HAUL_TRY(haul_reader_map(reader, &values, error));
    if (reader->size <= LARGEST_IN_MEMORY)
        return compress_in_memory(codec, reader, values, settings, output, error);
    double bound;
    HAUL_TRY(haul_reader_blame(
        reader, haul_find_bound(codec, &reader->array, values, settings, &bound, error), error));
    struct haul_settings found = with_absolute_bound(settings, bound);
    return encode(codec, reader, &found, NULL, output, error);
}

enum haul_status haul_file_compress(struct haul_codec *codec, struct haul_reader *reader,
                                    const struct haul_array *stated,
                                    const struct haul_settings *settings,
                                    struct haul_output *output, struct haul_error *error)
{
    if (reader->format == HAUL_FORMAT_STREAM)
        return haul_fail(error, HAUL_BAD_INPUT, "%s is already a Shorthaul stream",
                         reader->input.name);
    HAUL_TRY(haul_reader_start(reader, stated, codec, error));
    if (is_target(settings->mode))
        return meet_target(codec, reader, settings, output, error);
    if (settings->mode != HAUL_RELATIVE)
        return encode(codec, reader, settings, NULL, output, error);

    struct haul_survey *survey;
    HAUL_TRY(haul_survey_create(codec, &reader->array, settings, &survey, error));
    enum haul_status status = survey_values(reader, survey, error);
    if (status == HAUL_OK)
        status = encode(codec, reader, settings, survey, output, error);
    haul_survey_destroy(survey);
    return status;
}

enum haul_status haul_output_begin_array(struct haul_output *output, enum haul_format format,
                                         const struct haul_array *array, size_t size,
                                         struct haul_error *error)
{
    char header[HAUL_NPY_HEADER_CAPACITY];
    struct haul_npy npy = haul_layout_to_npy(array);
    size_t header_size = format == HAUL_FORMAT_NPY ? haul_npy_write(&npy, header) : 0;
    HAUL_TRY(haul_output_reserve(output, header_size + size, error));
    return haul_output_write(output, header, header_size, error);
}

enum haul_status haul_file_decompress(struct haul_codec *codec, struct haul_reader *reader,
                                      enum haul_format format, struct haul_output *output,
                                      struct haul_error *error)
{
    if (reader->format != HAUL_FORMAT_STREAM)
        return haul_reader_refuse(reader, "a Shorthaul stream", error);
    HAUL_TRY(haul_reader_start(reader, NULL, codec, error));
    HAUL_TRY(haul_output_begin_array(output, format, &reader->array, reader->size, error));
    for (;;) {
        const void *values;
        size_t size;
        HAUL_TRY(haul_reader_next(reader, 0, &values, &size, error));
        if (size == 0)
            return HAUL_OK;
        HAUL_TRY(haul_output_write(output, values, size, error));
    }
}

enum haul_format haul_format_for_path(const char *path)
{
    static const char *const raw_endings[] = {".raw", ".bin", ".dat", ".d64"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof raw_endings / sizeof *raw_endings; i++)
        if (strcasecmp(ending, raw_endings[i]) == 0)
            return HAUL_FORMAT_RAW;
    return ending && type_of_name(ending + 1) ? HAUL_FORMAT_RAW : HAUL_FORMAT_NPY;
}
