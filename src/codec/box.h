/* Where a tile's values lie in memory. */
#ifndef HAUL_CODEC_BOX_H
#define HAUL_CODEC_BOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Strides are in bytes. Values are numbered in C order. */
struct box {
    uint8_t *origin;
    size_t value_size;
    size_t planes, rows, columns;
    size_t plane_stride, row_stride;
};

/* A box with no gaps. */
static inline struct box dense_box(const void *origin, size_t value_size, size_t planes,
                                   size_t rows, size_t columns)
{
    size_t row = columns * value_size;
    return (struct box){(uint8_t *)origin, value_size, planes, rows, columns, rows * row, row};
}

/* A box with no gaps, of the same shape as `box`. */
static inline struct box dense_box_like(const struct box *box, const void *origin)
{
    return dense_box(origin, box->value_size, box->planes, box->rows, box->columns);
}

static inline size_t box_count(const struct box *box)
{
    return box->planes * box->rows * box->columns;
}

/* Where a row starts, counting those of all planes. */
static inline uint8_t *line_of(const struct box *box, size_t line)
{
    return box->origin + line / box->rows * box->plane_stride + line % box->rows * box->row_stride;
}

/* Visits a box as the fewest stretches of adjacent values, all of one length:
 * `for (struct spans span = first_span(box); span.left; next_span(&span))`. */
struct spans {
    uint8_t *at;
    size_t length; /* in values */
    size_t left;   /* this one included */
    size_t per_plane, left_in_plane;
    size_t stride, plane_skip;
};

static inline struct spans first_span(const struct box *box)
{
    bool whole_rows = box->row_stride == box->columns * box->value_size;
    bool whole_planes = whole_rows && box->plane_stride == box->rows * box->row_stride;
    size_t per_plane = whole_rows ? 1 : box->rows;
    size_t planes = whole_planes ? 1 : box->planes;
    return (struct spans){
        .at = box->origin,
        .length = whole_planes ? box_count(box) : box->columns * (whole_rows ? box->rows : 1),
        .left = planes * per_plane,
        .per_plane = per_plane,
        .left_in_plane = per_plane,
        .stride = box->row_stride,
        .plane_skip = box->plane_stride - (per_plane - 1) * box->row_stride,
    };
}

static inline void next_span(struct spans *span)
{
    if (--span->left == 0)
        return;
    if (--span->left_in_plane > 0) {
        span->at += span->stride;
    } else {
        span->at += span->plane_skip;
        span->left_in_plane = span->per_plane;
    }
}

/* Copy a box to and from a dense buffer, reversing each value's bytes if `swap` is set. */
void haul_box_gather(const struct box *box, bool swap, void *dense);
void haul_box_scatter(const struct box *box, bool swap, const void *dense);

#endif
