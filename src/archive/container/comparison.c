/* Compares two containers, variable by variable. */
#include "archive/container/comparison.h"

#include "archive/container/conventions.h"
#include "archive/layout.h"

#include <stdlib.h>
#include <string.h>

struct comparison {
    struct container *pair;
    const struct haul_request *request;
    struct haul_listener listener;
    /* Of one variable: */
    const struct variable *second;
    void *values; /* of the second */
    struct haul_difference difference;
    struct haul_snapshot *snapshot;
};

struct haul_finding haul_finding_of(const struct variable *variable)
{
    return (struct haul_finding){
        .name = variable->name,
        .array = &variable->array,
        .is_typed = variable->is_typed,
        .size = variable->size,
        .stored_size = variable->stored_size,
        .settings = variable->is_filtered ? &variable->settings : NULL,
    };
}

static enum haul_status compare_slab(void *context, const struct slab *slab, void *values,
                                     struct haul_error *error)
{
    struct comparison *job = context;
    HAUL_TRY(job->pair[1].kind->read(&job->pair[1], job->second, slab, job->values, error));
    haul_difference_add(&job->difference, values, job->values, slab->length);
    size_t length = slab_row_length(slab);
    for (size_t row = 0; job->snapshot && row < slab->length / length; row++) {
        const void *rows[2] = {(char *)values + row * length * haul_type_size(slab->array->type),
                               (char *)job->values +
                                   row * length * haul_type_size(job->second->array.type)};
        haul_snapshot_add(job->snapshot, &job->difference,
                          haul_slab_row_position(slab, row, slab->array->shape, slab->start), rows,
                          length);
    }
    return HAUL_OK;
}

static enum haul_status compare_variable(struct comparison *job, const struct variable *first,
                                         struct haul_error *error)
{
    const struct variable *second;
    HAUL_TRY(haul_container_find(&job->pair[1], first->name, &second, error));
    if (!first->is_numeric || !second->is_numeric)
        return haul_fail(error, HAUL_BAD_INPUT, "%s: %s is not numeric",
                         job->pair[first->is_numeric].name, first->name);
    if (!haul_layout_same_shape(&first->array, &second->array))
        return haul_fail(error, HAUL_BAD_INPUT, "the shapes of %s differ: %s in %s, and %s in %s",
                         first->name, haul_layout_describe(&first->array).text, job->pair[0].name,
                         haul_layout_describe(&second->array).text, job->pair[1].name);
    struct haul_settings declared = {0};
    haul_conventions_declare(first, &declared);
    haul_difference_start(&job->difference, &first->array, &second->array);
    haul_difference_declare(&job->difference, &declared);
    haul_difference_declare(&job->difference, &job->request->settings);
    if (job->snapshot)
        haul_snapshot_start(job->snapshot, first->name, &first->array);

    /* Slabs follow the larger chunks, and HDF5's cache makes up for the others. */
    uint64_t shapes[2][MAX_AXES];
    memcpy(shapes[0], first->chunk, sizeof *shapes);
    memcpy(shapes[1], second->chunk, sizeof *shapes);
    size_t lengths[2] = {haul_slab_grow(&first->array, 0, shapes[0]),
                         haul_slab_grow(&first->array, 0, shapes[1])};
    uint64_t *shape = shapes[lengths[1] > lengths[0]];
    job->second = second;
    job->values = calloc(haul_slab_grow(&first->array, SLAB_SIZE / sizeof(double), shape),
                         haul_type_size(second->array.type));
    enum haul_status status =
        job->values ? haul_container_visit(job->pair, first, shape, false, compare_slab, job, error)
                    : out_of_memory(error);
    free(job->values);
    HAUL_TRY(status);
    struct haul_finding finding = haul_finding_of(second);
    finding.difference = &job->difference;
    job->listener.hear(job->listener.context, &finding);
    return HAUL_OK;
}

static enum haul_status compare_chosen(struct comparison *job, const bool *chosen,
                                       struct haul_snapshot *snapshot, struct haul_error *error)
{
    const struct variable *variables = job->pair->variables, *largest = NULL;
    for (size_t index = 0; index < job->pair->variable_count; index++) {
        job->pair->total += chosen[index] ? variable_length(&variables[index]) : 0;
        if (chosen[index] &&
            (!largest || variable_length(&variables[index]) > variable_length(largest)))
            largest = &variables[index];
    }
    if (!largest)
        return haul_fail(error, HAUL_BAD_INPUT, "%s has no numeric variable", job->pair->name);
    for (size_t index = 0; index < job->pair->variable_count; index++) {
        job->snapshot = &variables[index] == largest ? snapshot : NULL;
        if (chosen[index])
            HAUL_TRY(compare_variable(job, &variables[index], error));
    }
    return HAUL_OK;
}

enum haul_status haul_containers_compare(struct container pair[2],
                                         const struct haul_request *request,
                                         struct haul_snapshot *snapshot,
                                         struct haul_listener listener, struct haul_error *error)
{
    bool *chosen = calloc(pair->variable_count + 1, sizeof *chosen);
    enum haul_status status = chosen ? HAUL_OK : out_of_memory(error);
    for (size_t index = 0; chosen && index < pair->variable_count; index++)
        chosen[index] = request->choice_count == 0 && pair->variables[index].is_numeric;
    for (size_t index = 0; status == HAUL_OK && index < request->choice_count; index++) {
        const struct variable *variable;
        status = haul_container_find(pair, request->choices[index].name, &variable, error);
        if (status == HAUL_OK)
            chosen[variable - pair->variables] = true;
    }
    if (status == HAUL_OK)
        status = compare_chosen(&(struct comparison){pair, request, .listener = listener}, chosen,
                                snapshot, error);
    free(chosen);
    return status;
}
