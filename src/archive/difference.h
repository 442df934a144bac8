/* Statistics of the difference between two arrays, gathered piece by piece. */
#ifndef HAUL_ARCHIVE_DIFFERENCE_H
#define HAUL_ARCHIVE_DIFFERENCE_H

#include <shorthaul/codec.h>

/* Values of the user and of two streams. */
#define HAUL_DIFFERENCE_MAX_FILLS (3 * HAUL_MAX_FILLS)

/* One of the two arrays. */
struct haul_operand {
    enum haul_type type;
    bool big_endian;
    unsigned fill_count;
    double fills[HAUL_DIFFERENCE_MAX_FILLS]; /* rounded to `type` */
    double lowest, highest;                  /* values beyond these count as fills too */
};

/* A pair is measured if neither value, nor a part of one, is a NaN, an infinity or a fill. */
struct haul_difference {
    struct haul_operand operands[2];
    uint64_t count, measured;
    uint64_t nonfinite_mismatches, fill_mismatches;
    /* Rounded up, so `max_error <= bound` is true exactly when it is true of the real numbers. */
    double max_error;
    double max_pointwise_error; /* over the size of the first array's value */
    double minimum, maximum;    /* of the first array's measured values, or of their parts */
    /* The sum of (error / max_error)^2: plain squares overflow and underflow. */
    double scaled_squares;
};

void haul_difference_start(struct haul_difference *difference, const struct haul_array *first,
                           const struct haul_array *second);
/* Takes the fills and the valid range. */
void haul_difference_declare(struct haul_difference *difference,
                             const struct haul_settings *settings);
void haul_difference_add(struct haul_difference *difference, const void *first, const void *second,
                         size_t count);

/* One value of an operand, or its real part; NaN if it would not be measured. */
double haul_operand_value(const struct haul_operand *operand, const void *values, size_t index);

double haul_difference_range(const struct haul_difference *difference);
double haul_difference_rms(const struct haul_difference *difference);
/* 20 log10(range / rms), in dB; not finite if either is 0. */
double haul_difference_psnr(const struct haul_difference *difference);
/* Whether NaN, infinities and fills are in place, and every value is within the pointwise bound of
 * `settings` or, if they have none, within `absolute_bound`. */
bool haul_difference_keeps(const struct haul_difference *difference,
                           const struct haul_settings *settings, double absolute_bound);

#endif
