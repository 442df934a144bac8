#include "texture.h"

#include "base/bytes.h"

#include <float.h>
#include <math.h>

uint64_t bits_of_value(double value, size_t value_size)
{
    float narrow = (float)value;
    return value_size == sizeof narrow ? load_integer(&narrow, sizeof narrow)
                                       : load_integer(&value, sizeof value);
}

double value_of_bits(uint64_t bits, size_t value_size)
{
    float narrow;
    double value;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&value, &bits, sizeof value);
    return value_size == sizeof narrow ? narrow : value;
}

static double largest_finite(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_MAX : DBL_MAX;
}

static double smallest_normal(size_t value_size)
{
    return value_size == sizeof(float) ? FLT_MIN : DBL_MIN;
}

/* Two parabolas that pass for a sine. */
static double wave(size_t position, size_t period)
{
    double phase = 2 * (double)(position % period) / (double)period - 1;
    return 4 * phase * (1 - fabs(phase));
}

double texture_waves(const struct box *box, size_t index)
{
    size_t row = index / box->columns;
    return wave(index % box->columns, 211) * wave(row % box->rows + 9, 67) *
           wave(row / box->rows + 5, 41);
}

static double noise(struct random *random)
{
    return 2 * random_fraction(random) - 1;
}

/* The same number for the same key. */
static double noise_of(uint64_t key)
{
    return noise(&(struct random){key});
}

static uint64_t special_bits(size_t value_size, struct random *random)
{
    uint64_t infinity = bits_of_value(INFINITY, value_size);
    uint64_t sign = one_in(random, 2) ? bits_of_value(-0.0, value_size) : 0;
    uint64_t any_nan = infinity | random_bits(random) | 1;
    const uint64_t choices[] = {any_nan, infinity + 1, infinity, infinity - 1, 1, 0};
    return sign | choices[random_below(random, COUNT_OF(choices))];
}

/* `run` numbers the stretch in which the value lies. */
static double value_at(enum texture texture, const struct box *box, size_t index, size_t run,
                       struct random *random)
{
    static const double centres[] = {3, -700, 90000};
    switch (texture) {
    case CONSTANT:
        return 273.15;
    case SIGNED:
        return 20 * texture_waves(box, index);
    case NOISE:
        return noise(random);
    case RUNS:
        return 100 * noise_of(run);
    case MASKED:
        return run % 2 ? MASK_VALUE : 280 + 20 * texture_waves(box, index);
    case SUBNORMAL:
        return 2 * noise(random) * smallest_normal(box->value_size);
    case ENORMOUS:
        return noise(random) * largest_finite(box->value_size);
    case WIDE:
        return ldexp(noise_of(index), (int)random_below(random, 60) - 20);
    case QUARTERS:
        return (double)random_below(random, 1024) / 4 - 128;
    case INTERLEAVED:
        return centres[index % 3] * (2 + wave(index / 3, 5003));
    case REPEATS:
        return 100 * noise_of(random_below(random, 40));
    case SITES:
        return centres[index % 3] * (20 + noise_of(random_below(random, 20)));
    default:
        return 280 + 20 * texture_waves(box, index);
    }
}

void texture_paint(enum texture texture, const struct box *box, struct random *random)
{
    size_t rarity = 8 * random_length(random, 64); /* of special values, and of new stretches */
    size_t run = random_below(random, 2);
    for (size_t index = 0; index < box_count(box); index++) {
        bool event = one_in(random, rarity);
        run += event;
        uint64_t bits;
        if (texture == BITS)
            bits = random_bits(random);
        else if (texture == SPECIALS && event)
            bits = special_bits(box->value_size, random);
        else
            bits = bits_of_value(value_at(texture, box, index, run, random), box->value_size);
        put_integer(box->origin + index * box->value_size, bits, box->value_size);
    }
}

double texture_draw_bound(enum texture texture, size_t value_size, struct random *random)
{
    static const double limits[] = {0, DBL_TRUE_MIN, DBL_MIN, FLT_MIN, FLT_MAX, DBL_MAX};
    if (one_in(random, 16))
        return limits[random_below(random, COUNT_OF(limits))];
    double loosest = texture == ENORMOUS    ? largest_finite(value_size) / 2
                     : texture == SUBNORMAL ? 64 * smallest_normal(value_size)
                                            : 512;
    size_t octaves = texture == SUBNORMAL ? 10 : 8 * value_size + 4;
    /* A power of two gets a grid with no margin. */
    double significand = one_in(random, 3) ? 1 : 1 + random_fraction(random);
    return ldexp(loosest * significand, -(int)random_below(random, octaves));
}
