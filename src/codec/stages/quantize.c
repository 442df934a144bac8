#include "codec/stages/quantize.h"

#include "codec/stages/patches.h"

static uint8_t *put_form(uint8_t *out, struct code_form form, size_t patch_count)
{
    out = put_integer(out, form.size, 1);
    out = put_integer(out, (uint64_t)form.base, sizeof form.base);
    return put_integer(out, patch_count, PATCH_COUNT_FIELD);
}

static struct codes codes_in(const struct workspace *work, struct code_form form)
{
    return (struct codes){form.size, work->low, work->high};
}

static struct list low_words(struct codes codes, size_t count)
{
    return (struct list){codes.low, count, smaller(codes.size, sizeof(uint32_t))};
}

static struct list high_words(struct codes codes, size_t count)
{
    return (struct list){codes.high, count, sizeof(uint32_t)};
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

struct code_form haul_quantize_guess_form(const struct grid *grid, const struct box *box)
{
    double values[FORM_SAMPLES];
    for (size_t sample = 0; sample < FORM_SAMPLES; sample++)
        values[sample] = value_at(box, form_sample_place(sample, PLANES, box->planes),
                                  form_sample_place(sample, ROWS, box->rows),
                                  form_sample_place(sample, COLUMNS, box->columns));
    return choose_form(grid, box->value_size, values);
}

static uint8_t *encode_codes(struct workspace *work, struct codes codes, const struct box *box,
                             uint8_t *out)
{
    struct list low = low_words(codes, box_count(box));
    struct predictor axes = axes_of(box->planes, box->rows, box->columns);
    if (axes.lag_count == 1) {
        size_t components = haul_lorenzo_components(work->kernels, low, 1);
        if (components > 1)
            axes.lags[axes.lag_count++] = components;
    }
    out = haul_lorenzo_encode(work, low, &axes, out);
    return codes.size > low.size
               ? haul_lorenzo_encode(work, high_words(codes, low.count), &axes, out)
               : out;
}

uint8_t *haul_quantize_encode_plain(struct workspace *work, const struct grid *grid,
                                    struct code_form form, const struct box *box, uint8_t *out)
{
    struct quantizer quantizer = quantizer_of(grid, box->value_size, form);
    struct codes codes = codes_in(work, form);
    if (has_exceptions(&quantizer.validity) || form.size > sizeof(uint32_t) ||
        first_span(box).length < MIN_SPAN_LENGTH ||
        !value_kernels(work->kernels, box->value_size)
             ->quantize(box, &quantizer, codes, &work->ahead))
        return NULL;
    return encode_codes(work, codes, box, put_form(out, form, 0));
}

void haul_quantize_snap(const struct workspace *work, const struct grid *grid, struct list values)
{
    struct quantizer whole = whole_quantizer(grid, values.size);
    value_kernels(work->kernels, values.size)->snap(values.at, values.count, &whole);
}

uint8_t *haul_quantize_encode_patched(struct workspace *work, const struct grid *grid,
                                      struct code_form form, const struct box *dense,
                                      size_t *costly_patches, uint8_t *out)
{
    struct list values = {dense->origin, box_count(dense), dense->value_size};
    struct quantizer quantizer = quantizer_of(grid, values.size, form);
    struct codes codes = codes_in(work, form);
    if (quantizer.validity.limited) /* so that values which end on a limit make stretches */
        haul_quantize_snap(work, grid, values);
    struct stretches misses = {work->lists[0], work->lists[1], 0};
    value_kernels(work->kernels, values.size)
        ->quantize_marking(values.at, values.count, &quantizer, codes, &misses);
    struct list patches = {work->rearranged, misses.count, values.size};
    size_t costly = haul_patches_collect(values, &misses, patches.at);
    if (costly > *costly_patches)
        return NULL;
    *costly_patches = costly;
    word_kernels(work->kernels, codes.size)->hold(codes.low, &misses);
    if (codes.size > sizeof(uint32_t))
        work->kernels->u32.hold(codes.high, &misses);
    out = encode_codes(work, codes, dense, put_form(out, form, patches.count));
    if (patches.count == 0)
        return out;
    haul_quantize_snap(work, grid, patches);
    return haul_patches_encode(work, &misses, patches, out);
}

static bool take_form(struct reader *in, struct list values, struct code_form *form,
                      size_t *patch_count)
{
    form->size = take_integer(in, 1);
    form->base = (int64_t)take_integer(in, sizeof form->base);
    *patch_count = take_integer(in, PATCH_COUNT_FIELD);
    return form_is_sound(*form, values.size) && *patch_count <= values.count;
}

/* The ends of a span cannot bypass the cache, so only they are fetched. */
static void prefetch_ends(struct workspace *work, const struct box *box)
{
    work->ahead = (struct prefetcher){0};
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        size_t size = span.length * box->value_size;
        for (size_t inset = 0; inset < smaller(size, BLOCK_LENGTH * box->value_size);
             inset += CACHE_LINE) {
            prefetch_line(span.at, inset);
            prefetch_line(span.at, size - 1 - inset);
        }
    }
}

bool haul_quantize_decode(struct workspace *work, const struct grid *grid, struct reader *in,
                          const struct box *box, bool swap, bool past_cache)
{
    struct list values = {work->values, box_count(box), box->value_size};
    struct code_form form;
    size_t patch_count;
    if (!take_form(in, values, &form, &patch_count))
        return false;
    bool in_place = patch_count == 0 && !swap && first_span(box).length >= MIN_SPAN_LENGTH;
    if (in_place && past_cache)
        prefetch_ends(work, box);
    struct codes codes = codes_in(work, form);
    if (!haul_lorenzo_decode(work, in, low_words(codes, values.count)) ||
        (codes.size > sizeof(uint32_t) &&
         !haul_lorenzo_decode(work, in, high_words(codes, values.count))))
        return false;
    struct quantizer quantizer = quantizer_of(grid, values.size, form);
    struct box scratch =
        dense_box(values.at, values.size, 1, 1, larger(values.count, MIN_SPAN_LENGTH));
    value_kernels(work->kernels, values.size)
        ->dequantize(codes, &quantizer, in_place ? box : &scratch, in_place && past_cache);
    if (patch_count > 0 && !haul_patches_decode(work, in, patch_count, values))
        return false;
    if (!in_place)
        haul_box_scatter(box, swap, values.at);
    return true;
}
