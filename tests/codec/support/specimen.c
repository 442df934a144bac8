#include "specimen.h"

#include "base/bytes.h"

#include <math.h>
#include <stdlib.h>

static uint64_t in_order_of(const struct haul_array *array, uint64_t bits)
{
    return array->big_endian ? __builtin_bswap64(bits) >> (64 - 8 * number_size(array->type))
                             : bits;
}

uint64_t specimen_bits(const struct specimen *specimen, const uint8_t *values, size_t index)
{
    size_t size = number_size(specimen->array.type);
    return in_order_of(&specimen->array, load_integer(values + index * size, size));
}

void specimen_set(const struct specimen *specimen, size_t index, double value)
{
    size_t size = number_size(specimen->array.type);
    put_integer(specimen->values.at + index * size,
                in_order_of(&specimen->array, bits_of_value(value, size)), size);
}

size_t fast_axis(const struct haul_array *array, unsigned place)
{
    if (place >= array->rank)
        return 1;
    return array->shape[array->fortran_order ? place : array->rank - 1 - place];
}

/* Integers are a texture of doubles, magnified and moved to anywhere in their type. */
struct placement {
    long double scale, offset;
};

static struct placement draw_placement(enum haul_type type, struct random *random)
{
    if (!is_integer_type(type))
        return (struct placement){0};
    size_t bits = 8 * number_size(type);
    long double scale = ldexpl(1, (int)random_below(random, one_in(random, 2) ? 8 : bits) - 4);
    const long double offsets[] = {0, number_of_bits(type, random_bits(random) >> (64 - bits)),
                                   number_of_bits(type, bits_of_number(type, INFINITY)),
                                   number_of_bits(type, bits_of_number(type, -INFINITY))};
    return (struct placement){scale, offsets[random_below(random, COUNT_OF(offsets))]};
}

/* The sum of two integers is the same in every machine's long double. */
static uint64_t placed(enum haul_type type, struct placement placement, double value)
{
    return bits_of_number(
        type, is_integer_type(type) ? rintl(value * placement.scale) + placement.offset : value);
}

static struct buffer paint(const struct haul_array *array, enum texture texture, size_t skew,
                           struct random *random)
{
    size_t size;
    if (haul_array_size(array, &size, NULL) != HAUL_OK)
        abort();
    struct buffer values = buffer_make(size, skew);
    size_t planes = 1;
    for (unsigned place = 2; place < array->rank; place++)
        planes *= fast_axis(array, place);
    size_t each = number_size(array->type);
    size_t real_size = is_integer_type(array->type) ? sizeof(double) : larger(each, sizeof(float));
    bool converted = is_integer_type(array->type) || each != real_size;
    struct buffer reals = buffer_make(size / each * real_size, 0);
    struct box box = dense_box(reals.at, real_size, planes, fast_axis(array, 1),
                               fast_axis(array, 0) * part_count(array->type));
    texture_paint(texture, &box, random);
    struct placement placement = draw_placement(array->type, random);
    for (size_t index = 0; index < box_count(&box); index++) {
        uint64_t bits = load_integer(reals.at + index * real_size, real_size);
        if (converted && texture != BITS)
            bits = placed(array->type, placement, value_of_bits(bits, real_size));
        put_integer(values.at + index * each, in_order_of(array, bits), each);
    }
    buffer_release(reals);
    return values;
}

struct specimen specimen_make(struct haul_array array, enum texture texture, double bound)
{
    struct haul_settings settings = {.mode = bound > 0 ? HAUL_ABSOLUTE : HAUL_LOSSLESS,
                                     .bound = bound};
    return (struct specimen){array, settings, paint(&array, texture, 0, &(struct random){0}), 0};
}

static struct haul_array draw_array(enum haul_type type, size_t most, struct random *random)
{
    struct haul_array array = {.type = type};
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
    double fill = choices[random_below(random, COUNT_OF(choices))];
    enum haul_type type = specimen->array.type;
    bool as_given = !isfinite(fill) || (!is_integer_type(type) && type != HAUL_F16);
    double held = (double)number_of_bits(type, bits_of_number(type, fill));
    return as_given ? fill : held;
}

static double draw_bound(const struct specimen *specimen, enum texture texture,
                         struct random *random)
{
    enum haul_type type = specimen->array.type;
    size_t size = number_size(type);
    bool pointwise = specimen->settings.mode == HAUL_POINTWISE;
    if (!pointwise && !is_integer_type(type))
        return texture_draw_bound(texture, larger(size, sizeof(float)), random);
    double significand = one_in(random, 3) ? 1 : 1 + random_fraction(random);
    int octaves = (int)random_below(random, one_in(random, 2) ? 8 : 8 * size + 2);
    return ldexp(significand, pointwise ? -octaves : octaves - 1);
}

static struct specimen draw_values(enum haul_type type, size_t most, enum texture *texture,
                                   struct random *random)
{
    struct specimen specimen = {.array = draw_array(type, most, random)};
    *texture = (enum texture)random_below(random, TEXTURE_COUNT);
    size_t skew = random_below(random, 64);
    specimen.values = paint(&specimen.array, *texture, skew, random);
    return specimen;
}

static void draw_settings(struct specimen *specimen, enum haul_mode mode, enum texture texture,
                          struct random *random)
{
    struct haul_settings *settings = &specimen->settings;
    settings->mode = mode;
    if (mode != HAUL_LOSSLESS)
        settings->bound = draw_bound(specimen, texture, random);
    while (settings->fill_count < HAUL_MAX_FILLS && one_in(random, 3))
        settings->fills[settings->fill_count++] = draw_fill(specimen, random);
    if (one_in(random, 4)) {
        double one = draw_fill(specimen, random);
        set_valid_range(settings, one, draw_fill(specimen, random));
    }
}

struct specimen specimen_draw(uint64_t seed, size_t most)
{
    struct random random = {seed};
    enum texture texture;
    enum haul_type type = one_in(&random, 2) ? HAUL_F32 : HAUL_F64;
    struct specimen specimen = draw_values(type, most, &texture, &random);
    draw_settings(&specimen, one_in(&random, 4) ? HAUL_LOSSLESS : HAUL_ABSOLUTE, texture, &random);
    specimen.seed = seed;
    return specimen;
}

struct specimen specimen_draw_any(uint64_t seed, size_t most)
{
    static const enum haul_mode modes[] = {HAUL_ABSOLUTE, HAUL_POINTWISE, HAUL_LOSSLESS};
    struct random random = {seed};
    enum texture texture;
    struct specimen specimen = draw_values(HAUL_F32 + seed % TYPE_COUNT, most, &texture, &random);
    draw_settings(&specimen, modes[seed / TYPE_COUNT / 2 % COUNT_OF(modes)], texture, &random);
    specimen.settings.preset = seed / TYPE_COUNT % 2 ? HAUL_SMALL : HAUL_FAST;
    specimen.settings.rewritable = one_in(&random, 3);
    specimen.seed = seed;
    return specimen;
}

struct specimen specimen_draw_mixed(uint64_t seed, size_t most)
{
    return seed % 3 == 0 ? specimen_draw(seed / 3, most)
                         : specimen_draw_any(seed - seed / 3 - 1, most);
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
    return (double)number_of_bits(specimen->array.type, specimen_bits(specimen, values, index));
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
