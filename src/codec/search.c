/* Bounds are tried from a ladder, first on a sample and then on the whole array. Every step is
 * exactly rounded arithmetic, so every machine ends on the same rung. */
#include "codec/search.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "codec/header.h"
#include "codec/octaves.h"
#include "codec/survey.h"
#include "codec/trial.h"

#include <float.h>
#include <stdlib.h>

enum {
    RUNGS_PER_OCTAVE = 64,
    /* No type has a grid this fine, so the lowest rung gives an exact stream. */
    LOWEST_RUNG = (DBL_MIN_EXP - 4) * RUNGS_PER_OCTAVE,
    HIGHEST_RUNG = (DBL_MAX_EXP - 1) * RUNGS_PER_OCTAVE,
    NO_RUNG = INT32_MIN,
    MAX_REMEMBERED = 16,
};

/* A search ends once the RMS error or the size is within this many octaves of what is allowed. */
#define TOLERANCE 0.025
/* More than the rounding of the sums of errors can hide. */
#define ERROR_MARGIN (1 - 0x1p-10)

/* What a bound changes in a plan. For integers and 16-bit floats, many rungs have the same. */
struct effect {
    double step, bound, reach, spacing;
};

struct remembered {
    struct effect effect;
    bool sampled;
    struct trial_outcome outcome;
};

struct search {
    const struct haul_survey *survey;
    const struct haul_array *array;
    const void *values;
    bool for_ratio;
    double target;     /* the ratio, or the RMS error */
    int highest;       /* a looser bound changes nothing */
    double best_ratio; /* of the whole array, so far */
    struct plan plan;  /* of the last trial */
    struct remembered trials[MAX_REMEMBERED];
    size_t trial_count;
};

static int rung_of(double bound)
{
    return (int)fmin(floor(octaves_of(bound) * RUNGS_PER_OCTAVE), HIGHEST_RUNG);
}

static double bound_of(int rung)
{
    return value_of_octaves((double)rung / RUNGS_PER_OCTAVE);
}

struct verdict {
    int rung;
    double spare;            /* octaves of error or size left over; negative for a miss */
    double rungs_per_octave; /* of `spare`, as expected near here */
};

static enum haul_status plan_rung(struct search *search, int rung, struct haul_error *error)
{
    struct haul_settings settings = search->survey->settings;
    settings.mode = HAUL_ABSOLUTE;
    settings.bound = bound_of(rung);
    return haul_plan_make(search->array, &settings, NULL, &search->plan, error);
}

static struct verdict judge_size(struct search *search, int rung, struct trial_outcome outcome,
                                 bool sampled)
{
    uint8_t header[MAX_HEADER_SIZE];
    haul_header_write(&search->plan, header);
    double size = (double)(outcome.records_size + (sampled ? 0 : search->plan.header_size));
    double raw_size = (double)(outcome.number_count * search->plan.carrier.number->size);
    if (!sampled)
        search->best_ratio = fmax(search->best_ratio, raw_size / size);
    /* Twice the bound saves a bit a number, until there are few left. */
    double bits = 8 * size / (double)larger(outcome.number_count, 1);
    return (struct verdict){rung, octaves_of(raw_size / (size * search->target)),
                            RUNGS_PER_OCTAVE * M_LN2 * fmax(bits, 2)};
}

static struct verdict judge_error(const struct search *search, int rung,
                                  struct trial_outcome outcome)
{
    double values = (double)outcome.valid_count / (search->plan.carrier.complex_values ? 2 : 1);
    double error = sqrt(outcome.squared_error / values) * outcome.error_unit;
    /* An exact stream meets any target. */
    double spare = outcome.squared_error == 0 ? 1 : octaves_of(search->target / error);
    return (struct verdict){rung, spare, RUNGS_PER_OCTAVE};
}

static bool same_effect(struct effect a, struct effect b)
{
    return a.step == b.step && a.bound == b.bound && a.reach == b.reach && a.spacing == b.spacing;
}

/* Tries the search's plan, unless one with the same effect has been tried. */
static enum haul_status try_plan(struct search *search, bool sampled, struct trial_outcome *outcome,
                                 struct haul_error *error)
{
    const struct plan *plan = &search->plan;
    struct effect effect = {plan->recipe.grid.step, plan->recipe.grid.bound, plan->carrier.reach,
                            plan->carrier.format.spacing};
    for (size_t index = 0; index < smaller(search->trial_count, MAX_REMEMBERED); index++) {
        const struct remembered *earlier = &search->trials[index];
        *outcome = earlier->outcome;
        if (earlier->sampled == sampled && same_effect(earlier->effect, effect))
            return HAUL_OK;
    }
    struct trial trial = {plan, search->values, sampled, !search->for_ratio};
    HAUL_TRY(haul_trial_run(search->survey->codec, &trial, outcome, error));
    search->trials[search->trial_count++ % MAX_REMEMBERED] =
        (struct remembered){effect, sampled, *outcome};
    return HAUL_OK;
}

static enum haul_status try_rung(struct search *search, int rung, bool sampled,
                                 struct verdict *verdict, struct haul_error *error)
{
    struct trial_outcome outcome;
    HAUL_TRY(plan_rung(search, rung, error));
    HAUL_TRY(try_plan(search, sampled, &outcome, error));
    *verdict = search->for_ratio ? judge_size(search, rung, outcome, sampled)
                                 : judge_error(search, rung, outcome);
    return HAUL_OK;
}

/* The nearest rungs so far on each side of the target. */
struct bracket {
    struct verdict met, missed;
    int trials;
};

/* Interpolates, but keeps off the ends, so the bracket shrinks even where nothing is smooth. */
static int rung_between(const struct bracket *bracket)
{
    const struct verdict *met = &bracket->met, *missed = &bracket->missed;
    int width = missed->rung - met->rung;
    if (abs(width) == 1)
        return NO_RUNG;
    double share = (met->spare - TOLERANCE / 2) / (met->spare - missed->spare);
    int offset = (int)(width * (bracket->trials % 3 == 0 ? 0.5 : fmin(fmax(share, 0.1), 0.9)));
    return met->rung + (offset != 0 ? offset : width > 0 ? 1 : -1);
}

/* Goes as far as the slope says, and further each time that that has not been enough. */
static int rung_beyond(const struct search *search, struct verdict last, int trials)
{
    double rungs = (last.spare - TOLERANCE / 2) * last.rungs_per_octave;
    rungs = copysign(ldexp(fmax(fabs(rungs), 1), trials - 1), rungs);
    double rung = last.rung + (search->for_ratio ? -rungs : rungs);
    int next = (int)rint(fmin(fmax(rung, LOWEST_RUNG), search->highest));
    return next == last.rung ? NO_RUNG : next;
}

/* Moves `*rung` to one that just meets the target, or to the highest if none does. */
static enum haul_status climb(struct search *search, bool sampled, int *rung, bool *met,
                              struct haul_error *error)
{
    struct bracket bracket = {.met.rung = NO_RUNG, .missed.rung = NO_RUNG};
    for (int next = *rung; next != NO_RUNG;) {
        struct verdict last;
        HAUL_TRY(try_rung(search, next, sampled, &last, error));
        *(last.spare >= 0 ? &bracket.met : &bracket.missed) = last;
        bracket.trials++;
        if (last.spare >= 0 && last.spare <= TOLERANCE)
            break;
        bool bracketed = bracket.met.rung != NO_RUNG && bracket.missed.rung != NO_RUNG;
        next = bracketed ? rung_between(&bracket) : rung_beyond(search, last, bracket.trials);
    }
    *met = bracket.met.rung != NO_RUNG;
    *rung = *met ? bracket.met.rung : bracket.missed.rung;
    return HAUL_OK;
}

/* Sizes do not fall steadily from that of an exact stream, which may already be small enough. */
static enum haul_status try_exact(struct search *search, bool *met, struct haul_error *error)
{
    struct verdict verdict;
    HAUL_TRY(try_rung(search, LOWEST_RUNG, true, &verdict, error));
    if (verdict.spare > -0.25)
        HAUL_TRY(try_rung(search, LOWEST_RUNG, false, &verdict, error));
    *met = verdict.spare >= 0;
    return HAUL_OK;
}

static enum haul_status find_rung(struct search *search, double guess, int *rung,
                                  struct haul_error *error)
{
    bool met = search->target == 0 || search->survey->size_seen == 0;
    *rung = LOWEST_RUNG;
    if (!met && search->for_ratio)
        HAUL_TRY(try_exact(search, &met, error));
    if (met)
        return HAUL_OK;
    *rung = rung_of(guess) < search->highest ? rung_of(guess) : search->highest;
    HAUL_TRY(plan_rung(search, *rung, error));
    if (haul_trial_sample_is_quicker(&search->plan))
        HAUL_TRY(climb(search, true, rung, &met, error));
    HAUL_TRY(climb(search, false, rung, &met, error));
    if (met)
        return HAUL_OK;
    return haul_fail(error, HAUL_BAD_INPUT,
                     "no bound gives a ratio of %g: the best for this array is %.4g",
                     search->target, search->best_ratio);
}

static enum haul_status search_plan(struct search *search, struct haul_error *error)
{
    const struct haul_settings *settings = &search->survey->settings;
    const struct extremes *extremes = &search->survey->extremes;
    double range = haul_survey_range(search->survey);
    search->highest = rung_of(4 * fmax(extremes->top[0], extremes->bottom[0]));
    search->target = settings->bound;
    double guess = range / 1024;
    if (!search->for_ratio) {
        HAUL_TRY(haul_survey_check_range(search->survey, error));
        search->target = range * amplitude_of(settings->bound) * ERROR_MARGIN;
        guess = search->target * sqrt(3); /* as for errors that are uniform */
    }
    int rung;
    HAUL_TRY(find_rung(search, guess, &rung, error));
    HAUL_TRY(plan_rung(search, rung, error));
    search->plan.info.settings = *settings;
    return HAUL_OK;
}

enum haul_status haul_search_plan(const struct haul_survey *survey, const struct haul_array *array,
                                  const void *values, struct plan *plan, struct haul_error *error)
{
    struct search search = {survey, array, values,
                            .for_ratio = survey->settings.mode == HAUL_RATIO};
    float_mode callers = float_mode_reset();
    enum haul_status status = search_plan(&search, error);
    float_mode_restore(callers);
    *plan = search.plan;
    return status;
}
