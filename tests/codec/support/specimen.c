#include "specimen.h"

#include "base/bytes.h"

#include <math.h>
#include <stdlib.h>

static uint64_t bits_at(const struct haul_array *array, const uint8_t *values, size_t index)
{
    size_t size = haul_type_size(array->type);
    uint64_t bits = load_integer(values + index * size, size);
    if (!array->big_endian)
        return bits;
    return size == sizeof(float) ? __builtin_bswap32((uint32_t)bits) : __builtin_bswap64(bits);
}

/* The length of the axis that is `place` from the fastest. */
static size_t fast_axis(const struct haul_array *array, unsigned place)
{
    if (place >= array->rank)
        return 1;
    return array->shape[array->fortran_order ? place : array->rank - 1 - place];
}

static struct buffer paint(const struct haul_array *array, enum texture texture, size_t skew,
                           struct random *random)
{
    size_t size;
    if (haul_array_size(array, &size, NULL) != HAUL_OK)
        abort();
    struct buffer values = buffer_make(size, skew);
    size_t value_size = haul_type_size(array->type);
    size_t planes = 1;
    for (unsigned place = 2; place < array->rank; place++)
        planes *= fast_axis(array, place);
    struct box box =
        dense_box(values.at, value_size, planes, fast_axis(array, 1), fast_axis(array, 0));
    texture_paint(texture, &box, random);
    for (size_t index = 0; array->big_endian && index < box_count(&box); index++)
        put_integer(values.at + index * value_size, bits_at(array, values.at, index), value_size);
    return values;
}

struct specimen specimen_make(struct haul_array array, enum texture texture, double bound)
{
    struct haul_settings settings = {.mode = bound > 0 ? HAUL_ABSOLUTE : HAUL_LOSSLESS,
                                     .bound = bound};
    return (struct specimen){array, settings, paint(&array, texture, 0, &(struct random){0}), 0};
}

static struct haul_array draw_array(size_t most, struct random *random)
{
    struct haul_array array = {.type = one_in(random, 2) ? HAUL_F32 : HAUL_F64};
    array.fortran_order = one_in(random, 4);
    array.big_endian = one_in(random, 4);
    array.rank = one_in(random, 32) ? 0 : (unsigned)random_length(random, 6);
    size_t left = one_in(random, 2) ? most : random_length(random, most);
    left -= random_below(random, left / 2);
    for (unsigned axis = 0; axis < array.rank; axis++) {
        /* Each new axis takes a random place, so that the long one may be any. */
        size_t length = axis + 1 < array.rank ? random_length(random, left) : left;
        size_t place = random_below(random, axis + 1);
        array.shape[axis] = array.shape[place];
        array.shape[place] = one_in(random, 64) ? 0 : length;
        left /= length;
    }
    return array;
}

/* Whole numbers lie on many grids, so other values would round to such a fill. */
static double draw_fill(const struct specimen *specimen, struct random *random)
{
    size_t count = specimen_count(specimen);
    double present =
        count > 0 ? specimen_value(specimen, specimen->values.at, random_below(random, count)) : 1;
    const double choices[] = {MASK_VALUE, present, rint(present), 0, -999.9, NAN, INFINITY};
    return choices[random_below(random, COUNT_OF(choices))];
}

struct specimen specimen_draw(uint64_t seed, size_t most)
{
    struct random random = {seed};
    struct specimen specimen = {.array = draw_array(most, &random), .seed = seed};
    enum texture texture = (enum texture)random_below(&random, TEXTURE_COUNT);
    size_t skew = random_below(&random, 64);
    specimen.values = paint(&specimen.array, texture, skew, &random);
    struct haul_settings *settings = &specimen.settings;
    if (!one_in(&random, 4)) {
        settings->mode = HAUL_ABSOLUTE;
        settings->bound = texture_draw_bound(texture, haul_type_size(specimen.array.type), &random);
    }
    while (settings->fill_count < HAUL_MAX_FILLS && one_in(&random, 3))
        settings->fills[settings->fill_count++] = draw_fill(&specimen, &random);
    if (one_in(&random, 4)) {
        double one = draw_fill(&specimen, &random);
        set_valid_range(settings, one, draw_fill(&specimen, &random));
    }
    return specimen;
}

void set_valid_range(struct haul_settings *settings, double one, double other)
{
    settings->has_valid_range = !isnan(one) && !isnan(other);
    settings->valid_min = one < other ? one : other;
    settings->valid_max = one < other ? other : one;
}

void specimen_release(const struct specimen *specimen)
{
    buffer_release(specimen->values);
}

size_t specimen_count(const struct specimen *specimen)
{
    return specimen->values.size / haul_type_size(specimen->array.type);
}

double specimen_value(const struct specimen *specimen, const uint8_t *values, size_t index)
{
    return value_of_bits(bits_at(&specimen->array, values, index),
                         haul_type_size(specimen->array.type));
}

bool specimen_is_valid(const struct specimen *specimen, double value)
{
    size_t size = haul_type_size(specimen->array.type);
    for (unsigned index = 0; index < specimen->settings.fill_count; index++)
        if (value == value_of_bits(bits_of_value(specimen->settings.fills[index], size), size))
            return false;
    const struct haul_settings *settings = &specimen->settings;
    return isfinite(value) && (!settings->has_valid_range ||
                               (value >= settings->valid_min && value <= settings->valid_max));
}

/* Whether |a - b| <= bound, exactly. Where the difference rounds to the bound itself, Knuth's
 * two-sum recovers what the rounding took. */
static bool within(double a, double b, double bound)
{
    double high = a > b ? a : b;
    double low = a > b ? b : a;
    double difference = high - low;
    if (difference != bound)
        return difference < bound;
    double part = difference - high;
    return (high - (difference - part)) - (low + part) <= 0;
}

const char *specimen_broken_promise(const struct specimen *specimen, const uint8_t *decoded,
                                    double bound)
{
    const uint8_t *values = specimen->values.at;
    for (size_t index = 0, count = specimen_count(specimen); index < count; index++) {
        if (bits_at(&specimen->array, values, index) == bits_at(&specimen->array, decoded, index))
            continue;
        double before = specimen_value(specimen, values, index);
        double after = specimen_value(specimen, decoded, index);
        if (bound == 0)
            return "a value of an exact stream changed";
        if (!specimen_is_valid(specimen, before))
            return "a value that is not valid changed";
        if (!specimen_is_valid(specimen, after))
            return "a valid value is no longer valid";
        if (!within(before, after, bound))
            return "a value is past the bound";
    }
    return NULL;
}

enum haul_status write_stream(struct haul_codec *codec, const struct specimen *specimen, void *out,
                              size_t capacity, size_t *size)
{
    return haul_compress(codec, &specimen->array, specimen->values.at, &specimen->settings, out,
                         capacity, size, NULL);
}

enum haul_status write_frame(struct haul_codec *codec, const struct specimen *specimen, void *out,
                             size_t capacity, size_t *size)
{
    return haul_message_compress(codec, specimen->array.type, specimen->values.at,
                                 specimen->values.size, out, capacity, size, NULL);
}
