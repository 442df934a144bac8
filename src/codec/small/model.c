#include "codec/small/model.h"

#include "codec/small/sampling.h"

#include <float.h>
#include <math.h>

enum {
    MIN_FITTED = 2048, /* values of a pass */
    /* Groups that the terms are fitted to. The clues need half as many. */
    GROUPS_PER_SAMPLE = 8,
    MIN_SAMPLES = 32,
    MAX_SAMPLES = 256,
    FLAT_PLACES = 7, /* one in this many is sampled */
    ALL_FEATURES = (1 << FEATURES) - 1,
    /* A clue's weight is a float with 3 bits of fraction, in a byte that starts at 2^-14. */
    CLUE_SHIFT = 20,
    CLUE_BIAS = (127 - 14) << 3,
};

/* A term's weight is a signed byte times this. */
static const float term_units[FEATURES] = {0x1p-7F, 0x1p-8F, 0x1p-10F, 0x1p-8F, 0x1p-7F};

static const float standard_terms[FEATURES] = {0};
static const float standard_clues[FEATURES] = {0x1p-5F, 0x1p-6F, 0x1p-7F, 0x1p-3F, 0x1p-3F};

/* How weights of one kind are stored and fitted. */
struct notation {
    uint8_t (*code_of)(size_t feature, double weight);
    float (*weight_of)(size_t feature, uint8_t code);
    /* The weight of a feature that is seldom seen is drawn to its standard one, this strongly. */
    const float *standard;
    double ridges[FEATURES];
};

static uint8_t code_of_term(size_t term, double weight)
{
    return (uint8_t)(int)rint(fmin(fmax(weight / term_units[term], INT8_MIN), INT8_MAX));
}

static float weight_of_term(size_t term, uint8_t code)
{
    return (float)(int8_t)code * term_units[term];
}

static uint8_t code_of_clue(size_t clue, double weight)
{
    float positive = (float)(clue == CLUE_ONE ? fmin(fmax(weight, LEAST_SPREAD), 0x1p20)
                                              : fmin(fmax(weight, 0), 1));
    size_t rounded =
        (load_integer(&positive, sizeof positive) + (1U << CLUE_SHIFT) / 2) >> CLUE_SHIFT;
    return (uint8_t)smaller(larger(rounded, CLUE_BIAS) - CLUE_BIAS, UINT8_MAX);
}

static float weight_of_clue(size_t clue, uint8_t code)
{
    (void)clue;
    return code ? float_of_bits((uint32_t)(code + CLUE_BIAS) << CLUE_SHIFT) : 0;
}

static const struct notation for_terms = {
    code_of_term, weight_of_term, standard_terms, {64, 64, 64, 64, 64}};
static const struct notation for_clues = {
    code_of_clue, weight_of_clue, standard_clues, {FLT_MIN, 8, 8, 8, 8}};

/* Least squares on the `active` features, by elimination. Each weight is rounded as soon as it is
 * known, so the later ones make up for that. Returns the features whose weights are not zero. */
static unsigned solve(double products[FEATURES][FEATURES + 1], unsigned active,
                      const struct notation *notation, uint8_t codes[FEATURES])
{
    double rows[FEATURES][FEATURES + 1], weights[FEATURES];
    for (size_t row = 0; row < FEATURES; row++) {
        for (size_t column = 0; column <= FEATURES; column++) {
            bool counts = active >> row & 1 && (column == FEATURES || active >> column & 1);
            rows[row][column] = counts ? products[smaller(row, column)][larger(row, column)] : 0;
        }
        /* The factor parts features that are nearly alike. */
        rows[row][row] = rows[row][row] * 1.01 + notation->ridges[row];
        rows[row][FEATURES] +=
            active >> row & 1 ? notation->ridges[row] * notation->standard[row] : 0;
    }
    for (size_t pivot = FEATURES - 1; pivot > 0; pivot--) {
        for (size_t row = 0; row < pivot; row++) {
            double factor = rows[row][pivot] / rows[pivot][pivot];
            for (size_t column = 0; column <= FEATURES; column++)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    unsigned used = 0;
    for (size_t row = 0; row < FEATURES; row++) {
        double rest = rows[row][FEATURES];
        for (size_t column = 0; column < row; column++)
            rest -= rows[row][column] * weights[column];
        codes[row] = notation->code_of(row, rest / rows[row][row]);
        weights[row] = notation->weight_of(row, codes[row]);
        used |= (unsigned)(codes[row] != 0) << row;
    }
    return used;
}

static size_t count_of(const struct pass *pass)
{
    return pass->shape[PLANES] * pass->shape[ROWS] * pass->shape[COLUMNS];
}

/* Whether the known heads change by less than a step across a probe. */
static bool is_flat(const struct pass *pass, const struct probe *probe)
{
    const size_t *first = probe->first;
    size_t last = smaller(first[COLUMNS] + GROUP, pass->shape[COLUMNS]) - 1;
    return fabsf(row_of(&pass->known, first[PLANES], first[ROWS])[first[COLUMNS]] -
                 row_of(&pass->known, first[PLANES], first[ROWS] + probe->rows - 1)[last]) < 1;
}

/* Most flat places are passed over, since a small feature on a flat ground takes all the bits. */
static void sample_products(const struct workspace *work, const struct pass *pass, bool of_clues,
                            double products[FEATURES][FEATURES + 1])
{
    const size_t *shape = pass->shape;
    struct probe probe = {.planes = of_clues ? smaller(shape[PLANES], 3) : 1,
                          .rows = smaller(shape[ROWS], 5),
                          .for_clues = of_clues};
    size_t places[AXES] = {shape[PLANES] - probe.planes + 1, shape[ROWS] - probe.rows + 1,
                           divide_up(shape[COLUMNS], GROUP)};
    size_t share = count_of(pass) / GROUP / GROUPS_PER_SAMPLE;
    size_t wanted = smaller(larger(share, MIN_SAMPLES), MAX_SAMPLES) / (of_clues ? 2 : 1);
    struct observations *first = work->small.observations, *end = first;
    for (size_t number = 0; end < first + wanted; number++) {
        sample_place(number, places, probe.first);
        probe.first[COLUMNS] *= GROUP;
        if (number % FLAT_PLACES == 0 || !is_flat(pass, &probe))
            end = work->kernels->small.probe(pass, &probe, end);
    }
    work->kernels->small.correlate(first, (size_t)(end - first), products);
}

static void set_weights(const struct notation *notation, const uint8_t codes[FEATURES],
                        float weights[FEATURES])
{
    for (size_t feature = 0; feature < FEATURES; feature++)
        weights[feature] = notation->weight_of(feature, codes[feature]);
}

static void use_standard_weights(struct pass *pass)
{
    memcpy(pass->terms, standard_terms, sizeof pass->terms);
    memcpy(pass->clues, standard_clues, sizeof pass->clues);
}

uint8_t *haul_model_fit(const struct workspace *work, struct pass *pass, uint8_t *out)
{
    double products[FEATURES][FEATURES + 1];
    use_standard_weights(pass);
    if (count_of(pass) < MIN_FITTED)
        return out;
    sample_products(work, pass, false, products);
    solve(products, ALL_FEATURES, &for_terms, out);
    set_weights(&for_terms, out, pass->terms);
    out += FEATURES;
    sample_products(work, pass, true, products);
    /* A clue whose weight would be negative is left out, and the others are fitted again. */
    for (unsigned active = 0, used = ALL_FEATURES; used != active;) {
        active = used;
        used = solve(products, active, &for_clues, out);
    }
    set_weights(&for_clues, out, pass->clues);
    return out + FEATURES;
}

void haul_model_take(struct reader *in, struct pass *pass)
{
    use_standard_weights(pass);
    const uint8_t *codes = count_of(pass) < MIN_FITTED ? NULL : take_bytes(in, 2 * FEATURES);
    if (!codes)
        return;
    set_weights(&for_terms, codes, pass->terms);
    set_weights(&for_clues, codes + FEATURES, pass->clues);
}
