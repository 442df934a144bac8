/* Sends a message as it is, compressed, or escaped. */
#ifndef HAUL_PRELOAD_SEND_H
#define HAUL_PRELOAD_SEND_H

#include "preload/layer/operation.h"

/* Whether a send with these arguments could ever become a frame. Examines `transfer`. */
bool send_may_be_framed(struct transfer *transfer);

/* Whether the call is the layer's to make. If it is MPI's, it has been counted. */
bool send_needs_layer(struct transfer *transfer);

/* These take any examined transfer. The second leaves the program's buffer free at once. */
int send_start(struct operation *operation);
int send_start_from_copy(struct operation *operation);

#endif
