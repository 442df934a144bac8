#include "archive/container/treatment.h"

#include "archive/container/conventions.h"
#include "archive/container/target.h"
#include "codec/plan.h"
#include "filter/parameters.h"
#include "terms/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Below this many bytes, the index of a chunked dataset costs more than compression saves. */
#define SMALLEST_WORTHWHILE 2048

struct planner {
    struct haul_codec *codec;
    struct container *container;
    const struct haul_request *request;
    bool in_chunks;
};

static void remark(const struct planner *planner, const struct variable *variable, const char *text)
{
    char line[HAUL_MESSAGE_CAPACITY];
    snprintf(line, sizeof line, "%s: %s: %s", planner->container->name, variable->name, text);
    planner->request->remark(line);
}

/* Whole chunks of the source, so that each is decoded once. Those of a sparse variable stay as they
 * are, so that absent ones stay absent. */
static struct treatment keep(const struct variable *variable)
{
    struct treatment treatment = {.variable = variable};
    memcpy(treatment.chunk, variable->chunk, sizeof treatment.chunk);
    if (!variable->is_sparse || variable->stored_size == 0)
        haul_slab_grow(&variable->array, SLAB_SIZE / haul_type_size(variable->array.type),
                       treatment.chunk);
    return treatment;
}

/* The least that a reader can fetch is a chunk, so that is what a tile means here. */
static void adopt_tile(const struct haul_array *array, const uint64_t tile[AXES], uint64_t *chunk)
{
    haul_slab_of_one_value(chunk);
    for (unsigned axis = array->rank, left = AXES; axis-- > 0 && left > 0;)
        if (array->shape[axis] > 1)
            chunk[axis] = larger(smaller(tile[--left], array->shape[axis]), 1);
}

static void choose_chunk(struct treatment *treatment)
{
    const struct variable *variable = treatment->variable;
    struct haul_settings *settings = &treatment->settings;
    bool is_free = !variable->is_sparse || variable->stored_size == 0;
    if (is_free && settings->tile_shape[COLUMNS]) {
        adopt_tile(&variable->array, settings->tile_shape, treatment->chunk);
    } else if (is_free && settings->preset == HAUL_SMALL) {
        memcpy(treatment->chunk, variable->chunk, sizeof treatment->chunk);
        if (!variable->is_encoded)
            haul_slab_of_one_value(treatment->chunk);
        haul_slab_thicken(&variable->array, THICK_SLAB_SIZE / haul_type_size(variable->array.type),
                          treatment->chunk);
    }
    memset(settings->tile_shape, 0, sizeof settings->tile_shape);
}

/* ---- Bounds ---- */

struct surveying {
    struct haul_survey *survey;
    size_t value_size, length;
};

static enum haul_status survey_slab(void *context, const struct slab *slab, void *values,
                                    struct haul_error *error)
{
    (void)error;
    struct surveying *job = context;
    haul_survey_add(job->survey, values, slab->length * job->value_size);
    job->length += slab->length;
    return HAUL_OK;
}

/* Makes a relative bound absolute, unless it finds what seems an undeclared fill: then `*suspect`
 * is that, and otherwise NaN. */
static enum haul_status survey(const struct planner *planner, struct treatment *treatment,
                               double *suspect, struct haul_error *error)
{
    const struct variable *variable = treatment->variable;
    struct haul_settings *settings = &treatment->settings;
    struct surveying job = {.value_size = haul_type_size(variable->array.type)};
    HAUL_TRY(haul_survey_create(planner->codec, &variable->array, settings, &job.survey, error));
    enum haul_status status = haul_container_visit(planner->container, variable, treatment->chunk,
                                                   true, survey_slab, &job, error);
    if (status == HAUL_OK && !haul_survey_suspect(job.survey, suspect))
        *suspect = NAN;
    if (status == HAUL_OK && isnan(*suspect) && settings->mode == HAUL_RELATIVE) {
        struct haul_array seen = {variable->array.type, .rank = 1, .shape = {job.length}};
        struct plan plan;
        status = haul_plan_make(&seen, settings, job.survey, &plan, error);
        *settings = with_absolute_bound(settings, status == HAUL_OK ? plan.info.absolute_bound : 0);
    }
    haul_survey_destroy(job.survey);
    return status;
}

/* One odd variable should not stop a whole file. Leaving a suspect out of the range only tightens
 * the bound, so it is safe whether or not the suspect is a fill. */
static enum haul_status make_absolute(const struct planner *planner, struct treatment *treatment,
                                      bool *fits, struct haul_error *error)
{
    const struct variable *variable = treatment->variable;
    enum haul_mode mode = treatment->settings.mode;
    while (*fits && (mode == HAUL_RELATIVE || is_target(mode))) {
        double suspect;
        HAUL_TRY(survey(planner, treatment, &suspect, error));
        if (isnan(suspect))
            break;
        char text[128];
        snprintf(text, sizeof text,
                 "%g lies far from all other values; it is kept exactly, and out of the range",
                 suspect);
        remark(planner, variable, text);
        *fits = haul_conventions_add_fill(&treatment->settings, variable->array.type, suspect);
    }
    if (!*fits || !is_target(mode))
        return HAUL_OK;
    return haul_target_meet(planner->codec, planner->container, treatment, planner->in_chunks,
                            error);
}

/* Keeps only the fills that the filter needs. False if it has no room for them. */
static bool write_parameters(struct treatment *treatment)
{
    const struct haul_settings *all = &treatment->settings;
    struct haul_filter filter = {.settings = *all};
    filter.settings.fill_count = 0;
    filter.settings.rewritable = is_rewritable(all);
    for (unsigned index = 0; index < all->fill_count; index++)
        if (haul_filter_declare_fill(&filter.settings, treatment->variable->array.type,
                                     all->fills[index], NULL) != HAUL_OK)
            return false;
    return haul_filter_write(&filter, treatment->parameters, &treatment->parameter_count, NULL) ==
           HAUL_OK;
}

static void keep_exactly(struct treatment *treatment)
{
    struct haul_settings *settings = &treatment->settings;
    *settings = with_absolute_bound(settings, 0);
    settings->fill_count = 0;
    settings->has_valid_range = false;
}

/* Values that an earlier compression put on the same grid stay there, and so gain no error. */
static void heed_earlier_loss(const struct planner *planner, struct treatment *treatment)
{
    const struct variable *variable = treatment->variable;
    const struct haul_settings *earlier = &variable->settings;
    struct haul_settings *settings = &treatment->settings;
    if (!variable->is_filtered || earlier->bound == 0 || settings->bound == 0)
        return;
    if (is_rewritable(earlier) && earlier->mode == settings->mode &&
        earlier->bound == settings->bound) {
        settings->rewritable = true;
        return;
    }
    char text[128];
    snprintf(text, sizeof text,
             "it was compressed before, with a bound of %g; the new error adds to that",
             earlier->bound);
    remark(planner, variable, text);
}

static enum haul_status settle_bound(const struct planner *planner, struct treatment *treatment,
                                     struct haul_error *error)
{
    const struct variable *variable = treatment->variable;
    struct haul_settings *settings = &treatment->settings;
    if (planner->in_chunks)
        choose_chunk(treatment);
    enum haul_status status = haul_settings_check(settings, variable->array.type, error);
    HAUL_TRY(haul_container_blame(planner->container, variable, status, error));
    if (settings->bound > 0 && haul_conventions_flip_sign(variable)) {
        remark(planner, variable, "_Unsigned changes its values, so it is kept exactly");
        keep_exactly(treatment);
    }
    /* An absolute bound holds of the stored values, and of those that a reader scales them to. */
    double scale = fabs(haul_conventions_scale(variable));
    if (settings->mode == HAUL_ABSOLUTE && scale > 1)
        settings->bound = nextafter(settings->bound / scale, 0);
    bool fits = settings->bound == 0 || haul_conventions_declare(variable, settings);
    if (settings->bound > 0)
        HAUL_TRY(make_absolute(planner, treatment, &fits, error));
    heed_earlier_loss(planner, treatment);
    if (settings->bound > 0 && fits && (!planner->in_chunks || write_parameters(treatment)))
        return HAUL_OK;
    if (settings->bound > 0)
        remark(planner, variable, "it has too many fill values for a bound, so it is kept exactly");
    keep_exactly(treatment);
    write_parameters(treatment);
    return HAUL_OK;
}

/* ---- Which variables ---- */

static enum haul_status find_chosen(const struct container *container, const char *name,
                                    const struct variable **chosen, struct haul_error *error)
{
    HAUL_TRY(haul_container_find(container, name, chosen, error));
    const struct variable *variable = *chosen;
    const char *obstacle = !variable->is_typed         ? "its values are not " KNOWN_TYPES
                           : variable->array.rank == 0 ? "it is a single value"
                           : variable->is_elsewhere    ? "its values lie in other files"
                                                       : NULL;
    if (obstacle)
        return haul_fail(error, HAUL_BAD_INPUT, "%s: %s cannot be compressed: %s", container->name,
                         variable->name, obstacle);
    return HAUL_OK;
}

static enum haul_status apply_choice(const struct container *container,
                                     const struct haul_choice *choice, struct treatment *treatments,
                                     struct haul_error *error)
{
    const struct variable *variable;
    HAUL_TRY(find_chosen(container, choice->name, &variable, error));
    struct treatment *treatment = &treatments[variable - container->variables];
    treatment->action = COMPRESS;
    if (choice->has_bound) {
        treatment->settings.mode = choice->mode;
        treatment->settings.bound = choice->bound;
    }
    return HAUL_OK;
}

static enum haul_status choose_data_variables(const struct container *container,
                                              struct treatment *treatments,
                                              struct haul_error *error)
{
    bool *exact = calloc(container->variable_count + 1, sizeof *exact);
    if (!exact)
        return out_of_memory(error);
    haul_conventions_find_exact(container, exact);
    for (size_t index = 0; index < container->variable_count; index++) {
        const struct variable *variable = &container->variables[index];
        if (variable->is_typed && !holds_integers(variable->array.type) && !exact[index] &&
            !variable->is_elsewhere && variable->size >= SMALLEST_WORTHWHILE)
            treatments[index].action = COMPRESS;
    }
    free(exact);
    return HAUL_OK;
}

enum haul_status haul_treat_for_compression(struct haul_codec *codec, struct container *container,
                                            const struct haul_request *request, bool in_chunks,
                                            struct treatment *treatments, struct haul_error *error)
{
    const struct planner planner = {codec, container, request, in_chunks};
    struct haul_settings general = request->settings;
    /* A chunk may be larger than a tile. */
    memset(general.tile_shape, 0, sizeof general.tile_shape);
    HAUL_TRY(haul_settings_check(&general, HAUL_F64, error));
    for (size_t index = 0; index < container->variable_count; index++) {
        treatments[index] = keep(&container->variables[index]);
        treatments[index].settings = request->settings;
    }
    bool only_those_named = !request->has_bound;
    for (size_t index = 0; index < request->choice_count; index++) {
        HAUL_TRY(apply_choice(container, &request->choices[index], treatments, error));
        only_those_named |= !request->choices[index].has_bound;
    }
    if (!only_those_named)
        HAUL_TRY(choose_data_variables(container, treatments, error));
    for (size_t index = 0; index < container->variable_count; index++)
        if (treatments[index].action == COMPRESS)
            HAUL_TRY(settle_bound(&planner, &treatments[index], error));
    return HAUL_OK;
}

static uint64_t amount_of(const struct variable *variable)
{
    return variable->is_sparse ? variable->stored_size : variable->size;
}

enum haul_status haul_treat_find_main(const struct container *container,
                                      const struct haul_request *request,
                                      const struct variable **variable, struct haul_error *error)
{
    if (request->choice_count > 0)
        return find_chosen(container, request->choices->name, variable, error);
    struct treatment *treatments = calloc(container->variable_count + 1, sizeof *treatments);
    enum haul_status status =
        treatments ? choose_data_variables(container, treatments, error) : out_of_memory(error);
    *variable = NULL;
    for (size_t index = 0; status == HAUL_OK && index < container->variable_count; index++)
        if (treatments[index].action == COMPRESS &&
            (!*variable || amount_of(&container->variables[index]) > amount_of(*variable)))
            *variable = &container->variables[index];
    free(treatments);
    if (status != HAUL_OK || *variable)
        return status;
    return haul_fail(error, HAUL_BAD_INPUT,
                     "%s has no data variable of floats; name a variable with --var",
                     container->name);
}

void haul_treat_for_decompression(const struct container *container, struct treatment *treatments)
{
    for (size_t index = 0; index < container->variable_count; index++) {
        const struct variable *variable = &container->variables[index];
        treatments[index] = (struct treatment){.variable = variable,
                                               .action = variable->is_filtered ? DECOMPRESS : KEEP};
        memcpy(treatments[index].chunk, variable->chunk, sizeof variable->chunk);
    }
}
