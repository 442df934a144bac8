/* Keeps a synchronous send incomplete when a probe, not a receive, takes its frame.
 * docs/protocol.md has the handshake. */
#ifndef HAUL_PRELOAD_HOLD_H
#define HAUL_PRELOAD_HOLD_H

#include "preload/layer/map.h"
#include "preload/layer/real.h"

/* The sender's record of a synchronous frame. */
struct hold {
    struct map_entry entry;
    int member;
    uint32_t ticket;
};

/* The sender calls this before it sends the frame. */
void hold_allow(struct hold *hold, int member, uint32_t ticket);

/* And this once MPI has completed that send. Gives a request for the release if the frame is held,
 * and otherwise MPI_REQUEST_NULL. */
MPI_Request hold_settle(struct hold *hold);

/* The prober calls these before the pull, after it, and when a receive takes the frame. */
void hold_place(int member);
void hold_name(int member, uint32_t ticket);
void hold_release(int member, uint32_t ticket);

void holds_close(void);

#endif
