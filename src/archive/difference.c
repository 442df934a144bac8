#include "archive/difference.h"

#include <math.h>
#include <string.h>

/* Both arrays are widened to doubles, exactly, in blocks that stay in the first-level cache. */
#define BLOCK_LENGTH 1024

void haul_difference_start(struct haul_difference *difference, const struct haul_array *first,
                           const struct haul_array *second)
{
    *difference = (struct haul_difference){
        .operands = {{.type = first->type, .big_endian = first->big_endian},
                     {.type = second->type, .big_endian = second->big_endian}},
        .minimum = INFINITY,
        .maximum = -INFINITY,
    };
}

void haul_difference_declare_fills(struct haul_difference *difference,
                                   const struct haul_settings *settings)
{
    for (int side = 0; side < 2; side++) {
        struct haul_operand *operand = &difference->operands[side];
        for (unsigned i = 0; i < settings->fill_count; i++) {
            double fill = settings->fills[i];
            operand->fills[operand->fill_count++] = operand->type == HAUL_F32 ? (float)fill : fill;
        }
    }
}

static double load_f32(const char *bytes, bool big_endian)
{
    uint32_t bits;
    float value;
    memcpy(&bits, bytes, sizeof bits);
    bits = big_endian ? __builtin_bswap32(bits) : bits;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double load_f64(const char *bytes, bool big_endian)
{
    uint64_t bits;
    double value;
    memcpy(&bits, bytes, sizeof bits);
    bits = big_endian ? __builtin_bswap64(bits) : bits;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void widen(const struct haul_operand *operand, const char *array, size_t first, size_t count,
                  double *restrict values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = operand->type == HAUL_F32
                        ? load_f32(array + (first + i) * sizeof(float), operand->big_endian)
                        : load_f64(array + (first + i) * sizeof(double), operand->big_endian);
}

/* Which of the declared fills `value` is, counting from 1; 0 if none. */
static unsigned fill_number(const struct haul_operand *operand, double value)
{
    for (unsigned i = 0; i < operand->fill_count; i++)
        if (value == operand->fills[i])
            return i + 1;
    return 0;
}

/* Counts a mismatch among NaN, infinities and fills. Returns whether the pair is free of them. */
static bool screen_pair(struct haul_difference *difference, double a, double b)
{
    if (!isfinite(a) || !isfinite(b)) {
        difference->nonfinite_mismatches += !(a == b || (isnan(a) && isnan(b)));
        return false;
    }
    unsigned fill_a = fill_number(&difference->operands[0], a);
    unsigned fill_b = fill_number(&difference->operands[1], b);
    if (fill_a != fill_b)
        difference->fill_mismatches++;
    return fill_a == 0 && fill_b == 0;
}

/* |a - b|, rounded up. Knuth's two-sum recovers what the subtraction rounded away. */
static double distance_rounded_up(double a, double b)
{
    double high = fmax(a, b), low = -fmin(a, b);
    double sum = high + low;
    double low_part = sum - high;
    double lost = (high - (sum - low_part)) + (low - low_part);
    return lost > 0 ? nextafter(sum, INFINITY) : sum;
}

static void raise_max_error(struct haul_difference *difference, double error)
{
    if (error <= difference->max_error)
        return;
    double shrink = difference->max_error / error;
    difference->scaled_squares *= shrink * shrink;
    difference->max_error = error;
}

static void measure_pair(struct haul_difference *difference, double a, double b)
{
    difference->measured++;
    difference->minimum = a < difference->minimum ? a : difference->minimum;
    difference->maximum = a > difference->maximum ? a : difference->maximum;
    double error = fabs(a - b);
    if (error >= difference->max_error) {
        if (error == 0)
            return;
        raise_max_error(difference, distance_rounded_up(a, b));
    }
    double scaled = error / difference->max_error;
    difference->scaled_squares += scaled * scaled;
}

void haul_difference_add(struct haul_difference *difference, const void *first, const void *second,
                         size_t count)
{
    double a[BLOCK_LENGTH], b[BLOCK_LENGTH];
    for (size_t done = 0; done < count; done += BLOCK_LENGTH) {
        size_t length = count - done < BLOCK_LENGTH ? count - done : BLOCK_LENGTH;
        widen(&difference->operands[0], first, done, length, a);
        widen(&difference->operands[1], second, done, length, b);
        for (size_t i = 0; i < length; i++)
            if (screen_pair(difference, a[i], b[i]))
                measure_pair(difference, a[i], b[i]);
    }
    difference->count += count;
}

double haul_difference_range(const struct haul_difference *difference)
{
    return difference->measured ? difference->maximum - difference->minimum : 0;
}

double haul_difference_rms(const struct haul_difference *difference)
{
    if (difference->measured == 0)
        return 0;
    return difference->max_error * sqrt(difference->scaled_squares / (double)difference->measured);
}

double haul_difference_psnr(const struct haul_difference *difference)
{
    return 20 * (log10(haul_difference_range(difference)) - log10(haul_difference_rms(difference)));
}

bool haul_difference_within(const struct haul_difference *difference, double bound)
{
    return difference->max_error <= bound && difference->nonfinite_mismatches == 0 &&
           difference->fill_mismatches == 0;
}
