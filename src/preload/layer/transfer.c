#include "preload/layer/transfer.h"

#include "preload/layer/device.h"
#include "preload/layer/job.h"

static bool lacks_buffer(const struct transfer *transfer)
{
    /* A null buffer is MPI_BOTTOM, which needs a type of absolute addresses. */
    return !transfer->buffer && transfer->size > 0 &&
           datatype_examine(transfer->type).first_byte == 0;
}

bool transfer_measure(struct transfer *transfer)
{
    MPI_Count type_size;
    if (transfer->count < 0 || transfer->type == MPI_DATATYPE_NULL || !transfer->type ||
        PMPI_Type_size_x(transfer->type, &type_size) != MPI_SUCCESS)
        return false;
    transfer->size = (uint64_t)transfer->count * (uint64_t)type_size;
    return !lacks_buffer(transfer);
}

bool transfer_examine(struct transfer *transfer)
{
    transfer->communicator = communicator_of(transfer->comm);
    return transfer->communicator && transfer_measure(transfer);
}

struct transfer transfer_of_bytes(const struct transfer *transfer, void *bytes, uint64_t size)
{
    struct transfer result = *transfer;
    result.buffer = bytes;
    result.count = (MPI_Count)size;
    result.type = MPI_BYTE;
    result.size = size;
    return result;
}

bool transfer_may_be_on_device(const struct transfer *transfer, const struct datatype_shape *shape)
{
    return device_may_own((uintptr_t)transfer->buffer + (uintptr_t)shape->first_byte);
}

int transfer_send(const struct transfer *transfer, MPI_Request *request)
{
    __typeof__(&PMPI_Isend) const sends[] = {
        [SEND_STANDARD] = REAL(Isend),
        [SEND_BUFFERED] = REAL(Ibsend),
        [SEND_READY] = REAL(Irsend),
        [SEND_SYNCHRONOUS] = REAL(Issend),
    };
    struct narrowed data = datatype_narrow(transfer->count, transfer->type);
    int code = sends[transfer->mode](transfer->buffer, data.count, data.type, transfer->peer,
                                     transfer->tag, transfer->comm, request);
    datatype_release(&data);
    return code;
}

int transfer_receive(const struct transfer *transfer, MPI_Request *request)
{
    struct narrowed data = datatype_narrow(transfer->count, transfer->type);
    int code = REAL(Irecv)(transfer->buffer, data.count, data.type, transfer->peer, transfer->tag,
                           transfer->comm, request);
    datatype_release(&data);
    return code;
}

int transfer_receive_claimed(const struct transfer *transfer, MPI_Message *message,
                             MPI_Request *request)
{
    struct narrowed data = datatype_narrow(transfer->count, transfer->type);
    int code = REAL(Imrecv)(transfer->buffer, data.count, data.type, message, request);
    datatype_release(&data);
    return code;
}

/* A tag on job.self that no other thread is using. */
static int next_self_tag(void)
{
    static atomic_uint next;
    return (int)(next++ % UNUSED_SELF_TAG);
}

int transfer_copy(const struct transfer *from, const struct transfer *to)
{
    int tag = next_self_tag();
    struct narrowed source = datatype_narrow(from->count, from->type);
    struct narrowed target = datatype_narrow(to->count, to->type);
    int code = REAL(Sendrecv)(from->buffer, source.count, source.type, 0, tag, to->buffer,
                              target.count, target.type, 0, tag, job.self, MPI_STATUS_IGNORE);
    datatype_release(&source);
    datatype_release(&target);
    return code;
}

int transfer_pack(const struct transfer *from, void *bytes, uint64_t size)
{
    struct transfer to = transfer_of_bytes(from, bytes, size);
    return transfer_copy(from, &to);
}

int transfer_unpack(const void *bytes, uint64_t size, const struct transfer *to)
{
    struct transfer from = transfer_of_bytes(to, (void *)bytes, size);
    return transfer_copy(&from, to);
}
