/* A send and a receive that end together. */
#ifndef HAUL_PRELOAD_EXCHANGE_H
#define HAUL_PRELOAD_EXCHANGE_H

#include "preload/layer/operation.h"

struct exchange {
    struct transfer send, receive;
    bool replaces; /* both use one buffer */
};

/* Whether the call is the layer's to make. Examines both transfers. */
bool exchange_needs_layer(struct exchange *exchange);

/* Always sets `*operation`, which is the receive, with the send as its partner. */
int exchange_start(const struct exchange *exchange, struct operation **operation);

#endif
