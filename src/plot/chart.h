/* Lines through labelled points, over a logarithmic axis. */
#ifndef HAUL_PLOT_CHART_H
#define HAUL_PLOT_CHART_H

#include "io/output.h"

#define HAUL_CHART_MAX_LINES 4
#define HAUL_CHART_MAX_POINTS 32

struct haul_point {
    double x, y; /* finite, and `x` is positive */
    char label[32];
};

struct haul_line {
    char name[64];
    size_t count;
    struct haul_point points[HAUL_CHART_MAX_POINTS]; /* in any order */
};

struct haul_chart {
    const char *title, *x_name, *y_name;
    size_t count;
    struct haul_line lines[HAUL_CHART_MAX_LINES];
};

/* Sorts the points of each line by `y`, and joins them in that order. */
enum haul_status haul_chart_write(struct haul_chart *chart, struct haul_output *output,
                                  struct haul_error *error);

#endif
