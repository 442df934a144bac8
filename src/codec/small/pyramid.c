#include "codec/small/pyramid.h"

#include "codec/small/entropy.h"
#include "codec/small/model.h"
#include "codec/small/order.h"

#include <math.h>

enum {
    MAX_PASSES = 24, /* for 2^21 values, since each axis rounds its halvings up */
};

/* Dropping rows or planes only changes a stride, but dropping columns makes a new dense level, so
 * that the heads of a row always lie together. */
struct pyramid {
    const struct workspace *work;
    struct scale scale;
    struct view top;
    struct view newest; /* of the levels, which the next one follows in memory */
    size_t height;
    struct pass passes[MAX_PASSES]; /* the finest first */
};

static struct view dense_view(float *room, uint16_t *mask, const size_t length[AXES])
{
    size_t pitch = row_pitch(length[COLUMNS]), groups = divide_up(length[COLUMNS], GROUP);
    return (struct view){room + GROUP,
                         {length[PLANES], length[ROWS], length[COLUMNS]},
                         {length[ROWS] * pitch, pitch, 1},
                         mask,
                         {length[ROWS] * groups, groups}};
}

struct view haul_pyramid_base(const struct workspace *work, const struct box *box)
{
    return dense_view(work->small.levels, work->small.mask,
                      (size_t[AXES]){box->planes, box->rows, box->columns});
}

static void start(struct pyramid *pyramid, const struct workspace *work, const struct parts *parts)
{
    pyramid->work = work;
    pyramid->scale = parts->scale;
    pyramid->top = pyramid->newest = parts->heads;
    pyramid->height = 0;
}

static bool is_complete(const struct pyramid *pyramid)
{
    const size_t *length = pyramid->top.length;
    return length[PLANES] * length[ROWS] * length[COLUMNS] == 1;
}

static void halve(struct pyramid *pyramid, unsigned axis, bool has_heads)
{
    struct view whole = pyramid->top, known = whole;
    known.length[axis] = divide_up(whole.length[axis], 2);
    known.stride[axis] *= 2;
    known.mask_stride[axis] *= 2;
    if (axis == COLUMNS) {
        const struct small_kernels *kernels = &pyramid->work->kernels->small;
        struct view *newest = &pyramid->newest;
        size_t end = newest->length[PLANES];
        known = *newest = dense_view(row_of(newest, end, 0), mask_of(newest, end, 0), known.length);
        if (has_heads)
            kernels->copy_even_heads(&whole, &known);
        if (pyramid->scale.has_exceptions)
            kernels->copy_even_bits(&whole, &known);
    }
    struct pass *pass = &pyramid->passes[pyramid->height++];
    *pass = (struct pass){axis, whole, known, .scale = pyramid->scale,
                          .scratch = pyramid->work->small.history};
    memcpy(pass->shape, whole.length, sizeof pass->shape);
    pass->shape[axis] /= 2;
    pass->is_needed = pyramid->height > 1;
    pyramid->top = known;
}

static void set_apex(const struct pyramid *pyramid, uint64_t head)
{
    *pyramid->top.origin = ldexpf((float)head, -(int)pyramid->scale.quantum_bits);
    extend_row(pyramid->top.origin, 1);
}

uint8_t *haul_pyramid_encode(const struct workspace *work, const struct parts *parts, uint8_t *out)
{
    struct pyramid pyramid;
    start(&pyramid, work, parts);
    for (unsigned halvings[AXES] = {0}; !is_complete(&pyramid);) {
        unsigned axis = haul_smoothest_axis(&pyramid.top, halvings);
        halvings[axis]++;
        halve(&pyramid, axis, true);
        out = put_integer(out, axis, 1);
    }
    float first = ldexpf(*pyramid.top.origin, (int)parts->scale.quantum_bits);
    uint64_t apex = isnan(first) ? parts->scale.centre : (uint64_t)first;
    out = put_varint(out, apex);
    set_apex(&pyramid, apex);
    uint32_t *entries = work->small.entries, *end = entries;
    for (size_t index = pyramid.height; index-- > 0;) {
        struct pass *pass = &pyramid.passes[index];
        out = haul_model_fit(work, pass, out);
        end = work->kernels->small.encode_pass(pass, end);
    }
    return haul_entropy_encode(work, entries, (size_t)(end - entries) / GROUP, out);
}

bool haul_pyramid_decode(const struct workspace *work, struct reader *in, const struct parts *parts)
{
    struct pyramid pyramid;
    start(&pyramid, work, parts);
    while (!is_complete(&pyramid)) {
        unsigned axis = (unsigned)take_integer(in, 1);
        if (axis >= AXES || pyramid.top.length[axis] == 1)
            return false;
        halve(&pyramid, axis, false);
    }
    uint64_t apex = take_varint(in);
    set_apex(&pyramid, apex);
    for (size_t index = pyramid.height; index-- > 0;)
        haul_model_take(in, &pyramid.passes[index]);
    struct coder coder;
    if (apex >> HEAD_BITS || !haul_entropy_open(in, &coder))
        return false;
    for (size_t index = pyramid.height; index-- > 0;)
        work->kernels->small.decode_pass(&pyramid.passes[index], &coder);
    return haul_entropy_is_spent(&coder);
}
