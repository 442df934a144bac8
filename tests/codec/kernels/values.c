/* The kernels on floating-point values. */
#include "trial.h"

#include "support/specimen.h"

#include "base/bytes.h"
#include "codec/grid.h"

static double value_at(const struct trial *trial, size_t index)
{
    const uint8_t *values = trial->work.values;
    return value_of_bits(load_integer(values + index * trial->size, trial->size), trial->size);
}

/* Dense values, with a grid, fills and a form of codes that may or may not suit them. */
static void draw_values(struct trial *trial, size_t largest_code)
{
    struct random *random = &trial->random;
    enum texture texture = SMOOTH;
    struct haul_settings settings = {.bound = 0.01};
    if (unusually(trial, 2)) {
        texture = (enum texture)random_below(random, TEXTURE_COUNT);
        settings.bound = texture_draw_bound(texture, trial->size, random);
    }
    trial->box = dense_box(trial->work.values, trial->size, 1, 1, trial->count);
    texture_paint(texture, &trial->box, random);
    while (settings.fill_count < HAUL_MAX_FILLS && unusually(trial, 3))
        settings.fills[settings.fill_count++] = value_at(trial, random_below(random, trial->count));
    if (unusually(trial, 3))
        set_valid_range(&settings, value_at(trial, 0), value_at(trial, trial->count - 1));
    struct grid grid = haul_grid_for(settings.bound, trial->size, &settings);
    if (grid.step == 0)
        grid = haul_grid_for(1, trial->size, &settings);

    struct code_form form = {2, 0};
    while (form.size < largest_code && unusually(trial, 2))
        form.size *= 2;
    int64_t code;
    if (code_of_value(&grid, trial->size, value_at(trial, 0), &code))
        form.base = code / 2 * 2;
    if (!form_holds(form, trial->size, form.base))
        form.base = 0;
    trial->quantizer = quantizer_of(&grid, trial->size, form);
    trial->codes = (struct codes){form.size, trial->work.low, trial->work.high};
}

static void prepare_values(struct trial *trial)
{
    draw_values(trial, trial->size);
}

/* The bytes from a box's first value to its last. */
static size_t extent_of(const struct box *box)
{
    return (box->planes - 1) * box->plane_stride + (box->rows - 1) * box->row_stride +
           box->columns * box->value_size;
}

/* Moves the values to a box of any alignment, with gaps between its rows and planes. */
static void scatter_values(struct trial *trial)
{
    struct random *random = &trial->random;
    size_t planes = unusually(trial, 2) && trial->count >= 8 * MIN_SPAN_LENGTH ? 2 : 1;
    size_t rows = trial->typical ? 32 : 1 + random_below(random, 4);
    rows = smaller(rows, trial->count / planes / MIN_SPAN_LENGTH);
    size_t skew = trial->size * random_below(random, 16) + unusually(trial, 4);
    struct box box = dense_box(trial->work.rival + skew, trial->size, planes, rows,
                               trial->count / planes / larger(rows, 1));
    box.row_stride += trial->size * random_below(random, 3);
    box.plane_stride = rows * box.row_stride + trial->size * random_below(random, 3);
    memset(box.origin, 0xff, extent_of(&box) + CACHE_LINE);
    haul_box_scatter(&box, false, trial->work.values);
    trial->box = box;
    trial->count = box_count(&box);
}

static void declare_codes(struct trial *trial)
{
    declare_output(trial, trial->codes.low, trial->count * smaller(trial->codes.size, 4));
    if (trial->codes.size == 8)
        declare_output(trial, trial->codes.high, trial->count * 4);
}

static void prepare_quantize(struct trial *trial)
{
    trial->count = larger(trial->count, MIN_SPAN_LENGTH);
    draw_values(trial, sizeof(uint32_t));
    /* One miss must be noticed wherever it lies. */
    if (unusually(trial, 4))
        memset(trial->box.origin + random_below(&trial->random, trial->count) * trial->size, 0x7f,
               trial->size);
    scatter_values(trial);
}

static void call_quantize(const struct kernels *kernels, struct trial *trial)
{
    trial->result =
        value_kernels(kernels, trial->size)
            ->quantize(&trial->box, &trial->quantizer, trial->codes, &trial->work.ahead);
    if (trial->result)
        declare_codes(trial);
}

static void call_quantize_marking(const struct kernels *kernels, struct trial *trial)
{
    struct stretches misses = {trial->work.lists[0], trial->work.lists[1], 0};
    value_kernels(kernels, trial->size)
        ->quantize_marking(trial->work.values, trial->count, &trial->quantizer, trial->codes,
                           &misses);
    declare_output(trial, misses.starts, misses.count * sizeof *misses.starts);
    declare_output(trial, misses.ends, misses.count * sizeof *misses.ends);
    /* The code of a miss is unspecified, and the codec overwrites it in this way. */
    word_kernels(&haul_kernels_portable, trial->codes.size)->hold(trial->codes.low, &misses);
    if (trial->codes.size == 8)
        haul_kernels_portable.u32.hold(trial->codes.high, &misses);
    declare_codes(trial);
}

static void call_snap(const struct kernels *kernels, struct trial *trial)
{
    value_kernels(kernels, trial->size)->snap(trial->work.values, trial->count, &trial->quantizer);
    declare_output(trial, trial->work.values, trial->count * trial->size);
}

static void prepare_dequantize(struct trial *trial)
{
    trial->count = larger(trial->count, MIN_SPAN_LENGTH);
    prepare_values(trial);
    call_quantize_marking(&haul_kernels_portable, trial);
    scatter_values(trial);
    trial->past_cache = unusually(trial, 2);
}

/* The gaps are part of the output, since they must stay as they were. */
static void call_dequantize(const struct kernels *kernels, struct trial *trial)
{
    value_kernels(kernels, trial->size)
        ->dequantize(trial->codes, &trial->quantizer, &trial->box, trial->past_cache);
    declare_output(trial, trial->box.origin, extent_of(&trial->box) + CACHE_LINE);
}

static void prepare_patch(struct trial *trial)
{
    draw_stretches(trial);
    random_bytes(&trial->random, trial->work.values, trial->count * trial->size);
    random_bytes(&trial->random, trial->work.rearranged, trial->stretches.count * trial->size);
}

static void call_patch(const struct kernels *kernels, struct trial *trial)
{
    value_kernels(kernels, trial->size)
        ->patch(trial->work.values, &trial->stretches, trial->work.rearranged);
    declare_output(trial, trial->work.values, trial->count * trial->size);
}

static void call_survey(const struct kernels *kernels, struct trial *trial)
{
    struct extremes *extremes = &trial->extremes;
    *extremes = NO_EXTREMES;
    value_kernels(kernels, trial->size)
        ->survey(trial->work.values, trial->count, &trial->quantizer.validity, extremes);
    /* Which of the two zeros is found depends on the lanes; adding zero makes both positive. */
    for (int place = 0; place < 2; place++) {
        extremes->top[place] += 0.0;
        extremes->bottom[place] += 0.0;
    }
    declare_output(trial, extremes, sizeof *extremes);
}

const struct check value_checks[] = {
    {"f32.quantize", 4, prepare_quantize, call_quantize},
    {"f64.quantize", 8, prepare_quantize, call_quantize},
    {"f32.quantize_marking", 4, prepare_values, call_quantize_marking},
    {"f64.quantize_marking", 8, prepare_values, call_quantize_marking},
    {"f32.snap", 4, prepare_values, call_snap},
    {"f64.snap", 8, prepare_values, call_snap},
    {"f32.dequantize", 4, prepare_dequantize, call_dequantize},
    {"f64.dequantize", 8, prepare_dequantize, call_dequantize},
    {"f32.patch", 4, prepare_patch, call_patch},
    {"f64.patch", 8, prepare_patch, call_patch},
    {"f32.survey", 4, prepare_values, call_survey},
    {"f64.survey", 8, prepare_values, call_survey},
    {0},
};
