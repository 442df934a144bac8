#include "preload/layer/stash.h"

#include "preload/layer/frame.h"
#include "preload/layer/hold.h"
#include "preload/layer/job.h"
#include "preload/layer/pool.h"

#include <stdlib.h>

int frame_sender(struct communicator *communicator, const MPI_Status *status)
{
    if (frame_kind_of(status_size(status)) == FRAME_NONE)
        return PLAIN_LINK;
    return communicator_link(communicator, status->MPI_SOURCE);
}

int claim_next(struct communicator *communicator, int source, int tag, struct claim **claim)
{
    int found;
    struct claim next = {.communicator = communicator};
    *claim = NULL;
    TRY(REAL(Improbe)(source, tag, communicator->comm, &found, &next.message, &next.status));
    if (found) {
        *claim = job_allocate(1, sizeof next);
        **claim = next;
    }
    return MPI_SUCCESS;
}

int claim_pull(struct claim *claim)
{
    int member = frame_sender(claim->communicator, &claim->status);
    if (claim->frame || member == PLAIN_LINK)
        return MPI_SUCCESS;
    claim->length = status_size(&claim->status);
    claim->frame = pool_take_buffer(claim->length);
    if (!claim->frame)
        return raise_error(claim->communicator->comm, MPI_ERR_NO_MEM);

    bool synchronous = frame_kind_of(claim->length) == FRAME_SYNCHRONOUS;
    if (synchronous)
        hold_place(member);
    int code =
        REAL(Mrecv)(claim->frame, (int)claim->length, MPI_BYTE, &claim->message, MPI_STATUS_IGNORE);
    /* A header that is not sound is left for the receive to report. */
    struct frame_header header;
    if (frame_parse(claim->frame, claim->length, &header))
        PMPI_Status_set_elements_x(&claim->status, MPI_BYTE, header.message_size);
    claim->ticket = header.ticket;
    if (synchronous)
        hold_name(member, claim->ticket);
    return code;
}

static void claim_free(struct claim *claim)
{
    pool_return_buffer(claim->frame);
    free(claim);
}

void claim_end(struct claim *claim)
{
    if (claim->frame && frame_kind_of(claim->length) == FRAME_SYNCHRONOUS)
        hold_release(communicator_link(claim->communicator, claim->status.MPI_SOURCE),
                     claim->ticket);
    claim_free(claim);
}

static bool matches(const struct claim *claim, int source, int tag)
{
    return (source == MPI_ANY_SOURCE || source == claim->status.MPI_SOURCE) &&
           (tag == MPI_ANY_TAG || tag == claim->status.MPI_TAG);
}

/* The link that leads to the oldest match, or that ends the stash. */
static struct claim **locate(struct communicator *communicator, int source, int tag)
{
    struct claim **link = &communicator->stash;
    while (*link && !matches(*link, source, tag))
        link = &(*link)->next;
    return link;
}

struct claim *stash_find(struct communicator *communicator, int source, int tag)
{
    return *locate(communicator, source, tag);
}

struct claim *stash_take(struct communicator *communicator, int source, int tag)
{
    struct claim **link = locate(communicator, source, tag);
    struct claim *claim = *link;
    if (claim)
        *link = claim->next;
    return claim;
}

int stash_fill(struct communicator *communicator, int source, int tag, struct claim **claim)
{
    for (struct claim **end = locate(communicator, source, tag);; end = &(*end)->next) {
        TRY(claim_next(communicator, source, MPI_ANY_TAG, end));
        *claim = *end;
        if (!*claim || matches(*claim, source, tag))
            return MPI_SUCCESS;
    }
}

void stash_clear(struct communicator *communicator)
{
    while (communicator->stash)
        claim_free(stash_take(communicator, MPI_ANY_SOURCE, MPI_ANY_TAG));
}
