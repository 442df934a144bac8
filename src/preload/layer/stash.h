/* Messages that a probe has taken out of MPI's queue, until the program receives them.
 * The caller holds the communicator's `matching` lock. */
#ifndef HAUL_PRELOAD_STASH_H
#define HAUL_PRELOAD_STASH_H

#include "preload/layer/communicator.h"

struct claim {
    struct map_entry entry;
    struct communicator *communicator;
    MPI_Status status;   /* with the true size, once a frame is pulled */
    MPI_Message message; /* until it is received or pulled */
    uint8_t *frame;      /* once it is pulled */
    size_t length;
    uint32_t ticket;
    struct claim *next;
};

/* Takes MPI's next message from `source` with `tag`; `*claim` is NULL if there is none. */
int claim_next(struct communicator *communicator, int source, int tag, struct claim **claim);

/* Makes the status true: if the message is a frame, this receives it and reads its header. */
int claim_pull(struct claim *claim);

/* Ends a claim whose message is being received, and lets a synchronous sender complete. */
void claim_end(struct claim *claim);

/* The member that sent a message, if it is a frame; otherwise PLAIN_LINK. */
int frame_sender(struct communicator *communicator, const MPI_Status *status);

/* The oldest claim that a receive would match, or NULL. The second removes it. */
struct claim *stash_find(struct communicator *communicator, int source, int tag);
struct claim *stash_take(struct communicator *communicator, int source, int tag);

/* Claims the messages of `source` in order, up to the first with `tag`, which it gives. */
int stash_fill(struct communicator *communicator, int source, int tag, struct claim **claim);

void stash_clear(struct communicator *communicator);

#endif
