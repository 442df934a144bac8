#include "archive/container/container.h"

#include "archive/container/hdf5_calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONG_ROW_SIZE ((size_t)64 << 10) /* what HDF5 reads at least */
#define BAND_SIZE ((size_t)64 << 20)

/* Lists double in size whenever their count reaches a power of two. */
static void *with_room(void *list, size_t count, size_t size)
{
    return count & (count - 1) ? list : reallocarray(list, count ? 2 * count : 1, size);
}

struct variable *haul_container_add(struct container *container, const char *name)
{
    struct variable *list =
        with_room(container->variables, container->variable_count, sizeof *list);
    if (!list)
        return NULL;
    container->variables = list;
    struct variable *variable = &list[container->variable_count++];
    *variable = (struct variable){.name = strdup(name), .array.type = HAUL_F64};
    haul_slab_of_one_value(variable->chunk);
    return variable->name ? variable : NULL;
}

struct attribute *haul_variable_add(struct variable *variable, const char *name)
{
    struct attribute *list =
        with_room(variable->attributes, variable->attribute_count, sizeof *list);
    if (!list)
        return NULL;
    variable->attributes = list;
    struct attribute *attribute = &list[variable->attribute_count++];
    *attribute = (struct attribute){.name = strdup(name)};
    return attribute->name ? attribute : NULL;
}

const struct attribute *haul_variable_attribute(const struct variable *variable, const char *name)
{
    for (size_t index = 0; index < variable->attribute_count; index++)
        if (strcasecmp(variable->attributes[index].name, name) == 0)
            return &variable->attributes[index];
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(struct variable *const *)a)->name, (*(struct variable *const *)b)->name);
}

static enum haul_status list_variables(struct container *container, uint64_t file_size,
                                       struct haul_error *error)
{
    haul_hdf5_start();
    HAUL_TRY(container->kind->open(container, file_size, error));
    container->by_name = calloc(container->variable_count + 1, sizeof(struct variable *));
    if (!container->by_name)
        return out_of_memory(error);
    for (size_t index = 0; index < container->variable_count; index++)
        container->by_name[index] = &container->variables[index];
    qsort(container->by_name, container->variable_count, sizeof(struct variable *), compare_names);
    return HAUL_OK;
}

enum haul_status haul_container_open(struct container *container, const struct haul_reader *input,
                                     bool caches_chunks, struct haul_error *error)
{
    *container = (struct container){
        .name = input->input.name,
        .path = input->input.path,
        .caches_chunks = caches_chunks,
        .progress = input->progress,
        .kind = input->format == HAUL_FORMAT_CLASSIC ? &haul_classic_kind : &haul_hdf5_kind,
        .handle = -1,
    };
    if (!input->input.seekable || !container->path)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "%s holds HDF5 or netCDF, which can be read only from a named file",
                         container->name);
    return list_variables(container, input->input.size, error);
}

enum haul_status haul_container_reopen(struct container *container,
                                       const struct haul_output *output, struct haul_error *error)
{
    *container = (struct container){output->name, output->draft, .writable = true,
                                    .kind = &haul_hdf5_kind, .handle = -1};
    return list_variables(container, 0, error);
}

void haul_container_close(struct container *container)
{
    if (container->handle >= 0)
        container->kind->close(container);
    for (size_t index = 0; index < container->variable_count; index++) {
        struct variable *variable = &container->variables[index];
        for (size_t at = 0; at < variable->attribute_count; at++) {
            free(variable->attributes[at].name);
            free(variable->attributes[at].text);
        }
        free(variable->attributes);
        free(variable->written);
        free(variable->name);
    }
    free(container->variables);
    free(container->by_name);
}

const struct variable *haul_container_lookup(const struct container *container, const char *name)
{
    const struct variable *key = &(struct variable){.name = (char *)name + (*name == '/')};
    struct variable **found = bsearch(&key, container->by_name, container->variable_count,
                                      sizeof(struct variable *), compare_names);
    return found ? *found : NULL;
}

enum haul_status haul_container_find(const struct container *container, const char *name,
                                     const struct variable **variable, struct haul_error *error)
{
    *variable = haul_container_lookup(container, name);
    if (*variable)
        return HAUL_OK;
    char list[HAUL_MESSAGE_CAPACITY * 3 / 4] = "none", more[64] = "";
    size_t listed = 0;
    for (size_t used = 0; listed < container->variable_count; listed++) {
        const char *next = container->by_name[listed]->name;
        if (used + strlen(next) + sizeof ", " > sizeof list)
            break;
        used += (size_t)sprintf(list + used, "%s%s", listed ? ", " : "", next);
    }
    if (listed < container->variable_count)
        snprintf(more, sizeof more, ", and %zu more", container->variable_count - listed);
    return haul_fail(error, HAUL_BAD_INPUT, "%s has no variable '%s'; it has %s%s", container->name,
                     name, list, more);
}

enum haul_status haul_container_blame(const struct container *container,
                                      const struct variable *variable, enum haul_status status,
                                      struct haul_error *error)
{
    if (status != HAUL_OK && error) {
        struct haul_error cause = *error;
        haul_error_set(error, status, "%s: %s: %s", container->name, variable->name, cause.message);
    }
    return status;
}

bool haul_container_seek_written(struct container *container, const struct variable *variable,
                                 struct slab *slab)
{
    if (!variable->is_sparse)
        return true;
    if (variable->stored_size == 0)
        return false;
    if (!variable->written) {
        while (slab->length && !container->kind->holds(container, variable, slab))
            haul_slab_next(slab);
        return slab->length;
    }
    uint64_t number = haul_slab_number(slab);
    for (size_t index = 0; index < variable->written_count; index++) {
        if (variable->written[index] >= number) {
            haul_slab_seek(slab, variable->written[index]);
            return true;
        }
    }
    return false;
}

/* Short rows are slow to read from plain storage. So slabs that lie side by side along the fastest
 * axis are read together, as a band. */
struct band {
    size_t width; /* in slabs; 1 if there is no need for a band */
    struct slab slab;
    char *values;
};

static size_t band_width(const struct variable *variable, const uint64_t *shape, size_t slab_size)
{
    unsigned last = variable->array.rank - 1;
    if (variable->array.rank < 2 || variable->is_encoded || variable->is_sparse || slab_size == 0)
        return 1;
    size_t row_size = shape[last] * haul_type_size(variable->array.type);
    size_t wanted = smaller(divide_up(variable->array.shape[last], shape[last]),
                            divide_up(LONG_ROW_SIZE, row_size));
    return larger(smaller(wanted, BAND_SIZE / slab_size), 1);
}

/* Slabs must come in order. */
static enum haul_status read_through(struct band *band, struct container *container,
                                     const struct variable *variable, const struct slab *slab,
                                     char *values, struct haul_error *error)
{
    if (band->width == 1)
        return container->kind->read(container, variable, slab, values, error);
    unsigned last = variable->array.rank - 1;
    size_t value_size = haul_type_size(variable->array.type), length = slab_row_length(slab);
    size_t span = band->width * slab->shape[last], offset = slab->start[last] % span;
    size_t rows = slab->length / length;
    if (offset == 0) {
        band->slab = *slab;
        band->slab.count[last] = smaller(span, variable->array.shape[last] - slab->start[last]);
        band->slab.length = rows * band->slab.count[last];
        HAUL_TRY(container->kind->read(container, variable, &band->slab, band->values, error));
    }
    for (size_t row = 0; row < rows; row++)
        memcpy(values + row * length * value_size,
               band->values + (row * band->slab.count[last] + offset) * value_size,
               length * value_size);
    return HAUL_OK;
}

enum haul_status haul_container_visit(struct container *container, const struct variable *variable,
                                      const uint64_t *shape, bool skip_absent, slab_visitor *visit,
                                      void *context, struct haul_error *error)
{
    struct haul_array whole = variable->array;
    size_t size;
    memcpy(whole.shape, shape, whole.rank * sizeof *shape);
    HAUL_TRY(haul_array_size(&whole, &size, error));
    void *values = malloc(size);
    struct band band = {.width = band_width(variable, shape, size)};
    band.values = band.width > 1 ? malloc(band.width * size) : NULL;
    enum haul_status status =
        values && (band.values || band.width == 1) ? HAUL_OK : out_of_memory(error);
    for (struct slab slab = haul_slab_first(&variable->array, shape);
         slab.length && status == HAUL_OK; haul_slab_next(&slab)) {
        if (skip_absent && !haul_container_seek_written(container, variable, &slab))
            break;
        status = read_through(&band, container, variable, &slab, values, error);
        if (status == HAUL_OK)
            status = visit(context, &slab, values, error);
        container->done += slab.length;
        if (container->progress.report && container->done <= container->total)
            container->progress.report(container->progress.context, container->done,
                                       container->total);
    }
    free(values);
    free(band.values);
    return status;
}

struct sampled {
    struct container *container;
    const struct variable *variable;
};

static enum haul_status read_sampled(void *context, const struct slab *slab, void *values,
                                     struct haul_error *error)
{
    const struct sampled *sampled = context;
    struct container *container = sampled->container;
    return container->kind->read(container, sampled->variable, slab, values, error);
}

enum haul_status haul_container_sample(struct container *container, const struct variable *variable,
                                       size_t limit, struct haul_sample *sample,
                                       struct haul_error *error)
{
    uint64_t one[MAX_AXES];
    haul_slab_of_one_value(one);
    struct haul_slab_source source = {read_sampled, &(struct sampled){container, variable},
                                      variable->is_encoded ? variable->chunk : one};
    snprintf(sample->name, sizeof sample->name, "%s", variable->name);
    return haul_sample_take(sample, &variable->array, source, limit, error);
}
