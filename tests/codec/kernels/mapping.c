/* The kernels of the preset `small` that go between values and their parts. */
#include "trial.h"

#include "support/checks.h"

#include "codec/plan.h"
#include "codec/small/entropy.h"
#include "codec/small/mapping.h"
#include "codec/small/pyramid.h"

#include <math.h>

static const struct mapping_kernels *of(const struct kernels *kernels, const struct trial *trial)
{
    return mapping_kernels(kernels, trial->size);
}

void draw_wide_box(struct trial *trial)
{
    struct random *random = &trial->random;
    size_t count = larger(trial->count, GROUP);
    size_t columns = trial->typical ? 256 : GROUP - 1 + random_length(random, count - GROUP + 1);
    size_t rows = trial->typical ? 32 : random_length(random, count / columns);
    trial->box =
        dense_box(trial->work.small.values, trial->size, count / columns / rows, rows, columns);
    trial->count = box_count(&trial->box);
}

static double any_value(struct trial *trial)
{
    size_t at = random_below(&trial->random, trial->count) * trial->size;
    return value_of_bits(load_integer(trial->box.origin + at, trial->size), trial->size);
}

static struct recipe paint_with_recipe(struct trial *trial)
{
    struct random *random = &trial->random;
    enum texture texture =
        unusually(trial, 1) ? (enum texture)random_below(random, TEXTURE_COUNT) : SIGNED;
    texture_paint(texture, &trial->box, random);
    struct haul_settings settings = {.mode = HAUL_ABSOLUTE, .preset = HAUL_SMALL, .bound = 0.01};
    if (unusually(trial, 1))
        settings.bound = unusually(trial, 4) ? 0 : texture_draw_bound(texture, trial->size, random);
    settings.rewritable = unusually(trial, 3);
    while (settings.fill_count < HAUL_MAX_FILLS && unusually(trial, 4))
        settings.fills[settings.fill_count++] = any_value(trial);
    if (unusually(trial, 6))
        set_valid_range(&settings, any_value(trial), INFINITY);
    struct haul_array array = ARRAY(trial->size == sizeof(float) ? HAUL_F32 : HAUL_F64, 1);
    struct plan plan;
    assert_ok(haul_plan_make(&array, &settings, NULL, &plan, NULL));
    return plan.recipe;
}

static void prepare_mapping(struct trial *trial)
{
    struct workspace *work = &trial->work;
    draw_wide_box(trial);
    trial->parts = (struct parts){
        .heads = haul_pyramid_base(work, &trial->box),
        .tails = haul_bits_start(work->small.tails_end),
        .low_words = work->small.low_words,
        .exceptions = work->small.exceptions + trial->count * trial->size,
    };
    struct recipe recipe;
    do
        recipe = paint_with_recipe(trial);
    while (!haul_mapping_choose(work, &recipe, &trial->box, &trial->mapping, &trial->parts.scale));
}

static void prepare_measure(struct trial *trial)
{
    prepare_mapping(trial);
    struct window *window = &trial->mapping.window;
    if (unusually(trial, 2))
        window->lowest = fmax(window->lowest, any_value(trial));
    if (unusually(trial, 2))
        window->highest = fmin(window->highest, any_value(trial));
}

static void call_measure(const struct kernels *kernels, struct trial *trial)
{
    struct window *window = &trial->mapping.window;
    trial->result = of(kernels, trial)->measure(&trial->box, window);
    declare_output(trial, &window->lowest, sizeof window->lowest);
    declare_output(trial, &window->highest, sizeof window->highest);
    declare_output(trial, &window->holds_all, sizeof window->holds_all);
}

static void call_take_apart(const struct kernels *kernels, struct trial *trial)
{
    struct parts parts = trial->parts;
    of(kernels, trial)->take_apart(&trial->box, &trial->mapping, &parts);
    size_t excepted_size = (size_t)(trial->parts.exceptions - parts.exceptions);
    trial->result = kernels->checksum(parts.tails.spare, sizeof parts.tails.spare);
    declare_heads(trial, &parts.heads);
    declare_output(trial, parts.tails.at, (size_t)(parts.tails.end - parts.tails.at));
    declare_output(trial, parts.exceptions, excepted_size);
    if (excepted_size > 0)
        declare_mask(trial, &parts.heads);
    if (trial->mapping.floating && trial->size == sizeof(double))
        declare_output(trial, parts.low_words, trial->count * sizeof *parts.low_words);
}

static void prepare_put_together(struct trial *trial)
{
    prepare_mapping(trial);
    const uint8_t *end = trial->parts.exceptions;
    of(&haul_kernels_portable, trial)->take_apart(&trial->box, &trial->mapping, &trial->parts);
    trial->parts.scale.has_exceptions = trial->parts.exceptions != end;
    random_bytes(&trial->random, trial->box.origin, trial->count * trial->size);
}

/* It leaves the values that follow the box alone. */
static void call_put_together(const struct kernels *kernels, struct trial *trial)
{
    struct parts parts = trial->parts;
    size_t size = trial->count * trial->size, fence = GROUP * trial->size;
    memset(trial->box.origin + size, 0xa5, fence);
    of(kernels, trial)->put_together(&parts, &trial->mapping, &trial->box);
    assert_true(haul_bits_are_spent(&parts.tails));
    declare_output(trial, trial->box.origin, size + fence);
}

const struct check mapping_checks[] = {
    {"measure_32", sizeof(float), prepare_measure, call_measure},
    {"measure_64", sizeof(double), prepare_measure, call_measure},
    {"take_apart_32", sizeof(float), prepare_mapping, call_take_apart},
    {"take_apart_64", sizeof(double), prepare_mapping, call_take_apart},
    {"put_together_32", sizeof(float), prepare_put_together, call_put_together},
    {"put_together_64", sizeof(double), prepare_put_together, call_put_together},
    {0},
};
