/* Probes, which give a frame's true size, and the receives of what a matching probe found. */
#include "preload/layer/channel.h"
#include "preload/layer/job.h"
#include "preload/layer/receive.h"

#include <sched.h>

/* Pulled frames that a matching probe has handed to the program. */
static struct map matched;

/* The record of `comm`, or NULL if a probe of `source` is MPI's alone. */
static struct communicator *framed_communicator(MPI_Comm comm, int source)
{
    struct communicator *communicator = communicator_of(comm);
    bool framed = communicator && communicator_may_receive_frames(communicator, source);
    return framed ? communicator : NULL;
}

static int look(struct communicator *communicator, int source, int tag, int *found,
                MPI_Status *status)
{
    struct claim *claim = stash_find(communicator, source, tag);
    if (!claim) {
        MPI_Status seen;
        TRY(REAL(Iprobe)(source, tag, communicator->comm, found, &seen));
        if (!*found)
            return MPI_SUCCESS;
        if (status == MPI_STATUS_IGNORE || frame_sender(communicator, &seen) == PLAIN_LINK) {
            status_copy(status, &seen);
            return MPI_SUCCESS;
        }
        TRY(stash_fill(communicator, seen.MPI_SOURCE, seen.MPI_TAG, &claim));
    }
    *found = claim != NULL;
    if (!claim)
        return MPI_SUCCESS;
    TRY(claim_pull(claim));
    status_copy(status, &claim->status);
    return MPI_SUCCESS;
}

/* A pulled frame has no MPI handle any more, so an empty message to oneself lends it one.
 * MPICH 4.0 crashes if that is sent on a communicator of one rank. */
static void lend_handle(struct claim *claim)
{
    channel_post(job.rank, TAG_LOAN, NULL, 0);
    REAL(Mprobe)(job.rank, TAG_LOAN, job.channel, &claim->message, MPI_STATUS_IGNORE);
    communicator_retain(claim->communicator);
    map_insert(&matched, &claim->entry, (uintptr_t)claim->message);
}

static int match(struct communicator *communicator, int source, int tag, int *found,
                 MPI_Message *message, MPI_Status *status)
{
    struct claim *claim = stash_take(communicator, source, tag);
    if (!claim)
        TRY(claim_next(communicator, source, tag, &claim));
    *found = claim != NULL;
    if (!claim)
        return MPI_SUCCESS;
    int code = claim_pull(claim);
    if (code == MPI_SUCCESS && claim->frame)
        lend_handle(claim);
    status_copy(status, &claim->status);
    *message = claim->message;
    if (code != MPI_SUCCESS || !claim->frame)
        claim_end(claim);
    return code;
}

/* A matching probe if `message` is given. */
static int probe_once(struct communicator *communicator, int source, int tag, int *found,
                      MPI_Message *message, MPI_Status *status)
{
    lock(&communicator->matching);
    int code = message ? match(communicator, source, tag, found, message, status)
                       : look(communicator, source, tag, found, status);
    unlock(&communicator->matching);
    return code;
}

/* Polls: inside MPI's own probe, it would miss a message that another thread has stashed. */
static int probe(struct communicator *communicator, int source, int tag, MPI_Message *message,
                 MPI_Status *status)
{
    for (;;) {
        int found;
        TRY(probe_once(communicator, source, tag, &found, message, status));
        if (found)
            return MPI_SUCCESS;
        if (threads_share_mpi)
            sched_yield();
    }
}

int WRAPPER(Probe)(int source, int tag, MPI_Comm comm, MPI_Status *status)
{
    struct communicator *communicator = framed_communicator(comm, source);
    if (!communicator)
        return REAL(Probe)(source, tag, comm, status);
    return probe(communicator, source, tag, NULL, status);
}

int WRAPPER(Iprobe)(int source, int tag, MPI_Comm comm, int *found, MPI_Status *status)
{
    struct communicator *communicator = framed_communicator(comm, source);
    if (!communicator || !found)
        return REAL(Iprobe)(source, tag, comm, found, status);
    return probe_once(communicator, source, tag, found, NULL, status);
}

int WRAPPER(Mprobe)(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status)
{
    struct communicator *communicator = framed_communicator(comm, source);
    if (!communicator || !message)
        return REAL(Mprobe)(source, tag, comm, message, status);
    return probe(communicator, source, tag, message, status);
}

int WRAPPER(Improbe)(int source, int tag, MPI_Comm comm, int *found, MPI_Message *message,
                     MPI_Status *status)
{
    struct communicator *communicator = framed_communicator(comm, source);
    if (!communicator || !found || !message)
        return REAL(Improbe)(source, tag, comm, found, message, status);
    return probe_once(communicator, source, tag, found, message, status);
}

/* Receives the frame behind `message`. NULL if the call is MPI's: a plain message, or wrong. */
static struct operation *receive_matched(void *buffer, MPI_Count count, MPI_Datatype type,
                                         MPI_Message *message)
{
    struct claim *claim = message ? map_find(&matched, (uintptr_t)*message) : NULL;
    struct transfer transfer = TRANSFER(buffer, count, type, MPI_ANY_SOURCE, 0, MPI_COMM_NULL);
    if (!claim || !transfer_measure(&transfer))
        return NULL;
    transfer.communicator = claim->communicator;
    transfer.comm = claim->communicator->comm;
    struct operation *operation = operation_create(&transfer);
    communicator_release(claim->communicator);
    map_remove(&matched, (uintptr_t)*message);
    REAL(Mrecv)(NULL, 0, MPI_BYTE, message, MPI_STATUS_IGNORE);
    receive_claimed(operation, claim);
    return operation;
}

#define MATCHED_RECEIVE(name, count_type, result_type, end)                                        \
    int WRAPPER(name)(void *buffer, count_type count, MPI_Datatype type, MPI_Message *message,     \
                      result_type result)                                                          \
    {                                                                                              \
        struct operation *operation = receive_matched(buffer, count, type, message);               \
        if (!operation)                                                                            \
            return REAL(name)(buffer, count, type, message, result);                               \
        return end(operation, MPI_SUCCESS, result);                                                \
    }

MATCHED_RECEIVE(Mrecv, int, MPI_Status *, operation_await)
MATCHED_RECEIVE(Mrecv_c, MPI_Count, MPI_Status *, operation_await)
MATCHED_RECEIVE(Imrecv, int, MPI_Request *, operation_hand_out)
MATCHED_RECEIVE(Imrecv_c, MPI_Count, MPI_Request *, operation_hand_out)
