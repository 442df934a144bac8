/* Copies groups, links and datasets. netCDF takes the order of its variables and attributes from
 * the order in which they were created, so that is kept wherever the source records it. */
#include "archive/container/hdf5_copy.h"

#include "io/descriptor.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define MAX_DEPTH 256

static int compare_twins(const void *a, const void *b)
{
    haddr_t first = ((const struct twin *)a)->source, second = ((const struct twin *)b)->source;
    return (first > second) - (first < second);
}

struct twin *haul_copy_twin(const struct copy *copy, haddr_t source)
{
    return bsearch(&(struct twin){.source = source}, copy->twins, copy->twin_count,
                   sizeof *copy->twins, compare_twins);
}

/* Counts the objects, and lists them too once there is room. */
static herr_t list_twin(hid_t root, const char *path, const H5O_info_t *info, void *context)
{
    (void)root, (void)path;
    struct copy *copy = context;
    if (copy->twins)
        copy->twins[copy->twin_count] = (struct twin){info->addr, .target = HADDR_UNDEF};
    copy->twin_count++;
    return 0;
}

/* Gives `creation` the rules by which `group` orders things, and returns the order of its links. */
static H5_index_t inherit_order(hid_t group, hid_t creation)
{
    SCOPED original = H5Gget_create_plist(group);
    unsigned links = 0, attributes = 0;
    H5Pget_link_creation_order(original, &links);
    H5Pget_attr_creation_order(original, &attributes);
    H5Pset_link_creation_order(creation, links);
    H5Pset_attr_creation_order(creation, attributes);
    return links & H5P_CRT_ORDER_TRACKED ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME;
}

/* A link to be made in the target. */
struct link {
    struct copy *copy;
    hid_t from, to; /* the groups that hold it */
    const char *name;
    hid_t creation;
};

static herr_t copy_link(hid_t group, const char *name, const H5L_info_t *info, void *context);

static void copy_members(struct copy *copy, hid_t from, hid_t to, H5_index_t order)
{
    if (++copy->depth > MAX_DEPTH)
        copy->obstacle = "groups are nested past the limit of 256";
    else
        H5Literate(from, order, H5_ITER_INC, NULL, copy_link, &(struct link){copy, .to = to});
    copy->depth--;
}

static void copy_group(const struct link *link, hid_t original, struct twin *twin)
{
    SCOPED creation = H5Pcreate(H5P_GROUP_CREATE);
    H5_index_t order = inherit_order(original, creation);
    SCOPED group = H5Gcreate2(link->to, link->name, link->creation, creation, H5P_DEFAULT);
    twin->target = haul_hdf5_address(group); /* before its members, which may link back to it */
    copy_members(link->copy, original, group, order);
}

hid_t haul_copy_type(const struct copy *copy, hid_t original)
{
    struct twin *twin =
        H5Tcommitted(original) > 0 ? haul_copy_twin(copy, haul_hdf5_address(original)) : NULL;
    if (twin && twin->target != HADDR_UNDEF)
        return H5Oopen_by_addr(copy->target, twin->target);
    hid_t type = H5Tcopy(original);
    if (twin) {
        SCOPED creation = H5Tget_create_plist(original);
        H5Tcommit_anon(copy->target, type, creation, H5P_DEFAULT);
        twin->target = haul_hdf5_address(type);
    }
    return type;
}

static void set_filter(hid_t creation, const struct treatment *treatment)
{
    unsigned rank = treatment->variable->array.rank;
    H5Premove_filter(creation, H5Z_FILTER_ALL);
    H5Pset_chunk(creation, (int)rank, haul_hdf5_extents(treatment->chunk, rank).at);
    H5Pset_alloc_time(creation, H5D_ALLOC_TIME_INCR);
    H5Pset_filter(creation, HAUL_HDF5_FILTER, H5Z_FLAG_MANDATORY, treatment->parameter_count,
                  treatment->parameters);
}

/* Types nest only as deep as HDF5 allows. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool points_elsewhere(hid_t type)
{
    H5T_class_t class = H5Tget_class(type);
    if (class == H5T_ARRAY) {
        SCOPED element = H5Tget_super(type);
        return points_elsewhere(element);
    }
    for (int member = 0; class == H5T_COMPOUND && member < H5Tget_nmembers(type); member++) {
        SCOPED part = H5Tget_member_type(type, (unsigned)member);
        if (points_elsewhere(part))
            return true;
    }
    return class == H5T_VLEN || class == H5T_REFERENCE || H5Tis_variable_str(type) > 0;
}

/* H5Ocopy moves the stored bytes, so it is quick and needs no filter to be installed. But it
 * mishandles values that point elsewhere in the file, the fill value of strings for one. */
static bool can_copy_as_stored(hid_t creation, hid_t type)
{
    return H5Pget_nfilters(creation) > 0 && H5Tcommitted(type) == 0 && !points_elsewhere(type);
}

static void copy_dataset(const struct link *link, hid_t original, struct twin *twin)
{
    SCOPED creation = H5Dget_create_plist(original);
    SCOPED stored_type = H5Dget_type(original);
    enum action action = twin->treatment ? twin->treatment->action : KEEP;
    if (action == KEEP && can_copy_as_stored(creation, stored_type)) {
        SCOPED options = H5Pcreate(H5P_OBJECT_COPY);
        H5Pset_copy_object(options, H5O_COPY_WITHOUT_ATTR_FLAG);
        H5Ocopy(link->from, link->name, link->to, link->name, options, link->creation);
        return;
    }
    twin->lacks_values = twin->treatment && action == KEEP;
    if (action == DECOMPRESS)
        H5Premove_filter(creation, HAUL_HDF5_FILTER);
    if (action == COMPRESS)
        set_filter(creation, twin->treatment);
    /* External storage is shared with the source, so nothing may be written to it. */
    if (H5Pget_external_count(creation) > 0)
        H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
    SCOPED space = H5Dget_space(original);
    SCOPED type = haul_copy_type(link->copy, stored_type);
    H5Dclose(H5Dcreate2(link->to, link->name, type, space, link->creation, creation, H5P_DEFAULT));
}

static void copy_object(const struct link *link, struct twin *twin)
{
    if (twin->target != HADDR_UNDEF) {
        SCOPED made = H5Oopen_by_addr(link->copy->target, twin->target);
        H5Olink(made, link->to, link->name, link->creation, H5P_DEFAULT);
        return;
    }
    SCOPED original = H5Oopen_by_addr(link->copy->source, twin->source);
    if (H5Iget_type(original) == H5I_GROUP) {
        copy_group(link, original, twin);
    } else if (H5Iget_type(original) == H5I_DATASET) {
        copy_dataset(link, original, twin);
        H5L_info_t made = {.u.address = HADDR_UNDEF};
        H5Lget_info(link->to, link->name, &made, H5P_DEFAULT);
        twin->target = made.u.address;
    } else {
        SCOPED type = haul_copy_type(link->copy, original);
        H5Olink(type, link->to, link->name, link->creation, H5P_DEFAULT);
    }
}

/* Soft and external links are copied as text, and not followed. */
static void copy_symbolic(const struct link *link, const H5L_info_t *info)
{
    char *value = malloc(info->u.val_size + 1);
    if (!value)
        link->copy->obstacle = "out of memory";
    else if (H5Lget_val(link->from, link->name, value, info->u.val_size, H5P_DEFAULT) >= 0)
        info->type == H5L_TYPE_SOFT
            ? H5Lcreate_soft(value, link->to, link->name, link->creation, H5P_DEFAULT)
            : H5Lcreate_ud(link->to, link->name, info->type, value, info->u.val_size,
                           link->creation, H5P_DEFAULT);
    free(value);
}

static herr_t copy_link(hid_t group, const char *name, const H5L_info_t *info, void *context)
{
    const struct link *parent = context;
    SCOPED creation = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_char_encoding(creation, info->cset);
    struct link link = {parent->copy, group, parent->to, name, creation};
    if (info->type == H5L_TYPE_HARD)
        copy_object(&link, haul_copy_twin(link.copy, info->u.address));
    else
        copy_symbolic(&link, info);
    return haul_hdf5_failed() || link.copy->obstacle; /* a positive result ends the iteration */
}

static void copy_file(struct copy *copy, const char *path, hsize_t user_block)
{
    SCOPED root = H5Gopen2(copy->source, "/", H5P_DEFAULT);
    SCOPED creation = H5Pcreate(H5P_FILE_CREATE);
    SCOPED access = H5Pcreate(H5P_FILE_ACCESS);
    H5_index_t order = inherit_order(root, creation);
    H5Pset_userblock(creation, user_block);
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_LATEST); /* for large attributes */
    copy->target = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);
    if (haul_hdf5_failed())
        return;
    haul_copy_twin(copy, haul_hdf5_address(root))->target = haul_hdf5_address(copy->target);
    copy_members(copy, root, copy->target, order);
    for (size_t index = 0; index < copy->twin_count && !haul_hdf5_failed() && !copy->obstacle;
         index++)
        haul_copy_contents(copy, &copy->twins[index]);
    if (!haul_hdf5_failed())
        H5Fclose(copy->target);
}

/* The bytes before HDF5's own, where MATLAB for one keeps its header. */
static enum haul_status copy_user_block(const char *path, size_t size,
                                        const struct haul_output *output, struct haul_error *error)
{
    int input = open(path, O_RDONLY | O_CLOEXEC);
    if (input < 0)
        return haul_fail_errno(error, path);
    ssize_t sent = sendfile(output->descriptor, input, NULL, size);
    close(input);
    return sent == (ssize_t)size ? HAUL_OK : haul_fail_errno(error, output->name);
}

static enum haul_status list_twins(struct copy *copy, const struct container *source,
                                   const struct treatment *treatments, struct haul_error *error)
{
    H5Ovisit2(copy->source, H5_INDEX_NAME, H5_ITER_NATIVE, list_twin, copy, H5O_INFO_BASIC);
    copy->twins = calloc(copy->twin_count + 1, sizeof *copy->twins);
    if (!copy->twins)
        return out_of_memory(error);
    copy->twin_count = 0;
    H5Ovisit2(copy->source, H5_INDEX_NAME, H5_ITER_NATIVE, list_twin, copy, H5O_INFO_BASIC);
    HAUL_TRY(haul_hdf5_check(source->name, NULL, error));
    qsort(copy->twins, copy->twin_count, sizeof *copy->twins, compare_twins);
    for (size_t index = 0; index < source->variable_count; index++)
        haul_copy_twin(copy, source->variables[index].place)->treatment = &treatments[index];
    return HAUL_OK;
}

enum haul_status haul_hdf5_copy(struct container *source, const struct treatment *treatments,
                                const struct haul_output *output, struct haul_error *error)
{
    struct copy copy = {source, .source = source->handle};
    SCOPED creation = H5Fget_create_plist(copy.source);
    hsize_t user_block = 0;
    H5Pget_userblock(creation, &user_block);
    enum haul_status status = list_twins(&copy, source, treatments, error);
    if (status == HAUL_OK)
        copy_file(&copy, output->draft, user_block);
    free(copy.twins);
    HAUL_TRY(status);
    if (copy.obstacle)
        return haul_fail(error, HAUL_BAD_INPUT, "%s: %s", source->name, copy.obstacle);
    char both[HAUL_MESSAGE_CAPACITY / 2];
    snprintf(both, sizeof both, "copying %s to %s", source->name, output->name);
    HAUL_TRY(haul_hdf5_check(both, NULL, error));
    return copy_user_block(source->path, user_block, output, error);
}
