/* MPI_Alltoall and MPI_Alltoallv, as exchanges between pairs of ranks.
 *
 * Every rank must carry a call, or none. So that choice uses nothing that only one rank knows. */
#include "preload/layer/exchange.h"
#include "preload/layer/job.h"
#include "preload/layer/policy.h"

enum {
    EXCHANGES_IN_FLIGHT = 32,
    SHORTEST_VOTE_PERIOD = 16,
    LONGEST_VOTE_PERIOD = 1024,
};

/* One buffer of the call. At most one pair of the arrays is set; with neither, all blocks have
 * `count` elements. */
struct blocks {
    const void *buffer;
    MPI_Datatype type;
    MPI_Count count;
    const int *counts, *offsets;
    const MPI_Count *large_counts;
    const MPI_Aint *large_offsets;
};

struct alltoall {
    struct blocks send, receive;
    MPI_Comm comm;
};

static struct transfer block_for(const struct blocks *blocks, int peer, MPI_Comm comm)
{
    MPI_Count count = blocks->count;
    MPI_Aint offset = (MPI_Aint)count * peer, lower_bound, extent;
    if (blocks->counts) {
        count = blocks->counts[peer];
        offset = blocks->offsets[peer];
    } else if (blocks->large_counts) {
        count = blocks->large_counts[peer];
        offset = blocks->large_offsets[peer];
    }
    /* An empty block is not sent, and its offset may be anything. */
    if (count == 0)
        return TRANSFER(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, comm);
    PMPI_Type_get_extent(blocks->type, &lower_bound, &extent);
    /* In integers, since the buffer may be MPI_BOTTOM. */
    uintptr_t address = (uintptr_t)blocks->buffer + (uintptr_t)(offset * extent);
    return TRANSFER(address, count, blocks->type, peer, 0, comm); // NOLINT(*-no-int-to-ptr)
}

static bool examine_block(struct transfer *block)
{
    if (!transfer_examine(block))
        return false;
    if (block->size == 0)
        block->peer = MPI_PROC_NULL;
    return true;
}

/* Leaves `*operation` NULL if there is nothing to wait for. */
static int start_exchange(const struct alltoall *call, int peer, bool is_self, MPI_Comm comm,
                          struct operation **operation)
{
    struct exchange exchange = {.replaces = call->send.buffer == MPI_IN_PLACE};
    if (is_self && exchange.replaces)
        return MPI_SUCCESS;
    exchange.receive = block_for(&call->receive, peer, comm);
    exchange.send = exchange.replaces ? exchange.receive : block_for(&call->send, peer, comm);
    if (!examine_block(&exchange.send) || !examine_block(&exchange.receive))
        return MPI_ERR_ARG;
    return exchange_start(&exchange, operation);
}

/* At each step, ranks whose sum is the step meet, so both use the same block of their buffers. */
static int exchange_all(const struct alltoall *call, MPI_Comm comm)
{
    int rank, size, first_error = MPI_SUCCESS;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    for (int first = 0; first < size; first += EXCHANGES_IN_FLIGHT) {
        struct operation *operations[EXCHANGES_IN_FLIGHT] = {NULL};
        int codes[EXCHANGES_IN_FLIGHT] = {MPI_SUCCESS};
        for (int i = 0; i < EXCHANGES_IN_FLIGHT && first + i < size; i++) {
            int peer = (first + i - rank + size) % size;
            codes[i] = start_exchange(call, peer, peer == rank, comm, &operations[i]);
        }
        for (int i = 0; i < EXCHANGES_IN_FLIGHT; i++) {
            if (operations[i])
                codes[i] = operation_await(operations[i], codes[i], MPI_STATUS_IGNORE);
            if (first_error == MPI_SUCCESS)
                first_error = codes[i];
        }
    }
    return first_error;
}

/* If all ranks are willing members and any link among them is framed, then each has such a link. */
static bool all_can_take_part(struct communicator *communicator)
{
    bool has_framed_link = false;
    for (int rank = 0; rank < communicator->peer_count; rank++) {
        int member = communicator_member(communicator, rank);
        if (member == MPI_UNDEFINED || job.members[member].mode == COMPRESS_NEVER)
            return false;
        has_framed_link |= job_link_is_framed(member);
    }
    return has_framed_link;
}

static void examine(struct communicator *communicator)
{
    struct alltoall_state *state = &communicator->alltoall;
    state->examined = true;
    if (communicator->is_inter || !all_can_take_part(communicator) ||
        !communicator_make_copy(communicator))
        return;
    state->compressing = true;
    state->vote_period = state->calls_until_vote = SHORTEST_VOTE_PERIOD;
}

static void vote(struct alltoall_state *state, bool compressed)
{
    REAL(Allreduce)(&compressed, &state->compressing, 1, MPI_C_BOOL, MPI_LOR, state->copy);
    if (state->compressing)
        state->vote_period = SHORTEST_VOTE_PERIOD;
    else if (state->vote_period < LONGEST_VOTE_PERIOD)
        state->vote_period *= 2;
    state->calls_until_vote = state->vote_period;
}

/* False if the call is MPI's. The call before a vote is always carried, as a trial. */
static bool carry(const struct alltoall *call, int *code)
{
    struct communicator *communicator = communicator_of(call->comm);
    if (!communicator)
        return false;
    struct alltoall_state *state = &communicator->alltoall;
    if (!state->examined)
        examine(communicator);
    if (state->copy == MPI_COMM_NULL)
        return false;
    bool votes = --state->calls_until_vote == 0;
    if (!votes && !state->compressing)
        return false;

    uint64_t gains_before = policy_gains();
    *code = raise_error(call->comm, exchange_all(call, state->copy));
    if (votes)
        vote(state, policy_gains() != gains_before);
    return true;
}

static bool has_type(const struct blocks *blocks)
{
    return blocks->type && blocks->type != MPI_DATATYPE_NULL;
}

static bool is_described(const struct blocks *blocks)
{
    return has_type(blocks) && (blocks->count > 0 || (blocks->counts && blocks->offsets) ||
                                (blocks->large_counts && blocks->large_offsets));
}

/* Arguments that fail this are wrong or empty, and MPI knows what to do with them. */
static bool is_sound(const struct alltoall *call)
{
    return is_described(&call->receive) && call->receive.buffer != MPI_IN_PLACE &&
           (call->send.buffer == MPI_IN_PLACE || is_described(&call->send));
}

/* Blocks of MPI_Alltoall have one size on every rank. Small ones are left to MPI's algorithms. */
static bool has_large_blocks(const struct alltoall *call)
{
    struct transfer block = block_for(&call->receive, 0, call->comm);
    return transfer_measure(&block) && policy_considers(block.size);
}

#define ALLTOALL(name, count_type)                                                                 \
    int WRAPPER(name)(const void *out, count_type out_count, MPI_Datatype out_type, void *in,      \
                      count_type in_count, MPI_Datatype in_type, MPI_Comm comm)                    \
    {                                                                                              \
        struct alltoall call = {{.buffer = out, .type = out_type, .count = out_count},             \
                                {.buffer = in, .type = in_type, .count = in_count},                \
                                comm};                                                             \
        int code;                                                                                  \
        if (is_sound(&call) && has_large_blocks(&call) && carry(&call, &code))                     \
            return code;                                                                           \
        return REAL(name)(out, out_count, out_type, in, in_count, in_type, comm);                  \
    }

#define ALLTOALLV(name, count_type, offset_type, counts, offsets)                                  \
    int WRAPPER(name)(const void *out, const count_type out_counts[],                              \
                      const offset_type out_offsets[], MPI_Datatype out_type, void *in,            \
                      const count_type in_counts[], const offset_type in_offsets[],                \
                      MPI_Datatype in_type, MPI_Comm comm)                                         \
    {                                                                                              \
        struct alltoall call = {{out, out_type, .counts = out_counts, .offsets = out_offsets},     \
                                {in, in_type, .counts = in_counts, .offsets = in_offsets},         \
                                comm};                                                             \
        int code;                                                                                  \
        if (is_sound(&call) && carry(&call, &code))                                                \
            return code;                                                                           \
        return REAL(name)(out, out_counts, out_offsets, out_type, in, in_counts, in_offsets,       \
                          in_type, comm);                                                          \
    }

ALLTOALL(Alltoall, int)
ALLTOALL(Alltoall_c, MPI_Count)
ALLTOALLV(Alltoallv, int, int, counts, offsets)
ALLTOALLV(Alltoallv_c, MPI_Count, MPI_Aint, large_counts, large_offsets)
