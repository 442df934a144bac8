/* The kernels of the preset `small` that interpolate heads and code their residuals. */
#include "trial.h"

#include "support/checks.h"

#include "codec/small/entropy.h"
#include "codec/small/pyramid.h"

#include <math.h>

static const struct small_kernels *const portable = &haul_kernels_portable.small;

static size_t line_count(const struct view *view)
{
    return view->length[PLANES] * view->length[ROWS];
}

/* The views here are dense, so lines run on from plane to plane. Padding is left out, which takes
 * a copy that a timed call is spared. */
void declare_heads(struct trial *trial, const struct view *view)
{
    size_t size = view->length[COLUMNS] * sizeof(float);
    uint8_t *start = trial->work.staging[0], *out = start;
    for (size_t line = 0; !trial->typical && line < line_count(view); line++)
        out = put_bytes(out, row_of(view, 0, line), size);
    declare_output(trial, start, (size_t)(out - start));
}

void declare_mask(struct trial *trial, const struct view *view)
{
    uint8_t *start = trial->work.staging[1], *out = start;
    for (size_t line = 0; !trial->typical && line < line_count(view); line++)
        for (size_t column = 0; column < view->length[COLUMNS]; column++)
            *out++ = mask_of(view, 0, line)[column / GROUP] >> column % GROUP & 1;
    declare_output(trial, start, (size_t)(out - start));
}

/* ---- Passes ---- */

static float signed_fraction(struct trial *trial)
{
    return (float)(2 * random_fraction(&trial->random) - 1);
}

static struct scale draw_scale(struct trial *trial)
{
    if (trial->typical)
        return (struct scale){.top = 1 << 21, .centre = 1 << 20, .quantum_bits = 10};
    struct scale scale = {.top = (uint32_t)random_length(&trial->random, (1 << HEAD_BITS) - 1)};
    scale.centre = (uint32_t)random_below(&trial->random, scale.top);
    scale.quantum_bits = unusually(trial, 2) ? 0 : (unsigned)random_below(&trial->random, 21);
    scale.has_exceptions = unusually(trial, 2);
    return scale;
}

/* Waves with noise of any size, and a mask with a bit in four set. */
static void paint_heads(struct trial *trial, const struct view *view, struct scale scale)
{
    double roughness = ldexp(1, trial->typical ? -10 : -(int)random_below(&trial->random, 16));
    size_t columns = view->length[COLUMNS];
    for (size_t line = 0; line < line_count(view); line++) {
        float *row = row_of(view, 0, line);
        for (size_t column = 0; column < columns; column++) {
            double wave = texture_waves(&trial->box, line * columns + column);
            wave += roughness * (signed_fraction(trial) - wave);
            row[column] = ldexpf((float)rint(scale.top * (wave + 1) / 2), -(int)scale.quantum_bits);
        }
        extend_row(row, columns);
        for (size_t group = 0; group * GROUP < columns; group++) {
            uint64_t bits = random_bits(&trial->random);
            mask_of(view, 0, line)[group] = (uint16_t)(bits & bits >> GROUP);
        }
    }
}

/* The even columns are a dense level of their own, which follows the whole one. */
static struct view even_columns(const struct trial *trial, const struct view *whole)
{
    struct box half = trial->box;
    half.columns = divide_up(half.columns, 2);
    struct view known = haul_pyramid_base(&trial->work, &half);
    known.origin = row_of(whole, whole->length[PLANES], 0) + GROUP;
    known.mask = mask_of(whole, whole->length[PLANES], 0);
    return known;
}

/* Coarse levels have short rows. */
static void prepare_level(struct trial *trial)
{
    draw_wide_box(trial);
    if (unusually(trial, 4))
        trial->box.columns = 2 + random_below(&trial->random, GROUP - 1);
    struct pass *pass = &trial->pass;
    *pass = (struct pass){.axis = COLUMNS,
                          .whole = haul_pyramid_base(&trial->work, &trial->box),
                          .scale = draw_scale(trial),
                          .scratch = trial->work.small.history};
    pass->known = even_columns(trial, &pass->whole);
    paint_heads(trial, &pass->whole, pass->scale);
}

static void halve(struct pass *pass)
{
    struct view *known = &pass->known;
    if (pass->axis == COLUMNS) {
        portable->copy_even_heads(&pass->whole, known);
        for (size_t line = 0; line < line_count(known); line++)
            extend_row(row_of(known, 0, line), known->length[COLUMNS]);
    } else {
        *known = pass->whole;
        known->length[pass->axis] = divide_up(known->length[pass->axis], 2);
        known->stride[pass->axis] *= 2;
        known->mask_stride[pass->axis] *= 2;
    }
    memcpy(pass->shape, pass->whole.length, sizeof pass->shape);
    pass->shape[pass->axis] /= 2;
}

static void prepare_pass(struct trial *trial)
{
    struct pass *pass = &trial->pass;
    prepare_level(trial);
    unsigned axis = trial->typical ? ROWS : (unsigned)random_below(&trial->random, AXES);
    pass->axis = pass->whole.length[axis] > 1 ? axis : COLUMNS;
    halve(pass);
    for (size_t feature = 0; feature < FEATURES; feature++) {
        pass->terms[feature] = unusually(trial, 3) ? signed_fraction(trial) / 8 : 0;
        pass->clues[feature] = ldexpf(1, -(int)random_below(&trial->random, 12));
    }
    pass->clues[CLUE_ONE] += LEAST_SPREAD;
    pass->is_needed = unusually(trial, 2);
}

static void call_copy_even_heads(const struct kernels *kernels, struct trial *trial)
{
    kernels->small.copy_even_heads(&trial->pass.whole, &trial->pass.known);
    declare_heads(trial, &trial->pass.known);
}

static void call_copy_even_bits(const struct kernels *kernels, struct trial *trial)
{
    kernels->small.copy_even_bits(&trial->pass.whole, &trial->pass.known);
    declare_mask(trial, &trial->pass.known);
}

static void prepare_probe(struct trial *trial)
{
    prepare_pass(trial);
    const size_t *shape = trial->pass.shape;
    struct probe *probe = &trial->probe;
    probe->for_clues = unusually(trial, 2);
    probe->planes = probe->for_clues ? smaller(shape[PLANES], 3) : 1;
    probe->rows = smaller(shape[ROWS], 5);
    probe->first[PLANES] = random_below(&trial->random, shape[PLANES] - probe->planes + 1);
    probe->first[ROWS] = random_below(&trial->random, shape[ROWS] - probe->rows + 1);
    probe->first[COLUMNS] = random_below(&trial->random, divide_up(shape[COLUMNS], GROUP)) * GROUP;
}

static void call_probe(const struct kernels *kernels, struct trial *trial)
{
    struct observations *seen = trial->work.small.observations;
    size_t count = (size_t)(kernels->small.probe(&trial->pass, &trial->probe, seen) - seen);
    declare_output(trial, seen, count * sizeof *seen);
}

static void prepare_correlate(struct trial *trial)
{
    struct observations *seen = trial->work.small.observations;
    trial->count = trial->typical ? 256 : random_length(&trial->random, 256);
    struct box box = dense_box(seen, sizeof(float), trial->count, FEATURES + 1, GROUP);
    texture_paint(unusually(trial, 2) ? WIDE : NOISE, &box, &trial->random);
}

static void call_correlate(const struct kernels *kernels, struct trial *trial)
{
    kernels->small.correlate(trial->work.small.observations, trial->count, trial->products);
    declare_output(trial, trial->products, sizeof trial->products);
}

static void call_encode_pass(const struct kernels *kernels, struct trial *trial)
{
    uint32_t *entries = trial->work.small.entries;
    size_t count = (size_t)(kernels->small.encode_pass(&trial->pass, entries) - entries);
    declare_output(trial, entries, count * sizeof *entries);
    declare_heads(trial, &trial->pass.whole);
}

/* Codes the trial's entries, and opens a coder on the result. */
static void open_on_entries(struct trial *trial)
{
    uint8_t *start = trial->work.small.rival;
    uint8_t *end =
        haul_entropy_encode(&trial->work, trial->work.small.entries, trial->groups, start);
    struct reader in = {start, (size_t)(end - start), false};
    assert_true(haul_entropy_open(&in, &trial->coder));
}

static void prepare_coded_pass(struct trial *trial)
{
    prepare_pass(trial);
    uint32_t *entries = trial->work.small.entries;
    trial->groups = (size_t)(portable->encode_pass(&trial->pass, entries) - entries) / GROUP;
    open_on_entries(trial);
}

static void call_decode_pass(const struct kernels *kernels, struct trial *trial)
{
    struct coder coder = trial->coder;
    kernels->small.decode_pass(&trial->pass, &coder);
    assert_true(haul_entropy_is_spent(&coder));
    declare_heads(trial, &trial->pass.whole);
}

/* ---- Entries ---- */

static void call_count_from(const struct kernels *kernels, struct trial *trial)
{
    struct random random = trial->random;
    uint32_t first[CONTEXTS], counts[SYMBOLS] = {0};
    for (size_t context = 0; context < CONTEXTS; context++)
        first[context] = (uint32_t)(context * TOKEN_SPAN + TOKENS -
                                    (trial->typical ? 0 : random_below(&random, TOKENS + 1)));
    kernels->small.count_from(trial->work.small.entries, trial->groups, first, counts);
    trial->result = kernels->checksum(counts, sizeof counts);
}

static void call_write_entries(const struct kernels *kernels, struct trial *trial)
{
    struct coder *coder = &trial->coder;
    coder->at = coder->end = trial->work.small.tokens_end;
    coder->bits = haul_bits_start(trial->work.small.bits_end);
    for (size_t lane = 0; lane < STATES * GROUP; lane++)
        coder->states[lane / GROUP][lane % GROUP] = LOWEST_STATE;
    kernels->small.write_entries(trial->work.small.entries, trial->groups, coder);
    declare_output(trial, coder->at, (size_t)(coder->end - coder->at));
    declare_output(trial, coder->states, sizeof coder->states);
    declare_output(trial, coder->bits.at, (size_t)(coder->bits.end - coder->bits.at));
    declare_output(trial, coder->bits.spare, sizeof coder->bits.spare);
}

static size_t size_of_groups(const struct trial *trial)
{
    return trial->groups * GROUP * sizeof(uint32_t);
}

static void prepare_numbers(struct trial *trial)
{
    size_t most = unusually(trial, 2) ? 1 << (HEAD_BITS + 1) : 64;
    trial->groups = divide_up(trial->count, GROUP);
    for (size_t index = 0; index < trial->groups * GROUP; index++)
        trial->work.low[index] = (uint32_t)random_length(&trial->random, most) - 1;
}

static void call_encode_numbers(const struct kernels *kernels, struct trial *trial)
{
    uint32_t *entries = trial->work.small.entries;
    memcpy(entries, trial->work.low, size_of_groups(trial));
    kernels->small.encode_numbers(entries, trial->groups);
    declare_output(trial, entries, size_of_groups(trial));
}

static void prepare_coded_numbers(struct trial *trial)
{
    prepare_numbers(trial);
    call_encode_numbers(&haul_kernels_portable, trial);
    open_on_entries(trial);
}

static void call_decode_numbers(const struct kernels *kernels, struct trial *trial)
{
    struct coder coder = trial->coder;
    uint32_t *numbers = trial->work.small.entries;
    kernels->small.decode_numbers(&coder, numbers, trial->groups);
    assert_true(haul_entropy_is_spent(&coder));
    assert_true(trial->typical || memcmp(numbers, trial->work.low, size_of_groups(trial)) == 0);
}

const struct check pass_checks[] = {
    {"copy_even_heads", sizeof(float), prepare_level, call_copy_even_heads},
    {"copy_even_bits", sizeof(float), prepare_level, call_copy_even_bits},
    {"probe", sizeof(float), prepare_probe, call_probe},
    {"correlate", sizeof(float), prepare_correlate, call_correlate},
    {"encode_pass", sizeof(float), prepare_pass, call_encode_pass},
    {"decode_pass", sizeof(float), prepare_coded_pass, call_decode_pass},
    {"count_from", sizeof(float), prepare_coded_pass, call_count_from},
    {"write_entries", sizeof(float), prepare_coded_pass, call_write_entries},
    {"encode_numbers", sizeof(uint32_t), prepare_numbers, call_encode_numbers},
    {"decode_numbers", sizeof(uint32_t), prepare_coded_numbers, call_decode_numbers},
    {0},
};
