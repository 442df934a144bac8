/* The layer's record of a communicator, made when the program first uses it. */
#ifndef HAUL_PRELOAD_COMMUNICATOR_H
#define HAUL_PRELOAD_COMMUNICATOR_H

#include "preload/layer/map.h"
#include "preload/layer/real.h"

/* In place of a member, where the link carries no frames. */
enum {
    PLAIN_LINK = -1
};

/* Every rank of a communicator holds the same values here. */
struct alltoall_state {
    bool examined;
    MPI_Comm copy; /* MPI_COMM_NULL if the layer carries no Alltoall here */
    bool compressing;
    unsigned vote_period, calls_until_vote;
};

struct communicator {
    struct map_entry entry;
    MPI_Comm comm;
    atomic_uint references;
    bool program_freed_it;
    bool is_inter;

    /* The ranks that a message can name: the remote ones of an intercommunicator. */
    MPI_Group peers;
    int peer_count;

    pthread_mutex_t matching; /* held from looking in the stash until the receive is posted */
    struct claim *stash;      /* oldest first */
    struct alltoall_state alltoall;

    atomic_int links[]; /* filled as peers are used: translation is slow on a large group */
};

/* NULL for MPI_COMM_NULL, or a handle that MPI rejects. */
struct communicator *communicator_of(MPI_Comm comm);

/* The member that `rank` is, or MPI_UNDEFINED. */
int communicator_member(const struct communicator *communicator, int rank);

/* The member that `rank` is, if its link is framed. Any other value of `rank` gives PLAIN_LINK. */
int communicator_link(struct communicator *communicator, int rank);

/* Whether a receive or probe from `source` may meet a frame. */
bool communicator_may_receive_frames(struct communicator *communicator, int source);

/* Collective: sets `alltoall.copy`, unless some rank holds too many copies already. */
bool communicator_make_copy(struct communicator *communicator);

/* A reference keeps the record, and the MPI communicator, past the program's MPI_Comm_free. */
void communicator_retain(struct communicator *communicator);
void communicator_release(struct communicator *communicator);

void communicators_close(void);

#endif
