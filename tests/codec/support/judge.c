/* Judges decoded values by what the codec promises. */
#include "specimen.h"

#include <math.h>

/* A fill names every 64-bit integer whose nearest double it is. */
static bool is_fill(enum haul_type type, double fill, long double value)
{
    return (double)value == (is_integer_type(type)
                                 ? rint(fill)
                                 : (double)number_of_bits(type, bits_of_number(type, fill)));
}

bool specimen_is_valid(const struct specimen *specimen, long double value)
{
    const struct haul_settings *settings = &specimen->settings;
    for (unsigned index = 0; index < settings->fill_count; index++)
        if (is_fill(specimen->array.type, settings->fills[index], value))
            return false;
    return isfinite(value) && (!settings->has_valid_range ||
                               (value >= settings->valid_min && value <= settings->valid_max));
}

static long double number_at(const struct specimen *specimen, const uint8_t *values, size_t index)
{
    return number_of_bits(specimen->array.type, specimen_bits(specimen, values, index));
}

static size_t number_count(const struct specimen *specimen)
{
    return specimen->values.size / number_size(specimen->array.type);
}

long double specimen_range(const struct specimen *specimen)
{
    long double least = INFINITY;
    long double most = -INFINITY;
    for (size_t index = 0; index < number_count(specimen); index++) {
        long double value = number_at(specimen, specimen->values.at, index);
        if (specimen_is_valid(specimen, value)) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
    }
    return most > least ? most - least : 0;
}

double specimen_psnr(const struct specimen *specimen, const uint8_t *decoded)
{
    long double squared = 0;
    size_t valid = 0;
    for (size_t index = 0; index < number_count(specimen); index++) {
        long double value = number_at(specimen, specimen->values.at, index);
        if (specimen_is_valid(specimen, value)) {
            long double error = number_at(specimen, decoded, index) - value;
            squared += error * error;
            valid++;
        }
    }
    if (squared == 0)
        return INFINITY;
    long double mean = squared * (long double)part_count(specimen->array.type) / valid;
    return (double)(20 * log10l(specimen_range(specimen) / sqrtl(mean)));
}

/* Whether |a - b| <= bound, exactly. Where the difference rounds to the bound itself, Knuth's
 * two-sum recovers what the rounding took. */
static bool within(long double a, long double b, double bound)
{
    long double high = a > b ? a : b;
    long double low = a > b ? b : a;
    long double difference = high - low;
    if (difference != bound)
        return difference < bound;
    long double part = difference - high;
    return (high - (difference - part)) - (low + part) <= 0;
}

/* Adds the square of the number's error to `*squared`. */
static const char *judge_number(const struct specimen *specimen, const uint8_t *decoded,
                                size_t index, double bound, long double *squared)
{
    uint64_t old_bits = specimen_bits(specimen, specimen->values.at, index);
    uint64_t new_bits = specimen_bits(specimen, decoded, index);
    if (old_bits == new_bits)
        return NULL;
    long double before = number_of_bits(specimen->array.type, old_bits);
    long double after = number_of_bits(specimen->array.type, new_bits);
    if (bound == 0)
        return "a value of an exact stream changed";
    if (!specimen_is_valid(specimen, before))
        return "a value that is not valid changed";
    if (!specimen_is_valid(specimen, after))
        return "a valid value is no longer valid";
    if (specimen->settings.mode != HAUL_POINTWISE) {
        *squared += (after - before) * (after - before);
        return within(before, after, bound) ? NULL : "a value is past the bound";
    }
    if (!(before * after > 0))
        return "a zero or a sign changed";
    return fabsl(after - before) <= bound * fabsl(before) ? NULL : "a value is past its own bound";
}

const char *specimen_broken_promise(const struct specimen *specimen, const uint8_t *decoded,
                                    double bound)
{
    size_t parts = part_count(specimen->array.type);
    for (size_t index = 0, count = specimen_count(specimen); index < count; index++) {
        long double squared = 0;
        for (size_t part = 0; part < parts; part++) {
            const char *broken =
                judge_number(specimen, decoded, index * parts + part, bound, &squared);
            if (broken)
                return broken;
        }
        if (parts > 1 && squared > (long double)bound * bound)
            return "the modulus of an error is past the bound";
    }
    return NULL;
}
