/* The layer's own messages, on the members' private communicator. */
#ifndef HAUL_PRELOAD_CHANNEL_H
#define HAUL_PRELOAD_CHANNEL_H

#include <stddef.h>
#include <stdint.h>

enum channel_tag {
    TAG_GAUGE,
    TAG_HOLD,
    TAG_NAME,
    TAG_LOAN,
    TAG_FIRST_OF_TICKETS,
};

/* A number for a frame of this rank. */
uint32_t channel_next_ticket(void);

int channel_release_tag(uint32_t ticket);

/* Sends a copy of a few bytes, and does not wait. */
void channel_post(int member, int tag, const void *bytes, size_t size);

void channel_post_tail(int member, uint32_t ticket, const uint8_t *tail, size_t size);

/* The tail was posted with its frame, so this does not wait for the sender's layer. */
void channel_receive_tail(int member, uint32_t ticket, uint8_t *tail, size_t size);

#endif
