#include "archive/snapshot.h"

#include "archive/layout.h"
#include "base/integers.h"
#include "codec/tiling.h"

#include <math.h>
#include <stdio.h>

void haul_snapshot_start(struct haul_snapshot *snapshot, const char *name,
                         const struct haul_array *array)
{
    struct haul_array view = haul_layout_in_three_axes(array);
    size_t planes = view.shape[PLANES], rows = view.shape[ROWS], columns = view.shape[COLUMNS];
    if (planes > 1)
        snprintf(snapshot->title, sizeof snapshot->title, "%s, plane %zu of %zu", name,
                 planes / 2 + 1, planes);
    else
        snprintf(snapshot->title, sizeof snapshot->title, "%s", name);
    snapshot->first = planes / 2 * rows * columns;
    if (rows == 1 && columns > 0) {
        rows = (size_t)sqrt((double)columns);
        columns = divide_up(columns, rows);
    }
    snapshot->rows = larger(rows, 1);
    snapshot->columns = larger(columns, 1);
    snapshot->height = smaller(snapshot->rows, HAUL_SNAPSHOT_SIDE);
    snapshot->width = smaller(snapshot->columns, HAUL_SNAPSHOT_SIDE);
    for (size_t sample = 0; sample < snapshot->width * snapshot->height; sample++)
        snapshot->samples[0][sample] = snapshot->samples[1][sample] = NAN;
}

void haul_snapshot_add(struct haul_snapshot *snapshot, const struct haul_difference *difference,
                       size_t position, const void *const values[2], size_t count)
{
    size_t end = position + count;
    size_t first_row = (position - smaller(position, snapshot->first)) / snapshot->columns;
    for (size_t y = divide_up(first_row * snapshot->height, snapshot->rows); y < snapshot->height;
         y++) {
        size_t row = snapshot->first + y * snapshot->rows / snapshot->height * snapshot->columns;
        if (row >= end)
            return;
        for (size_t x = 0; x < snapshot->width; x++) {
            size_t at = row + x * snapshot->columns / snapshot->width;
            for (int side = 0; side < 2 && at >= position && at < end; side++)
                snapshot->samples[side][y * snapshot->width + x] =
                    haul_operand_value(&difference->operands[side], values[side], at - position);
        }
    }
}
