#include "codec/survey.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/integers.h"
#include "codec/codec.h"
#include "codec/plan.h"

#include <float.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum haul_status haul_survey_start(struct haul_codec *codec, const struct haul_array *array,
                                   const struct haul_settings *settings, struct haul_survey *survey,
                                   struct haul_error *error)
{
    size_t size;
    HAUL_TRY(haul_array_size(array, &size, error));
    HAUL_TRY(haul_settings_check(settings, array->type, error));
    float_mode callers = float_mode_reset();
    *survey =
        (struct haul_survey){codec, haul_carrier_start(array, settings), *settings, 0, NO_EXTREMES};
    float_mode_restore(callers);
    return HAUL_OK;
}

enum haul_status haul_survey_create(struct haul_codec *codec, const struct haul_array *array,
                                    const struct haul_settings *settings,
                                    struct haul_survey **survey, struct haul_error *error)
{
    struct haul_survey started;
    *survey = NULL;
    HAUL_TRY(haul_survey_start(codec, array, settings, &started, error));
    *survey = malloc(sizeof started);
    if (!*survey)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a survey");
    **survey = started;
    return HAUL_OK;
}

void haul_survey_destroy(struct haul_survey *survey)
{
    free(survey);
}

struct job {
    struct haul_survey *survey;
    const uint8_t *values;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
};

static const void *as_reals(struct workspace *work, const struct carrier *carrier,
                            const void *numbers, size_t count)
{
    const struct number_type *number = carrier->number;
    if (carrier->swap) {
        struct box box = dense_box(numbers, number->size, 1, 1, count);
        haul_box_gather(&box, true, work->values);
        numbers = work->values;
    }
    if (is_real(number))
        return numbers;
    carrier_kernels(work->kernels, number->real_size)
        ->widen(number->type, numbers, count, 0, work->rearranged);
    return work->rearranged;
}

static void survey_pieces(void *context, struct workspace *work)
{
    struct job *job = context;
    struct haul_survey *survey = job->survey;
    const struct carrier *carrier = &survey->carrier;
    struct extremes found = NO_EXTREMES;
    for (size_t first; (first = atomic_fetch_add(&job->next, MAX_TILE_LENGTH)) < job->count;) {
        size_t count = smaller(job->count - first, MAX_TILE_LENGTH);
        const void *reals =
            as_reals(work, carrier, job->values + first * carrier->number->size, count);
        value_kernels(work->kernels, carrier->real_size)
            ->survey(reals, count, &carrier->validity, &found);
    }
    pthread_mutex_lock(&job->lock);
    merge_extremes(&survey->extremes, &found);
    pthread_mutex_unlock(&job->lock);
}

void haul_survey_add(struct haul_survey *survey, const void *values, size_t size)
{
    struct job job = {survey, values, size / survey->carrier.number->size, 0,
                      PTHREAD_MUTEX_INITIALIZER};
    haul_codec_run(survey->codec, divide_up(job.count, MAX_TILE_LENGTH), survey_pieces, &job);
    survey->size_seen += size;
}

/* -99, -999, 9999, -999.9 and the like: the traditional marks for missing data. */
static bool is_all_nines(double value)
{
    double size = fabs(value);
    double shortfall = pow(10, ceil(log10(size))) - size;
    return size >= 99 && size < 1e9 && shortfall > 0 &&
           fabs(log10(shortfall) - fmin(0, round(log10(shortfall)))) < 0.03;
}

/* Whether `extreme`, which is `gap` beyond the other values, looks like a fill. `spread` is the
 * range of those others. */
static bool is_isolated(double extreme, double gap, double spread)
{
    const double isolation = 100;
    const double huge = 1e9;
    if (is_all_nines(extreme))
        return gap > spread;
    if (spread > 0)
        return gap > isolation * spread;
    /* A constant with one other value is usually a mask or a source, and meant. */
    return fabs(extreme) >= huge && gap > 0.99 * fabs(extreme);
}

/* Gives the value that should have been declared, if there is one. Either end may have a fill, or
 * both may. */
static bool find_undeclared_fill(const struct extremes *extremes, double *fill)
{
    const double *top = extremes->top;
    const double *bottom = extremes->bottom;
    if (isinf(top[1]))
        return false;
    double top_gap = top[0] - top[1];
    double bottom_gap = bottom[0] - bottom[1];
    double middle = top[1] + bottom[1];
    bool both = middle > 0 && is_isolated(top[0], top_gap, middle) &&
                is_isolated(bottom[0], bottom_gap, middle);
    if (both || is_isolated(top[0], top_gap, top[1] + bottom[0])) {
        *fill = top[0];
        return true;
    }
    *fill = -bottom[0];
    return is_isolated(bottom[0], bottom_gap, top[0] + bottom[1]);
}

static enum haul_status refuse_fill(double fill, const struct number_type *number,
                                    struct haul_error *error)
{
    /* The fewest digits that, typed back, name the same value. */
    char text[32];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, fill + 0.0);
        if (haul_number_nearest(number, strtod(text, NULL)) == fill)
            break;
    }
    return haul_fail(error, HAUL_BAD_INPUT,
                     "the value %s lies far from all others and would set the range of a relative "
                     "bound; if it marks missing data, declare it with --fill %s, and otherwise "
                     "give an absolute bound",
                     text, text);
}

static bool declare_the_same(const struct haul_settings *a, const struct haul_settings *b)
{
    return a->fill_count == b->fill_count &&
           memcmp(a->fills, b->fills, a->fill_count * sizeof *a->fills) == 0 &&
           a->has_valid_range == b->has_valid_range &&
           (!a->has_valid_range || (a->valid_min == b->valid_min && a->valid_max == b->valid_max));
}

bool haul_survey_suspect(const struct haul_survey *survey, double *fill)
{
    float_mode callers = float_mode_reset();
    bool found = find_undeclared_fill(&survey->extremes, fill);
    float_mode_restore(callers);
    return found;
}

double haul_survey_range(const struct haul_survey *survey)
{
    double top = survey->extremes.top[0], bottom = survey->extremes.bottom[0];
    double range = top + bottom;
    if (is_long_integer(survey->carrier.number) && fmax(top, bottom) >= EXACT_INTEGER_LIMIT)
        range -= 2 * WIDENING_ERROR;
    return fmin(fmax(range, 0), DBL_MAX);
}

enum haul_status haul_survey_check_range(const struct haul_survey *survey, struct haul_error *error)
{
    double fill;
    return find_undeclared_fill(&survey->extremes, &fill)
               ? refuse_fill(fill, survey->carrier.number, error)
               : HAUL_OK;
}

enum haul_status haul_survey_bound(const struct haul_survey *survey, const struct haul_info *info,
                                   double *bound, struct haul_error *error)
{
    const struct haul_settings *settings = &info->settings;
    if (!survey || survey->size_seen != info->size ||
        !declare_the_same(&survey->settings, settings))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "a relative bound needs a survey of the whole array, with the same fills "
                         "and valid range");
    if (settings->bound > 0)
        HAUL_TRY(haul_survey_check_range(survey, error));
    double range = haul_survey_range(survey);
    /* The range and the product may each have been rounded up. */
    *bound = range > 0 ? fmin(settings->bound * range, DBL_MAX) * (1 - 2 * DBL_EPSILON) : 0;
    return HAUL_OK;
}
