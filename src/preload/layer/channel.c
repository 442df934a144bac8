#include "preload/layer/channel.h"

#include "preload/layer/frame.h"
#include "preload/layer/job.h"
#include "preload/layer/operation.h"
#include "preload/layer/pool.h"

#include <string.h>

struct tail {
    uint32_t ticket;
    uint8_t bytes[FRAME_LONGEST_TAIL];
};

uint32_t channel_next_ticket(void)
{
    static _Atomic uint32_t next;
    return next++;
}

/* Each ticket has two tags, for its tail and its release, until the tags run out and repeat. */
static int tail_tag(uint32_t ticket)
{
    int *largest_tag, found;
    PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &largest_tag, &found);
    uint32_t pairs = (uint32_t)(*largest_tag - TAG_FIRST_OF_TICKETS) / 2;
    return TAG_FIRST_OF_TICKETS + 2 * (int)(ticket % pairs);
}

int channel_release_tag(uint32_t ticket)
{
    return tail_tag(ticket) + 1;
}

void channel_post(int member, int tag, const void *bytes, size_t size)
{
    uint8_t *copy = pool_take_buffer(size);
    if (!copy)
        job_out_of_memory();
    if (size > 0)
        memcpy(copy, bytes, size);
    struct operation *operation =
        operation_create(&TRANSFER(copy, (MPI_Count)size, MPI_BYTE, member, tag, job.channel));
    operation->staging = copy;
    transfer_send(&operation->transfer, &operation->inner);
    operation_abandon(operation);
}

void channel_post_tail(int member, uint32_t ticket, const uint8_t *tail, size_t size)
{
    struct tail message = {.ticket = ticket};
    memcpy(message.bytes, tail, size);
    channel_post(member, tail_tag(ticket), &message, offsetof(struct tail, bytes) + size);
}

void channel_receive_tail(int member, uint32_t ticket, uint8_t *tail, size_t size)
{
    /* A frame that MPI truncated or cancelled leaves its tail behind, under a tag that recurs. */
    struct tail message;
    int tag = tail_tag(ticket);
    do
        REAL(Recv)(&message, sizeof message, MPI_BYTE, member, tag, job.channel, MPI_STATUS_IGNORE);
    while (message.ticket != ticket);
    memcpy(tail, message.bytes, size);
}
