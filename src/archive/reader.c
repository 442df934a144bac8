#include "archive/reader.h"

#include "archive/layout.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_PIECE_SIZE ((size_t)4 << 20)

/* What users hand over by mistake. */
static const struct {
    const char *magic, *description;
} signatures[] = {
    {HAUL_STREAM_MAGIC, "a Shorthaul stream"},     {HAUL_NPY_MAGIC, "a .npy file"},
    {"\x89HDF", "an HDF5 or netCDF-4 file"},       {"CDF", "a netCDF file"},
    {"PK\x03\x04", "a zip archive, such as .npz"}, {"\x1f\x8b", "a gzip file"},
};

enum haul_status haul_reader_refuse(const struct haul_reader *reader, const char *wanted,
                                    struct haul_error *error)
{
    const struct haul_input *input = &reader->input;
    const char *found = input->peeked_size == 0 ? "empty" : NULL;
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (haul_input_begins_with(input, signatures[i].magic))
            found = signatures[i].description;
    if (found)
        return haul_fail(error, HAUL_BAD_INPUT, "%s is %s, not %s", input->name, found, wanted);
    return haul_fail(error, HAUL_BAD_INPUT, "%s is not %s", input->name, wanted);
}

enum haul_status haul_reader_blame(const struct haul_reader *reader, enum haul_status status,
                                   struct haul_error *error)
{
    bool about_content =
        status == HAUL_BAD_INPUT || status == HAUL_DAMAGED || status == HAUL_UNSUPPORTED;
    if (about_content && error) {
        struct haul_error cause = *error;
        haul_error_set(error, status, "%s: %s", reader->input.name, cause.message);
    }
    return status;
}

static enum haul_format container_format(const struct haul_input *input)
{
    if (haul_input_begins_with(input, "CDF\x01") || haul_input_begins_with(input, "CDF\x02") ||
        haul_input_begins_with(input, "CDF\x05"))
        return HAUL_FORMAT_CLASSIC;
    static const char magic[] = "\x89HDF\r\n\x1a\n";
    bool found = haul_input_begins_with(input, magic);
    /* HDF5 lets a block of the user's come first, of 512 bytes times a power of two. */
    for (uint64_t offset = 512; !found && offset < input->size; offset *= 2) {
        char bytes[sizeof magic] = "";
        found = pread(input->descriptor, bytes, strlen(magic), (off_t)offset) > 0 &&
                strcmp(bytes, magic) == 0;
    }
    return found ? HAUL_FORMAT_HDF5 : HAUL_FORMAT_RAW;
}

enum haul_status haul_reader_open(struct haul_reader *reader, const char *path, unsigned threads,
                                  struct haul_error *error)
{
    *reader = (struct haul_reader){.format = HAUL_FORMAT_RAW};
    HAUL_TRY(haul_input_open(&reader->input, path, threads, error));
    if (haul_input_begins_with(&reader->input, HAUL_NPY_MAGIC))
        reader->format = HAUL_FORMAT_NPY;
    if (haul_input_begins_with(&reader->input, HAUL_STREAM_MAGIC))
        reader->format = HAUL_FORMAT_STREAM;
    if (reader->format == HAUL_FORMAT_RAW)
        reader->format = container_format(&reader->input);
    return HAUL_OK;
}

void haul_reader_close(struct haul_reader *reader)
{
    if (reader->decoder)
        haul_decoder_destroy(reader->decoder);
    haul_input_close(&reader->input);
}

/* ---- Headers ---- */

static enum haul_status start_npy(struct haul_reader *reader, struct haul_error *error)
{
    struct haul_input *input = &reader->input;
    size_t size;
    const void *header;
    struct haul_npy npy;
    HAUL_TRY(haul_npy_header_size(input->peeked, input->peeked_size, &size, error));
    HAUL_TRY(haul_input_borrow(input, size, &header, &size, error));
    HAUL_TRY(haul_npy_parse(header, size, &npy, error));
    HAUL_TRY(haul_layout_from_npy(&npy, &reader->array, error));
    /* An impossible shape is the file's fault, not the caller's. */
    return haul_array_size(&reader->array, &reader->size, error) == HAUL_OK ? HAUL_OK
                                                                            : HAUL_BAD_INPUT;
}

static enum haul_status read_input(void *input, void *bytes, size_t size, size_t *count,
                                   struct haul_error *error)
{
    return haul_input_read(input, bytes, size, count, error);
}

static enum haul_status start_stream(struct haul_reader *reader, struct haul_codec *codec,
                                     struct haul_error *error)
{
    struct haul_source source = {read_input, &reader->input};
    HAUL_TRY(haul_decoder_create(codec, source, &reader->decoder, error));
    reader->stream = haul_decoder_info(reader->decoder);
    reader->array = reader->stream->array;
    reader->size = reader->stream->size;
    return HAUL_OK;
}

static enum haul_status wrong_size(const struct haul_reader *reader, const char *qualifier,
                                   uint64_t found, struct haul_error *error)
{
    return haul_fail(error, HAUL_BAD_INPUT,
                     "%s (%s) needs %zu bytes of values, but there are %s%" PRIu64,
                     reader->format == HAUL_FORMAT_NPY ? "the header" : "the shape",
                     haul_layout_describe(&reader->array).text, reader->size, qualifier, found);
}

static enum haul_status check_size(const struct haul_reader *reader, struct haul_error *error)
{
    uint64_t found = reader->input.size - reader->input.position;
    if (!reader->input.seekable || found == reader->size)
        return HAUL_OK;
    /* Of a pipe that is too long, only the first extra byte has been kept. */
    if (found > reader->size && !S_ISREG(reader->input.identity.st_mode))
        return wrong_size(reader, "more than ", reader->size, error);
    return wrong_size(reader, found < reader->size ? "only " : "", found, error);
}

static enum haul_status read_header(struct haul_reader *reader, const struct haul_array *stated,
                                    struct haul_codec *codec, struct haul_error *error)
{
    if (reader->format == HAUL_FORMAT_STREAM)
        return start_stream(reader, codec, error);
    if (reader->format == HAUL_FORMAT_NPY) {
        HAUL_TRY(start_npy(reader, error));
    } else {
        reader->array = *stated;
        HAUL_TRY(haul_array_size(stated, &reader->size, error));
    }
    return check_size(reader, error);
}

enum haul_status haul_reader_start(struct haul_reader *reader, const struct haul_array *stated,
                                   struct haul_codec *codec, struct haul_error *error)
{
    if (reader->format != HAUL_FORMAT_NPY && reader->format != HAUL_FORMAT_STREAM && !stated)
        return haul_reader_refuse(reader, "a .npy file; raw values need --type and --shape", error);
    HAUL_TRY(haul_reader_blame(reader, read_header(reader, stated, codec, error), error));
    const struct haul_array *array = &reader->array;
    if (stated && (stated->type != array->type || !haul_layout_same_shape(stated, array)))
        return haul_fail(error, HAUL_BAD_INPUT, "%s holds %s, but --type and --shape say %s",
                         reader->input.name, haul_layout_describe(array).text,
                         haul_layout_describe(stated).text);
    return HAUL_OK;
}

/* ---- Values ---- */

static enum haul_status expect_end(struct haul_reader *reader, struct haul_error *error)
{
    char extra;
    size_t count;
    HAUL_TRY(haul_input_read(&reader->input, &extra, 1, &count, error));
    return count == 0 ? HAUL_OK : wrong_size(reader, "more than ", reader->size, error);
}

static enum haul_status next_plain(struct haul_reader *reader, size_t wanted, const void **values,
                                   size_t *size, struct haul_error *error)
{
    uint64_t left = reader->size - reader->done;
    *size = 0;
    if (left == 0)
        return expect_end(reader, error);
    if (wanted == 0)
        wanted = DEFAULT_PIECE_SIZE;
    if (wanted > left)
        wanted = left;
    HAUL_TRY(haul_input_borrow(&reader->input, wanted, values, size, error));
    return *size == wanted ? HAUL_OK : wrong_size(reader, "only ", reader->done + *size, error);
}

enum haul_status haul_reader_next(struct haul_reader *reader, size_t wanted, const void **values,
                                  size_t *size, struct haul_error *error)
{
    enum haul_status status = reader->decoder
                                  ? haul_decoder_read(reader->decoder, values, size, error)
                                  : next_plain(reader, wanted, values, size, error);
    HAUL_TRY(haul_reader_blame(reader, status, error));
    reader->done += *size;
    if (reader->progress.report)
        reader->progress.report(reader->progress.context, reader->done, reader->size);
    return HAUL_OK;
}

enum haul_status haul_reader_verify(struct haul_reader *reader, struct haul_error *error)
{
    if (!reader->stream && reader->input.seekable)
        return HAUL_OK;
    const void *values;
    for (size_t size = 1; size > 0;)
        HAUL_TRY(haul_reader_next(reader, 0, &values, &size, error));
    return HAUL_OK;
}

enum haul_status haul_reader_keep(struct haul_reader *reader, struct haul_error *error)
{
    /* The extra byte shows that a pipe is too long, without storing one that never ends. */
    HAUL_TRY(haul_input_make_seekable(&reader->input, (uint64_t)reader->size + 1, error));
    return haul_reader_blame(reader, check_size(reader, error), error);
}

void haul_reader_rewind(struct haul_reader *reader)
{
    reader->input.position -= reader->done;
    reader->done = 0;
}

enum haul_status haul_reader_map(struct haul_reader *reader, const void **values,
                                 struct haul_error *error)
{
    const uint8_t *bytes;
    HAUL_TRY(haul_reader_keep(reader, error));
    HAUL_TRY(haul_input_map(&reader->input, &bytes, error));
    *values = bytes + reader->input.position;
    return HAUL_OK;
}
