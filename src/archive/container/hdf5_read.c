/* The variables of an HDF5 or netCDF-4 file. */
#include "archive/container/container.h"
#include "archive/container/hdf5_calls.h"
#include "base/integers.h"
#include "filter/parameters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How netCDF marks a dimension that has no variable, and a variable that only shares the name of
 * a dimension. */
#define BARE_DIMENSION "This is a netCDF dimension but not a netCDF variable"
#define NAMESAKE_PREFIX "_nc4_non_coord_"

#define CHUNK_CACHE_SIZE (64 << 20)
#define CHUNK_CACHE_SLOTS 4093

static void print_strings(FILE *stream, hid_t attribute, hid_t type, void *values, size_t count)
{
    size_t size = H5Tget_size(type);
    bool by_pointer = H5Tis_variable_str(type) > 0;
    if (H5Aread(attribute, type, values) < 0)
        return;
    for (size_t index = 0; index < count; index++) {
        char *string = by_pointer ? ((char **)values)[index] : (char *)values + index * size;
        fprintf(stream, "%s%.*s", index ? " " : "", by_pointer ? -1 : (int)size,
                string ? string : "");
        if (by_pointer)
            H5free_memory(string);
    }
}

/* The strings of an attribute, joined by spaces. NULL if it has none, or memory is short. */
static char *read_text(hid_t attribute)
{
    SCOPED type = H5Aget_type(attribute);
    SCOPED space = H5Aget_space(attribute);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    if (H5Tget_class(type) != H5T_STRING || count <= 0)
        return NULL;
    char *text = NULL;
    size_t length;
    void *values = calloc((size_t)count, H5Tget_size(type));
    FILE *stream = values ? open_memstream(&text, &length) : NULL;
    if (stream) {
        print_strings(stream, attribute, type, values, (size_t)count);
        fclose(stream);
    }
    free(values);
    return text;
}

/* The same, by the attribute's name. NULL too if there is no such attribute. */
static char *find_text(hid_t start, const char *path, const char *name)
{
    if (H5Aexists_by_name(start, path, name, H5P_DEFAULT) <= 0)
        return NULL;
    SCOPED attribute = H5Aopen_by_name(start, path, name, H5P_DEFAULT, H5P_DEFAULT);
    return read_text(attribute);
}

static bool is_numeric(hid_t type)
{
    return H5Tget_class(type) == H5T_FLOAT || H5Tget_class(type) == H5T_INTEGER;
}

static herr_t list_attribute(hid_t dataset, const char *name, const H5A_info_t *info,
                             void *variable)
{
    (void)info;
    struct attribute *listed = haul_variable_add(variable, name);
    if (!listed)
        return -1;
    SCOPED attribute = H5Aopen(dataset, name, H5P_DEFAULT);
    SCOPED type = H5Aget_type(attribute);
    SCOPED space = H5Aget_space(attribute);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    if (H5Tget_class(type) == H5T_STRING && count > 0) {
        listed->text = read_text(attribute);
        return listed->text ? 0 : -1;
    }
    if (is_numeric(type) && count > 0) {
        listed->count = (size_t)count;
        if (count <= MAX_ATTRIBUTE_NUMBERS)
            H5Aread(attribute, H5T_NATIVE_DOUBLE, listed->numbers);
    }
    return 0;
}

static void describe_values(hid_t dataset, struct variable *variable)
{
    SCOPED type = H5Dget_type(dataset);
    SCOPED space = H5Dget_space(dataset);
    struct haul_array *array = &variable->array;
    hsize_t shape[MAX_AXES];
    int rank = H5Sget_simple_extent_dims(space, shape, NULL);
    for (; (int)array->rank < rank; array->rank++)
        array->shape[array->rank] = shape[array->rank];
    variable->size = (uint64_t)H5Sget_simple_extent_npoints(space) * H5Tget_size(type);
    variable->stored_size = H5Dget_storage_size(dataset);
    if (H5Sget_simple_extent_type(space) == H5S_NULL)
        return;
    variable->is_typed = haul_hdf5_read_type(type, array);
    variable->is_numeric = variable->is_typed || is_numeric(type);
}

static bool has_chunk(hid_t dataset, const struct slab *slab)
{
    hsize_t size = 0;
    /* Some versions fail for a chunk that is absent. Counting has shown that the index is sound. */
    H5E_BEGIN_TRY
    {
        H5Dget_chunk_storage_size(dataset, haul_hdf5_extents(slab->start, slab->array->rank).at,
                                  &size);
    }
    H5E_END_TRY
    return size > 0;
}

/* Lists nothing unless every answer checks out: HDF5 misplaces the chunks of some indexes. */
static void list_written(hid_t dataset, hid_t space, size_t count, struct variable *variable)
{
    uint64_t *numbers = calloc(count, sizeof *numbers);
    bool sound = numbers;
    for (size_t index = 0; sound && index < count; index++) {
        struct hdf5_extents start = {{0}};
        struct slab slab = {.array = &variable->array, .shape = variable->chunk};
        H5Dget_chunk_info(dataset, space, index, start.at, NULL, NULL, NULL);
        for (unsigned axis = 0; axis < variable->array.rank; axis++) {
            slab.start[axis] = start.at[axis];
            sound &= start.at[axis] < variable->array.shape[axis];
        }
        numbers[index] = haul_slab_number(&slab);
        sound = sound && has_chunk(dataset, &slab) &&
                (index == 0 || numbers[index - 1] < numbers[index]);
    }
    if (!sound) {
        free(numbers);
        return;
    }
    variable->written = numbers;
    variable->written_count = count;
}

static void describe_chunks(hid_t dataset, hid_t creation, struct variable *variable)
{
    hsize_t chunk[MAX_AXES], stored = 0, whole = 1;
    int rank = H5Pget_chunk(creation, MAX_AXES, chunk);
    for (int axis = 0; axis < rank; axis++) {
        variable->chunk[axis] = chunk[axis];
        whole *= divide_up(variable->array.shape[axis], chunk[axis]);
    }
    SCOPED space = H5Dget_space(dataset);
    if (variable->stored_size > 0)
        H5Dget_num_chunks(dataset, space, &stored);
    variable->is_sparse = stored < whole;
    variable->is_encoded = H5Pget_nfilters(creation) > 0;
    /* HDF5 counts from the first chunk to find each, so a list takes about stored^2 steps. */
    if (stored > 0 && stored < whole / stored)
        list_written(dataset, space, stored, variable);
    for (int position = 0; position < H5Pget_nfilters(creation); position++) {
        unsigned parameters[HAUL_HDF5_MAX_PARAMETERS];
        size_t count = HAUL_HDF5_MAX_PARAMETERS;
        struct haul_filter filter = {0};
        if (H5Pget_filter2(creation, (unsigned)position, NULL, &count, parameters, 0, NULL, NULL) !=
            HAUL_HDF5_FILTER)
            continue;
        variable->is_filtered = true;
        haul_filter_read(parameters, count, &filter, NULL); /* if not, reading will say why */
        variable->settings = filter.settings;
    }
}

static void describe_storage(hid_t dataset, struct variable *variable)
{
    SCOPED creation = H5Dget_create_plist(dataset);
    H5D_layout_t layout = H5Pget_layout(creation);
    variable->is_elsewhere = layout == H5D_VIRTUAL || H5Pget_external_count(creation) > 0;
    variable->is_sparse = variable->stored_size == 0 && !variable->is_elsewhere;
    if (layout == H5D_CHUNKED)
        describe_chunks(dataset, creation, variable);
    H5D_fill_value_t by_whom = H5D_FILL_VALUE_UNDEFINED;
    H5Pfill_value_defined(creation, &by_whom);
    variable->has_fill = variable->is_typed && by_whom == H5D_FILL_VALUE_USER_DEFINED;
    SCOPED type = H5Dget_type(dataset);
    if (variable->has_fill)
        H5Pget_fill_value(creation, type, variable->blank);
}

static bool is_bare_dimension(hid_t dataset)
{
    char *text = find_text(dataset, ".", "NAME");
    bool bare = text && strncmp(text, BARE_DIMENSION, strlen(BARE_DIMENSION)) == 0;
    free(text);
    return bare;
}

/* NeXus names the coordinates of a group's data in its attribute `axes`. */
static bool is_axis_of_group(hid_t root, const char *path)
{
    char group[PATH_MAX];
    const char *name = basename(path);
    if (snprintf(group, sizeof group, "/%.*s", (int)(name - path), path) >= PATH_MAX)
        return false;
    char *axes = find_text(root, group, "axes"), *rest = axes;
    bool named = false;
    while (rest && !named)
        named = strcmp(strsep(&rest, " ,:"), name) == 0;
    free(axes);
    return named;
}

static herr_t list_object(hid_t root, const char *path, const H5O_info_t *info, void *context)
{
    struct container *container = context;
    if (info->type != H5O_TYPE_DATASET)
        return 0;
    SCOPED dataset = H5Dopen2(root, path, H5P_DEFAULT);
    if (is_bare_dimension(dataset))
        return 0;
    struct variable *variable = haul_container_add(container, path);
    if (!variable)
        return -1;
    char *prefix = strstr(variable->name, NAMESAKE_PREFIX);
    if (prefix)
        memmove(prefix, prefix + strlen(NAMESAKE_PREFIX),
                strlen(prefix) - strlen(NAMESAKE_PREFIX) + 1);
    variable->place = info->addr;
    /* To find the shape of a virtual dataset, HDF5 would open its sources for writing too. */
    if (container->writable)
        return 0;
    describe_values(dataset, variable);
    describe_storage(dataset, variable);
    H5Aiterate2(dataset, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, list_attribute, variable);
    const struct attribute *class = haul_variable_attribute(variable, "CLASS");
    variable->is_coordinate = class && class->text && strcmp(class->text, "DIMENSION_SCALE") == 0;
    variable->is_coordinate |= variable->is_typed && is_axis_of_group(root, path);
    return haul_hdf5_failed() ? -1 : 0;
}

static enum haul_status open_file(struct container *container, uint64_t file_size,
                                  struct haul_error *error)
{
    (void)file_size;
    SCOPED access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_cache(access, 0, CHUNK_CACHE_SLOTS, container->caches_chunks ? CHUNK_CACHE_SIZE : 0, 1);
    container->handle =
        H5Fopen(container->path, container->writable ? H5F_ACC_RDWR : H5F_ACC_RDONLY, access);
    if (container->handle < 0)
        return haul_hdf5_check(container->name, "not a sound HDF5 file", error);
    H5Ovisit2(container->handle, H5_INDEX_NAME, H5_ITER_INC, list_object, container,
              H5O_INFO_BASIC);
    return haul_hdf5_check(container->name, NULL, error);
}

static hid_t open_dataset(struct container *container, const struct variable *variable)
{
    if (container->current != variable) {
        haul_hdf5_release(&container->current_handle);
        container->current_handle = H5Oopen_by_addr(container->handle, variable->place);
        container->current = variable;
    }
    return container->current_handle;
}

static enum haul_status read_slab(struct container *container, const struct variable *variable,
                                  const struct slab *slab, void *values, struct haul_error *error)
{
    hid_t dataset = open_dataset(container, variable);
    SCOPED type = H5Dget_type(dataset);
    haul_hdf5_transfer(dataset, variable->is_typed ? type : H5T_NATIVE_DOUBLE, slab, values, false);
    return haul_hdf5_check(container->name, variable->name, error);
}

static bool holds(struct container *container, const struct variable *variable,
                  const struct slab *slab)
{
    return has_chunk(open_dataset(container, variable), slab);
}

static void close_file(struct container *container)
{
    haul_hdf5_release(&container->current_handle);
    haul_hdf5_release(&container->handle);
}

const struct container_kind haul_hdf5_kind = {open_file, read_slab, holds, close_file};
