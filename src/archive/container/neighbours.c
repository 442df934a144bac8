#include "archive/container/neighbours.h"

#include "archive/container/hdf5_calls.h"

#include <stdio.h>
#include <string.h>

/* Longer than any link that names a usable path. */
#define MAX_LINK_SIZE 65536

struct search {
    const struct container *source;
    const struct haul_output *output;
    void (*remark)(const char *text); /* NULL once it has been called */
    struct stat replaced;             /* all zeros if the output is new */
    bool replaces_neighbour;
};

/* Looks for `name` in the folder of `file`. */
static bool find_beside(const char *file, const char *name, struct stat *found)
{
    char path[PATH_MAX];
    int folder_length = *name == '/' ? 0 : (int)(basename(file) - file);
    return snprintf(path, sizeof path, "%.*s%s", folder_length, file, name) < PATH_MAX &&
           stat(path, found) == 0;
}

static bool is_replaced(const struct search *search, const struct stat *file)
{
    return file->st_dev == search->replaced.st_dev && file->st_ino == search->replaced.st_ino;
}

/* HDF5 looks beside the file that refers, and in the working folder. */
static void check_neighbour(struct search *search, const char *name)
{
    struct stat found;
    search->replaces_neighbour |= stat(name, &found) == 0 && is_replaced(search, &found);
    if (!find_beside(search->source->path, name, &found))
        return;
    search->replaces_neighbour |= is_replaced(search, &found);
    if (!search->remark || find_beside(search->output->target, name, &found))
        return;
    char text[HAUL_MESSAGE_CAPACITY];
    snprintf(text, sizeof text, "%s refers to %s, which must be put beside it",
             search->output->name, name);
    search->remark(text);
    search->remark = NULL;
}

static herr_t check_link(hid_t root, const char *path, const H5L_info_t *info, void *search)
{
    char value[MAX_LINK_SIZE];
    const char *file, *object;
    if (info->type == H5L_TYPE_EXTERNAL && info->u.val_size <= sizeof value &&
        H5Lget_val(root, path, value, sizeof value, H5P_DEFAULT) >= 0 &&
        H5Lunpack_elink_val(value, info->u.val_size, NULL, &file, &object) >= 0)
        check_neighbour(search, file);
    return 0;
}

static void check_storage(struct search *search, const struct variable *variable)
{
    SCOPED dataset = H5Oopen_by_addr(search->source->handle, variable->place);
    SCOPED creation = H5Dget_create_plist(dataset);
    char name[PATH_MAX + 1] = "";
    size_t source_count = 0;
    if (H5Pget_layout(creation) == H5D_VIRTUAL)
        H5Pget_virtual_count(creation, &source_count);
    for (size_t index = 0; index < source_count; index++)
        if (H5Pget_virtual_filename(creation, index, name, PATH_MAX) >= 0)
            check_neighbour(search, name);
    for (int index = 0; index < H5Pget_external_count(creation); index++)
        if (H5Pget_external(creation, (unsigned)index, PATH_MAX, name, NULL, NULL) >= 0)
            check_neighbour(search, name);
}

enum haul_status haul_neighbours_check(const struct container *source,
                                       const struct haul_output *output,
                                       void (*remark)(const char *text), struct haul_error *error)
{
    if (source->kind != &haul_hdf5_kind)
        return HAUL_OK;
    struct search search = {source, output, .remark = remark};
    (void)stat(output->target, &search.replaced);
    H5Lvisit(source->handle, H5_INDEX_NAME, H5_ITER_NATIVE, check_link, &search);
    for (size_t index = 0; index < source->variable_count; index++)
        if (source->variables[index].is_elsewhere)
            check_storage(&search, &source->variables[index]);
    if (search.replaces_neighbour)
        return haul_fail(error, HAUL_BAD_INPUT, "%s holds part of %s; write to another file",
                         output->name, source->name);
    return haul_hdf5_check(source->name, NULL, error);
}
