#include "io/input.h"

#include "base/cpu.h"
#include "base/integers.h"
#include "base/pool.h"
#include "io/descriptor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define SLICE_SIZE ((size_t)256 << 10)
#define SHARED_READ_SIZE (4 * SLICE_SIZE)
#define MAX_READ_THREADS 16

/* Reads from the descriptor, past what was peeked. `position` matters only to a seekable input. */
static enum haul_status read_at(const struct haul_input *input, uint64_t position, char *bytes,
                                size_t size, size_t *count, struct haul_error *error)
{
    off_t offset = input->origin + (off_t)position;
    size_t done = 0;
    while (done < size) {
        ssize_t got = input->seekable ? pread(input->descriptor, bytes + done, size - done,
                                              offset + (off_t)done)
                                      : read(input->descriptor, bytes + done, size - done);
        if (got == 0)
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return haul_fail_errno(error, input->name);
    }
    *count = done;
    return HAUL_OK;
}

/* One read of a seekable input, which threads share slice by slice. */
struct shared_read {
    const struct haul_input *input;
    char *bytes;
    size_t size;
    atomic_size_t next;
    atomic_bool fell_short;
};

static void read_slices(void *context, unsigned thread)
{
    (void)thread;
    struct shared_read *shared = context;
    for (size_t start; (start = atomic_fetch_add(&shared->next, SLICE_SIZE)) < shared->size;) {
        size_t size = smaller(SLICE_SIZE, shared->size - start), count = 0;
        read_at(shared->input, shared->input->position + start, shared->bytes + start, size, &count,
                NULL);
        if (count < size)
            shared->fell_short = true;
    }
}

/* Copying out of the page cache takes longer than encoding, so large reads use every thread. */
static enum haul_status read_next(const struct haul_input *input, char *bytes, size_t size,
                                  size_t *count, struct haul_error *error)
{
    if (input->pool && size >= SHARED_READ_SIZE && input->position + size <= input->size) {
        struct shared_read shared = {.input = input, .bytes = bytes, .size = size};
        haul_pool_run(input->pool, read_slices, &shared);
        *count = size;
        if (!shared.fell_short)
            return HAUL_OK;
    }
    /* This also finds out why a shared read fell short. */
    return read_at(input, input->position, bytes, size, count, error);
}

enum haul_status haul_input_open(struct haul_input *input, const char *path, unsigned threads,
                                 struct haul_error *error)
{
    bool standard = strcmp(path, "-") == 0;
    *input = (struct haul_input){
        .name = standard ? "standard input" : path,
        .path = standard ? NULL : path,
        .descriptor =
            standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC),
    };
    if (input->descriptor < 0 || fstat(input->descriptor, &input->identity) != 0)
        return haul_fail_errno(error, input->name);
    if (isatty(input->descriptor))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "%s is a terminal, not data", input->name);

    input->seekable = S_ISREG(input->identity.st_mode);
    if (input->seekable) {
        /* A script may have read the front of its standard input already. */
        input->origin = lseek(input->descriptor, 0, SEEK_CUR);
        if (input->identity.st_size > input->origin)
            input->size = (uint64_t)(input->identity.st_size - input->origin);
        (void)posix_fadvise(input->descriptor, 0, 0, POSIX_FADV_SEQUENTIAL);
    }
    if (input->size >= SHARED_READ_SIZE) {
        threads = (unsigned)smaller(threads ? threads : haul_cpu_count(), MAX_READ_THREADS);
        HAUL_TRY(haul_pool_create(threads, &input->pool, error));
    }
    haul_descriptor_widen_pipe(input->descriptor);
    return read_at(input, 0, (char *)input->peeked, sizeof input->peeked, &input->peeked_size,
                   error);
}

/* Even an empty file gets a byte, since nothing cannot be mapped. */
static size_t mapped_size(const struct haul_input *input)
{
    return (size_t)input->origin + input->size + 1;
}

void haul_input_close(struct haul_input *input)
{
    if (input->mapping)
        munmap(input->mapping, mapped_size(input));
    if (input->descriptor >= 0)
        close(input->descriptor);
    haul_pool_destroy(input->pool);
    free(input->buffer);
}

bool haul_input_begins_with(const struct haul_input *input, const char *magic)
{
    size_t length = strlen(magic);
    return input->peeked_size >= length && memcmp(input->peeked, magic, length) == 0;
}

enum haul_status haul_input_read(struct haul_input *input, void *bytes, size_t size, size_t *count,
                                 struct haul_error *error)
{
    size_t replayed = 0;
    for (; replayed < size && input->position < input->peeked_size; replayed++)
        ((unsigned char *)bytes)[replayed] = input->peeked[input->position++];
    HAUL_TRY(read_next(input, (char *)bytes + replayed, size - replayed, count, error));
    input->position += *count;
    *count += replayed;
    return HAUL_OK;
}

enum haul_status haul_input_borrow(struct haul_input *input, size_t size, const void **bytes,
                                   size_t *count, struct haul_error *error)
{
    if (size > input->buffer_size) {
        free(input->buffer);
        input->buffer_size = 0;
        input->buffer = malloc(size);
        if (!input->buffer)
            return haul_fail(error, HAUL_NO_MEMORY, "no memory to read %zu bytes", size);
        input->buffer_size = size;
    }
    *bytes = input->buffer;
    return haul_input_read(input, input->buffer, size, count, error);
}

static enum haul_status copy_out(struct haul_input *input, uint64_t limit, int spool,
                                 const char *spool_name, struct haul_error *error)
{
    for (size_t count = 1; count > 0 && limit > 0; limit -= count) {
        const void *bytes;
        size_t size = smaller(limit, SLICE_SIZE);
        HAUL_TRY(haul_input_borrow(input, size, &bytes, &count, error));
        HAUL_TRY(haul_descriptor_write(spool, spool_name, bytes, count, error));
    }
    return HAUL_OK;
}

enum haul_status haul_input_make_seekable(struct haul_input *input, uint64_t limit,
                                          struct haul_error *error)
{
    if (input->seekable)
        return HAUL_OK;
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = P_tmpdir;
    char path[PATH_MAX], name[PATH_MAX];
    snprintf(path, sizeof path, "%s/shorthaul-XXXXXX", folder);
    snprintf(name, sizeof name, "the copy of %s in %s (TMPDIR)", input->name, folder);
    int spool = mkostemp(path, O_CLOEXEC);
    if (spool < 0)
        return haul_fail_errno(error, name);
    unlink(path);

    uint64_t start = input->position;
    enum haul_status status = copy_out(input, limit, spool, name, error);
    close(input->descriptor);
    input->descriptor = spool;
    input->seekable = true;
    input->origin = -(int64_t)start;
    input->size = input->position;
    input->position = start;
    return status;
}

enum haul_status haul_input_map(struct haul_input *input, const uint8_t **bytes,
                                struct haul_error *error)
{
    void *file = mmap(NULL, mapped_size(input), PROT_READ, MAP_SHARED, input->descriptor, 0);
    if (file == MAP_FAILED)
        return haul_fail_errno(error, input->name);
    input->mapping = file;
    *bytes = (const uint8_t *)file + input->origin;
    return HAUL_OK;
}
