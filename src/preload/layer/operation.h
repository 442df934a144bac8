/* A send or receive that the layer sees through to its end. */
#ifndef HAUL_PRELOAD_OPERATION_H
#define HAUL_PRELOAD_OPERATION_H

#include "preload/layer/hold.h"
#include "preload/layer/transfer.h"

struct operation;

/* Posts `inner`, or completes at once. A failure has been raised already. */
typedef int (*operation_starter)(struct operation *operation);

struct operation {
    struct map_entry entry;
    MPI_Request token; /* the program's handle: an MPI request that stays inactive */
    struct transfer transfer;
    struct datatype_shape shape;
    bool owns_type;
    operation_starter restart; /* set if the request is persistent */

    /* From a start until the program has been told of the end. */
    bool active;
    MPI_Request inner;                         /* what it waits for now */
    void (*then)(struct operation *operation); /* follows `inner`, and may post another */
    struct operation *partner;                 /* the send of a Sendrecv, which ends with this */
    bool past_cancelling;
    bool delivers;    /* the layer, not MPI, completes the program's buffer */
    uint8_t *staging; /* what MPI sends from or receives into, in place of the program's buffer */
    struct hold hold;
    MPI_Status status;
    int error;
    bool error_is_unraised; /* MPI has not seen it, so the error handler has yet to run */

    struct operation *next;
};

struct operation *operation_create(const struct transfer *transfer);
void operation_destroy(struct operation *operation);

/* For an operation that needs its datatype after the call, when the program may free it. */
void operation_keep_type(struct operation *operation);

/* Records a failure of the layer's own, to be raised when the operation is finished. */
void operation_fail(struct operation *operation, int code);

/* Moves an operation on, and says whether it is complete. */
bool operation_advance(struct operation *operation, bool block);

/* Moves each one step on, without its partner. MPI polls its network once, not once for each. */
void operations_advance(struct operation *const operations[], int count);
bool operation_is_complete(const struct operation *operation);

/* Gives the outcome of a complete operation. Unless it is persistent, it is then destroyed. */
int operation_finish(struct operation *operation, MPI_Status *status);

/* Leaves an operation to end by itself, in the course of later MPI calls. */
void operation_abandon(struct operation *operation);

/* The ways in which a call ends, given the result of starting its operation. */
int operation_await(struct operation *operation, int started, MPI_Status *status);
int operation_hand_out(struct operation *operation, int started, MPI_Request *request);

/* Makes a persistent request. */
int operation_persist(const struct transfer *transfer, operation_starter start,
                      MPI_Request *request);

/* The operation behind a token, or NULL for any other request. */
struct operation *operation_of(MPI_Request request);

void operations_close(void);

#endif
