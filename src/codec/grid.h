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
    struct validity validity;
};

/* `settings` gives only the fills and the valid range. */
struct grid haul_grid_for(double bound, size_t value_size, const struct haul_settings *settings);

/* Whether any value could be rounded to `value`, or it to another. A bound of 0 has no grid. */
bool haul_grid_reaches(double bound, size_t value_size, double value);

/* Whether a stream may hold `step`. */
bool haul_grid_step_is_valid(double step, size_t value_size);

/* How a tile stores its codes: as offsets from `base`, in 2, 4 or (for f64) 8 bytes.
 * Codes as large as the values cover the whole grid, and smaller ones a window around the base. */
struct code_form {
    size_t size;
    int64_t base; /* even */
};

/* Whether `form` can hold `code`, and rounds to it as every other form does. */
bool haul_grid_form_holds(struct code_form form, size_t value_size, int64_t code);

/* The kernels' constants. The form must hold its own base. */
struct quantizer haul_grid_quantizer(const struct grid *grid, size_t value_size,
                                     struct code_form form);

/* Gives the code nearest to `value`; false if it is not valid or is off the grid. */
bool haul_grid_code(const struct grid *grid, size_t value_size, double value, int64_t *code);

#endif
