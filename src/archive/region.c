#include "archive/region.h"

#include "archive/convert.h"
#include "archive/layout.h"
#include "base/error.h"
#include "base/integers.h"

#include <inttypes.h>
#include <stdlib.h>

#define PIECE_SIZE ((size_t)64 << 20)

struct extraction {
    struct haul_codec *codec;
    struct haul_reader *reader;
    const uint8_t *stream;
    struct haul_array whole, result;
    uint64_t start[HAUL_MAX_RANK], count[HAUL_MAX_RANK];
};

static uint64_t clamp(int64_t place, uint64_t length)
{
    int64_t from_start = place < 0 ? place + (int64_t)length : place;
    return from_start < 0 ? 0 : smaller((uint64_t)from_start, length);
}

static enum haul_status resolve(struct extraction *job, const struct haul_slices *slices,
                                struct haul_error *error)
{
    const struct haul_array *whole = &job->whole;
    if (slices->count > whole->rank)
        return haul_fail(error, HAUL_BAD_INPUT, "the region has %u axes, but the array is %s",
                         slices->count, haul_layout_describe(whole).text);
    job->result = *whole;
    job->result.rank = 0;
    for (unsigned axis = 0; axis < whole->rank; axis++) {
        struct haul_slice slice =
            axis < slices->count ? slices->of_axes[axis] : (struct haul_slice){.stop = INT64_MAX};
        int64_t length = (int64_t)whole->shape[axis];
        if (slice.is_index && (slice.start < -length || slice.start >= length))
            return haul_fail(error, HAUL_BAD_INPUT,
                             "there is no place %" PRId64 " on axis %u of %s", slice.start, axis,
                             haul_layout_describe(whole).text);
        uint64_t start = job->start[axis] = clamp(slice.start, whole->shape[axis]);
        job->count[axis] =
            slice.is_index ? 1 : larger(clamp(slice.stop, whole->shape[axis]), start) - start;
        if (!slice.is_index)
            job->result.shape[job->result.rank++] = job->count[axis];
    }
    return HAUL_OK;
}

/* Gives the box of the piece that starts at value `first` of the region, and returns its number of
 * values: whole fast axes, and a part of the next. */
static size_t find_piece(const struct extraction *job, size_t first, uint64_t *start,
                         uint64_t *count)
{
    const struct haul_array *whole = &job->whole;
    size_t length = 1, room = PIECE_SIZE / haul_type_size(whole->type);
    for (unsigned step = 0; step < whole->rank; step++) {
        unsigned axis = whole->fortran_order ? step : whole->rank - 1 - step;
        size_t wanted = larger(job->count[axis], 1), offset = first % wanted;
        first /= wanted;
        start[axis] = job->start[axis] + offset;
        count[axis] = smaller(wanted - offset, room);
        length *= count[axis];
        room = count[axis] == wanted ? room / wanted : 1;
    }
    return length;
}

static enum haul_status write_values(const struct extraction *job, size_t size,
                                     struct haul_output *output, struct haul_error *error)
{
    const struct haul_reader *reader = job->reader;
    size_t value_size = haul_type_size(job->whole.type);
    void *values = malloc(smaller(size, PIECE_SIZE) + 1);
    enum haul_status status = values ? HAUL_OK : haul_fail(error, HAUL_NO_MEMORY, "out of memory");
    for (size_t done = 0, piece; status == HAUL_OK && done < size; done += piece) {
        uint64_t start[HAUL_MAX_RANK], count[HAUL_MAX_RANK];
        piece = find_piece(job, done / value_size, start, count) * value_size;
        status = haul_decompress_region(job->codec, job->stream, reader->input.size, start, count,
                                        values, piece, error);
        status = status == HAUL_OK ? haul_output_write(output, values, piece, error)
                                   : haul_reader_blame(reader, status, error);
        if (reader->progress.report)
            reader->progress.report(reader->progress.context, done + piece, size);
    }
    free(values);
    return status;
}

static enum haul_status extract(struct extraction *job, const struct haul_slices *slices,
                                enum haul_format format, struct haul_output *output,
                                struct haul_error *error)
{
    struct haul_info info;
    size_t size;
    HAUL_TRY(haul_reader_blame(
        job->reader, haul_inspect(job->stream, job->reader->input.size, &info, error), error));
    job->whole = info.array;
    HAUL_TRY(haul_reader_blame(job->reader, resolve(job, slices, error), error));
    HAUL_TRY(haul_array_size(&job->result, &size, error));
    HAUL_TRY(haul_output_begin_array(output, format, &job->result, size, error));
    return write_values(job, size, output, error);
}

enum haul_status haul_file_decompress_region(struct haul_codec *codec, struct haul_reader *reader,
                                             const struct haul_slices *slices,
                                             enum haul_format format, struct haul_output *output,
                                             struct haul_error *error)
{
    struct haul_input *input = &reader->input;
    if (reader->format != HAUL_FORMAT_STREAM)
        return haul_reader_refuse(reader, "a Shorthaul stream", error);
    HAUL_TRY(haul_input_make_seekable(input, UINT64_MAX, error));
    struct extraction job = {.codec = codec, .reader = reader};
    HAUL_TRY(haul_input_map(input, &job.stream, error));
    return extract(&job, slices, format, output, error);
}
