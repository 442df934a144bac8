#include "archive/container/target.h"

#include "archive/container/packer.h"
#include "codec/octaves.h"
#include "terms/names.h"

#include <stdlib.h>

#define SAMPLE_SIZE ((size_t)256 << 20)
#define MOST_REHEARSALS 12
#define LEAST_OCTAVES 0.01 /* by which the bound moves: about one step of its grid */

/* All the work of writing a variable, but for the writing. */
struct rehearsal {
    struct packer packer;
    bool decodes;
    size_t stored_size;
    struct haul_difference difference;
};

static enum haul_status rehearse_slab(void *context, const struct slab *slab, void *values,
                                      struct haul_error *error)
{
    struct rehearsal *rehearsal = context;
    struct packer *packer = &rehearsal->packer;
    HAUL_TRY(haul_packer_pack(packer, slab, values, error));
    rehearsal->stored_size += packer->stream_size;
    if (!rehearsal->decodes)
        return HAUL_OK;
    HAUL_TRY(haul_decompress(packer->codec, packer->stream, packer->stream_size, packer->padded,
                             packer->chunk_size, error));
    size_t length = slab_row_length(slab), row_size = length * haul_type_size(packer->chunk.type);
    for (size_t row = 0; row < slab->length / length; row++)
        haul_difference_add(&rehearsal->difference, (char *)values + row * row_size,
                            haul_packer_row(packer, slab, row), length);
    return HAUL_OK;
}

/* In octaves, over what a PSNR allows. */
static double excess_error(const struct haul_difference *difference, double decibels)
{
    double error = haul_difference_rms(difference);
    double allowed = haul_difference_range(difference) * amplitude_of(decibels);
    return error > 0 ? octaves_of(error / allowed) : 0;
}

/* By how many octaves of the bound the chunks miss the target: 0 or less if they meet it. Doubling
 * the bound saves a bit a value at most, so the figure for a ratio is on the low side. */
static enum haul_status rehearse(struct haul_codec *codec, struct container *container,
                                 const struct treatment *treatment,
                                 const struct haul_settings *target, double *shortfall,
                                 struct haul_error *error)
{
    const struct variable *variable = treatment->variable;
    struct rehearsal rehearsal = {.decodes = target->mode == HAUL_PSNR};
    haul_difference_start(&rehearsal.difference, &variable->array, &variable->array);
    haul_difference_declare(&rehearsal.difference, target);
    enum haul_status status = haul_packer_start(&rehearsal.packer, codec, treatment, error);
    if (status == HAUL_OK)
        status = haul_container_visit(container, variable, treatment->chunk, true, rehearse_slab,
                                      &rehearsal, error);
    haul_packer_stop(&rehearsal.packer);
    double stored = (double)rehearsal.stored_size, allowed = (double)variable->size / target->bound;
    double extra_bits = 8 * (stored - allowed) / (double)variable_length(variable);
    *shortfall = rehearsal.decodes ? excess_error(&rehearsal.difference, target->bound)
                                   : fmax(extra_bits, octaves_of(stored / allowed));
    return status;
}

/* Chunks do a little worse than one stream, and a sample may not be typical. Each step is bolder
 * than the last, since each costs a pass over the variable. */
static enum haul_status correct(struct haul_codec *codec, struct container *container,
                                struct treatment *treatment, const struct haul_settings *target,
                                struct haul_error *error)
{
    double *bound = &treatment->settings.bound;
    for (int round = 0; *bound > 0 && round < MOST_REHEARSALS; round++) {
        double shortfall;
        HAUL_TRY(rehearse(codec, container, treatment, target, &shortfall, error));
        if (!(shortfall > 0))
            return HAUL_OK;
        double octaves = (1 + round) * shortfall + ldexp(LEAST_OCTAVES, round);
        double factor = value_of_octaves(octaves);
        *bound = fmin(target->mode == HAUL_PSNR ? *bound / factor : *bound * factor, DBL_MAX);
    }
    if (*bound > 0 && target->mode == HAUL_RATIO)
        return haul_fail(error, HAUL_BAD_INPUT, "no bound gives its chunks a ratio of %g",
                         target->bound);
    treatment->settings = with_absolute_bound(target, 0);
    return HAUL_OK;
}

enum haul_status haul_target_meet(struct haul_codec *codec, struct container *container,
                                  struct treatment *treatment, bool in_chunks,
                                  struct haul_error *error)
{
    const struct variable *variable = treatment->variable;
    const struct haul_settings target = treatment->settings;
    struct haul_sample sample = {0};
    double bound = 0;
    enum haul_status status =
        haul_container_sample(container, variable, SAMPLE_SIZE, &sample, error);
    if (status == HAUL_OK)
        status = haul_container_blame(
            container, variable,
            haul_find_bound(codec, &sample.array, sample.values, &target, &bound, error), error);
    free(sample.values);
    treatment->settings = with_absolute_bound(&target, bound);
    if (status != HAUL_OK || !in_chunks)
        return status;
    return haul_container_blame(container, variable,
                                correct(codec, container, treatment, &target, error), error);
}
