#include "preload/layer/job.h"

#include "preload/process.h"

#include <errno.h>
#include <stdlib.h>

struct job job;

void job_out_of_memory(void)
{
    notice("%s", strerror(ENOMEM));
    PMPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    abort();
}

void *job_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        job_out_of_memory();
    return memory;
}

/* FNV-1a. A collision would only leave a link uncompressed, alike at both ends. */
static uint64_t hash_of_node(void)
{
    char name[MPI_MAX_PROCESSOR_NAME];
    int length = 0;
    PMPI_Get_processor_name(name, &length);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (int i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)name[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static enum compress_mode mode_from_environment(void)
{
    const char *text = getenv(COMPRESS_VARIABLE);
    enum compress_mode mode;
    return text && compress_mode_parse(text, &mode) ? mode : COMPRESS_AUTO;
}

void job_open(MPI_Comm channel)
{
    job.channel = channel;
    PMPI_Comm_group(channel, &job.group);
    PMPI_Comm_rank(channel, &job.rank);
    PMPI_Comm_size(channel, &job.size);
    PMPI_Comm_size(MPI_COMM_WORLD, &job.world_size);
    PMPI_Comm_dup(MPI_COMM_SELF, &job.self);
    PMPI_Comm_set_errhandler(job.self, MPI_ERRORS_RETURN);

    struct member own = {.node = hash_of_node(), .mode = mode_from_environment()};
    job.members = job_allocate((size_t)job.size, sizeof own);
    REAL(Allgather)(&own, sizeof own, MPI_BYTE, job.members, sizeof own, MPI_BYTE, channel);
}

/* The channel is left to MPI_Finalize: it may hold the tails of truncated messages, and MPICH 5
 * refuses to free a communicator with any. */
void job_close(void)
{
    free(job.members);
    PMPI_Group_free(&job.group);
    REAL(Comm_free)(&job.self);
}

enum compress_mode job_mode(void)
{
    return (enum compress_mode)job.members[job.rank].mode;
}

bool job_is_remote(int member)
{
    return job.members[member].node != job.members[job.rank].node;
}

bool job_link_is_framed(int member)
{
    enum compress_mode own = job_mode(), other = (enum compress_mode)job.members[member].mode;
    if (member == job.rank || own == COMPRESS_NEVER || other == COMPRESS_NEVER)
        return false;
    return job_is_remote(member) || own == COMPRESS_ALWAYS || other == COMPRESS_ALWAYS;
}

bool job_has_framed_link(void)
{
    for (int member = 0; member < job.size; member++)
        if (job_link_is_framed(member))
            return true;
    return false;
}
