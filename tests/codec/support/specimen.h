/* An array with its values and settings, and what the codec promises about it. */
#ifndef TESTS_CODEC_SUPPORT_SPECIMEN_H
#define TESTS_CODEC_SUPPORT_SPECIMEN_H

#include "buffer.h"
#include "number.h"
#include "texture.h"

struct specimen {
    struct haul_array array;
    struct haul_settings settings;
    struct buffer values;
    uint64_t seed; /* to name it in a failure */
};

/* ARRAY(HAUL_F32, 20, 30) describes an array in C order. */
#define ARRAY(value_type, ...)                                                                     \
    {                                                                                              \
        .type = (value_type), .rank = COUNT_OF(((uint64_t[]){__VA_ARGS__})),                       \
        .shape = {__VA_ARGS__},                                                                    \
    }

/* The length of the axis that is `place` from the fastest. */
size_t fast_axis(const struct haul_array *array, unsigned place);

/* A bound of 0 stands for the lossless mode. */
struct specimen specimen_make(struct haul_array array, enum texture texture, double bound);

/* Any shape of up to about `most` values, and any layout, alignment, texture, fills and range.
 * The mode is lossless or absolute. */
struct specimen specimen_draw(uint64_t seed, size_t most);

/* Each run of this many seeds gives every type, with each preset, in each of the modes below. */
#define KIND_COUNT (TYPE_COUNT * 2 * 3)

/* The same of any type and preset. The mode is lossless, absolute or pointwise. */
struct specimen specimen_draw_any(uint64_t seed, size_t most);

/* One seed in three is for specimen_draw, and the others for specimen_draw_any. */
struct specimen specimen_draw_mixed(uint64_t seed, size_t most);

typedef struct specimen drawer(uint64_t seed, size_t most);

/* Sets the valid range to lie between two values, unless one is NaN. */
void set_valid_range(struct haul_settings *settings, double one, double other);

void specimen_release(const struct specimen *specimen);

size_t specimen_count(const struct specimen *specimen);

/* `values` is laid out as the specimen's are. `index` counts numbers, two to a complex value. */
uint64_t specimen_bits(const struct specimen *specimen, const uint8_t *values, size_t index);
double specimen_value(const struct specimen *specimen, const uint8_t *values, size_t index);

/* Changes one of its own numbers, which are f32 or f64. */
void specimen_set(const struct specimen *specimen, size_t index, double value);

/* Whether `value` is finite, not a fill, and in the valid range. */
bool specimen_is_valid(const struct specimen *specimen, long double value);

/* From the least of its valid numbers to the greatest. */
long double specimen_range(const struct specimen *specimen);

/* In decibels, over the valid values. */
double specimen_psnr(const struct specimen *specimen, const uint8_t *decoded);

/* Describes the first promise that `decoded` breaks, or gives NULL. A bound of 0 promises the very
 * same bits. Another is absolute, unless the specimen's mode is pointwise. */
const char *specimen_broken_promise(const struct specimen *specimen, const uint8_t *decoded,
                                    double bound);

/* haul_compress and haul_message_compress, in one form. */
typedef enum haul_status writer(struct haul_codec *codec, const struct specimen *specimen,
                                void *out, size_t capacity, size_t *size);
writer write_stream, write_frame;

#endif
