/* Compression and decompression of files, in bounded memory. */
#ifndef HAUL_ARCHIVE_CONVERT_H
#define HAUL_ARCHIVE_CONVERT_H

#include "archive/reader.h"
#include "io/output.h"

/* In both, `reader` is open but not started, and the caller commits `output`. */

/* `stated` is as for haul_reader_start. */
enum haul_status haul_file_compress(struct haul_codec *codec, struct haul_reader *reader,
                                    const struct haul_array *stated,
                                    const struct haul_settings *settings,
                                    struct haul_output *output, struct haul_error *error);

/* `format` is HAUL_FORMAT_NPY or HAUL_FORMAT_RAW. */
enum haul_status haul_file_decompress(struct haul_codec *codec, struct haul_reader *reader,
                                      enum haul_format format, struct haul_output *output,
                                      struct haul_error *error);

/* Reserves room for `size` bytes of values, and writes what comes before them. */
enum haul_status haul_output_begin_array(struct haul_output *output, enum haul_format format,
                                         const struct haul_array *array, size_t size,
                                         struct haul_error *error);

struct haul_sink haul_output_sink(struct haul_output *output);

/* Raw for the endings that raw files usually have, and otherwise .npy, which loses nothing. */
enum haul_format haul_format_for_path(const char *path);

#endif
