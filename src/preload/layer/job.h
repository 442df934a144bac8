/* What the members know of each other. It is fixed from MPI_Init to MPI_Finalize. */
#ifndef HAUL_PRELOAD_JOB_H
#define HAUL_PRELOAD_JOB_H

#include "preload/layer/real.h"
#include "preload/settings.h"

struct member {
    uint64_t node; /* a hash of its name */
    uint64_t mode; /* an enum compress_mode */
};

struct job {
    MPI_Comm channel; /* of the members; a member is named by its rank here */
    MPI_Comm self;    /* for copies and tokens; its errors are returned */
    MPI_Group group;  /* of the channel */
    int rank, size, world_size;
    struct member *members;
};

extern struct job job;

/* Takes over `channel`, and is collective on it. */
void job_open(MPI_Comm channel);
void job_close(void);

bool job_link_is_framed(int member);
bool job_has_framed_link(void);
bool job_is_remote(int member);
enum compress_mode job_mode(void);

/* For the layer's small records, without which it cannot keep to the protocol: failure ends the
 * job. A buffer for a message is not one of these, and its lack is an MPI error. */
_Noreturn void job_out_of_memory(void);
__attribute__((returns_nonnull)) void *job_allocate(size_t count, size_t size);

#endif
