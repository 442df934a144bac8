#include "codec/stages/quantize.h"

#include "codec/stages/patches.h"

#include <math.h>

enum {
    BASE_SAMPLES = 8,
    PATCH_COUNT_FIELD = 2,
};

/* How a tile's codes are stored: less a base, in one word or two. */
struct form {
    bool wide;
    int64_t base;
    size_t patch_count;
};

static uint8_t *put_form(uint8_t *out, struct form form)
{
    out = put_integer(out, form.wide, 1);
    out = put_integer(out, (uint64_t)form.base, sizeof form.base);
    return put_integer(out, form.patch_count, PATCH_COUNT_FIELD);
}

static double value_at(const struct box *box, size_t plane, size_t row, size_t column)
{
    const uint8_t *at =
        box->origin + plane * box->plane_stride + row * box->row_stride + column * box->value_size;
    float narrow;
    double value;
    if (box->value_size == sizeof value) {
        memcpy(&value, at, sizeof value);
        return value;
    }
    memcpy(&narrow, at, sizeof narrow);
    return narrow;
}

/* A typical code. With it subtracted, the zeros before the tile are a fair prediction. */
static int64_t choose_base(const struct grid *grid, bool wide, const struct box *box)
{
    double limit = haul_grid_code_limit(box->value_size, wide);
    int64_t sum = 0;
    int64_t count = 0;
    for (size_t sample = 0; sample < BASE_SAMPLES; sample++) {
        double value = value_at(box, sample * box->planes / BASE_SAMPLES,
                                sample * 3 % BASE_SAMPLES * box->rows / BASE_SAMPLES,
                                sample * 5 % BASE_SAMPLES * box->columns / BASE_SAMPLES);
        double code = value * grid->inverse;
        if (fabs(code) < limit - 1 && !haul_grid_is_fill(grid, value)) {
            sum += (int64_t)(code + copysign(0.5, code));
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

static uint8_t *encode_codes(struct workspace *work, bool wide, const struct box *box,
                             const struct box *ahead, uint8_t *out)
{
    size_t count = box_count(box);
    struct predictor axes = haul_lorenzo_axes(box);
    if (axes.lag_count == 1) {
        size_t components = haul_lorenzo_components(work->kernels, work->low, count, 1);
        if (components > 1)
            axes.lags[axes.lag_count++] = components;
    }
    out = haul_lorenzo_encode(work, work->low, count, &axes, ahead, out);
    return wide ? haul_lorenzo_encode(work, work->high, count, &axes, NULL, out) : out;
}

uint8_t *haul_quantize_encode_plain(struct workspace *work, const struct grid *grid,
                                    const struct box *box, const struct box *ahead, uint8_t *out)
{
    if (grid->fills_in_reach || first_span(box).length < MIN_SPAN_LENGTH)
        return NULL;
    struct form form = {.base = choose_base(grid, false, box)};
    struct quantizer quantizer = haul_grid_quantizer(grid, box->value_size, false, form.base);
    if (!kernels_for(work->kernels, box->value_size)->quantize(box, &quantizer, work->low))
        return NULL;
    return encode_codes(work, false, box, ahead, put_form(out, form));
}

struct patched haul_quantize_encode_patched(struct workspace *work, const struct grid *grid,
                                            bool wide, const struct box *dense,
                                            const struct box *ahead, uint8_t *out)
{
    struct values values = {dense->origin, box_count(dense), dense->value_size};
    struct form form = {.wide = wide, .base = choose_base(grid, wide, dense)};
    struct quantizer quantizer = haul_grid_quantizer(grid, values.size, wide, form.base);
    struct stretches misses = {work->lists[0], work->lists[1], 0};
    kernels_for(work->kernels, values.size)
        ->quantize_marking(values.at, values.count, &quantizer, work->low, wide ? work->high : NULL,
                           &misses);
    form.patch_count = misses.count;
    if (misses.count > values.count - values.count / 4)
        return (struct patched){NULL, misses.count};
    work->kernels->hold(work->low, &misses);
    if (wide)
        work->kernels->hold(work->high, &misses);
    out = encode_codes(work, wide, dense, ahead, put_form(out, form));
    if (misses.count > 0)
        out = haul_patches_encode(work, values, &misses, out);
    return (struct patched){out, misses.count};
}

static bool take_form(struct reader *in, const struct box *box, struct form *form)
{
    uint64_t wide = take_integer(in, 1);
    form->wide = wide;
    form->base = (int64_t)take_integer(in, sizeof form->base);
    form->patch_count = take_integer(in, PATCH_COUNT_FIELD);
    return wide <= (box->value_size == sizeof(double)) && form->patch_count <= box_count(box);
}

bool haul_quantize_decode(struct workspace *work, const struct grid *grid, struct reader *in,
                          const struct box *box, bool swap)
{
    struct values values = {work->values, box_count(box), box->value_size};
    struct form form;
    if (!take_form(in, box, &form) ||
        !haul_lorenzo_decode(work, in, values.count, box, work->low) ||
        (form.wide && !haul_lorenzo_decode(work, in, values.count, NULL, work->high)))
        return false;
    struct quantizer quantizer = haul_grid_quantizer(grid, values.size, form.wide, form.base);
    bool in_place = form.patch_count == 0 && !swap && first_span(box).length >= MIN_SPAN_LENGTH;
    size_t padded = values.count < MIN_SPAN_LENGTH ? MIN_SPAN_LENGTH : values.count;
    struct box scratch = dense_box(values.at, values.size, 1, 1, padded);
    kernels_for(work->kernels, values.size)
        ->dequantize(work->low, form.wide ? work->high : NULL, &quantizer,
                     in_place ? box : &scratch);
    if (form.patch_count > 0 && !haul_patches_decode(work, in, form.patch_count, values))
        return false;
    if (!in_place)
        haul_box_scatter(box, swap, values.at);
    return true;
}
