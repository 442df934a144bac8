/* An output that appears whole or not at all.
 *
 * A file is written as a draft in the same folder, which takes the name only when it is committed.
 * Pipes and devices cannot be taken back, so they are written directly. */
#ifndef HAUL_IO_OUTPUT_H
#define HAUL_IO_OUTPUT_H

#include "io/input.h"

#include <limits.h>

struct haul_output {
    const char *name; /* for messages */
    uint64_t size;    /* the bytes written so far */

    int descriptor;
    bool replace;
    bool direct;
    bool draft_is_nameless;
    char target[PATH_MAX]; /* the path, with links followed */
    char draft[PATH_MAX];
};

/* "-" is standard output. Refuses a path that exists, unless `replace`, and always refuses
 * `inputs`, which end with NULL. `path` must outlive the output. Close it even if this call fails.
 */
enum haul_status haul_output_open(struct haul_output *output, const char *path, bool replace,
                                  const struct haul_input *const *inputs, struct haul_error *error);

/* Sets aside room for `size` bytes in all, so that a disk too small for them fails at once. */
enum haul_status haul_output_reserve(struct haul_output *output, uint64_t size,
                                     struct haul_error *error);

enum haul_status haul_output_write(struct haul_output *output, const void *bytes, size_t size,
                                   struct haul_error *error);

/* Gives the draft its hidden name now, for a library that writes only by name. */
enum haul_status haul_output_name_draft(struct haul_output *output, struct haul_error *error);

enum haul_status haul_output_commit(struct haul_output *output, struct haul_error *error);

/* Drops whatever has not been committed. */
void haul_output_close(struct haul_output *output);

/* The part of closing that a dying process needs. A signal handler may call it at any time. */
void haul_output_remove_draft(const struct haul_output *output);

#endif
