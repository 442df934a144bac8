#include "archive/difference.h"

#include "terms/numbers.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Where doubles hold both arrays exactly, they are widened in blocks that stay in the first-level
 * cache. */
#define BLOCK_LENGTH 1024
#define LANES 16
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
        for (unsigned i = 0; i < settings->fill_count; i++)
            operand->fills[operand->fill_count++] =
                round_to_type(operand->type, settings->fills[i]);
        if (settings->has_valid_range) {
            bool rounds = !holds_integers(operand->type);
            double lowest = settings->valid_min, highest = settings->valid_max;
            operand->lowest = rounds ? round_to_type(operand->type, lowest) : lowest;
            operand->highest = rounds ? round_to_type(operand->type, highest) : highest;
        }
    }
}

static float load_float(const char *bytes)
{
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static void widen(const struct haul_operand *operand, const char *array, size_t first, size_t count,
                  double *restrict values)
{
    size_t size = haul_type_size(operand->type);
    const char *bytes = array + first * size;
    bool big_endian = operand->big_endian;
    /* The common types get loops that the compiler can vectorise. */
    if (operand->type == HAUL_F32 && !big_endian)
        for (size_t i = 0; i < count; i++)
            values[i] = load_float(bytes + i * sizeof(float));
    else if (operand->type == HAUL_F64 && !big_endian)
        memcpy(values, bytes, count * size);
    else
        for (size_t i = 0; i < count; i++)
            values[i] = (double)load_part(operand->type, big_endian, bytes + i * size, 0);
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

static void raise_max_error(struct haul_difference *difference, double error)
{
    double old_unit = error_unit(difference);
    difference->max_error = error;
    double shrink = old_unit / error_unit(difference);
    difference->scaled_squares *= shrink * shrink;
}

/* Each lane keeps its own extremes, so that no comparison waits for the last. */
struct lanes {
    double minimum[LANES], maximum[LANES], error[LANES], share[LANES];
};

/* A share is NaN, and so passed over, for a zero that is kept. */
INLINE void add_to_lane(struct lanes *lanes, size_t lane, double a, double b)
{
    double error = fabs(a - b), share = error / fabs(a);
    lanes->minimum[lane] = a < lanes->minimum[lane] ? a : lanes->minimum[lane];
    lanes->maximum[lane] = a > lanes->maximum[lane] ? a : lanes->maximum[lane];
    lanes->error[lane] = error > lanes->error[lane] ? error : lanes->error[lane];
    lanes->share[lane] = share > lanes->share[lane] ? share : lanes->share[lane];
}

static void add_extremes(struct haul_difference *difference, const double *a, const double *b,
                         size_t count)
{
    struct lanes lanes = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        lanes.minimum[lane] = INFINITY;
        lanes.maximum[lane] = -INFINITY;
    }
    for (size_t first = 0; first < count; first += LANES) {
        size_t length = smaller(count - first, LANES);
#pragma omp simd
        for (size_t lane = 0; lane < length; lane++)
            add_to_lane(&lanes, lane, a[first + lane], b[first + lane]);
    }
    double largest = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        difference->minimum = fmin(difference->minimum, lanes.minimum[lane]);
        difference->maximum = fmax(difference->maximum, lanes.maximum[lane]);
        difference->max_pointwise_error = fmax(difference->max_pointwise_error, lanes.share[lane]);
        largest = fmax(largest, lanes.error[lane]);
    }
    if (largest > 0 && largest >= difference->max_error)
        raise_max_error(difference, round_up(largest, a, b, count));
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

static void add_block(struct haul_difference *difference, const void *first, const void *second,
                      size_t start, size_t length)
{
    double a[BLOCK_LENGTH], b[BLOCK_LENGTH];
    widen(&difference->operands[0], first, start, length, a);
    widen(&difference->operands[1], second, start, length, b);
    size_t kept = screen(difference, a, b, length);
    add_extremes(difference, a, b, kept);
    add_squares(difference, a, b, kept);
    difference->measured += kept;
}

/* ---- Complex numbers and 64-bit integers, which are more than a double holds ---- */

struct wide_value {
    long double real, imaginary;
};

static bool is_wide(enum haul_type type)
{
    return parts_of(type) > 1 || type == HAUL_I64 || type == HAUL_U64;
}

static struct wide_value load_wide(const struct haul_operand *operand, const char *array,
                                   size_t index)
{
    enum haul_type type = operand->type;
    size_t size = haul_type_size(type);
    const char *bytes = array + index * size;
    return (struct wide_value){load_part(type, operand->big_endian, bytes, 0),
                               parts_of(type) > 1 ? load_part(type, operand->big_endian, bytes, 1)
                                                  : 0};
}

static long double modulus(long double real, long double imaginary)
{
    return sqrtl(real * real + imaginary * imaginary);
}

static void add_wide_pair(struct haul_difference *difference, struct wide_value a,
                          struct wide_value b, bool is_complex)
{
    if (!screen_pair(difference, (double)a.real, (double)b.real) ||
        (is_complex && !screen_pair(difference, (double)a.imaginary, (double)b.imaginary)))
        return;
    double ends[] = {(double)a.real, (double)(is_complex ? a.imaginary : a.real)};
    difference->minimum = fmin(difference->minimum, fmin(ends[0], ends[1]));
    difference->maximum = fmax(difference->maximum, fmax(ends[0], ends[1]));
    long double error = modulus(a.real - b.real, a.imaginary - b.imaginary);
    double rounded = (double)error, share = (double)(error / modulus(a.real, a.imaginary));
    if (error > difference->max_error)
        raise_max_error(difference, rounded < error ? nextafter(rounded, INFINITY) : rounded);
    difference->max_pointwise_error = fmax(difference->max_pointwise_error, share);
    double scaled = rounded / error_unit(difference);
    difference->scaled_squares += scaled * scaled;
    difference->measured++;
}

/* ---- Totals ---- */

void haul_difference_add(struct haul_difference *difference, const void *first, const void *second,
                         size_t count)
{
    const struct haul_operand *a = &difference->operands[0], *b = &difference->operands[1];
    bool is_complex = parts_of(a->type) > 1 || parts_of(b->type) > 1;
    if (is_wide(a->type) || is_wide(b->type))
        for (size_t i = 0; i < count; i++)
            add_wide_pair(difference, load_wide(a, first, i), load_wide(b, second, i), is_complex);
    else
        for (size_t done = 0; done < count; done += BLOCK_LENGTH)
            add_block(difference, first, second, done, smaller(count - done, BLOCK_LENGTH));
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

bool haul_difference_keeps(const struct haul_difference *difference,
                           const struct haul_settings *settings, double absolute_bound)
{
    bool within = settings->mode == HAUL_POINTWISE
                      ? difference->max_pointwise_error <= settings->bound
                      : difference->max_error <= absolute_bound;
    return within && difference->nonfinite_mismatches == 0 && difference->fill_mismatches == 0;
}
