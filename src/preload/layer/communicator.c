#include "preload/layer/communicator.h"

#include "preload/layer/job.h"
#include "preload/layer/stash.h"

#include <stdlib.h>

/* Links are stored plus this, so that zeroed memory reads as not yet translated. */
enum {
    LINK_BIAS = 2
};

/* MPICH has 2048 communicators a process, and the program may need nearly all of them. */
enum {
    MOST_COPIES = 32
};

static atomic_int copies;
static struct map records;
static pthread_mutex_t creating = LOCK_INITIALIZER;

static struct communicator *create(MPI_Comm comm)
{
    int is_inter, peer_count;
    MPI_Group peers;
    if (PMPI_Comm_test_inter(comm, &is_inter) != MPI_SUCCESS)
        return NULL;
    (is_inter ? PMPI_Comm_remote_group : PMPI_Comm_group)(comm, &peers);
    PMPI_Group_size(peers, &peer_count);

    struct communicator *communicator =
        job_allocate(1, sizeof *communicator + (size_t)peer_count * sizeof *communicator->links);
    *communicator = (struct communicator){
        .comm = comm,
        .references = 1,
        .is_inter = is_inter,
        .peers = peers,
        .peer_count = peer_count,
        .matching = LOCK_INITIALIZER,
        .alltoall.copy = MPI_COMM_NULL,
    };
    map_insert(&records, &communicator->entry, (uintptr_t)comm);
    return communicator;
}

struct communicator *communicator_of(MPI_Comm comm)
{
    struct communicator *communicator = map_find(&records, (uintptr_t)comm);
    if (communicator || comm == MPI_COMM_NULL || !comm)
        return communicator;
    lock(&creating);
    communicator = map_find(&records, (uintptr_t)comm);
    if (!communicator)
        communicator = create(comm);
    unlock(&creating);
    return communicator;
}

int communicator_member(const struct communicator *communicator, int rank)
{
    int member;
    PMPI_Group_translate_ranks(communicator->peers, 1, &rank, job.group, &member);
    return member;
}

int communicator_link(struct communicator *communicator, int rank)
{
    if (rank < 0 || rank >= communicator->peer_count)
        return PLAIN_LINK;
    if (communicator->links[rank] == 0) {
        int member = communicator_member(communicator, rank);
        bool framed = member != MPI_UNDEFINED && job_link_is_framed(member);
        communicator->links[rank] = (framed ? member : PLAIN_LINK) + LINK_BIAS;
    }
    return communicator->links[rank] - LINK_BIAS;
}

bool communicator_may_receive_frames(struct communicator *communicator, int source)
{
    return source == MPI_ANY_SOURCE || communicator_link(communicator, source) != PLAIN_LINK;
}

bool communicator_make_copy(struct communicator *communicator)
{
    bool has_room = copies < MOST_COPIES;
    REAL(Allreduce)(MPI_IN_PLACE, &has_room, 1, MPI_C_BOOL, MPI_LAND, communicator->comm);
    if (!has_room)
        return false;
    copies++;
    /* MPI_Comm_dup would run the program's attribute callbacks. */
    PMPI_Comm_create(communicator->comm, communicator->peers, &communicator->alltoall.copy);
    PMPI_Comm_set_errhandler(communicator->alltoall.copy, MPI_ERRORS_RETURN);
    return true;
}

void communicator_retain(struct communicator *communicator)
{
    communicator->references++;
}

static void destroy(struct communicator *communicator)
{
    stash_clear(communicator);
    PMPI_Group_free(&communicator->peers);
    if (communicator->alltoall.copy != MPI_COMM_NULL) {
        PMPI_Comm_free(&communicator->alltoall.copy); /* through the front, to drop its record */
        copies--;
    }
    free(communicator);
}

void communicator_release(struct communicator *communicator)
{
    if (--communicator->references > 0)
        return;
    MPI_Comm comm = communicator->comm;
    bool free_comm = communicator->program_freed_it;
    destroy(communicator);
    if (free_comm)
        PMPI_Comm_free(&comm); /* an error handler may have given it a new record */
}

void communicators_close(void)
{
    for (size_t bucket = 0; bucket < 1 << MAP_BUCKET_BITS; bucket++)
        while (records.buckets[bucket])
            communicator_release(map_remove(&records, records.buckets[bucket]->key));
}

/* Takes the record out of the map, before MPI can give its handle to another communicator. */
static struct communicator *forget(const MPI_Comm *comm)
{
    bool freeable = comm && *comm != MPI_COMM_WORLD && *comm != MPI_COMM_SELF;
    return freeable ? map_remove(&records, (uintptr_t)*comm) : NULL;
}

int WRAPPER(Comm_free)(MPI_Comm *comm)
{
    struct communicator *communicator = forget(comm);
    if (!communicator)
        return REAL(Comm_free)(comm);
    bool in_use = communicator->references > 1;
    communicator->program_freed_it = in_use;
    communicator_release(communicator);
    if (!in_use)
        return REAL(Comm_free)(comm);
    *comm = MPI_COMM_NULL;
    return MPI_SUCCESS;
}

int WRAPPER(Comm_disconnect)(MPI_Comm *comm)
{
    struct communicator *communicator = forget(comm);
    if (communicator)
        communicator_release(communicator);
    return REAL(Comm_disconnect)(comm);
}
