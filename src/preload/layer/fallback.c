#include "preload/layer/fallback.h"

#include "preload/layer/job.h"

#include <limits.h>
#include <stdlib.h>

#define FALLBACK(name) fallback_##name

/* A count that is too large becomes a negative one, which MPI reports as MPI_ERR_COUNT. */
static int narrow(MPI_Count count)
{
    return count >= 0 && count <= INT_MAX ? (int)count : -1;
}

#define ENVELOPE MPI_Count count, MPI_Datatype type, int peer, int tag, MPI_Comm comm
#define ARGUMENTS buffer, narrow(count), type, peer, tag, comm
#define SEND (const void *buffer, ENVELOPE), (ARGUMENTS)
#define REQUESTED_SEND (const void *buffer, ENVELOPE, MPI_Request *end), (ARGUMENTS, end)
#define RECEIVE(end_type) (void *buffer, ENVELOPE, end_type end), (ARGUMENTS, end)
#define MATCHED_RECEIVE(end_type)                                                                  \
    (void *buffer, MPI_Count count, MPI_Datatype type, MPI_Message *message, end_type end),        \
        (buffer, narrow(count), type, message, end)

// clang-format off

/* X(name, (parameters of name_c), (arguments for name)) */
#define LARGE_COUNT_CALLS(X)                                                                       \
    X(Send, SEND) X(Isend, REQUESTED_SEND) X(Send_init, REQUESTED_SEND)                            \
    X(Bsend, SEND) X(Ibsend, REQUESTED_SEND) X(Bsend_init, REQUESTED_SEND)                         \
    X(Rsend, SEND) X(Irsend, REQUESTED_SEND) X(Rsend_init, REQUESTED_SEND)                         \
    X(Ssend, SEND) X(Issend, REQUESTED_SEND) X(Ssend_init, REQUESTED_SEND)                         \
    X(Recv, RECEIVE(MPI_Status *)) X(Mrecv, MATCHED_RECEIVE(MPI_Status *))                         \
    X(Irecv, RECEIVE(MPI_Request *)) X(Imrecv, MATCHED_RECEIVE(MPI_Request *))                     \
    X(Recv_init, RECEIVE(MPI_Request *))                                                           \
    X(Sendrecv, SENDRECV(MPI_Status *)) X(Sendrecv_replace, REPLACE(MPI_Status *))                 \
    X(Isendrecv, SENDRECV(MPI_Request *)) X(Isendrecv_replace, REPLACE(MPI_Request *))             \
    X(Alltoall,                                                                                    \
      (const void *out, MPI_Count out_count, MPI_Datatype out_type, void *in, MPI_Count in_count,  \
       MPI_Datatype in_type, MPI_Comm comm),                                                       \
      (out, narrow(out_count), out_type, in, narrow(in_count), in_type, comm))                     \
    X(Allreduce,                                                                                   \
      (const void *out, void *in, MPI_Count count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),   \
      (out, in, narrow(count), type, op, comm))

// clang-format on

#define SENDRECV(end_type)                                                                         \
    (const void *out, MPI_Count out_count, MPI_Datatype out_type, int target, int out_tag,         \
     void *buffer, ENVELOPE, end_type end),                                                        \
        (out, narrow(out_count), out_type, target, out_tag, ARGUMENTS, end)
#define REPLACE(end_type)                                                                          \
    (void *buffer, MPI_Count count, MPI_Datatype type, int target, int out_tag, int source,        \
     int in_tag, MPI_Comm comm, end_type end),                                                     \
        (buffer, narrow(count), type, target, out_tag, source, in_tag, comm, end)

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define NARROWING(name, parameters, arguments)                                                     \
    static int FALLBACK(name##_c) parameters                                                       \
    {                                                                                              \
        return REAL(name) arguments;                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define DEFINE_NARROWING(name, ...) NARROWING(name, __VA_ARGS__)
LARGE_COUNT_CALLS(DEFINE_NARROWING)

/* The counts, then the offsets. A block whose offset is too large gets a negative count. */
static int *narrow_blocks(const MPI_Count counts[], const MPI_Aint offsets[], int peers)
{
    int *blocks = job_allocate(2 * (size_t)peers, sizeof *blocks);
    for (int i = 0; counts && offsets && i < peers; i++) {
        blocks[peers + i] = (int)offsets[i];
        blocks[i] = blocks[peers + i] == offsets[i] ? narrow(counts[i]) : -1;
    }
    return blocks;
}

static int FALLBACK(Alltoallv_c)(const void *out, const MPI_Count out_counts[],
                                 const MPI_Aint out_offsets[], MPI_Datatype out_type, void *in,
                                 const MPI_Count in_counts[], const MPI_Aint in_offsets[],
                                 MPI_Datatype in_type, MPI_Comm comm)
{
    int is_inter, peers;
    TRY(PMPI_Comm_test_inter(comm, &is_inter));
    (is_inter ? PMPI_Comm_remote_size : PMPI_Comm_size)(comm, &peers);
    int *sent = narrow_blocks(out == MPI_IN_PLACE ? NULL : out_counts, out_offsets, peers);
    int *received = narrow_blocks(in_counts, in_offsets, peers);
    int code = REAL(Alltoallv)(out, sent, sent + peers, out_type, in, received, received + peers,
                               in_type, comm);
    free(sent);
    free(received);
    return code;
}

enum progress {
    INACTIVE,
    PENDING,
    COMPLETE
};

/* An inactive request shows itself only by its empty status. */
static enum progress progress_of(MPI_Request request, MPI_Status *result)
{
    int done, cancelled;
    MPI_Status status = {.MPI_SOURCE = MPI_PROC_NULL};
    REAL(Request_get_status)(request, &done, &status);
    if (!done)
        return PENDING;
    status_copy(result, &status);
    PMPI_Test_cancelled(&status, &cancelled);
    bool empty = status.MPI_SOURCE == MPI_ANY_SOURCE && status.MPI_TAG == MPI_ANY_TAG;
    return empty && !cancelled ? INACTIVE : COMPLETE;
}

static MPI_Status *status_at(MPI_Status statuses[], int index)
{
    return statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : &statuses[index];
}

static int FALLBACK(Request_get_status_all)(int count, const MPI_Request requests[], int *done,
                                            MPI_Status statuses[])
{
    *done = true;
    for (int i = 0; i < count && *done; i++)
        *done = progress_of(requests[i], status_at(statuses, i)) != PENDING;
    return MPI_SUCCESS;
}

static int FALLBACK(Request_get_status_any)(int count, const MPI_Request requests[], int *index,
                                            int *done, MPI_Status *status)
{
    *index = MPI_UNDEFINED;
    *done = progress_of(MPI_REQUEST_NULL, status) == INACTIVE;
    for (int i = 0; i < count && *index == MPI_UNDEFINED; i++) {
        enum progress progress = progress_of(requests[i], status);
        if (progress != INACTIVE)
            *done = progress == COMPLETE;
        if (progress == COMPLETE)
            *index = i;
    }
    return MPI_SUCCESS;
}

static int FALLBACK(Request_get_status_some)(int count, const MPI_Request requests[], int *done,
                                             int indices[], MPI_Status statuses[])
{
    int complete = 0;
    bool any_active = false;
    for (int i = 0; i < count; i++) {
        enum progress progress = progress_of(requests[i], status_at(statuses, complete));
        any_active |= progress != INACTIVE;
        if (progress == COMPLETE)
            indices[complete++] = i;
    }
    *done = any_active ? complete : MPI_UNDEFINED;
    return MPI_SUCCESS;
}

static void supply(any_function *slot, any_function fallback, any_function basis)
{
    if (!*slot && basis)
        *slot = fallback;
}

#define SUPPLY(name, basis) supply(&real->name, (any_function)FALLBACK(name), real->basis);
#define SUPPLY_NARROWING(name, ...) SUPPLY(name##_c, name)

void fallbacks_install(struct call_table *real)
{
    LARGE_COUNT_CALLS(SUPPLY_NARROWING)
    SUPPLY(Alltoallv_c, Alltoallv)
    SUPPLY(Request_get_status_all, Request_get_status)
    SUPPLY(Request_get_status_any, Request_get_status)
    SUPPLY(Request_get_status_some, Request_get_status)
}
