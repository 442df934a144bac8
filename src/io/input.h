/* A file or a pipe, read from front to back. */
#ifndef HAUL_IO_INPUT_H
#define HAUL_IO_INPUT_H

#include <shorthaul/base.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define HAUL_INPUT_PEEK_SIZE 16

struct haul_input {
    const char *name; /* for messages */
    const char *path; /* NULL for standard input */
    int descriptor;
    struct stat identity;
    bool seekable;
    uint64_t size;     /* if seekable */
    uint64_t position; /* the bytes handed out so far */
    /* The first bytes, which tell the format. Reads still begin with them. */
    unsigned char peeked[HAUL_INPUT_PEEK_SIZE];
    size_t peeked_size;

    int64_t origin;         /* the file offset of position 0 */
    struct haul_pool *pool; /* for a large file */
    void *buffer;
    size_t buffer_size;
    void *mapping; /* of the whole file */
};

/* "-" is standard input. 0 `threads` means one for each CPU. `path` must outlive the input. Close
 * it even if this call fails. */
enum haul_status haul_input_open(struct haul_input *input, const char *path, unsigned threads,
                                 struct haul_error *error);
void haul_input_close(struct haul_input *input);

bool haul_input_begins_with(const struct haul_input *input, const char *magic);

/* Sets `*count`, which is below `size` only at the end of the input. */
enum haul_status haul_input_read(struct haul_input *input, void *bytes, size_t size, size_t *count,
                                 struct haul_error *error);

/* The same, but lends the bytes until the next call. */
enum haul_status haul_input_borrow(struct haul_input *input, size_t size, const void **bytes,
                                   size_t *count, struct haul_error *error);

/* Lets the caller come back to the present position or a later one, by setting `position`. Up to
 * `limit` bytes of a pipe are copied into a nameless file in $TMPDIR; the rest is dropped. */
enum haul_status haul_input_make_seekable(struct haul_input *input, uint64_t limit,
                                          struct haul_error *error);

/* Lends the bytes of a seekable input, from position 0 on, until it is closed. */
enum haul_status haul_input_map(struct haul_input *input, const uint8_t **bytes,
                                struct haul_error *error);

#endif
