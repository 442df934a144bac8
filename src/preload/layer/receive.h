/* Receives a message that may arrive as a frame. */
#ifndef HAUL_PRELOAD_RECEIVE_H
#define HAUL_PRELOAD_RECEIVE_H

#include "preload/layer/operation.h"
#include "preload/layer/stash.h"

/* Whether a receive with these arguments could ever meet a frame or the stash.
 * Examines `transfer`. */
bool receive_may_be_framed(struct transfer *transfer);

/* Whether it could now, so that the call is the layer's to make. */
bool receive_needs_layer(struct transfer *transfer);

/* Takes any examined transfer. */
int receive_start(struct operation *operation);

/* Receives the message of `claim`, and ends the claim. */
int receive_claimed(struct operation *operation, struct claim *claim);

#endif
