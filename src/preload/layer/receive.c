#include "preload/layer/receive.h"

#include "preload/layer/channel.h"
#include "preload/layer/frame.h"
#include "preload/layer/pool.h"
#include "preload/process.h"

#include <string.h>

bool receive_may_be_framed(struct transfer *transfer)
{
    return transfer_examine(transfer) &&
           communicator_may_receive_frames(transfer->communicator, transfer->peer);
}

bool receive_needs_layer(struct transfer *transfer)
{
    /* Another thread's probe could stash the message while this call is on its way to MPI. */
    return receive_may_be_framed(transfer) &&
           (transfer->size >= FRAME_SHORTEST || threads_share_mpi || transfer->communicator->stash);
}

static bool buffer_is_writable(const struct operation *operation)
{
    return operation->shape.dense &&
           !transfer_may_be_on_device(&operation->transfer, &operation->shape);
}

static int report_damage(const struct operation *operation)
{
    notice("a frame from rank %d with tag %d is damaged", operation->status.MPI_SOURCE,
           operation->status.MPI_TAG);
    return MPI_ERR_OTHER;
}

static int rebuild(const struct operation *operation, const uint8_t *frame,
                   const struct frame_header *header, uint8_t *message)
{
    struct haul_codec *codec = pool_take_codec();
    if (!codec)
        return MPI_ERR_NO_MEM;
    bool sound = frame_decode(frame, header, codec, message);
    pool_return_codec(codec);
    if (!sound)
        return report_damage(operation);

    size_t tail_size = frame_tail_size(header);
    if (tail_size > 0) {
        int member =
            communicator_link(operation->transfer.communicator, operation->status.MPI_SOURCE);
        channel_receive_tail(member, header->ticket, message + header->body_size, tail_size);
    }
    return MPI_SUCCESS;
}

/* Puts the message of a frame in the program's buffer, and its size in the status. */
static int deliver(struct operation *operation, const uint8_t *frame, size_t length)
{
    const struct transfer *transfer = &operation->transfer;
    struct frame_header header;
    if (!frame_parse(frame, length, &header))
        return report_damage(operation);
    bool fits = header.message_size <= transfer->size;
    uint64_t size = fits ? header.message_size : transfer->size;
    PMPI_Status_set_elements_x(&operation->status, MPI_BYTE, (MPI_Count)size);
    if (fits && buffer_is_writable(operation))
        return rebuild(operation, frame, &header, transfer->buffer);

    uint8_t *message = pool_take_buffer(header.message_size);
    int code = message ? rebuild(operation, frame, &header, message) : MPI_ERR_NO_MEM;
    if (code == MPI_SUCCESS)
        code = transfer_unpack(message, size, transfer);
    pool_return_buffer(message);
    return code == MPI_SUCCESS && !fits ? MPI_ERR_TRUNCATE : code;
}

/* Moves a frame out of the program's buffer, where its message is about to go. */
static int stage_frame(struct operation *operation, size_t length)
{
    operation->staging = pool_take_buffer(length);
    if (!operation->staging)
        return MPI_ERR_NO_MEM;
    if (buffer_is_writable(operation)) {
        memcpy(operation->staging, operation->transfer.buffer, length);
        return MPI_SUCCESS;
    }
    struct transfer frame =
        transfer_of_bytes(&operation->transfer, operation->transfer.buffer, length);
    return transfer_pack(&frame, operation->staging, length);
}

static int take_arrival(struct operation *operation)
{
    uint64_t length = status_size(&operation->status);
    if (frame_sender(operation->transfer.communicator, &operation->status) != PLAIN_LINK) {
        if (!operation->staging)
            TRY(stage_frame(operation, length));
        return deliver(operation, operation->staging, length);
    }
    if (operation->staging)
        return transfer_unpack(operation->staging, length, &operation->transfer);
    return MPI_SUCCESS;
}

static void on_arrival(struct operation *operation)
{
    int cancelled = 0;
    PMPI_Test_cancelled(&operation->status, &cancelled);
    if (operation->error == MPI_SUCCESS && !cancelled)
        operation_fail(operation, take_arrival(operation));
}

/* Gives the receive to post. One that may meet a frame is posted as bytes, since a frame is no
 * whole number of the program's elements. */
static int prepare(struct operation *operation, struct transfer *posted)
{
    struct transfer *transfer = &operation->transfer;
    *posted = *transfer;
    if (transfer->size < FRAME_SHORTEST ||
        !communicator_may_receive_frames(transfer->communicator, transfer->peer))
        return MPI_SUCCESS;

    operation->shape = datatype_examine(transfer->type);
    if (!operation->shape.predefined)
        operation_keep_type(operation);
    if (!operation->shape.dense) {
        operation->staging = pool_take_buffer(transfer->size);
        if (!operation->staging)
            return raise_error(transfer->comm, MPI_ERR_NO_MEM);
    }
    void *bytes = operation->staging ? operation->staging : transfer->buffer;
    *posted = transfer_of_bytes(transfer, bytes, transfer->size);
    operation->then = on_arrival;
    operation->delivers = true;
    return MPI_SUCCESS;
}

int receive_claimed(struct operation *operation, struct claim *claim)
{
    int code = MPI_SUCCESS;
    if (claim->frame) {
        operation->status = claim->status;
        operation->shape = datatype_examine(operation->transfer.type);
        operation_fail(operation, deliver(operation, claim->frame, claim->length));
    } else {
        struct transfer posted;
        code = prepare(operation, &posted);
        if (code == MPI_SUCCESS)
            code = transfer_receive_claimed(&posted, &claim->message, &operation->inner);
    }
    claim_end(claim);
    return code;
}

static int post(struct operation *operation)
{
    struct transfer posted;
    TRY(prepare(operation, &posted));
    return transfer_receive(&posted, &operation->inner);
}

int receive_start(struct operation *operation)
{
    struct communicator *communicator = operation->transfer.communicator;
    lock(&communicator->matching);
    struct claim *claim =
        stash_take(communicator, operation->transfer.peer, operation->transfer.tag);
    int code = claim ? MPI_SUCCESS : post(operation);
    unlock(&communicator->matching);
    return claim ? receive_claimed(operation, claim) : code;
}
