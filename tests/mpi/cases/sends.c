/* Send modes, order, and payloads that look like frames. */
#include "harness.h"

static void order(int size)
{
    enum {
        COUNT = 8
    };
    MPI_Request requests[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int length = i % 3 == 1 ? SMALL : size;
        if (rank == 0)
            requests[i] = start_payload(length, i, WORLD);
        else if (rank == 1)
            expect_payload(length, i, MPI_ANY_TAG, WORLD);
    }
    if (rank == 0)
        MPI_Waitall(COUNT, requests, MPI_STATUSES_IGNORE);
}

static void wildcards(int size)
{
    if (rank > 0)
        MPI_Send(payload(size, rank), size, MPI_BYTE, 0, rank, WORLD);
    for (int i = 1; i < ranks && rank == 0; i++) {
        void *buffer = blank(LARGEST);
        MPI_Status status;
        MPI_Recv(buffer, LARGEST, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
        CHECK(status.MPI_TAG == status.MPI_SOURCE);
        CHECK(received(buffer, &status, size, status.MPI_SOURCE));
    }
}

/* The receiver is in a barrier, not in Wait, while each blocking send must complete. */
static void modes(int size)
{
    __typeof__(&MPI_Send) sends[] = {MPI_Send, MPI_Ssend, MPI_Rsend, MPI_Bsend};
    for (int tag = 0; tag < 8; tag++) {
        void *buffer = blank((size_t)size);
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Status status;
        if (rank == 1)
            MPI_Irecv(buffer, size, MPI_BYTE, 0, tag, WORLD, &request);
        MPI_Barrier(WORLD);
        if (rank == 0) {
            int room = size + MPI_BSEND_OVERHEAD;
            MPI_Buffer_attach(blank((size_t)room), room);
            sends[tag / 2](payload(size, tag), size, MPI_BYTE, 1, tag, WORLD);
            MPI_Buffer_detach(&buffer, &room);
        }
        MPI_Barrier(WORLD);
        MPI_Wait(&request, &status);
        CHECK(rank != 1 || received(buffer, &status, size, tag));
    }
}

static void buffered_send_is_local(int size)
{
    int room = size + MPI_BSEND_OVERHEAD;
    void *buffer = blank((size_t)room);
    MPI_Buffer_attach(buffer, room);
    if (rank == 0)
        MPI_Bsend(payload(size, 1), size, MPI_BYTE, 1, 1, WORLD);
    MPI_Barrier(WORLD);
    if (rank == 1)
        expect_payload(size, 1, 1, WORLD);
    MPI_Buffer_detach(&buffer, &room);
}

static void sendrecv(int size)
{
    int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks;
    void *buffer = blank((size_t)size);
    MPI_Status status;
    MPI_Sendrecv(payload(size, rank), size, MPI_BYTE, next, 0, buffer, size, MPI_BYTE, previous, 0,
                 WORLD, &status);
    CHECK(status.MPI_SOURCE == previous && received(buffer, &status, size, previous));
    MPI_Sendrecv(buffer, size, MPI_BYTE, MPI_PROC_NULL, 0, buffer, 0, MPI_BYTE, MPI_PROC_NULL, 0,
                 WORLD, &status);
    CHECK(status.MPI_SOURCE == MPI_PROC_NULL);
}

static void sendrecv_replace(int size)
{
    int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks;
    /* The second length, of noise, is neither compressed nor escaped. */
    for (int length = size; length <= size + 9; length += 9) {
        void *buffer = payload(length, 2 * rank + 1);
        MPI_Status status;
        MPI_Sendrecv_replace(buffer, length, MPI_BYTE, next, 0, MPI_ANY_SOURCE, 0, WORLD, &status);
        CHECK(received(buffer, &status, length, 2 * previous + 1));
        MPI_Barrier(WORLD);
    }
}

/* Each message is a sound stored frame, of every length around those that frames have. */
static void once_lookalikes(int size)
{
    for (size = 1000; size < 1600; size++) {
        uint32_t *forged = payload(size, 1);
        memcpy(forged, (uint32_t[]){0x101, (uint32_t)size, (uint32_t)size - 16, 0}, 16);
        void *buffer = blank((size_t)size);
        MPI_Status status;
        MPI_Sendrecv(forged, size, MPI_BYTE, (rank + 1) % ranks, 0, buffer, size, MPI_BYTE,
                     (rank + ranks - 1) % ranks, 0, WORLD, &status);
        CHECK(count_of(&status, MPI_BYTE) == size && memcmp(buffer, forged, (size_t)size) == 0);
    }
}

/* Two thousand messages of one size, of which only the second half can be compressed. */
static void once_noise_then_smooth(int size)
{
    size = size / 4 + 1;
    void *messages[] = {payload(size, 1), payload(size, 2)}, *buffer = blank((size_t)size);
    for (int i = 0; i < 2000 && rank < 2; i++) {
        if (rank == 0)
            MPI_Send(messages[i / 1000], size, MPI_BYTE, 1, 0, WORLD);
        else
            MPI_Recv(buffer, size, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
        CHECK(rank == 0 || memcmp(buffer, messages[i / 1000], (size_t)size) == 0);
    }
}

static void wrong_arguments(int size)
{
    MPI_Comm comm;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    void *buffer = payload(size, 1);
    if (rank == 0) {
        CHECK(class_of(MPI_Send(buffer, size, MPI_BYTE, ranks, 0, comm)) == MPI_ERR_RANK);
        CHECK(class_of(MPI_Ssend(buffer, size, MPI_BYTE, 1, -7, comm)) == MPI_ERR_TAG);
        CHECK(class_of(MPI_Send(buffer, -1, MPI_BYTE, 1, 0, comm)) == MPI_ERR_COUNT);
        CHECK(class_of(MPI_Send(buffer, size, MPI_DATATYPE_NULL, 1, 0, comm)) == MPI_ERR_TYPE);
        CHECK(class_of(MPI_Send(NULL, size, MPI_BYTE, 1, 0, comm)) == MPI_ERR_BUFFER);
        send_payload(size, 3, comm);
    } else if (rank == 1) {
        CHECK(class_of(MPI_Recv(buffer, size, MPI_BYTE, 0, -7, comm, MPI_STATUS_IGNORE)) ==
              MPI_ERR_TAG);
        expect_payload(size, 3, MPI_ANY_TAG, comm);
    }
    MPI_Comm_free(&comm);
}

#if MPI_VERSION >= 4
static void mpi4_calls(int size)
{
    int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks;
    void *buffer = blank((size_t)size);
    MPI_Request request;
    MPI_Status status;
    MPI_Isend_c(payload(size, 1), size, MPI_BYTE, next, 0, WORLD, &request);
    MPI_Recv_c(buffer, size, MPI_BYTE, previous, 0, WORLD, &status);
    CHECK(received(buffer, &status, size, 1));
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    MPI_Isendrecv(payload(size, rank), size, MPI_BYTE, next, 0, buffer, size, MPI_BYTE, previous, 0,
                  WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(holds(buffer, size, previous));
    MPI_Isendrecv_replace_c(buffer, size, MPI_BYTE, previous, 0, next, 0, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(holds(buffer, size, rank));
}
#endif

const struct test_case send_cases[] = {
    {"order", order},
    {"wildcards", wildcards},
    {"modes", modes},
    {"buffered_send_is_local", buffered_send_is_local},
    {"sendrecv", sendrecv},
    {"sendrecv_replace", sendrecv_replace},
    {"once_lookalikes", once_lookalikes},
    {"once_noise_then_smooth", once_noise_then_smooth},
    {"wrong_arguments", wrong_arguments},
#if MPI_VERSION >= 4
    {"mpi4_calls", mpi4_calls},
#endif
    {NULL, NULL},
};
