#include "codec/plan.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "codec/survey.h"

#include <math.h>

static enum haul_status check_numbers(const struct haul_settings *settings, enum haul_type type,
                                      struct haul_error *error)
{
    if (settings->mode == HAUL_LOSSLESS && settings->bound != 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the bound is %g, but the mode is lossless, which takes none",
                         settings->bound);
    if (!isfinite(settings->bound) || settings->bound < 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "the bound is %g; it must be a finite number, zero or more",
                         settings->bound);
    if (settings->has_valid_range && !(settings->valid_min <= settings->valid_max))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the valid range, from %g to %g, is empty",
                         settings->valid_min, settings->valid_max);
    for (unsigned index = 0; index < settings->fill_count; index++) {
        double fill = settings->fills[index];
        if (type == HAUL_F32 && isfinite(fill) && isinf((float)fill))
            return haul_fail(error, HAUL_BAD_ARGUMENT, "the fill value %g is too large for f32",
                             fill);
    }
    return HAUL_OK;
}

enum haul_status haul_settings_check(const struct haul_settings *settings, enum haul_type type,
                                     struct haul_error *error)
{
    if ((unsigned)settings->mode > HAUL_RELATIVE)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "there is no mode %d", settings->mode);
    if ((unsigned)settings->preset > HAUL_SMALL)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "there is no preset %d", settings->preset);
    if (settings->fill_count > HAUL_MAX_FILLS)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%u fill values is past the limit of %d",
                         settings->fill_count, HAUL_MAX_FILLS);
    float_mode callers = float_mode_reset();
    enum haul_status status = check_numbers(settings, type, error);
    float_mode_restore(callers);
    return status;
}

static enum haul_status choose_recipe(struct plan *plan, const struct haul_survey *survey,
                                      struct haul_error *error)
{
    const struct haul_settings *settings = &plan->info.settings;
    double bound = settings->bound;
    if (settings->mode == HAUL_RELATIVE)
        HAUL_TRY(haul_survey_bound(survey, &plan->info, &bound, error));
    struct grid grid = haul_grid_for(bound, plan->tiling.value_size, settings);
    plan->info.absolute_bound = grid.step > 0 ? bound : 0;
    plan->recipe = (struct recipe){FAST_STAGES | (grid.step > 0 ? STAGE_QUANTIZE : 0),
                                   plan->info.array.big_endian, grid};
    return HAUL_OK;
}

enum haul_status haul_plan_make(const struct haul_array *array,
                                const struct haul_settings *settings,
                                const struct haul_survey *survey, struct plan *plan,
                                struct haul_error *error)
{
    HAUL_TRY(haul_array_size(array, &plan->info.size, error));
    HAUL_TRY(haul_settings_check(settings, array->type, error));
    plan->info.version = FORMAT_VERSION;
    plan->info.array = *array;
    plan->info.settings = *settings;
    plan->tiling = haul_tiling_choose(array);
    float_mode callers = float_mode_reset();
    enum haul_status status = choose_recipe(plan, survey, error);
    float_mode_restore(callers);
    return status;
}

enum haul_status haul_plan_check_capacity(const struct plan *plan, size_t capacity,
                                          struct haul_error *error)
{
    if (plan->info.size <= capacity)
        return HAUL_OK;
    return haul_fail(error, HAUL_NO_SPACE, "the array takes %zu bytes, but there are only %zu",
                     plan->info.size, capacity);
}

void haul_plan_describe(struct plan *plan)
{
    static const char *const names[STAGE_COUNT] = STAGE_NAMES;
    struct haul_info *info = &plan->info;
    memcpy(info->tile_shape, plan->tiling.tile, sizeof info->tile_shape);
    info->tile_count = plan->tiling.tile_count;
    char *end = info->stages;
    *end = '\0';
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        if (plan->recipe.stages >> stage & 1)
            end = stpcpy(stpcpy(end, end > info->stages ? " " : ""), names[stage]);
}
