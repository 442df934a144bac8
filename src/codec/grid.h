/* From settings to their grid.
 *
 * It depends on the bound and the type alone. So a decoded value is already on it, and compressing
 * that again changes nothing. */
#ifndef HAUL_CODEC_GRID_H
#define HAUL_CODEC_GRID_H

#include "codec/rules/grid.h"

#include <shorthaul/codec.h>

/* `settings` gives only the fills and the valid range. */
struct grid haul_grid_for(double bound, size_t value_size, const struct haul_settings *settings);

/* Whether any value could be rounded to `value`, or it to another. A bound of 0 has no grid. */
bool haul_grid_reaches(double bound, size_t value_size, double value);

/* Whether a stream may hold `step`. */
bool haul_grid_step_is_valid(double step, size_t value_size);

#endif
