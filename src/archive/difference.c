#include "archive/difference.h"

#include "codec/rounding.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Both arrays are widened to doubles, exactly, in blocks that stay in the first-level cache. */
#define BLOCK_LENGTH 1024
#define OUT_OF_RANGE (HAUL_DIFFERENCE_MAX_FILLS + 1)

static struct haul_operand operand_of(const struct haul_array *array)
{
    return (struct haul_operand){array->type, array->big_endian, .lowest = -INFINITY,
                                 .highest = INFINITY};
}

void haul_difference_start(struct haul_difference *difference, const struct haul_array *first,
                           const struct haul_array *second)
{
    *difference = (struct haul_difference){
        .operands = {operand_of(first), operand_of(second)},
        .minimum = INFINITY,
        .maximum = -INFINITY,
    };
}

void haul_difference_declare(struct haul_difference *difference,
                             const struct haul_settings *settings)
{
    for (int side = 0; side < 2; side++) {
        struct haul_operand *operand = &difference->operands[side];
        size_t size = haul_type_size(operand->type);
        for (unsigned i = 0; i < settings->fill_count; i++)
            operand->fills[operand->fill_count++] = to_type(settings->fills[i], size);
        if (settings->has_valid_range) {
            operand->lowest = to_type(settings->valid_min, size);
            operand->highest = to_type(settings->valid_max, size);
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

/* Which of the declared fills `value` is, counting from 1, or OUT_OF_RANGE; 0 if it is valid. */
static unsigned fill_number(const struct haul_operand *operand, double value)
{
    for (unsigned i = 0; i < operand->fill_count; i++)
        if (value == operand->fills[i])
            return i + 1;
    return value < operand->lowest || value > operand->highest ? OUT_OF_RANGE : 0;
}

double haul_operand_value(const struct haul_operand *operand, const void *values, size_t index)
{
    double value;
    widen(operand, values, index, 1, &value);
    return isfinite(value) && fill_number(operand, value) == 0 ? value : NAN;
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
    if (fill_a != fill_b || (fill_a == OUT_OF_RANGE && a != b))
        difference->fill_mismatches++;
    return fill_a == 0 && fill_b == 0;
}

/* A quick look, in vector code, that spares most blocks the screening. */
static bool may_hold_special(const struct haul_operand *operand, const double *values, size_t count)
{
    double zeros = 0; /* NaN once a value is not finite */
#pragma omp simd reduction(+ : zeros)
    for (size_t i = 0; i < count; i++)
        zeros += 0 * values[i];
    return isnan(zeros) || operand->fill_count > 0 || isfinite(operand->lowest) ||
           isfinite(operand->highest);
}

/* Moves the pairs to be measured to the front, and returns their number. */
static size_t screen(struct haul_difference *difference, double *a, double *b, size_t count)
{
    if (!may_hold_special(&difference->operands[0], a, count) &&
        !may_hold_special(&difference->operands[1], b, count))
        return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (screen_pair(difference, a[i], b[i])) {
            a[kept] = a[i];
            b[kept++] = b[i];
        }
    }
    return kept;
}

/* Whether `a - b` is rounded towards zero. Knuth's two-sum recovers what rounding took away. */
static bool difference_is_understated(double a, double b)
{
    double rounded = a - b;
    double b_part = a - rounded;
    double lost = (a - (rounded + b_part)) + (b_part - b);
    return lost != 0 && (lost > 0) == (rounded > 0);
}

/* The exact maximum of |a - b| rounded up, given the maximum of the rounded differences. */
static double round_up(double largest, const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(a[i] - b[i]) == largest && difference_is_understated(a[i], b[i]))
            return nextafter(largest, INFINITY);
    return largest;
}

/* The unit of `scaled_squares`. Its reciprocal is finite. */
static double error_unit(const struct haul_difference *difference)
{
    return fmax(difference->max_error, DBL_MIN);
}

static void add_extremes(struct haul_difference *difference, const double *a, const double *b,
                         size_t count)
{
    double minimum = difference->minimum, maximum = difference->maximum, largest = 0;
#pragma omp simd reduction(min : minimum) reduction(max : maximum, largest)
    for (size_t i = 0; i < count; i++) {
        double error = fabs(a[i] - b[i]);
        minimum = minimum < a[i] ? minimum : a[i];
        maximum = maximum > a[i] ? maximum : a[i];
        largest = largest > error ? largest : error;
    }
    difference->minimum = minimum;
    difference->maximum = maximum;
    if (largest == 0 || largest < difference->max_error)
        return;
    double old_unit = error_unit(difference);
    difference->max_error = round_up(largest, a, b, count);
    double shrink = old_unit / error_unit(difference);
    difference->scaled_squares *= shrink * shrink;
}

static void add_squares(struct haul_difference *difference, const double *a, const double *b,
                        size_t count)
{
    double scale = 1 / error_unit(difference), sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        double scaled = (a[i] - b[i]) * scale;
        sum += scaled * scaled;
    }
    difference->scaled_squares += sum;
}

void haul_difference_add(struct haul_difference *difference, const void *first, const void *second,
                         size_t count)
{
    double a[BLOCK_LENGTH], b[BLOCK_LENGTH];
    for (size_t done = 0; done < count; done += BLOCK_LENGTH) {
        size_t length = count - done < BLOCK_LENGTH ? count - done : BLOCK_LENGTH;
        widen(&difference->operands[0], first, done, length, a);
        widen(&difference->operands[1], second, done, length, b);
        size_t kept = screen(difference, a, b, length);
        add_extremes(difference, a, b, kept);
        add_squares(difference, a, b, kept);
        difference->measured += kept;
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
    return error_unit(difference) * sqrt(difference->scaled_squares / (double)difference->measured);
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
