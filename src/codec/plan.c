#include "codec/plan.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "codec/carrier/choice.h"
#include "codec/carrier/stage.h"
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
                         "the %s is %g; it must be a finite number, zero or more",
                         is_target(settings->mode) ? "target" : "bound", settings->bound);
    if (settings->has_valid_range && !(settings->valid_min <= settings->valid_max))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the valid range, from %g to %g, is empty",
                         settings->valid_min, settings->valid_max);
    for (unsigned index = 0; index < settings->fill_count; index++) {
        double fill = settings->fills[index];
        if (isfinite(fill) && isinf(haul_number_nearest(haul_number_type(type), fill)))
            return haul_fail(error, HAUL_BAD_ARGUMENT,
                             "the fill value %g is beyond the range of %s", fill,
                             haul_type_name(type));
    }
    return HAUL_OK;
}

enum haul_status haul_settings_check(const struct haul_settings *settings, enum haul_type type,
                                     struct haul_error *error)
{
    if ((unsigned)settings->mode > HAUL_RATIO)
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
    if (is_target(settings->mode))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "a target PSNR or ratio needs the whole array in host memory; otherwise, "
                         "give the absolute bound from haul_find_bound");
    if (settings->mode == HAUL_RELATIVE)
        HAUL_TRY(haul_survey_bound(survey, &plan->info, &bound, error));
    plan->carrier = haul_carrier_start(&plan->info.array, settings);
    struct carriage carriage = haul_carrier_choose(&plan->carrier, settings, bound);
    plan->info.absolute_bound = carriage.exact || settings->mode == HAUL_POINTWISE ? 0 : bound;
    plan->recipe = (struct recipe){
        .stages = (settings->preset == HAUL_SMALL ? SMALL_STAGES : FAST_STAGES) |
                  (carriage.grid.step > 0 ? STAGE_QUANTIZE : 0),
        .swap = plan->carrier.swap && is_direct(&plan->carrier),
        .grid = carriage.grid,
        .rewritable = settings->rewritable || carriage.on_grid,
    };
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
    HAUL_TRY(haul_tiling_choose(array, settings, &plan->tiling, error));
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
    char *end =
        stpcpy(info->stages, plan->carrier.map != MAP_NONE ? haul_map_name(plan->carrier.map) : "");
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        if (plan->recipe.stages >> stage & 1)
            end = stpcpy(stpcpy(end, end > info->stages ? " " : ""), names[stage]);
}
