/* The kernels that carry other types. */
#include "trial.h"

#include "support/number.h"

#include "base/bytes.h"

#include <math.h>

static const struct carrier_kernels *of(const struct kernels *kernels, const struct trial *trial)
{
    return carrier_kernels(kernels, trial->size);
}

static void *reals_of(const struct trial *trial)
{
    return trial->work.carried.widened;
}

static void declare_reals(struct trial *trial, void *reals)
{
    declare_output(trial, reals, trial->count * trial->size);
}

static double real_at(struct trial *trial)
{
    size_t at = random_below(&trial->random, trial->count) * trial->size;
    return value_of_bits(load_integer((uint8_t *)reals_of(trial) + at, trial->size), trial->size);
}

static void paint_reals(struct trial *trial, void *reals)
{
    enum texture texture =
        unusually(trial, 1) ? (enum texture)random_below(&trial->random, TEXTURE_COUNT) : SIGNED;
    struct box box = dense_box(reals, trial->size, 1, 1, trial->count);
    texture_paint(texture, &box, &trial->random);
}

/* Leaves only the reals whose magnitudes lie between these two. */
static void keep_between(struct trial *trial, void *reals, double least, double most)
{
    struct screen screen = {{-most, most}, 1, {{-least, least}}};
    of(&haul_kernels_portable, trial)
        ->screen(reals, trial->count, &screen, trial->work.carried.excepted);
}

static void prepare_reals(struct trial *trial)
{
    paint_reals(trial, reals_of(trial));
    trial->screen = (struct screen){.allowed = {-INFINITY, INFINITY}};
    if (unusually(trial, 2))
        trial->screen.allowed.lowest = fmin(real_at(trial), 0);
    if (unusually(trial, 2))
        trial->screen.allowed.highest = fmax(real_at(trial), 1);
    while (trial->screen.barred_count < MAX_BARRED && unusually(trial, 2)) {
        double middle = real_at(trial);
        trial->screen.barred[trial->screen.barred_count++] =
            (struct interval){middle - 1, middle + 1};
    }
}

static void prepare_widen(struct trial *trial)
{
    static const enum haul_type types[2][7] = {
        {HAUL_F16, HAUL_BF16, HAUL_I8, HAUL_U8, HAUL_I16, HAUL_U16, HAUL_F32},
        {HAUL_I64, HAUL_U64, HAUL_I32, HAUL_U32, HAUL_F32, HAUL_F64, HAUL_I64}};
    size_t index = unusually(trial, 1) ? random_below(&trial->random, COUNT_OF(*types)) : 0;
    trial->type = types[trial->size == sizeof(double)][index];
    random_bytes(&trial->random, trial->work.rival, trial->count * sizeof(double) + 1);
}

static void call_widen(const struct kernels *kernels, struct trial *trial)
{
    of(kernels, trial)->widen(trial->type, trial->work.rival + 1, trial->count, 5, reals_of(trial));
    declare_reals(trial, reals_of(trial));
}

static void prepare_narrow(struct trial *trial)
{
    prepare_widen(trial);
    call_widen(&haul_kernels_portable, trial);
    keep_between(trial, reals_of(trial), 0, 0x1p62);
}

static void call_narrow(const struct kernels *kernels, struct trial *trial)
{
    of(kernels, trial)
        ->narrow(reals_of(trial), trial->count, 5, trial->type, trial->work.rival + 1);
    declare_output(trial, trial->work.rival, trial->count * sizeof(double) + 1);
}

static void prepare_parts(struct trial *trial)
{
    const struct carrier_scratch *scratch = &trial->work.carried;
    random_bytes(&trial->random, scratch->values, 2 * trial->count * trial->size);
    for (size_t part = 0; part < 2; part++)
        random_bytes(&trial->random, scratch->parts[part], trial->count * trial->size);
}

static void call_separate(const struct kernels *kernels, struct trial *trial)
{
    const struct carrier_scratch *scratch = &trial->work.carried;
    of(kernels, trial)
        ->separate(scratch->values, trial->count, scratch->parts[0], scratch->parts[1]);
    declare_reals(trial, scratch->parts[0]);
    declare_reals(trial, scratch->parts[1]);
}

static void call_combine(const struct kernels *kernels, struct trial *trial)
{
    const struct carrier_scratch *scratch = &trial->work.carried;
    of(kernels, trial)
        ->combine(scratch->parts[0], scratch->parts[1], trial->count, scratch->values);
    declare_output(trial, scratch->values, 2 * trial->count * trial->size);
}

static void call_screen(const struct kernels *kernels, struct trial *trial)
{
    uint32_t *failures = trial->work.carried.excepted;
    size_t blocks = divide_up(trial->count, BLOCK_LENGTH);
    trial->result =
        of(kernels, trial)->screen(reals_of(trial), trial->count, &trial->screen, failures);
    declare_output(trial, reals_of(trial), blocks * BLOCK_LENGTH * trial->size);
    declare_output(trial, failures, blocks * sizeof *failures);
}

static void call_confine(const struct kernels *kernels, struct trial *trial)
{
    of(kernels, trial)
        ->confine(reals_of(trial), trial->count, &trial->screen.allowed, trial->count % 2 == 0);
    declare_reals(trial, reals_of(trial));
}

static void prepare_map(struct trial *trial)
{
    paint_reals(trial, reals_of(trial));
    keep_between(trial, reals_of(trial), 1e-30, 1e30);
    trial->format.fraction_bits = (unsigned)random_below(&trial->random, 11);
    trial->format.signed_zero = one_in(&trial->random, 2);
    trial->format.spacing = ldexp(1, -(int)random_below(&trial->random, 24));
}

static void call_shorten(const struct kernels *kernels, struct trial *trial)
{
    of(kernels, trial)->shorten(reals_of(trial), trial->count, &trial->format);
    declare_reals(trial, reals_of(trial));
}

static void prepare_lengthen(struct trial *trial)
{
    prepare_map(trial);
    call_shorten(&haul_kernels_portable, trial);
}

static void call_lengthen(const struct kernels *kernels, struct trial *trial)
{
    of(kernels, trial)->lengthen(reals_of(trial), trial->count, &trial->format);
    declare_reals(trial, reals_of(trial));
}

static void call_logarithm(const struct kernels *kernels, struct trial *trial)
{
    void *signs = trial->work.carried.signs;
    trial->result = of(kernels, trial)->logarithm(reals_of(trial), trial->count, 0x1.8p-9, signs);
    declare_reals(trial, reals_of(trial));
    declare_reals(trial, signs);
}

static void prepare_exponential(struct trial *trial)
{
    prepare_map(trial);
    call_logarithm(&haul_kernels_portable, trial);
}

static void call_exponential(const struct kernels *kernels, struct trial *trial)
{
    const void *signs = trial->format.signed_zero ? trial->work.carried.signs : NULL;
    of(kernels, trial)->exponential(reals_of(trial), trial->count, 0x1.8p-9, signs);
    declare_reals(trial, reals_of(trial));
}

static void prepare_squared_error(struct trial *trial)
{
    prepare_map(trial);
    paint_reals(trial, trial->work.carried.signs);
    keep_between(trial, trial->work.carried.signs, 1e-30, 1e30);
}

static void call_squared_error(const struct kernels *kernels, struct trial *trial)
{
    double sum = of(kernels, trial)
                     ->squared_error(reals_of(trial), trial->work.carried.signs, trial->count, 3);
    trial->result = bits_of_value(sum, sizeof sum);
}

const struct check carrier_checks[] = {
    {"carry_f32.widen", 4, prepare_widen, call_widen},
    {"carry_f64.widen", 8, prepare_widen, call_widen},
    {"carry_f32.narrow", 4, prepare_narrow, call_narrow},
    {"carry_f64.narrow", 8, prepare_narrow, call_narrow},
    {"carry_f32.separate", 4, prepare_parts, call_separate},
    {"carry_f64.separate", 8, prepare_parts, call_separate},
    {"carry_f32.combine", 4, prepare_parts, call_combine},
    {"carry_f64.combine", 8, prepare_parts, call_combine},
    {"carry_f32.screen", 4, prepare_reals, call_screen},
    {"carry_f64.screen", 8, prepare_reals, call_screen},
    {"carry_f32.confine", 4, prepare_reals, call_confine},
    {"carry_f64.confine", 8, prepare_reals, call_confine},
    {"carry_f32.shorten", 4, prepare_map, call_shorten},
    {"carry_f64.shorten", 8, prepare_map, call_shorten},
    {"carry_f32.lengthen", 4, prepare_lengthen, call_lengthen},
    {"carry_f64.lengthen", 8, prepare_lengthen, call_lengthen},
    {"carry_f32.logarithm", 4, prepare_map, call_logarithm},
    {"carry_f64.logarithm", 8, prepare_map, call_logarithm},
    {"carry_f32.exponential", 4, prepare_exponential, call_exponential},
    {"carry_f64.exponential", 8, prepare_exponential, call_exponential},
    {"carry_f32.squared_error", 4, prepare_squared_error, call_squared_error},
    {"carry_f64.squared_error", 8, prepare_squared_error, call_squared_error},
    {0},
};
