/* Compression of numeric arrays and messages, exact or within a bound.
 *
 * The same input and settings give the same bytes on every instruction set and thread count.
 * Buffers may have any alignment; a call's input and output must not overlap. */
#ifndef SHORTHAUL_CODEC_H
#define SHORTHAUL_CODEC_H

#include <shorthaul/base.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Describing data ---- */

#define HAUL_MAX_RANK 64
#define HAUL_MAX_FILLS 4

enum haul_type {
    HAUL_F32 = 1,
    HAUL_F64 = 2,
    HAUL_F16 = 3,
    HAUL_BF16 = 4,
    HAUL_C64 = 5,  /* a complex number of two f32; its error is the modulus of the difference */
    HAUL_C128 = 6, /* the same of two f64 */
    HAUL_I8 = 7,
    HAUL_U8 = 8,
    HAUL_I16 = 9,
    HAUL_U16 = 10,
    HAUL_I32 = 11,
    HAUL_U32 = 12,
    HAUL_I64 = 13,
    HAUL_U64 = 14,
};

/* How a dense array lies in memory. Decompression restores the same layout. */
struct haul_array {
    enum haul_type type;
    unsigned rank;      /* 0 is a single value */
    bool fortran_order; /* the first axis varies fastest, not the last */
    bool big_endian;
    uint64_t shape[HAUL_MAX_RANK];
};

enum haul_mode {
    HAUL_LOSSLESS = 0,
    HAUL_ABSOLUTE,  /* |decoded - original| <= bound */
    HAUL_RELATIVE,  /* the same, with the bound times the range of the finite values, less fills */
    HAUL_POINTWISE, /* |decoded - original| <= bound |original|; zeros and signs are exact */
    /* Targets, for which haul_compress searches for an absolute bound: */
    HAUL_PSNR,  /* 20 log10(range / RMS error) >= bound, in decibels */
    HAUL_RATIO, /* the array's size >= bound times the stream's */
};

enum haul_preset {
    HAUL_FAST = 0,
    HAUL_SMALL,
};

/* Zero is every field's default, so name only those that you need. */
struct haul_settings {
    enum haul_mode mode;
    enum haul_preset preset;
    double bound;
    /* Values that mark missing data, rounded to the array's type. They come back exactly, and no
     * other value decodes to one. These and the valid range apply to each part of a complex value.
     */
    unsigned fill_count;
    double fills[HAUL_MAX_FILLS];
    /* No value is rounded into or out of this range, whose ends may be infinite. Values outside it
     * come back exactly, and count for a relative bound no more than fills do. */
    bool has_valid_range;
    double valid_min, valid_max;
    /* Decoded values may be compressed again, as when part of a chunk is rewritten, and must not
     * drift. HAUL_FAST always sees to that; it costs HAUL_SMALL some of its ratio. */
    bool rewritable;
    /* Planes, rows and columns, or zeros for the preset's own. A region is read in whole tiles. A
     * tile has at most 2^15 values, or 2^21 with HAUL_SMALL, and about 2^10 at least. */
    uint64_t tile_shape[3];
};

/* What a stream's header says. */
struct haul_info {
    unsigned version;
    struct haul_array array;
    struct haul_settings settings; /* as the writer gave them */
    double absolute_bound;         /* what every value keeps; 0 if exact or pointwise */
    size_t size;                   /* of the decoded array, in bytes */
    uint64_t tile_shape[3];        /* planes, rows, columns */
    uint64_t tile_count;
    char stages[128]; /* their names in order, separated by spaces */
};

/* The bytes in one value, or 0 if `type` is not a type. */
HAUL_API size_t haul_type_size(enum haul_type type);

/* "f32", "u16" and so on, or NULL if `type` is not a type. */
HAUL_API const char *haul_type_name(enum haul_type type);

/* Checks `array` and gives its size in bytes. */
HAUL_API enum haul_status haul_array_size(const struct haul_array *array, size_t *size,
                                          struct haul_error *error);

/* ---- The codec ---- */

/* Working memory and threads. A codec serves one call at a time; reuse it for speed. */
struct haul_codec;

/* `threads` counts the caller; 0 means one for each CPU that the process may use. */
HAUL_API enum haul_status haul_codec_create(unsigned threads, struct haul_codec **codec,
                                            struct haul_error *error);
HAUL_API void haul_codec_destroy(struct haul_codec *codec);

/* The instruction set in use: "portable", "avx2", "avx512", "avx512-gfni" or "neon". */
HAUL_API const char *haul_codec_isa(const struct haul_codec *codec);

/* ---- Arrays in memory ---- */

/* A capacity that holds the stream of any values of `array`; 0 if `array` is not valid. */
HAUL_API size_t haul_compress_bound(const struct haul_array *array);

/* Bytes of `stream` between `*stream_size` and `capacity` may be overwritten. */
HAUL_API enum haul_status haul_compress(struct haul_codec *codec, const struct haul_array *array,
                                        const void *values, const struct haul_settings *settings,
                                        void *stream, size_t capacity, size_t *stream_size,
                                        struct haul_error *error);

/* Gives the absolute bound that haul_compress would keep, or 0 if its stream would be exact or the
 * mode is HAUL_POINTWISE. An encoder cannot search for a target, so give it this bound, found from
 * the whole array or from a typical part, as HAUL_ABSOLUTE. */
HAUL_API enum haul_status haul_find_bound(struct haul_codec *codec, const struct haul_array *array,
                                          const void *values, const struct haul_settings *settings,
                                          double *bound, struct haul_error *error);

/* Reads the header of a whole stream, and refuses one that is too short for what it claims. */
HAUL_API enum haul_status haul_inspect(const void *stream, size_t stream_size,
                                       struct haul_info *info, struct haul_error *error);

/* `capacity` must be at least the `size` that haul_inspect gives. */
HAUL_API enum haul_status haul_decompress(struct haul_codec *codec, const void *stream,
                                          size_t stream_size, void *values, size_t capacity,
                                          struct haul_error *error);

/* Decodes a box of the array, densely and in the array's order: `count[axis]` values from
 * `start[axis]` on, for each of its axes. It reads only the header and the tiles that the box
 * touches, so a mapped file costs no more than that, and only damage there is reported. It runs on
 * the CPU. */
HAUL_API enum haul_status haul_decompress_region(struct haul_codec *codec, const void *stream,
                                                 size_t stream_size, const uint64_t *start,
                                                 const uint64_t *count, void *values,
                                                 size_t capacity, struct haul_error *error);

/* ---- Arrays in pieces, in bounded memory ---- */

/* Takes all `size` bytes, or fails. Calls come one at a time, in order, on the caller's thread. */
struct haul_sink {
    enum haul_status (*write)(void *context, const void *bytes, size_t size,
                              struct haul_error *error);
    void *context;
};

/* Gives `size` bytes and sets `*count`, which is smaller only at the end of the data. */
struct haul_source {
    enum haul_status (*read)(void *context, void *bytes, size_t size, size_t *count,
                             struct haul_error *error);
    void *context;
};

/* Finds an array's range, which a relative bound needs before the first value is encoded. */
struct haul_survey;

HAUL_API enum haul_status haul_survey_create(struct haul_codec *codec,
                                             const struct haul_array *array,
                                             const struct haul_settings *settings,
                                             struct haul_survey **survey, struct haul_error *error);
/* `size` is in bytes, and a whole number of values. */
HAUL_API void haul_survey_add(struct haul_survey *survey, const void *values, size_t size);
/* Whether an isolated extreme value sets the range, which the encoder would refuse. */
HAUL_API bool haul_survey_suspect(const struct haul_survey *survey, double *fill);
HAUL_API void haul_survey_destroy(struct haul_survey *survey);

/* Writes the stream that haul_compress would. After a failure it can only be destroyed. */
struct haul_encoder;

/* `survey` has seen every value if the mode is HAUL_RELATIVE, and is otherwise NULL. For a target,
 * see haul_find_bound. */
HAUL_API enum haul_status
haul_encoder_create(struct haul_codec *codec, const struct haul_array *array,
                    const struct haul_settings *settings, const struct haul_survey *survey,
                    struct haul_sink sink, struct haul_encoder **encoder, struct haul_error *error);
HAUL_API const struct haul_info *haul_encoder_info(const struct haul_encoder *encoder);
/* The size of the next write that is encoded where it lies, without a copy; 0 at the end. */
HAUL_API size_t haul_encoder_wanted(const struct haul_encoder *encoder);
/* Takes the next `size` bytes of the array; any size will do. */
HAUL_API enum haul_status haul_encoder_write(struct haul_encoder *encoder, const void *values,
                                             size_t size, struct haul_error *error);
/* Ends the stream; fails if values are missing. */
HAUL_API enum haul_status haul_encoder_finish(struct haul_encoder *encoder,
                                              struct haul_error *error);
HAUL_API void haul_encoder_destroy(struct haul_encoder *encoder);

/* Reads a stream from front to back. After a failure it can only be destroyed. */
struct haul_decoder;

/* Reads and checks the header. */
HAUL_API enum haul_status haul_decoder_create(struct haul_codec *codec, struct haul_source source,
                                              struct haul_decoder **decoder,
                                              struct haul_error *error);
HAUL_API const struct haul_info *haul_decoder_info(const struct haul_decoder *decoder);
/* Lends the next piece of the array, a whole number of values, until the next call.
 * `*size` is 0 once the whole stream has been read and found sound. */
HAUL_API enum haul_status haul_decoder_read(struct haul_decoder *decoder, const void **values,
                                            size_t *size, struct haul_error *error);
HAUL_API void haul_decoder_destroy(struct haul_decoder *decoder);

/* The bytes with which every stream begins. */
#define HAUL_STREAM_MAGIC "\x89HAUL"

/* ---- Messages ----
 *
 * A frame is an exact copy of any bytes, with a few bytes of header and a checksum. These calls
 * run on the caller's thread and never allocate. */

/* A capacity that holds the frame of any `size` bytes. */
HAUL_API size_t haul_message_bound(size_t size);

/* `type` is a hint: it affects only the ratio. `size` need not be a whole number of values.
 * Gives HAUL_NO_SPACE, early, if the frame would not fit, so `capacity` can be the largest frame
 * worth sending. */
HAUL_API enum haul_status haul_message_compress(struct haul_codec *codec, enum haul_type type,
                                                const void *message, size_t size, void *frame,
                                                size_t capacity, size_t *frame_size,
                                                struct haul_error *error);

/* Gives the size of the message in a frame, without decoding it. */
HAUL_API enum haul_status haul_message_size(const void *frame, size_t frame_size, size_t *size,
                                            struct haul_error *error);

/* `frame_size` is exactly what haul_message_compress gave. */
HAUL_API enum haul_status haul_message_decompress(struct haul_codec *codec, const void *frame,
                                                  size_t frame_size, void *message, size_t capacity,
                                                  struct haul_error *error);

#ifdef __cplusplus
}
#endif

#endif
