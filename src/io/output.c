#include "io/output.h"

#include "io/descriptor.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

/* The only way to give a nameless file a name, for an ordinary user. */
#define DESCRIPTORS "/proc/self/fd"

static enum haul_status refuse_existing(const struct haul_output *output, struct haul_error *error)
{
    return haul_fail(error, HAUL_BAD_INPUT, "%s exists; --force replaces it", output->name);
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static enum haul_status open_direct(struct haul_output *output, int descriptor,
                                    struct haul_error *error)
{
    output->direct = true;
    output->descriptor = descriptor;
    if (descriptor < 0)
        return haul_fail_errno(error, output->name);
    if (isatty(descriptor))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%s is a terminal, and the data is binary",
                         output->name);
    haul_descriptor_widen_pipe(descriptor);
    return HAUL_OK;
}

/* A nameless draft vanishes however the process ends, even by SIGKILL. NFS and Lustre have no
 * such files, so there the draft has its hidden name from the start. */
static enum haul_status open_draft(struct haul_output *output, struct haul_error *error)
{
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_length, output->target);
    uint64_t tag;
    if (getentropy(&tag, sizeof tag) != 0)
        return haul_fail_errno(error, output->name);
    if (snprintf(output->draft, sizeof output->draft, "%.*s.shorthaul-%016" PRIx64, folder_length,
                 output->target, tag) >= PATH_MAX) {
        output->draft[0] = '\0';
        errno = ENAMETOOLONG;
        return haul_fail_errno(error, output->name);
    }

    if (access(DESCRIPTORS, X_OK) == 0)
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    output->draft_is_nameless = output->descriptor >= 0;
    if (!output->draft_is_nameless)
        output->descriptor = open(output->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    return output->descriptor < 0 ? haul_fail_errno(error, output->name) : HAUL_OK;
}

static enum haul_status open_new(struct haul_output *output, const char *path,
                                 struct haul_error *error)
{
    struct stat dangling_link;
    if (!output->replace && lstat(path, &dangling_link) == 0)
        return refuse_existing(output, error);
    snprintf(output->target, sizeof output->target, "%s", path);
    return open_draft(output, error);
}

static enum haul_status open_existing(struct haul_output *output, const char *path, mode_t mode,
                                      struct haul_error *error)
{
    bool holds_data = S_ISREG(mode) || S_ISBLK(mode);
    if (holds_data && !output->replace)
        return refuse_existing(output, error);
    if (!S_ISREG(mode))
        return open_direct(output, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), error);
    if (!realpath(path, output->target))
        return haul_fail_errno(error, output->name);
    HAUL_TRY(open_draft(output, error));
    /* A private file stays private. */
    (void)fchmod(output->descriptor, mode & ACCESSPERMS);
    return HAUL_OK;
}

enum haul_status haul_output_open(struct haul_output *output, const char *path, bool replace,
                                  const struct haul_input *const *inputs, struct haul_error *error)
{
    bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    *output = (struct haul_output){
        .name = standard ? "standard output" : path,
        .descriptor = -1,
        .replace = replace,
    };
    struct stat existing;
    if ((standard ? fstat(STDOUT_FILENO, &existing) : stat(path, &existing)) != 0)
        return !standard && errno == ENOENT ? open_new(output, path, error)
                                            : haul_fail_errno(error, output->name);
    /* A socket is the one thing whose two directions are separate. */
    for (; *inputs; inputs++)
        if (same_file(&existing, &(*inputs)->identity) && !S_ISSOCK(existing.st_mode))
            return haul_fail(error, HAUL_BAD_INPUT, "%s is the input; write to another file",
                             output->name);
    if (standard)
        return open_direct(output, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), error);
    return open_existing(output, path, existing.st_mode, error);
}

enum haul_status haul_output_reserve(struct haul_output *output, uint64_t size,
                                     struct haul_error *error)
{
    if (output->direct || size == 0 ||
        fallocate(output->descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0)
        return HAUL_OK;
    bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return no_room ? haul_fail_errno(error, output->name) : HAUL_OK;
}

enum haul_status haul_output_write(struct haul_output *output, const void *bytes, size_t size,
                                   struct haul_error *error)
{
    output->size += size;
    return haul_descriptor_write(output->descriptor, output->name, bytes, size, error);
}

enum haul_status haul_output_name_draft(struct haul_output *output, struct haul_error *error)
{
    if (output->direct)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "%s is not a regular file, which this format needs", output->name);
    char handle[32];
    snprintf(handle, sizeof handle, DESCRIPTORS "/%d", output->descriptor);
    if (output->draft_is_nameless &&
        linkat(AT_FDCWD, handle, AT_FDCWD, output->draft, AT_SYMLINK_FOLLOW) != 0)
        return haul_fail_errno(error, output->name);
    output->draft_is_nameless = false;
    return HAUL_OK;
}

/* Another process may have taken the name since the output was opened. */
static enum haul_status rename_draft(const struct haul_output *output, struct haul_error *error)
{
    if (!output->replace) {
        if (renameat2(AT_FDCWD, output->draft, AT_FDCWD, output->target, RENAME_NOREPLACE) == 0)
            return HAUL_OK;
        /* Where the file system lacks that flag, a last look is the best on offer. */
        if (errno == EEXIST || access(output->target, F_OK) == 0)
            return refuse_existing(output, error);
    }
    return rename(output->draft, output->target) == 0 ? HAUL_OK
                                                      : haul_fail_errno(error, output->name);
}

enum haul_status haul_output_commit(struct haul_output *output, struct haul_error *error)
{
    if (!output->direct)
        HAUL_TRY(haul_output_name_draft(output, error));
    /* Network file systems report a full disk as late as here. */
    int descriptor = output->descriptor;
    output->descriptor = -1;
    if (close(descriptor) != 0)
        return haul_fail_errno(error, output->name);
    return output->direct ? HAUL_OK : rename_draft(output, error);
}

void haul_output_close(struct haul_output *output)
{
    if (output->descriptor >= 0)
        close(output->descriptor);
    haul_output_remove_draft(output);
}

void haul_output_remove_draft(const struct haul_output *output)
{
    if (output->draft[0])
        unlink(output->draft);
}
