/* An original, a result and their difference, side by side. */
#ifndef HAUL_PLOT_TRIPTYCH_H
#define HAUL_PLOT_TRIPTYCH_H

#include "io/output.h"

/* Values lie by rows, of which the first is drawn at the bottom. NaN is drawn grey. */
struct haul_triptych {
    const char *title;
    size_t width, height;
    const double *original, *result;
};

enum haul_status haul_triptych_write(const struct haul_triptych *triptych,
                                     struct haul_output *output, struct haul_error *error);

#endif
