/* Requests: every way to complete, reuse, cancel and free them. */
#include "harness.h"

enum {
    BATCH = 6
};

/* Each completes some requests, and gives their number, indices and statuses. */
typedef int completer(MPI_Request requests[], int indices[], MPI_Status statuses[]);

static int first_active(const MPI_Request requests[], int indices[])
{
    for (indices[0] = 0; requests[indices[0]] == MPI_REQUEST_NULL;)
        indices[0]++;
    return indices[0];
}

static int whole_batch(int indices[])
{
    for (int i = 0; i < BATCH; i++)
        indices[i] = i;
    return BATCH;
}

static int by_wait(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    MPI_Wait(&requests[first_active(requests, indices)], statuses);
    return 1;
}

static int by_test(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Test(&requests[first_active(requests, indices)], &done, statuses);
    return done;
}

static int by_get_status(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Request *request = &requests[first_active(requests, indices)];
    MPI_Request_get_status(*request, &done, statuses);
    if (done)
        MPI_Request_free(request);
    return done;
}

static int by_waitall(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    MPI_Waitall(BATCH, requests, statuses);
    return whole_batch(indices);
}

static int by_testall(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Testall(BATCH, requests, &done, statuses);
    return done ? whole_batch(indices) : 0;
}

static int by_waitany(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    MPI_Waitany(BATCH, requests, indices, statuses);
    return 1;
}

static int by_testany(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Testany(BATCH, requests, indices, &done, statuses);
    return done;
}

static int by_waitsome(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Waitsome(BATCH, requests, &done, indices, statuses);
    CHECK(done > 0);
    return done;
}

static int by_testsome(MPI_Request requests[], int indices[], MPI_Status statuses[])
{
    int done;
    MPI_Testsome(BATCH, requests, &done, indices, statuses);
    CHECK(done >= 0);
    return done;
}

static int length_at(int index, int size)
{
    return index % 3 == 2 ? SMALL : size;
}

static void complete_batch(int size, completer *complete)
{
    MPI_Request requests[BATCH];
    void *buffers[BATCH];
    for (int i = 0; i < BATCH; i++) {
        buffers[i] = blank((size_t)size);
        if (rank == 0)
            requests[i] = start_payload(length_at(i, size), i, WORLD);
        else
            MPI_Irecv(buffers[i], length_at(i, size), MPI_BYTE, 0, i, WORLD, &requests[i]);
    }
    for (int total = 0; total < BATCH;) {
        int indices[BATCH];
        MPI_Status statuses[BATCH];
        int done = complete(requests, indices, statuses);
        for (int i = 0; i < done; i++, total++) {
            int index = indices[i];
            CHECK(requests[index] == MPI_REQUEST_NULL);
            CHECK(rank == 0 ||
                  received(buffers[index], &statuses[i], length_at(index, size), index));
        }
    }
}

static void wait_and_test(int size)
{
    completer *forms[] = {by_wait,    by_test,    by_get_status, by_waitall, by_testall,
                          by_waitany, by_testany, by_waitsome,   by_testsome};
    for (size_t i = 0; i < sizeof forms / sizeof *forms && rank < 2; i++)
        complete_batch(size, forms[i]);
}

static void persistent(int size)
{
    if (rank > 1)
        return;
    void *buffers[] = {blank((size_t)size), blank((size_t)size)};
    MPI_Request requests[2];
    MPI_Status statuses[2];
    if (rank == 0) {
        MPI_Send_init(buffers[0], size, MPI_BYTE, 1, 0, WORLD, &requests[0]);
        MPI_Ssend_init(buffers[1], size, MPI_BYTE, 1, 0, WORLD, &requests[1]);
    } else {
        MPI_Recv_init(buffers[0], size, MPI_BYTE, 0, 0, WORLD, &requests[0]);
        MPI_Recv_init(buffers[1], size, MPI_BYTE, 0, MPI_ANY_TAG, WORLD, &requests[1]);
    }
    for (int seed = 0; seed < 6; seed += 2) {
        for (int i = 0; i < 2 && rank == 0; i++)
            fill(buffers[i], size, seed + i);
        if (rank == 1 && seed == 2)
            MPI_Probe(0, 0, WORLD, statuses);
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, statuses);
        for (int i = 0; i < 2 && rank == 1; i++)
            CHECK(received(buffers[i], &statuses[i], size, seed + i));
    }
    int index;
    MPI_Waitany(2, requests, &index, statuses);
    CHECK(index == MPI_UNDEFINED);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

static bool cancel_and_wait(MPI_Request *request, MPI_Status *status)
{
    int cancelled;
    MPI_Cancel(request);
    MPI_Wait(request, status);
    MPI_Test_cancelled(status, &cancelled);
    return cancelled;
}

static void cancel(int size)
{
    uint8_t *buffer = blank((size_t)size);
    MPI_Request request;
    MPI_Status status;
    if (rank == 1) {
        MPI_Irecv(buffer, size, MPI_BYTE, 0, 1, WORLD, &request);
        CHECK(cancel_and_wait(&request, &status) && buffer[0] == UNTOUCHED);
        MPI_Irecv(buffer, size, MPI_BYTE, 0, 1, WORLD, &request);
    }
    MPI_Barrier(WORLD);
    if (rank == 0)
        MPI_Ssend(payload(size, 1), size, MPI_BYTE, 1, 1, WORLD);
    MPI_Barrier(WORLD);
    if (rank == 1)
        CHECK(!cancel_and_wait(&request, &status) && received(buffer, &status, size, 1));
}

/* Nobody waits on either request; the receiver sees the data arrive as it makes other calls. */
static void freed_requests(int size)
{
    void *buffer = blank((size_t)size);
    MPI_Request request;
    if (rank == 0)
        request = start_payload(size, 1, WORLD);
    else if (rank == 1)
        MPI_Irecv(buffer, size, MPI_BYTE, 0, 1, WORLD, &request);
    if (rank < 2)
        MPI_Request_free(&request);
    for (int missing = true; missing;) {
        missing = rank == 1 && !holds(buffer, size, 1);
        MPI_Bcast(&missing, 1, MPI_INT, 1, WORLD);
        MPI_Barrier(WORLD);
    }
}

/* The cost of a call must not grow with the number of freed sends in flight. */
static void once_many_freed_sends(int size)
{
    enum {
        COUNT = 10000
    };
    size = 4096;
    void *buffer = payload(size, 2);
    for (int i = 0; i < COUNT && rank == 0; i++) {
        MPI_Request request;
        MPI_Issend(buffer, size, MPI_BYTE, 1, 2, WORLD, &request);
        MPI_Request_free(&request);
    }
    for (int i = 0, found; i < 10 * COUNT && rank == 0; i++)
        MPI_Iprobe(1, 0, WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    for (int i = 0; i < COUNT && rank == 1; i++)
        MPI_Recv(buffer, size, MPI_BYTE, 0, 2, WORLD, MPI_STATUS_IGNORE);
    CHECK(holds(buffer, size, 2));
    MPI_Barrier(WORLD);
}

/* One message at a time, among many receives that stay pending. */
static void once_any_of_many(int size)
{
    enum {
        COUNT = 100
    };
    MPI_Request requests[COUNT];
    void *buffers[COUNT] = {NULL};
    for (int tag = 0; tag < COUNT && rank == 1; tag++) {
        buffers[tag] = blank((size_t)size);
        MPI_Irecv(buffers[tag], size, MPI_BYTE, 0, tag, WORLD, &requests[tag]);
    }
    for (int i = 0; i < COUNT; i++) {
        int tag = 7 * i % COUNT, index;
        MPI_Status status;
        if (rank == 0) {
            send_payload(size, tag, WORLD);
        } else if (rank == 1) {
            MPI_Waitany(COUNT, requests, &index, &status);
            CHECK(index == tag && received(buffers[tag], &status, size, tag));
        }
        MPI_Barrier(WORLD);
    }
}

static int errors_handled;

// NOLINTNEXTLINE(readability-non-const-parameter): MPI's prototype
static void count_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    errors_handled++;
}

static void expect_truncations(int size, MPI_Comm comm)
{
    uint8_t *buffer = blank((size_t)size);
    MPI_Request requests[2];
    MPI_Status statuses[2];
    errors_handled = 0;
    /* A frame fits the first of these buffers, though its message does not. */
    CHECK(class_of(MPI_Recv(buffer, size - 1, MPI_BYTE, 0, 0, comm, statuses)) == MPI_ERR_TRUNCATE);
    CHECK(class_of(MPI_Recv(buffer, SMALL, MPI_BYTE, 0, 1, comm, statuses)) == MPI_ERR_TRUNCATE);
    MPI_Probe(0, 2, comm, statuses);
    CHECK(class_of(MPI_Recv(buffer, SMALL, MPI_BYTE, 0, 2, comm, statuses)) == MPI_ERR_TRUNCATE);
    CHECK(errors_handled == 3);

    void *whole = blank((size_t)size);
    MPI_Irecv(whole, size, MPI_BYTE, 0, 3, comm, &requests[0]);
    MPI_Irecv(buffer, size - 1, MPI_BYTE, 0, 4, comm, &requests[1]);
    CHECK(class_of(MPI_Waitall(2, requests, statuses)) == MPI_ERR_IN_STATUS);
    CHECK(class_of(statuses[1].MPI_ERROR) == MPI_ERR_TRUNCATE);
    if (statuses[0].MPI_ERROR == MPI_ERR_PENDING)
        statuses[0].MPI_ERROR = MPI_Wait(&requests[0], statuses);
    CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS && received(whole, statuses, size, 3));
}

static void truncation(int size)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(count_error, &handler);
    MPI_Comm_set_errhandler(WORLD, handler);
    for (int tag = 0; tag < 5 && rank == 0; tag++)
        send_payload(size, tag, WORLD);
    if (rank == 1)
        expect_truncations(size, WORLD);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Errhandler_free(&handler);
}

/* Not for plain Open MPI 4.1, which writes past the buffer in shared memory. */
static void once_truncation_fills_the_buffer(int size)
{
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    if (rank == 0)
        send_payload(size, 0, WORLD);
    if (rank != 1)
        return;
    void *buffer = blank((size_t)size);
    MPI_Status status;
    CHECK(class_of(MPI_Recv(buffer, size - 8, MPI_BYTE, 0, 0, WORLD, &status)) == MPI_ERR_TRUNCATE);
    CHECK(received(buffer, &status, size - 8, 0));
}

const struct test_case completion_cases[] = {
    {"once_truncation_fills_the_buffer", once_truncation_fills_the_buffer},
    {"wait_and_test", wait_and_test},
    {"persistent", persistent},
    {"cancel", cancel},
    {"freed_requests", freed_requests},
    {"once_many_freed_sends", once_many_freed_sends},
    {"once_any_of_many", once_any_of_many},
    {"truncation", truncation},
    {NULL, NULL},
};
