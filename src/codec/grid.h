/* The grid of multiples to which a bound lets values be rounded.
 *
 * It depends on the bound and the type alone. So a decoded value is already on it, and compressing
 * that again changes nothing. */
#ifndef HAUL_CODEC_GRID_H
#define HAUL_CODEC_GRID_H

#include "codec/kernels/kernels.h"

/* Each double is exactly a value of the array's type. */
struct grid {
    double step; /* 0 if the bound is too tight for any grid */
    double inverse, bound;
    unsigned fill_count;
    double fills[HAUL_MAX_FILLS];
    bool fills_in_reach; /* a fill is near enough to zero to have a narrow code */
};

/* `settings` gives only the fills. */
struct grid haul_grid_for(double bound, size_t value_size, const struct haul_settings *settings);

/* Whether a stream may hold `step`. */
bool haul_grid_step_is_valid(double step, size_t value_size);

bool haul_grid_is_fill(const struct grid *grid, double value);

/* Codes lie in [-limit, limit). */
double haul_grid_code_limit(size_t value_size, bool wide);

/* The kernels' constants for words that count from the code `base`. */
struct quantizer haul_grid_quantizer(const struct grid *grid, size_t value_size, bool wide,
                                     int64_t base);

#endif
