/* Copies attributes and values, with the references of which netCDF's dimensions are made. */
#include "archive/container/hdf5_copy.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

/* A reference to an object is its address. One that led nowhere becomes null. */
static void redirect_object(const struct copy *copy, void *reference)
{
    hobj_ref_t address;
    memcpy(&address, reference, sizeof address);
    const struct twin *twin = haul_copy_twin(copy, address);
    address = twin ? twin->target : 0;
    memcpy(reference, &address, sizeof address);
}

static void redirect_region(const struct copy *copy, void *reference)
{
    static const hdset_reg_ref_t null;
    if (memcmp(reference, null, sizeof null) == 0)
        return;
    SCOPED original = H5Rdereference2(copy->source, H5P_DEFAULT, H5R_DATASET_REGION, reference);
    SCOPED region = H5Rget_region(copy->source, H5R_DATASET_REGION, reference);
    const struct twin *twin = haul_copy_twin(copy, haul_hdf5_address(original));
    memset(reference, 0, sizeof null);
    if (!twin)
        return;
    SCOPED dataset = H5Oopen_by_addr(copy->target, twin->target);
    H5Rcreate(reference, dataset, ".", H5R_DATASET_REGION, region);
}

/* Visits every reference within `count` values of `type`. Types nest only as deep as HDF5 allows.
 */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void redirect(struct copy *copy, hid_t type, char *values, size_t count)
{
    if (H5Tdetect_class(type, H5T_REFERENCE) <= 0)
        return;
    size_t size = H5Tget_size(type);
    H5T_class_t class = H5Tget_class(type);
    for (char *value = values; value < values + count * size; value += size) {
        if (class == H5T_COMPOUND) {
            for (unsigned member = 0; (int)member < H5Tget_nmembers(type); member++) {
                SCOPED part = H5Tget_member_type(type, member);
                redirect(copy, part, value + H5Tget_member_offset(type, member), 1);
            }
        } else if (class == H5T_ARRAY) {
            SCOPED element = H5Tget_super(type);
            redirect(copy, element, value, size / larger(H5Tget_size(element), 1));
        } else if (class == H5T_VLEN) {
            SCOPED element = H5Tget_super(type);
            hvl_t list;
            memcpy(&list, value, sizeof list);
            redirect(copy, element, list.p, list.p ? list.len : 0);
        } else if (H5Tequal(type, H5T_STD_REF_OBJ) > 0) {
            redirect_object(copy, value);
        } else if (H5Tequal(type, H5T_STD_REF_DSETREG) > 0) {
            redirect_region(copy, value);
        } else {
            copy->obstacle = "it has references of the kind that HDF5 1.12 added";
        }
    }
}

/* Frees what variable-length values point to. HDF5 would visit every value of any type. */
static void release_values(hid_t type, void *values, size_t count)
{
    if (H5Tdetect_class(type, H5T_VLEN) == 0 && H5Tdetect_class(type, H5T_STRING) == 0)
        return;
    SCOPED space = H5Screate_simple(1, &(hsize_t){count}, NULL);
    H5Dvlen_reclaim(type, space, H5P_DEFAULT, values);
}

struct annotating {
    struct copy *copy;
    hid_t target;
};

static herr_t copy_attribute(hid_t object, const char *name, const H5A_info_t *info, void *context)
{
    (void)info;
    const struct annotating *job = context;
    SCOPED original = H5Aopen(object, name, H5P_DEFAULT);
    SCOPED stored_type = H5Aget_type(original);
    SCOPED type = H5Tcopy(stored_type);
    SCOPED target_type = haul_copy_type(job->copy, stored_type);
    SCOPED space = H5Aget_space(original);
    SCOPED creation = H5Aget_create_plist(original);
    SCOPED attribute = H5Acreate2(job->target, name, target_type, space, creation, H5P_DEFAULT);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    if (haul_hdf5_failed() || count == 0)
        return haul_hdf5_failed();
    void *values = calloc((size_t)count, H5Tget_size(type));
    if (!values) {
        job->copy->obstacle = "out of memory";
    } else if (H5Aread(original, type, values) >= 0) {
        redirect(job->copy, type, values, (size_t)count);
        H5Awrite(attribute, type, values);
        release_values(type, values, (size_t)count);
    }
    free(values);
    return haul_hdf5_failed();
}

static void copy_values(struct copy *copy, hid_t original, hid_t dataset,
                        const struct variable *variable)
{
    if (variable->stored_size == 0 || variable->is_elsewhere)
        return;
    SCOPED stored_type = H5Dget_type(original);
    SCOPED type = H5Tcopy(stored_type);
    uint64_t shape[MAX_AXES];
    memcpy(shape, variable->chunk, sizeof shape);
    size_t size = H5Tget_size(type);
    size_t wanted = variable->is_sparse ? 0 : SLAB_SIZE / larger(size, 1);
    void *values = calloc(haul_slab_grow(&variable->array, wanted, shape), size);
    if (!values)
        copy->obstacle = "out of memory";
    for (struct slab slab = haul_slab_first(&variable->array, shape); values && slab.length;
         haul_slab_next(&slab)) {
        if (!haul_container_seek_written(copy->container, variable, &slab))
            break;
        haul_hdf5_transfer(original, type, &slab, values, false);
        if (haul_hdf5_failed())
            break;
        redirect(copy, type, values, slab.length);
        haul_hdf5_transfer(dataset, type, &slab, values, true);
        release_values(type, values, slab.length);
    }
    free(values);
}

static H5_index_t order_of_attributes(hid_t object)
{
    H5I_type_t kind = H5Iget_type(object);
    SCOPED creation = kind == H5I_GROUP     ? H5Gget_create_plist(object)
                      : kind == H5I_DATASET ? H5Dget_create_plist(object)
                                            : H5Tget_create_plist(object);
    unsigned rules = 0;
    H5Pget_attr_creation_order(creation, &rules);
    return rules & H5P_CRT_ORDER_TRACKED ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME;
}

void haul_copy_contents(struct copy *copy, const struct twin *twin)
{
    SCOPED original = H5Oopen_by_addr(copy->source, twin->source);
    SCOPED object = H5Oopen_by_addr(copy->target, twin->target);
    H5Aiterate2(original, order_of_attributes(original), H5_ITER_INC, NULL, copy_attribute,
                &(struct annotating){copy, object});
    if (twin->lacks_values && !haul_hdf5_failed())
        copy_values(copy, original, object, twin->treatment->variable);
}
