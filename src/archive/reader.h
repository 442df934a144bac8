/* Reads an array in pieces from a .npy file, a raw file or a stream, told apart by content. */
#ifndef HAUL_ARCHIVE_READER_H
#define HAUL_ARCHIVE_READER_H

#include "io/input.h"

#include <shorthaul/codec.h>

enum haul_format {
    HAUL_FORMAT_RAW,
    HAUL_FORMAT_NPY,
    HAUL_FORMAT_STREAM,
    HAUL_FORMAT_HDF5,    /* netCDF-4 too. These two are only recognised here: see containers.h */
    HAUL_FORMAT_CLASSIC, /* the older netCDF formats */
};

static inline bool haul_format_is_container(enum haul_format format)
{
    return format == HAUL_FORMAT_HDF5 || format == HAUL_FORMAT_CLASSIC;
}

/* Told, after every piece, how many of the array's bytes have been read. */
struct haul_progress {
    void (*report)(void *context, uint64_t done, uint64_t total);
    void *context;
};

/* Must stay in place while it is open. */
struct haul_reader {
    struct haul_input input;
    enum haul_format format;
    struct haul_progress progress; /* optional */
    /* Set by haul_reader_start: */
    struct haul_array array;
    size_t size;                    /* of the array, in bytes */
    const struct haul_info *stream; /* the header of a stream, otherwise NULL */

    struct haul_decoder *decoder;
    uint64_t done;
};

/* Opens `path` as haul_input_open does, and finds its format. Close the reader even if this call
 * fails. */
enum haul_status haul_reader_open(struct haul_reader *reader, const char *path, unsigned threads,
                                  struct haul_error *error);
void haul_reader_close(struct haul_reader *reader);

/* Reads the header. `stated` is what the user says the array is, or NULL: a raw file needs it, and
 * a header must agree with its type and shape. A stream keeps `codec` busy until it is closed. */
enum haul_status haul_reader_start(struct haul_reader *reader, const struct haul_array *stated,
                                   struct haul_codec *codec, struct haul_error *error);

/* Lends the next piece, a whole number of values, until the next call. The piece has `wanted`
 * bytes where the format and the array allow; 0 leaves the choice to the reader.
 * `*size` is 0 once the whole input has been read and found sound. */
enum haul_status haul_reader_next(struct haul_reader *reader, size_t wanted, const void **values,
                                  size_t *size, struct haul_error *error);

/* Reads to the end, unless the size of the file already shows all that reading would. */
enum haul_status haul_reader_verify(struct haul_reader *reader, struct haul_error *error);

/* Before the first piece of a .npy or raw file: makes haul_reader_rewind possible. */
enum haul_status haul_reader_keep(struct haul_reader *reader, struct haul_error *error);
void haul_reader_rewind(struct haul_reader *reader);

/* Before the first piece of a .npy or raw file: lends all its values, until it is closed. */
enum haul_status haul_reader_map(struct haul_reader *reader, const void **values,
                                 struct haul_error *error);

/* Returns `status`, having put the input's name before a message that is about its content. */
enum haul_status haul_reader_blame(const struct haul_reader *reader, enum haul_status status,
                                   struct haul_error *error);

/* Fails, saying what the input seems to be in place of `wanted`. */
enum haul_status haul_reader_refuse(const struct haul_reader *reader, const char *wanted,
                                    struct haul_error *error);

#endif
