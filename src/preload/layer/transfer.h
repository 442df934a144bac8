/* One side of a message, as the program describes it, and the plain MPI calls that move it. */
#ifndef HAUL_PRELOAD_TRANSFER_H
#define HAUL_PRELOAD_TRANSFER_H

#include "preload/layer/communicator.h"
#include "preload/layer/datatype.h"

enum send_mode {
    SEND_STANDARD,
    SEND_BUFFERED,
    SEND_READY,
    SEND_SYNCHRONOUS,
};

/* The tag on job.self that no message ever has. */
enum {
    UNUSED_SELF_TAG = 32767
};

struct transfer {
    void *buffer;
    MPI_Count count;
    MPI_Datatype type;
    int peer, tag;
    MPI_Comm comm;
    enum send_mode mode;

    /* Set by transfer_examine. */
    struct communicator *communicator;
    uint64_t size; /* in bytes */
};

/* Describes arguments in the order in which MPI's calls take them. */
#define TRANSFER(buffer_, count_, type_, peer_, tag_, comm_)                                       \
    ((struct transfer){(void *)(buffer_), count_, type_, peer_, tag_, comm_, SEND_STANDARD, NULL,  \
                       0})

/* The first sets `size`, the second `communicator` as well. They give false if the arguments are
 * wrong; the call then goes to MPI, which says how. */
bool transfer_measure(struct transfer *transfer);
bool transfer_examine(struct transfer *transfer);

/* The same envelope around other bytes. */
struct transfer transfer_of_bytes(const struct transfer *transfer, void *bytes, uint64_t size);

bool transfer_may_be_on_device(const struct transfer *transfer, const struct datatype_shape *shape);

int transfer_send(const struct transfer *transfer, MPI_Request *request);
int transfer_receive(const struct transfer *transfer, MPI_Request *request);
int transfer_receive_claimed(const struct transfer *transfer, MPI_Message *message,
                             MPI_Request *request);

/* These have MPI copy, since it knows every datatype and every kind of memory. `from` may be the
 * shorter, even by part of an element. They return errors without raising them. */
int transfer_copy(const struct transfer *from, const struct transfer *to);
int transfer_pack(const struct transfer *from, void *bytes, uint64_t size);
int transfer_unpack(const void *bytes, uint64_t size, const struct transfer *to);

#endif
